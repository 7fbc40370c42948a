//! hstar's searches, asked for by name and answered as data. Every front end builds on this, so they all agree.

mod allowance;
pub mod audit;
mod batch;
pub mod compare;
mod dialect;
mod domain;
mod formula;
pub mod graph;
pub mod grid;
mod guidance;
pub mod machine;
mod markup;
mod method;
mod names;
mod number;
pub mod own;
mod report;
mod route;
mod run;
pub mod tictactoe;
pub mod tiles;
pub mod trace;

pub use allowance::Allowance;
pub use dialect::Dialect;
pub use domain::Domain;
pub use method::{Algorithm, Method, MethodError};
pub use names::Named;
pub use report::{Report, ReportStatus};
pub use route::Request;
