//! `Grid`.

use hstar::grid::{Direction, Field, Grid, MapFile, Mended, Point, Query, ReadOptions, read_map, read_numbers};
use hstar_lab::Report;
use hstar_lab::domains::grid::{
    Cells, Detail, Entry, GridField, MapOptions, Queries, Route, RuleOptions, SharedReplanner,
};
use hstar_lab::driver::{Driver, FieldEnds, FieldReport};
use hstar_lab::request::{Fault, Kind, Named};
use hstar_wasm::boundary::floats;
use hstar_wasm::options::{Options, Refusal};
use hstar_wasm::replies::{self, Answer, reply, worded};
use hstar_wasm::slices::Slice;
use hstar_wasm::slots::Slots;
use serde::Deserialize;

hstar_wasm::module!(|json, data| replies::answer(json, |call| answer(call, data)));
hstar_wasm::sliced_search!(Search, Queries);

thread_local! {
    /// Each keeps the memory of its last search for the next.
    static GRIDS: Slots<Queries> = Slots::default();
    static SEARCHES: Slots<Search> = Slots::default();
    static REPLANNERS: Slots<SharedReplanner> = Slots::default();
    /// Only those that have been mended.
    static FIELDS: Slots<GridField> = Slots::default();
}

type Cell = [i64; 2];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Call {
    /// A width and a height. The bytes are a `Float64Array`.
    New(u32, u32, Options),
    /// The bytes are a file.
    Read(Options),
    Cost(usize, Cell),
    /// `None` makes a wall.
    SetCost(usize, Cell, Option<f64>),
    Costs(usize),
    /// Its top left cell and its width. The bytes are a `Float64Array`.
    Patch(usize, Cell, u32, Options),
    Sight(usize, Cell, Cell),
    Prepare(usize, Options),
    Replanner(usize),
    /// A replanner, and what `Solve` has.
    Replan(usize, (usize, Cell, Vec<Cell>, Options)),
    Solve(usize, Cell, Vec<Cell>, Options),
    Search(usize, Cell, Vec<Cell>, Options),
    /// Its sources and its goals, and whether to keep it for mending.
    Field(usize, Vec<Cell>, Vec<Cell>, Options, bool),
    /// A grid and its field.
    Mend(usize, usize),
    Advance(usize, Options),
    Free(usize),
    FreeSearch(usize),
    FreeReplanner(usize),
    FreeField(usize),
}

fn answer(call: Call, data: &[u8]) -> Answer {
    match call {
        Call::New(width, height, options) => {
            let mut costs = floats(data);
            add(options, |reading| read_numbers(width, height, reading, |_| costs.next().unwrap_or(f64::NAN)))
        }
        Call::Read(options) => add(options, |reading| read_map(data, reading)),
        Call::Cost(slot, cell) => reply(with(slot, |own| Ok(own.grid.cost(point(&own.grid, cell)?)))?),
        Call::SetCost(slot, cell, cost) => reply(with(slot, |own| {
            let cell = point(&own.grid, cell)?;
            own.set_cost(cell, cost.unwrap_or(f64::INFINITY))
        })?),
        Call::Costs(slot) => {
            Ok((reply(())?.0, with(slot, |own| Ok(costs(&own.grid).flat_map(f64::to_le_bytes).collect()))?))
        }
        Call::Patch(slot, top_left, width, options) => patch(slot, top_left, width, data, options),
        Call::Sight(slot, from, to) => {
            reply(with(slot, |own| own.has_line_of_sight(point(&own.grid, from)?, point(&own.grid, to)?))?)
        }
        Call::Prepare(slot, mut options) => {
            let is_live = options.switch("live")?;
            options.finish()?;
            let driver = Options::default().driver()?;
            reply(with(slot, |own| {
                own.is_live = is_live;
                driver.prepare_tuned(own)
            })?)
        }
        Call::Replanner(slot) => {
            let memory = SharedReplanner::default();
            with(slot, |own| own.sharing_memory(Vec::new()).replanning(&memory))?;
            reply(REPLANNERS.with(|all| all.add(memory)))
        }
        Call::Replan(replanner, (slot, start, goals, options)) => {
            let (mut driver, entry) = pose(slot, start, &goals, options)?;
            let queries = with(slot, |own| Ok(own.sharing_memory(vec![entry])))?;
            let mut queries = REPLANNERS.with(|all| all.with(replanner, |memory| queries.replanning(memory)))?;
            result(&mut driver.solve_all(&mut queries)?[0])
        }
        Call::Solve(slot, start, goals, options) => {
            let (mut driver, entry) = pose(slot, start, &goals, options)?;
            let mut reports = with(slot, |own| {
                own.entries = vec![entry];
                driver.solve_all(own)
            })?;
            result(&mut reports[0])
        }
        Call::Search(slot, start, goals, options) => {
            let (driver, entry) = pose(slot, start, &goals, options)?;
            let search = Search::new(with(slot, |own| Ok(own.sharing_memory(vec![entry])))?, driver)?;
            reply(SEARCHES.with(|searches| searches.add(search)))
        }
        Call::Field(slot, from, to, options, is_kept) => field(slot, [&from, &to], options, is_kept),
        Call::Mend(slot, field) => mend(slot, field),
        Call::Advance(slot, options) => {
            let slice = Slice::read(options)?;
            result(&mut SEARCHES.with(|searches| searches.with(slot, |search| Ok(search.advance(slice))))?)
        }
        Call::Free(slot) => GRIDS.with(|own| own.remove(slot)),
        Call::FreeSearch(slot) => SEARCHES.with(|own| own.remove(slot)),
        Call::FreeReplanner(slot) => REPLANNERS.with(|own| own.remove(slot)),
        Call::FreeField(slot) => FIELDS.with(|own| own.remove(slot)),
    }
}

fn with<R>(slot: usize, work: impl FnOnce(&mut Queries) -> Result<R, Fault>) -> Result<R, Fault> {
    GRIDS.with(|grids| grids.with(slot, work))
}

fn add(mut options: Options, read: impl FnOnce(&ReadOptions) -> Result<MapFile, hstar::text::ReadError>) -> Answer {
    let rules = options.table::<RuleOptions>()?;
    let reading = options.table::<MapOptions>()?.read_options()?;
    options.finish()?;
    let map = rules.apply(read(&reading)?, false)?;
    let pair = |cell: Point| [cell.x, cell.y];
    let size = [map.grid.width(), map.grid.height()];
    let slot = GRIDS.with(|grids| grids.add(Queries::under(map.grid, &rules)));
    reply((slot, size, map.start.map(pair), Vec::from_iter(map.goals.into_iter().map(pair)), worded(&map.remarks)))
}

/// Its numbers mean what those of a new grid do.
fn patch(slot: usize, top_left: Cell, width: u32, data: &[u8], mut options: Options) -> Answer {
    let reading = options.table::<MapOptions>()?;
    options.finish()?;
    let mut numbers = floats(data);
    let height = (data.len() / size_of::<f64>()) as u32 / width.max(1);
    let patch = read_numbers(width, height, &reading.read_options()?, |_| numbers.next().unwrap_or(f64::NAN))?.grid;
    reply(with(slot, |own| own.patch(point(&own.grid, top_left)?, width, &Vec::from_iter(costs(&patch))))?)
}

fn point(grid: &Grid, [x, y]: Cell) -> Result<Point, Fault> {
    let (width, height) = (grid.width(), grid.height());
    if (0..width.into()).contains(&x) && (0..height.into()).contains(&y) {
        return Ok(Point::new(x as u32, y as u32));
    }
    Err(format!("[{x}, {y}] is off the grid: a point is [x, y], and the last is [{}, {}]", width - 1, height - 1)
        .into())
}

fn costs(grid: &Grid) -> impl Iterator<Item = f64> {
    let cells = (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| Point::new(x, y)));
    cells.map(|cell| grid.cost(cell).unwrap_or(f64::INFINITY))
}

fn pose(slot: usize, start: Cell, goals: &[Cell], mut options: Options) -> Result<(Driver, Entry), Refusal> {
    let driver = options.driver()?;
    let query = with(slot, |own| {
        let goals = goals.iter().map(|&goal| point(&own.grid, goal)).collect::<Result<Vec<_>, _>>()?;
        Ok(Query::to_any(point(&own.grid, start)?, goals))
    })?;
    let query = query.nearest(options.switch("nearest")?).adjacent(options.switch("adjacent")?);
    let query = query.leave_wall(options.switch("leave_wall")?);
    options.finish()?;
    hstar_lab::domains::grid::refuse_guided_jps(&driver.request.method)?;
    Ok((driver, Entry::new(1, Ok(query))))
}

fn result(report: &mut Report<Detail>) -> Answer {
    let Detail { path, partial, .. } = &report.detail;
    let cells = path.iter().flatten().chain(partial.iter().flat_map(|partial| &partial.path)).next();
    match cells.map(Cells::route) {
        Some(Route::Steps(path)) => {
            let mut data = Vec::with_capacity(8 * (path.step_count() + 1));
            path.cells()
                .for_each(|cell| data.extend_from_slice(&(u64::from(cell.y) << 32 | u64::from(cell.x)).to_le_bytes()));
            replies::result(report, (), data)
        }
        Some(Route::Lines(path)) => {
            let points = Vec::from_iter(path.points().iter().map(|point| point.xy()));
            replies::result(report, points, Vec::new())
        }
        None => replies::result(report, (), Vec::new()),
    }
}

fn field(slot: usize, [from, to]: [&[Cell]; 2], mut options: Options, is_kept: bool) -> Answer {
    let driver = options.limited_driver()?;
    let slack = options.take("slack", Kind::Amount)?.and_then(|slack| slack.as_f64());
    options.finish()?;
    let (found, report) = with(slot, |own| {
        let points = |cells: &[Cell]| Result::from_iter(cells.iter().map(|&cell| point(&own.grid, cell)));
        driver.field(own, FieldEnds { from: points(from)?, to: points(to)?, slack })
    })?;
    let packed = pack(&found.field, Mended::Anew);
    field_reply(report, packed, is_kept.then(|| FIELDS.with(|all| all.add(found))))
}

fn mend(slot: usize, field: usize) -> Answer {
    let driver = Options::default().driver()?;
    let mend = |found: &mut GridField| {
        let (changed, report) = with(slot, |own| own.mend(&driver, found))?;
        Ok((report, pack(&found.field, changed)))
    };
    let (report, packed) = FIELDS.with(|all| all.with(field, mend))?;
    field_reply(report, packed, Some(field))
}

fn field_reply(report: FieldReport, (form, data): (&str, Vec<u8>), slot: Option<usize>) -> Answer {
    let FieldReport { status, reason, reached, max_cost, least_cost, seconds, .. } = report;
    Ok((reply((status.name(), reason, reached, max_cost, least_cost, seconds, form, slot))?.0, data))
}

/// Gives the form of the bytes too.
fn pack(field: &Field, changed: Mended) -> (&'static str, Vec<u8>) {
    if let Mended::Cells(changed) = changed {
        // Directions change next to them too.
        let near = |part: u32, size: u32| part.saturating_sub(1)..size.min(part + 2);
        let around = |Point { x, y }| {
            near(y, field.height()).flat_map(move |y| near(x, field.width()).map(move |x| Point { x, y }))
        };
        let mut cells = Vec::from_iter(changed.into_iter().flat_map(around));
        cells.sort_unstable();
        cells.dedup();
        ("changes", pack_some(field, &cells))
    } else if field.reached() < field.width() as usize * field.height() as usize / 16 {
        ("few", pack_some(field, &Vec::from_iter(field.cells().map(|(cell, _)| cell))))
    } else {
        ("all", pack_all(field))
    }
}

/// As `field.js` reads it.
fn step_codes(field: &Field, cell: Point) -> u8 {
    let code = |step: Option<Direction>| step.map_or(0, |step| step as u8 + 1);
    code(field.direction(cell)) | code(field.approach().and_then(|approach| approach.direction(cell))) << 4
}

/// Each cell's cost, and then its steps.
fn pack_all(field: &Field) -> Vec<u8> {
    let costs = field.costs();
    let mut data = Vec::with_capacity(9 * costs.len());
    costs.iter().for_each(|cost| data.extend(cost.to_le_bytes()));
    (0..field.height()).for_each(|y| data.extend((0..field.width()).map(|x| step_codes(field, Point { x, y }))));
    data
}

/// The same for some cells, with their numbers between the two.
fn pack_some(field: &Field, cells: &[Point]) -> Vec<u8> {
    let mut data =
        Vec::from_iter(cells.iter().flat_map(|&cell| field.cost(cell).unwrap_or(f64::INFINITY).to_le_bytes()));
    data.extend(cells.iter().flat_map(|cell| (cell.y * field.width() + cell.x).to_le_bytes()));
    data.extend(cells.iter().map(|&cell| step_codes(field, cell)));
    data
}
