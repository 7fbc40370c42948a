//! Traces and comparisons of boards, grids and graphs.

use std::sync::Arc;

use hstar::graph::NamedQuery;
use hstar::text::ReadError;
use hstar::tiles::{BoardEntry, Goal};
use hstar_lab::compare::{Choices, Comparison};
use hstar_lab::{Algorithm, Domain, Method, Named, Report, graph, grid, tiles};
use pyo3::prelude::*;
use serde::Deserialize;

use crate::convert::{bad_value, check};
use crate::settings::{Plain, Settings, read_options};
use crate::trace::{self, Texts};
use crate::wait::interruptibly;

#[derive(Clone)]
pub enum Posed {
    Tiles(Vec<BoardEntry>, Goal),
    Grid(Arc<hstar::grid::Grid>, Vec<grid::Entry>),
    Graph(Arc<graph::Subject>, Vec<Result<NamedQuery, ReadError>>),
}

impl Posed {
    fn with<T>(&self, plain: &Plain, work: impl FnOnce(&dyn Domain) -> T) -> T {
        match self {
            Self::Tiles(entries, goal) => {
                work(&tiles::Boards::new(entries, &crate::tiles::request(plain, goal), &plain.solver()))
            }
            Self::Grid(grid, entries) => {
                work(&grid::Queries::new(grid, entries, &plain.request()).named_by(crate::grid::name))
            }
            Self::Graph(subject, queries) => work(&graph::Queries::new(subject, queries, &plain.request())),
        }
    }
}

#[pyclass(frozen, module = "hstar._native")]
pub struct Problems(pub Posed);

#[pymethods]
impl Problems {
    fn trace(&self, py: Python<'_>, settings: &Settings, steps: Option<u64>, entries: usize) -> PyResult<[String; 6]> {
        let posed = self.0.clone();
        let (report, texts) = interruptibly(py, settings, move |plain| {
            let (mut texts, options) = (Texts::default(), trace::options(steps, entries));
            let report = posed.with(&plain, |domain| {
                hstar_lab::trace::trace(domain, 0, &plain.method, &plain.allowance, texts.sink(), options)
            });
            Ok((report.map_err(bad_value)?, texts.finish()))
        })?;
        check(py, &[report]).map(|()| texts)
    }

    /// The labels and the options of the methods that are worth comparing on these problems.
    fn usual_methods(&self, settings: &Settings) -> Vec<(String, String)> {
        describe(&self.0.with(&settings.plain, |domain| domain.usual_methods()))
    }

    /// Gives the comparison's JSON.
    fn compare(&self, py: Python<'_>, settings: &Settings, methods: Vec<String>) -> PyResult<String> {
        let (posed, methods) =
            (self.0.clone(), methods.iter().map(|json| read_options(json)).collect::<PyResult<Vec<Method>>>()?);
        let comparison = interruptibly(py, settings, move |plain| {
            posed
                .with(&plain, |domain| Comparison::run(domain, &methods, &plain.allowance, plain.threads, |_| ()))
                .map_err(bad_value)
        })?;
        for method in &comparison.methods {
            check(py, &Vec::<Report<()>>::from_iter(method.reports.iter().flatten().cloned()))?;
        }
        Ok(comparison.json())
    }
}

fn describe(methods: &[Method]) -> Vec<(String, String)> {
    methods.iter().map(|method| (method.label(), serde_json::json!(method).to_string())).collect()
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Lists {
    algorithm: Vec<String>,
    heuristic: Vec<String>,
    score: Vec<String>,
    ties: Vec<String>,
    weight: Vec<f64>,
    beam_width: Vec<usize>,
    lookahead: Vec<usize>,
}

/// Every combination of the listed options that an algorithm takes, with those of `settings`.
#[pyfunction]
pub fn list_methods(lists: &str, settings: &Settings) -> PyResult<Vec<(String, String)>> {
    fn named<T: Named>(names: &[String]) -> PyResult<Vec<T>> {
        names.iter().map(|name| T::named(name).map_err(bad_value)).collect()
    }
    let (lists, mut choices) = (read_options::<Lists>(lists)?, Choices::default());
    (choices.algorithms, choices.ties) = (named::<Algorithm>(&lists.algorithm)?, named(&lists.ties)?);
    (choices.heuristics, choices.scores, choices.weights) = (lists.heuristic, lists.score, lists.weight);
    (choices.beam_widths, choices.lookaheads) = (lists.beam_width, lists.lookahead);
    choices.rest = settings.plain.method.clone();
    Ok(describe(&choices.methods().map_err(bad_value)?))
}

/// A comparison's JSON, written as `json`, `table`, `csv` or `html`.
#[pyfunction]
pub fn render_comparison(json: &str, format: &str) -> PyResult<String> {
    let comparison = Comparison::from_json(json).map_err(bad_value)?;
    Ok(match format {
        "table" => comparison.table(),
        "csv" => comparison.csv(),
        "html" => comparison.html(),
        _ => comparison.json(),
    })
}
