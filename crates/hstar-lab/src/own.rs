//! Methods by name, on a space that a front supplies.

use std::hash::Hash;

use hstar::audit::Atlas;
use hstar::search::{Heuristic, KnownGoals, Limits, Observer, Problem, Reversible, Search};

pub use crate::run::AnyRun;
use crate::{Algorithm, Method, MethodError, audit, run};

/// The method that [`start`] runs, with A* for `auto`; or why it makes no sense. Its formulas are only labels.
pub fn checked(method: &Method) -> Result<Method, MethodError> {
    let method = method.checked_without_jumps()?;
    Ok(Method {
        algorithm: if method.algorithm == Algorithm::Auto { Algorithm::AStar } else { method.algorithm },
        ..method
    })
}

/// Starts a search. Only a bidirectional one lists the goals, steps backward or uses the second heuristic, and only a
/// method that has a score calls `score`, with a state, its g and its h.
pub fn start<'a, P, H>(
    method: &Method,
    problem: P,
    [forward, backward]: [H; 2],
    score: impl Fn(&P::State, f64, f64) -> f64 + 'a,
    observer: Box<dyn Observer<P::State, P::Action, f64> + 'a>,
) -> Result<AnyRun<'a, P::State, P::Action>, MethodError>
where
    P: KnownGoals<Cost = f64, State: Eq + Hash> + Reversible + 'a,
    H: Heuristic<P::State, f64> + 'a,
{
    Ok(run::start(&checked(method)?, Search::new(problem).heuristic(forward).observer(observer), backward, score)?)
}

/// Audits the first of `heuristics` on the states that the start leads to, and compares it with the others. They go
/// with `titles`, and `name` writes a state.
pub fn audit<P: Problem<Cost = f64, State: Eq + Hash>>(
    problem: &P,
    (titles, heuristics): (&[String], &[impl Heuristic<P::State, f64>]),
    limits: &Limits,
    name: impl Fn(&P::State) -> String,
) -> Result<audit::Report, MethodError> {
    audit::Report::new(
        &Atlas::new(problem, limits)?,
        (titles, heuristics),
        (String::new(), Some(problem.start())),
        name,
    )
}
