//! A graph whose edges have attributes, before one of those is picked as the cost.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::columns::{Role, role};
use super::{GraphFile, ReadOptions};
use crate::graph::names::likeliest;
use crate::graph::{GraphBuilder, Surface};
use crate::text::ReadError;
use crate::text::number::refusal;
use crate::words::quoted;

#[derive(Default)]
pub struct Draft {
    builder: GraphBuilder,
    /// Each edge's ends, whether it is two-way, and its line.
    edges: Vec<([u32; 2], bool, usize)>,
    columns: IndexMap<String, Column>,
    /// Whether the format says that an edge with no `weight` has 1.
    pub weight_defaults_to_one: bool,
    pub coordinates: Option<(Surface, Vec<[f64; 2]>)>,
    pub shapes: HashMap<u32, Vec<[f64; 2]>>,
    pub notes: Vec<String>,
}

#[derive(Default)]
struct Column {
    /// With the number of the edge, in order.
    numbers: Vec<(u32, f64)>,
    /// The first value that is no number.
    first_text: Option<(u32, String)>,
    texts: usize,
    default: Option<f64>,
}

impl Draft {
    pub fn node(&mut self, name: &str, line: usize) -> Result<u32, ReadError> {
        self.builder.node(name).map_err(|error| ReadError::at(line, error))
    }

    pub fn has_node(&self, name: &str) -> bool {
        self.builder.names.number(name).is_some()
    }

    pub fn node_count(&self) -> usize {
        self.builder.names.len()
    }

    /// Gives the edge's number.
    pub fn edge(&mut self, ends: [u32; 2], is_two_way: bool, line: usize) -> u32 {
        self.edges.push((ends, is_two_way, line));
        self.edges.len() as u32 - 1
    }

    pub fn make_two_way(&mut self, edge: u32) {
        self.edges[edge as usize].1 = true;
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// The number of the column with this name, which is added if it is new.
    pub fn column(&mut self, name: &str) -> usize {
        self.columns
            .get_index_of(name)
            .unwrap_or_else(|| self.columns.insert_full(name.to_owned(), Column::default()).0)
    }

    pub fn set_default(&mut self, column: usize, number: Option<f64>) {
        self.columns[column].default = number;
    }

    /// `number` is `text` as a number, if it is one.
    pub fn set(&mut self, edge: u32, column: usize, text: &str, number: Option<f64>) {
        let column = &mut self.columns[column];
        if let Some(number) = number {
            column.numbers.push((edge, number));
        } else if !text.is_empty() {
            column.first_text.get_or_insert_with(|| (edge, text.to_owned()));
            // A number with a unit, or written doubtfully, still marks a column of numbers.
            column.texts +=
                usize::from(!text.trim_start_matches(['$', '€', '£']).starts_with(|c: char| c.is_ascii_digit()));
        }
    }

    pub fn finish(mut self, options: &ReadOptions) -> Result<GraphFile, ReadError> {
        let name = self.cost_column(options.cost.as_deref())?.map(str::to_owned);
        let costs = if let Some(name) = &name { self.costs(name)? } else { vec![1.0; self.edges.len()] };
        for (&([from, to], is_two_way, line), &cost) in self.edges.iter().zip(&costs) {
            self.builder
                .link(from, to, cost, is_two_way || options.is_undirected)
                .map_err(|error| ReadError::at(line, error))?;
        }
        let unread = self.columns.iter().filter(|(name, column)| {
            column.first_text.is_some() && ![Role::Identifier, Role::Type].contains(&role(name))
        });
        if let Some((unread, _)) = { unread }.next().filter(|_| name.is_none() && options.cost.is_none()) {
            self.notes.push(format!(
                "each edge costs 1, since {} has no numbers, and nor does any other column",
                quoted(unread)
            ));
        }
        if self.columns.contains_key("reverse_cost") && name.as_deref() != Some("reverse_cost") {
            self.notes.push("\"reverse_cost\" is not used; give each direction a row of its own".to_owned());
        }
        if let closed @ 1.. = costs.iter().filter(|cost| cost.is_infinite()).count() {
            self.notes.push(format!("edges of infinite cost are closed; it has {closed}"));
        }
        if let Some([one, other]) = self.builder.names.twins().map(|twins| twins.map(|name| quoted(&name))) {
            self.notes.push(format!("{one} and {other} are two nodes; if they are one, write them alike"));
        }
        let mut graph = self.builder.build();
        if let Some((surface, coordinates)) = self.coordinates
            && let Err(error) = graph.set_coordinates(surface, |node| coordinates[node as usize])
        {
            self.notes.push(format!("the coordinates are not used: {error}"));
        }
        Ok(GraphFile { graph, cost_column: name, notes: self.notes, shapes: self.shapes })
    }

    fn cost_column(&self, wanted: Option<&str>) -> Result<Option<&str>, ReadError> {
        let filled = self.columns.iter().filter(|(_, column)| {
            column.first_text.is_some() || !column.numbers.is_empty() || column.default.is_some()
        });
        let named = |test: &dyn Fn(&str, &Column) -> bool| {
            Vec::from_iter(filled.clone().filter(|(name, column)| test(name, column)).map(|(name, _)| name.as_str()))
        };
        let list = |names: &[&str]| Vec::from_iter(names.iter().take(12).map(|name| quoted(name))).join(", ");
        let numeric = named(&|name, column| column.numbers.len() >= column.texts && role(name) != Role::Identifier);
        if let Some(wanted) = wanted.map(str::trim) {
            let found =
                [named(&|name, _| name == wanted), named(&|name, _| name.to_lowercase() == wanted.to_lowercase())]
                    .concat();
            let advice = match likeliest(wanted, named(&|_, _| true).into_iter()) {
                _ if !found.is_empty() || wanted == "none" => return Ok(found.first().copied()),
                Some(name) => format!("did you mean {}?", quoted(name)),
                None if numeric.is_empty() => "the edges have no numbers".to_owned(),
                None => format!("those with numbers are {}", list(&numeric)),
            };
            return Err(ReadError::whole(format_args!("there is no cost column {}; {advice}", quoted(wanted))));
        }
        let by_merit = [
            named(&|name, _| name.eq_ignore_ascii_case("cost")),
            named(&|name, _| role(name) == Role::Cost && name != "reverse_cost"),
            numeric,
        ];
        match by_merit.iter().find(|names| !names.is_empty()).map(Vec::as_slice) {
            None => Ok(None),
            Some([name]) => Ok(Some(name)),
            Some(names) => {
                Err(ReadError::whole(format_args!("the cost could be any of {}; choose one with --cost", list(names))))
            }
        }
    }

    fn costs(&mut self, name: &str) -> Result<Vec<f64>, ReadError> {
        let column = &self.columns[name];
        let fault = |edge: usize, what: &str| {
            let (ends, _, line) = self.edges[edge];
            let [from, to] = ends.map(|node| quoted(&self.builder.names.get(node)));
            ReadError::at(line, format_args!("the edge from {from} to {to} has {what}"))
        };
        if let Some((edge, text)) = &column.first_text {
            return Err(fault(
                *edge as usize,
                &format!("under {} the value {}; --cost none would count edges", quoted(name), refusal(text)),
            ));
        }
        let mut costs = vec![column.default; self.edges.len()];
        column.numbers.iter().for_each(|&(edge, number)| costs[edge as usize] = Some(number));
        if let Some(edge) = costs.iter().position(Option::is_none) {
            if !(self.weight_defaults_to_one && name.eq_ignore_ascii_case("weight")) {
                let advice = if edge == 0 { "; if this line is a title, begin it with #" } else { "" };
                return Err(fault(edge, &format!("nothing under {}{advice}", quoted(name))));
            }
            self.notes.push(format!(
                "edges with no weight cost 1; it has {}",
                costs.iter().filter(|cost| cost.is_none()).count()
            ));
        }
        Ok(costs.into_iter().map(|cost| cost.unwrap_or(1.0)).collect())
    }
}
