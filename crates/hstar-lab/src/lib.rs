//! Traces and comparisons of searches in a space of your own, in the formats of the `hstar` command.
//!
//! [`Trace`] writes one search step by step, and [`Comparison`] sets several side by side.
//!
//! The crate also holds what the command, the playground and the Python package share: searches asked for by name and
//! answered as data. That part is hidden from these docs, is no part of the API, and may change in any release.

mod algorithm;
mod allowance;
mod batch;
mod dialect;
mod domain;
mod formula;
mod guidance;
mod markup;
mod method;
mod names;
mod number;
mod report;
mod route;
mod run;
mod yours;

#[doc(hidden)]
pub mod audit;
#[doc(hidden)]
pub mod compare;
#[doc(hidden)]
pub mod graph;
#[doc(hidden)]
pub mod grid;
#[doc(hidden)]
pub mod machine;
#[doc(hidden)]
pub mod own;
#[doc(hidden)]
pub mod tictactoe;
#[doc(hidden)]
pub mod tiles;
#[doc(hidden)]
pub mod trace;

pub use yours::{Comparison, Trace, TraceError, TraceFormat, TraceObserver, Traceable};
#[doc(hidden)]
pub use {
    algorithm::Algorithm,
    allowance::Allowance,
    dialect::Dialect,
    domain::Domain,
    method::{Method, MethodError},
    names::Named,
    report::{Report, ReportStatus},
    route::Request,
};
