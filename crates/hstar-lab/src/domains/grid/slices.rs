//! One query, spread over many calls.

use std::borrow::BorrowMut;
use std::sync::Arc;

use hstar::grid::{Grid, GridSearch, Point, Query};
use hstar::search::Problem;

use super::solve::heuristics;
use super::{Detail, Queries, Route};
use crate::driver::engines::AnyObserver;
use crate::driver::{Plan, Resumable, Slicer};
use crate::request::Fault;
use crate::{Report, ReportStatus};

/// The tuned solver's search, which can be taken up again.
pub type TunedSearch = GridSearch<Arc<Grid>>;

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
}
