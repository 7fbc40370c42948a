//! Checks a heuristic against true distances.
//!
//! ```
//! use hstar::audit::audit;
//! use hstar::search::{Claim, FnHeuristic, Limits, Search};
//!
//! // Count up to 20 in steps of 1 or 5. The heuristic forgets about the steps of 5.
//! let steps = |&n: &u32| [n + 1, n + 5].into_iter().filter(|&next| next <= 20).map(|next| (next, 1u32));
//! let problem = Search::from_fns(0, steps, |&n| n == 20).into_problem();
//! let found = audit(&problem, &FnHeuristic::new(Claim::Unknown, |&n: &u32| 20 - n), &Limits::none())?;
//! assert_eq!(found.admissible(), Some(false), "{found}");
//! assert_eq!(found.overestimates.nearest.map(|witness| witness.state), Some(15));
//! # Ok::<(), hstar::search::Error>(())
//! ```
//!
//! An [`Atlas`] holds the true distances, so that many heuristics can be checked and compared on it.

mod atlas;
mod check;
mod findings;
mod sample;

use std::hash::Hash;

pub use atlas::Atlas;
pub use findings::{Audit, Band, Cases, Dominance, Fall, Trap, Witness};

use crate::search::{Error, Heuristic, Limits, Problem};

/// Checks `heuristic` on every state that the start leads to, if there are at most two million and they fit in `limits`.
/// Otherwise it checks a [sample](Atlas::sampled), which can find faults but prove nothing. It fails
/// if the limits leave no state to check.
pub fn audit<P, H>(problem: &P, heuristic: &H, limits: &Limits) -> Result<Audit<P::State>, Error>
where
    P: Problem<State: Eq + Hash>,
    H: Heuristic<P::State, P::Cost>,
{
    Atlas::new(problem, limits)?.audit(heuristic)
}
