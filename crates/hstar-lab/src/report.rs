use hstar::search::{Stats, Status};
use serde::Serialize;

/// How a problem ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ReportStatus {
    /// A solution was found.
    Solved,
    /// It is proved that there is none.
    Unsolvable,
    /// The search ended without one, though one may exist.
    GaveUp,
    /// A limit or an interruption stopped the search.
    Limit,
    /// The problem could not be read.
    Invalid,
}

/// The answer to one problem. Serialised, it is a line of `--json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// How it ended.
    pub status: ReportStatus,
    /// Why, unless it is solved.
    pub reason: Option<String>,
    /// The solution's cost.
    pub cost: Option<u64>,
    /// Whether the solution is proved to be a cheapest one.
    pub optimal: bool,
    /// It is proved that no solution costs less.
    pub lower_bound: Option<u64>,
    /// The letters U, D, L and R, for where the blank goes.
    pub moves: Option<String>,
    /// The solution's length when each straight run counts as one.
    pub runs: Option<usize>,
    /// The moves in the notation that was asked for, if one was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub written: Option<String>,
    /// Without a solution: the path to the least estimate, or the way that hill climbing went.
    pub partial: Option<Partial>,
    /// States expanded, not counting the goal.
    pub expanded: u64,
    /// Successors generated.
    pub generated: u64,
    /// Times that a better path sent an expanded state back to the frontier.
    pub reopened: u64,
    /// Bounds tried by deepening, layers of a beam, or weights tried by anytime search.
    pub iterations: u64,
    /// The most nodes that waited at once, or 0 for methods that search in place.
    pub peak_frontier: u64,
    /// The time of the search alone.
    pub seconds: f64,
    /// The method that ran.
    pub algorithm: Option<String>,
    /// The heuristic that it ended with.
    pub heuristic: Option<String>,
    /// The formula that ranked its nodes, if one was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<String>,
    /// The other search options that were given, as on the command line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub options: Option<String>,
    /// The board as it was read.
    pub board: Option<String>,
    /// The goal's name, or the goal itself.
    pub goal: String,
    /// The line of the input where the problem begins, counted from 1.
    pub line: usize,
}

impl Report {
    pub(crate) fn with_stats(self, stats: &Stats) -> Self {
        let &Stats { expanded, generated, reopened, iterations, peak_frontier, .. } = stats;
        Self { expanded, generated, reopened, iterations, peak_frontier, ..self }
    }

    pub(crate) fn new(status: ReportStatus, line: usize, goal: String) -> Self {
        Self {
            status,
            reason: None,
            cost: None,
            optimal: false,
            lower_bound: None,
            moves: None,
            runs: None,
            written: None,
            partial: None,
            reopened: 0,
            iterations: 0,
            peak_frontier: 0,
            score: None,
            options: None,
            expanded: 0,
            generated: 0,
            seconds: 0.0,
            algorithm: None,
            heuristic: None,
            board: None,
            goal,
            line,
        }
    }
}

impl From<Status> for ReportStatus {
    fn from(status: Status) -> Self {
        match status {
            Status::Solved => Self::Solved,
            Status::Unsolvable => Self::Unsolvable,
            Status::Paused(_) => Self::Limit,
            _ => Self::GaveUp,
        }
    }
}

/// The best unfinished path.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Partial {
    /// What it costs.
    pub cost: u64,
    /// The letters U, D, L and R, for where the blank goes.
    pub moves: String,
    /// Where it ends.
    pub board: String,
}
