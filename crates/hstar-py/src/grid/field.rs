use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::OnceLock;

use hstar_lab::domains::grid::{FieldFormat, GridField, Values};
use hstar_lab::driver::FieldReport;
use hstar_lab::request::Named;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::paths::pack;
use super::{Cell, Grid, point_within};
use crate::convert::{bad_value, format_of, number, refusal, write_file};
use crate::settings::Settings;

#[pyclass(module = "hstar._native")]
pub struct Field {
    found: GridField,
    /// If the field has no array of all its costs.
    costs: OnceLock<Vec<f64>>,
}

impl From<GridField> for Field {
    fn from(found: GridField) -> Self {
        Self { found, costs: OnceLock::new() }
    }
}

impl Field {
    fn point(&self, cell: Cell) -> PyResult<hstar::grid::Point> {
        point_within([self.found.field.height(), self.found.field.width()], cell).map_err(bad_value)
    }
}

/// What a `GridField` tells of itself.
pub fn fields_of(py: Python<'_>, report: FieldReport) -> PyResult<Bound<'_, PyTuple>> {
    let costs = (number(py, report.max_cost)?, number(py, report.least_cost)?);
    (report.status.name(), report.reason, report.reached, costs.0, costs.1, report.seconds).into_pyobject(py)
}

#[pymethods]
impl Field {
    fn copy(&self) -> Self {
        self.found.clone().into()
    }

    /// Nothing may be using the memory at its address.
    fn mend<'py>(&mut self, py: Python<'py>, grid: &Grid, settings: &Settings) -> PyResult<Bound<'py, PyTuple>> {
        let map = grid.get();
        self.costs.take();
        let (_, report) = py.detach(|| map.mend(&settings.driver, &mut self.found)).map_err(refusal)?;
        fields_of(py, report)
    }

    /// Of the costs, row by row. They stay there unchanged until the field is mended or dropped.
    fn address(&self) -> usize {
        let costs = match self.costs.get().map_or_else(|| self.found.field.costs(), Cow::from) {
            Cow::Borrowed(costs) => costs,
            Cow::Owned(costs) => self.costs.get_or_init(|| costs),
        };
        costs.as_ptr().expose_provenance()
    }

    fn cost(&self, cell: Cell) -> PyResult<f64> {
        Ok(self.found.field.cost(self.point(cell)?).unwrap_or(f64::INFINITY))
    }

    fn direction(&self, cell: Cell) -> PyResult<Option<(i32, i32)>> {
        Ok(self.found.field.direction(self.point(cell)?).map(|step| (step.offset().1, step.offset().0)))
    }

    fn path<'py>(&self, py: Python<'py>, cell: Cell) -> PyResult<Bound<'py, PyAny>> {
        pack(py, self.found.field.path(self.point(cell)?).as_ref())
    }

    /// The rows and columns of the cells that have a cost, as 32-bit integers.
    fn cells(&self) -> Vec<u8> {
        self.found.field.cells().flat_map(|(cell, _)| [cell.y, cell.x]).flat_map(u32::to_ne_bytes).collect()
    }

    /// Two signed bytes for each cell.
    fn directions(&self) -> Vec<u8> {
        let field = &self.found.field;
        let mut steps = vec![[0; 2]; field.width() as usize * field.height() as usize];
        for (cell, _) in field.cells() {
            let (dx, dy) = field.direction(cell).map_or((0, 0), |step| step.offset());
            steps[(cell.y * field.width() + cell.x) as usize] = [dy as u8, dx as u8];
        }
        steps.into_flattened()
    }

    fn nearest(&self) -> Vec<u8> {
        self.found.field.nearest_sources().into_iter().flat_map(i32::to_ne_bytes).collect()
    }

    /// To `path`, or else into the bytes that it gives.
    fn write(
        &self,
        py: Python<'_>,
        path: Option<PathBuf>,
        ending: &str,
        values: &str,
        grid: &Grid,
    ) -> PyResult<Vec<u8>> {
        let format = format_of(FieldFormat::ALL, ending)?;
        let values = Values::named(values).map_err(|cause| bad_value(format_args!("values: {cause}")))?;
        let map = grid.get();
        format.check(values, &map).map_err(refusal)?;
        let mut bytes = Vec::new();
        py.detach(|| match path {
            Some(path) => write_file(&path, |out| self.found.write(out, format, values, &map.grid)),
            None => self.found.write(&mut bytes, format, values, &map.grid),
        })?;
        Ok(bytes)
    }
}
