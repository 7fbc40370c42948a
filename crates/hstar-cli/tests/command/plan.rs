use serde_json::json;

use crate::Home;

/// With the example's two halves as domain.pddl and problem.pddl.
fn with_files(example: &str) -> Home {
    let home = Home::new();
    let text = home.run(&format!("plan example {example}")).exits(0).out;
    let (domain, problem) = text.split_at(text.find("(define (problem").unwrap());
    home.write("domain.pddl", domain);
    home.write("problem.pddl", problem);
    home.write("both.pddl", &text);
    home
}

#[test]
fn what_solve_prints_is_a_plan_that_verify_takes() {
    for (example, cost) in [("blocks", 6), ("8-puzzle", 26), ("sokoban", 8), ("river", 7)] {
        let home = with_files(example);
        let solved =
            home.run("plan solve domain.pddl problem.pddl").exits(0).prints(&format!("; cost {cost}, proved optimal"));
        home.write("plan.txt", solved.out);
        home.run("plan verify domain.pddl problem.pddl plan.txt --json")
            .exits(0)
            .has(json!({"valid": true, "cost": cost}));
        let quick = home.run("plan solve both.pddl --algorithm greedy").exits(0).prints("not proved optimal");
        home.feed(&format!("plan verify {example} -"), &quick.out).exits(0).prints("valid: ");
    }
    let wrong = Home::new().feed("plan verify river - --json", "(ferry wolf near far)\n(row far near)").exits(1);
    wrong.has(json!({"valid": false, "applied": 1, "line": 2, "condition": "(not (danger))"}));
}

#[test]
fn only_an_admissible_heuristic_proves_a_plan_cheapest() {
    let home = Home::new();
    let claims =
        [("hmax", true), ("max(lmcut,pdb)", true), ("hadd", false), ("goal_count", false), ("lmcut+pdb", false)];
    for (formula, is_optimal) in claims {
        home.run(&format!("plan solve sokoban --heuristic {formula} --json"))
            .exits(0)
            .has(json!({"optimal": is_optimal}));
    }
    for algorithm in ["ucs", "astar", "idastar", "anytime"] {
        home.run(&format!("plan solve river --algorithm {algorithm} --json")).has(json!({"cost": 7, "optimal": true}));
    }
    home.run("plan solve river --algorithm bidirectional").exits(2);
    home.run("plan solve 8-puzzle --node-limit 5").exits(1).prints("a plan costs at least");
    home.run("plan solve 8-puzzle --memory-limit 10KB").exits(1).prints("while the task was grounded");
}

#[test]
fn a_fault_names_its_file_and_a_hopeless_goal_its_cause() {
    let home = with_files("blocks");
    home.write("slip.pddl", home.read("problem.pddl").replace("(on c a)", "(on c)"));
    home.run("plan solve domain.pddl slip.pddl")
        .exits(2)
        .says("slip.pddl: line 5, column 23: \"on\" is declared with 2");
    home.run("plan solve problem.pddl domain.pddl").exits(2).says("problem.pddl: line 1, column 9: expected a domain");
    home.write("lost.pddl", home.read("problem.pddl").replace("(hand-empty)", ""));
    home.run("plan solve domain.pddl lost.pddl")
        .exits(1)
        .prints("; unsolvable: the goal needs (on a b); stack would add that");
    let both = home.run("plan solve blocks problem.pddl lost.pddl --json").exits(1).objects();
    assert_eq!([&both[0]["status"], &both[1]["problem"]], ["solved", "lost.pddl"]);
}

#[test]
fn it_explains_itself() {
    let home = Home::new();
    let later = home.run("plan explain blocks --after '(unstack c a)' --json").exits(0);
    assert!(later.objects()[0]["facts"].as_array().unwrap().contains(&json!("(holding c)")));
    home.run("plan explain blocks --after '(stack a b)'").exits(2).says("needs (holding a)");
    home.run("plan trace blocks --heuristic hmax").exits(0).prints("(holding c)");
    home.run("plan audit river --json").has(json!({"admissible": true, "exhaustive": true}));
    home.run("plan audit blocks --heuristic hadd --json").exits(1).has(json!({"admissible": false, "states": 22}));
    home.run("plan compare blocks").exits(0).prints("astar, pdb");
    home.run("plan solve blocks --without stack").exits(2).says("--without needs a predicate");
}

#[test]
fn a_check_that_would_take_hours_stops_at_its_time_limit() {
    let home = Home::new();
    let objects = String::from_iter((0..60).map(|number| format!(" o{number}")));
    home.write(
        "wide.pddl",
        format!(
            "(define (domain d) (:predicates (p ?a)) (:action make :parameters (?a) :effect (p ?a)))
             (define (problem q) (:domain d) (:objects {objects}) (:init)
               (:goal (forall (?a ?b ?c ?d ?e ?f ?g) (or (p ?a) (not (p ?a))))))"
        ),
    );
    home.feed("plan verify wide.pddl - --time-limit 0.05s", "").exits(2).says("while the plan was replayed");
}

#[test]
fn a_landmark_names_an_action_once() {
    let home = Home::new();
    home.write(
        "either.pddl",
        "(define (domain d) (:predicates (p) (q) (g))
           (:action win :precondition (or (p) (q)) :effect (g)) (:action a :effect (p)) (:action b :effect (q)))
         (define (problem e) (:domain d) (:init) (:goal (g)))",
    );
    let found = home.run("plan explain either.pddl --json").exits(0).objects();
    assert_eq!(found[0]["landmarks"][1]["actions"], json!(["(win)"]));
}

const ONE_WAY: &str = "(define (domain d) (:predicates (here) (there) (fetched) (bell))
    (:action go :precondition (here) :effect (and (there) (not (here))))
    (:action fetch :precondition (there) :effect (fetched)) (:action ring :effect (bell)))
  (define (problem p) (:init (here)) (:goal (and (here) (fetched))))";

#[test]
fn only_a_guessed_dead_end_casts_doubt_on_unsolvable() {
    let home = Home::new();
    home.write("way.pddl", ONE_WAY);
    for (heuristic, status) in
        [("goal_count", "unsolvable"), ("2*hff", "unsolvable"), ("hadd", "unsolvable"), ("1/zero", "gave-up")]
    {
        let command = format!("plan solve way.pddl --algorithm astar --heuristic {heuristic} --json");
        home.run(&command).exits(1).has(json!({"status": status}));
    }
    home.run("plan solve way.pddl --algorithm astar --heuristic ff").exits(2).says("did you mean hff?");
    home.run("plan audit way.pddl").exits(2).says("no plan, and so no true distance");
    let ended = home.run("plan explain way.pddl --after (go)").prints("hmax         inf").prints("dead end: the goal");
    assert!(!ended.out.contains("goal_count"));
    home.write("problem.pddl", "(define (problem p))");
    home.run("plan verify way.pddl problem.pddl").exits(2).says("give the plan's file");
    home.run("plan trace way.pddl --algorithm bfs").says("leaves out 1 action that can never help");
}

#[test]
fn costs_too_fine_for_the_tuned_proof_are_named() {
    let home = Home::new();
    home.write(
        "fine.pddl",
        "(define (domain d) (:predicates (at ?x) (next ?x ?y) (done))
           (:action go :parameters (?x ?y) :precondition (and (at ?x) (next ?x ?y))
             :effect (and (not (at ?x)) (at ?y) (increase (total-cost) 900)))
           (:action end :effect (and (done) (increase (total-cost) 0.333333))))
         (define (problem p) (:objects a b c d e f) (:init (at a) (next a b) (next b c) (next c d) (next d e) (next e f))
           (:goal (and (at f) (done))) (:metric minimize (total-cost)))",
    );
    home.run("plan solve fine.pddl").exits(1).prints("round the costs, or use the algorithm astar");
    home.run("plan solve fine.pddl --cost-limit 100 --json").has(json!({"status": "gave-up"}));
    for algorithm in ["astar", "greedy"] {
        home.run(&format!("plan solve fine.pddl --algorithm {algorithm} --json")).has(json!({"cost": 4500.333333}));
    }
}
