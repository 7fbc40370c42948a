//! The general algorithms, beside `pathfinding` and `petgraph`.

pub mod grids;
mod puzzles;
pub mod roads;
mod tiny;

pub use grids::grids;
pub use puzzles::{idastar, peak_memory, puzzles, serve_as_child};
pub use roads::roads;
pub use tiny::tiny_queries;
