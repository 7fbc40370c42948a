//! Planning, through the public interface.

mod heuristics;
mod plain;
mod published;
mod random;
mod reading;
mod slips;
mod solving;

use hstar::plan::{GroundTask, Task};
use hstar::search::Limits;

const BLOCKS: &str = "(define (domain blocks) (:requirements :typing)
  (:types block table - place) (:constants floor - table)
  (:predicates (on ?b - block ?p - place) (clear ?p - place))
  (:action move :parameters (?b - block ?from ?to - place)
    :precondition (and (on ?b ?from) (clear ?b) (clear ?to) (not (= ?b ?to)) (not (= ?from ?to)))
    :effect (and (on ?b ?to) (clear ?from) (not (on ?b ?from))
                 (when (not (= ?to floor)) (not (clear ?to))))))";
const SUSSMAN: &str = "(define (problem sussman) (:domain blocks)
  (:objects a b c - block)
  (:init (on a floor) (on b floor) (on c a) (clear b) (clear c) (clear floor))
  (:goal (and (on a b) (on b c))))";

fn ground(task: &Task) -> GroundTask {
    task.ground(&Limits::none()).unwrap()
}

fn written(ground: &GroundTask, plan: &[u32]) -> String {
    Vec::from_iter(plan.iter().map(|&action| ground.action_name(action))).join("\n")
}
