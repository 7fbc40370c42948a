use std::time::Instant;

use anyhow::{Context as _, Result};
use clap::{Args, Subcommand};
use console::style;
use hstar::search::Limits;
use hstar::tiles::{CachedFile, Error, TableCache};
use indicatif::DecimalBytes;
use serde::Serialize;

use super::watch::WatchedSolver;
use super::{MetricOption, PuzzleOptions};
use crate::options::ResourceOptions;
use crate::output::Output;
use crate::progress::Activity;
use crate::words::{counted, duration};
use crate::{Context, Exit};

#[derive(Subcommand)]
#[command(after_help = "Tables are kept in the platform's cache folder, or in the folder that HSTAR_CACHE_DIR names.")]
pub enum Command {
    /// Build and cache all the tables for a size (4x4 unless given) and a goal
    #[command(after_help = "Examples:
  hstar tiles tables build --size 5x5")]
    Build(Build),
    /// List the cached tables
    #[command(after_help = "Examples:
  hstar tiles tables list --json")]
    List(Format),
    /// Check every cached table against its checksum
    #[command(after_help = "Examples:
  hstar tiles tables verify")]
    Verify(Format),
    /// Remove the cached tables
    #[command(after_help = "Examples:
  hstar tiles tables clear")]
    Clear,
}

#[derive(Args)]
pub struct Build {
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    counting: MetricOption,
    #[command(flatten)]
    resources: ResourceOptions,
}

#[derive(Args)]
pub struct Format {
    /// Print a JSON object for each table, one a line
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Listing<'a> {
    name: &'a str,
    path: String,
    bytes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    valid: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let cache = TableCache::standard().context("there is no cache folder: set HSTAR_CACHE_DIR")?;
        let output = &context.output;
        let folder = cache.folder().display();
        let files = || cache.files().with_context(|| format!("cannot read the cache {folder}"));
        match self {
            Self::Build(build) => build.run(&cache, context),
            Self::List(format) => Ok(list(&files()?, &cache, false, format.json, output)),
            Self::Verify(format) => Ok(list(&files()?, &cache, true, format.json, output)),
            Self::Clear => {
                let removed = cache.clear().with_context(|| format!("cannot clear the cache {folder}"))?;
                output.line(format_args!("removed {} from {folder}", total(&removed)));
                Ok(Exit::Success)
            }
        }
    }
}

impl Build {
    fn run(self, cache: &TableCache, context: &Context) -> Result<Exit> {
        let (goal, size) = self.puzzle.read_or_square(4)?;
        let start = Instant::now();
        let output = &context.output;
        let limits = Limits::none().cancelled_by(context.interrupt.token());
        let solver = WatchedSolver::new(&self.resources.resources(context), 0, context);
        let activity = |_: &_| Activity { text: format!("preparing the {size} tables"), done: None };
        match solver.run(context, activity, |solver| solver.build_tables_in(self.counting.metric, size, &goal, &limits))
        {
            Err(error @ Error::TablesStopped(_)) => output.error(error),
            Err(error) => return Err(error.into()),
            Ok(()) if solver.news().failed_to_save => output.error("the tables were built but not cached"),
            Ok(()) if cache.files()?.is_empty() => {
                output.line(format_args!("the {size} tables take a moment to build, so they are not cached"));
                return Ok(Exit::Success);
            }
            Ok(()) => {
                let time = duration(start.elapsed().as_secs_f64());
                output.line(format_args!("the {size} tables for the goal {goal} are ready, after {time}"));
                output.line(format_args!("{} in {}", total(&cache.files()?), cache.folder().display()));
                return Ok(Exit::Success);
            }
        }
        Ok(Exit::Negative)
    }
}

fn list(files: &[CachedFile], cache: &TableCache, verifies: bool, json: bool, output: &Output) -> Exit {
    let mut damaged = 0;
    for file in files {
        let reason = verifies.then(|| file.verify().err()).flatten().map(|error| error.to_string());
        damaged += usize::from(reason.is_some());
        if json {
            let path = file.path().display().to_string();
            let valid = verifies.then_some(reason.is_none());
            output.json(&Listing { name: file.name(), path, bytes: file.bytes(), valid, reason });
            continue;
        }
        let verdict = match reason {
            Some(reason) => format!("  {}: {reason}", style("damaged").red().bold()),
            None if verifies => format!("  {}", style("ok").green()),
            None => String::new(),
        };
        let name = file.name().escape_debug().to_string();
        let bytes = DecimalBytes(file.bytes()).to_string();
        output.line(format_args!("{name:<28} {bytes:>10}{verdict}"));
    }
    if !json {
        output.line(format_args!("{} in {}", total(files), cache.folder().display()));
    }
    if damaged == 0 {
        return Exit::Success;
    }
    output.note(format_args!("{} will be rebuilt when next needed", counted(damaged, "damaged table")));
    Exit::Negative
}

fn total(files: &[CachedFile]) -> String {
    format!("{}, {}", counted(files.len(), "table"), DecimalBytes(files.iter().map(CachedFile::bytes).sum()))
}
