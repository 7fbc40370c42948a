//! Queries whose paths run at any angle: their plans, and the searches that only they have.

use std::collections::HashMap;
use std::convert::Infallible;
use std::ops::ControlFlow;

use hstar::grid::{AnyAngle, EndsAt, HeuristicKind, Movement, PlanePoint, Point, Query, VisibilityProblem};
use hstar::search::{Claim, Event, EventKind, Heuristic, Limits, Observer, Pause, Problem as _};

use super::{Detail, Picture, Queries, Route};
use crate::driver::{Plan, Searcher};
use crate::formula::Term;
use crate::request::{Abilities, Algorithm, Fault, Method, Moves, Named, Numbered};
use crate::trace::{Figure, Shape};
use crate::{Report, ReportStatus};

/// Of a gap in x and y.
type Norm = fn(f64, f64) -> f64;

/// Each heuristic of the plane, with its claim.
const HEURISTICS: [(HeuristicKind, Claim, Norm); 5] = [
    (HeuristicKind::Zero, Claim::Consistent, |_, _| 0.0),
    (HeuristicKind::Manhattan, Claim::Unknown, |dx, dy| dx + dy),
    (HeuristicKind::Euclidean, Claim::Consistent, |dx, dy| (dx * dx + dy * dy).sqrt()),
    (HeuristicKind::Octile, Claim::Unknown, |dx, dy| dx.max(dy) + dx.min(dy) * (std::f64::consts::SQRT_2 - 1.0)),
    (HeuristicKind::Chebyshev, Claim::Consistent, f64::max),
];

/// One of [`HEURISTICS`] toward the nearest goal, at the cost of the map's cells.
struct Distance<'a> {
    term: usize,
    goals: &'a [PlanePoint],
    rate: f64,
}

impl Heuristic<PlanePoint, f64> for Distance<'_> {
    fn estimate(&self, point: &PlanePoint) -> Option<f64> {
        let [x, y] = point.xy();
        let to_goal = |goal: &PlanePoint| HEURISTICS[self.term].2((goal.xy()[0] - x).abs(), (goal.xy()[1] - y).abs());
        Some(self.rate * self.goals.iter().map(to_goal).fold(f64::INFINITY, f64::min))
    }

    fn claim(&self) -> Claim {
        HEURISTICS[self.term].1
    }
}

/// A plan refuses the users' functions, which are all that would ask.
impl Numbered for PlanePoint {
    fn numbers(&self, count: usize) -> Vec<u32> {
        self.cell().numbers(count)
    }
}

/// Draws a general algorithm's tree.
struct Drawer<'a> {
    picture: &'a mut Picture,
    /// Of the nodes that were expanded, by their ids.
    points: HashMap<u64, PlanePoint>,
}

impl Observer<PlanePoint, (), f64> for Drawer<'_> {
    fn wants(&self, kind: EventKind) -> bool {
        matches!(kind, EventKind::Generated | EventKind::Expanded)
    }

    fn observe(&mut self, event: &Event<'_, PlanePoint, (), f64>) -> ControlFlow<()> {
        let node = event.node();
        let before = node.parent().and_then(|parent| self.points.get(&parent)).unwrap_or(node.state());
        self.picture.mark_line([*before, *node.state()], event.kind());
        if event.kind() == EventKind::Expanded {
            self.points.extend(node.id().map(|id| (id, *node.state())));
        }
        ControlFlow::Continue(())
    }
}

/// The library's method for a tuned algorithm.
fn method_of(algorithm: Algorithm) -> AnyAngle {
    match algorithm {
        Algorithm::Theta => AnyAngle::Theta,
        Algorithm::Smooth => AnyAngle::Smooth,
        _ => AnyAngle::Exact,
    }
}

/// For a job or an algorithm that knows only steps.
pub fn needs_steps(subject: &str) -> Fault {
    Fault::about("moves", format!("must be 8 or 4 here: {subject} goes from cell to cell"))
}

impl Queries {
    /// Whether a straight line joins two cells: their centres, unless paths end at corners.
    pub fn has_line_of_sight(&self, from: Point, to: Point) -> Result<bool, Fault> {
        if matches!(self.grid.movement(), Movement::Hex(_)) {
            return Err("a line of sight is for squares, and these cells are hexagons".into());
        }
        let [from, to] = [from, to].map(|cell| self.ends_at.unwrap_or_default().point(cell));
        Ok(self.grid.has_line_of_sight(from, to))
    }

    pub(super) fn plan_in_plane(&self, method: &Method, wants_preparation: bool) -> Result<Plan, Fault> {
        if matches!(method.algorithm, Algorithm::Jps | Algorithm::DStarLite | Algorithm::Bidirectional) {
            return Err(needs_steps(method.algorithm.name()));
        } else if method.function.is_some() {
            return Err(Fault::about("heuristic", "must be a formula at any angle, where states are not cells"));
        }
        let abilities = Abilities { has_tuned_solver: true, is_reversible: false, is_grid: true, moves: Moves::Listed };
        let terms = HEURISTICS.map(|(kind, claim, _)| Term::new(kind.name(), claim));
        let mut plan = Plan::new(method.checked(abilities)?, &terms, HeuristicKind::Euclidean.name())?;
        if self.grid.is_weighted() && plan.formulas.is_some() {
            let cause =
                "at any angle needs cells that all cost the same, and this map is weighted; use theta or smooth";
            return Err(Fault::about("algorithm", format!("{} {cause}", plan.method.algorithm.name())));
        } else if self.grid.is_weighted() && plan.method.algorithm == Algorithm::Auto {
            plan.method.algorithm = Algorithm::Smooth;
            let note = Fault::new(
                "the map is weighted, so this is a path of steps pulled straight, which may not be the cheapest",
            );
            plan.notes.push(note.suggest_values("algorithm", ["theta"], "{} is slower, and often cheaper"));
        }
        let overestimates = (0..HEURISTICS.len()).find(|&term| HEURISTICS[term].1 == Claim::Unknown && plan.uses(term));
        plan.notes.extend(overestimates.map(|term| {
            let name = HEURISTICS[term].0.name();
            format!(
                "{name} overestimates at any angle, so the path may not be the shortest, as it would be by euclidean"
            )
        }));
        let bytes = match plan.method.algorithm {
            _ if !wants_preparation => return Ok(plan),
            Algorithm::Auto => self.grid.bytes_to_prepare_any_angle(),
            Algorithm::Smooth => self.grid.bytes_to_prepare(),
            _ => {
                return Err(Fault::about(
                    "prepare",
                    "would be ignored: at any angle it serves the exact search and smooth",
                ));
            }
        };
        Ok(Plan { wants_preparation, table_bytes: Some(bytes), ..plan })
    }

    pub(super) fn usual_methods_in_plane(&self) -> Vec<Method> {
        let guided = |algorithm| Method::of(algorithm).guided_by(HeuristicKind::Euclidean.name());
        let exact =
            [Method::of(Algorithm::Ucs), guided(Algorithm::AStar), guided(Algorithm::Greedy), Method::default()];
        let others = [Algorithm::Smooth, Algorithm::Theta].map(Method::of);
        others.into_iter().chain(exact.into_iter().filter(|_| !self.grid.is_weighted())).collect()
    }

    /// Gives the solution, or else the partial path.
    pub(super) fn find_in_plane(
        &self,
        (query, ends_at): (&Query, EndsAt),
        searcher: &Searcher<'_>,
        picture: Option<&mut Picture>,
        report: &mut Report<Detail>,
    ) -> Result<Option<Route>, Fault> {
        let grid = &*self.grid;
        if query.leaves_wall() {
            return Err(Fault::about("leave_wall", "is about steps, and a path at any angle has none"));
        } else if searcher.plan.formulas.is_some() {
            let problem = grid.visibility_problem(query, ends_at).map_err(|error| self.explain(&error))?;
            if !problem.is_unsolvable() {
                return self.search_in_plane(&problem, searcher, picture, report);
            }
        }
        let method = method_of(searcher.plan.method.algorithm);
        let solve = |limits: &Limits| match picture {
            // The lines of the others would hide the map.
            Some(picture) => grid.solve_any_angle_showing(query, ends_at, method, limits, |line, kind| match method {
                AnyAngle::Exact => picture.mark_line(line, kind),
                _ => picture.mark_point(line[1], kind),
            }),
            None => grid.solve_any_angle(query, ends_at, method, limits),
        };
        let outcome = searcher.tuned(solve, report).map_err(|error| self.explain(&error))?;
        report.optimal &= method == AnyAngle::Exact;
        if method == AnyAngle::Exact && grid.has_outgrown_preparation() {
            report.notes.push("preparing has kept nothing: too many corners of this map see one another");
        }
        if report.pause == Some(Pause::Memory) {
            let bytes =
                if method == AnyAngle::Smooth { grid.bytes_to_solve() } else { grid.bytes_to_solve_any_angle() };
            report.end(ReportStatus::Limit, self.lacks_memory("the search", bytes + self.bytes_of_regions()));
        } else if report.status == ReportStatus::GaveUp && method != AnyAngle::Exact {
            report.end(report.status, "it has found no path within the cost limit, though there may be one");
        }
        Ok(outcome.solution().or(outcome.partial()).cloned().map(Route::Lines))
    }

    fn search_in_plane(
        &self,
        problem: &VisibilityProblem<'_>,
        searcher: &Searcher<'_>,
        picture: Option<&mut Picture>,
        report: &mut Report<Detail>,
    ) -> Result<Option<Route>, Fault> {
        let distance =
            |term| Ok::<_, Infallible>(Distance { term, goals: problem.goals(), rate: self.grid.least_cost() });
        let Ok(heuristic) = searcher.formulas().heuristic(Vec::new, distance);
        let drawer = picture.map(|picture| Drawer { picture, points: HashMap::new() });
        let outcome =
            searcher.search_observed(problem, &heuristic, |&point| self.figure_in_plane(point), drawer, report)?;
        Ok(outcome.solution().or(outcome.partial()).map(|solution| Route::Lines(problem.path(solution))))
    }

    /// Row by row, among all centres, corners and middles of sides.
    pub(super) fn number_in_plane(&self, point: PlanePoint) -> u32 {
        let [x, y] = point.xy().map(|part| (2.0 * part) as u32);
        y * (2 * self.grid.width() + 1) + x
    }

    fn figure_in_plane(&self, point: PlanePoint) -> Figure {
        let [x, y] = point.xy();
        let name = format!("({})", self.notation.pair(x, y));
        Figure::named(name).shaped(Shape::Point(x, y)).numbered(self.number_in_plane(point))
    }
}
