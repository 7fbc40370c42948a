//! Finds groups of atoms of which at most one is ever true.
//!
//! A candidate names predicates and the arguments that put their atoms in one group, such as each package's `at` and `in`.
//! It is proved by induction over the ground actions: whatever adds an atom of a group deletes one that was true. Where
//! that fails, the action's deletes show which predicate may be missing.
//!
//! Helmert (2009), "Concise finite-domain representations for PDDL planning tasks".

use foldhash::fast::FixedState;
use indexmap::{IndexMap, IndexSet};

use super::atoms::Atoms;
use super::conditions::Literal;
use super::propositional::{Action, Effect, Propositional};
use crate::plan::lifted::Object;
use crate::plan::lists::Lists;
use crate::search::Pause;

const MOST_CANDIDATES: usize = 5000;
/// Atoms and actions to look at in all. Fewer groups only make states larger.
const MOST_WORK: usize = 30_000_000;
const NO_GROUP: u32 = u32::MAX;

/// Predicates in ascending order, each with the places of the arguments that name the group.
type Candidate = Vec<(u32, Vec<usize>)>;

struct Prover<'a> {
    atoms: &'a Atoms<'a>,
    task: &'a Propositional,
    /// By predicate.
    members: Lists,
    adders: Lists,
    /// For each atom, under the candidate at hand.
    group_of: Vec<u32>,
    work: usize,
}

/// `is_kept` tells which atoms the task has.
pub fn groups(atoms: &Atoms<'_>, task: &Propositional, is_kept: &[bool]) -> Result<Vec<Vec<usize>>, Pause> {
    let predicates = atoms.task.predicates.len();
    let stored = (0..is_kept.len()).filter(|&atom| is_kept[atom] && !task.is_derived[atom]);
    let members: Lists = Lists::grouped(predicates, stored.map(|atom| (atoms.known[atom][0], atom as u32)));
    let mut added = Lists::default();
    for action in &task.actions {
        let adds = action.effects.iter().filter(|effect| effect.literal.is_true());
        let mut symbols = Vec::from_iter(adds.map(|effect| atoms.known[effect.literal.atom()][0]));
        symbols.sort_unstable();
        symbols.dedup();
        added.push(symbols);
    }
    let mut candidates = IndexSet::<Candidate, FixedState>::default();
    for (predicate, symbol) in
        atoms.task.predicates.values().zip(0..).filter(|&(_, symbol)| !members[symbol].is_empty())
    {
        let arity = predicate.kinds.len();
        let all_but = |counted| Vec::from_iter((0..arity).filter(|&place| place != counted));
        candidates.extend((0..=arity).map(all_but).chain([Vec::new()]).map(|places| vec![(symbol, places)]));
    }
    let group_of = vec![NO_GROUP; is_kept.len()];
    let mut prover = Prover { atoms, task, members, adders: added.inverted(predicates), group_of, work: 0 };
    let mut groups = Vec::new();
    for next in 0..MOST_CANDIDATES {
        let Some(candidate) = candidates.get_index(next).filter(|_| prover.work < MOST_WORK) else { break };
        match prover.prove(candidate)? {
            Ok(proved) => groups.extend(proved),
            Err(refined) => candidates.extend(refined),
        }
    }
    groups.sort();
    groups.dedup();
    Ok(groups)
}

impl Prover<'_> {
    /// The candidate's groups, or else larger candidates that may do.
    fn prove(&mut self, candidate: &Candidate) -> Result<Result<Vec<Vec<usize>>, Vec<Candidate>>, Pause> {
        let mut groups = IndexMap::<Vec<Object>, Vec<usize>, FixedState>::default();
        for (symbol, places) in candidate {
            for atom in self.members[*symbol].iter().map(|&atom| atom as usize) {
                let entry = groups.entry(places.iter().map(|place| self.atoms.known[atom][1 + place]).collect());
                self.group_of[atom] = entry.index() as u32;
                entry.or_default().push(atom);
                self.work += 4;
            }
        }
        let mut failure = None;
        for &action in candidate.iter().flat_map(|(symbol, _)| &self.adders[*symbol]) {
            let action = &self.task.actions[action as usize];
            self.work += 1 + action.effects.len() / 8;
            self.atoms.meter.tick()?;
            failure = self.unbalanced_add(action).map(|effect| (action, effect, self.group_of[effect.literal.atom()]));
            if failure.is_some() {
                break;
            }
        }
        groups.values().flatten().for_each(|&atom| self.group_of[atom] = NO_GROUP);
        if let Some((action, effect, group)) = failure {
            return Ok(Err(self.refined(candidate, action, effect, &groups.keys()[group as usize])));
        }
        let starts_well = |group: &Vec<usize>| group.iter().filter(|&&atom| self.task.init[atom]).count() <= 1;
        Ok(Ok(groups.into_values().filter(|group| group.len() > 1 && starts_well(group)).collect()))
    }

    /// An effect that may make a second atom of its group true.
    fn unbalanced_add<'e>(&self, action: &'e Action) -> Option<&'e Effect> {
        let group = |literal: Literal| if literal.is_true() { self.group_of[literal.atom()] } else { NO_GROUP };
        // Each add, with the atom of its group that is true before it.
        let mut adds = Vec::new();
        for effect in action.effects.iter().filter(|effect| group(effect.literal) != NO_GROUP) {
            let mut known =
                action.precondition.iter().chain(&effect.condition).filter(|&&own| group(own) == group(effect.literal));
            match (known.next(), known.next()) {
                (Some(&before), None) if before == effect.literal || is_deleted(action, effect, before) => {
                    adds.push((before, effect));
                }
                // It needs two atoms of the group, and so never takes place.
                (_, Some(_)) => {}
                _ => return Some(effect),
            }
        }
        adds.sort_unstable_by_key(|&(before, effect)| (before, effect.literal));
        let clash = |(a, b): (&Effect, &Effect)| {
            a.literal != b.literal && a.condition.iter().all(|own| b.condition.binary_search(&own.opposite()).is_err())
        };
        adds.chunk_by(|a, b| a.0 == b.0).find_map(|rivals| {
            let mut pairs = rivals.iter().enumerate().flat_map(|(at, a)| rivals[..at].iter().map(move |b| (a.1, b.1)));
            pairs.find(|&pair| clash(pair)).map(|pair| pair.0)
        })
    }

    /// With each predicate that `action` deletes along with `effect`, and that has the objects of the group's `key`.
    fn refined(&self, candidate: &Candidate, action: &Action, effect: &Effect, key: &[Object]) -> Vec<Candidate> {
        const MOST_WAYS: usize = 8;
        let mut refined = Vec::new();
        let known = action.precondition.iter().chain(&effect.condition);
        for literal in known.filter(|&&literal| literal.is_true() && is_deleted(action, effect, literal)) {
            let atom = &self.atoms.known[literal.atom()];
            let Err(place) = candidate.binary_search_by_key(&atom[0], |part| part.0) else { continue };
            let mut ways = vec![Vec::new()];
            for &object in key {
                let longer = |way: Vec<usize>| {
                    let places = (0..atom.len() - 1).filter(|place| atom[1 + place] == object && !way.contains(place));
                    Vec::from_iter(places.map(|place| [&way[..], &[place]].concat()))
                };
                ways = ways.into_iter().flat_map(longer).take(MOST_WAYS).collect();
            }
            for way in ways {
                let mut larger = candidate.clone();
                larger.insert(place, (atom[0], way));
                // The order of the key does not matter, so it is that of the first predicate's arguments.
                let mut order = Vec::from_iter(0..key.len());
                order.sort_by_key(|&at| larger[0].1[at]);
                larger.iter_mut().for_each(|(_, places)| *places = order.iter().map(|&at| places[at]).collect());
                refined.push(larger);
            }
        }
        refined
    }
}

/// Whether `literal` is deleted whenever `effect` takes place.
fn is_deleted(action: &Action, effect: &Effect, literal: Literal) -> bool {
    let follows = |delete: &Effect| delete.condition.iter().all(|&wanted| action.implies(effect, wanted));
    action.effects_on(literal.opposite()).iter().any(follows)
}
