use super::column::MAX_BATCH;
use crate::simd::MAX_LANES;

/// The field that holds a node's automaton step.
pub const STEP: usize = 0;
/// The field that holds the moves left within the bound, and above them the parent's record in the trail.
pub const LINK: usize = 1;
/// The first of the fields of [`Root::patterns`](super::heuristic::Root::patterns).
pub const PATTERNS: usize = 2;

pub const LEFT_MASK: u32 = 511;
pub const RECORD_SHIFT: u32 = 9;

/// One field of the nodes of a batch, with room for a vector that starts at the last.
pub type Batch = [u32; MAX_BATCH + MAX_LANES];

/// A stack of nodes, stored field by field so that a vector loads one field of many nodes.
#[derive(Default)]
pub struct Nodes {
    /// Field `f` of node `n` is at `f * stride + n`.
    pub values: Vec<u32>,
    pub stride: usize,
    pub fields: usize,
    pub len: usize,
}

impl Nodes {
    pub fn clear(&mut self, fields: usize) {
        self.fields = fields;
        self.len = 0;
        if self.values.len() < fields * self.stride {
            self.values.resize(fields * self.stride, 0);
        }
    }

    #[inline(always)]
    pub fn reserve(&mut self, capacity: usize) {
        // A batch may start at the last node.
        if capacity + MAX_BATCH + MAX_LANES > self.stride {
            self.grow(capacity + MAX_BATCH + MAX_LANES);
        }
    }

    #[cold]
    fn grow(&mut self, capacity: usize) {
        // An odd number of cache lines between fields keeps them out of each other's cache sets.
        let stride = capacity.next_power_of_two().max(1024) + 5 * 16;
        let mut values = vec![0; self.fields * stride];
        for field in 0..self.fields {
            values[field * stride..][..self.len].copy_from_slice(self.field(field));
        }
        self.values = values;
        self.stride = stride;
    }

    #[inline(always)]
    pub fn field(&self, field: usize) -> &[u32] {
        &self.values[field * self.stride..][..self.len]
    }

    #[inline(always)]
    pub fn batch(&self, field: usize, first: usize) -> &Batch {
        self.values[field * self.stride + first..].first_chunk().expect("there is room after the last node")
    }

    pub fn field_mut(&mut self, field: usize) -> &mut [u32] {
        &mut self.values[field * self.stride..][..self.len]
    }

    /// Of the topmost node, which is the deepest. One with none left survived only by being the goal.
    #[inline(always)]
    pub fn moves_left(&self) -> Option<u32> {
        self.field(LINK).last().map(|link| link & LEFT_MASK)
    }

    /// Makes this the one node with these fields.
    pub fn set_one(&mut self, fields: &[u32]) {
        self.clear(fields.len());
        self.reserve(1);
        self.len = 1;
        fields.iter().enumerate().for_each(|(field, &value)| self.field_mut(field)[0] = value);
    }

    /// Drops the `count` nodes at the bottom.
    pub fn drop_bottom(&mut self, count: usize) {
        (0..self.fields).for_each(|field| self.field_mut(field).copy_within(count.., 0));
        self.len -= count;
    }
}
