use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use hstar_lab::driver::Resources;
use hstar_lab::exercise::{self, ExerciseOptions, Pages, Setter};
use hstar_lab::render::document::DocumentFormat;

use super::{Choice, Destination, format_of};
use crate::files::{located, write_bytes};
use crate::flags::{FLAGS, Flags, refusal};
use crate::options::{one_of, random_seed};
use crate::{Context, Exit};

/// `None` is JSON.
type Format = Option<DocumentFormat>;

const FORMATS: [Choice<Format>; 4] = [
    ("markdown", ".md", Some(DocumentFormat::Markdown)),
    ("html", ".html", Some(DocumentFormat::Html)),
    ("latex", ".tex", Some(DocumentFormat::Latex)),
    ("json", ".json", None),
];

#[derive(Args)]
#[command(after_help = "Examples:
  hstar graph exercise --greedy-fails --reopens --no-ties --methods-differ
  hstar graph exercise --count 30 --output sheets.html --keys keys.html --problems problems
  hstar grid exercise --greedy-fails --output sheet.tex
  hstar tiles exercise --algorithms astar --order UDLR")]
pub struct Exercise {
    /// [default: by the name of --output, or markdown]
    #[arg(long, value_parser = one_of(FORMATS.map(|choice| (choice.0, choice.2))))]
    format: Option<Format>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Write to this file: .md, .html, .tex or .json
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write the keys to this file, and not after the sheets
    #[arg(long, value_name = "FILE")]
    keys: Option<PathBuf>,
    /// Write each graph or map into this folder, as the files that the commands in its key read; and
    /// exercise.json, which `hstar mark` reads
    #[arg(long, value_name = "FOLDER")]
    problems: Option<PathBuf>,
    #[command(flatten)]
    options: Flags<ExerciseOptions>,
}

impl Exercise {
    pub fn run<S: Setter>(&self, context: &Context) -> Result<Exit> {
        let given = self.format.or(self.json.then_some(None));
        let format = format_of(&FORMATS, given, self.output.as_ref())?;
        let mut documents =
            vec![(self.output.as_ref(), format, if self.keys.is_some() { Pages::Sheets } else { Pages::Both })];
        if let Some(file) = &self.keys {
            if format.is_none() || self.keys == self.output {
                bail!("--keys needs a file of its own, and sheets that are not JSON");
            }
            documents.push((Some(file), format_of(&FORMATS, given, Some(file))?, Pages::Keys));
        }
        let destinations = documents.iter().map(|(file, ..)| Destination::new(&context.output, *file, &[]));
        let destinations = destinations.collect::<Result<Vec<_>>>()?;
        let options =
            ExerciseOptions { seed: self.options.0.seed.or_else(|| Some(random_seed())), ..self.options.0.clone() };
        let exercise = exercise::Exercise::set::<S>(&options, &Resources { wording: FLAGS, ..Resources::default() })
            .map_err(refusal)?;
        for (mut destination, (_, format, pages)) in destinations.into_iter().zip(documents) {
            let text = format.map_or_else(|| exercise.to_json(), |format| exercise.write(pages, format));
            destination.finish(text.as_bytes())?;
        }
        if let Some(folder) = &self.problems {
            std::fs::create_dir_all(folder)
                .map_err(|error| located(folder, format_args!("cannot make the folder: {error}")))?;
            let mut files = exercise.sheets.iter().flat_map(|sheet| &sheet.files);
            files.try_for_each(|(name, content)| write_bytes(&folder.join(name), content))?;
            write_bytes(&folder.join("exercise.json"), exercise.to_json())?;
        }
        Ok(Exit::Success)
    }
}
