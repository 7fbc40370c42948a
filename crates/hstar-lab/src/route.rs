//! What grids and graphs share: a batch of queries, each put to the tuned solver or to a general algorithm.

use std::ops::ControlFlow;
use std::time::Instant;

use hstar::grid;
use hstar::search::{Claim, Guarantee, Heuristic, Indexed, KnownGoals, Outcome, Reversible, Search, Status, Workspace};

use crate::guidance::{Guidance, Guide};
use crate::number::rounded;
use crate::run::{Watch, Watching};
use crate::{Allowance, Method, MethodError, Report, ReportStatus, batch, run};

/// What to do with each query on a grid or a graph, apart from the method.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// For each query.
    pub allowance: Allowance,
    /// How many queries to work on at once, and the bytes that they share.
    pub threads: usize,
    /// See `threads`.
    pub memory: Option<u64>,
    /// Whether reports leave out their paths.
    pub omits_paths: bool,
}

/// What the queries of a batch share.
pub(crate) struct Runner<'a, S, A> {
    pub request: &'a Request,
    /// For each search.
    pub memory: u64,
    progress: &'a (dyn Fn(u64) + Sync),
    workspace: Workspace<S, A, f64>,
}

impl Request {
    /// What `threads` searches at once share.
    pub(crate) fn runner<'a, S, A>(&'a self, threads: usize, progress: &'a (dyn Fn(u64) + Sync)) -> Runner<'a, S, A> {
        Runner {
            request: self,
            memory: self.memory.unwrap_or(u64::MAX) / threads as u64,
            progress,
            workspace: Workspace::new(),
        }
    }

    pub(crate) fn each<T: Sync, U: Send, S: Send, A: Send>(
        &self,
        queries: &[T],
        progress: &(dyn Fn(u64) + Sync),
        work: impl Fn(&Runner<'_, S, A>, &T) -> U + Sync,
        deliver: impl FnMut(U) -> ControlFlow<()> + Send,
    ) {
        let threads = self.threads.min(queries.len()).max(1);
        let runner = self.runner(threads, progress);
        let _nothing_follows = batch::in_order(threads, queries, |query| work(&runner, query), deliver);
    }

    /// Takes `bytes` for a preparation out of the memory for searches.
    pub(crate) fn reserve(&mut self, bytes: u64) -> Result<(), MethodError> {
        let too_little = || {
            MethodError(format!(
                "--prepare and landmarks need about {} MB here, which is more than --memory-limit leaves",
                bytes.div_ceil(1_000_000)
            ))
        };
        self.memory = self.memory.map(|memory| memory.checked_sub(bytes).ok_or_else(too_little)).transpose()?;
        Ok(())
    }
}

impl<S: Copy, A: Clone> Runner<'_, S, A> {
    /// Runs a general algorithm, and fills in `report` but for the cost and the domain's own part.
    pub fn general<P, H, D>(
        &self,
        (method, guidance): (&Method, &Guidance),
        problem: P,
        [forward, backward]: [&Guide<'_, H>; 2],
        watch: Watch<'_, S, A>,
        report: &mut Report<D>,
    ) -> Result<Outcome<S, A, f64>, String>
    where
        P: KnownGoals<State = S, Action = A, Cost = f64> + Reversible + Indexed,
        H: Heuristic<S, f64>,
    {
        report.name_method(method, guidance);
        let at_goals = problem.goals().into_iter().take(100).filter_map(|goal| forward.estimate(&goal));
        if let Some(estimate) = at_goals.reduce(f64::max).filter(|&estimate| estimate > 0.0) {
            report.notes.push(format!(
                "the goal's own estimate is {}, and not 0, so the heuristic is not admissible",
                rounded(estimate, 8)
            ));
        }
        let (start, search) =
            (Instant::now(), Search::new(problem).heuristic(forward).observer(Watching(watch)).dense());
        let outcome =
            run::start(method, search.workspace(&self.workspace), backward, |state, g, h| forward.score(state, g, h))
                .and_then(|mut run| run::finish(&mut run, &self.request.allowance, self.memory, self.progress, watch))
                .map_err(|error| run::explain(&error))?;
        report.seconds = start.elapsed().as_secs_f64();
        report.set_outcome(&outcome);
        if report.status == ReportStatus::Unsolvable && guidance.claim < Claim::Admissible {
            report.end(ReportStatus::GaveUp, "the heuristic is infinite on every way to the goal");
        }
        Ok(outcome)
    }

    /// Runs a tuned solver, and fills in `report` likewise.
    pub fn tuned<P, E, D>(
        &self,
        solve: impl FnOnce(&hstar::search::Limits) -> Result<grid::Outcome<P>, E>,
        report: &mut Report<D>,
    ) -> Result<grid::Outcome<P>, E> {
        let (limits, start) = (self.request.allowance.limits().memory(self.memory), Instant::now());
        let answer = solve(&limits)?;
        (report.seconds, report.lower_bound) = (start.elapsed().as_secs_f64(), answer.lower_bound());
        (report.algorithm, report.heuristic) =
            (Some(answer.algorithm().to_owned()), answer.heuristic().map(str::to_owned));
        (report.status, report.optimal) = (answer.status().into(), answer.status() == Status::Solved);
        report.set_stats(answer.stats());
        match answer.status() {
            Status::Paused(pause) => report.end(ReportStatus::Limit, pause),
            Status::GaveUp => report.end(ReportStatus::GaveUp, hstar::search::Reason::CostLimit),
            _ => {}
        }
        Ok(answer)
    }
}

impl<D> Report<D> {
    /// Sets the solution's cost. If every path costs a whole number of `unit`s, a bound just short of it is a proof.
    pub(crate) fn set_cost(&mut self, cost: f64, steps: usize, unit: Option<f64>) {
        self.optimal |= unit.zip(self.lower_bound).is_some_and(|(unit, bound)| cost - bound < 0.999_999 * unit);
        (self.cost, self.steps) = (Some(cost), Some(steps));
        if self.optimal {
            (self.lower_bound, self.guarantee) = (self.cost, Guarantee::Optimal);
        }
    }
}

/// Fails if `--prepare` would make landmarks that nothing uses.
pub(crate) fn check_prepare(wants_preparation: bool, uses_landmarks: bool) -> Result<(), MethodError> {
    let fault = "--prepare would be ignored: it serves the tuned methods, and formulas that have landmarks in them";
    if wants_preparation && !uses_landmarks { Err(MethodError(fault.to_owned())) } else { Ok(()) }
}
