//! Errors and reports, as Python knows them.

use std::collections::BTreeSet;
use std::ffi::CString;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use hstar::message::{Message, Value, Wording};
use hstar::whole_file::WholeFile;
use hstar_lab::request::Named;
use hstar_lab::{Report, ReportStatus};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyUserWarning, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

/// Options as keyword arguments.
pub struct Keywords;

impl Wording for Keywords {
    fn option(&self, name: &str, value: &Value) -> Option<String> {
        Some(match (name, value) {
            ("scenario" | "picture", _) => return None,
            ("from", _) => "source".to_owned(),
            (_, Value::Any) => name.to_owned(),
            (_, Value::On) => format!("{name}=True"),
            ("wall" | "moves", Value::Text(number)) => format!("{name}={number}"),
            ("ends", Value::Text(pair)) => format!("{name}=({})", pair.replace(',', ", ")),
            (_, Value::Text(text)) => format!("{name}={}", serde_json::json!(text)),
        })
    }
}

pub fn bad_value(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn refusal(fault: impl Into<Message>) -> PyErr {
    bad_value(fault.into().worded(&Keywords))
}

/// The same for a fault in a file.
pub fn refusal_in(file: impl Display, fault: impl Into<Message>) -> PyErr {
    bad_value(format_args!("{file}: {}", fault.into().worded(&Keywords)))
}

/// The same error, with the file's name.
pub fn of_file(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

pub fn write_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let written = WholeFile::create(path).and_then(|mut file| write(&mut file).and_then(|()| file.commit()));
    written.map_err(|error| of_file(path, &error))
}

#[pyfunction]
pub fn write_bytes(path: PathBuf, content: &[u8]) -> PyResult<()> {
    Ok(write_file(&path, |out| out.write_all(content))?)
}

/// Of a field's formats, each with its name and its ending, the one with this ending.
pub fn format_of<T: Copy>(formats: &[(&str, &str, T)], ending: &str) -> PyResult<T> {
    formats.iter().find(|choice| choice.1 == ending).map(|choice| choice.2).ok_or_else(|| {
        let endings = Vec::from_iter(formats.iter().map(|choice| choice.1)).join(", ");
        bad_value(format_args!("a field's file must end in one of {endings}"))
    })
}

/// Each note once, as if from the line that called the package.
pub fn warn<'a>(py: Python<'_>, notes: impl IntoIterator<Item = &'a Message>) -> PyResult<()> {
    BTreeSet::from_iter(notes.into_iter().map(|note| note.worded(&Keywords))).into_iter().take(5).try_for_each(|note| {
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(note).unwrap_or_default(), 2)
    })
}

/// Raises the first fault of a batch, and passes on its warnings.
pub fn check<D>(py: Python<'_>, reports: &[Report<D>]) -> PyResult<()> {
    match reports.iter().enumerate().find(|(_, report)| report.status == ReportStatus::Invalid) {
        Some((at, report)) => Err(at_index(at, reports.len(), report.reason.as_deref().unwrap_or_default())),
        None => warn(py, reports.iter().flat_map(|report| report.notes.iter())),
    }
}

/// The same, but a batch that `goes_on` keeps its faults in its reports.
pub fn check_unless<D>(py: Python<'_>, reports: &[Report<D>], goes_on: bool) -> PyResult<()> {
    if goes_on { warn(py, reports.iter().flat_map(|report| report.notes.iter())) } else { check(py, reports) }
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
        report.reason.as_deref().into_bound_py_any(py)?,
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
