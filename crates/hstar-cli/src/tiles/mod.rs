//! `hstar tiles`.

mod census;
mod display;
mod input;
mod play;
mod scramble;
mod solve;
mod tables;
mod verify;
mod watch;

use std::ffi::OsString;
use std::io::IsTerminal;

use anyhow::{Result, anyhow, bail};
use clap::{Args, Subcommand};
use hstar::tiles::{Board, BoardEntry, BoardFile, Error, Goal, Metric, Size, read_boards};
use hstar_lab::domains::tiles::{explain, goal_advice, one_board};

use crate::flags::worded;
use crate::input::Input;
use crate::options::one_of;
use crate::output::Output;
use crate::words::counted;
use crate::{Context, Exit, jobs};

#[derive(Subcommand)]
pub enum Command {
    #[command(flatten)]
    Job(jobs::Command<input::Input>),
    /// Check that some moves solve a board, and whether they are the fewest
    Verify(verify::Arguments),
    /// Make solvable boards
    Scramble(scramble::Arguments),
    /// Count the boards at each distance from the goal, and list the farthest
    #[command(after_help = "Examples:
  hstar tiles census
  hstar tiles census --size 5x2 --json
  hstar tiles census --metric multi

With no --size, it is the 8-puzzle. Up to 12 cells can be counted.")]
    Census(census::Arguments),
    /// Slide the tiles yourself, against a bot
    #[command(after_help = "Examples:
  hstar tiles play
  hstar tiles play --size 4x4")]
    Play(play::Arguments),
    /// Manage the cached pattern tables. The solver does this by itself as needed
    #[command(subcommand)]
    Tables(tables::Command),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Exit> {
        match self {
            Self::Job(job) => job.run(context),
            Self::Verify(arguments) => arguments.run(context),
            Self::Scramble(arguments) => arguments.run(context),
            Self::Census(arguments) => arguments.run(context),
            Self::Play(arguments) => arguments.run(context),
            Self::Tables(command) => command.run(context),
        }
    }
}

#[derive(Args)]
struct PuzzleOptions {
    /// blank-last, blank-first, spiral, a board, or a file that holds one. To solve or verify, it may have ? where any
    /// tile will do [default: the input's own, or blank-last]
    #[arg(long)]
    goal: Option<OsString>,
    /// Width and height, such as 4x3
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
}

#[derive(Args)]
struct MetricOption {
    /// What one move is. With multi, it slides any number of tiles of one row or column
    #[arg(long, default_value = "single", value_parser = one_of(Metric::ALL.iter().map(|&metric| (metric.name(), metric))))]
    metric: Metric,
}

/// What a move of `metric` is called.
fn move_word(metric: Metric) -> &'static str {
    if metric == Metric::Multi { "multi-tile move" } else { "move" }
}

/// A solution's length in the metric that is not asked for.
fn other_length(metric: Metric, steps: usize, runs: usize) -> String {
    if metric == Metric::Multi { counted(steps, "single step") } else { counted(runs, "straight run") }
}

impl PuzzleOptions {
    fn given_goal(&self) -> Result<Option<Goal>> {
        let Some(argument) = &self.goal else { return Ok(None) };
        let located = |input: &Input, error| anyhow!("--goal: {}", input.locate(&worded(explain(&error))));
        // A name wins over a file that happens to bear it.
        let goal = match (Goal::parse(&argument.to_string_lossy(), self.size), Input::read(argument)) {
            (Ok(goal), _) if Goal::USUAL.contains(&goal) => goal,
            (Ok(goal @ Goal::Partial(_)), _) => goal,
            (Err(error @ Error::NotAPartialGoal(_)), _) => bail!("--goal: {error}"),
            (_, Ok(input)) => Goal::parse(&input.text, self.size).map_err(|error| located(&input, error))?,
            (Err(error @ Error::NotAGoal(_)), Err(_)) => bail!("--goal: {error}, or name a file that holds one"),
            (_, Err(error)) => return Err(error.context("--goal")),
        };
        Ok(Some(goal))
    }

    /// The boards of `input`, and their goal: the one given, or else the one that the input states.
    fn read_boards(&self, input: &Input, output: &Output) -> Result<(BoardFile, Goal)> {
        let given = self.given_goal()?;
        let mut file = read_boards(&input.text, self.size);
        // The goal's size settles the shape of flat lists.
        let needs = |size: Size, entry: &BoardEntry| match entry.board() {
            Ok(board) => board.size() != size && board.size().cells() == size.cells(),
            Err(error) => error.possible_sizes().contains(&size),
        };
        if let Some(size) = given.as_ref().or(file.goal().and_then(Result::ok)).and_then(Goal::size)
            && file.entries().iter().any(|entry| needs(size, entry))
        {
            file = read_boards(&input.text, Some(size));
        }
        let goal = match (given, file.goal()) {
            (Some(given), Some(Ok(stated))) if !is_same_goal(&given, stated) => {
                output.note(input.locate(&format!("--goal overrides the goal {stated} that the input states")));
                given
            }
            (Some(given), _) => given,
            (None, Some(stated)) => stated.map_err(|error| anyhow!(input.locate(&error.to_string())))?.clone(),
            (None, None) => Goal::default(),
        };
        Ok((file, goal))
    }

    /// Tells what was assumed about a file whose boards are all to be searched.
    fn note_assumptions(&self, input: &Input, file: &BoardFile, output: &Output) {
        let advice = goal_advice(file).filter(|_| self.goal.is_none()).map(worded);
        file.notes().iter().chain(&advice).for_each(|note| output.note(input.locate(note)));
    }

    /// The board of a file that should hold one, or why there is none. It tells what was assumed.
    fn one_board(&self, input: &Input, file: &BoardFile, goal: &Goal, output: &Output) -> Result<Board, String> {
        let (board, notes) = one_board(file, self.goal.as_ref().map(|_| goal)).map_err(worded)?;
        notes.into_iter().for_each(|note| output.note(input.locate(&worded(note))));
        Ok(board)
    }

    /// The goal and the size, for commands that have no board to take the size from.
    fn read_or_square(&self, side: usize) -> Result<(Goal, Size)> {
        let goal = self.given_goal()?.unwrap_or_default();
        let size = goal.size().or(self.size).map_or_else(|| Size::new(side, side), Ok)?;
        Ok((goal, size))
    }
}

/// A goal's name and its board are the same.
fn is_same_goal(one: &Goal, other: &Goal) -> bool {
    match (one, other) {
        (Goal::Board(board), goal) | (goal, Goal::Board(board)) => goal.board(board.size()).as_ref() == Ok(board),
        _ => one == other,
    }
}

/// With no argument, it is standard input if that is a pipe or a file.
fn boards_input(words: &[OsString]) -> Result<Input> {
    match words {
        [] if std::io::stdin().is_terminal() => bail!("give a board, as in \"0 2 3/1 5 6/4 7 8\""),
        [] => Input::read("-".as_ref()),
        _ => Input::read_numbers(&one_argument(words)?),
    }
}

/// Joins a board that was typed without quotes.
fn one_argument(words: &[OsString]) -> Result<OsString> {
    if words.len() > 1 && words.iter().all(|word| std::path::Path::new(word).is_file()) {
        bail!("give one file at a time");
    }
    let is_board = |word: &OsString| word.to_str().is_some_and(|word| word.len() > 4 && word.parse::<Board>().is_ok());
    if words.len() > 1 && words.iter().all(is_board) {
        bail!("give one board, or a file of many; a goal goes after --goal");
    }
    Ok(words.join(" ".as_ref()))
}
