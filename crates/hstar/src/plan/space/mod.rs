//! A ground task as a state space.

mod generator;
mod machine;

use foldhash::HashSet;
pub(super) use machine::Machine;

use super::Task;
use super::lifted::GroundAtom;
use super::lists::Lists;
use crate::search::{Problem, Space, Successors};

/// A [`Task`] with objects in the place of its variables. As a [`Problem`], its actions are numbers for
/// [`GroundTask::action_name`].
#[derive(Clone, Debug)]
pub struct GroundTask {
    pub(super) task: Task,
    /// Those of the predicates, and those that stand for the instances of actions.
    pub(super) atoms: Vec<GroundAtom>,
    /// For each variable, the atom of each value. One more value may stand for none of them.
    pub(super) variables: Vec<Vec<usize>>,
    /// For each atom, its groups of which at most one atom is ever true.
    pub(super) groups: Lists,
    pub(super) machine: Machine,
    pub(super) omitted_actions: usize,
    pub(super) obstacle: Option<String>,
    pub(super) notes: Vec<String>,
}

/// The atoms that are true, of those that can change and that bear on the goal. [`GroundTask::facts`] lists them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State(pub(super) Box<[u64]>);

impl GroundTask {
    /// The task as it was read.
    pub fn task(&self) -> &Task {
        &self.task
    }

    /// Why there is no plan, if grounding has proved that.
    pub fn obstacle(&self) -> Option<&str> {
        self.obstacle.as_deref()
    }

    /// What grounding has found that looks like a slip.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// How many actions it has. One with a disjunction in its precondition may count several times.
    pub fn action_count(&self) -> usize {
        self.machine.model.operators.len()
    }

    /// How many more may apply, but do not bear on the goal.
    #[doc(hidden)]
    pub fn omitted_action_count(&self) -> usize {
        self.omitted_actions
    }

    /// How many atoms can change and bear on the goal.
    pub fn fact_count(&self) -> usize {
        self.variables[..self.machine.model.stored].iter().map(Vec::len).sum()
    }

    /// Such as `(stack a b)`.
    pub fn action_name(&self, action: u32) -> String {
        let atom = &self.atoms[self.machine.model.operators[action as usize].instance as usize];
        self.task.written(&self.task.actions, atom[0] - self.task.predicates.len() as u32, &atom[1..])
    }

    /// What some actions cost together.
    pub fn cost(&self, actions: &[u32]) -> f64 {
        self.task.real_cost(actions.iter().map(|&action| u64::from(self.machine.costs[action as usize])).sum())
    }

    /// Those that are true, where the variables have `values`.
    fn atoms_of(&self, values: impl Iterator<Item = u32>) -> Vec<usize> {
        let stored = self.variables[..self.machine.model.stored].iter().zip(values);
        let mut atoms = Vec::from_iter(stored.filter_map(|(atoms, value)| atoms.get(value as usize).copied()));
        atoms.sort_by_key(|&atom| &self.atoms[atom]);
        atoms
    }

    fn atoms_in(&self, state: &State) -> Vec<usize> {
        self.atoms_of((0..self.machine.model.stored as u32).map(|variable| self.machine.value(&state.0, variable)))
    }

    fn atom_name(&self, atom: usize) -> String {
        self.task.written(&self.task.predicates, self.atoms[atom][0], &self.atoms[atom][1..])
    }

    /// The atoms of a state, such as `(on a b)`, in the order of their declarations. Derived ones are left out.
    pub fn facts(&self, state: &State) -> Vec<String> {
        self.atoms_in(state).into_iter().map(|atom| self.atom_name(atom)).collect()
    }

    /// How a state differs from the start, which tells it from all others: the atoms that have come true, and then as
    /// `(not ...)` those that have come false, unless a true one rules them out.
    pub fn changes(&self, state: &State) -> Vec<String> {
        let now = self.atoms_in(state);
        let before = self.atoms_of(self.machine.model.init.iter().copied());
        let lacks = |atoms: &[usize], atom: usize| {
            atoms.binary_search_by_key(&&self.atoms[atom], |&own| &self.atoms[own]).is_err()
        };
        let gained = Vec::from_iter(now.iter().copied().filter(|&atom| lacks(&before, atom)));
        let taken = HashSet::from_iter(gained.iter().flat_map(|&atom| &self.groups[atom as u32]));
        let lost = before
            .iter()
            .filter(|&&atom| lacks(&now, atom) && !self.groups[atom as u32].iter().any(|group| taken.contains(group)));
        gained
            .iter()
            .map(|&atom| self.atom_name(atom))
            .chain(lost.map(|&atom| format!("(not {})", self.atom_name(atom))))
            .collect()
    }

    /// Roughly, the memory that it holds.
    #[doc(hidden)]
    pub fn bytes(&self) -> u64 {
        let operators =
            self.machine.model.operators.iter().map(|own| 150 + 24 * own.precondition.len() + 64 * own.effects.len());
        (operators.sum::<usize>() + 56 * self.atoms.len() + 80 * self.machine.model.axioms.len()) as u64
    }
}

impl Space for GroundTask {
    type State = State;
    type Action = u32;
    type Cost = f64;

    /// In the order of the domain's actions, and then of their objects.
    fn successors(&self, state: &State, out: &mut Successors<'_, State, u32, f64>) {
        let values = self.machine.values(&state.0);
        let mut operators = Vec::new();
        self.machine.generator.applicable(&values, &mut operators);
        operators.sort_unstable();
        operators.dedup_by_key(|operator| self.machine.model.operators[*operator as usize].instance);
        for operator in operators {
            let mut next = state.clone();
            self.machine.apply(operator, &values, &mut next.0);
            out.push(operator, next, self.cost(&[operator]));
        }
    }

    fn heap_bytes(&self) -> usize {
        (8 * self.machine.words + 8).next_multiple_of(16).max(32)
    }

    fn describe(&self, state: &State) -> Option<String> {
        Some(self.facts(state).join(" "))
    }
}

impl Problem for GroundTask {
    fn start(&self) -> State {
        State(self.machine.start().into())
    }

    fn is_goal(&self, state: &State) -> bool {
        self.machine.model.is_goal(&self.machine.values(&state.0))
    }

    fn is_unsolvable(&self) -> bool {
        self.machine.model.goal.is_none()
    }
}
