use std::ops::AddAssign;

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// A path to the goal was found.
    Solved,
    /// It is proved that no path exists.
    Unsolvable,
    /// The search ended without a path, though one may exist: for example, beyond the cost limit.
    GaveUp,
    /// A limit stopped the search.
    Paused(Pause),
}

/// The limit that stopped a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pause {
    /// The limit on expansions.
    Expansions,
    /// The time limit.
    Time,
    /// The memory limit, or the system refused memory.
    Memory,
    /// A [`CancelToken`](super::CancelToken).
    Cancelled,
}

/// The work that a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// States whose successors were generated. The goal is not counted.
    pub expanded: u64,
    /// Successors generated.
    pub generated: u64,
    /// Bounds tried, by the methods that deepen one.
    pub iterations: u64,
}

impl AddAssign for Stats {
    fn add_assign(&mut self, other: Self) {
        self.expanded += other.expanded;
        self.generated += other.generated;
        self.iterations += other.iterations;
    }
}
