//! Heuristics that hstar derives from a task.

mod additive;
mod explain;
mod landmarks;
mod lmcut;
mod pdb;
mod queue;
mod relaxation;

use std::sync::{Arc, Mutex};

pub(super) use additive::Explorer;
pub use explain::{Explanation, Landmark};
pub(super) use landmarks::Landmarks;
pub(super) use lmcut::LandmarkCut;
use oorandom::Rand32;
pub(super) use pdb::{Partitioner, Position, Tables};
pub(super) use relaxation::Relaxation;

use super::space::{GroundTask, Machine, State};
use crate::parallel::lock;
use crate::search::{Budget, Claim, Heuristic, Limits, Pause};

/// The heuristics for planning. Most solve the *relaxed* task, in which no action deletes anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HeuristicKind {
    /// 0.
    Zero,
    /// How many parts of the goal are false.
    GoalCount,
    /// The relaxed cost of the dearest part of the goal, where an action pays only for its dearest precondition.
    HMax,
    /// The same with sums. It counts an action again for each use.
    HAdd,
    /// The cost of a relaxed plan.
    HFf,
    /// The shares of some landmarks: sets of actions of which each plan has one.
    LmCut,
    /// Pattern databases, added up by saturated cost partitioning.
    Pdb,
}

impl HeuristicKind {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Zero, Self::GoalCount, Self::HMax, Self::HAdd, Self::HFf, Self::LmCut, Self::Pdb];

    /// Its name in formulas, such as `lmcut`.
    pub fn name(self) -> &'static str {
        ["zero", "goal_count", "hmax", "hadd", "hff", "lmcut", "pdb"][self as usize]
    }

    /// What holds of it on every task, with conditional effects and derived predicates too.
    pub fn claim(self) -> Claim {
        match self {
            Self::Zero | Self::HMax | Self::Pdb => Claim::Consistent,
            Self::LmCut => Claim::Admissible,
            Self::GoalCount | Self::HAdd | Self::HFf => Claim::Unknown,
        }
    }
}

#[derive(Debug)]
enum Evaluator {
    Zero,
    GoalCount,
    Max(Explorer),
    Add(Explorer),
    RelaxedPlan(Explorer),
    Cuts(LandmarkCut),
    Tables(Tables, Position),
}

/// A heuristic for one task, for any algorithm of [`search`](crate::search).
#[derive(Debug)]
pub struct PlanHeuristic<'a> {
    task: &'a GroundTask,
    kind: HeuristicKind,
    evaluator: Mutex<Evaluator>,
}

impl<'a> PlanHeuristic<'a> {
    /// Only [`HeuristicKind::Pdb`] takes a while, a fixed amount of work, and fails if that goes beyond `limits`.
    pub fn new(kind: HeuristicKind, task: &'a GroundTask, limits: &Limits) -> Result<Self, Pause> {
        let machine = &task.machine;
        let relaxation = || Arc::new(Relaxation::new(&machine.model));
        let explorer = || Explorer::new(relaxation(), &machine.costs);
        let evaluator = match kind {
            HeuristicKind::Zero => Evaluator::Zero,
            HeuristicKind::GoalCount => Evaluator::GoalCount,
            HeuristicKind::HMax => Evaluator::Max(explorer()),
            HeuristicKind::HAdd => Evaluator::Add(explorer()),
            HeuristicKind::HFf => Evaluator::RelaxedPlan(explorer()),
            HeuristicKind::LmCut => Evaluator::Cuts(LandmarkCut::new(relaxation(), &machine.costs)),
            HeuristicKind::Pdb => Evaluator::Tables(tables(machine, &Budget::start(limits))?, Position::default()),
        };
        Ok(Self { task, kind, evaluator: Mutex::new(evaluator) })
    }
}

fn tables(machine: &Machine, budget: &Budget) -> Result<Tables, Pause> {
    const NANOSECONDS: [u64; 3] = [2_000_000, 10_000_000, 50_000_000];
    let mut partitioner = Partitioner::new(machine, None);
    let samples = random_walks(machine);
    NANOSECONDS.into_iter().try_for_each(|work| partitioner.improve(work, &samples, budget))?;
    Ok(partitioner.tables)
}

/// The start, and some states on random walks from it.
fn random_walks(machine: &Machine) -> Vec<Vec<u32>> {
    let mut random = Rand32::new(0);
    let mut state = machine.start();
    let mut operators = Vec::new();
    let mut samples = Vec::new();
    for step in 0..1000 {
        let values = machine.values(&state);
        machine.generator.applicable(&values, &mut operators);
        if operators.is_empty() || step % 100 == 99 {
            state = machine.start();
        } else {
            machine.apply(operators[random.rand_range(0..operators.len() as u32) as usize], &values, &mut state);
        }
        samples.extend((step % 7 == 0).then_some(values));
    }
    samples
}

impl Heuristic<State, f64> for PlanHeuristic<'_> {
    fn estimate(&self, state: &State) -> Option<f64> {
        let machine = &self.task.machine;
        let values = &machine.values(&state.0);
        let units = match &mut *lock(&self.evaluator) {
            Evaluator::Zero => 0,
            Evaluator::GoalCount => {
                return Some(machine.model.goal.as_ref()?.iter().filter(|fact| !fact.holds(values)).count() as f64);
            }
            Evaluator::Max(explorer) => explorer.explore::<false>(values)?,
            Evaluator::Add(explorer) => explorer.explore::<true>(values)?,
            Evaluator::RelaxedPlan(explorer) => explorer.relaxed_plan(values)?,
            Evaluator::Cuts(cuts) => cuts.estimate(values, |_, _| ())?,
            Evaluator::Tables(..) if machine.model.goal.is_none() => return None,
            Evaluator::Tables(tables, position) => tables.sums(values, position).estimate()?,
        };
        Some(self.task.task.real_cost(units.into()))
    }

    fn claim(&self) -> Claim {
        self.kind.claim()
    }
}
