use std::fmt::Debug;
use std::hash::Hash;

use super::Board;

/// A way to hold a board during a search: [`Board`] itself, or [`Packed`].
pub trait Layout: Clone + Debug + Eq + Hash + Sliding {
    /// The tile on `cell`, counted in reading order, with 0 for the blank.
    fn tile(&self, cell: usize) -> u16;

    /// The blank's cell.
    fn blank(&self) -> usize;
}

pub trait Sliding {
    /// Slides the tile on `cell` to `blank`, and returns it.
    fn slide_to(&mut self, cell: usize, blank: usize) -> u16;
    fn heap_bytes(&self) -> usize;
}

impl Layout for Board {
    #[inline]
    fn tile(&self, cell: usize) -> u16 {
        self.tiles()[cell]
    }

    #[inline]
    fn blank(&self) -> usize {
        Board::blank(self)
    }
}

impl Sliding for Board {
    #[inline]
    fn slide_to(&mut self, cell: usize, _: usize) -> u16 {
        self.slide(cell)
    }

    fn heap_bytes(&self) -> usize {
        // An allocator keeps a word beside each block, and rounds up.
        (size_of_val(self.tiles()) + 8).next_multiple_of(16).max(32)
    }
}

/// A board of up to 16 cells in 8 bytes. It does not know its size: [`Puzzle::board`](super::Puzzle::board) unpacks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Packed(u64);

impl Packed {
    /// `None` for a board of more than 16 cells.
    pub fn new(board: &Board) -> Option<Self> {
        let pack = || board.tiles().iter().rev().fold(0, |bits, &tile| bits << 4 | u64::from(tile));
        (board.tiles().len() <= 16).then(|| Self(pack()))
    }
}

impl Layout for Packed {
    #[inline]
    fn tile(&self, cell: usize) -> u16 {
        (self.0 >> (4 * cell) & 15) as u16
    }

    #[inline]
    fn blank(&self) -> usize {
        // The borrow of the subtraction first reaches a top bit at the lowest zero.
        const ONES: u64 = u64::MAX / 15;
        (self.0.wrapping_sub(ONES) & !self.0 & ONES << 3).trailing_zeros() as usize / 4 % 16
    }
}

impl Sliding for Packed {
    #[inline]
    fn slide_to(&mut self, cell: usize, blank: usize) -> u16 {
        let tile = self.tile(cell);
        self.0 ^= u64::from(tile) << (4 * cell) | u64::from(tile) << (4 * blank);
        tile
    }

    fn heap_bytes(&self) -> usize {
        0
    }
}
