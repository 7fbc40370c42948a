//! `solve`, with its reports as people read them.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use console::style;
use hstar::search::Guarantee;
use hstar_lab::driver::{Domain, Driver, Plan};
use hstar_lab::request::{Job, LimitOptions, Method, Request};
use hstar_lab::{Detail, Report, ReportStatus};

use super::{Input, Loaded, Run};
use crate::files::located;
use crate::flags::{FLAGS, Flags, refusal};
use crate::options::ResourceOptions;
use crate::output::Output;
use crate::progress::{Activity, while_showing};
use crate::summary::{Summary, print_search};
use crate::words::{amount, counted, duration, grouped};
use crate::{Context, Exit};

#[derive(Args)]
#[group(skip)]
pub struct Solve<I: Input> {
    #[command(flatten)]
    pub input: I,
    /// Print a JSON object for each query, one a line
    #[arg(long)]
    json: bool,
    /// Leave out the paths
    #[arg(long)]
    no_path: bool,
    #[command(flatten)]
    method: Flags<Method>,
    #[command(flatten)]
    limits: Flags<LimitOptions>,
    #[command(flatten)]
    resources: ResourceOptions,
}

/// Problems that are ready to be solved.
pub struct Planned<D> {
    pub loaded: Loaded<D>,
    driver: Driver,
    plan: Plan,
}

impl<I: Input> Run for Solve<I> {
    fn run(&self, context: &Context) -> Result<Exit> {
        Ok(self.report(&self.plan(context)?, context, |_| ()))
    }
}

impl<I: Input> Solve<I> {
    pub fn plan(&self, context: &Context) -> Result<Planned<I::Domain>> {
        self.plan_with(context, |_| Ok(()))
    }

    /// `complete` adds to the problems what only this job takes.
    pub fn plan_with(
        &self,
        context: &Context,
        complete: impl FnOnce(&mut I::Domain) -> Result<()>,
    ) -> Result<Planned<I::Domain>> {
        let output = &context.output;
        let request = Request {
            method: self.method.0.clone(),
            limits: self.limits.0.clone(),
            no_path: self.no_path,
            ..Request::default()
        };
        let mut driver = self.resources.driver(request, context);
        let mut loaded = self.input.read(Job::Solve, &mut driver, context)?;
        complete(&mut loaded.domain)?;
        let began = Instant::now();
        let plan =
            while_showing(output, || Activity::of("preparing"), || driver.plan(&mut loaded.domain)).map_err(refusal)?;
        let time = duration(began.elapsed().as_secs_f64());
        loaded.facts.extend(plan.table_bytes.map(|_| ("tables", format!("prepared in {time}"))));
        plan.notes.worded(FLAGS).iter().for_each(|note| output.note(note));
        Ok(Planned { loaded, driver, plan })
    }

    /// Solves the problems and prints their reports. `inspect` sees each first.
    pub fn report(
        &self,
        Planned { loaded, driver, plan }: &Planned<I::Domain>,
        context: &Context,
        mut inspect: impl FnMut(&Report<<I::Domain as Domain>::Detail>) + Send,
    ) -> Exit {
        const MOST_NOTES: usize = 5;
        let output = &context.output;
        let count = loaded.domain.count();
        let finished = AtomicUsize::new(0);
        let expanded = AtomicU64::new(0);
        let mut exit = Exit::Success;
        let mut summary = Summary::new();
        let mut notes = HashSet::new();
        let deliver = |mut report: Report<_>| {
            inspect(&report);
            finished.fetch_add(1, Relaxed);
            exit = exit.max(report.status.into());
            summary.add(&report);
            let is_new = |note: &String| notes.len() < MOST_NOTES && notes.insert(note.clone());
            report.notes.worded(FLAGS).into_iter().filter(is_new).for_each(|note| output.note(note));
            match (report.status, &mut report.reason, &loaded.source) {
                (ReportStatus::Invalid, Some(reason), None) => output.error(reason),
                (ReportStatus::Invalid, Some(reason), Some(file)) => {
                    *reason = format!("line {}: {reason}", report.line);
                    output.error(located(file, reason));
                }
                _ if self.json || context.interrupt.was_signalled() && report.expanded == 0 && count > 1 => {}
                (.., None) => I::print(output, &loaded.facts, &report),
                (.., Some(_)) => {
                    let place = format!("line {}: {}:", report.line, Detail::problem(&report.detail));
                    output.line(format_args!("{} {}", style(place).dim(), verdict(&report, "path")));
                    report.detail.remarks(true).iter().for_each(|(name, value)| output.field(name, value));
                }
            }
            if self.json {
                output.json(&report);
            }
            if output.has_failed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let activity = || match expanded.load(Relaxed) {
            _ if count > 1 => Activity::counting(finished.load(Relaxed), count, "queries"),
            0 => Activity::of("searching"),
            expanded => Activity::of(format!("searching: {}", counted(expanded, "expansion"))),
        };
        let work = || driver.solve(&loaded.domain, plan, &|count| expanded.store(count, Relaxed), deliver);
        while_showing(output, activity, || context.interrupt.gracefully(work));
        if loaded.source.is_some() && !self.json {
            let all = format!("{} {}", grouped(count), if count == 1 { "query" } else { "queries" });
            output.line(summary.line(&all, &format!("total cost {}", amount(summary.cost))));
            loaded.facts.iter().for_each(|(name, value)| output.field(name, value));
        }
        exit
    }
}

pub fn print_in_full(output: &Output, facts: &[(&str, String)], report: &Report<impl Detail>) {
    output.line(verdict(report, "path"));
    report.detail.solution().into_iter().for_each(|solution| output.line(style(solution).bold()));
    if let Some((cost, end, path)) = report.detail.partial() {
        output.field("partial", format_args!("cost {} to {end}", amount(cost)));
        path.into_iter().for_each(|path| output.field("", path));
    }
    report.detail.remarks(false).iter().for_each(|(name, value)| output.field(name, value));
    facts.iter().for_each(|(name, value)| output.field(name, value));
    print_search(output, report);
}

/// `solution` is what the domain calls one.
pub fn verdict<D>(report: &Report<D>, solution: &str) -> String {
    let reason = report.reason.as_deref().unwrap_or_default();
    let bound = report.lower_bound.filter(|&bound| bound > 0.0).map(amount);
    match (report.status, report.cost) {
        (_, Some(cost)) => {
            let guarantee = report.guarantee.unwrap_or(Guarantee::Unknown);
            let proof = match (guarantee, bound) {
                (Guarantee::Optimal | Guarantee::FewestSteps, _) | (_, None) => guarantee.to_string(),
                (_, Some(bound)) => format!("not proved optimal (the least is {bound} or more)"),
            };
            format!("{}, {proof}", style(format_args!("cost {}", amount(cost))).green().bold())
        }
        (ReportStatus::Unsolvable, _) => format!("{}: {reason}", style("unsolvable").red().bold()),
        _ => {
            let bound = bound.map(|bound| format!("; a {solution} costs at least {bound}")).unwrap_or_default();
            format!("{}: {reason}{bound}", style("not solved").yellow().bold())
        }
    }
}
