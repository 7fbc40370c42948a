//! `hstar tictactoe`.

mod audit;
mod best;
mod census;
mod play;

use anyhow::Result;
use clap::{Args, Subcommand};
use console::style;
use hstar::game::tictactoe::{Mark, Player, Position};

use crate::options::by_name;
use crate::{Context, Exit};

#[derive(Subcommand)]
pub enum Command {
    /// Score each square of a position, and show the moves that differ up to symmetry
    Best(best::Arguments),
    /// Play the "most wins" heuristic against every possible opponent, and show a game that it loses
    #[command(after_help = "Examples:
  hstar tictactoe audit --player live

With no --player, every scoring is audited, unguarded and guarded.")]
    Audit(audit::Arguments),
    /// Count the positions and the games, and the nodes that pruning, symmetry and move order save
    #[command(after_help = "Examples:
  hstar tictactoe census --json")]
    Census(census::Arguments),
    /// Play against the perfect player or the heuristic
    #[command(after_help = "Examples:
  hstar tictactoe play --player live-guarded")]
    Play(play::Arguments),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Exit> {
        match self {
            Self::Best(arguments) => arguments.run(&context.output),
            Self::Audit(arguments) => arguments.run(&context.output),
            Self::Census(arguments) => Ok(arguments.run(&context.output)),
            Self::Play(arguments) => arguments.run(&context.output),
        }
    }
}

#[derive(Args)]
struct PlayerOptions {
    /// Alpha-beta search, or a way for the "most wins" heuristic to score squares; a guarded one wins or blocks first
    #[arg(long, value_parser = by_name::<Player>())]
    player: Option<Player>,
}

impl PlayerOptions {
    /// The perfect one, unless another is given.
    fn player(&self) -> Player {
        self.player.unwrap_or(Player::Perfect)
    }
}

fn mark(mark: Mark) -> String {
    if mark == Mark::X { style(mark).red() } else { style(mark).blue() }.bold().to_string()
}

/// A title and three rows. `empty` writes a square that has no mark.
fn board(title: &str, position: Position, empty: impl Fn(u8) -> String) -> [String; 4] {
    let cell = |square: u8| {
        console::pad_str(&position.at(square).map_or_else(|| empty(square), mark), 3, console::Alignment::Right, None)
            .into_owned()
    };
    let row = |first: u8| String::from_iter((first..first + 3).map(cell));
    [format!(" {}", style(title).dim()), row(0), row(3), row(6)]
}

fn side_by_side(boards: &[[String; 4]]) -> String {
    let line = |line: usize| {
        String::from_iter(boards.iter().map(|board| console::pad_str(&board[line], 13, console::Alignment::Left, None)))
            .trim_end()
            .to_owned()
    };
    [0, 1, 2, 3].map(line).join("\n")
}

fn ending(position: Position) -> String {
    position.winner().map_or("it is a draw".to_owned(), |winner| format!("{winner} wins"))
}

fn spaced(squares: &[u8]) -> String {
    Vec::from_iter(squares.iter().map(u8::to_string)).join(" ")
}
