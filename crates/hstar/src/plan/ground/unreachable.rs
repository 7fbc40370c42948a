//! Says why a goal can never hold, in the terms of the task's files.

use super::atoms::{Atoms, Guard, add_guards};
use super::blockers::Blockers;
use super::conditions::{Conjoiner, Literal};
use crate::plan::lifted::{Atom, Condition, Effect, Object, Schema, Task, Term, UNBOUND};
use crate::search::Pause;

/// So many actions are followed back from the goal.
const MOST_LINKS: usize = 4;

/// A predicate and its arguments, where [`UNBOUND`] stands for any object.
type Pattern = Vec<u32>;

/// `is_reached` tells of each literal whether it can hold.
pub fn explain(atoms: &Atoms<'_>, is_reached: &[bool]) -> Result<String, Pause> {
    let goal = &atoms.task.goal;
    let cause = impossible_part(atoms, is_reached, &goal.condition, &mut goal.binding(&[]))?;
    Ok(cause.unwrap_or_else(|| "no actions can make the whole goal true".to_owned()))
}

/// Names two literals of `goal` that are in one of the mutex `groups`.
pub fn clash(atoms: &Atoms<'_>, goal: &[Literal], groups: &[Vec<usize>]) -> Option<String> {
    let written =
        |&atom: &usize| atoms.task.written(&atoms.task.predicates, atoms.known[atom][0], &atoms.known[atom][1..]);
    groups.iter().find_map(|group| {
        let mut wanted = group.iter().filter(|&&atom| goal.binary_search(&Literal::new(atom, true)).is_ok());
        let [first, second] = [wanted.next()?, wanted.next()?].map(written);
        Some(format!("the goal needs {first} and {second}, which are never true together"))
    })
}

/// The first part of `part`, which is of the goal, that can never hold, and why.
fn impossible_part(
    atoms: &Atoms<'_>,
    is_reached: &[bool],
    part: &Condition,
    binding: &mut [Object],
) -> Result<Option<String>, Pause> {
    let goal = &atoms.task.goal;
    match part {
        Condition::And(parts) => {
            parts.iter().find_map(|part| impossible_part(atoms, is_reached, part, binding).transpose()).transpose()
        }
        Condition::Forall(variables, body) => {
            let mut cause = None;
            atoms.join(&mut [], variables, goal, binding, &mut |binding| {
                cause = impossible_part(atoms, is_reached, body, binding)?;
                Ok(cause.is_some())
            })?;
            Ok(cause)
        }
        _ => {
            let mut literals = Vec::new();
            let is_possible = |literal: &Literal| literal.atom() >= atoms.known.len() || is_reached[literal.number()];
            if Conjoiner::new(atoms).conjoin(part, true, goal, binding, &mut literals)?
                && literals.iter().all(is_possible)
            {
                return Ok(None);
            }
            let why = match part {
                Condition::Atom(atom) => why_never(atoms, is_reached, &[atom.ground(binding).collect()])?,
                _ => ", which no actions can make true".to_owned(),
            };
            Ok(Some(format!("the goal needs {}{why}", atoms.task.written_condition(part, goal, binding))))
        }
    }
}

/// The binding under which an effect on `changed` is one on `wanted`.
pub fn binding_to_set(task: &Task, schema: &Schema, changed: &Atom, wanted: &[u32]) -> Option<Vec<Object>> {
    let mut binding = schema.binding(&[]);
    let fits = changed.symbol == wanted[0]
        && changed.terms.iter().zip(&wanted[1..]).all(|(&term, &object)| match term {
            _ if object == UNBOUND => true,
            Term::Variable(variable) if binding[variable] == UNBOUND => {
                binding[variable] = object;
                task.is_of_type(object, schema.variables[variable].kind)
            }
            _ => term.value(&binding) == object,
        });
    fits.then_some(binding)
}

/// The first thing that `effect` needs which never holds, even alone.
fn missing_guard<'a>(
    atoms: &Atoms<'_>,
    (schema, effect): (&'a Schema, &'a Effect),
    binding: &mut [Object],
) -> Result<Option<Guard<'a>>, Pause> {
    let mut guards = Vec::new();
    for condition in [&schema.condition].into_iter().chain(effect.conditions.iter().map(|condition| &**condition)) {
        add_guards(atoms.task, condition, true, &mut guards);
    }
    for guard in guards {
        if !atoms.join(&mut [guard], &[], schema, binding, &mut |_| Ok(true))? {
            return Ok(Some(guard));
        }
    }
    Ok(None)
}

fn overlap(a: &[u32], b: &[u32]) -> bool {
    a.iter().zip(b).all(|(&a, &b)| a == b || a == UNBOUND || b == UNBOUND)
}

/// A clause to follow the name of the last atom of `chain`. The first is the goal's, and each needs the next.
fn why_never(atoms: &Atoms<'_>, is_reached: &[bool], chain: &[Pattern]) -> Result<String, Pause> {
    let task = atoms.task;
    let wanted = &chain[chain.len() - 1];
    let mut adders = Vec::new();
    for (name, action) in &task.actions {
        for effect in &action.effects {
            let bindings = effect.adds.iter().filter_map(|add| binding_to_set(task, &action.precondition, add, wanted));
            adders.extend(bindings.map(|binding| (name, &action.precondition, effect, binding)));
        }
    }
    if task.predicates[wanted[0] as usize].stratum.is_some() {
        return Ok(", which its rules never derive".to_owned());
    } else if adders.is_empty() {
        return Ok(", which is not in :init and which no action adds".to_owned());
    }
    let others = if adders.len() > 1 { ", for one," } else { "" };
    for (name, schema, effect, mut binding) in adders.into_iter().take_while(|_| chain.len() <= MOST_LINKS) {
        let Some(guard) = missing_guard(atoms, (schema, effect), &mut binding)? else { continue };
        let needs = |condition: Condition, is_wanted: bool| {
            let condition = if is_wanted { condition } else { Condition::Not(condition.into()) };
            format!(
                "; {name}{others} would add that, but needs {}",
                task.written_condition(&condition, schema, &binding)
            )
        };
        return Ok(match guard {
            Guard::Equal(terms, is_wanted) => needs(Condition::Equal(*terms), is_wanted),
            Guard::Absent(atom) => {
                needs(Condition::Atom(atom.clone()), false) + ", though :init has that atom and no action deletes it"
            }
            Guard::Known(atom) => {
                let link = needs(Condition::Atom(atom.clone()), true);
                let needed = Pattern::from_iter(atom.ground(&binding));
                // The goal's own atom is left out: a more general form of it may be what is missing.
                if chain[1..].iter().any(|earlier| overlap(earlier, &needed)) {
                    format!(", which is not in :init{link} in turn")
                } else {
                    link + &why_never(atoms, is_reached, &[chain, &[needed]].concat())?
                }
            }
        });
    }
    let traced = if wanted.contains(&UNBOUND) { None } else { Blockers::trace(atoms, is_reached, wanted)? };
    Ok(traced.unwrap_or_else(|| ", which is not in :init and which no actions can make true".to_owned()))
}
