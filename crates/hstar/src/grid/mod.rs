//! Cheapest paths on grids, in four or eight directions, with walls and cell costs.
//!
//! ```
//! use hstar::grid::Grid;
//!
//! let mut grid = Grid::new(100, 50)?;
//! for y in 0..49 {
//!     grid.set_wall((60, y))?;
//! }
//! let path = grid.path((10, 10), (90, 10))?.expect("there is a gap in the wall");
//! assert!(path.cells().any(|cell| (cell.x, cell.y) == (60, 49)));
//! # Ok::<(), hstar::grid::Error>(())
//! ```
//!
//! [`Grid::solve`] takes a [`Query`], for several goals or the nearest cell, and limits. It picks the fastest method
//! that fits, and [`Grid::prepare`] makes it faster still. [`Grid::problem`] and [`GridHeuristic`] put the same query to
//! any algorithm of [`search`](crate::search).

mod bits;
mod cells;
mod error;
mod heuristic;
mod jump;
mod map;
mod movement;
mod nearest;
mod path;
mod point;
mod problem;
mod query;
#[cfg(feature = "files")]
mod read;
mod regions;
mod solve;
mod tally;

pub use crate::routing::Outcome;
pub use error::{Error, Role};
pub use heuristic::{GridHeuristic, HeuristicKind};
pub use map::Grid;
pub use movement::{Corners, Direction, Movement};
pub use path::Path;
pub use point::Point;
pub use problem::GridProblem;
pub use query::Query;
#[cfg(feature = "files")]
pub use read::{MapFile, ReadOptions, Scenario, World, load_map, read_map, read_scenarios};
