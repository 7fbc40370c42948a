//! Paths at any angle, in the plane whose obstacles are the walls.

mod graph;
mod point;
mod problem;
mod quadrant;
mod sight;
mod smooth;
mod tangents;
mod taut;
mod theta;

pub use graph::CornerGraph;
pub use point::{PlanePoint, Polyline};
pub use problem::VisibilityProblem;
pub use taut::TautSearch;

use super::solve::Task;
use super::{Corners, Error, Grid, Movement, Outcome, Point, Query};
use crate::routing::{AStar, Meter};
use crate::search::{EventKind, Limits, Status};

const FEW_GOALS: usize = 16;

/// Told of each line that a search tries, with whether its far end is being expanded.
type ShowLine<'a> = Option<&'a mut dyn FnMut(PlanePoint, PlanePoint, bool)>;

/// The point of its cell at which a path at any angle begins or ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EndsAt {
    /// The middle.
    #[default]
    Centres,
    /// The top left corner, as in the Grid-based Path Planning Competition.
    Corners,
}

impl EndsAt {
    /// That of `cell`.
    pub fn point(self, cell: Point) -> PlanePoint {
        if self == Self::Centres { PlanePoint::centre(cell) } else { PlanePoint::corner(cell) }
    }
}

/// How to find a path at any angle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AnyAngle {
    /// A* over the corners of the walls. It proves its path shortest, and needs free cells that all cost the same.
    #[default]
    Exact,
    /// Theta*. It suits any costs, and proves nothing.
    Theta,
    /// A cheapest path of steps, pulled straight. It suits any costs and is the quickest on them, and proves nothing.
    Smooth,
}

#[derive(Clone, Debug)]
pub struct Ends {
    start: PlanePoint,
    /// In order, without repeats.
    goals: Vec<PlanePoint>,
    /// The corners of the box around them.
    bounds: [PlanePoint; 2],
}

impl Ends {
    fn new(start: Point, goals: &[Point], ends_at: EndsAt) -> Self {
        let mut goals = Vec::from_iter(goals.iter().map(|&goal| ends_at.point(goal)));
        goals.sort_unstable();
        goals.dedup();
        let corner = |pick: fn(u32, u32) -> u32| {
            goals.iter().copied().reduce(|a, b| PlanePoint { x: pick(a.x, b.x), y: pick(a.y, b.y) }).unwrap_or_default()
        };
        Self { start: ends_at.point(start), bounds: [corner(u32::min), corner(u32::max)], goals }
    }

    /// In a straight line. The box stands in for many goals.
    #[inline(always)]
    fn distance_to_goal(&self, point: PlanePoint) -> f64 {
        let [least, most] = self.bounds;
        if (2..=FEW_GOALS).contains(&self.goals.len()) {
            self.goals.iter().map(|&goal| point.distance(goal)).fold(f64::INFINITY, f64::min)
        } else {
            point.distance(PlanePoint { x: point.x.max(least.x).min(most.x), y: point.y.max(least.y).min(most.y) })
        }
    }
}

impl Grid {
    /// A shortest path at any angle between the centres of two cells, or `None` if it is proved that there is none.
    ///
    /// It may touch walls, but not slip between two that meet at a corner. The free cells must all cost the same.
    ///
    /// ```
    /// use hstar::grid::Grid;
    ///
    /// let grid = Grid::from_walls(9, 5, |cell| cell.x == 4 && cell.y < 3)?;
    /// let path = grid.any_angle_path((0, 0), (8, 0))?.expect("the wall ends");
    /// let points = Vec::from_iter(path.points().iter().map(|point| point.xy()));
    /// assert_eq!(points, [[0.5, 0.5], [4.0, 3.0], [5.0, 3.0], [8.5, 0.5]]);
    /// # Ok::<(), hstar::grid::Error>(())
    /// ```
    pub fn any_angle_path(&self, start: impl Into<Point>, goal: impl Into<Point>) -> Result<Option<Polyline>, Error> {
        let query = Query::new(start, goal);
        Ok(self.solve_any_angle(&query, EndsAt::Centres, AnyAngle::Exact, &Limits::none())?.into_solution())
    }

    /// Finds a path at any angle by `method`. [`Grid::prepare_any_angle`] makes the exact one faster.
    ///
    /// The others give the straight line as their lower bound, and may give up at a cost limit that some path meets.
    pub fn solve_any_angle(
        &self,
        query: &Query,
        ends_at: EndsAt,
        method: AnyAngle,
        limits: &Limits,
    ) -> Result<Outcome<Polyline>, Error> {
        self.solve_in_plane(query, ends_at, method, limits, None)
    }

    /// The same, and passes `show` each line that it tries, with what becomes of the line's far end:
    /// [`EventKind::Generated`], and perhaps later [`EventKind::Expanded`]. A search by steps shows only points.
    #[doc(hidden)]
    pub fn solve_any_angle_showing(
        &self,
        query: &Query,
        ends_at: EndsAt,
        method: AnyAngle,
        limits: &Limits,
        mut show: impl FnMut([PlanePoint; 2], EventKind),
    ) -> Result<Outcome<Polyline>, Error> {
        let show = &mut |from, to, is_expanded| show([from, to], super::kind_of(is_expanded));
        self.solve_in_plane(query, ends_at, method, limits, Some(show))
    }

    /// The memory that [`Grid::solve_any_angle`] asks of its limit, but for [`AnyAngle::Smooth`].
    #[doc(hidden)]
    pub fn bytes_to_solve_any_angle(&self) -> u64 {
        self.slots.count() as u64 * AStar::BYTES_PER_NODE as u64
    }

    fn check_plane(&self, query: &Query, is_exact: bool) -> Result<(), Error> {
        let start = self.checked(super::Role::Start, query.start())?;
        match self.movement() {
            Movement::Hex(_) | Movement::Eight(Corners::Always) => Err(Error::AnyAngleMovement),
            _ if is_exact && self.is_weighted() => Err(Error::AnyAngleCosts),
            _ if !self.is_free(start) => Err(Error::BlockedStart(start)),
            _ => Ok(()),
        }
    }

    fn solve_in_plane(
        &self,
        query: &Query,
        ends_at: EndsAt,
        method: AnyAngle,
        limits: &Limits,
        show: ShowLine<'_>,
    ) -> Result<Outcome<Polyline>, Error> {
        self.check_plane(query, method == AnyAngle::Exact)?;
        let mut task = self.task(query)?;
        if method == AnyAngle::Exact && task.goals.len() > FEW_GOALS {
            self.drop_far_goals(&mut task, limits);
        }
        let ends = Ends::new(task.start, &task.goals, ends_at);
        let meter = &mut Meter::new(limits);
        let mut outcome = match method {
            _ if ends.goals.is_empty() => return Ok(Outcome::unsolvable("regions")),
            AnyAngle::Exact => self.scratch.lend(|scratch| scratch.plane.answer(self, &ends, meter, show)),
            AnyAngle::Theta => self.scratch.lend(|own| theta::answer(self, &mut own.plane.astar, &ends, meter, show)),
            AnyAngle::Smooth => self.solve_smoothly(&task, ends_at, limits, show),
        };
        if method != AnyAngle::Exact {
            outcome.lower_bound = Some(self.least_cost() * ends.distance_to_goal(ends.start));
        }
        Ok(task.conclude(outcome))
    }

    /// Each goal takes a scan, but none can be the nearest if its straight line is longer than a path of steps to another.
    fn drop_far_goals(&self, task: &mut Task<'_>, limits: &Limits) {
        if let Some(cost) = self.answer_once(task, &mut Meter::new(limits), None).cost() {
            // The corners of two cells are less than 2 from their centres.
            let most = cost / self.least_cost() + 2.0;
            let start = PlanePoint::centre(task.start);
            task.goals.to_mut().retain(|&goal| cost == 0.0 || start.distance(goal.into()) <= most);
        }
    }

    fn solve_smoothly(
        &self,
        task: &Task<'_>,
        ends_at: EndsAt,
        limits: &Limits,
        mut show: ShowLine<'_>,
    ) -> Outcome<Polyline> {
        // The steps cost more than what is made of them.
        let mut of_steps = limits.clone();
        of_steps.cost = None;
        let is_shown = show.is_some();
        let show = &mut |cell: Point, is_expanded| {
            show.iter_mut().for_each(|show| show(cell.into(), cell.into(), is_expanded));
        };
        let Outcome { status, path, lower_bound, stats, method } =
            self.answer_once(task, &mut Meter::new(&of_steps), is_shown.then_some(show));
        let path = path.map(|path| smooth::smoothed(self, &path, ends_at));
        let is_too_dear = path.as_ref().is_some_and(|path| !Meter::new(limits).is_within_cost(path.cost()));
        let (status, path) =
            if is_too_dear && status == Status::Solved { (Status::GaveUp, None) } else { (status, path) };
        Outcome { status, path, lower_bound, stats, method: ("smooth", method.1) }
    }
}
