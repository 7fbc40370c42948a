//! Finds the table entry of the pattern that each child of a batch has moved, in one view.

use super::automaton::step;
use super::column::{Column, MAX_CHILDREN};
use crate::hints::prefetch;
use crate::simd::{Lanes, MAX_LANES};
use crate::tiles::pdb::{DirectRef, Index, Lookup, Numbering, RankedRef, order};

/// Where the blank's cell is in [`Probes::placements`], above the cells covered.
pub const BLANK_SHIFT: u32 = 27;
pub const CELLS_MASK: u32 = (1 << BLANK_SHIFT) - 1;

#[derive(Default)]
pub struct Probes {
    /// The cells covered after the move, with the blank above them.
    pub placements: Column,
    /// The cell that the tile lands on; then what the index needs of the blank.
    pub targets: Column,
    /// The number of the pattern.
    pub patterns: Column,
    /// The order, with the parent's distance above it.
    pub tiles: Column,
    /// The parent's estimate in this view.
    pub estimates: Column,
    /// What the index needs of a placement; then the placement's number.
    pub numbers: Column,
}

/// The byte that holds each child's entry.
pub type Bytes<'a> = [&'a u8; MAX_CHILDREN + MAX_LANES];

#[allow(clippy::large_enum_variant, reason = "there is one for each view, and the hot loop reads it")]
pub enum Tables<'a> {
    Direct(Numbered<'a, DirectRef<'a>>),
    Ranked(Numbered<'a, RankedRef<'a>>),
}

/// The tables of a view, over and over, so that any number of a pattern is within bounds.
pub struct Numbered<'a, N> {
    indices: [N; 8],
    lookups: [Lookup<'a>; 8],
}

impl<'a> Tables<'a> {
    pub fn new(indices: [&'a Index; 8], lookups: [Lookup<'a>; 8]) -> Self {
        const ALIKE: &str = "the size of the board decides the kind of index";
        match indices[0] {
            Index::Direct(_) => {
                Self::Direct(Numbered { indices: indices.map(|index| index.direct().expect(ALIKE)), lookups })
            }
            Index::Ranked(_) => {
                Self::Ranked(Numbered { indices: indices.map(|index| index.ranked().expect(ALIKE)), lookups })
            }
        }
    }
}

impl Probes {
    /// Asks for the entries of the first `len` children, and reads none, so that the cache misses overlap.
    #[inline(always)]
    pub fn request<'a, L: Lanes>(&mut self, tables: &Tables<'a>, len: usize, bytes: &mut Bytes<'a>) {
        match tables {
            Tables::Direct(tables) => self.request_in::<L, _>(tables, len, bytes),
            Tables::Ranked(tables) => self.request_in::<L, _>(tables, len, bytes),
        }
    }

    #[inline(always)]
    fn request_in<'a, L: Lanes, N: Numbering>(&mut self, tables: &Numbered<'a, N>, len: usize, bytes: &mut Bytes<'a>) {
        let Self { placements, targets, patterns, tiles, numbers, .. } = self;
        let len = len.min(MAX_CHILDREN);
        if !N::KEY_IS_SET {
            for child in 0..len {
                numbers.0[child] = tables.indices[patterns.0[child] as usize % 8].key(placements.0[child]);
            }
        }
        for child in (0..len).step_by(L::COUNT) {
            let placement: L = placements.load(child);
            let from = placement.shr(L::splat(BLANK_SHIFT));
            let to = targets.load::<L>(child).and(L::splat(step::CELL_MASK));
            targets.store(child, N::spot(from));
            tiles.store(child, order::after_slide(tiles.load(child), placement, from, to));
        }
        for (child, byte) in bytes[..len].iter_mut().enumerate() {
            let pattern = patterns.0[child] as usize % 8;
            let key = if N::KEY_IS_SET { placements.0[child] } else { numbers.0[child] };
            let number = tables.indices[pattern].number(key, targets.0[child]);
            *byte = tables.lookups[pattern].byte(number, tiles.0[child]);
            prefetch(*byte);
            numbers.0[child] = number as u32;
        }
    }
}
