//! Zero-aware additive pattern tables, at one bit an entry.
//!
//! A pattern is a set of tiles; the others are made alike and move for free. Its state is a *placement* (the cells
//! that its tiles cover, and the region of the other cells that holds the blank) and an *order* (its tiles in reading
//! order). A table gives the moves that each state needs. Only the pattern's own tiles count, so the distances of
//! disjoint patterns add up to a lower bound.
//!
//! A move changes a distance by exactly one, so bit 1 of the new distance tells which way, and that bit is all that a
//! table holds.

mod build;
mod index;
mod memory;
pub(super) mod order;
mod placements;
mod shuffle;
mod table;
mod transpose;

pub(super) use build::Workshop;
pub(super) use index::{Direct, Index, MAX_CELLS, MAX_SMALL_CELLS, Numbering, Ranked};
pub(super) use placements::Placements;
pub(super) use table::{Bytes, Lookup, Pattern, Table};

use memory::Words;

/// The positions of the ones in `mask`, lowest first.
pub(super) fn ones(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lowest)
    })
}
