//! Games for two players who take turns, see everything, and win what the other loses.
//!
//! ```
//! use hstar::game::AlphaBeta;
//! use hstar::game::tictactoe::{Position, TicTacToe};
//!
//! let position: Position = "XO./.X./...".parse()?;
//! let verdict = AlphaBeta::new().solve(&TicTacToe::new(), &position);
//! assert!(verdict.value < 0, "O is to move, and loses");
//! # Ok::<(), hstar::game::tictactoe::PositionError>(())
//! ```

mod alpha_beta;
pub mod tictactoe;

pub use alpha_beta::{AlphaBeta, Verdict};

/// The rules of a game. Every line of play must end.
pub trait Game {
    /// All that there is to know, the player to move included.
    type Position: PartialEq;
    /// What a player does.
    type Move: Clone;

    /// The moves of the player to move, the most promising first. There are none once the game is over.
    fn moves(&self, position: &Self::Position) -> Vec<Self::Move>;

    /// The position after a move, with the other player to move.
    fn play(&self, position: &Self::Position, choice: &Self::Move) -> Self::Position;

    /// What a game that is over is worth to the player who would move next.
    fn value(&self, position: &Self::Position) -> i32;

    /// Whether two positions are the same but for a symmetry of the game.
    fn are_alike(&self, a: &Self::Position, b: &Self::Position) -> bool {
        a == b
    }
}
