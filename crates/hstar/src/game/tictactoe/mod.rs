//! Tic-tac-toe. Squares are numbered from 0 to 8, row by row, and X begins.

mod census;
mod player;
mod position;

pub use census::{Census, Tally};
pub use player::{Player, Record, Scoring};
pub use position::{Mark, Position, PositionError};

use super::Game;

/// The rules. A win is worth 1, and 1 more for each square that is still empty, so that perfect play wins soon and loses late.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct TicTacToe {
    order: Option<Scoring>,
}

impl TicTacToe {
    /// Moves are tried from the lowest square up.
    pub fn new() -> Self {
        Self::default()
    }

    /// Moves are tried from the highest score down.
    pub fn ordered_by(scoring: Scoring) -> Self {
        Self { order: Some(scoring) }
    }
}

impl Game for TicTacToe {
    type Position = Position;
    type Move = u8;

    fn moves(&self, position: &Position) -> Vec<u8> {
        let mut squares = Vec::from_iter(position.moves());
        squares.sort_by_key(|&square| self.order.map(|scoring| -scoring.score(*position, square)));
        squares
    }

    fn play(&self, position: &Position, &square: &u8) -> Position {
        position.with(square, position.to_move())
    }

    fn value(&self, position: &Position) -> i32 {
        position.winner().map_or(0, |_| position.marks() as i32 - 10)
    }

    fn are_alike(&self, a: &Position, b: &Position) -> bool {
        a.canonical() == b.canonical()
    }
}
