use hstar::search::{Cost, Guarantee, Outcome, Stats, Status};
use serde::Serialize;

use crate::guidance::Guidance;
use crate::method::Options;
use crate::{Method, Named, number};

/// How a problem ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    #[serde(with = "crate::names")]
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
    /// The other search options that were given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub options: Option<Options>,
    /// The line of the input where the problem begins, counted from 1.
    pub line: usize,
    /// What is proved about a path on a grid or a graph that is not proved optimal.
    #[serde(skip)]
    pub guarantee: Guarantee,
    /// The number of the solution's steps.
    #[serde(skip)]
    pub steps: Option<usize>,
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
        let (reason, cost, optimal, lower_bound, detail, seconds, steps, notes) = Default::default();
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
            steps,
            notes,
        }
    }

    /// The part that is the same in every domain.
    pub fn common(self) -> Report<()> {
        let Self {
            status,
            reason,
            cost,
            optimal,
            lower_bound,
            expanded,
            generated,
            reopened,
            iterations,
            peak_frontier,
            ..
        } = self;
        let Self { seconds, algorithm, heuristic, score, options, line, guarantee, steps, notes, .. } = self;
        Report {
            status,
            reason,
            cost,
            optimal,
            lower_bound,
            detail: (),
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
            steps,
            notes,
        }
    }

    /// What ran, in words.
    pub fn method(&self) -> Option<String> {
        let with = self.heuristic.as_ref().map(|heuristic| format!(" with {heuristic}")).unwrap_or_default();
        let by = self.score.as_ref().map(|score| format!(" by the score {score}")).unwrap_or_default();
        let options = self.options.as_ref().map(|options| format!(" ({options})")).unwrap_or_default();
        self.algorithm.as_ref().map(|algorithm| format!("{algorithm}{with}{by}{options}"))
    }

    pub(crate) fn set_stats(&mut self, stats: &Stats) {
        (self.expanded, self.generated, self.reopened) = (stats.expanded, stats.generated, stats.reopened);
        (self.iterations, self.peak_frontier) = (stats.iterations, stats.peak_frontier);
    }

    /// Takes all but the cost from a general algorithm's outcome.
    pub(crate) fn set_outcome<S, A, C: Cost>(&mut self, outcome: &Outcome<S, A, C>) {
        (self.lower_bound, self.steps) =
            (outcome.lower_bound().map(Cost::approximate), outcome.solution().map(|path| path.actions().len()));
        (self.optimal, self.guarantee) = (outcome.guarantee() == Guarantee::Optimal, outcome.guarantee());
        self.set_stats(outcome.stats());
        match (outcome.solution(), outcome.status(), outcome.reason()) {
            (Some(_), ..) => self.status = ReportStatus::Solved,
            (None, Status::Paused(pause), _) => self.end(ReportStatus::Limit, pause),
            (None, _, Some(reason)) => self.end(ReportStatus::GaveUp, reason),
            _ => self.end(ReportStatus::Unsolvable, "no path exists"),
        }
    }

    pub(crate) fn name_method(&mut self, method: &Method, guidance: &Guidance) {
        (self.algorithm, self.heuristic) = (Some(method.algorithm.name().to_owned()), guidance.name.clone());
        (self.score, self.options) = (method.score.as_ref().map(|score| score.trim().to_owned()), method.options());
    }

    pub(crate) fn end(&mut self, status: ReportStatus, reason: impl ToString) {
        (self.status, self.reason) = (status, Some(reason.to_string()));
    }
}

/// The report of a search in a space of your own. Set its time and its method yourself.
impl<S, A, C: Cost> From<&Outcome<S, A, C>> for Report<()> {
    fn from(outcome: &Outcome<S, A, C>) -> Self {
        let mut report = Self { cost: outcome.cost().map(Cost::approximate), ..Self::new(1) };
        report.set_outcome(outcome);
        report
    }
}

impl Named for ReportStatus {
    const NAMES: &[(&str, Self)] = &[
        ("solved", Self::Solved),
        ("unsolvable", Self::Unsolvable),
        ("gave-up", Self::GaveUp),
        ("limit", Self::Limit),
        ("invalid", Self::Invalid),
    ];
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
