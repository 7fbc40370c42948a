//! Heuristic search that is fast and says what it has proved.
//!
//! ```
//! let found = hstar::astar(1u32, |&n| [(n + 1, 1), (n * 2, 1)], |_| 0, |&n| n == 100)?;
//! assert_eq!(found.map(|solution| solution.cost()), Some(8));
//! # Ok::<(), hstar::search::Error>(())
//! ```
//!
//! [`search`] has every algorithm, for state spaces of your own, and [`local`] those that need no path. [`tiles`] solves
//! sliding-tile puzzles, and [`grid`] and [`graph`] find cheapest paths. The library never prints, exits or handles signals.
//!
//! | Feature | Adds |
//! |---|---|
//! | `tiles` | sliding-tile puzzles |
//! | `grid` | paths on grids |
//! | `graph` | routes in weighted graphs |
//! | `plan` | planning from PDDL |
//! | `audit` | checking heuristics against true distances |
//! | `game` | two-player games |
//! | `queens` | N-queens |
//! | `threads` | work on more than one core |
//! | `simd` | vector instructions, chosen at run time; `tiles` turns it on |
//! | `cache` | keeping tables on disk between runs; `files` turns it on |
//! | `files` | reading text files: boards, maps, graphs and checkpoints |
//! | `images` | grids from PNG and PGM images and from ROS maps |
//!
//! All but `plan` are on by default. No clock is read but for a time limit, for timing that is asked for, and for checkpoints
//! and campaigns, so the rest runs in WebAssembly as it is. For those, see [`clock`].

#[cfg(feature = "audit")]
pub mod audit;
#[cfg(feature = "cache")]
#[cfg_attr(not(feature = "tiles"), expect(dead_code, reason = "only tiles store tables"))]
pub mod cache;
pub mod clock;
#[cfg(feature = "game")]
pub mod game;
#[cfg(feature = "graph")]
pub mod graph;
#[cfg(feature = "grid")]
pub mod grid;
#[doc(hidden)]
pub mod hints;
pub mod local;
#[doc(hidden)]
pub mod message;
#[doc(hidden)]
#[cfg_attr(not(feature = "tiles"), expect(dead_code, reason = "only tiles use all of it"))]
pub mod parallel;
#[cfg(feature = "plan")]
pub mod plan;
#[cfg(feature = "queens")]
pub mod queens;
#[cfg(any(feature = "grid", feature = "graph", feature = "audit"))]
#[cfg_attr(not(all(feature = "grid", feature = "graph")), allow(unused, reason = "each user needs only a part"))]
mod routing;
pub mod search;
#[cfg(feature = "simd")]
#[cfg_attr(not(all(feature = "tiles", feature = "grid")), allow(unused, reason = "tiles and grids each use a part"))]
mod simd;
#[cfg(feature = "files")]
pub mod text;
#[cfg(feature = "tiles")]
pub mod tiles;
#[doc(hidden)]
pub mod tolerance;
#[cfg(feature = "cache")]
#[doc(hidden)]
pub mod whole_file;
#[doc(hidden)]
pub mod words;

pub use search::closures::{astar, bfs, dfs, dijkstra, distances, greedy, idastar};
