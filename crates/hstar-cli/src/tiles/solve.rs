use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use anyhow::{Result, anyhow, bail};
use clap::Args;
use hstar::tiles::{BoardEntry, Checkpoint, Goal, Notation};
use hstar_lab::ReportStatus;
use hstar_lab::tiles::{Plan, Request};

use super::display::{Display, Report};
use super::watch::{News, WatchedSolver};
use super::{PuzzleOptions, boards_input};
use crate::method::MethodOptions;
use crate::options::{LimitOptions, ResourceOptions, one_of};
use crate::output::Output;
use crate::progress::Activity;
use crate::words::counted;
use crate::{Context, Exit};

#[derive(Args)]
#[command(after_help = "Examples:
  hstar tiles solve \"15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2\"
  hstar tiles solve 283164705 --goal spiral --show
  hstar tiles solve boards.txt --goal blank-first --json
  hstar tiles scramble --count 100 | hstar tiles solve -
  hstar tiles scramble --size 10x10 | hstar tiles solve - --time-limit 3s
  hstar tiles solve hard.txt --optimal --checkpoint hard.progress
  hstar tiles solve 724506831 --goal blank-first --heuristic \"manhattan + 2*reversals\"
  hstar tiles solve 123576480 --algorithm hill-climb --lookahead 3

Heuristics:
  zero, misplaced, euclidean, manhattan, reversals, linear_conflict, walking_distance, pdb, blank_distance
  not admissible: differing_cells, pairwise_conflict, nilsson")]
pub struct Arguments {
    /// A board with 0 for the blank, a file of boards, or - for standard input
    #[arg(value_name = "BOARD|FILE|-")]
    input: Vec<OsString>,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    /// Search until the shortest solution is proved. Without it, a board above 16 cells gets the best solution found in 10s
    #[arg(long)]
    optimal: bool,
    /// Save the progress of a proof in this file, and carry on from it if it exists; implies --optimal
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// How to write moves: by where the blank goes (DDRR) or the tile (UULL), each also in runs (U2L2) or in words; or
    /// by the numbers of the tiles that slide [default: blank]
    #[arg(long, value_parser = one_of(Notation::ALL.iter().map(|&notation| (notation.name(), notation))))]
    notation: Option<Notation>,
    /// Draw the board after each move
    #[arg(long, conflicts_with = "json")]
    show: bool,
    /// Print a JSON object for each board, one a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    method: MethodOptions,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    resources: ResourceOptions,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let plan = Plan::new(&self.method.method())?;
        let is_optimal = self.optimal || self.checkpoint.is_some();
        if self.optimal && !plan.can_prove_optimal() {
            bail!(
                "--optimal needs a method that is sure to prove its answer: an optimal algorithm and an admissible \
                 heuristic, with no --score, no --weight above 1 and no --goal-test generate"
            );
        }
        let input = boards_input(&self.input)?;
        let (file, goal) = self.puzzle.read_boards(&input, &context.output)?;
        let (entries, output) = (file.entries(), &context.output);
        if entries.is_empty() {
            bail!(input.locate("there is no board"));
        }
        file.notes().iter().for_each(|note| output.note(input.locate(note)));

        let mut request = Request::default();
        (request.goal, request.notation) = (goal, self.notation);
        let output_bytes = entries.iter().filter_map(|entry| Some(request.writing(entry.board().ok()?.size()).1)).max();
        let input_bytes = (3 * input.text.len() + 200 * entries.len()) as u64;
        let solver = WatchedSolver::new(&self.resources, input_bytes + output_bytes.unwrap_or(0), context);
        (request.threads, request.memory) = (self.resources.threads(), Some(solver.spare_bytes));
        request.allowance = self.limits.allowance(context.interrupt.token());
        (request.optimal, request.default_time) = (is_optimal, Some(Request::USUAL_TIME));
        request.checkpoint = self
            .checkpoint
            .as_deref()
            .map(|path| open(path, entries, &plan, &request.goal, output))
            .transpose()?
            .flatten();

        if request.checkpoint.is_some() {
            context.interrupt.include_termination();
        }

        let mut display = Display::new(output, &request, entries.len(), self.show);
        let (mut exit, finished) = (Exit::Success, AtomicUsize::new(0));
        let deliver = |entry: &BoardEntry, report: Report| {
            finished.fetch_add(1, Relaxed);
            exit = exit.max(report.status.into());
            if let (ReportStatus::Invalid, Some(reason)) = (report.status, &report.reason) {
                output.error(input.locate(reason));
            } else if let (true, Some(board)) = (entry.blank_was_placed(), &report.detail.board) {
                output.note(input.locate(&format!("line {}: no blank is written; read as {board}", report.line)));
            }
            if self.json {
                output.json(&report);
            } else {
                display.board(entry, &report, context.interrupt.was_signalled());
            }
            if output.has_failed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let expanded = AtomicU64::new(0);
        let activity = |news: &News| match (entries.len(), finished.load(Relaxed)) {
            (1, _) if expanded.load(Relaxed) > 0 => {
                Activity { text: format!("searching: {}", counted(expanded.load(Relaxed), "expansion")), done: None }
            }
            (1, _) => Activity { text: news.search(), done: None },
            (all, done) => Activity { text: format!("{done} of {all} boards"), done: Some(done as f64 / all as f64) },
        };
        let progress = |count: u64| expanded.store(count, Relaxed);
        solver.run(context, activity, |solver| {
            hstar_lab::tiles::solve(entries, &plan, &request, solver, progress, deliver)
        });
        if !self.json {
            display.summary();
        }
        Ok(exit)
    }
}

/// `None` for a board that needs no search.
fn open(path: &Path, entries: &[BoardEntry], plan: &Plan, goal: &Goal, output: &Output) -> Result<Option<Checkpoint>> {
    if path == Path::new("-") {
        bail!("--checkpoint needs the name of a file, not -");
    }
    let [entry] = entries else { bail!("--checkpoint is for one board, but there are {}", entries.len()) };
    let Some(board) = entry.board().ok().filter(|board| goal.board(board.size()).is_ok()) else { return Ok(None) };
    if !plan.is_tuned(board) {
        bail!("--checkpoint needs the tuned solver: --algorithm auto or idastar, with no other search option");
    }
    if !path.exists() && goal.board(board.size()).is_ok_and(|goal| !board.can_reach(&goal)) {
        return Ok(None);
    }
    let checkpoint =
        Checkpoint::open(path, board, goal).map_err(|error| anyhow!("checkpoint {}: {error}", path.display()))?;
    if checkpoint.lower_bound() > 0 {
        let (bound, work) =
            (counted(checkpoint.lower_bound(), "move"), counted(checkpoint.stats().expanded, "expansion"));
        output.note(format_args!("resuming from {}: at least {bound}, after {work}", path.display()));
    }
    Ok(Some(checkpoint))
}
