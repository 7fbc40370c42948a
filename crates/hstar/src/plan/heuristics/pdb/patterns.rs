//! The patterns that may be of use, the smallest first.
//!
//! Pommerening, Röger and Helmert (2013), "Getting the most out of pattern databases for classical planning".

use foldhash::fast::FixedState;
use indexmap::IndexSet;

use super::projection::{MOST_STATES, Projector};

const MOST_PATTERNS: usize = 500_000;
/// A key of a projection has two digits for each.
const MOST_VARIABLES: usize = 12;

/// It starts with each variable of the goal. A pattern grows by a variable that one of its own depends on, or by another of
/// the goal that has to do with them.
pub struct Patterns {
    list: IndexSet<Box<[u32]>, FixedState>,
    /// So many of the list have been grown.
    grown: usize,
    is_in_goal: Vec<bool>,
    /// For each variable, those that a pattern with it may grow by, once they are known.
    neighbours: Vec<Option<Vec<u32>>>,
    /// For each variable, the variables of the goal that depend on it.
    goals_after: Vec<Vec<u32>>,
}

/// The stored variables that the changers of `variable` read. With `or_change`, also those that they change.
fn related(projector: &mut Projector<'_>, variable: u32, or_change: impl Fn(u32) -> bool) -> Vec<u32> {
    let model = projector.model;
    let mut found = IndexSet::<u32, FixedState>::default();
    let mut work = 0;
    for operator in projector.changers(variable).map(|operator| &model.operators[operator as usize]) {
        let own = operator.effects.iter().filter(|effect| effect.fact.variable == variable);
        let read =
            operator.precondition.iter().chain(own.flat_map(|effect| &effect.condition)).map(|fact| fact.variable);
        found.extend(
            read.chain(operator.effects.iter().map(|effect| effect.fact.variable).filter(|&other| or_change(other))),
        );
        work += 10 * (operator.precondition.len() + operator.effects.len());
    }
    projector.work += work as u64;
    found.into_iter().filter(|&other| other != variable && (other as usize) < model.stored).collect()
}

impl Patterns {
    pub fn new(projector: &mut Projector<'_>) -> Self {
        let model = projector.model;
        let goals = model.goal.iter().flatten().filter(|&&fact| !model.is_derived(fact)).map(|fact| fact.variable);
        let mut patterns = Self {
            list: IndexSet::default(),
            grown: 0,
            is_in_goal: vec![false; model.stored],
            neighbours: vec![None; model.stored],
            goals_after: vec![Vec::new(); model.stored],
        };
        for goal in goals.filter(|&goal| model.sizes[goal as usize] <= MOST_STATES) {
            patterns.list.insert([goal].into());
            patterns.is_in_goal[goal as usize] = true;
            related(projector, goal, |_| false)
                .into_iter()
                .for_each(|read| patterns.goals_after[read as usize].push(goal));
        }
        patterns
    }

    /// `None` after the last.
    pub fn get(&mut self, number: usize, projector: &mut Projector<'_>) -> Option<&[u32]> {
        while number >= self.list.len() && self.list.len() < MOST_PATTERNS {
            let pattern = self.list.get_index(self.grown)?.clone();
            self.grown += 1;
            let larger = self.larger(&pattern, projector);
            self.list.extend(larger);
        }
        self.list.get_index(number).map(|pattern| &**pattern)
    }

    /// Each with one more variable.
    pub fn larger(&mut self, pattern: &[u32], projector: &mut Projector<'_>) -> Vec<Box<[u32]>> {
        let sizes = &projector.model.sizes;
        let room = MOST_STATES / pattern.iter().map(|&variable| sizes[variable as usize]).product::<u32>();
        let mut added = Vec::new();
        for &variable in pattern.iter().filter(|_| pattern.len() < MOST_VARIABLES) {
            let is_in_goal = |other: u32| self.is_in_goal[other as usize];
            added.extend_from_slice(
                self.neighbours[variable as usize].get_or_insert_with(|| related(projector, variable, is_in_goal)),
            );
            added.extend(&self.goals_after[variable as usize]);
        }
        added.sort_unstable();
        added.dedup();
        projector.work += 100 * added.len() as u64;
        let with = |variable: u32| {
            let place = pattern.binary_search(&variable).err().filter(|_| sizes[variable as usize] <= room)?;
            Some([&pattern[..place], &[variable], &pattern[place..]].concat().into())
        };
        added.into_iter().filter_map(with).collect()
    }
}
