//! Searches of a space that is written in Python. They hold the GIL, since nearly all their time is Python's.

mod space;
mod stepper;

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use hstar::search::{Limits, Observer, Outcome, Problem, Solution, Status};
use hstar_lab::own::{self, AnyRun};
use hstar_lab::trace::{Figure, Heading, Recorder};
use hstar_lab::{Named, Report, ReportStatus};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use space::{Callbacks, Estimator, Parts, State, raise_failure};
pub use stepper::Stepper;

use crate::convert::{bad_value, fields};
use crate::settings::Settings;
use crate::trace::{self, Texts};

/// An exception from a callback comes before any error that followed from it.
fn unless_failed<T>(result: Result<T, impl std::fmt::Display>) -> PyResult<T> {
    raise_failure().and_then(|()| result.map_err(bad_value))
}

fn start<'a>(
    py: Python<'_>,
    space: &Arc<Callbacks>,
    score: Option<Py<PyAny>>,
    observer: Box<dyn Observer<State, (), f64> + 'a>,
) -> PyResult<AnyRun<'a, State, ()>> {
    let heuristics = [&space.parts.heuristic, &space.parts.backward_heuristic]
        .map(|function| Estimator::new(py, space, function.as_ref()));
    let scorer = Arc::clone(space);
    let score = move |state: &State, g, h| score.as_ref().map_or(g + h, |function| scorer.score(function, state, g, h));
    unless_failed(own::start(&space.settings().plain.method, Arc::clone(space), heuristics, score, observer))
}

/// What is left of the limits after some work.
fn limits(space: &Callbacks, time: Duration, expansions: u64) -> Limits {
    let plain = &space.settings().plain;
    plain.allowance.limits().less(time, expansions).memory(plain.memory).cancelled_by(space.token.clone())
}

fn report(space: &Callbacks, outcome: &Outcome<State, (), f64>, time: Duration) -> PyResult<Report<()>> {
    let (mut report, method) =
        (Report::from(outcome), own::checked(&space.settings().plain.method).map_err(bad_value)?);
    (report.seconds, report.algorithm, report.heuristic) =
        (time.as_secs_f64(), Some(method.algorithm.name().to_owned()), method.heuristic);
    if outcome.status() == Status::Unsolvable && space.has_guessed_dead_end.load(Relaxed) {
        (report.status, report.reason) =
            (ReportStatus::GaveUp, Some("the heuristic is infinite on every way to the goal".to_owned()));
    }
    Ok(report)
}

fn convert<'py>(
    py: Python<'py>,
    space: &Callbacks,
    outcome: &Outcome<State, (), f64>,
    time: Duration,
) -> PyResult<Bound<'py, PyTuple>> {
    let path = |path: Option<&Solution<State, (), f64>>| {
        path.map(|path| Vec::from_iter(path.states().iter().map(|state| &state.object))).into_bound_py_any(py)
    };
    raise_failure()?;
    fields(py, &report(space, outcome, time)?, [path(outcome.solution())?, path(outcome.partial())?])
}

#[pyfunction]
pub fn solve_own(
    py: Python<'_>,
    settings: Py<Settings>,
    problem: Parts,
    score: Option<Py<PyAny>>,
) -> PyResult<Bound<'_, PyTuple>> {
    let (space, began) = (Callbacks::new(py, problem, settings)?, Instant::now());
    let mut run = start(py, &space, score, Box::new(()))?;
    unless_failed(run.advance(&limits(&space, Duration::ZERO, 0)))?;
    convert(py, &space, &run.outcome(), began.elapsed())
}

#[pyfunction]
pub fn trace_own(
    py: Python<'_>,
    settings: Py<Settings>,
    problem: Parts,
    score: Option<Py<PyAny>>,
    steps: Option<u64>,
    entries: usize,
) -> PyResult<[String; 6]> {
    let (space, began, mut texts) = (Callbacks::new(py, problem, settings)?, Instant::now(), Texts::default());
    let method = own::checked(&space.settings().plain.method).map_err(bad_value)?;
    let heading = Heading::of(format!("from {}", space.start().name()), &method);
    let recorder = Recorder::new(texts.sink(), heading, trace::options(steps, entries));
    let outcome = {
        let tracer = recorder.tracer(|state: &State| Figure::named(state.name()));
        let mut run = start(py, &space, score, Box::new(&tracer))?;
        unless_failed(tracer.follow(&mut *run, &limits(&space, Duration::ZERO, 0)))?
    };
    recorder.finish(&report(&space, &outcome, began.elapsed())?)?;
    Ok(texts.finish())
}

/// Gives the audit's JSON, in which each state is an index into the list that comes with it.
#[pyfunction]
pub fn audit_own(
    py: Python<'_>,
    settings: Py<Settings>,
    problem: Parts,
    titles: Vec<String>,
    functions: Vec<Py<PyAny>>,
) -> PyResult<(String, Vec<Py<PyAny>>)> {
    let (space, named) = (Callbacks::new(py, problem, settings)?, RefCell::new(Vec::new()));
    let heuristics = Vec::from_iter(functions.iter().map(|function| Estimator::new(py, &space, Some(function))));
    let name = |state: &State| {
        named.borrow_mut().push(state.object.clone_ref(py));
        (named.borrow().len() - 1).to_string()
    };
    let report = unless_failed(own::audit(&*space, (&titles, &heuristics), &limits(&space, Duration::ZERO, 0), name))?;
    Ok((serde_json::json!(report).to_string(), named.into_inner()))
}
