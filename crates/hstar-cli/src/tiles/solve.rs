use std::ffi::OsString;
use std::io::IsTerminal;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Result, bail};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hstar::tiles::{BoardEntry, Notation};
use hstar_lab::tiles::Request;
use hstar_lab::{Report, ReportStatus};

use super::display::Display;
use super::watch::{News, WatchedSolver};
use super::{PuzzleOptions, one_argument};
use crate::input::Input;
use crate::options::{LimitOptions, ResourceOptions};
use crate::progress::Activity;
use crate::{Context, Exit};

const TIME_FOR_BIG_BOARDS: Duration = Duration::from_secs(10);

#[derive(Args)]
#[command(after_help = "Examples:
  hstar tiles solve \"15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2\"
  hstar tiles solve 283164705 --goal spiral --show
  hstar tiles solve boards.txt --goal blank-first --json
  hstar tiles scramble --count 100 | hstar tiles solve -")]
pub struct Arguments {
    /// A board with 0 for the blank, a file of boards, or - for standard input
    #[arg(value_name = "BOARD|FILE|-")]
    input: Vec<OsString>,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    /// Above 16 cells, search until the shortest solution is proved, without the default time limit of 10s
    #[arg(long)]
    optimal: bool,
    /// How to write moves: DDRR, D2R2, DOWN DOWN RIGHT RIGHT, UULL, U2L2, [1, 4, 7, 8] [default: blank]
    #[arg(long, value_parser = notation_parser())]
    notation: Option<Notation>,
    /// Draw the board after each move
    #[arg(long, conflicts_with = "json")]
    show: bool,
    /// Print a JSON object for each board, one a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    resources: ResourceOptions,
}

fn notation_parser() -> impl TypedValueParser<Value = Notation> {
    let named = |name: String| Notation::ALL.iter().copied().find(|notation| notation.name() == name);
    PossibleValuesParser::new(Notation::ALL.iter().map(|notation| notation.name()))
        .map(move |name| named(name).unwrap_or_default())
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let input = match self.input[..] {
            [] if std::io::stdin().is_terminal() => {
                bail!("give a board, as in: hstar tiles solve \"0 2 3/1 5 6/4 7 8\"")
            }
            [] => Input::read("-".as_ref())?,
            _ => Input::read_numbers(&one_argument(&self.input)?)?,
        };
        let (file, goal) = self.puzzle.read_boards(&input, &context.output)?;
        let (entries, output) = (file.entries(), &context.output);
        if entries.is_empty() {
            bail!(input.locate("there is no board"));
        }
        file.notes().iter().for_each(|note| output.note(input.locate(note)));

        let mut request = Request::default();
        (request.goal, request.notation) = (goal, self.notation);
        request.limits = self.limits.limits(context.interrupt.token());
        if self.limits.time_limit.is_none() && !self.optimal {
            request.time_for_big_boards = Some(TIME_FOR_BIG_BOARDS);
        }

        let mut display = Display::new(output, &request, entries.len(), self.show);
        let (mut exit, finished) = (Exit::Success, AtomicUsize::new(0));
        let deliver = |entry: &BoardEntry, report: Report| {
            finished.fetch_add(1, Relaxed);
            exit = exit.max(match report.status {
                ReportStatus::Solved => Exit::Success,
                ReportStatus::Invalid => Exit::BadInput,
                _ => Exit::Negative,
            });
            if let (ReportStatus::Invalid, Some(reason)) = (report.status, &report.reason) {
                output.error(input.locate(reason));
            } else if let (true, Some(board)) = (entry.blank_was_placed(), &report.board) {
                output.note(input.locate(&format!("line {}: no blank is written; read as {board}", report.line)));
            }
            if self.json {
                output.json(&report);
            } else {
                display.board(entry, &report, context.interrupt.was_signalled());
            }
            if output.has_failed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let activity = |news: &News| match (entries.len(), finished.load(Relaxed)) {
            (1, _) => Activity { text: news.search(), done: None },
            (all, done) => Activity { text: format!("{done} of {all} boards"), done: Some(done as f64 / all as f64) },
        };
        let input_bytes = 3 * input.text.len() + 200 * entries.len();
        WatchedSolver::new(&self.resources, input_bytes as u64, context)
            .run(context, activity, |solver| hstar_lab::tiles::solve(entries, &request, solver, deliver));
        if !self.json {
            display.summary();
        }
        Ok(exit)
    }
}
