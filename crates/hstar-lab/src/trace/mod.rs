//! A search step by step, as a textbook prints it.

mod dot;
mod history;
mod json;
mod markdown;
mod model;
mod posthoc;
mod recorder;
mod rows;
mod svg;
mod table;
mod tracer;
mod tree;

use std::io::{self, Write};

pub use history::{Branch, Frame, History};
pub use model::{Change, Ending, Entry, Figure, Heading, Shape, Step, Style};
pub use recorder::{Options, Recorder};
pub use tracer::Tracer;

use crate::{Allowance, Domain, Method, MethodError, Report};

/// Takes a trace as it is made.
pub trait Sink {
    /// Each step in turn. The first has no expansion, and only generates the start.
    fn step(&mut self, heading: &Heading, step: &Step) -> io::Result<()>;

    /// After the last step.
    fn end(&mut self, heading: &Heading, ending: &Ending<'_>) -> io::Result<()>;
}

/// The ways to write a trace. All but the two trees are written as the search runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Columns of plain text.
    Table,
    /// The same, with its lists wrapped to this many characters.
    TableWithin(usize),
    /// A Markdown table.
    Markdown,
    /// One JSON object, of a numbered version.
    Json,
    /// For the Posthoc viewer. The file's name must end in `.trace.json`.
    Posthoc,
    /// The search tree, for Graphviz.
    Dot,
    /// The search tree, drawn.
    Svg,
}

impl Format {
    /// A sink that writes to `out`.
    pub fn writer<'a>(self, out: impl Write + 'a) -> Box<dyn Sink + 'a> {
        let out = Box::new(out);
        match self {
            Self::Table => Box::new(table::Table::new(out, usize::MAX)),
            Self::TableWithin(width) => Box::new(table::Table::new(out, width)),
            Self::Markdown => Box::new(markdown::Markdown::new(out)),
            Self::Json => Box::new(json::Json::new(out)),
            Self::Posthoc => Box::new(posthoc::Posthoc::new(out)),
            Self::Dot => Box::new(tree::Tree::new(out, dot::draw)),
            Self::Svg => Box::new(tree::Tree::new(out, svg::draw)),
        }
    }

    /// How many expansions it shows unless asked for more, and the most that it can. `None` is all.
    pub fn step_limits(self) -> (Option<u64>, Option<u64>) {
        match self {
            Self::Json | Self::Posthoc => (None, None),
            Self::Dot | Self::Svg => (Some(30), Some(2000)),
            _ => (Some(200), None),
        }
    }
}

/// Why a trace was not made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The method cannot run, or there is no such problem.
    #[error(transparent)]
    Method(#[from] MethodError),
    /// The sink failed.
    #[error("cannot write the trace")]
    Write(#[from] io::Error),
}

/// Traces one problem of a domain into `sink`.
pub fn trace(
    domain: &dyn Domain,
    problem: usize,
    method: &Method,
    allowance: &Allowance,
    sink: Box<dyn Sink + '_>,
    options: Options,
) -> Result<Report<()>, Error> {
    let name = domain
        .problems()
        .into_iter()
        .nth(problem)
        .ok_or_else(|| MethodError(format!("there is no problem number {problem}")))?;
    let method = method.traceable()?;
    let title = format!("{name}; {}", domain.setting());
    let recorder = Recorder::new(sink, Heading::of(title, &method), options);
    let report = domain.trace(&method, problem, allowance, &recorder)?;
    recorder.finish(&report)?;
    Ok(report)
}
