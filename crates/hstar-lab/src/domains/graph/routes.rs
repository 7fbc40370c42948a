//! `/api/graph/field`, `/api/graph/matrix` and `/api/graph/nearest`. Nodes go by their numbers.

use hstar::graph::GraphFile;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::spec::check_nodes;
use super::{CostMatrix, Problem, Queries, Snapped};
use crate::api::jobs::limited_driver;
use crate::driver::{FieldEnds, FieldReport, Resources};
use crate::number::Costs;
use crate::request::{Fault, LimitOptions};

const MOST_CELLS: usize = 1_000_000;

/// The graph alone.
fn load(graph: &Problem) -> Result<Queries, Fault> {
    if graph.has_query() {
        return Err(Fault::about("graph", "takes only nodes, edges and globe here"));
    }
    Ok(Queries::new(super::Network::from(GraphFile::from(graph.build()?.0)), Vec::new()))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FieldQuestion {
    graph: Problem,
    #[serde(default)]
    from: Vec<u32>,
    #[serde(default)]
    to: Vec<u32>,
    #[serde(default)]
    limits: LimitOptions,
}

/// The lists are in the order of the nodes.
#[derive(Serialize)]
pub struct FieldAnswer {
    #[serde(flatten)]
    report: FieldReport,
    costs: Value,
    neighbours: Vec<Option<u32>>,
    nearest_sources: Vec<i32>,
}

pub fn field(resources: &Resources, question: FieldQuestion) -> Result<FieldAnswer, Fault> {
    let FieldQuestion { graph, from, to, limits } = question;
    let queries = load(&graph)?;
    check_nodes(queries.graph(), "from", &from)?;
    check_nodes(queries.graph(), "to", &to)?;
    let (found, report) = limited_driver(resources, limits)?.field(&queries, FieldEnds { from, to, slack: None })?;
    let field = &found.field;
    let neighbours = (0..field.costs().len() as u32).map(|node| field.neighbour(node)).collect();
    Ok(FieldAnswer { report, costs: json!(Costs(field.costs())), neighbours, nearest_sources: field.nearest_sources() })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MatrixQuestion {
    graph: Problem,
    sources: Vec<u32>,
    targets: Option<Vec<u32>>,
    #[serde(default)]
    limits: LimitOptions,
}

pub fn matrix(resources: &Resources, question: MatrixQuestion) -> Result<CostMatrix, Fault> {
    let MatrixQuestion { graph, sources, targets, limits } = question;
    let targets = targets.as_ref().unwrap_or(&sources);
    if sources.len().saturating_mul(targets.len()) > MOST_CELLS {
        let cause = format!("give at most {MOST_CELLS} pairs; `hstar graph matrix` takes more");
        return Err(Fault::new(cause).in_field("sources"));
    }
    let queries = load(&graph)?;
    check_nodes(queries.graph(), "sources", &sources)?;
    check_nodes(queries.graph(), "targets", targets)?;
    queries.matrix(&limited_driver(resources, limits)?, &sources, targets)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NearestQuestion {
    graph: Problem,
    points: Vec<[f64; 2]>,
}

pub fn nearest(resources: &Resources, NearestQuestion { graph, points }: NearestQuestion) -> Result<Value, Fault> {
    let queries = load(&graph)?;
    let (snapped, doubt) = Snapped::all(queries.graph(), "point", &points).map_err(|fault| fault.in_field("points"))?;
    Ok(json!({
        "nodes": Value::from_iter(snapped.iter().map(|own| own.number)),
        "distances": Value::from_iter(snapped.iter().map(|own| own.distance)),
        "notes": Value::from_iter(doubt.map(|note| note.worded(resources.wording))),
    }))
}
