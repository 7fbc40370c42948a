use hstar::plan::{Source, Strategy, Task};
use hstar::search::Limits;

use crate::{BLOCKS, SUSSMAN, ground};

/// With `from` changed in whichever file has it.
fn changed(from: &str, to: &str) -> [String; 2] {
    assert!(BLOCKS.contains(from) != SUSSMAN.contains(from), "{from}");
    [BLOCKS, SUSSMAN].map(|text| text.replacen(from, to, 1))
}

fn cost(domain: &str, problem: &str) -> Option<f64> {
    ground(&Task::read(domain, problem).unwrap()).solve(Strategy::Optimal, &Limits::none()).cost()
}

#[test]
fn files_as_people_save_them_are_the_same_task() {
    let forms: [fn(&str) -> String; 6] = [
        |text| text.to_uppercase(),
        |text| format!("\u{feff}; a comment (\r\n{}\r\n\u{1a}", text.replace('\n', " ; é)\r\n")),
        |text| text.replace('\n', " ; old\r"),
        |text| text.replace(' ', "\u{a0}\t").replace("-\u{a0}\t", "-"),
        |text| format!("(in-package \"PDDL\")\n{}", text.replace(" (", "(").replace(" ?", "?")),
        |_| format!("{SUSSMAN}\n{BLOCKS}"),
    ];
    forms.into_iter().for_each(|form| assert_eq!(cost(&form(BLOCKS), &form(SUSSMAN)), Some(3.0), "{}", form(BLOCKS)));
}

#[test]
fn a_slip_gets_its_place_and_its_cure() {
    let slips = [
        ("(on c a)", "(on c)", "line 3, column 36 of the problem: \"on\" is declared with 2 arguments, but has 1 here"),
        ("(on c a)", "(on c d)", "column 42 of the problem: the object \"d\" is unknown; declare it in :objects"),
        ("(on c a)", "(on c, a)", "no commas"),
        (
            "(clear ?b)",
            "(claer ?b)",
            "line 5, column 38 of the domain: the predicate \"claer\" is unknown; did you mean \"clear\"?",
        ),
        ("(clear ?b)", "(clear ?x)", "the variable \"?x\" is unknown; declare it in :parameters"),
        ("(clear ?b)", "(clear ?b - block)", "types belong only where a name is declared"),
        ("(clear ?b)", "(clear ?b", "line 5, column 19 of the domain: this ( is still open at the :effect on line 6"),
        ("(= ?from ?to)))", "(= ?from ?to))))", "opens on line 4 and closes on line 5; there is one ) too many"),
        (
            "(clear floor))",
            "(clear floor)",
            "line 3, column 3 of the problem: this ( is still open at the :goal on line 4",
        ),
        ("(on b c))))", "(on b c)))", "line 1, column 1 of the problem: this ( is never closed"),
        ("(on b c))))", "(on b c)))))", "this ) closes nothing"),
        ("(and (on a b) (on b c))", "(on a b) (on b c)", "join several with (and ...)"),
        (":precondition", ":preconditions", "did you mean \":precondition\"?"),
        (":typing", ":typeing", "did you mean \":typing\"?"),
        ("c - block", "c - blok", "the type \"blok\" is unknown; did you mean \"block\"?"),
        ("c - block", "c- block", "write a space before the -"),
        ("(?b - block ?from", "(?b-block ?from", "\"?b-block\" is one name"),
        ("?from ?to - place", "?from ?from - place", "\"?from\" is declared twice"),
        ("(clear ?from)", "(or (clear ?from))", "or is not allowed here"),
        ("(on c a)", "(on c a) (not (on c a))", "also given as true"),
    ];
    let refused = [
        ("(:action", "(:durative-action", "durative actions are not supported"),
        ("(clear ?b)", "(> (fuel) 1)", "numeric fluents"),
        ("(clear ?from)", "(increase (fuel) 1)", ":numeric-fluents are not supported"),
        ("(clear ?from)", "(oneof (clear ?from))", "uncertain effects"),
        ("(clear ?from)", "(increase (total-cost) -1)", "a number of 0 or more"),
        ("(clear ?from)", "(increase (total-cost) 0.1234567)", "up to 6 digits"),
        ("(not (clear ?to))", "(increase (total-cost) 1)", "a cost inside when or forall"),
        ("(on a b)", "(preference p (on a b))", "preferences are not supported"),
        ("(on c a)", "(at 5 (on c a))", "timed initial literals"),
        ("(:goal", "(:metric maximize (total-cost)) (:goal", "the only metric"),
        ("(:goal", "(:constraints (always (on a b))) (:goal", "constraints on the whole plan"),
        ("(:action", "(:derived (clear ?p) (not (clear ?p))) (:action", "negate one another in a circle"),
        ("(:action", "(:derived (clear ?p) (= ?p floor)) (:action", "this predicate is derived"),
        ("(on a b)", &"(not ".repeat(100_000), "brackets nest over 128 deep"),
    ];
    for (from, to, cause) in slips.into_iter().chain(refused) {
        let [domain, problem] = changed(from, to);
        let error = Task::read(&domain, &problem).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let swapped = Task::read(SUSSMAN, BLOCKS).unwrap_err();
    assert!(swapped.file() == Source::Domain && swapped.cause().contains("give the domain first"));
}

#[test]
fn what_has_a_meaning_but_looks_wrong_gets_a_note() {
    assert!(Task::read(BLOCKS, SUSSMAN).unwrap().notes().is_empty());
    let doubts = [
        ("(:domain blocks)", "(:domain bricks)", "another domain"),
        ("(on c a)", "(on c a) (on floor a)", "\"floor\" is not of the type block"),
        ("(clear ?from)", "(clear ?from) (increase (total-cost) 5)", "so each action costs 1"),
        ("(:goal", "(:metric minimize (total-cost)) (:goal", "every plan costs 0"),
        ("(clear ?b)", "(clear ?b) (or (clear a) (clear floor))", "\"a\" is an object of the problem"),
    ];
    for (from, to, note) in doubts {
        let [domain, problem] = changed(from, to);
        assert!(Task::read(&domain, &problem).unwrap().notes()[0].cause().contains(note), "{note}");
    }
}

#[test]
fn costs_come_from_functions_and_an_action_without_one_cannot_be_applied() {
    let domain = "(define (domain roads) (:types town port - place) (:predicates (at ?p - (either town port)))
        (:functions (total-cost) (toll ?a ?b - place) - number)
        (:action go :parameters (?a ?b - (either town port)) :precondition (at ?a)
          :effect (and (not (at ?a)) (at ?b) (increase (total-cost) (toll ?a ?b)) (increase (total-cost) 0.1))))";
    let problem = "(define (problem p) (:objects a b - town c - port) (:goal (at c)) (:metric minimize (total-cost))
        (:init (at a) (= (total-cost) 0) (= (toll a b) 0.1) (= (toll b c) 0) (= (toll a c) 0.25)))";
    assert_eq!(cost(domain, problem), Some(0.3));
    let task = Task::read(domain, problem).unwrap();
    assert!(ground(&task).notes()[0].starts_with("(toll a a) has no value"));
    assert!(task.verify("(go a a)", &Limits::none()).unwrap().flaw.unwrap().reason.ends_with("which has no value"));
}
