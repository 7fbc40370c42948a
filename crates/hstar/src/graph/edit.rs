//! Changes to the costs of edges.

use std::sync::{Arc, OnceLock};

use super::builder::checked_cost;
use super::{Error, Graph, Link};

impl Graph {
    /// Sets what it costs to go from one node straight to another. Infinity closes the way.
    ///
    /// It changes each of parallel edges, and a two-way edge in both directions. See [`Graph::set_costs`].
    pub fn set_cost(&mut self, from: u32, to: u32, cost: f64) -> Result<(), Error> {
        let edges = self.edges_between(from, to)?;
        self.set_costs(edges.into_iter().map(|edge| (edge, cost)))
    }

    /// Sets the cost of each edge that is given by its number. If one is refused, none is changed.
    ///
    /// After [`Graph::prepare_live`], it mends what the changes bear on. After [`Graph::prepare`], the first change
    /// calls that.
    ///
    /// ```
    /// let mut romania = hstar::graph::examples::romania().graph;
    /// romania.prepare_live();
    /// romania.set_cost(romania.node("Pitesti")?, romania.node("Bucharest")?, f64::INFINITY)?;
    /// assert_eq!(romania.path("Arad", "Bucharest")?.map(|route| route.cost()), Some(450.0));
    /// # Ok::<(), hstar::graph::Error>(())
    /// ```
    pub fn set_costs(&mut self, changes: impl IntoIterator<Item = (u32, f64)>) -> Result<(), Error> {
        let mut changes = Vec::from_iter(changes);
        for (edge, cost) in &mut changes {
            let link = self.link(*edge).ok_or(Error::UnknownEdge { edge: *edge, count: self.edge_count() })?;
            *cost = checked_cost(&self.names, [link.from, link.to], *cost)?;
        }
        // Past this, one pass over everything is quicker than finding each place.
        let is_wholesale = changes.len() > self.edge_count() / 16;
        let mut changed = Vec::new();
        let mut is_any_cheaper = false;
        for (edge, cost) in changes {
            let link = &mut self.links[edge as usize];
            let old = std::mem::replace(&mut link.cost, cost);
            if old != cost {
                is_any_cheaper |= cost < old;
                changed.extend((!is_wholesale || changed.is_empty()).then_some([link.from, link.to]));
                self.geometry.iter_mut().filter(|_| !is_wholesale).for_each(|geometry| geometry.reprice(*link, old));
            }
        }
        if changed.is_empty() {
            return Ok(());
        }
        self.reprice_arcs((!is_wholesale).then_some(changed.as_flattened()));
        self.geometry.iter_mut().filter(|_| is_wholesale).for_each(|geometry| geometry.forget_rates());
        self.is_symmetric = OnceLock::new();
        self.parts = OnceLock::new();
        // A bound that held for lower costs still holds.
        if is_any_cheaper {
            self.landmarks = OnceLock::new();
        }
        self.mend_preparation((!is_wholesale).then_some(&changed));
        Ok(())
    }

    /// Those of `nodes`, or else of all.
    fn reprice_arcs(&mut self, nodes: Option<&[u32]>) {
        let mut nodes = nodes.map_or_else(|| Vec::from_iter(0..self.node_count() as u32), <[u32]>::to_vec);
        nodes.sort_unstable();
        nodes.dedup();
        let links: &[Link] = &self.links;
        for adjacency in [Some(&mut self.forward), self.backward.get_mut()].into_iter().flatten() {
            let adjacency = Arc::make_mut(adjacency);
            nodes.iter().for_each(|&node| adjacency.reprice(node, |edge| links[edge as usize].cost));
        }
    }

    /// The numbers of all edges that lead from one node to another, the closed ones too. It fails if there is none.
    pub fn edges_between(&self, from: u32, to: u32) -> Result<Vec<u32>, Error> {
        let mut edges = Vec::new();
        self.for_edges_between(from, to, |edge| edges.push(edge))?;
        edges.sort_unstable();
        edges.dedup();
        Ok(edges)
    }

    /// For [`Graph::set_costs`], the edges and costs that these changes stand for. Each is as in [`Graph::set_cost`].
    ///
    /// It fails if they give different costs to the two directions of one edge, or to parallel edges.
    #[doc(hidden)]
    pub fn changes_between(
        &self,
        changes: impl IntoIterator<Item = ([u32; 2], f64)>,
    ) -> Result<Vec<(u32, f64)>, Error> {
        let changes = changes.into_iter();
        let mut by_edge = Vec::with_capacity(changes.size_hint().0);
        let mut last_given = foldhash::HashMap::default();
        for ([from, to], cost) in changes {
            let before = by_edge.len();
            self.for_edges_between(from, to, |edge| by_edge.push((edge, cost)))?;
            let own = &by_edge[before..];
            let is_parallel = own.iter().any(|change| change.0 != own[0].0);
            for &(edge, _) in own.iter().filter(|change| is_parallel || self.links[change.0 as usize].is_two_way) {
                if let Some((start, other)) = last_given.insert(edge, (from, cost))
                    && other != cost
                    && (is_parallel || start != from)
                {
                    let is_two_way = start != from;
                    return Err(Error::TwoCosts { from: self.name(from).into(), to: self.name(to).into(), is_two_way });
                }
            }
        }
        Ok(by_edge)
    }

    fn for_edges_between(&self, from: u32, to: u32, mut visit: impl FnMut(u32)) -> Result<(), Error> {
        const FEW: usize = 16;
        let leaving = self.forward.slot(self.checked(from)?);
        let to = self.checked(to)?;
        let entering =
            (leaving.len() > FEW).then(|| self.backward().slot(to)).filter(|arcs| arcs.len() < leaving.len());
        let (arcs, other) = entering.map_or((leaving, to), |entering| (entering, from));
        if arcs.iter().filter(|edge| edge.other == other).map(|edge| visit(edge.number)).count() == 0 {
            let is_reversed = self.forward.slot(to).iter().any(|edge| edge.other == from);
            return Err(Error::NoEdge { from: self.name(from).into(), to: self.name(to).into(), is_reversed });
        }
        Ok(())
    }
}
