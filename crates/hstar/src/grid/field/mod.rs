//! The least cost between some cells and every other.

mod labels;
mod mend;

use std::borrow::Cow;
use std::sync::Arc;

use labels::{Labels, Steps};
pub use mend::Mended;

use super::edit::Version;
use super::slots::Slots;
use super::wave::{Course, Tariff, Wave};
use super::{Direction, Error, Grid, Path, Point, Role, sweep};
use crate::routing::Meter;
use crate::search::{Limits, Status};
use crate::tolerance;

/// For each cell, the least cost from the nearest source or to the nearest goal, and the way there.
///
/// It is a copy: later edits to the grid leave it as it is, until [`Field::mend`].
///
/// ```
/// use hstar::grid::{Direction, Grid, Movement};
/// use hstar::search::Limits;
///
/// let grid = Grid::new(100, 100)?.with_movement(Movement::Four);
/// let flow = grid.field_to([(50, 50)], &Limits::none())?;
/// assert_eq!((flow.cost((50, 40)), flow.direction((50, 40))), (Some(10.0), Some(Direction::Down)));
/// let range = grid.field([(50, 50)], &Limits::none().cost(2.0))?;
/// assert_eq!(range.reached(), 13);
/// # Ok::<(), hstar::grid::Error>(())
/// ```
#[derive(Clone)]
pub struct Field {
    slots: Slots,
    labels: Labels,
    sources: Vec<Point>,
    is_toward_goals: bool,
    /// For a corridor: the field from its start, and the most that a path may cost.
    approach: Option<(Box<Field>, f64)>,
    status: Status,
    reached: usize,
    max_cost: f64,
    recipe: Recipe,
}

/// What else it takes to make a field again. The costs are before scaling.
#[derive(Clone, Copy)]
struct Recipe {
    /// These two are of the map that it is true for.
    version: Version,
    least_cost: f64,
    cost_limit: Option<f64>,
    slack: f64,
    scale: f64,
}

impl Grid {
    /// The least cost from the nearest of `sources` to each cell.
    ///
    /// With a cost limit it is a unit's range, and takes time in proportion to that. If another limit stops it, the
    /// field has the cells whose costs were proved by then.
    pub fn field(&self, sources: impl IntoIterator<Item: Into<Point>>, limits: &Limits) -> Result<Field, Error> {
        self.spread(sources.into_iter().map(Into::into).collect(), false, limits)
    }

    /// The least cost from each cell to the nearest of `goals`: a flow field. See [`Grid::field`].
    pub fn field_to(&self, goals: impl IntoIterator<Item: Into<Point>>, limits: &Limits) -> Result<Field, Error> {
        self.spread(goals.into_iter().map(Into::into).collect(), true, limits)
    }

    /// The cells of all paths from `sources` to `goals` that cost at most `1 + slack` times the least.
    ///
    /// Each has the cost of the cheapest path through it, and its direction toward a goal.
    pub fn corridor(
        &self,
        sources: impl IntoIterator<Item: Into<Point>>,
        goals: impl IntoIterator<Item: Into<Point>>,
        slack: f64,
        limits: &Limits,
    ) -> Result<Field, Error> {
        self.afford(2 * self.bytes_of_field(), limits)?;
        let goals = Vec::from_iter(goals.into_iter().map(Into::into));
        self.check_ends(&goals, true)?;
        let began = crate::clock::Instant::now();
        let approach = self.field(sources, limits)?;
        let least = goals.iter().filter_map(|&goal| approach.cost(goal)).reduce(f64::min);
        let within = least.map_or(0.0, |least| if least > 0.0 { least * (1.0 + slack.max(0.0)) } else { 0.0 });
        let most = within.min(limits.cost_limit().unwrap_or(f64::INFINITY));
        let mut field = self.spread(goals, true, &limits.less(began.elapsed(), approach.reached as u64).cost(most))?;
        if approach.status != Status::Solved {
            field.status = approach.status;
        }
        field.recipe = Recipe { slack, ..approach.recipe };
        field.approach = Some((Box::new(approach), with_tolerance(most)));
        (field.reached, field.max_cost) =
            field.cells().fold((0, 0.0), |(count, most), own| (count + 1, own.1.max(most)));
        Ok(field)
    }

    /// The memory that a field of the whole map takes.
    fn bytes_of_field(&self) -> u64 {
        self.slots.count() as u64 * Wave::BYTES_PER_SLOT as u64
    }

    fn afford(&self, bytes: u64, limits: &Limits) -> Result<(), Error> {
        if limits.memory_limit().is_some_and(|most| bytes > most) { Err(Error::Memory { bytes }) } else { Ok(()) }
    }

    fn check_ends(&self, ends: &[Point], are_goals: bool) -> Result<(), Error> {
        for &end in ends {
            if !self.is_free(self.checked(if are_goals { Role::Goal } else { Role::Start }, end)?) {
                return Err(if are_goals { Error::BlockedGoal(end) } else { Error::BlockedStart(end) });
            }
        }
        ends.first().map(drop).ok_or(if are_goals { Error::NoGoal } else { Error::NoSource })
    }

    fn spread(&self, sources: Vec<Point>, is_toward_goals: bool, limits: &Limits) -> Result<Field, Error> {
        self.check_ends(&sources, is_toward_goals)?;
        self.afford(self.bytes_of_field(), limits)?;
        let tariff = Tariff::new(self, is_toward_goals, self.movement().exact_diagonal());
        let meter = &mut Meter::new(limits);
        let recipe = Recipe {
            version: self.journal.version,
            least_cost: self.least_cost(),
            cost_limit: limits.cost_limit(),
            slack: 0.0,
            scale: 1.0,
        };
        let field = |(labels, status): (Labels, Status)| {
            let (reached, max_cost) = labels.tally();
            let sources = sources.clone();
            Field {
                slots: self.slots,
                labels,
                sources,
                is_toward_goals,
                approach: None,
                status,
                reached,
                max_cost,
                recipe,
            }
        };
        let is_whole = limits.cost_limit().is_none() && limits.expansion_limit().is_none();
        let swept = is_whole.then(|| self.sweep(&sources, tariff, meter, limits)).flatten().map(field);
        // Where a step may be lost in rounding, the costs alone do not tell the way.
        let swept = swept.filter(|field| field.max_cost * tolerance::F64_COST < self.least_cost());
        Ok(swept.unwrap_or_else(|| field(self.flood(&sources, tariff, meter, limits))))
    }

    fn sweep(
        &self,
        sources: &[Point],
        tariff: Tariff,
        meter: &mut Meter<'_>,
        limits: &Limits,
    ) -> Option<(Labels, Status)> {
        let threads = crate::parallel::thread_count(limits.threads.or(Some(1)));
        let (costs, status) = sweep::field(self, sources, tariff, meter, threads)?;
        Some((Labels::All(costs, Steps::Downhill(Arc::clone(self.slot_costs()), self.movement(), tariff)), status))
    }

    fn flood(&self, sources: &[Point], tariff: Tariff, meter: &mut Meter<'_>, limits: &Limits) -> (Labels, Status) {
        let most = limits.cost_limit();
        // A field that is stopped keeps only the buckets that it has finished.
        let bucket_width =
            if limits.expansion_limit().is_some() { self.least_cost() } else { self.flood_bucket_width() };
        self.scratch.lend(|scratch| {
            let wave = scratch.field.get_or_insert_default();
            wave.begin(self, Course { tariff, floor: 0.0, bucket_width });
            if most.is_none() {
                wave.expect_to_fill();
            }
            let most = most.map_or(f64::MAX, with_tolerance).min(f64::MAX);
            sources.iter().for_each(|&source| wave.add_source(self.slots.of(source), 0.0, 0.0));
            let status = wave.flood(self, meter, most).map_or_else(|no_path| no_path.status(), |()| Status::Solved);
            (Labels::of(wave, self.slots, most.min(wave.floor())), status)
        })
    }
}

fn with_tolerance(cost: f64) -> f64 {
    cost + cost * tolerance::F64_COST
}

impl Field {
    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.slots.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.slots.height
    }

    /// The sources, or the goals of a field toward goals, as they were given.
    pub fn sources(&self) -> &[Point] {
        &self.approach().unwrap_or(self).sources
    }

    /// [`Status::Solved`], unless a limit on time or expansions has stopped it, or it was cancelled.
    pub fn status(&self) -> Status {
        self.status
    }

    /// How many cells have a cost.
    pub fn reached(&self) -> usize {
        self.reached
    }

    /// The greatest of their costs.
    pub fn max_cost(&self) -> f64 {
        self.max_cost
    }

    /// Multiplies each cost, as by the side of a cell.
    #[doc(hidden)]
    pub fn scale(&mut self, factor: f64) {
        if factor != 1.0 {
            self.labels.scale(factor);
        }
        self.max_cost *= factor;
        self.recipe.scale *= factor;
        if let Some((approach, most)) = &mut self.approach {
            approach.scale(factor);
            *most *= factor;
        }
    }

    /// For a corridor: the field from its sources.
    #[doc(hidden)]
    pub fn approach(&self) -> Option<&Self> {
        self.approach.as_ref().map(|own| &*own.0)
    }

    /// `None` for a wall, and for a cell that is out of reach, past the cost limit or off the map.
    pub fn cost(&self, cell: impl Into<Point>) -> Option<f64> {
        let cell = cell.into();
        let own = self.labels.cost(self.slots, cell)?;
        match &self.approach {
            Some((approach, most)) => Some(approach.cost(cell)? + own).filter(|cost| cost <= most),
            None => Some(own),
        }
    }

    /// The cost of every cell, row by row, with infinity where there is none.
    pub fn costs(&self) -> Cow<'_, [f64]> {
        if let (Labels::All(costs, _), None) = (&self.labels, &self.approach) {
            return costs.into();
        }
        let mut costs = vec![f64::INFINITY; self.width() as usize * self.height() as usize];
        self.cells().for_each(|(cell, cost)| costs[self.slots.index(cell)] = cost);
        costs.into()
    }

    pub(super) fn into_costs(self) -> Vec<f64> {
        match self {
            Self { labels: Labels::All(costs, _), approach: None, .. } => costs,
            field => field.costs().into_owned(),
        }
    }

    /// The cells that have a cost, row by row, each with its cost.
    pub fn cells(&self) -> impl Iterator<Item = (Point, f64)> {
        let cells: Box<dyn Iterator<Item = Point>> = match &self.labels {
            Labels::All(..) => Box::new(self.slots.cells()),
            Labels::Few(labels) => Box::new(labels.iter().map(|label| self.slots.cell(label.0))),
        };
        cells.filter_map(|cell| Some((cell, self.cost(cell)?)))
    }

    /// The step from `cell` toward its source or goal, along a cheapest path. It is `None` there, and without a cost.
    pub fn direction(&self, cell: impl Into<Point>) -> Option<Direction> {
        let cell = cell.into();
        self.cost(cell).and_then(|_| self.labels.step(self.slots, cell))
    }

    /// From a cell that has a label to its source.
    fn trail(&self, cell: Point) -> impl Iterator<Item = Point> {
        std::iter::successors(Some(cell), |&cell| Some(cell.moved(self.labels.step(self.slots, cell)?, 1)))
    }

    /// A cheapest path from a source to `cell`, or from `cell` to a goal; in a corridor, from a source through `cell`.
    pub fn path(&self, cell: impl Into<Point>) -> Option<Path> {
        let cell = cell.into();
        let cost = self.cost(cell)?;
        let before = self.approach().or((!self.is_toward_goals).then_some(self));
        let mut cells = Vec::from_iter(before.into_iter().flat_map(|field| field.trail(cell)));
        cells.reverse();
        cells.extend(self.trail(cell).take_while(|_| self.is_toward_goals));
        Some(Path::at_cost(cells, cost))
    }

    /// The place among [`Field::sources`] of the one that is cheapest for `cell`.
    pub fn nearest_source(&self, cell: impl Into<Point>) -> Option<usize> {
        let cell = cell.into();
        let source = self.cost(cell).and_then(|_| self.approach().unwrap_or(self).trail(cell).last())?;
        self.sources().iter().position(|&other| other == source)
    }

    /// The same for every cell, row by row, with -1 where there is none.
    pub fn nearest_sources(&self) -> Vec<i32> {
        let tree = self.approach().unwrap_or(self);
        let index = |cell: Point| self.slots.index(cell);
        let mut nearest = vec![-1; self.width() as usize * self.height() as usize];
        tree.sources.iter().enumerate().rev().for_each(|(at, &source)| nearest[index(source)] = at as i32);
        let mut unknown = Vec::new();
        for (mut cell, _) in self.cells() {
            while nearest[index(cell)] < 0
                && let Some(step) = tree.labels.step(self.slots, cell)
            {
                unknown.push(index(cell));
                cell = cell.moved(step, 1);
            }
            unknown.drain(..).for_each(|other| nearest[other] = nearest[index(cell)]);
        }
        // A source may lie outside a corridor.
        tree.sources
            .iter()
            .filter(|&&source| self.cost(source).is_none())
            .for_each(|&source| nearest[index(source)] = -1);
        nearest
    }
}

impl std::fmt::Debug for Field {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Field")
            .field("reached", &self.reached)
            .field("max_cost", &self.max_cost)
            .finish_non_exhaustive()
    }
}
