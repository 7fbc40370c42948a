//! Heuristic search that is fast and says what it has proved.
//!
//! ```
//! let found = hstar::astar(1u32, |&n| [(n + 1, 1), (n * 2, 1)], |_| 0, |&n| n == 100)?;
//! assert_eq!(found.map(|solution| solution.cost()), Some(8));
//! # Ok::<(), hstar::search::Error>(())
//! ```
//!
//! [`search`] has every algorithm, for state spaces of your own. [`tiles`] solves sliding-tile puzzles, and [`grid`] and
//! [`graph`] find cheapest paths. The library never prints, exits or handles signals.
//!
//! | Feature | Adds |
//! |---|---|
//! | `tiles` | sliding-tile puzzles |
//! | `grid` | paths on grids |
//! | `graph` | routes in weighted graphs |
//! | `audit` | checking heuristics against true distances |
//! | `game` | two-player games |
//! | `threads` | work on more than one core |
//! | `files` | the table cache, and reading text files: boards, maps and graphs |
//! | `images` | grids from PNG and PGM images and from ROS maps |
//!
//! All are on by default. No clock is read but for a time limit, for timing that is asked for, and for checkpoints
//! and campaigns, so the rest runs in WebAssembly.

#[cfg(feature = "audit")]
pub mod audit;
#[cfg(feature = "game")]
pub mod game;
#[cfg(feature = "graph")]
pub mod graph;
#[cfg(feature = "grid")]
pub mod grid;
mod hints;
#[cfg(feature = "tiles")]
mod parallel;
#[cfg(any(feature = "grid", feature = "graph"))]
#[cfg_attr(not(all(feature = "grid", feature = "graph")), expect(dead_code, reason = "each domain uses a part"))]
mod routing;
pub mod search;
#[cfg(feature = "tiles")]
mod simd;
#[cfg(feature = "files")]
pub mod text;
#[cfg(feature = "tiles")]
pub mod tiles;
#[doc(hidden)]
pub mod words;

pub use search::closures::{astar, bfs, dfs, dijkstra, distances, greedy, idastar};
