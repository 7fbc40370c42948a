//! A table of estimates held against the truth, node by node.

use hstar::audit::Atlas;
use hstar::graph::{Estimates, Graph, GraphHeuristic};
use hstar::search::Limits;
use serde::Serialize;

use crate::MethodError;
use crate::number::rounded;

/// Every fault of a table, where an audit gives a count and a witness.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// Each node's true distance to the goal. An infinite one is serialised as null.
    pub distances: Vec<f64>,
    /// The nodes whose estimate exceeds it.
    pub overestimates: Vec<u32>,
    /// The steps, from and to, that lower the estimate by more than they cost.
    pub inconsistent_edges: Vec<[u32; 2]>,
}

/// Checks `estimates` for `goal`.
pub fn check(graph: &Graph, estimates: &Estimates, goal: u32, limits: &Limits) -> Result<Check, MethodError> {
    let problem = graph.problem(goal, goal).map_err(|error| MethodError(error.to_string()))?;
    let (nodes, table) = (0..graph.node_count() as u32, GraphHeuristic::table(estimates, &problem));
    let atlas = Atlas::whole(&problem, nodes.clone(), limits)?
        .ok_or_else(|| MethodError("a limit stopped the check".to_owned()))?;
    let falls = |from: u32| atlas.falls_from(&table, &from).into_iter().map(move |to| [from, to]);
    Ok(Check {
        distances: nodes.clone().map(|node| rounded(atlas.distance(&node).unwrap_or(f64::INFINITY), 12)).collect(),
        overestimates: nodes.clone().filter(|node| atlas.overestimates(&table, node)).collect(),
        inconsistent_edges: nodes.flat_map(falls).collect(),
    })
}
