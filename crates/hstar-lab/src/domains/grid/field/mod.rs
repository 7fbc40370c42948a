//! Fields on grids.

mod heat_map;
mod raster;
#[cfg(feature = "api")]
pub(super) mod route;

use hstar::grid::{Error, Field, Mended, Point, Query, World};
use hstar::search::{Limits, Problem as _};
pub use raster::{FieldFormat, Values};
use serde::Serialize;

use super::{Cells, Place, Queries, Route};
use crate::driver::{Driver, FieldEnds, FieldReport, Spreading};
use crate::request::Fault;
use crate::{ReportStatus, number};

/// A field, with what its files and pictures need.
#[derive(Clone, Debug)]
pub struct GridField {
    /// Its costs are in the world's units if those were asked for.
    pub field: Field,
    ends: FieldEnds<Point>,
    has_cost_limit: bool,
    /// As in [`Queries`].
    world: Option<World>,
    placement: Option<World>,
}

/// What a field says of one cell.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Reading {
    /// The cell.
    pub at: Place,
    /// `None` if the field has not reached it.
    #[serde(serialize_with = "number::serialize_option")]
    pub cost: Option<f64>,
    /// The source or the goal that is cheapest for it.
    pub source: Option<Place>,
    /// The cheapest path to it, from it, or through it.
    pub path: Option<Cells>,
}

impl GridField {
    /// Reads a path from the field.
    pub fn read(&self, cell: Point) -> Reading {
        let place = |cell| Place::new(cell, self.world.as_ref());
        Reading {
            at: place(cell),
            cost: self.field.cost(cell),
            source: self.field.nearest_source(cell).map(|at| place(self.field.sources()[at])),
            path: self.field.path(cell).map(|path| Cells { route: Route::Steps(path), world: self.world }),
        }
    }

    /// What its costs are, in words.
    pub fn title(&self) -> String {
        let named = |cells: &[Point], kind: &str| match cells {
            [cell] => Place::new(*cell, self.world.as_ref()).to_string(),
            _ => format!("the nearest of {} {kind}", cells.len()),
        };
        let from = named(&self.ends.from, "sources");
        let to = named(&self.ends.to, "goals");
        match (self.ends.from.is_empty(), self.ends.to.is_empty()) {
            (_, true) => format!("cost from {from}"),
            (true, _) => format!("cost to {to}"),
            _ => format!("cost from {from} through each cell to {to}"),
        }
    }
}

impl Spreading for Queries {
    type Place = Point;
    type Field = GridField;

    fn spread(&self, ends: &FieldEnds<Point>, limits: &Limits) -> Result<(GridField, FieldReport), Fault> {
        self.check_steps("a field")?;
        let grid = &*self.grid;
        let in_cells = limits.cost_limit().into_iter().fold(limits.clone(), |all, cost| all.cost(cost / self.scale()));
        let from = ends.from.iter().copied();
        let to = ends.to.iter().copied();
        let field = match ends.slack {
            Some(slack) => grid.corridor(from, to, slack, &in_cells),
            None if ends.to.is_empty() => grid.field(from, &in_cells),
            None => grid.field_to(to, &in_cells),
        };
        let mut field = field.map_err(|error| self.explain_for_field(error))?;
        field.scale(self.scale());
        let has_cost_limit = limits.cost_limit().is_some();
        let report = self.report_of(&field, ends, has_cost_limit);
        Ok((
            GridField { field, ends: ends.clone(), has_cost_limit, world: self.world, placement: self.placement },
            report,
        ))
    }
}

impl Queries {
    /// Makes `found` true for the map as it is now.
    pub fn mend(&self, driver: &Driver, found: &mut GridField) -> Result<(Mended, FieldReport), Fault> {
        driver.timed("a field", |limits| {
            let changed = found.field.mend(&self.grid, limits).map_err(|error| self.explain_for_field(error))?;
            Ok((changed, self.report_of(&found.field, &found.ends, found.has_cost_limit)))
        })
    }

    fn explain_for_field(&self, error: Error) -> Fault {
        match error {
            Error::BlockedStart(cell) => self.blocked("source", cell).in_field("from"),
            Error::BlockedGoal(cell) => self.blocked("goal", cell).in_field("to"),
            Error::Memory { bytes, .. } => self.lacks_memory("the field", bytes),
            error => Fault::new(error),
        }
    }

    fn report_of(&self, field: &Field, ends: &FieldEnds<Point>, has_cost_limit: bool) -> FieldReport {
        let grid = &*self.grid;
        let mut report = FieldReport::new(field.status(), field.reached(), field.max_cost());
        if ends.slack.is_some() && report.status == ReportStatus::Solved {
            report.least_cost = ends.to.iter().filter_map(|&goal| field.cost(goal)).reduce(f64::min);
            let is_joined = |&start: &Point| {
                grid.problem(&Query::to_any(start, ends.to.iter().copied())).is_ok_and(|own| !own.is_unsolvable())
            };
            if report.least_cost.is_none() && has_cost_limit && ends.from.iter().any(is_joined) {
                report.status = ReportStatus::GaveUp;
                report.reason = Some("no path is within the cost limit".to_owned());
            } else if report.least_cost.is_none() {
                report.status = ReportStatus::Unsolvable;
                report.reason = Some(self.cut_off("source"));
            }
        }
        report
    }
}
