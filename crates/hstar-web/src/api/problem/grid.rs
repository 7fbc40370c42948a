use std::time::Instant;

use hstar::grid::{Corners, Grid, Point, Query, ReadOptions, read_map};
use hstar_lab::grid::{Entry, Plan, Queries, movement};
use hstar_lab::trace::{Figure, Shape};
use hstar_lab::{Algorithm, Domain, Method, MethodError, Named, Request, audit};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{RANDOM_QUERIES, Subject, keep};
use crate::api::recording::Recording;
use crate::api::{Fault, File, Job};

/// The largest maps of the usual benchmarks have half as many.
const MOST_CELLS: u64 = 1 << 21;

/// A cost, which is 0 for a wall, and how many cells in a row have it. Runs go on from one row to the next.
type Run = (f64, u32);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Problem {
    width: u32,
    height: u32,
    runs: Vec<Run>,
    start: (u32, u32),
    goal: (u32, u32),
    moves: Option<u8>,
    corners: Option<String>,
}

fn check_size(width: u32, height: u32, field: &str) -> Result<u64, Fault> {
    let cells = u64::from(width) * u64::from(height);
    if cells > MOST_CELLS {
        let reason = format!(
            "the playground takes maps of up to {MOST_CELLS} cells, and this is {width}x{height}; `hstar grid solve` takes larger ones"
        );
        return Err(Fault::new(field, reason));
    }
    Ok(cells)
}

impl Problem {
    pub fn load(self, request: Request) -> Result<Map, Fault> {
        let cells = check_size(self.width, self.height, "width")?;
        if self.runs.iter().map(|run| u64::from(run.1)).sum::<u64>() != cells {
            return Err(Fault::new("runs", format_args!("the runs must cover the {cells} cells exactly")));
        }
        let corners =
            self.corners.as_deref().map_or(Ok(Corners::Never), Corners::named).map_err(Fault::at("corners"))?;
        let movement = movement(self.moves.unwrap_or(8).into(), corners).map_err(Fault::at("moves"))?;
        let mut costs = self.runs.iter().flat_map(|&(cost, count)| std::iter::repeat_n(cost, count as usize));
        let grid = Grid::from_costs(self.width, self.height, |_| {
            costs.next().filter(|&cost| cost != 0.0).unwrap_or(f64::INFINITY)
        });
        let (grid, query) =
            (grid.map_err(Fault::at("runs"))?.with_movement(movement), Query::new(self.start, self.goal));
        grid.problem(&query).map_err(Fault::at(if grid.is_free(self.start) { "goal" } else { "start" }))?;
        Ok(Map { grid, entries: vec![Entry::new(1, Ok(query.clone()))], query, request })
    }
}

pub struct Map {
    grid: Grid,
    query: Query,
    entries: Vec<Entry>,
    request: Request,
}

impl Map {
    fn cell(&self, Point { x, y }: Point) -> u32 {
        y * self.grid.width() + x
    }

    fn record_jumps(&self, method: &Method) -> Result<Recording, Fault> {
        let (allowance, began) = (&self.request.allowance, Instant::now());
        let report = self.domain().solve(method, 0..1, allowance)?.remove(0);
        let (mut events, limits) = (Vec::new(), allowance.limits().less(began.elapsed(), 0));
        let answer = self.grid.solve_showing(&self.query, &limits, |cell, kind| events.push((self.cell(cell), kind)));
        let path = answer.ok().and_then(|answer| answer.into_solution());
        Ok(Recording::of_cells(
            &events,
            path.iter().flat_map(|path| path.cells()).map(|cell| self.cell(cell)).collect(),
            report,
        ))
    }
}

impl Subject for Map {
    fn domain(&self) -> Box<dyn Domain + '_> {
        Box::new(Queries::new(&self.grid, &self.entries, &self.request))
    }

    fn solve(&mut self, method: &Method) -> Result<Value, Fault> {
        let (mut answer, plan) = (Value::Null, Plan::new(method, self.grid.movement(), false)?);
        plan.prepare(&mut self.grid, &mut self.request)?;
        hstar_lab::grid::solve(
            (&self.grid, None),
            &self.entries,
            &plan,
            &self.request,
            None,
            |_| (),
            |report| keep(&mut answer, report, plan.notes()),
        );
        Ok(answer)
    }

    fn audit(&self, request: &audit::Request) -> Result<audit::Report, MethodError> {
        hstar_lab::grid::audit(&self.grid, &self.query, true, Point::to_string, request)
    }

    fn randomise(&mut self) {
        let entries = Queries::random(&self.grid, RANDOM_QUERIES);
        if !entries.is_empty() {
            self.entries = entries;
        }
    }

    fn number(&self, figure: &Figure) -> u32 {
        if let Shape::Cell(x, y) = *figure.shape() { self.cell(Point::new(x, y)) } else { 0 }
    }

    fn jump_points(&self, method: &Method) -> Option<Result<Recording, Fault>> {
        (method.algorithm == Algorithm::Jps).then(|| self.record_jumps(method))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    file: File,
    wall: Option<f64>,
}

#[derive(Serialize)]
pub struct Reading {
    width: u32,
    height: u32,
    runs: Vec<Run>,
    start: (u32, u32),
    goal: (u32, u32),
    notes: Vec<String>,
}

/// Where the file marks no ends, it picks two that are far apart and joined by a path.
pub fn read(_: &Job, Source { file, wall }: Source) -> Result<Reading, Fault> {
    let map =
        read_map(&file.0, &wall.into_iter().fold(ReadOptions::new(), ReadOptions::wall)).map_err(Fault::at("file"))?;
    let (grid, mut notes) = (map.grid, map.notes);
    let (width, height) = (grid.width(), grid.height());
    check_size(width, height, "file")?;
    let cells = || (0..height).flat_map(|y| (0..width).map(move |x| Point::new(x, y)));
    let costs = Vec::from_iter(cells().map(|cell| grid.cost(cell).unwrap_or(0.0)));
    let runs = costs.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u32)).collect();

    let pairs = Queries::random(&grid, RANDOM_QUERIES).into_iter().filter_map(|entry| entry.query.ok());
    let farthest =
        pairs.map(|query| (query.start(), query.goals()[0])).max_by_key(|(a, b)| a.x.abs_diff(b.x) + a.y.abs_diff(b.y));
    let any = || cells().find(|&cell| grid.is_free(cell)).map(|cell| (cell, cell));
    let (start, goal) = farthest.or_else(any).ok_or_else(|| Fault::new("file", "every cell of the map is a wall"))?;
    let (start, goal) = (map.start.unwrap_or(start), map.goals.first().copied().unwrap_or(goal));
    notes.extend((map.goals.len() > 1).then(|| format!("of its {} goals, the first is used", map.goals.len())));
    Ok(Reading { width, height, runs, start: (start.x, start.y), goal: (goal.x, goal.y), notes })
}
