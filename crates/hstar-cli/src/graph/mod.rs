//! `hstar graph`.

mod explain;
mod solve;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Args, Subcommand};
use hstar::graph::{NamedQuery, ReadOptions, examples, read_coordinates, read_estimates, read_graph, read_queries};
use hstar::text::ReadError;
use hstar_lab::graph::Subject;

use crate::explain::audit::AuditOptions;
use crate::explain::compare::CompareOptions;
use crate::explain::trace::TraceOptions;
use crate::files::{located, read_bytes};
use crate::output::Output;
use crate::words::counted;
use crate::{Context, Exit};

#[derive(Subcommand)]
pub enum Command {
    /// Find a cheapest route, or one for each query of a file; or search by the algorithm that you name
    Solve(Box<solve::Arguments>),
    /// Show a search step by step, as a table, as JSON or as a tree
    #[command(after_help = "Examples:
  hstar graph trace romania --algorithm greedy
  hstar graph trace roads.csv --undirected --from A --to B --estimates h.csv --output tree.svg")]
    Trace(Box<explain::Arguments<TraceOptions>>),
    /// Check a heuristic against true distances: is it admissible and consistent, and how good?
    #[command(after_help = "Examples:
  hstar graph audit romania
  hstar graph audit roads.csv --undirected --estimates h.csv --to B")]
    Audit(Box<explain::Arguments<AuditOptions>>),
    /// Run several methods on the same problems, for a table or a report with charts
    #[command(after_help = "Examples:
  hstar graph compare romania --output report.html

With no limit, each run gets 1s. With no search options, the usual methods are compared.")]
    Compare(Box<explain::Arguments<CompareOptions>>),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Exit> {
        match self {
            Self::Solve(arguments) => arguments.run(context),
            Self::Trace(arguments) => arguments.run(context),
            Self::Audit(arguments) => arguments.run(context),
            Self::Compare(arguments) => arguments.run(context),
        }
    }
}

#[derive(Args)]
struct GraphOptions {
    /// A CSV edge list, a DIMACS .gr file, GraphML or DOT; - for standard input; or an example: romania, luger
    file: PathBuf,
    /// Make every edge two-way
    #[arg(long)]
    undirected: bool,
    /// The column or attribute that has the costs, or none for a cost of 1 each [default: the only one that could]
    #[arg(long, value_name = "COLUMN")]
    cost: Option<String>,
    /// A CSV with a node and its estimate in each row, for the heuristic "estimates"
    #[arg(long, value_name = "FILE")]
    estimates: Option<PathBuf>,
    /// A DIMACS .co file, or a CSV with the columns node, x, y or node, lon, lat
    #[arg(long, value_name = "FILE")]
    coordinates: Option<PathBuf>,
}

impl GraphOptions {
    fn inputs(&self) -> impl Iterator<Item = &Path> {
        [&self.file].into_iter().chain(&self.estimates).chain(&self.coordinates).map(AsRef::as_ref)
    }

    /// The graph with what goes with it, and an example's usual query.
    fn read(&self, output: &Output) -> Result<(Subject, Option<NamedQuery>)> {
        let (mut subject, usual) = match self.file.to_str().and_then(examples::named).filter(|_| !self.file.is_file()) {
            Some(example) if self.cost.is_some() || self.undirected && example.graph.one_way_count() > 0 => {
                bail!("--cost and --undirected are for files; an example cannot be changed")
            }
            Some(example) => {
                let usual = NamedQuery::new(example.graph.name(example.start), example.graph.name(example.goal));
                (Subject::from(example), Some(usual))
            }
            None => {
                let options = self.cost.iter().fold(ReadOptions::new().undirected(self.undirected), ReadOptions::cost);
                (
                    read_graph(&read_bytes(&self.file)?, &options).map_err(|error| located(&self.file, error))?.into(),
                    None,
                )
            }
        };
        subject.file.notes.iter().for_each(|note| output.note(located(&self.file, note)));
        if let Some(file) = &self.coordinates {
            read_coordinates(&read_bytes(file)?, &mut subject.file.graph).map_err(|error| located(file, error))?;
        }
        if let Some(file) = &self.estimates {
            let estimates =
                read_estimates(&read_bytes(file)?, &subject.file.graph).map_err(|error| located(file, error))?;
            let missing = estimates.unset_count();
            (subject.estimates, subject.estimated_goal) = (Some(estimates), None);
            if missing > 0 {
                output.note(located(
                    file,
                    format_args!("it leaves out {}, whose estimate is then 0", counted(missing, "node")),
                ));
            }
        }
        Ok((subject, usual))
    }
}

#[derive(Args)]
struct QueryOptions {
    /// The start
    #[arg(long, value_name = "NAME", allow_negative_numbers = true)]
    from: Option<String>,
    /// The goal
    #[arg(long, value_name = "NAME", allow_negative_numbers = true)]
    to: Option<String>,
    /// A file of queries: a DIMACS .p2p, or a CSV with a start and a goal in each row
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    queries: Option<PathBuf>,
}

impl QueryOptions {
    /// `usual` is an example's own query.
    fn read(&self, usual: Option<NamedQuery>) -> Result<Vec<Result<NamedQuery, ReadError>>> {
        let (usual_from, usual_to) = usual.map(|usual| (usual.from, usual.to)).unzip();
        match (&self.queries, self.from.clone().or(usual_from), self.to.clone().or(usual_to)) {
            (Some(file), ..) => match read_queries(&read_bytes(file)?).map_err(|error| located(file, error))? {
                queries if queries.is_empty() => Err(located(file, "there is no query in it")),
                queries => Ok(queries),
            },
            (None, Some(from), Some(to)) => Ok(vec![Ok(NamedQuery::new(from, to))]),
            _ => bail!("give --from NAME and --to NAME, or --queries FILE"),
        }
    }
}
