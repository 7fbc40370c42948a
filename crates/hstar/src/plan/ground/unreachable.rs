//! Says why a goal can never hold, in the terms of the task's files.

use super::atoms::{Atoms, Guard, add_guards};
use super::conditions::{Conjoiner, Literal};
use crate::plan::lifted::{Atom, Condition, Object, Term, UNBOUND};
use crate::search::Pause;

/// So many actions are followed back from the goal.
const MOST_LINKS: usize = 3;

/// `is_reached` tells of each literal whether it can hold.
pub fn explain(atoms: &Atoms<'_>, is_reached: &[bool]) -> Result<String, Pause> {
    let task = atoms.task;
    let goal = &task.goal;
    let binding = &mut goal.binding(&[]);
    let mut parts = vec![&goal.condition];
    while let Some(part) = parts.pop() {
        if let Condition::And(inner) = part {
            parts.extend(inner.iter().rev());
            continue;
        }
        let mut literals = Vec::new();
        let is_possible = |literal: &Literal| literal.atom() >= atoms.known.len() || is_reached[literal.number()];
        if !Conjoiner::new(atoms).conjoin(part, true, goal, binding, &mut literals)?
            || !literals.iter().all(is_possible)
        {
            let wanted = task.written_condition(part, goal, binding);
            return Ok(match part {
                Condition::Atom(atom) => {
                    format!("the goal needs {wanted}{}", why_never(atoms, atom, binding, MOST_LINKS)?)
                }
                _ => format!("the goal needs {wanted}, which no actions can make true"),
            });
        }
    }
    Ok("no actions can make the whole goal true".to_owned())
}

/// A clause to follow the name of `atom`.
fn why_never(atoms: &Atoms<'_>, atom: &Atom, binding: &[Object], links: usize) -> Result<String, Pause> {
    let task = atoms.task;
    let mut adders = Vec::new();
    for (name, action) in &task.actions {
        for add in action.effects.iter().flat_map(|effect| &effect.adds).filter(|add| add.symbol == atom.symbol) {
            let mut own = action.precondition.binding(&[]);
            let fits = add.terms.iter().zip(&atom.terms).all(|(&term, wanted)| match (term, wanted.value(binding)) {
                (_, UNBOUND) => true,
                (Term::Variable(variable), object) if own[variable] == UNBOUND => {
                    own[variable] = object;
                    task.is_of_type(object, action.precondition.variables[variable].kind)
                }
                (_, object) => term.value(&own) == object,
            });
            adders.extend(fits.then_some((name, &action.precondition, own)));
        }
    }
    if task.predicates[atom.symbol as usize].stratum.is_some() {
        return Ok(", which its rules never derive".to_owned());
    } else if adders.is_empty() {
        return Ok(", which is not in :init and which no action adds".to_owned());
    }
    let others = if adders.len() > 1 { ", for one," } else { "" };
    for (name, schema, mut own) in adders.into_iter().take(if links > 0 { usize::MAX } else { 0 }) {
        let mut guards = Vec::new();
        add_guards(task, &schema.condition, true, &mut guards);
        for guard in guards {
            if let Guard::Known(needed) = guard
                && !atoms.join(&mut [guard], &[], schema, &mut own, &mut |_| Ok(true))?
            {
                let written = task.written_condition(&Condition::Atom(needed.clone()), schema, &own);
                let why = why_never(atoms, needed, &own, links - 1)?;
                return Ok(format!("; {name}{others} would add that, but needs {written}{why}"));
            }
        }
    }
    Ok(", which no actions can make true".to_owned())
}
