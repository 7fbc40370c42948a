//! Paths on grids.

mod explain;
mod picture;
mod plan;
mod report;
mod solve;

pub use explain::{Naming, Queries, audit};
pub use picture::Picture;
pub use plan::Plan;
pub use report::{Cells, Detail, Partial, Place};
pub use solve::{Entry, solve};
