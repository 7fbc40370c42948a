//! The seam between the driver and the domains.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use hstar::message::Notes;
use hstar::search::Limits;
use serde_json::{Value, json};

use super::{Batch, Driver, Searcher};
use crate::check::Marking;
use crate::compare::Comparison;
use crate::formula::{FormulaHeuristic, Formulas, Term};
use crate::render::drawing::Drawing;
use crate::request::{Algorithm, Fault, Method, Moves};
use crate::trace::Sink;
use crate::{Detail, Report, audit};

/// Some problems of one kind. The methods without a default give it every job in every front.
pub trait Domain: Send + Sync + Sized {
    /// Its own part of a report.
    type Detail: Detail;

    /// How many problems there are.
    fn count(&self) -> usize;

    /// A short name for a problem.
    fn name(&self, problem: usize) -> String;

    /// What was assumed, in words: the goal, the movement rule or the costs.
    fn setting(&self) -> String;

    /// Checks `method` against what the domain can do, and reads its formulas with the domain's heuristics.
    fn plan(&self, method: &Method, wants_preparation: bool) -> Result<Plan, Fault>;

    /// Methods that are worth comparing on these problems.
    fn usual_methods(&self) -> Vec<Method>;

    /// Hands one problem's space to `searcher`, and fills in the rest of `report`. A fault makes the problem invalid.
    fn solve(&self, problem: usize, searcher: &Searcher<'_>, report: &mut Report<Self::Detail>) -> Result<(), Fault>;

    /// Works out true distances to one problem's goal, and holds the auditor's heuristics against them.
    fn audit(&self, problem: usize, auditor: &Auditor) -> Result<audit::Report, Fault>;

    /// The line of the input where a problem begins, counted from 1.
    fn line(&self, problem: usize) -> usize {
        problem + 1
    }

    /// What its steps are.
    fn moves(&self) -> Moves {
        Moves::Listed
    }

    /// A figure of one problem, with the solution of a report if one is given.
    fn draw(&self, _problem: usize, _solved: Option<&Self::Detail>) -> Result<Drawing, Fault> {
        Err("these problems cannot be drawn".into())
    }

    /// What `auto` stands for beside other methods, and what proves the optimum that they are held against.
    fn tuned_plan(&self, wants_preparation: bool) -> Result<Plan, Fault> {
        self.plan(&Method::default(), wants_preparation)
    }

    /// Makes the tables that [`Plan::table_bytes`] stands for.
    fn prepare(&mut self, _plan: &Plan) {}

    /// For a tuned solver that does better on many problems at once.
    fn solve_batch(
        &self,
        problems: Range<usize>,
        batch: &Batch<'_>,
        deliver: &mut (dyn FnMut(Report<Self::Detail>) -> ControlFlow<()> + Send),
    ) {
        let _nothing_follows = batch.each(problems, |searcher, problem| searcher.answer(self, problem), deliver);
    }

    /// Puts about `count` seeded problems of the same kind in the place of its own. Tells whether it found any.
    fn randomise(&mut self, _count: usize) -> bool {
        false
    }

    /// The most nodes that the page's recording of a search keeps.
    fn most_recorded_nodes(&self) -> usize {
        600_000
    }

    /// For a plan that names a tuned solver: that of its plain twin, which has steps to show.
    fn traced(&self, plan: Plan) -> Result<Plan, Fault> {
        Ok(plan)
    }
}

/// A [`Method`] that has been checked for one domain.
#[derive(Clone, Debug)]
pub struct Plan {
    /// `auto` in it stands for the tuned solver.
    pub method: Method,
    /// `None` for the tuned solver.
    pub(crate) formulas: Option<Arc<Formulas>>,
    /// Whether the user has asked for tables.
    pub wants_preparation: bool,
    /// About the memory of the tables that it needs, if it needs any.
    pub table_bytes: Option<u64>,
    /// What the user should know before the search.
    pub notes: Notes,
}

impl Plan {
    /// `method` must be [checked](Method::checked). `usual` is the heuristic if it gives none.
    pub(crate) fn new(method: Method, terms: &[Term], usual: &str) -> Result<Self, Fault> {
        let is_tuned = method.algorithm == Algorithm::Auto || method.algorithm.is_for_grids();
        let formulas = (!is_tuned).then(|| Formulas::new(&method, terms, usual)).transpose()?;
        Ok(Self { method, formulas, wants_preparation: false, table_bytes: None, notes: Notes::default() })
    }

    /// Whether a formula has the heuristic at this place among the domain's.
    pub(crate) fn uses(&self, term: usize) -> bool {
        self.formulas.as_ref().is_some_and(|formulas| formulas.uses(term))
    }

    /// For a domain whose tables serve its tuned solver and the heuristic at the place `landmarks`.
    pub(crate) fn with_tables(self, wants_preparation: bool, landmarks: usize, bytes: u64) -> Result<Self, Fault> {
        if wants_preparation && self.formulas.is_some() && !self.uses(landmarks) {
            let cause = "would be ignored: it serves the tuned methods, and formulas that have landmarks in them";
            return Err(Fault::about("prepare", cause));
        }
        Ok(Self {
            wants_preparation,
            table_bytes: (wants_preparation || self.uses(landmarks)).then_some(bytes),
            ..self
        })
    }

    /// For a domain that has none.
    pub(crate) fn without_tables(self, wants_preparation: bool) -> Result<Self, Fault> {
        if wants_preparation {
            Err(Fault::about("prepare", "has nothing to make for these problems"))
        } else {
            Ok(self)
        }
    }
}

/// What to audit.
#[derive(Clone, Debug)]
pub struct Auditor {
    /// A search by the heuristic, and then one by each that it is held against.
    pub plans: Vec<Plan>,
    /// They stop the listing of the space, or the sampling.
    pub limits: Limits,
    /// How many random problems to solve, if a sample is asked for.
    pub sample: Option<usize>,
    /// For the sample.
    pub seed: Option<u64>,
}

impl Auditor {
    /// For a domain that always checks its whole space.
    pub(crate) fn refuse_sampling(&self) -> Result<(), Fault> {
        let given = self.sample.map(|_| "sample").or(self.seed.map(|_| "seed"));
        given.map_or(Ok(()), |option| {
            Err(Fault::about(option, "is not for these problems, which are checked whole if they fit"))
        })
    }

    /// Each plan's heuristic. `make` gives the domain's own at a place among its terms.
    pub(crate) fn heuristics<H>(
        &self,
        goals: Vec<Vec<u32>>,
        make: impl Fn(usize) -> Result<H, Fault>,
    ) -> Result<Vec<FormulaHeuristic<H>>, Fault> {
        self.plans
            .iter()
            .flat_map(|plan| &plan.formulas)
            .map(|formulas| formulas.heuristic(|| goals.clone(), &make))
            .collect()
    }
}

/// The driver's jobs on a domain whose type is not known.
#[expect(missing_docs, reason = "each is the method of that name of Driver or Domain")]
pub trait Jobs: Send {
    fn solve(&mut self, driver: &mut Driver) -> Result<Vec<Report<Value>>, Fault>;
    fn trace(&mut self, driver: &Driver, sink: Box<dyn Sink + '_>) -> Result<Report<()>, Fault>;
    fn compare(&mut self, driver: &Driver) -> Result<Comparison, Fault>;
    fn audit(&self, driver: &Driver) -> Result<audit::Report, Fault>;
    fn check(&mut self, driver: &Driver) -> Result<Marking, Fault>;
    fn figure(&mut self, driver: &mut Driver) -> Result<Drawing, Fault>;
    fn usual_methods(&self) -> Vec<Method>;
    fn most_recorded_nodes(&self) -> usize;
}

impl<D: Domain> Jobs for D {
    fn solve(&mut self, driver: &mut Driver) -> Result<Vec<Report<Value>>, Fault> {
        let erased = |report: Report<D::Detail>| {
            let detail = json!(report.detail);
            report.with_detail(detail)
        };
        Ok(driver.solve_all(self)?.into_iter().map(erased).collect())
    }

    fn trace(&mut self, driver: &Driver, sink: Box<dyn Sink + '_>) -> Result<Report<()>, Fault> {
        driver.trace(self, sink)
    }

    fn compare(&mut self, driver: &Driver) -> Result<Comparison, Fault> {
        driver.compare(self, &|_, _| ())
    }

    fn audit(&self, driver: &Driver) -> Result<audit::Report, Fault> {
        driver.audit(self, 0)
    }

    fn check(&mut self, driver: &Driver) -> Result<Marking, Fault> {
        driver.check(self)
    }

    fn figure(&mut self, driver: &mut Driver) -> Result<Drawing, Fault> {
        driver.figure(self)
    }

    fn usual_methods(&self) -> Vec<Method> {
        Domain::usual_methods(self)
    }

    fn most_recorded_nodes(&self) -> usize {
        Domain::most_recorded_nodes(self)
    }
}
