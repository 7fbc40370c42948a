//! Sliding-tile puzzles.

mod explain;
mod general;
mod plan;
mod report;
mod solve;
mod tuned;
mod verify;

pub use explain::{Boards, audit};
use hstar::tiles::{BoardError, Error};
pub use plan::{Plan, Request};
pub use report::{Detail, Partial};
pub use solve::{report, solve};
pub use verify::{Verification, verify};

/// The error in words, with the option that mends it where there is one.
pub fn explain(error: &Error) -> String {
    match error {
        Error::Read(error) => explain_read(error),
        error => error.to_string(),
    }
}

fn explain_read(error: &BoardError) -> String {
    let options: Vec<String> = error.possible_sizes().iter().take(4).map(|size| format!("--size {size}")).collect();
    if options.is_empty() { error.to_string() } else { format!("{error} ({})", options.join(" or ")) }
}
