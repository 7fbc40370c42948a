use hstar::graph::examples::Example;
use hstar::graph::{Estimates, GraphFile, HeuristicKind, Surface};
use hstar::search::Claim;

use crate::guidance::{Guidance, Term};
use crate::route::check_prepare;
use crate::{Algorithm, Method, MethodError, Request};

/// The table's place among the terms, after the graph's own heuristics.
pub(super) const ESTIMATES: usize = HeuristicKind::ALL.len();

/// A graph, with the estimates that go with it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Subject {
    /// The graph as it was read.
    pub file: GraphFile,
    /// A table of estimates.
    pub estimates: Option<Estimates>,
    /// The goal of the table that came with an example. A user's table has none, and is used for any goal.
    pub estimated_goal: Option<u32>,
}

impl Subject {
    /// Prepares the graph for the tuned method, out of the request's memory.
    pub fn prepare(&mut self, request: &mut Request) -> Result<(), MethodError> {
        request.reserve(self.file.graph.bytes_to_prepare())?;
        self.file.graph.prepare();
        Ok(())
    }

    /// The goal that the estimates are for: an example's own, or else the only node whose estimate is 0.
    pub fn implied_goal(&self) -> Option<u32> {
        let estimates = self.estimates.as_ref()?;
        let mut zeros = (0..self.file.graph.node_count() as u32).filter(|&node| estimates.get(node) == 0.0);
        self.estimated_goal.or(zeros.next().filter(|_| zeros.next().is_none()))
    }

    /// Which way its edges run and what they cost, in words.
    pub fn describe(&self) -> String {
        let edges = if self.file.graph.one_way_count() == 0 { "undirected" } else { "directed" };
        let costs =
            self.file.cost_column.as_deref().map_or("each edge costs 1".to_owned(), |column| {
                format!("costs from {}", hstar::words::quoted(column))
            });
        format!("{edges}; {costs}")
    }
}

impl From<GraphFile> for Subject {
    fn from(file: GraphFile) -> Self {
        Self { file, estimates: None, estimated_goal: None }
    }
}

impl From<Example> for Subject {
    fn from(example: Example) -> Self {
        Self { file: example.graph.into(), estimates: Some(example.estimates), estimated_goal: Some(example.goal) }
    }
}

/// A [`Method`] that has been checked for one [`Subject`].
#[derive(Clone, Debug)]
pub struct Plan {
    pub(super) method: Method,
    wants_preparation: bool,
    pub(super) uses_landmarks: bool,
    notes: Vec<String>,
}

impl Plan {
    /// Fails on an option that the algorithm does not take, on a fault in a formula, or on a heuristic that needs what
    /// `subject` lacks.
    pub fn new(method: &Method, subject: &Subject, wants_preparation: bool) -> Result<Self, MethodError> {
        let (mut method, has_own_table) =
            (method.checked_without_jumps()?, subject.estimates.is_some() && subject.estimated_goal.is_none());
        if method.algorithm == Algorithm::Auto && has_own_table {
            method.algorithm = Algorithm::AStar;
        }
        let mut plan = Self { method, wants_preparation, uses_landmarks: false, notes: Vec::new() };
        if plan.method.algorithm == Algorithm::Auto {
            return Ok(plan);
        }
        let guidance = plan.guidance(subject, subject.estimated_goal.unwrap_or(0), Claim::Unknown)?;
        let (uses, surface) = (|kind: HeuristicKind| guidance.uses(kind as usize), subject.file.graph.surface());
        plan.uses_landmarks = uses(HeuristicKind::Landmarks);
        check_prepare(wants_preparation, plan.uses_landmarks)?;
        let is_blind = guidance.name.as_deref() == Some("zero") && plan.method.heuristic.is_none();
        let fault = match () {
            _ if guidance.uses(ESTIMATES) && subject.estimates.is_none() => {
                "the heuristic estimates needs a table: give one with --estimates"
            }
            _ if uses(HeuristicKind::Euclidean) && surface.is_none() => {
                "the heuristic euclidean needs coordinates: give them with --coordinates"
            }
            _ if uses(HeuristicKind::GreatCircle) && surface != Some(Surface::Globe) => {
                "the heuristic great_circle needs coordinates on the globe: give --coordinates with columns lon and lat"
            }
            _ => {
                let unused =
                    (has_own_table && !guidance.uses(ESTIMATES)).then_some("this search does not use the estimates");
                let blind = is_blind
                    .then_some("every estimate is 0; --estimates, --coordinates or --prepare would guide the search");
                plan.notes.extend(unused.into_iter().chain(blind).map(str::to_owned));
                return Ok(plan);
            }
        };
        Err(MethodError(fault.to_owned()))
    }

    /// The formulas for one goal, for which the table has this claim.
    pub(super) fn guidance(&self, subject: &Subject, goal: u32, claim: Claim) -> Result<Guidance, MethodError> {
        let has_table = subject.estimates.is_some() && subject.estimated_goal.is_none_or(|own| own == goal);
        let default = match (has_table, self.wants_preparation, subject.file.graph.surface()) {
            (true, true, _) if subject.estimated_goal.is_none() => "max(estimates, landmarks)",
            (_, true, _) => HeuristicKind::Landmarks.name(),
            (true, ..) => "estimates",
            (.., Some(Surface::Globe)) => HeuristicKind::GreatCircle.name(),
            (.., Some(_)) => HeuristicKind::Euclidean.name(),
            (.., None) => HeuristicKind::Zero.name(),
        };
        let own = HeuristicKind::ALL.iter().map(|kind| Term::new(kind.name(), Claim::Consistent));
        Guidance::new(&self.method, &Vec::from_iter(own.chain([Term::new("estimates", claim)])), default)
    }

    /// What the user should know before the search.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Makes what the plan needs of the graph, out of the request's memory. Tells whether there was anything to make.
    pub fn prepare(&self, subject: &mut Subject, request: &mut Request) -> Result<bool, MethodError> {
        if self.uses_landmarks {
            request.reserve(subject.file.graph.bytes_to_prepare())?;
            subject.file.graph.prepare_landmarks();
        } else if self.wants_preparation {
            subject.prepare(request)?;
        }
        Ok(self.uses_landmarks || self.wants_preparation)
    }
}
