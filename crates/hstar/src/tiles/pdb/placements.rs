//! Numbers the placements of a pattern: the cells that it covers, with the blank's region among the rest.

use std::fmt;

use super::index::Index;
use super::ones;
use super::order::factorial;
use super::shuffle::words_in_set;
use crate::tiles::Size;

/// Sets of cells as bit masks, on a board of one size.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    width: usize,
    all: u32,
    first_column: u32,
}

impl Grid {
    pub fn new(size: Size) -> Self {
        let first_column = (0..size.height()).map(|row| 1 << (row * size.width())).sum();
        Self { width: size.width(), all: u32::MAX >> (32 - size.cells()), first_column }
    }

    /// The cells next to any of `cells`.
    pub fn around(self, cells: u32) -> u32 {
        self.shifts(cells).iter().fold(0, |around, side| around | side) & self.all
    }

    /// The cells from which a step up, down, left and right leads into `cells`.
    pub fn shifts(self, cells: u32) -> [u32; 4] {
        [cells << self.width, cells >> self.width, cells << 1 & !self.first_column, (cells & !self.first_column) >> 1]
    }

    /// The cells that the blank can reach without moving a tile on `covered`.
    pub fn region(self, covered: u32, blank: usize) -> u32 {
        let mut region = 1 << blank;
        loop {
            let grown = region | self.around(region) & !covered;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    fn regions(self, covered: u32) -> impl Iterator<Item = u32> {
        let mut free = self.all & !covered;
        std::iter::from_fn(move || {
            let region = self.region(covered, ones(free).next()?);
            free &= !region;
            Some(region)
        })
    }

    /// Each way for a tile on `covered` to slide into `region`, as the cells that it goes from and to.
    pub fn slides(self, covered: u32, region: u32) -> impl Iterator<Item = (usize, usize)> {
        ones(self.around(region) & covered)
            .flat_map(move |from| ones(self.around(1 << from) & region).map(move |to| (from, to)))
    }
}

/// The placements of some number of tiles on a board of one size.
///
/// Those with the same count of tiles in each row are numbered together. A sideways move keeps those counts and the
/// order too, so it tends to land in a cache line that the search has just read.
pub struct Placements {
    pub grid: Grid,
    pub tiles: usize,
    /// The covered cells and the blank's region of each placement.
    list: Vec<(u32, u32)>,
    index: Index,
}

impl Placements {
    pub fn new(size: Size, tiles: usize) -> Self {
        let grid = Grid::new(size);
        let width = size.width();
        let ones_in_row: Vec<u32> = (0..1u32 << width).map(u32::count_ones).collect();
        let row_counts = |cells: u32| {
            let count = |row: usize| ones_in_row[cells as usize >> (row * width) & ((1 << width) - 1)];
            (0..size.height()).fold(0, |key, row| key * (width as u32 + 1) + count(row))
        };
        let sets = std::iter::successors(Some((1 << tiles) - 1), |&cells| {
            Some(next_set(cells)).filter(|&next| next <= grid.all)
        });
        let mut sets: Vec<u64> = sets.map(|cells| u64::from(row_counts(cells)) << 32 | u64::from(cells)).collect();
        sets.sort_unstable();

        let placements = |covered: u32| grid.regions(covered).map(move |region| (covered, region));
        let list = Vec::from_iter(sets.into_iter().flat_map(|key| placements(key as u32)));
        Self { grid, tiles, index: Index::new(size.cells(), &list), list }
    }

    /// The covered cells and the blank's region of each placement, by number.
    pub fn list(&self) -> &[(u32, u32)] {
        &self.list
    }

    pub fn index(&self) -> &Index {
        &self.index
    }

    /// The size of a table over these placements.
    pub fn table_bytes(&self) -> u64 {
        8 * (factorial(self.tiles) * self.list.len().div_ceil(64)) as u64
    }

    /// The memory of the list and the index, which each thread copies.
    pub fn own_bytes(&self, threads: usize) -> u64 {
        (8 * self.list.len() + (1 + threads) * self.index.bytes()) as u64
    }

    /// The most memory that building such a table holds at once: two sets of orders for each placement, and its moves.
    pub fn bytes_to_build(&self) -> u64 {
        ((2 * 8 * words_in_set(self.tiles) + 24 * self.tiles + 48) * self.list.len()) as u64
    }
}

/// The next higher number with as many ones.
fn next_set(cells: u32) -> u32 {
    let carried = cells + (cells & cells.wrapping_neg());
    carried | (cells ^ carried) >> (cells.trailing_zeros() + 2)
}

impl fmt::Debug for Placements {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} placements of {} tiles", self.list.len(), self.tiles)
    }
}
