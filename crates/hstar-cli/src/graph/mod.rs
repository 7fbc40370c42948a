//! `hstar graph`.

mod solve;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Args, Subcommand};
use hstar::graph::{NamedQuery, ReadOptions, examples, read_coordinates, read_estimates, read_graph};
use hstar_lab::graph::Subject;

use crate::output::Output;
use crate::route::{located, read_bytes};
use crate::words::counted;
use crate::{Context, Exit};

#[derive(Subcommand)]
pub enum Command {
    /// Find a cheapest route, or one for each query of a file; or search by the algorithm that you name
    Solve(Box<solve::Arguments>),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Exit> {
        match self {
            Self::Solve(arguments) => arguments.run(context),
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
