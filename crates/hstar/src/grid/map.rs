use std::fmt;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use super::bits::{Bits, Frame};
use super::jump::{JumpTable, Scanner};
use super::movement::{Around, Directions};
use super::regions::Regions;
use super::solve::Scratch;
use super::tally::Tally;
use super::{Direction, Error, Movement, Point, Role};
use crate::routing::{Landmarks, Pool};

/// A map of walls and free cells, with a rule for moving on it.
///
/// A step costs its length times the cost of the cell that it enters. Queries take `&self`, so one grid serves any
/// number of threads, and it keeps their working memory for the next.
#[derive(Clone)]
pub struct Grid {
    width: u32,
    height: u32,
    movement: Movement,
    pub(super) frame: Frame,
    pub(super) walls: Bits,
    /// Row by row, with infinity for a wall. Empty while every free cell costs 1.
    costs: Vec<f64>,
    tally: Tally,
    /// These two are made by the first query that needs them, and kept true by edits.
    pub(super) regions: OnceLock<Regions>,
    pub(super) scanner: OnceLock<Scanner>,
    /// An edit drops these two.
    pub(super) jump_table: Option<Arc<JumpTable>>,
    pub(super) landmarks: OnceLock<Arc<Landmarks>>,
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
        let (frame, movement) = (Frame::new(width as usize, height as usize), Movement::default());
        let walls = Bits::of_walls(&frame, width as usize, &is_wall);
        let free = is_wall.iter().map(|&is_wall| usize::from(!is_wall)).sum();
        let tally = Tally::even(free);
        let (costs, regions, scanner, jump_table, landmarks, scratch) = Default::default();
        Ok(Self {
            width,
            height,
            movement,
            frame,
            walls,
            costs,
            tally,
            regions,
            scanner,
            jump_table,
            landmarks,
            scratch,
        })
    }

    /// A grid with the cost to enter each cell, which is infinite for a wall. `cost` is asked row by row.
    pub fn from_costs(width: u32, height: u32, cost: impl FnMut(Point) -> f64) -> Result<Self, Error> {
        let costs = each_cell(width, height, cost)?;
        let mut grid = Self::from_walls(width, height, |cell| costs[(cell.y * width + cell.x) as usize].is_infinite())?;
        (0..).zip(&costs).try_for_each(|(index, &cost)| check_cost(cost, || grid.point(index)))?;
        if costs.iter().any(|&cost| cost != 1.0 && cost.is_finite()) {
            (grid.tally, grid.costs) = (Tally::of(&costs), costs);
        }
        Ok(grid)
    }

    /// The same map under another rule. A new grid has eight directions and no corner cutting.
    #[must_use]
    pub fn with_movement(self, movement: Movement) -> Self {
        if movement == self.movement {
            return self;
        }
        let (regions, scanner, jump_table, landmarks) = Default::default();
        Self { movement, regions, scanner, jump_table, landmarks, ..self }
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
        self.is_free(cell).then(|| self.cost_at(self.index(cell)))
    }

    /// The least cost of any free cell. Heuristics are scaled by it.
    #[inline]
    pub fn least_cost(&self) -> f64 {
        self.tally.least_cost()
    }

    /// Whether free cells differ in cost, which rules out jump point search.
    #[inline]
    pub fn is_weighted(&self) -> bool {
        !self.tally.is_even()
    }

    /// Makes `cell` a wall. See [`Grid::set_cost`].
    pub fn set_wall(&mut self, cell: impl Into<Point>) -> Result<(), Error> {
        self.set_cost(cell, f64::INFINITY)
    }

    /// Makes `cell` free at `cost`, or a wall if that is infinite.
    ///
    /// It takes a few microseconds, unless it may cut a region in two: then it walks round the obstacle, or through the
    /// smaller side. The first cost other than 1 makes room for a cost in each cell. A change drops what [`Grid::prepare`] made.
    pub fn set_cost(&mut self, cell: impl Into<Point>, cost: f64) -> Result<(), Error> {
        let cell = self.checked(Role::Cell, cell.into())?;
        check_cost(cost, || cell)?;
        let (old, index) = (self.cost(cell).unwrap_or(f64::INFINITY), self.index(cell) as usize);
        if old == cost {
            return Ok(());
        } else if self.costs.is_empty() && cost != 1.0 && cost.is_finite() {
            self.costs = each_cell(self.width, self.height, |cell| self.cost(cell).unwrap_or(f64::INFINITY))?;
        }
        self.costs.get_mut(index).into_iter().for_each(|known| *known = cost);
        self.tally.add(cost);
        self.tally.remove(old);
        if self.tally.is_used_up() {
            self.tally = Tally::of(&self.costs);
        }
        (self.jump_table, self.landmarks) = Default::default();
        if old.is_finite() != cost.is_finite() {
            self.walls.set(&self.frame, cell, cost.is_infinite());
            if let Some(mut scanner) = self.scanner.take() {
                scanner.after_change(self, cell);
                self.scanner = scanner.into();
            }
            if let Some(regions) = self.regions.take() {
                self.regions = regions.after_change(self, cell).into();
            }
        }
        Ok(())
    }

    /// The steps that may leave `cell`.
    #[inline(always)]
    pub(super) fn steps(&self, cell: Point) -> Directions {
        self.movement.steps(self.around(cell))
    }

    #[inline(always)]
    pub(super) fn around(&self, cell: Point) -> Around {
        self.walls.around(&self.frame, cell)
    }

    /// The cell must be free.
    #[inline(always)]
    pub(super) fn cost_at(&self, index: u32) -> f64 {
        self.costs.get(index as usize).copied().unwrap_or(1.0)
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
        point.x < self.width && point.y < self.height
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

fn check_cost(cost: f64, cell: impl FnOnce() -> Point) -> Result<(), Error> {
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
