//! IDA*'s outer loop for one board. Between iterations it may change to stronger tables.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::ladder::{Ladder, Outlook};
use super::{Event, Outcome, Solver};
use crate::parallel::SpareThreads;
use crate::search::{Budget, CancelToken, Limits, Pause, Stats, Status};
use crate::tiles::Board;
use crate::tiles::manhattan::ManhattanSearch;
use crate::tiles::tuned::{Heuristic, Iteration, Searcher};

/// One board of a batch, with all that solving it needs.
pub struct Job<'a> {
    pub solver: &'a Solver,
    pub position: usize,
    pub board: &'a Board,
    pub goal: &'a Board,
    pub ladder: &'a Ladder,
    pub boards_to_come: u64,
    pub limits: &'a Limits,
    pub batch_abandoned: &'a CancelToken,
    pub spare: &'a SpareThreads,
}

impl Job<'_> {
    pub fn solve(&self, searcher: &mut Searcher) -> Outcome {
        let mut outcome = Outcome {
            status: Status::Unsolvable,
            moves: None,
            lower_bound: None,
            stats: Stats::default(),
            patterns: Vec::new(),
            elapsed: self.solver.settings.timed.then_some(Duration::ZERO),
        };
        if timed(&mut outcome.elapsed, || self.board.can_reach(self.goal)) {
            self.deepen(searcher, &mut outcome);
        }
        outcome
    }

    fn heuristic(&self, next_iteration: u64, budget: &Budget) -> Option<Arc<Heuristic>> {
        // The next iteration is often not the last.
        let expansions = next_iteration.saturating_mul(3).min(budget.expansions_left());
        let outlook = Outlook { expansions, boards: self.boards_to_come };
        self.ladder.heuristic(outlook, &self.solver.stock, &self.solver.settings, budget)
    }

    fn deepen(&self, searcher: &mut Searcher, outcome: &mut Outcome) {
        // Tables that earlier boards have earned are not charged to this one's time.
        let mut heuristic =
            self.heuristic(0, &Budget::until_cancelled(self.limits).or_cancelled_by(self.batch_abandoned));
        let budget = &Budget::start(self.limits).or_cancelled_by(self.batch_abandoned);
        let homes = self.board.homes(self.goal);
        let manhattan = ManhattanSearch::new(self.board, &homes);
        let (mut bound, mut root, mut growth) = (manhattan.estimate, None, Growth::default());
        outcome.status = loop {
            if let Some(heuristic) = heuristic.as_ref().filter(|_| root.is_none()) {
                let new_root = timed(&mut outcome.elapsed, || heuristic.root(&homes, self.board.blank()));
                (bound, root) = (bound.max(new_root.estimate), Some(new_root));
                outcome.patterns = heuristic.pattern_sizes();
            }
            if !budget.allows_cost(bound.into()) {
                break Status::GaveUp;
            }
            let (before, stats) = (outcome.stats.expanded, &mut outcome.stats);
            self.solver.settings.tell(&Event::Deepening { board: self.position, lower_bound: bound, expanded: before });
            let found = timed(&mut outcome.elapsed, || match heuristic.as_ref().zip(root.as_ref()) {
                Some((heuristic, root)) => {
                    let (isa, forecast) = (self.solver.settings.isa, growth.forecast());
                    searcher.iterate(&Iteration { heuristic, root, bound, forecast, budget, isa }, self.spare, stats)
                }
                None => manhattan.iterate(bound, budget, stats),
            });
            stats.iterations += 1;
            growth.observe(stats.expanded - before);
            self.ladder.record(heuristic.as_ref(), stats.expanded - before, found != Ok(None));
            match found {
                Ok(Some(cells)) => {
                    outcome.moves = Some(self.board.size().moves_along(&cells));
                    break Status::Solved;
                }
                Err(pause) => break Status::Paused(pause),
                // Every solution's length has the parity of the Manhattan distance.
                Ok(None) => bound += 2,
            }
            if budget.allows_cost(bound.into()) {
                let next = self.heuristic(growth.forecast(), budget);
                if next.as_ref().map(Arc::as_ptr) != heuristic.as_ref().map(Arc::as_ptr) {
                    (heuristic, root, growth) = (next, None, growth.under_stronger_tables());
                }
            }
        };
        if outcome.status == Status::Paused(Pause::Time) && self.ladder.has_offer_dearer_than(outcome.stats.expanded) {
            self.solver.settings.tell(&Event::NoTime { size: self.board.size() });
        }
        outcome.lower_bound = Some(bound);
    }
}

/// Guesses the size of the next iteration from the last two.
#[derive(Clone, Copy, Default)]
struct Growth {
    earlier: u64,
    last: u64,
}

impl Growth {
    fn observe(&mut self, expanded: u64) {
        *self = Self { earlier: self.last, last: expanded };
    }

    fn forecast(self) -> u64 {
        self.last.saturating_mul(self.last.checked_div(self.earlier).unwrap_or(u64::MAX).clamp(3, 10))
    }

    fn under_stronger_tables(self) -> Self {
        Self { earlier: 0, last: self.last / 16 }
    }
}

fn timed<T>(total: &mut Option<Duration>, work: impl FnOnce() -> T) -> T {
    let Some(total) = total else { return work() };
    let start = Instant::now();
    let result = work();
    *total += start.elapsed();
    result
}
