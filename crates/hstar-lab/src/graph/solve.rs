//! The queries on one graph, each by the method that the plan calls for.

use std::ops::ControlFlow;

use hstar::graph::{Graph, GraphHeuristic, HeuristicKind, NamedQuery};
use hstar::search::{Claim, Duplicates, Guarantee, Heuristic, Limits, Status};
use hstar::text::ReadError;
use hstar::words::quoted;

use super::plan::ESTIMATES;
use super::{Detail, Partial, Plan, Subject};
use crate::number::rounded;
use crate::route::Runner;
use crate::run::Watch;
use crate::{Algorithm, Report, ReportStatus, Request};

/// Answers each query, and passes the reports to `deliver` in order, the bad ones included.
///
/// `progress` is told now and then how many expansions a general algorithm has made for the query at hand.
pub fn solve(
    subject: &Subject,
    queries: &[Result<NamedQuery, ReadError>],
    plan: &Plan,
    request: &Request,
    progress: impl Fn(u64) + Sync,
    deliver: impl FnMut(Report<Detail>) -> ControlFlow<()> + Send,
) {
    let graph = &subject.file.graph;
    let costs = if plan.method.algorithm == Algorithm::Auto { Costs::Any } else { Costs::of(graph) };
    let work = |runner: &Runner<'_, u32, u32>, query: &Result<NamedQuery, ReadError>| {
        let mut report =
            Report::<Detail>::new(query.as_ref().map_or_else(|error| error.line().unwrap_or(1), |query| query.line));
        let (start, goal) = query.as_ref().ok().map(|query| (query.from.clone(), query.to.clone())).unzip();
        let (cost_column, directed) = (subject.file.cost_column.clone(), graph.one_way_count() > 0);
        report.detail = Detail {
            path: (!request.omits_paths).then_some(None),
            start,
            goal,
            cost_column,
            directed,
            ..Detail::default()
        };
        let job = Job { subject, plan, runner, costs };
        if let Err(reason) = query
            .as_ref()
            .map_err(|error| error.cause().to_owned())
            .and_then(|query| job.answer(query, None, &mut report))
        {
            report.end(ReportStatus::Invalid, reason);
        }
        report
    };
    request.each(queries, &progress, work, deliver);
}

/// What is known of all the edges' costs.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Costs {
    Equal,
    Whole,
    Any,
}

impl Costs {
    pub fn of(graph: &Graph) -> Self {
        let costs = || (0..graph.node_count() as u32).flat_map(|node| graph.edges_from(node)).map(|edge| edge.cost);
        let first = costs().next();
        match () {
            _ if costs().all(|cost| Some(cost) == first) => Self::Equal,
            _ if costs().all(|cost| cost.fract() == 0.0) => Self::Whole,
            _ => Self::Any,
        }
    }
}

/// The nodes and the cost of the solution, or else of the partial route.
type Found = Option<(Vec<u32>, f64)>;

pub(super) struct Job<'a> {
    pub subject: &'a Subject,
    pub plan: &'a Plan,
    pub runner: &'a Runner<'a, u32, u32>,
    pub costs: Costs,
}

impl Job<'_> {
    fn graph(&self) -> &Graph {
        &self.subject.file.graph
    }

    pub fn answer(
        &self,
        query: &NamedQuery,
        watch: Watch<'_, u32, u32>,
        report: &mut Report<Detail>,
    ) -> Result<(), String> {
        let (graph, node) = (self.graph(), |name: &str| self.graph().node(name).map_err(|error| error.to_string()));
        let (ends @ [start, goal], method) = ([node(&query.from)?, node(&query.to)?], &self.plan.method);
        // These can go round in circles for ever where there is no route.
        let may_never_end = matches!(method.algorithm, Algorithm::Iddfs | Algorithm::IdaStar)
            || method.duplicates.is_some_and(|rule| rule != Duplicates::Graph);
        let found = if method.algorithm == Algorithm::Auto || may_never_end && self.has_no_route(ends) {
            let answer = self
                .runner
                .tuned(|limits| graph.solve(start, goal, limits), report)
                .map_err(|error| error.to_string())?;
            answer.solution().or(answer.partial()).map(|route| (route.nodes().to_vec(), route.cost()))
        } else {
            self.general(ends, watch, report)?
        };
        let names = |nodes: &[u32]| {
            (!self.runner.request.omits_paths).then(|| nodes.iter().map(|&node| graph.name(node).into()).collect())
        };
        match (report.status, found) {
            (ReportStatus::Solved, Some((nodes, cost))) => {
                report.optimal |= self.costs == Costs::Equal && report.guarantee == Guarantee::FewestSteps;
                report.set_cost(cost, nodes.len() - 1, (self.costs == Costs::Whole && cost < 1e9).then_some(1.0));
                (report.detail.path, report.detail.nodes) = (names(&nodes).map(Some), nodes);
            }
            (ReportStatus::Unsolvable, _) => {
                let advice = if graph.are_linked(start, goal) { "; with --undirected there would be one" } else { "" };
                report.reason =
                    Some(format!("no route leads from {} to {}{advice}", quoted(&query.from), quoted(&query.to)));
            }
            (_, found) => {
                let end = |nodes: &[u32]| graph.name(nodes[nodes.len() - 1]).into();
                report.detail.partial =
                    found.map(|(nodes, cost)| Partial { cost, end: end(&nodes), path: names(&nodes), nodes });
            }
        }
        Ok(())
    }

    fn has_no_route(&self, [start, goal]: [u32; 2]) -> bool {
        let limits = Limits::none().cancelled_by(self.runner.request.allowance.cancel.clone());
        self.graph().solve(start, goal, &limits).is_ok_and(|answer| answer.status() == Status::Unsolvable)
    }

    fn general(
        &self,
        ends @ [start, goal]: [u32; 2],
        watch: Watch<'_, u32, u32>,
        report: &mut Report<Detail>,
    ) -> Result<Found, String> {
        let (graph, problem) = (self.graph(), self.graph().problem(start, goal).map_err(|error| error.to_string())?);
        let guidance = |claim| self.plan.guidance(self.subject, goal, claim).map_err(|error| error.0);
        let estimates = self
            .subject
            .estimates
            .as_ref()
            .filter(|_| guidance(Claim::Unknown).is_ok_and(|guidance| guidance.uses(ESTIMATES)));
        let table = estimates.map(|estimates| GraphHeuristic::table(estimates, &problem));
        let claim = table.as_ref().map_or(Claim::Unknown, Heuristic::claim);
        if let Some((estimates, (node, cost))) = estimates
            .filter(|_| claim == Claim::Unknown)
            .and_then(|estimates| Some((estimates, estimates.overestimate(graph, goal)?)))
        {
            let (name, estimate, cost) = (quoted(&graph.name(node)), rounded(estimates.get(node), 8), rounded(cost, 8));
            report
                .notes
                .push(format!("the estimates are not admissible: {name} has {estimate}, but its true cost is {cost}"));
        }
        let guidance = guidance(claim)?;
        let guide = |is_backward: bool| {
            let term = |term: usize| match (HeuristicKind::ALL.get(term), &table) {
                (None, Some(table)) if !is_backward => Ok(table.clone()),
                (Some(&kind), _) if !is_backward => GraphHeuristic::new(kind, &problem),
                // A table says nothing of the way back to the start.
                (kind, _) => GraphHeuristic::backward(kind.copied().unwrap_or(HeuristicKind::Zero), &problem),
            };
            guidance.guide(term).map_err(|error| error.to_string())
        };
        let (forward, backward) =
            (guide(false)?, (self.plan.method.algorithm == Algorithm::Bidirectional).then(|| guide(true)).transpose()?);
        let guides = [&forward, backward.as_ref().unwrap_or(&forward)];
        let outcome = self.runner.general((&self.plan.method, &guidance), problem, guides, watch, report)?;
        // Estimates that prove nothing cannot prove that there is no route, so that is checked without them.
        if outcome.status() == Status::Unsolvable
            && report.status != ReportStatus::Unsolvable
            && self.has_no_route(ends)
        {
            report.status = ReportStatus::Unsolvable;
        }
        Ok(outcome.solution().or(outcome.partial()).map(|route| (route.states().to_vec(), route.cost())))
    }
}
