use std::collections::BTreeMap;

use hstar::audit::Atlas;
use hstar::plan::{GroundTask, HeuristicKind, PlanHeuristic, Task};
use hstar::search::{Claim, Heuristic, Limits, Problem};

use crate::plain::{Atom, Formula, PlainTask, binding, bound};
use crate::random::{Case, cases};
use crate::{ground, written};

fn heuristic(kind: HeuristicKind, ground: &GroundTask) -> PlanHeuristic<'_> {
    PlanHeuristic::new(kind, ground, &Limits::none()).unwrap()
}

#[test]
fn each_claim_holds_on_every_state_of_seeded_tasks() {
    let mut exact = BTreeMap::new();
    for Case { plain, task, .. } in cases(4, false).take(250).chain(cases(5, true).take(100)) {
        let ground = ground(&task);
        let atlas = Atlas::whole(&ground, [ground.start()], &Limits::none()).unwrap().unwrap();
        for &kind in HeuristicKind::ALL.iter().filter(|_| !ground.is_unsolvable()) {
            let heuristic = heuristic(kind, &ground);
            let audit = atlas.audit(&heuristic).unwrap();
            let holds = [(Claim::Admissible, audit.admissible()), (Claim::Consistent, audit.consistent())];
            assert!(
                holds.iter().all(|&(claim, holds)| kind.claim() < claim || holds == Some(true)),
                "{kind:?} {}",
                plain.texts().join("\n")
            );
            let truth = atlas.distance(&ground.start()).filter(|distance| distance.is_finite());
            assert!(truth.is_none() || heuristic.estimate(&ground.start()).is_some());
            *exact.entry(kind.name()).or_insert(0) +=
                usize::from(truth > Some(0.0) && heuristic.estimate(&ground.start()) == truth);
        }
    }
    assert!(exact["pdb"] > exact["lmcut"] && exact["lmcut"] > exact["hmax"] && exact["hmax"] > 20, "{exact:?}");
}

fn atoms(conjunction: &Formula, binding: &[usize]) -> Vec<Atom> {
    let Formula::All(parts) = conjunction else { panic!("it is STRIPS") };
    let mut atoms = Vec::from_iter(
        parts.iter().filter_map(|part| if let Formula::Atom(atom) = part { Some(bound(atom, binding)) } else { None }),
    );
    atoms.sort();
    atoms.dedup();
    atoms
}

/// The relaxed cost of the goal by the actions that are `allowed`, where `join` gives that of two atoms.
fn relaxed_cost(task: &PlainTask, allowed: &[String], join: fn(u32, u32) -> u32) -> Option<f64> {
    let mut costs = BTreeMap::from_iter(task.init.iter().map(|atom| (atom.clone(), 0)));
    let of = |atoms: Vec<Atom>, costs: &BTreeMap<Atom, u32>| {
        atoms.iter().try_fold(0, |cost, atom| Some(join(cost, *costs.get(atom)?)))
    };
    let mut before = BTreeMap::new();
    while std::mem::replace(&mut before, costs.clone()) != costs {
        for (_, action, binding) in task.instances().filter(|(name, ..)| allowed.contains(name)) {
            let Some(cost) = of(atoms(&action.precondition, &binding), &costs) else { continue };
            for (atom, _) in action.effects[0].changes.iter().filter(|change| change.1) {
                let known = costs.entry(bound(atom, &binding)).or_insert(u32::MAX);
                *known = (cost + action.quarters).min(*known);
            }
        }
    }
    of(atoms(&task.goal, &binding(&[])), &costs).map(|quarters| f64::from(quarters) / 4.0)
}

#[test]
fn relaxed_estimates_agree_with_plain_ones_and_with_their_explanations() {
    let mut landmarks = 0;
    for Case { plain, task, .. } in cases(6, true).take(500) {
        let ground = ground(&task);
        if ground.is_unsolvable() {
            continue;
        }
        let names = |actions: &[u32]| Vec::from_iter(actions.iter().map(|&action| ground.action_name(action)));
        let all = names(&Vec::from_iter(0..ground.action_count() as u32));
        let [max, add, ff, cut] = [HeuristicKind::HMax, HeuristicKind::HAdd, HeuristicKind::HFf, HeuristicKind::LmCut]
            .map(|kind| heuristic(kind, &ground).estimate(&ground.start()));
        assert_eq!([max, add], [u32::max, u32::saturating_add].map(|join| relaxed_cost(&plain, &all, join)));
        assert!([max, cut, ff, add].is_sorted(), "{}", plain.texts().join("\n"));
        let unmet = atoms(&plain.goal, &binding(&[])).iter().filter(|atom| !plain.init.contains(atom)).count();
        assert_eq!(heuristic(HeuristicKind::GoalCount, &ground).estimate(&ground.start()), Some(unmet as f64));

        let Some(found) = ground.explain(&ground.start()) else {
            assert_eq!(max, None);
            continue;
        };
        assert_eq!(Some(ground.cost(&found.relaxed_plan)), ff);
        assert!(relaxed_cost(&plain, &names(&found.relaxed_plan), u32::max).is_some());
        assert_eq!(Some(found.landmarks.iter().map(|landmark| landmark.share).sum()), cut);
        for landmark in &found.landmarks {
            let others = Vec::from_iter(all.iter().filter(|name| !names(&landmark.actions).contains(name)).cloned());
            assert_eq!(relaxed_cost(&plain, &others, u32::max), None);
            landmarks += 1;
        }
        for action in 0..ground.action_count() as u32 {
            let shares = found
                .landmarks
                .iter()
                .filter(|landmark| landmark.actions.contains(&action))
                .map(|landmark| landmark.share);
            assert!(shares.sum::<f64>() <= ground.cost(&[action]));
        }
    }
    assert!(landmarks > 300, "{landmarks}");
}

#[test]
fn a_relaxed_plan_repeats_an_action_only_where_it_must() {
    let plan = |init: &str| {
        let text = format!(
            "(define (domain d) (:predicates (p) (q) (g))
               (:action tick :effect (and (p) (when (q) (g)))) (:action wind :precondition (p) :effect (q)))
             (define (problem e) (:init {init}) (:goal (and (p) (g))))"
        );
        let ground = ground(&Task::read(&text, &text).unwrap());
        written(&ground, &ground.explain(&ground.start()).unwrap().relaxed_plan)
    };
    assert_eq!([plan(""), plan("(q)")], ["(tick)\n(wind)\n(tick)", "(tick)"]);
}
