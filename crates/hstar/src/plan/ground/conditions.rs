//! Turns a condition with a binding into a conjunction of literals. Each disjunction becomes a derived atom.

use foldhash::fast::FixedState;
use indexmap::IndexMap;

use super::atoms::{Atoms, Guard, add_guards};
use crate::plan::lifted::{Condition, Object, Schema};
use crate::search::Pause;

/// Twice the number of an atom, and one more if it is negated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Literal(pub u32);

impl Literal {
    pub fn new(atom: usize, is_true: bool) -> Self {
        Self(2 * atom as u32 + u32::from(!is_true))
    }

    pub fn atom(self) -> usize {
        self.0 as usize / 2
    }

    pub fn is_true(self) -> bool {
        self.0.is_multiple_of(2)
    }

    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub fn number(self) -> usize {
        self.0 as usize
    }
}

/// In ascending order, once it is [tidied](tidy).
pub type Conjunction = Vec<Literal>;

/// Returns whether it can be true.
pub fn tidy(conjunction: &mut Conjunction) -> bool {
    conjunction.sort_unstable();
    conjunction.dedup();
    conjunction.windows(2).all(|pair| pair[0].atom() != pair[1].atom())
}

pub struct Conjoiner<'a> {
    atoms: &'a Atoms<'a>,
    /// Whether it takes every fluent to be as wanted, since not all that can be reached are known yet.
    is_hopeful: bool,
    /// That of the disjunctions which are made now.
    pub stratum: usize,
    /// Each with its stratum. Their atoms come after the known ones.
    pub disjunctions: IndexMap<Vec<Conjunction>, usize, FixedState>,
}

/// It is told of a part and how that is wanted, and returns whether to stop.
type Visit<'v, 'a> = &'v mut dyn FnMut(&mut Conjoiner<'a>, &Condition, bool, &mut [Object]) -> Result<bool, Pause>;

impl<'a> Conjoiner<'a> {
    pub fn new(atoms: &'a Atoms<'a>) -> Self {
        Self { atoms, is_hopeful: false, stratum: 0, disjunctions: IndexMap::default() }
    }

    pub fn hopeful(atoms: &'a Atoms<'a>) -> Self {
        Self { is_hopeful: true, ..Self::new(atoms) }
    }

    /// Adds to `out` what it takes for `condition` to be as wanted. Returns false if it never is.
    pub fn conjoin(
        &mut self,
        condition: &Condition,
        is_wanted: bool,
        schema: &Schema,
        binding: &mut [Object],
        out: &mut Conjunction,
    ) -> Result<bool, Pause> {
        let needs_all = match condition {
            Condition::Atom(atom) if self.atoms.is_static(atom.symbol) => {
                return Ok(self.atoms.find(atom, binding).is_some() == is_wanted);
            }
            Condition::Atom(_) if self.is_hopeful => return Ok(true),
            Condition::Atom(atom) => {
                let known = self.atoms.find(atom, binding);
                out.extend(known.map(|known| Literal::new(known as usize, is_wanted)));
                return self.atoms.meter.spare(8 * out.len()).map(|()| known.is_some() || !is_wanted);
            }
            Condition::Equal([left, right]) => return Ok((left.value(binding) == right.value(binding)) == is_wanted),
            Condition::Not(inner) => return self.conjoin(inner, !is_wanted, schema, binding, out),
            Condition::And(_) | Condition::Forall(..) => is_wanted,
            Condition::Or(_) | Condition::Imply(_) | Condition::Exists(..) => !is_wanted,
        };
        if needs_all {
            let mut fails = |own: &mut Self, part: &Condition, is_wanted, binding: &mut [Object]| {
                Ok(!own.conjoin(part, is_wanted, schema, binding, out)?)
            };
            return Ok(!self.any_part(condition, (is_wanted, needs_all), schema, binding, &mut fails)?);
        }
        let mut ways = Vec::new();
        let mut always_holds = |own: &mut Self, part: &Condition, is_wanted, binding: &mut [Object]| {
            let mut way = Vec::new();
            if !own.conjoin(part, is_wanted, schema, binding, &mut way)? || !tidy(&mut way) {
                return Ok(false);
            }
            let is_empty = way.is_empty();
            ways.push(way);
            own.atoms.meter.spare(128 * ways.len()).map(|()| is_empty)
        };
        if self.any_part(condition, (is_wanted, needs_all), schema, binding, &mut always_holds)? {
            return Ok(true);
        }
        ways.sort_unstable();
        ways.dedup();
        match &ways[..] {
            [] => return Ok(false),
            [way] => out.extend(way),
            _ => out.push(self.atom_for(ways)?),
        }
        Ok(true)
    }

    fn atom_for(&mut self, ways: Vec<Conjunction>) -> Result<Literal, Pause> {
        if !self.disjunctions.contains_key(&ways) {
            self.atoms.meter.charge(ways.iter().map(|way| 300 + 32 * way.len()).sum())?;
        }
        let entry = self.disjunctions.entry(ways);
        let atom = self.atoms.known.len() + entry.index();
        entry.or_insert(self.stratum);
        Ok(Literal::new(atom, true))
    }

    /// Of a quantifier, it skips the bindings that cannot make a difference.
    fn any_part(
        &mut self,
        condition: &Condition,
        (is_wanted, needs_all): (bool, bool),
        schema: &Schema,
        binding: &mut [Object],
        visit: Visit<'_, 'a>,
    ) -> Result<bool, Pause> {
        match condition {
            Condition::And(parts) | Condition::Or(parts) => parts
                .iter()
                .map(|part| visit(self, part, is_wanted, binding))
                .find(|stops| *stops != Ok(false))
                .unwrap_or(Ok(false)),
            Condition::Imply(parts) => {
                Ok(visit(self, &parts[0], !is_wanted, binding)? || visit(self, &parts[1], is_wanted, binding)?)
            }
            Condition::Exists(variables, body) | Condition::Forall(variables, body) => {
                let atoms = self.atoms;
                let mut guards = Vec::new();
                add_guards(atoms.task, body, is_wanted != needs_all, &mut guards);
                guards.retain(|guard| {
                    !self.is_hopeful || !matches!(guard, Guard::Known(atom) if !atoms.is_static(atom.symbol))
                });
                atoms
                    .join(&mut guards, variables, schema, binding, &mut |binding| visit(self, body, is_wanted, binding))
            }
            Condition::Atom(_) | Condition::Equal(_) | Condition::Not(_) => {
                unreachable!("these have no parts to choose from")
            }
        }
    }
}
