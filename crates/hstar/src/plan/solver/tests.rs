//! Pruning, held against the whole space of seeded tasks that are too small to reach it by themselves.

use std::collections::{BTreeMap, BTreeSet};

use oorandom::Rand32;

use super::*;
use crate::plan::heuristics::{Partitioner, Position};
use crate::plan::model::{Effect, Fact, Model, Operator};

fn random_model(seed: u64) -> Model {
    let mut random = Rand32::new(seed);
    let sizes = Vec::from_iter((0..7).map(|_| random.rand_range(2..4)));
    let is_conditional = seed.is_multiple_of(3);
    // Each is about neighbours, so that many actions are independent.
    let facts = |random: &mut Rand32, first: u32, span: u32, share: f32| {
        let variables =
            Vec::from_iter((first..first + span).filter(|&variable| variable < 7 && random.rand_float() < share));
        let fact = |variable: u32| Fact { variable, value: random.rand_range(0..sizes[variable as usize]) };
        Vec::from_iter(variables.into_iter().map(fact))
    };
    let operator = |instance| {
        let first = random.rand_range(0..7);
        let changed = facts(&mut random, first, 2, 0.7);
        let effect =
            |fact| Effect { fact, condition: facts(&mut random, 0, 7, if is_conditional { 0.05 } else { 0.0 }) };
        let effects = changed.into_iter().map(effect).collect();
        let span = random.rand_range(1..4);
        Operator {
            precondition: facts(&mut random, first, span, 0.8),
            effects,
            cost: random.rand_range(0..4),
            instance,
        }
    };
    let operators = (0..45).map(operator).collect();
    let goal = Some(facts(&mut random, 0, 7, 0.5));
    Model { stored: 7, init: vec![0; 7], goal, operators, axioms: Vec::new(), sizes }
}

/// From the values of a state, by an operator, to those of another.
type Edge = (Vec<u32>, u32, Vec<u32>);

fn edges(machine: &Machine) -> Vec<Edge> {
    let mut seen = BTreeSet::from([machine.start()]);
    let mut open = vec![machine.start()];
    let mut edges = Vec::new();
    let mut operators = Vec::new();
    while let Some(state) = open.pop() {
        let values = machine.values(&state);
        machine.generator.applicable(&values, &mut operators);
        for &operator in &operators {
            let mut next = state.clone();
            machine.apply(operator, &values, &mut next);
            edges.push((values.clone(), operator, machine.values(&next)));
            open.extend(seen.insert(next.clone()).then_some(next));
        }
    }
    edges
}

/// The distance of each state that is on some plan, and the operators that are.
fn on_plans(machine: &Machine) -> (BTreeMap<Vec<u32>, u32>, BTreeSet<u32>) {
    let edges = edges(machine);
    let goals =
        edges.iter().map(|edge| &edge.2).chain([&machine.model.init]).filter(|values| machine.model.is_goal(values));
    let mut distances = BTreeMap::from_iter(goals.map(|values| (values.clone(), 0)));
    let mut before = BTreeMap::new();
    while std::mem::replace(&mut before, distances.clone()) != distances {
        for (from, operator, to) in edges.iter().rev() {
            let Some(through) = distances.get(to).map(|rest| rest + machine.costs[*operator as usize]) else {
                continue;
            };
            distances.entry(from.clone()).and_modify(|known| *known = through.min(*known)).or_insert(through);
        }
    }
    let used = edges.iter().filter(|edge| distances.contains_key(&edge.2)).map(|edge| edge.1).collect();
    (distances, used)
}

/// Among dead ends too, which these tasks have many of.
fn assert_consistent(machine: &Machine, budget: &Budget) {
    let mut partitioner = Partitioner::new(machine, None);
    partitioner.improve(1_000_000, std::slice::from_ref(&machine.model.init), budget).unwrap();
    let estimate = |values: &[u32]| partitioner.tables.sums(values, &mut Position::default()).estimate();
    for (from, operator, to) in edges(machine) {
        let through = estimate(&to).map(|rest| rest + machine.costs[operator as usize]);
        assert!(through.is_none() || estimate(&from).is_some() && estimate(&from) <= through);
    }
}

#[test]
fn pruning_loses_no_plan_and_keeps_the_tables_admissible() {
    let budget = &Budget::start(&Limits::none());
    let (mut dropped, mut solved, mut generated) = (0, 0, [0, 0]);
    for seed in 0..400 {
        let machine = Machine::new(random_model(seed));
        let (distances, used) = on_plans(&machine);
        let Pruned { model, origins, pairs } = pruning::prune(&machine.model, budget).unwrap();
        assert!(used.iter().all(|operator| origins.contains(operator)), "{seed}");
        let pruned = Machine::new(model);
        assert_eq!(on_plans(&pruned).0, distances, "{seed}");
        let mut partitioner = Partitioner::new(&pruned, Some(&pairs));
        partitioner.improve(1_000_000, std::slice::from_ref(&machine.model.init), budget).unwrap();
        for (values, &distance) in &distances {
            assert!(
                pairs.allows(&Vec::from_iter((0..).zip(values).map(|(variable, &value)| Fact { variable, value })))
            );
            let estimate = partitioner.tables.sums(values, &mut Position::default()).estimate();
            assert!(estimate.is_some_and(|estimate| estimate <= distance), "{seed}");
        }
        assert_consistent(&machine, budget);
        let least = distances.get(&machine.model.init).copied();
        for (pairs, generated) in [None, Some(&pairs)].into_iter().zip(&mut generated) {
            let mut findings = Findings::default();
            optimal::blind(&Setting { pairs, ..Setting::new(&pruned, u32::MAX, u64::MAX, budget) }, &mut findings)
                .unwrap();
            let cost = findings.plan.map(|plan| plan.iter().map(|&operator| pruned.costs[operator as usize]).sum());
            assert_eq!((cost, findings.is_unsolvable), (least, least.is_none()), "{seed}");
            *generated += findings.stats.generated;
        }
        solved += usize::from(least.is_some());
        dropped += least.map_or(0, |_| machine.costs.len() - origins.len());
    }
    assert!(solved > 80 && dropped > 300 && 10 * generated[1] < 9 * generated[0], "{solved} {dropped} {generated:?}");
}
