//! Paths on grids.

mod picture;
mod plan;
mod report;
mod solve;

pub use picture::Picture;
pub use plan::Plan;
pub use report::{Cells, Detail, Partial, Place};
pub use solve::{Entry, solve};
