//! One query, by the method that the plan calls for.

use std::borrow::BorrowMut;
use std::convert::Infallible;
use std::sync::{Arc, PoisonError};

use hstar::grid::{
    Direction, Error, Grid, GridHeuristic, GridProblem, GridSearch, HeuristicKind, Movement, Path, Point, Query,
};
use hstar::search::{Guarantee, Limits, Pause, Problem};
use hstar::tolerance;

use super::{Cells, Detail, Entry, Notation, Partial, Picture, Place, Queries, Route};
use crate::driver::engines::AnyObserver;
use crate::driver::{Plan, Resumable, Searcher, Slicer};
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

/// The tuned solver's search, which can be taken up again.
pub type TunedSearch = GridSearch<Arc<Grid>>;

/// Runs a general algorithm, and gives the solution or else the partial path.
type General<'f> = &'f mut dyn FnMut(
    &GridProblem<'_>,
    &Searcher<'_>,
    Option<&mut Picture>,
    &mut Report<Detail>,
) -> Result<Option<Path>, Fault>;

/// Toward the goal, and for a bidirectional search back toward the start.
fn heuristics<'a>(problem: &GridProblem<'a>, plan: &Plan) -> [Arc<FormulaHeuristic<GridHeuristic<'a>>>; 2] {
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

impl Resumable for Queries {
    const RESUMES_TUNED: bool = true;

    fn begin(&self, plan: &Plan) -> Result<Slicer<'_, Detail>, Fault> {
        self.check_steps("a search in slices")?;
        if plan.formulas.is_none() {
            return Ok(self.resume(self.begin_tuned()?));
        }
        let entry = &self.entries[0];
        let query = entry.query.as_ref().map_err(Fault::clone)?;
        let problem = self.grid.problem(query).map_err(|error| self.explain(&error))?;
        let nearest = (query.wants_nearest() && problem.is_unsolvable()).then(|| self.grid.nearest_reachable(query));
        let stand_in =
            nearest.and_then(|cells| self.grid.problem(&Query::to_any(query.start(), cells).leave_wall(true)).ok());
        let problem = stand_in.clone().unwrap_or(problem);
        let heuristics = heuristics(&problem, plan);
        let figure = Box::new(|cell: &Point| self.figure(cell));
        let mut run =
            plan.start_routes(problem, heuristics.clone(), &self.workspace, figure, AnyObserver::of(None::<()>))?;
        if let Some(stand_in) = stand_in {
            return Ok(Box::new(move |searcher, report| {
                let outcome = searcher.slice(&mut run, &heuristics, report)?;
                let path = outcome.solution().or(outcome.partial()).map(|solution| stand_in.path(solution));
                if report.pause.is_none() {
                    report.end(ReportStatus::Unsolvable, self.why_unsolvable(query, path.is_some()));
                }
                *report = Report { optimal: false, lower_bound: None, ..std::mem::take(report) };
                report.detail = self.detail(entry, path.map(Route::Steps), report.status, !searcher.omits_paths);
                Ok(())
            }));
        }
        Ok(Box::new(move |searcher, report| {
            self.answer_by(entry, searcher, report, None, &mut |problem, searcher, _, report| {
                let outcome = searcher.slice(&mut run, &heuristics, report)?;
                Ok(outcome.solution().or(outcome.partial()).map(|solution| problem.path(solution)))
            })
        }))
    }
}

impl Queries {
    /// Starts the tuned solver on the first query.
    pub fn begin_tuned(&self) -> Result<TunedSearch, Fault> {
        self.check_steps("a search in slices")?;
        let query = self.entries[0].query.as_ref().map_err(Fault::clone)?;
        GridSearch::new(Arc::clone(&self.grid), query).map_err(|error| self.explain(&error))
    }

    /// Takes that search up, under a plan for the tuned solver.
    pub fn resume<'a>(&'a self, mut search: impl BorrowMut<TunedSearch> + 'a) -> Slicer<'a, Detail> {
        Box::new(move |searcher, report| {
            self.answer_by(&self.entries[0], searcher, report, Some(search.borrow_mut()), &mut |_, _, _, _| Ok(None))
        })
    }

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

    fn answer_by(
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

    fn detail(&self, entry: &Entry, path: Option<Route>, status: ReportStatus, has_paths: bool) -> Detail {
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

    fn figure(&self, cell: &Point) -> Figure {
        let name = format!("({})", self.notation.cell(*cell));
        Figure::named(name).shaped(Shape::Cell(cell.x, cell.y)).numbered(self.number(*cell))
    }

    fn why_unsolvable(&self, query: &Query, has_partial: bool) -> Fault {
        let cut_off = self.cut_off("start");
        match (query.goals().iter().any(|&goal| self.grid.is_free(goal)), has_partial) {
            (true, true) => cut_off.into(),
            (_, false) if query.wants_nearest() && self.grid.is_free(query.start()) => {
                "no goal can be reached, and a limit stopped the search for the nearest cell".into()
            }
            (true, false) => Fault::new(cut_off).suggest_switch("nearest", "{} goes as near as it can"),
            (false, true) if self.is_inflated => "the goal is a wall, or within the radius of one".into(),
            (false, true) => "the goal is a wall".into(),
            (false, false) => "the goal is a wall, and no path leads up to it".into(),
        }
    }

    pub(super) fn cut_off(&self, role: &str) -> String {
        format!(
            "walls cut the {role} off from the goal{}",
            if self.is_inflated { ", for a unit of this radius" } else { "" }
        )
    }

    fn bytes_to_solve(&self) -> u64 {
        self.grid.bytes_to_solve() + self.bytes_of_regions()
    }

    /// With the hints for jumps: what the first query adds to the map.
    pub fn bytes_of_regions(&self) -> u64 {
        5 * u64::from(self.grid.width()) * u64::from(self.grid.height())
    }

    pub(super) fn lacks_memory(&self, work: &str, bytes: u64) -> Fault {
        let megabytes = (bytes + self.grid.bytes()).div_ceil(1_000_000);
        Fault::new(format!("the memory limit is too small: {work} needs about {megabytes} MB, with the map"))
    }

    pub(super) fn blocked(&self, role: &str, cell: Point) -> Fault {
        let place =
            self.world.map_or_else(|| self.notation.cell(cell), |world| Place::new(cell, Some(&world)).to_string());
        let place = if place.contains(' ') { format!("({place})") } else { place };
        let or_near = if self.is_inflated { ", or within the radius of one" } else { "" };
        Fault::new(format!("the {role} {place} is blocked: it is a wall{or_near}"))
    }

    /// The error in the user's terms, with the option that mends it where there is one.
    pub fn explain(&self, error: &Error) -> Fault {
        let blocked = |role: &'static str, cell: Point| self.blocked(role, cell).in_field(role);
        match *error {
            Error::BlockedStart(cell) if self.is_inflated || self.ends_at.is_some() => blocked("start", cell),
            Error::BlockedGoal(cell) if self.is_inflated => {
                blocked("goal", cell).suggest_switch("nearest", "{} goes as near as it can")
            }
            Error::BlockedStart(cell) => blocked("start", cell).suggest_switch("leave_wall", "{} steps out of it"),
            Error::BlockedGoal(cell) => blocked("goal", cell)
                .suggest_switch("adjacent", "{} ends next to it")
                .suggest_switch("nearest", "{} goes as near as it can"),
            _ => cost_fault(error, self.notation),
        }
    }
}

/// The error, with its cell as a front writes it.
pub fn cost_fault(error: &Error, notation: Notation) -> Fault {
    match error {
        Error::Cost { cell, cost, .. } => {
            Fault::new(format!("the cell ({}) has {cost:?}, which cannot be a cost", notation.cell(*cell)))
        }
        Error::PatchOffMap { top_left, size: [width, height], map, .. } if notation == Notation::ByRowAndColumn => {
            let [top_left, patch, map] =
                [notation.cell(*top_left), notation.pair(width, height), notation.pair(map[0], map[1])];
            Fault::new(format!(
                "a patch of shape ({patch}) at ({top_left}) reaches past the edge of the grid, whose shape is ({map})"
            ))
        }
        _ => Fault::new(error),
    }
}
