//! Grounding: from a task with variables to one whose states are a few words.

mod atoms;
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
        let is_kept = task.keep_relevant();
        budget.check()?;
        let groups = mutex::groups(&atoms, &task, &is_kept)?;
        let goal = task.goal.clone().unwrap_or_default();
        let members =
            groups.iter().zip(0..).flat_map(|(group, number)| group.iter().map(move |&atom| (atom as u32, number)));
        let groups_of = Lists::grouped(is_kept.len(), members);
        let (model, variables) = encode::encode(task, &groups, &groups_of, &is_kept);
        budget.check()?;
        let written = |symbols, atom: &GroundAtom| self.written(symbols, atom[0], &atom[1..]);
        if model.goal.is_none() && obstacle.is_none() {
            let is_wanted = |atom: &&usize| goal.binary_search(&conditions::Literal::new(**atom, true)).is_ok();
            let clash = groups
                .iter()
                .map(|group| Vec::from_iter(group.iter().filter(is_wanted)))
                .find(|wanted| wanted.len() > 1);
            let both = |atoms_wanted: Vec<&usize>| {
                [0, 1].map(|at| written(&self.predicates, &atoms.known[*atoms_wanted[at]])).join(" and ")
            };
            obstacle = clash.map(|clash| format!("the goal needs {}, which are never true together", both(clash)));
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
            obstacle,
            notes: missing_value.map(note).into_iter().collect(),
        })
    }
}
