//! A graph with its preparation, as hstar saves it. `docs/formats.md` gives the layout.

use std::io;
use std::path::Path;

use super::GraphFile;
use super::edge_ids::EdgeIds;
use crate::graph::names::Names;
use crate::graph::prepared::Prepared;
use crate::graph::stored::{Damage, Reader, Record, Writer, require};
use crate::graph::{Graph, Link, Surface};
use crate::hints::table_of;
use crate::text::ReadError;
use crate::whole_file::WholeFile;

/// No text file begins so, and a transfer that takes it for one changes it.
const MAGIC: [u8; 8] = *b"\x89hstar\r\n";
const VERSION: u32 = 1;

/// The magic, the version and the checksum of the body, and its length.
type Header = ([u8; 8], ([u32; 2], u64));

/// Whether `bytes` begin as a saved graph does, or did before they were damaged.
pub fn is_saved(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC[..6])
}

impl GraphFile {
    /// The graph with all that goes with it and with its preparation, as [`read_graph`](super::read_graph) reads it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Writer(vec![0; Header::BYTES]);
        write_graph(&self.graph, &mut out);
        out.texts(&self.cost_column);
        self.edge_ids.write(&mut out);
        let mut shapes = Vec::from_iter(&self.shapes);
        shapes.sort_unstable_by_key(|shape| shape.0);
        out.list(shapes.iter().map(|shape| *shape.0));
        shapes.iter().for_each(|shape| out.list(shape.1.iter().copied()));
        Prepared::write(self.graph.prepared.as_ref(), &mut out);
        let (header, body) = out.0.split_at_mut(Header::BYTES);
        (MAGIC, ([VERSION, crc32fast::hash(body)], body.len() as u64)).put(header);
        out.0
    }

    /// Writes [`GraphFile::to_bytes`] to a file. That is replaced whole, or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        WholeFile::write_durably(path.as_ref(), &self.to_bytes())
    }
}

pub fn read(bytes: &[u8]) -> Result<GraphFile, ReadError> {
    let damaged = |sign: &str| ReadError::whole(format_args!("this saved graph is damaged: {sign}; prepare it again"));
    let mut input = Reader(bytes);
    let (magic, ([version, checksum], length)): Header = input.one().map_err(|Damage| damaged("it is cut short"))?;
    if magic != MAGIC {
        Err(damaged("it has been copied as text"))
    } else if version != VERSION {
        let cause = format!("this saved graph has format version {version}, and this hstar reads version {VERSION}");
        Err(ReadError::whole(cause))
    } else if length != input.0.len() as u64 {
        Err(damaged(if length > input.0.len() as u64 { "it is cut short" } else { "it is longer than it says" }))
    } else if checksum != crc32fast::hash(input.0) {
        Err(damaged("its checksum does not match"))
    } else {
        read_body(&mut input).map_err(|Damage| damaged("its parts do not fit together"))
    }
}

fn read_body(input: &mut Reader<'_>) -> Result<GraphFile, Damage> {
    let mut file = GraphFile::from(read_graph(input)?);
    file.cost_column = input.texts()?.pop().map(str::to_owned);
    file.edge_ids = EdgeIds::read(input)?;
    for edge in input.list()? {
        file.shapes.insert(edge, input.list()?.collect());
    }
    file.graph.prepared = Prepared::read(input, file.graph.node_count())?;
    require(input.0.is_empty()).map(|()| file)
}

fn write_graph(graph: &Graph, out: &mut Writer) {
    let nodes = 0..graph.node_count() as u32;
    out.list(nodes.clone().map(|node| u8::from(graph.is_zone(node))));
    let first = if let Names::Counted { first, .. } = graph.names { Some(first) } else { None };
    out.list(first.into_iter());
    out.texts(graph.names.listed());
    out.list(graph.links.iter().map(|link| ([link.from, link.to], (link.cost, u8::from(link.is_two_way)))));
    out.texts(nodes.clone().filter(|_| graph.has_labels()).map(|node| graph.label(node)));
    out.one(u8::from(graph.surface() == Some(Surface::Globe)));
    out.list(Vec::from_iter(nodes.map_while(|node| graph.coordinates(node))).into_iter());
}

fn read_graph(input: &mut Reader<'_>) -> Result<Graph, Damage> {
    let zones = input.list::<u8>()?;
    let count = zones.len();
    require(count <= Graph::MAX_COUNT)?;
    let names = match (input.list::<u64>()?.next(), input.texts()?) {
        (Some(first), _) if first.checked_add(count as u64).is_some() => Names::Counted { first, count: count as u32 },
        (_, names) => Names::Listed(names.into_iter().map(Box::from).collect()),
    };
    let link =
        |([from, to], (cost, is_two_way)): ([u32; 2], (f64, u8))| Link { from, to, cost, is_two_way: is_two_way > 0 };
    let links = table_of(input.list()?.map(link));
    let is_sound = |link: &Link| (link.from.max(link.to) as usize) < count && Graph::is_cost(link.cost);
    require(names.len() == count && links.len() <= Graph::MAX_COUNT && links.iter().all(is_sound))?;
    let mut graph = Graph::new(names, links);
    graph.set_zones((0..).zip(zones).filter(|zone| zone.1 > 0).map(|zone| zone.0)).map_err(|_| Damage)?;
    let labels = input.texts()?;
    if !labels.is_empty() {
        require(labels.len() == count && graph.set_labels(|node| labels[node as usize]).is_ok())?;
    }
    let surface = if input.one::<u8>()? > 0 { Surface::Globe } else { Surface::Plane };
    let mut places = input.list()?;
    if places.len() > 0 {
        require(
            places.len() == count && graph.set_coordinates(surface, |_| places.next().unwrap_or_default()).is_ok(),
        )?;
    }
    Ok(graph)
}
