//! `hstar grid`.

mod explain;
mod queries;
mod solve;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, Subcommand};
use hstar::grid::{Corners, MapFile, Movement, ReadOptions, load_map, read_map};
use hstar_lab::grid::movement;

use crate::explain::compare::CompareOptions;
use crate::explain::trace::TraceOptions;
use crate::files::{located, read_bytes};
use crate::options::{by_name, one_of};
use crate::output::Output;
use crate::{Context, Exit};

#[derive(Subcommand)]
pub enum Command {
    /// Find a cheapest path, or one for each query of a scenario file; or search by the algorithm that you name
    Solve(Box<solve::Arguments>),
    /// Show a search step by step, as a table, as JSON or as a tree
    #[command(after_help = "Examples:
  hstar grid trace \"S.#./...G\" --moves 4
  hstar grid trace arena.map --from 1,11 --to 47,40 --output search.trace.json")]
    Trace(Box<explain::Arguments<TraceOptions>>),
    /// Check a heuristic against true distances: is it admissible and consistent, and how good?
    #[command(after_help = "Examples:
  hstar grid audit arena.map --to 47,40 --heuristic manhattan")]
    Audit(Box<explain::Arguments<explain::Audit>>),
    /// Run several methods on the same problems, for a table or a report with charts
    #[command(after_help = "Examples:
  hstar grid compare arena.map --scenario arena.map.scen --weight 1,1.5,3 --format csv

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
struct MapOptions {
    /// A Moving AI map, a drawing, a CSV of costs, a PNG or PGM image, or a ROS map's YAML; - for standard input
    map: PathBuf,
    /// How many directions a step may take
    #[arg(long, default_value = "8", value_parser = one_of([("8", 8u8), ("4", 4)]))]
    moves: u8,
    /// How many of the two cells beside a diagonal step may be walls [default: never]
    #[arg(long, value_parser = by_name::<Corners>())]
    corners: Option<Corners>,
    /// The number that stands for a wall in a matrix or a drawing that has zeros: 0, 1, or 100 in an occupancy grid
    #[arg(long, value_name = "NUMBER", allow_negative_numbers = true)]
    wall: Option<f64>,
}

impl MapOptions {
    fn movement(&self) -> Result<Movement> {
        Ok(movement(self.moves.into(), self.corners.unwrap_or_default())?)
    }

    fn read(&self, output: &Output) -> Result<MapFile> {
        let options = self.wall.into_iter().fold(ReadOptions::new(), ReadOptions::wall);
        let is_drawing = |text: &&str| {
            text.contains(['S', '#', '.', '/']) && text.chars().all(|c| "#.SG/ \n".contains(c) || c.is_ascii_digit())
        };
        let (source, read) = match self.map.to_str().filter(is_drawing).filter(|_| !self.map.exists()) {
            Some(drawing) => (Path::new("the drawing"), read_map(drawing.as_bytes(), &options)),
            None if self.map == Path::new("-") => (&*self.map, read_map(&read_bytes(&self.map)?, &options)),
            None => (&*self.map, load_map(&self.map, &options)),
        };
        let mut map = read.map_err(|error| located(source, error))?;
        map.notes.iter().for_each(|note| output.note(located(source, note)));
        map.grid = map.grid.with_movement(self.movement()?);
        Ok(map)
    }
}
