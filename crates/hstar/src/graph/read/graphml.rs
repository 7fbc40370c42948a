//! GraphML, as OSMnx, NetworkX and Gephi write it. Entities other than XML's own are refused, never expanded.

use std::collections::HashMap;

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::MAX_DEPTH;
use super::columns::{Role, role};
use super::draft::Draft;
use crate::graph::Surface;
use crate::text::ReadError;
use crate::words::{printable, quoted};

/// An element that is open.
#[derive(Clone)]
enum Open {
    /// With the name of its attribute, and whether edges may have it.
    Key(String, bool),
    /// With whether its edges are two-way.
    Graph(bool),
    Node(u32),
    Edge(u32),
    /// With the name of its attribute.
    Data(String),
    Default,
    Other,
}

#[derive(Default)]
struct GraphMl {
    draft: Draft,
    open: Vec<Open>,
    /// The attribute's name for each key.
    keys: HashMap<String, String>,
    /// The text since the last tag.
    value: String,
    /// For each node: x, y, longitude and latitude.
    coordinates: Vec<[Option<f64>; 4]>,
    /// Whether the graph's `crs` says that x and y are degrees.
    has_degrees: bool,
    has_root: bool,
    line: usize,
}

pub fn read(text: &str) -> Result<Draft, ReadError> {
    let (mut reader, mut file, mut counted) = (Reader::from_str(text), GraphMl { line: 1, ..GraphMl::default() }, 0);
    reader.config_mut().expand_empty_elements = true;
    loop {
        let position = reader.buffer_position() as usize;
        file.line += text.as_bytes()[std::mem::replace(&mut counted, position)..position]
            .iter()
            .filter(|&&byte| byte == b'\n')
            .count();
        match reader.read_event().map_err(|error| file.broken(error))? {
            Event::Start(tag) => file.begin(&tag)?,
            Event::End(_) => file.end(),
            Event::Text(text) => file.value.push_str(&text),
            Event::CData(text) => file.value.push_str(&text),
            Event::GeneralRef(name) => {
                match (name.resolve_char_ref().map_err(|error| file.broken(error))?, resolve_xml_entity(&name)) {
                    (Some(character), _) => file.value.push(character),
                    (None, Some(text)) => file.value.push_str(text),
                    (None, None) => {
                        return Err(file.fault(format_args!("the entity {} is not one of XML's own", quoted(&name))));
                    }
                }
            }
            Event::Eof if file.open.is_empty() => return Ok(file.finish()),
            Event::Eof => return Err(file.fault("the file ends before its elements are closed; is it cut short?")),
            _ => {}
        }
    }
}

impl GraphMl {
    fn fault(&self, cause: impl std::fmt::Display) -> ReadError {
        ReadError::at(self.line, cause)
    }

    fn broken(&self, error: impl std::fmt::Display) -> ReadError {
        self.fault(format_args!("the XML is broken or cut short: {}", printable(&error.to_string())))
    }

    fn attribute(&self, tag: &BytesStart<'_>, name: &str) -> Result<Option<String>, ReadError> {
        let Some(found) = tag.try_get_attribute(name).map_err(|error| self.broken(error))? else { return Ok(None) };
        Ok(Some(found.normalized_value(XmlVersion::Implicit1_0).map_err(|error| self.broken(error))?.into_owned()))
    }

    fn required(&self, tag: &BytesStart<'_>, name: &str) -> Result<String, ReadError> {
        self.attribute(tag, name)?
            .ok_or_else(|| self.fault(format_args!("this <{}> has no {name}", tag.local_name().into_inner())))
    }

    fn node(&mut self, tag: &BytesStart<'_>, attribute: &str) -> Result<u32, ReadError> {
        let name = self.required(tag, attribute)?;
        self.draft.node(&name, self.line)
    }

    fn begin(&mut self, tag: &BytesStart<'_>) -> Result<(), ReadError> {
        let name = tag.local_name().into_inner();
        if self.open.len() >= MAX_DEPTH {
            return Err(self.fault(format_args!("the elements nest more than {MAX_DEPTH} deep")));
        } else if self.open.is_empty() && (name != "graphml" || std::mem::replace(&mut self.has_root, true)) {
            return Err(self.fault(format_args!("GraphML is one <graphml> element, but here is {}", quoted(name))));
        }
        let element = match (name, self.open.last()) {
            ("key", Some(Open::Other)) => {
                let id = self.required(tag, "id")?;
                let name = self.attribute(tag, "attr.name")?.unwrap_or_else(|| id.clone());
                self.keys.insert(id, name.clone());
                Open::Key(name, matches!(self.attribute(tag, "for")?.as_deref(), None | Some("edge" | "all")))
            }
            ("default", Some(Open::Key(..))) => Open::Default,
            ("graph", _) => Open::Graph(self.attribute(tag, "edgedefault")?.as_deref() == Some("undirected")),
            ("node", Some(Open::Graph(_))) => Open::Node(self.node(tag, "id")?),
            ("edge", Some(&Open::Graph(is_two_way))) => {
                let ends = [self.node(tag, "source")?, self.node(tag, "target")?];
                let is_two_way = self
                    .attribute(tag, "directed")?
                    .map_or(is_two_way, |directed| directed == "false" || directed == "0");
                Open::Edge(self.draft.edge(ends, is_two_way, self.line))
            }
            ("hyperedge", _) => return Err(self.fault("an edge must have two ends, and this is a hyperedge")),
            ("data", _) => {
                let key = self.required(tag, "key")?;
                Open::Data(self.keys.get(&key).cloned().unwrap_or(key))
            }
            _ => Open::Other,
        };
        self.open.push(element);
        self.value.clear();
        Ok(())
    }

    fn end(&mut self) {
        let (element, value) = (self.open.pop(), self.value.trim());
        match (element, self.open.last()) {
            (Some(Open::Default), Some(Open::Key(name, true))) => {
                let column = self.draft.column(name);
                self.draft.set_default(column, value.parse().ok());
            }
            (Some(Open::Data(name)), Some(&Open::Edge(edge))) => match line_string(value) {
                Some(shape) => drop(self.draft.shapes.insert(edge, shape)),
                None => {
                    let column = self.draft.column(&name);
                    self.draft.set(edge, column, value, value.parse().ok());
                }
            },
            (Some(Open::Data(name)), Some(&Open::Node(node))) => {
                let role = role(&name);
                if let Some(part) =
                    [Role::X, Role::Y, Role::Longitude, Role::Latitude].iter().position(|&part| part == role)
                {
                    self.coordinates.resize(self.draft.node_count(), [None; 4]);
                    self.coordinates[node as usize][part] = value.parse().ok();
                }
            }
            (Some(Open::Data(name)), Some(Open::Graph(_))) if name == "crs" => {
                self.has_degrees = ["4326", "longlat", "crs84"].iter().any(|word| value.to_lowercase().contains(word));
            }
            _ => {}
        }
        self.value.clear();
    }

    fn finish(mut self) -> Draft {
        self.coordinates.resize(self.draft.node_count(), [None; 4]);
        let pairs = |first: usize| {
            Option::from_iter(self.coordinates.iter().map(|parts| Some([parts[first]?, parts[first + 1]?])))
        };
        self.draft.coordinates = match (pairs(0), pairs(2)) {
            (Some(coordinates), _) if self.has_degrees => Some((Surface::Globe, coordinates)),
            (_, Some(coordinates)) => {
                // The shapes are in the units of x and y.
                self.draft.shapes.retain(|_, _| self.coordinates.iter().all(|parts| parts[0].is_none()));
                Some((Surface::Globe, coordinates))
            }
            (coordinates, None) => coordinates.map(|coordinates| (Surface::Plane, coordinates)),
        };
        self.draft.weight_defaults_to_one = true;
        self.draft
    }
}

/// The points of a shape in well-known text.
fn line_string(text: &str) -> Option<Vec<[f64; 2]>> {
    let point = |text: &str| {
        let mut parts = text.split_whitespace().map(|part| part.parse().ok().filter(|part: &f64| part.is_finite()));
        Some([parts.next()??, parts.next()??])
    };
    text.strip_prefix("LINESTRING")?.trim().strip_prefix('(')?.strip_suffix(')')?.split(',').map(point).collect()
}
