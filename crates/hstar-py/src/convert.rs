//! Errors and reports, as Python knows them.

use std::collections::BTreeSet;
use std::ffi::CString;
use std::fmt::Display;

use hstar_lab::{Dialect, Named, Report, ReportStatus};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyUserWarning, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

/// With options named as Python names them.
pub fn reword(message: &str) -> String {
    Dialect::new("_", &["--scenario", "--picture"]).reword(message)
}

pub fn bad_value(cause: impl Display) -> PyErr {
    PyValueError::new_err(reword(&cause.to_string()))
}

/// Each note once, as if from the line that called the package.
pub fn warn<'a>(py: Python<'_>, notes: impl IntoIterator<Item = &'a String>) -> PyResult<()> {
    BTreeSet::from_iter(notes).into_iter().take(5).try_for_each(|note| {
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(reword(note)).unwrap_or_default(), 2)
    })
}

/// Raises the first fault of a batch, and passes on its warnings.
pub fn check<D>(py: Python<'_>, reports: &[Report<D>]) -> PyResult<()> {
    match reports.iter().enumerate().find(|report| report.1.status == ReportStatus::Invalid) {
        Some((at, report)) => Err(at_index(at, reports.len(), report.reason.as_deref().unwrap_or_default())),
        None => warn(py, reports.iter().flat_map(|report| &report.notes)),
    }
}

pub fn at_index(at: usize, count: usize, cause: impl Display) -> PyErr {
    if count > 1 { bad_value(format_args!("at index {at}: {cause}")) } else { bad_value(cause) }
}

/// A whole cost is an `int`, as it is in JSON.
pub fn number(py: Python<'_>, number: Option<f64>) -> PyResult<Bound<'_, PyAny>> {
    match number {
        Some(whole) if whole.fract() == 0.0 && whole.abs() < 9e15 => (whole as i64).into_bound_py_any(py),
        other => other.into_bound_py_any(py),
    }
}

/// The fields of `hstar.Result` in their order, and then the domain's `own`.
pub fn fields<'py, D, const N: usize>(
    py: Python<'py>,
    report: &Report<D>,
    own: [Bound<'py, PyAny>; N],
) -> PyResult<Bound<'py, PyTuple>> {
    let common = [
        report.status.name().into_bound_py_any(py)?,
        number(py, report.cost)?,
        report.optimal.into_bound_py_any(py)?,
        number(py, report.lower_bound)?,
        report.reason.as_deref().map(reword).into_bound_py_any(py)?,
        report.expanded.into_bound_py_any(py)?,
        report.generated.into_bound_py_any(py)?,
        report.reopened.into_bound_py_any(py)?,
        report.iterations.into_bound_py_any(py)?,
        report.peak_frontier.into_bound_py_any(py)?,
        report.seconds.into_bound_py_any(py)?,
        report.algorithm.as_deref().into_bound_py_any(py)?,
        report.heuristic.as_deref().into_bound_py_any(py)?,
    ];
    PyTuple::new(py, Vec::from_iter(common.into_iter().chain(own)))
}
