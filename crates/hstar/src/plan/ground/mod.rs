//! Grounding: from a task with variables to one whose states are a few words.

mod atoms;
mod blockers;
mod conditions;
mod encode;
mod mutex;
mod propositional;
mod reach;
mod simplify;
mod unreachable;

use atoms::Atoms;
use propositional::Propositional;

use super::lists::Lists;
use super::meter::Meter;
use super::space::{GroundTask, Machine};
use super::{Task, lifted::GroundAtom};
use crate::search::{Budget, Limits, Pause};

impl Task {
    /// Lists the actions that can ever apply and that bear on the goal. Fails if that takes more time or memory than
    /// `limits` allow.
    pub fn ground(&self, limits: &Limits) -> Result<GroundTask, Pause> {
        let budget = Budget::start(limits);
        let meter = Meter::new(&budget);
        let mut atoms = Atoms::new(self, &meter);
        let missing_value = reach::explore(&mut atoms)?;
        let mut task = Propositional::new(&atoms)?;
        let is_reached = task.reachable_literals();
        task.keep_reachable(&is_reached);
        let mut obstacle = task.goal.is_none().then(|| unreachable::explain(&atoms, &is_reached)).transpose()?;
        let changing = task.actions.iter().filter(|action| !action.effects.is_empty()).count();
        let is_kept = task.keep_relevant();
        let omitted_actions = changing - task.actions.len();
        budget.check()?;
        let groups = mutex::groups(&atoms, &task, &is_kept)?;
        let goal = task.goal.clone().unwrap_or_default();
        let members =
            groups.iter().zip(0..).flat_map(|(group, number)| group.iter().map(move |&atom| (atom as u32, number)));
        let groups_of = Lists::grouped(is_kept.len(), members);
        let (model, variables) = encode::encode(task, &groups, &groups_of, &is_kept);
        budget.check()?;
        if model.goal.is_none() && obstacle.is_none() {
            obstacle = unreachable::clash(&atoms, &goal, &groups);
        }
        let note = |function: GroundAtom| {
            let function = self.written(&self.functions, function[0], &function[1..]);
            format!("{function} has no value, so the actions that would cost that cannot be applied")
        };
        Ok(GroundTask {
            task: self.clone(),
            atoms: atoms.known.into_iter().collect(),
            variables,
            groups: groups_of,
            machine: Machine::new(model),
            omitted_actions,
            obstacle,
            notes: missing_value.map(note).into_iter().collect(),
        })
    }
}
