//! `Graph`. JavaScript keeps the values that the nodes stand for, and knows each by its name.

use std::sync::Arc;

use hstar::graph::{
    Estimates, GraphBuilder, GraphFile, NamedQuery, Surface, examples, read_coordinates, read_estimates, read_graph,
};
use hstar::text::ReadError;
use hstar_lab::Report;
use hstar_lab::domains::graph::{Detail, GraphOptions, Network, Queries, Route, Snapped};
use hstar_lab::driver::{Driver, FieldEnds};
use hstar_lab::request::{Fault, Named};
use hstar_wasm::boundary::floats;
use hstar_wasm::options::{CamelCase, Options, Refusal};
use hstar_wasm::replies::{self, Answer, reply, worded, words};
use hstar_wasm::slices::Slice;
use hstar_wasm::slots::Slots;
use serde::Deserialize;

hstar_wasm::module!(|json, data| replies::answer(json, |call| answer(call, data)));
hstar_wasm::sliced_search!(Search, Queries);

thread_local! {
    static GRAPHS: Slots<Queries> = Slots::default();
    static SEARCHES: Slots<Search> = Slots::default();
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Call {
    New(Parts, Options),
    /// The bytes are the graph's file, one of coordinates and one of estimates. These are the lengths of the last two.
    Read([Option<usize>; 2], Options),
    Example(String),
    Prepare(usize, Options),
    /// The start, the stops and the goals.
    Solve(usize, String, Vec<String>, Vec<String>, Options),
    /// The sources and the goals.
    Field(usize, Vec<String>, Vec<String>, Options),
    Matrix(usize, Vec<String>, Vec<String>, Options),
    Nearest(usize, [f64; 2]),
    Number(usize, String),
    /// The bytes are a cost for each pair of these starts and ends.
    SetCost(usize, Vec<String>, Vec<String>),
    /// The bytes are floats: each edge's number and its cost.
    SetCosts(usize),
    /// From the one number up to the other.
    Edges(usize, u32, u32),
    Bytes(usize),
    Search(usize, String, Vec<String>, Options),
    Advance(usize, Options),
    Free(usize),
    FreeSearch(usize),
}

/// The bytes are a `Float64Array`: each edge's start, end and cost; each node's x and y; and each node's estimate.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Parts {
    names: Vec<String>,
    edge_count: usize,
    has_coordinates: bool,
    has_estimates: bool,
}

fn answer(call: Call, data: &[u8]) -> Answer {
    match call {
        Call::New(parts, options) => add(build(&parts, &Vec::from_iter(floats(data)), options)?, false),
        Call::Read(lengths, options) => add(read(data, lengths, options)?, true),
        Call::Example(name) => add(examples::named(&name).ok_or("the examples are romania and luger")?.into(), true),
        Call::Prepare(slot, mut options) => {
            let is_live = options.switch("live")?;
            options.finish()?;
            let driver = Options::default().driver()?;
            reply(with(slot, |own| own.contract(&driver, is_live))?.map(|warning| warning.worded(&CamelCase)))
        }
        Call::Solve(slot, from, via, to, mut options) => {
            let route_options = options.table()?;
            let mut driver = driver(options)?;
            let mut report = with(slot, |own| {
                own.stops = numbers(own, &via)?;
                own.route_options = route_options;
                ask(own, from, &to)?;
                let mut report = driver.solve_all(own)?.swap_remove(0);
                report.detail.find_edges(own.graph());
                Ok(report)
            })?;
            result(&mut report)
        }
        Call::Field(slot, from, to, options) => field(slot, &from, &to, options),
        Call::Matrix(slot, sources, targets, mut options) => {
            let driver = options.limited_driver()?;
            options.finish()?;
            let matrix = with(slot, |own| own.matrix(&driver, &numbers(own, &sources)?, &numbers(own, &targets)?))?;
            Ok((reply(())?.0, matrix.costs().iter().flat_map(|cost| cost.to_le_bytes()).collect()))
        }
        Call::Nearest(slot, point) => {
            let (snapped, doubt) = with(slot, |own| Snapped::all(own.graph(), "point", &[point]))?;
            reply((snapped[0].number, snapped[0].distance, Vec::from_iter(doubt.map(|doubt| doubt.worded(&CamelCase)))))
        }
        Call::Number(slot, name) => reply(with(slot, |own| numbers(own, &[name]))?[0]),
        Call::SetCost(slot, from, to) => reply(with(slot, |own| {
            let ends = numbers(own, &from)?.into_iter().zip(numbers(own, &to)?).map(<[u32; 2]>::from);
            let changes = own.graph().changes_between(ends.zip(floats(data))).map_err(Fault::new)?;
            set_costs(own, changes)
        })?),
        Call::SetCosts(slot) => {
            let numbers = Vec::from_iter(floats(data));
            let changes = numbers.as_chunks().0.iter().map(|&[edge, cost]| (edge as u32, cost));
            reply(with(slot, |own| set_costs(own, changes.collect()))?)
        }
        Call::Edges(slot, first, end) => {
            let network = with(slot, |own| Ok(Arc::clone(&own.network)))?;
            let file = &network.file;
            let edge = |number| {
                file.graph.link(number).map(|own| (own.from, own.to, own.cost, own.is_two_way, file.edge_id(number)))
            };
            reply(Vec::from_iter((first..end).map_while(edge)))
        }
        Call::Bytes(slot) => Ok((reply(())?.0, with(slot, |own| Ok(own.network.file.to_bytes()))?)),
        Call::Search(slot, from, to, options) => {
            let mut queries = with(slot, |own| Ok(own.sharing_memory(Vec::new())))?;
            ask(&mut queries, from, &to)?;
            let search = Search::new(queries, driver(options)?)?;
            reply(SEARCHES.with(|searches| searches.add(search)))
        }
        Call::Advance(slot, options) => {
            let slice = Slice::read(options)?;
            let advance = |search: &mut Search| {
                let mut report = search.advance(slice);
                report.detail.find_edges(search.1.borrow_owner().graph());
                Ok(report)
            };
            result(&mut SEARCHES.with(|searches| searches.with(slot, advance))?)
        }
        Call::Free(slot) => GRAPHS.with(|own| own.remove(slot)),
        Call::FreeSearch(slot) => SEARCHES.with(|own| own.remove(slot)),
    }
}

fn with<R>(slot: usize, work: impl FnOnce(&mut Queries) -> Result<R, Fault>) -> Result<R, Fault> {
    GRAPHS.with(|graphs| graphs.with(slot, work))
}

/// Gives any warning.
fn set_costs(queries: &mut Queries, changes: Vec<(u32, f64)>) -> Result<Option<String>, Fault> {
    let warning = Arc::make_mut(&mut queries.network).set_costs(changes).map_err(Fault::new)?;
    Ok(warning.map(|warning| warning.worded(&CamelCase)))
}

/// To the nearest of the goals.
fn ask(queries: &mut Queries, from: String, goals: &[String]) -> Result<(), Fault> {
    let (first, others) = goals.split_first().ok_or("there is no goal in the list")?;
    queries.other_goals = vec![numbers(queries, others)?];
    queries.queries = vec![Ok(NamedQuery::new(from, first))];
    Ok(())
}

fn numbers(queries: &Queries, names: &[String]) -> Result<Vec<u32>, Fault> {
    names.iter().map(|name| queries.graph().node(name).map_err(Fault::new)).collect()
}

/// The bytes are each node's cost, and unless paths are left out, then its neighbour and its nearest source.
fn field(slot: usize, from: &[String], to: &[String], mut options: Options) -> Answer {
    let driver = options.limited_driver()?;
    let omits_paths = options.switch("no_path")?;
    options.finish()?;
    let (found, report) = with(slot, |own| {
        driver.field(own, FieldEnds { from: numbers(own, from)?, to: numbers(own, to)?, slack: None })
    })?;
    let field = &found.field;
    let mut data = Vec::from_iter(field.costs().iter().flat_map(|cost| cost.to_le_bytes()));
    if !omits_paths {
        data.extend(words((0..field.costs().len() as u32).map(|node| field.neighbour(node).unwrap_or(u32::MAX))));
        data.extend(field.nearest_sources().into_iter().flat_map(i32::to_le_bytes));
    }
    Ok((reply((report.status.name(), report.reason, report.reached, report.max_cost, report.seconds))?.0, data))
}

fn add(network: Network, tells_names: bool) -> Answer {
    let network = Arc::new(network);
    let GraphFile { graph, remarks, .. } = &network.file;
    let names = tells_names.then(|| Vec::from_iter((0..graph.node_count() as u32).map(|node| graph.name(node))));
    let slot = GRAPHS.with(|graphs| graphs.add(Queries::new(Arc::clone(&network), Vec::new())));
    reply((slot, names, graph.edge_count(), worded(remarks)))
}

fn build(parts: &Parts, numbers: &[f64], mut options: Options) -> Result<Network, Refusal> {
    let is_two_way = options.switch("undirected")?;
    let surface = if options.switch("globe")? { Surface::Globe } else { Surface::Plane };
    options.finish()?;
    if surface == Surface::Globe && !parts.has_coordinates {
        return Err(Fault::about("globe", "is about coordinates, and there are none").into());
    }
    let (edges, rest) = numbers.split_at(3 * parts.edge_count);
    let (coordinates, estimates) = rest.split_at(if parts.has_coordinates { 2 * parts.names.len() } else { 0 });
    let mut builder = GraphBuilder::new();
    parts.names.iter().try_for_each(|name| builder.node(name).map(drop)).map_err(Fault::new)?;
    let link = if is_two_way { GraphBuilder::two_way_between } else { GraphBuilder::one_way_between };
    for &[from, to, cost] in edges.as_chunks().0 {
        link(&mut builder, from as u32, to as u32, cost).map_err(Fault::new)?;
    }
    let mut network = Network::from(GraphFile::from(builder.build()));
    let graph = &mut network.file.graph;
    if parts.has_coordinates {
        let place = |node: u32| coordinates.as_chunks().0[node as usize];
        graph.set_coordinates(surface, place).map_err(|error| Fault::new(error).in_field("coordinates"))?;
    }
    if parts.has_estimates {
        let table = network.estimates.insert(Estimates::new(graph));
        let set = (0..).zip(estimates).try_for_each(|(node, &estimate)| table.set(graph, node, estimate));
        set.map_err(|error| Fault::new(error).in_field("estimates"))?;
    }
    Ok(network)
}

fn read(data: &[u8], [coordinates, estimates]: [Option<usize>; 2], mut options: Options) -> Result<Network, Refusal> {
    let reading = options.table::<GraphOptions>()?.read_options();
    options.finish()?;
    let (rest, estimate_file) = data.split_at(data.len() - estimates.unwrap_or(0));
    let (file, coordinate_file) = rest.split_at(rest.len() - coordinates.unwrap_or(0));
    let of = |field: &'static str| move |error: ReadError| Fault::about(field, format!("cannot be read: {error}"));
    let mut network = Network::from(read_graph(file, &reading)?);
    let graph = &mut network.file.graph;
    coordinates.map(|_| read_coordinates(coordinate_file, graph)).transpose().map_err(of("coordinates"))?;
    network.estimates = estimates.map(|_| read_estimates(estimate_file, graph)).transpose().map_err(of("estimates"))?;
    Ok(network)
}

/// Its reports have the nodes' numbers, and not their names.
fn driver(mut options: Options) -> Result<Driver, Refusal> {
    let mut driver = options.driver()?;
    driver.request.no_path = true;
    options.finish().map(|()| driver)
}

/// The bytes are the nodes of the path, and then the edges of a solution.
fn result(report: &mut Report<Detail>) -> Answer {
    let Detail { nodes, partial, edges, routes, count, .. } = std::mem::take(&mut report.detail);
    let nodes = partial.map_or(nodes, |partial| partial.nodes);
    let route = |route: Route| (route.cost, route.nodes, route.edges.edges);
    let own = (nodes.len(), routes.map(|routes| Vec::from_iter(routes.into_iter().map(route))), count);
    replies::result(report, own, words(nodes.into_iter().chain(edges.edges.unwrap_or_default())))
}
