//! Makes a variable of each of some groups of atoms, so that states are small.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::conditions::{Conjunction, Literal};
use super::propositional::{Action, Propositional};
use crate::plan::lists::Lists;
use crate::plan::model::{Axiom, Effect, Fact, Model, Operator};

/// The atom of each value of a variable. One more value may stand for none of them.
pub type Values = Vec<usize>;

/// Drops the conditions that the groups of their atoms rule out, and the negations that those imply.
fn apply_mutexes(task: &mut Propositional, groups_of: &Lists) {
    let groups_of = |literal: &Literal| &groups_of[literal.atom() as u32];
    let mut taken = Vec::new();
    let mut can_hold = |conjunction: &mut Conjunction, given: &[Literal]| {
        taken.clear();
        taken.extend(conjunction.iter().chain(given).filter(|literal| literal.is_true()).flat_map(groups_of));
        taken.sort_unstable();
        conjunction.retain(|literal| {
            literal.is_true() || groups_of(literal).iter().all(|group| taken.binary_search(group).is_err())
        });
        taken.windows(2).all(|pair: &[u32]| pair[0] != pair[1])
    };
    task.actions.retain_mut(|Action { precondition, effects, .. }| {
        effects.retain_mut(|effect| effect.condition.is_empty() || can_hold(&mut effect.condition, precondition));
        can_hold(precondition, &[])
    });
    task.axioms.retain_mut(|axiom| can_hold(&mut axiom.body, &[]));
    task.goal.take_if(|goal| !can_hold(goal, &[]));
}

/// Always takes the group with the most atoms that have no variable yet. An atom that is negated gets one of its own.
fn choose_variables(task: &Propositional, groups: &[Vec<usize>], is_kept: &[bool]) -> Vec<Values> {
    let mut is_free = is_kept.to_vec();
    let conditions = task
        .actions
        .iter()
        .flat_map(|action| action.effects.iter().map(|effect| &effect.condition).chain([&action.precondition]));
    let literals = conditions.chain(task.axioms.iter().map(|axiom| &axiom.body)).chain(&task.goal).flatten();
    literals.filter(|literal| !literal.is_true()).for_each(|literal| is_free[literal.atom()] = false);
    let mut is_alone = is_kept.to_vec();
    let mut variables = Vec::new();
    let mut largest =
        BinaryHeap::from_iter(groups.iter().enumerate().map(|(number, group)| (group.len(), Reverse(number))));
    while let Some((size @ 2.., Reverse(number))) = largest.pop() {
        let free = Vec::from_iter(groups[number].iter().copied().filter(|&atom| is_free[atom]));
        if free.len() < size {
            largest.push((free.len(), Reverse(number)));
            continue;
        }
        for &atom in &free {
            is_free[atom] = false;
            is_alone[atom] = false;
        }
        variables.push(free);
    }
    variables.extend((0..is_alone.len()).filter(|&atom| is_alone[atom]).map(|atom| vec![atom]));
    variables.sort_by_key(|values| task.is_derived[values[0]]);
    variables
}

struct Encoder<'a> {
    variables: &'a [Values],
    /// By atom.
    facts: Vec<Fact>,
}

impl Encoder<'_> {
    fn fact(&self, literal: Literal) -> Fact {
        let fact = self.facts[literal.atom()];
        if literal.is_true() {
            fact
        } else {
            Fact { value: self.variables[fact.variable as usize].len() as u32, ..fact }
        }
    }

    fn facts(&self, conjunction: &Conjunction) -> Vec<Fact> {
        let mut facts = Vec::from_iter(conjunction.iter().map(|&literal| self.fact(literal)));
        facts.sort_unstable();
        facts
    }

    /// The deletes go first, so that the adds prevail.
    fn operator(&self, action: &Action) -> Operator {
        let precondition = self.facts(&action.precondition);
        let encoded = |effect: &super::propositional::Effect| Effect {
            fact: self.fact(effect.literal),
            condition: self.facts(&effect.condition),
        };
        let mut adds = Vec::from_iter(action.effects.iter().filter(|effect| effect.literal.is_true()).map(encoded));
        adds.sort_unstable_by_key(|add| (add.fact.variable, add.condition.len(), add.fact.value));
        let mut effects = Vec::new();
        for effect in action.effects.iter().filter(|effect| !effect.literal.is_true()) {
            let deleted = self.fact(effect.literal.opposite());
            let mut delete = encoded(effect);
            let known =
                precondition.iter().chain(&delete.condition).find(|fact| fact.variable == deleted.variable).copied();
            if known.is_none() && delete.fact.value > 1 {
                delete.condition.push(deleted);
                delete.condition.sort_unstable();
            }
            let rivals = adds[adds.partition_point(|add| add.fact.variable < deleted.variable)..].iter();
            let mut rivals = rivals.take_while(|add| add.fact.variable == deleted.variable);
            let is_overridden = rivals.any(|add| add.condition.iter().all(|fact| delete.condition.contains(fact)));
            if !is_overridden && known.is_none_or(|known| known == deleted) {
                effects.push(delete);
            }
        }
        effects.append(&mut adds);
        Operator { precondition, effects, cost: action.cost, instance: action.instance }
    }
}

pub fn encode(
    mut task: Propositional,
    groups: &[Vec<usize>],
    groups_of: &Lists,
    is_kept: &[bool],
) -> (Model, Vec<Values>) {
    apply_mutexes(&mut task, groups_of);
    let variables = choose_variables(&task, groups, is_kept);
    let mut encoder = Encoder { variables: &variables, facts: vec![Fact::default(); is_kept.len()] };
    for (values, variable) in variables.iter().zip(0..) {
        values.iter().zip(0..).for_each(|(&atom, value)| encoder.facts[atom] = Fact { variable, value });
    }
    let operators = Vec::from_iter(task.actions.into_iter().map(|action| encoder.operator(&action)));
    let first = |values: &Values| values.iter().position(|&atom| task.init[atom]).unwrap_or(values.len()) as u32;
    let init = Vec::from_iter(variables.iter().map(first));
    let mut sizes =
        Vec::from_iter(variables.iter().zip(&init).map(|(values, first)| (values.len() as u32).max(first + 1).max(2)));
    for Effect { fact, .. } in operators.iter().flat_map(|operator| &operator.effects) {
        sizes[fact.variable as usize] = sizes[fact.variable as usize].max(fact.value + 1);
    }
    let axiom = |axiom: &super::propositional::Axiom| Axiom {
        head: encoder.facts[axiom.head].variable,
        body: encoder.facts(&axiom.body),
        stratum: axiom.stratum,
    };
    let model = Model {
        stored: variables.partition_point(|values| !task.is_derived[values[0]]),
        sizes,
        init,
        goal: task.goal.as_ref().map(|goal| encoder.facts(goal)),
        operators,
        axioms: task.axioms.iter().map(axiom).collect(),
    };
    (model, variables)
}
