//! `/api/page/grid/walk`: an agent that sees only nearby, and replans by D* Lite.
//!
//! The engine keeps no state, so the page sends each edit with the step at which it was made, and gets the whole walk.

use std::sync::Arc;

use hstar::grid::{Grid, Point, Query, Replanner};
use hstar::message::Notes;
use hstar::search::Status;
use serde::{Deserialize, Serialize};

use super::spec::cost_of_run;
use super::{Problem, Queries};
use crate::domains::Spec;
use crate::driver::Resources;
use crate::number::rounded;
use crate::request::Fault;

const MOST_SIGHT: u32 = 30;
/// Of steps, plans and expanded cells together.
const MOST_LISTED_CELLS: usize = 1_500_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    map: Problem,
    /// In cells, from middle to middle.
    sight: u32,
    /// In order: a step, a cell, and its cost as a run has it.
    edits: Vec<(usize, u32, f64)>,
}

/// Cells are numbered row by row.
#[derive(Default, Serialize)]
pub struct Walk {
    steps: Vec<Step>,
    /// Why it has not arrived.
    reason: Option<&'static str>,
}

#[derive(Serialize)]
struct Step {
    at: u32,
    /// What it takes the rest of the way to cost.
    cost: Option<f64>,
    /// The way on from here, if it differs from the rest of the last one.
    plan: Option<Vec<u32>>,
    expanded: Vec<u32>,
}

pub fn answer(resources: &Resources, Question { map, sight, edits }: Question) -> Result<Walk, Fault> {
    let mut world = map.load(resources, &mut Notes::default())?;
    world.check_steps("the agent")?;
    if world.is_inflated {
        return Err(Fault::about("radius", "must be left out for a walk, whose map changes"));
    } else if !(1..=MOST_SIGHT).contains(&sight) {
        return Err(Fault::about("sight", format!("must be from 1 to {MOST_SIGHT}")));
    }
    let query = world.entries[0].query.clone()?;
    let [width, height] = [world.grid.width(), world.grid.height()];
    let open = Grid::new(width, height).map_err(Fault::new)?;
    let mut known = open.with_movement(world.grid.movement()).with_step_cost(world.grid.step_cost());
    let mut planner = Replanner::new();
    let mut edits = edits.into_iter().peekable();
    let mut walk = Walk::default();
    let mut listed = 0;
    let mut here = query.start();
    let mut ahead = Vec::new();
    let limits = resources.internal_limits();
    let began = hstar::clock::Instant::now();
    loop {
        while let Some((_, cell, cost)) = edits.next_if(|edit| edit.0 <= walk.steps.len()) {
            let grid = Arc::make_mut(&mut world.grid);
            grid.set_cost((cell % width, cell / width), knowable(cost_of_run(cost))).map_err(Fault::new)?;
        }
        look_around(&world, &mut known, here, sight)?;
        let mut expanded = Vec::new();
        let query = Query::new(here, query.goals()[0]).leave_wall(true);
        let show = |cell, _| expanded.push(world.number(cell));
        let outcome = planner.solve_incrementally_showing(&known, &query, &limits.less(began.elapsed(), 0), show);
        let outcome = outcome.map_err(|error| world.explain(&error))?;
        let cells = Vec::from_iter(outcome.solution().into_iter().flat_map(|path| path.cells()));
        let plan =
            (ahead.get(1..) != Some(&cells)).then(|| Vec::from_iter(cells.iter().map(|&cell| world.number(cell))));
        listed += 50 + expanded.len() + plan.as_ref().map_or(0, Vec::len);
        walk.steps.push(Step {
            at: world.number(here),
            cost: outcome.cost().map(|cost| rounded(cost, 8)),
            plan,
            expanded,
        });
        walk.reason = match (outcome.status(), &cells[..]) {
            (Status::Solved, [_]) => return Ok(walk),
            (Status::Solved, _) if listed < MOST_LISTED_CELLS => None,
            (Status::Unsolvable, _) => Some("by what it has seen, no way leads to the goal"),
            _ => Some("the page shows no longer walk"),
        };
        if walk.reason.is_some() {
            return Ok(walk);
        }
        here = cells[1];
        ahead = cells;
    }
}

/// An edit cannot make a cell cost nothing, so the agent takes such a cell as very cheap.
fn knowable(cost: f64) -> f64 {
    cost.max(0.001)
}

/// It always sees the eight cells around it, so that each step is safe.
fn look_around(world: &Queries, known: &mut Grid, here: Point, sight: u32) -> Result<(), Fault> {
    let near = |middle: u32, size: u32| middle.saturating_sub(sight)..size.min(middle + sight + 1);
    let columns = near(here.x, known.width());
    for cell in near(here.y, known.height()).flat_map(|y| columns.clone().map(move |x| Point { x, y })) {
        if cell.x.abs_diff(here.x).pow(2) + cell.y.abs_diff(here.y).pow(2) <= sight * (sight + 1) {
            known.set_cost(cell, world.grid.cost(cell).map_or(f64::INFINITY, knowable)).map_err(Fault::new)?;
        }
    }
    Ok(())
}
