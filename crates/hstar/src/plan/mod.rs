//! Classical planning: describe a problem in PDDL, and hstar derives the heuristic.
//!
//! ```
//! use hstar::plan::{Strategy, Task};
//! use hstar::search::Limits;
//!
//! let domain = "(define (domain lamps) (:predicates (lit ?x))
//!                 (:action light :parameters (?x) :precondition (not (lit ?x)) :effect (lit ?x)))";
//! let problem = "(define (problem two) (:domain lamps) (:objects a b) (:init (lit a)) (:goal (and (lit a) (lit b))))";
//! let task = Task::read(domain, problem)?;
//! let ground = task.ground(&Limits::none()).expect("there is no limit");
//! let outcome = ground.solve(Strategy::Optimal, &Limits::none());
//! let plan = Vec::from_iter(outcome.plan().expect("there is one").iter().map(|&action| ground.action_name(action)));
//! assert_eq!(plan, ["(light b)"]);
//! assert!(outcome.is_optimal() && task.verify(&plan.join("\n"), &Limits::none())?.is_valid());
//! # Ok::<(), hstar::plan::Diagnostic>(())
//! ```
//!
//! A [`GroundTask`] is also a [`Problem`](crate::search::Problem), so with a [`PlanHeuristic`] it goes before any algorithm
//! of [`search`](crate::search).

mod diagnostic;
mod ground;
mod heuristics;
mod lifted;
mod lists;
mod meter;
mod model;
mod pairs;
mod read;
mod relax;
mod solver;
mod space;
mod units;
mod verify;

pub use diagnostic::{Diagnostic, Source};
pub use heuristics::{Explanation, HeuristicKind, Landmark, PlanHeuristic};
pub use lifted::Task;
pub use solver::{Outcome, Strategy};
pub use space::{GroundTask, State};
pub use verify::{Flaw, Verdict};
