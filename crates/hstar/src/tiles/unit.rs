//! Parts of an iteration of IDA* that can be searched apart, by any thread or process, with any tables.
//!
//! A unit is a range of paths in the order U, D, L, R. It names no node, table or automaton: whatever those prune,
//! they all keep the first shortest solution, so it is found in its unit by all of them.

use std::fmt;
use std::str::FromStr;

use super::Move;

/// The paths from `first` on, up to the last that begins with `last`. The default is a whole iteration.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Unit {
    pub first: Vec<Move>,
    pub last: Vec<Move>,
}

/// How a search of a unit ended: with its first solution, or with the proof that it has none.
pub type Found = Option<Vec<Move>>;

impl Unit {
    /// Whether every path that begins with `path` comes before the unit.
    pub fn follows(&self, path: &[Move]) -> bool {
        path < &self.first[..path.len().min(self.first.len())]
    }

    /// Whether every path that begins with `path` comes after the unit.
    pub fn precedes(&self, path: &[Move]) -> bool {
        path[..path.len().min(self.last.len())] > self.last[..]
    }

    /// Leaves out the paths before `path`, which have been searched.
    pub fn advance(&mut self, path: Vec<Move>) {
        self.first = path.max(std::mem::take(&mut self.first));
    }

    /// From the first of `units` to the last.
    #[cfg(feature = "files")]
    pub fn spanning(units: &[Self]) -> Option<Self> {
        Some(Self { first: units.first()?.first.clone(), last: units.last()?.last.clone() })
    }

    /// At most `parts` units that hold all the paths through a frontier of `nodes`, which are in order.
    pub fn along(nodes: usize, parts: usize, path_to: impl Fn(usize) -> Vec<Move>) -> Vec<Self> {
        let length = nodes.div_ceil(parts).max(1);
        let part = |first: usize| Self { first: path_to(first), last: path_to((first + length).min(nodes) - 1) };
        (0..nodes).step_by(length).map(part).collect()
    }
}

/// `first..last`, in the letters U, D, L and R.
impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{}", Move::spell(&self.first), Move::spell(&self.last))
    }
}

impl FromStr for Unit {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (first, last) = text.split_once("..").ok_or(())?;
        Ok(Self { first: Move::from_letters(first).ok_or(())?, last: Move::from_letters(last).ok_or(())? })
    }
}
