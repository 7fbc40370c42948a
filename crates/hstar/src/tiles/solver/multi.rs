//! Solves one board in the multi-tile metric.

use std::sync::Arc;
use std::time::Duration;

use super::instance::Instance;
use super::multi_tables::MultiLadder;
use super::proof::Proof;
use super::{Event, Outcome, Solver, Strategy};
use crate::parallel::lock;
use crate::search::{Budget, Pause, Status};
use crate::tiles::multi::{CutSearch, Ended, TableSearch, Target};
use crate::tiles::{Board, Goal, Metric, count_runs};

/// The rounds of beam search before a proof that has no time limit.
const ROUNDS: u32 = 4;

impl Solver {
    /// `None` above 16 cells. `example` meets `goal`. Partial goals are many, so their tables do not stay in memory.
    pub(super) fn multi_ladder(&self, goal: &Goal, example: &Board) -> Option<Arc<MultiLadder>> {
        let target = (example.size().cells() <= Self::MAX_EASY_CELLS).then(|| Target::new(goal, example))?;
        let new = || Arc::new(MultiLadder::new(target));
        let is_partial = matches!(goal, Goal::Partial(_));
        Some(if is_partial { new() } else { Arc::clone(lock(&self.multi_ladders).entry(target).or_insert_with(new)) })
    }
}

fn cost(proof: &Proof) -> Option<u32> {
    proof.best.as_deref().map(|moves| count_runs(moves) as u32)
}

fn is_open(proof: &Proof, budget: &Budget) -> bool {
    cost(proof).is_none_or(|cost| cost > proof.bound) && budget.allows_cost(proof.bound.into())
}

impl Instance<'_> {
    /// The instance's own goal is a board that meets `goal`.
    pub fn solve_multi(&self, goal: &Goal, ladder: Option<&MultiLadder>) -> Outcome {
        let mut proof = Proof::new();
        let elapsed = |proof: &Proof| self.solver.settings.timed.then_some(proof.elapsed);
        if goal.is_reachable_from(self.board) != Ok(true) {
            return Outcome { metric: Metric::Multi, ..Outcome::unsolvable(elapsed(&proof)) };
        }
        let budget = &Budget::start(self.limits).or_cancelled_by(self.batch_abandoned);
        let mut patterns = Vec::new();
        let ended = match ladder {
            _ if goal.is_met_by(self.board) => {
                proof.best = Some(Vec::new());
                Ok(())
            }
            Some(ladder) => self.deepen_with_tables(ladder, &mut proof, &mut patterns, budget),
            None => self.shorten_and_deepen(&mut proof, budget),
        };
        let is_answer =
            |cost: u32| (cost == proof.bound || self.strategy == Strategy::Anytime) && budget.allows_cost(cost.into());
        let status = match cost(&proof) {
            Some(cost) if is_answer(cost) => Status::Solved,
            _ => ended.map_or_else(Status::Paused, |()| Status::GaveUp),
        };
        let elapsed = elapsed(&proof);
        let Proof { best, bound, stats, .. } = proof;
        let lower_bound = Some(bound);
        Outcome { status, metric: Metric::Multi, best, solutions: None, lower_bound, stats, patterns, elapsed }
    }

    fn deepen_with_tables(
        &self,
        ladder: &MultiLadder,
        proof: &mut Proof,
        patterns: &mut Vec<usize>,
        budget: &Budget,
    ) -> Result<(), Pause> {
        let search = self.timed(proof, |_| TableSearch::new(self.board, ladder.target, self.goal));
        let is_whole = ladder.target.tiles() + 1 == self.board.size().cells();
        proof.raise(if is_whole { CutSearch::new(self.board, self.goal).estimate() } else { 1 });
        while is_open(proof, budget) {
            let (views, allowance) = ladder.views(self.solver, budget)?;
            *patterns = views.pattern_sizes();
            self.timed(proof, |proof| proof.raise(search.estimate(&views)));
            let before = proof.stats.expanded;
            let memory = self.solver.bytes_beside_tables_held(budget) / 2 / self.boards_at_once as u64;
            let until = before.saturating_add(allowance);
            let mut ended = Ok(Ended::Exhausted);
            while matches!(ended, Ok(Ended::Exhausted)) && is_open(proof, budget) {
                self.begin_iteration(proof, None);
                ended = self
                    .timed(proof, |proof| search.iterate(proof.bound, &views, until, memory, budget, &mut proof.stats));
                proof.raise(proof.bound + u32::from(matches!(ended, Ok(Ended::Exhausted))));
            }
            ladder.charge(proof.stats.expanded - before);
            if let Ended::Solved(moves) = ended? {
                proof.best = Some(moves);
            }
        }
        Ok(())
    }

    /// Above 16 cells a proof is in reach only near the goal, so under a time limit it gets little of the time.
    fn shorten_and_deepen(&self, proof: &mut Proof, budget: &Budget) -> Result<(), Pause> {
        proof.raise(CutSearch::new(self.board, self.goal).estimate());
        if self.strategy == Strategy::IdaStar {
            return self.deepen_plainly(proof, budget);
        }
        let mut shortener = self.shortener(Metric::Multi);
        self.timed(proof, |proof| shortener.construct(&mut proof.best, budget))?;
        let tell = |proof: &Proof| {
            self.tell(&Event::Shortening { board: self.position, lower_bound: proof.bound, best: cost(proof) });
        };
        let Some(time) = budget.time_left().filter(|_| self.strategy == Strategy::Anytime) else {
            for round in 0..ROUNDS {
                if is_open(proof, budget) {
                    tell(proof);
                    self.timed(proof, |Proof { best, stats, .. }| shortener.round(round, best, budget, stats))?;
                }
            }
            return self.deepen_plainly(proof, budget);
        };
        let (time, budget) = &self.time_to_shorten(time, proof, budget);
        // The beam gets ever larger parts of the time, and the proof as much, but never over a sixteenth.
        for part in [256, 32, 1] {
            let turn = (*time / part.max(16)).max(Duration::from_millis(1));
            match self.deepen_plainly(proof, &budget.for_at_most(turn)) {
                Err(Pause::Time) => tell(proof),
                ended => return ended,
            }
            let seconds = (*time / part).as_secs_f64().min(budget.seconds_left());
            self.timed(proof, |Proof { best, stats, .. }| shortener.retry(seconds, best, budget, stats))?;
        }
        self.deepen_plainly(proof, budget)
    }

    fn deepen_plainly(&self, proof: &mut Proof, budget: &Budget) -> Result<(), Pause> {
        while is_open(proof, budget) {
            budget.check()?;
            self.begin_iteration(proof, cost(proof));
            let search = |proof: &mut Proof| {
                CutSearch::new(self.board, self.goal).iterate(proof.bound, budget, &mut proof.stats)
            };
            match self.timed(proof, search)? {
                None => proof.raise(proof.bound + 1),
                found => proof.best = found,
            }
        }
        Ok(())
    }
}
