//! The tuned solvers for grids and graphs, beside `pathfinding`'s A* and other peers.

pub mod changing;
pub mod competition;
mod graphs;
mod grids;

use std::time::Instant;

pub use graphs::roads;
pub use grids::{edits, rules, scenarios};

fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64(), result)
}

/// The median over the rounds of how many times as fast `own` was.
fn ratio(peer: &[f64], own: &[f64]) -> f64 {
    crate::race::median(peer.iter().zip(own).map(|(peer, own)| peer / own).collect())
}
