//! A field brought up to date with the edits of its map.

use std::sync::Arc;

use super::Field;
use super::labels::{Labels, Steps};
use crate::grid::edit::{Agenda, Area, REPAIR_SLOWNESS, Repair, resolves_steps};
use crate::grid::wave::Tariff;
use crate::grid::{Error, Grid, Point};
use crate::search::{Limits, Status};

/// What [`Field::mend`] has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mended {
    /// Only these cells, row by row, were edited or may have a new cost. Directions change only there and next to them.
    Cells(Vec<Point>),
    /// Any cell may have changed.
    Anew,
}

impl Field {
    /// Makes it the field of `grid` as that is now, with the same ends, cost limit and slack.
    ///
    /// A whole field changes only where edits bear on it. It is made anew if that is quicker, and if it is a range or a
    /// corridor. `limits` are for that: if they stop it, its status says so, and the next call completes it. If it fails,
    /// as when an end is now a wall, the field is as it was.
    ///
    /// ```
    /// use hstar::grid::{Grid, Movement};
    /// use hstar::search::Limits;
    ///
    /// let mut grid = Grid::new(100, 100)?.with_movement(Movement::Four);
    /// let mut flow = grid.field_to([(50, 50)], &Limits::none())?;
    /// grid.set_wall((50, 45))?;
    /// flow.mend(&grid, &Limits::none())?;
    /// assert_eq!(flow.cost((50, 40)), Some(12.0));
    /// # Ok::<(), hstar::grid::Error>(())
    /// ```
    pub fn mend(&mut self, grid: &Grid, limits: &Limits) -> Result<Mended, Error> {
        grid.check_ends(&self.sources, self.is_toward_goals)?;
        let areas = grid.edits_since(self.recipe.version, REPAIR_SLOWNESS).filter(|_| self.status == Status::Solved);
        match areas.and_then(|areas| if areas.is_empty() { Some(Vec::new()) } else { self.repair(grid, &areas) }) {
            Some(changed) => {
                self.recipe.version = grid.journal.version;
                Ok(Mended::Cells(changed))
            }
            None => self.make_anew(grid, limits).map(|()| Mended::Anew),
        }
    }

    fn make_anew(&mut self, grid: &Grid, limits: &Limits) -> Result<(), Error> {
        let mut limits = limits.clone();
        limits.cost = self.recipe.cost_limit;
        let mut field = match &self.approach {
            Some((approach, _)) => {
                grid.corridor(approach.sources.clone(), self.sources.clone(), self.recipe.slack, &limits)?
            }
            None => grid.spread(self.sources.clone(), self.is_toward_goals, &limits)?,
        };
        field.scale(self.recipe.scale);
        *self = field;
        Ok(())
    }

    /// `None` if it has not paid or cannot be done. The labels are then as they were.
    fn repair(&mut self, grid: &Grid, areas: &[Area]) -> Option<Vec<Point>> {
        let least_step = grid.least_cost() * self.recipe.scale;
        let Labels::All(labels, steps) = &mut self.labels else { return None };
        let is_whole = self.recipe.cost_limit.is_none() && self.approach.is_none();
        // Where cells cost nothing, a label of 0 does not tell a source.
        (is_whole && resolves_steps(self.max_cost, least_step.min(self.recipe.least_cost * self.recipe.scale)))
            .then_some(())?;
        let tariff =
            Tariff::new(grid, self.is_toward_goals, grid.movement().exact_diagonal()).scaled(self.recipe.scale);
        let mut changes = Vec::new();
        let mut repair = Repair { grid, tariff, labels, agenda: &mut Agenda::new(), estimate: |_| 0.0 };
        repair.notice(areas, |cell, old, new| changes.push((cell, old, new)));
        let most_changes = changes.len() + (grid.cells() / REPAIR_SLOWNESS as usize).max(256);
        while let Some(floor) = repair.floor() {
            if changes.len() > most_changes || !resolves_steps(floor, least_step) {
                changes.iter().rev().for_each(|&(cell, old, _)| labels[self.slots.index(cell)] = old);
                return None;
            }
            changes.extend(repair.advance());
        }
        let edited = || areas.iter().flat_map(|area| area.cells());
        if let Steps::Downhill(costs, ..) = steps {
            let costs = Arc::make_mut(costs);
            edited().for_each(|cell| costs.set(self.slots.of(cell) as usize, grid.cost(cell).unwrap_or(f64::INFINITY)));
        } else {
            *steps = Steps::Downhill(Arc::clone(grid.slot_costs()), grid.movement(), tariff);
        }
        self.recipe.least_cost = grid.least_cost();
        self.tally_again(&changes);
        let mut cells = Vec::from_iter(changes.iter().map(|change| change.0).chain(edited()));
        cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        cells.dedup();
        Some(cells)
    }

    /// Each change is a cell, its cost before and its cost after.
    fn tally_again(&mut self, changes: &[(Point, f64, f64)]) {
        for &(_, old, new) in changes {
            if old == self.max_cost {
                (self.reached, self.max_cost) = self.labels.tally();
                return;
            }
            self.reached = self.reached + usize::from(new.is_finite()) - usize::from(old.is_finite());
            self.max_cost = if new.is_finite() { self.max_cost.max(new) } else { self.max_cost };
        }
    }
}
