//! The task in which nothing is ever undone.

use crate::plan::lists::Lists;
use crate::plan::model::{FALSE, Fact, Model, TRUE};

/// A *rule* gives some facts once it has others. An operator has one for each condition among its effects.
#[derive(Clone, Debug)]
pub struct Relaxation {
    pub first_facts: Vec<u32>,
    /// Two facts beyond the model's: one that always holds, and one that the goal gives.
    pub always: u32,
    pub goal: u32,
    /// For each rule.
    pub needs: Lists,
    pub gives: Lists,
    /// Axioms and the goal belong to one more operator, which is free.
    pub operators: Vec<u32>,
    /// For each fact, the rules that need it.
    pub users: Lists,
}

impl Relaxation {
    pub fn new(model: &Model) -> Self {
        let first_facts = model.first_facts();
        let always = first_facts[model.sizes.len()];
        let goal = always + 1;
        let number = |fact: &Fact| fact.number(&first_facts);
        // No rule makes a derived atom false, so it is taken to be so whenever that is needed.
        let is_needed = |fact: &&Fact| !model.is_derived(**fact) || fact.value != FALSE;
        let mut is_used = vec![false; goal as usize + 1];
        let conditions = model
            .operators
            .iter()
            .flat_map(|own| own.effects.iter().map(|effect| &effect.condition).chain([&own.precondition]));
        let conditions = conditions.chain(model.axioms.iter().map(|axiom| &axiom.body)).chain(&model.goal);
        conditions.flatten().for_each(|fact| is_used[number(fact) as usize] = true);
        is_used[goal as usize] = true;

        let mut needs = Lists::default();
        let mut gives = Lists::default();
        let mut operators = Vec::new();
        let mut add = |operator: usize, conditions: [&[Fact]; 2], mut given: Vec<u32>| {
            let mut needed = Vec::from_iter(conditions.into_iter().flatten().filter(is_needed).map(number));
            needed.extend(needed.is_empty().then_some(always));
            needed.sort_unstable();
            needed.dedup();
            given.retain(|fact| is_used[*fact as usize] && needed.binary_search(fact).is_err());
            if !given.is_empty() {
                needs.push(needed);
                gives.push(given);
                operators.push(operator as u32);
            }
        };
        for (at, operator) in model.operators.iter().enumerate() {
            let mut effects = Vec::from_iter(&operator.effects);
            effects.sort_by_key(|effect| &effect.condition);
            for alike in effects.chunk_by(|a, b| a.condition == b.condition) {
                add(
                    at,
                    [&operator.precondition, &alike[0].condition],
                    alike.iter().map(|effect| number(&effect.fact)).collect(),
                );
            }
        }
        let free = model.operators.len();
        for axiom in &model.axioms {
            add(free, [&axiom.body, &[]], vec![number(&Fact { variable: axiom.head, value: TRUE })]);
        }
        model.goal.iter().for_each(|wanted| add(free, [wanted, &[]], vec![goal]));
        Self { users: needs.inverted(goal as usize + 1), first_facts, always, goal, needs, gives, operators }
    }

    pub fn fact_count(&self) -> usize {
        self.goal as usize + 1
    }

    #[inline]
    pub fn facts_of(&self, values: &[u32]) -> impl Iterator<Item = u32> {
        values.iter().zip(&self.first_facts).map(|(value, first)| first + value).chain([self.always])
    }

    /// For each rule, from those of the operators.
    pub fn costs(&self, costs: &[u32]) -> impl Iterator<Item = u32> {
        self.operators.iter().map(|&operator| costs.get(operator as usize).copied().unwrap_or(0))
    }

    /// About the nanoseconds that it takes to go through all of it once.
    pub fn work(&self) -> u64 {
        (2 * (self.needs.items().len() + self.gives.items().len()) + 10 * self.fact_count()) as u64
    }
}
