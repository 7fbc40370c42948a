//! Graphs as people and programs save them. `docs/formats.md` describes each form.

mod arrows;
mod columns;
mod dimacs;
mod dot;
mod draft;
mod edge_list;
mod graphml;
mod node_tables;

use std::collections::HashMap;

pub use node_tables::{NamedQuery, read_coordinates, read_estimates, read_queries};

use super::Graph;
use crate::text::ReadError;
use crate::text::lines::plain_text;

/// XML elements and DOT subgraphs may nest this deep.
const MAX_DEPTH: usize = 256;

/// What a file cannot say for itself.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    cost: Option<String>,
    is_undirected: bool,
}

impl ReadOptions {
    /// Take the file as it is.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes costs from the column or attribute of this name. With `none`, each edge costs 1.
    pub fn cost(self, column: impl Into<String>) -> Self {
        Self { cost: Some(column.into()), ..self }
    }

    /// Makes every edge two-way.
    pub fn undirected(self, is_undirected: bool) -> Self {
        Self { is_undirected, ..self }
    }
}

/// A graph, and what was assumed in reading it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GraphFile {
    /// The graph, with coordinates if the file has them.
    pub graph: Graph,
    /// The column or attribute that the costs are from. `None` if each edge costs 1.
    pub cost_column: Option<String>,
    /// Anything else that the user should know.
    pub notes: Vec<String>,
    /// By the edge's number.
    shapes: HashMap<u32, Vec<[f64; 2]>>,
}

impl GraphFile {
    /// The coordinates along a route through `nodes`, with the bends of its edges where the file has them.
    pub fn polyline(&self, nodes: &[u32]) -> Option<Vec<[f64; 2]>> {
        let mut line = vec![self.graph.coordinates(*nodes.first()?)?];
        for step in nodes.windows(2) {
            let (from, to) = (self.graph.coordinates(step[0])?, self.graph.coordinates(step[1])?);
            if let Some([first, bends @ .., last]) =
                self.shapes.get(&self.graph.edge(step[0], step[1])?.number).map(Vec::as_slice)
            {
                let (gap, before) = (|end: &[f64; 2]| (end[0] - from[0]).hypot(end[1] - from[1]), line.len());
                line.extend(bends);
                if gap(last) < gap(first) {
                    line[before..].reverse();
                }
            }
            line.push(to);
        }
        Some(line)
    }
}

/// A graph that came from no file.
impl From<Graph> for GraphFile {
    fn from(graph: Graph) -> Self {
        Self { graph, cost_column: Some("cost".to_owned()), notes: Vec::new(), shapes: HashMap::new() }
    }
}

/// Reads a CSV edge list, a DIMACS `.gr` file, GraphML or DOT. The content tells which.
///
/// ```
/// use hstar::graph::{ReadOptions, read_graph};
///
/// let file = read_graph(b"Source;Target;Weight\nA;B;1,5\nB;C;2", &ReadOptions::new())?;
/// assert_eq!(file.graph.path("A", "C")?.map(|route| route.cost()), Some(3.5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_graph(bytes: &[u8], options: &ReadOptions) -> Result<GraphFile, ReadError> {
    let text = plain_text(bytes)?;
    let start = text.trim_start();
    let is_tag = |name: &&str| start.strip_prefix('<').is_some_and(|rest| rest.starts_with(*name));
    let file = match () {
        _ if ["?", "!", "graphml", "gexf"].iter().any(is_tag) => graphml::read(&text)?.finish(options),
        _ if dimacs::is_graph(&text) => dimacs::read_graph(&text, options),
        _ if dot::is_dot(&text) => dot::read(&text)?.finish(options),
        _ if start.starts_with(['{', '[']) && start.trim_end().ends_with(['}', ']'])
            || start.starts_with("graph [") =>
        {
            Err(ReadError::whole("it is JSON or GML; save the graph as a CSV edge list, GraphML, DOT or DIMACS"))
        }
        _ if arrows::is_arrows(&text) => arrows::read(&text)?.finish(options),
        _ => edge_list::read(&text)?.finish(options),
    }?;
    if file.graph.node_count() == 0 {
        Err(ReadError::whole("there is no graph in it: it has no nodes and no edges"))
    } else {
        Ok(file)
    }
}

/// [`read_graph`] on a file.
pub fn load_graph(path: impl AsRef<std::path::Path>, options: &ReadOptions) -> Result<GraphFile, ReadError> {
    read_graph(&std::fs::read(path).map_err(ReadError::unreadable)?, options)
}
