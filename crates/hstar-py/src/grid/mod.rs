//! Python names a cell by its row and its column, as NumPy does. Only this folder swaps them with x and y.

mod field;
mod paths;
mod search;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

pub use field::Field;
use hstar::grid::{self, MapFile, Point, Query, World, load_map, read_map};
use hstar_lab::Report;
use hstar_lab::domains::grid::{Detail, Entry, MapOptions, Notation, Place, Queries, RuleOptions, cost_fault};
use hstar_lab::driver::{Domain, Driver, FieldEnds};
pub use paths::{list_places, list_points};
use paths::{place, result};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
pub use search::{GridSearch, Replanner};

use crate::convert::{Keywords, at_index, bad_value, check_unless, refusal, refusal_in, warn};
use crate::explain::Problems;
use crate::settings::{Settings, read_options};
use crate::wait::{interruptibly, promptly};

/// The first query on a larger grid takes too long to be left uninterrupted.
const MOST_CELLS_OF_SMALL_GRID: u64 = 1 << 22;

type Cell = [i64; 2];
/// A start and its goals.
type Ends = (Cell, Vec<Cell>);
/// The cells marked S and G.
type Marks = (Option<(u32, u32)>, Vec<(u32, u32)>);
/// Nearest, adjacent, leave_wall.
type Relaxations = (bool, bool, bool);
/// The side of a cell, the x and y of the bottom left corner, and the yaw.
type Placement = (f64, f64, f64, f64);
/// That, with the rows and the columns.
type Frame = (Placement, (u32, u32));

/// A search holds on to the grid that it began with, so an edit from another thread copies it.
#[pyclass(frozen, module = "hstar._native")]
pub struct Grid(Mutex<Queries>);

fn world(((resolution, x, y, yaw), (rows, columns)): Frame) -> PyResult<World> {
    World::new(resolution, [x, y], yaw, [columns, rows])
        .ok_or_else(|| bad_value("a world's numbers must be finite, and its resolution above 0"))
}

fn floats(bytes: &[u8]) -> impl Iterator<Item = f64> {
    bytes.as_chunks::<8>().0.iter().map(|&bytes| f64::from_ne_bytes(bytes))
}

fn point_within([rows, columns]: [u32; 2], [row, column]: Cell) -> Result<Point, String> {
    if (0..rows.into()).contains(&row) && (0..columns.into()).contains(&column) {
        return Ok(Point::new(column as u32, row as u32));
    }
    Err(format!("({row}, {column}) is off the grid: a cell is (row, column), and the shape is ({rows}, {columns})"))
}

fn point(grid: &grid::Grid, cell: Cell) -> Result<Point, String> {
    point_within([grid.height(), grid.width()], cell)
}

fn query(
    grid: &grid::Grid,
    (start, goals): &Ends,
    (nearest, adjacent, leave_wall): Relaxations,
) -> Result<Query, String> {
    let goals = goals.iter().map(|&goal| point(grid, goal)).collect::<Result<Vec<_>, _>>()?;
    Ok(Query::to_any(point(grid, *start)?, goals).nearest(nearest).adjacent(adjacent).leave_wall(leave_wall))
}

/// The first bad query is raised before any is searched.
fn load(map: &Queries, every: &[Ends], relaxations: Relaxations) -> PyResult<Queries> {
    let grid = &map.grid;
    let mut queries = map.sharing_memory(Vec::new());
    for (at, ends) in every.iter().enumerate() {
        let refuse = |cause: String| at_index(at, every.len(), cause);
        let query = query(grid, ends, relaxations).map_err(refuse)?;
        grid.problem(&query).map_err(|error| refuse(queries.explain(&error).worded(&Keywords)))?;
        queries.entries.push(Entry::new(at + 1, Ok(query)));
    }
    Ok(queries)
}

/// A bad query gets a report that says why.
fn load_all(map: &Queries, every: &[Ends], relaxations: Relaxations) -> Queries {
    let entry = |(ends, line)| Entry::new(line, query(&map.grid, ends, relaxations).map_err(Into::into));
    map.sharing_memory(every.iter().zip(1..).map(entry).collect())
}

fn solve(queries: &mut Queries, mut driver: Driver) -> PyResult<Vec<Report<Detail>>> {
    hstar_lab::domains::grid::refuse_guided_jps(&driver.request.method).map_err(refusal)?;
    driver.solve_all(queries).map_err(refusal)
}

impl Grid {
    fn of(py: Python<'_>, map: MapFile, rules: &str, uses_world: bool) -> PyResult<Self> {
        let rules = read_options::<RuleOptions>(rules)?;
        let map = py.detach(|| rules.apply(map, uses_world)).map_err(refusal)?;
        warn(py, map.remarks.iter())?;
        let mut queries = Queries::under(map.grid, &rules);
        queries.notation = Notation::ByRowAndColumn;
        queries.placement = map.world;
        queries.world = map.world.filter(|_| uses_world);
        Ok(Self(queries.into()))
    }

    fn lock(&self) -> std::sync::MutexGuard<'_, Queries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The map, with no query.
    fn get(&self) -> Queries {
        self.lock().sharing_memory(Vec::new())
    }

    fn grid(&self) -> Arc<grid::Grid> {
        Arc::clone(&self.lock().grid)
    }

    /// `map` is its own. Unless it `goes_on`, a bad query is raised.
    fn answer<'py>(
        &self,
        py: Python<'py>,
        map: Queries,
        settings: &Settings,
        (queries, relaxations): (Vec<Ends>, Relaxations),
        goes_on: bool,
    ) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        let is_small = queries.len() == 1 && self.is_small();
        let reports = promptly(py, settings, is_small, move |driver| {
            let mut queries =
                if goes_on { load_all(&map, &queries, relaxations) } else { load(&map, &queries, relaxations)? };
            solve(&mut queries, driver)
        })?;
        check_unless(py, &reports, goes_on)?;
        reports.iter().map(|report| result(py, report)).collect()
    }

    fn is_small(&self) -> bool {
        let (rows, columns) = self.shape();
        u64::from(rows) * u64::from(columns) <= MOST_CELLS_OF_SMALL_GRID
    }
}

#[pymethods]
impl Grid {
    /// `costs` are 64-bit floats, row by row.
    #[new]
    fn new(
        py: Python<'_>,
        costs: &[u8],
        shape: (u32, u32),
        rules: &str,
        placement: Option<Placement>,
        uses_world: bool,
    ) -> PyResult<Self> {
        let mut costs = floats(costs);
        let grid =
            py.detach(|| grid::Grid::from_costs_with_zeros(shape.1, shape.0, |_| costs.next().unwrap_or(f64::NAN)));
        let mut map = MapFile::from(grid.map_err(|error| refusal(cost_fault(&error, Notation::ByRowAndColumn)))?);
        map.world = placement.map(|placement| world((placement, shape))).transpose()?;
        Self::of(py, map, rules, uses_world)
    }

    /// The grid of a file, or else of `content`.
    #[staticmethod]
    fn read(
        py: Python<'_>,
        path: Option<PathBuf>,
        content: &[u8],
        reading: &str,
        rules: &str,
        placement: Option<Placement>,
        uses_world: bool,
    ) -> PyResult<(Self, Marks)> {
        let options = read_options::<MapOptions>(reading)?.read_options().map_err(refusal)?;
        let mut map = py.detach(|| match &path {
            Some(path) => load_map(path, &options).map_err(|error| refusal_in(path.display(), error)),
            None => read_map(content, &options).map_err(refusal),
        })?;
        let shape = (map.grid.height(), map.grid.width());
        map.world = placement.map(|placement| world((placement, shape))).transpose()?.or(map.world);
        let cell = |point: &Point| (point.y, point.x);
        let marks = (map.start.as_ref().map(cell), map.goals.iter().map(cell).collect());
        Ok((Self::of(py, map, rules, uses_world)?, marks))
    }

    /// As JSON: the options that give its costs their rule again.
    fn rules(&self) -> String {
        serde_json::json!(RuleOptions::of(&self.lock())).to_string()
    }

    fn describe(&self) -> String {
        self.lock().rule()
    }

    fn placement(&self) -> Option<Placement> {
        self.lock().placement.map(|world| (world.resolution(), world.origin()[0], world.origin()[1], world.yaw()))
    }

    fn is_raster(&self) -> bool {
        self.lock().placement.is_some_and(|world| world.is_raster())
    }

    /// `None` if the position is off the map.
    fn cell_at(&self, position: [f64; 2]) -> Option<(u32, u32)> {
        self.lock().placement?.cell(position).map(|cell| (cell.y, cell.x))
    }

    fn position<'py>(&self, py: Python<'py>, cell: Cell) -> PyResult<Bound<'py, PyAny>> {
        let map = self.get();
        place(py, Place::new(point(&map.grid, cell).map_err(bad_value)?, map.placement.as_ref()))
    }

    /// In cells, as 64-bit floats.
    fn clearances(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        let grid = self.grid();
        let clearances = py.detach(|| grid.clearances()).map_err(bad_value)?;
        Ok(clearances.into_iter().flat_map(f64::to_ne_bytes).collect())
    }

    fn field<'py>(
        &self,
        py: Python<'py>,
        settings: &Settings,
        sources: Vec<Cell>,
        goals: Vec<Cell>,
        slack: Option<f64>,
    ) -> PyResult<(Field, Bound<'py, PyTuple>)> {
        let map = self.get();
        let points = |cells: Vec<Cell>| Result::from_iter(cells.into_iter().map(|cell| point(&map.grid, cell)));
        let ends =
            FieldEnds { from: points(sources).map_err(bad_value)?, to: points(goals).map_err(bad_value)?, slack };
        let work = move |driver: Driver| driver.field(&map, ends).map_err(refusal);
        let (field, report) = if self.is_small() && settings.cancel.is_none() {
            py.detach(|| work(settings.driver.clone()))
        } else {
            interruptibly(py, settings, work)
        }?;
        Ok((field.into(), field::fields_of(py, report)?))
    }

    fn search(&self, ends: Ends, relaxations: Relaxations) -> PyResult<GridSearch> {
        GridSearch::new(load(&self.get(), &[ends], relaxations)?)
    }

    fn replanner(&self) -> PyResult<Replanner> {
        Replanner::new(self)
    }

    fn has_line_of_sight(&self, cells: [Cell; 2]) -> PyResult<bool> {
        let map = self.get();
        let [from, to] = cells.map(|cell| point(&map.grid, cell).map_err(bad_value));
        map.has_line_of_sight(from?, to?).map_err(refusal)
    }

    fn shape(&self) -> (u32, u32) {
        let grid = self.grid();
        (grid.height(), grid.width())
    }

    fn costs(&self) -> Vec<u8> {
        let grid = self.grid();
        let cells = (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| Point::new(x, y)));
        cells.flat_map(|cell| grid.cost(cell).unwrap_or(f64::INFINITY).to_ne_bytes()).collect()
    }

    fn cost(&self, cell: Cell) -> PyResult<f64> {
        let grid = self.grid();
        Ok(grid.cost(point(&grid, cell).map_err(bad_value)?).unwrap_or(f64::INFINITY))
    }

    fn set_cost(&self, cell: Cell, cost: f64) -> PyResult<()> {
        let mut map = self.lock();
        let cell = point(&map.grid, cell).map_err(bad_value)?;
        map.set_cost(cell, cost).map_err(refusal)
    }

    /// `costs` are 64-bit floats, row by row.
    fn patch(&self, top_left: Cell, columns: u32, costs: &[u8]) -> PyResult<()> {
        let mut map = self.lock();
        let top_left = point(&map.grid, top_left).map_err(bad_value)?;
        map.patch(top_left, columns, &Vec::from_iter(floats(costs))).map_err(refusal)
    }

    /// If another thread edits the grid meanwhile, it stays as it was.
    fn prepare(&self, py: Python<'_>, settings: &Settings, is_live: bool) -> PyResult<()> {
        let mut queries = self.get();
        queries.is_live = is_live;
        let before = Arc::clone(&queries.grid);
        let prepared = interruptibly(py, settings, move |driver| {
            driver.prepare_tuned(&mut queries).map_err(refusal)?;
            Ok(queries.grid)
        })?;
        let mut now = self.lock();
        if Arc::ptr_eq(&before, &now.grid) {
            now.grid = prepared;
        }
        Ok(())
    }

    fn solve<'py>(
        &self,
        py: Python<'py>,
        settings: &Settings,
        queries: Vec<Ends>,
        relaxations: Relaxations,
        goes_on: bool,
    ) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        self.answer(py, self.get(), settings, (queries, relaxations), goes_on)
    }

    /// A PNG of the map, and of the search for the query if there is one.
    fn picture<'py>(
        &self,
        py: Python<'py>,
        settings: &Settings,
        queries: Vec<Ends>,
        relaxations: Relaxations,
    ) -> PyResult<Bound<'py, PyAny>> {
        let grid = self.get();
        let png = interruptibly(py, settings, move |driver| {
            let mut queries = load(&grid, &queries, relaxations)?;
            queries.draws = true;
            solve(&mut queries, driver)?;
            Ok(queries.into_picture().png())
        })?;
        png.into_bound_py_any(py)
    }

    fn random_queries(&self, count: usize) -> Vec<[(u32, u32); 2]> {
        let mut random = self.get();
        random.randomise(count);
        let queries = random.entries.into_iter().filter_map(|entry| entry.query.ok());
        queries.map(|query| [query.start(), query.goals()[0]].map(|cell| (cell.y, cell.x))).collect()
    }

    /// An audit needs no starts of the user's. A sheet names a cell `by_x_and_y`.
    #[pyo3(signature = (queries, has_starts, by_x_and_y = false))]
    fn pose(&self, queries: Vec<Ends>, has_starts: bool, by_x_and_y: bool) -> PyResult<Problems> {
        let grid = self.get();
        let entries = load(&grid, &queries, (false, false, !has_starts))?.entries;
        Ok(Problems::new(move |_| {
            let mut queries = grid.sharing_memory(entries.clone());
            queries.world = None;
            queries.has_starts = has_starts;
            if by_x_and_y {
                queries.notation = Notation::ByXAndY;
            }
            queries
        }))
    }
}
