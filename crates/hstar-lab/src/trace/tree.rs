//! The search tree. It is drawn at the end, so it is held in memory.

use std::io::{self, Write};

use super::rows::{short, values};
use super::{Branch, Ending, Entry, Heading, History, Sink, Step, Style};

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Waiting,
    /// At this step.
    Expanded(u64),
    /// Cut off, or replaced by a better path.
    Dropped,
}

impl Fate {
    pub fn colour(self) -> &'static str {
        match self {
            Self::Waiting => "#dff5df",
            Self::Expanded(_) => "#d6e8fb",
            Self::Dropped => "#f0f0f0",
        }
    }
}

pub const PATH_COLOUR: &str = "#e84a1c";

/// A [`Branch`] as it is drawn at the end.
pub struct Twig<'a> {
    pub node: &'a Entry,
    pub parent: Option<usize>,
    pub fate: Fate,
    pub is_on_path: bool,
    /// The arithmetic, and for a root the bound of its iteration.
    pub caption: String,
    pub bound: Option<f64>,
}

type Draw = fn(&Heading, &[Twig<'_>], &Ending<'_>) -> String;

pub struct Tree<'a> {
    out: Box<dyn Write + 'a>,
    draw: Draw,
    history: History,
}

impl<'a> Tree<'a> {
    pub fn new(out: Box<dyn Write + 'a>, draw: Draw) -> Self {
        Self { out, draw, history: History::new(usize::MAX) }
    }
}

impl Sink for Tree<'_> {
    fn step(&mut self, heading: &Heading, step: &Step) -> io::Result<()> {
        (&mut self.history).step(heading, step)
    }

    fn end(&mut self, heading: &Heading, ending: &Ending<'_>) -> io::Result<()> {
        (&mut self.history).end(heading, ending)?;
        let History { branches, frames, .. } = &self.history;
        let twigs = branches.iter().map(|&Branch { ref node, parent, born, expanded, dropped, is_on_path, .. }| {
            let fate = match (expanded, dropped) {
                (Some(frame), _) => Fate::Expanded(frames[frame].step),
                (_, Some(_)) => Fate::Dropped,
                _ => Fate::Waiting,
            };
            let caption = match heading.style {
                Style::Climbing => format!("score {}", node.f.map(short).unwrap_or_default()),
                _ => values(heading, node),
            };
            Twig { node, parent, fate, is_on_path, caption, bound: frames[born].bound.filter(|_| parent.is_none()) }
        });
        self.out.write_all((self.draw)(heading, &Vec::from_iter(twigs), ending).as_bytes())?;
        self.out.flush()
    }
}
