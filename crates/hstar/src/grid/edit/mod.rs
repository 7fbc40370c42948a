//! Changes to a map, and how all that was made from it stays true.

mod journal;
mod kept;
mod repair;

use std::sync::Arc;

pub use journal::{Area, Journal, Version};
pub use kept::Kept;
pub use repair::{Agenda, REPAIR_SLOWNESS, Repair, resolves_steps};

use super::cost_counts::CostCounts;
use super::map::check_cost;
use super::{Error, Grid, Point, Role};

impl Grid {
    /// Makes `cell` a wall. See [`Grid::set_cost`].
    pub fn set_wall(&mut self, cell: impl Into<Point>) -> Result<(), Error> {
        self.set_cost(cell, f64::INFINITY)
    }

    /// Makes `cell` free at `cost`, or a wall if that is infinite.
    ///
    /// It takes a few microseconds, unless it may cut a region in two: then it walks round the obstacle, or through the
    /// smaller side. The first cost other than 1 makes room for a cost in each cell. What was prepared is mended by the
    /// next query.
    pub fn set_cost(&mut self, cell: impl Into<Point>, cost: f64) -> Result<(), Error> {
        self.patch(cell, 1, &[cost])
    }

    /// Gives the cells of a rectangle new costs, with infinity for a wall. `costs` has rows of `width` cells.
    ///
    /// It is many times as fast as an edit of each cell. If it fails, nothing has changed.
    ///
    /// ```
    /// const WALL: f64 = f64::INFINITY;
    /// let mut grid = hstar::grid::Grid::new(10, 10)?;
    /// grid.patch((4, 4), 3, &[WALL, WALL, WALL, WALL, 5.0, WALL])?;
    /// assert_eq!((grid.cost((4, 5)), grid.cost((5, 5))), (None, Some(5.0)));
    /// # Ok::<(), hstar::grid::Error>(())
    /// ```
    pub fn patch(&mut self, top_left: impl Into<Point>, width: u32, costs: &[f64]) -> Result<(), Error> {
        let area = self.area_of_patch(top_left.into(), width, costs.len())?;
        let cell_at = |at: u32| Point::new(area.first.x + at % width, area.first.y + at / width);
        costs.iter().zip(0..).try_for_each(|(&cost, at)| check_cost(cost, || cell_at(at)))?;
        let mut changed = None::<Area>;
        let mut has_moved_walls = false;
        for (row, y) in costs.chunks(width as usize).zip(area.first.y..) {
            for (&cost, x) in row.iter().zip(area.first.x..) {
                let cell = Point { x, y };
                let old = self.cost(cell).unwrap_or(f64::INFINITY);
                if old != cost {
                    changed = Some(changed.map_or(Area::of(cell), |area| area.with(cell)));
                    has_moved_walls |= old.is_finite() != cost.is_finite();
                    self.change(cell, old, cost, costs.len() > 1);
                }
            }
        }
        let Some(changed) = changed else { return Ok(()) };
        if self.cost_counts.is_used_up() {
            self.cost_counts = CostCounts::of(self.slot_costs().iter());
        }
        self.usual_cost = Default::default();
        self.preparation.outdate(self.journal.version);
        self.journal.record(changed);
        if has_moved_walls
            && let Some(mut scanner) = self.scanner.take()
            && changed.size() <= 1.max(self.cells() / 8)
        {
            scanner.after_change(self, changed);
            self.scanner = scanner.into();
        }
        Ok(())
    }

    pub(super) fn area_of_patch(&self, first: Point, width: u32, cells: usize) -> Result<Area, Error> {
        self.checked(Role::Cell, first)?;
        let height = cells.checked_div(width as usize).filter(|&rows| rows > 0 && rows * width as usize == cells);
        let height = height.ok_or(Error::PatchShape { width, cells })?;
        if width > self.width() - first.x || height > (self.height() - first.y) as usize {
            let map = [self.width(), self.height()];
            return Err(Error::PatchOffMap { top_left: first, size: [width.into(), height as u64], map });
        }
        Ok(Area { first, last: Point::new(first.x + width - 1, first.y + height as u32 - 1) })
    }

    #[inline]
    fn change(&mut self, cell: Point, old: f64, cost: f64, is_one_of_many: bool) {
        if cost != 1.0 && cost.is_finite() {
            self.slot_costs();
        }
        let slot = self.slots.of(cell) as usize;
        self.costs.get_mut().into_iter().for_each(|costs| Arc::make_mut(costs).set(slot, cost));
        self.cost_counts.add(cost);
        self.cost_counts.remove(old);
        if old.is_finite() != cost.is_finite() {
            self.walls.set(&self.frame, cell, cost.is_infinite());
            if let Some(regions) = self.regions.take().and_then(|own| own.after_change(self, cell, is_one_of_many)) {
                self.regions = regions.into();
            }
        }
    }
}
