//! Facts that each plan makes true at some time, and how many of them a path has left.
//!
//! Zhu and Givan (2003), "Landmark extraction via planning graph propagation"; Richter and Westphal (2010), "The LAMA
//! planner: guiding cost-based anytime planning with landmarks".

use std::collections::VecDeque;

use super::relaxation::Relaxation;
use crate::plan::lists::Lists;
use crate::plan::model::{Fact, Model};
use crate::search::{Budget, Pause};

/// Facts to merge in all. Beyond that, the landmarks are just the goal's own facts.
const MOST_WORK: usize = 200_000_000;

pub struct Landmarks {
    facts: Vec<Fact>,
    is_in_goal: Vec<bool>,
    /// For each, the landmarks that can first come true only right after a state that has it.
    successors: Lists,
}

/// For each fact that can be reached, those that are on every way to it. `None` if that is too much work.
fn labels(relaxation: &Relaxation, start: &[u32], budget: &Budget) -> Result<Option<Vec<Option<Vec<u32>>>>, Pause> {
    let mut labels = vec![None; relaxation.fact_count()];
    let mut waits_for = Vec::from_iter((0..relaxation.needs.len() as u32).map(|rule| relaxation.needs[rule].len()));
    let mut is_queued = vec![false; waits_for.len()];
    let mut queue = VecDeque::new();
    let mut changed = Vec::from_iter(relaxation.facts_of(start).map(|fact| (fact, true)));
    changed.iter().for_each(|&(fact, _)| labels[fact as usize] = Some(vec![fact]));
    let mut marks = vec![usize::MAX; labels.len()];
    let mut union = Vec::new();
    let mut work = 0;
    for turn in 0.. {
        for (fact, is_new) in changed.drain(..) {
            for &rule in &relaxation.users[fact] {
                waits_for[rule as usize] -= usize::from(is_new);
                if waits_for[rule as usize] == 0 && !std::mem::replace(&mut is_queued[rule as usize], true) {
                    queue.push_back(rule);
                }
            }
        }
        let Some(rule) = queue.pop_front() else { break };
        is_queued[rule as usize] = false;
        let before = relaxation.needs[rule].iter().flat_map(|&need| labels[need as usize].iter().flatten());
        union.clear();
        union.extend(before.filter(|&&fact| std::mem::replace(&mut marks[fact as usize], turn) != turn));
        for &given in &relaxation.gives[rule] {
            work += union.len() * if labels[given as usize].is_none() { 16 } else { 2 };
            match &mut labels[given as usize] {
                Some(label) => {
                    let length = label.len();
                    label.retain(|&fact| fact == given || marks[fact as usize] == turn);
                    changed.extend((label.len() < length).then_some((given, false)));
                }
                none => {
                    *none = Some([&union[..], &[given]].concat());
                    changed.push((given, true));
                }
            }
        }
        if work as u64 > budget.bytes().min(MOST_WORK as u64) {
            return Ok(None);
        } else if turn % 1024 == 0 {
            budget.check()?;
        }
    }
    Ok(Some(labels))
}

impl Landmarks {
    pub fn new(model: &Model, relaxation: &Relaxation, start: &[u32], budget: &Budget) -> Result<Self, Pause> {
        let goal = model.goal.as_deref().unwrap_or_default();
        let labels = labels(relaxation, start, budget)?.unwrap_or_default();
        let label = |fact: u32| labels.get(fact as usize).and_then(Option::as_deref);
        let number = |fact: &Fact| fact.number(&relaxation.first_facts);
        let found = label(relaxation.goal).into_iter().flatten().copied().filter(|&fact| fact < relaxation.always);
        let mut numbers = Vec::from_iter(found.chain(goal.iter().map(number)));
        numbers.sort_unstable();
        numbers.dedup();
        let fact = |&number: &u32| {
            let variable = relaxation.first_facts.partition_point(|&first| first <= number) - 1;
            Fact { variable: variable as u32, value: number - relaxation.first_facts[variable] }
        };
        let facts = Vec::from_iter(numbers.iter().map(fact));
        let achievers = relaxation.gives.inverted(relaxation.fact_count());
        let mut needed = Lists::default();
        for (&landmark, _) in numbers.iter().zip(&facts) {
            let may_be_first =
                |needs: &&[u32]| needs.iter().all(|&need| label(need).is_some_and(|label| !label.contains(&landmark)));
            let mut firsts = achievers[landmark].iter().map(|&rule| &relaxation.needs[rule]).filter(may_be_first);
            let mut shared = firsts.next().unwrap_or_default().to_vec();
            firsts.for_each(|needs| shared.retain(|fact| needs.binary_search(fact).is_ok()));
            needed.push(shared.iter().filter_map(|fact| Some(numbers.binary_search(fact).ok()? as u32)));
            budget.check()?;
        }
        Ok(Self {
            is_in_goal: facts.iter().map(|fact| goal.binary_search(fact).is_ok()).collect(),
            successors: needed.inverted(facts.len()),
            facts,
        })
    }

    /// For a bit each.
    pub fn words(&self) -> usize {
        self.facts.len().div_ceil(64)
    }

    /// Adds those of a state to the ones that its path has `passed`. Counts the others, and those that it needs again.
    pub fn count(&self, values: &[u32], passed: &mut [u64]) -> u32 {
        for (at, fact) in self.facts.iter().enumerate() {
            passed[at / 64] |= u64::from(fact.holds(values)) << (at % 64);
        }
        let is_ahead = |&at: &u32| passed[at as usize / 64] >> (at % 64) & 1 == 0;
        let is_needed =
            |at: &u32| is_ahead(at) || self.is_in_goal[*at as usize] || self.successors[*at].iter().any(is_ahead);
        (0..self.facts.len() as u32).filter(|at| !self.facts[*at as usize].holds(values) && is_needed(at)).count()
            as u32
    }
}
