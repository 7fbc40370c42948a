//! What the page asks of grids, beside the jobs.

use hstar::grid::{Movement, Point, read_map, read_ros_map, read_scenarios};
use hstar::message::Notes;
use hstar::words::counted;
use serde::{Deserialize, Serialize};

use super::spec::{Run, check_size, runs};
use super::{MapOptions, Problem, Queries};
use crate::api::jobs::limited_driver;
use crate::api::recording::Recording;
use crate::api::{Route, answer};
use crate::domains::Spec;
use crate::driver::{Domain, Resources};
use crate::request::{Fault, File, LimitOptions, Method, Named};

pub const ACTIONS: &[Route] = &[
    ("grid/exercise", |resources, body| answer(resources, body, crate::api::classroom::exercise::<super::Queries>)),
    ("grid/field", |resources, body| answer(resources, body, super::field::route::answer)),
    ("page/grid/inflated", |resources, body| answer(resources, body, inflated)),
    ("page/grid/read", |resources, body| answer(resources, body, read)),
    ("page/grid/scenario", |resources, body| answer(resources, body, scenario)),
    ("page/grid/sketch", |resources, body| answer(resources, body, sketch)),
    ("page/grid/walk", |resources, body| answer(resources, body, super::walk::answer)),
];

#[derive(Deserialize)]
struct Source {
    file: File,
    /// That of a ROS map, whose YAML is then the file.
    image: Option<File>,
    #[serde(flatten)]
    options: MapOptions,
}

#[derive(Serialize)]
struct Reading {
    width: u32,
    height: u32,
    runs: Vec<Run>,
    start: (u32, u32),
    goal: (u32, u32),
    /// Whether its format is meant for eight directions and no corner cutting.
    has_own_rule: bool,
    /// The layout, if the file says that its cells are hexagons.
    hex: Option<&'static str>,
    notes: Vec<String>,
}

/// Where the file marks no ends, it picks two that are far apart and joined by a path.
fn read(resources: &Resources, source: Source) -> Result<Reading, Fault> {
    const TRIED_PAIRS: usize = 24;
    let options = source.options.read_options()?;
    let map = match source.image {
        Some(image) => read_ros_map(&source.file.0, &image.0, &options),
        None => read_map(&source.file.0, &options),
    };
    let mut map = map.map_err(Fault::from).map_err(|fault| fault.or_in_field("file"))?;
    let width = map.grid.width();
    let height = map.grid.height();
    check_size(width, height, "file")?;
    let mut queries = Queries::new(map.grid, Vec::new());
    queries.randomise(TRIED_PAIRS);
    let pairs = queries.entries.iter().flat_map(|entry| &entry.query).map(|query| (query.start(), query.goals()[0]));
    let farthest = pairs.max_by_key(|(a, b)| a.x.abs_diff(b.x) + a.y.abs_diff(b.y));
    let mut cells = (0..height).flat_map(|y| (0..width).map(move |x| Point::new(x, y)));
    let any = || cells.find(|&cell| queries.grid.is_free(cell)).map(|cell| (cell, cell));
    let (start, goal) =
        farthest.or_else(any).ok_or_else(|| Fault::new("every cell of the map is a wall").in_field("file"))?;
    map.remarks.extend((map.goals.len() > 1).then(|| format!("of its {} goals, the first is used", map.goals.len())));
    Ok(Reading {
        width,
        height,
        runs: runs(&queries.grid),
        start: map.start.unwrap_or(start).into(),
        goal: map.goals.first().copied().unwrap_or(goal).into(),
        has_own_rule: map.has_own_rule,
        hex: if let Movement::Hex(layout) = queries.grid.movement() { Some(layout.name()) } else { None },
        notes: map.remarks.worded(resources.wording),
    })
}

/// The map as a unit of some size meets it.
fn inflated(_: &Resources, map: Problem) -> Result<Vec<Run>, Fault> {
    Ok(runs(&map.map(&mut Notes::default())?.grid))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Search {
    map: Problem,
    method: Method,
    limits: LimitOptions,
}

/// A search at any angle that has no steps to play back.
fn sketch(resources: &Resources, Search { map, method, limits }: Search) -> Result<Recording, Fault> {
    let mut driver = limited_driver(resources, limits)?;
    driver.request.method = method;
    let mut notes = Notes::default();
    let mut queries = map.load(resources, &mut notes)?;
    queries.draws = true;
    let mut report = driver.solve_all(&mut queries)?.remove(0);
    report.notes.extend(notes);
    let points = report.detail.path.iter().flatten().flat_map(|path| path.route().points());
    let path = points.map(|point| queries.number_in_plane(point)).collect();
    Ok(Recording::sketch(report.with_detail(()), path, queries.into_picture().expanded_cells()))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ScenarioSource {
    file: File,
    map: Problem,
}

#[derive(Serialize)]
struct ScenarioQuery {
    start: (u32, u32),
    goal: (u32, u32),
    expected: Option<f64>,
}

#[derive(Serialize)]
struct ScenarioReading {
    queries: Vec<ScenarioQuery>,
    notes: Vec<String>,
}

/// Bad lines are left out with a note, unless there are no others.
fn scenario(resources: &Resources, source: ScenarioSource) -> Result<ScenarioReading, Fault> {
    let grid = source.map.map(&mut Notes::default())?.grid;
    let mut queries = Vec::new();
    let mut faults = Vec::new();
    for line in read_scenarios(&source.file.0, &grid).map_err(|error| Fault::from(error).in_field("scenario"))? {
        match line {
            Ok(own) if grid.is_free(own.start) && grid.is_free(own.goal) => {
                queries.push(ScenarioQuery { start: own.start.into(), goal: own.goal.into(), expected: own.expected });
            }
            Ok(own) => faults.push(Fault::new("an end is not on a free cell of this map").at(own.line)),
            Err(error) => faults.push(error.into()),
        }
    }
    if queries.is_empty() {
        return Err(faults.into_iter().next().unwrap_or("there is no query in it".into()).in_field("scenario"));
    }
    let note = |first: &Fault| {
        format!(
            "it is read without {}, such as {}",
            counted(faults.len() as u64, "line"),
            first.worded(resources.wording)
        )
    };
    Ok(ScenarioReading { queries, notes: Vec::from_iter(faults.first().map(note)) })
}
