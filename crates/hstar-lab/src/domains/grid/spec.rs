use hstar::grid::{Error, Grid, HeuristicKind, Query};
use hstar::message::Notes;
use serde::Deserialize;

use super::rules::Directions;
use super::{Entry, MapOptions, Queries, RuleOptions};
use crate::domains::Spec;
use crate::driver::Resources;
use crate::request::{Fault, Named, OptionInfo, Table, blame};

/// The largest maps of the usual benchmarks have half as many.
const MOST_CELLS: u64 = 1 << 21;

/// A cost, and how many cells in a row have it. Runs go on from one row to the next.
pub type Run = (f64, u32);
/// What a run has for its cost if it is of walls, and if its cells cost nothing.
const WALL: f64 = 0.0;
const FREE_OF_COST: f64 = -1.0;

/// A map and a query on it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Problem {
    width: u32,
    height: u32,
    runs: Vec<Run>,
    /// A field needs neither.
    start: Option<(u32, u32)>,
    goal: Option<(u32, u32)>,
    moves: Option<Directions>,
    ends_at: Option<String>,
    corners: Option<String>,
    hex: Option<String>,
    step_cost: Option<String>,
    radius: Option<f64>,
    inflation_radius: Option<f64>,
    cost_scaling: Option<f64>,
}

pub fn check_size(width: u32, height: u32, field: &'static str) -> Result<u64, Fault> {
    let cells = u64::from(width) * u64::from(height);
    if cells > MOST_CELLS {
        let reason = format!(
            "the playground takes maps of up to {MOST_CELLS} cells, and this is {width}x{height}; `hstar grid solve` takes larger ones"
        );
        return Err(Fault::new(reason).in_field(field));
    }
    Ok(cells)
}

pub fn cost_of_run(written: f64) -> f64 {
    match written {
        WALL => f64::INFINITY,
        FREE_OF_COST => 0.0,
        cost => cost,
    }
}

pub fn runs(grid: &Grid) -> Vec<Run> {
    let cells = (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| (x, y)));
    let written = |cost: f64| if cost == 0.0 { FREE_OF_COST } else { cost };
    let costs = Vec::from_iter(cells.map(|cell| grid.cost(cell).map_or(WALL, written)));
    costs.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u32)).collect()
}

impl Spec for Problem {
    type Domain = Queries;
    const OPTIONS: &'static [OptionInfo] = MapOptions::OPTIONS;
    #[cfg(feature = "api")]
    const ACTIONS: &'static [crate::api::Route] = super::page::ACTIONS;

    fn heuristics() -> Vec<&'static str> {
        HeuristicKind::ALL.iter().map(|kind| kind.name()).collect()
    }

    fn load(self, _: &Resources, notes: &mut Notes) -> Result<Queries, Fault> {
        let missing = |field| Fault::about(field, "is missing");
        let query = Query::new(self.start.ok_or_else(|| missing("start"))?, self.goal.ok_or_else(|| missing("goal"))?);
        let mut queries = self.map(notes)?;
        let field = if queries.grid.is_free(query.start()) { "goal" } else { "start" };
        queries.grid.problem(&query).map_err(|error| match error {
            Error::BlockedStart(cell) | Error::BlockedGoal(cell) => queries.blocked(field, cell).in_field(field),
            error => blame(field)(error),
        })?;
        queries.entries.push(Entry::new(1, Ok(query)));
        Ok(queries)
    }
}

fn choice<T: Named>(name: &Option<String>, field: &'static str) -> Result<Option<T>, Fault> {
    name.as_deref().map(T::named).transpose().map_err(blame(field))
}

impl Problem {
    /// The map under its rule, with no query.
    pub(super) fn map(&self, notes: &mut Notes) -> Result<Queries, Fault> {
        let cells = check_size(self.width, self.height, "width")?;
        if self.runs.iter().map(|run| u64::from(run.1)).sum::<u64>() != cells {
            return Err(Fault::new(format_args!("the runs must cover the {cells} cells exactly")).in_field("runs"));
        }
        let Self { moves, radius, inflation_radius, cost_scaling, .. } = *self;
        let rules = RuleOptions {
            moves,
            ends_at: choice(&self.ends_at, "ends_at")?,
            corners: choice(&self.corners, "corners")?,
            hex: choice(&self.hex, "hex")?,
            step_cost: choice(&self.step_cost, "step_cost")?,
            radius,
            inflation_radius,
            cost_scaling,
        };
        let mut costs = self.runs.iter().flat_map(|&(cost, count)| std::iter::repeat_n(cost, count as usize));
        let cost = |_| cost_of_run(costs.next().unwrap_or(WALL));
        let grid = Grid::from_costs_with_zeros(self.width, self.height, cost);
        let map = rules.apply(grid.map_err(blame("runs"))?.into(), false)?;
        notes.extend(map.remarks);
        Ok(Queries::under(map.grid, &rules))
    }

    /// Whether it has a query.
    pub(super) fn has_ends(&self) -> bool {
        self.start.is_some() || self.goal.is_some()
    }
}
