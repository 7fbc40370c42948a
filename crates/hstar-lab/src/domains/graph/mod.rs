//! Routes in graphs.

mod alternatives;
mod check;
mod exercise;
mod field;
pub(crate) mod figure;
mod geojson;
mod heuristics;
mod layout;
mod matrix;
mod naming;
mod network;
#[cfg(feature = "api")]
mod page;
mod places;
mod report;
#[cfg(feature = "api")]
mod routes;
mod solve;
mod spec;
mod tables;

use std::collections::HashSet;
use std::sync::Arc;

pub use alternatives::RouteOptions;
pub use field::{FieldFormat, GraphField};
pub use geojson::GeoJson;
use hstar::audit::Atlas;
use hstar::graph::{Graph, GraphProblem, HeuristicKind, NamedQuery};
use hstar::search::{Claim, KnownGoals, Limits, Workspace};
use hstar::text::ReadError;
pub use matrix::{CostMatrix, MatrixFormat, Site};
pub use naming::Naming;
pub use network::{GraphOptions, Network};
use oorandom::Rand32;
pub use places::Snapped;
pub use report::{Detail, EdgesTaken, Partial, Route};
pub use spec::Problem;
pub use tables::{write_edges, write_nodes};

use crate::driver::{Auditor, Domain, Driver, Plan, Searcher};
use crate::formula::goals_of;
use crate::render::drawing::Drawing;
use crate::request::{Abilities, Algorithm, Fault, Method, Moves};
use crate::{Report, audit};

/// Queries on one graph.
#[derive(Debug)]
pub struct Queries {
    /// It is copied only if it is shared when it is prepared.
    pub network: Arc<Network>,
    /// The problems.
    pub queries: Vec<Result<NamedQuery, ReadError>>,
    /// For each of the first problems, the nodes that it may end at beside its query's goal.
    pub other_goals: Vec<Vec<u32>>,
    /// The nodes that each route passes through, in this order.
    pub stops: Vec<u32>,
    /// The points that ends and stops were given as.
    pub snapped: Vec<Snapped>,
    /// What to find beside one route.
    pub route_options: RouteOptions,
    /// Whether the starts are the user's own. An audit needs none.
    pub has_starts: bool,
    /// The goal of random queries. Estimates are for one goal.
    pub fixed_goal: Option<u32>,
    costs: std::sync::OnceLock<solve::Costs>,
    workspace: Workspace<u32, u32, f64>,
}

impl Queries {
    /// The queries are not checked until they are asked.
    pub fn new(network: impl Into<Arc<Network>>, queries: Vec<Result<NamedQuery, ReadError>>) -> Self {
        let costs = std::sync::OnceLock::new();
        Self {
            network: network.into(),
            queries,
            other_goals: Vec::new(),
            stops: Vec::new(),
            snapped: Vec::new(),
            route_options: RouteOptions::default(),
            has_starts: true,
            fixed_goal: None,
            costs,
            workspace: Workspace::new(),
        }
    }

    /// Other queries on the same graph. Each search of either takes up the memory that an earlier one has given back.
    pub fn sharing_memory(&self, queries: Vec<Result<NamedQuery, ReadError>>) -> Self {
        Self { workspace: self.workspace.clone(), ..Self::new(Arc::clone(&self.network), queries) }
    }

    /// The graph itself.
    pub fn graph(&self) -> &Graph {
        &self.network.file.graph
    }

    /// For edits. It is copied if it is shared.
    fn graph_mut(&mut self) -> &mut Graph {
        self.costs.take();
        &mut Arc::make_mut(&mut self.network).file.graph
    }

    /// Makes a hierarchy, which changes of cost keep if it `is_live`. Gives a warning if the graph can have no such.
    pub fn contract(&mut self, driver: &Driver, is_live: bool) -> Result<Option<Fault>, Fault> {
        if self.graph().has_zones() {
            return Ok(Some("routes may not pass through this graph's zones, so it cannot be prepared".into()));
        } else if self.graph().is_prepared_live() || self.graph().is_prepared() && !is_live {
            return Ok(None);
        }
        driver.memory_beside(self.graph().bytes_to_prepare())?;
        if !is_live {
            self.graph_mut().prepare();
        } else if !self.graph_mut().prepare_live() {
            let cause = "unlike a road map, this graph has no few nodes that cut it in two, so it cannot be prepared for live costs";
            return Ok(Some(cause.into()));
        }
        Ok(None)
    }

    /// The numbers of a query's start and goal.
    fn ends(&self, problem: usize) -> Result<(&NamedQuery, [u32; 2]), Fault> {
        let query = self.queries[problem].as_ref().map_err(|error| Fault::new(error.cause()))?;
        let node = |name: &str| self.graph().node(name).map_err(Fault::new);
        Ok((query, [node(&query.from)?, node(&query.to)?]))
    }

    fn others(&self, problem: usize) -> &[u32] {
        self.other_goals.get(problem).map_or(&[], Vec::as_slice)
    }

    fn has_other_goals(&self) -> bool {
        self.other_goals.iter().any(|goals| !goals.is_empty())
    }

    fn problem(&self, problem: usize) -> Result<GraphProblem<'_>, Fault> {
        let (_, [start, goal]) = self.ends(problem)?;
        self.graph().problem(start, goal).and_then(|own| own.or_to(self.others(problem))).map_err(Fault::new)
    }

    /// A query's goals, each as `write` has it.
    fn write_goals(&self, problem: usize, query: &NamedQuery, write: impl Fn(&str) -> String) -> String {
        let naming = Naming::of(self.graph(), query);
        let others = self.others(problem).iter().map(|&goal| write(&naming.name(self.graph(), goal)));
        Vec::from_iter([write(&query.to)].into_iter().chain(others)).join(" or ")
    }

    fn plan_as_given(&self, method: Method, wants_preparation: bool) -> Result<Plan, Fault> {
        let usual = self.usual_heuristic(self.network.estimated_goal.unwrap_or(0), wants_preparation);
        let mut plan = Plan::new(method, &heuristics::terms(Claim::Unknown), usual)?;
        self.check_heuristics(&mut plan)?;
        plan.with_tables(wants_preparation, HeuristicKind::Landmarks as usize, self.graph().bytes_to_prepare())
    }
}

impl Domain for Queries {
    type Detail = Detail;

    fn count(&self) -> usize {
        self.queries.len()
    }

    fn line(&self, problem: usize) -> usize {
        self.queries[problem].as_ref().map_or_else(|error| error.line().unwrap_or(1), |query| query.line)
    }

    fn name(&self, problem: usize) -> String {
        match &self.queries[problem] {
            Ok(query) => format!("{} to {}", query.from, self.write_goals(problem, query, str::to_owned)),
            Err(_) => format!("line {}", self.line(problem)),
        }
    }

    fn setting(&self) -> String {
        self.network.describe()
    }

    fn moves(&self) -> Moves {
        Moves::Edges
    }

    /// With the user's own estimates, `auto` is A* on those. The tuned solver takes one goal.
    fn plan(&self, method: &Method, wants_preparation: bool) -> Result<Plan, Fault> {
        let has_tuned_solver =
            self.needs_tuned_solver(method)? || !self.network.has_own_estimates() && !self.has_other_goals();
        let abilities = Abilities { has_tuned_solver, is_reversible: true, is_grid: false, moves: Moves::Edges };
        self.plan_as_given(method.checked(abilities)?, wants_preparation)
    }

    fn tuned_plan(&self, wants_preparation: bool) -> Result<Plan, Fault> {
        let for_any_goal = Method::of(Algorithm::AStar).guided_by(HeuristicKind::Landmarks.name());
        self.plan_as_given(if self.has_other_goals() { for_any_goal } else { Method::default() }, wants_preparation)
    }

    fn prepare(&mut self, plan: &Plan) {
        if plan.formulas.is_some() {
            self.graph().prepare_landmarks();
        } else if !self.graph().is_prepared() {
            self.graph_mut().prepare();
        }
    }

    fn usual_methods(&self) -> Vec<Method> {
        let own = match (&self.network.estimates, self.graph().surface()) {
            (Some(_), _) => "estimates",
            (None, Some(_)) => "euclidean",
            (None, None) => "landmarks",
        };
        let astar = |heuristic: &str| Method::of(Algorithm::AStar).guided_by(heuristic);
        let mut methods = vec![
            Method::of(Algorithm::Bfs),
            Method::of(Algorithm::Ucs),
            astar(own),
            astar("landmarks"),
            Method::of(Algorithm::Bidirectional).guided_by(own),
            astar(own).weighted(2.0),
            Method::of(Algorithm::Greedy).guided_by(own),
            Method::default(),
        ];
        methods.dedup();
        methods
    }

    fn solve(&self, problem: usize, searcher: &Searcher<'_>, report: &mut Report<Detail>) -> Result<(), Fault> {
        self.answer(problem, searcher, report)
    }

    /// With no query, it is the graph alone.
    fn draw(&self, problem: usize, solved: Option<&Detail>) -> Result<Drawing, Fault> {
        if self.queries.is_empty() {
            return figure::draw(&self.network, Naming::Labels, &figure::Marks::default());
        }
        let (_, [start, _]) = self.ends(problem)?;
        let route = solved.map_or(&[][..], |detail| &detail.nodes);
        let marks = figure::Marks { start: Some(start), goals: self.problem(problem)?.goals(), route };
        figure::draw(&self.network, Naming::Labels, &marks)
    }

    /// On every node.
    fn audit(&self, problem: usize, auditor: &Auditor) -> Result<audit::Report, Fault> {
        auditor.refuse_sampling()?;
        let graph = self.graph();
        let (_, [start, goal]) = self.ends(problem)?;
        let problem = self.problem(problem)?;
        let table = self.table(&problem);
        let heuristic = |plan: &Plan| {
            self.formulas(plan, goal, Claim::Unknown)?
                .heuristic(goals_of(&problem), |term| heuristics::forward(term, &problem, table.as_ref()))
        };
        let heuristics = auditor.plans.iter().map(heuristic).collect::<Result<Vec<_>, _>>()?;
        let atlas = Atlas::whole(&problem, 0..graph.node_count() as u32, &auditor.limits)?;
        let atlas = atlas.ok_or("a limit stopped the audit before it had listed the graph")?;
        let name = |&node: &u32| graph.name(node).into_owned();
        let goals = Vec::from_iter(problem.goals().iter().map(name)).join(" or ");
        audit::Report::of_formulas(&atlas, &heuristics, goals, self.has_starts.then_some(start), name)
    }

    /// All different, and each with a route.
    fn randomise(&mut self, count: usize) -> bool {
        let graph = self.graph();
        let mut random = Rand32::new(0);
        let mut node = || random.rand_range(0..graph.node_count() as u32);
        let mut seen = HashSet::new();
        let pairs = (0..20 * count).map(|_| (node(), self.fixed_goal.unwrap_or_else(&mut node)));
        let has_route = |&(from, to): &(u32, u32)| {
            graph.solve(from, to, &Limits::none()).is_ok_and(|outcome| outcome.solution().is_some())
        };
        let pairs = pairs.filter(|&pair| pair.0 != pair.1 && seen.insert(pair)).filter(has_route).take(count);
        let queries = Vec::from_iter(pairs.map(|(from, to)| Ok(NamedQuery::new(graph.name(from), graph.name(to)))));
        let has_any = !queries.is_empty();
        if has_any {
            self.other_goals = vec![self.fixed_goal.map_or(&[][..], |_| self.others(0)).to_vec(); queries.len()];
            self.queries = queries;
        }
        has_any
    }
}
