//! A query at any angle, in the form that the general algorithms take.

use super::quadrant::Meeting;
use super::tangents::{Bend, Scan};
use super::{Ends, EndsAt, PlanePoint, Polyline};
use crate::grid::{Error, Grid, Query};
use crate::search::{Problem, Solution, Space, Successors};

/// The visibility graph of a map whose free cells all cost the same, for any algorithm of [`search`](crate::search).
///
/// A state is the start, a goal or a convex corner of a wall. Its successors are the goals that it sees, and the
/// corners whose walls the line from it grazes.
///
/// ```
/// use hstar::grid::{EndsAt, Grid, Query};
/// use hstar::search::{BestFirst, Limits, Search};
///
/// let grid = Grid::from_walls(9, 5, |cell| cell.x == 4 && cell.y < 3)?;
/// let problem = grid.visibility_problem(&Query::new((0, 0), (8, 3)), EndsAt::Corners)?;
/// let outcome = Search::new(&problem).solve(BestFirst::uniform_cost(), &Limits::none())?;
/// assert_eq!(outcome.cost(), Some(9.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct VisibilityProblem<'a> {
    grid: &'a Grid,
    ends: Ends,
}

impl Grid {
    /// Checks `query`, and gives it to the general algorithms. They do not look for the nearest cell.
    pub fn visibility_problem(&self, query: &Query, ends_at: EndsAt) -> Result<VisibilityProblem<'_>, Error> {
        self.check_plane(query, true)?;
        Ok(VisibilityProblem { grid: self, ends: Ends::new(query.start(), &query.ends(self)?, ends_at) })
    }
}

impl VisibilityProblem<'_> {
    /// The points at which a path may end.
    pub fn goals(&self) -> &[PlanePoint] {
        &self.ends.goals
    }

    /// A general algorithm's solution to this problem as a [`Polyline`].
    pub fn path(&self, solution: &Solution<PlanePoint, (), f64>) -> Polyline {
        Polyline::new(solution.states().to_vec(), |from, to| self.grid.price_of_line(from, to))
    }
}

impl Space for VisibilityProblem<'_> {
    type State = PlanePoint;
    type Action = ();
    type Cost = f64;

    fn successors(&self, &here: &PlanePoint, out: &mut Successors<'_, PlanePoint, (), f64>) {
        let Self { grid, ends } = self;
        let mut next = Vec::from_iter(ends.goals.iter().filter(|&&goal| goal != here).copied());
        next.retain(|&goal| grid.has_line_of_sight(here, goal));
        let scan = &mut Scan::default();
        let finder = &mut |corner| next.push(corner);
        if here == ends.start {
            scan.around(grid, here, finder);
        } else if !here.is_centre() && Meeting::at(grid, here).is_convex() {
            Bend::WIDEST.into_iter().for_each(|bend| scan.onward(grid, here, bend, finder));
        }
        next.sort_unstable_by_key(|point| (point.y, point.x));
        next.dedup();
        out.extend(next.into_iter().map(|point| ((), point, grid.price_of_line(here, point))));
    }

    fn describe(&self, point: &PlanePoint) -> Option<String> {
        Some(format!("the point {point}"))
    }
}

impl Problem for VisibilityProblem<'_> {
    fn start(&self) -> PlanePoint {
        self.ends.start
    }

    fn is_goal(&self, point: &PlanePoint) -> bool {
        self.ends.goals.binary_search(point).is_ok()
    }

    fn is_unsolvable(&self) -> bool {
        !self.ends.goals.iter().map(|goal| goal.cell()).any(self.grid.reach_from(self.ends.start.cell()))
    }
}
