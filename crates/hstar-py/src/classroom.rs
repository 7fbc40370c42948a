//! Saved traces, a class's answers, and exercises.

use hstar_lab::check::{self, Task};
use hstar_lab::domains::{graph, grid, tiles};
use hstar_lab::exercise::{self, ExerciseOptions, Pages};
use hstar_lab::render::document::DocumentFormat;
use hstar_lab::render::drawing::{self, ImageFormat};
use hstar_lab::request::Moves;
use hstar_lab::trace::{Format, Saved};
use pyo3::prelude::*;
use serde_json::json;

use crate::convert::{Keywords, bad_value, refusal, refusal_in, warn};
use crate::settings::{Settings, read_options};
use crate::trace::Texts;
use crate::wait::interruptibly;

fn image_format(name: &str) -> ImageFormat {
    match name {
        "png" => ImageFormat::Png,
        "tikz" => ImageFormat::Tikz,
        _ => ImageFormat::Svg,
    }
}

#[pyclass(frozen, module = "hstar._native")]
pub struct Drawing(pub drawing::Drawing);

#[pymethods]
impl Drawing {
    fn write(&self, py: Python<'_>, format: &str) -> Vec<u8> {
        py.detach(|| self.0.write(image_format(format)))
    }
}

#[pyclass(frozen, module = "hstar._native")]
pub struct SavedTrace(Saved);

#[pymethods]
impl SavedTrace {
    #[new]
    fn new(json: &[u8]) -> PyResult<Self> {
        Saved::from_json(json).map(Self).map_err(refusal)
    }

    fn texts(&self) -> PyResult<[String; 6]> {
        let mut texts = Texts::default();
        self.0.replay(texts.sink(), None)?;
        Ok(texts.finish())
    }

    fn draw(&self, py: Python<'_>, format: &str) -> PyResult<Vec<u8>> {
        let format = Format::Image(image_format(format));
        let mut bytes = Vec::new();
        py.detach(|| self.0.replay(format.writer(&mut bytes), format.step_limits().1))?;
        Ok(bytes)
    }

    /// Gives the marking's JSON.
    fn check(&self, answers: Vec<String>) -> PyResult<String> {
        let answers = &answers;
        let task = Task {
            method: None,
            moves: Moves::Listed,
            node_limit: None,
            answers,
            is_unfinished: false,
            wording: &Keywords,
        };
        Ok(json!(task.mark_by(&self.0).map_err(refusal)?).to_string())
    }
}

/// Each student's name and answer. `key` tells where an answer begins.
#[pyfunction]
pub fn read_class(content: &[u8], key: &str) -> PyResult<Vec<(String, String)>> {
    let students = check::read_class(content, key).map_err(refusal)?;
    Ok(students.into_iter().map(|student| (student.name, student.answer)).collect())
}

/// Gives the marks' JSON. Each file is its name and its content.
#[pyfunction]
pub fn mark(
    py: Python<'_>,
    settings: &Settings,
    exercise: (String, Vec<u8>),
    table: (String, Vec<u8>),
) -> PyResult<String> {
    let found = interruptibly(py, settings, move |driver| {
        let saved = exercise::SavedExercise::from_json(&exercise.1).map_err(|fault| refusal_in(exercise.0, fault))?;
        saved.mark(&table.1, &driver.resources).map_err(|fault| refusal_in(table.0, fault))
    })?;
    warn(py, found.notes.iter())?;
    Ok(json!(found.marks).to_string())
}

#[pyclass(frozen, module = "hstar._native")]
pub struct Exercise(exercise::Exercise);

#[pymethods]
impl Exercise {
    #[new]
    fn new(py: Python<'_>, settings: &Settings, domain: &str, options: &str) -> PyResult<Self> {
        let options: ExerciseOptions = read_options(options)?;
        let set = match domain {
            "graph" => exercise::Exercise::set::<graph::Queries>,
            "grid" => exercise::Exercise::set::<grid::Queries>,
            "tiles" => exercise::Exercise::set::<tiles::Boards>,
            _ => return Err(bad_value(r#"an exercise is of "graph", "grid" or "tiles""#)),
        };
        interruptibly(py, settings, move |driver| set(&options, &driver.resources).map(Self).map_err(refusal))
    }

    fn json(&self) -> String {
        self.0.to_json()
    }

    fn write(&self, pages: &str, format: &str) -> PyResult<String> {
        let pages = match pages {
            "sheets" => Pages::Sheets,
            "keys" => Pages::Keys,
            "both" => Pages::Both,
            _ => return Err(bad_value(r#"pages is "sheets", "keys" or "both""#)),
        };
        let format = match format {
            "html" => DocumentFormat::Html,
            "latex" => DocumentFormat::Latex,
            "markdown" => DocumentFormat::Markdown,
            _ => return Err(bad_value(r#"the format is "html", "markdown" or "latex""#)),
        };
        Ok(self.0.write(pages, format))
    }
}
