//! What every search shares: limits, the ways it can end, and its counters.

mod limits;
mod status;

#[cfg(feature = "tiles")]
pub(crate) use limits::Budget;
pub use limits::{CancelToken, Limits};
pub use status::{Pause, Stats, Status};
