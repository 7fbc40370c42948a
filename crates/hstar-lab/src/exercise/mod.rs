//! Seeded problems with the properties that a teacher asks for, as sheets with keys. It knows only the trait [`Setter`].

#[cfg(feature = "api")]
mod mark;
mod options;
mod properties;
#[cfg(feature = "api")]
mod questions;
mod sheet;

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use hstar::search::Ties;
use hstar::words::{counted, grouped};
#[cfg(feature = "api")]
pub use mark::{Mark, Marks, SavedExercise};
use oorandom::Rand32;
pub use options::ExerciseOptions;
use properties::{Lack, Trial};
use serde::Serialize;
use serde_json::Value;
pub use sheet::{Key, Sheet};

use crate::audit;
use crate::driver::{Domain, Driver, Resources};
use crate::render::document::{self, Block, DocumentFormat};
use crate::request::{Algorithm, Fault, Method, Request};

/// For each sheet.
const MOST_TRIES: usize = 60_000;
const FORMAT: &str = "hstar-exercise";
const VERSION: u32 = 1;

/// A problem, as it is put to a student and kept for a teacher.
#[derive(Debug)]
pub struct Statement {
    /// What to do.
    pub(crate) task: String,
    /// The problem in text, where there can be no figure.
    pub(crate) text: Vec<Block>,
    /// Each with the ending of its name.
    pub(crate) files: Vec<(&'static str, String)>,
    /// The command that traces it, with `{}` for the beginning of each file's name.
    pub(crate) command: String,
    /// As a request has it.
    pub(crate) problem: Value,
}

/// A domain that can make up problems.
pub trait Setter: Domain {
    /// The least size, the usual one and the greatest.
    const SIZES: [usize; 3];
    /// The usual ones, with commas.
    const ALGORITHMS: &str;
    /// The usual rule.
    const TIES: Ties;
    /// The usual one.
    const ORDER: &str;
    /// Whether all its problems have one goal in one space, so that an audit of one serves for all.
    const HAS_ONE_SPACE: bool = false;

    /// Fails on what its problems can never have.
    fn check(options: &ExerciseOptions) -> Result<(), Fault> {
        if options.undirected { Err(Fault::about("undirected", "is for graphs only")) } else { Ok(()) }
    }

    /// The most expansions that one method may take.
    fn most_steps(size: usize) -> usize;

    /// A random problem, and a heuristic for it that is likely to be as the options ask.
    fn propose(size: usize, options: &ExerciseOptions, random: &mut Rand32) -> Option<(Self, String)>;

    /// The problem that it has proposed.
    fn state(&self, heuristic: &str) -> Statement;
}

/// Which pages to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pages {
    /// What the students get.
    Sheets,
    /// What the teacher keeps.
    Keys,
    /// The sheets, and then the keys.
    Both,
}

/// Sheets that all have the same properties.
#[derive(Clone, Debug, Serialize)]
pub struct Exercise {
    format: &'static str,
    version: u32,
    /// It gives the same again.
    pub seed: u64,
    /// No two have the same problem.
    pub sheets: Vec<Sheet>,
}

fn guided(method: &Method, heuristic: &str) -> Method {
    if method.algorithm.uses_heuristic() { method.clone().guided_by(heuristic) } else { method.clone() }
}

impl Exercise {
    /// Proposes problems until enough of them have passed every test.
    pub fn set<S: Setter>(options: &ExerciseOptions, resources: &Resources) -> Result<Self, Fault> {
        S::check(options)?;
        let count = options.checked_count()?;
        let size = options.checked_size::<S>()?;
        let methods = options.methods::<S>()?;
        let astar = Method { algorithm: Algorithm::AStar, ties: options.ties.unwrap_or(S::TIES), ..methods[0].clone() };
        let driver = Driver { request: Request::default(), resources: resources.clone() };
        let trial = Trial { driver: &driver, options, most_steps: S::most_steps(size) as u64 };
        let seed = options.seed.unwrap_or(0);
        let mut random = Rand32::new(seed);
        let mut audits = HashMap::<String, audit::Report>::new();
        let mut seen = HashSet::new();
        let mut sheets = Vec::new();
        let mut tries = 0;
        let mut nearest_miss = Lack::Readability;
        while sheets.len() < count {
            tries += 1;
            if resources.cancel.is_cancelled() {
                return Err("interrupted".into());
            } else if tries > MOST_TRIES {
                let made = if sheets.is_empty() {
                    String::new()
                } else {
                    format!("after {}, ", counted(sheets.len(), "sheet"))
                };
                let cause = format!("{made}no new problem in {} tries {}", grouped(MOST_TRIES), nearest_miss.words());
                return Err(Fault::new(cause).suggest("size", "ask for less, or try another {}"));
            }
            let Some((mut domain, heuristic)) = S::propose(size, options, &mut random) else { continue };
            let statement = domain.state(&heuristic);
            // There are few small boards, so most would be tried many times.
            if !seen.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(statement.problem.to_string())) {
                continue;
            }
            let methods = Vec::from_iter(methods.iter().map(|method| guided(method, &heuristic)));
            if let Some(lack) = trial.lack(&mut domain, &methods, &guided(&astar, &heuristic))? {
                nearest_miss = nearest_miss.max(lack);
                continue;
            }
            if !(S::HAS_ONE_SPACE && audits.contains_key(&heuristic)) {
                let request = Request { heuristic: Some(heuristic.clone()), ..Request::default() };
                audits.insert(heuristic.clone(), Driver { request, ..driver.clone() }.audit(&domain, 0)?);
            }
            let audit = &audits[&heuristic];
            if audit.admissible != Some(true) || audit.consistent != Some(!options.wants_inconsistency()) {
                nearest_miss = nearest_miss.max(Lack::Estimates);
            } else {
                sheets.push(Sheet::new(sheets.len() + 1, seed, &driver, &mut domain, statement, &methods, audit)?);
                tries = 0;
                nearest_miss = Lack::Readability;
            }
        }
        Ok(Self { format: FORMAT, version: VERSION, seed, sheets })
    }

    /// On one line.
    pub fn to_json(&self) -> String {
        format!("{}\n", serde_json::json!(self))
    }

    /// Each sheet and each key begins a page.
    pub fn write(&self, pages: Pages, format: DocumentFormat) -> String {
        let sheets = self.sheets.iter().map(|sheet| &sheet.page).filter(|_| pages != Pages::Keys);
        let keys = self.sheets.iter().map(|sheet| &sheet.key_page).filter(|_| pages != Pages::Sheets);
        document::write("Exercises in search", &Vec::from_iter(sheets.chain(keys)), format)
    }
}
