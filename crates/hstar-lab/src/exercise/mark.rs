//! A class's answers, each held against the key of its student's own sheet.

use hstar::message::Notes;
use hstar::text::{decode, read_cells};
use hstar::words::{counted, listed, printable, quoted, short};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::questions::{Layout, Part};
use super::{FORMAT, VERSION};
use crate::check::write::{self, Row};
use crate::check::{NO_ANSWER, Verdict, Vocabulary};
use crate::domains::{AnySpec, NamedSpec};
use crate::driver::{Driver, Resources};
use crate::request::{Fault, Method, Request};

/// An exercise, as its JSON has it.
#[derive(Debug, Deserialize)]
pub struct SavedExercise {
    sheets: Vec<SavedSheet>,
}

#[derive(Debug, Deserialize)]
struct SavedSheet {
    number: usize,
    problem: Value,
    keys: Vec<SavedKey>,
}

#[derive(Debug, Deserialize)]
struct SavedKey {
    method: Method,
    expanded: Vec<String>,
    path: Vec<String>,
    cost: f64,
}

/// What holds of one student's answer to one question.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// The student's, or else the line of the table.
    pub name: String,
    /// The number of their sheet.
    pub sheet: usize,
    /// The heading of the column.
    pub question: String,
    /// As it was given.
    pub answer: String,
    /// For a path or a cost, only `correct` and `reason` are set.
    #[serde(flatten)]
    pub verdict: Verdict,
}

/// Those of a class, student by student.
#[derive(Debug)]
pub struct Marks {
    /// One for each answer.
    pub marks: Vec<Mark>,
    /// What was not used.
    pub notes: Notes,
}

fn damaged(error: serde_json::Error) -> Fault {
    Fault::new(format!("the exercise is damaged: {}", printable(&error.to_string())))
}

fn judged(correct: bool, otherwise: String) -> Verdict {
    Verdict { correct, reason: if correct { "right".to_owned() } else { otherwise }, ..Verdict::default() }
}

impl SavedKey {
    fn check_path(&self, answer: &str) -> Verdict {
        let path = || self.path.iter().map(String::as_str);
        let vocabulary = Vocabulary::new(path().chain(self.expanded.iter().map(String::as_str)), path().next_back());
        let is_right = vocabulary.agreement(&vocabulary.words(answer), path()) == (self.path.len(), &[]);
        judged(is_right, format!("the path is {}", self.path.join(" > ")))
    }

    fn check_cost(&self, answer: &str) -> Verdict {
        judged(states(answer, self.cost), format!("the cost is {}", short(self.cost)))
    }
}

/// Whether it gives this cost, and no other number but the terms of a sum and the goal's estimate of 0.
fn states(answer: &str, cost: f64) -> bool {
    let joined = Vec::from_iter(answer.split('+').map(str::trim)).join("+");
    let parts = joined.split(|c: char| !c.is_ascii_digit() && !".+-".contains(c));
    let numbers = Vec::from_iter(parts.filter_map(|part| part.trim_end_matches('.').parse::<f64>().ok()));
    numbers.first() == Some(&cost) && numbers.iter().all(|&number| number == cost || number == 0.0)
}

impl SavedSheet {
    fn check(&self, key: usize, part: Part, answer: &str, resources: &Resources) -> Result<Verdict, Fault> {
        let key = &self.keys[key];
        match part {
            _ if answer.trim().is_empty() => Ok(judged(false, NO_ANSWER.to_owned())),
            Part::Path => Ok(key.check_path(answer)),
            Part::Cost => Ok(key.check_cost(answer)),
            Part::Order => {
                let problem = AnySpec::deserialize(&self.problem).map_err(damaged)?;
                let request =
                    Request { method: key.method.clone(), answers: vec![answer.into()], ..Request::default() };
                let driver = Driver { request, resources: resources.clone() };
                Ok(problem.load(resources, &mut Notes::default())?.check(&driver)?.verdicts.remove(0))
            }
        }
    }
}

impl SavedExercise {
    /// Fails on anything but an exercise of a known version.
    pub fn from_json(json: &[u8]) -> Result<Self, Fault> {
        let whole = serde_json::from_str::<Value>(&decode(json)).ok().filter(|whole| whole["format"] == FORMAT);
        let whole = whole.ok_or("it is not the JSON of an exercise")?;
        if whole["version"] != VERSION {
            return Err(Fault::new(format!(
                "it has version {}, and this hstar reads {VERSION}",
                printable(&whole["version"].to_string())
            )));
        }
        let exercise = Self::deserialize(whole).map_err(damaged)?;
        let first = exercise.sheets.first().ok_or("it has no sheet")?;
        let is_even = exercise.sheets.iter().all(|sheet| sheet.keys.len() == first.keys.len());
        if is_even { Ok(exercise) } else { Err("it is damaged: its sheets ask for different methods".into()) }
    }

    /// `cell` is `7` or `Sheet 7`.
    fn sheet(&self, cell: Option<&str>) -> Result<&SavedSheet, Fault> {
        let Some(cell) = cell else {
            let [only] = &self.sheets[..] else {
                return Err("it needs a column \"Sheet\" with each one's number".into());
            };
            return Ok(only);
        };
        let number = cell.trim_start_matches(|c: char| !c.is_ascii_digit()).trim_end_matches(".0").parse().ok();
        self.sheets.iter().find(|sheet| Some(sheet.number) == number).ok_or_else(|| {
            let sheets = counted(self.sheets.len(), "sheet");
            Fault::new(format!("there is no sheet {}: the exercise has {sheets}", quoted(cell)))
        })
    }

    /// `class` is a table with a row for each student. A title may stand above its header.
    pub fn mark(&self, class: &[u8], resources: &Resources) -> Result<Marks, Fault> {
        let mut rows = read_cells(class)?;
        rows.retain(|(_, cells)| !cells[0].starts_with("```"));
        let is_title = |cells: &[String]| cells.iter().filter(|cell| !cell.is_empty()).count() < 2;
        let titles = rows.iter().position(|(_, cells)| !is_title(cells)).unwrap_or(0);
        let Some(((header_line, header), rows)) = rows[titles..].split_first().filter(|(_, rows)| !rows.is_empty())
        else {
            return Err("there is no answer in it".into());
        };
        let asked = Vec::from_iter(self.sheets[0].keys.iter().map(|key| key.method.algorithm));
        let layout = Layout::of(header, &asked).map_err(|fault| fault.at(*header_line))?;
        let mut marks = Vec::new();
        let mut notes = Notes::default();
        for (line, cells) in rows {
            if cells.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
                return Err(
                    Fault::new("it has more cells than the header; put an answer with commas in quotes").at(*line)
                );
            }
            let cell = |column: usize| cells.get(column).map_or("", String::as_str);
            let name = Vec::from_iter(layout.names.iter().map(|&column| cell(column))).join(" ");
            let name = if name.trim().is_empty() { format!("line {line}") } else { name.trim().to_owned() };
            let is_blank = |column: usize| cell(column).trim().is_empty();
            if layout.sheet.is_some_and(is_blank) && layout.questions.iter().all(|own| is_blank(own.column)) {
                notes.push(Fault::new(format!("{} has no sheet and no answer", quoted(&name))).at(*line));
                continue;
            }
            let sheet = self.sheet(layout.sheet.map(cell)).map_err(|fault| fault.at(*line))?;
            for question in &layout.questions {
                if resources.cancel.is_cancelled() {
                    return Err("interrupted".into());
                }
                let answer = cell(question.column);
                marks.push(Mark {
                    name: name.clone(),
                    sheet: sheet.number,
                    question: header[question.column].clone(),
                    answer: answer.to_owned(),
                    verdict: sheet
                        .check(question.key, question.part, answer, resources)
                        .map_err(|own| own.at(*line))?,
                });
            }
        }
        let unused = header.iter().enumerate().filter(|(column, heading)| !layout.uses(*column) && !heading.is_empty());
        let unused = listed(unused.map(|(_, heading)| heading));
        notes.extend((!unused.is_empty()).then(|| format!("not used: {unused}")));
        Ok(Marks { marks, notes })
    }
}

impl Marks {
    const HEADER: [&str; 4] = ["name", "sheet", "question", "answer"];

    fn rows(&self, columns: usize) -> Vec<Row<'_>> {
        let leading = |own: &Mark| [own.name.clone(), own.sheet.to_string(), own.question.clone(), own.answer.clone()];
        self.marks.iter().map(|mark| (leading(mark)[..columns].to_vec(), &mark.verdict)).collect()
    }

    /// As plain text, without the answers.
    pub fn table(&self) -> String {
        write::table(&Self::HEADER[..3], &self.rows(3))
    }

    /// For a spreadsheet.
    pub fn csv(&self) -> String {
        write::csv(&Self::HEADER, &self.rows(4))
    }
}

#[test]
fn a_cost_may_come_with_its_sum() {
    let right =
        ["27", "27.0", "$27", "(27)", "27 = 7+20", "7 + 20 = 27", "27 (7 + 20)", "g=27, h=0", "The cost is 27."];
    assert_eq!(Vec::from_iter(right.iter().filter(|answer| !states(answer, 27.0))), [&""; 0]);
    assert!(!["29, h = 27", "29; 27", "27 or 29", "-27", "27.5", "7 + 20"].iter().any(|answer| states(answer, 27.0)));
}
