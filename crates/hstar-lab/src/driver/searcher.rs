//! One search, by a general algorithm or by a tuned solver, and its report.

use std::hash::Hash;
use std::sync::Arc;
use std::time::Duration;

use hstar::clock::Instant;
use hstar::search::{
    self, Duplicates, ErrorKind, Heuristic, Indexed, KnownGoals, Limits, Observer, Outcome, Pause, Problem, Reversible,
    Search, Status, Workspace,
};
use hstar::words::rounded;

use super::engines::{self, AnyObserver, AnyRun};
use super::{Domain, Plan};
use crate::formula::{FormulaHeuristic, Formulas};
use crate::request::{Algorithm, Fault, Numbered, Orderable};
use crate::trace::{Figure, Recorder, Sink, Tracer};
use crate::{Report, ReportStatus};

/// Runs the plan's algorithm on a domain's space, and traces it if that is the job.
#[derive(Clone)]
pub struct Searcher<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) limits: Limits,
    /// Whether the report leaves out its paths.
    pub(crate) omits_paths: bool,
    pub(super) progress: &'a (dyn Fn(u64) + Sync),
    pub(super) recorder: Option<&'a Recorder<dyn Sink + 'a>>,
}

impl<'a> Searcher<'a> {
    pub(crate) fn answer<D: Domain>(&self, domain: &D, problem: usize) -> Report<D::Detail> {
        let mut report = Report::new(domain.line(problem));
        if let Err(fault) = domain.solve(problem, self, &mut report) {
            report.end(ReportStatus::Invalid, fault);
        }
        report
    }

    /// The same under other limits.
    pub(crate) fn within(&self, limits: Limits) -> Self {
        Self { limits, ..*self }
    }

    /// # Panics
    /// If the plan is for the tuned solver.
    pub(crate) fn formulas(&self) -> &Arc<Formulas> {
        self.plan.formulas.as_ref().expect("a general algorithm has formulas")
    }

    pub(crate) fn name_method<D>(&self, formulas: &Formulas, report: &mut Report<D>) {
        report.name_method(&self.plan.method, formulas);
        self.recorder.into_iter().for_each(|recorder| recorder.name_method(report.method().unwrap_or_default()));
    }

    /// Searches a space that has only successors. `figure` shows a state in a trace.
    ///
    /// It fills in `report`, but for the domain's own part.
    pub(crate) fn search<P, H, D>(
        &self,
        problem: P,
        heuristic: &FormulaHeuristic<H>,
        figure: impl Fn(&P::State) -> Figure,
        report: &mut Report<D>,
    ) -> Result<Outcome<P::State, P::Action, f64>, Fault>
    where
        P: Problem<Cost = f64, State: Eq + Hash + Numbered, Action: Orderable>,
        H: Heuristic<P::State, f64>,
    {
        self.search_observed(problem, heuristic, figure, None::<()>, report)
    }

    /// The same, and `observer` follows the search unless it is traced.
    pub(crate) fn search_observed<P, H, D>(
        &self,
        problem: P,
        heuristic: &FormulaHeuristic<H>,
        figure: impl Fn(&P::State) -> Figure,
        observer: Option<impl Observer<P::State, P::Action, f64>>,
        report: &mut Report<D>,
    ) -> Result<Outcome<P::State, P::Action, f64>, Fault>
    where
        P: Problem<Cost = f64, State: Eq + Hash + Numbered, Action: Orderable>,
        H: Heuristic<P::State, f64>,
    {
        let tracer = self.tracer(figure);
        let observer = if tracer.is_some() { AnyObserver::of(tracer.as_ref()) } else { AnyObserver::of(observer) };
        let began = Instant::now();
        let search = Search::new(problem).heuristic(heuristic).observer(observer);
        let run = engines::start(&self.plan.method, search, |state, g, h| heuristic.score(state, g, h));
        let outcome = self.finish(run, began, tracer.as_ref(), &heuristic.formulas, report)?;
        report.doubt_dead_ends(heuristic.has_guessed_dead_end());
        report.cost = outcome.cost();
        Ok(outcome)
    }

    /// The same for a space of numbered states that can also be searched backward, by the second heuristic.
    ///
    /// `observer` follows the search unless it is traced. The domain sets the cost.
    pub(crate) fn search_routes<'o, P, H, D>(
        &self,
        problem: P,
        heuristics: [Arc<FormulaHeuristic<H>>; 2],
        workspace: &Workspace<P::State, P::Action, f64>,
        figure: &dyn Fn(&P::State) -> Figure,
        observer: Option<impl Observer<P::State, P::Action, f64> + 'o>,
        report: &mut Report<D>,
    ) -> Result<Outcome<P::State, P::Action, f64>, Fault>
    where
        P: KnownGoals<Cost = f64, State: Numbered, Action: Orderable> + Reversible + Indexed,
        H: Heuristic<P::State, f64>,
    {
        let forward = &heuristics[0];
        let at_goals = problem.goals().into_iter().take(100).filter_map(|goal| forward.estimate(&goal));
        if let Some(estimate) = at_goals.reduce(f64::max).filter(|&estimate| estimate > 0.0) {
            let estimate = rounded(estimate, 8);
            report
                .notes
                .push(format!("the goal's own estimate is {estimate}, and not 0, so the heuristic is not admissible"));
        }
        let tracer = self.tracer(figure);
        let observer = if tracer.is_some() { AnyObserver::of(tracer.as_ref()) } else { AnyObserver::of(observer) };
        let began = Instant::now();
        let run = self.plan.start_routes(problem, heuristics.clone(), workspace, Box::new(figure), observer);
        let outcome = self.finish(run, began, tracer.as_ref(), &forward.formulas, report)?;
        report.doubt_dead_ends(heuristics.iter().any(|heuristic| heuristic.has_guessed_dead_end()));
        Ok(outcome)
    }

    /// One slice of a run that nothing traces.
    pub(crate) fn slice<S, A, H, D>(
        &self,
        run: &mut AnyRun<'_, S, A>,
        heuristics: &[Arc<FormulaHeuristic<H>>; 2],
        report: &mut Report<D>,
    ) -> Result<Outcome<S, A, f64>, Fault> {
        self.name_method(&heuristics[0].formulas, report);
        let outcome = self.resume(run, Instant::now(), None::<&Tracer<'_, fn(&S) -> Figure>>, report)?;
        report.doubt_dead_ends(heuristics.iter().any(|heuristic| heuristic.has_guessed_dead_end()));
        Ok(outcome)
    }

    /// `None` unless the search is traced.
    pub(crate) fn tracer<S, F: Fn(&S) -> Figure>(&self, figure: F) -> Option<Tracer<'a, F>> {
        self.recorder.map(|recorder| Tracer::new(recorder, figure))
    }

    /// Whether the search is traced.
    pub(crate) fn is_traced(&self) -> bool {
        self.recorder.is_some()
    }

    /// Drives a run that was started at `began` to its end, and fills in `report` but for the cost.
    pub(crate) fn finish<S, A, D>(
        &self,
        run: Result<AnyRun<'_, S, A>, search::Error>,
        began: Instant,
        tracer: Option<&Tracer<'_, impl Fn(&S) -> Figure>>,
        formulas: &Formulas,
        report: &mut Report<D>,
    ) -> Result<Outcome<S, A, f64>, Fault> {
        self.name_method(formulas, report);
        self.resume(&mut run.map_err(|error| self.blame_formula(&error))?, began, tracer, report)
    }

    /// The same for a run that may have been stopped before. The limits count from now.
    fn resume<S, A, D>(
        &self,
        run: &mut AnyRun<'_, S, A>,
        began: Instant,
        tracer: Option<&Tracer<'_, impl Fn(&S) -> Figure>>,
        report: &mut Report<D>,
    ) -> Result<Outcome<S, A, f64>, Fault> {
        let outcome = self.advance(run, tracer).map_err(|error| self.blame_formula(&error))?;
        report.seconds = began.elapsed().as_secs_f64();
        report.set_outcome(&outcome);
        Ok(outcome)
    }

    /// In slices, so that there is progress to tell.
    fn advance<S, A>(
        &self,
        run: &mut AnyRun<'_, S, A>,
        tracer: Option<&Tracer<'_, impl Fn(&S) -> Figure>>,
    ) -> Result<Outcome<S, A, f64>, search::Error> {
        const SLICE: Duration = Duration::from_millis(100);
        const FIRST_LOOK_FOR_CYCLE: u64 = 10;
        let began = Instant::now();
        let expanded_before = run.stats().expanded;
        // With no node limit, a search that is caught in a cycle would fill the memory.
        let method = &self.plan.method;
        let may_be_caught = method.algorithm == Algorithm::Dfs && method.duplicates == Some(Duplicates::None);
        let mut next_look = (may_be_caught && self.limits.expansion_limit().is_none()).then_some(FIRST_LOOK_FOR_CYCLE);
        loop {
            let left = self.limits.less(began.elapsed(), run.stats().expanded - expanded_before);
            let is_last_slice = left.time_limit().is_some_and(|time| time <= SLICE);
            let left = if is_last_slice { left } else { left.time(SLICE) };
            let until_look = next_look.map(|expanded: u64| expanded.saturating_sub(run.stats().expanded));
            let status = run.advance(&until_look.into_iter().fold(left, Limits::expansions))?;
            tracer.into_iter().for_each(|tracer| tracer.read_open(&**run));
            let goes_on = match status {
                Status::Paused(Pause::Observer) => true,
                Status::Paused(Pause::Time) => !is_last_slice,
                Status::Paused(Pause::Expansions) if next_look.is_some() => {
                    next_look = Some(2 * run.stats().expanded);
                    run.outcome().cycle().is_none()
                }
                _ => false,
            };
            if !goes_on {
                let outcome = run.outcome();
                tracer.into_iter().for_each(|tracer| tracer.read_path(&outcome));
                return Ok(outcome);
            }
            (self.progress)(run.stats().expanded);
        }
    }

    /// The problem has been checked, so a search that fails has met a bad value of a formula.
    fn blame_formula(&self, error: &search::Error) -> Fault {
        let fault = Fault::new(error).in_field(if self.plan.method.score.is_some() { "score" } else { "heuristic" });
        if error.kind() == ErrorKind::InvalidEstimate && self.plan.method.score.is_none() {
            fault.suggest("score", "if it can be negative, write max(..., 0), or use {}")
        } else {
            fault
        }
    }

    /// Runs the tuned solver of a grid or a graph, and fills in `report` but for the cost.
    #[cfg(feature = "routes")]
    pub(crate) fn tuned<P, E, D>(
        &self,
        solve: impl FnOnce(&Limits) -> Result<hstar::graph::Outcome<P>, E>,
        report: &mut Report<D>,
    ) -> Result<hstar::graph::Outcome<P>, E> {
        let began = Instant::now();
        let outcome = solve(&self.limits)?;
        report.seconds = began.elapsed().as_secs_f64();
        report.lower_bound = outcome.lower_bound();
        report.algorithm = Some(outcome.algorithm().to_owned());
        report.heuristic = outcome.heuristic().map(str::to_owned);
        report.set_stats(outcome.stats());
        report.set_proved_status(outcome.status());
        Ok(outcome)
    }
}

/// How a state is shown and named.
type Portrait<'r, S> = Box<dyn Fn(&S) -> Figure + 'r>;

impl Plan {
    /// Starts its algorithm on a space of numbered states that can also be searched backward, by the second heuristic.
    pub(crate) fn start_routes<'r, P, H>(
        &self,
        problem: P,
        [forward, backward]: [Arc<FormulaHeuristic<H>>; 2],
        workspace: &Workspace<P::State, P::Action, f64>,
        figure: Portrait<'r, P::State>,
        observer: AnyObserver<'r, P::State, P::Action>,
    ) -> Result<AnyRun<'r, P::State, P::Action>, search::Error>
    where
        P: KnownGoals<Cost = f64, State: Numbered, Action: Orderable> + Reversible + Indexed + 'r,
        H: Heuristic<P::State, f64> + 'r,
    {
        let search = Search::new(problem).names(move |state| figure(state).name().to_owned());
        let search = search.heuristic(Arc::clone(&forward)).observer(observer).dense();
        let score = move |state: &P::State, g, h| forward.score(state, g, h);
        engines::start_reversible(&self.method, search.workspace(workspace), backward, score)
    }
}

impl std::fmt::Debug for Searcher<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Searcher").field("plan", self.plan).finish_non_exhaustive()
    }
}
