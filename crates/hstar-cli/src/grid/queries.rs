//! Where paths begin and end: from the arguments, from the map's own marks, or from a scenario file.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use hstar::grid::{MapFile, Point, Query, Scenario, World, read_scenarios};
use hstar::text::ReadError;
use hstar_lab::domains::grid::Entry;
use hstar_lab::request::Fault;

use crate::files::{located, read_bytes};
use crate::options::two_numbers;
use crate::words::amount;

#[derive(Args)]
pub struct QueryOptions {
    /// The start: its column and its row, counted from 0 at the top left [default: the map's S]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = parse_point)]
    from: Option<[f64; 2]>,
    /// The goal. Give several for whichever is cheapest to reach [default: each G of the map]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = parse_point)]
    to: Vec<[f64; 2]>,
    /// A file of queries: a Moving AI .scen, or a CSV with the start's x and y and the goal's. A .scen of version 2
    /// brings its own map, which changes between the queries
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "world"])]
    pub scenario: Option<PathBuf>,
    /// If the goal cannot be reached, give the path to the nearest cell that can, as a partial one
    #[arg(long)]
    nearest: bool,
    /// If the goal is a wall, end one step from it
    #[arg(long)]
    adjacent: bool,
    /// If the start is a wall, step out of it
    #[arg(long)]
    leave_wall: bool,
}

pub fn parse_point(text: &str) -> Result<[f64; 2], String> {
    two_numbers(text).ok_or_else(|| "write the column and the row, as in 12,5".to_owned())
}

impl QueryOptions {
    pub fn has_start(&self) -> bool {
        self.from.is_some() || self.scenario.is_some()
    }

    pub fn is_empty(&self) -> bool {
        !self.has_start() && self.to.is_empty()
    }

    /// The lengths of a scenario file count only if the map `has_usual_rule`.
    pub fn entries(&self, map: &MapFile, world: Option<World>, has_usual_rule: bool) -> Result<Vec<Entry>> {
        let Some(file) = &self.scenario else {
            let cell = |role: &str, point: [f64; 2]| named_cell(map, world, role, point);
            let Some(start) = self.from.map(|from| cell("start", from)).or(map.start.map(Ok)) else {
                bail!("the map has no S, so give --from X,Y and --to X,Y, or --scenario FILE");
            };
            let goals = match (&self.to[..], &map.goals[..]) {
                ([], []) => bail!("the map has no G, so give --to X,Y"),
                ([], marked) => Ok(marked.to_vec()),
                (given, _) => given.iter().map(|&goal| cell("goal", goal)).collect(),
            };
            return Ok(vec![Entry::new(
                1,
                start.and_then(|start| Ok(self.with_options(Query::to_any(start, goals?)))),
            )]);
        };
        let scenarios = read_scenarios(&read_bytes(file)?, &map.grid).map_err(|error| located(file, error))?;
        if scenarios.is_empty() {
            bail!(located(file, "there is no query in it"));
        }
        Ok(scenarios.iter().map(|scenario| self.entry(scenario, has_usual_rule)).collect())
    }

    pub fn entry(&self, scenario: &Result<Scenario, ReadError>, keeps_length: bool) -> Entry {
        match scenario {
            Ok(Scenario { line, start, goal, expected, .. }) => Entry {
                expected: expected.filter(|_| keeps_length),
                ..Entry::new(*line, Ok(self.with_options(Query::new(*start, *goal))))
            },
            Err(error) => Entry::new(error.line().unwrap_or(1), Err(error.cause().into())),
        }
    }

    fn with_options(&self, query: Query) -> Query {
        query.nearest(self.nearest).adjacent(self.adjacent).leave_wall(self.leave_wall)
    }
}

pub fn named_cell(map: &MapFile, world: Option<World>, role: &str, point: [f64; 2]) -> Result<Point, Fault> {
    cell_at(map, world, point).map_err(|fault| Fault::new(format!("the {role} {},{} {fault}", point[0], point[1])))
}

/// The error is what follows the point in a sentence.
fn cell_at(map: &MapFile, world: Option<World>, point: [f64; 2]) -> Result<Point, String> {
    let last = Point::new(map.grid.width() - 1, map.grid.height() - 1);
    let advice = if map.world.is_some() { "; for the map's own coordinates, add --world" } else { "" };
    match world {
        Some(world) => world.cell(point).ok_or_else(|| {
            let [a, b] =
                [Point::new(0, last.y), Point::new(last.x, 0)].map(|corner| world.metres(corner).map(amount).join(","));
            format!("is off the map, whose corner cells are at {a} and {b}")
        }),
        None if point.iter().any(|part| part.fract() != 0.0) => {
            Err(format!("is no cell: x and y are whole numbers{advice}"))
        }
        None if point.iter().all(|part| (0.0..=f64::from(u32::MAX)).contains(part)) => {
            Ok(Point::new(point[0] as u32, point[1] as u32))
        }
        None => Err(format!("is off the map, where x runs from 0 to {} and y from 0 to {}{advice}", last.x, last.y)),
    }
}
