//! The task without variables, on atoms that are true or false.

use super::atoms::{Atoms, add_guards};
use super::conditions::{Conjoiner, Conjunction, Literal, tidy};
use crate::plan::lifted::{self, Object};
use crate::search::Pause;

/// A condition is written out as up to so many alternatives, which heuristics understand better than derived atoms.
const MOST_ALTERNATIVES: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Effect {
    pub literal: Literal,
    pub condition: Conjunction,
}

pub struct Action {
    /// The number of its atom.
    pub instance: u32,
    pub cost: u32,
    pub precondition: Conjunction,
    /// In ascending order. Where one adds what another deletes, the atom ends true.
    pub effects: Vec<Effect>,
}

pub struct Axiom {
    pub head: usize,
    pub body: Conjunction,
    pub stratum: usize,
}

pub struct Propositional {
    /// For each atom.
    pub init: Vec<bool>,
    pub is_derived: Vec<bool>,
    pub actions: Vec<Action>,
    pub axioms: Vec<Axiom>,
    /// `None` if it is never true.
    pub goal: Option<Conjunction>,
}

impl Action {
    pub fn effects_on(&self, literal: Literal) -> &[Effect] {
        let rest = &self.effects[self.effects.partition_point(|effect| effect.literal < literal)..];
        &rest[..rest.partition_point(|effect| effect.literal == literal)]
    }

    /// Whether `literal` is known to hold where `effect` takes place.
    pub fn implies(&self, effect: &Effect, literal: Literal) -> bool {
        [&self.precondition, &effect.condition].iter().any(|known| known.binary_search(&literal).is_ok())
    }

    /// Drops the effects and the parts of their conditions that make no difference.
    pub fn tidy_effects(&mut self) {
        let is_given = |literal: &Literal| self.precondition.binary_search(literal).is_ok();
        self.effects.retain_mut(|effect| {
            effect.condition.retain(|literal| !is_given(literal));
            !effect.condition.iter().any(|literal| is_given(&literal.opposite()))
        });
        self.effects.sort_unstable();
        self.effects
            .dedup_by(|later, first| later == first || later.literal == first.literal && first.condition.is_empty());
        for is_add in [false, true] {
            let is_void = |effect: &Effect| {
                let opposites = self.effects_on(effect.literal.opposite());
                match effect.literal.is_true() {
                    true => is_add && self.implies(effect, effect.literal) && opposites.is_empty(),
                    false => {
                        self.implies(effect, effect.literal)
                            || opposites.first().is_some_and(|add| add.condition.is_empty())
                    }
                }
            };
            if self.effects.iter().any(is_void) {
                self.effects = self.effects.iter().filter(|effect| !is_void(effect)).cloned().collect();
            }
        }
    }
}

struct Builder<'a> {
    atoms: &'a Atoms<'a>,
    conjoiner: Conjoiner<'a>,
}

impl Propositional {
    pub fn new(atoms: &Atoms<'_>) -> Result<Self, Pause> {
        let task = atoms.task;
        let mut builder = Builder { atoms, conjoiner: Conjoiner::new(atoms) };
        let mut axioms = builder.axioms()?;
        builder.conjoiner.stratum = usize::MAX;
        let mut actions = Vec::new();
        for (action, symbol) in task.actions.values().zip(task.predicates.len()..) {
            let mut instances = atoms.of_symbol(symbol).to_vec();
            instances.sort_unstable_by_key(|&instance| &atoms.known[instance as usize]);
            instances.into_iter().try_for_each(|instance| builder.add_instance(action, instance, &mut actions))?;
        }
        let goal = builder.conjunction([&task.goal.condition], &task.goal, &mut task.goal.binding(&[]))?;
        let disjunctions = builder.conjoiner.disjunctions;
        let count = atoms.known.len() + disjunctions.len();
        for ((ways, stratum), head) in disjunctions.into_iter().zip(atoms.known.len()..) {
            axioms.extend(ways.into_iter().map(|body| Axiom { head, body, stratum }));
        }
        let mut init = vec![false; count];
        task.init.iter().filter_map(|atom| atoms.known.get_index_of(atom)).for_each(|atom| init[atom] = true);
        let has_rules = |atom: &lifted::GroundAtom| {
            task.predicates.get_index(atom[0] as usize).is_some_and(|(_, own)| own.stratum.is_some())
        };
        let is_derived = (0..count).map(|atom| atoms.known.get_index(atom).is_none_or(has_rules)).collect();
        Ok(Self { init, is_derived, actions, axioms, goal })
    }
}

impl Builder<'_> {
    fn conjunction<'c>(
        &mut self,
        conditions: impl IntoIterator<Item = &'c lifted::Condition>,
        schema: &lifted::Schema,
        binding: &mut [Object],
    ) -> Result<Option<Conjunction>, Pause> {
        let mut conjunction = Vec::new();
        for condition in conditions {
            if !self.conjoiner.conjoin(condition, true, schema, binding, &mut conjunction)? {
                return Ok(None);
            }
        }
        self.atoms.meter.charge(32 * conjunction.len())?;
        Ok(tidy(&mut conjunction).then_some(conjunction))
    }

    /// The same condition, with its disjunctions multiplied out as far as that stays small.
    fn alternatives(&self, conjunction: Conjunction) -> Vec<Conjunction> {
        let mut open = vec![conjunction];
        let mut done = Vec::new();
        while let Some(conjunction) = open.pop() {
            let disjunction = |last: &Literal| {
                self.conjoiner.disjunctions.get_index(last.atom().checked_sub(self.atoms.known.len())?)
            };
            match conjunction.last().and_then(disjunction) {
                Some((ways, _)) if open.len() + done.len() + ways.len() <= MOST_ALTERNATIVES => {
                    let with = |way: &Conjunction| {
                        let mut whole = [&conjunction[..conjunction.len() - 1], way].concat();
                        tidy(&mut whole).then_some(whole)
                    };
                    open.extend(ways.iter().rev().filter_map(with));
                }
                _ => done.push(conjunction),
            }
        }
        done
    }

    fn axioms(&mut self) -> Result<Vec<Axiom>, Pause> {
        let Atoms { task, known, .. } = self.atoms;
        let mut axioms = Vec::new();
        for lifted::Rule { predicate, body } in &task.rules {
            let stratum = task.predicates[*predicate as usize].stratum.unwrap_or(0);
            self.conjoiner.stratum = stratum;
            for &head in self.atoms.of_symbol(*predicate as usize) {
                let arguments = &known[head as usize][1..];
                if arguments
                    .iter()
                    .zip(&body.variables)
                    .all(|(&object, variable)| task.is_of_type(object, variable.kind))
                {
                    let body = self.conjunction([&body.condition], body, &mut body.binding(arguments))?;
                    axioms.extend(body.map(|body| Axiom { head: head as usize, body, stratum }));
                }
            }
        }
        Ok(axioms)
    }

    fn add_instance(&mut self, action: &lifted::Action, instance: u32, actions: &mut Vec<Action>) -> Result<(), Pause> {
        let atoms = self.atoms;
        let schema = &action.precondition;
        let binding = &mut schema.binding(&atoms.known[instance as usize][1..]);
        let Some(precondition) = self.conjunction([&schema.condition], schema, binding)? else { return Ok(()) };
        let cost = atoms.task.cost(action, binding).expect("only instances with a cost are reached");
        let mut effects = Vec::new();
        for effect in &action.effects {
            let conditions = || effect.conditions.iter().map(|condition| &**condition);
            let mut guards = Vec::new();
            conditions().for_each(|condition| _ = add_guards(atoms.task, condition, true, &mut guards));
            atoms.join(&mut guards, &effect.variables, schema, binding, &mut |binding| {
                let Some(condition) = self.conjunction(conditions(), schema, binding)? else { return Ok(false) };
                for condition in self.alternatives(condition) {
                    for (listed, is_true) in [(&effect.adds, true), (&effect.deletes, false)] {
                        for atom in listed.iter().filter_map(|atom| atoms.find(atom, binding)) {
                            effects.push(Effect {
                                literal: Literal::new(atom as usize, is_true),
                                condition: condition.clone(),
                            });
                            atoms.meter.charge(effect_bytes(&effects[effects.len() - 1]))?;
                        }
                    }
                }
                Ok(false)
            })?;
        }
        let mut alternatives = self.alternatives(precondition).into_iter();
        while let Some(precondition) = alternatives.next() {
            let effects = if alternatives.len() == 0 { std::mem::take(&mut effects) } else { effects.clone() };
            let copied = if alternatives.len() == 0 {
                0
            } else {
                32 * precondition.len() + effects.iter().map(effect_bytes).sum::<usize>()
            };
            atoms.meter.charge(300 + copied)?;
            actions.push(Action { instance, cost, precondition, effects });
        }
        Ok(())
    }
}

/// With the forms that it takes later.
fn effect_bytes(effect: &Effect) -> usize {
    120 + 32 * effect.condition.len()
}
