//! The jobs that work alike in every domain.

mod audit;
mod check;
mod compare;
mod destination;
#[cfg(feature = "routes")]
mod exercise;
mod figure;
#[cfg(feature = "routes")]
mod mark;
mod solve;
mod trace;

use std::path::PathBuf;

use anyhow::{Result, bail};
pub use audit::Audit;
use clap::{Args, Subcommand};
pub use compare::Compare;
pub use destination::Destination;
use hstar_lab::Report;
use hstar_lab::driver::{Domain, Driver};
#[cfg(feature = "routes")]
use hstar_lab::exercise::Setter;
use hstar_lab::request::Job;
#[cfg(feature = "routes")]
pub use mark::Mark;
pub use solve::Solve;
#[cfg(feature = "plan")]
pub use solve::verdict;
pub use trace::{Redraw, Trace};

use crate::files::located;
use crate::output::Output;
use crate::{Context, Exit};

/// With no exercises to set, it asks nothing of a domain.
#[cfg(not(feature = "routes"))]
pub trait Setter {}
#[cfg(not(feature = "routes"))]
impl<D> Setter for D {}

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
