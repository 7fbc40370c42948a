use std::ffi::OsString;

use anyhow::{Result, anyhow, bail};
use clap::Args;
use console::style;
use hstar_lab::tiles::explain;

use super::{PuzzleOptions, one_argument};
use crate::input::Input;
use crate::words::counted;
use crate::{Context, Exit};

#[derive(Args)]
#[command(after_help = "Examples:
  hstar tiles verify \"0 2 3/1 5 6/4 7 8\" DDRR
  hstar tiles verify 023156478 U2L2
  hstar tiles verify board.txt \"[1, 4, 7, 8]\"")]
pub struct Arguments {
    /// A board, a file that holds one, or - for standard input
    board: OsString,
    /// The moves in any notation, a file that holds them, or - for standard input
    #[arg(required = true)]
    moves: Vec<OsString>,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, Context { output, .. }: &Context) -> Result<Exit> {
        let moves = one_argument(&self.moves)?;
        if self.board == "-" && moves == "-" {
            bail!("the board and the moves cannot both come from standard input");
        }
        let (board, moves) = (Input::read_numbers(&self.board)?, Input::read(&moves)?);
        let (file, goal) = self.puzzle.read_boards(&board, output)?;
        let refuse = |input: &Input, error| {
            let reason = input.locate(&explain(&error));
            if self.json {
                output.json(&serde_json::json!({"status": "invalid", "valid": false, "reason": reason}));
            }
            anyhow!(reason)
        };
        let board = file.only_board().map_err(|error| refuse(&board, error))?;
        let report = hstar_lab::tiles::verify(&board, &goal, &moves.text).map_err(|error| refuse(&moves, error))?;

        if self.json {
            output.json(&report);
        } else if let (Some(cost), Some(runs), Some(meaning)) = (report.cost, report.straight_runs, report.meaning) {
            let length = format!("{} ({})", counted(cost, "move"), counted(runs, "straight run"));
            output.line(format_args!(
                "{}: {length} to the goal {goal}, read as {meaning}",
                style("valid").green().bold()
            ));
        } else {
            output
                .line(format_args!("{}: the moves do not reach the goal {goal}", style("not a solution").red().bold()));
            report.reason.unwrap_or_default().split("; ").for_each(|reading| output.line(format_args!("  {reading}")));
        }
        Ok(if report.valid { Exit::Success } else { Exit::Negative })
    }
}
