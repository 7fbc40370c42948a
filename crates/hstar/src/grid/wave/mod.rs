//! Least costs on any map, by a wavefront that takes its cells in batches and sorts none of them.
//!
//! A bucket's cells come in no order, so now and then one is expanded again at a lower cost. If that happens often, the
//! buckets get narrower, down to the exact order of Dijkstra's algorithm. So any costs are exact, and none are slow.

mod guide;
mod landmarks;
mod relax;
mod two_way;

pub use crate::routing::BucketQueue;
pub use landmarks::RimLandmarks;
pub use relax::Tariff;
use relax::{Improved, StepSets, relax};
pub use two_way::TwoWaySearch;

use super::slots::Slots;
use super::{Direction, Grid, Point};
use crate::hints::prefer_huge_pages;
use crate::routing::{Meter, NoPath};

const MOST_IN_BATCH: usize = 128;
const MOST_IMPROVED: usize = 8 * MOST_IN_BATCH;

/// The low bits of a mark are the step that reached the cell, or this.
pub const SOURCE: u8 = 8;
const STEP_BITS: u8 = 15;
const EXPANDED: u8 = 1 << 6;
const WAITING: u8 = 1 << 7;

/// A lower cost has a higher label. That of infinity is 0, so cells take no memory until they are reached.
#[inline(always)]
fn label_of(cost: f64) -> i64 {
    f64::INFINITY.to_bits() as i64 - cost.to_bits() as i64
}

#[inline(always)]
pub fn cost_of(label: i64) -> f64 {
    f64::from_bits(f64::INFINITY.to_bits() - label as u64)
}

/// The step that leads back toward the source from a cell with this mark.
pub fn step_back(mark: u8) -> Option<Direction> {
    Direction::ALL.get(usize::from(mark & STEP_BITS)).map(|step| step.opposite())
}

/// A search in one direction.
pub struct Wave {
    /// These two are by slot.
    labels: Vec<i64>,
    marks: Vec<u8>,
    /// The slots that have labels, with repeats. It stops growing when it would be quicker to go through them all.
    touched: Vec<u32>,
    /// While it goes through them all: how many slots it has cleared.
    cleared: usize,
    queue: BucketQueue,
    tariff: Tariff,
    batch: Box<Batch>,
    /// Expansions since the buckets were last made narrower, and how many of those were not a cell's first.
    expansions: u64,
    repeats: u64,
}

/// Room for one round of a wave.
struct Batch {
    slots: [u32; MOST_IN_BATCH],
    improved: Improved,
    keys: [f64; MOST_IMPROVED],
}

impl Default for Wave {
    fn default() -> Self {
        Self {
            labels: Vec::new(),
            marks: Vec::new(),
            touched: Vec::new(),
            cleared: 0,
            queue: BucketQueue::default(),
            tariff: Tariff::default(),
            batch: Box::new(Batch { slots: [0; _], improved: Improved::default(), keys: [0.0; _] }),
            expansions: 0,
            repeats: 0,
        }
    }
}

/// How a wave sets out.
#[derive(Clone, Copy)]
pub struct Course {
    pub tariff: Tariff,
    /// No key is lower.
    pub floor: f64,
    pub bucket_width: f64,
}

impl Wave {
    pub const BYTES_PER_SLOT: usize = size_of::<f64>() + size_of::<u8>();

    /// Forgets a part of the last search, in a fraction of a frame. Tells whether all is forgotten.
    pub fn clear_some(&mut self) -> bool {
        const PART: usize = 1 << 15;
        if listed(&self.touched, &self.labels).is_some() {
            for slot in self.touched.drain(self.touched.len().saturating_sub(PART)..) {
                self.labels[slot as usize] = 0;
                self.marks[slot as usize] = 0;
            }
            return self.touched.is_empty();
        }
        let part = self.cleared..self.labels.len().min(self.cleared + 8 * PART);
        self.labels[part.clone()].fill(0);
        self.marks[part.clone()].fill(0);
        self.cleared = if part.end == self.labels.len() { 0 } else { part.end };
        if self.cleared == 0 {
            self.touched.clear();
        }
        self.cleared == 0
    }

    /// Forgets the last search.
    pub fn begin(&mut self, grid: &Grid, course: Course) {
        if self.labels.len() != grid.slots.count() {
            self.labels = vec![0; grid.slots.count()];
            self.marks = vec![0; grid.slots.count()];
            self.batch.improved.step_sets = StepSets::new(grid.slots);
        }
        while !self.clear_some() {}
        self.queue.begin(course.floor, course.bucket_width);
        self.tariff = course.tariff;
        self.expansions = 0;
        self.repeats = 0;
    }

    /// For a search that will reach most of the map.
    pub fn expect_to_fill(&mut self) {
        prefer_huge_pages(&mut self.labels);
        prefer_huge_pages(&mut self.marks);
    }

    /// Call [`Wave::settle`] after the last one.
    pub fn add_source(&mut self, slot: u32, cost: f64, key: f64) {
        self.labels[slot as usize] = label_of(cost);
        self.marks[slot as usize] = SOURCE | WAITING;
        self.touched.push(slot);
        self.queue.push(key, slot);
    }

    /// Makes [`Wave::floor`] true. Tells whether it has gone on to another bucket.
    #[inline]
    pub fn settle(&mut self) -> bool {
        self.queue.settle()
    }

    /// No cell that waits has a lower key.
    #[inline]
    pub fn floor(&self) -> f64 {
        self.queue.floor()
    }

    #[inline(always)]
    pub fn cost(&self, slot: u32) -> f64 {
        cost_of(self.labels[slot as usize])
    }

    #[inline(always)]
    pub fn has_reached(&self, slot: u32) -> bool {
        self.marks[slot as usize] != 0
    }

    /// Expands up to `most` cells, the newest of the first bucket, and then needs [`Wave::settle`].
    ///
    /// `to_keys` is given the slots whose costs have fallen, and turns those costs into keys. Infinity keeps a slot out
    /// of the queue.
    #[inline(always)]
    pub fn advance(
        &mut self,
        grid: &Grid,
        meter: &mut Meter<'_>,
        most: usize,
        lower_bound: f64,
        to_keys: impl FnOnce(&[u32], &mut [f64]),
    ) -> Result<(), NoPath> {
        let mut entries = most.min(MOST_IN_BATCH);
        let room = meter.room(lower_bound)?;
        if room < entries {
            entries = entries.min(self.entries_with(room));
        }
        if entries == 0 {
            return meter.expand(lower_bound);
        }
        let expanded = self.take_batch(entries);
        let count = self.expand(grid, expanded);
        meter.count(expanded as u64, count as u64);
        let slots = &self.batch.improved.slots[..count];
        let keys = &mut self.batch.keys[..count];
        to_keys(slots, keys);
        self.queue.extend(slots, keys);
        Ok(())
    }

    /// How many of the newest entries have at most this many cells that wait.
    #[cold]
    fn entries_with(&mut self, cells: usize) -> usize {
        let mut waiting = Vec::new();
        let fits = |slot: &&u32| {
            if self.marks[**slot as usize] >= WAITING && !waiting.contains(*slot) {
                waiting.push(**slot);
            }
            waiting.len() <= cells
        };
        self.queue.first().iter().rev().take(MOST_IN_BATCH).take_while(fits).count()
    }

    /// Gives the size of the batch.
    fn take_batch(&mut self, most: usize) -> usize {
        let bucket = self.queue.first();
        let rest = bucket.len().saturating_sub(most);
        let marks = &mut self.marks[..];
        let mut size = 0;
        let mut repeats = 0;
        // A cell is queued each time that its cost falls, and only the first of those entries counts.
        for &slot in &bucket[rest..] {
            let mark = marks[slot as usize];
            marks[slot as usize] = mark & STEP_BITS | EXPANDED;
            self.batch.slots[size % MOST_IN_BATCH] = slot;
            size += usize::from(mark >= WAITING);
            repeats += u64::from(mark >= WAITING | EXPANDED);
        }
        bucket.truncate(rest);
        self.expansions += size as u64;
        self.repeats += repeats;
        size
    }

    /// Gives how many cells it has improved. Their keys are their costs.
    fn expand(&mut self, grid: &Grid, size: usize) -> usize {
        let Batch { slots, improved, keys } = &mut *self.batch;
        let labels = &mut self.labels[..];
        let marks = &mut self.marks[..labels.len()];
        let count = relax(grid, self.tariff, &slots[..size], labels, improved);
        for ((&slot, &step), key) in improved.slots[..count].iter().zip(&improved.steps).zip(keys) {
            marks[slot as usize] = marks[slot as usize] & EXPANDED | WAITING | step;
            *key = cost_of(labels[slot as usize]);
        }
        if listed(&self.touched, labels).is_some() {
            self.touched.extend_from_slice(&improved.slots[..count]);
        }
        count
    }

    /// Makes the buckets narrower if cells are too often expanded again, and tells whether it has. `key` is that of a slot
    /// at a cost.
    #[inline]
    pub fn keep_order(&mut self, key: impl Fn(u32, f64) -> f64) -> bool {
        let is_wasteful = self.repeats > 256 + self.expansions / 4;
        if is_wasteful {
            let labels = &self.labels;
            self.queue.narrow(&|slot| key(slot, cost_of(labels[slot as usize])));
            self.expansions = 0;
            self.repeats = 0;
        }
        is_wasteful
    }

    /// Spreads from the sources until no cell that costs at most `cost_limit` is left.
    pub fn flood(&mut self, grid: &Grid, meter: &mut Meter<'_>, cost_limit: f64) -> Result<(), NoPath> {
        self.flood_while(grid, meter, |_, cost| cost <= cost_limit)
    }

    /// Spreads from the sources, through each slot that `goes_on` at its cost.
    #[inline(always)]
    pub fn flood_while(
        &mut self,
        grid: &Grid,
        meter: &mut Meter<'_>,
        goes_on: impl Fn(u32, f64) -> bool,
    ) -> Result<(), NoPath> {
        self.settle();
        while self.floor() < f64::INFINITY {
            self.advance(grid, meter, MOST_IN_BATCH, 0.0, |slots, keys| {
                for (key, &slot) in keys.iter_mut().zip(slots) {
                    *key = if goes_on(slot, *key) { *key } else { f64::INFINITY };
                }
            })?;
            self.settle();
            self.keep_order(|_, cost| cost);
        }
        Ok(())
    }

    /// From `slot` back to its source.
    pub fn trail(&self, slots: Slots, slot: u32) -> impl Iterator<Item = Point> {
        let back = move |&cell: &Point| step_back(self.marks[slots.of(cell) as usize]).map(|step| cell.moved(step, 1));
        std::iter::successors(Some(slots.cell(slot)), back)
    }

    /// Each slot that has a label, with whether it was expanded.
    pub fn reached(&self) -> impl Iterator<Item = (u32, bool)> {
        (0..).zip(&self.marks).filter(|(_, mark)| **mark != 0).map(|(slot, mark)| (slot, mark & EXPANDED != 0))
    }

    /// Passes each slot that has a label, with its cost. It may pass one more than once.
    pub fn each_reached(&self, mut visit: impl FnMut(u32, f64)) {
        match listed(&self.touched, &self.labels) {
            Some(slots) => slots.iter().for_each(|&slot| visit(slot, self.cost(slot))),
            None => self.reached().for_each(|(slot, _)| visit(slot, self.cost(slot))),
        }
    }

    /// Each slot that has a label, in order, with its cost and its mark; unless they are a large part of the map.
    pub fn few_reached(&mut self) -> Option<impl Iterator<Item = (u32, f64, u8)>> {
        listed(&self.touched, &self.labels)?;
        self.touched.sort_unstable();
        self.touched.dedup();
        Some(self.touched.iter().map(|&slot| (slot, self.cost(slot), self.marks[slot as usize])))
    }

    /// Gives up its labels and its marks.
    pub fn take(&mut self) -> (Vec<i64>, Vec<u8>) {
        self.touched = Vec::new();
        (std::mem::take(&mut self.labels), std::mem::take(&mut self.marks))
    }
}

/// `touched`, if it is complete.
#[inline]
fn listed<'a>(touched: &'a [u32], labels: &[i64]) -> Option<&'a [u32]> {
    (touched.len() < labels.len() / 16).then_some(touched)
}
