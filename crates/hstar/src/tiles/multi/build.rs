//! Builds a table by breadth-first search, a group of 24 states at a time.
//!
//! A crossing takes a whole block to another, and permutes its orders. The orders of a group differ only in the last four
//! tiles, so they stay together, and are permuted among themselves in one of 24 ways.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::lines::{Axis, crossings, line_count};
use super::table::{GROUP, Index, Pattern, set_and_rank};
use crate::parallel;
use crate::search::Pause;
use crate::tiles::pdb::{BuildOptions, Bytes, Words, ones, order::factorial};

const BLOCKS_IN_TASK: usize = 256;

/// Where a crossing takes a group, and how it permutes it.
#[derive(Clone, Copy)]
struct GroupStep {
    group: u8,
    permutation: u8,
}

/// A crossing into a block.
#[derive(Clone, Copy)]
struct Arrival {
    /// The block that it is from, among those of the other axis.
    block: u32,
    /// The first of its [`GroupStep`]s.
    steps: u32,
}

/// How the blocks of a pattern lead to one another.
struct BlockGraph {
    groups: usize,
    arrivals: Vec<Vec<Arrival>>,
    steps: Vec<GroupStep>,
    /// For each permutation of a group, what each of its three bytes becomes.
    permuted: Vec<[[u32; 256]; 3]>,
}

fn order_of_rank(mut rank: usize, tiles: usize) -> Vec<u8> {
    let mut unused = Vec::from_iter(0..tiles as u8);
    let take = |later: usize| {
        let place = rank / factorial(later);
        rank %= factorial(later);
        unused.remove(place)
    };
    (0..tiles).rev().map(take).collect()
}

fn rank_after(order: &[u8], new_places: &[u8]) -> usize {
    set_and_rank(order.iter().map(|&place| new_places[usize::from(place)])).1
}

impl BlockGraph {
    fn new(pattern: &Pattern, index: &Index) -> Self {
        let size = pattern.size;
        let groups = pattern.groups_in_block();
        let firsts = Vec::from_iter((0..groups).map(|group| order_of_rank(group * GROUP, pattern.tiles())));
        let sets = Vec::from_iter(pattern.sets());
        let mut arrivals = vec![Vec::new(); line_count(size) * sets.len()];
        let mut steps = Vec::new();
        let mut known = HashMap::new();
        let mut slots = Vec::new();
        for line in 0..line_count(size) {
            let line_of_axis = line.checked_sub(size.height()).unwrap_or(line);
            for crossing in crossings(size, line) {
                for &set in &sets {
                    slots.clear();
                    slots.extend(ones(set).map(|slot| crossing.slots[slot]));
                    let (new_set, shuffle) = set_and_rank(slots.iter().copied());
                    let first_step = *known.entry(shuffle).or_insert_with(|| {
                        let ranks = firsts.iter().map(|order| rank_after(order, &slots));
                        let step = |rank| GroupStep { group: (rank / GROUP) as u8, permutation: (rank % GROUP) as u8 };
                        steps.extend(ranks.map(step));
                        steps.len() - groups
                    });
                    let arrival = Arrival { block: index.block(line_of_axis, set) as u32, steps: first_step as u32 };
                    arrivals[index.block(crossing.line, new_set)].push(arrival);
                }
            }
        }
        let last_tiles = pattern.tiles().min(4);
        let orders = Vec::from_iter((0..factorial(last_tiles)).map(|rank| order_of_rank(rank, last_tiles)));
        let by_bytes = |new_places: &Vec<u8>| {
            let mut bytes = [[0; 256]; 3];
            for (bit, order) in orders.iter().enumerate() {
                let moved = 1 << rank_after(order, new_places);
                (0..256).filter(|byte| byte >> (bit % 8) & 1 == 1).for_each(|byte| bytes[bit / 8][byte] |= moved);
            }
            bytes
        };
        Self { groups, arrivals, steps, permuted: orders.iter().map(by_bytes).collect() }
    }

    /// Marks in `reached` the neighbours of the states that `arrival` comes from.
    fn follow(&self, arrival: Arrival, seen: &[u32], reached: &mut [u32; 256]) {
        let words = &seen[arrival.block as usize * self.groups..][..self.groups];
        for (word, step) in words.iter().zip(&self.steps[arrival.steps as usize..]) {
            let [low, middle, high] = &self.permuted[usize::from(step.permutation)];
            let bytes = word.to_le_bytes().map(usize::from);
            reached[usize::from(step.group)] |= low[bytes[0]] | middle[bytes[1]] | high[bytes[2]];
        }
    }
}

/// What the latest level of its axis did to a block.
#[derive(Clone, Copy, Default)]
struct Block {
    has_grown: bool,
    is_full: bool,
}

/// The blocks of rows and those of columns: first the ones at `distance`, then the others.
fn by_turn<T>(items: &mut [T], rows: usize, distance: usize) -> [&mut [T]; 2] {
    let (rows, columns) = items.split_at_mut(rows);
    if distance.is_multiple_of(2) { [rows, columns] } else { [columns, rows] }
}

impl Pattern {
    /// The table, the states that have been seen, and the graph of blocks.
    pub fn bytes_to_build(&self) -> u64 {
        (self.bytes() * 7 / 3 + 24 * self.set_count() * (line_count(self.size) + self.size.cells())) as u64
    }

    pub fn build(&self, options: BuildOptions<'_>) -> Result<Bytes, Pause> {
        let size = self.size;
        let index = Index::new(self);
        let graph = BlockGraph::new(self, &index);
        let groups = graph.groups;
        let row_blocks = size.height() * self.set_count();
        let mut blocks = vec![Block::default(); graph.arrivals.len()];
        let mut table = Words::zeroed(self.bytes().div_ceil(8))?;
        let mut seen = Words::zeroed((blocks.len() * groups).div_ceil(2))?;
        let seen: &mut [u32] = bytemuck::cast_slice_mut(&mut seen);
        for blank in ones(self.blanks) {
            let set = ones(self.cells).map(|cell| 1 << Axis::Row.slot(size, cell, blank)).sum();
            let block = index.block(Axis::Row.line_through(size, blank), set);
            seen[block * groups] = 1;
            blocks[block].has_grown = true;
        }
        let states = (blocks.len() * factorial(self.tiles())) as f64;
        let found = AtomicU64::new(0);
        for distance in 1.. {
            let before = found.load(Relaxed);
            let [blocks, earlier_blocks] = by_turn(&mut blocks, row_blocks, distance);
            let [seen, earlier_seen] = by_turn(seen, row_blocks * groups, distance);
            let [bits, _] = by_turn::<u8>(bytemuck::cast_slice_mut(&mut table), 3 * row_blocks * groups, distance);
            let arrivals = &graph.arrivals[distance % 2 * row_blocks..];
            let groups_of_blocks = seen.chunks_mut(groups).zip(bits.chunks_mut(3 * groups));
            let mut work = Vec::from_iter(blocks.iter_mut().zip(arrivals).zip(groups_of_blocks));
            parallel::try_for_each(options.threads, work.chunks_mut(BLOCKS_IN_TASK), |task| {
                let mut reached = [0; 256];
                let mut count = 0;
                for ((block, arrivals), (seen, bits)) in task {
                    let is_news = |arrival: &&Arrival| earlier_blocks[arrival.block as usize].has_grown;
                    block.has_grown = false;
                    if block.is_full || !arrivals.iter().any(|arrival| is_news(&arrival)) {
                        continue;
                    }
                    arrivals.iter().filter(is_news).for_each(|&way| graph.follow(way, earlier_seen, &mut reached));
                    let new = record(&mut reached, seen, bits, distance);
                    block.has_grown = new > 0;
                    block.is_full = seen.iter().all(|&word| word == (1 << GROUP) - 1);
                    count += u64::from(new);
                }
                found.fetch_add(count, Relaxed);
                options.budget.check()
            })?;
            if found.load(Relaxed) == before {
                break;
            }
            (options.progress)((found.load(Relaxed) as f64 / states).powf(0.2));
        }
        Ok(Box::new(table))
    }
}

/// Enters the states of a block that are `reached` for the first time, and counts them. Clears `reached`.
fn record(reached: &mut [u32], seen: &mut [u32], bits: &mut [u8], distance: usize) -> u32 {
    let mut count = 0;
    for ((reached, seen), bits) in reached.iter_mut().zip(seen).zip(bits.as_chunks_mut::<3>().0) {
        let new = std::mem::take(reached) & !*seen;
        *seen |= new;
        count += new.count_ones();
        if distance & 2 != 0 {
            bits.iter_mut().zip(new.to_le_bytes()).for_each(|(bits, new)| *bits |= new);
        }
    }
    count
}
