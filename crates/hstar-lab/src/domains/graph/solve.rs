//! One query, by the method that the plan calls for.

use hstar::graph::{Graph, Surface};
use hstar::message::Notes;
use hstar::search::{Duplicates, Guarantee, Limits, Outcome, Status};
use hstar::words::quoted;

use super::{Detail, EdgesTaken, Naming, Partial, Queries};
use crate::driver::engines::AnyObserver;
use crate::driver::{Plan, Resumable, Searcher, Slicer};
use crate::request::{Algorithm, Fault};
use crate::trace::{Figure, Shape};
use crate::{Report, ReportStatus};

/// What is known of all the edges' costs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Costs {
    Equal,
    Whole,
    Any,
}

impl Costs {
    fn of(graph: &Graph) -> Self {
        let costs = || (0..graph.node_count() as u32).flat_map(|node| graph.edges_from(node)).map(|edge| edge.cost);
        let first = costs().next();
        if costs().all(|cost| Some(cost) == first) {
            Self::Equal
        } else if costs().all(|cost| cost.fract() == 0.0) {
            Self::Whole
        } else {
            Self::Any
        }
    }
}

/// What a trace multiplies coordinates by, so that a viewer's marks, which have a fixed size, do not overlap.
fn drawing_scale(graph: &Graph) -> f64 {
    const METRES_PER_DEGREE: f64 = 1e5;
    const SHORTEST_USUAL_EDGE: f64 = 20.0;
    if graph.surface() == Some(Surface::Globe) {
        return METRES_PER_DEGREE;
    }
    let lengths = graph.links().take(1000).filter_map(|link| {
        let (from, to) = (graph.coordinates(link.from)?, graph.coordinates(link.to)?);
        Some((to[0] - from[0]).hypot(to[1] - from[1])).filter(|&length| length > 1e-12)
    });
    let mut lengths = Vec::from_iter(lengths);
    lengths.sort_by(f64::total_cmp);
    // A power of ten leaves the coordinates easy to recognise.
    let factor = |median: &f64| 10f64.powi((SHORTEST_USUAL_EDGE / median).log10().ceil().max(0.0) as i32);
    lengths.get(lengths.len() / 2).map_or(1.0, factor)
}

/// Runs a general algorithm.
type General<'f> = &'f mut dyn FnMut(Naming, &mut Report<Detail>) -> Result<Outcome<u32, u32, f64>, Fault>;

impl Resumable for Queries {
    fn begin(&self, plan: &Plan) -> Result<Slicer<'_, Detail>, Fault> {
        let (query, [_, goal]) = self.ends(0)?;
        let problem = self.problem(0)?;
        let mut notes = Notes::default();
        let heuristics = self.heuristics(&problem, goal, plan, &mut notes)?;
        let figure = Box::new(self.figures(Naming::of(self.graph(), query), 1.0));
        let mut run =
            plan.start_routes(problem, heuristics.clone(), &self.workspace, figure, AnyObserver::of(None::<()>))?;
        Ok(Box::new(move |searcher, report| {
            report.notes.clone_from(&notes);
            self.answer_by(0, searcher, report, &mut |_, report| searcher.slice(&mut run, &heuristics, report))
        }))
    }
}

impl Queries {
    pub(super) fn answer(
        &self,
        problem: usize,
        searcher: &Searcher<'_>,
        report: &mut Report<Detail>,
    ) -> Result<(), Fault> {
        self.answer_by(problem, searcher, report, &mut |naming, report| self.search(problem, naming, searcher, report))
    }

    fn answer_by(
        &self,
        problem: usize,
        searcher: &Searcher<'_>,
        report: &mut Report<Detail>,
        general: General<'_>,
    ) -> Result<(), Fault> {
        let graph = self.graph();
        let asked = self.queries[problem].as_ref().ok();
        report.detail = Detail {
            path: (!searcher.omits_paths).then_some(None),
            start: asked.map(|query| query.from.clone()),
            goal: asked.map(|query| query.to.clone()),
            cost_column: self.network.file.cost_column.clone(),
            directed: graph.one_way_count() > 0,
            snapped: self.snapped.clone(),
            ..Detail::default()
        };
        let (query, [start, goal]) = self.ends(problem)?;
        let goals = || [goal].into_iter().chain(self.others(problem).iter().copied());
        let has_no_route = || goals().all(|goal| self.has_no_route([start, goal], searcher));
        let naming = Naming::of(graph, query);
        let method = &searcher.plan.method;
        // These can go round in circles for ever where there is no route.
        let may_never_end = matches!(method.algorithm, Algorithm::Iddfs | Algorithm::IdaStar)
            || method.duplicates.is_some_and(|rule| rule != Duplicates::Graph);
        let is_tuned = searcher.plan.formulas.is_none();
        let name = |&node: &u32| naming.name(graph, node).into_owned();
        report.detail.via = self.stops.iter().map(name).collect();
        let found = if self.route_options.given().is_some() {
            let naming = (!searcher.omits_paths).then_some(naming);
            self.alternatives([start, goal], self.others(problem), naming, searcher, report)?
        } else if is_tuned || may_never_end && has_no_route() {
            let solve = |limits: &Limits| match self.stops[..] {
                [] => graph.solve(start, goal, limits),
                _ => graph.solve_via(start, &self.stops, goal, limits),
            };
            let outcome = searcher.tuned(solve, report).map_err(Fault::new)?;
            outcome.solution().or(outcome.partial()).map(|route| (route.nodes().to_vec(), route.cost()))
        } else {
            let outcome = general(naming, report)?;
            // Estimates that prove nothing cannot prove that there is no route, so that is checked without them.
            if outcome.status() == Status::Unsolvable && report.status != ReportStatus::Unsolvable && has_no_route() {
                report.status = ReportStatus::Unsolvable;
            }
            outcome.solution().or(outcome.partial()).map(|route| (route.states().to_vec(), route.cost()))
        };
        let names = |nodes: &[u32]| (!searcher.omits_paths).then(|| nodes.iter().map(name).collect());
        match (report.status, found) {
            (ReportStatus::Solved, Some((nodes, cost))) => {
                let costs = if is_tuned { Costs::Any } else { *self.costs.get_or_init(|| Costs::of(graph)) };
                report.optimal |= costs == Costs::Equal && report.guarantee == Some(Guarantee::FewestSteps);
                report.set_cost(cost, nodes.len() - 1, (costs == Costs::Whole && cost < 1e9).then_some(1.0));
                if let Some(other) = nodes.last().filter(|&&end| end != goal) {
                    report.detail.goal = Some(name(other));
                }
                report.detail.path = names(&nodes).map(Some);
                if !searcher.omits_paths {
                    report.detail.edges = EdgesTaken::new(&self.network.file, &nodes);
                }
                report.detail.nodes = nodes;
            }
            (ReportStatus::Unsolvable, found) => {
                // Of a route through stops, it is the first leg that has none.
                let legs = [start].into_iter().chain(self.stops.iter().copied()).zip(&self.stops);
                let has_failed = |&(from, &to): &(u32, &u32)| self.has_no_route([from, to], searcher);
                let to = legs.into_iter().find(has_failed).map(|leg| name(leg.1));
                let from = found.and_then(|(nodes, _)| nodes.last().map(name)).filter(|_| !self.stops.is_empty());
                let to = to.map_or_else(|| self.write_goals(problem, query, quoted), |stop| quoted(&stop));
                let cause = format!("no route leads from {} to {to}", quoted(from.as_ref().unwrap_or(&query.from)));
                let cause = Fault::new(cause);
                let is_linked = |node: u32| graph.are_linked(start, node);
                let is_of_direction =
                    goals().any(is_linked) && self.stops.iter().copied().all(is_linked) && !graph.has_zones();
                let cause = if is_of_direction {
                    cause.suggest_switch("undirected", "with {} there would be one")
                } else {
                    cause
                };
                report.end(ReportStatus::Unsolvable, cause);
            }
            (_, found) => {
                let partial = |(nodes, cost): (Vec<u32>, f64)| Partial {
                    cost,
                    end: name(&nodes[nodes.len() - 1]),
                    path: names(&nodes),
                    nodes,
                };
                report.detail.partial = found.map(partial);
            }
        }
        Ok(())
    }

    fn has_no_route(&self, [start, goal]: [u32; 2], searcher: &Searcher<'_>) -> bool {
        let limits: Limits = searcher.limits.only_cancellation();
        self.graph().solve(start, goal, &limits).is_ok_and(|outcome| outcome.status() == Status::Unsolvable)
    }

    fn figures(&self, naming: Naming, scale: f64) -> impl Fn(&u32) -> Figure {
        let graph = self.graph();
        move |&node| {
            let shape = graph.coordinates(node).map_or(Shape::Name, |[x, y]| Shape::Point(x * scale, -y * scale));
            Figure::named(naming.name(graph, node)).shaped(shape).numbered(node)
        }
    }

    fn search(
        &self,
        problem: usize,
        naming: Naming,
        searcher: &Searcher<'_>,
        report: &mut Report<Detail>,
    ) -> Result<Outcome<u32, u32, f64>, Fault> {
        let (_, [_, goal]) = self.ends(problem)?;
        let problem = self.problem(problem)?;
        let heuristics = self.heuristics(&problem, goal, searcher.plan, &mut report.notes)?;
        let figure = self.figures(naming, if searcher.is_traced() { drawing_scale(self.graph()) } else { 1.0 });
        searcher.search_routes(problem, heuristics, &self.workspace, &figure, None::<()>, report)
    }
}
