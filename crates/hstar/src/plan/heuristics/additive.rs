//! hmax, hadd and hFF: Dijkstra's algorithm on the relaxed task.
//!
//! Bonet and Geffner (2001), "Planning as heuristic search"; Hoffmann and Nebel (2001), "The FF planning system: fast plan
//! generation through heuristic search".

use std::sync::Arc;

use super::queue::Queue;
use super::relaxation::Relaxation;
use crate::plan::units::{INFINITE, MOST_ESTIMATE};

const NO_RULE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Rule {
    waits_for: u32,
    cost: u32,
}

#[derive(Clone, Copy, Debug)]
struct Reached {
    cost: u32,
    by: u32,
}

#[derive(Clone, Debug)]
pub struct Explorer {
    relaxation: Arc<Relaxation>,
    fresh: Vec<Rule>,
    rules: Vec<Rule>,
    facts: Vec<Reached>,
    queue: Queue,
    /// The rules of the last relaxed plan, each after those that it needs.
    plan: Vec<u32>,
    is_planned: Vec<bool>,
    /// For each operator, and the free one.
    is_paid: Vec<bool>,
    open: Vec<(u32, u32)>,
}

impl Explorer {
    pub fn new(relaxation: Arc<Relaxation>, costs: &[u32]) -> Self {
        let rule = |(cost, rule)| Rule { waits_for: relaxation.needs[rule].len() as u32, cost };
        let fresh = Vec::from_iter(relaxation.costs(costs).zip(0..).map(rule));
        Self {
            rules: fresh.clone(),
            facts: vec![Reached { cost: INFINITE, by: NO_RULE }; relaxation.fact_count()],
            queue: Queue::default(),
            plan: Vec::new(),
            is_planned: vec![false; fresh.len()],
            is_paid: vec![false; costs.len() + 1],
            open: Vec::new(),
            fresh,
            relaxation,
        }
    }

    /// The cost of the goal, where a rule pays for the sum of what it needs if `ADDS`, and else for the dearest.
    pub fn explore<const ADDS: bool>(&mut self, values: &[u32]) -> Option<u32> {
        let Self { relaxation, rules, facts, queue, .. } = self;
        rules.copy_from_slice(&self.fresh);
        facts.fill(Reached { cost: INFINITE, by: NO_RULE });
        queue.clear();
        for fact in relaxation.facts_of(values) {
            facts[fact as usize].cost = 0;
            queue.push(0, fact);
        }
        while let Some((cost, fact)) = queue.pop() {
            if cost > facts[fact as usize].cost {
                continue;
            } else if fact == relaxation.goal {
                return Some(cost);
            }
            for &number in &relaxation.users[fact] {
                let rule = &mut rules[number as usize];
                rule.waits_for -= 1;
                if ADDS || rule.waits_for == 0 {
                    rule.cost = (rule.cost + cost).min(MOST_ESTIMATE);
                }
                if rule.waits_for == 0 {
                    for &given in &relaxation.gives[number] {
                        if rule.cost < facts[given as usize].cost {
                            facts[given as usize] = Reached { cost: rule.cost, by: number };
                            queue.push(rule.cost, given);
                        }
                    }
                }
            }
        }
        None
    }

    /// The cost of a relaxed plan, in which each fact comes from its cheapest rule by hadd.
    pub fn relaxed_plan(&mut self, values: &[u32]) -> Option<u32> {
        self.plan.drain(..).for_each(|rule| self.is_planned[rule as usize] = false);
        self.explore::<true>(values)?;
        self.open.push((self.facts[self.relaxation.goal as usize].by, 0));
        let mut cost = 0;
        while let Some((rule, done)) = self.open.pop() {
            let is_lacking = |fact: &u32| self.is_planned.get(self.facts[*fact as usize].by as usize) == Some(&false);
            let needs = &self.relaxation.needs[rule][done as usize..];
            if let Some(at) = needs.iter().position(is_lacking) {
                self.open.extend([(rule, done + at as u32 + 1), (self.facts[needs[at] as usize].by, 0)]);
                continue;
            }
            self.is_planned[rule as usize] = true;
            self.plan.push(rule);
            if !std::mem::replace(&mut self.is_paid[self.relaxation.operators[rule as usize] as usize], true) {
                cost = (cost + self.fresh[rule as usize].cost).min(MOST_ESTIMATE);
            }
        }
        self.plan.iter().for_each(|&rule| self.is_paid[self.relaxation.operators[rule as usize] as usize] = false);
        Some(cost)
    }

    /// Those of the last relaxed plan, in an order that works there. One may come several times. Each is told with
    /// whether it needs only what already holds, which makes it *preferred*.
    pub fn planned_operators(&self) -> impl Iterator<Item = (u32, bool)> {
        let is_ready = |rule| self.relaxation.needs[rule].iter().all(|&fact| self.facts[fact as usize].by == NO_RULE);
        let operators = self.plan.iter().map(move |&rule| (self.relaxation.operators[rule as usize], is_ready(rule)));
        operators.filter(|&(operator, _)| operator as usize + 1 < self.is_paid.len())
    }

    /// The last relaxed plan, for the state with `values`. An operator comes again only for a conditional effect that its
    /// earlier turns could not have.
    pub fn steps(&self, values: &[u32]) -> Vec<u32> {
        let Relaxation { needs, gives, operators, .. } = &*self.relaxation;
        let mut holds = vec![false; self.facts.len()];
        self.relaxation.facts_of(values).for_each(|fact| holds[fact as usize] = true);
        let mut has_fired = vec![false; operators.len()];
        let mut steps = Vec::new();
        for &rule in &self.plan {
            let operator = operators[rule as usize];
            let rules = if has_fired[rule as usize] {
                continue;
            } else if operator as usize + 1 == self.is_paid.len() {
                rule..rule + 1
            } else {
                steps.push(operator);
                let first = |operator| operators.partition_point(|&own| own < operator) as u32;
                first(operator)..first(operator + 1)
            };
            for rule in Vec::from_iter(rules.filter(|&rule| needs[rule].iter().all(|&fact| holds[fact as usize]))) {
                has_fired[rule as usize] = true;
                gives[rule].iter().for_each(|&fact| holds[fact as usize] = true);
            }
        }
        steps
    }
}
