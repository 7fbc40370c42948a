use std::time::Duration;

use hstar::plan::{Strategy, Task};
use hstar::search::{Limits, Pause, Status};
use hstar::tiles::{Goal, Scrambler, Solver};
use oorandom::Rand32;

use crate::random::{Case, cases};
use crate::{BLOCKS, SUSSMAN, ground, written};

#[test]
fn seeded_tasks_cost_what_a_plain_search_finds() {
    let mut unsolvable = 0;
    for Case { plain, task, costs } in cases(1, false).take(1200).chain(cases(2, true).take(300)) {
        let least = costs
            .iter()
            .filter(|(state, _)| plain.is_goal(state))
            .map(|(_, &cost)| f64::from(cost) / 4.0)
            .reduce(f64::min);
        unsolvable += usize::from(least.is_none());
        let ground = ground(&task);
        for strategy in [Strategy::Optimal, Strategy::Blind, Strategy::Greedy] {
            let outcome = ground.solve(strategy, &Limits::none());
            let expected = if least.is_some() { Status::Solved } else { Status::Unsolvable };
            assert_eq!(outcome.status(), expected, "{strategy:?} {}", plain.texts().join("\n"));
            assert!(outcome.is_optimal() || strategy == Strategy::Greedy || least.is_none());
            assert!(!outcome.is_optimal() || outcome.cost() == least, "{}", plain.texts().join("\n"));
            if let Some(plan) = outcome.plan() {
                let verdict = task.verify(&written(&ground, plan), &Limits::none()).unwrap();
                assert_eq!(
                    (verdict.is_valid(), Some(verdict.cost)),
                    (true, outcome.cost()),
                    "{}",
                    plain.texts().join("\n")
                );
            }
        }
    }
    assert!((200..1000).contains(&unsolvable), "{unsolvable}");
}

#[test]
fn verifying_agrees_with_a_plain_replay() {
    let mut random = Rand32::new(3);
    for Case { plain, task, .. } in cases(3, false).take(200) {
        let mut state = plain.init.clone();
        let mut plan = String::new();
        for step in 0..4 {
            let verdict = task.verify(&plan, &Limits::none()).unwrap();
            assert_eq!((verdict.applied, verdict.is_valid()), (step, plain.is_goal(&state)));
            let mut successors = plain.successors(&state);
            for (name, ..) in plain.instances() {
                let applies = task.after(&verdict).verify(&name, &Limits::none()).unwrap().applied == 1;
                assert_eq!(applies, successors.iter().any(|successor| successor.0 == name));
            }
            if successors.is_empty() {
                break;
            }
            let (name, _, next) = successors.swap_remove(random.rand_range(0..successors.len() as u32) as usize);
            plan += &name;
            state = next;
        }
    }
}

fn puzzle(tiles: &[u16]) -> Task {
    let domain = "(define (domain tiles) (:predicates (at ?t ?c) (blank ?c) (beside ?a ?b))
        (:action slide :parameters (?t ?from ?to) :precondition (and (at ?t ?from) (blank ?to) (beside ?from ?to))
          :effect (and (at ?t ?to) (blank ?from) (not (at ?t ?from)) (not (blank ?to)))))";
    let all = |each: &dyn Fn(usize) -> String| String::from_iter((0..9).map(each));
    let beside = |a: usize, b: usize| {
        if (a % 3).abs_diff(b % 3) + (a / 3).abs_diff(b / 3) == 1 {
            format!("(beside c{a} c{b})")
        } else {
            String::new()
        }
    };
    let at = |tile, cell| if tile == 0 { format!("(blank c{cell})") } else { format!("(at t{tile} c{cell})") };
    let problem = format!(
        "(define (problem p) (:objects {}) (:init {}) (:goal (and {})))",
        all(&|n| format!("t{n} c{n} ")),
        all(&|cell| at(usize::from(tiles[cell]), cell) + &all(&|other| beside(cell, other))),
        all(&|cell| at(cell, cell))
    );
    Task::read(domain, &problem).unwrap()
}

/// These are hard enough for pattern databases to join in.
#[test]
fn eight_puzzles_take_as_many_moves_as_the_tile_solver_finds() {
    let mut scrambler = Scrambler::new("3x3".parse().unwrap(), &Goal::BlankFirst, 1).unwrap();
    for board in (0..12).map(|_| scrambler.random()) {
        let moves = Solver::new().solve(&board, &Goal::BlankFirst, &Limits::none()).unwrap().cost();
        let outcome = ground(&puzzle(board.tiles())).solve(Strategy::Optimal, &Limits::none());
        assert_eq!(outcome.cost(), moves.map(f64::from));
        assert!(moves < Some(20) || outcome.heuristic().unwrap().contains("pdb"));
    }
    assert_eq!(
        ground(&puzzle(&[0, 2, 1, 3, 4, 5, 6, 7, 8])).solve(Strategy::Optimal, &Limits::none()).status(),
        Status::Unsolvable
    );
}

#[test]
fn limits_stop_a_search_and_leave_a_true_bound() {
    let ground = ground(&puzzle(&[7, 2, 4, 5, 0, 6, 8, 3, 1]));
    for strategy in [Strategy::Optimal, Strategy::Blind, Strategy::Greedy] {
        let stopped = [
            (Limits::none().expansions(9), Status::Paused(Pause::Expansions)),
            (Limits::none().time(Duration::ZERO), Status::Paused(Pause::Time)),
            (Limits::none().memory(1000), Status::Paused(Pause::Memory)),
            (Limits::none().cost(25), Status::GaveUp),
        ];
        for (limits, status) in stopped {
            let outcome = ground.solve(strategy, &limits);
            assert_eq!(outcome.status(), status, "{strategy:?}");
            assert!(
                outcome.lower_bound().unwrap() <= 26.0
                    && outcome.stats().expanded <= limits.expansion_limit().unwrap_or(u64::MAX)
            );
        }
    }
    assert_eq!(ground.solve(Strategy::Optimal, &Limits::none().cost(26)).cost(), Some(26.0));
}

#[test]
fn grounding_is_refused_before_it_outgrows_the_limits() {
    let domain = "(define (domain d) (:predicates (p ?a ?b ?c ?d ?e ?f))
        (:action a :parameters (?a ?b ?c ?d ?e ?f) :effect (p ?a ?b ?c ?d ?e ?f)))";
    let objects = String::from_iter((0..200).map(|number| format!("o{number} ")));
    let task = Task::read(domain, &format!("(define (problem p) (:objects {objects}) (:init) (:goal (and)))")).unwrap();
    assert_eq!(task.ground(&Limits::none().memory(10 << 20)).err(), Some(Pause::Memory));
    assert_eq!(task.ground(&Limits::none().time(Duration::ZERO)).err(), Some(Pause::Time));
}

#[test]
fn a_goal_that_cannot_be_reached_is_traced_to_its_cause() {
    let obstacle =
        |from, to| ground(&Task::read(BLOCKS, &SUSSMAN.replace(from, to)).unwrap()).obstacle().unwrap().to_owned();
    assert_eq!(obstacle("(on b c)", "(on a c)"), "the goal needs (on a b) and (on a c), which are never true together");
    assert!(
        obstacle("(on a floor)", "")
            .starts_with("the goal needs (on a b); move would add that, but needs (on a ?from)")
    );
    assert_eq!(
        obstacle("(on b c)", "(not (clear floor))"),
        "the goal needs (not (clear floor)), which no actions can make true"
    );
    assert_eq!(
        obstacle("(on b c)", "(on floor a)"),
        "the goal needs (on floor a), which is not in :init and which no action adds"
    );
}

#[test]
fn a_plan_is_read_as_planners_write_it_and_its_first_fault_is_named() {
    let task = Task::read(BLOCKS, SUSSMAN).unwrap();
    let verify = |plan| task.verify(plan, &Limits::none());
    let forms = [
        "(move c a floor)\n(move b floor c)\n(move a floor b)\n; cost = 3 (unit cost)\n",
        "0.000: (MOVE C A FLOOR) [1.000]\r\n1.000: (move b floor c) [1]\r\n2.000: (move a floor b)",
        "step 0: MOVE C A FLOOR\n     1: MOVE B FLOOR C\n     2: MOVE A FLOOR B",
        "1. (move c a floor)\n2. (move b floor c)\n3. (move a floor b)",
        "move(c, a, floor)\nmove(b,floor,c) move(a, floor, b)",
    ];
    forms.into_iter().for_each(|plan| assert!(verify(plan).unwrap().is_valid(), "{plan}"));
    let flaw = verify("(move b floor c)\n\n(move a floor b)").unwrap().flaw.unwrap();
    assert_eq!((flaw.line, &*flaw.reason), (Some(3), "step 2, (move a floor b), needs (clear a), which is false"));
    assert_eq!(verify("").unwrap().flaw.unwrap().condition.as_deref(), Some("(on a b)"));
    assert!(verify("(move floor a b)").unwrap().flaw.unwrap().reason.ends_with("of the type block for ?b"));
    let faults = [
        ("(mvoe c a b)", "did you mean \"move\"?"),
        ("(move c a)", "takes 3 arguments"),
        ("(move c a", "on one line"),
        ("2: (move c a b)\n1: (move c b a)", "in order"),
    ];
    faults.into_iter().for_each(|(plan, cause)| assert!(verify(plan).unwrap_err().cause().contains(cause), "{plan}"));
}
