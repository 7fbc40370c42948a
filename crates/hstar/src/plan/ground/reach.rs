//! Finds the atoms and the instances of actions that can be reached if nothing is ever deleted.
//!
//! Helmert (2009), "Concise finite-domain representations for PDDL planning tasks".

use super::atoms::{Atoms, Guard, add_guards};
use super::conditions::Conjoiner;
use crate::plan::lifted::{Action, Atom, Condition, GroundAtom, Object, Schema, Term};
use crate::search::Pause;

/// Each binding that meets the guards makes the heads reachable.
struct Clause<'a> {
    schema: &'a Schema,
    variables: Vec<usize>,
    guards: Vec<Guard<'a>>,
    /// Conditions of which the guards say only a part.
    rest: Vec<&'a Condition>,
    heads: &'a [Atom],
    /// Its cost must have a value.
    action: Option<&'a Action>,
}

/// What the clauses have made since the atoms were last brought up to date.
#[derive(Default)]
struct Harvest {
    atoms: Vec<u32>,
    ends: Vec<usize>,
    missing_value: Option<GroundAtom>,
}

impl<'a> Clause<'a> {
    fn new(
        atoms: &Atoms<'_>,
        schema: &'a Schema,
        conditions: impl Iterator<Item = &'a Condition>,
        heads: &'a [Atom],
    ) -> Self {
        let mut guards = Vec::new();
        let rest = conditions.filter(|condition| !add_guards(atoms.task, condition, true, &mut guards)).collect();
        Self { schema, variables: (0..schema.parameters).collect(), guards, rest, heads, action: None }
    }

    fn fire(
        &self,
        atoms: &Atoms<'_>,
        guards: &mut [Guard<'_>],
        binding: &mut [Object],
        harvest: &mut Harvest,
    ) -> Result<bool, Pause> {
        atoms.join(guards, &self.variables, self.schema, binding, &mut |binding| {
            for condition in &self.rest {
                if !Conjoiner::hopeful(atoms).conjoin(condition, true, self.schema, binding, &mut Vec::new())? {
                    return Ok(false);
                }
            }
            if let Some(Err(function)) = self.action.map(|action| atoms.task.cost(action, binding)) {
                harvest.missing_value.get_or_insert(function);
                return Ok(false);
            }
            for head in self.heads.iter().filter(|head| atoms.find(head, binding).is_none()) {
                harvest.atoms.extend(head.ground(binding));
                harvest.ends.push(harvest.atoms.len());
            }
            atoms.meter.spare(8 * harvest.atoms.len() + 16 * harvest.ends.len()).map(|()| false)
        })
    }
}

impl Harvest {
    fn store(&mut self, atoms: &mut Atoms<'_>) -> Result<(), Pause> {
        let mut start = 0;
        for end in self.ends.drain(..) {
            atoms.insert(&self.atoms[std::mem::replace(&mut start, end)..end])?;
        }
        self.atoms.clear();
        Ok(())
    }
}

/// Returns a function that an action needs for its cost, and that has no value.
pub fn explore(atoms: &mut Atoms<'_>) -> Result<Option<GroundAtom>, Pause> {
    let task = atoms.task;
    let head = |symbol: usize, schema: &Schema| {
        [Atom { symbol: symbol as u32, terms: (0..schema.parameters).map(Term::Variable).collect() }]
    };
    let numbered = task.actions.values().zip(task.predicates.len()..);
    let instances = Vec::from_iter(numbered.map(|(action, symbol)| head(symbol, &action.precondition)));
    let derived = Vec::from_iter(task.rules.iter().map(|rule| head(rule.predicate as usize, &rule.body)));
    let mut clauses = Vec::new();
    for (action, instance) in task.actions.values().zip(&instances) {
        let schema = &action.precondition;
        clauses.push(Clause {
            action: Some(action),
            ..Clause::new(atoms, schema, [&schema.condition].into_iter(), instance)
        });
        for effect in action.effects.iter().filter(|effect| !effect.adds.is_empty()) {
            let mut clause = Clause::new(atoms, schema, effect.conditions.iter().map(|own| &**own), &effect.adds);
            clause.variables.extend(&effect.variables);
            clause.guards.push(Guard::Known(&instance[0]));
            clauses.push(clause);
        }
    }
    for (rule, head) in task.rules.iter().zip(&derived) {
        clauses.push(Clause::new(atoms, &rule.body, [&rule.body.condition].into_iter(), head));
    }

    let (statics, fluents): (Vec<_>, Vec<_>) = task.init.iter().partition(|atom| atoms.is_static(atom[0]));
    statics.into_iter().try_for_each(|atom| atoms.insert(atom))?;
    atoms.horizon = atoms.known.len() as u32;
    fluents.into_iter().try_for_each(|atom| atoms.insert(atom))?;
    let mut harvest = Harvest::default();
    let mut triggers = vec![Vec::new(); task.predicates.len() + task.actions.len()];
    for clause in &clauses {
        let mut waits = false;
        for (at, guard) in clause.guards.iter().enumerate() {
            if let Guard::Known(atom) = guard
                && !atoms.is_static(atom.symbol)
            {
                triggers[atom.symbol as usize].push((clause, at, *atom));
                waits = true;
            }
        }
        if !waits {
            clause.fire(atoms, &mut clause.guards.clone(), &mut clause.schema.binding(&[]), &mut harvest)?;
            harvest.store(atoms)?;
        }
    }
    let widest = clauses.iter().max_by_key(|clause| clause.schema.variables.len());
    let mut binding = widest.map_or(Vec::new(), |clause| clause.schema.binding(&[]));
    let mut guards = Vec::new();
    while let Some(symbol) = atoms.known.get_index(atoms.horizon as usize).map(|atom| atom[0]) {
        atoms.horizon += 1;
        for &(clause, at, atom) in &triggers[symbol as usize] {
            atoms.matching(atom, atoms.horizon - 1, clause.schema, &mut binding, &mut |binding| {
                guards.clone_from(&clause.guards);
                guards.swap_remove(at);
                clause.fire(atoms, &mut guards, binding, &mut harvest)
            })?;
        }
        harvest.store(atoms)?;
    }
    Ok(harvest.missing_value)
}
