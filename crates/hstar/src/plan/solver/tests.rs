//! Pruning, held against the whole space of seeded tasks that are too small to reach it by themselves.

use std::collections::{BTreeMap, BTreeSet};

use oorandom::Rand32;

use super::*;
use crate::plan::heuristics::{Partitioner, Position};
use crate::plan::model::{Axiom, Effect, FALSE, Fact, Model, Operator, all_hold};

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
        let mut changed = facts(&mut random, first, 2, 0.7);
        changed.extend(facts(&mut random, first, 2, if is_conditional { 0.3 } else { 0.0 }));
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
    let mut operators = Vec::from_iter((0..45).map(operator));
    let mut goal = facts(&mut random, 0, 7, 0.5);
    let mut axioms = Vec::new();
    if seed.is_multiple_of(6) {
        axioms.extend((0..2).map(|_| Axiom { head: 7, body: facts(&mut random, 0, 7, 0.3), stratum: 0 }));
        for condition in operators.iter_mut().map(|own| &mut own.precondition).chain([&mut goal]) {
            condition
                .extend([Fact { variable: 7, value: random.rand_range(0..8) }].iter().filter(|fact| fact.value < 2));
        }
    }
    let derived = usize::from(!axioms.is_empty());
    let (sizes, init) = ([&sizes, &[2][..derived]].concat(), [&[0; 7], &[FALSE][..derived]].concat());
    Model { stored: 7, init, goal: Some(goal), operators, axioms, sizes }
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
    let start = machine.values(&machine.start());
    let goals = edges.iter().map(|edge| &edge.2).chain([&start]).filter(|values| machine.model.is_goal(values));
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

/// The cost of a plan, which must be valid.
fn replay(machine: &Machine, plan: &[u32]) -> u32 {
    let mut state = machine.start();
    for &operator in plan {
        let values = machine.values(&state);
        assert!(all_hold(&machine.model.operators[operator as usize].precondition, &values));
        machine.apply(operator, &values, &mut state);
    }
    assert!(machine.model.is_goal(&machine.values(&state)));
    plan.iter().map(|&operator| machine.costs[operator as usize]).sum()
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
                pairs.allows(&Vec::from_iter((0..7).zip(values).map(|(variable, &value)| Fact { variable, value })))
            );
            let estimate = partitioner.tables.sums(values, &mut Position::default()).estimate();
            assert!(estimate.is_some_and(|estimate| estimate <= distance), "{seed}");
        }
        assert_consistent(&machine, budget);
        let least = distances.get(&machine.values(&machine.start())).copied();
        let whole = Setting::new(&machine, u32::MAX, u64::MAX, budget);
        let solvers: [Solver; 3] = [optimal::blind, optimal::race, greedy::greedy];
        for (solver, is_optimal) in solvers.into_iter().zip([true, true, false]) {
            let mut findings = Findings::default();
            assert_eq!(search_pruned(solver, &whole, &mut findings), Ok(Stop::Ended));
            let cost = findings.plan.map(|plan| replay(&machine, &plan));
            assert!(findings.is_unsolvable == least.is_none() && (cost == least || !is_optimal), "{seed}");
        }
        for (tries_stubborn_sets, generated) in [false, true].into_iter().zip(&mut generated) {
            let setting = Setting { tries_stubborn_sets, ..Setting::new(&pruned, u32::MAX, u64::MAX, budget) };
            let mut findings = Findings::default();
            optimal::blind(&setting, &mut findings).unwrap();
            *generated += if seed % 3 == 0 { 0 } else { findings.stats.generated };
        }
        solved += usize::from(least.is_some());
        dropped += least.map_or(0, |_| machine.costs.len() - origins.len());
    }
    assert!(solved > 80 && dropped > 300 && 10 * generated[1] < 9 * generated[0], "{solved} {dropped} {generated:?}");
}
