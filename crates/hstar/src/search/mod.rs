//! Search in a state space of your own.
//!
//! For a quick answer, call [`astar`](crate::astar) or one of its siblings with closures. For anything more, describe
//! the problem, give it to a [`Search`], and pick an algorithm:
//!
//! ```
//! use hstar::search::{BestFirst, Claim, Guarantee, Limits, Problem, Search, Space, Successors};
//!
//! struct Count {
//!     target: u32,
//! }
//!
//! impl Space for Count {
//!     type State = u32;
//!     type Action = &'static str;
//!     type Cost = f64;
//!
//!     fn successors(&self, &n: &u32, out: &mut Successors<'_, u32, &'static str, f64>) {
//!         out.push("add 1", n + 1, 1.0);
//!         out.push("add 10", n + 10, 2.5);
//!     }
//! }
//!
//! impl Problem for Count {
//!     fn start(&self) -> u32 {
//!         0
//!     }
//!
//!     fn is_goal(&self, &n: &u32) -> bool {
//!         n == self.target
//!     }
//! }
//!
//! let outcome = Search::new(Count { target: 32 })
//!     .heuristic_fn(|&n| 0.25 * f64::from(32u32.saturating_sub(n)))
//!     .claim(Claim::Consistent)
//!     .solve(BestFirst::astar(), &Limits::none().expansions(1_000_000))?;
//! assert_eq!((outcome.cost(), outcome.guarantee()), (Some(9.5), Guarantee::Optimal));
//! # Ok::<(), hstar::search::Error>(())
//! ```
//!
//! | Algorithm | Methods | Needs |
//! |---|---|---|
//! | [`BestFirst`] | breadth-first, depth-first, random, uniform-cost, greedy, A*, weighted, anytime, any score | [`Problem`] |
//! | [`Deepening`] | IDA*, iterative deepening | [`Problem`] |
//! | [`InPlaceIdaStar`] | IDA* without copying states | [`InPlace`], [`Incremental`] |
//! | [`Bidirectional`] | optimal search from both ends | [`Reversible`], [`KnownGoals`] |
//! | [`Beam`] | beam search | [`Problem`] |
//! | [`HillClimb`] | strict, or with a visited set and lookahead | [`Problem`] |
//! | [`Search::distances_from`] | from one state to all | [`Space`] |
//! | [`Search::all_optimal`] | counts and lists all cheapest paths | [`Problem`] |
//!
//! [`Search::start`] gives a [`Run`] that can be stepped, paused and resumed. Every search is deterministic.

mod all_optimal;
mod beam;
mod best_first;
mod bidirectional;
#[cfg_attr(not(feature = "tiles"), expect(dead_code, reason = "only tiles share limits among threads"))]
mod budget;
mod builder;
pub(crate) mod closures;
mod conventions;
mod cost;
mod deepening;
mod distances;
mod error;
mod heuristic;
mod hill_climb;
mod limits;
pub(crate) mod memory;
mod names;
mod observer;
mod options;
mod outcome;
pub(crate) mod pacer;
mod progress;
mod run;
mod score;
mod space;
mod status;
mod trail;

pub use crate::hints::prefetch;
pub use all_optimal::{OptimalPaths, PathCount, Paths};
pub use beam::Beam;
pub use best_first::BestFirst;
pub use bidirectional::Bidirectional;
#[cfg_attr(not(any(feature = "tiles", feature = "plan")), expect(unused_imports))]
pub(crate) use budget::Budget;
pub use builder::{Algorithm, Search};
pub use closures::FnProblem;
#[doc(hidden)]
pub use conventions::{Convention, WithConvention};
pub use cost::Cost;
pub use deepening::{Deepening, InPlaceIdaStar};
pub use distances::Distances;
pub use error::{Error, ErrorKind};
pub use heuristic::{Claim, FnHeuristic, Heuristic, Incremental, Recompute, Zero};
pub use hill_climb::HillClimb;
pub use limits::{CancelToken, Limits};
pub use memory::{Dense, Hashed, Store, Workspace};
pub use names::Name;
pub use observer::{Event, EventKind, FnObserver, Node, Observer};
pub use options::{Duplicates, GoalTest, Ties};
pub use outcome::{Guarantee, Outcome, Solution};
pub use run::Run;
pub use score::{FnScore, Score};
pub use space::{InPlace, Indexed, KnownGoals, Problem, Reversible, Space, Successors};
pub use status::{Pause, Reason, Stats, Status};
