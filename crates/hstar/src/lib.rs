//! Heuristic search that is fast and says what it has proved.
//!
//! [`tiles`] solves sliding-tile puzzles; [`search`] holds what all searches share. The library never prints, exits
//! or handles signals.
//!
//! | Feature | Adds |
//! |---|---|
//! | `tiles` | sliding-tile puzzles |
//! | `threads` | work on more than one core |
//! | `files` | the table cache, and decoding text files |
//!
//! All are on by default. No clock is read unless a time limit or timing is asked for.

#[cfg(feature = "tiles")]
mod parallel;
pub mod search;
#[cfg(feature = "tiles")]
mod simd;
#[cfg(feature = "files")]
pub mod text;
#[cfg(feature = "tiles")]
pub mod tiles;
