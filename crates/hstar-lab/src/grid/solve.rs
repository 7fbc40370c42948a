//! The queries on one map, each by the method that the plan calls for.

use std::cell::RefCell;
use std::convert::Infallible;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use hstar::grid::{
    Direction, Error, Grid, GridHeuristic, GridProblem, HeuristicKind, Movement, Path, Point, Query, World,
};
use hstar::search::{EventKind, Guarantee, Limits, Problem};

use super::{Cells, Detail, Partial, Picture, Place, Plan};
use crate::guidance::Guidance;
use crate::route::Runner;
use crate::run::Watch;
use crate::{Algorithm, Report, ReportStatus, Request};

/// A query, or why its line has none.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Its line in the input, counted from 1.
    pub line: usize,
    /// The error does not name the line.
    pub query: Result<Query, String>,
    /// The cost that the input gives for it.
    pub expected: Option<f64>,
}

impl Entry {
    /// One with no expected cost.
    pub fn new(line: usize, query: Result<Query, String>) -> Self {
        Self { line, query, expected: None }
    }
}

/// Answers each entry, and passes the reports to `deliver` in order. With a `world`, places and costs are in metres.
///
/// What is searched and found is drawn on `picture`. `progress` is told now and then how many expansions a general
/// algorithm has made for the query at hand.
pub fn solve(
    (grid, world): (&Grid, Option<World>),
    entries: &[Entry],
    plan: &Plan,
    request: &Request,
    picture: Option<&mut Picture<'_>>,
    progress: impl Fn(u64) + Sync,
    deliver: impl FnMut(Report<Detail>) -> ControlFlow<()> + Send,
) {
    let (scale, mut request, picture) =
        (world.map_or(1.0, |world| world.resolution()), request.clone(), picture.map(Mutex::new));
    request.allowance.cost = request.allowance.cost.map(|cost| cost / scale);
    let work = |runner: &Runner<'_, Point, Direction>, entry: &Entry| {
        let (job, mut report) = (Job { grid, world, plan, runner }, Report::<Detail>::new(entry.line));
        let mut picture = picture.as_ref().map(|picture| picture.lock().unwrap_or_else(PoisonError::into_inner));
        let found = entry.query.as_ref().map_err(String::clone).and_then(|query| match &mut picture {
            Some(picture) => {
                let picture = RefCell::new(&mut ***picture);
                job.answer(
                    query,
                    Some(&picture),
                    Some(&mut |cell, kind| picture.borrow_mut().mark(cell, kind)),
                    &mut report,
                )
            }
            None => job.answer(query, None, None, &mut report),
        });
        let path = found.unwrap_or_else(|reason| {
            report.end(ReportStatus::Invalid, reason);
            None
        });
        if let (Some(picture), Ok(query)) = (&mut picture, &entry.query) {
            picture.finish(query, path.as_ref());
        }
        report.detail = detail((grid, world), entry, path, report.status, &request);
        (report.cost, report.lower_bound) =
            (report.cost.map(|cost| cost * scale), report.lower_bound.map(|bound| bound * scale));
        report
    };
    request.each(entries, &progress, work, deliver);
}

fn detail(
    (grid, world): (&Grid, Option<World>),
    entry: &Entry,
    path: Option<Path>,
    status: ReportStatus,
    request: &Request,
) -> Detail {
    let (place, query) = (|cell| Place::new(cell, world.as_ref()), entry.query.as_ref().ok());
    let (solution, partial) = if status == ReportStatus::Solved { (path, None) } else { (None, path) };
    let remoteness =
        |goal: &&Point| solution.as_ref().map(|path| goal.x.abs_diff(path.end().x) + goal.y.abs_diff(path.end().y));
    let cells = |path| Cells { path, world };
    Detail {
        start: query.map(|query| place(query.start())),
        goal: query.and_then(|query| query.goals().iter().min_by_key(remoteness)).copied().map(place),
        path: (!request.omits_paths).then(|| solution.map(cells)),
        partial: partial.map(|path| Partial {
            cost: path.cost() * world.map_or(1.0, |world| world.resolution()),
            end: place(path.end()),
            path: (!request.omits_paths).then(|| cells(path)),
        }),
        expected: entry.expected,
        movement: grid.movement().to_string(),
    }
}

pub(super) struct Job<'a> {
    pub grid: &'a Grid,
    pub world: Option<World>,
    pub plan: &'a Plan,
    pub runner: &'a Runner<'a, Point, Direction>,
}

impl Job<'_> {
    /// Gives the solution, or else the partial path. `watch` follows a general algorithm, and `show` a tuned one.
    pub fn answer(
        &self,
        query: &Query,
        watch: Watch<'_, Point, Direction>,
        show: Option<&mut dyn FnMut(Point, EventKind)>,
        report: &mut Report<Detail>,
    ) -> Result<Option<Path>, String> {
        // The first query labels the whole map, which is no trifle on a large one.
        if self.runner.memory == 0 && u64::from(self.grid.width()) * u64::from(self.grid.height()) > 1 << 20 {
            report.end(ReportStatus::Limit, "the memory limit is too small for this map");
            return Ok(None);
        }
        let problem = self.grid.problem(query).map_err(|error| self.explain(&error))?;
        let path = match &self.plan.guidance {
            Some(guidance) if !problem.is_unsolvable() => self.general(guidance, &problem, watch, report)?,
            _ => {
                let solve = |limits: &Limits| match show {
                    Some(show) => self.grid.solve_showing(query, limits, show),
                    None => self.grid.solve(query, limits),
                };
                let answer = self.runner.tuned(solve, report).map_err(|error| self.explain(&error))?;
                if self.plan.guidance.is_some() && answer.partial().is_some() {
                    report.notes.push(format!(
                        "no goal can be reached, so {} has found the way to the nearest cell",
                        answer.algorithm()
                    ));
                }
                answer.solution().or(answer.partial()).cloned()
            }
        };
        // With straight steps of one cost, every path costs a whole number of them.
        let unit = (self.grid.movement() == Movement::Four && !self.grid.is_weighted()).then(|| self.grid.least_cost());
        match (report.status, &path) {
            (ReportStatus::Solved, Some(path)) => {
                report.optimal |= unit.is_some() && report.guarantee == Guarantee::FewestSteps;
                report.set_cost(path.cost(), path.step_count(), unit);
            }
            (ReportStatus::Unsolvable, _) => {
                report.reason = Some(self.why_unsolvable(query, path.is_some()).to_owned())
            }
            _ => {}
        }
        Ok(path)
    }

    fn general(
        &self,
        guidance: &Guidance,
        problem: &GridProblem<'_>,
        watch: Watch<'_, Point, Direction>,
        report: &mut Report<Detail>,
    ) -> Result<Option<Path>, String> {
        let Ok(forward) =
            guidance.guide(|term| Ok::<_, Infallible>(GridHeuristic::new(HeuristicKind::ALL[term], problem)));
        let backward = (self.plan.method.algorithm == Algorithm::Bidirectional).then(|| {
            let Ok(backward) =
                guidance.guide(|term| Ok::<_, Infallible>(GridHeuristic::backward(HeuristicKind::ALL[term], problem)));
            backward
        });
        let guides = [&forward, backward.as_ref().unwrap_or(&forward)];
        let outcome = self.runner.general((&self.plan.method, guidance), problem, guides, watch, report)?;
        Ok(outcome.solution().or(outcome.partial()).map(|solution| problem.path(solution)))
    }

    fn why_unsolvable(&self, query: &Query, has_partial: bool) -> &'static str {
        let is_start_free = self.grid.is_free(query.start());
        match (query.goals().iter().any(|&goal| self.grid.is_free(goal)), has_partial) {
            (true, true) => "walls cut the start off from the goal",
            (_, false) if query.wants_nearest() && is_start_free => {
                "no goal can be reached, and a limit stopped the search for the nearest cell"
            }
            (true, false) => "walls cut the start off from the goal; --nearest goes as near as it can",
            (false, true) => "the goal is a wall",
            (false, false) => "the goal is a wall, and no path leads up to it",
        }
    }

    /// The error in the user's units, with the option that mends it where there is one.
    fn explain(&self, error: &Error) -> String {
        let blocked = |role: &str, cell: Point| {
            format!("the {role} {} is blocked: it is a wall", Place::new(cell, self.world.as_ref()))
        };
        match *error {
            Error::BlockedStart(cell) => format!("{}; --leave-wall steps out of it", blocked("start", cell)),
            Error::BlockedGoal(cell) => {
                format!("{}; --adjacent ends next to it, and --nearest as near as it can", blocked("goal", cell))
            }
            _ => error.to_string(),
        }
    }
}
