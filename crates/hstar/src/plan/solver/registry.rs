//! Keeps each state once, with the best path to it.

use crate::hints::{prefer_huge_pages, prefetch};
use crate::search::Pause;

pub const NO_PARENT: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Node {
    pub g: u32,
    pub h: u32,
    pub parent: u32,
    pub operator: u32,
}

pub struct Registry {
    /// The words of a record: two for its node, and then its state.
    stride: usize,
    records: Vec<u64>,
    count: usize,
    /// The upper half of a state's hash, and one more than its number.
    slots: Vec<u64>,
}

#[inline(always)]
pub fn hash(state: &[u64]) -> u32 {
    let mix = |hash: u64, &word: &u64| (hash.rotate_left(29) ^ word ^ word >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let hash = state.iter().fold(0, mix);
    ((hash ^ hash >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32) as u32
}

impl Registry {
    pub fn new(words: usize) -> Self {
        Self { stride: words + 2, records: Vec::new(), count: 0, slots: vec![0; 256] }
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn bytes(&self) -> u64 {
        8 * (self.records.capacity() + self.slots.len()) as u64
    }

    /// Makes room for `more` states, unless it would then take over `most_bytes`.
    #[inline]
    pub fn reserve(&mut self, more: usize, most_bytes: u64) -> Result<(), Pause> {
        let count = self.count + more;
        if count * self.stride > self.records.capacity() || 4 * count > 3 * self.slots.len() {
            self.grow(count, most_bytes)
        } else {
            Ok(())
        }
    }

    #[cold]
    fn grow(&mut self, count: usize, most_bytes: u64) -> Result<(), Pause> {
        let spare_words =
            |own: &Self| usize::try_from(most_bytes.saturating_sub(own.bytes()) / 8).unwrap_or(usize::MAX);
        if 4 * count > 3 * self.slots.len() {
            let length = (count + count / 2).next_power_of_two();
            let mut slots = Vec::new();
            if length > spare_words(self).min(1 << 30) || slots.try_reserve_exact(length).is_err() {
                return Err(Pause::Memory);
            }
            prefer_huge_pages(&mut slots);
            slots.resize(length, 0);
            for slot in std::mem::replace(&mut self.slots, slots).into_iter().filter(|&slot| slot != 0) {
                let mut at = self.home((slot >> 32) as u32);
                while self.slots[at] != 0 {
                    at = (at + 1) & (length - 1);
                }
                self.slots[at] = slot;
            }
        }
        if let Some(lacking @ 1..) = (count * self.stride).checked_sub(self.records.capacity()) {
            let more = (self.records.len() / 2).min(spare_words(self) / 2).max(lacking);
            if more > spare_words(self)
                || self.records.try_reserve_exact(self.records.capacity() - self.records.len() + more).is_err()
            {
                return Err(Pause::Memory);
            }
            prefer_huge_pages(&mut self.records);
        }
        Ok(())
    }

    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    pub fn prefetch_slot(&self, hash: u32) {
        prefetch(&self.slots[self.home(hash)]);
    }

    /// Of the state that likely has this hash.
    #[inline(always)]
    pub fn prefetch_match(&self, hash: u32) {
        let slot = self.slots[self.home(hash)];
        if slot >> 32 == hash.into() && slot != 0 {
            self.prefetch_record(slot as u32 - 1);
        }
    }

    #[inline(always)]
    pub fn prefetch_record(&self, number: u32) {
        prefetch(&self.records[number as usize * self.stride]);
    }

    /// The state's number, and whether it is new. There must be room. A new one has no node yet.
    #[inline(always)]
    pub fn insert(&mut self, state: &[u64], hash: u32) -> (u32, bool) {
        let mut at = self.home(hash);
        while let slot @ 1.. = self.slots[at] {
            if slot >> 32 == hash.into() && self.state(slot as u32 - 1).iter().zip(state).all(|(a, b)| a == b) {
                return (slot as u32 - 1, false);
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
        self.count += 1;
        self.slots[at] = u64::from(hash) << 32 | self.count as u64;
        self.records.extend([0, 0].into_iter().chain(state.iter().copied()));
        (self.count as u32 - 1, true)
    }

    #[inline(always)]
    pub fn state(&self, number: u32) -> &[u64] {
        &self.records[number as usize * self.stride..][2..self.stride]
    }

    #[inline(always)]
    pub fn node(&self, number: u32) -> Node {
        let words = &self.records[number as usize * self.stride..][..2];
        Node {
            g: words[0] as u32,
            h: (words[0] >> 32) as u32,
            parent: words[1] as u32,
            operator: (words[1] >> 32) as u32,
        }
    }

    #[inline(always)]
    pub fn set_node(&mut self, number: u32, Node { g, h, parent, operator }: Node) {
        let words = [u64::from(h) << 32 | u64::from(g), u64::from(operator) << 32 | u64::from(parent)];
        self.records[number as usize * self.stride..][..2].copy_from_slice(&words);
    }

    /// The operators from the start to a state.
    pub fn path(&self, number: u32) -> Vec<u32> {
        let nodes = std::iter::successors(Some(self.node(number)), |node| {
            (node.parent != NO_PARENT).then(|| self.node(node.parent))
        });
        let mut path = Vec::from_iter(nodes.map(|node| node.operator));
        path.pop();
        path.reverse();
        path
    }
}
