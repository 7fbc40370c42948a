//! Solves many boards on many threads, and delivers the outcomes in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::job::Job;
use super::ladder::Ladder;
use super::proof::Proof;
use super::{Outcome, Solver, Strategy};
use crate::parallel::{self, SpareThreads, lock};
use crate::search::{CancelToken, Limits};
use crate::tiles::short::Shortener;
use crate::tiles::tuned::Searcher;
use crate::tiles::{Board, Error, Goal};

/// What the boards of one size share.
struct Target {
    goal: Board,
    ladder: Arc<Ladder>,
    boards_to_come: AtomicU64,
}

/// Holds outcomes back until those before them are in.
struct InOrder<F> {
    next: usize,
    early: BTreeMap<usize, Result<Outcome, Error>>,
    deliver: F,
}

impl Solver {
    /// Solves each of `boards` by `strategy` under its own copy of `limits`, and passes the outcomes to `deliver` in order, with
    /// their positions. `deliver` may end the batch early. A board fails only if `goal` is a board of another size.
    ///
    /// Threads take a board each, and help with the others' once none is left. The outcome of a board depends on the
    /// rest of the batch only in its counters, and in how far it gets within a limit.
    pub fn solve_all(
        &self,
        boards: &[Board],
        goal: &Goal,
        strategy: Strategy,
        limits: &Limits,
        deliver: impl FnMut(usize, Result<Outcome, Error>) -> ControlFlow<()> + Send,
    ) {
        let mut targets = BTreeMap::new();
        for size in boards.iter().map(Board::size) {
            let target = |goal: Board| Target { ladder: self.ladder(&goal), goal, boards_to_come: 0.into() };
            if let Ok(target) = targets.entry(size).or_insert_with(|| goal.board(size).map(target)) {
                *target.boards_to_come.get_mut() += 1;
            }
        }
        let large = targets.keys().filter(|size| size.cells() > Self::MAX_EASY_CELLS);
        let fitting = large.map(|&size| self.bytes_beside_tables(size) / Shortener::bytes_to_construct(size)).min();
        let workers =
            fitting.unwrap_or(u64::MAX).clamp(1, self.settings.threads() as u64).min(boards.len() as u64) as usize;
        let spare = &SpareThreads::new(self.settings.threads(), workers);
        let (next, batch_abandoned) = (AtomicUsize::new(0), &CancelToken::new());
        let outbox = Mutex::new(InOrder { next: 0, early: BTreeMap::new(), deliver });

        parallel::on_threads(workers, || {
            let mut searcher = Searcher::default();
            while !batch_abandoned.is_cancelled() {
                let position = next.fetch_add(1, Relaxed);
                let Some(board) = boards.get(position) else { break };
                let outcome = targets[&board.size()].as_ref().map_err(Error::clone).map(|target| {
                    let (goal, ladder) = (&target.goal, &target.ladder);
                    let boards_to_come = target.boards_to_come.fetch_sub(1, Relaxed) - 1;
                    Job {
                        solver: self,
                        position,
                        board,
                        goal,
                        ladder,
                        boards_to_come,
                        boards_at_once: workers,
                        strategy,
                        limits,
                        batch_abandoned,
                        spare,
                        keeper: None,
                    }
                    .solve(&mut searcher, &mut Proof::new())
                });
                let InOrder { next, early, deliver } = &mut *lock(&outbox);
                early.insert(position, outcome);
                while let Some(outcome) = early.remove(next).filter(|_| !batch_abandoned.is_cancelled()) {
                    if deliver(*next, outcome).is_break() {
                        batch_abandoned.cancel();
                    }
                    *next += 1;
                }
            }
            spare.give_one();
        });
    }
}
