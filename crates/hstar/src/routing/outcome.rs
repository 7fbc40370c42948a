use crate::search::{Stats, Status};

/// What a tuned search has found and proved. `P` is a grid's path or a graph's.
#[derive(Clone, Debug)]
pub struct Outcome<P> {
    pub(crate) status: Status,
    /// The solution, or else the partial path.
    pub(crate) path: Option<P>,
    pub(crate) lower_bound: Option<f64>,
    pub(crate) stats: Stats,
    pub(crate) method: (&'static str, &'static str),
}

impl<P> Outcome<P> {
    /// An answer that needed no search.
    pub(crate) fn unsolvable(proof: &'static str) -> Self {
        Self { status: Status::Unsolvable, path: None, lower_bound: None, stats: Stats::default(), method: (proof, "") }
    }

    /// How the search ended. It gives up only at a cost limit. After a pause, another `solve` begins anew.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The path to a goal. It is a cheapest one, unless the method says that it proves nothing.
    pub fn solution(&self) -> Option<&P> {
        self.path.as_ref().filter(|_| self.status == Status::Solved)
    }

    /// The solution, without the rest.
    pub fn into_solution(self) -> Option<P> {
        self.path.filter(|_| self.status == Status::Solved)
    }

    /// Without a solution: the path to the nearest place, if that was asked for, or as far as a stopped search came.
    pub fn partial(&self) -> Option<&P> {
        self.path.as_ref().filter(|_| self.status != Status::Solved)
    }

    /// No path to a goal costs less. `None` if there is no such path.
    pub fn lower_bound(&self) -> Option<f64> {
        self.lower_bound
    }

    /// The nodes expanded and generated. The other counts stay at 0.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// The name of the method that ran.
    pub fn algorithm(&self) -> &'static str {
        self.method.0
    }

    /// The name of the heuristic that guided it.
    pub fn heuristic(&self) -> Option<&'static str> {
        Some(self.method.1).filter(|name| !name.is_empty())
    }
}
