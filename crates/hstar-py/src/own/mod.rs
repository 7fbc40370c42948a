//! Searches of a space that is written in Python. They hold the GIL, since nearly all their time is Python's.

mod space;
mod stepper;
mod steps;

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use hstar::audit::Atlas;
use hstar::message::Message;
use hstar::search::{Limits, Observer, Outcome, Problem, Search, Solution};
use hstar_lab::check::{RECORDING, Task};
use hstar_lab::driver::engines::{self, AnyObserver, AnyRun};
use hstar_lab::request::{Abilities, Method, Moves, Named};
use hstar_lab::trace::{Figure, Heading, Options, Recorder, Sink, Tracer};
use hstar_lab::{Report, ReportStatus, audit};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use space::{Callbacks, Estimator, Parts, State, raise_failure};
pub use space::{amount, brief};
pub use stepper::Stepper;
use steps::Form;
pub use steps::read_steps;

use crate::convert::{Keywords, fields, refusal};
use crate::settings::Settings;
use crate::ties::Ties;
use crate::trace::{Extent, Texts};

/// An exception from a callback comes before any error that followed from it.
fn unless_failed<T>(result: Result<T, impl Into<Message>>) -> PyResult<T> {
    raise_failure().and_then(|()| result.map_err(refusal))
}

/// Its formulas are only labels. The package has seen to it that a bidirectional search has what it needs.
fn method(space: &Callbacks) -> PyResult<Method> {
    checked(&space.settings().driver.request.method)
}

fn checked(method: &Method) -> PyResult<Method> {
    method.checked(Abilities { is_reversible: true, ..Abilities::default() }).map_err(refusal)
}

/// The heuristic of the forward search, and that of the backward one.
fn heuristics(py: Python<'_>, space: &Arc<Callbacks>) -> [Estimator; 2] {
    [&space.parts.heuristic, &space.parts.backward_heuristic].map(|own| Estimator::new(py, space, own.as_ref()))
}

fn scorer(space: &Arc<Callbacks>, score: Option<Py<PyAny>>) -> impl Fn(&State, f64, f64) -> f64 + Send + use<> {
    let space = Arc::clone(space);
    move |state, g, h| score.as_ref().map_or(g + h, |function| space.score(function, state, g, h))
}

fn start<'a>(
    py: Python<'_>,
    space: &Arc<Callbacks>,
    method: &Method,
    score: Option<Py<PyAny>>,
    observer: Option<impl Observer<State, (), f64> + 'a>,
) -> PyResult<AnyRun<'a, State, ()>> {
    let [forward, backward] = heuristics(py, space);
    let search = Search::new(Arc::clone(space)).heuristic(forward).observer(AnyObserver::of(observer));
    unless_failed(engines::start_reversible(method, search, backward, scorer(space, score)))
}

/// What is left of the limits after some work.
fn limits(space: &Callbacks, time: Duration, expansions: u64) -> Limits {
    space.settings().driver.limits().less(time, expansions).cancelled_by(space.token.clone())
}

fn report(space: &Callbacks, outcome: &Outcome<State, (), f64>, time: Duration) -> PyResult<Report<()>> {
    completed(space, Report::from(outcome), time)
}

fn completed(space: &Callbacks, report: Report<()>, time: Duration) -> PyResult<Report<()>> {
    let method = method(space)?;
    let mut report = report.worded(&Keywords);
    report.seconds = time.as_secs_f64();
    report.algorithm.get_or_insert_with(|| method.algorithm.name().to_owned());
    report.heuristic = method.heuristic;
    report.doubt_dead_ends(space.has_guessed_dead_end.load(Relaxed));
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
    let has_actions = (space.form.get() == Some(&Form::Triple)).into_bound_py_any(py)?;
    fields(py, &report(space, outcome, time)?, [path(outcome.solution())?, path(outcome.partial())?, has_actions])
}

#[pyfunction]
pub fn solve_own(
    py: Python<'_>,
    settings: Py<Settings>,
    problem: Parts,
    score: Option<Py<PyAny>>,
) -> PyResult<Bound<'_, PyTuple>> {
    let space = Callbacks::new(py, problem, settings)?;
    let began = Instant::now();
    let mut run = start(py, &space, &method(&space)?, score, None::<()>)?;
    unless_failed(run.advance(&limits(&space, Duration::ZERO, 0)))?;
    convert(py, &space, &run.outcome(), began.elapsed())
}

/// Gives the fields of a result with the first path, the count's digits, and all the paths.
#[pyfunction]
pub fn all_optimal_own(
    py: Python<'_>,
    settings: Py<Settings>,
    problem: Parts,
) -> PyResult<(Bound<'_, PyTuple>, Option<String>, Ties)> {
    fn list<'py>(py: Python<'py>, states: &[State]) -> PyResult<Bound<'py, PyAny>> {
        Vec::from_iter(states.iter().map(|state| &state.object)).into_bound_py_any(py)
    }
    let space = Callbacks::new(py, problem, settings)?;
    let began = Instant::now();
    let [heuristic, _] = heuristics(py, &space);
    let search = Search::new(Arc::clone(&space)).heuristic(heuristic);
    let all = unless_failed(search.all_optimal(&limits(&space, Duration::ZERO, 0)))?;
    let report = completed(&space, Report::from(&all), began.elapsed())?;
    let first = all.paths().next().filter(|_| report.status == ReportStatus::Solved);
    let path = first.map(|path| list(py, path.states())).transpose()?.into_bound_py_any(py)?;
    let has_actions = (space.form.get() == Some(&Form::Triple)).into_bound_py_any(py)?;
    let count = all.count().filter(|_| report.status != ReportStatus::GaveUp).map(ToString::to_string);
    Ok((fields(py, &report, [path, py.None().into_bound(py), has_actions])?, count, Ties::new(all.into(), list)))
}

fn follow(
    space: &Arc<Callbacks>,
    method: &Method,
    score: Option<&Bound<'_, PyAny>>,
    limits: &Limits,
    options: Options,
    sink: Box<dyn Sink + '_>,
) -> PyResult<Report<()>> {
    let began = Instant::now();
    let heading = Heading::of(format!("from {}", space.start().name()), method, Moves::Listed);
    let recorder = Recorder::new(sink, heading, options);
    let outcome = {
        let tracer = Tracer::new(&recorder, |state: &State| Figure::named(state.name()));
        let score = score.map(|own| own.clone().unbind());
        let mut run = Python::attach(|py| start(py, space, method, score, Some(&tracer)))?;
        unless_failed(tracer.follow(&mut *run, limits))?
    };
    let report = report(space, &outcome, began.elapsed())?;
    recorder.finish(&report)?;
    Ok(report)
}

#[pyfunction]
pub fn trace_own(
    py: Python<'_>,
    settings: Py<Settings>,
    problem: Parts,
    score: Option<Bound<'_, PyAny>>,
    extent: Extent,
) -> PyResult<[String; 6]> {
    let space = Callbacks::new(py, problem, settings)?;
    let (steps, entries, paths) = extent;
    let mut texts = Texts::default();
    let limits = limits(&space, Duration::ZERO, 0);
    follow(&space, &method(&space)?, score.as_ref(), &limits, Options { steps, entries, paths }, texts.sink())?;
    Ok(texts.finish())
}

/// Gives the marking's JSON.
#[pyfunction]
pub fn check_own(
    py: Python<'_>,
    settings: Py<Settings>,
    problem: Parts,
    score: Option<Bound<'_, PyAny>>,
    answers: Vec<String>,
) -> PyResult<String> {
    let space = Callbacks::new(py, problem, settings)?;
    let task = Task {
        method: Some(&method(&space)?),
        moves: Moves::Listed,
        node_limit: space.settings().driver.request.limits.node_limit,
        answers: &answers,
        is_unfinished: false,
        wording: &Keywords,
    };
    let mut failure = None;
    let marking = task.mark(&mut |method, steps, history| {
        let method = checked(method).map_err(Message::new)?;
        let limits = limits(&space, Duration::ZERO, 0).expansions(steps);
        let report = follow(&space, &method, score.as_ref(), &limits, RECORDING, Box::new(history));
        report.map_err(|error| Message::new(failure.get_or_insert(error)))
    });
    Ok(serde_json::json!(failure.map_or(marking.map_err(refusal), Err)?).to_string())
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
    let space = Callbacks::new(py, problem, settings)?;
    let named = RefCell::new(Vec::new());
    let heuristics = Vec::from_iter(functions.iter().map(|function| Estimator::new(py, &space, Some(function))));
    let name = |state: &State| {
        named.borrow_mut().push(state.object.clone_ref(py));
        (named.borrow().len() - 1).to_string()
    };
    let atlas = unless_failed(Atlas::new(&*space, &limits(&space, Duration::ZERO, 0)))?;
    let report = audit::Report::new(&atlas, &titles, &heuristics, String::new(), Some(space.start()), name);
    let report = unless_failed(report)?;
    Ok((serde_json::json!(report).to_string(), named.into_inner()))
}
