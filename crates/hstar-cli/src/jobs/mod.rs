//! The jobs that work alike in every domain.

mod audit;
mod check;
mod compare;
#[cfg(feature = "routes")]
mod exercise;
mod figure;
mod solve;
mod trace;

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail};
pub use audit::Audit;
use clap::{Args, Subcommand};
pub use compare::Compare;
use hstar_lab::Report;
#[cfg(not(feature = "routes"))]
use hstar_lab::driver::Domain as Setter;
use hstar_lab::driver::{Domain, Driver};
#[cfg(feature = "routes")]
use hstar_lab::exercise::Setter;
use hstar_lab::request::Job;
pub use solve::Solve;
#[cfg(feature = "plan")]
pub use solve::verdict;
pub use trace::{Redraw, Trace};

use crate::files::{check_output, located};
use crate::output::Output;
use crate::{Context, Exit};

/// The arguments that say which problems of a domain are meant.
pub trait Input: Args + Sync {
    type Domain: Domain;
    /// [`Solve`] of these, or that with more options.
    type Solve: Args + Run;

    /// What follows the options in the help for `job`.
    fn examples(job: Job) -> &'static str;

    /// It may add to the request, and take the input's memory out of the resources.
    fn read(&self, job: Job, driver: &mut Driver, context: &Context) -> Result<Loaded<Self::Domain>>;

    /// Shows people one report of [`Solve`], with the `facts` of what was [`Loaded`].
    fn print(output: &Output, facts: &[(&str, String)], report: &Report<<Self::Domain as Domain>::Detail>) {
        solve::print_in_full(output, facts, report);
    }
}

pub trait Run {
    fn run(&self, context: &Context) -> Result<Exit>;
}

pub struct Loaded<D> {
    pub domain: D,
    /// The files that were read. No output may take the place of one.
    pub files: Vec<PathBuf>,
    /// The file of the problems, if they are from one.
    pub source: Option<PathBuf>,
    /// What was assumed, as the names and the values of fields.
    pub facts: Vec<(&'static str, String)>,
}

/// How many problems a comparison makes when it is given none.
pub const RANDOM_PROBLEMS: usize = 50;

#[derive(Subcommand)]
pub enum Command<I: Input> {
    /// Find a cheapest solution, or one for each problem of a file; or search by the algorithm that you name
    #[command(after_help = I::examples(Job::Solve))]
    Solve(Box<I::Solve>),
    /// Show a search step by step, as a table, as JSON or as a tree; or check an answer
    #[command(after_help = I::examples(Job::Trace))]
    Trace(Box<Trace<I>>),
    /// Check a heuristic against true distances: is it admissible and consistent, and how good?
    #[command(after_help = I::examples(Job::Audit))]
    Audit(Box<Audit<I>>),
    /// Run several methods on the same problems, for a table or a report with charts
    #[command(after_help = format!("{}\n\n{}", I::examples(Job::Compare), compare::DEFAULTS))]
    Compare(Box<Compare<I>>),
    /// Draw a problem, or its solution, as SVG, PNG or TikZ
    #[command(after_help = I::examples(Job::Figure))]
    Figure(Box<figure::Figure<I>>),
    /// Make sheets to work by hand, each with a problem of its own and a key
    #[cfg(feature = "routes")]
    Exercise(Box<exercise::Exercise>),
}

impl<I: Input<Domain: Setter>> Command<I> {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        match self {
            Self::Solve(job) => job.run(context),
            Self::Trace(job) => job.run(context),
            Self::Audit(job) => job.run(context),
            Self::Compare(job) => job.run(context),
            Self::Figure(job) => job.run(context),
            #[cfg(feature = "routes")]
            Self::Exercise(job) => job.run::<I::Domain>(context),
        }
    }
}

/// A format's name, the ending of its files, and the format.
type Choice<T> = (&'static str, &'static str, T);

/// The format that is given, or else the one that the file's name implies, or else the first.
pub fn format_of<T: Copy>(choices: &[Choice<T>], given: Option<T>, file: Option<&PathBuf>) -> Result<T> {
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

/// Standard output, or a file that is created at the first write, so that a refused command leaves an old one alone.
pub struct Destination<'a> {
    output: &'a Output,
    file: Option<(&'a Path, Option<BufWriter<File>>)>,
}

impl<'a> Destination<'a> {
    pub fn new(output: &'a Output, file: Option<&'a PathBuf>, inputs: &[PathBuf]) -> Result<Self> {
        file.into_iter().try_for_each(|file| check_output(file, inputs.iter().map(AsRef::as_ref)))?;
        Ok(Self { output, file: file.map(|file| (file.as_path(), None)) })
    }

    /// Writes all that is left.
    fn finish(&mut self, bytes: &[u8]) -> Result<()> {
        self.finish_with(|out| out.write_all(bytes))
    }

    pub fn finish_with(&mut self, write: impl FnOnce(&mut Self) -> std::io::Result<()>) -> Result<()> {
        let name = self.file.as_ref().map_or(Path::new("-"), |(path, _)| path);
        write(self).and_then(|()| self.flush()).with_context(|| located(name, "cannot write the file"))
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
