//! A decision tree that finds the operators which apply.

use std::cmp::Reverse;

use crate::plan::model::{FALSE, Fact, Model, all_hold};

/// Deeper conditions are tested one operator at a time.
const MOST_DEPTH: usize = 24;

/// The tree is a program that runs from the top, and skips the branches that do not apply.
#[derive(Clone, Copy, Debug)]
enum Step {
    Apply(u32),
    /// Unless the fact holds, goes on at this step.
    Test(Fact, u32),
    /// The same for a range of the generator's facts.
    TestAll([u32; 2], u32),
    /// Goes to the target for the variable's value. The first of those is here.
    Switch {
        variable: u32,
        targets: u32,
    },
    Jump(u32),
}

#[derive(Clone, Debug, Default)]
pub struct Generator {
    steps: Vec<Step>,
    targets: Vec<u32>,
    facts: Vec<Fact>,
}

impl Generator {
    pub fn new(model: &Model) -> Self {
        // The facts that are least likely to hold are tested first. Most lone atoms are false.
        let likelihood = |fact: &Fact| {
            let size = model.sizes[fact.variable as usize];
            (size == 2 && fact.value == FALSE, Reverse(size), fact.variable)
        };
        let mut preconditions = Vec::from_iter(model.operators.iter().map(|operator| operator.precondition.clone()));
        preconditions.iter_mut().for_each(|precondition| precondition.sort_unstable_by_key(likelihood));
        let mut operators = Vec::from_iter(preconditions.iter().map(Vec::as_slice).zip(0..));
        operators.sort_unstable();
        let mut generator = Self::default();
        generator.add(&operators, 0, model);
        generator
    }

    fn next(&self) -> u32 {
        self.steps.len() as u32
    }

    /// The first `depth` facts of each precondition are known to hold.
    fn add(&mut self, operators: &[(&[Fact], u32)], depth: usize, model: &Model) {
        let variable = |(precondition, _): &(&[Fact], u32)| precondition.get(depth).map(|fact| fact.variable);
        for alike in operators.chunk_by(|a, b| variable(a) == variable(b)) {
            match variable(&alike[0]) {
                None => self.steps.extend(alike.iter().map(|&(_, operator)| Step::Apply(operator))),
                Some(_) if depth == MOST_DEPTH => {
                    for &(precondition, operator) in alike {
                        let first = self.facts.len() as u32;
                        self.facts.extend(&precondition[depth..]);
                        self.steps.extend([
                            Step::TestAll([first, self.facts.len() as u32], self.next() + 2),
                            Step::Apply(operator),
                        ]);
                    }
                }
                Some(variable) => self.add_branches(alike, variable, depth, model),
            }
        }
    }

    fn add_branches(&mut self, operators: &[(&[Fact], u32)], variable: u32, depth: usize, model: &Model) {
        let branches = Vec::from_iter(operators.chunk_by(|a, b| a.0[depth] == b.0[depth]));
        let size = model.sizes[variable as usize] as usize;
        if branches.len() < 3 || 32 * branches.len() < size {
            for branch in branches {
                let test = self.steps.len();
                self.steps.push(Step::Jump(0));
                self.add(branch, depth + 1, model);
                self.steps[test] = Step::Test(branch[0].0[depth], self.next());
            }
            return;
        }
        let targets = self.targets.len();
        self.targets.resize(targets + size, 0);
        self.steps.push(Step::Switch { variable, targets: targets as u32 });
        let mut jumps = Vec::new();
        for branch in branches {
            self.targets[targets + branch[0].0[depth].value as usize] = self.next();
            self.add(branch, depth + 1, model);
            jumps.push(self.steps.len());
            self.steps.push(Step::Jump(0));
        }
        let end = self.next();
        jumps.into_iter().for_each(|jump| self.steps[jump] = Step::Jump(end));
        self.targets[targets..][..size].iter_mut().filter(|target| **target == 0).for_each(|target| *target = end);
    }

    /// Puts them in `operators`, in no particular order.
    pub fn applicable(&self, values: &[u32], operators: &mut Vec<u32>) {
        operators.clear();
        let mut at = 0;
        while let Some(&step) = self.steps.get(at as usize) {
            at = match step {
                Step::Apply(operator) => {
                    operators.push(operator);
                    at + 1
                }
                Step::Test(fact, _) if fact.holds(values) => at + 1,
                Step::TestAll([first, end], _) if all_hold(&self.facts[first as usize..end as usize], values) => at + 1,
                Step::Test(_, next) | Step::TestAll(_, next) | Step::Jump(next) => next,
                Step::Switch { variable, targets } => self.targets[(targets + values[variable as usize]) as usize],
            };
        }
    }
}
