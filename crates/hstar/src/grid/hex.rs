//! Hexagons, kept in rows and columns like squares.

use std::fmt;

use super::Direction::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
use super::Point;

/// How the rows and columns of a map lie as hexagons. Each cell has the four straight neighbours and two of the
/// diagonal ones, and every step has length 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HexLayout {
    /// Pointy tops, with the odd rows shifted right. In Tiled: stagger axis Y, index odd.
    OddRows,
    /// Pointy tops, with the even rows shifted right.
    EvenRows,
    /// Flat tops, with the odd columns shifted down. In Tiled: stagger axis X, index odd.
    OddColumns,
    /// Flat tops, with the even columns shifted down.
    EvenColumns,
    /// x and y are the axial coordinates q and r: each row lies half a cell to the right of the one above.
    Axial,
}

/// From one row of hexagons to the next.
const ROW_PITCH: f64 = 0.866_025_403_784_438_6;

impl HexLayout {
    /// Whether the hexagons have flat tops, and so stand in columns.
    #[doc(hidden)]
    pub fn has_flat_tops(self) -> bool {
        matches!(self, Self::OddColumns | Self::EvenColumns)
    }

    /// The middle of `cell` in the plane, where neighbours are 1 apart and y grows downward.
    pub fn centre(self, cell: Point) -> [f64; 2] {
        let [along, across] = self.doubled(cell).map(|part| part as f64);
        if self.has_flat_tops() { [across * ROW_PITCH, along / 2.0] } else { [along / 2.0, across * ROW_PITCH] }
    }

    /// The fewest steps between two cells on open ground.
    #[inline]
    pub fn distance(self, from: Point, to: Point) -> u32 {
        let [along, across] = self.gap(from, to);
        (across + along.saturating_sub(across) / 2) as u32
    }

    /// Four times the square of the straight line between two cells.
    pub(super) fn square_distance(self, from: Point, to: Point) -> u64 {
        let [along, across] = self.gap(from, to);
        along.pow(2) + 3 * across.pow(2)
    }

    #[inline]
    fn gap(self, from: Point, to: Point) -> [u64; 2] {
        let [from, to] = [from, to].map(|cell| self.doubled(cell));
        [from[0].abs_diff(to[0]), from[1].abs_diff(to[1])]
    }

    /// Half cells along its line of hexagons, and the number of that line.
    #[inline]
    fn doubled(self, Point { x, y }: Point) -> [u64; 2] {
        let (along, line) = if self.has_flat_tops() { (y, x) } else { (x, y) };
        let shift = match self {
            Self::OddRows | Self::OddColumns => line % 2,
            Self::EvenRows | Self::EvenColumns => 1 - line % 2,
            Self::Axial => line,
        };
        [2 * u64::from(along) + u64::from(shift), line.into()]
    }

    /// A bit for each of the six steps from `cell`.
    #[inline(always)]
    pub(super) fn steps(self, cell: Point) -> u8 {
        let [first, second] = match (self, cell.x % 2, cell.y % 2) {
            (Self::OddRows, _, 1) | (Self::EvenRows, _, 0) => [UpRight, DownRight],
            (Self::OddRows | Self::EvenRows, ..) => [UpLeft, DownLeft],
            (Self::OddColumns, 1, _) | (Self::EvenColumns, 0, _) => [DownLeft, DownRight],
            (Self::OddColumns | Self::EvenColumns, ..) => [UpLeft, UpRight],
            (Self::Axial, ..) => [UpRight, DownLeft],
        };
        Up.bit() | Down.bit() | Left.bit() | Right.bit() | first.bit() | second.bit()
    }
}

impl fmt::Display for HexLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OddRows => "odd rows shifted right",
            Self::EvenRows => "even rows shifted right",
            Self::OddColumns => "odd columns shifted down",
            Self::EvenColumns => "even columns shifted down",
            Self::Axial => "axial coordinates",
        })
    }
}
