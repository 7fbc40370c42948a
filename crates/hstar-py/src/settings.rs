//! A call's options and limits.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use hstar::search::CancelToken;
use hstar::tiles::{Solver, TableCache};
use hstar_lab::{Allowance, Method, Request, audit, machine};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use serde::de::DeserializeOwned;

use crate::convert::bad_value;

#[pyclass(frozen, module = "hstar._native")]
pub struct Settings {
    pub plain: Plain,
    /// Anything with `is_set()`.
    pub cancel: Option<Py<PyAny>>,
}

/// The part that needs no GIL.
#[derive(Clone)]
pub struct Plain {
    pub method: Method,
    pub allowance: Allowance,
    pub memory: u64,
    pub threads: usize,
}

/// Options come as JSON, so that their names and values are read where the other fronts' are.
pub fn read_options<T: DeserializeOwned>(json: &str) -> PyResult<T> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(|error| {
        let text = error.inner().to_string();
        let cause = format!("{}: {}", error.path(), text.rsplit_once(" at line ").map_or(&*text, |parts| parts.0));
        if text.starts_with("invalid type") { PyTypeError::new_err(cause) } else { bad_value(cause) }
    })
}

#[pymethods]
impl Settings {
    #[new]
    fn new(
        method: &str,
        time_limit: Option<f64>,
        node_limit: Option<u64>,
        cost_limit: Option<f64>,
        memory_limit: Option<u64>,
        threads: Option<usize>,
        cancel: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let mut allowance = Allowance::default();
        allowance.time = time_limit.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        (allowance.expansions, allowance.cost) = (node_limit, cost_limit);
        let (memory, threads) =
            (memory_limit.unwrap_or_else(machine::memory), threads.unwrap_or_else(machine::threads));
        Ok(Self { plain: Plain { method: read_options(method)?, allowance, memory, threads }, cancel })
    }
}

impl Settings {
    pub fn is_cancelled(&self, py: Python<'_>) -> PyResult<bool> {
        self.cancel.as_ref().map_or(Ok(false), |event| event.bind(py).call_method0("is_set")?.is_truthy())
    }
}

impl Plain {
    pub fn cancelled_by(&self, token: CancelToken) -> Self {
        let mut plain = self.clone();
        plain.allowance.cancel = token;
        plain
    }

    pub fn request(&self) -> Request {
        let mut request = Request::default();
        (request.allowance, request.threads, request.memory) =
            (self.allowance.clone(), self.threads, Some(self.memory));
        request
    }

    pub fn audit(&self, against: Vec<String>, sample: Option<usize>) -> audit::Request {
        let mut request = audit::Request::default();
        (request.heuristic, request.against, request.sample) = (self.method.heuristic.clone(), against, sample);
        (request.seed, request.allowance) = (self.method.seed.unwrap_or(0), self.allowance.clone());
        request.memory = Some(self.memory);
        request
    }

    /// The last solver is kept, so that its tables serve the next call.
    pub fn solver(&self) -> Arc<Solver> {
        type Key = (usize, u64, Option<std::path::PathBuf>);
        static LAST: Mutex<Option<(Key, Arc<Solver>)>> = Mutex::new(None);
        let (cache, mut last) = (TableCache::standard(), LAST.lock().unwrap_or_else(PoisonError::into_inner));
        let key = (self.threads, self.memory, cache.as_ref().map(|cache| cache.folder().to_owned()));
        last.take_if(|last| last.0 != key);
        let new = || {
            cache.into_iter().fold(Solver::new().timed().threads(self.threads).memory_limit(self.memory), Solver::cache)
        };
        Arc::clone(&last.get_or_insert_with(|| (key, new().into())).1)
    }
}
