//! Students' slips, each made once in a task that is right without it.

use hstar::plan::Task;
use hstar::search::Limits;

const TASK: &str = "(define (domain balls) (:types room ball)
  (:predicates (at ?b - ball ?r - room) (robot ?r - room) (hold ?b - ball) (free) (locked) (lit))
  (:action move :parameters (?from ?to - room)
    :precondition (and (robot ?from) (not (locked)))
    :effect (and (not (robot ?from)) (robot ?to)))
  (:action pick :parameters (?b - ball ?r - room)
    :precondition (and (at ?b ?r) (robot ?r) (free))
    :effect (and (hold ?b) (not (at ?b ?r)) (not (free))))
  (:action drop :parameters (?b - ball ?r - room)
    :precondition (and (hold ?b) (robot ?r))
    :effect (and (when (lit) (at ?b ?r)) (free) (not (hold ?b)))))
(define (problem two) (:domain balls) (:objects r1 r2 - room b1 b2 - ball)
  (:init (robot r1) (free) (lit) (at b1 r1) (at b2 r1))
  (:goal (forall (?b - ball) (at ?b r2))))";

fn slipped(right: &str, wrong: &str) -> Result<Task, String> {
    assert_eq!(TASK.matches(right).count(), 1, "{right}");
    let text = TASK.replace(right, wrong);
    Task::read(&text, &text).map_err(|error| error.to_string())
}

#[test]
fn a_slip_in_writing_gets_its_own_advice() {
    for (right, wrong, advice) in [
        ("(robot ?to)", "(robot to)", "did you mean \"?to\"?"),
        ("r2 - room", "r2-room", "\"r2-room\" is one name, so put spaces"),
        ("r2 - room", "r2 – room", "this dash is not the - of a keyboard"),
        ("(not (locked))", "(!= ?from ?to)", "write (not (= ?a ?b))"),
        ("(not (locked))", "(when (lit) (free))", "conditions have imply"),
        ("(when (lit)", "(imply (lit)", "effects have when"),
        ("(not (robot ?from))", "(not robot ?from)", "an atom needs brackets of its own"),
    ] {
        let error = slipped(right, wrong).unwrap_err();
        assert!(error.contains(advice), "{error}");
    }
}

#[test]
fn what_the_start_lacks_is_named() {
    let obstacle = |right, wrong| {
        slipped(right, wrong).unwrap().ground(&Limits::none()).unwrap().obstacle().unwrap_or("none").to_owned()
    };
    assert_eq!(obstacle("(free) (lit)", "(lit) (free)"), "none");
    for (right, wrong, cause) in [
        (
            "(free) (lit)",
            "(lit)",
            "needs (free), which is not in :init; drop would add that, but needs (hold ?b) in turn",
        ),
        ("(at b2 r1)", "", "needs (at b2 ?r), which is not in :init; drop would add that, but needs (hold b2) in turn"),
        (
            "(robot r1)",
            "",
            "needs (robot ?r), which is not in :init; move would add that, but needs (robot ?from) in turn",
        ),
        ("(free) (lit)", "(free)", "needs (lit), which is not in :init and which no action adds"),
        (
            "(free) (lit)",
            "(free) (lit) (locked)",
            "needs (not (locked)), though :init has that atom and no action deletes it",
        ),
    ] {
        let found = obstacle(right, wrong);
        assert!(found.starts_with("the goal needs (at b") && found.ends_with(cause), "{found}");
    }
}

#[test]
fn a_cycle_of_types_gets_a_note() {
    let notes =
        |types| Vec::from_iter(slipped("(:types room ball)", types).unwrap().notes().iter().map(ToString::to_string));
    assert_eq!(notes("(:types room ball - object)"), [""; 0]);
    assert!(
        notes("(:types room - ball ball - room)")[0].contains("\"ball\" and \"room\" are each a kind of the other")
    );
}

#[test]
fn a_goal_behind_a_door_is_traced_to_the_key() {
    let domain = "(define (domain vault)
      (:predicates (in ?r) (at ?i ?r) (has ?i) (door ?d ?a ?b) (shut ?d) (opens ?k ?d))
      (:action go :parameters (?d ?a ?b) :precondition (and (in ?a) (door ?d ?a ?b) (not (shut ?d)))
        :effect (and (not (in ?a)) (in ?b)))
      (:action take :parameters (?i ?r) :precondition (and (in ?r) (at ?i ?r)) :effect (and (has ?i) (not (at ?i ?r))))
      (:action put :parameters (?i ?r) :precondition (and (in ?r) (has ?i)) :effect (and (at ?i ?r) (not (has ?i))))
      (:action open :parameters (?d ?k) :precondition (and (has ?k) (opens ?k ?d)) :effect (not (shut ?d))))";
    let obstacle = |key: &str| {
        let problem = format!(
            "(define (problem p) (:domain vault) (:objects hall safe gate key gold)
             (:init (in hall) (door gate hall safe) (door gate safe hall) (shut gate) (at gold safe) {key})
             (:goal (at gold hall)))"
        );
        Task::read(domain, &problem).unwrap().ground(&Limits::none()).unwrap().obstacle().unwrap_or("none").to_owned()
    };
    assert_eq!(obstacle("(at key hall) (opens key gate)"), "none");
    let way = "needs (in safe); go would give that, but needs (not (shut gate)); open would give that, but needs";
    for (key, cause) in [
        ("(at key hall)", "(opens ?k gate), which is not in :init and which no action adds"),
        ("(at key safe) (opens key gate)", "(has key); take would give that, but needs (in safe) in turn"),
    ] {
        let found = obstacle(key);
        assert!(found.ends_with(&format!("{way} {cause}")), "{found}");
    }
}
