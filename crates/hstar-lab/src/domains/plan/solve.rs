//! One task, by a tuned solver or by a general algorithm.

use hstar::clock::Instant;
use hstar::plan::{GroundTask, State, Strategy};
use hstar::search::{Guarantee, Limits, Solution};
use hstar::words::counted;
use serde::Serialize;

use super::{Entry, heuristic, state_name};
use crate::driver::Searcher;
use crate::request::{Algorithm, Fault};
use crate::trace::Figure;
use crate::{Report, ReportStatus, number};

/// The fields of a [`Report`] that only planning has.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Detail {
    /// The actions, such as `(stack a b)`.
    pub plan: Option<Vec<String>>,
    /// Unless solved: the actions that lead to the least estimate, or the way that hill climbing went.
    pub partial: Option<Partial>,
    /// The name of the problem, or of its file.
    pub problem: String,
    /// What its costs are, and how it is relaxed.
    pub setting: String,
    /// How many atoms can change and bear on the goal, once the task is grounded.
    pub facts: Option<usize>,
    /// Likewise, how many actions there are.
    pub actions: Option<usize>,
}

/// The best unfinished plan.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Partial {
    #[serde(serialize_with = "number::serialize")]
    pub cost: f64,
    pub plan: Vec<String>,
}

impl crate::Detail for Detail {
    fn solution(&self) -> Option<String> {
        self.plan.as_ref().map(|plan| plan.join(" "))
    }

    fn problem(&self) -> String {
        self.problem.clone()
    }
}

/// With no other option, these have a solver of their own. That has no steps to show.
fn strategy(searcher: &Searcher<'_>) -> Option<Strategy> {
    let method = &searcher.plan.method;
    match method.algorithm {
        Algorithm::Auto => Some(Strategy::Optimal),
        _ if searcher.is_traced() || !method.gives_only(&[]) => None,
        Algorithm::Greedy => Some(Strategy::Greedy),
        Algorithm::Ucs => Some(Strategy::Blind),
        _ => None,
    }
}

pub fn names(ground: &GroundTask, actions: &[u32]) -> Vec<String> {
    actions.iter().map(|&action| ground.action_name(action)).collect()
}

impl Entry {
    /// Grounding counts toward the limits, but not toward the report's time.
    pub(super) fn solve(&self, searcher: &Searcher<'_>, report: &mut Report<Detail>) -> Result<(), Fault> {
        let began = Instant::now();
        report.detail.problem = self.name.clone();
        report.detail.setting = self.setting();
        let ground = match self.ground(&searcher.limits) {
            Ok(ground) => ground,
            Err(cause) => {
                report.end(ReportStatus::Limit, cause);
                return Ok(());
            }
        };
        report.notes.extend(ground.notes().iter().cloned());
        report.detail.facts = Some(ground.fact_count());
        report.detail.actions = Some(ground.action_count());
        if let Some(obstacle) = ground.obstacle() {
            report.algorithm = Some("grounding".to_owned());
            report.end(ReportStatus::Unsolvable, obstacle);
            return Ok(());
        }
        if searcher.is_traced() && ground.omitted_action_count() > 0 {
            let count = counted(ground.omitted_action_count(), "action");
            report.notes.push(format!("the search leaves out {count} that can never help to reach the goal"));
        }
        let memory = searcher.limits.memory_limit().unwrap_or(u64::MAX).saturating_sub(ground.bytes());
        let left = || searcher.limits.less(began.elapsed(), 0).memory(memory);
        let plan = match strategy(searcher) {
            Some(strategy) => solve_tuned(ground, strategy, &left(), report),
            None => search(ground, searcher, left, report)?,
        };
        if report.status == ReportStatus::Unsolvable {
            report.end(ReportStatus::Unsolvable, "no state that can be reached meets the goal");
        }
        report.detail.plan = plan.filter(|_| !searcher.omits_paths).map(|plan| names(ground, &plan));
        Ok(())
    }
}

fn solve_tuned(
    ground: &GroundTask,
    strategy: Strategy,
    limits: &Limits,
    report: &mut Report<Detail>,
) -> Option<Vec<u32>> {
    let began = Instant::now();
    let outcome = ground.solve(strategy, limits);
    report.seconds = began.elapsed().as_secs_f64();
    let algorithm = match strategy {
        Strategy::Greedy => "lazy greedy",
        Strategy::Blind => "ucs",
        _ => "astar",
    };
    report.algorithm = Some(algorithm.to_owned());
    report.heuristic = outcome.heuristic().map(str::to_owned);
    report.set_stats(outcome.stats());
    report.set_proved_status(outcome.status());
    let is_within_limit = limits.cost_limit().is_none_or(|most| outcome.lower_bound() <= Some(most));
    if report.status == ReportStatus::GaveUp && strategy != Strategy::Greedy && is_within_limit {
        let cause = "a plan would cost over 4 billion of the costs' finest digit, which is more than this solver counts; \
                     round the costs, or use the algorithm astar";
        report.end(ReportStatus::Limit, cause);
    }
    report.optimal = outcome.is_optimal();
    report.guarantee = Some(if report.optimal { Guarantee::Optimal } else { Guarantee::Unknown });
    report.lower_bound = outcome.lower_bound();
    report.cost = outcome.cost();
    report.steps = outcome.plan().map(<[_]>::len);
    outcome.plan().map(<[_]>::to_vec)
}

/// `left` gives what is left of the limits.
fn search(
    ground: &GroundTask,
    searcher: &Searcher<'_>,
    left: impl Fn() -> Limits,
    report: &mut Report<Detail>,
) -> Result<Option<Vec<u32>>, Fault> {
    searcher.name_method(searcher.formulas(), report);
    let heuristic = match searcher.formulas().heuristic(Vec::new, |term| heuristic(term, ground, &left())) {
        Ok(heuristic) => heuristic,
        Err(cause) => {
            report.end(ReportStatus::Limit, cause);
            return Ok(None);
        }
    };
    let figure = |state: &State| Figure::named(state_name(ground, state));
    let outcome = searcher.within(left()).search(ground, &heuristic, figure, report)?;
    let partial = |path: &Solution<State, u32, f64>| Partial {
        cost: ground.cost(path.actions()),
        plan: if searcher.omits_paths { Vec::new() } else { names(ground, path.actions()) },
    };
    report.detail.partial = outcome.partial().map(partial);
    // A sum of floats may be a little off.
    outcome
        .solution()
        .into_iter()
        .for_each(|path| report.set_cost(ground.cost(path.actions()), path.actions().len(), None));
    Ok(outcome.solution().map(|path| path.actions().to_vec()))
}
