use std::time::Duration;

use super::Solutions;
use crate::search::{Stats, Status};
use crate::tiles::{Metric, Move};

/// What the [`Solver`](super::Solver) found out about one board.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub(super) status: Status,
    pub(super) metric: Metric,
    pub(super) best: Option<Vec<Move>>,
    pub(super) solutions: Option<Solutions>,
    pub(super) lower_bound: Option<u32>,
    pub(super) stats: Stats,
    pub(super) patterns: Vec<usize>,
    pub(super) elapsed: Option<Duration>,
}

impl Outcome {
    pub(super) fn unsolvable(elapsed: Option<Duration>) -> Self {
        Self {
            status: Status::Unsolvable,
            metric: Metric::Single,
            best: None,
            solutions: None,
            lower_bound: None,
            stats: Default::default(),
            patterns: Default::default(),
            elapsed,
        }
    }

    /// How the search ended. [`Status::GaveUp`] means that no solution lies within the cost limit.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The solution, if the board is solved. It is a shortest one unless the strategy was
    /// [`Anytime`](super::Strategy::Anytime).
    pub fn moves(&self) -> Option<&[Move]> {
        self.best_moves().filter(|_| self.status == Status::Solved)
    }

    /// The shortest solution that was found, even if a limit ended the search before the proof.
    pub fn best_moves(&self) -> Option<&[Move]> {
        self.best.as_deref()
    }

    /// The length of [`Outcome::moves`], in the metric that was asked for.
    pub fn cost(&self) -> Option<u32> {
        self.moves().map(|moves| self.metric.cost(moves) as u32)
    }

    /// Every shortest solution, if the board is solved by [`AllOptimal`](super::Strategy::AllOptimal).
    pub fn solutions(&self) -> Option<&Solutions> {
        self.solutions.as_ref()
    }

    /// Whether the board is solved, and no solution is shorter.
    pub fn is_optimal(&self) -> bool {
        self.cost().is_some_and(|cost| Some(cost) == self.lower_bound)
    }

    /// It is proved that no solution has fewer moves, in that metric. `None` for an unsolvable board.
    pub fn lower_bound(&self) -> Option<u32> {
        self.lower_bound
    }

    /// The work done. It depends on the threads and on the tables that were at hand.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// How many tiles each pattern of the last tables used has. Empty if the search needed no tables.
    pub fn patterns(&self) -> &[usize] {
        &self.patterns
    }

    /// The time spent searching, without waits for tables, if the solver is [`timed`](super::Solver::timed).
    pub fn elapsed(&self) -> Option<Duration> {
        self.elapsed
    }
}
