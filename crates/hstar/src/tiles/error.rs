use super::{Move, Size};
use crate::search::Pause;
use crate::words::quoted;

/// What can be wrong with a size, a board, a goal, some moves or a request for tables.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum Error {
    #[error("a board of {width}x{height} is outside the limits of 2x2 to 256x256")]
    #[non_exhaustive]
    SizeOutOfRange { width: usize, height: usize },
    #[error("{} is not a size: write the width and the height, as in 4x3", quoted(.0))]
    NotASize(String),
    #[error("a {size} board has {} cells, but there are {found}", size.cells())]
    #[non_exhaustive]
    WrongCellCount { size: Size, found: usize },
    #[error("tile {tile} is too high for a {size} board, and {} is missing", tile_name(*missing))]
    #[non_exhaustive]
    TileTooHigh { size: Size, cell: usize, tile: u32, missing: u32 },
    #[error("{} appears twice, and {} is missing", tile_name(*tile), tile_name(*missing))]
    #[non_exhaustive]
    RepeatedTile { cell: usize, tile: u32, missing: u32 },
    #[error(transparent)]
    Read(#[from] BoardError),
    #[error("the board is {board}, but the goal is {goal}")]
    #[non_exhaustive]
    GoalOfAnotherSize { board: Size, goal: Size },
    #[error("{} is not a goal: write blank-last, blank-first, spiral or a board, which may have ? where any tile will do", quoted(.0))]
    NotAGoal(String),
    #[error("in a goal with ?, {0}")]
    NotAPartialGoal(String),
    #[error("this needs a whole goal; one with ? is only for finding a shortest solution, and for verifying moves")]
    WholeGoalNeeded,
    #[error("above 16 cells the multi-tile metric needs a whole goal, with no ?")]
    MultiNeedsWholeGoal,
    #[error("the shortest solutions are counted only in the single-tile metric")]
    MultiCannotCount,
    #[error("the multi-tile metric has tables for boards of up to 16 cells, and {0} has {cells}", cells = .0.cells())]
    NoMultiTables(Size),
    #[error("the blank cannot go {}: it is at the edge", .0.name())]
    OffTheBoard(Move),
    #[error("character {position} of the moves: {cause}")]
    #[non_exhaustive]
    NotMoves { position: usize, cause: String },
    #[error("no {size} board is {wanted} moves from this goal: {most} moves are always enough")]
    #[non_exhaustive]
    BeyondFarthest { size: Size, wanted: usize, most: usize },
    #[error("above 16 cells a scramble's length is proved by Manhattan distance, which on {size} is at most {most}")]
    #[non_exhaustive]
    BeyondManhattan { size: Size, most: usize },
    #[error("stopped before finding a board {wanted} moves from the goal; the farthest found needs {reached}")]
    #[non_exhaustive]
    ScrambleStopped { wanted: usize, reached: usize, pause: Pause },
    #[error("pattern tables exist for boards of up to 25 cells, and {0} has {cells}", cells = .0.cells())]
    NoTables(Size),
    #[error("building the tables {}", if *.0 == Pause::Memory { "needs more memory than is allowed" } else { "was stopped" })]
    TablesStopped(Pause),
    #[error("a census is possible for up to 12 cells, and {0} has {cells}", cells = .0.cells())]
    TooLargeForCensus(Size),
}

fn tile_name(tile: u32) -> String {
    if tile == 0 { "the blank".to_owned() } else { format!("tile {tile}") }
}

/// Why some text is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct BoardError {
    pub(super) line: usize,
    pub(super) cause: String,
    pub(super) possible_sizes: Vec<Size>,
}

impl BoardError {
    pub(super) fn new(line: usize, cause: impl ToString) -> Self {
        Self { line, cause: cause.to_string(), possible_sizes: Vec::new() }
    }

    /// The line of the fault, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The fault, without its line.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// If the fault is that a flat list does not tell its size: the sizes that it could have.
    pub fn possible_sizes(&self) -> &[Size] {
        &self.possible_sizes
    }
}
