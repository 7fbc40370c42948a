//! The tuned searches for a plan.

mod astar;
mod greedy;
mod novelty;
mod optimal;
mod pruning;
mod registry;
mod setting;
mod stubborn;
#[cfg(test)]
mod tests;

use pruning::Pruned;
use setting::Setting;

use super::GroundTask;
use super::space::Machine;
use crate::search::{Budget, Limits, Pause, Stats, Status};

/// What [`GroundTask::solve`] looks for, and how.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// A plan that is proved cheapest, by A* with pattern databases and LM-cut.
    #[default]
    Optimal,
    /// Any plan, quickly: by greedy search with hFF, its preferred operators, and landmarks.
    Greedy,
    /// A plan that is proved cheapest, by uniform-cost search with no heuristic.
    Blind,
}

/// What a search has found so far, in the model's units of cost.
#[derive(Default)]
struct Findings {
    plan: Option<Vec<u32>>,
    bound: u64,
    is_unsolvable: bool,
    stats: Stats,
    heuristic: &'static str,
}

/// How a search has stopped, unless a limit has paused it.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Stop {
    Ended,
    /// It has done the setting's most work.
    OutOfWork,
}

type Solver = fn(&Setting<'_>, &mut Findings) -> Result<Stop, Pause>;

/// What a search for a plan has found and proved.
#[derive(Clone, Debug)]
pub struct Outcome {
    status: Status,
    plan: Option<(f64, Vec<u32>)>,
    lower_bound: Option<f64>,
    stats: Stats,
    heuristic: &'static str,
}

impl Outcome {
    /// How the search ended. [`Status::GaveUp`] means that no plan was found within the cost limit, or that a proof would have to count beyond
    /// 2^32 of the costs' finest digit.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Its actions, for [`GroundTask::action_name`].
    pub fn plan(&self) -> Option<&[u32]> {
        self.plan.as_ref().map(|(_, plan)| &plan[..])
    }

    /// What the plan costs.
    pub fn cost(&self) -> Option<f64> {
        self.plan.as_ref().map(|&(cost, _)| cost)
    }

    /// Whether it is proved that no plan costs less.
    pub fn is_optimal(&self) -> bool {
        self.cost().is_some() && self.cost() == self.lower_bound
    }

    /// No plan costs less. `None` if there is none.
    pub fn lower_bound(&self) -> Option<f64> {
        self.lower_bound
    }

    /// The work done.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// What guided the search that ran last.
    pub fn heuristic(&self) -> Option<&'static str> {
        Some(self.heuristic).filter(|name| !name.is_empty())
    }
}

/// Searches for as long as pruning would take, which is enough for most tasks, and then anew on the pruned task.
fn with_pruning(search: Solver, mut setting: Setting<'_>, findings: &mut Findings) -> Result<Stop, Pause> {
    let Some(needs) = pruning::needs(&setting.machine.model, setting.memory) else { return search(&setting, findings) };
    setting.most_work = needs.work;
    match search(&setting, findings)? {
        Stop::Ended => Ok(Stop::Ended),
        Stop::OutOfWork => {
            search_pruned(search, &Setting { memory: setting.memory - needs.bytes, ..setting }, findings)
        }
    }
}

fn search_pruned(search: Solver, whole: &Setting<'_>, findings: &mut Findings) -> Result<Stop, Pause> {
    let Pruned { model, origins, pairs } = pruning::prune(&whole.machine.model, whole.budget)?;
    let machine = Machine::new(model);
    let plain = Setting::new(&machine, whole.most_cost, whole.memory, whole.budget);
    let stop = search(&Setting { pairs: Some(&pairs), tries_stubborn_sets: true, ..plain }, findings)?;
    findings.plan.iter_mut().flatten().for_each(|operator| *operator = origins[*operator as usize]);
    Ok(stop)
}

impl GroundTask {
    /// Searches on one thread. What it finds depends on no clock, but a tight limit on memory may change it.
    pub fn solve(&self, strategy: Strategy, limits: &Limits) -> Outcome {
        let budget = &Budget::start(limits);
        let scale = self.task.cost_scale.unwrap_or(1.0);
        let most_cost = limits.cost_limit().map_or(u32::MAX, |most| ((most * scale + 1e-6) as u32).min(u32::MAX - 1));
        // The heuristics keep about as much again as the task does.
        let setting = Setting::new(&self.machine, most_cost, budget.bytes().saturating_sub(self.bytes()), budget);
        let mut findings = Findings { is_unsolvable: self.machine.model.goal.is_none(), ..Findings::default() };
        let ended = match strategy {
            _ if findings.is_unsolvable || !budget.allows_cost(0.0) => Ok(Stop::Ended),
            Strategy::Optimal => with_pruning(optimal::race, setting, &mut findings),
            Strategy::Greedy => with_pruning(greedy::greedy, setting, &mut findings),
            Strategy::Blind => optimal::blind(&setting, &mut findings),
        };
        let Findings { plan, bound, is_unsolvable, stats, heuristic } = findings;
        let status = match ended {
            Err(pause) => Status::Paused(pause),
            Ok(_) if plan.is_some() => Status::Solved,
            Ok(_) if is_unsolvable => Status::Unsolvable,
            Ok(_) => Status::GaveUp,
        };
        let lower_bound = (!is_unsolvable).then(|| self.task.real_cost(bound));
        Outcome { status, plan: plan.map(|plan| (self.cost(&plan), plan)), lower_bound, stats, heuristic }
    }
}
