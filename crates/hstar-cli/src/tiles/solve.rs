use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use anyhow::{Result, anyhow, bail};
use clap::Args;
use hstar::tiles::{Checkpoint, Metric, Notation};
use hstar_lab::ReportStatus;
use hstar_lab::domains::tiles::{Boards, SolutionOptions, cost_of_writing};
use hstar_lab::request::{LimitOptions, Method, Request};

use super::display::{Display, Report};
use super::input::Input;
use super::watch::{News, WatchedSolver};
use crate::flags::{Flags, refusal};
use crate::jobs::Run;
use crate::options::{ResourceOptions, one_of};
use crate::progress::Activity;
use crate::words::counted;
use crate::{Context, Exit};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Search until the shortest solution is proved. Without it, a board above 16 cells with a whole goal gets the best solution found in 10s
    #[arg(long)]
    optimal: bool,
    /// Save the progress of a proof in this file, and carry on from it if it exists; implies --optimal
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// How to write moves: by where the blank goes (DDRR) or the tile (UULL), each also in runs (U2L2) or in words; or
    /// by the numbers of the tiles that slide [default: blank; for --metric multi, blank-runs]
    #[arg(long, value_parser = one_of(Notation::ALL.iter().map(|&notation| (notation.name(), notation))))]
    notation: Option<Notation>,
    /// Draw the board after each move
    #[arg(long, conflicts_with = "json")]
    show: bool,
    /// Print a JSON object for each board, one a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    solutions: Flags<SolutionOptions>,
    #[command(flatten)]
    method: Flags<Method>,
    #[command(flatten)]
    limits: Flags<LimitOptions>,
    #[command(flatten)]
    resources: ResourceOptions,
}

impl Run for Arguments {
    fn run(&self, context: &Context) -> Result<Exit> {
        let output = &context.output;
        let request = Request { method: self.method.0.clone(), limits: self.limits.0.clone(), ..Request::default() };
        let mut driver = self.resources.driver(request, context);
        let (input, entries, goal) = self.input.read_boards(output)?;
        let sizes = entries.iter().filter_map(|entry| Some(entry.board().ok()?.size()));
        let output_bytes = sizes.map(|size| cost_of_writing(self.notation, size).1).max().unwrap_or(0);
        let input_bytes = (3 * input.text.len() + 200 * entries.len()) as u64;
        let solver = WatchedSolver::new(&driver.resources, input_bytes + output_bytes, context);
        driver.resources.memory = solver.spare_bytes;
        let mut boards = Boards::new(entries, goal, Arc::clone(&solver.solver));
        boards.optimal = self.optimal;
        boards.solution_options = self.solutions.0.clone();
        boards.notation =
            self.notation.or((boards.metric() == Metric::Multi && !self.json).then_some(Notation::BlankRuns));
        boards.default_time = Some(Boards::USUAL_TIME);
        let plan = driver.plan(&mut boards).map_err(refusal)?;
        if let Some(path) = &self.checkpoint {
            boards.check_for_checkpoint(&plan).map_err(refusal)?;
            boards.checkpoint = open(path, &boards, context)?;
        }

        let count = boards.entries.len();
        let mut display = Display::new(output, &boards, count, self.show);
        let mut exit = Exit::Success;
        let finished = AtomicUsize::new(0);
        let deliver = |report: Report| {
            let entry = &boards.entries[finished.fetch_add(1, Relaxed)];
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
        let activity = |news: &News| match expanded.load(Relaxed) {
            _ if count > 1 => Activity::counting(finished.load(Relaxed), count, "boards"),
            0 => Activity::of(news.search()),
            expanded => Activity::of(format!("searching: {}", counted(expanded, "expansion"))),
        };
        solver
            .run(context, activity, |_| driver.solve(&boards, &plan, &|count| expanded.store(count, Relaxed), deliver));
        if !self.json {
            display.summary();
        }
        Ok(exit)
    }
}

/// `None` for a board that needs no search.
fn open(path: &Path, Boards { entries, goal, .. }: &Boards, context: &Context) -> Result<Option<Checkpoint>> {
    if path == Path::new("-") {
        bail!("--checkpoint needs the name of a file, not -");
    }
    let Some((board, end)) = entries[0].board().ok().and_then(|board| Some((board, goal.board(board.size()).ok()?)))
    else {
        return Ok(None);
    };
    if !path.exists() && !board.can_reach(&end) {
        return Ok(None);
    }
    let checkpoint =
        Checkpoint::open(path, board, goal).map_err(|error| anyhow!("checkpoint {}: {error}", path.display()))?;
    if checkpoint.lower_bound() > 0 {
        let bound = counted(checkpoint.lower_bound(), "move");
        let work = counted(checkpoint.stats().expanded, "expansion");
        context.output.note(format_args!("resuming from {}: at least {bound}, after {work}", path.display()));
    }
    context.interrupt.include_termination();
    Ok(Some(checkpoint))
}
