//! An iteration of IDA* on a board of up to 16 cells.
//!
//! It expands a batch of nodes at once, and prefetches their entries before it reads any. Batches keep the order of a
//! plain depth-first search, so it finds the same solution with any tables.

use super::lines::{Axis, crossings, line_count};
use super::views::{State, Target, View, Views, line_of};
use crate::hints::prefetch;
use crate::search::{Budget, Pause, Stats};
use crate::tiles::pdb::ones;
use crate::tiles::{Board, Move};

const BATCH: usize = 48;

#[derive(Clone, Copy)]
struct Node {
    state: State,
    /// The distance that each view gives, a byte each.
    distances: u64,
    /// Its place in the layer above.
    parent: u16,
    /// Where the move along its line starts.
    blank: u8,
}

/// A crossing, for two tiles at a time.
struct Step {
    blank: u8,
    line: State,
    pairs: [u8; 256],
}

pub enum Ended {
    Solved(Vec<Move>),
    /// No solution has so many moves.
    Exhausted,
    /// It has had the expansions that it was allowed.
    Interrupted,
}

pub struct TableSearch {
    target: Target,
    blank: usize,
    /// Where each tile of the target starts.
    cells: Vec<usize>,
    /// For each line.
    steps: Vec<Vec<Step>>,
    /// The bits of a state that hold slots.
    used: State,
    /// The states that end a solution, each with the blank's last cell.
    ends: Vec<(State, usize)>,
}

impl TableSearch {
    /// `example` meets the target, and gives its tiles their numbers.
    pub fn new(board: &Board, target: Target, example: &Board) -> Self {
        let size = target.size;
        let places = example.homes(board);
        let steps = |line| {
            Vec::from_iter(crossings(size, line).map(|crossing| Step {
                blank: crossing.blank as u8,
                line: (crossing.line as u64) << 60,
                pairs: std::array::from_fn(|pair| crossing.slots[pair % 16] | crossing.slots[pair / 16] << 4),
            }))
        };
        let ends = |blank| Axis::BOTH.map(|axis| (target.state(axis, ones(target.homes), blank), blank));
        Self {
            target,
            blank: board.blank(),
            cells: ones(target.homes).map(|home| places[home]).collect(),
            steps: (0..line_count(size)).map(steps).collect(),
            used: (1 << (4 * target.tiles())) - 1,
            ends: ones(target.blanks).flat_map(ends).collect(),
        }
    }

    #[inline(always)]
    fn after(&self, state: State, step: &Step) -> State {
        u64::from_le_bytes(state.to_le_bytes().map(|pair| step.pairs[usize::from(pair)])) & self.used | step.line
    }

    fn start(&self, first: Axis) -> State {
        self.target.state(first, self.cells.iter().copied(), self.blank)
    }

    /// A table tells only which neighbours are nearer, so this follows those to the end.
    fn distance(&self, mut state: State, view: &View, last: Axis) -> u32 {
        let bit = |state| {
            let entry = view.entry::<0>(state);
            u32::from(view.table.bits()[entry / 8] >> (entry % 8) & 1)
        };
        let mut remainder = u32::from(Axis::of(self.target.size, line_of(state)) != last) + 2 * bit(state);
        let mut distance = 0;
        loop {
            remainder = (remainder + 3) % 4;
            let mut neighbours = self.steps[line_of(state)].iter().map(|step| self.after(state, step));
            let Some(nearer) = neighbours.find(|&next| bit(next) == remainder / 2) else { return distance };
            state = nearer;
            distance += 1;
        }
    }

    /// A lower bound, for a board that does not meet the target yet.
    pub fn estimate(&self, views: &Views) -> u32 {
        let least = |first, last| {
            views.ending_along(last).iter().map(|view| self.distance(self.start(first), view, last)).max().unwrap_or(0)
        };
        let ways = Axis::BOTH.into_iter().flat_map(|first| Axis::BOTH.map(|last| least(first, last)));
        1 + ways.min().unwrap_or(0)
    }

    /// Looks for a solution of `length` moves, where none is shorter, until `stats` has `until` expansions.
    pub fn iterate(
        &self,
        length: u32,
        views: &Views,
        until: u64,
        memory: u64,
        budget: &Budget,
        stats: &mut Stats,
    ) -> Result<Ended, Pause> {
        for first in Axis::BOTH {
            let last = if length % 2 == 1 { first } else { first.other() };
            let views = views.ending_along(last);
            let state = self.start(first);
            let distances = Vec::from_iter(views.iter().map(|view| self.distance(state, view, last)));
            if distances.iter().any(|&distance| distance >= length) {
                continue;
            }
            let distances = distances.iter().rev().fold(0, |bytes, &distance| bytes << 8 | u64::from(distance));
            let mut layers = vec![Layer::default(); length as usize];
            layers[0].nodes.push(Node { state, distances, parent: 0, blank: self.blank as u8 });
            let seen = Transpositions::new(stats.expanded.saturating_mul(2).min(memory / Transpositions::ENTRY_BYTES));
            let mut iteration = Iteration { search: self, views, layers, seen, entries: Vec::new() };
            match iteration.run(until, budget, stats)? {
                Ended::Exhausted => {}
                ended => return Ok(ended),
            }
        }
        Ok(Ended::Exhausted)
    }
}

/// Some of the states that an iteration has met, each with the moves that were left.
struct Transpositions(Vec<(State, u32)>);

impl Transpositions {
    const ENTRY_BYTES: u64 = size_of::<(State, u32)>() as u64;

    fn new(entries: u64) -> Self {
        Self(vec![(0, 0); 1 << entries.clamp(1 << 8, 1 << 21).ilog2()])
    }

    fn slot(&mut self, state: State) -> &mut (State, u32) {
        let shift = 64 - self.0.len().ilog2();
        &mut self.0[((state ^ state >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> shift) as usize]
    }

    /// Drops the nodes that it has met with as many moves left. An earlier path to them comes first in any order.
    /// That it may not go back the way that it came loses nothing, since no shortest solution does.
    fn keep_new(&mut self, nodes: &mut Vec<Node>, left: u32) {
        nodes.iter().for_each(|node| prefetch(self.slot(node.state)));
        nodes.retain(|node| {
            let slot = self.slot(node.state);
            let is_new = slot.0 != node.state || slot.1 <= left;
            if is_new {
                *slot = (node.state, left + 1);
            }
            is_new
        });
    }
}

/// The children of one batch.
#[derive(Clone, Default)]
struct Layer {
    nodes: Vec<Node>,
    expanded: usize,
}

struct Iteration<'a> {
    search: &'a TableSearch,
    views: &'a [View],
    /// One for each move.
    layers: Vec<Layer>,
    seen: Transpositions,
    entries: Vec<u32>,
}

impl Iteration<'_> {
    fn run(&mut self, until: u64, budget: &Budget, stats: &mut Stats) -> Result<Ended, Pause> {
        let deepest = self.layers.len() - 1;
        let mut depth = 0;
        loop {
            if depth == deepest
                && let Some(moves) = self.solution()
            {
                return Ok(Ended::Solved(moves));
            }
            let Layer { nodes, expanded } = &self.layers[depth];
            if depth == deepest || *expanded == nodes.len() {
                let Some(above) = depth.checked_sub(1) else { return Ok(Ended::Exhausted) };
                depth = above;
            } else if stats.expanded >= until {
                return Ok(Ended::Interrupted);
            } else {
                budget.check()?;
                let count = budget.take_expansions(BATCH.min(nodes.len() - expanded))?;
                stats.expanded += count as u64;
                stats.generated += self.expand(depth, count, (deepest - depth - 1) as u32);
                depth += 1;
            }
        }
    }

    /// Fills the next layer with the children of `count` nodes that may end in `left` more moves. Counts all children.
    fn expand(&mut self, depth: usize, count: usize, left: u32) -> u64 {
        let [layer, below] = self.layers.get_disjoint_mut([depth, depth + 1]).expect("it is not the deepest");
        let children = &mut below.nodes;
        children.clear();
        for (parent, node) in layer.nodes.iter().enumerate().skip(layer.expanded).take(count) {
            for step in self.search.steps[line_of(node.state)].iter().filter(|step| step.blank != node.blank) {
                let state = self.search.after(node.state, step);
                children.push(Node { state, parent: parent as u16, blank: step.blank, ..*node });
            }
        }
        layer.expanded += count;
        below.expanded = 0;
        let generated = children.len() as u64;
        for (number, view) in self.views.iter().enumerate() {
            let find = match view.tiles() {
                5 => find_entries::<5>,
                6 => find_entries::<6>,
                7 => find_entries::<7>,
                _ => find_entries::<0>,
            };
            find(view, children, &mut self.entries);
            keep_within(left, children, &self.entries, view.table.bits(), 8 * number);
        }
        self.seen.keep_new(children, left);
        generated
    }

    /// The way to the first node of the deepest layer that ends a solution.
    fn solution(&self) -> Option<Vec<Move>> {
        let (deepest, above) = self.layers.split_last()?;
        let end_of = |node: &Node| self.search.ends.iter().find(|end| end.0 == node.state).map(|end| (*node, end.1));
        let (mut node, end) = deepest.nodes.iter().find_map(end_of)?;
        let mut corners = vec![end, node.blank.into()];
        for layer in above.iter().rev() {
            node = layer.nodes[usize::from(node.parent)];
            corners.push(node.blank.into());
        }
        corners.reverse();
        Some(self.search.target.size.moves_along(&corners))
    }
}

fn find_entries<const TILES: usize>(view: &View, nodes: &[Node], entries: &mut Vec<u32>) {
    let bits = view.table.bits();
    entries.clear();
    entries.extend(nodes.iter().map(|node| {
        let entry = view.entry::<TILES>(node.state);
        prefetch(&bits[entry / 8]);
        entry as u32
    }));
}

/// Turns the distance at `shift` from each node's parent's into its own, and drops the nodes where that exceeds `left`.
fn keep_within(left: u32, nodes: &mut Vec<Node>, entries: &[u32], bits: &[u8], shift: usize) {
    let mut kept = 0;
    for (at, &entry) in entries.iter().enumerate() {
        let mut node = nodes[at];
        let farther = (node.distances >> shift) as u8 + 1;
        let is_nearer = (farther >> 1 ^ bits[entry as usize / 8] >> (entry % 8)) & 1;
        let distance = farther - 2 * is_nearer;
        node.distances ^= u64::from((farther - 1) ^ distance) << shift;
        nodes[kept] = node;
        kept += usize::from(u32::from(distance) <= left);
    }
    nodes.truncate(kept);
}
