use std::io;
use std::path::Path;

use crate::tiles::Size;

/// News from a [`Solver`](super::Solver) at work, for progress displays and notices.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// An iteration of IDA* has begun, or has come farther.
    #[non_exhaustive]
    Searching {
        /// The board's position in its batch.
        board: usize,
        /// No solution has fewer moves.
        lower_bound: u32,
        /// The length of the shortest solution found.
        best: Option<u32>,
        /// The expansions so far for this board.
        expanded: u64,
        /// Expansions a second, if the solver is [`timed`](super::Solver::timed).
        rate: Option<f64>,
        /// A rough guess: until `best` is proved to be shortest or, if there is none, until the iteration ends.
        seconds_left: Option<f64>,
    },
    /// A search for a shorter solution begins.
    #[non_exhaustive]
    Shortening {
        /// The board's position in its batch.
        board: usize,
        /// No solution has fewer moves.
        lower_bound: u32,
        /// The length of the shortest solution found.
        best: Option<u32>,
    },
    /// One solution is proved shortest, and the count of those that tie with it has come a move farther.
    #[non_exhaustive]
    Counting {
        /// The board's position in its batch.
        board: usize,
        /// The length of each.
        length: u32,
        /// The moves that are still to follow. The first few take the longest.
        left: u32,
    },
    /// A checkpoint could not be saved. The search goes on, and will try again.
    #[non_exhaustive]
    CheckpointNotSaved {
        /// The file, which is as it was.
        path: &'a Path,
        /// Why not.
        cause: &'a io::Error,
    },
    /// Tables are being built. A build ends with `done` at 1, even if it is stopped.
    #[non_exhaustive]
    Building {
        /// The size of the boards that they are for.
        size: Size,
        /// The share that is done, from 0 to 1.
        done: f64,
    },
    /// Tables that the work would repay do not fit in memory. The solver carries on with weaker ones.
    #[non_exhaustive]
    NoRoom {
        /// The size of the boards that they are for.
        size: Size,
    },
    /// A board's time ran out, and stronger tables exist that there was no time to build.
    #[non_exhaustive]
    NoTime {
        /// The size of the boards that they are for.
        size: Size,
    },
    /// A cached file cannot be used, and will be rebuilt.
    #[non_exhaustive]
    TableDamaged {
        /// The file.
        path: &'a Path,
        /// What is wrong with it.
        cause: &'a io::Error,
    },
    /// A table could not be cached. The solver works from memory, and tries to save no more.
    #[non_exhaustive]
    TableNotSaved {
        /// The cache's folder.
        folder: &'a Path,
        /// Why not.
        cause: &'a io::Error,
    },
}

pub(super) type Listener = Box<dyn Fn(&Event<'_>) + Send + Sync>;
