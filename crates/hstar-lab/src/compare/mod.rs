//! Several methods on the same problems.

mod figures;
mod html;
mod methods;
mod read;
mod summary;
mod svg;
mod write;

use std::io;

pub use figures::{Axis, Chart, Figure, Series};
pub use methods::Choices;
pub(crate) use methods::usual;
pub use summary::Summary;

use crate::trace::{self, Ending, Heading, Options, Sink, Step};
use crate::{Algorithm, Allowance, Domain, Method, MethodError, Report, ReportStatus};

/// The problems are taken in about this many rounds, so that an interruption leaves every method about as far.
const ROUNDS: usize = 25;

/// One method's part in a comparison.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Contender {
    /// The method, in words.
    pub name: String,
    /// For each problem. `None` if it was not run.
    pub reports: Vec<Option<Report<()>>>,
    /// For a hill climber: a problem, and the estimate after each move on it.
    pub descent: Option<(usize, Vec<f64>)>,
}

impl Contender {
    /// One that has run nothing yet.
    pub fn new(name: impl Into<String>, problems: usize) -> Self {
        Self { name: name.into(), reports: vec![None; problems], descent: None }
    }

    /// The one of this name, which is added if it is new.
    pub(crate) fn named<'a>(all: &'a mut Vec<Self>, name: &str) -> &'a mut Self {
        let at = all.iter().position(|known| known.name == name).unwrap_or(all.len());
        all.extend((at == all.len()).then(|| Self::new(name, 0)));
        &mut all[at]
    }

    /// The reports that there are, each with its problem.
    pub fn runs(&self) -> impl Iterator<Item = (usize, &Report<()>)> + Clone {
        self.reports.iter().enumerate().filter_map(|(problem, report)| Some((problem, report.as_ref()?)))
    }

    /// The report for one problem.
    pub fn run(&self, problem: usize) -> Option<&Report<()>> {
        self.reports.get(problem)?.as_ref()
    }
}

/// The runs of a comparison.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// What was assumed, and the limits, in words.
    pub setting: String,
    /// Each problem's name.
    pub problems: Vec<String>,
    /// Each problem's least cost, where something other than the runs has proved it.
    pub optima: Vec<Option<f64>>,
    /// The methods.
    pub methods: Vec<Contender>,
}

impl Comparison {
    /// With no methods yet.
    pub fn new(setting: impl Into<String>, problems: Vec<String>) -> Self {
        Self { setting: setting.into(), optima: vec![None; problems.len()], problems, methods: Vec::new() }
    }

    /// Runs each method on each problem within `allowance`, until its token is cancelled. `progress` is told how many
    /// runs are done. Each round has enough problems for `threads`.
    pub fn run(
        domain: &dyn Domain,
        methods: &[Method],
        allowance: &Allowance,
        threads: usize,
        progress: impl Fn(usize),
    ) -> Result<Self, MethodError> {
        methods.iter().try_for_each(|method| domain.solve(method, 0..0, allowance).map(drop))?;
        let mut all = Self::new(format!("{}; {}", domain.setting(), allowance.describe()), domain.problems());
        all.methods = methods.iter().map(|method| Contender::new(method.label(), all.problems.len())).collect();
        // The optimum is only the yardstick, so it may take longer than the runs.
        let generous = Allowance {
            time: allowance.time.map(|time| time.saturating_mul(10)).or(Some(std::time::Duration::from_secs(10))),
            cancel: allowance.cancel.clone(),
            ..Allowance::default()
        };
        let (count, is_cancelled) = (all.problems.len(), || allowance.cancel.is_cancelled());
        let size = count.div_ceil(ROUNDS).max(4 * threads).max(1);
        for round in
            (0..count).step_by(size).map(|first| first..count.min(first + size)).take_while(|_| !is_cancelled())
        {
            for (method, at) in methods.iter().zip(0..).take_while(|_| !is_cancelled()) {
                let has_begun = |report: &Report<()>| {
                    !(is_cancelled() && report.status == ReportStatus::Limit && report.expanded == 0)
                };
                for (report, problem) in domain.solve(method, round.clone(), allowance)?.into_iter().zip(round.clone())
                {
                    all.methods[at].reports[problem] = Some(report).filter(has_begun);
                }
                progress(round.start * methods.len() + round.len() * (at + 1));
            }
            if round.clone().any(|problem| all.optimum(problem).is_none()) {
                for (report, problem) in domain.solve(&Method::default(), round.clone(), &generous)?.iter().zip(round) {
                    all.optima[problem] = report.cost.filter(|_| report.optimal);
                }
            }
        }
        let hardness = |problem: usize| all.best(problem).unwrap_or(0.0);
        let hardest = (0..count).rev().max_by(|&a, &b| hardness(a).total_cmp(&hardness(b))).filter(|_| !is_cancelled());
        for (method, contender) in
            methods.iter().zip(&mut all.methods).filter(|(method, _)| method.algorithm == Algorithm::HillClimb)
        {
            contender.descent =
                hardest.and_then(|problem| Some((problem, descent(domain, problem, method, allowance)?)));
        }
        Ok(all)
    }

    /// A problem's least cost, if anything has proved it.
    pub fn optimum(&self, problem: usize) -> Option<f64> {
        let claims = self.methods.iter().filter_map(|method| method.run(problem)).filter(|report| report.optimal);
        let costs = claims.filter_map(|report| report.cost).chain(self.optima.get(problem).copied().flatten());
        costs.filter(|&cost| !self.is_beaten(problem, cost)).reduce(f64::min)
    }

    /// That, or else the least that any method has found.
    pub fn best(&self, problem: usize) -> Option<f64> {
        self.optimum(problem).or_else(|| self.costs(problem).reduce(f64::min))
    }

    fn costs(&self, problem: usize) -> impl Iterator<Item = f64> {
        let found = self.methods.iter().filter_map(move |method| method.run(problem)?.cost);
        found.chain(self.optima.get(problem).copied().flatten())
    }

    /// A cheaper solution refutes a proof that rested on a user's claim.
    fn is_beaten(&self, problem: usize, cost: f64) -> bool {
        self.costs(problem).any(|other| other < cost * (1.0 - 1e-9))
    }
}

fn descent(domain: &dyn Domain, problem: usize, method: &Method, allowance: &Allowance) -> Option<Vec<f64>> {
    let (mut estimates, options) = (Vec::new(), Options { steps: Some(5000), ..Options::default() });
    trace::trace(domain, problem, method, allowance, Box::new(Estimates(&mut estimates)), options).ok()?;
    Some(estimates)
}

/// Collects the estimate of each state that a hill climber stands on.
struct Estimates<'a>(&'a mut Vec<f64>);

impl Sink for Estimates<'_> {
    fn step(&mut self, _: &Heading, step: &Step) -> io::Result<()> {
        let goals =
            step.events.iter().filter(|change| change.kind == hstar::search::EventKind::Goal).map(|goal| &goal.node);
        self.0.extend(step.expanded.iter().chain(goals).filter_map(|node| node.h));
        Ok(())
    }

    fn end(&mut self, _: &Heading, _: &Ending<'_>) -> io::Result<()> {
        Ok(())
    }
}
