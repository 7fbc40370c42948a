//! The general algorithms, beside `pathfinding` and `petgraph`.

mod grids;
mod puzzles;
mod roads;
mod tiny;

pub use grids::grids;
pub use puzzles::{idastar, peak_memory, puzzles, serve_as_child};
pub use roads::roads;
pub use tiny::tiny_queries;
