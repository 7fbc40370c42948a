//! Short solutions for boards of any size, with no proof that they are the shortest.
//!
//! Construction gives one at once. Beam search then looks for shorter ones, both for the whole board and for stretches of
//! the best solution so far. Presorting guides it while the tiles are far from home, and learned weights after that.

mod attempt;
mod beam;
#[cfg(test)]
mod count;
mod evaluator;
#[cfg(any(test, feature = "training"))]
mod exercise;
mod features;
mod greedy;
mod pace;
mod placed;
mod presort;
mod reduce;
mod shortener;
mod stretch;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "training"))]
mod train;
#[cfg(any(test, feature = "training"))]
mod tying;
mod walk;

pub(super) use shortener::{Resources, Shortener};
#[cfg(feature = "training")]
pub use train::train_weights;
