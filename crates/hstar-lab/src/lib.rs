//! Traces and comparisons of searches in a space of your own, in the formats of the `hstar` command.
//!
//! [`Trace`] writes one search step by step, and [`Comparison`] sets several side by side. [`SavedTrace`] reads a trace
//! back, and checks an answer against it. [`Drawing`] makes figures, and `Exercise` sheets with keys.
//!
//! The crate also holds what the command, the playground and the Python package share: searches asked for by name and
//! answered as data. That part is hidden from these docs, is no part of the API, and may change in any release.

#![cfg_attr(not(feature = "api"), allow(unused, reason = "the features use the rest"))]

mod formula;
mod number;
mod public;
mod report;

#[doc(hidden)]
#[cfg(feature = "api")]
pub mod api;
#[doc(hidden)]
pub mod audit;
#[doc(hidden)]
pub mod check;
#[doc(hidden)]
pub mod compare;
#[doc(hidden)]
pub mod domains;
#[doc(hidden)]
pub mod driver;
#[doc(hidden)]
#[cfg(feature = "routes")]
pub mod exercise;
#[doc(hidden)]
pub mod local;
#[doc(hidden)]
pub mod machine;
#[doc(hidden)]
pub mod queens;
#[doc(hidden)]
pub mod render;
#[doc(hidden)]
pub mod request;
#[doc(hidden)]
pub mod tictactoe;
#[doc(hidden)]
pub mod trace;

pub use public::*;
#[doc(hidden)]
pub use report::{Count, Detail, Report, ReportStatus};
