//! The problems that the page sends. Each comes whole with every request, so the server keeps nothing.

pub mod graph;
pub mod grid;
pub mod tiles;

use std::ops::ControlFlow;

use hstar_lab::trace::Figure;
use hstar_lab::{Allowance, Domain, Method, MethodError, Report, audit};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::fault::without_flags;
use super::recording::Recording;
use super::{Fault, Job};

/// For a comparison on a grid or a graph.
const RANDOM_QUERIES: usize = 24;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Problem {
    Tiles(tiles::Problem),
    Grid(grid::Problem),
    Graph(graph::Problem),
}

impl Problem {
    pub fn load(self, job: &Job, allowance: &Allowance) -> Result<Box<dyn Subject>, Fault> {
        Ok(match self {
            Self::Tiles(problem) => Box::new(problem.load(job, allowance)?),
            Self::Grid(problem) => Box::new(problem.load(job.request(allowance))?),
            Self::Graph(problem) => Box::new(problem.load(job.request(allowance))?),
        })
    }
}

/// A problem that has been checked.
pub trait Subject {
    fn domain(&self) -> Box<dyn Domain + '_>;

    /// The report that `--json` would print.
    fn solve(&mut self, method: &Method) -> Result<Value, Fault>;

    fn audit(&self, request: &audit::Request) -> Result<audit::Report, MethodError>;

    /// Puts seeded problems of the same kind in its place, if there are any.
    fn randomise(&mut self);

    /// The most nodes that a recording keeps.
    fn most_nodes(&self) -> usize {
        600_000
    }

    /// The number of a cell or a graph's node.
    fn number(&self, _figure: &Figure) -> u32 {
        0
    }

    /// A recording of jump point search, if `method` is that and the domain has it.
    fn jump_points(&self, _method: &Method) -> Option<Result<Recording, Fault>> {
        None
    }
}

/// Keeps the one report of a batch.
fn keep<D: Serialize>(place: &mut Value, mut report: Report<D>, notes: &[String]) -> ControlFlow<()> {
    report.reason = report.reason.as_deref().map(without_flags);
    *place = json!(report);
    place["notes"] = notes.iter().chain(&report.notes).map(|note| without_flags(note)).collect();
    ControlFlow::Continue(())
}
