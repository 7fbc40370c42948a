//! The map as it looks from a point: turned and mirrored so that both axes rise, and a line of cells is a run of bits.

use super::PlanePoint;
use crate::grid::bits::Bits;
use crate::grid::{Direction, Grid};

/// Cells are counted from 0, by `column` along a line and by `line` across. Lengths are in halves of a cell.
#[derive(Clone, Copy)]
pub struct Quadrant<'a> {
    walls: &'a Bits,
    pub origin: PlanePoint,
    along: Direction,
    across: Direction,
    /// The bit of the first cell, and what a line adds to it.
    first: usize,
    stride: isize,
    /// How far the origin is inside the first cell: 1 for a centre, and 0 for a corner.
    pub inset: i64,
}

impl<'a> Quadrant<'a> {
    /// `along` and `across` are straight, and at a right angle.
    #[inline(always)]
    pub fn new(grid: &'a Grid, origin: PlanePoint, along: Direction, across: Direction) -> Self {
        let is_behind = |step| !origin.is_centre() && matches!(step, Direction::Up | Direction::Left);
        let shift = |step| if is_behind(step) { grid.frame.shift(along, step) } else { 0 };
        Self {
            walls: &grid.walls,
            origin,
            along,
            across,
            first: grid.frame.bit(along, origin.cell()).wrapping_add_signed(shift(along) + shift(across)),
            stride: grid.frame.shift(along, across),
            inset: origin.is_centre().into(),
        }
    }

    /// The one that holds `to`, with its lines along the longer side of the way there; and that way, along and across.
    #[inline(always)]
    pub fn toward(grid: &'a Grid, from: PlanePoint, to: PlanePoint) -> (Self, i64, i64) {
        let (dx, dy) = from.offset_to(to);
        let horizontal = if dx < 0 { Direction::Left } else { Direction::Right };
        let vertical = if dy < 0 { Direction::Up } else { Direction::Down };
        if dx.abs() >= dy.abs() {
            (Self::new(grid, from, horizontal, vertical), dx.abs(), dy.abs())
        } else {
            (Self::new(grid, from, vertical, horizontal), dy.abs(), dx.abs())
        }
    }

    #[inline(always)]
    fn bit(&self, column: i64, line: i64) -> usize {
        self.first.wrapping_add_signed(column as isize + line as isize * self.stride)
    }

    #[inline(always)]
    pub fn is_wall(&self, column: i64, line: i64) -> bool {
        self.walls.has(self.bit(column, line))
    }

    /// A bit for each of the next [`Bits::WORD`] cells of a line that is a wall.
    #[inline(always)]
    pub fn walls(&self, column: i64, line: i64) -> u64 {
        self.walls.word(self.bit(column, line)) & ((1 << Bits::WORD) - 1)
    }

    /// How far from the origin a column or a line begins.
    #[inline(always)]
    pub fn start_of(&self, index: i64) -> i64 {
        2 * index - self.inset
    }

    /// The x and y, in halves, of what lies so far along and across.
    #[inline(always)]
    pub fn place(&self, along: i64, across: i64) -> [i64; 2] {
        let [a, b] = [self.along.offset(), self.across.offset()];
        [
            i64::from(self.origin.x) + i64::from(a.0) * along + i64::from(b.0) * across,
            i64::from(self.origin.y) + i64::from(a.1) * along + i64::from(b.1) * across,
        ]
    }

    /// The corner at which a cell begins.
    #[inline(always)]
    pub fn corner(&self, column: i64, line: i64) -> PlanePoint {
        let [x, y] = self.place(self.start_of(column), self.start_of(line));
        PlanePoint { x: x as u32, y: y as u32 }
    }
}

/// Which of the four cells that meet at a corner are walls.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Meeting(u8);

impl Meeting {
    /// The bits are the upper left, the upper right, the lower left and the lower right.
    #[inline(always)]
    pub fn at(grid: &Grid, corner: PlanePoint) -> Self {
        let left = grid.frame.bit(Direction::Right, corner.cell()) - 1;
        let above = left.wrapping_add_signed(grid.frame.shift(Direction::Right, Direction::Up));
        Self((grid.walls.word(above) & 3 | (grid.walls.word(left) & 3) << 2) as u8)
    }

    /// Whether just one is: the only kind of place at which a shortest path turns.
    #[inline(always)]
    pub fn is_convex(self) -> bool {
        self.0.is_power_of_two()
    }

    /// Whether two walls touch only here.
    #[inline(always)]
    pub fn is_pinched(self) -> bool {
        self.0 == 0b0110 || self.0 == 0b1001
    }

    pub fn is_buried(self) -> bool {
        self.0 == 0b1111
    }

    /// For a convex corner: along one side of its wall, and away from that side. 0 is the horizontal one.
    #[inline(always)]
    pub fn axes(self, side: usize) -> [Direction; 2] {
        [self.faces()[side], self.faces()[1 - side].opposite()]
    }

    /// For a convex corner: the horizontal and the vertical direction in which the sides of its wall run.
    #[inline(always)]
    pub fn faces(self) -> [Direction; 2] {
        [
            if self.0 & 0b0101 == 0 { Direction::Right } else { Direction::Left },
            if self.0 & 0b0011 == 0 { Direction::Down } else { Direction::Up },
        ]
    }
}
