//! The boards that a job is for.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::Args;
use hstar::tiles::{BoardEntry, Goal};
use hstar_lab::domains::tiles::Boards;
use hstar_lab::driver::{Domain, Driver};
use hstar_lab::request::Job;

use super::watch::WatchedSolver;
use super::{PuzzleOptions, boards_input, solve};
use crate::Context;
use crate::flags::refusal;
use crate::jobs::{self, Loaded, RANDOM_PROBLEMS};
use crate::output::Output;

#[derive(Args)]
pub struct Input {
    /// A board with 0 for the blank, a file of boards, or - for standard input
    #[arg(value_name = "BOARD|FILE|-")]
    boards: Vec<OsString>,
    #[command(flatten)]
    puzzle: PuzzleOptions,
}

impl Input {
    /// The text, its boards and their goal.
    pub fn read_boards(&self, output: &Output) -> Result<(crate::input::Input, Vec<BoardEntry>, Goal)> {
        let input = boards_input(&self.boards)?;
        let (file, goal) = self.puzzle.read_boards(&input, output)?;
        if file.entries().is_empty() {
            bail!(input.locate("there is no board"));
        }
        self.puzzle.note_assumptions(&input, &file, output);
        Ok((input, file.entries().to_vec(), goal))
    }
}

impl jobs::Input for Input {
    type Domain = Boards;
    type Solve = solve::Arguments;

    fn examples(job: Job) -> &'static str {
        match job {
            Job::Solve => {
                "Examples:
  hstar tiles solve \"15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2\"
  hstar tiles solve 283164705 --goal spiral --show
  hstar tiles solve 867254301 --all-optimal --list 5
  hstar tiles solve 867254301 --metric multi --notation tile-runs
  hstar tiles solve 867254301 --goal \"1 2 3/? ? ?/? ? ?\"
  hstar tiles solve boards.txt --goal blank-first --json
  hstar tiles scramble --count 100 | hstar tiles solve -
  hstar tiles scramble --size 10x10 | hstar tiles solve - --time-limit 3s
  hstar tiles solve hard.txt --optimal --checkpoint hard.progress
  hstar tiles solve 724506831 --goal blank-first --heuristic \"manhattan + 2*reversals\"
  hstar tiles solve 123576480 --algorithm hill-climb --lookahead 3

Heuristics:
  zero, misplaced, euclidean, manhattan, reversals, linear_conflict, walking_distance, pdb, blank_distance
  not admissible: differing_cells, pairwise_conflict, nilsson"
            }
            Job::Figure => {
                "Examples:
  hstar tiles figure 283164705 --goal spiral --solved --output boards.png"
            }
            Job::Trace | Job::Check => {
                "Examples:
  hstar tiles trace 283164705 --goal spiral --heuristic misplaced
  hstar tiles trace 283164705 --goal spiral --output tree.svg"
            }
            Job::Audit => {
                "Examples:
  hstar tiles audit --size 3x3 --heuristic pairwise_conflict
  hstar tiles audit --heuristic \"manhattan + 2*reversals\" --against manhattan,linear_conflict

With no --size, it is the 8-puzzle. Up to ten cells, every board is checked."
            }
            Job::Compare => {
                "Examples:
  hstar tiles compare boards.txt --output report.html
  hstar tiles compare --algorithm astar,idastar --heuristic manhattan,linear_conflict"
            }
        }
    }

    fn read(&self, job: Job, driver: &mut Driver, context: &Context) -> Result<Loaded<Boards>> {
        let watched = WatchedSolver::new(&driver.resources, 0, context);
        let solver = Arc::clone(&watched.solver);
        if job != Job::Audit {
            driver.resources.memory = watched.spare_bytes;
        }
        let domain = if job == Job::Audit && !self.boards.is_empty() {
            bail!("an audit is of all boards of a size, so it takes --size and no board");
        } else if matches!(job, Job::Audit | Job::Compare) && self.boards.is_empty() {
            let (goal, size) = self.puzzle.read_or_square(3)?;
            let mut boards = Boards::of_size(size, goal, solver).map_err(refusal)?;
            if job == Job::Compare {
                context.output.note(format_args!("no boards are given, so they are {size} scrambles of rising length"));
                boards.randomise(RANDOM_PROBLEMS);
            }
            boards
        } else {
            let (_, entries, goal) = self.read_boards(&context.output)?;
            Boards::new(entries, goal, solver)
        };
        let files = self.boards.iter().chain(&self.puzzle.goal).map(PathBuf::from).collect();
        Ok(Loaded { domain, files, source: None, facts: Vec::new() })
    }
}
