//! The four things that can be asked of any problem.

use hstar_lab::compare::Comparison;
use hstar_lab::trace::{self, History, Options};
use hstar_lab::{Method, ReportStatus, audit};
use serde::Deserialize;
use serde_json::{Value, json};

use super::job::LimitFields;
use super::problem::Problem;
use super::recording::Recording;
use super::{Fault, Job};

/// How much of OPEN each frame of a recording has.
const LIST: usize = 8;
const MOST_METHODS: usize = 16;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Search {
    problem: Problem,
    #[serde(default)]
    method: Method,
    #[serde(default)]
    limits: LimitFields,
}

pub fn solve(job: &Job, Search { problem, method, limits }: Search) -> Result<Value, Fault> {
    problem.load(job, &job.allowance(limits)?)?.solve(&method)
}

pub fn trace(job: &Job, Search { problem, method, limits }: Search) -> Result<Recording, Fault> {
    let allowance = job.allowance(limits)?;
    let subject = problem.load(job, &allowance)?;
    if let Some(recording) = subject.jump_points(&method) {
        return recording;
    }
    let (mut history, mut options) = (History::new(subject.most_nodes()), Options::default());
    (options.steps, options.list) = (Some(subject.most_nodes() as u64 / 2), LIST);
    let report = match trace::trace(&*subject.domain(), 0, &method, &allowance, Box::new(&mut history), options) {
        Ok(report) => report,
        Err(trace::Error::Method(error)) => return Err(error.into()),
        Err(error) => return Err(Fault::new("", error)),
    };
    if report.status == ReportStatus::Invalid {
        // The problem has been checked, so the fault is in a value of a formula.
        let field = if method.score.is_some() { "score" } else { "heuristic" };
        return Err(Fault::new(field, report.reason.unwrap_or_default()));
    }
    Ok(Recording::new(&history, report, &*subject))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Audit {
    problem: Problem,
    heuristic: Option<String>,
    #[serde(default)]
    against: Vec<String>,
    #[serde(default)]
    limits: LimitFields,
}

pub fn audit(job: &Job, Audit { problem, heuristic, against, limits }: Audit) -> Result<audit::Report, Fault> {
    check_count("against", against.len())?;
    let mut request = audit::Request::default();
    (request.heuristic, request.against) = (heuristic, against);
    (request.allowance, request.memory) = (job.allowance(limits)?, Some(job.resources.memory));
    problem
        .load(job, &request.allowance)?
        .audit(&request)
        .map_err(|error| Fault { field: "heuristic".to_owned(), ..error.into() })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Compare {
    problem: Problem,
    #[serde(default)]
    methods: Vec<Method>,
    /// Adds the domain's usual methods.
    #[serde(default)]
    usual: bool,
    /// Takes seeded problems like the one given, in its place.
    #[serde(default)]
    random: bool,
    #[serde(default)]
    limits: LimitFields,
}

pub fn compare(job: &Job, Compare { problem, mut methods, usual, random, limits }: Compare) -> Result<Value, Fault> {
    check_count("methods", methods.len())?;
    let allowance = job.allowance(limits)?;
    let mut subject = problem.load(job, &allowance)?;
    if random {
        subject.randomise();
    }
    let domain = subject.domain();
    if usual || methods.is_empty() {
        methods.extend(domain.usual_methods());
    }
    let firsts = methods.iter().enumerate().filter(|&(at, method)| !methods[..at].contains(method));
    let methods = Vec::from_iter(firsts.map(|first| first.1.clone()));
    let comparison = Comparison::run(&*domain, &methods, &allowance, job.resources.threads, |_| ())?;
    Ok(json!({
        "title": comparison.title(),
        "methods": comparison.summaries(),
        "table": comparison.cells(),
        "notes": Comparison::NOTES,
        "figures": comparison.figures(),
    }))
}

fn check_count(field: &str, count: usize) -> Result<(), Fault> {
    if count > MOST_METHODS { Err(Fault::new(field, format_args!("give at most {MOST_METHODS}"))) } else { Ok(()) }
}
