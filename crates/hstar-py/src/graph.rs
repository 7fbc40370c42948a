//! Nodes are numbers here. The package's Python keeps the objects that they stand for.

use std::ops::ControlFlow;
use std::sync::Arc;

use hstar::graph::{
    Estimates, GraphBuilder, GraphFile, NamedQuery, ReadOptions, Surface, examples, read_coordinates, read_estimates,
    read_graph,
};
use hstar::text::ReadError;
use hstar_lab::graph::{Detail, Plan, Queries, Subject};
use hstar_lab::{Report, ReportStatus};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::convert::{bad_value, check, fields, warn};
use crate::explain::{Posed, Problems};
use crate::settings::Settings;
use crate::wait::{interruptibly, promptly};

const MOST_NODES_OF_SMALL_GRAPH: usize = 1 << 20;

/// From, to, cost, and whether it is two-way.
type Edge = (u32, u32, f64, bool);
/// Each node's, and whether they are longitude and latitude.
type Positions = (Vec<[f64; 2]>, bool);
/// Each node's, and the only goal that they are for.
type Guesses = (Vec<f64>, Option<u32>);
/// A name for messages, and the content.
type File = (String, Vec<u8>);

/// It never changes: preparing gives another.
#[pyclass(frozen, module = "hstar._native")]
pub struct Graph(Arc<Subject>);

impl Graph {
    fn nodes(&self) -> std::ops::Range<u32> {
        0..self.0.file.graph.node_count() as u32
    }

    fn queries(&self, ends: &[(u32, u32)]) -> Vec<Result<NamedQuery, ReadError>> {
        let query = |(&(from, to), line): (&(u32, u32), usize)| {
            let mut query = NamedQuery::new(self.0.file.graph.name(from), self.0.file.graph.name(to));
            query.line = line;
            Ok(query)
        };
        ends.iter().zip(1..).map(query).collect()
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
        guesses: Option<Guesses>,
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
            let mut subject = Subject::from(GraphFile::from(builder.build()));
            let graph = &mut subject.file.graph;
            if let Some((coordinates, is_globe)) = coordinates {
                graph.set_coordinates(if is_globe { Surface::Globe } else { Surface::Plane }, |node| {
                    coordinates[node as usize]
                })?;
            }
            if let Some((guesses, goal)) = guesses {
                let estimates = subject.estimates.insert(Estimates::new(graph));
                (0..).zip(guesses).try_for_each(|(node, guess)| estimates.set(graph, node, guess))?;
                subject.estimated_goal = goal;
            }
            Ok::<_, hstar::graph::Error>(subject)
        };
        Ok(Self(py.detach(build).map_err(bad_value)?.into()))
    }

    #[staticmethod]
    fn example(name: &str) -> PyResult<Self> {
        let example = examples::named(name).ok_or_else(|| bad_value("the examples are romania and luger"))?;
        Ok(Self(Arc::new(example.into())))
    }

    #[staticmethod]
    fn read(
        py: Python<'_>,
        settings: &Settings,
        file: File,
        undirected: bool,
        cost: Option<String>,
        estimates: Option<File>,
        coordinates: Option<File>,
    ) -> PyResult<Self> {
        let subject = interruptibly(py, settings, move |_| {
            let located = |name: String| move |error: ReadError| bad_value(format_args!("{name}: {error}"));
            let options = cost.into_iter().fold(ReadOptions::new().undirected(undirected), ReadOptions::cost);
            let mut subject = Subject::from(read_graph(&file.1, &options).map_err(located(file.0))?);
            let graph = &mut subject.file.graph;
            coordinates.map(|(name, bytes)| read_coordinates(&bytes, graph).map_err(located(name))).transpose()?;
            subject.estimates =
                estimates.map(|(name, bytes)| read_estimates(&bytes, graph).map_err(located(name))).transpose()?;
            Ok(subject)
        })?;
        warn(py, &subject.file.notes)?;
        Ok(Self(subject.into()))
    }

    fn names(&self) -> Vec<std::borrow::Cow<'_, str>> {
        self.nodes().map(|node| self.0.file.graph.name(node)).collect()
    }

    fn edge_count(&self) -> usize {
        self.0.file.graph.edge_count()
    }

    fn edges(&self) -> Vec<Edge> {
        self.0.file.graph.links().map(|link| (link.from, link.to, link.cost, link.is_two_way)).collect()
    }

    fn coordinates(&self) -> Option<Positions> {
        let graph = &self.0.file.graph;
        Some((
            self.nodes().map(|node| graph.coordinates(node)).collect::<Option<_>>()?,
            graph.surface()? == Surface::Globe,
        ))
    }

    fn guesses(&self) -> Option<Guesses> {
        let estimates = self.0.estimates.as_ref()?;
        Some((self.nodes().map(|node| estimates.get(node)).collect(), self.0.estimated_goal))
    }

    /// The error suggests a name that is like it.
    fn number(&self, name: &str) -> PyResult<u32> {
        self.0.file.graph.node(name).map_err(bad_value)
    }

    fn prepared(&self, py: Python<'_>, settings: &Settings) -> PyResult<Self> {
        let mut subject = Arc::clone(&self.0);
        interruptibly(py, settings, move |plain| {
            Arc::make_mut(&mut subject).prepare(&mut plain.request()).map_err(bad_value)?;
            Ok(Self(subject))
        })
    }

    /// Paths are lists of the items of `objects`.
    fn solve<'py>(
        &self,
        settings: &Settings,
        ends: Vec<(u32, u32)>,
        objects: &Bound<'py, PyTuple>,
    ) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        let (py, subject, queries) = (objects.py(), Arc::clone(&self.0), self.queries(&ends));
        let reports =
            promptly(py, settings, ends.len() == 1 && self.nodes().len() <= MOST_NODES_OF_SMALL_GRAPH, move |plain| {
                let (plan, mut request, mut reports) =
                    (Plan::new(&plain.method, &subject, false).map_err(bad_value)?, plain.request(), Vec::new());
                request.omits_paths = true;
                hstar_lab::graph::solve(
                    &subject,
                    &queries,
                    &plan,
                    &request,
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
        let path = |nodes: Option<&Vec<u32>>| match nodes {
            Some(nodes) => {
                let items = nodes.iter().map(|&node| objects.get_item(node as usize)).collect::<PyResult<Vec<_>>>()?;
                PyList::new(py, items).map(Bound::into_any)
            }
            None => Ok(py.None().into_bound(py)),
        };
        let convert = |report: &Report<Detail>| {
            let solution = Some(&report.detail.nodes).filter(|_| report.status == ReportStatus::Solved);
            fields(py, report, [path(solution)?, path(report.detail.partial.as_ref().map(|partial| &partial.nodes))?])
        };
        reports.iter().map(convert).collect()
    }

    fn random_queries(&self, py: Python<'_>, settings: &Settings, count: usize) -> PyResult<Vec<(u32, u32)>> {
        let subject = Arc::clone(&self.0);
        let queries = interruptibly(py, settings, move |_| {
            Ok(Queries::random(&subject.file.graph, subject.implied_goal(), count))
        })?;
        queries.into_iter().flatten().map(|query| Ok((self.number(&query.from)?, self.number(&query.to)?))).collect()
    }

    fn pose(&self, ends: Vec<(u32, u32)>) -> Problems {
        Problems(Posed::Graph(Arc::clone(&self.0), self.queries(&ends)))
    }

    fn audit(&self, py: Python<'_>, settings: &Settings, goal: u32, against: Vec<String>) -> PyResult<String> {
        let subject = Arc::clone(&self.0);
        interruptibly(py, settings, move |plain| {
            let report =
                hstar_lab::graph::audit(&subject, None, goal, &plain.audit(against, None)).map_err(bad_value)?;
            Ok(serde_json::json!(report).to_string())
        })
    }
}
