//! hstar's searches, asked for by name and answered as data. Every front end builds on this, so they all agree.

mod allowance;
mod batch;
mod formula;
mod method;
mod report;
mod run;
pub mod tiles;

pub use allowance::Allowance;
pub use method::{Algorithm, Method, MethodError};
pub use report::{Partial, Report, ReportStatus};
