use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use hstar_lab::driver::Resources;
use hstar_lab::exercise::SavedExercise;
use serde_json::json;

use super::check::{FORMATS, Format};
use super::{Destination, format_of};
use crate::files::{located, read_bytes};
use crate::flags::{FLAGS, worded};
use crate::{Context, Exit};

#[derive(Args)]
#[command(after_help = "Examples:
  hstar graph exercise --count 30 --output sheets.html --keys keys.html --problems problems
  hstar mark problems/exercise.json class.csv --output marks.csv")]
pub struct Mark {
    /// The JSON of an exercise, as its --problems or --json writes it
    exercise: PathBuf,
    /// A table with a row for each student, and a header such as Name,Sheet,BFS order,A* path,A* cost
    class: PathBuf,
    /// Print a JSON object for each answer
    #[arg(long)]
    json: bool,
    /// Write to this file: .csv, .txt or .json
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Mark {
    pub fn run(&self, Context { output, interrupt }: &Context) -> Result<Exit> {
        let format = format_of(&FORMATS, self.json.then_some(Format::Json), self.output.as_ref())?;
        let exercise = SavedExercise::from_json(&read_bytes(&self.exercise)?);
        let exercise = exercise.map_err(|fault| located(&self.exercise, worded(fault)))?;
        let inputs = [self.exercise.clone(), self.class.clone()];
        let mut destination = Destination::new(output, self.output.as_ref(), &inputs)?;
        let resources = Resources { wording: FLAGS, cancel: interrupt.token(), ..Resources::default() };
        let found = exercise.mark(&read_bytes(&self.class)?, &resources);
        let found = found.map_err(|fault| located(&self.class, worded(fault)))?;
        found.notes.worded(FLAGS).iter().for_each(|note| output.note(located(&self.class, note)));
        let right = found.marks.iter().filter(|mark| mark.verdict.correct).count();
        let text = match format {
            Format::Csv => found.csv(),
            Format::Json => found.marks.iter().map(|mark| format!("{}\n", json!(mark))).collect(),
            Format::Text => format!("{}\n{right} of {} are right\n", found.table(), found.marks.len()),
        };
        destination.finish(text.as_bytes())?;
        Ok(if right == found.marks.len() { Exit::Success } else { Exit::Negative })
    }
}
