use hstar::message::{Message, Notes};
use hstar::text::decode;
use hstar_lab::domains::plan::{Detail, Entry, Example, Tasks};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use serde_json::json;

use crate::convert::{check, fields, refusal, warn};
use crate::explain::Problems;
use crate::settings::Settings;
use crate::wait::interruptibly;

#[pyclass(frozen, module = "hstar._native")]
pub struct PlanningTask(Entry);

/// A file's name, or what stands for it, and its content.
type Source = (String, Vec<u8>);

fn in_file(name: &str, fault: Message) -> Message {
    Message::new(format_args!("{name}: {}", fault.text))
}

#[pymethods]
impl PlanningTask {
    #[new]
    fn new(py: Python<'_>, domain: Source, problem: Source) -> PyResult<Self> {
        let placed =
            |fault: Message| in_file(if fault.field == Some("domain") { &domain.0 } else { &problem.0 }, fault);
        let mut notes = Notes::default();
        let entry = py.detach(|| Entry::read(&decode(&domain.1), &decode(&problem.1), &mut notes));
        warn(py, &Vec::from_iter(notes.into_iter().map(placed)))?;
        entry.map(Self).map_err(|fault| refusal(placed(fault)))
    }

    fn name(&self) -> &str {
        &self.0.name
    }

    fn without(&self, predicate: &str) -> PyResult<Self> {
        self.0.without(predicate).map(Self).map_err(refusal)
    }

    fn solve<'py>(&self, py: Python<'py>, settings: &Settings) -> PyResult<Bound<'py, PyTuple>> {
        let mut tasks = Tasks(vec![self.0.clone()]);
        let reports = interruptibly(py, settings, move |mut driver| driver.solve_all(&mut tasks).map_err(refusal))?;
        check(py, &reports)?;
        let Detail { plan, partial, problem, .. } = &reports[0].detail;
        let partial = partial.as_ref().map(|partial| &partial.plan);
        fields(
            py,
            &reports[0],
            [plan.into_bound_py_any(py)?, partial.into_bound_py_any(py)?, problem.into_bound_py_any(py)?],
        )
    }

    /// The command's JSON.
    fn verify(&self, py: Python<'_>, settings: &Settings, plan: Source) -> PyResult<String> {
        let entry = self.0.clone();
        interruptibly(py, settings, move |driver| {
            let found = entry.verify(&decode(&plan.1), &driver.limits());
            Ok(json!(found.map_err(|fault| refusal(in_file(&plan.0, fault)))?).to_string())
        })
    }

    /// The command's JSON, and its text.
    fn explain(&self, py: Python<'_>, settings: &Settings, steps: Source) -> PyResult<(String, String)> {
        let entry = self.0.clone();
        interruptibly(py, settings, move |driver| {
            let found = entry.explain(&decode(&steps.1), &driver.limits()).map_err(refusal)?;
            Ok((json!(found).to_string(), found.to_string()))
        })
    }
}

#[pyfunction]
pub fn pose_tasks(tasks: Vec<(String, PyRef<'_, PlanningTask>)>) -> Problems {
    let named = |(name, task): (String, PyRef<'_, PlanningTask>)| {
        let mut entry = task.0.clone();
        entry.name = name;
        entry
    };
    let tasks = Tasks(tasks.into_iter().map(named).collect());
    Problems::new(move |_| tasks.clone())
}

/// The name, the domain and the problem of each.
#[pyfunction]
pub fn example_tasks() -> Vec<(&'static str, &'static str, &'static str)> {
    Example::ALL.iter().map(|example| (example.name, example.domain, example.problem)).collect()
}
