//! The landmark-cut heuristic: sets of operators of which each plan has one, and among which the costs are shared out.
//!
//! A cut here has every rule that enters the goal zone, and not only those that a second pass from the state would find.
//! That is a landmark too, and takes a fraction of the time.
//!
//! Helmert and Domshlak (2009), "Landmarks, critical paths and abstractions: what's the difference anyway?"; Lauer and
//! Fickert (2020), "Beating LM-cut with LM-cut: quick cutting and practical tie breaking for the precondition choice
//! function".

use std::sync::Arc;

use super::queue::Queue;
use super::relaxation::Relaxation;
use crate::plan::lists::Lists;
use crate::plan::units::{INFINITE, MOST_ESTIMATE};

#[derive(Clone, Copy, Debug)]
struct Rule {
    waits_for: u32,
    /// What is left of its operator's.
    cost: u32,
    /// The dearest fact that it needs, and what that cost when it was chosen.
    supporter: u32,
    supporter_cost: u32,
}

#[derive(Clone, Debug)]
pub struct LandmarkCut {
    relaxation: Arc<Relaxation>,
    achievers: Lists,
    /// For each operator.
    rules_of: Lists,
    fresh: Vec<Rule>,
    rules: Vec<Rule>,
    /// The hmax of each fact.
    costs: Vec<u32>,
    is_in_zone: Vec<bool>,
    zone: Vec<u32>,
    cut: Vec<u32>,
    queue: Queue,
    /// About the nanoseconds that it has taken in all.
    pub work: u64,
}

impl LandmarkCut {
    pub fn new(relaxation: Arc<Relaxation>, costs: &[u32]) -> Self {
        let facts = relaxation.fact_count();
        let rule = |(cost, rule)| Rule {
            waits_for: relaxation.needs[rule].len() as u32,
            cost,
            supporter: 0,
            supporter_cost: 0,
        };
        let fresh = Vec::from_iter(relaxation.costs(costs).zip(0..).map(rule));
        Self {
            achievers: relaxation.gives.inverted(facts),
            rules_of: Lists::grouped(costs.len() + 1, relaxation.operators.iter().copied().zip(0..)),
            rules: fresh.clone(),
            fresh,
            costs: vec![INFINITE; facts],
            is_in_zone: vec![false; facts],
            zone: Vec::new(),
            cut: Vec::new(),
            queue: Queue::default(),
            work: 0,
            relaxation,
        }
    }

    /// `found` is told the operators of each landmark, and its share of their costs.
    pub fn estimate(&mut self, values: &[u32], mut found: impl FnMut(&[u32], u32)) -> Option<u32> {
        self.explore(values);
        let mut sum = 0;
        while self.costs[self.relaxation.goal as usize] != 0 {
            let share = self.find_cut()?;
            sum = (sum + share).min(MOST_ESTIMATE);
            found(&self.cut, share);
            self.lower_costs(share);
        }
        Some(sum)
    }

    /// How much of an operator's cost the landmarks of the last estimate have taken. The others still hold after it.
    #[inline]
    pub fn taken_from(&self, operator: u32) -> u32 {
        self.rules_of[operator]
            .first()
            .map_or(0, |&rule| self.fresh[rule as usize].cost - self.rules[rule as usize].cost)
    }

    #[inline(always)]
    fn fire(gives: &[u32], rule: &Rule, costs: &mut [u32], queue: &mut Queue) {
        let cost = (rule.supporter_cost + rule.cost).min(MOST_ESTIMATE);
        for &given in gives {
            if cost < costs[given as usize] {
                costs[given as usize] = cost;
                queue.push(cost, given);
            }
        }
    }

    fn explore(&mut self, values: &[u32]) {
        let Self { relaxation, rules, costs, queue, .. } = self;
        self.work += relaxation.work();
        rules.copy_from_slice(&self.fresh);
        costs.fill(INFINITE);
        for fact in relaxation.facts_of(values) {
            costs[fact as usize] = 0;
            queue.push(0, fact);
        }
        while let Some((cost, fact)) = queue.pop() {
            if cost > costs[fact as usize] {
                continue;
            }
            for &number in &relaxation.users[fact] {
                let rule = &mut rules[number as usize];
                rule.waits_for -= 1;
                if rule.waits_for == 0 {
                    rule.supporter = fact;
                    rule.supporter_cost = cost;
                    Self::fire(&relaxation.gives[number], rule, costs, queue);
                }
            }
        }
    }

    /// Puts the operators that enter the goal zone in the cut, and returns their least cost. `None` at a dead end.
    fn find_cut(&mut self) -> Option<u32> {
        let Self { relaxation, rules, zone, is_in_zone, cut, .. } = self;
        cut.clear();
        zone.push(relaxation.goal);
        is_in_zone[relaxation.goal as usize] = true;
        let mut done = 0;
        while let Some(&fact) = zone.get(done) {
            self.work += 20 + 4 * self.achievers[fact].len() as u64;
            for &number in &self.achievers[fact] {
                let rule = &rules[number as usize];
                if rule.waits_for > 0 || is_in_zone[rule.supporter as usize] {
                    continue;
                } else if rule.cost > 0 {
                    cut.push(number);
                } else {
                    is_in_zone[rule.supporter as usize] = true;
                    zone.push(rule.supporter);
                }
            }
            done += 1;
        }
        cut.retain(|&rule| !is_in_zone[rules[rule as usize].supporter as usize]);
        zone.drain(..).for_each(|fact| is_in_zone[fact as usize] = false);
        let share = cut.iter().map(|&rule| rules[rule as usize].cost).min();
        cut.iter_mut().for_each(|rule| *rule = relaxation.operators[*rule as usize]);
        if done > 1 {
            cut.sort_unstable();
        }
        cut.dedup();
        share
    }

    /// Takes `share` off each operator of the cut, and brings hmax up to date.
    fn lower_costs(&mut self, share: u32) {
        let Self { relaxation, rules, costs, queue, .. } = self;
        let mut work = 25 * self.cut.len();
        for &number in self.cut.iter().flat_map(|&operator| &self.rules_of[operator]) {
            let rule = &mut rules[number as usize];
            rule.cost -= share;
            if rule.waits_for == 0 {
                Self::fire(&relaxation.gives[number], rule, costs, queue);
            }
        }
        while let Some((cost, fact)) = queue.pop() {
            if cost > costs[fact as usize] {
                continue;
            }
            work += 15 + 4 * relaxation.users[fact].len();
            for &number in &relaxation.users[fact] {
                let rule = &mut rules[number as usize];
                if rule.supporter != fact || rule.waits_for > 0 || rule.supporter_cost <= cost {
                    continue;
                }
                let dearer = |best: (u32, u32), &need: &u32| {
                    if costs[need as usize] > best.0 { (costs[need as usize], need) } else { best }
                };
                let (most, supporter) = relaxation.needs[number].iter().fold((cost, fact), dearer);
                rule.supporter = supporter;
                if most < rule.supporter_cost {
                    rule.supporter_cost = most;
                    Self::fire(&relaxation.gives[number], rule, costs, queue);
                }
                work += 10;
            }
        }
        self.work += work as u64;
    }
}
