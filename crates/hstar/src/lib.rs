//! Heuristic search that is fast and says what it has proved.
//!
//! ```
//! let found = hstar::astar(1u32, |&n| [(n + 1, 1), (n * 2, 1)], |_| 0, |&n| n == 100)?;
//! assert_eq!(found.map(|solution| solution.cost()), Some(8));
//! # Ok::<(), hstar::search::Error>(())
//! ```
//!
//! [`search`] has every algorithm, for state spaces of your own, and [`tiles`] solves sliding-tile puzzles. The library
//! never prints, exits or handles signals.
//!
//! | Feature | Adds |
//! |---|---|
//! | `tiles` | sliding-tile puzzles |
//! | `threads` | work on more than one core |
//! | `files` | the table cache, and decoding text files |
//!
//! All are on by default. No clock is read unless a time limit or timing is asked for.

mod hints;
#[cfg(feature = "tiles")]
mod parallel;
pub mod search;
#[cfg(feature = "tiles")]
mod simd;
#[cfg(feature = "files")]
pub mod text;
#[cfg(feature = "tiles")]
pub mod tiles;

pub use search::closures::{astar, bfs, dfs, dijkstra, distances, greedy, idastar};
