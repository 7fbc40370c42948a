//! `trace --check`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use hstar_lab::check::Marking;
use hstar_lab::request::Fault;
use serde_json::json;

use super::{Choice, Destination, format_of};
use crate::Exit;
use crate::flags::refusal;
use crate::output::Output;

#[derive(Clone, Copy)]
pub enum Format {
    Text,
    Json,
    Csv,
}

pub const FORMATS: [Choice<Format>; 3] =
    [("table", ".txt", Format::Text), ("json", ".json", Format::Json), ("csv", ".csv", Format::Csv)];

/// The names and the answers of a file. `key` tells where an answer begins.
#[cfg(feature = "routes")]
fn read_class(file: &Path, key: &str) -> Result<(Vec<String>, Vec<String>)> {
    let students = hstar_lab::check::read_class(&crate::files::read_bytes(file)?, key);
    let students = students.map_err(|fault| crate::files::located(file, crate::flags::worded(fault)))?;
    Ok(students.into_iter().map(|student| (student.name, student.answer)).unzip())
}

#[cfg(not(feature = "routes"))]
fn read_class(_: &Path, _: &str) -> Result<(Vec<String>, Vec<String>)> {
    anyhow::bail!("a table of answers needs the whole of hstar, and this was built for tiles alone")
}

pub struct Check<'a> {
    /// An answer, or the name of a file of them.
    pub argument: &'a str,
    pub wants_json: bool,
    pub file: Option<&'a PathBuf>,
}

impl Check<'_> {
    pub fn run(
        &self,
        mut inputs: Vec<PathBuf>,
        output: &Output,
        mut mark: impl FnMut(&[String]) -> Result<Marking, Fault>,
    ) -> Result<Exit> {
        let format = format_of(&FORMATS, self.wants_json.then_some(Format::Json), self.file)?;
        let path = Path::new(self.argument);
        let is_named_as_table =
            [".csv", ".tsv", ".txt"].iter().any(|ending| self.argument.to_lowercase().ends_with(ending));
        let is_class = self.argument == "-" || is_named_as_table || path.is_file();
        let (names, answers) = if is_class {
            inputs.push(path.to_owned());
            read_class(path, &mark(&[]).map_err(refusal)?.key)?
        } else {
            (vec![String::new()], vec![self.argument.to_owned()])
        };
        let mut destination = Destination::new(output, self.file, &inputs)?;
        let marking = mark(&answers).map_err(refusal)?;
        let Marking { method, conventions, key, verdicts } = &marking;
        let right = verdicts.iter().filter(|verdict| verdict.correct).count();
        let text = match format {
            Format::Csv => marking.csv(&names),
            Format::Json => (verdicts.iter().zip(names))
                .map(|(verdict, name)| {
                    let mut object = json!(verdict);
                    let more = [
                        ("name", is_class.then_some(&name)),
                        ("key", Some(key)),
                        ("method", Some(method)),
                        ("conventions", Some(conventions)),
                    ];
                    more.into_iter().for_each(|(field, value)| object[field] = json!(value));
                    format!("{object}\n")
                })
                .collect(),
            Format::Text => {
                let own = if is_class {
                    format!("{}\n{right} of {} are right", marking.table(&names), verdicts.len())
                } else {
                    verdicts[0].to_string()
                };
                let conventions =
                    Some(conventions).filter(|text| !text.is_empty()).map(|text| format!("conventions: {text}"));
                let lines = [format!("{method} expands: {key}")].into_iter().chain(conventions);
                format!(
                    "{own}\n{}",
                    String::from_iter(lines.map(|line| format!("{}\n", hstar::words::printable(&line))))
                )
            }
        };
        destination.finish(text.as_bytes())?;
        Ok(if right == verdicts.len() { Exit::Success } else { Exit::Negative })
    }
}
