//! hstar's searches, asked for by name and answered as data. Every front end builds on this, so they all agree.

mod report;
pub mod tiles;

pub use report::{Report, ReportStatus};
