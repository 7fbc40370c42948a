use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use console::style;
use hstar::words::rounded;
use hstar_lab::domains::grid::{Detail, GeoJson, Picture};
use hstar_lab::{Report, ReportStatus};
use serde_json::json;

use super::{Input, check_geojson};
use crate::files::{check_output, located, write_bytes};
use crate::jobs::{Run, Solve};
use crate::output::Output;
use crate::words::counted;
use crate::{Context, Exit};

#[derive(Args)]
pub struct Arguments {
    /// Draw the map, the cells searched and the path, in a .png or an .svg file
    #[arg(long, value_name = "FILE", conflicts_with = "scenario")]
    picture: Option<PathBuf>,
    /// Draw the same in the terminal
    #[arg(long, conflicts_with_all = ["scenario", "json"])]
    show: bool,
    /// Write the paths as GeoJSON, in the coordinates of a raster or a ROS map, and else in cells
    #[arg(long, value_name = "FILE", conflicts_with = "no_path")]
    geojson: Option<PathBuf>,
    #[command(flatten)]
    solve: Solve<Input>,
}

impl Run for Arguments {
    fn run(&self, context: &Context) -> Result<Exit> {
        let output = &context.output;
        let is_named = |end: &str| {
            self.picture.iter().all(|file| file.extension().is_some_and(|own| own.eq_ignore_ascii_case(end)))
        };
        if let Some(file) = self.picture.as_ref().filter(|_| !is_named("png") && !is_named("svg")) {
            bail!(located(file, "a picture's name must end in .png or .svg"));
        }
        let mut planned = self.solve.plan(context)?;
        self.picture
            .iter()
            .chain(&self.geojson)
            .try_for_each(|file| check_output(file, planned.loaded.files.iter().map(AsRef::as_ref)))?;
        self.geojson
            .iter()
            .try_for_each(|file| check_geojson(file, self.picture.as_ref(), &planned.loaded.domain, output))?;
        let draws = self.show || self.picture.is_some();
        planned.loaded.domain.draws = draws;
        let mut mismatches = Vec::new();
        let mut geojson = GeoJson::new(planned.loaded.domain.placement);
        let exit = self.solve.report(&planned, context, |report| {
            mismatches.extend(contradicts_file(report).then_some(report.line));
            let Detail { path, partial, .. } = &report.detail;
            let unfinished = partial.as_ref().and_then(|partial| Some((partial.path.as_ref()?, Some(partial.cost))));
            let whole = path.iter().flatten().next().map(|path| (path, report.cost));
            if let Some((path, cost)) = whole.or(unfinished).filter(|_| self.geojson.is_some()) {
                let cost = cost.map(|cost| rounded(cost, 12));
                geojson.add(
                    path,
                    json!({"cost": cost, "optimal": report.optimal, "partial": whole.is_none(), "line": report.line}),
                );
            }
        });
        if let Some(file) = self.geojson.as_ref().filter(|_| exit != Exit::BadInput || planned.loaded.source.is_some())
        {
            write_bytes(file, geojson.text())?;
        }
        if let (Some(line), Some(file)) = (mismatches.first(), &planned.loaded.source) {
            let lengths = counted(mismatches.len(), "length");
            let setting = if planned.loaded.domain.ends_at.is_some() { "at any angle" } else { "for this map" };
            output.note(located(
                file,
                format_args!("it has {lengths} that cannot be right {setting}, the first on line {line}"),
            ));
        }
        if draws && exit != Exit::BadInput {
            let picture = planned.loaded.domain.into_picture();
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
    let lacks_path = report.status == ReportStatus::Unsolvable && report.detail.expected > Some(0.0);
    lacks_path || report.optimal && report.cost.zip(report.detail.expected).is_some_and(differs)
}

fn draw(output: &Output, picture: &Picture) {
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
