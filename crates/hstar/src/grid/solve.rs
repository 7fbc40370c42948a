//! Picks the tuned method for a query.

use std::borrow::Cow;
use std::ops::Deref;

use super::heuristic::GoalSet;
use super::jump::JumpPointSearch;
use super::plane::TautSearch;
use super::wave::{TwoWaySearch, Wave};
use super::{Error, Grid, Movement, Outcome, Path, Point, Query, Show, kind_of};
use crate::routing::Meter;
use crate::search::{EventKind, Limits, Pause, Stats, Status};

/// The working memory of one query. Each method's part is empty until that method runs.
#[derive(Default)]
pub struct Scratch {
    jps: JumpPointSearch,
    two_way: TwoWaySearch,
    pub(super) field: Option<Box<Wave>>,
    pub(super) plane: TautSearch,
}

/// A query that has been checked.
pub struct Task<'a> {
    pub start: Point,
    /// All are within reach. There are none if the regions have settled it.
    pub goals: Cow<'a, [Point]>,
    /// Whether they only stand in for goals that are not.
    is_stand_in: bool,
}

impl Grid {
    /// A cheapest path, or `None` if it is proved that there is none.
    pub fn path(&self, start: impl Into<Point>, goal: impl Into<Point>) -> Result<Option<Path>, Error> {
        Ok(self.solve(&Query::new(start, goal), &Limits::none())?.into_solution())
    }

    /// Finds a cheapest path by the fastest method that fits.
    ///
    /// That is `jps`, jump point search, unless the map is weighted or hexagonal or the start is a wall, and then it is
    /// `wavefront`. A goal out of reach is answered by `regions`, with no search.
    pub fn solve(&self, query: &Query, limits: &Limits) -> Result<Outcome<Path>, Error> {
        self.solve_once(query, limits, None)
    }

    /// Like [`Grid::solve`], and then passes each cell that the search kept to `show`, as
    /// [`EventKind::Expanded`] or else as [`EventKind::Generated`].
    pub fn solve_showing(
        &self,
        query: &Query,
        limits: &Limits,
        mut show: impl FnMut(Point, EventKind),
    ) -> Result<Outcome<Path>, Error> {
        self.solve_once(query, limits, Some(&mut |cell, is_expanded| show(cell, kind_of(is_expanded))))
    }

    /// Begins a [`Grid::solve`] that can go on after a limit has stopped it.
    pub fn search(&self, query: &Query) -> Result<GridSearch<&Self>, Error> {
        GridSearch::new(self, query)
    }

    /// The memory that [`Grid::solve`] asks of its limit.
    #[doc(hidden)]
    pub fn bytes_to_solve(&self) -> u64 {
        if self.has_jump_points() {
            self.cells() as u64 * size_of::<u64>() as u64
        } else {
            self.slots.count() as u64 * TwoWaySearch::BYTES_PER_SLOT as u64
        }
    }

    /// Whether jump point search fits: the cells are square, and the free ones cost the same.
    #[inline]
    #[doc(hidden)]
    pub fn has_jump_points(&self) -> bool {
        !self.is_weighted() && !matches!(self.movement(), Movement::Hex(_))
    }

    fn solve_once(&self, query: &Query, limits: &Limits, show: Show<'_>) -> Result<Outcome<Path>, Error> {
        let task = self.task(query)?;
        Ok(task.conclude(self.answer_once(&task, &mut Meter::new(limits), show)))
    }

    #[inline]
    pub(super) fn answer_once(&self, task: &Task<'_>, meter: &mut Meter<'_>, show: Show<'_>) -> Outcome<Path> {
        self.scratch.lend(|scratch| self.answer(task, scratch, meter, false, show))
    }

    #[inline]
    pub(super) fn task<'a>(&self, query: &'a Query) -> Result<Task<'a>, Error> {
        let start = query.start();
        let mut goals = query.ends(self)?;
        let can_reach = self.reach_from(start);
        if !goals.iter().all(|&goal| can_reach(goal)) {
            goals.to_mut().retain(|&goal| can_reach(goal));
        }
        let is_stand_in = goals.is_empty();
        if is_stand_in && query.wants_nearest() {
            goals = self.nearest_reachable(query).into();
        }
        Ok(Task { start, goals, is_stand_in })
    }

    fn answer(
        &self,
        &Task { start, ref goals, .. }: &Task<'_>,
        scratch: &mut Scratch,
        meter: &mut Meter<'_>,
        goes_on: bool,
        show: Show<'_>,
    ) -> Outcome<Path> {
        if goals.is_empty() {
            return Outcome::unsolvable("regions");
        }
        let goal_set = GoalSet::new(self, Cow::Borrowed(goals), None);
        if self.has_jump_points() && self.is_free(start) {
            scratch.jps.answer(self, meter, (start, &goal_set), goes_on, show)
        } else {
            scratch.two_way.answer(self, meter, (start, &goal_set), goes_on, show)
        }
    }
}

impl Task<'_> {
    /// The way to a cell that stands in for the goal is only a partial path.
    #[inline]
    pub fn conclude<P>(&self, outcome: Outcome<P>) -> Outcome<P> {
        if !self.is_stand_in {
            return outcome;
        }
        let path = outcome.path.filter(|_| outcome.status == Status::Solved);
        Outcome { status: Status::Unsolvable, lower_bound: None, path, ..outcome }
    }
}

/// A [`Grid::solve`] that is spread over many calls, as over the frames of a game. `G` is `&Grid` or `Arc<Grid>`.
///
/// ```
/// use hstar::grid::{Grid, Query};
/// use hstar::search::{Limits, Status};
///
/// let grid = Grid::from_costs(200, 200, |cell| f64::from(1 + (cell.x * cell.y) % 5))?;
/// let mut search = grid.search(&Query::new((0, 0), (199, 150)))?;
/// let frame = Limits::none().expansions(1000);
/// while let Status::Paused(_) = search.advance(&frame).status() {}
/// assert_eq!(search.advance(&frame).cost(), grid.path((0, 0), (199, 150))?.map(|path| path.cost()));
/// # Ok::<(), hstar::grid::Error>(())
/// ```
pub struct GridSearch<G: Deref<Target = Grid>> {
    grid: G,
    task: Task<'static>,
    /// It goes back to the grid when the search ends.
    scratch: Option<Box<Scratch>>,
    is_begun: bool,
    stats: Stats,
    end: Option<Outcome<Path>>,
}

impl<G: Deref<Target = Grid>> GridSearch<G> {
    /// Checks the query. The search begins with the first call of [`GridSearch::advance`].
    pub fn new(grid: G, query: &Query) -> Result<Self, Error> {
        let Task { start, goals, is_stand_in } = grid.task(query)?;
        let task = Task { start, goals: goals.into_owned().into(), is_stand_in };
        Ok(Self { grid, task, scratch: None, is_begun: false, stats: Stats::default(), end: None })
    }

    /// Goes on within `limits`, whose time and expansions are for this call. The outcome's counts are of all calls.
    pub fn advance(&mut self, limits: &Limits) -> Outcome<Path> {
        if let Some(end) = &self.end {
            return end.clone();
        }
        let scratch = self.scratch.get_or_insert_with(|| self.grid.scratch.take());
        let meter = &mut Meter::new(limits);
        meter.stats = self.stats;
        let outcome = self.grid.answer(&self.task, scratch, meter, self.is_begun, None);
        self.stats = outcome.stats;
        self.is_begun |= outcome.status != Status::Paused(Pause::Memory);
        match outcome.status {
            Status::Paused(_) => outcome,
            // A higher cost limit may follow.
            Status::GaveUp => self.task.conclude(outcome),
            _ => {
                self.scratch.take().into_iter().for_each(|scratch| self.grid.scratch.give(scratch));
                self.end.insert(self.task.conclude(outcome)).clone()
            }
        }
    }
}

impl<G: Deref<Target = Grid>> Drop for GridSearch<G> {
    fn drop(&mut self) {
        self.scratch.take().into_iter().for_each(|scratch| self.grid.scratch.give(scratch));
    }
}

impl<G: Deref<Target = Grid>> std::fmt::Debug for GridSearch<G> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("GridSearch")
            .field("start", &self.task.start)
            .field("stats", &self.stats)
            .finish_non_exhaustive()
    }
}
