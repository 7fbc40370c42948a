//! Work units on the tuned search: finding a unit's nodes, searching them, and cutting them into smaller units.

use super::searcher::{Course, Iteration, Searcher};
use crate::search::{Pause, Stats};
use crate::tiles::unit::{Found, Unit};

impl Searcher {
    /// The first solution in `unit`.
    ///
    /// Now and then `carry_on` gets what is left of the unit. If it says no, or a limit is reached, that stays in `unit`.
    pub fn search(
        &mut self,
        iteration: &Iteration,
        unit: &mut Unit,
        carry_on: &dyn Fn(&Unit, &Stats) -> bool,
        stats: &mut Stats,
    ) -> Result<Found, Pause> {
        self.start_at(iteration, unit, stats)?;
        loop {
            let ran = self.run(iteration, Course::Deep, stats);
            let Some(top) = self.waiting().checked_sub(1) else { return Ok(None) };
            unit.advance(self.path_to(iteration, top));
            ran?;
            if self.is_at_goal() {
                return Ok(Some(unit.first.clone()));
            }
            if !carry_on(unit, stats) {
                return Err(Pause::Cancelled);
            }
        }
    }

    /// Cuts `unit` into about `parts`.
    pub fn split(
        &mut self,
        iteration: &Iteration,
        unit: &Unit,
        parts: usize,
        stats: &mut Stats,
    ) -> Result<Vec<Unit>, Pause> {
        // Subtrees differ wildly in size, and one alone begins with narrow, slow steps.
        const NODES_IN_PART: usize = 8;
        self.start_at(iteration, unit, stats)?;
        while (1..NODES_IN_PART * parts).contains(&self.waiting()) && !self.is_at_goal() {
            self.run(iteration, Course::Level, stats)?;
        }
        Ok(Unit::along(self.waiting(), parts, |node| self.path_to(iteration, self.waiting() - 1 - node)))
    }

    /// Goes down from the root until the waiting nodes hold all of `unit` and nothing else.
    fn start_at(&mut self, iteration: &Iteration, unit: &Unit, stats: &mut Stats) -> Result<(), Pause> {
        self.start_at_root(iteration);
        while self.waiting() > 0 && !self.is_at_goal() {
            let top = self.path_to(iteration, self.waiting() - 1);
            let course = match top.len() {
                depth if depth < unit.first.len() && depth >= unit.last.len() && unit.first.starts_with(&top) => {
                    Course::Top
                }
                depth if depth < unit.last.len() => Course::Level,
                _ => break,
            };
            self.run(iteration, course, stats)?;
            let nodes = 0..self.waiting();
            let after = nodes.clone().take_while(|&node| unit.precedes(&self.path_to(iteration, node))).count();
            let before =
                nodes.skip(after).rev().take_while(|&node| unit.follows(&self.path_to(iteration, node))).count();
            self.trim(after, before);
        }
        Ok(())
    }
}
