//! `hstar tiles trace`, `compare` and `audit`.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, bail};
use clap::Args;
use hstar::tiles::{BoardEntry, Goal};
use hstar_lab::tiles::{Boards, Request};

use super::watch::WatchedSolver;
use super::{PuzzleOptions, boards_input};
use crate::explain::audit::{AuditOptions, SampleOptions};
use crate::explain::compare::CompareOptions;
use crate::explain::trace::TraceOptions;
use crate::options::ResourceOptions;
use crate::{Context, Exit};

#[derive(Args)]
pub struct Arguments<T: Args> {
    /// A board with 0 for the blank, a file of boards, or - for standard input
    #[arg(value_name = "BOARD|FILE|-")]
    input: Vec<OsString>,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    own: T,
}

impl<T: Args> Arguments<T> {
    fn read(&self, context: &Context) -> Result<(Vec<BoardEntry>, Goal)> {
        let input = boards_input(&self.input)?;
        let (file, goal) = self.puzzle.read_boards(&input, &context.output)?;
        file.notes().iter().for_each(|note| context.output.note(input.locate(note)));
        if file.entries().is_empty() {
            bail!(input.locate("there is no board"))
        } else {
            Ok((file.entries().to_vec(), goal))
        }
    }

    fn inputs(&self) -> Vec<&Path> {
        self.input.iter().chain(&self.puzzle.goal).map(Path::new).collect()
    }
}

fn request(goal: Goal, resources: &ResourceOptions, solver: &WatchedSolver) -> Request {
    let mut request = Request::default();
    (request.goal, request.threads, request.memory) = (goal, resources.threads(), Some(solver.spare_bytes));
    request
}

impl Arguments<TraceOptions> {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let ((entries, goal), solver) = (self.read(context)?, WatchedSolver::new(&self.own.resources, 0, context));
        self.own.run(
            context,
            &Boards::new(&entries, &request(goal, &self.own.resources, &solver), &solver.solver),
            &self.inputs(),
            false,
        )
    }
}

impl Arguments<CompareOptions> {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let solver = WatchedSolver::new(&self.own.resources, 0, context);
        let (entries, goal) = if self.input.is_empty() {
            let (goal, size) = self.puzzle.read_or_square(3)?;
            context.output.note(format_args!("no boards are given, so they are {size} scrambles of rising length"));
            (Boards::scrambles(size, &goal, 4, &solver.solver)?, goal)
        } else {
            self.read(context)?
        };
        self.own.run(
            context,
            &Boards::new(&entries, &request(goal, &self.own.resources, &solver), &solver.solver),
            &self.inputs(),
        )
    }
}

#[derive(Args)]
#[command(after_help = "Examples:
  hstar tiles audit --size 3x3 --heuristic pairwise_conflict
  hstar tiles audit --heuristic \"manhattan + 2*reversals\" --against manhattan,linear_conflict

With no --size, it is the 8-puzzle. Up to ten cells, every board is checked.")]
pub struct Audit {
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    sample: SampleOptions,
    #[command(flatten)]
    options: AuditOptions,
}

impl Audit {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let ((goal, size), solver) =
            (self.puzzle.read_or_square(3)?, WatchedSolver::new(&self.options.resources, 0, context));
        let request = self.options.request(Some(&self.sample), false)?;
        self.options.run(context, || hstar_lab::tiles::audit(size, &goal, &request, &solver.solver))
    }
}
