//! Where a map has changed, for all that was made from it and can be mended.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::grid::{Direction, Grid, Point};

/// A rectangle of cells.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub first: Point,
    pub last: Point,
}

impl Area {
    pub fn of(cell: Point) -> Self {
        Self { first: cell, last: cell }
    }

    pub fn whole(grid: &Grid) -> Self {
        Self { first: Point::new(0, 0), last: Point::new(grid.width() - 1, grid.height() - 1) }
    }

    pub fn with(self, cell: Point) -> Self {
        self.joined(Self::of(cell))
    }

    pub fn joined(self, other: Self) -> Self {
        Self {
            first: Point::new(self.first.x.min(other.first.x), self.first.y.min(other.first.y)),
            last: Point::new(self.last.x.max(other.last.x), self.last.y.max(other.last.y)),
        }
    }

    /// With the cells next to it: all whose steps a change within it bears on.
    pub fn and_rim(self, grid: &Grid) -> Self {
        Self {
            first: Point::new(self.first.x.saturating_sub(1), self.first.y.saturating_sub(1)),
            last: Point::new((self.last.x + 1).min(grid.width() - 1), (self.last.y + 1).min(grid.height() - 1)),
        }
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        (self.first.x <= other.last.x)
            & (other.first.x <= self.last.x)
            & (self.first.y <= other.last.y)
            & (other.first.y <= self.last.y)
    }

    pub fn size(self) -> usize {
        (self.last.x - self.first.x + 1) as usize * (self.last.y - self.first.y + 1) as usize
    }

    /// Its rows or its columns as the straight direction `ray` runs through them: their length, and the first cell of each.
    pub fn lines(self, ray: Direction) -> (u32, impl Iterator<Item = Point>) {
        let Self { first, last } = self;
        let (length, side) = match ray {
            Direction::Up => (last.y - first.y, Self { first: Point { y: last.y, ..first }, last }),
            Direction::Down => (last.y - first.y, Self { first, last: Point { y: first.y, ..last } }),
            Direction::Left => (last.x - first.x, Self { first: Point { x: last.x, ..first }, last }),
            _ => (last.x - first.x, Self { first, last: Point { x: first.x, ..last } }),
        };
        (length + 1, side.cells())
    }

    /// Row by row.
    pub fn cells(self) -> impl Iterator<Item = Point> {
        (self.first.y..self.last.y + 1).flat_map(move |y| (self.first.x..self.last.x + 1).map(move |x| Point { x, y }))
    }
}

/// One state of one map. No other has the same, not even in a clone that has gone its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version(u64);

impl Default for Version {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Relaxed))
    }
}

#[derive(Clone, Default)]
pub struct Journal {
    pub version: Version,
    /// The latest edits, each with the version that it was made to.
    edits: VecDeque<(Version, Area)>,
}

impl Journal {
    const MOST_EDITS: usize = 1 << 15;

    pub fn record(&mut self, area: Area) {
        if self.edits.len() == Self::MOST_EDITS {
            self.edits.pop_front();
        }
        self.edits.push_back((std::mem::take(&mut self.version), area));
    }
}

impl Grid {
    /// The areas in which it differs from `version`. `None` if that is another map's, or if they have more than one in
    /// `share` of the cells of a large map, so that mending would not pay.
    pub(in crate::grid) fn edits_since(&self, version: Version, share: u64) -> Option<Vec<Area>> {
        let Journal { version: now, edits } = &self.journal;
        let first = if version == *now { edits.len() } else { edits.iter().rposition(|edit| edit.0 == version)? };
        let areas = Vec::from_iter(edits.range(first..).map(|edit| edit.1));
        (areas.iter().map(|area| area.size() as u64).sum::<u64>() <= 1024.max(self.cells() as u64 / share))
            .then_some(areas)
    }
}
