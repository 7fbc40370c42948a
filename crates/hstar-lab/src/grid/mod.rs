//! Paths on grids.

mod explain;
mod movement;
mod picture;
mod plan;
mod report;
mod solve;

pub use explain::{Naming, Queries, audit};
pub use movement::movement;
pub use picture::Picture;
pub use plan::Plan;
pub use report::{Cells, Detail, Partial, Place};
pub use solve::{Entry, solve};
