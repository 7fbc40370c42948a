//! Traces, comparisons and audits on grids.

use std::convert::Infallible;
use std::ops::{ControlFlow, Range};

use hstar::audit::Atlas;
use hstar::grid::{Grid, GridHeuristic, HeuristicKind, Point, Query};
use hstar::search::KnownGoals;
use oorandom::Rand32;

use super::solve::Job;
use super::{Entry, Plan, solve};
use crate::compare::usual;
use crate::trace::{Figure, Recorder, Shape};
use crate::{Algorithm, Allowance, Domain, Method, MethodError, Report, ReportStatus, Request, audit};

/// How a cell is written.
pub type Naming = fn(&Point) -> String;

/// Queries on one map.
#[derive(Clone, Copy, Debug)]
pub struct Queries<'a> {
    grid: &'a Grid,
    entries: &'a [Entry],
    request: &'a Request,
    name: Naming,
}

impl<'a> Queries<'a> {
    /// The request's allowance is not used: each call brings its own.
    pub fn new(grid: &'a Grid, entries: &'a [Entry], request: &'a Request) -> Self {
        Self { grid, entries, request, name: Point::to_string }
    }

    /// Writes cells in another way than as x,y.
    #[must_use]
    pub fn named_by(self, name: Naming) -> Self {
        Self { name, ..self }
    }

    /// Seeded queries between free cells that a path joins. There may be fewer than `count`.
    pub fn random(grid: &Grid, count: usize) -> Vec<Entry> {
        let mut ends = free_cells(grid, 0, 40 * count);
        let queries = std::iter::from_fn(|| Some(Query::new(ends.next()?, ends.next()?)));
        let is_joined =
            |query: &Query| grid.problem(query).is_ok_and(|problem| !hstar::search::Problem::is_unsolvable(&problem));
        queries.filter(is_joined).take(count).zip(1..).map(|(query, line)| Entry::new(line, Ok(query))).collect()
    }

    fn plan(&self, method: &Method) -> Result<Plan, MethodError> {
        let plan = Plan::new(method, self.grid.movement(), false)?;
        plan.check(self.grid)?;
        if plan.uses_landmarks() {
            self.request.clone().reserve(self.grid.bytes_to_prepare())?;
            self.grid.prepare_landmarks();
        }
        Ok(plan)
    }
}

/// About `count` of them, unless nearly all cells are walls.
fn free_cells(grid: &Grid, seed: u64, count: usize) -> impl Iterator<Item = Point> {
    let mut random = Rand32::new(seed);
    let cells = std::iter::repeat_with(move || {
        Point::new(random.rand_range(0..grid.width()), random.rand_range(0..grid.height()))
    });
    cells.take(count.saturating_mul(200)).filter(|&cell| grid.is_free(cell)).take(count)
}

fn goals(query: &Query, name: Naming) -> String {
    match query.goals() {
        [goal] => name(goal),
        goals => format!("any of {} goals", goals.len()),
    }
}

impl Domain for Queries<'_> {
    fn problems(&self) -> Vec<String> {
        let name = |entry: &Entry| {
            entry.query.as_ref().map_or_else(
                |_| format!("line {}", entry.line),
                |query| format!("{} to {}", (self.name)(&query.start()), goals(query, self.name)),
            )
        };
        self.entries.iter().map(name).collect()
    }

    fn setting(&self) -> String {
        self.grid.movement().to_string()
    }

    fn usual_methods(&self) -> Vec<Method> {
        use Algorithm::*;
        let own = HeuristicKind::natural(self.grid.movement()).name();
        let exact = [
            (Ucs, "", None),
            (AStar, "euclidean", None),
            (AStar, own, None),
            (AStar, "landmarks", None),
            (Bidirectional, own, None),
        ];
        usual(&[&exact[..], &[(AStar, own, Some(2)), (Greedy, own, None), (Auto, "", None)]].concat())
    }

    fn solve(
        &self,
        method: &Method,
        problems: Range<usize>,
        allowance: &Allowance,
    ) -> Result<Vec<Report<()>>, MethodError> {
        let (request, mut reports) =
            (Request { allowance: allowance.clone(), omits_paths: true, ..self.request.clone() }, Vec::new());
        solve(
            (self.grid, None),
            &self.entries[problems],
            &self.plan(method)?,
            &request,
            None,
            |_| (),
            |report| {
                reports.push(report.common());
                ControlFlow::Continue(())
            },
        );
        Ok(reports)
    }

    fn trace(
        &self,
        method: &Method,
        problem: usize,
        allowance: &Allowance,
        recorder: &Recorder<'_>,
    ) -> Result<Report<()>, MethodError> {
        let (plan, entry, request) = (
            &self.plan(method)?,
            &self.entries[problem],
            Request { allowance: allowance.clone(), ..self.request.clone() },
        );
        plan.guidance.iter().for_each(|guidance| recorder.name_method(&plan.method, guidance));
        let tracer = recorder.tracer(|cell: &Point| {
            Figure::named(format!("({})", (self.name)(cell))).shaped(Shape::Cell(cell.x, cell.y))
        });
        let (job, mut report) =
            (Job { grid: self.grid, world: None, plan, runner: &request.runner(1, &|_| ()) }, Report::new(entry.line));
        report.notes = plan.notes().to_vec();
        if let Err(reason) = entry.query.clone().and_then(|query| job.answer(&query, Some(&tracer), None, &mut report))
        {
            report.end(ReportStatus::Invalid, reason);
        }
        Ok(report.common())
    }
}

/// Audits a heuristic for the goals of `query`, on every cell that can reach one. If those do not fit, the sample is the
/// cells of cheapest paths from random ones. With `has_start`, the query's start is reported too.
pub fn audit(
    grid: &Grid,
    query: &Query,
    has_start: bool,
    name: Naming,
    request: &audit::Request,
) -> Result<audit::Report, MethodError> {
    let read = |method: &Method| {
        Plan::new(method, grid.movement(), false)?
            .guidance
            .ok_or_else(|| MethodError("there is no heuristic".to_owned()))
    };
    let (formulas, problem) =
        (request.formulas(read)?, grid.problem(query).map_err(|error| MethodError(error.to_string()))?);
    let term = |term: usize| Ok::<_, Infallible>(GridHeuristic::new(HeuristicKind::ALL[term], &problem));
    let Ok(guides) = formulas.iter().map(|formula| formula.guide(term)).collect::<Result<Vec<_>, _>>();
    let report = |atlas: &Atlas<'_, _>, sample| {
        let about = (goals(query, name), has_start.then(|| query.start()));
        let report = audit::Report::new(atlas, (&audit::titles(&formulas), &guides), about, name)?;
        Ok(audit::Report { sample, movement: Some(grid.movement().to_string()), ..report })
    };
    if request.sample.is_none()
        && let Some(atlas) = Atlas::whole(&problem, problem.goals(), &request.limits())?
    {
        return report(&atlas, None);
    }
    let (asked, began) = (request.sample.unwrap_or(audit::USUAL_SAMPLE), std::time::Instant::now());
    let path = |start| {
        grid.solve(&Query::to_any(start, problem.goals()), &request.allowance.limits().less(began.elapsed(), 0))
            .ok()?
            .into_solution()
    };
    let paths = Vec::from_iter(free_cells(grid, request.seed, asked).filter_map(path));
    let cells =
        paths.iter().map(|path| path.cells().collect()).chain(problem.goals().into_iter().map(|goal| vec![goal]));
    report(&Atlas::from_paths(&problem, cells)?, Some(audit::Sample { asked, solved: paths.len() }))
}
