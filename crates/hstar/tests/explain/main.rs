//! Audits, the census and tic-tac-toe, against figures that were worked out by separate code.

mod audit;
mod census;
mod tictactoe;
