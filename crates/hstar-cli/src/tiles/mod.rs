//! `hstar tiles`.

mod display;
mod scramble;
mod solve;
mod tables;
mod verify;
mod watch;

use std::ffi::OsString;

use anyhow::{Result, anyhow, bail};
use clap::{Args, Subcommand};
use hstar::tiles::{Goal, Size};

use crate::input::Input;
use crate::{Context, Exit};

#[derive(Subcommand)]
pub enum Command {
    /// Find a proved shortest solution of a board, or of each board in a file
    Solve(solve::Arguments),
    /// Check that some moves solve a board
    Verify(verify::Arguments),
    /// Make solvable boards
    Scramble(scramble::Arguments),
    /// Manage the cached pattern tables. The solver does this by itself as needed
    #[command(subcommand)]
    Tables(tables::Command),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Exit> {
        match self {
            Self::Solve(arguments) => arguments.run(context),
            Self::Verify(arguments) => arguments.run(context),
            Self::Scramble(arguments) => arguments.run(context),
            Self::Tables(command) => command.run(context),
        }
    }
}

#[derive(Args)]
struct PuzzleOptions {
    /// blank-last, blank-first, spiral, a board, or a file that holds one
    #[arg(long, default_value = "blank-last")]
    goal: OsString,
    /// Width and height, such as 4x3
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
}

impl PuzzleOptions {
    /// The goal, and the size if it or the goal gives one.
    fn read(&self) -> Result<(Goal, Option<Size>)> {
        // A name wins over a file that happens to bear it.
        if let Some(goal) = Goal::USUAL.iter().find(|goal| self.goal == *goal.to_string()) {
            return Ok((goal.clone(), self.size));
        }
        let input = Input::read(&self.goal)?;
        let goal = Goal::parse(&input.text, self.size);
        let goal = goal.map_err(|error| anyhow!("--goal: {}", input.locate(&hstar_lab::tiles::explain(&error))))?;
        let size = if let Goal::Board(board) = &goal { Some(board.size()) } else { self.size };
        Ok((goal, size))
    }

    /// Likewise, for commands that have no board to take the size from.
    fn read_or_4x4(&self) -> Result<(Goal, Size)> {
        let (goal, size) = self.read()?;
        Ok((goal, size.map_or_else(|| Size::new(4, 4), Ok)?))
    }
}

/// Joins a board that was typed without quotes.
fn one_argument(words: &[OsString]) -> Result<OsString> {
    if words.len() > 1 && words.iter().all(|word| std::path::Path::new(word).is_file()) {
        bail!("give one file at a time");
    }
    Ok(words.join(" ".as_ref()))
}
