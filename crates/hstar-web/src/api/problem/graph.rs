use hstar::graph::{
    Estimates, Graph, GraphBuilder, GraphFile, NamedQuery, ReadOptions, Surface, examples, read_coordinates,
    read_estimates, read_graph,
};
use hstar::text::ReadError;
use hstar::words::quoted;
use hstar_lab::graph::{self, Check, Plan, Queries};
use hstar_lab::trace::Figure;
use hstar_lab::{Domain, Method, MethodError, Request, audit};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::{RANDOM_QUERIES, Subject, keep};
use crate::api::fault::without_flags;
use crate::api::{Fault, File, Job};

/// Of nodes and edges together, so that the graph fits in a request when it is sent back.
const MOST_PARTS: usize = 150_000;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Problem {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    start: u32,
    goal: u32,
    /// Whether coordinates are longitude and latitude.
    #[serde(default)]
    globe: bool,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Node {
    name: String,
    /// Null is infinite.
    #[serde(default, deserialize_with = "given")]
    estimate: Option<Option<f64>>,
    /// It counts only if every node has one.
    coordinates: Option<[f64; 2]>,
}

fn given<'a, D: Deserializer<'a>>(deserializer: D) -> Result<Option<Option<f64>>, D::Error> {
    Option::deserialize(deserializer).map(Some)
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Edge {
    from: u32,
    to: u32,
    cost: f64,
    #[serde(default)]
    two_way: bool,
}

fn check_size(nodes: usize, edges: usize, field: &str) -> Result<(), Fault> {
    if nodes + edges > MOST_PARTS {
        let reason = format!(
            "the playground takes up to {MOST_PARTS} nodes and edges, and this has {}; `hstar graph solve` takes more",
            nodes + edges
        );
        return Err(Fault::new(field, reason));
    }
    Ok(())
}

impl Problem {
    fn build(&self) -> Result<(Graph, Estimates), Fault> {
        check_size(self.nodes.len(), self.edges.len(), "nodes")?;
        let mut builder = GraphBuilder::new();
        for (node, number) in self.nodes.iter().zip(0..) {
            if builder.node(&node.name).map_err(Fault::at("nodes"))? != number {
                return Err(Fault::new("nodes", format_args!("two nodes are named {}", quoted(&node.name))));
            }
        }
        for &Edge { from, to, cost, two_way } in &self.edges {
            let link = if two_way { GraphBuilder::two_way_between } else { GraphBuilder::one_way_between };
            link(&mut builder, from, to, cost).map_err(Fault::at("edges"))?;
        }
        let mut graph = builder.build();
        if let Some(coordinates) = self.nodes.iter().map(|node| node.coordinates).collect::<Option<Vec<_>>>() {
            let surface = if self.globe { Surface::Globe } else { Surface::Plane };
            graph.set_coordinates(surface, |node| coordinates[node as usize]).map_err(Fault::at("nodes"))?;
        }
        let mut estimates = Estimates::new(&graph);
        for (node, number) in self.nodes.iter().zip(0..) {
            estimates
                .set(&graph, number, node.estimate.map_or(0.0, |estimate| estimate.unwrap_or(f64::INFINITY)))
                .map_err(Fault::at("nodes"))?;
        }
        let field = if (self.start as usize) < self.nodes.len() { "goal" } else { "start" };
        graph.problem(self.start, self.goal).map_err(Fault::at(field))?;
        Ok((graph, estimates))
    }

    pub fn load(self, request: Request) -> Result<Network, Fault> {
        let (graph, estimates) = self.build()?;
        let queries = vec![Ok(NamedQuery::new(graph.name(self.start), graph.name(self.goal)))];
        let mut subject = graph::Subject::from(GraphFile::from(graph));
        subject.estimates = self.nodes.iter().any(|node| node.estimate.is_some()).then_some(estimates);
        Ok(Network { subject, start: self.start, goal: self.goal, queries, request })
    }

    fn of(subject: &graph::Subject, [start, goal]: [u32; 2]) -> Self {
        let graph = &subject.file.graph;
        let edges = graph
            .links()
            .map(|link| Edge { from: link.from, to: link.to, cost: link.cost, two_way: link.is_two_way })
            .collect();
        let node = |number| Node {
            name: graph.name(number).into(),
            estimate: Some(Some(subject.estimates.as_ref().map_or(0.0, |estimates| estimates.get(number)))),
            coordinates: graph.coordinates(number),
        };
        let globe = graph.surface() == Some(Surface::Globe);
        Self { nodes: (0..graph.node_count() as u32).map(node).collect(), edges, start, goal, globe }
    }
}

pub struct Network {
    subject: graph::Subject,
    start: u32,
    goal: u32,
    queries: Vec<Result<NamedQuery, ReadError>>,
    request: Request,
}

impl Subject for Network {
    fn domain(&self) -> Box<dyn Domain + '_> {
        Box::new(Queries::new(&self.subject, &self.queries, &self.request))
    }

    fn solve(&mut self, method: &Method) -> Result<Value, Fault> {
        let (mut answer, plan) = (Value::Null, Plan::new(method, &self.subject, false)?);
        plan.prepare(&mut self.subject, &mut self.request)?;
        graph::solve(
            &self.subject,
            &self.queries,
            &plan,
            &self.request,
            |_| (),
            |report| keep(&mut answer, report, plan.notes()),
        );
        Ok(answer)
    }

    fn audit(&self, request: &audit::Request) -> Result<audit::Report, MethodError> {
        graph::audit(&self.subject, Some(self.start), self.goal, request)
    }

    /// The goal stays, since the estimates are for it.
    fn randomise(&mut self) {
        let queries = Queries::random(&self.subject.file.graph, Some(self.goal), RANDOM_QUERIES);
        if !queries.is_empty() {
            self.queries = queries;
        }
    }

    fn number(&self, figure: &Figure) -> u32 {
        self.subject.file.graph.node(figure.name()).unwrap_or(0)
    }
}

pub fn check(job: &Job, problem: Problem) -> Result<Check, Fault> {
    let (graph, estimates) = problem.build()?;
    graph::check(&graph, &estimates, problem.goal, &job.limits()).map_err(Fault::at("goal"))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    example: Option<String>,
    file: Option<File>,
    estimates: Option<File>,
    coordinates: Option<File>,
    cost: Option<String>,
    #[serde(default)]
    undirected: bool,
}

#[derive(Serialize)]
pub struct Reading {
    graph: Problem,
    notes: Vec<String>,
}

pub fn read(_: &Job, source: Source) -> Result<Reading, Fault> {
    let Some(file) = source.file else {
        let example = source.example.as_deref().and_then(examples::named);
        let example = example.ok_or_else(|| Fault::new("file", "give a file, or the example romania or luger"))?;
        let ends = [example.start, example.goal];
        return Ok(Reading { graph: Problem::of(&example.into(), ends), notes: Vec::new() });
    };
    let options = source.cost.into_iter().fold(ReadOptions::new().undirected(source.undirected), ReadOptions::cost);
    let mut subject = graph::Subject::from(read_graph(&file.0, &options).map_err(Fault::at("file"))?);
    let graph = &mut subject.file.graph;
    check_size(graph.node_count(), graph.edge_count(), "file")?;
    source.coordinates.map(|file| read_coordinates(&file.0, graph)).transpose().map_err(Fault::at("coordinates"))?;
    subject.estimates =
        source.estimates.map(|file| read_estimates(&file.0, graph)).transpose().map_err(Fault::at("estimates"))?;
    let assumed = subject.describe();
    let others =
        subject.file.notes.iter().filter(|note| !assumed.contains(note.rsplit(", so ").next().unwrap_or(note)));
    let notes = [assumed.clone()].into_iter().chain(others.map(|note| without_flags(note))).collect();
    Ok(Reading { graph: Problem::of(&subject, ends(&subject)), notes })
}

/// The goal that the estimates are for, and of some random routes the longest.
fn ends(subject: &graph::Subject) -> [u32; 2] {
    let (graph, goal) = (&subject.file.graph, subject.implied_goal());
    let queries = Queries::random(graph, goal, RANDOM_QUERIES).into_iter().flatten();
    let routes = queries.filter_map(|query| graph.path(&query.from, &query.to).ok().flatten());
    let longest = routes.max_by(|a, b| a.cost().total_cmp(&b.cost()));
    longest.and_then(|route| Some([*route.nodes().first()?, *route.nodes().last()?])).unwrap_or([0, goal.unwrap_or(0)])
}
