//! Follows a goal back through ground actions, where each of their conditions can hold but never all together.

use super::atoms::{Atoms, Guard, add_guards};
use super::conditions::Literal;
use crate::plan::lifted::{Atom, Condition, Object, Schema, Term};
use crate::search::Pause;

/// So many actions are followed back.
const MOST_LINKS: usize = 8;
/// So many instances of actions are looked at in all.
const MOST_INSTANCES: usize = 20_000;

/// An atom, and whether it is wanted true.
type Want = (Vec<u32>, bool);

/// An instance of an action that would give what is wanted, but never applies.
struct Blocked<'a> {
    action: &'a str,
    /// Its conditions that never hold. There are none if its static ones have no binding.
    lacks: Vec<Want>,
    unbound: Option<String>,
}

pub struct Blockers<'a> {
    atoms: &'a Atoms<'a>,
    is_reached: &'a [bool],
    allowance: usize,
}

/// The literals of a conjunction.
fn add_literals<'a>(condition: &'a Condition, is_wanted: bool, literals: &mut Vec<(&'a Atom, bool)>) {
    match condition {
        Condition::Atom(atom) => literals.push((atom, is_wanted)),
        Condition::Not(inner) => add_literals(inner, !is_wanted, literals),
        Condition::And(parts) if is_wanted => parts.iter().for_each(|part| add_literals(part, true, literals)),
        _ => {}
    }
}

impl<'a> Blockers<'a> {
    /// A clause to follow the name of `atom`, if it can be traced to a fact that is missing or to a circle.
    pub fn trace(atoms: &'a Atoms<'a>, is_reached: &'a [bool], atom: &[u32]) -> Result<Option<String>, Pause> {
        Self { atoms, is_reached, allowance: MOST_INSTANCES }.follow(&[(atom.to_vec(), true)])
    }

    fn written(&self, (atom, is_wanted): &Want) -> String {
        let task = self.atoms.task;
        let atom = task.written(&task.predicates, atom[0], &atom[1..]);
        if *is_wanted { atom } else { format!("(not {atom})") }
    }

    /// Each of `chain` needs the next.
    fn follow(&mut self, chain: &[Want]) -> Result<Option<String>, Pause> {
        let want = &chain[chain.len() - 1];
        if self.atoms.task.predicates[want.0[0] as usize].stratum.is_some() {
            return Ok(Some(", which its rules never allow".to_owned()));
        }
        let Some(mut instances) = self.instances(want)? else {
            let truth = if want.1 { "true" } else { "false" };
            return Ok(Some(format!(", and no action makes that atom {truth}")));
        };
        instances.sort_by_key(|instance| (instance.unbound.is_some(), instance.lacks.len()));
        let fewest = instances.first().map_or(0, |instance| instance.lacks.len());
        for Blocked { action, lacks, unbound } in instances.into_iter().take_while(|own| own.lacks.len() == fewest) {
            let link = |needed: &str| format!("; {action} would give that, but needs {needed}");
            if let Some(needed) = unbound {
                return Ok(Some(link(&needed)));
            }
            for lack in lacks {
                let onward = match chain.iter().rev().position(|earlier| *earlier == lack) {
                    // That an action needs what another would undo tells nothing.
                    Some(0 | 1) => None,
                    Some(_) => Some(" in turn".to_owned()),
                    None if chain.len() > MOST_LINKS || self.allowance == 0 => None,
                    None => self.follow(&[chain, std::slice::from_ref(&lack)].concat())?,
                };
                if let Some(onward) = onward {
                    return Ok(Some(link(&self.written(&lack)) + &onward));
                }
            }
        }
        Ok(None)
    }

    /// `None` if no action has such an effect.
    fn instances(&mut self, (wanted, is_wanted): &Want) -> Result<Option<Vec<Blocked<'a>>>, Pause> {
        let task = self.atoms.task;
        let mut instances = None::<Vec<_>>;
        for (name, action) in &task.actions {
            let schema = &action.precondition;
            for effect in &action.effects {
                let changed = if *is_wanted { &effect.adds } else { &effect.deletes };
                let conditions = [&schema.condition].into_iter().chain(effect.conditions.iter().map(|own| &**own));
                let conditions = Vec::from_iter(conditions);
                for binding in
                    changed.iter().filter_map(|own| super::unreachable::binding_to_set(task, schema, own, wanted))
                {
                    // An atom that is deleted and added ends true.
                    if *is_wanted || !effect.adds.iter().any(|add| add.ground(&binding).eq(wanted.iter().copied())) {
                        self.add_instances(name, schema, &conditions, binding, instances.get_or_insert_default())?;
                    }
                }
            }
        }
        Ok(instances)
    }

    fn add_instances(
        &mut self,
        action: &'a str,
        schema: &Schema,
        conditions: &[&Condition],
        mut binding: Vec<Object>,
        instances: &mut Vec<Blocked<'a>>,
    ) -> Result<(), Pause> {
        let Self { atoms, is_reached, allowance } = self;
        let mut guards = Vec::new();
        let mut literals = Vec::new();
        for condition in conditions {
            add_guards(atoms.task, condition, true, &mut guards);
            add_literals(condition, true, &mut literals);
        }
        guards.retain(|guard| !matches!(guard, Guard::Known(atom) if !atoms.is_static(atom.symbol)));
        literals.retain(|(atom, _)| !atoms.is_static(atom.symbol));
        for guard in &guards {
            if let Guard::Known(atom) = guard
                && !atoms.join(&mut [*guard], &[], schema, &mut binding, &mut |_| Ok(true))?
            {
                let needed = atoms.task.written_condition(&Condition::Atom((*atom).clone()), schema, &binding);
                let unbound = Some(format!("{needed}, which is not in :init and which no action adds"));
                instances.push(Blocked { action, lacks: Vec::new(), unbound });
                return Ok(());
            }
        }
        let variable = |term: &Term| if let Term::Variable(variable) = term { Some(*variable) } else { None };
        let variables = Vec::from_iter(literals.iter().flat_map(|(atom, _)| &atom.terms).filter_map(variable));
        atoms.join(&mut guards, &variables, schema, &mut binding, &mut |binding| {
            let can_hold = |(atom, is_wanted): &&(&Atom, bool)| {
                let known = atoms.find(atom, binding);
                known.map_or(!is_wanted, |known| is_reached[Literal::new(known as usize, *is_wanted).number()])
            };
            let lacks = literals.iter().filter(|literal| !can_hold(literal));
            let lacks = Vec::from_iter(lacks.map(|(atom, is_wanted)| (atom.ground(binding).collect(), *is_wanted)));
            instances.extend((!lacks.is_empty()).then_some(Blocked { action, lacks, unbound: None }));
            *allowance = allowance.saturating_sub(1);
            Ok(*allowance == 0)
        })?;
        Ok(())
    }
}
