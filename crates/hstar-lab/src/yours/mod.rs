//! The crate's API. It wraps the rest, so that the rest is free to change.

mod comparison;
mod trace;

pub use comparison::Comparison;
pub use trace::{Trace, TraceError, TraceFormat, TraceObserver, Traceable};
