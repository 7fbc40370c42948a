//! Python names a cell by its row and its column, as NumPy does. Only this file swaps them with x and y.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use hstar::grid::{self, Corners, Error, Movement, Point, Query, ReadOptions, load_map, read_map};
use hstar_lab::grid::{Cells, Entry, Picture, Plan, Queries};
use hstar_lab::{Algorithm, Named};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyInt, PyList, PyTuple};

use crate::convert::{at_index, bad_value, check, fields, warn};
use crate::explain::{Posed, Problems};
use crate::fast;
use crate::settings::{Plain, Settings};
use crate::wait::{interruptibly, promptly};

/// The first query on a larger grid takes too long to be left uninterrupted.
const MOST_CELLS_OF_SMALL_GRID: u64 = 1 << 22;

type Cell = [i64; 2];
/// A start and its goals.
type Ends = (Cell, Vec<Cell>);
/// The cells marked S and G.
type Marks = (Option<(u32, u32)>, Vec<(u32, u32)>);
/// Nearest, adjacent, leave_wall.
type Allowances = (bool, bool, bool);

pub fn name(cell: &Point) -> String {
    format!("{}, {}", cell.y, cell.x)
}

/// A search holds on to the grid that it began with, so an edit from another thread copies it.
#[pyclass(frozen, module = "hstar._native")]
pub struct Grid(Mutex<Arc<grid::Grid>>);

fn movement(moves: i64, corners: &str) -> PyResult<Movement> {
    let corners = Corners::named(corners).map_err(|cause| bad_value(format_args!("corners: {cause}")))?;
    hstar_lab::grid::movement(moves, corners).map_err(bad_value)
}

fn explain(error: &Error) -> String {
    match error {
        Error::BlockedStart(cell) => format!("the start ({}) is a wall; leave_wall=True steps out of it", name(cell)),
        Error::BlockedGoal(cell) => format!(
            "the goal ({}) is a wall; adjacent=True ends next to it, and nearest=True as near as it can",
            name(cell)
        ),
        Error::Cost { cell, cost, .. } => format!("the cell ({}) has {cost:?}, which cannot be a cost", name(cell)),
        other => other.to_string(),
    }
}

fn point(grid: &grid::Grid, [row, column]: Cell) -> Result<Point, String> {
    let (rows, columns) = (grid.height(), grid.width());
    if (0..rows.into()).contains(&row) && (0..columns.into()).contains(&column) {
        return Ok(Point::new(column as u32, row as u32));
    }
    Err(format!("({row}, {column}) is off the grid: a cell is (row, column), and the shape is ({rows}, {columns})"))
}

fn query(
    grid: &grid::Grid,
    (start, goals): &Ends,
    (nearest, adjacent, leave_wall): Allowances,
) -> Result<Query, String> {
    let goals = goals.iter().map(|&goal| point(grid, goal)).collect::<Result<Vec<_>, _>>()?;
    let query = Query::to_any(point(grid, *start)?, goals).nearest(nearest).adjacent(adjacent).leave_wall(leave_wall);
    grid.problem(&query).map_err(|error| explain(&error))?;
    Ok(query)
}

fn entries(grid: &grid::Grid, queries: &[Ends], allowances: Allowances) -> PyResult<Vec<Entry>> {
    let entry = |(at, ends)| {
        Ok(Entry::new(at + 1, Ok(query(grid, ends, allowances).map_err(|cause| at_index(at, queries.len(), cause))?)))
    };
    queries.iter().enumerate().map(entry).collect()
}

fn plan(grid: &grid::Grid, plain: &Plain) -> PyResult<Plan> {
    if plain.method.algorithm == Algorithm::Jps && plain.method.heuristic.is_some() {
        return Err(bad_value("jps takes no heuristic; after prepare() it uses landmarks"));
    }
    let plan = Plan::new(&plain.method, grid.movement(), false).map_err(bad_value)?;
    plan.check(grid).map(|()| plan).map_err(bad_value)
}

/// Rows and columns as 32-bit integers. Most of a query's time would go into making tuples.
fn pack<'py>(py: Python<'py>, cells: Option<&Cells>) -> PyResult<Bound<'py, PyAny>> {
    let Some(path) = cells.map(Cells::path) else { return Ok(py.None().into_bound(py)) };
    let bytes = PyBytes::new_with(py, 8 * (path.step_count() + 1), |bytes| {
        let mut places = bytes.as_chunks_mut::<4>().0.iter_mut();
        path.cells().for_each(|cell| {
            [cell.y, cell.x].into_iter().zip(&mut places).for_each(|(number, place)| *place = number.to_ne_bytes())
        });
        Ok(())
    });
    Ok(bytes?.into_any())
}

#[pyfunction]
pub fn list_cells<'py>(py: Python<'py>, packed: &[u8]) -> PyResult<Bound<'py, PyList>> {
    // Python shares only the integers up to 256, and making the others would take half the time.
    static SHARED: PyOnceLock<Vec<Py<PyInt>>> = PyOnceLock::new();
    let shared = SHARED.get_or_init(py, || (0..4096).map(|number| PyInt::new(py, number).unbind()).collect());
    let cell = |cell: &[[u8; 4]; 2]| match cell.map(u32::from_ne_bytes) {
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

impl Grid {
    fn of(grid: grid::Grid) -> Self {
        Self(Arc::new(grid).into())
    }

    fn lock(&self) -> std::sync::MutexGuard<'_, Arc<grid::Grid>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn get(&self) -> Arc<grid::Grid> {
        Arc::clone(&self.lock())
    }
}

#[pymethods]
impl Grid {
    /// `costs` are 64-bit floats, row by row.
    #[new]
    fn new(py: Python<'_>, costs: &[u8], rows: u32, columns: u32, moves: i64, corners: &str) -> PyResult<Self> {
        let (mut costs, movement) =
            (costs.as_chunks::<8>().0.iter().map(|&bytes| f64::from_ne_bytes(bytes)), movement(moves, corners)?);
        let grid = py.detach(|| grid::Grid::from_costs(columns, rows, |_| costs.next().unwrap_or(f64::NAN)));
        Ok(Self::of(grid.map_err(|error| bad_value(explain(&error)))?.with_movement(movement)))
    }

    /// The grid of a file, or else of `text`.
    #[staticmethod]
    fn read(
        py: Python<'_>,
        path: Option<PathBuf>,
        text: &str,
        wall: Option<f64>,
        moves: i64,
        corners: &str,
    ) -> PyResult<(Self, Marks)> {
        let (options, movement) =
            (wall.into_iter().fold(ReadOptions::new(), ReadOptions::wall), movement(moves, corners)?);
        let map = py.detach(|| match &path {
            Some(path) => {
                load_map(path, &options).map_err(|error| bad_value(format_args!("{}: {error}", path.display())))
            }
            None => read_map(text.as_bytes(), &options).map_err(bad_value),
        })?;
        warn(py, &map.notes)?;
        let cell = |point: Point| (point.y, point.x);
        Ok((
            Self::of(map.grid.with_movement(movement)),
            (map.start.map(cell), map.goals.into_iter().map(cell).collect()),
        ))
    }

    fn shape(&self) -> (u32, u32) {
        let grid = self.get();
        (grid.height(), grid.width())
    }

    fn costs(&self) -> Vec<u8> {
        let grid = self.get();
        let cells = (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| Point::new(x, y)));
        cells.flat_map(|cell| grid.cost(cell).unwrap_or(f64::INFINITY).to_ne_bytes()).collect()
    }

    fn cost(&self, cell: Cell) -> PyResult<f64> {
        let grid = self.get();
        Ok(grid.cost(point(&grid, cell).map_err(bad_value)?).unwrap_or(f64::INFINITY))
    }

    fn set_cost(&self, cell: Cell, cost: f64) -> PyResult<()> {
        let grid = &mut *self.lock();
        let cell = point(grid, cell).map_err(bad_value)?;
        Arc::make_mut(grid).set_cost(cell, cost).map_err(|error| bad_value(explain(&error)))
    }

    /// If another thread edits the grid meanwhile, it stays unprepared.
    fn prepare(&self, py: Python<'_>, settings: &Settings) -> PyResult<()> {
        let (before, mut grid) = (self.get(), self.get());
        let prepared = interruptibly(py, settings, move |plain| {
            let plan = Plan::new(&plain.method, grid.movement(), true).map_err(bad_value)?;
            plan.prepare(Arc::make_mut(&mut grid), &mut plain.request()).map_err(bad_value)?;
            Ok(grid)
        })?;
        let mut now = self.lock();
        if Arc::ptr_eq(&before, &now) {
            *now = prepared;
        }
        Ok(())
    }

    fn solve<'py>(
        &self,
        py: Python<'py>,
        settings: &Settings,
        queries: Vec<Ends>,
        allowances: Allowances,
    ) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        let grid = self.get();
        let is_small =
            queries.len() == 1 && u64::from(grid.width()) * u64::from(grid.height()) <= MOST_CELLS_OF_SMALL_GRID;
        let reports = promptly(py, settings, is_small, move |plain| {
            let (plan, entries, mut reports) =
                (plan(&grid, &plain)?, entries(&grid, &queries, allowances)?, Vec::new());
            hstar_lab::grid::solve(
                (&grid, None),
                &entries,
                &plan,
                &plain.request(),
                None,
                |_| (),
                |mut report| {
                    report.notes.extend_from_slice(plan.notes());
                    reports.push(report);
                    ControlFlow::Continue(())
                },
            );
            Ok(reports)
        })?;
        check(py, &reports)?;
        let convert = |report: &hstar_lab::Report<hstar_lab::grid::Detail>| {
            let partial = report.detail.partial.as_ref().and_then(|partial| partial.path.as_ref());
            fields(py, report, [pack(py, report.detail.path.as_ref().and_then(Option::as_ref))?, pack(py, partial)?])
        };
        reports.iter().map(convert).collect()
    }

    /// A PNG of the map, and of the search for the query if there is one.
    fn picture<'py>(
        &self,
        py: Python<'py>,
        settings: &Settings,
        queries: Vec<Ends>,
        allowances: Allowances,
    ) -> PyResult<Bound<'py, PyAny>> {
        let grid = self.get();
        let png = interruptibly(py, settings, move |plain| {
            let (plan, entries, mut picture) =
                (plan(&grid, &plain)?, entries(&grid, &queries, allowances)?, Picture::new(&grid));
            hstar_lab::grid::solve(
                (&grid, None),
                &entries,
                &plan,
                &plain.request(),
                Some(&mut picture),
                |_| (),
                |_| ControlFlow::Continue(()),
            );
            Ok(picture.png())
        })?;
        png.into_bound_py_any(py)
    }

    fn random_queries(&self, count: usize) -> Vec<[(u32, u32); 2]> {
        let queries = Queries::random(&self.get(), count).into_iter().filter_map(|entry| entry.query.ok());
        queries.map(|query| [query.start(), query.goals()[0]].map(|cell| (cell.y, cell.x))).collect()
    }

    fn pose(&self, queries: Vec<Ends>) -> PyResult<Problems> {
        let grid = self.get();
        let entries = entries(&grid, &queries, Allowances::default())?;
        Ok(Problems(Posed::Grid(grid, entries)))
    }

    fn audit(
        &self,
        py: Python<'_>,
        settings: &Settings,
        goal: Cell,
        against: Vec<String>,
        sample: Option<usize>,
    ) -> PyResult<String> {
        let grid = self.get();
        let query = query(&grid, &(goal, vec![goal]), (false, false, true)).map_err(bad_value)?;
        interruptibly(py, settings, move |plain| {
            let report =
                hstar_lab::grid::audit(&grid, &query, false, name, &plain.audit(against, sample)).map_err(bad_value)?;
            Ok(serde_json::json!(report).to_string())
        })
    }
}
