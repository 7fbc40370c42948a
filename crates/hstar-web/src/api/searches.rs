//! The four things that can be asked of any problem.

use hstar_lab::compare::Comparison;
use hstar_lab::trace::{self, Format, History, Options, Sink};
use hstar_lab::{Allowance, Method, Report, ReportStatus, audit};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::job::LimitFields;
use super::problem::{Problem, Subject};
use super::recording::Recording;
use super::{Fault, Job};

/// How much of OPEN each frame of a recording has.
const LIST: usize = 8;
const MOST_METHODS: usize = 16;
const USUAL_STEPS: u64 = 200;
const MOST_STEPS: u64 = 2000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Search {
    problem: Problem,
    #[serde(default)]
    method: Method,
    #[serde(default)]
    limits: LimitFields,
}

/// The problem has been checked, so a search that ends as invalid has met a bad value of a formula.
fn bad_formula(method: &Method, reason: &str) -> Fault {
    Fault::new(if method.score.is_some() { "score" } else { "heuristic" }, reason.trim_start_matches("line 1: "))
}

pub fn solve(job: &Job, Search { problem, method, limits }: Search) -> Result<Value, Fault> {
    let report = problem.load(job, &job.allowance(limits)?)?.solve(&method)?;
    match report["reason"].as_str() {
        Some(reason) if report["status"] == "invalid" => Err(bad_formula(&method, reason)),
        _ => Ok(report),
    }
}

fn follow(
    subject: &dyn Subject,
    (method, allowance): (&Method, &Allowance),
    sink: Box<dyn Sink + '_>,
    options: Options,
) -> Result<Report<()>, Fault> {
    match trace::trace(&*subject.domain(), 0, method, allowance, sink, options) {
        Ok(report) if report.status == ReportStatus::Invalid => {
            Err(bad_formula(method, &report.reason.unwrap_or_default()))
        }
        Ok(report) => Ok(report),
        Err(trace::Error::Method(error)) => Err(error.into()),
        Err(error) => Err(Fault::new("", error)),
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trace {
    problem: Problem,
    #[serde(default)]
    method: Method,
    #[serde(default)]
    limits: LimitFields,
    steps: Option<u64>,
}

pub fn trace(job: &Job, Trace { problem, method, limits, steps }: Trace) -> Result<Box<RawValue>, Fault> {
    if steps > Some(MOST_STEPS) {
        return Err(Fault::new("steps", format_args!("give at most {MOST_STEPS}; `hstar` itself shows more")));
    }
    let (allowance, mut options, mut json) = (job.allowance(limits)?, Options::default(), Vec::new());
    options.steps = steps.or(Some(USUAL_STEPS));
    follow(&*problem.load(job, &allowance)?, (&method, &allowance), Format::Json.writer(&mut json), options)?;
    serde_json::from_slice(&json).map_err(Fault::at(""))
}

pub fn record(job: &Job, Search { problem, method, limits }: Search) -> Result<Recording, Fault> {
    let allowance = job.allowance(limits)?;
    let subject = problem.load(job, &allowance)?;
    if let Some(recording) = subject.jump_points(&method) {
        return recording;
    }
    let (mut history, mut options) = (History::new(subject.most_nodes()), Options::default());
    (options.steps, options.entries) = (Some(subject.most_nodes() as u64 / 2), LIST);
    let report = follow(&*subject, (&method, &allowance), Box::new(&mut history), options)?;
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
    problem.load(job, &request.allowance)?.audit(&request).map_err(|error| {
        let field = if error.to_string().starts_with("--against") { "against" } else { "heuristic" };
        Fault { field: field.to_owned(), ..error.into() }
    })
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

fn run_all(job: &Job, Compare { problem, mut methods, usual, random, limits }: Compare) -> Result<Comparison, Fault> {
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
    Ok(Comparison::run(&*domain, &methods, &allowance, job.resources.threads, |_| ())?)
}

pub fn compare(job: &Job, question: Compare) -> Result<Box<RawValue>, Fault> {
    serde_json::from_str(&run_all(job, question)?.json()).map_err(Fault::at(""))
}

pub fn chart(job: &Job, question: Compare) -> Result<Value, Fault> {
    let comparison = run_all(job, question)?;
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
