//! Solves many boards on many threads, and delivers the outcomes in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::instance::Instance;
use super::pdb_selector::PdbSelector;
use super::proof::Proof;
use super::{Outcome, Solver, Strategy};
use crate::parallel::{self, SpareThreads};
use crate::search::{CancelToken, Limits};
use crate::tiles::partial::TableLadder;
use crate::tiles::short::Shortener;
use crate::tiles::tuned::Searcher;
use crate::tiles::{Board, Error, Goal};

/// What the boards of one size share.
struct Target {
    goal: Board,
    selector: Arc<PdbSelector>,
    boards_to_come: AtomicU64,
}

impl Solver {
    /// Solves each of `boards` by `strategy` under its own copy of `limits`, but for the memory, which they share. It
    /// passes the outcomes to `deliver` in order, with their positions, and `deliver` may end the batch early. A board
    /// fails as in [`Solver::solve_with`].
    ///
    /// Threads take a board each, and help with the others' once none is left. The outcome of a board depends on the
    /// rest of the batch only in its counters, and in how far it gets within a limit.
    pub fn solve_all(
        &self,
        boards: &[Board],
        goal: &Goal,
        strategy: Strategy,
        limits: &Limits,
        mut deliver: impl FnMut(usize, Result<Outcome, Error>) -> ControlFlow<()> + Send,
    ) {
        let ladder = match goal {
            Goal::Partial(goal) if strategy != Strategy::AllOptimal => {
                Some(TableLadder::new(goal, self.settings.threads()))
            }
            _ => None,
        };
        let end = |size| if ladder.is_some() { goal.example(size) } else { goal.board(size) };
        let mut targets = BTreeMap::new();
        for size in boards.iter().map(Board::size) {
            let target = |goal: Board| Target { selector: self.selector(&goal), goal, boards_to_come: 0.into() };
            if let Ok(target) = targets.entry(size).or_insert_with(|| end(size).map(target)) {
                *target.boards_to_come.get_mut() += 1;
            }
        }
        let large = targets.keys().filter(|size| size.cells() > Self::MAX_EASY_CELLS);
        let fitting =
            large.map(|&size| self.bytes_beside_tables(size, limits) / Shortener::bytes_to_construct(size)).min();
        let workers =
            fitting.unwrap_or(u64::MAX).clamp(1, self.settings.threads() as u64).min(boards.len() as u64) as usize;
        let spare = &SpareThreads::new(self.settings.threads(), workers);
        let batch_abandoned = &CancelToken::new();
        let solve = |searcher: &mut Searcher, position, board: &Board| {
            let target = targets[&board.size()].as_ref().map_err(Error::clone)?;
            let instance = Instance {
                solver: self,
                position,
                board,
                goal: &target.goal,
                selector: &target.selector,
                boards_to_come: target.boards_to_come.fetch_sub(1, Relaxed) - 1,
                boards_at_once: workers,
                strategy,
                limits,
                batch_abandoned,
                spare,
                autosave: None,
                tells_progress: true,
            };
            Ok(match &ladder {
                Some(ladder) => instance.solve_toward(ladder, searcher),
                None => instance.solve(searcher, &mut Proof::new()),
            })
        };
        // A break also stops the boards that are under way.
        let deliver_or_cancel = |position, outcome| deliver(position, outcome).map_break(|()| batch_abandoned.cancel());
        let _ = parallel::in_order_with(workers, boards, solve, deliver_or_cancel, || spare.give_one());
    }
}
