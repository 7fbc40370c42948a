use std::borrow::Cow;

use super::regions::Regions;
use super::{Error, Grid, Point, Role};

/// Where a path begins, and where it may end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Query {
    start: Point,
    goals: Vec<Point>,
    wants_nearest: bool,
    ends_beside_walls: bool,
    leaves_wall: bool,
}

impl Query {
    /// From one cell to another.
    #[inline]
    pub fn new(start: impl Into<Point>, goal: impl Into<Point>) -> Self {
        Self::to_any(start, [goal])
    }

    /// To whichever of `goals` is cheapest to reach. Those that are walls are passed over.
    #[inline]
    pub fn to_any(start: impl Into<Point>, goals: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        let start = start.into();
        let goals = goals.into_iter().map(Into::into).collect();
        Self { start, goals, wants_nearest: false, ends_beside_walls: false, leaves_wall: false }
    }

    /// If no goal can be reached, the answer's partial path leads to the reachable cell that is nearest to one in a
    /// straight line. Of several, it is the cheapest.
    pub fn nearest(self, is_wanted: bool) -> Self {
        Self { wants_nearest: is_wanted, ..self }
    }

    /// A goal that is a wall, such as a door or a chest, is reached at any cell that is one allowed step from it.
    pub fn adjacent(self, is_allowed: bool) -> Self {
        Self { ends_beside_walls: is_allowed, ..self }
    }

    /// A start that is a wall is stepped out of, and is no error.
    pub fn leave_wall(self, is_allowed: bool) -> Self {
        Self { leaves_wall: is_allowed, ..self }
    }

    /// Where the path begins.
    pub fn start(&self) -> Point {
        self.start
    }

    /// The goals as they were given.
    pub fn goals(&self) -> &[Point] {
        &self.goals
    }

    #[doc(hidden)]
    pub fn leaves_wall(&self) -> bool {
        self.leaves_wall
    }

    #[doc(hidden)]
    pub fn wants_nearest(&self) -> bool {
        self.wants_nearest
    }

    /// Checks the query, and gives the cells where a path may end.
    #[inline]
    pub(super) fn ends(&self, grid: &Grid) -> Result<Cow<'_, [Point]>, Error> {
        grid.checked(Role::Start, self.start)?;
        self.goals.iter().try_for_each(|&goal| grid.checked(Role::Goal, goal).map(drop))?;
        let first = *self.goals.first().ok_or(Error::NoGoal)?;
        if !grid.is_free(self.start) && !self.leaves_wall {
            return Err(Error::BlockedStart(self.start));
        } else if self.goals.iter().all(|&goal| grid.is_free(goal)) {
            return Ok(Cow::Borrowed(&self.goals));
        }
        let (mut ends, walls): (Vec<Point>, Vec<Point>) = self.goals.iter().partition(|&&goal| grid.is_free(goal));
        if self.ends_beside_walls {
            ends.extend(walls.into_iter().flat_map(|wall| grid.steps(wall).map(move |step| wall.moved(step, 1))));
        } else if ends.is_empty() && !self.wants_nearest {
            return Err(Error::BlockedGoal(first));
        }
        Ok(Cow::Owned(ends))
    }
}

impl Grid {
    /// Free cells have the same region exactly if a path joins them.
    #[inline]
    pub(super) fn region(&self, cell: Point) -> u32 {
        self.regions.get_or_init(|| Regions::new(self)).of(self, cell)
    }

    /// A test of whether a path leads from `start`, which may be a wall, to a free cell.
    #[inline]
    pub(super) fn reach_from(&self, start: Point) -> impl Fn(Point) -> bool {
        let own = self.is_free(start).then(|| self.region(start));
        move |cell| {
            let region = self.region(cell);
            let steps_into_it = || self.steps(start).any(|step| self.region(start.moved(step, 1)) == region);
            own.map_or_else(steps_into_it, |own| own == region)
        }
    }
}
