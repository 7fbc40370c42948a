use hstar::search::{Claim, Heuristic, Limits};
use hstar::tiles::{Board, Error, HeuristicKind, Layout, Solver, TileHeuristic};

use super::Plan;
use super::plan::{G, H};

/// A plan's formulas, with the heuristics that they name made ready for one goal.
pub struct Guide<'a> {
    plan: &'a Plan,
    /// By position in [`HeuristicKind::ALL`].
    named: Vec<Option<TileHeuristic>>,
}

impl<'a> Guide<'a> {
    pub fn new(plan: &'a Plan, goal: &Board, solver: &Solver, limits: &Limits) -> Result<Self, Error> {
        let is_used = |name: usize| plan.score.iter().chain([&plan.heuristic]).any(|formula| formula.uses(name));
        let make =
            |(name, &kind)| is_used(name).then(|| TileHeuristic::with_solver(kind, goal, solver, limits)).transpose();
        Ok(Self { plan, named: HeuristicKind::ALL.iter().enumerate().map(make).collect::<Result<_, _>>()? })
    }

    pub fn bytes(&self) -> u64 {
        self.named.iter().flatten().map(|heuristic| heuristic.bytes() as u64).sum()
    }

    #[inline]
    fn value_of(&self, name: usize, state: &impl Layout) -> f64 {
        self.named[name].as_ref().map_or(0.0, |heuristic| heuristic.value(state))
    }

    pub fn score(&self, state: &impl Layout, g: f64, h: f64) -> f64 {
        let named = |name| match name {
            G => g,
            H => h,
            _ => self.value_of(name, state),
        };
        self.plan.score.as_ref().map_or(g + h, |score| score.value(&named))
    }
}

impl<S: Layout> Heuristic<S, f64> for Guide<'_> {
    #[inline]
    fn estimate(&self, state: &S) -> Option<f64> {
        Some(self.plan.heuristic.value(&|name| self.value_of(name, state)))
    }

    fn claim(&self) -> Claim {
        self.plan.claim
    }
}
