//! Options that several algorithms take: tie-breaking, duplicate detection, and when to test for the goal.

/// Tie-breaking: which of two equally ranked nodes goes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ties {
    /// What usually expands fewest: the higher g, then the newer. For greedy search, beams and hill climbing, the older.
    #[default]
    Auto,
    /// The older.
    Fifo,
    /// The newer.
    Lifo,
    /// The higher g, to seven digits, then the older.
    HighG,
    /// The first by [`Name`](super::Name), then the older. The space must name its states.
    Name,
    /// The first by the names along its path from the start, as in a dictionary. OPEN then holds whole paths, so a node
    /// takes time and memory in proportion to its depth.
    Path,
}

impl Ties {
    /// Whether it needs the names of states.
    #[doc(hidden)]
    pub fn goes_by_names(self) -> bool {
        matches!(self, Self::Name | Self::Path)
    }
}

/// Duplicate detection: which successors are dropped as already known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Duplicates {
    /// Graph search: any whose state was reached before by a path that is as good.
    #[default]
    Graph,
    /// Tree search with an ancestor check: those whose state is on their own path.
    Path,
    /// Tree search: none. In a space with cycles, only a limit may end it.
    None,
}

/// When a node is tested for being a goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum GoalTest {
    /// When it leaves the frontier, as A* needs for an optimal path.
    #[default]
    Expand,
    /// When it is generated, which is sooner. Breadth-first search loses nothing by it.
    Generate,
}
