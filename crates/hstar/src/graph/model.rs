use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;
use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::Error;
use super::adjacency::{Adjacency, Edge};
use super::geometry::Geometry;
use super::labels::Labels;
use super::names::{Names, folded};
use super::prepared::Prepared;
use super::solve::Scratch;
use super::wave::Roads;
use crate::routing::{Landmarks, Network, Pool, UnionFind};

/// Named nodes, and edges with costs. Make one with a [`GraphBuilder`](super::GraphBuilder).
///
/// Queries take `&self`, so one graph serves any number of threads, and it keeps their working memory for the next.
/// Costs are `f64`, so whole numbers and their sums are exact up to 2^53.
///
/// # Panics
/// A method that takes a node's number and returns no `Result` panics if there is no such node.
#[derive(Clone)]
pub struct Graph {
    pub(super) names: Names,
    /// By their numbers.
    pub(super) links: Vec<Link>,
    /// A field shares it until the next edit.
    pub(super) forward: Arc<Adjacency>,
    one_way_count: usize,
    pub(super) geometry: Option<Geometry>,
    pub(super) labels: Option<Labels>,
    /// For each node, or empty if there are no zones.
    pub(super) is_zone: Arc<[bool]>,
    /// These are made when they are first needed.
    pub(super) backward: OnceLock<Arc<Adjacency>>,
    pub(super) is_symmetric: OnceLock<bool>,
    pub(super) parts: OnceLock<UnionFind>,
    by_folded: OnceLock<HashMap<String, Option<u32>>>,
    pub(super) landmarks: OnceLock<Arc<Landmarks>>,
    pub(super) prepared: Option<Prepared>,
    pub(super) scratch: Pool<Scratch>,
    /// How often a name was not found.
    misses: Arc<AtomicUsize>,
}

/// An edge as it was added. An [`Edge`] is one as seen from one of its ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// The node that it leaves. For a two-way one of [`Graph::links`], that is the end of lower number.
    pub from: u32,
    /// The other end.
    pub to: u32,
    /// What it costs, or infinity if it is closed.
    pub cost: f64,
    /// Whether it may be taken both ways.
    pub is_two_way: bool,
}

impl Graph {
    /// The most nodes, and the most arcs. A two-way edge is two arcs.
    pub const MAX_COUNT: usize = 1 << 31;
    /// The most that an open edge may cost.
    pub const MAX_COST: f64 = 1e100;

    pub(super) fn is_cost(cost: f64) -> bool {
        (0.0..=Self::MAX_COST).contains(&cost) || cost == f64::INFINITY
    }

    pub(super) fn new(names: Names, links: Vec<Link>) -> Self {
        let arcs = (0..).zip(&links).flat_map(|(number, &Link { from, to, cost, is_two_way })| {
            let arc = move |from, other| (from, Edge { other, number, cost });
            std::iter::once(arc(from, to)).chain(is_two_way.then(|| arc(to, from)))
        });
        Self {
            forward: Arc::new(Adjacency::new(names.len(), arcs)),
            one_way_count: links.iter().filter(|link| !link.is_two_way).count(),
            names,
            links,
            geometry: None,
            labels: None,
            is_zone: Arc::default(),
            backward: OnceLock::new(),
            is_symmetric: OnceLock::new(),
            parts: OnceLock::new(),
            by_folded: OnceLock::new(),
            landmarks: OnceLock::new(),
            prepared: None,
            scratch: Pool::default(),
            misses: Arc::default(),
        }
    }

    /// The number of nodes.
    pub fn node_count(&self) -> usize {
        self.names.len()
    }

    /// The number of edges that were added.
    pub fn edge_count(&self) -> usize {
        self.links.len()
    }

    /// How many of those are one-way.
    pub fn one_way_count(&self) -> usize {
        self.one_way_count
    }

    /// The number of the node with this name or [label](Graph::set_labels), or else of the only one that differs from
    /// it just in letter case, spacing or the encoding of accents. The error suggests a name that is like it.
    pub fn node(&self, name: &str) -> Result<u32, Error> {
        if let Some(node) = self.names.number(name) {
            return Ok(node);
        }
        let labelled = self.labels.as_ref().map(|labels| labels.nodes(name)).unwrap_or_default();
        let is_exact = labelled.first().is_some_and(|&node| self.label(node) == name);
        let alike = self.by_folded.get_or_init(|| self.names.by_folded()).get(&folded(name)).copied().flatten();
        match (alike.filter(|_| !is_exact), &labelled[..]) {
            (Some(node), _) | (None, &[node]) => Ok(node),
            (None, []) => {
                if let Some(node) = self.node_named_by_point(name) {
                    return Ok(node);
                }
                // A batch may have a bad name on every line, so only the first few are held against all names.
                let is_early = self.misses.fetch_add(1, Relaxed) < 10;
                let labels = self.labels.iter().flat_map(Labels::texts);
                Err(self.names.unknown(name, labels, if is_early { usize::MAX } else { 1000 }))
            }
            (None, nodes) => {
                let names = nodes.iter().map(|&node| self.name(node).into_owned()).collect();
                Err(Error::AmbiguousLabel { label: name.to_owned(), names })
            }
        }
    }

    /// The nodes of a map of lines have names such as `12,41`, which its file may write as `12.0, 41.0`.
    fn node_named_by_point(&self, name: &str) -> Option<u32> {
        let (x, y) = name.split_once(',')?;
        let point @ [x, y] = [x.trim().parse::<f64>().ok()?, y.trim().parse().ok()?];
        self.names.number(&format!("{x},{y}")).filter(|&node| self.coordinates(node) == Some(point))
    }

    /// Makes these nodes the zones: a route may begin or end at one, but not pass through it. Traffic models join
    /// such nodes to the roads by edges that would else be short cuts. A graph with zones is not contracted.
    pub fn set_zones(&mut self, zones: impl IntoIterator<Item = u32>) -> Result<(), Error> {
        let mut is_zone = Vec::new();
        for zone in zones {
            is_zone.resize(self.node_count(), false);
            is_zone[self.checked(zone)? as usize] = true;
            self.prepared = None;
        }
        self.is_zone = is_zone.into();
        Ok(())
    }

    /// Whether routes may not pass through the node.
    #[inline]
    pub fn is_zone(&self, node: u32) -> bool {
        self.is_zone.get(node as usize).is_some_and(|&is_zone| is_zone)
    }

    /// Whether any node is a zone.
    pub fn has_zones(&self) -> bool {
        !self.is_zone.is_empty()
    }

    /// A node's name.
    pub fn name(&self, node: u32) -> Cow<'_, str> {
        self.names.get(node)
    }

    /// The open edges that leave `node`, in the order in which they were added. Of parallel ones it has the cheapest.
    #[inline]
    pub fn edges_from(&self, node: u32) -> &[Edge] {
        self.forward.of(node)
    }

    /// The same for those that enter `node`.
    #[inline]
    pub fn edges_into(&self, node: u32) -> &[Edge] {
        self.backward().of(node)
    }

    /// The edges that a route may take, in the order in which they were added. Closed ones and the dearer of parallel
    /// ones are left out.
    pub fn links(&self) -> impl Iterator<Item = Link> {
        let mut edges: Vec<Option<Link>> = vec![None; self.edge_count()];
        for (from, edge) in self.forward.all() {
            let new = Link { from, to: edge.other, cost: edge.cost, is_two_way: false };
            let known = &mut edges[edge.number as usize];
            *known = Some(known.map_or(new, |link| Link { is_two_way: true, ..link }));
        }
        edges.into_iter().flatten()
    }

    /// The edge with this number, as it was added and at its present cost. Numbers run from 0 to [`Graph::edge_count`].
    pub fn link(&self, number: u32) -> Option<Link> {
        self.links.get(number as usize).copied()
    }

    /// The numbers of the edges that a route through `nodes` takes at the present costs. They end where it has none.
    pub fn edges_along(&self, nodes: &[u32]) -> Vec<u32> {
        nodes.iter().for_each(|&node| self.forward.anticipate(node));
        let taken = |step: &[u32]| {
            // With no branch on where it is among them, the loads of all steps overlap.
            let pick = |found: u32, edge: &Edge| select_unpredictable(edge.other == step[1], edge.number, found);
            Some(self.edges_from(step[0]).iter().fold(u32::MAX, pick)).filter(|&edge| edge != u32::MAX)
        };
        let mut edges = Vec::with_capacity(nodes.len());
        edges.extend(nodes.windows(2).map_while(taken));
        edges
    }

    /// The edge that a route takes from one node to the next.
    pub fn edge(&self, from: u32, to: u32) -> Option<Edge> {
        self.edges_from(from).iter().copied().find(|edge| edge.other == to)
    }

    /// Whether a route would join the two nodes if every edge were two-way.
    pub fn are_linked(&self, a: u32, b: u32) -> bool {
        self.parts().find(a) == self.parts().find(b)
    }

    /// How many pieces it would have if every edge were two-way.
    #[cfg(feature = "files")]
    pub(super) fn part_count(&self) -> usize {
        (0..self.node_count() as u32).filter(|&node| self.parts().find(node) == node).count()
    }

    fn parts(&self) -> &UnionFind {
        self.parts.get_or_init(|| {
            let mut parts = UnionFind::default();
            (0..self.node_count()).for_each(|_| _ = parts.add());
            self.forward.all().for_each(|(from, edge)| parts.join(from, edge.other));
            parts
        })
    }

    pub(super) fn backward(&self) -> &Arc<Adjacency> {
        if self.one_way_count == 0 {
            &self.forward
        } else {
            self.backward.get_or_init(|| self.forward.reversed().into())
        }
    }

    pub(super) fn roads(&self, is_backward: bool) -> Roads<'_> {
        Roads { arcs: if is_backward { self.backward() } else { &self.forward }, is_zone: &self.is_zone }
    }

    /// Makes the landmarks now, and not at the first use of their heuristic.
    pub fn prepare_landmarks(&self) {
        self.landmarks();
    }

    pub(super) fn landmarks(&self) -> &Landmarks {
        self.landmarks.get_or_init(|| Arc::new(Landmarks::new(self)))
    }

    pub(super) fn check_all(&self, nodes: &[u32]) -> Result<(), Error> {
        nodes.iter().try_for_each(|&node| self.checked(node).map(drop))
    }

    pub(super) fn checked(&self, node: u32) -> Result<u32, Error> {
        let count = self.node_count();
        if (node as usize) < count { Ok(node) } else { Err(Error::UnknownNumber { node, count }) }
    }
}

impl Network for Graph {
    fn node_count(&self) -> usize {
        self.node_count()
    }

    fn is_symmetric(&self) -> bool {
        *self.is_symmetric.get_or_init(|| self.one_way_count() == 0 || self.forward.is_like(self.backward()))
    }

    #[inline(always)]
    fn arcs(&self, node: u32, is_backward: bool, mut visit: impl FnMut(u32, f64)) {
        let edges = if is_backward { self.edges_into(node) } else { self.edges_from(node) };
        edges.iter().for_each(|edge| visit(edge.other, edge.cost));
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Graph")
            .field("nodes", &self.node_count())
            .field("edges", &self.edge_count())
            .finish_non_exhaustive()
    }
}
