use hstar::audit::Atlas;
use hstar::clock::Instant;
use hstar::grid::{GridHeuristic, HeuristicKind, Query};
use hstar::search::KnownGoals;

use super::Queries;
use crate::audit::{Report, Sample, USUAL_SAMPLE};
use crate::driver::Auditor;
use crate::formula::goals_of;
use crate::request::Fault;

impl Queries {
    /// On every cell that can reach a goal. If those do not fit, on the cells of cheapest paths from random ones.
    pub(super) fn audit_goals(&self, query: &Query, auditor: &Auditor) -> Result<Report, Fault> {
        let problem = self.grid.problem(query).map_err(Fault::new)?;
        let heuristics = auditor
            .heuristics(goals_of(&problem)(), |term| Ok(GridHeuristic::new(HeuristicKind::ALL[term], &problem)))?;
        let report = |atlas: &Atlas<'_, _>, sample| {
            let start = self.has_starts.then(|| query.start());
            let report = Report::of_formulas(atlas, &heuristics, self.write_goals(query), start, |&cell| {
                self.notation.cell(cell)
            })?;
            Ok(Report { sample, movement: Some(self.rule()), ..report })
        };
        if auditor.sample.is_none()
            && let Some(atlas) = Atlas::whole(&problem, problem.goals(), &auditor.limits)?
        {
            return report(&atlas, None);
        }
        let asked = auditor.sample.unwrap_or(USUAL_SAMPLE);
        let began = Instant::now();
        let path = |start| {
            // The whole space may have been too large for the memory, where one path is not.
            let limits = auditor.limits.less(began.elapsed(), 0).memory(u64::MAX);
            self.grid.solve(&Query::to_any(start, problem.goals()), &limits).ok()?.into_solution()
        };
        let paths = Vec::from_iter(self.free_cells(auditor.seed.unwrap_or(0), asked).filter_map(path));
        let goals = problem.goals().into_iter().map(|goal| vec![goal]);
        let cells = paths.iter().map(|path| path.cells().collect()).chain(goals);
        report(&Atlas::from_paths(&problem, cells)?, Some(Sample { asked, solved: paths.len() }))
    }
}
