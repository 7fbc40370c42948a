//! Points of the plane, and paths of straight lines between them.

use std::fmt;

use crate::grid::{Outcome, Point};

/// The centre or a corner of a cell. The cell `x,y` is the square from `x,y` to `x+1,y+1`.
///
/// A cell converts to its centre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlanePoint {
    /// In halves of a cell, so that geometry is exact. Both are odd, or both even.
    pub(super) x: u32,
    pub(super) y: u32,
}

impl PlanePoint {
    /// The middle of `cell`.
    pub fn centre(cell: impl Into<Point>) -> Self {
        let Self { x, y } = Self::corner(cell);
        Self { x: x + 1, y: y + 1 }
    }

    /// The top left corner of `cell`. That may be a cell just past the right or the bottom of a map.
    pub fn corner(cell: impl Into<Point>) -> Self {
        // What would overflow is off every map, and stays so.
        let double = |part: u32| 2 * part.min(u32::MAX / 2);
        let cell = cell.into();
        Self { x: double(cell.x), y: double(cell.y) }
    }

    /// Its x and y, in cells.
    pub fn xy(self) -> [f64; 2] {
        [self.x, self.y].map(|halves| f64::from(halves) / 2.0)
    }

    /// The cell that has it as its centre or its top left corner.
    #[inline]
    pub fn cell(self) -> Point {
        Point::new(self.x / 2, self.y / 2)
    }

    /// The length of the straight line, in cells.
    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        let (dx, dy) = self.offset_to(other);
        length(dx, dy)
    }

    #[inline(always)]
    pub(super) fn is_centre(self) -> bool {
        self.x % 2 == 1
    }

    #[inline(always)]
    pub(super) fn offset_to(self, other: Self) -> (i64, i64) {
        (i64::from(other.x) - i64::from(self.x), i64::from(other.y) - i64::from(self.y))
    }
}

/// In cells, from an offset in halves.
#[inline(always)]
pub(super) fn length(dx: i64, dy: i64) -> f64 {
    let [dx, dy] = [dx as f64, dy as f64];
    (dx * dx + dy * dy).sqrt() / 2.0
}

impl From<Point> for PlanePoint {
    fn from(cell: Point) -> Self {
        Self::centre(cell)
    }
}

impl From<(u32, u32)> for PlanePoint {
    fn from(cell: (u32, u32)) -> Self {
        Self::centre(cell)
    }
}

/// As `x,y`.
impl fmt::Display for PlanePoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y] = self.xy();
        write!(f, "{x},{y}")
    }
}

/// A way across a grid in straight lines, at any angle.
#[derive(Clone, Debug, PartialEq)]
pub struct Polyline {
    points: Vec<PlanePoint>,
    cost: f64,
}

impl Outcome<Polyline> {
    /// What the solution costs.
    pub fn cost(&self) -> Option<f64> {
        self.solution().map(Polyline::cost)
    }
}

impl Polyline {
    /// The start, each point where it turns, and the end.
    pub fn points(&self) -> &[PlanePoint] {
        &self.points
    }

    /// The sum over the cells of its length within each, times that cell's cost.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// Leaves out the points at which it does not turn. `price` is that of a line.
    pub(super) fn new(mut points: Vec<PlanePoint>, price: impl Fn(PlanePoint, PlanePoint) -> f64) -> Self {
        points.dedup();
        let mut kept = 1;
        for at in 1..points.len() {
            let goes_straight_on = points.get(at + 1).is_some_and(|&next| {
                let before = points[kept - 1].offset_to(points[at]);
                let after = points[at].offset_to(next);
                before.0 * after.1 == before.1 * after.0 && before.0 * after.0 + before.1 * after.1 > 0
            });
            points[kept] = points[at];
            kept += usize::from(!goes_straight_on);
        }
        points.truncate(kept);
        let cost = points.windows(2).fold(0.0, |sum, line| sum + price(line[0], line[1]));
        Self { points, cost }
    }

    pub(super) fn priced(self) -> (Self, f64) {
        let cost = self.cost;
        (self, cost)
    }
}
