//! What a search, paused or ended, can show and prove.

use super::rules::ANY;
use super::{BestFirstEngine, Order};
use crate::search::cost::least;
use crate::search::ledger::Findings;
use crate::search::memory::{Lane, NodeId};
use crate::search::{
    Claim, Cost, Duplicates, Guarantee, Heuristic, Node, Observer, Problem, Reason, Score, Status, Store,
};

impl<P, H, O, T, R> BestFirstEngine<P, H, O, T, R>
where
    P: Problem,
    H: Heuristic<P::State, P::Cost>,
    O: Observer<P::State, P::Action, P::Cost>,
    T: Store<P>,
    R: Score<P::State>,
{
    /// A node's estimate. It is computed again if nodes have no details.
    pub(super) fn h(&self, node: NodeId) -> P::Cost {
        let memory = &self.lease.memory;
        let again = || self.estimate::<ANY>(memory.tree.state(node), || 0).ok().flatten().unwrap_or(Cost::ZERO);
        memory.details.get(node as usize).map_or_else(again, |detail| detail.h)
    }

    pub(super) fn depth(&self, node: NodeId) -> usize {
        let memory = &self.lease.memory;
        memory.details.get(node as usize).map_or_else(|| memory.tree.depth(node), |detail| detail.depth as usize)
    }

    pub(super) fn view(&self, node: NodeId) -> Node<'_, P::State, P::Action, P::Cost> {
        self.scored(self.lease.memory.tree.view(node, self.depth(node)), Some(self.h(node)))
    }

    pub(super) fn scored<'a>(
        &self,
        node: Node<'a, P::State, P::Action, P::Cost>,
        h: Option<P::Cost>,
    ) -> Node<'a, P::State, P::Action, P::Cost> {
        let f = h.and_then(|h| self.rank::<ANY>(node.state, node.g, h, node.depth).ok()?.approximate());
        Node { h: h.filter(|_| self.rules.uses_heuristic), f, ..node }
    }

    pub(super) fn waiting(&self, most: usize) -> impl Iterator<Item = NodeId> {
        let (memory, rest) = (&self.lease.memory, most.saturating_sub(self.pending.is_some().into()));
        let waits = |&node: &NodeId| !memory.tree.is_done(node);
        let rest = (rest > 0).then(|| memory.frontier.first(self.rules.lane, memory.tree.len(), rest, waits));
        self.pending.into_iter().chain(rest.into_iter().flatten()).take(most)
    }

    /// Some node that waits, or that the ledger knows was lost, lies on a best path with its least g. So this is a
    /// lower bound whatever the order.
    pub(super) fn least_open_sum(&self) -> Option<P::Cost> {
        let tree = &self.lease.memory.tree;
        let sum = |node: NodeId| tree.g(node).checked_add(self.h(node));
        if self.rules.lane != Lane::LeastCost || !self.rules.ranks_by_sum {
            tree.open().map(sum).fold(None, least)
        } else if self.goal.is_some() && !self.rules.tests_on_generation {
            // The goal was the least of them.
            None
        } else {
            self.waiting(1).next().and_then(sum)
        }
    }

    pub(super) fn findings(&self, has_begun: bool) -> Findings<P::State, P::Action, P::Cost> {
        let (tree, rules, ledger) = (&self.lease.memory.tree, self.rules, &self.ledger);
        // Without reopening, only a consistent heuristic keeps the weight's promise.
        let keeps_factor = rules.reopens || rules.duplicates != Duplicates::Graph || ledger.claim >= Claim::Consistent;
        let is_whole = ledger.reason != Some(Reason::DepthLimit) && !rules.tests_on_generation;
        let promise = match self.method.order {
            Order::Breadth if !ledger.overflowed && ledger.reason != Some(Reason::CostLimit) => Guarantee::FewestSteps,
            Order::Weighted(weight) if ledger.is_admissible() && keeps_factor && is_whole => {
                Guarantee::WithinFactor(weight.max(1.0))
            }
            _ => Guarantee::Unknown,
        };
        let is_unsolved = self.goal.is_none() && tree.len() > 0;
        let untried = match ledger.status {
            _ if !has_begun || ledger.reason == Some(Reason::Error) || !ledger.is_admissible() => Some(Cost::ZERO),
            Status::Unsolvable | Status::GaveUp => None,
            _ => self.least_open_sum(),
        };
        Findings {
            solution: self.goal.map(|goal| tree.path_to(goal)),
            partial: is_unsolved.then(|| tree.path_to(self.nearest.0)),
            untried,
            promise,
        }
    }
}
