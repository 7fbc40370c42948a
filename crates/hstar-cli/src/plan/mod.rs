//! `hstar plan`.

mod explain;
mod input;
mod print;
mod verify;

use anyhow::Result;
use clap::Subcommand;
use hstar_lab::domains::plan::Example;
use hstar_lab::request::Job;
use input::Input;

use crate::jobs::{self, Input as _, Run};
use crate::options::one_of;
use crate::{Context, Exit};

#[derive(Subcommand)]
pub enum Command {
    /// Find a cheapest plan; or search by the algorithm that you name
    #[command(after_help = Input::examples(Job::Solve))]
    Solve(Box<jobs::Solve<Input>>),
    /// Check that a plan solves a task, or name the first condition that fails
    #[command(after_help = "Examples:\n  hstar plan verify domain.pddl problem.pddl plan.txt")]
    Verify(verify::Arguments),
    /// Give each heuristic's estimate for a state, with the relaxed plan and the landmarks behind it
    #[command(
        after_help = "Examples:\n  hstar plan explain blocks\n  hstar plan explain blocks --after \"(unstack c a)\""
    )]
    Explain(explain::Arguments),
    /// Show a search step by step, as a table, as JSON or as a tree; or check an answer
    #[command(after_help = Input::examples(Job::Trace))]
    Trace(Box<jobs::Trace<Input>>),
    /// Check a heuristic against true distances: is it admissible and consistent, and how good?
    #[command(after_help = Input::examples(Job::Audit))]
    Audit(Box<jobs::Audit<Input>>),
    /// Run several methods on the same problems, for a table or a report with charts
    #[command(after_help = Input::examples(Job::Compare))]
    Compare(Box<jobs::Compare<Input>>),
    /// Print the domain and the problem of an example, to start from
    #[command(after_help = "Examples:\n  hstar plan example sokoban > mine.pddl")]
    Example {
        /// The example
        #[arg(value_parser = one_of(Example::ALL.iter().map(|&example| (example.name, example))))]
        name: Example,
    },
}

impl Command {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        match self {
            Self::Solve(job) => job.run(context),
            Self::Verify(arguments) => arguments.run(context),
            Self::Explain(arguments) => arguments.run(context),
            Self::Trace(job) => job.run(context),
            Self::Audit(job) => job.run(context),
            Self::Compare(job) => job.run(context),
            Self::Example { name: Example { domain, problem, .. } } => {
                context.output.bytes(format!("{domain}\n{problem}").as_bytes());
                Ok(Exit::Success)
            }
        }
    }
}
