//! Solves many boards on many threads, and delivers the outcomes in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::instance::Instance;
use super::multi_tables::MultiLadder;
use super::pdb_selector::PdbSelector;
use super::proof::Proof;
use super::{Outcome, Solver, Strategy};
use crate::parallel::{self, SpareThreads};
use crate::search::{CancelToken, Limits};
use crate::tiles::partial::TableLadder;
use crate::tiles::short::Shortener;
use crate::tiles::tuned::Searcher;
use crate::tiles::{Board, Error, Goal, Metric};

/// What the boards of one size share.
struct SizeGroup {
    goal: Board,
    selector: Arc<PdbSelector>,
    multi_ladder: Option<Arc<MultiLadder>>,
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
        deliver: impl FnMut(usize, Result<Outcome, Error>) -> ControlFlow<()> + Send,
    ) {
        self.solve_all_in(Metric::Single, boards, goal, strategy, limits, deliver);
    }

    /// Like [`Solver::solve_all`], in `metric`. A board fails as in [`Solver::solve_in`].
    pub fn solve_all_in(
        &self,
        metric: Metric,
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
        let new_group = |size| {
            let example = if ladder.is_some() { goal.example(size) } else { goal.board(size) }?;
            let multi_ladder = if metric == Metric::Multi { self.multi_ladder(goal, &example) } else { None };
            match metric {
                Metric::Multi if strategy == Strategy::AllOptimal => Err(Error::MultiCannotCount),
                Metric::Multi if ladder.is_some() && multi_ladder.is_none() => Err(Error::MultiNeedsWholeGoal),
                _ => Ok(SizeGroup {
                    selector: self.selector(&example),
                    multi_ladder,
                    goal: example,
                    boards_to_come: 0.into(),
                }),
            }
        };
        let mut groups = BTreeMap::new();
        for size in boards.iter().map(Board::size) {
            if let Ok(group) = groups.entry(size).or_insert_with(|| new_group(size)) {
                *group.boards_to_come.get_mut() += 1;
            }
        }
        let large = groups.keys().filter(|size| size.cells() > Self::MAX_EASY_CELLS);
        let fitting =
            large.map(|&size| self.bytes_beside_tables(size, limits) / Shortener::bytes_to_construct(size)).min();
        let workers =
            fitting.unwrap_or(u64::MAX).clamp(1, self.settings.threads() as u64).min(boards.len() as u64) as usize;
        let spare = &SpareThreads::new(self.settings.threads(), workers);
        let batch_abandoned = &CancelToken::new();
        let solve = |searcher: &mut Searcher, position, board: &Board| {
            let group = groups[&board.size()].as_ref().map_err(Error::clone)?;
            let instance = Instance {
                solver: self,
                position,
                board,
                goal: &group.goal,
                selector: &group.selector,
                boards_to_come: group.boards_to_come.fetch_sub(1, Relaxed) - 1,
                boards_at_once: workers,
                strategy,
                limits,
                batch_abandoned,
                spare,
                autosave: None,
                tells_progress: true,
            };
            Ok(match &ladder {
                _ if metric == Metric::Multi => instance.solve_multi(goal, group.multi_ladder.as_deref()),
                Some(ladder) => instance.solve_toward(ladder, searcher),
                None => instance.solve(searcher, &mut Proof::new()),
            })
        };
        // A break also stops the boards that are under way.
        let deliver_or_cancel = |position, outcome| deliver(position, outcome).map_break(|()| batch_abandoned.cancel());
        let _ = parallel::in_order_with(workers, boards, solve, deliver_or_cancel, || spare.give_one());
    }
}
