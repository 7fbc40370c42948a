//! Traces, comparisons and audits on graphs.

use std::ops::{ControlFlow, Range};

use hstar::audit::Atlas;
use hstar::graph::{Graph, GraphHeuristic, HeuristicKind, NamedQuery, Surface};
use hstar::search::{Claim, Limits};
use hstar::text::ReadError;
use oorandom::Rand32;

use super::solve::{Costs, Job};
use super::{Plan, Subject, solve};
use crate::compare::usual;
use crate::trace::{Figure, Recorder, Shape};
use crate::{Algorithm, Allowance, Domain, Method, MethodError, Report, ReportStatus, Request, audit};

/// Queries on one graph.
#[derive(Clone, Copy, Debug)]
pub struct Queries<'a> {
    subject: &'a Subject,
    queries: &'a [Result<NamedQuery, ReadError>],
    request: &'a Request,
}

impl<'a> Queries<'a> {
    /// The request's allowance is not used: each call brings its own.
    pub fn new(subject: &'a Subject, queries: &'a [Result<NamedQuery, ReadError>], request: &'a Request) -> Self {
        Self { subject, queries, request }
    }

    /// Up to `count` different, seeded queries that have a route, to `goal` if there is one.
    pub fn random(graph: &Graph, goal: Option<u32>, count: usize) -> Vec<Result<NamedQuery, ReadError>> {
        let (mut random, mut seen) = (Rand32::new(0), std::collections::HashSet::new());
        let mut node = || random.rand_range(0..graph.node_count() as u32);
        let pairs = (0..20 * count)
            .map(|_| (node(), goal.unwrap_or_else(&mut node)))
            .filter(|&pair| pair.0 != pair.1 && seen.insert(pair));
        let has_route = |&(from, to): &(u32, u32)| {
            graph.solve(from, to, &Limits::none()).is_ok_and(|answer| answer.solution().is_some())
        };
        pairs
            .filter(has_route)
            .take(count)
            .map(|(from, to)| Ok(NamedQuery::new(graph.name(from), graph.name(to))))
            .collect()
    }

    fn plan(&self, method: &Method) -> Result<Plan, MethodError> {
        let (mut plan, graph) = (Plan::new(method, self.subject, false)?, &self.subject.file.graph);
        // Beside other methods, auto stands for the tuned one, even with a table.
        if *method == Method::default() {
            plan.method = Method::default();
        } else if plan.uses_landmarks {
            self.request.clone().reserve(graph.bytes_to_prepare())?;
            graph.prepare_landmarks();
        }
        Ok(plan)
    }
}

impl Domain for Queries<'_> {
    fn problems(&self) -> Vec<String> {
        let name = |query: &Result<NamedQuery, ReadError>| match query {
            Ok(query) => format!("{} to {}", query.from, query.to),
            Err(error) => format!("line {}", error.line().unwrap_or(1)),
        };
        self.queries.iter().map(name).collect()
    }

    fn setting(&self) -> String {
        self.subject.describe()
    }

    fn usual_methods(&self) -> Vec<Method> {
        use Algorithm::*;
        let own = match (&self.subject.estimates, self.subject.file.graph.surface()) {
            (Some(_), _) => "estimates",
            (_, Some(_)) => "euclidean",
            _ => "landmarks",
        };
        let landmarks = [(AStar, "landmarks", None)];
        let rest = [(Bidirectional, own, None), (AStar, own, Some(2)), (Greedy, own, None), (Auto, "", None)];
        usual(
            &[
                &[(Bfs, "", None), (Ucs, "", None), (AStar, own, None)],
                &landmarks[usize::from(own == "landmarks")..],
                &rest,
            ]
            .concat(),
        )
    }

    fn solve(
        &self,
        method: &Method,
        problems: Range<usize>,
        allowance: &Allowance,
    ) -> Result<Vec<Report<()>>, MethodError> {
        let (request, mut reports) =
            (Request { allowance: allowance.clone(), omits_paths: true, ..self.request.clone() }, Vec::new());
        solve(
            self.subject,
            &self.queries[problems],
            &self.plan(method)?,
            &request,
            |_| (),
            |report| {
                reports.push(report.common());
                ControlFlow::Continue(())
            },
        );
        Ok(reports)
    }

    fn trace(
        &self,
        method: &Method,
        problem: usize,
        allowance: &Allowance,
        recorder: &Recorder<'_>,
    ) -> Result<Report<()>, MethodError> {
        let (plan, subject, graph) = (&self.plan(method)?, self.subject, &self.subject.file.graph);
        let (query, request) = (
            self.queries[problem].as_ref().map_err(|error| MethodError(error.to_string()))?,
            Request { allowance: allowance.clone(), ..self.request.clone() },
        );
        recorder
            .name_method(&plan.method, &plan.guidance(subject, graph.node(&query.to).unwrap_or(0), Claim::Unknown)?);
        // Degrees are spread out to about metres, so that a viewer's marks do not overlap.
        let scale = if graph.surface() == Some(Surface::Globe) { 1e5 } else { 1.0 };
        let shape =
            |node: u32| graph.coordinates(node).map_or(Shape::Name, |[x, y]| Shape::Point(x * scale, -y * scale));
        let tracer = recorder.tracer(|&node: &u32| Figure::named(graph.name(node)).shaped(shape(node)));
        let (job, mut report) = (
            Job { subject, plan, runner: &request.runner(1, &|_| ()), costs: Costs::of(graph) },
            Report::new(query.line),
        );
        report.notes = plan.notes().to_vec();
        if let Err(reason) = job.answer(query, Some(&tracer), &mut report) {
            report.end(ReportStatus::Invalid, reason);
        }
        Ok(report.common())
    }
}

/// Audits a heuristic for `goal` on every node. A `start` is reported too.
pub fn audit(
    subject: &Subject,
    start: Option<u32>,
    goal: u32,
    request: &audit::Request,
) -> Result<audit::Report, MethodError> {
    let (graph, fault) = (&subject.file.graph, |error: hstar::graph::Error| MethodError(error.to_string()));
    let formulas =
        request.formulas(|method| Plan::new(method, subject, false)?.guidance(subject, goal, Claim::Unknown))?;
    let problem = graph.problem(start.unwrap_or(goal), goal).map_err(fault)?;
    let term = |term: usize| match (HeuristicKind::ALL.get(term), &subject.estimates) {
        (None, Some(estimates)) => Ok(GraphHeuristic::table(estimates, &problem)),
        (kind, _) => GraphHeuristic::new(kind.copied().unwrap_or(HeuristicKind::Zero), &problem),
    };
    let guides = formulas.iter().map(|formula| formula.guide(term)).collect::<Result<Vec<_>, _>>().map_err(fault)?;
    let stopped = || MethodError("a limit stopped the audit before it had listed the graph".to_owned());
    let atlas = Atlas::whole(&problem, 0..graph.node_count() as u32, &request.limits())?.ok_or_else(stopped)?;
    audit::Report::new(&atlas, (&audit::titles(&formulas), &guides), (graph.name(goal).into(), start), |&node| {
        graph.name(node).into()
    })
}
