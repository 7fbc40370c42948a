//! `trace`, `audit` and `compare`, which work alike in every domain.

pub mod audit;
pub mod compare;
pub mod trace;

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::files::{check_output, located};
use crate::output::Output;

/// A format's name, the ending of its files, and the format.
type Choice<T> = (&'static str, &'static str, T);

/// The format that is given, or else the one that the file's name implies, or else the first.
fn format_of<T: Copy>(choices: &[Choice<T>], given: Option<T>, file: Option<&PathBuf>) -> Result<T> {
    let implied = |file: &PathBuf| {
        choices
            .iter()
            .filter(|choice| file.to_string_lossy().to_lowercase().ends_with(choice.1))
            .max_by_key(|choice| choice.1.len())
    };
    match (given, file) {
        (Some(format), _) => Ok(format),
        (None, None) => Ok(choices[0].2),
        (None, Some(file)) => match implied(file) {
            Some(choice) => Ok(choice.2),
            None => bail!(located(
                file,
                format_args!(
                    "give --format, or a name that ends in {}",
                    Vec::from_iter(choices.iter().map(|choice| choice.1)).join(", ")
                )
            )),
        },
    }
}

/// For a trace or an audit, all that `--prepare` makes of use is landmarks, and so they are the default.
fn prepared_heuristic(given: Option<&String>, is_prepared: bool) -> Result<Option<String>> {
    match given {
        Some(formula) if is_prepared && !formula.contains("landmarks") => {
            bail!("--prepare makes landmarks, but the heuristic does not use them")
        }
        given => Ok(given.cloned().or(is_prepared.then(|| "landmarks".to_owned()))),
    }
}

/// Standard output, or a file that is created at the first write, so that a refused command leaves an old one alone.
struct Destination<'a> {
    output: &'a Output,
    file: Option<(&'a Path, Option<BufWriter<File>>)>,
}

impl<'a> Destination<'a> {
    fn new(output: &'a Output, file: Option<&'a PathBuf>, inputs: &[&Path]) -> Result<Self> {
        file.into_iter().try_for_each(|file| check_output(file, inputs.iter().copied()))?;
        Ok(Self { output, file: file.map(|file| (file.as_path(), None)) })
    }
}

impl Write for Destination<'_> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        match &mut self.file {
            Some((_, Some(file))) => return file.write(bytes),
            Some((path, unopened)) => return unopened.insert(BufWriter::new(File::create(path)?)).write(bytes),
            None => self.output.bytes(bytes),
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.file.iter_mut().filter_map(|file| file.1.as_mut()).try_for_each(Write::flush)
    }
}
