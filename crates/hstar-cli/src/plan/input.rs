//! The tasks that a job is for, and what it may spend.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use clap::Args;
use hstar::message::Notes;
use hstar::search::Limits;
use hstar::text::decode;
use hstar_lab::Report;
use hstar_lab::domains::plan::{Detail, Entry, Example, Tasks};
use hstar_lab::driver::Driver;
use hstar_lab::request::{Fault, Job, Request};

use crate::Context;
use crate::files::{located, read_bytes};
use crate::flags::{refusal, worded};
use crate::jobs::{self, Loaded};
use crate::options::{ResourceOptions, parse_time};
use crate::output::Output;

#[derive(Args)]
pub struct Input {
    /// The domain's file, a file that has a problem too, or an example: blocks, 8-puzzle, sokoban or river
    domain: PathBuf,
    /// The problem's file, or several
    problems: Vec<PathBuf>,
    /// Relax the task: drop each precondition on this predicate. A list has commas
    #[arg(long, value_name = "PREDICATE", value_delimiter = ',')]
    without: Vec<String>,
}

/// The limits of a job that is no search.
#[derive(Args)]
pub struct Allowance {
    /// Stop after this long: 10s, 2min
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    resources: ResourceOptions,
}

impl Allowance {
    pub fn limits(&self, context: &Context) -> Limits {
        self.time_limit.into_iter().fold(self.resources.driver(Request::default(), context).limits(), Limits::time)
    }
}

pub fn read_text(file: &Path) -> Result<String> {
    Ok(decode(&read_bytes(file)?).into_owned())
}

/// A task for each of `problems`, or else the one that `domain` has.
pub fn read_tasks(domain: &Path, problems: &[PathBuf], output: &Output) -> Result<Vec<Entry>> {
    let example = domain.to_str().and_then(Example::named).filter(|_| !domain.is_file());
    let text = example.map_or_else(|| read_text(domain), |example| Ok(example.domain.to_owned()))?;
    let read = |file: &Path, problem: &str| -> Result<Entry> {
        let placed = |fault: Fault| located(if fault.field == Some("domain") { domain } else { file }, worded(fault));
        let mut notes = Notes::default();
        let entry = Entry::read(&text, problem, &mut notes).map_err(placed)?;
        notes.into_iter().for_each(|note| output.note(placed(note)));
        Ok(entry)
    };
    let read_file = |file: &PathBuf| {
        let mut entry = read(file, &read_text(file)?)?;
        // The problems of a set often have one name.
        if problems.len() > 1 {
            entry.name = file.display().to_string();
        }
        Ok(entry)
    };
    match problems {
        [] => Ok(vec![read(domain, example.map_or(&text, |example| example.problem))?]),
        _ => problems.iter().map(read_file).collect(),
    }
}

impl Input {
    fn tasks(&self, output: &Output) -> Result<Vec<Entry>> {
        let relaxed =
            |entry| self.without.iter().try_fold(entry, |entry: Entry, predicate| entry.without(predicate.trim()));
        read_tasks(&self.domain, &self.problems, output)?
            .into_iter()
            .map(|entry| relaxed(entry).map_err(refusal))
            .collect()
    }

    pub fn one_task(&self, output: &Output) -> Result<Entry> {
        if self.problems.len() > 1 {
            bail!("give one problem at a time");
        }
        Ok(self.tasks(output)?.remove(0))
    }
}

impl jobs::Input for Input {
    type Domain = Tasks;
    type Solve = jobs::Solve<Self>;

    fn examples(job: Job) -> &'static str {
        match job {
            Job::Solve | Job::Figure => {
                "Examples:
  hstar plan solve blocks
  hstar plan solve domain.pddl problem.pddl > plan.txt
  hstar plan solve domain.pddl problem.pddl --algorithm greedy
  hstar plan solve domain.pddl p01.pddl p02.pddl --time-limit 30s --json
  hstar plan solve sokoban --algorithm astar --heuristic \"max(lmcut, pdb)\"
  hstar plan solve 8-puzzle --without blank

Heuristics:
  zero, hmax, lmcut, pdb
  not admissible: goal_count, hadd, hff"
            }
            Job::Trace | Job::Check => {
                "Examples:
  hstar plan trace blocks --heuristic hmax
  hstar plan trace river --algorithm bfs --output tree.svg

A state is named by how it differs from the start."
            }
            Job::Audit => {
                "Examples:
  hstar plan audit blocks --heuristic hff
  hstar plan audit 8-puzzle --heuristic hmax --against goal_count"
            }
            Job::Compare => {
                "Examples:
  hstar plan compare sokoban
  hstar plan compare domain.pddl p01.pddl p02.pddl --algorithm astar --heuristic hmax,lmcut,pdb --output report.html

Each run gets 1s, unless there is a --time-limit or a --node-limit."
            }
        }
    }

    fn read(&self, _: Job, _: &mut Driver, context: &Context) -> Result<Loaded<Tasks>> {
        let files = [&self.domain].into_iter().chain(&self.problems).cloned().collect();
        Ok(Loaded { domain: Tasks(self.tasks(&context.output)?), files, source: None, facts: Vec::new() })
    }

    fn print(output: &Output, _: &[(&str, String)], report: &Report<Detail>) {
        super::print::print(output, report);
    }
}
