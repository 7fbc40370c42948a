use std::sync::{Arc, Mutex, PoisonError};

use hstar_lab::domains::grid::{Queries, SharedReplanner, TunedSearch};
use hstar_lab::driver::Driver;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::{Ends, Grid, Relaxations, result};
use crate::convert::{check, refusal};
use crate::settings::Settings;
use crate::wait::interruptibly;

/// The tuned solver, a slice at a time.
#[pyclass(frozen, module = "hstar._native")]
pub struct GridSearch(Arc<(Queries, Mutex<TunedSearch>)>);

impl GridSearch {
    pub fn new(queries: Queries) -> PyResult<Self> {
        let search = queries.begin_tuned().map_err(refusal)?;
        Ok(Self(Arc::new((queries, search.into()))))
    }
}

#[pymethods]
impl GridSearch {
    /// Gives the result so far, and whether it can go on.
    fn advance<'py>(&self, py: Python<'py>, settings: &Settings) -> PyResult<(Bound<'py, PyTuple>, bool)> {
        const MOST_SECONDS_WITHOUT_THREAD: f64 = 0.05;
        let shared = Arc::clone(&self.0);
        let slice = move |mut driver: Driver| {
            let (queries, search) = &*shared;
            let plan = driver.plan_slices(&mut queries.sharing_memory(Vec::new())).map_err(refusal)?;
            let search = &mut *search.lock().unwrap_or_else(PoisonError::into_inner);
            Ok(driver.slice(&plan, &mut queries.resume(search)))
        };
        let report = match settings.driver.request.limits.time_limit {
            Some(..=MOST_SECONDS_WITHOUT_THREAD) => py.detach(|| slice(settings.driver.clone())),
            _ => interruptibly(py, settings, slice),
        }?;
        check(py, std::slice::from_ref(&report))?;
        Ok((result(py, &report)?, report.pause.is_some()))
    }
}

/// The memory of one agent's searches.
#[pyclass(frozen, module = "hstar._native")]
pub struct Replanner(SharedReplanner);

impl Replanner {
    pub fn new(grid: &Grid) -> PyResult<Self> {
        let memory = SharedReplanner::default();
        grid.get().replanning(&memory).map(|_| Self(memory)).map_err(refusal)
    }
}

#[pymethods]
impl Replanner {
    fn solve<'py>(
        &self,
        py: Python<'py>,
        grid: &Grid,
        settings: &Settings,
        ends: Ends,
        relaxations: Relaxations,
    ) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        grid.answer(py, grid.get().replanning(&self.0).map_err(refusal)?, settings, (vec![ends], relaxations), false)
    }
}
