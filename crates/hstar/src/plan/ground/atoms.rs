//! The atoms that can be reached, and joins over them.

use std::cell::RefCell;

use foldhash::HashMap;
use foldhash::fast::FixedState;
use indexmap::IndexSet;

use crate::plan::lifted::{Atom, Condition, GroundAtom, Object, Schema, Task, Term, UNBOUND};
use crate::plan::meter::Meter;
use crate::search::Pause;

/// Something that a binding must meet.
#[derive(Clone, Copy)]
pub enum Guard<'a> {
    Known(&'a Atom),
    /// Of a static predicate.
    Absent(&'a Atom),
    Equal(&'a [Term; 2], bool),
}

/// Adds what it takes for `condition` to be as wanted. Returns whether that is all, but for negated fluents.
pub fn add_guards<'a>(task: &Task, condition: &'a Condition, is_wanted: bool, guards: &mut Vec<Guard<'a>>) -> bool {
    match (condition, is_wanted) {
        (Condition::Atom(atom), true) => guards.push(Guard::Known(atom)),
        (Condition::Atom(atom), false) => {
            guards.extend(task.predicates[atom.symbol as usize].is_static().then_some(Guard::Absent(atom)));
        }
        (Condition::Equal(terms), _) => guards.push(Guard::Equal(terms, is_wanted)),
        (Condition::Not(inner), _) => return add_guards(task, inner, !is_wanted, guards),
        (Condition::And(parts), true) | (Condition::Or(parts), false) => {
            return parts.iter().filter(|part| !add_guards(task, part, is_wanted, guards)).count() == 0;
        }
        (Condition::Imply(parts), false) => {
            return add_guards(task, &parts[0], true, guards) & add_guards(task, &parts[1], false, guards);
        }
        _ => return false,
    }
    true
}

#[derive(Default)]
struct Relation {
    atoms: Vec<u32>,
    /// By the place of an argument and its object.
    by_argument: HashMap<(u32, Object), Vec<u32>>,
    is_indexed: bool,
}

/// Atoms are numbered as they are found. The symbols after the predicates stand for the actions, whose atoms are the
/// instances that may apply.
pub struct Atoms<'a> {
    pub task: &'a Task,
    pub meter: &'a Meter<'a>,
    pub known: IndexSet<GroundAtom, FixedState>,
    relations: Vec<Relation>,
    /// Joins see only the atoms below this, so that each binding is found once, by its last atom.
    pub horizon: u32,
    key: RefCell<Vec<u32>>,
}

/// It is told of each binding, and returns whether to stop.
pub type Found<'f> = &'f mut dyn FnMut(&mut [Object]) -> Result<bool, Pause>;

impl<'a> Atoms<'a> {
    pub fn new(task: &'a Task, meter: &'a Meter<'a>) -> Self {
        let is_joined =
            task.actions.values().map(|action| action.effects.iter().any(|effect| !effect.conditions.is_empty()));
        let indexed = task.predicates.values().map(|_| true).chain(is_joined);
        let relations = indexed.map(|is_indexed| Relation { is_indexed, ..Relation::default() }).collect();
        Self { task, meter, known: IndexSet::default(), relations, horizon: 0, key: RefCell::default() }
    }

    pub fn is_static(&self, symbol: u32) -> bool {
        self.task.predicates.get_index(symbol as usize).is_some_and(|(_, predicate)| predicate.is_static())
    }

    pub fn of_symbol(&self, symbol: usize) -> &[u32] {
        &self.relations[symbol].atoms
    }

    pub fn insert(&mut self, atom: &[u32]) -> Result<(), Pause> {
        if self.known.contains(atom) {
            return Ok(());
        }
        let number = self.known.insert_full(atom.into()).0 as u32;
        let relation = &mut self.relations[atom[0] as usize];
        relation.atoms.push(number);
        if relation.is_indexed {
            (0..)
                .zip(&atom[1..])
                .for_each(|(at, &object)| relation.by_argument.entry((at, object)).or_default().push(number));
        }
        // The later steps keep a few words for each atom, too.
        self.meter.charge(200 + 16 * atom.len())
    }

    pub fn find(&self, atom: &Atom, binding: &[Object]) -> Option<u32> {
        let mut key = self.key.borrow_mut();
        key.clear();
        key.extend(atom.ground(binding));
        self.known.get_index_of(&key[..]).map(|number| number as u32)
    }

    /// Runs `then` with the variables of `atom` bound to the objects of a known one, if they fit.
    #[inline]
    pub fn matching(
        &self,
        atom: &Atom,
        known: u32,
        schema: &Schema,
        binding: &mut [Object],
        then: Found<'_>,
    ) -> Result<bool, Pause> {
        let mut bound = 0u128;
        let fits = atom.terms.iter().zip(&self.known[known as usize][1..]).all(|(&term, &object)| match term {
            Term::Variable(variable) if binding[variable] == UNBOUND => {
                binding[variable] = object;
                bound |= 1 << variable;
                self.task.is_of_type(object, schema.variables[variable].kind)
            }
            _ => term.value(binding) == object,
        });
        let stops = fits && then(binding)?;
        while bound != 0 {
            binding[bound.trailing_zeros() as usize] = UNBOUND;
            bound &= bound - 1;
        }
        Ok(stops)
    }

    /// The shortest list that has all the atoms which may match.
    fn candidates(&self, atom: &Atom, binding: &[Object]) -> &[u32] {
        let relation = &self.relations[atom.symbol as usize];
        let bound = (0..).zip(&atom.terms).map(|(at, term)| (at, term.value(binding))).filter(|key| key.1 != UNBOUND);
        let lists = bound.map(|key| relation.by_argument.get(&key).map_or(&[][..], Vec::as_slice));
        lists.min_by_key(|list| list.len()).unwrap_or(&relation.atoms)
    }

    /// `None` while it has a variable that is not bound.
    fn is_met(&self, guard: Guard<'_>, binding: &[Object]) -> Option<bool> {
        let is_bound = |terms: &[Term]| terms.iter().all(|term| term.value(binding) != UNBOUND);
        match guard {
            Guard::Known(atom) => {
                is_bound(&atom.terms).then(|| self.find(atom, binding).is_some_and(|known| known < self.horizon))
            }
            Guard::Absent(atom) => is_bound(&atom.terms).then(|| self.find(atom, binding).is_none()),
            Guard::Equal(terms, is_wanted) => {
                is_bound(terms).then(|| (terms[0].value(binding) == terms[1].value(binding)) == is_wanted)
            }
        }
    }

    /// Binds `variables` in each way that meets `guards`, always by the guard that leaves the fewest choices.
    pub fn join(
        &self,
        guards: &mut [Guard<'_>],
        variables: &[usize],
        schema: &Schema,
        binding: &mut [Object],
        found: Found<'_>,
    ) -> Result<bool, Pause> {
        self.meter.tick()?;
        let mut met = 0;
        for at in 0..guards.len() {
            match self.is_met(guards[at], binding) {
                Some(false) => return Ok(false),
                Some(true) => {
                    guards.swap(met, at);
                    met += 1;
                }
                None => {}
            }
        }
        let guards = &mut guards[met..];
        let choices = guards.iter().enumerate().filter_map(|(at, guard)| match guard {
            Guard::Known(atom) => Some((at, *atom, self.candidates(atom, binding))),
            _ => None,
        });
        if let Some((at, atom, candidates)) = choices.min_by_key(|choice| choice.2.len()) {
            guards.swap(0, at);
            for &known in candidates.iter().take_while(|&&known| known < self.horizon) {
                let mut then = |binding: &mut [Object]| self.join(&mut guards[1..], variables, schema, binding, found);
                if self.matching(atom, known, schema, binding, &mut then)? {
                    return Ok(true);
                }
            }
            return Ok(false);
        }
        let Some(&free) = variables.iter().find(|&&variable| binding[variable] == UNBOUND) else {
            return found(binding);
        };
        let mut stops = false;
        for &object in &self.task.types[schema.variables[free].kind] {
            binding[free] = object;
            stops = self.join(guards, variables, schema, binding, found)?;
            if stops {
                break;
            }
        }
        binding[free] = UNBOUND;
        Ok(stops)
    }
}
