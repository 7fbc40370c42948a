//! The crate's API. It wraps the rest, so that the rest is free to change.

#[cfg(feature = "routes")]
mod classroom;
mod comparison;
mod saved;
mod trace;

#[cfg(feature = "routes")]
pub use classroom::{Exercise, ExerciseBuilder, Property};
pub use comparison::Comparison;
pub use saved::SavedTrace;
pub use trace::{Trace, TraceError, TraceFormat, TraceObserver, Traceable};
#[cfg(feature = "api")]
pub use {crate::exercise::Mark, classroom::mark};

pub use crate::check::Verdict;
#[cfg(feature = "routes")]
pub use crate::exercise::{Key, Pages, Sheet};
#[cfg(feature = "routes")]
pub use crate::render::document::DocumentFormat;
pub use crate::render::drawing::{Drawing, ImageFormat};
use crate::request::Fault;

/// Why something cannot be read, drawn or made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

#[doc(hidden)]
impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self(fault.worded(&hstar::message::Library))
    }
}
