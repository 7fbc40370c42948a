//! Paths and results, as Python gets them.

use hstar::grid::{Path, PlanePoint, Point};
use hstar_lab::Report;
use hstar_lab::domains::grid::{Cells, Detail, Place, Route};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyInt, PyList, PyTuple};

use super::{Frame, world};
use crate::convert::fields;
use crate::fast;

/// Rows and columns as 32-bit integers. Most of a query's time would go into making tuples.
pub fn pack<'py>(py: Python<'py>, path: Option<&Path>) -> PyResult<Bound<'py, PyAny>> {
    let Some(path) = path else { return Ok(py.None().into_bound(py)) };
    let bytes = PyBytes::new_with(py, 8 * (path.step_count() + 1), |bytes| {
        let mut places = bytes.as_chunks_mut::<4>().0.iter_mut();
        path.cells().for_each(|cell| {
            [cell.y, cell.x].into_iter().zip(&mut places).for_each(|(number, place)| *place = number.to_ne_bytes())
        });
        Ok(())
    });
    Ok(bytes?.into_any())
}

/// At any angle, it is a list of points.
fn pack_route<'py>(py: Python<'py>, route: Option<&Route>) -> PyResult<Bound<'py, PyAny>> {
    match route {
        Some(Route::Steps(path)) => pack(py, Some(path)),
        Some(Route::Lines(path)) => {
            Vec::from_iter(path.points().iter().map(|point| (point.xy()[1], point.xy()[0]))).into_bound_py_any(py)
        }
        None => pack(py, None),
    }
}

pub fn place(py: Python<'_>, place: Place) -> PyResult<Bound<'_, PyAny>> {
    match place {
        Place::Cell(x, y) => (y, x).into_bound_py_any(py),
        Place::Plane(x, y) => (y, x).into_bound_py_any(py),
        Place::Metres(x, y) => (x, y).into_bound_py_any(py),
    }
}

/// The fields of a `GridResult`.
pub fn result<'py>(py: Python<'py>, report: &Report<Detail>) -> PyResult<Bound<'py, PyTuple>> {
    let partial = report.detail.partial.as_ref().and_then(|partial| partial.path.as_ref()).map(Cells::route);
    let path = report.detail.path.as_ref().and_then(Option::as_ref).map(Cells::route);
    let goal = report.detail.goal.filter(|_| path.is_some()).map(|goal| place(py, goal)).transpose()?;
    fields(py, report, [pack_route(py, path)?, pack_route(py, partial)?, goal.into_bound_py_any(py)?])
}

/// Cells, or their positions in a frame.
#[pyfunction]
pub fn list_places<'py>(py: Python<'py>, packed: &[u8], frame: Option<Frame>) -> PyResult<Bound<'py, PyList>> {
    let world = frame.map(world).transpose()?;
    // Python shares only the integers up to 256, and making the others would take half the time.
    static SHARED: PyOnceLock<Vec<Py<PyInt>>> = PyOnceLock::new();
    let shared = SHARED.get_or_init(py, || (0..4096).map(|number| PyInt::new(py, number).unbind()).collect());
    let cell = |cell: &[[u8; 4]; 2]| match cell.map(u32::from_ne_bytes) {
        [row, column] if world.is_some() => place(py, Place::new(Point::new(column, row), world.as_ref())),
        cell if cell.iter().all(|&part| (part as usize) < shared.len()) => {
            fast::pair(cell.map(|part| shared[part as usize].bind(py)))
        }
        [row, column] => (row, column).into_bound_py_any(py),
    };
    let cells = packed.as_chunks::<4>().0.as_chunks::<2>().0;
    let mut list = Vec::with_capacity(cells.len());
    cells.iter().try_for_each(|own| cell(own).map(|pair| list.push(pair)))?;
    PyList::new(py, list)
}

/// The same for the points of a path at any angle, each a centre or a corner.
#[pyfunction]
pub fn list_points(py: Python<'_>, points: Vec<(f64, f64)>, frame: Option<Frame>) -> PyResult<Vec<Bound<'_, PyAny>>> {
    let world = frame.map(world).transpose()?;
    let point = |(row, column): (f64, f64)| {
        let cell = Point::new(column as u32, row as u32);
        if row.fract() == 0.0 { PlanePoint::corner(cell) } else { PlanePoint::centre(cell) }
    };
    points.into_iter().map(|own| place(py, Place::in_plane(point(own), world.as_ref()))).collect()
}
