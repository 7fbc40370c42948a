//! The task as it looks on a few of its variables.
//!
//! Edelkamp (2001), "Planning with pattern databases".

use foldhash::fast::FixedState;
use indexmap::{IndexMap, IndexSet};

use crate::plan::heuristics::queue::Queue;
use crate::plan::lists::Lists;
use crate::plan::model::{Fact, Model, Operator};
use crate::plan::pairs::Pairs;
use crate::plan::units::{INFINITE, MOST_ESTIMATE};

/// The saturated cost of a label that leads only to dead ends.
const USELESS: i64 = -(INFINITE as i64);
const MOST_TRANSITIONS: usize = 2_000_000;
pub const MOST_STATES: u32 = 100_000;

/// A state's number is the sum of each variable's value times its stride. A *label* stands for all the operators that
/// do the same here.
#[derive(Clone, Debug)]
pub struct Projection {
    /// Each variable with its stride.
    pub pattern: Vec<(u32, u32)>,
    pub operators: Lists,
    /// For each state that the start leads to: the states that lead to it, each with a label.
    arrivals: Lists<[u32; 2]>,
    goals: Vec<u32>,
}

/// What a label does. Its facts have a variable's place in the pattern.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Label {
    precondition: Vec<Fact>,
    /// Each with its condition, and whether that is all of the real one.
    effects: Vec<(Fact, Vec<Fact>, bool)>,
}

/// What an operator has to do with one variable.
#[derive(Clone, Copy, Default)]
struct Mention {
    operator: u32,
    /// One more than each value, or 0 for none.
    before: u32,
    after: u32,
    is_conditional: bool,
}

pub struct Projector<'a> {
    pub model: &'a Model,
    pairs: Option<&'a Pairs>,
    /// By variable.
    changers: Lists<Mention>,
    readers: Lists<Mention>,
    /// For each operator: its mentions of the pattern at hand, as the digits of a number.
    keys: Vec<u64>,
    /// About the nanoseconds that it has taken in all.
    pub work: u64,
}

const CONDITIONAL: u64 = 1 << 63;

impl<'a> Projector<'a> {
    pub fn new(model: &'a Model, pairs: Option<&'a Pairs>) -> Self {
        let mut mentions = Vec::new();
        let mut own = IndexMap::<u32, Mention, FixedState>::default();
        for (Operator { precondition, effects, .. }, operator) in model.operators.iter().zip(0..) {
            let new = Mention { operator, ..Mention::default() };
            own.extend(precondition.iter().map(|fact| (fact.variable, Mention { before: fact.value + 1, ..new })));
            for effect in effects {
                let mention = own.entry(effect.fact.variable).or_insert(new);
                mention.after = effect.fact.value + 1;
                mention.is_conditional |= !effect.condition.is_empty();
            }
            mentions.extend(own.drain(..));
        }
        let by_variable = |changes: bool| {
            Lists::grouped(
                model.sizes.len(),
                mentions.iter().copied().filter(move |(_, mention)| (mention.after > 0) == changes),
            )
        };
        Self {
            model,
            pairs,
            changers: by_variable(true),
            readers: by_variable(false),
            keys: vec![0; model.operators.len()],
            work: 0,
        }
    }

    /// The operators that change a variable.
    pub fn changers(&self, variable: u32) -> impl Iterator<Item = u32> {
        self.changers[variable].iter().map(|mention| mention.operator)
    }

    fn label(&self, operator: u32, variables: &[u32]) -> Label {
        let local =
            |fact: &Fact| Some(Fact { variable: variables.binary_search(&fact.variable).ok()? as u32, ..*fact });
        let Operator { precondition, effects, .. } = &self.model.operators[operator as usize];
        let effects = effects.iter().filter_map(|effect| {
            let fact = local(&effect.fact)?;
            let condition = Vec::from_iter(effect.condition.iter().filter_map(local));
            let is_whole = condition.len() == effect.condition.len();
            Some((fact, condition, is_whole))
        });
        Label { precondition: precondition.iter().filter_map(local).collect(), effects: effects.collect() }
    }

    /// The labels, and the operators of each.
    fn labels(&mut self, variables: &[u32]) -> (IndexSet<Label, FixedState>, Lists) {
        let mut touched = Vec::new();
        for is_reading in [false, true] {
            let mut weight = 1;
            for &variable in variables {
                let digits = u64::from(self.model.sizes[variable as usize]) + 1;
                let mentions = if is_reading { &self.readers[variable] } else { &self.changers[variable] };
                for mention in mentions {
                    let key = &mut self.keys[mention.operator as usize];
                    if *key != 0 || !is_reading {
                        touched.extend((*key == 0).then_some(mention.operator));
                        *key += weight * (u64::from(mention.before) * digits + u64::from(mention.after));
                        *key |= if mention.is_conditional { CONDITIONAL } else { 0 };
                    }
                }
                self.work += 4 * mentions.len() as u64;
                weight *= digits * digits;
            }
        }
        let mut labels = IndexSet::default();
        let mut known = foldhash::HashMap::default();
        let mut members = Vec::with_capacity(touched.len());
        for operator in touched {
            let key = std::mem::take(&mut self.keys[operator as usize]);
            let mut new = || labels.insert_full(self.label(operator, variables)).0 as u32;
            members.push((if key >= CONDITIONAL { new() } else { *known.entry(key).or_insert_with(new) }, operator));
            self.work += if key >= CONDITIONAL {
                200 + 10 * self.model.operators[operator as usize].effects.len() as u64
            } else {
                15
            };
        }
        self.work += 1500 + 200 * labels.len() as u64;
        let operators = Lists::grouped(labels.len(), members.into_iter());
        (labels, operators)
    }

    /// `variables` are in ascending order, and have at most [`MOST_STATES`]. `None` if it has too many transitions.
    ///
    /// A state that the pairs rule out has no transitions, and so no distance.
    pub fn project(&mut self, variables: &[u32]) -> Option<Projection> {
        let sizes = Vec::from_iter(variables.iter().map(|&variable| self.model.sizes[variable as usize]));
        let strides = Vec::from_iter((0..=sizes.len()).map(|place| sizes[..place].iter().product::<u32>()));
        let shape = Shape { sizes, strides };
        let states = shape.strides[variables.len()] as usize;
        let (labels, operators) = self.labels(variables);
        if labels.iter().map(|label| shape.count_where(&label.precondition)).sum::<usize>() > MOST_TRANSITIONS {
            return None;
        }
        let mut transitions = Vec::new();
        let mut pairs = Vec::new();
        for (label, number) in labels.iter().zip(0..) {
            shape.transitions(label, &mut pairs);
            transitions.extend(pairs.iter().map(|&[from, to]| (from, [to, number])));
            if transitions.len() > MOST_TRANSITIONS {
                break;
            }
        }
        self.work += 20 * (transitions.len() + states) as u64;
        let departures: Lists<[u32; 2]> =
            Lists::grouped(states, (transitions.len() <= MOST_TRANSITIONS).then_some(transitions)?.iter().copied());

        let pattern = Vec::from_iter(variables.iter().copied().zip(shape.strides.iter().copied()));
        let mut reached = vec![index(&pattern, &self.model.init)];
        let mut facts = Vec::new();
        let mut allows = |state| {
            facts.clear();
            facts.extend(
                variables.iter().zip(0..).map(|(&variable, place)| Fact { variable, value: shape.value(state, place) }),
            );
            self.pairs.is_none_or(|pairs| pairs.allows(&facts))
        };
        // Known for each state that a transition has led to.
        let mut is_allowed = vec![None; states];
        is_allowed[reached[0] as usize] = Some(true);
        let mut backward = Vec::new();
        let mut done = 0;
        while let Some(&from) = reached.get(done) {
            for &[to, label] in &departures[from] {
                let is_new = is_allowed[to as usize].is_none();
                if *is_allowed[to as usize].get_or_insert_with(|| allows(to)) {
                    reached.extend(is_new.then_some(to));
                    backward.push((to, [from, label]));
                }
            }
            done += 1;
        }
        self.work += (reached.len() * variables.len() * 5) as u64;
        let arrivals = Lists::grouped(states, backward.iter().copied());
        let goal = self.model.goal.as_deref().unwrap_or_default();
        let wanted = |(variable, place)| {
            Some(Fact { variable: place, ..goal[goal.binary_search_by_key(variable, |fact| fact.variable).ok()?] })
        };
        let goal = Vec::from_iter(variables.iter().zip(0..).filter_map(wanted));
        reached.retain(|&state| goal.iter().all(|&fact| shape.holds(fact, state)));
        Some(Projection { pattern, operators, arrivals, goals: reached })
    }
}

struct Shape {
    sizes: Vec<u32>,
    strides: Vec<u32>,
}

impl Shape {
    fn value(&self, state: u32, place: u32) -> u32 {
        state / self.strides[place as usize] % self.sizes[place as usize]
    }

    fn holds(&self, fact: Fact, state: u32) -> bool {
        self.value(state, fact.variable) == fact.value
    }

    fn count_where(&self, facts: &[Fact]) -> usize {
        facts.iter().fold(self.strides[self.sizes.len()], |count, fact| count / self.sizes[fact.variable as usize])
            as usize
    }

    /// An effect whose condition is not all in the pattern may take place or not.
    fn transitions(&self, label: &Label, pairs: &mut Vec<[u32; 2]>) {
        let is_plain = label.effects.iter().all(|(_, condition, is_whole)| condition.is_empty() && *is_whole);
        pairs.clear();
        pairs.push([0, 0]);
        for ((&size, &stride), place) in self.sizes.iter().zip(&self.strides).zip(0..) {
            let before = label.precondition.iter().find(|fact| fact.variable == place);
            let after = label.effects.iter().rfind(|effect| is_plain && effect.0.variable == place);
            let values = before.map_or(0..size, |fact| fact.value..fact.value + 1);
            let with = |[from, to]: [u32; 2], value| {
                [from + value * stride, to + after.map_or(value, |effect| effect.0.value) * stride]
            };
            let count = pairs.len();
            for value in values.clone().skip(1) {
                (0..count).for_each(|at| pairs.push(with(pairs[at], value)));
            }
            pairs[..count].iter_mut().for_each(|pair| *pair = with(*pair, values.start));
        }
        if is_plain {
            return;
        }
        let mut ends = Vec::new();
        for [from, _] in std::mem::take(pairs) {
            ends.push(from);
            for &(fact, _, is_whole) in
                label.effects.iter().filter(|effect| effect.1.iter().all(|&fact| self.holds(fact, from)))
            {
                let stride = self.strides[fact.variable as usize];
                let count = ends.len();
                (0..count).for_each(|at| {
                    ends.push(ends[at] - self.value(ends[at], fact.variable) * stride + fact.value * stride)
                });
                ends.drain(..if is_whole { count } else { 0 });
                ends.sort_unstable();
                ends.dedup();
            }
            pairs.extend(ends.drain(..).map(|to| [from, to]));
            if pairs.len() > MOST_TRANSITIONS {
                return;
            }
        }
    }
}

#[inline(always)]
pub fn index(pattern: &[(u32, u32)], values: &[u32]) -> u32 {
    pattern.iter().map(|&(variable, stride)| values[variable as usize] * stride).sum()
}

impl Projection {
    pub fn states(&self) -> usize {
        self.arrivals.len()
    }

    pub fn bytes(&self) -> usize {
        self.arrivals.bytes() + self.operators.bytes() + 4 * self.goals.len()
    }

    /// About the nanoseconds for its distances and the costs that they need.
    pub fn work(&self) -> u64 {
        (300 + 6 * self.arrivals.items().len() + 15 * self.states() + 3 * self.operators.items().len()) as u64
    }

    /// Whether the start leads to a state that has no distance.
    pub fn has_dead_end(&self, distances: &[u32]) -> bool {
        (0..).zip(distances).any(|(state, &distance)| distance == INFINITE && !self.arrivals[state].is_empty())
    }

    /// Whether the state with `values` has no distance.
    pub fn is_hopeless(&self, distances: &[u32], values: &[u32]) -> bool {
        distances[index(&self.pattern, values) as usize] == INFINITE
    }

    /// From each state to the goal, if the operators have `costs`.
    pub fn distances(&self, costs: &[u32], queue: &mut Queue) -> Vec<u32> {
        let least = |label| self.operators[label].iter().map(|&operator| costs[operator as usize]).min().unwrap_or(0);
        let costs = Vec::from_iter((0..self.operators.len() as u32).map(least));
        let mut distances = vec![INFINITE; self.states()];
        for &goal in &self.goals {
            distances[goal as usize] = 0;
            queue.push(0, goal);
        }
        while let Some((distance, state)) = queue.pop() {
            if distance > distances[state as usize] {
                continue;
            }
            for &[from, label] in self.arrivals[state].iter().filter(|[_, label]| costs[*label as usize] != INFINITE) {
                let through = (distance + costs[label as usize]).min(MOST_ESTIMATE);
                if through < distances[from as usize] {
                    distances[from as usize] = through;
                    queue.push(through, from);
                }
            }
        }
        distances
    }

    /// For each label, the least cost under which `distances` stay admissible. It may be negative.
    pub fn saturated_costs(&self, distances: &[u32]) -> Vec<i64> {
        let mut costs = vec![USELESS; self.operators.len()];
        for (state, &distance) in (0..).zip(distances).filter(|(_, distance)| **distance != INFINITE) {
            for &[from, label] in self.arrivals[state].iter().filter(|[from, _]| distances[*from as usize] != INFINITE)
            {
                costs[label as usize] =
                    costs[label as usize].max(i64::from(distances[from as usize]) - i64::from(distance));
            }
        }
        costs
    }

    /// Takes from the operators' `costs` what `distances` need.
    pub fn saturate(&self, distances: &[u32], costs: &mut [u32]) {
        for (needed, label) in self.saturated_costs(distances).into_iter().zip(0..).filter(|(needed, _)| *needed != 0) {
            for &operator in &self.operators[label] {
                let cost = &mut costs[operator as usize];
                let is_useless = needed == USELESS || *cost == INFINITE;
                *cost =
                    if is_useless { INFINITE } else { (i64::from(*cost) - needed).min(MOST_ESTIMATE.into()) as u32 };
            }
        }
    }
}
