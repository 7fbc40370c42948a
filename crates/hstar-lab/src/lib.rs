//! hstar's searches, asked for by name and answered as data. Every front end builds on this, so they all agree.

mod allowance;
mod batch;
mod formula;
pub mod graph;
pub mod grid;
mod guidance;
mod method;
mod number;
mod report;
mod route;
mod run;
pub mod tiles;

pub use allowance::Allowance;
pub use method::{Algorithm, Method, MethodError};
pub use number::rounded;
pub use report::{Report, ReportStatus};
pub use route::Request;
