use std::fmt;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use super::bits::{Bits, Frame};
use super::cost_counts::CostCounts;
use super::edit::Journal;
use super::jump::Scanner;
use super::movement::{Around, Directions};
use super::numbers::Numbers;
use super::prepare::Preparation;
use super::regions::Regions;
use super::slots::Slots;
use super::solve::Scratch;
use super::{Direction, Error, Movement, Point, Role, StepCost};
use crate::routing::Pool;

/// A map of walls and free cells, with a rule for moving on it.
///
/// A step costs its length times the cost of the cell that it enters, or another [`StepCost`]. Queries take `&self`, so
/// one grid serves any number of threads, and it keeps their working memory for the next.
#[derive(Clone)]
pub struct Grid {
    width: u32,
    height: u32,
    movement: Movement,
    step_cost: StepCost,
    pub(super) slots: Slots,
    pub(super) frame: Frame,
    pub(super) walls: Bits,
    /// By slot, with infinity for a wall. While every free cell costs 1, it is made only for a search that needs it.
    pub(super) costs: OnceLock<Arc<Numbers>>,
    pub(super) cost_counts: CostCounts,
    /// These three are made by the first query that needs them. An edit keeps the first two true, or drops them.
    pub(super) regions: OnceLock<Regions>,
    pub(super) scanner: OnceLock<Scanner>,
    pub(super) usual_cost: OnceLock<f64>,
    pub(super) preparation: Preparation,
    pub(super) journal: Journal,
    pub(super) scratch: Pool<Scratch>,
}

impl Grid {
    /// The most cells that a grid may have.
    pub const MAX_CELLS: usize = 1 << 28;
    /// What a free cell may cost.
    pub const COSTS: RangeInclusive<f64> = 1e-100..=1e100;

    /// Open ground.
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        Self::from_walls(width, height, |_| false)
    }

    /// A grid whose free cells cost 1. `is_wall` is asked about each cell, row by row.
    pub fn from_walls(width: u32, height: u32, is_wall: impl FnMut(Point) -> bool) -> Result<Self, Error> {
        let is_wall = each_cell(width, height, is_wall)?;
        let frame = Frame::new(width as usize, height as usize);
        let walls = Bits::of_walls(&frame, width as usize, &is_wall);
        let free = is_wall.iter().map(|&is_wall| usize::from(!is_wall)).sum();
        let cost_counts = CostCounts::even(free);
        Ok(Self {
            width,
            height,
            movement: Movement::default(),
            step_cost: StepCost::default(),
            slots: Slots::new(width, height),
            frame,
            walls,
            costs: Default::default(),
            cost_counts,
            regions: Default::default(),
            scanner: Default::default(),
            usual_cost: Default::default(),
            preparation: Default::default(),
            journal: Default::default(),
            scratch: Default::default(),
        })
    }

    /// A grid with the cost to enter each cell, which is infinite for a wall. `cost` is asked row by row.
    pub fn from_costs(width: u32, height: u32, cost: impl FnMut(Point) -> f64) -> Result<Self, Error> {
        Self::from_checked_costs(width, height, cost, false)
    }

    /// The same, where a 0 is a cell that costs nothing to enter. [`Grid::from_costs`] refuses it, since it often stands
    /// for a wall or for the floor. Distance then says nothing about cost, so searches are slower.
    pub fn from_costs_with_zeros(width: u32, height: u32, cost: impl FnMut(Point) -> f64) -> Result<Self, Error> {
        Self::from_checked_costs(width, height, cost, true)
    }

    fn from_checked_costs(
        width: u32,
        height: u32,
        mut cost: impl FnMut(Point) -> f64,
        allows_zero: bool,
    ) -> Result<Self, Error> {
        Self::check_size(width.into(), height.into())?;
        let slots = Slots::new(width, height);
        let mut fault = Ok(());
        let mut is_plain = true;
        let costs = by_slot(slots, |cell| {
            // Adding 0 turns -0 into 0.
            let cost = cost(cell) + 0.0;
            if (cost != 1.0) & (cost != f64::INFINITY) {
                is_plain = false;
                if fault.is_ok() && !(allows_zero && cost == 0.0) {
                    fault = check_cost(cost, || cell);
                }
            }
            cost
        });
        fault?;
        let mut grid = Self::from_walls(width, height, |cell| costs.get(slots.of(cell) as usize) == f64::INFINITY)?;
        if !is_plain {
            grid.cost_counts = CostCounts::of(costs.iter());
            grid.costs = Arc::new(costs).into();
        }
        Ok(grid)
    }

    /// The same map under another rule. A new grid has eight directions and no corner cutting.
    #[must_use]
    pub fn with_movement(self, movement: Movement) -> Self {
        if movement == self.movement {
            return self;
        }
        Self {
            movement,
            regions: Default::default(),
            scanner: Default::default(),
            preparation: Default::default(),
            journal: Default::default(),
            ..self
        }
    }

    /// The same map with another price for a step.
    #[must_use]
    pub fn with_step_cost(self, step_cost: StepCost) -> Self {
        if step_cost == self.step_cost {
            return self;
        }
        Self { step_cost, preparation: Default::default(), journal: Default::default(), ..self }
    }

    /// What a step costs.
    #[inline]
    pub fn step_cost(&self) -> StepCost {
        self.step_cost
    }

    /// About the memory of its walls and costs.
    pub fn bytes(&self) -> u64 {
        (self.cells() / 2 + self.costs.get().map_or(self.slots.count() * size_of::<u16>(), |costs| costs.bytes()))
            as u64
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The steps that paths may take.
    #[inline]
    pub fn movement(&self) -> Movement {
        self.movement
    }

    /// Whether `cell` is on the map and no wall.
    #[inline]
    pub fn is_free(&self, cell: impl Into<Point>) -> bool {
        let cell = cell.into();
        self.contains(cell) && !self.walls.has(self.frame.bit(Direction::Right, cell))
    }

    /// The cost to enter `cell`, or `None` if it is a wall or off the map.
    pub fn cost(&self, cell: impl Into<Point>) -> Option<f64> {
        let cell = cell.into();
        self.is_free(cell).then(|| self.cost_at(cell))
    }

    /// The least cost of any free cell. Heuristics are scaled by it.
    #[inline]
    pub fn least_cost(&self) -> f64 {
        self.cost_counts.least_cost()
    }

    /// Whether free cells differ in cost, which rules out jump point search.
    #[inline]
    pub fn is_weighted(&self) -> bool {
        !self.cost_counts.is_even()
    }

    /// The steps that may leave `cell`.
    #[inline(always)]
    pub(super) fn steps(&self, cell: Point) -> Directions {
        self.movement.steps_from(cell, self.around(cell))
    }

    #[inline(always)]
    pub(super) fn around(&self, cell: Point) -> Around {
        self.walls.around(&self.frame, cell)
    }

    /// The cell must be free.
    #[inline(always)]
    pub(super) fn cost_at(&self, cell: Point) -> f64 {
        self.costs.get().map_or(1.0, |costs| costs.get(self.slots.of(cell) as usize))
    }

    /// What a step into a free cell costs for each unit of its length.
    #[inline(always)]
    pub(super) fn rate(&self, from: Point, to: Point) -> f64 {
        if self.step_cost == StepCost::Mean && self.is_free(from) {
            0.5 * (self.cost_at(from) + self.cost_at(to))
        } else {
            self.cost_at(to)
        }
    }

    /// What an allowed step costs.
    #[inline(always)]
    pub(super) fn price(&self, from: Point, step: Direction) -> f64 {
        self.movement.length(step) * self.rate(from, from.moved(step, 1))
    }

    #[inline]
    pub(super) fn slot_costs(&self) -> &Arc<Numbers> {
        self.costs
            .get_or_init(|| by_slot(self.slots, |cell| if self.is_free(cell) { 1.0 } else { f64::INFINITY }).into())
    }

    /// The median of a sample of the costs above 0. It bears only on speed.
    pub(super) fn usual_cost(&self) -> f64 {
        *self.usual_cost.get_or_init(|| {
            let mut random = oorandom::Rand32::new(0);
            let any = || self.cost((random.rand_range(0..self.width), random.rand_range(0..self.height)));
            let sample = std::iter::repeat_with(any).take(self.cells().min(256)).flatten();
            let mut costs = Vec::from_iter(sample.filter(|&cost| cost > 0.0).take(31));
            costs.sort_unstable_by(f64::total_cmp);
            costs.get(costs.len() / 2).copied().unwrap_or(1.0)
        })
    }

    /// Buckets no wider than the cheapest step need no order, but very narrow ones would make small batches.
    pub(super) fn flood_bucket_width(&self) -> f64 {
        self.least_cost().max(self.usual_cost() / 4.0)
    }

    #[inline(always)]
    pub(super) fn cells(&self) -> usize {
        self.width as usize * self.height as usize
    }

    #[inline(always)]
    pub(super) fn index(&self, cell: Point) -> u32 {
        cell.y * self.width + cell.x
    }

    /// What a step adds to an index.
    #[inline(always)]
    pub(super) fn index_shift(&self, step: Direction) -> isize {
        step.offset().1 as isize * self.width as isize + step.offset().0 as isize
    }

    #[inline(always)]
    pub(super) fn point(&self, index: u32) -> Point {
        Point::new(index % self.width, index / self.width)
    }

    #[inline(always)]
    pub(super) fn contains(&self, point: Point) -> bool {
        self.slots.contains(point)
    }

    #[inline]
    pub(super) fn checked(&self, role: Role, point: Point) -> Result<Point, Error> {
        let Self { width, height, .. } = *self;
        if self.contains(point) { Ok(point) } else { Err(Error::OffMap { role, point, width, height }) }
    }

    pub(super) fn check_size(width: u64, height: u64) -> Result<(), Error> {
        let fits = width.checked_mul(height).is_some_and(|cells| (1..=Self::MAX_CELLS as u64).contains(&cells));
        if fits { Ok(()) } else { Err(Error::Size { width, height }) }
    }
}

fn each_cell<T>(width: u32, height: u32, mut value: impl FnMut(Point) -> T) -> Result<Vec<T>, Error> {
    Grid::check_size(width.into(), height.into())?;
    let mut values = Vec::with_capacity(width as usize * height as usize);
    (0..height).for_each(|y| values.extend((0..width).map(|x| value(Point { x, y }))));
    Ok(values)
}

/// `cost` is asked row by row.
fn by_slot(slots: Slots, mut cost: impl FnMut(Point) -> f64) -> Numbers {
    let mut costs = Numbers::with_capacity(slots.count());
    for y in 0..slots.height {
        (costs.len()..slots.of(Point::new(0, y)) as usize).for_each(|_| costs.push(f64::INFINITY));
        (0..slots.width).for_each(|x| costs.push(cost(Point { x, y })));
    }
    (costs.len()..slots.count()).for_each(|_| costs.push(f64::INFINITY));
    costs
}

#[inline]
pub fn check_cost(cost: f64, cell: impl FnOnce() -> Point) -> Result<(), Error> {
    if Grid::COSTS.contains(&cost) || cost == f64::INFINITY { Ok(()) } else { Err(Error::Cost { cell: cell(), cost }) }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, height, movement, .. } = self;
        f.debug_struct("Grid")
            .field("width", width)
            .field("height", height)
            .field("movement", movement)
            .finish_non_exhaustive()
    }
}
