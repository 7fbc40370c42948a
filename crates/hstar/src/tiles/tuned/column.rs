//! A value for each child of a batch, and vectors of what those values point at.

use super::nodes::Batch;
use crate::simd::{Lanes, MAX_LANES};

/// The most nodes that are expanded at once.
pub const MAX_BATCH: usize = 128;
pub const MAX_CHILDREN: usize = 4 * MAX_BATCH;

/// Has room for a vector that starts at the last child.
///
/// Positions are always below `MAX_CHILDREN`. Taking the remainder lets the compiler see that, and drop its checks.
#[derive(Clone)]
#[repr(align(64))]
pub struct Column(pub [u32; MAX_CHILDREN + MAX_LANES]);

impl Column {
    #[inline(always)]
    pub fn load<L: Lanes>(&self, child: usize) -> L {
        L::load(&self.0, child % MAX_CHILDREN)
    }

    #[inline(always)]
    pub fn store<L: Lanes>(&mut self, child: usize, value: L) {
        value.store(&mut self.0, child % MAX_CHILDREN);
    }
}

impl Default for Column {
    fn default() -> Self {
        Self([0; _])
    }
}

/// Gathers at ascending positions, for as many of them as one load and one permutation reach.
#[derive(Clone, Copy)]
pub struct Window<L> {
    start: usize,
    within: L,
    /// How many lanes are good: at least one.
    pub count: usize,
}

impl<L: Lanes> Window<L> {
    /// For `positions[child..len]`.
    #[inline(always)]
    pub fn at(positions: &Column, child: usize, len: usize) -> Self {
        let start = positions.0[child % MAX_CHILDREN];
        let within = positions.load::<L>(child).sub(L::splat(start));
        let count = L::selection(within.less_than(L::splat(L::COUNT as u32)), len - child).1;
        Self { start: start as usize, within, count }
    }

    #[inline(always)]
    pub fn of_batch(self, field: &Batch) -> L {
        L::load(field, self.start % MAX_BATCH).permute(self.within)
    }
}
