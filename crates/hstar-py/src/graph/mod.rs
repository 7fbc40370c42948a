//! Nodes are numbers here. The package's Python keeps the objects that they stand for.

mod edit;
mod field;
mod solve;
mod source;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use field::GraphField;
use hstar::graph::{
    Estimates, GraphBuilder, GraphFile, NamedQuery, ReadOptions, Surface, examples, read_coordinates, read_estimates,
    read_graph,
};
use hstar::text::ReadError;
use hstar_lab::domains::graph::{GeoJson, GraphOptions, Naming, Network, Queries, RouteOptions, Snapped};
use hstar_lab::driver::{Domain, Driver, FieldEnds};
use hstar_lab::request::Named;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyByteArray, PyBytes, PyTuple};
use source::Source;

use crate::convert::{bad_value, number, refusal, refusal_in, warn};
use crate::explain::Problems;
use crate::settings::{Settings, read_options};
use crate::wait::interruptibly;

const MOST_NODES_OF_SMALL_GRAPH: usize = 1 << 20;

/// From, to, cost, and whether it is two-way.
type Edge = (u32, u32, f64, bool);
/// Each node's, and whether they are longitude and latitude.
type Positions = (Vec<[f64; 2]>, bool);
/// Each node's, and the only goal that they are for.
type EstimateTable = (Vec<f64>, Option<u32>);
/// The start, the goal, and any other goals.
type Ends = (u32, u32, Vec<u32>);
/// A name for messages, and the content.
type File = (String, PyBackedBytes);

/// A search takes the network as it is then. An edit copies it if one is still at work.
#[pyclass(frozen, module = "hstar._native")]
pub struct Graph(Mutex<Arc<Network>>);

impl From<Network> for Graph {
    fn from(network: Network) -> Self {
        Self(Mutex::new(network.into()))
    }
}

fn set_estimates(network: &mut Network, table: Option<EstimateTable>) -> Result<(), hstar::graph::Error> {
    let Some((table, goal)) = table else { return Ok(()) };
    let graph = &network.file.graph;
    let estimates = network.estimates.insert(Estimates::new(graph));
    network.estimated_goal = goal;
    (0..).zip(table).try_for_each(|(node, estimate)| estimates.set(graph, node, estimate))
}

fn floats(py: Python<'_>, count: usize, numbers: impl Iterator<Item = f64>) -> PyResult<Bound<'_, PyByteArray>> {
    PyByteArray::new_with(py, count * size_of::<f64>(), |bytes| {
        bytes.as_chunks_mut().0.iter_mut().zip(numbers).for_each(|(own, number)| *own = number.to_ne_bytes());
        Ok(())
    })
}

impl Graph {
    /// Whoever holds it must not wait for the GIL.
    fn lock(&self) -> MutexGuard<'_, Arc<Network>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn get(&self) -> Arc<Network> {
        Arc::clone(&self.lock())
    }

    fn of_nodes<T, C: FromIterator<T>>(&self, value: impl Fn(&hstar::graph::Graph, u32) -> T) -> C {
        let network = self.get();
        (0..network.file.graph.node_count() as u32).map(|node| value(&network.file.graph, node)).collect()
    }

    fn is_small(&self) -> bool {
        self.node_count() <= MOST_NODES_OF_SMALL_GRAPH
    }

    /// Makes a domain of these queries, as often as it is called.
    fn loader(&self, ends: Vec<Ends>) -> impl Fn() -> Queries + use<> {
        let network = self.get();
        move || {
            let query = |((from, to, _), line): (&Ends, usize)| {
                let mut query = NamedQuery::new(network.file.graph.name(*from), network.file.graph.name(*to));
                query.line = line;
                Ok(query)
            };
            let mut queries = Queries::new(Arc::clone(&network), ends.iter().zip(1..).map(query).collect());
            queries.other_goals = ends.iter().map(|(.., others)| others.clone()).collect();
            queries
        }
    }
}

#[pymethods]
impl Graph {
    /// No two of `names` may be the same.
    #[new]
    fn new(
        py: Python<'_>,
        names: Vec<String>,
        edges: Vec<Edge>,
        coordinates: Option<Positions>,
        table: Option<EstimateTable>,
    ) -> PyResult<Self> {
        let build = || {
            let mut builder = GraphBuilder::new();
            names.iter().try_for_each(|name| builder.node(name).map(drop))?;
            for (from, to, cost, is_two_way) in edges {
                if is_two_way {
                    builder.two_way_between(from, to, cost)
                } else {
                    builder.one_way_between(from, to, cost)
                }?;
            }
            let mut network = Network::from(GraphFile::from(builder.build()));
            let graph = &mut network.file.graph;
            if let Some((coordinates, is_globe)) = coordinates {
                graph.set_coordinates(if is_globe { Surface::Globe } else { Surface::Plane }, |node| {
                    coordinates[node as usize]
                })?;
            }
            set_estimates(&mut network, table).map(|()| network)
        };
        Ok(py.detach(build).map_err(bad_value)?.into())
    }

    #[staticmethod]
    fn example(name: &str) -> PyResult<Self> {
        let example = examples::named(name).ok_or_else(|| bad_value("the examples are romania and luger"))?;
        Ok(Network::from(example).into())
    }

    #[staticmethod]
    fn read(
        py: Python<'_>,
        settings: &Settings,
        file: Source,
        reading: &str,
        estimates: Option<File>,
        coordinates: Option<File>,
    ) -> PyResult<Self> {
        let options = read_options::<GraphOptions>(reading)?.read_options();
        let file = file.read(py)?;
        let network = interruptibly(py, settings, move |_| {
            let located = |name: String| move |error: ReadError| refusal_in(name, error);
            let mut network = Network::from(read_graph(&file.1, &options).map_err(located(file.0))?);
            let graph = &mut network.file.graph;
            coordinates.map(|(name, bytes)| read_coordinates(&bytes, graph).map_err(located(name))).transpose()?;
            network.estimates =
                estimates.map(|(name, bytes)| read_estimates(&bytes, graph).map_err(located(name))).transpose()?;
            Ok(network)
        })?;
        warn(py, network.file.remarks.iter())?;
        Ok(network.into())
    }

    /// Of what `to_bytes` and `estimates` gave.
    #[staticmethod]
    fn from_bytes(py: Python<'_>, bytes: &[u8], table: Option<EstimateTable>) -> PyResult<Self> {
        let mut network = Network::from(py.detach(|| read_graph(bytes, &ReadOptions::new())).map_err(refusal)?);
        set_estimates(&mut network, table).map_err(bad_value)?;
        Ok(network.into())
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &py.detach(|| self.get().file.to_bytes()))
    }

    fn save(&self, py: Python<'_>, path: std::path::PathBuf) -> PyResult<()> {
        Ok(py.detach(|| self.get().file.save(&path)).map_err(|error| crate::convert::of_file(&path, &error))?)
    }

    #[staticmethod]
    fn end_columns(names: Vec<String>) -> ([usize; 2], bool) {
        hstar::graph::end_columns(&Vec::from_iter(names.iter().map(String::as_str)))
    }

    fn names(&self) -> Vec<String> {
        self.of_nodes(|graph, node| graph.name(node).into_owned())
    }

    /// The labels, but for those that several nodes share. There are none if the graph has none.
    fn distinct_labels(&self) -> Vec<String> {
        if !self.get().file.graph.has_labels() {
            return Vec::new();
        }
        self.of_nodes(|graph, node| Naming::Labels.name(graph, node).into_owned())
    }

    fn node_count(&self) -> usize {
        self.lock().file.graph.node_count()
    }

    fn edge_count(&self) -> usize {
        self.lock().file.graph.edge_count()
    }

    /// Those that a route may take.
    fn open_edges(&self) -> Vec<Edge> {
        self.get().file.graph.links().map(|link| (link.from, link.to, link.cost, link.is_two_way)).collect()
    }

    /// Those with these numbers, each with its id.
    fn edges(&self, first: u32, end: u32) -> Vec<(Edge, Option<String>)> {
        let network = self.get();
        let edge = |number: u32| {
            let link = network.file.graph.link(number)?;
            Some(((link.from, link.to, link.cost, link.is_two_way), network.file.edge_id(number).map(str::to_owned)))
        };
        (first..end).map_while(edge).collect()
    }

    /// Of all edges, as floats.
    fn costs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        let network = self.get();
        let graph = &network.file.graph;
        floats(py, graph.edge_count(), (0..).map_while(|edge| Some(graph.link(edge)?.cost)))
    }

    fn coordinates(&self) -> Option<Positions> {
        let surface = self.get().file.graph.surface()?;
        Some((self.of_nodes::<_, Option<_>>(hstar::graph::Graph::coordinates)?, surface == Surface::Globe))
    }

    fn estimates(&self) -> Option<EstimateTable> {
        let network = self.get();
        let estimates = network.estimates.as_ref()?;
        Some((self.of_nodes(|_, node| estimates.get(node)), network.estimated_goal))
    }

    /// The node with just this name or label. The error suggests one that is like it.
    fn number(&self, name: &str) -> PyResult<Option<u32>> {
        let network = self.lock();
        let graph = &network.file.graph;
        let node = graph.node(name).map_err(bad_value)?;
        Ok(Some(node).filter(|&node| graph.name(node) == name || graph.label(node) == name))
    }

    /// The label of the node that `name` is like.
    fn spelling(&self, name: &str) -> PyResult<String> {
        let network = self.get();
        let graph = &network.file.graph;
        Ok(Naming::Labels.name(graph, graph.node(name).map_err(bad_value)?).into_owned())
    }

    /// Whether it is prepared, and whether for live costs.
    fn preparation(&self) -> (bool, bool) {
        let network = self.get();
        (network.file.graph.is_prepared(), network.file.graph.is_prepared_live())
    }

    fn prepare(&self, py: Python<'_>, settings: &Settings, is_live: bool) -> PyResult<()> {
        loop {
            let before = self.get();
            let mut queries = Queries::new(Arc::clone(&before), Vec::new());
            let (prepared, warning) = interruptibly(py, settings, move |driver| {
                let warning = queries.contract(&driver, is_live).map_err(refusal)?;
                Ok((queries.network, warning))
            })?;
            let mut current = self.lock();
            // Another thread may have changed a cost meanwhile.
            if Arc::ptr_eq(&current, &before) {
                *current = prepared;
                drop(current);
                return warn(py, &warning);
            }
        }
    }

    /// The bytes are those of arrays: of nodes' numbers, and of floats.
    fn set_costs_between(&self, py: Python<'_>, starts: &[u8], ends: &[u8], costs: &[u8]) -> PyResult<()> {
        self.edit(py, |graph| edit::between(graph, starts, ends, costs))
    }

    /// The same by the edges' numbers.
    fn set_costs(&self, py: Python<'_>, edges: &[u8], costs: &[u8]) -> PyResult<()> {
        self.edit(py, |_| Ok(edit::words(edges).zip(edit::floats(costs)).collect()))
    }

    /// Paths are lists of the items of `objects`. `extras` are the stops, and the options for routes as JSON.
    fn solve<'py>(
        &self,
        settings: &Settings,
        ends: Vec<Ends>,
        objects: &Bound<'py, PyTuple>,
        goes_on: bool,
        extras: Option<(Vec<u32>, String)>,
    ) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        let (stops, options) = match extras {
            Some((stops, options)) => (stops, read_options(&options)?),
            None => (Vec::new(), RouteOptions::default()),
        };
        let is_small = matches!(&ends[..], [(.., others)] if others.is_empty()) && self.is_small();
        let is_small = is_small && options == RouteOptions::default();
        let load = self.loader(ends);
        let load = move || {
            let mut queries = load();
            queries.stops.clone_from(&stops);
            queries.route_options = options.clone();
            queries
        };
        solve::results(settings, is_small, load, objects, goes_on)
    }

    fn field<'py>(
        &self,
        py: Python<'py>,
        settings: &Settings,
        sources: Vec<u32>,
        goals: Vec<u32>,
    ) -> PyResult<(GraphField, Bound<'py, PyTuple>)> {
        let queries = Queries::new(self.get(), Vec::new());
        let ends = FieldEnds { from: sources, to: goals, slack: None };
        let work = move |driver: Driver| driver.field(&queries, ends).map_err(refusal);
        let (found, report) = if self.is_small() && settings.cancel.is_none() {
            py.detach(|| work(settings.driver.clone()))
        } else {
            interruptibly(py, settings, work)
        }?;
        let told = (report.status.name(), &report.reason, report.reached, number(py, report.max_cost)?, report.seconds);
        let told = told.into_pyobject(py)?;
        Ok((GraphField { found, report }, told))
    }

    /// The costs as floats, row by row.
    fn matrix<'py>(
        &self,
        py: Python<'py>,
        settings: &Settings,
        sources: Vec<u32>,
        targets: Vec<u32>,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let queries = Queries::new(self.get(), Vec::new());
        let matrix = interruptibly(py, settings, move |mut driver| {
            // Python gets a copy.
            driver.resources.memory /= 2;
            queries.matrix(&driver, &sources, &targets).map_err(refusal)
        })?;
        let stop = matrix.report.reason.as_ref().map(|reason| format!("{reason}, so some costs are NaN").into());
        warn(py, &stop)?;
        floats(py, matrix.costs().len(), matrix.costs().iter().copied())
    }

    /// A collection of the one route through `nodes`.
    fn geojson(&self, nodes: Vec<u32>, edges: Vec<u32>) -> PyResult<String> {
        let network = self.get();
        let mut routes = GeoJson::new(&network.file).map_err(refusal)?;
        routes.add_line(network.file.polyline_along(&nodes, &edges), serde_json::Value::Null);
        Ok(routes.text())
    }

    /// Each point's node, and how far that is.
    fn nearest(&self, py: Python<'_>, points: Vec<[f64; 2]>) -> PyResult<Vec<(u32, f64)>> {
        let (snapped, doubt) = py.detach(|| Snapped::all(&self.get().file.graph, "point", &points)).map_err(refusal)?;
        warn(py, &doubt)?;
        Ok(snapped.iter().map(|own| (own.number, own.distance)).collect())
    }

    fn random_queries(&self, py: Python<'_>, settings: &Settings, count: usize) -> PyResult<Vec<(u32, u32)>> {
        let mut random = Queries::new(self.get(), Vec::new());
        random.fixed_goal = random.network.implied_goal();
        interruptibly(py, settings, move |_| {
            random.randomise(count);
            let node = |name: &str| random.graph().node(name).map_err(bad_value);
            random.queries.iter().flatten().map(|query| Ok((node(&query.from)?, node(&query.to)?))).collect()
        })
    }

    /// An audit needs no starts of the user's.
    fn pose(&self, ends: Vec<Ends>, has_starts: bool) -> Problems {
        let load = self.loader(ends);
        Problems::new(move |_| {
            let mut queries = load();
            queries.has_starts = has_starts;
            queries
        })
    }
}
