//! The hot loop: makes those children of a batch of nodes that the bound allows.
//!
//! Each stage is one pass over the whole batch, so nothing waits for memory while other work is left. A view is looked
//! up only for the children that the views before it let through.

use std::ops::Range;

use super::automaton::{Automaton, step};
use super::heuristic::Heuristic;
use super::hot::HotCopy;
use super::nodes::{LEFT_MASK, LINK, Nodes, PATTERNS, RECORD_SHIFT, STEP};
use super::trail::Trail;
use crate::hints::prefetch;
use crate::simd::{Lanes, MAX_LANES};
use crate::tiles::pattern::{Lookup, order};

/// The most nodes that are expanded at once.
pub const MAX_BATCH: usize = 128;
const MAX_CHILDREN: usize = 4 * MAX_BATCH;

/// Where the blank's cell is in [`Probes::placements`], above the cells covered.
const BLANK_SHIFT: u32 = 27;

/// A value for each child, with room for a vector that starts at the last.
///
/// Positions are always below `MAX_CHILDREN`. Taking the remainder lets the compiler see that, and drop its checks.
#[derive(Clone)]
#[repr(align(64))]
struct Column([u32; MAX_CHILDREN + MAX_LANES]);

impl Column {
    #[inline(always)]
    fn load<L: Lanes>(&self, child: usize) -> L {
        L::load(&self.0, child % MAX_CHILDREN)
    }

    #[inline(always)]
    fn store<L: Lanes>(&mut self, child: usize, value: L) {
        value.store(&mut self.0, child % MAX_CHILDREN);
    }
}

impl Default for Column {
    fn default() -> Self {
        Self([0; _])
    }
}

/// The children of a batch, on their way through the stages.
#[derive(Default)]
pub struct Children {
    len: usize,
    steps: Column,
    links: Column,
    /// For each view and pattern: the cells covered, and the order with the distance above it.
    patterns: Vec<[Column; 2]>,
    /// The parent's position in the batch.
    parents: Column,
    probes: Probes,
}

/// The look-up of the pattern that moved, in the view at hand.
#[derive(Default)]
struct Probes {
    /// The cells covered, with the blank above them.
    placements: Column,
    /// The order, with the pattern's number above it.
    orders: Column,
    /// Which bit of its byte the table entry is; then the entry itself, in bit 0.
    entries: Column,
}

/// Expands nodes under a heuristic whose views have `P` patterns each.
pub struct Expander<'a, const P: usize> {
    automaton: &'a Automaton,
    views: Vec<(&'a [u8; 32], [Lookup<'a>; P])>,
    children: &'a mut Children,
    /// The byte that holds each child's table entry.
    bytes: [&'a u8; MAX_CHILDREN],
}

impl<'a, const P: usize> Expander<'a, P> {
    #[inline(always)]
    pub fn new(heuristic: &'a Heuristic, hot: &'a HotCopy, children: &'a mut Children) -> Self {
        children.patterns.resize_with(P * heuristic.views.len(), Default::default);
        let views =
            heuristic.views.iter().map(|view| (&view.cells, std::array::from_fn(|p| hot.lookup(&view.tables[p]))));
        Self { automaton: hot.automaton(heuristic), views: views.collect(), children, bytes: [&0; MAX_CHILDREN] }
    }

    /// Expands up to [`MAX_BATCH`] of `nodes`, and returns how many children they had before pruning.
    #[inline(always)]
    pub fn expand<L: Lanes>(&mut self, nodes: &Nodes, batch: Range<usize>, trail: &mut Trail) -> usize {
        let children = &mut *self.children;
        children.generate::<L>(self.automaton, nodes, batch, trail);
        let generated = children.len;
        for (view, (cells, lookups)) in self.views.iter().enumerate() {
            children.slide::<L, P>(view, cells);
            children.probes.fetch(lookups, &mut self.bytes[..children.len]);
            children.prune::<L, P>(view);
        }
        generated
    }

    /// Puts the children that are left on top of `nodes`.
    #[inline(always)]
    pub fn push_children(&self, nodes: &mut Nodes) {
        let Children { len, steps, links, patterns, .. } = &*self.children;
        let padded = len.next_multiple_of(MAX_LANES);
        nodes.reserve(nodes.len + padded);
        let mut push = |field: usize, column: &Column| {
            let room = nodes.values[field * nodes.stride + nodes.len..][..padded].as_chunks_mut::<MAX_LANES>().0;
            room.iter_mut().zip(column.0.as_chunks().0).for_each(|(room, values)| *room = *values);
        };
        push(STEP, steps);
        push(LINK, links);
        (PATTERNS..).zip(patterns.as_flattened()).for_each(|(field, column)| push(field, column));
        nodes.len += len;
    }
}

impl Children {
    /// Makes a copy of each parent for each move that the automaton allows it.
    #[inline(always)]
    fn generate<L: Lanes>(&mut self, automaton: &Automaton, nodes: &Nodes, batch: Range<usize>, trail: &mut Trail) {
        let (steps, links) = (&nodes.field(STEP)[batch.clone()], &nodes.field(LINK)[batch.clone()]);
        let first_record = trail.records.len() as u32;
        trail.records.extend(steps.iter().zip(links).map(|(&step, &link)| Trail::record(step, link)));

        let mut len = 0;
        for (parent, &step) in (0..).zip(steps) {
            self.steps.0[len % MAX_CHILDREN..][..4].copy_from_slice(automaton.after(step));
            self.parents.0[len % MAX_CHILDREN..][..4].fill(parent);
            len += step::followers(step);
        }
        self.len = len;

        let (values, stride) = (&nodes.values[..], nodes.stride);
        for child in (0..len).step_by(L::COUNT) {
            // Every waiting node has a child, so the parents of one vector of children fit in one vector.
            let (parent, first_parent) = (self.parents.load::<L>(child), self.parents.0[child % MAX_CHILDREN]);
            let (window, within) = (batch.start + first_parent as usize, parent.sub(L::splat(first_parent)));
            let link = L::load(values, LINK * stride + window).permute(within);
            let record = parent.add(L::splat(first_record)).shl(L::splat(RECORD_SHIFT));
            self.links.store(child, link.and(L::splat(LEFT_MASK)).sub(L::splat(1)).or(record));
            for (field, column) in (PATTERNS..).zip(self.patterns.as_flattened_mut()) {
                column.store(child, L::load(values, field * stride + window).permute(within));
            }
        }
    }

    /// Makes each child's move in one view, leaving the distance of the pattern that moved as it was.
    #[inline(always)]
    fn slide<L: Lanes, const P: usize>(&mut self, view: usize, cells: &[u8; 32]) {
        let patterns = &mut self.patterns.as_chunks_mut::<P>().0[view];
        let (one, cell_mask) = (L::splat(1), L::splat(step::CELL_MASK));
        for child in (0..self.len).step_by(L::COUNT) {
            let step: L = self.steps.load(child);
            // The tile goes the opposite way to the blank.
            let from = step.and(cell_mask).look_up(cells);
            let to = step.shr(L::splat(step::PREVIOUS_SHIFT)).and(cell_mask).look_up(cells);
            let from_bit = one.shl(from);

            let [mut covered, mut tiles]: [L; 2] = [patterns[0][0].load(child), patterns[0][1].load(child)];
            let mut pattern = L::splat(0);
            for (p, [its_cells, its_tiles]) in (0..).zip(&*patterns).skip(1) {
                let moved = its_cells.load::<L>(child).and(from_bit).equals(from_bit);
                covered = L::select(moved, its_cells.load(child), covered);
                tiles = L::select(moved, its_tiles.load(child), tiles);
                pattern = L::select(moved, L::splat(p << order::BITS), pattern);
            }
            let next_covered = covered.xor(from_bit).xor(one.shl(to));
            let next_tiles = order::moved(tiles, order::place(covered, from), order::place(next_covered, to));
            for (p, [its_cells, its_tiles]) in (0..).zip(&mut *patterns) {
                let moved = pattern.equals(L::splat(p << order::BITS));
                its_cells.store(child, L::select(moved, next_covered, its_cells.load(child)));
                its_tiles.store(child, L::select(moved, next_tiles, its_tiles.load(child)));
            }
            self.probes.placements.store(child, next_covered.or(from.shl(L::splat(BLANK_SHIFT))));
            self.probes.orders.store(child, next_tiles.and(L::splat((1 << order::BITS) - 1)).or(pattern));
        }
    }

    /// Updates one view's distances, and keeps the children that can still reach the goal in time.
    #[inline(always)]
    fn prune<L: Lanes, const P: usize>(&mut self, view: usize) {
        let (zero, one, distance_shift) = (L::splat(0), L::splat(1), L::splat(order::BITS));
        let (one_more, one_less) = (one.shl(distance_shift), zero.sub(one.shl(distance_shift)));
        let mut kept = 0;
        for child in (0..self.len).step_by(L::COUNT) {
            let (pattern, entry) = (self.probes.orders.load::<L>(child), self.probes.entries.load(child));
            let mut estimate = zero;
            for (p, [_, column]) in (0..).zip(&mut self.patterns.as_chunks_mut::<P>().0[view]) {
                let tiles: L = column.load(child);
                let entry_if_farther = tiles.add(one_more).shr(L::splat(order::BITS + 1));
                let change = L::select(entry_if_farther.xor(entry).and(one).equals(zero), one_more, one_less);
                let tiles = tiles.add(L::select(pattern.shr(distance_shift).equals(L::splat(p)), change, zero));
                column.store(child, tiles);
                estimate = estimate.add(tiles.shr(distance_shift));
            }
            // A node that the automaton allows no move from is of use only if it is the goal.
            let (step, link): (L, L) = (self.steps.load(child), self.links.load(child));
            let is_dead_end = step.and(L::splat(step::FOLLOWERS_MASK << step::FOLLOWERS_SHIFT)).equals(zero);
            let left = L::select(is_dead_end, zero, link.and(L::splat(LEFT_MASK)));
            let (selection, selected) = L::selection(estimate.less_than(left.add(one)), self.len - child);

            self.steps.store(kept, step.compress(selection));
            self.links.store(kept, link.compress(selection));
            for view in self.patterns.as_chunks_mut::<P>().0 {
                for column in view.as_flattened_mut() {
                    column.store(kept, column.load::<L>(child).compress(selection));
                }
            }
            kept += selected;
        }
        self.len = kept;
    }
}

impl Probes {
    /// Reads each child's table entry. All are asked for before any is used, so that the cache misses overlap.
    #[inline(always)]
    fn fetch<'a, const P: usize>(&mut self, lookups: &[Lookup<'a>; P], bytes: &mut [&'a u8]) {
        let keys = self.placements.0.iter().zip(&self.orders.0);
        for ((byte, entry), (&placement, &tiles)) in bytes.iter_mut().zip(&mut self.entries.0).zip(keys) {
            let (covered, blank) = (placement % (1 << BLANK_SHIFT), (placement >> BLANK_SHIFT) as usize);
            let (found, bit) = lookups[(tiles >> order::BITS) as usize].locate(covered, tiles, blank);
            prefetch(found);
            (*byte, *entry) = (found, bit);
        }
        for (byte, entry) in bytes.iter().zip(&mut self.entries.0) {
            *entry = u32::from(**byte) >> *entry;
        }
    }
}
