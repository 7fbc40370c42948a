use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context as _, Result};
use clap::Args;
use hstar::search::Ties;
use hstar_lab::compare::{Choices, Comparison};
use hstar_lab::{Algorithm, Domain, ReportStatus};

use super::{Choice, Destination, format_of};
use crate::method::RuleOptions;
use crate::options::{LimitOptions, ResourceOptions, by_name, one_of, parse_amount, parse_size};
use crate::progress::{Activity, while_showing};
use crate::{Context, Exit};

const DEFAULT_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Table,
    Csv,
    Json,
    Html,
}

const FORMATS: [Choice<Format>; 4] = [
    ("table", ".txt", Format::Table),
    ("csv", ".csv", Format::Csv),
    ("json", ".json", Format::Json),
    ("html", ".html", Format::Html),
];

#[derive(Args)]
pub struct CompareOptions {
    /// table has a row for each method, csv one for each run, and html charts [default: by the name of --output, or table]
    #[arg(long, value_parser = one_of(FORMATS.map(|choice| (choice.0, choice.2))))]
    format: Option<Format>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Write to this file, and print the table: .txt, .csv, .json or .html
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    lists: Lists,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    pub resources: ResourceOptions,
}

#[derive(Args)]
#[command(next_help_heading = "Search: each algorithm runs with every combination that it takes; lists have commas")]
struct Lists {
    /// The algorithms [default: astar, or what the other options imply]
    #[arg(long, value_delimiter = ',', value_parser = by_name::<Algorithm>())]
    algorithm: Vec<Algorithm>,
    /// Names or formulas
    #[arg(long, value_name = "FORMULAS", allow_hyphen_values = true)]
    heuristic: Vec<String>,
    /// Formulas that rank nodes
    #[arg(long, value_name = "FORMULAS", allow_hyphen_values = true)]
    score: Vec<String>,
    /// Rules for equal nodes
    #[arg(long, value_delimiter = ',', value_parser = by_name::<Ties>())]
    ties: Vec<Ties>,
    /// Factors of h, for astar and anytime
    #[arg(long, value_name = "W", value_delimiter = ',', value_parser = parse_amount)]
    weight: Vec<f64>,
    /// Widths, for beam
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = parse_size)]
    beam_width: Vec<usize>,
    /// Depths, for hill-climb
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = parse_size)]
    lookahead: Vec<usize>,
}

/// Splits each list at the commas that are outside brackets.
pub fn formulas(lists: &[String]) -> Vec<String> {
    let split = |list: &String| {
        let mut depth = 0;
        let ends_formula = |c: char| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            c == ',' && depth == 0
        };
        Vec::from_iter(list.split(ends_formula).map(|formula| formula.trim().to_owned()))
    };
    lists.iter().flat_map(split).collect()
}

impl CompareOptions {
    pub fn run(&self, context: &Context, domain: &dyn Domain, inputs: &[&Path]) -> Result<Exit> {
        let (output, lists, mut choices) = (&context.output, &self.lists, Choices::default());
        (choices.algorithms, choices.heuristics, choices.scores) =
            (lists.algorithm.clone(), formulas(&lists.heuristic), formulas(&lists.score));
        (choices.ties, choices.weights, choices.rest) = (lists.ties.clone(), lists.weight.clone(), self.rules.method());
        (choices.beam_widths, choices.lookaheads) = (lists.beam_width.clone(), lists.lookahead.clone());
        let methods =
            Some(choices.methods()?).filter(|methods| !methods.is_empty()).unwrap_or_else(|| domain.usual_methods());
        let format = format_of(&FORMATS, self.format.or(self.json.then_some(Format::Json)), self.output.as_ref())?;
        let mut destination = Destination::new(output, self.output.as_ref(), inputs)?;
        let mut allowance = self.limits.allowance(context.interrupt.token());
        allowance.time = allowance.time.or(allowance.expansions.is_none().then_some(DEFAULT_TIME));

        let (done, all) = (AtomicUsize::new(0), methods.len() * domain.problems().len());
        let activity = || Activity {
            text: format!("{} of {all} runs", done.load(Relaxed)),
            done: Some(done.load(Relaxed) as f64 / all as f64),
        };
        let work = || {
            Comparison::run(domain, &methods, &allowance, self.resources.threads(), |count| done.store(count, Relaxed))
        };
        let comparison = while_showing(output, activity, || context.interrupt.gracefully(work))?;

        let reports = || comparison.methods.iter().flat_map(|method| method.reports.iter().flatten());
        let faults = reports().filter(|report| report.status == ReportStatus::Invalid).filter_map(|report| {
            let (reason, place) = (report.reason.as_ref()?, format!("line {}", report.line));
            Some(if reason.starts_with("line ") { reason.clone() } else { format!("{place}: {reason}") })
        });
        std::collections::BTreeSet::from_iter(faults).into_iter().take(20).for_each(|fault| output.error(fault));
        std::collections::BTreeSet::from_iter(reports().flat_map(|report| &report.notes))
            .into_iter()
            .take(3)
            .for_each(|note| output.note(note));
        if self.output.is_some() {
            output.bytes(comparison.table().as_bytes());
        }
        let text = match format {
            Format::Table => comparison.table(),
            Format::Csv => comparison.csv(),
            Format::Json => comparison.json(),
            Format::Html => comparison.html(),
        };
        destination
            .write_all(text.as_bytes())
            .and_then(|()| destination.flush())
            .context("cannot write the file of --output")?;
        // A method that fails is a finding. Only a problem that none solves counts as not solved.
        let best = |problem: usize| {
            comparison.methods.iter().filter_map(|method| Some(Exit::from(method.run(problem)?.status))).min()
        };
        let has_bad_input = reports().any(|report| report.status == ReportStatus::Invalid);
        Ok(if has_bad_input {
            Exit::BadInput
        } else {
            (0..comparison.problems.len()).filter_map(best).max().unwrap_or_default()
        })
    }
}
