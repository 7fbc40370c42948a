//! Strong stubborn sets: where actions can be taken in any order, only some of those orders are tried.
//!
//! A set has all the operators that bring about one missing part of the goal. With one that applies, it has all that may
//! interfere with it; with one that does not, all that bring about one of its missing preconditions. Some cheapest plan
//! begins with an operator of the set.
//!
//! Röger, Helmert, Seipp and Sievers (2020), "An atom-centric perspective on stubborn sets".

use crate::plan::lists::Lists;
use crate::plan::model::{Fact, Model, Operator};

/// From so many states on, it goes on only while it drops a fifth of the operators.
const TRIALS: u64 = 100;

const PRODUCERS: usize = 0;
const CONSUMERS: usize = 1;

/// Of a variable, the values whose operators are all in the set.
#[derive(Clone, Copy, PartialEq)]
enum Siblings {
    Unknown,
    AllBut(u32),
    All,
}

pub struct StubbornSets<'a> {
    model: &'a Model,
    first_facts: Vec<u32>,
    /// Each of these is for producers and for consumers. By fact: the operators, and whether they are queued.
    operators: [Lists; 2],
    is_queued: [Vec<bool>; 2],
    siblings: [Vec<Siblings>; 2],
    queue: Vec<(usize, u32)>,
    is_stubborn: Vec<bool>,
    states: u64,
    applicable: u64,
    kept: u64,
}

impl<'a> StubbornSets<'a> {
    /// `None` for a task with conditional effects or derived predicates.
    pub fn new(model: &'a Model) -> Option<Self> {
        if model.stored < model.sizes.len() || model.operators.iter().any(Operator::is_conditional) {
            return None;
        }
        let first_facts = model.first_facts();
        let facts = first_facts[model.stored] as usize;
        let number = |fact: &Fact| fact.number(&first_facts);
        let mut mentions = [Lists::default(), Lists::default()];
        for operator in &model.operators {
            mentions[PRODUCERS].push(operator.effects.iter().map(|effect| number(&effect.fact)));
            mentions[CONSUMERS].push(operator.precondition.iter().map(number));
        }
        Some(Self {
            model,
            operators: mentions.map(|mentions| mentions.inverted(facts)),
            is_queued: [(); 2].map(|()| vec![false; facts]),
            siblings: [(); 2].map(|()| vec![Siblings::Unknown; model.stored]),
            queue: Vec::new(),
            is_stubborn: vec![false; model.operators.len()],
            first_facts,
            states: 0,
            applicable: 0,
            kept: 0,
        })
    }

    pub fn is_worthwhile(&self) -> bool {
        self.states < TRIALS || 5 * self.kept <= 4 * self.applicable
    }

    fn number(&self, fact: Fact) -> u32 {
        fact.number(&self.first_facts)
    }

    fn enqueue(&mut self, role: usize, fact: Fact) {
        let number = self.number(fact);
        if !std::mem::replace(&mut self.is_queued[role][number as usize], true) {
            self.queue.push((role, number));
        }
    }

    /// For the other values of the fact's variable.
    fn enqueue_siblings(&mut self, role: usize, Fact { variable, value }: Fact) {
        let (missing, now) = match self.siblings[role][variable as usize] {
            Siblings::Unknown => (0..self.model.sizes[variable as usize], Siblings::AllBut(value)),
            Siblings::AllBut(other) if other != value => (other..other + 1, Siblings::All),
            _ => return,
        };
        self.siblings[role][variable as usize] = now;
        missing.filter(|&other| other != value).for_each(|value| self.enqueue(role, Fact { variable, value }));
    }

    /// Queues the producers of a fact of `wanted` that is false, unless some such are queued. Returns whether all hold.
    fn enable(&mut self, wanted: &[Fact], values: &[u32]) -> bool {
        let mut missing = wanted.iter().copied().filter(|fact| !fact.holds(values));
        let Some(first) = missing.next() else { return true };
        if ![first].into_iter().chain(missing).any(|fact| self.is_queued[PRODUCERS][self.number(fact) as usize]) {
            self.enqueue(PRODUCERS, first);
        }
        false
    }

    /// Keeps the stubborn ones of the `applicable` operators of a state that is no goal. Returns about its nanoseconds.
    pub fn prune(&mut self, values: &[u32], applicable: &mut Vec<u32>) -> u64 {
        let model = self.model;
        self.is_queued.iter_mut().for_each(|own| own.fill(false));
        self.siblings.iter_mut().for_each(|own| own.fill(Siblings::Unknown));
        self.is_stubborn.fill(false);
        self.queue.clear();
        self.enable(model.goal.as_deref().unwrap_or_default(), values);
        let mut work = 2 * values.len() + self.is_stubborn.len() / 16;
        let mut kept = 0;
        let mut done = 0;
        while let Some(&(role, fact)) = self.queue.get(done).filter(|_| kept < applicable.len()) {
            for at in 0..self.operators[role][fact].len() {
                let number = self.operators[role][fact][at] as usize;
                work += 15;
                let Operator { precondition, effects, .. } = &model.operators[number];
                if std::mem::replace(&mut self.is_stubborn[number], true) || !self.enable(precondition, values) {
                    continue;
                }
                kept += 1;
                precondition.iter().for_each(|&fact| self.enqueue_siblings(PRODUCERS, fact));
                for effect in effects {
                    self.enqueue_siblings(PRODUCERS, effect.fact);
                    self.enqueue_siblings(CONSUMERS, effect.fact);
                }
            }
            done += 1;
        }
        self.states += 1;
        self.applicable += applicable.len() as u64;
        self.kept += kept as u64;
        applicable.retain(|&operator| self.is_stubborn[operator as usize]);
        work as u64
    }
}
