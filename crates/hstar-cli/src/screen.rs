//! Games in the terminal: one key at a time, and a picture that is redrawn in place. Through a pipe, the keys are
//! characters and each picture follows the last.

use std::io::{self, BufRead, IsTerminal};

use console::{Key, Term};

use crate::output::Output;

pub struct Screen<'a> {
    output: &'a Output,
    terminal: Option<Term>,
    lines: usize,
}

impl<'a> Screen<'a> {
    pub fn new(output: &'a Output) -> Self {
        Self {
            output,
            terminal: Some(Term::stdout()).filter(|terminal| terminal.is_term() && io::stdin().is_terminal()),
            lines: 0,
        }
    }

    pub fn show(&mut self, picture: &str) {
        // If the old picture cannot be cleared, the new one stands under it.
        self.terminal.iter().for_each(|terminal| drop(terminal.clear_last_lines(self.lines)));
        let columns = self.terminal.as_ref().map_or(usize::MAX, |terminal| terminal.size().1.into());
        self.lines = picture.split('\n').map(|line| console::measure_text_width(line).div_ceil(columns).max(1)).sum();
        self.output.line(picture);
        self.output.flush();
    }

    /// `None` when the player leaves.
    pub fn key(&self) -> Option<Key> {
        let key = match &self.terminal {
            Some(terminal) => terminal.read_key_raw().ok()?,
            None => piped_key(&mut io::stdin().lock())?,
        };
        match key {
            Key::Char('q' | 'Q' | '\x04') | Key::Escape | Key::CtrlC => None,
            _ if self.output.has_failed() => None,
            Key::Char(letter) => Some(Key::Char(letter.to_ascii_lowercase())),
            key => Some(key),
        }
    }
}

fn piped_key(input: &mut impl BufRead) -> Option<Key> {
    let mut bytes = io::Read::bytes(input).map_while(Result::ok);
    match bytes.find(|byte| !byte.is_ascii_whitespace())? {
        0x1b => [Key::ArrowUp, Key::ArrowDown, Key::ArrowRight, Key::ArrowLeft]
            .get(usize::from(bytes.nth(1)?.wrapping_sub(b'A')))
            .cloned(),
        byte => Some(Key::Char(byte.into())),
    }
}
