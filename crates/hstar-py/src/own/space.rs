//! Python's callbacks as a space and its heuristics.
//!
//! The library's callbacks cannot fail. So the first exception is put aside and the search is cancelled; later
//! callbacks do nothing, and [`raise_failure`] is called before anything that the search says is believed.

use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use hstar::search::{CancelToken, Claim, Heuristic, KnownGoals, Problem, Reversible, Space, Successors};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyInt, PyList, PyTuple};

use crate::convert::warn;
use crate::fast;
use crate::settings::Settings;

thread_local! {
    /// Comparing two states can fail too, and there no space is at hand.
    static FAILURE: Cell<Option<PyErr>> = const { Cell::new(None) };
    static HAS_FAILED: Cell<bool> = const { Cell::new(false) };
}

#[inline]
fn attempt<T>(work: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
    if HAS_FAILED.get() {
        return None;
    }
    let put_aside = |error| {
        FAILURE.set(Some(error));
        HAS_FAILED.set(true);
    };
    Python::attach(work).map_err(put_aside).ok()
}

pub fn raise_failure() -> PyResult<()> {
    HAS_FAILED.set(false);
    FAILURE.take().map_or(Ok(()), Err)
}

pub struct State {
    pub object: Py<PyAny>,
    hash: isize,
}

impl State {
    #[inline]
    fn new(object: Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self { hash: object.hash()?, object: object.unbind() })
    }

    /// A string is its own name.
    pub fn name(&self) -> String {
        attempt(|py| Ok(self.object.bind(py).str()?.to_string_lossy().into_owned())).unwrap_or_default()
    }
}

impl Clone for State {
    #[inline]
    fn clone(&self) -> Self {
        Self { object: Python::attach(|py| self.object.clone_ref(py)), hash: self.hash }
    }
}

impl PartialEq for State {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
            && (self.object.is(&other.object) || attempt(|py| self.object.bind(py).eq(&other.object)) == Some(true))
    }
}

impl Eq for State {}

impl Hash for State {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hash.hash(hasher);
    }
}

/// The fields of `hstar.Problem`.
#[derive(FromPyObject)]
pub struct Parts {
    start: Py<PyAny>,
    successors: Py<PyAny>,
    is_goal: Py<PyAny>,
    pub heuristic: Option<Py<PyAny>>,
    claim: Option<String>,
    predecessors: Option<Py<PyAny>>,
    goals: Option<Vec<Py<PyAny>>>,
    pub backward_heuristic: Option<Py<PyAny>>,
}

pub struct Callbacks {
    pub parts: Parts,
    start: State,
    goals: Vec<State>,
    state_bytes: usize,
    settings: Py<Settings>,
    pub token: CancelToken,
    expansions: AtomicU32,
    /// Whether an infinite estimate has been believed with no claim to vouch for it.
    pub has_guessed_dead_end: AtomicBool,
}

fn brief(object: &Bound<'_, PyAny>) -> String {
    object.repr().map(|text| text.to_string_lossy().chars().take(80).collect()).unwrap_or_default()
}

#[inline]
fn amount(value: &Bound<'_, PyAny>, what: impl FnOnce() -> String) -> PyResult<f64> {
    // Asking an integer for a float would make one.
    if value.is_exact_instance_of::<PyInt>()
        && let Ok(whole) = value.extract::<i64>()
    {
        return Ok(whole as f64);
    }
    value.extract().map_err(|error: PyErr| match error.is_instance_of::<PyTypeError>(value.py()) {
        true => PyTypeError::new_err(format!("{} is {}, which is not a number", what(), brief(value))),
        false => error,
    })
}

/// A neighbour `(row, column)` with no cost would pass for the state `row` at the cost `column`.
#[cold]
fn doubt_bare_pair(from: &Bound<'_, PyAny>, to: &Bound<'_, PyAny>) -> PyResult<()> {
    if !(from.cast::<PyTuple>().is_ok_and(|pair| pair.len() == 2) && to.hasattr("__float__")?) {
        return Ok(());
    }
    let note = "the start is a pair, but its successor is a number; a step must be (state, cost), as in ((0, 1), 1)";
    warn(from.py(), [&note.to_owned()])
}

impl Callbacks {
    pub fn new(py: Python<'_>, parts: Parts, settings: Py<Settings>) -> PyResult<Arc<Self>> {
        let state = |object: &Py<PyAny>| State::new(object.bind(py).clone());
        let (start, goals) = (state(&parts.start)?, parts.goals.iter().flatten().map(state).collect::<PyResult<_>>()?);
        let state_bytes = py.import("sys")?.call_method1("getsizeof", (&parts.start,))?.extract()?;
        let (token, expansions, has_guessed_dead_end) = Default::default();
        Ok(Arc::new(Self { parts, start, goals, state_bytes, settings, token, expansions, has_guessed_dead_end }))
    }

    pub fn settings(&self) -> &Settings {
        self.settings.get()
    }

    #[inline]
    fn call<T>(&self, work: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
        attempt(work).or_else(|| {
            self.token.cancel();
            None
        })
    }

    /// Callbacks that are not written in Python would never see a signal or let another thread run.
    fn breathe(&self, py: Python<'_>) -> PyResult<()> {
        let count = self.expansions.load(Relaxed).wrapping_add(1);
        self.expansions.store(count, Relaxed);
        if count.is_multiple_of(1 << 14) {
            py.detach(|| ());
        }
        if self.settings().is_cancelled(py)? {
            self.token.cancel();
        }
        py.check_signals()
    }

    #[inline]
    fn steps(&self, function: &Py<PyAny>, state: &State, out: &mut Successors<'_, State, (), f64>) {
        self.call(|py| {
            self.breathe(py)?;
            let (from, steps) = (state.object.bind(py), fast::call(function.bind(py), &state.object)?);
            let is_first = self.expansions.load(Relaxed) == 1;
            let refuse = |given: &Bound<'_, PyAny>| {
                PyTypeError::new_err(format!(
                    "the steps from {} must be (state, cost) pairs, but there is {}",
                    brief(from),
                    brief(given)
                ))
            };
            let mut push = |step: Bound<'_, PyAny>| {
                let step = step.cast_exact::<PyList>().map(|list| list.to_tuple().into_any()).ok().unwrap_or(step);
                let pair = step
                    .cast_exact::<PyTuple>()
                    .or_else(|_| step.cast())
                    .ok()
                    .filter(|pair| pair.len() == 2)
                    .ok_or_else(|| refuse(&step))?;
                let cost = amount(&*pair.get_borrowed_item(1)?, || format!("the cost of a step from {}", brief(from)))?;
                let to = pair.get_item(0)?;
                if is_first {
                    doubt_bare_pair(from, &to)?;
                }
                out.push((), State::new(to)?, cost);
                Ok(())
            };
            match steps.cast::<PyList>().cloned().or_else(|_| steps.cast::<PyDict>().map(PyDictMethods::items)) {
                Ok(list) => list.iter().try_for_each(push),
                Err(_) if steps.is_none() => Err(refuse(&steps)),
                Err(_) => steps.try_iter()?.try_for_each(|step| push(step?)),
            }
        });
    }

    pub fn score(&self, function: &Py<PyAny>, state: &State, g: f64, h: f64) -> f64 {
        let score = |py: Python<'_>| {
            amount(&function.bind(py).call1((&state.object, g, h))?, || {
                format!("the score of {}", brief(state.object.bind(py)))
            })
        };
        self.call(score).unwrap_or(0.0)
    }
}

impl Space for Callbacks {
    type State = State;
    type Action = ();
    type Cost = f64;

    fn successors(&self, state: &State, out: &mut Successors<'_, State, (), f64>) {
        self.steps(&self.parts.successors, state, out);
    }

    fn heap_bytes(&self) -> usize {
        self.state_bytes
    }

    fn describe(&self, state: &State) -> Option<String> {
        attempt(|py| Ok(brief(state.object.bind(py))))
    }
}

impl Problem for Callbacks {
    fn start(&self) -> State {
        self.start.clone()
    }

    fn is_goal(&self, state: &State) -> bool {
        self.call(|py| fast::call(self.parts.is_goal.bind(py), &state.object)?.is_truthy()) == Some(true)
    }
}

impl Reversible for Callbacks {
    fn predecessors(&self, state: &State, out: &mut Successors<'_, State, (), f64>) {
        self.parts.predecessors.iter().for_each(|function| self.steps(function, state, out));
    }
}

impl KnownGoals for Callbacks {
    fn goals(&self) -> Vec<State> {
        self.goals.clone()
    }
}

/// With no function, it is 0.
pub struct Estimator {
    space: Arc<Callbacks>,
    function: Option<Py<PyAny>>,
    claim: Claim,
}

impl Estimator {
    pub fn new(py: Python<'_>, space: &Arc<Callbacks>, function: Option<&Py<PyAny>>) -> Self {
        let claim = match (function, space.parts.claim.as_deref()) {
            (None, _) | (_, Some("consistent")) => Claim::Consistent,
            (_, Some("admissible")) => Claim::Admissible,
            _ => Claim::Unknown,
        };
        Self { space: Arc::clone(space), function: function.map(|function| function.clone_ref(py)), claim }
    }
}

impl Heuristic<State, f64> for Estimator {
    #[inline]
    fn estimate(&self, state: &State) -> Option<f64> {
        let Some(function) = &self.function else { return Some(0.0) };
        let estimate = self.space.call(|py| {
            let estimate = fast::call(function.bind(py), &state.object)?;
            if estimate.is_exact_instance_of::<PyBool>() {
                let cause =
                    "the heuristic gave True or False: it comes before is_goal, and int() makes 1 or 0 of these";
                return Err(PyTypeError::new_err(cause));
            }
            amount(&estimate, || format!("the estimate for {}", brief(state.object.bind(py))))
        });
        if estimate == Some(f64::INFINITY) && self.claim == Claim::Unknown {
            self.space.has_guessed_dead_end.store(true, Relaxed);
        }
        estimate.or(Some(0.0))
    }

    fn claim(&self) -> Claim {
        self.claim
    }
}
