use std::cmp::Reverse;
use std::collections::BinaryHeap;

const BUCKETS: usize = 256;

/// A priority queue of numbers that is quick for low keys.
#[derive(Clone, Debug)]
pub struct Queue {
    buckets: Box<[Vec<u32>; BUCKETS]>,
    /// Only the buckets from the first to before the second have items.
    range: [usize; 2],
    heap: BinaryHeap<Reverse<u64>>,
}

impl Default for Queue {
    fn default() -> Self {
        Self { buckets: Box::new([const { Vec::new() }; BUCKETS]), range: [BUCKETS, 0], heap: BinaryHeap::new() }
    }
}

impl Queue {
    #[inline(always)]
    pub fn push(&mut self, key: u32, item: u32) {
        match self.buckets.get_mut(key as usize) {
            Some(bucket) => {
                bucket.push(item);
                self.range = [self.range[0].min(key as usize), self.range[1].max(key as usize + 1)];
            }
            None => self.heap.push(Reverse(u64::from(key) << 32 | u64::from(item))),
        }
    }

    /// An item with the least key, after that key.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(u32, u32)> {
        while self.range[0] < self.range[1] {
            if let Some(item) = self.buckets[self.range[0] % BUCKETS].pop() {
                return Some((self.range[0] as u32, item));
            }
            self.range[0] += 1;
        }
        self.range = [BUCKETS, 0];
        self.heap.pop().map(|Reverse(both)| ((both >> 32) as u32, both as u32))
    }

    pub fn clear(&mut self) {
        (self.range[0]..self.range[1]).for_each(|bucket| self.buckets[bucket].clear());
        self.range = [BUCKETS, 0];
        self.heap.clear();
    }
}
