//! A query in the form that the general algorithms take.

use super::{Error, Graph};
use crate::search::{Indexed, KnownGoals, Problem, Reversible, Space, Successors};
use crate::words::quoted;

/// A start and a goal in a [`Graph`], for any algorithm of [`search`](crate::search). A state is a node's number, and an
/// action is an edge's.
///
/// ```
/// use hstar::graph::{GraphHeuristic, examples};
/// use hstar::search::{BestFirst, Limits, Search};
///
/// let romania = examples::romania();
/// let problem = romania.graph.problem(romania.start, romania.goal)?;
/// let search = Search::new(problem).heuristic(GraphHeuristic::table(&romania.estimates, &problem));
/// assert_eq!(search.solve(BestFirst::greedy(), &Limits::none())?.cost(), Some(450.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct GraphProblem<'a> {
    pub(super) graph: &'a Graph,
    pub(super) start: u32,
    pub(super) goal: u32,
}

impl Graph {
    /// Gives a query to the general algorithms.
    pub fn problem(&self, start: u32, goal: u32) -> Result<GraphProblem<'_>, Error> {
        Ok(GraphProblem { graph: self, start: self.checked(start)?, goal: self.checked(goal)? })
    }
}

impl Space for GraphProblem<'_> {
    type State = u32;
    type Action = u32;
    type Cost = f64;

    #[inline]
    fn successors(&self, &node: &u32, out: &mut Successors<'_, u32, u32, f64>) {
        self.graph.edges_from(node).iter().for_each(|edge| out.push(edge.number, edge.other, edge.cost));
    }

    #[inline]
    fn anticipate(&self, &node: &u32) {
        self.graph.forward.anticipate(node);
    }

    fn describe(&self, &node: &u32) -> Option<String> {
        Some(quoted(&self.graph.name(node)))
    }
}

impl Problem for GraphProblem<'_> {
    fn start(&self) -> u32 {
        self.start
    }

    #[inline]
    fn is_goal(&self, &node: &u32) -> bool {
        node == self.goal
    }
}

impl KnownGoals for GraphProblem<'_> {
    fn goals(&self) -> Vec<u32> {
        vec![self.goal]
    }
}

impl Indexed for GraphProblem<'_> {
    fn index_bound(&self) -> usize {
        self.graph.node_count()
    }

    #[inline]
    fn index_of(&self, &node: &u32) -> usize {
        node as usize
    }
}

impl Reversible for GraphProblem<'_> {
    fn predecessors(&self, &node: &u32, out: &mut Successors<'_, u32, u32, f64>) {
        self.graph.edges_into(node).iter().for_each(|edge| out.push(edge.number, edge.other, edge.cost));
    }
}
