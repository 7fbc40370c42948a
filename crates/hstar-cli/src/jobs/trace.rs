//! `trace`, and `redraw` for one that was saved.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use console::Term;
use hstar_lab::ReportStatus;
use hstar_lab::check::Task;
use hstar_lab::render::drawing::ImageFormat;
use hstar_lab::request::{Job, LimitOptions, Method, Moves, Request};
use hstar_lab::trace::{Format, Options, Saved};

use super::check::Check;
use super::{Choice, Destination, Input, Run, format_of};
use crate::files::{located, read_bytes};
use crate::flags::{FLAGS, Flags, refusal, worded};
use crate::options::{ResourceOptions, one_of, parse_count};
use crate::progress::{Activity, while_showing};
use crate::{Context, Exit};

const FORMATS: &[Choice<Format>] = &[
    ("table", ".txt", Format::Table),
    ("markdown", ".md", Format::Markdown),
    ("order", ".order", Format::Order),
    ("json", ".json", Format::Json),
    ("posthoc", ".trace.json", Format::Posthoc),
    ("dot", ".dot", Format::Dot),
    ("svg", ".svg", Format::Image(ImageFormat::Svg)),
    #[cfg(feature = "routes")]
    ("png", ".png", Format::Image(ImageFormat::Png)),
    ("tikz", ".tex", Format::Image(ImageFormat::Tikz)),
];

#[derive(Args)]
struct Showing {
    /// order is the expanded states on one line. dot, svg, png and tikz draw the search tree [default: by the name of
    /// --output, or table]
    #[arg(long, value_parser = one_of(FORMATS.iter().map(|choice| (choice.0, choice.2))))]
    format: Option<Format>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Write to this file: .txt, .md, .json, .trace.json for Posthoc, .dot, .svg, .png or .tex
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Show this many expansions, or all [default: 200 in a table, 30 in a tree, and else all]
    #[arg(long, value_name = "N|all", value_parser = count_or_all)]
    steps: Option<u64>,
    /// Tell whether this is the order of expansion, and if not, why. A file has a row for each student, and --output may
    /// then be a .csv
    #[arg(long, value_name = "ANSWER|FILE", conflicts_with = "steps", allow_hyphen_values = true)]
    check: Option<String>,
}

fn count_or_all(text: &str) -> Result<u64, String> {
    if text == "all" { Ok(u64::MAX) } else { parse_count(text) }
}

impl Showing {
    /// With the most expansions to show.
    fn format(&self) -> Result<(Format, Option<u64>)> {
        let format = format_of(FORMATS, self.format.or(self.json.then_some(Format::Json)), self.output.as_ref())?;
        let terminal = Term::stdout().size_checked().filter(|_| format == Format::Table && self.output.is_none());
        let (usual_steps, most_steps) = format.step_limits();
        let steps = self.steps.or(usual_steps).into_iter().chain(most_steps).min();
        Ok((terminal.map_or(format, |(_, columns)| Format::TableWithin(columns.into())), steps))
    }

    fn check(&self) -> Result<Option<Check<'_>>> {
        let Some(argument) = &self.check else { return Ok(None) };
        if !matches!(self.format, None | Some(Format::Table | Format::Json)) {
            bail!("--check gives a verdict and no trace, so --format can only be table or json");
        }
        Ok(Some(Check {
            argument,
            wants_json: self.json || self.format == Some(Format::Json),
            file: self.output.as_ref(),
        }))
    }
}

#[derive(Args)]
pub struct Trace<I: Input> {
    #[command(flatten)]
    input: I,
    #[command(flatten)]
    showing: Showing,
    /// Show this many entries of OPEN and of CLOSED
    #[arg(long, value_name = "N|all", default_value_t = Options::USUAL_ENTRIES as u64, value_parser = count_or_all, conflicts_with = "check")]
    entries: u64,
    /// Show each node of OPEN as its whole path
    #[arg(long, conflicts_with = "check")]
    paths: bool,
    #[command(flatten)]
    method: Flags<Method>,
    #[command(flatten)]
    limits: Flags<LimitOptions>,
    #[command(flatten)]
    resources: ResourceOptions,
}

impl<I: Input> Run for Trace<I> {
    fn run(&self, context: &Context) -> Result<Exit> {
        let output = &context.output;
        let request = Request {
            method: self.method.0.clone(),
            limits: self.limits.0.clone(),
            entries: Some(self.entries.min(1 << 31) as usize),
            paths: self.paths,
            ..Request::default()
        };
        let mut driver = self.resources.driver(request, context);
        let mut loaded = self.input.read(Job::Trace, &mut driver, context)?;
        if let Some(check) = self.showing.check()? {
            return check.run(loaded.files, output, |answers| {
                driver.request.answers = answers.to_vec();
                driver.check(&mut loaded.domain)
            });
        }
        let format;
        (format, driver.request.steps) = self.showing.format()?;
        let mut destination = Destination::new(output, self.showing.output.as_ref(), &loaded.files)?;
        let sink = format.writer(&mut destination);
        let work = || context.interrupt.gracefully(|| driver.trace(&mut loaded.domain, sink));
        let report = while_showing(output, || Activity::of("searching"), work).map_err(refusal)?;
        destination.finish(&[])?;
        report.notes.worded(FLAGS).iter().for_each(|note| output.note(note));
        match &report.reason {
            Some(reason) if report.status == ReportStatus::Invalid => output.error(reason),
            // One line has no room for how the search ended.
            Some(reason) if format == Format::Order => output.note(reason),
            _ => {}
        }
        Ok(report.status.into())
    }
}

#[derive(Args)]
#[command(after_help = "Examples:
  hstar graph trace romania --output search.json
  hstar redraw search.json --output tree.png")]
pub struct Redraw {
    /// What trace wrote as JSON, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    showing: Showing,
}

impl Run for Redraw {
    fn run(&self, context: &Context) -> Result<Exit> {
        let saved = Saved::from_json(&read_bytes(&self.file)?).map_err(|fault| located(&self.file, worded(fault)))?;
        let inputs = vec![self.file.clone()];
        if let Some(check) = self.showing.check()? {
            return check.run(inputs, &context.output, |answers| {
                let moves = Moves::Listed;
                Task { method: None, moves, node_limit: None, answers, is_unfinished: false, wording: FLAGS }
                    .mark_by(&saved)
            });
        }
        let (format, steps) = self.showing.format()?;
        if format == Format::Json {
            bail!("the trace is JSON already; give another format");
        }
        let mut destination = Destination::new(&context.output, self.showing.output.as_ref(), &inputs)?;
        destination.finish_with(|out| saved.replay(format.writer(out), steps))?;
        Ok(Exit::Success)
    }
}
