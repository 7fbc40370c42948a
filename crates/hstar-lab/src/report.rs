//! What comes back, as data.

use hstar::message::{Library, Message, Notes, Wording};
use hstar::search::{Cost, Guarantee, OptimalPaths, Outcome, PathCount, Pause, Reason, Stats, Status};
use hstar::words::printable;
use serde::Serialize;

use crate::formula::Formulas;
use crate::number;
use crate::request::{GivenOptions, Method, Named};

/// A domain's own part of a report. It is serialised among the other fields, and worded for people.
pub trait Detail: Default + Serialize + Send + 'static {
    /// The solution, unless paths are left out.
    fn solution(&self) -> Option<String>;

    /// The problem, in a few words.
    fn problem(&self) -> String {
        String::new()
    }

    /// The cost of the partial path, where it ends, and the path itself unless those are left out.
    fn partial(&self) -> Option<(f64, String, Option<String>)> {
        None
    }

    /// What else it has to tell, as names and values. In a batch it `is_brief`.
    fn remarks(&self, _is_brief: bool) -> Vec<(String, String)> {
        Vec::new()
    }
}

/// A number of paths. JSON has it as text if a reader with floats would round it.
#[derive(Clone, Debug)]
pub struct Count(pub PathCount);

impl Serialize for Count {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.to_u128().filter(|&count| count < 1 << 53) {
            Some(count) => serializer.serialize_u64(count as u64),
            None => serializer.collect_str(&self.0),
        }
    }
}

/// How a problem ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ReportStatus {
    /// A solution was found.
    Solved,
    /// It is proved that there is none.
    Unsolvable,
    /// The search ended without one, though one may exist.
    #[default]
    GaveUp,
    /// A limit or an interruption stopped the search.
    Limit,
    /// The problem could not be read.
    Invalid,
}

/// The answer to one problem. Serialised, it is a line of `--json`.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Report<D> {
    /// How it ended.
    #[serde(with = "crate::request::names")]
    pub status: ReportStatus,
    /// Why, unless it is solved.
    pub reason: Option<String>,
    /// The same as data.
    #[serde(skip)]
    pub cause: Option<Message>,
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
    pub options: Option<GivenOptions>,
    /// The line of the input where the problem begins, counted from 1.
    pub line: usize,
    /// What is proved about a path on a grid or a graph that is not proved optimal.
    #[serde(skip)]
    pub guarantee: Option<Guarantee>,
    /// What stopped a general algorithm that could go on.
    #[serde(skip)]
    pub pause: Option<Pause>,
    /// The number of the solution's steps.
    #[serde(skip)]
    pub steps: Option<usize>,
    /// Warnings for the user.
    #[serde(skip)]
    pub notes: Notes,
}

impl<D> Report<D> {
    /// One of a search that has not run.
    pub(crate) fn new(line: usize) -> Self
    where
        D: Default,
    {
        Self { line, ..Self::default() }
    }

    /// The same with another part in the place of the domain's own.
    pub fn with_detail<E>(self, detail: E) -> Report<E> {
        let Self {
            status, reason, cause, cost, optimal, lower_bound, expanded, generated, reopened, iterations, ..
        } = self;
        let Self {
            peak_frontier,
            seconds,
            algorithm,
            heuristic,
            score,
            options,
            line,
            guarantee,
            pause,
            steps,
            notes,
            ..
        } = self;
        Report {
            status,
            reason,
            cause,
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
            pause,
            steps,
            notes,
        }
    }

    /// With the reason in a front's words.
    #[must_use]
    pub fn worded(mut self, wording: &dyn Wording) -> Self {
        self.reason = self.cause.as_ref().map(|cause| cause.worded(wording));
        self
    }

    /// What ran, in words.
    pub fn method(&self) -> Option<String> {
        let with = self.heuristic.as_ref().map(|heuristic| format!(" with {heuristic}")).unwrap_or_default();
        let by = self.score.as_ref().map(|score| format!(" by the score {score}")).unwrap_or_default();
        let options = self.options.as_ref().map(|options| format!(" ({options})")).unwrap_or_default();
        self.algorithm.as_ref().map(|algorithm| format!("{algorithm}{with}{by}{options}"))
    }

    pub(crate) fn set_stats(&mut self, stats: &Stats) {
        self.expanded = stats.expanded;
        self.generated = stats.generated;
        self.reopened = stats.reopened;
        self.iterations = stats.iterations;
        self.peak_frontier = stats.peak_frontier;
    }

    /// For a method whose solutions are all optimal, and which gives up only at a cost limit.
    pub(crate) fn set_proved_status(&mut self, status: Status) {
        self.status = status.into();
        self.optimal = status == Status::Solved;
        match status {
            Status::Paused(pause) => {
                self.pause = Some(pause);
                self.end(ReportStatus::Limit, pause.to_string());
            }
            Status::GaveUp => self.end(ReportStatus::GaveUp, Reason::CostLimit.to_string()),
            _ => {}
        }
    }

    /// Takes all but the cost from a general algorithm's outcome.
    pub(crate) fn set_outcome<S, A, C: Cost>(&mut self, outcome: &Outcome<S, A, C>) {
        self.lower_bound = outcome.lower_bound().map(Cost::approximate);
        self.steps = outcome.solution().map(|path| path.actions().len());
        self.optimal = outcome.guarantee() == Guarantee::Optimal;
        self.guarantee = Some(outcome.guarantee());
        self.pause = if let Status::Paused(pause) = outcome.status() { Some(pause) } else { None };
        self.set_stats(outcome.stats());
        match (outcome.solution(), outcome.status(), outcome.reason()) {
            (Some(_), ..) => self.status = ReportStatus::Solved,
            (None, ..) if outcome.cycle().is_some() => {
                let cycle = printable(outcome.cycle_in_words().unwrap_or_default());
                let cause = format!(
                    "it is caught for good in the cycle {cycle}: it drops no duplicate, so from each state it takes the same step again"
                );
                let cause = Message::new(cause).suggest_values("duplicates", ["path"], "{} would get it out");
                self.end(ReportStatus::Limit, cause);
            }
            (None, Status::Paused(pause), _) => self.end(ReportStatus::Limit, pause.to_string()),
            (None, _, Some(reason)) => self.end(ReportStatus::GaveUp, reason.to_string()),
            (None, _, None) => self.end(ReportStatus::Unsolvable, "no path exists"),
        }
    }

    /// Sets the solution's cost. If every path costs a whole number of `unit`s, a bound just short of it is a proof.
    pub(crate) fn set_cost(&mut self, cost: f64, steps: usize, unit: Option<f64>) {
        self.optimal |= unit.zip(self.lower_bound).is_some_and(|(unit, bound)| cost - bound < 0.999_999 * unit);
        self.cost = Some(cost);
        self.steps = Some(steps);
        if self.optimal {
            self.lower_bound = self.cost;
            self.guarantee = Some(Guarantee::Optimal);
        }
    }

    pub(crate) fn name_method(&mut self, method: &Method, formulas: &Formulas) {
        self.algorithm = Some(method.algorithm.name().to_owned());
        self.heuristic = formulas.name.clone();
        self.score = method.score.as_ref().map(|score| score.trim().to_owned());
        self.options = method.options();
    }

    /// Ends it without a solution.
    pub fn end(&mut self, status: ReportStatus, cause: impl Into<Message>) {
        self.status = status;
        self.reason = Some(self.cause.insert(cause.into()).worded(&Library));
    }

    /// Takes back "unsolvable" if the search has believed an infinite estimate that nothing vouches for.
    #[doc(hidden)]
    pub fn doubt_dead_ends(&mut self, has_guessed: bool) {
        if has_guessed && self.status == ReportStatus::Unsolvable {
            self.end(ReportStatus::GaveUp, "the heuristic is infinite on every way to the goal");
        }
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

/// The same for all of its cheapest paths.
impl<S, A, C: Cost> From<&OptimalPaths<S, A, C>> for Report<()> {
    fn from(all: &OptimalPaths<S, A, C>) -> Self {
        let mut report = Self { algorithm: Some("all-optimal".to_owned()), ..Self::new(1) };
        report.set_stats(all.stats());
        report.set_proved_status(all.status());
        if all.status() == Status::Unsolvable {
            report.end(ReportStatus::Unsolvable, "no path exists");
        }
        report.cost = all.cost().map(Cost::approximate).filter(|_| report.optimal);
        report.lower_bound = all.cost().map(Cost::approximate).filter(|_| all.is_optimal());
        report.optimal &= all.is_optimal();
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
