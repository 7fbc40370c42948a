//! Several methods on the same problems.

mod chart;
mod html;
mod methods;
mod summary;
mod write;

use std::io;

pub use methods::Choices;
pub(crate) use methods::usual;
pub use summary::Summary;

use crate::trace::{self, Ending, Heading, Options, Sink, Step};
use crate::{Algorithm, Allowance, Domain, Method, MethodError, Report, ReportStatus};

/// The problems are taken in about this many rounds, so that an interruption leaves every method about as far.
const ROUNDS: usize = 25;

/// One problem, and for each way of hill climbing its name and the estimate after each move.
pub type Descents = (usize, Vec<(String, Vec<f64>)>);

/// The runs of a comparison. For a space of your own, start from [`Comparison::new`] and fill it in.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// What was assumed, and the limits, in words.
    pub setting: String,
    /// Each problem's name.
    pub problems: Vec<String>,
    /// Each problem's least cost, where something other than the runs has proved it.
    pub optima: Vec<Option<f64>>,
    /// Each method's name, and its reports for the problems in order. After an interruption the last are missing.
    pub methods: Vec<(String, Vec<Report<()>>)>,
    /// How the hill climbers went, if there are any.
    pub descents: Option<Descents>,
}

impl Comparison {
    /// With no methods yet.
    pub fn new(setting: impl Into<String>, problems: Vec<String>) -> Self {
        Self {
            setting: setting.into(),
            optima: vec![None; problems.len()],
            problems,
            methods: Vec::new(),
            descents: None,
        }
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
        all.methods = methods.iter().map(|method| (methods::label(method), Vec::new())).collect();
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
            for (report, problem) in
                domain.solve(&Method::default(), round.clone(), &generous)?.iter().zip(round.clone())
            {
                all.optima[problem] = report.cost.filter(|_| report.optimal);
            }
            for (method, at) in methods.iter().zip(0..).take_while(|_| !is_cancelled()) {
                let reports = domain.solve(method, round.clone(), allowance)?;
                let was_interrupted = |report: &Report<()>| report.status == ReportStatus::Limit && is_cancelled();
                all.methods[at].1.extend(reports.into_iter().take_while(|report| !was_interrupted(report)));
                progress(all.methods.iter().map(|method| method.1.len()).sum());
            }
        }
        if !is_cancelled() {
            all.descents = all.descend(domain, methods, allowance);
        }
        Ok(all)
    }

    /// A problem's least cost, if anything has proved it.
    pub fn optimum(&self, problem: usize) -> Option<f64> {
        let proved = self.methods.iter().filter_map(|method| method.1.get(problem)).find(|report| report.optimal);
        self.optima.get(problem).copied().flatten().or(proved.and_then(|report| report.cost))
    }

    /// Follows each hill climber on the hardest problem.
    fn descend(&self, domain: &dyn Domain, methods: &[Method], allowance: &Allowance) -> Option<Descents> {
        let hardness = |&problem: &usize| self.optimum(problem).unwrap_or(0.0);
        let problem = (0..self.problems.len()).rev().max_by(|a, b| hardness(a).total_cmp(&hardness(b)))?;
        let descent = |method: &Method| {
            let mut estimates = Vec::new();
            let sink = (
                Box::new(Estimates(&mut estimates)) as Box<dyn Sink>,
                Options { steps: Some(5000), ..Options::default() },
            );
            trace::trace(domain, problem, method, allowance, sink).ok()?.1.ok()?;
            Some((methods::label(method), estimates))
        };
        let descents = Vec::from_iter(
            methods.iter().filter(|method| method.algorithm == Algorithm::HillClimb).filter_map(descent),
        );
        (!descents.is_empty()).then_some((problem, descents))
    }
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
