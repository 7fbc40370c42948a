use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use console::style;
use hstar::grid::{MapFile, Point};
use hstar_lab::ReportStatus;
use hstar_lab::domains::grid::{FieldFormat, GeoJson, GridField, Reading, Values};
use hstar_lab::driver::{FieldEnds, FieldReport};
use hstar_lab::request::{LimitOptions, Request};
use serde::Serialize;
use serde_json::json;

use super::queries::{named_cell, parse_point};
use super::{MapInput, check_geojson};
use crate::files::{check_output, write_bytes};
use crate::flags::{Flags, refusal};
use crate::jobs::{Destination, Run, format_of};
use crate::options::{ResourceOptions, by_name, one_of};
use crate::output::Output;
use crate::progress::{Activity, while_showing};
use crate::words::{amount, counted, duration};
use crate::{Context, Exit};

pub const EXAMPLES: &str = "Examples:
  hstar grid field \"S..#..../.#.#.##./.#...#..\" --moves 4 --output -
  hstar grid field terrain.csv --from 40,40 --from 300,90 --output costs.npy
  hstar grid field level.tmx --to 30,8 --values direction --output flow.csv
  hstar grid field terrain.csv --from 40,40 --cost-limit 25 --output range.png
  hstar grid field friction.asc --from 5,5 --to 90,60 --slack 2% --output corridor.asc";

#[derive(Args)]
#[command(mut_arg("map", |map| map.required(true)))]
pub struct Arguments {
    #[command(flatten)]
    map: MapInput,
    /// A source. Give several for the cost from the nearest [default: the map's S, or else --to each G]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = parse_point)]
    from: Vec<[f64; 2]>,
    /// A goal, for the cost from every cell to the nearest. With --from too, it is the corridor between them
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = parse_point)]
    to: Vec<[f64; 2]>,
    /// How much more than the least the paths of a corridor may cost: 0.1 or 10% [default: 5%]
    #[arg(long, value_name = "SHARE", value_parser = parse_share)]
    slack: Option<f64>,
    /// Read this cell's cost, its nearest source and its path from the field. It may be given more than once
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = parse_point)]
    at: Vec<[f64; 2]>,
    /// Write the field to this file: .csv, .npy, .asc, or a heat map as .png or .svg; - for standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// [default: by the name of --output, or csv]
    #[arg(long, requires = "output", value_parser = one_of(FieldFormat::ALL.iter().map(|choice| (choice.0, choice.2))))]
    format: Option<FieldFormat>,
    /// What the file has for each cell: its cost; its step toward the source or the goal, as 1 for east, 2 for southeast
    /// and on to 128; or the number of its nearest source, from 0 [default: cost]
    #[arg(long, requires = "output", value_parser = by_name::<Values>())]
    values: Option<Values>,
    /// Write the paths of --at as GeoJSON
    #[arg(long, value_name = "FILE", requires = "at")]
    geojson: Option<PathBuf>,
    /// Print a JSON object with reached, max_cost and seconds
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Flags<LimitOptions>,
    #[command(flatten)]
    resources: ResourceOptions,
}

fn parse_share(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.trim().strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let share = number.trim().parse().ok().filter(|&share: &f64| share >= 0.0);
    share.map(|share| share / whole).ok_or("write a share such as 0.1 or 10%")
}

#[derive(Serialize)]
struct Summary<'a> {
    #[serde(flatten)]
    report: &'a FieldReport,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    readings: &'a [Reading],
}

impl Arguments {
    fn cells(&self, map: &MapFile, role: &str, points: &[[f64; 2]]) -> Result<Vec<Point>> {
        let cell = |&point: &[f64; 2]| {
            let cell = named_cell(map, self.map.world(map), role, point).map_err(refusal)?;
            let last = Point::new(map.grid.width() - 1, map.grid.height() - 1);
            if cell.x > last.x || cell.y > last.y {
                bail!("the {role} {cell} is off the map, where x runs from 0 to {} and y from 0 to {}", last.x, last.y);
            }
            Ok(cell)
        };
        points.iter().map(cell).collect()
    }

    fn ends(&self, map: &MapFile) -> Result<FieldEnds<Point>> {
        let mut from = self.cells(map, "source", &self.from)?;
        let mut to = self.cells(map, "goal", &self.to)?;
        let is_unsaid = from.is_empty() && to.is_empty();
        if from.is_empty() && (is_unsaid || self.slack.is_some()) {
            from.extend(map.start);
        }
        if to.is_empty() && (from.is_empty() || self.slack.is_some()) {
            to.extend(&map.goals);
        }
        if from.is_empty() && to.is_empty() {
            bail!("the map has no S or G, so give --from X,Y or --to X,Y");
        }
        Ok(FieldEnds { from, to, slack: self.slack })
    }
}

impl Run for Arguments {
    fn run(&self, context: &Context) -> Result<Exit> {
        let output = &context.output;
        let file = self.output.as_ref().filter(|file| file.as_os_str() != "-");
        let is_printed = self.output.is_some() && file.is_none();
        if is_printed && (self.json || !self.at.is_empty()) {
            bail!("standard output would have both the field and its report; give --output a file");
        }
        let format = format_of(FieldFormat::ALL, self.format, file)?;
        let values = self.values.unwrap_or_default();
        let map = self.map.read(output)?;
        let ends = self.ends(&map)?;
        let cells = self.cells(&map, "cell", &self.at)?;
        let world = self.map.world(&map);
        let mut loaded = self.map.queries(map);
        loaded.domain.world = world;
        let queries = &loaded.domain;
        format.check(values, queries).map_err(refusal)?;
        let mut destination = Destination::new(output, file, &loaded.files)?;
        self.geojson.iter().try_for_each(|file| check_output(file, loaded.files.iter().map(AsRef::as_ref)))?;
        self.geojson.iter().try_for_each(|own| check_geojson(own, file, queries, output))?;

        let mut driver =
            self.resources.driver(Request { limits: self.limits.0.clone(), ..Request::default() }, context);
        driver.resources.memory = driver.resources.memory.saturating_sub(queries.grid.bytes());
        let work = || context.interrupt.gracefully(|| driver.field(queries, ends));
        let (field, report) = while_showing(output, || Activity::of("searching"), work).map_err(refusal)?;
        if self.output.is_some() && !context.interrupt.was_signalled() {
            destination.finish_with(|out| field.write(out, format, values, &queries.grid))?;
        }
        let readings = Vec::from_iter(cells.into_iter().map(|cell| field.read(cell)));
        if let Some(file) = &self.geojson {
            let mut geojson = GeoJson::new(queries.placement);
            for Reading { at, cost, path, .. } in &readings {
                path.iter().for_each(|path| geojson.add(path, json!({"at": at, "cost": cost})));
            }
            write_bytes(file, geojson.text())?;
        }
        if self.json {
            output.json(&Summary { report: &report, readings: &readings });
        } else if is_printed {
            report.reason.iter().for_each(|reason| output.note(reason));
        } else {
            print(output, &field, &report, &readings);
            loaded.facts.iter().for_each(|(name, value)| output.field(name, value));
            output.field("search", duration(report.seconds));
        }
        Ok(report.status.into())
    }
}

fn print(output: &Output, field: &GridField, report: &FieldReport, readings: &[Reading]) {
    let reached = style(counted(report.reached, "cell")).green().bold();
    let up_to = report.max_cost.map(|cost| format!(", at costs of up to {}", amount(cost))).unwrap_or_default();
    let reason = report.reason.as_deref().unwrap_or_default();
    match report.status {
        ReportStatus::Solved => output.line(format_args!("{reached} reached{up_to}")),
        ReportStatus::Unsolvable => output.line(format_args!("{}: {reason}", style("unsolvable").red().bold())),
        _ => output.line(format_args!("{}: {reason}; {reached} reached{up_to}", style("not finished").yellow().bold())),
    }
    output.field("field", field.title());
    report.least_cost.into_iter().for_each(|cost| output.field("least", amount(cost)));
    for Reading { at, cost, path, .. } in readings {
        match cost.zip(path.as_ref()) {
            Some((cost, path)) => output.field("at", format_args!("{at}: cost {}, by {}", amount(cost), path.turns())),
            None => output.field("at", format_args!("{at}: not reached")),
        }
    }
}
