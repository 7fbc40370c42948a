//! A thread's own copy of the small arrays that every expansion reads.
//!
//! The tables keep pushing those arrays out of the nearer caches. On some processors, a line that two cores have read
//! takes three times as long to come back as one that only this core has, which costs two threads a fifth of their time.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use super::{Automaton, Heuristic};
use crate::tiles::pdb::{Index, PatternDatabase};

#[derive(Default)]
pub struct HotCopy {
    of: Weak<Heuristic>,
    automaton: Option<Automaton>,
    /// By the number of tiles in a pattern.
    indices: BTreeMap<usize, Index>,
}

impl HotCopy {
    pub fn make(&mut self, heuristic: &Arc<Heuristic>) {
        if !self.is_of(heuristic) {
            *self =
                Self { of: Arc::downgrade(heuristic), automaton: Some(heuristic.automaton.clone()), ..Self::default() };
            for table in heuristic.views[0].iter().map(|&image| &heuristic.images[image].table) {
                self.indices.entry(table.pattern().tiles()).or_insert_with(|| table.placements().index().clone());
            }
        }
    }

    /// Forgets a copy of any other heuristic.
    pub fn keep_only(&mut self, heuristic: &Arc<Heuristic>) {
        if !self.is_of(heuristic) {
            *self = Self::default();
        }
    }

    fn is_of(&self, heuristic: &Arc<Heuristic>) -> bool {
        self.of.as_ptr() == Arc::as_ptr(heuristic)
    }

    pub fn automaton<'a>(&'a self, heuristic: &'a Heuristic) -> &'a Automaton {
        self.automaton.as_ref().unwrap_or(&heuristic.automaton)
    }

    pub fn index<'a>(&'a self, table: &'a PatternDatabase) -> &'a Index {
        self.indices.get(&table.pattern().tiles()).unwrap_or(table.placements().index())
    }
}
