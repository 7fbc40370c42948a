//! Zero-aware additive pattern databases (PDBs), at one bit an entry. Users know them as "tables".
//!
//! A pattern is a set of tiles; the others are made alike and move for free. Its state is a *placement* (the cells
//! that its tiles cover, and the region of the other cells that holds the blank) and an *order* (its tiles in reading
//! order). A table gives the moves that each state needs. Only the pattern's own tiles count, so the distances of
//! disjoint patterns add up to a lower bound.
//!
//! A move changes a distance by exactly one, so bit 1 of the new distance tells which way, and that bit is all that a
//! table holds.
//!
//! Korf and Felner (2002), "Disjoint pattern database heuristics"; Clausecker and Reinefeld (2019), "Zero-aware pattern
//! databases with 1-bit compression for sliding tile puzzles".

mod build;
mod descent;
mod index;
mod memory;
pub(super) mod order;
mod placements;
mod shuffle;
mod table;
mod transpose;

pub(super) use descent::State;
pub(super) use index::{DirectRef, Index, MAX_CELLS, MAX_SMALL_CELLS, Numbering, RankedRef};
pub(super) use memory::Words;
pub(super) use placements::Placements;
pub(super) use table::{Bytes, Lookup, PatternDatabase};

use placements::Grid;

use super::Size;
use crate::search::Budget;
use crate::simd::Isa;

/// What a table is for. Goals that agree on this share the table, whatever numbers their tiles bear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    pub size: Size,
    /// The cells that its tiles cover at the goal.
    pub cells: u32,
    /// The blank's region at the goal.
    pub region: u32,
}

impl Pattern {
    pub fn new(size: Size, cells: u32, blank: usize) -> Self {
        Self { size, cells, region: Grid::new(size).region(cells, blank) }
    }

    pub fn tiles(&self) -> usize {
        self.cells.count_ones() as usize
    }
}

/// How to build a pattern database.
#[derive(Clone, Copy)]
pub struct BuildOptions<'a> {
    pub isa: Isa,
    pub threads: usize,
    pub budget: &'a Budget,
    /// Told the share of the work that is done, from 0 to 1.
    pub progress: &'a (dyn Fn(f64) + Sync),
}

/// The positions of the ones in `mask`, lowest first.
pub(super) fn ones(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lowest)
    })
}
