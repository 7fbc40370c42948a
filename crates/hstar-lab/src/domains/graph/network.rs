//! A graph with the files that go with it.

use hstar::graph::examples::Example;
use hstar::graph::{Error, Estimates, GraphFile, ReadOptions};
use hstar::words::quoted;

use crate::request::{Fault, Kind, OptionInfo, options};

options! {
    /// What a graph's file cannot say for itself.
    pub struct GraphOptions, "Reading the graph" {
        /// Make every edge two-way
        undirected: bool = OptionInfo::new("Undirected", Kind::Switch),
        /// The column or attribute that has the costs, or none for a cost of 1 each [default: the only one that could]
        cost: Option<String> = OptionInfo::new("Cost column", Kind::Text).written("COLUMN"),
        /// The two columns that have an edge's start and end, by name or by number from 1 [default: as their names tell]
        ends: Option<[String; 2]> = OptionInfo::new("Ends", Kind::Pair),
        /// Which graph to read of a GraphML or DOT file that has several, by its id or its number from 1
        graph: Option<String> = OptionInfo::new("Graph, of several", Kind::Text).written("ID"),
    }
}

impl GraphOptions {
    /// The same for the library.
    pub fn read_options(&self) -> ReadOptions {
        let options = ReadOptions::new().undirected(self.undirected).memory_limit(crate::machine::memory_for_reading());
        let options = self.cost.iter().fold(options, ReadOptions::cost);
        let options = self.graph.iter().fold(options, ReadOptions::graph);
        self.ends.iter().fold(options, |options, [from, to]| options.ends(from, to))
    }
}

/// A graph, with the estimates that go with it.
#[derive(Clone, Debug)]
pub struct Network {
    /// The graph as it was read.
    pub file: GraphFile,
    /// A table of estimates.
    pub estimates: Option<Estimates>,
    /// The goal of the table that came with an example. A user's table has none, and is used for any goal.
    pub estimated_goal: Option<u32>,
}

impl Network {
    pub(super) fn has_own_estimates(&self) -> bool {
        self.estimates.is_some() && self.estimated_goal.is_none()
    }

    /// The goal that the estimates are for: an example's own, or else the only node whose estimate is 0.
    pub fn implied_goal(&self) -> Option<u32> {
        let estimates = self.estimates.as_ref()?;
        let mut zeros = (0..self.file.graph.node_count() as u32).filter(|&node| estimates.get(node) == 0.0);
        self.estimated_goal.or(zeros.next().filter(|_| zeros.next().is_none()))
    }

    /// Each change is an edge's number and its new cost. Gives a warning if they undo a preparation.
    pub fn set_costs(&mut self, changes: Vec<(u32, f64)>) -> Result<Option<Fault>, Error> {
        let graph = &mut self.file.graph;
        let was_prepared = graph.is_prepared();
        graph.set_costs(changes)?;
        let warning = "this graph is too unlike a road map to stay prepared while its costs change";
        Ok((was_prepared && !graph.is_prepared()).then(|| Fault::new(warning)))
    }

    /// What its edges cost, in words.
    pub fn describe_costs(&self) -> String {
        let column = self.file.cost_column.as_deref();
        column.map_or("each edge costs 1".to_owned(), |column| format!("costs from {}", quoted(column)))
    }

    /// The same, after which way they run.
    pub fn describe(&self) -> String {
        let edges = if self.file.graph.one_way_count() == 0 { "undirected" } else { "directed" };
        format!("{edges}; {}", self.describe_costs())
    }
}

impl From<GraphFile> for Network {
    fn from(file: GraphFile) -> Self {
        Self { file, estimates: None, estimated_goal: None }
    }
}

impl From<Example> for Network {
    fn from(example: Example) -> Self {
        Self { file: example.graph.into(), estimates: Some(example.estimates), estimated_goal: Some(example.goal) }
    }
}
