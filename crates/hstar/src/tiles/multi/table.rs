//! The distances of a pattern's states, at one bit each.
//!
//! The entries are in blocks, by line and then by the set of slots that the tiles are on. In a block they go by the
//! dictionary rank of the tiles' order.

use super::lines::line_count;
use crate::tiles::Size;
use crate::tiles::pdb::{Bytes, order::factorial};

pub const MAX_TILES: usize = 7;
/// The orders of four tiles. A block is a whole number of these.
pub const GROUP: usize = 24;

/// What a table is for: to bring some tiles home by a last move along a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    pub size: Size,
    /// The homes of its tiles.
    pub cells: u32,
    /// Where the blank may end.
    pub blanks: u32,
}

impl Pattern {
    pub fn tiles(&self) -> usize {
        self.cells.count_ones() as usize
    }

    pub fn name(&self) -> String {
        format!("{}-multi-{:x}-blank-{:x}", self.size, self.cells, self.blanks)
    }

    /// Each set of slots that the tiles can be on, in ascending order.
    pub fn sets(&self) -> impl Iterator<Item = u32> {
        (0u32..1 << (self.size.cells() - 1)).filter(|set| set.count_ones() == self.cells.count_ones())
    }

    pub fn set_count(&self) -> usize {
        (0..self.tiles()).fold(1, |sets, tile| sets * (self.size.cells() - 1 - tile) / (tile + 1))
    }

    pub fn groups_in_block(&self) -> usize {
        factorial(self.tiles()).div_ceil(GROUP)
    }

    pub fn bytes(&self) -> usize {
        line_count(self.size) * self.set_count() * self.groups_in_block() * GROUP / 8
    }
}

/// Numbers a pattern's entries.
pub struct Index {
    /// By the set's mask.
    set_numbers: Box<[u16; 1 << 15]>,
    sets: usize,
    block: usize,
}

impl Index {
    pub fn new(pattern: &Pattern) -> Self {
        let mut set_numbers: Box<[u16; _]> = bytemuck::zeroed_box();
        pattern.sets().zip(0..).for_each(|(set, number)| set_numbers[set as usize] = number);
        Self { set_numbers, sets: pattern.set_count(), block: pattern.groups_in_block() * GROUP }
    }

    #[inline(always)]
    pub fn block(&self, line: usize, set: u32) -> usize {
        line * self.sets + usize::from(self.set_numbers[set as usize % (1 << 15)])
    }

    #[inline(always)]
    pub fn entry(&self, line: usize, slots: impl DoubleEndedIterator<Item = u8>) -> usize {
        let (set, rank) = set_and_rank(slots);
        self.block(line, set) * self.block + rank
    }
}

/// The mask of some different numbers below 16, and the dictionary rank of their order.
#[inline(always)]
pub fn set_and_rank(slots: impl DoubleEndedIterator<Item = u8>) -> (u32, usize) {
    let mut set = 0;
    let mut rank = 0;
    let mut weight = 1;
    // Four bits for each slot count the later tiles that are below it.
    let mut below = 0u64;
    for (slot, later) in slots.rev().zip(1..) {
        let shift = 4 * u32::from(slot % 16);
        set |= 1 << (slot % 16);
        rank += (below >> shift) as usize % 16 * weight;
        below += 0x1111_1111_1111_1110 << shift;
        weight *= later;
    }
    (set, rank)
}

pub struct Table {
    pub index: Index,
    /// Bit 1 of each distance. With the distance of a neighbour, that tells the whole.
    bits: Bytes,
}

impl Table {
    pub fn new(pattern: &Pattern, bits: Bytes) -> Self {
        Self { index: Index::new(pattern), bits }
    }

    pub fn bits(&self) -> &[u8] {
        (*self.bits).as_ref()
    }
}
