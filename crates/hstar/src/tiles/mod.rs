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
mod census;
mod error;
mod goal;
mod heuristics;
mod layout;
mod linear_conflict;
mod metric;
mod moves;
mod multi;
mod partial;
mod pdb;
mod plain;
mod puzzle;
mod read;
mod scramble;
mod short;
mod shortest;
mod size;
mod solver;
mod tuned;
mod unit;
mod verify;

#[cfg(feature = "cache")]
pub use crate::cache::{CachedFile, TableCache};
pub use board::Board;
pub use census::Census;
pub use error::{BoardError, Error};
pub use goal::Goal;
pub use heuristics::{HeuristicKind, Manhattan, TileHeuristic};
pub use layout::{Layout, Packed};
pub use metric::Metric;
pub use moves::{Move, Notation, count_runs};
pub use partial::PartialGoal;
pub use puzzle::{Puzzle, Slide};
pub use read::{BoardEntry, BoardFile, read_boards};
pub use scramble::Scrambler;
#[cfg(feature = "training")]
#[doc(hidden)]
pub use short::train_weights;
pub use shortest::{Appraisal, appraise, appraise_in};
pub use size::Size;
#[cfg(feature = "files")]
pub use solver::{Campaign, Checkpoint, CheckpointError, Task, TaskError};
pub use solver::{Event, Outcome, Solutions, Solver, Strategy};
pub use verify::{Ending, Replay, Verdict, verify, verify_as};
