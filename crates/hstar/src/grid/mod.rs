//! Cheapest paths on grids, of squares or hexagons, with walls and cell costs.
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
//! any algorithm of [`search`](crate::search). [`Grid::field`] gives the cost to every cell, and [`Grid::inflated`] the
//! map for a unit that has a size.
//!
//! [`Grid::any_angle_path`] gives the shortest path in the plane. [`Grid::patch`] changes many cells at once, and a
//! [`Replanner`] or [`Field::mend`] then starts from the last answer.

mod bits;
mod clearance;
mod cost_counts;
mod edit;
mod error;
mod field;
mod heuristic;
mod hex;
mod jump;
mod map;
mod movement;
mod nearest;
mod numbers;
mod path;
mod plane;
mod point;
mod prepare;
mod problem;
mod query;
#[cfg(feature = "files")]
mod read;
mod regions;
mod replan;
mod rim;
mod slots;
mod solve;
mod sweep;
mod wave;

pub use crate::routing::Outcome;
pub use clearance::Inflation;
pub use error::{Error, Role};
pub use field::{Field, Mended};
pub use heuristic::{GridHeuristic, HeuristicKind};
pub use hex::HexLayout;
#[doc(hidden)]
pub use jump::JumpProblem;
pub use map::Grid;
pub use movement::{Corners, Direction, Movement, StepCost};
pub use path::Path;
pub use plane::{AnyAngle, EndsAt, PlanePoint, Polyline, VisibilityProblem};
pub use point::Point;
pub use problem::GridProblem;
pub use query::Query;
#[cfg(feature = "files")]
#[doc(hidden)]
pub use read::read_numbers;
#[cfg(feature = "images")]
pub use read::read_ros_map;
#[cfg(feature = "files")]
pub use read::{
    ChangingScenario, Legend, MapFile, ReadOptions, Round, Scenario, World, load_map, read_changing_scenario, read_map,
    read_scenarios,
};
pub use replan::Replanner;
pub use solve::GridSearch;

/// Told of each cell that a search kept, with whether it was expanded.
type Show<'a> = Option<&'a mut dyn FnMut(Point, bool)>;

fn kind_of(is_expanded: bool) -> crate::search::EventKind {
    if is_expanded { crate::search::EventKind::Expanded } else { crate::search::EventKind::Generated }
}
