use std::fmt;
use std::ops::AddAssign;

/// Where a search stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// A path to the goal was found.
    Solved,
    /// It is proved that no path exists.
    Unsolvable,
    /// The search ended without a path, though one may exist. The outcome has the [`Reason`].
    GaveUp,
    /// A limit stopped the search. A [`Run`](super::Run) can go on from there.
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
    /// The [`Observer`](super::Observer) asked for it.
    Observer,
    /// The run has not yet been advanced.
    NotBegun,
}

/// Why a search gave up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// Paths were dropped for costing more than the limit.
    CostLimit,
    /// Paths were dropped for having more steps than the limit.
    DepthLimit,
    /// Paths were dropped that did not fit in the beam.
    BeamWidth,
    /// Hill climbing: every neighbour has a higher estimate.
    LocalMinimum,
    /// Hill climbing: no neighbour has a lower estimate, and some have the same.
    Plateau,
    /// Hill climbing: there is no neighbour, or each has been visited.
    LockedIn,
    /// The run ended with an [`Error`](super::Error).
    Error,
}

/// The work that a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// States whose successors were generated. The goal is not counted.
    pub expanded: u64,
    /// Successors generated, duplicates included.
    pub generated: u64,
    /// Times that a better path sent an expanded state back to the frontier.
    pub reopened: u64,
    /// Bounds tried by deepening, layers of a beam, or weights tried by anytime search.
    pub iterations: u64,
    /// The most nodes that waited at once. Methods that search in place leave it at 0.
    pub peak_frontier: u64,
}

/// Adds the counts, and keeps the greater peak.
impl AddAssign for Stats {
    fn add_assign(&mut self, other: Self) {
        self.expanded += other.expanded;
        self.generated += other.generated;
        self.reopened += other.reopened;
        self.iterations += other.iterations;
        self.peak_frontier = self.peak_frontier.max(other.peak_frontier);
    }
}

impl fmt::Display for Pause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Expansions => "the node limit was reached",
            Self::Time => "the time limit was reached",
            Self::Memory => "the memory limit was reached",
            Self::Cancelled => "interrupted",
            Self::Observer => "the observer asked for a pause",
            Self::NotBegun => "the search has not begun",
        })
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::CostLimit => "nothing was found within the cost limit",
            Self::DepthLimit => "nothing was found within the depth limit",
            Self::BeamWidth => "the beam ran out of states; a wider one may not",
            Self::LocalMinimum => "stuck at a local minimum: every move raises the estimate",
            Self::Plateau => "stuck on a plateau: no move lowers the estimate, and some keep it",
            Self::LockedIn => "locked in: no move leads to a new state",
            Self::Error => "the search met an error",
        })
    }
}
