use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use console::style;
use hstar_lab::Report;
use hstar_lab::grid::{Cells, Detail, Picture, Place, Plan};

use super::MapOptions;
use super::queries::QueryOptions;
use crate::files::{check_output, located, write_bytes};
use crate::output::Output;
use crate::route::{Batch, RouteOptions, Worded, preparing};
use crate::words::{amount, counted};
use crate::{Context, Exit};

#[derive(Args)]
#[command(after_help = "Examples:
  hstar grid solve \"S..#..../.#.#.##./.#...#.G\" --show
  hstar grid solve arena.map --from 1,11 --to 47,40 --picture path.png
  hstar grid solve arena.map --scenario arena.map.scen --prepare --json --no-path
  hstar grid solve map.yaml --world --from -2,-0.5 --to 1.5,1.5
  hstar grid solve maze.txt --moves 4 --score \"g + manhattan - 0.001/euclidean\"

Heuristics:
  zero, manhattan, euclidean, octile, chebyshev, landmarks")]
pub struct Arguments {
    #[command(flatten)]
    map: MapOptions,
    #[command(flatten)]
    queries: QueryOptions,
    /// Draw the map, the cells searched and the path, in a .png or an .svg file
    #[arg(long, value_name = "FILE", conflicts_with = "scenario")]
    picture: Option<PathBuf>,
    /// Draw the same in the terminal
    #[arg(long, conflicts_with_all = ["scenario", "json"])]
    show: bool,
    #[command(flatten)]
    route: RouteOptions,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let (output, plan) =
            (&context.output, Plan::new(&self.route.method.method(), self.map.movement()?, self.route.prepare)?);
        let is_named = |end: &str| {
            self.picture.iter().all(|file| file.extension().is_some_and(|own| own.eq_ignore_ascii_case(end)))
        };
        if let Some(file) = &self.picture {
            if !is_named("png") && !is_named("svg") {
                bail!(located(file, "a picture's name must end in .png or .svg"));
            }
            check_output(file, [&*self.map.map])?;
        }
        let mut map = self.map.read(output)?;
        self.picture.iter().try_for_each(|file| check_output(file, map.image.as_deref()))?;
        let (world, entries) = (self.queries.world(&map)?, self.queries.entries(&map)?);
        plan.notes().iter().for_each(|note| output.note(note));

        let (width, height, is_weighted) = (map.grid.width(), map.grid.height(), map.grid.is_weighted());
        let mut request = self.route.request(context, u64::from(width * height) * if is_weighted { 14 } else { 7 });
        let unit = world.map(|world| format!(" of {} m", amount(world.resolution()))).unwrap_or_default();
        let rule = format!(
            "{width}x{height} {}cells{unit}; {}",
            if is_weighted { "weighted " } else { "" },
            map.grid.movement()
        );
        let facts = [("map", rule)]
            .into_iter()
            .chain(preparing(output, || plan.prepare(&mut map.grid, &mut request))?)
            .collect();
        let batch = Batch { count: entries.len(), source: self.queries.scenario.as_deref(), facts };

        let (mut picture, mut mismatches) =
            ((self.show || self.picture.is_some()).then(|| Picture::new(&map.grid)), Vec::new());
        let exit = self.route.report(context, &batch, |progress, deliver| {
            let deliver = |report: Report<Detail>| {
                mismatches.extend(contradicts_file(&report).then_some(report.line));
                deliver(report)
            };
            hstar_lab::grid::solve((&map.grid, world), &entries, &plan, &request, picture.as_mut(), progress, deliver);
        });
        if let (Some(line), Some(file)) = (mismatches.first(), batch.source) {
            let lengths = counted(mismatches.len(), "length");
            output.note(located(
                file,
                format_args!("it has {lengths} that cannot be right for this map, the first on line {line}"),
            ));
        }
        if let Some(picture) = picture.filter(|_| exit != Exit::BadInput) {
            if let Some(file) = &self.picture {
                write_bytes(file, if is_named("png") { picture.png() } else { picture.svg().into_bytes() })?;
                output.note(located(file, Picture::LEGEND));
            }
            if self.show {
                draw(output, &picture);
            }
        }
        Ok(exit)
    }
}

/// Some scenario files have only two decimals.
fn contradicts_file(report: &Report<Detail>) -> bool {
    let differs = |(cost, expected): (f64, f64)| (cost - expected).abs() > 0.0051 + 1e-5 * expected;
    report.optimal && report.cost.zip(report.detail.expected).is_some_and(differs)
}

fn draw(output: &Output, picture: &Picture<'_>) {
    let styled = |symbol: char| match symbol {
        'S' | 'G' | '*' => style(symbol).red().bold(),
        'x' => style(symbol).blue(),
        'o' => style(symbol).green(),
        '#' => style(symbol),
        _ => style(symbol).dim(),
    };
    output.line("");
    picture
        .text()
        .iter()
        .for_each(|row| output.line(String::from_iter(row.chars().map(|symbol| styled(symbol).to_string()))));
    output.line(style("* the path, x expanded, o still waiting").dim());
}

fn turns(cells: &Cells) -> String {
    Vec::from_iter(cells.waypoints().map(|place| place.to_string())).join(" > ")
}

impl Worded for Detail {
    fn ends(&self) -> String {
        Vec::from_iter(self.start.iter().chain(&self.goal).map(Place::to_string)).join(" to ")
    }

    fn route(&self) -> Option<String> {
        self.path.as_ref()?.as_ref().map(turns)
    }

    fn partial(&self) -> Option<(f64, String, Option<String>)> {
        self.partial.as_ref().map(|partial| (partial.cost, partial.end.to_string(), partial.path.as_ref().map(turns)))
    }
}
