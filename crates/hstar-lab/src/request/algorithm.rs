use super::Named;

/// The algorithms, by the names that users know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Algorithm {
    /// The fastest method that proves its answer, or A* if other options are given.
    #[default]
    Auto,
    /// Breadth-first search.
    Bfs,
    /// Depth-first search.
    Dfs,
    /// Iterative deepening.
    Iddfs,
    /// Seeded random search.
    Random,
    /// Uniform-cost search.
    Ucs,
    /// Greedy best-first search.
    Greedy,
    /// A*, weighted or by any score.
    AStar,
    /// IDA*.
    IdaStar,
    /// Optimal search from both ends.
    Bidirectional,
    /// Beam search.
    Beam,
    /// Hill climbing.
    HillClimb,
    /// Anytime weighted A*.
    Anytime,
    /// Jump point search, for grids.
    Jps,
    /// D* Lite, for grids.
    DStarLite,
    /// Theta*, for paths at any angle on grids.
    Theta,
    /// A path of steps, pulled straight.
    Smooth,
}

impl Algorithm {
    /// Whether it is a solver of grids, and no general algorithm.
    pub fn is_for_grids(self) -> bool {
        matches!(self, Self::Jps | Self::DStarLite | Self::Theta | Self::Smooth)
    }
}

impl Named for Algorithm {
    const NAMES: &[(&str, Self)] = &[
        ("auto", Self::Auto),
        ("bfs", Self::Bfs),
        ("dfs", Self::Dfs),
        ("iddfs", Self::Iddfs),
        ("random", Self::Random),
        ("ucs", Self::Ucs),
        ("dijkstra", Self::Ucs),
        ("greedy", Self::Greedy),
        ("astar", Self::AStar),
        ("idastar", Self::IdaStar),
        ("bidirectional", Self::Bidirectional),
        ("beam", Self::Beam),
        ("hill-climb", Self::HillClimb),
        ("anytime", Self::Anytime),
        ("jps", Self::Jps),
        ("dstar-lite", Self::DStarLite),
        ("theta", Self::Theta),
        ("smooth", Self::Smooth),
    ];
}
