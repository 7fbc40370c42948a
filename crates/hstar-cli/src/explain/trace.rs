use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use console::Term;
use hstar_lab::trace::{Format, Options, trace};
use hstar_lab::{Domain, Method, ReportStatus};

use super::{Choice, Destination, format_of, prepared_heuristic};
use crate::method::MethodOptions;
use crate::options::{LimitOptions, ResourceOptions, one_of, parse_count};
use crate::progress::{Activity, while_showing};
use crate::{Context, Exit};

const FORMATS: [Choice<Format>; 6] = [
    ("table", ".txt", Format::Table),
    ("markdown", ".md", Format::Markdown),
    ("json", ".json", Format::Json),
    ("posthoc", ".trace.json", Format::Posthoc),
    ("dot", ".dot", Format::Dot),
    ("svg", ".svg", Format::Svg),
];

#[derive(Args)]
pub struct TraceOptions {
    /// dot and svg draw the search tree [default: by the name of --output, or table]
    #[arg(long, value_parser = one_of(FORMATS.map(|choice| (choice.0, choice.2))))]
    format: Option<Format>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Write to this file: .txt, .md, .json, .trace.json for Posthoc, .dot or .svg
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Show this many expansions, or all [default: 200 in a table, 30 in a tree, all in JSON]
    #[arg(long, value_name = "N|all", value_parser = count_or_all)]
    steps: Option<u64>,
    /// Show this many entries of OPEN and of CLOSED
    #[arg(long, value_name = "N|all", default_value_t = Options::default().entries as u64, value_parser = count_or_all)]
    entries: u64,
    #[command(flatten)]
    method: MethodOptions,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    pub resources: ResourceOptions,
}

fn count_or_all(text: &str) -> Result<u64, String> {
    if text == "all" { Ok(u64::MAX) } else { parse_count(text) }
}

impl TraceOptions {
    /// With `wants_landmarks`, those are the heuristic unless another is given.
    pub fn run(&self, context: &Context, domain: &dyn Domain, inputs: &[&Path], wants_landmarks: bool) -> Result<Exit> {
        let (output, mut method): (_, Method) = (&context.output, self.method.method());
        if wants_landmarks && !method.algorithm.uses_heuristic() {
            bail!("--prepare makes landmarks, but this algorithm uses no heuristic");
        }
        method.heuristic = prepared_heuristic(method.heuristic.as_ref(), wants_landmarks)?;
        if let count @ 2.. = domain.problems().len() {
            bail!("a trace follows one problem, but here are {count}; compare takes many");
        }
        let format = match format_of(&FORMATS, self.format.or(self.json.then_some(Format::Json)), self.output.as_ref())?
        {
            Format::Table if self.output.is_none() => {
                Term::stdout().size_checked().map_or(Format::Table, |size| Format::TableWithin(size.1.into()))
            }
            format => format,
        };
        let (mut options, (usual, most)) = (Options::default(), format.step_limits());
        (options.steps, options.entries) =
            (self.steps.or(usual).into_iter().chain(most).min(), self.entries.min(1 << 31) as usize);
        let (destination, allowance) =
            (Destination::new(output, self.output.as_ref(), inputs)?, self.limits.allowance(context.interrupt.token()));
        let work = || trace(domain, 0, &method, &allowance, format.writer(destination), options);
        let report = while_showing(
            output,
            || Activity { text: "searching".to_owned(), done: None },
            || context.interrupt.gracefully(work),
        )?;
        report.notes.iter().for_each(|note| output.note(note));
        report.reason.iter().filter(|_| report.status == ReportStatus::Invalid).for_each(|reason| output.error(reason));
        Ok(report.status.into())
    }
}
