use hstar::search::{Guarantee, Stats, Status};
use serde::Serialize;

use crate::guidance::Guidance;
use crate::{Method, number};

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
pub struct Report<D> {
    /// How it ended.
    pub status: ReportStatus,
    /// Why, unless it is solved.
    pub reason: Option<String>,
    /// The solution's cost.
    #[serde(serialize_with = "number::serialize_option")]
    pub cost: Option<f64>,
    /// Whether the solution is proved to be a cheapest one.
    pub optimal: bool,
    /// It is proved that no solution costs less.
    #[serde(serialize_with = "number::serialize_option")]
    pub lower_bound: Option<f64>,
    /// The solution and the problem, in the domain's own terms.
    #[serde(flatten)]
    pub detail: D,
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
    /// The line of the input where the problem begins, counted from 1.
    pub line: usize,
    /// What is proved about a path on a grid or a graph that is not proved optimal.
    #[serde(skip)]
    pub guarantee: Guarantee,
    /// Warnings for the user.
    #[serde(skip)]
    pub notes: Vec<String>,
}

impl<D> Report<D> {
    /// One of a search that has not run.
    pub(crate) fn new(line: usize) -> Self
    where
        D: Default,
    {
        let (reason, cost, optimal, lower_bound, detail, seconds, notes) = Default::default();
        let (expanded, generated, reopened, iterations, peak_frontier) = Default::default();
        let (algorithm, heuristic, score, options) = Default::default();
        let (status, guarantee) = (ReportStatus::GaveUp, Guarantee::Unknown);
        Self {
            status,
            reason,
            cost,
            optimal,
            lower_bound,
            detail,
            expanded,
            generated,
            reopened,
            iterations,
            peak_frontier,
            seconds,
            algorithm,
            heuristic,
            score,
            options,
            line,
            guarantee,
            notes,
        }
    }

    pub(crate) fn set_stats(&mut self, stats: &Stats) {
        (self.expanded, self.generated, self.reopened) = (stats.expanded, stats.generated, stats.reopened);
        (self.iterations, self.peak_frontier) = (stats.iterations, stats.peak_frontier);
    }

    pub(crate) fn name_method(&mut self, method: &Method, guidance: &Guidance) {
        (self.algorithm, self.heuristic) = (Some(method.algorithm.name().to_owned()), guidance.name.clone());
        (self.score, self.options) = (method.score.as_ref().map(|score| score.trim().to_owned()), method.options());
    }

    pub(crate) fn end(&mut self, status: ReportStatus, reason: impl ToString) {
        (self.status, self.reason) = (status, Some(reason.to_string()));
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
