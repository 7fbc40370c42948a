//! Builds a table by breadth-first search on bit vectors: one set of orders for each placement.
//!
//! Every move changes the chessboard colour of one covered cell, so the placements fall into two sides that take
//! turns. At each depth the placements of one side gather from their neighbours on the other, which nobody is
//! writing, so threads need no locks.

use super::order::{self, factorial};
use super::placements::Placements;
use super::shuffle::Shuffle;
use super::{Pattern, Words, ones};
use crate::parallel;
use crate::search::{Budget, Pause};
use crate::simd::{Isa, Kernel, Lanes};

/// The means of a build.
#[derive(Clone, Copy)]
pub struct Workshop<'a> {
    pub isa: Isa,
    pub threads: usize,
    pub budget: &'a Budget,
    /// Told the share of the work that is done, from 0 to 1.
    pub progress: &'a (dyn Fn(f64) + Sync),
}

/// The table's bits: for each order by rank, a line of whole words with a bit for each placement.
pub fn build(pattern: &Pattern, placements: &Placements, workshop: Workshop<'_>) -> Result<Words, Pause> {
    let graph = Graph::new(pattern, placements);
    let with_sizes = match placements.tiles {
        3 => build_sized::<1, 1>,
        4 => build_sized::<2, 1>,
        5 => build_sized::<6, 2>,
        6 => build_sized::<24, 6>,
        7 => build_sized::<120, 24>,
        8 => build_sized::<720, 24>,
        tiles => unreachable!("no partition has a pattern of {tiles} tiles"),
    };
    with_sizes(&graph, workshop)
}

/// A neighbour on the other side, and the shuffle that the move from there applies.
#[derive(Clone, Copy)]
struct Edge {
    source: u32,
    shuffle: u32,
}

/// The moves between placements.
struct Graph {
    tiles: usize,
    /// The side of each placement and its slot there. The goal is on side 0.
    slots: Vec<(usize, usize)>,
    goal_slot: usize,
    /// For each side: where each slot's edges start, with one more entry for the end.
    starts: [Vec<usize>; 2],
    edges: [Vec<Edge>; 2],
    shuffles: Vec<Shuffle>,
}

impl Graph {
    fn new(pattern: &Pattern, placements: &Placements) -> Self {
        let (tiles, index) = (placements.tiles, placements.index());
        let dark = (0..pattern.size.cells()).filter(|&cell| pattern.size.distance(0, cell) % 2 == 1);
        let dark: u32 = dark.map(|cell| 1 << cell).sum();
        let mut counts = [0, 0];
        let slot_of = |&(covered, _): &(u32, u32)| {
            let side = ((covered ^ pattern.cells) & dark).count_ones() as usize % 2;
            counts[side] += 1;
            (side, counts[side] - 1)
        };
        let slots: Vec<_> = placements.list().iter().map(slot_of).collect();

        let (mut starts, mut edges) = ([vec![0], vec![0]], [Vec::new(), Vec::new()]);
        let (mut shuffles, mut shuffle_of) = (Vec::new(), [[None; order::MAX_TILES]; order::MAX_TILES]);
        for (&(covered, region), &(side, _)) in placements.list().iter().zip(&slots) {
            for (from, to) in placements.grid.slides(covered, region) {
                let next = covered ^ (1 << from | 1 << to);
                // The edge is the move back from `next`.
                let (before, after) = (order::place(next, to as u32), order::place(covered, from as u32));
                let shuffle = *shuffle_of[before as usize][after as usize].get_or_insert_with(|| {
                    shuffles.push(Shuffle::new(tiles, before as usize, after as usize));
                    shuffles.len() as u32 - 1
                });
                edges[side].push(Edge { source: slots[index.number(next, from)].1 as u32, shuffle });
            }
            starts[side].push(edges[side].len());
        }
        let goal_blank = ones(pattern.region).next().unwrap_or_default();
        let goal_slot = slots[index.number(pattern.cells, goal_blank)].1;
        Self { tiles, slots, goal_slot, starts, edges, shuffles }
    }

    fn edges(&self, side: usize, slot: usize) -> &[Edge] {
        &self.edges[side][self.starts[side][slot]..self.starts[side][slot + 1]]
    }
}

/// How far the search has come at one placement.
#[derive(Clone, Copy, Default)]
struct Tally {
    reached: u32,
    grew: bool,
}

/// The search's state for the placements of one side.
struct Side {
    seen: Words,
    /// The orders whose distance has bit 1 set.
    marked: Words,
    tallies: Vec<Tally>,
}

fn build_sized<const WORDS: usize, const BLOCK: usize>(graph: &Graph, workshop: Workshop<'_>) -> Result<Words, Pause> {
    const SLOTS_IN_TASK: usize = 128;
    const SHARE_OF_SEARCH: f64 = 0.9;
    let side = |side: usize| {
        let slots = graph.starts[side].len() - 1;
        let (seen, marked) = (Words::zeroed(slots * WORDS)?, Words::zeroed(slots * WORDS)?);
        Ok(Side { seen, marked, tallies: vec![Tally::default(); slots] })
    };
    let (mut sources, mut targets) = (side(0)?, side(1)?);
    sources.seen[graph.goal_slot * WORDS] = 1;
    sources.tallies[graph.goal_slot] = Tally { reached: 1, grew: true };

    // A placement costs the same at each depth while its count of orders doubles, so bits measure the work done.
    let bits = |count: u32| f64::from(u32::BITS - count.leading_zeros());
    let all_bits = graph.slots.len() as f64 * bits(factorial(graph.tiles) as u32);
    let mut depth = 1;
    while sources.tallies.iter().any(|tally| tally.grew) {
        let seen = targets.seen.as_chunks_mut::<WORDS>().0.chunks_mut(SLOTS_IN_TASK);
        let marked = targets.marked.as_chunks_mut::<WORDS>().0.chunks_mut(SLOTS_IN_TASK);
        let tasks = seen.zip(marked).zip(targets.tallies.chunks_mut(SLOTS_IN_TASK)).enumerate();
        parallel::try_for_each(workshop.threads, tasks, |(task, ((seen, marked), tallies))| {
            let first_slot = task * SLOTS_IN_TASK;
            let gather = Gather::<WORDS, BLOCK> { graph, depth, sources: &sources, first_slot, seen, marked, tallies };
            workshop.isa.run(gather);
            workshop.budget.check()
        })?;
        let done: f64 = sources.tallies.iter().chain(&targets.tallies).map(|tally| bits(tally.reached)).sum();
        (workshop.progress)(SHARE_OF_SEARCH * done / all_bits);
        (sources, targets, depth) = (targets, sources, depth + 1);
    }
    let marked = if depth % 2 == 1 { [sources.marked, targets.marked] } else { [targets.marked, sources.marked] };
    drop((sources.seen, targets.seen));
    let sets: Vec<&[u64; WORDS]> = graph.slots.iter().map(|&(side, slot)| &marked[side].as_chunks().0[slot]).collect();
    super::transpose::by_order::<WORDS, BLOCK>(graph.tiles, &sets, workshop)
}

/// Takes some placements to `depth`.
struct Gather<'a, const WORDS: usize, const BLOCK: usize> {
    graph: &'a Graph,
    depth: usize,
    sources: &'a Side,
    first_slot: usize,
    seen: &'a mut [[u64; WORDS]],
    marked: &'a mut [[u64; WORDS]],
    tallies: &'a mut [Tally],
}

impl<const WORDS: usize, const BLOCK: usize> Kernel for Gather<'_, WORDS, BLOCK> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let (orders, sources) = (factorial(self.graph.tiles) as u32, self.sources.seen.as_chunks::<WORDS>().0);
        let mut scratch = [[0; WORDS]; 2];
        for (offset, tally) in self.tallies.iter_mut().enumerate() {
            tally.grew = false;
            if tally.reached == orders {
                continue;
            }
            let edges = self.graph.edges(self.depth % 2, self.first_slot + offset);
            let has_news = |edge: &Edge| self.sources.tallies[edge.source as usize].grew;
            if !edges.iter().any(has_news) {
                continue;
            }
            let seen = &mut self.seen[offset];
            let mut now_seen = *seen;
            for edge in edges {
                if has_news(edge) {
                    let shuffle = &self.graph.shuffles[edge.shuffle as usize];
                    shuffle.add_image::<WORDS, BLOCK>(&sources[edge.source as usize], &mut now_seen, &mut scratch);
                }
            }
            let reached: u32 = now_seen.iter().map(|word| word.count_ones()).sum();
            if reached == tally.reached {
                continue;
            }
            if self.depth & 2 != 0 {
                for word in 0..WORDS {
                    self.marked[offset][word] |= now_seen[word] & !seen[word];
                }
            }
            (*seen, *tally) = (now_seen, Tally { reached, grew: true });
        }
    }
}
