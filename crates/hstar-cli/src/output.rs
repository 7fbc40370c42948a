//! Standard output and standard error, shared by threads, with the progress bar kept out of their way.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use console::style;
use hstar::search::CancelToken;
use indicatif::ProgressBar;
use serde::Serialize;

const FLUSH_AT_BYTES: usize = 1 << 16;

/// Clones share one buffer. A failed write, such as to a closed pipe, cancels the work.
#[derive(Clone)]
pub struct Output {
    state: Arc<Mutex<State>>,
    bar: ProgressBar,
    cancel: CancelToken,
}

#[derive(Default)]
struct State {
    buffer: Vec<u8>,
    failure: Option<io::Error>,
}

impl Output {
    pub fn new(cancel: CancelToken) -> Self {
        Self { state: Arc::default(), bar: ProgressBar::hidden(), cancel }
    }

    pub fn bar(&self) -> &ProgressBar {
        &self.bar
    }

    pub fn line(&self, text: impl Display) {
        self.write(|buffer| writeln!(buffer, "{text}"));
    }

    /// A line with a name in the margin.
    pub fn field(&self, name: &str, value: impl Display) {
        self.line(format_args!("{} {value}", style(format_args!("{name:<7}")).dim()));
    }

    pub fn json(&self, value: &impl Serialize) {
        self.write(|buffer| {
            serde_json::to_writer(&mut *buffer, value).map_err(Into::into).and_then(|()| writeln!(buffer))
        });
    }

    pub fn bytes(&self, bytes: &[u8]) {
        self.write(|buffer| buffer.write_all(bytes));
    }

    pub fn note(&self, text: impl Display) {
        self.aside(style("note:").cyan().bold().for_stderr(), text);
    }

    pub fn error(&self, text: impl Display) {
        self.aside(style("error:").red().bold().for_stderr(), text);
    }

    pub fn has_failed(&self) -> bool {
        self.state().failure.is_some()
    }

    pub fn flush(&self) {
        let mut state = self.state();
        let buffer = std::mem::take(&mut state.buffer);
        if buffer.is_empty() || state.failure.is_some() {
            return;
        }
        state.failure = self.bar.suspend(|| io::stdout().write_all(&buffer).and_then(|()| io::stdout().flush())).err();
        if state.failure.is_some() {
            self.cancel.cancel();
        }
    }

    /// Flushes, and tells whether everything was written.
    pub fn finish(&self) -> io::Result<()> {
        self.flush();
        self.state().failure.take().map_or(Ok(()), Err)
    }

    fn write(&self, line: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) {
        let mut state = self.state();
        line(&mut state.buffer).expect("memory takes any text");
        if state.buffer.len() >= FLUSH_AT_BYTES {
            drop(state);
            self.flush();
        }
    }

    fn aside(&self, label: impl Display, text: impl Display) {
        self.flush();
        // If standard error is closed, there is nowhere left to complain.
        let _ = self.bar.suspend(|| io::stderr().write_all(format!("{label} {text}\n").as_bytes()));
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
