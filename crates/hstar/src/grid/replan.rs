//! Replanning for an agent that moves while the map changes.
//!
//! Koenig and Likhachev (2002), "D* Lite".

use super::edit::{Agenda, Area, REPAIR_SLOWNESS, Repair, Version, resolves_steps};
use super::movement::as_length;
use super::solve::Task;
use super::wave::Tariff;
use super::{Error, Grid, Outcome, Path, Point, Query, Show};
use crate::routing::{Meter, NoPath};
use crate::search::{EventKind, Limits, Status};
use crate::tolerance;

/// What each kind of work takes, in nanoseconds as the benchmarks have measured them. Only their ratios count.
mod time {
    pub const JUMP_POINT: u64 = 80;
    pub const WAVEFRONT_CELL: u64 = 20;
    pub const FIELD_CELL: u64 = 12;
    pub const REPAIRED_CELL: u64 = 200;
    pub const PATH_STEP: u64 = 30;
}

/// The memory of one agent's searches. While its goals stay the same, a search after moves and edits starts from the last.
///
/// It learns of edits from the grid. Given other goals or another grid, it begins anew, so its answers are always those of
/// [`Grid::solve`]. It takes 8 bytes for each cell of the map, and a little for each that waits.
///
/// ```
/// use hstar::grid::{Grid, Query, Replanner};
/// use hstar::search::Limits;
///
/// let mut grid = Grid::from_costs(100, 100, |cell| f64::from(1 + (cell.x * cell.y) % 5))?;
/// let mut planner = Replanner::new();
/// let first = planner.solve_incrementally(&grid, &Query::new((0, 0), (99, 70)), &Limits::none())?;
/// grid.set_wall((2, 0))?;
/// let second = planner.solve_incrementally(&grid, &Query::new((1, 0), (99, 70)), &Limits::none())?;
/// assert!(second.stats().expanded < first.stats().expanded / 10);
/// # Ok::<(), hstar::grid::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Replanner {
    goals: Vec<Point>,
    tree: Option<Tree>,
    /// Of the latest new search, and of all that a true tree would have saved.
    search_time: u64,
    wasted_time: u64,
}

/// The costs to the goals, as far as they are known.
#[derive(Clone)]
struct Tree {
    labels: Vec<f64>,
    agenda: Agenda,
    /// Entries behind the agent are never taken, so the agenda is tidied when it has grown to this.
    most_entries: usize,
    version: Version,
    /// The start of the last search, the cost for each unit of length that the keys assume, and how far the start has
    /// moved at that rate: the paper's k_m.
    start: Point,
    rate: f64,
    drift: f64,
}

impl Replanner {
    /// With no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// A cheapest path by D* Lite or by a new search, whichever its own counts of their work show to be faster.
    ///
    /// It searches anew until that has taken as long as a field to the goals would. From then on it repairs that field.
    pub fn solve(&mut self, grid: &Grid, query: &Query, limits: &Limits) -> Result<Outcome<Path>, Error> {
        let task = grid.task(query)?;
        let meter = &mut Meter::new(limits);
        if !self.takes_up(grid, &task) {
            return Ok(task.conclude(grid.answer_once(&task, meter, None)));
        }
        let field_time = grid.cells() as u64 * time::FIELD_CELL;
        let allows = |time: u64| {
            limits.time_limit().is_none_or(|limit| limit.as_nanos() > u128::from(time))
                && limits.expansion_limit().is_none_or(|limit| limit > time / time::WAVEFRONT_CELL)
        };
        if self.wasted_time >= field_time && allows(4 * field_time) {
            self.wasted_time = 0;
            self.tree = Tree::of_field(grid, &task, limits);
        } else if self.wasted_time >= field_time
            && allows(4 * self.search_time)
            && meter.afford(Tree::bytes(grid)).is_ok()
        {
            // With no time for a field, the tree grows a little in each call.
            self.tree.get_or_insert_with(|| Tree::of_goals(grid, &task));
        }
        if let Some(outcome) = self.repair(grid, task.start, meter, self.search_time / time::REPAIRED_CELL, None) {
            return Ok(task.conclude(outcome));
        }
        let repaired = meter.stats.expanded;
        let outcome = grid.answer_once(&task, meter, None);
        let per_node = if grid.has_jump_points() { time::JUMP_POINT } else { time::WAVEFRONT_CELL };
        self.search_time = (outcome.stats.expanded - repaired) * per_node;
        let to_follow = outcome.path.as_ref().map_or(0, |path| path.step_count() as u64 * time::PATH_STEP);
        self.wasted_time += self.search_time.saturating_sub(2 * to_follow) + repaired * time::REPAIRED_CELL;
        Ok(task.conclude(outcome))
    }

    /// A cheapest path by D* Lite. After a limit has stopped it, the next call goes on from there.
    ///
    /// It searches anew only where D* Lite would be wrong: from a wall, and if a step may cost nothing beside the path.
    pub fn solve_incrementally(&mut self, grid: &Grid, query: &Query, limits: &Limits) -> Result<Outcome<Path>, Error> {
        self.by_repair(grid, query, limits, None)
    }

    /// The same, and passes `show` each cell that it expands.
    #[doc(hidden)]
    pub fn solve_incrementally_showing(
        &mut self,
        grid: &Grid,
        query: &Query,
        limits: &Limits,
        mut show: impl FnMut(Point, EventKind),
    ) -> Result<Outcome<Path>, Error> {
        self.by_repair(grid, query, limits, Some(&mut |cell, is_expanded| show(cell, super::kind_of(is_expanded))))
    }

    fn by_repair(
        &mut self,
        grid: &Grid,
        query: &Query,
        limits: &Limits,
        mut show: Show<'_>,
    ) -> Result<Outcome<Path>, Error> {
        let task = grid.task(query)?;
        let meter = &mut Meter::new(limits);
        if self.takes_up(grid, &task) {
            if let Err(no_path) = meter.afford(Tree::bytes(grid)) {
                return Ok(meter.answer(METHOD, Err(no_path), || None));
            }
            self.tree.get_or_insert_with(|| Tree::of_goals(grid, &task));
            let show = show.as_mut().map(|show| &mut **show as _);
            if let Some(outcome) = self.repair(grid, task.start, meter, u64::MAX, show) {
                return Ok(task.conclude(outcome));
            }
        }
        Ok(task.conclude(grid.answer_once(&task, meter, show)))
    }

    /// Brings the tree up to date with the task and the edits, or drops it. Tells whether D* Lite suits the task.
    fn takes_up(&mut self, grid: &Grid, task: &Task<'_>) -> bool {
        if task.goals.is_empty() || !grid.is_free(task.start) || grid.least_cost() == 0.0 {
            return false;
        } else if self.goals != *task.goals {
            *self = Self { goals: task.goals.to_vec(), ..Self::default() };
        }
        self.tree = self.tree.take().and_then(|mut tree| {
            let areas = grid.edits_since(tree.version, REPAIR_SLOWNESS)?;
            tree.drift += tree.distance(grid)(task.start);
            tree.start = task.start;
            tree.repair(grid).notice(&areas, |_, _, _| ());
            tree.keep_tidy(grid);
            tree.version = grid.journal.version;
            Some(tree)
        });
        true
    }

    /// `None` if there is no tree, or it takes more than `budget` expansions, or rounding has spoilt it.
    fn repair(
        &mut self,
        grid: &Grid,
        start: Point,
        meter: &mut Meter<'_>,
        budget: u64,
        mut show: Show<'_>,
    ) -> Option<Outcome<Path>> {
        let tree = self.tree.as_mut()?;
        let drift = tree.drift;
        let mut repair = tree.repair(grid);
        let mut is_sound = resolves_steps(drift, grid.least_cost());
        let is_due = |floor: &f64, label: f64| *floor <= (label + drift) * (1.0 + tolerance::F64_COST);
        while is_sound && let Some(floor) = repair.floor().filter(|floor| is_due(floor, repair.label(start))) {
            if meter.stats.expanded > budget {
                return None;
            }
            let waiting = repair.agenda.len() - 1;
            let lower_bound = (floor * (1.0 - tolerance::ROUTE_COST_LIMIT) - drift).max(0.0);
            if let Err(no_path) = meter.may_expand(lower_bound) {
                return Some(meter.answer(METHOD, Err(no_path), || None));
            } else if let Some((cell, _, label)) = repair.advance() {
                meter.count(1, (repair.agenda.len() - waiting) as u64);
                show.iter_mut().for_each(|show| show(cell, true));
                is_sound = label == f64::INFINITY || resolves_steps(label, grid.least_cost());
            }
        }
        if !is_sound || !resolves_steps(repair.label(start), grid.least_cost()) {
            self.tree = None;
            return None;
        }
        let next = |&cell: &Point| (repair.label(cell) > 0.0).then(|| cell.moved(repair.best_offer(cell).1, 1));
        let path = Path::through(grid, std::iter::successors(Some(start), next).collect());
        Some(meter.answer(METHOD, Ok::<_, NoPath>(path.priced()), || None))
    }
}

const METHOD: (&str, &str) = ("dstar-lite", "");

impl Tree {
    /// Keys rise along a path by at least this share of its cost, so that rounding cannot upset their order.
    const MARGIN: f64 = 1.0 / 1024.0;

    fn bytes(grid: &Grid) -> usize {
        grid.cells() * size_of::<f64>()
    }

    fn new(grid: &Grid, start: Point, labels: Vec<f64>) -> Self {
        let rate = grid.least_cost();
        Self { labels, agenda: Agenda::new(), most_entries: 0, version: grid.journal.version, start, rate, drift: 0.0 }
    }

    fn of_goals(grid: &Grid, task: &Task<'_>) -> Self {
        let mut tree = Self::new(grid, task.start, vec![f64::INFINITY; grid.cells()]);
        task.goals.iter().for_each(|&goal| tree.labels[grid.index(goal) as usize] = 0.0);
        tree.repair(grid).notice(&Vec::from_iter(task.goals.iter().copied().map(Area::of)), |_, _, _| ());
        tree
    }

    fn of_field(grid: &Grid, task: &Task<'_>, limits: &Limits) -> Option<Self> {
        let mut limits = limits.clone();
        limits.cost = None;
        limits.expansions = None;
        let field = grid.field_to(task.goals.iter().copied(), &limits).ok()?;
        (field.status() == Status::Solved).then(|| Self::new(grid, task.start, field.into_costs()))
    }

    fn distance(&self, grid: &Grid) -> impl Fn(Point) -> f64 + use<> {
        let Self { start, rate, .. } = *self;
        let movement = grid.movement();
        move |cell| as_length(movement.between(start, cell)) * rate * (1.0 - Self::MARGIN)
    }

    /// Its keys must stay lower bounds when a cell has become cheaper than any was.
    fn keep_tidy(&mut self, grid: &Grid) {
        if grid.least_cost() < self.rate || self.agenda.len() > self.most_entries {
            self.rate = grid.least_cost();
            self.repair(grid).tidy();
            self.most_entries = 2 * self.agenda.len() + 1024;
        }
    }

    fn repair<'a>(&'a mut self, grid: &'a Grid) -> Repair<'a, impl Fn(Point) -> f64 + use<>> {
        let distance = self.distance(grid);
        let drift = self.drift;
        let tariff = Tariff::new(grid, true, grid.movement().exact_diagonal());
        let estimate = move |cell| distance(cell) + drift;
        Repair { grid, tariff, labels: &mut self.labels, agenda: &mut self.agenda, estimate }
    }
}

impl std::fmt::Debug for Replanner {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Replanner").field("goals", &self.goals).finish_non_exhaustive()
    }
}

#[test]
fn edits_behind_the_agent_do_not_pile_up() {
    let mut grid = Grid::from_costs(60, 60, |cell| f64::from(1 + cell.x * cell.y % 3)).unwrap();
    let mut planner = Replanner::new();
    for round in 0..300 {
        let query = Query::new(if round == 0 { (0, 0) } else { (55, 55) }, (59, 59));
        planner.solve_incrementally(&grid, &query, &Limits::none()).unwrap();
        grid.patch((5, 5), 20, &[f64::from(1 + round % 2); 400]).unwrap();
    }
    assert!(planner.tree.is_some_and(|tree| tree.agenda.len() < 3600));
}
