//! Graphs as people and programs save them. `docs/formats.md` describes each form.

mod adjacency_list;
mod arrows;
mod attributes;
mod changes;
mod columns;
mod costs;
mod course;
mod dimacs;
mod directions;
mod dot;
mod draft;
mod edge_ids;
mod edge_list;
mod ends;
mod footprint;
mod geojson;
mod gml;
mod graphml;
mod literal;
mod matrix;
mod node_tables;
mod nodes;
mod places;
mod saved;
mod shapes;
mod tntp;

use std::collections::HashMap;

pub use changes::{Changes, read_changes};
use draft::Draft;
use edge_ids::EdgeIds;
pub use node_tables::{NamedQuery, read_coordinates, read_estimates, read_queries};
pub use places::{Place, Places, read_sources, read_targets};
use shapes::Shape;

use super::Graph;
use crate::message::{Library, Message, Notes};
use crate::text::ReadError;
use crate::text::brackets::unbracketed;
use crate::text::fence::unfenced;
use crate::text::lines::plain_text;

/// What a file cannot say for itself.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    cost: Option<String>,
    is_undirected: bool,
    ends: Option<[String; 2]>,
    graph: Option<String>,
    memory: Option<u64>,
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

    /// Reads a table of edges whose ends are in these columns, each given by its name or its number from 1.
    pub fn ends(self, from: impl Into<String>, to: impl Into<String>) -> Self {
        Self { ends: Some([from.into(), to.into()]), ..self }
    }

    /// Reads only this graph of a GraphML or DOT file that has several, given by its id or its number from 1.
    pub fn graph(self, name: impl Into<String>) -> Self {
        Self { graph: Some(name.into()), ..self }
    }

    /// Refuses a graph that would take about this many bytes or more to read and search.
    pub fn memory_limit(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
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
    /// The notes as data.
    #[doc(hidden)]
    pub remarks: Notes,
    /// By the edge's number.
    shapes: HashMap<u32, Shape>,
    edge_ids: EdgeIds,
}

impl GraphFile {
    /// What the file calls the edge with this number, in a column such as `id`. In GeoJSON, that is its feature's id,
    /// or else the feature's place from 0.
    pub fn edge_id(&self, edge: u32) -> Option<&str> {
        self.edge_ids.get(edge)
    }

    /// Whether any edge has one.
    #[doc(hidden)]
    pub fn has_edge_ids(&self) -> bool {
        !self.edge_ids.is_empty()
    }

    /// The coordinates along a route through `nodes`, with the bends of its edges where the file has them.
    pub fn polyline(&self, nodes: &[u32]) -> Option<Vec<[f64; 2]>> {
        let edges = nodes.windows(2).map(|step| Some(self.graph.edge(step[0], step[1])?.number));
        self.polyline_along(nodes, &edges.collect::<Option<Vec<_>>>()?)
    }

    /// The same by the edges with these numbers, whatever they cost now.
    #[doc(hidden)]
    pub fn polyline_along(&self, nodes: &[u32], edges: &[u32]) -> Option<Vec<[f64; 2]>> {
        let mut line = vec![self.graph.coordinates(*nodes.first()?)?];
        for (step, edge) in nodes.windows(2).zip(edges) {
            let from = self.graph.coordinates(step[0])?;
            let to = self.graph.coordinates(step[1])?;
            if let Some(shape) = self.shapes.get(edge) {
                line.extend(shapes::bends(shape, from, to));
            }
            line.push(to);
        }
        Some(line)
    }
}

/// A graph that came from no file.
impl From<Graph> for GraphFile {
    fn from(graph: Graph) -> Self {
        Self {
            graph,
            cost_column: Some("cost".to_owned()),
            notes: Vec::new(),
            remarks: Notes::default(),
            shapes: HashMap::new(),
            edge_ids: EdgeIds::default(),
        }
    }
}

/// Reads a list of edges, an adjacency list or matrix, GraphML, DOT, GML, JSON, GeoJSON, DIMACS, TNTP or a
/// [saved graph](GraphFile::save). The content tells which.
///
/// ```
/// use hstar::graph::{ReadOptions, read_graph};
///
/// let file = read_graph(b"Source;Target;Weight\nA;B;1,5\nB;C;2", &ReadOptions::new())?;
/// assert_eq!(file.graph.path("A", "C")?.map(|route| route.cost()), Some(3.5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_graph(bytes: &[u8], options: &ReadOptions) -> Result<GraphFile, ReadError> {
    let memory = options.memory.unwrap_or(u64::MAX);
    if saved::is_saved(bytes) {
        let ReadOptions { cost, is_undirected, ends, graph, memory: _ } = options;
        let given = [
            ("cost", cost.is_some()),
            ("undirected", *is_undirected),
            ("ends", ends.is_some()),
            ("graph", graph.is_some()),
        ];
        return match given.into_iter().find(|option| option.1) {
            Some((name, _)) => {
                Err(Message::about(name, "cannot change a saved graph; give it before saving").refusal())
            }
            None => footprint::of_saved(bytes, memory).and_then(|()| saved::read(bytes)),
        };
    }
    let text = plain_text(bytes)?;
    let mut notes = Notes::default();
    let text = unfenced(&text, &mut notes);
    let format = Format::of(&text)?;
    footprint::of_text(&text, format, memory)?;
    if options.ends.is_some() && format != Format::Lines {
        return Err(Message::about("ends", "is for a table of edges, and this format names the ends itself").refusal());
    } else if options.graph.is_some() && ![Format::GraphMl, Format::Dot].contains(&format) {
        return Err(Message::about("graph", "is for GraphML and DOT, which may hold several graphs").refusal());
    }
    let mut file = match format {
        Format::Dimacs => dimacs::read_graph(&text, options),
        Format::GraphMl => graphml::read(&text, options.graph.as_deref())?.finish(options),
        Format::Dot => dot::read(&text, options.graph.as_deref())?.finish(options),
        Format::Gml => gml::read(&text)?.finish(options),
        Format::Tntp => tntp::read(&text)?.finish(options),
        Format::Lines => read_lines(&text, options, &mut notes)?.finish(options),
    }?;
    if file.graph.node_count() == 0 {
        return Err(ReadError::whole("there is no graph in it: it has no nodes and no edges"));
    }
    file.remarks = notes.into_iter().chain(file.remarks).collect();
    file.notes = file.remarks.worded(&Library);
    Ok(file)
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    GraphMl,
    Dimacs,
    Dot,
    Gml,
    Tntp,
    /// A table, or a graph as it is typed or stands in a program.
    Lines,
}

impl Format {
    fn of(text: &str) -> Result<Self, ReadError> {
        let start = text.trim_start();
        let begins_with = |word: &str| start.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
        Ok(if ["<?", "<!", "<graphml", "<gexf"].into_iter().any(begins_with) {
            Self::GraphMl
        } else if tntp::is_tntp(text) {
            Self::Tntp
        } else if dimacs::is_graph(text) {
            Self::Dimacs
        } else if dot::is_dot(text) {
            Self::Dot
        } else if gml::is_gml(text) {
            Self::Gml
        } else if begins_with("*vertices") || begins_with("*network") {
            return Err(ReadError::whole("it is a Pajek file; save it as GraphML"));
        } else if begins_with("%%MatrixMarket") {
            return Err(ReadError::whole("it is a Matrix Market file; save it as a list of edges"));
        } else {
            Self::Lines
        })
    }
}

fn read_lines(text: &str, options: &ReadOptions, notes: &mut Notes) -> Result<Draft, ReadError> {
    match literal::literal(text) {
        Some(literal) if literal::has_only_rows(&literal) => {
            return read_bracketed_rows(&unbracketed(&literal), options);
        }
        Some(_) if options.ends.is_some() => {
            return Err(
                Message::about("ends", "is for a table of edges; here, name them \"source\" and \"target\"").refusal()
            );
        }
        Some(literal) => return literal::read(&literal),
        None if options.ends.is_none() && adjacency_list::is_of_networkx(text) => {
            return adjacency_list::read_of_networkx(text);
        }
        None => {}
    }
    let notes_before = notes.len();
    let rows = course::unframed(text, options.ends.is_some(), notes)?;
    let mut draft = if options.ends.is_some() {
        edge_list::read(&rows, options)?
    } else if literal::has_dictionary_rows(&rows) {
        literal::read_dictionary_rows(&rows)?
    } else if let Some(matrix) = matrix::read(&rows)? {
        return Ok(matrix);
    } else if let Some(style) = adjacency_list::style(&rows) {
        adjacency_list::read(&rows, style)?
    } else if arrows::is_arrows(&rows) {
        return arrows::read(&rows);
    } else {
        edge_list::read(&rows, options)?
    };
    if notes.len() > notes_before {
        draft.doubt_of_direction.get_or_insert_with(|| "such a file does not say which way its edges run".to_owned());
    }
    Ok(draft)
}

fn read_bracketed_rows(rows: &str, options: &ReadOptions) -> Result<Draft, ReadError> {
    if let Some(matrix) = options.ends.is_none().then(|| matrix::read(rows)).transpose()?.flatten() {
        return Ok(matrix);
    }
    let mut draft = edge_list::read(rows, options)?;
    draft
        .notes
        .push("each inner list is read as an edge; for lists of neighbours, write {0: [1, 2], 1: [2]}".to_owned());
    Ok(draft)
}

/// The places of an edge's ends among columns with these names, and whether the names tell that.
#[doc(hidden)]
pub fn end_columns(names: &[&str]) -> ([usize; 2], bool) {
    ends::named(names).map_or_else(|| (ends::likeliest(names, &[], None), false), |ends| (ends, true))
}

/// [`read_graph`] on a file.
pub fn load_graph(path: impl AsRef<std::path::Path>, options: &ReadOptions) -> Result<GraphFile, ReadError> {
    read_graph(&crate::hints::read_file(path.as_ref()).map_err(ReadError::unreadable)?, options)
}
