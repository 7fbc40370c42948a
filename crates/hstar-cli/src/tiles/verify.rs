use std::ffi::OsString;

use anyhow::{Result, anyhow, bail};
use clap::Args;
use console::style;
use hstar::tiles::{Metric, Notation};
use hstar_lab::domains::tiles::{Verification, explain};

use super::{MetricOption, PuzzleOptions, move_word, one_argument, other_length};
use crate::flags::{FLAGS, worded};
use crate::input::Input;
use crate::options::one_of;
use crate::words::counted;
use crate::{Context, Exit};

#[derive(Args)]
#[command(after_help = "Examples:
  hstar tiles verify \"0 2 3/1 5 6/4 7 8\" DDRR
  hstar tiles verify 023156478 U2L2 --notation tile-runs
  hstar tiles verify board.txt \"[1, 4, 7, 8]\"")]
pub struct Arguments {
    /// A board, a file that holds one, or - for standard input
    board: OsString,
    /// The moves in any notation, a file that holds them, or - for standard input
    #[arg(required = true)]
    moves: Vec<OsString>,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    counting: MetricOption,
    /// Read the moves only in this way: by where the blank goes (DDRR) or the tile (UULL), or by the numbers of the
    /// tiles that slide [default: whichever solves the board]
    #[arg(long, value_parser = one_of(Notation::ALL.iter().map(|&notation| (notation.name(), notation))))]
    notation: Option<Notation>,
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
        let board = Input::read_numbers(&self.board)?;
        let moves = Input::read(&moves)?;
        let (file, goal) = self.puzzle.read_boards(&board, output)?;
        let refuse = |input: &Input, cause: String| {
            let reason = input.locate(&cause);
            if self.json {
                output.json(&serde_json::json!({"status": "invalid", "valid": false, "reason": reason}));
            }
            anyhow!(reason)
        };
        let board = self.puzzle.one_board(&board, &file, &goal, output).map_err(|cause| refuse(&board, cause))?;
        let metric = self.counting.metric;
        let report = hstar_lab::domains::tiles::verify(&board, &goal, &moves.text, self.notation, metric, FLAGS)
            .map_err(|error| refuse(&moves, worded(explain(&error))))?;

        if self.json {
            output.json(&report);
        } else if let (Some(cost), Some(runs), Some(meaning)) = (report.cost, report.straight_runs, report.meaning) {
            let otherwise = other_length(metric, report.moves.as_ref().map_or(0, String::len), runs);
            let length = format!("{} ({otherwise})", counted(cost, move_word(metric)));
            output.line(format_args!(
                "{}: {length} to the goal {goal}, read as {meaning}",
                style("valid").green().bold()
            ));
            output.line(whether_fewest(&report, metric));
        } else {
            output
                .line(format_args!("{}: the moves do not reach the goal {goal}", style("not a solution").red().bold()));
            report.reason.unwrap_or_default().split("; ").for_each(|reading| output.line(format_args!("  {reading}")));
        }
        Ok(if report.valid { Exit::Success } else { Exit::Negative })
    }
}

fn whether_fewest(report: &Verification, metric: Metric) -> String {
    let least = counted(report.lower_bound.unwrap_or(0), move_word(metric));
    match (report.optimal, report.shorter_cost) {
        (Some(true), _) => "proved optimal: no solution has fewer moves".to_owned(),
        (_, Some(cost)) if report.lower_bound == Some(cost) => {
            format!("not the fewest: the shortest solution has {least}")
        }
        (_, Some(cost)) => {
            format!(
                "not the fewest: there is a solution of {}, and none has fewer than {least}",
                counted(cost, move_word(metric))
            )
        }
        _ if report.lower_bound == Some(0) => "whether they are the fewest is not known".to_owned(),
        _ if metric == Metric::Multi => {
            format!("whether they are the fewest is not known: no solution has fewer than {least}")
        }
        _ => format!(
            "whether they are the fewest is not known: no solution has fewer than {least}, and `hstar tiles solve \
             --optimal` finds a shortest"
        ),
    }
}
