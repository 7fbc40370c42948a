//! The optimal solver: IDA*, with pattern databases that it builds or loads once they save more time than they cost.

mod all_optimal;
mod batch;
#[cfg(feature = "files")]
mod campaign;
#[cfg(feature = "files")]
mod checkpoint;
mod deepen;
mod disk_cache;
mod engine;
mod event;
mod instance;
mod multi;
mod multi_tables;
mod outcome;
mod pdb_selector;
mod pdb_store;
mod proof;
#[cfg(feature = "files")]
mod record;
mod strategy;
#[cfg(feature = "files")]
mod task;
#[cfg(test)]
mod tests;
mod toward_partial;
mod work_queue;

use std::collections::HashMap;
use std::fmt;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, OnceLock};

pub use all_optimal::Solutions;
pub use event::Event;
use event::Listener;
use multi_tables::MultiLadder;
pub use outcome::Outcome;
use pdb_selector::PdbSelector;
use pdb_store::PdbStore;
#[cfg(feature = "files")]
pub use {
    campaign::Campaign,
    checkpoint::Checkpoint,
    record::CheckpointError,
    task::{Task, TaskError},
};

use super::multi::Target;
use super::tuned::{Design, Heuristic};
use super::{Board, Error, Goal, Metric, Size};
use crate::parallel::{self, lock};
use crate::search::{Budget, Limits, Pause};
use crate::simd::Isa;

/// What a [`Solver`] looks for, and how. Boards of up to 16 cells get IDA* alone, and a proof, under each of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// A proved shortest solution, or none. Beam search looks for it, and IDA* proves that none is shorter.
    #[default]
    Optimal,
    /// The shortest solution found within the limits, with a lower bound. It ends early once the two meet.
    Anytime,
    /// IDA* alone, which is slower. Of all shortest solutions it gives the first in the order of [`Move::ALL`](super::Move::ALL).
    IdaStar,
    /// Every shortest solution, as [`Outcome::solutions`]. A board counts as solved only once they are all found.
    AllOptimal,
}

/// Finds proved shortest solutions, and short ones where a proof would take too long.
///
/// It starts without tables, and builds or loads stronger ones when the work at hand repays them. It keeps them, so
/// use one solver for many boards; threads may share it. What [`Solver::solve`] finds never depends on the tables or
/// the threads.
///
/// A proof takes seconds to hours for a random 5x5 board, and is out of reach above that. For those, give
/// [`Solver::solve_with`] a time limit and [`Strategy::Anytime`].
///
/// ```
/// use hstar::search::{Limits, Status};
/// use hstar::tiles::{Goal, Solver};
///
/// let solver = Solver::new().threads(2);
/// let board = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2".parse()?;
/// assert_eq!(solver.solve(&board, &Goal::BlankLast, &Limits::none())?.moves().map(<[_]>::len), Some(52));
/// assert_eq!(solver.solve(&board, &Goal::BlankFirst, &Limits::none())?.status(), Status::Unsolvable);
/// # Ok::<(), hstar::tiles::Error>(())
/// ```
pub struct Solver {
    settings: Settings,
    store: Mutex<PdbStore>,
    /// By size and the blank's goal cell.
    selectors: Mutex<HashMap<(Size, usize), Arc<PdbSelector>>>,
    multi_ladders: Mutex<HashMap<Target, Arc<MultiLadder>>>,
}

struct Settings {
    threads: OnceLock<usize>,
    memory_limit: u64,
    timed: bool,
    isa: Isa,
    #[cfg(feature = "cache")]
    cache: Option<crate::cache::TableCache>,
    listener: Option<Listener>,
}

impl Settings {
    fn threads(&self) -> usize {
        *self.threads.get_or_init(|| parallel::thread_count(None))
    }

    /// Above 16 cells, a quarter of the memory is kept for beam search.
    fn share_of_tables(memory: u64) -> u64 {
        memory / 4 * 3
    }

    fn bytes_allowed(&self, budget: &Budget) -> u64 {
        self.memory_limit.min(budget.bytes())
    }

    fn bytes_for_tables(&self, size: Size, budget: &Budget) -> u64 {
        let limit = self.bytes_allowed(budget);
        if size.cells() <= Solver::MAX_EASY_CELLS { limit } else { Self::share_of_tables(limit) }
    }

    fn tell(&self, event: &Event<'_>) {
        if let Some(listener) = &self.listener {
            listener(event);
        }
    }
}

impl Solver {
    /// Larger boards are searched with Manhattan distance and linear conflicts.
    pub const MAX_CELLS_WITH_TABLES: usize = super::pdb::MAX_CELLS;
    /// Up to here, any board is solved optimally within seconds.
    pub const MAX_EASY_CELLS: usize = super::pdb::MAX_SMALL_CELLS;

    /// A solver that uses every core and keeps its tables in memory only.
    pub fn new() -> Self {
        let settings = Settings {
            threads: OnceLock::new(),
            memory_limit: u64::MAX,
            timed: false,
            isa: Isa::chosen(),
            #[cfg(feature = "cache")]
            cache: None,
            listener: None,
        };
        Self { settings, store: Mutex::default(), selectors: Mutex::default(), multi_ladders: Mutex::default() }
    }

    /// Uses this many threads. Without the `threads` feature there is always one.
    #[must_use]
    pub fn threads(mut self, count: usize) -> Self {
        self.settings.threads = parallel::thread_count(Some(count)).into();
        self
    }

    /// Keeps tables, the building of tables and beam searches within this many bytes.
    ///
    /// [`Limits::memory`] does the same for one call, and the lower of the two holds. Tables from earlier calls stay in
    /// use, and count toward both.
    #[must_use]
    pub fn memory_limit(mut self, bytes: u64) -> Self {
        self.settings.memory_limit = bytes;
        self
    }

    /// Loads tables from `cache` and saves them there.
    #[cfg(feature = "cache")]
    #[must_use]
    pub fn cache(mut self, cache: crate::cache::TableCache) -> Self {
        self.settings.cache = Some(cache);
        self
    }

    /// Measures [`Outcome::elapsed`].
    #[must_use]
    pub fn timed(mut self) -> Self {
        self.settings.timed = true;
        self
    }

    /// Calls `listener` with each [`Event`], from any of the solver's threads. It must not call the solver.
    #[must_use]
    pub fn on_event(mut self, listener: impl Fn(&Event<'_>) + Send + Sync + 'static) -> Self {
        self.settings.listener = Some(Box::new(listener));
        self
    }

    /// Finds a proved shortest solution. Fails only if `goal` has another size.
    pub fn solve(&self, board: &Board, goal: &Goal, limits: &Limits) -> Result<Outcome, Error> {
        self.solve_with(board, goal, Strategy::Optimal, limits)
    }

    /// Solves one board by `strategy`. Fails only if `goal` has another size, or is partial for [`Strategy::AllOptimal`].
    ///
    /// A [partial](Goal::Partial) goal gets a proved shortest solution or none, whatever the strategy.
    ///
    /// ```
    /// use std::time::Duration;
    /// use hstar::search::Limits;
    /// use hstar::tiles::{Goal, Scrambler, Solver, Strategy};
    ///
    /// let board = Scrambler::new("8x8".parse()?, &Goal::BlankLast, 1)?.random();
    /// let limits = Limits::none().time(Duration::from_millis(200));
    /// let outcome = Solver::new().solve_with(&board, &Goal::BlankLast, Strategy::Anytime, &limits)?;
    /// assert!(outcome.moves().expect("there is always one").len() > outcome.lower_bound().expect("it is solvable") as usize);
    /// # Ok::<(), hstar::tiles::Error>(())
    /// ```
    pub fn solve_with(
        &self,
        board: &Board,
        goal: &Goal,
        strategy: Strategy,
        limits: &Limits,
    ) -> Result<Outcome, Error> {
        self.solve_in(Metric::Single, board, goal, strategy, limits)
    }

    /// Like [`Solver::solve_with`], with lengths, bounds and the cost limit in `metric`.
    ///
    /// [`Metric::Multi`] fails for [`Strategy::AllOptimal`], and for a partial goal above 16 cells.
    ///
    /// ```
    /// use hstar::search::Limits;
    /// use hstar::tiles::{Goal, Metric, Solver, Strategy};
    ///
    /// let board = "023156478".parse()?;
    /// let outcome = Solver::new().solve_in(Metric::Multi, &board, &Goal::BlankLast, Strategy::Optimal, &Limits::none())?;
    /// assert_eq!((outcome.cost(), outcome.moves().map(<[_]>::len)), (Some(2), Some(4)));
    /// # Ok::<(), hstar::tiles::Error>(())
    /// ```
    pub fn solve_in(
        &self,
        metric: Metric,
        board: &Board,
        goal: &Goal,
        strategy: Strategy,
        limits: &Limits,
    ) -> Result<Outcome, Error> {
        let mut result = None;
        self.solve_all_in(metric, std::slice::from_ref(board), goal, strategy, limits, |_, outcome| {
            result = Some(outcome);
            ControlFlow::Continue(())
        });
        result.expect("a batch of one board has one outcome")
    }

    /// Gets all the tables for `size` and `goal` now, the largest included, and caches them if there is a cache.
    ///
    /// Tiny tables are never cached. A cache that refuses the others is told by [`Event::TableNotSaved`], not by an error.
    pub fn build_tables(&self, size: Size, goal: &Goal, limits: &Limits) -> Result<(), Error> {
        let selector = self.selector(&goal.board(size)?);
        let budget = Budget::start(limits);
        if selector.levels().is_empty() {
            return Err(Error::NoTables(size));
        }
        let mut store = lock(&self.store);
        let upgrade = |level| selector.set_level(level, &mut store, &self.settings, &budget);
        (0..selector.levels().len()).try_for_each(upgrade).map_err(Error::TablesStopped)
    }

    /// Like [`Solver::build_tables`], for `metric`. [`Metric::Multi`] has tables for up to 16 cells.
    pub fn build_tables_in(&self, metric: Metric, size: Size, goal: &Goal, limits: &Limits) -> Result<(), Error> {
        if metric == Metric::Single {
            return self.build_tables(size, goal, limits);
        }
        let ladder = self.multi_ladder(goal, &goal.board(size)?);
        let ladder = ladder.ok_or(Error::NoMultiTables(size))?;
        ladder.build_all(self, &Budget::start(limits)).map_err(Error::TablesStopped)
    }

    /// The strongest tables for `goal` that are built in a moment. `None` above 16 cells.
    pub(crate) fn modest_tables(&self, goal: &Board, budget: &Budget) -> Result<Option<Heuristic>, Pause> {
        let is_small = goal.size().cells() <= Self::MAX_EASY_CELLS;
        let designs = if is_small { Design::all(goal.size(), goal.blank()) } else { Vec::new() };
        let is_modest = |design: &&Design| design.patterns().iter().all(|pattern| pattern.tiles() <= 6);
        let design = designs.iter().rfind(is_modest).or(designs.first());
        design.map(|design| lock(&self.store).assemble(design, &self.settings, budget)).transpose()
    }

    pub(crate) fn bytes_allowed(&self, budget: &Budget) -> u64 {
        self.settings.bytes_allowed(budget)
    }

    /// The memory for the searches that shorten solutions.
    fn bytes_beside_tables(&self, size: Size, limits: &Limits) -> u64 {
        let budget = &Budget::until_cancelled(limits);
        let limit = self.bytes_allowed(budget);
        let spared = if size.cells() <= Self::MAX_CELLS_WITH_TABLES {
            limit - self.settings.bytes_for_tables(size, budget)
        } else {
            limit
        };
        spared.min(self.bytes_beside_tables_held(budget))
    }

    fn bytes_beside_tables_held(&self, budget: &Budget) -> u64 {
        let limit = self.bytes_allowed(budget);
        // While another board's thread builds, it takes no more than the share of the tables.
        limit.saturating_sub(self.store.try_lock().map_or(Settings::share_of_tables(limit), |store| store.held_bytes()))
    }

    fn selector(&self, goal: &Board) -> Arc<PdbSelector> {
        let size = goal.size();
        let blank = goal.blank();
        Arc::clone(
            lock(&self.selectors).entry((size, blank)).or_insert_with(|| Arc::new(PdbSelector::new(size, blank))),
        )
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Settings { memory_limit, isa, .. } = &self.settings;
        let mut debug = f.debug_struct("Solver");
        debug.field("threads", &self.settings.threads()).field("memory_limit", memory_limit).field("isa", isa);
        debug.finish_non_exhaustive()
    }
}
