//! The search tree. It is drawn at the end, so it is held in memory.

use std::collections::HashMap;
use std::io::{self, Write};

use hstar::search::EventKind;

use super::rows::{short, values};
use super::{Ending, Entry, Heading, Sink, Step, Style};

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

/// A parent comes before its children.
pub struct Branch {
    pub node: Entry,
    pub parent: Option<usize>,
    pub fate: Fate,
    pub is_on_path: bool,
    /// The arithmetic, and for a root the bound of its iteration.
    pub caption: String,
    pub bound: Option<f64>,
}

type Draw = fn(&Heading, &[Branch], &Ending<'_>) -> String;

pub struct Tree<'a> {
    out: Box<dyn Write + 'a>,
    draw: Draw,
    branches: Vec<Branch>,
    by_id: HashMap<u64, usize>,
}

impl<'a> Tree<'a> {
    pub fn new(out: Box<dyn Write + 'a>, draw: Draw) -> Self {
        Self { out, draw, branches: Vec::new(), by_id: HashMap::new() }
    }

    fn find(&self, id: Option<u64>) -> Option<usize> {
        self.by_id.get(&id?).copied()
    }
}

impl Sink for Tree<'_> {
    fn step(&mut self, heading: &Heading, step: &Step) -> io::Result<()> {
        if let Some(at) = self.find(step.expanded.as_ref().and_then(|node| node.id)) {
            self.branches[at].fate = Fate::Expanded(step.step);
        }
        for change in step.events.iter().filter(|change| !matches!(change.kind, EventKind::Duplicate | EventKind::Goal))
        {
            let (node, is_pruned) = (change.node.clone(), change.kind == EventKind::Pruned);
            let dropped = if is_pruned { node.id } else { change.rival.filter(|_| change.kind == EventKind::Improved) };
            self.find(dropped).into_iter().for_each(|at| self.branches[at].fate = Fate::Dropped);
            if !is_pruned || node.id.is_none() {
                let caption = if heading.style == Style::Climbing {
                    format!("score {}", node.f.map(short).unwrap_or_default())
                } else {
                    values(heading, &node)
                };
                let (parent, fate) = (self.find(node.parent), if is_pruned { Fate::Dropped } else { Fate::Waiting });
                self.by_id.extend(node.id.map(|id| (id, self.branches.len())));
                self.branches.push(Branch {
                    node,
                    parent,
                    fate,
                    is_on_path: false,
                    caption,
                    bound: step.bound.filter(|_| parent.is_none()),
                });
            }
        }
        Ok(())
    }

    fn end(&mut self, heading: &Heading, ending: &Ending<'_>) -> io::Result<()> {
        let last_start = self.branches.iter().rposition(|branch| branch.parent.is_none() && !branch.node.backward);
        for at in 0..self.branches.len() {
            let Branch { node, parent, fate, .. } = &self.branches[at];
            let place = if node.backward { ending.path.len().checked_sub(node.depth + 1) } else { Some(node.depth) };
            let follows_path =
                parent.map_or(node.backward || last_start == Some(at), |parent| self.branches[parent].is_on_path);
            self.branches[at].is_on_path = follows_path
                && *fate != Fate::Dropped
                && place.and_then(|place| ending.path.get(place)) == Some(&node.figure);
        }
        self.out.write_all((self.draw)(heading, &self.branches, ending).as_bytes())?;
        self.out.flush()
    }
}
