//! Sliding-tile puzzles of any width and height, with any goal.
//!
//! [`Solver`] is the fast way to a shortest solution, or to a short one on a big board. [`Puzzle`] and [`TileHeuristic`] put a board before any algorithm
//! of [`search`](crate::search).
//!
//! ```
//! use hstar::search::Limits;
//! use hstar::tiles::{Board, Goal, Notation, Solver};
//!
//! let board: Board = "0 2 3/1 5 6/4 7 8".parse()?;
//! let outcome = Solver::new().solve(&board, &Goal::BlankLast, &Limits::none())?;
//! let moves = outcome.moves().expect("this board is solvable");
//! assert_eq!(Notation::Blank.write(&board, moves)?, "DDRR");
//! # Ok::<(), hstar::tiles::Error>(())
//! ```

mod board;
#[cfg(feature = "files")]
mod cache;
mod census;
mod error;
mod goal;
mod heuristics;
mod layout;
mod moves;
mod pattern;
mod plain;
mod puzzle;
mod read;
mod scramble;
mod short;
mod size;
mod solver;
mod tuned;
mod unit;
mod verify;

pub use board::Board;
#[cfg(feature = "files")]
pub use cache::{CachedFile, TableCache};
pub use census::Census;
pub use error::Error;
pub use goal::Goal;
pub use heuristics::{HeuristicKind, Manhattan, TileHeuristic};
pub use layout::{Layout, Packed};
pub use moves::{Move, Notation, count_runs};
pub use puzzle::{Puzzle, Slide};
pub use read::{BoardEntry, BoardError, BoardFile, read_boards};
pub use scramble::Scrambler;
#[cfg(feature = "training")]
#[doc(hidden)]
pub use short::train_weights;
pub use size::Size;
#[cfg(feature = "files")]
pub use solver::{Campaign, Checkpoint, CheckpointError, Task, TaskError};
pub use solver::{Event, Outcome, Solver, Strategy};
pub use verify::{Ending, Replay, Verdict, verify};
