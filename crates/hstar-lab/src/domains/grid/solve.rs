//! One query, by the method that the plan calls for.

use std::convert::Infallible;
use std::sync::{Arc, PoisonError};

use hstar::grid::{Direction, GridHeuristic, GridProblem, HeuristicKind, Movement, Path, Point, Query};
use hstar::search::{Guarantee, Limits, Pause, Problem};
use hstar::tolerance;

use super::{Cells, Detail, Entry, Partial, Picture, Place, Queries, Route, TunedSearch};
use crate::driver::{Plan, Searcher};
use crate::formula::{FormulaHeuristic, goals_of};
use crate::request::{Algorithm, Fault, Numbered, Order, Orderable};
use crate::trace::{Figure, Shape};
use crate::{Report, ReportStatus};

impl Numbered for Point {
    fn numbers(&self, _: usize) -> Vec<u32> {
        vec![self.x, self.y]
    }
}

impl Orderable for Direction {
    fn place_in(&self, order: &Order) -> usize {
        self.offset().place_in(order)
    }
}

/// Runs a general algorithm, and gives the solution or else the partial path.
pub(super) type General<'f> = &'f mut dyn FnMut(
    &GridProblem<'_>,
    &Searcher<'_>,
    Option<&mut Picture>,
    &mut Report<Detail>,
) -> Result<Option<Path>, Fault>;

/// Toward the goal, and for a bidirectional search back toward the start.
pub(super) fn heuristics<'a>(problem: &GridProblem<'a>, plan: &Plan) -> [Arc<FormulaHeuristic<GridHeuristic<'a>>>; 2] {
    let formulas = plan.formulas.as_ref().expect("a general algorithm has formulas");
    let heuristic = |make: fn(HeuristicKind, &GridProblem<'a>) -> _| {
        let Ok(heuristic) =
            formulas.heuristic(goals_of(problem), |term| Ok::<_, Infallible>(make(HeuristicKind::ALL[term], problem)));
        Arc::new(heuristic)
    };
    let forward = heuristic(GridHeuristic::new);
    let is_two_way = plan.method.algorithm == Algorithm::Bidirectional;
    [Arc::clone(&forward), if is_two_way { heuristic(GridHeuristic::backward) } else { forward }]
}

impl Queries {
    pub(super) fn answer(
        &self,
        entry: &Entry,
        searcher: &Searcher<'_>,
        report: &mut Report<Detail>,
    ) -> Result<(), Fault> {
        self.answer_by(entry, searcher, report, None, &mut |problem, searcher, picture, report| {
            self.search(problem, searcher, picture, report)
        })
    }

    pub(super) fn answer_by(
        &self,
        entry: &Entry,
        searcher: &Searcher<'_>,
        report: &mut Report<Detail>,
        begun: Option<&mut TunedSearch>,
        general: General<'_>,
    ) -> Result<(), Fault> {
        let scale = self.scale();
        // The general algorithms do not know that a diagonal's length is rounded up.
        let has_diagonals = matches!(self.grid.movement(), Movement::Eight(_));
        let slack =
            if has_diagonals && searcher.plan.formulas.is_some() { 1.0 + tolerance::ROUTE_COST_LIMIT } else { 1.0 };
        let in_cells = searcher.limits.cost_limit().map(|cost| searcher.limits.clone().cost(cost / scale * slack));
        let in_cells = in_cells.map(|limits| searcher.within(limits));
        let searcher = in_cells.as_ref().unwrap_or(searcher);
        let mut picture = self.draws.then(|| self.picture.lock().unwrap_or_else(PoisonError::into_inner));
        let mut picture = picture.as_mut().map(|own| own.get_or_insert_with(|| Picture::new(Arc::clone(&self.grid))));
        let query = entry.query.as_ref().map_err(Fault::clone);
        let mut found =
            query.and_then(|query| self.find(query, searcher, picture.as_deref_mut(), report, begun, general));
        let path = found.as_mut().ok().and_then(Option::take);
        if let (Some(picture), Ok(query)) = (picture, &entry.query) {
            picture.finish(query, self.ends_at.unwrap_or_default(), path.as_ref());
        }
        report.detail = self.detail(entry, path, report.status, !searcher.omits_paths);
        report.cost = report.cost.map(|cost| cost * scale);
        let is_rounded_up = |bound: f64| has_diagonals && !report.optimal && bound.fract() != 0.0;
        let lowered =
            |bound: f64| if is_rounded_up(bound) { bound * (1.0 - tolerance::ROUTE_COST_LIMIT) } else { bound };
        report.lower_bound = report.lower_bound.map(|bound| lowered(bound) * scale);
        found.map(drop)
    }

    pub(super) fn detail(&self, entry: &Entry, path: Option<Route>, status: ReportStatus, has_paths: bool) -> Detail {
        let place = |cell| Place::new(cell, self.world.as_ref());
        let query = entry.query.as_ref().ok();
        let (solution, partial) = if status == ReportStatus::Solved { (path, None) } else { (None, path) };
        let end = solution.as_ref().map(|path| path.end().cell());
        let remoteness = |goal: &&Point| end.map(|end| goal.x.abs_diff(end.x) + goal.y.abs_diff(end.y));
        let cells = |route| Cells { route, world: self.world };
        Detail {
            start: query.map(|query| place(query.start())),
            goal: query.and_then(|query| query.goals().iter().min_by_key(remoteness)).copied().map(place),
            path: has_paths.then(|| solution.map(cells)),
            partial: partial.map(|path| Partial {
                cost: path.cost() * self.scale(),
                end: path.place(path.end(), self.world.as_ref()),
                path: has_paths.then(|| cells(path)),
            }),
            expected: entry.expected,
            movement: self.rule(),
        }
    }

    /// Gives the solution, or else the partial path.
    fn find(
        &self,
        query: &Query,
        searcher: &Searcher<'_>,
        picture: Option<&mut Picture>,
        report: &mut Report<Detail>,
        begun: Option<&mut TunedSearch>,
        general: General<'_>,
    ) -> Result<Option<Route>, Fault> {
        let grid = &*self.grid;
        // The first query labels the whole map, which is no trifle on a large one.
        if searcher.limits.memory_limit() == Some(0) && u64::from(grid.width()) * u64::from(grid.height()) > 1 << 20 {
            report.end(ReportStatus::Limit, self.lacks_memory("the search", self.bytes_to_solve()));
            return Ok(None);
        }
        let path = match self.ends_at {
            Some(ends_at) => self.find_in_plane((query, ends_at), searcher, picture, report)?,
            None => self.find_steps(query, searcher, picture, report, begun, general)?.map(Route::Steps),
        };
        if searcher.plan.formulas.is_some() && report.status == ReportStatus::Unsolvable && path.is_some() {
            let method = report.algorithm.as_deref().unwrap_or_default();
            report.notes.push(format!("no goal can be reached, so {method} has found the way to the nearest cell"));
        }
        // With straight steps of one cost, every path costs a whole number of them.
        let unit = (!matches!(grid.movement(), Movement::Eight(_)) && !grid.is_weighted()).then(|| grid.least_cost());
        match (report.status, &path) {
            (ReportStatus::Solved, Some(path)) => {
                report.optimal |= unit.is_some() && report.guarantee == Some(Guarantee::FewestSteps);
                report.set_cost(path.cost(), path.length(), unit);
            }
            (ReportStatus::Unsolvable, None) if self.is_inflated && !grid.is_free(query.start()) => {
                return Err(self
                    .blocked("start", query.start())
                    .suggest("leave_wall", "{} makes only one step, which is too few"));
            }
            (ReportStatus::Unsolvable, None)
                if self.is_inflated && !query.goals().iter().any(|&goal| grid.is_free(goal)) =>
            {
                return Err(self
                    .blocked("goal", query.goals()[0])
                    .suggest_switch("nearest", "{} goes as near as it can"));
            }
            (ReportStatus::Unsolvable, _) => report.end(report.status, self.why_unsolvable(query, path.is_some())),
            _ => {}
        }
        Ok(path)
    }

    fn find_steps(
        &self,
        query: &Query,
        searcher: &Searcher<'_>,
        picture: Option<&mut Picture>,
        report: &mut Report<Detail>,
        begun: Option<&mut TunedSearch>,
        general: General<'_>,
    ) -> Result<Option<Path>, Fault> {
        let grid = &*self.grid;
        let problem = grid.problem(query).map_err(|error| self.explain(&error))?;
        if searcher.plan.formulas.is_some() && !problem.is_unsolvable() {
            return general(&problem, searcher, picture, report);
        }
        let replanner = || self.replanner.lock().unwrap_or_else(PoisonError::into_inner);
        let solve = |limits: &Limits| match (searcher.plan.method.algorithm, begun, picture) {
            (Algorithm::DStarLite, _, None) => replanner().solve_incrementally(grid, query, limits),
            (Algorithm::DStarLite, _, Some(picture)) => {
                replanner().solve_incrementally_showing(grid, query, limits, |cell, kind| picture.mark(cell, kind))
            }
            (_, Some(search), _) => Ok(search.advance(limits)),
            (_, _, Some(picture)) => grid.solve_showing(query, limits, |cell, kind| picture.mark(cell, kind)),
            (Algorithm::Auto, ..) if self.replans => replanner().solve(grid, query, limits),
            _ => grid.solve(query, limits),
        };
        let outcome = searcher.tuned(solve, report).map_err(|error| self.explain(&error))?;
        if report.pause == Some(Pause::Memory) {
            report.end(ReportStatus::Limit, self.lacks_memory("the search", self.bytes_to_solve()));
        }
        Ok(outcome.solution().or(outcome.partial()).cloned())
    }

    fn search(
        &self,
        problem: &GridProblem<'_>,
        searcher: &Searcher<'_>,
        picture: Option<&mut Picture>,
        report: &mut Report<Detail>,
    ) -> Result<Option<Path>, Fault> {
        let heuristics = heuristics(problem, searcher.plan);
        let figure = &|cell: &Point| self.figure(cell);
        if searcher.plan.method.algorithm == Algorithm::Jps {
            let jumps = problem.jumps();
            let outcome = searcher.search(&jumps, &heuristics[0], figure, report)?;
            return Ok(outcome.solution().or(outcome.partial()).map(|solution| problem.path(solution)));
        }
        let outcome = searcher.search_routes(problem.clone(), heuristics, &self.workspace, figure, picture, report)?;
        Ok(outcome.solution().or(outcome.partial()).map(|solution| problem.path(solution)))
    }

    pub(super) fn figure(&self, cell: &Point) -> Figure {
        let name = format!("({})", self.notation.cell(*cell));
        Figure::named(name).shaped(Shape::Cell(cell.x, cell.y)).numbered(self.number(*cell))
    }

    fn bytes_to_solve(&self) -> u64 {
        self.grid.bytes_to_solve() + self.bytes_of_regions()
    }

    /// With the hints for jumps: what the first query adds to the map.
    pub fn bytes_of_regions(&self) -> u64 {
        5 * u64::from(self.grid.width()) * u64::from(self.grid.height())
    }
}
