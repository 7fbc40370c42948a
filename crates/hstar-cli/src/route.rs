//! What `grid solve` and `graph solve` share: options, and reports as people read them.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use console::style;
use hstar::search::Guarantee;
use hstar_lab::{MethodError, Report, ReportStatus, Request};
use serde::Serialize;

use crate::files::located;
use crate::method::MethodOptions;
use crate::options::{LimitOptions, ResourceOptions};
use crate::output::Output;
use crate::progress::{Activity, while_showing};
use crate::tally::{Tally, print_search};
use crate::words::{amount, counted, duration, grouped};
use crate::{Context, Exit};

/// How many a comparison makes when it is given none.
pub const RANDOM_QUERIES: usize = 50;

#[derive(Args)]
pub struct RouteOptions {
    /// Spend up to a second or so on tables that make each query much faster
    #[arg(long)]
    pub prepare: bool,
    /// Print a JSON object for each query, one a line
    #[arg(long)]
    pub json: bool,
    /// Leave out the paths
    #[arg(long)]
    no_path: bool,
    #[command(flatten)]
    pub method: MethodOptions,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    resources: ResourceOptions,
}

/// A domain's own part of a report, in words.
pub trait Worded: Serialize + Send {
    /// The start and the goal.
    fn ends(&self) -> String;
    /// The solution, unless paths are left out.
    fn route(&self) -> Option<String>;
    /// The cost of the partial path, where it ends, and the path itself unless those are left out.
    fn partial(&self) -> Option<(f64, String, Option<String>)>;
}

/// The queries of a run.
pub struct Batch<'a> {
    pub count: usize,
    /// The file that they are from.
    pub source: Option<&'a Path>,
    /// What was assumed, as the names and the values of fields.
    pub facts: Vec<(&'static str, String)>,
}

type Deliver<'a, D> = &'a mut (dyn FnMut(Report<D>) -> ControlFlow<()> + Send);

impl RouteOptions {
    /// `input_bytes` are those that the map or the graph takes.
    pub fn request(&self, context: &Context, input_bytes: u64) -> Request {
        let mut request = self.resources.request();
        (request.allowance, request.omits_paths) = (self.limits.allowance(context.interrupt.token()), self.no_path);
        request.memory = request.memory.map(|memory| memory.saturating_sub(input_bytes));
        request
    }

    /// Runs `solve`, which takes a sink for progress and one for reports, and prints the reports.
    pub fn report<D: Worded>(
        &self,
        context: &Context,
        batch: &Batch<'_>,
        solve: impl FnOnce(&(dyn Fn(u64) + Sync), Deliver<'_, D>),
    ) -> Exit {
        const MOST_NOTES: usize = 5;
        let (output, finished, expanded) = (&context.output, AtomicUsize::new(0), AtomicU64::new(0));
        let (mut exit, mut tally, mut notes) = (Exit::Success, Tally::new(), HashSet::new());
        let mut deliver = |mut report: Report<D>| {
            finished.fetch_add(1, Relaxed);
            exit = exit.max(report.status.into());
            tally.add(&report);
            report
                .notes
                .iter()
                .filter(|&note| notes.len() < MOST_NOTES && notes.insert(note.clone()))
                .for_each(|note| output.note(note));
            match (report.status, &mut report.reason, batch.source) {
                (ReportStatus::Invalid, Some(reason), None) => output.error(reason),
                (ReportStatus::Invalid, Some(reason), Some(file)) => {
                    *reason = format!("line {}: {reason}", report.line);
                    output.error(located(file, reason));
                }
                _ if self.json || context.interrupt.was_signalled() && report.expanded == 0 && batch.count > 1 => {}
                (.., None) => print_in_full(output, batch, &report),
                _ => output.line(format_args!(
                    "{} {}",
                    style(format_args!("line {}: {}:", report.line, report.detail.ends())).dim(),
                    verdict(&report)
                )),
            }
            if self.json {
                output.json(&report);
            }
            if output.has_failed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let activity = || match (batch.count, finished.load(Relaxed), expanded.load(Relaxed)) {
            (1, _, 0) => Activity { text: "searching".to_owned(), done: None },
            (1, _, expanded) => Activity { text: format!("searching: {}", counted(expanded, "expansion")), done: None },
            (all, done, _) => {
                Activity { text: format!("{done} of {all} queries"), done: Some(done as f64 / all as f64) }
            }
        };
        while_showing(output, activity, || {
            context.interrupt.gracefully(|| solve(&|count| expanded.store(count, Relaxed), &mut deliver))
        });
        if batch.source.is_some() && !self.json {
            let all = format!("{} {}", grouped(batch.count), if batch.count == 1 { "query" } else { "queries" });
            output.line(tally.summary(&all, &format!("total cost {}", amount(tally.cost))));
            batch.facts.iter().for_each(|(name, value)| output.field(name, value));
        }
        exit
    }
}

/// Runs `prepare`, which tells whether it had anything to do. If so, gives a fact that says how long that took.
pub fn preparing(
    output: &Output,
    prepare: impl FnOnce() -> Result<bool, MethodError>,
) -> Result<Option<(&'static str, String)>> {
    let (start, activity) = (Instant::now(), || Activity { text: "preparing".to_owned(), done: None });
    Ok(while_showing(output, activity, prepare)?
        .then(|| ("tables", format!("prepared in {}", duration(start.elapsed().as_secs_f64())))))
}

fn print_in_full<D: Worded>(output: &Output, batch: &Batch<'_>, report: &Report<D>) {
    output.line(verdict(report));
    report.detail.route().into_iter().for_each(|route| output.line(style(route).bold()));
    if let Some((cost, end, route)) = report.detail.partial() {
        output.field("partial", format_args!("cost {} to {end}", amount(cost)));
        route.into_iter().for_each(|route| output.field("", route));
    }
    batch.facts.iter().for_each(|(name, value)| output.field(name, value));
    print_search(output, report);
}

fn verdict<D>(report: &Report<D>) -> String {
    let reason = report.reason.as_deref().unwrap_or_default();
    let bound = report.lower_bound.filter(|&bound| bound > 0.0).map(amount);
    match (report.status, report.cost) {
        (_, Some(cost)) => {
            let proof = match (report.guarantee, bound) {
                (Guarantee::Optimal | Guarantee::FewestSteps, _) | (_, None) => report.guarantee.to_string(),
                (_, Some(bound)) => format!("not proved optimal (the least is {bound} or more)"),
            };
            format!("{}, {proof}", style(format_args!("cost {}", amount(cost))).green().bold())
        }
        (ReportStatus::Unsolvable, _) => format!("{}: {reason}", style("unsolvable").red().bold()),
        _ => {
            let bound = bound.map(|bound| format!("; a path costs at least {bound}")).unwrap_or_default();
            format!("{}: {reason}{bound}", style("not solved").yellow().bold())
        }
    }
}
