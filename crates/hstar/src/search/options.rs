//! The rules that courses and papers vary.

/// Which of two equally ranked nodes goes first.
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
}

/// Which successors are dropped as already known.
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
