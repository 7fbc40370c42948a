//! The hot loop: replaces the top nodes of the stack by those of their children that the bound allows.
//!
//! Each stage is one pass over the whole batch, so nothing waits for memory while other work is left. A view is looked
//! up only for the children that the views before it let through.

use super::automaton::{Automaton, step};
use super::heuristic::Heuristic;
use super::nodes::{LEFT_MASK, LINK, Nodes, PATTERNS, RECORD_SHIFT, STEP};
use super::trail::Trail;
use crate::simd::{Lanes, MAX_LANES, prefetch};
use crate::tiles::pattern::{Lookup, order};

/// Where the blank's cell is in [`Scratch::placements`], above the cells covered.
const BLANK_SHIFT: u32 = 27;

/// A value for each child of a batch, passed from stage to stage.
#[derive(Default)]
pub struct Scratch {
    /// The parent's position in the batch.
    parents: Vec<u32>,
    /// Of the pattern that moved: the cells covered, with the blank above them.
    placements: Vec<u32>,
    /// Of the pattern that moved: the order, with the pattern's number above it.
    orders: Vec<u32>,
    /// Which bit of its byte the table entry is; then the entry itself, in bit 0.
    entries: Vec<u32>,
}

/// Expands nodes under a heuristic whose views have `P` patterns each.
pub struct Expander<'h, const P: usize> {
    automaton: &'h Automaton,
    views: Vec<(&'h [u8; 32], [Lookup<'h>; P])>,
    /// The byte that holds each child's table entry.
    bytes: Vec<&'h u8>,
}

/// Some nodes that lie together in the fields of the stack.
struct Batch<'a> {
    values: &'a mut [u32],
    stride: usize,
    fields: usize,
    start: usize,
    len: usize,
}

impl Batch<'_> {
    #[inline(always)]
    fn load<L: Lanes>(&self, field: usize, node: usize) -> L {
        L::load(self.values, field * self.stride + self.start + node)
    }

    #[inline(always)]
    fn store<L: Lanes>(&mut self, field: usize, node: usize, value: L) {
        value.store(self.values, field * self.stride + self.start + node);
    }
}

impl<'h, const P: usize> Expander<'h, P> {
    pub fn new(heuristic: &'h Heuristic) -> Self {
        let views = heuristic.views.iter().map(|view| (&view.cells, std::array::from_fn(|p| view.tables[p].lookup())));
        Self { automaton: &heuristic.automaton, views: views.collect(), bytes: Vec::new() }
    }

    /// Expands the top `count` nodes, and returns how many children they had.
    #[inline(always)]
    pub fn expand<L: Lanes>(
        &mut self,
        count: usize,
        nodes: &mut Nodes,
        trail: &mut Trail,
        scratch: &mut Scratch,
    ) -> usize {
        let room = 4 * count + MAX_LANES;
        nodes.reserve(nodes.len + MAX_LANES + room);
        if scratch.parents.len() < room {
            let Scratch { parents, placements, orders, entries } = scratch;
            [parents, placements, orders, entries].into_iter().for_each(|values| values.resize(room, 0));
        }
        if self.bytes.len() < room {
            self.bytes.resize(room.max(512), &0);
        }

        let base = nodes.len - count;
        let (values, stride, fields) = (&mut nodes.values[..], nodes.stride, nodes.fields);
        let mut children = Batch { values, stride, fields, start: nodes.len + MAX_LANES, len: 0 };
        self.generate::<L>(&mut children, base, count, trail, &mut scratch.parents);
        let generated = children.len;
        for (view, (cells, lookups)) in self.views.iter().enumerate() {
            let first_field = PATTERNS + 2 * P * view;
            slide::<L, P>(&mut children, first_field, cells, scratch);
            fetch(lookups, scratch, &mut self.bytes[..children.len]);
            prune::<L, P>(&mut children, first_field, scratch, base);
        }
        nodes.len = base + children.len;
        generated
    }

    /// Makes a copy of each parent for each move that the automaton allows it.
    #[inline(always)]
    fn generate<L: Lanes>(
        &self,
        children: &mut Batch,
        base: usize,
        count: usize,
        trail: &mut Trail,
        parents: &mut [u32],
    ) {
        let first_record = trail.records.len() as u32;
        let field = |field: usize| &children.values[field * children.stride + base..][..count];
        trail.records.extend(field(STEP).iter().zip(field(LINK)).map(|(&step, &link)| Trail::record(step, link)));

        let (steps, child_steps) = children.values[STEP * children.stride..].split_at_mut(children.start);
        let mut len = 0;
        for (parent, &step) in (0..).zip(&steps[base..][..count]) {
            child_steps[len..len + 4].copy_from_slice(self.automaton.after(step));
            parents[len..len + 4].fill(parent);
            len += step::followers(step);
        }
        children.len = len;

        for child in (0..len).step_by(L::COUNT) {
            // Every waiting node has a child, so the parents of one vector of children fit in one vector.
            let (parent, first_parent) = (L::load(parents, child), parents[child]);
            let (window, within) = (base + first_parent as usize, parent.sub(L::splat(first_parent)));
            let link = L::load(children.values, LINK * children.stride + window).permute(within);
            let record = parent.add(L::splat(first_record)).shl(L::splat(RECORD_SHIFT));
            children.store(LINK, child, link.and(L::splat(LEFT_MASK)).sub(L::splat(1)).or(record));
            for field in PATTERNS..children.fields {
                let inherited = L::load(children.values, field * children.stride + window).permute(within);
                children.store(field, child, inherited);
            }
        }
    }
}

/// Makes each child's move in one view, leaving the distance of the pattern that moved as it was.
#[inline(always)]
fn slide<L: Lanes, const P: usize>(children: &mut Batch, first_field: usize, cells: &[u8; 32], scratch: &mut Scratch) {
    let (one, cell_mask) = (L::splat(1), L::splat(step::CELL_MASK));
    for child in (0..children.len).step_by(L::COUNT) {
        let step: L = children.load(STEP, child);
        // The tile goes the opposite way to the blank.
        let from = step.and(cell_mask).look_up(cells);
        let to = step.shr(L::splat(step::PREVIOUS_SHIFT)).and(cell_mask).look_up(cells);
        let from_bit = one.shl(from);

        let mut before = [(one, one); P];
        let (mut covered, mut tiles, mut pattern) = (one, one, L::splat(0));
        for (p, fields) in before.iter_mut().enumerate() {
            *fields = (children.load(first_field + 2 * p, child), children.load(first_field + 2 * p + 1, child));
            if p == 0 {
                (covered, tiles) = *fields;
            } else {
                let moved = fields.0.and(from_bit).equals(from_bit);
                (covered, tiles) = (L::select(moved, fields.0, covered), L::select(moved, fields.1, tiles));
                pattern = L::select(moved, L::splat((p as u32) << order::BITS), pattern);
            }
        }
        let next_covered = covered.xor(from_bit).xor(one.shl(to));
        let next_tiles = order::moved(tiles, order::place(covered, from), order::place(next_covered, to));
        for (p, fields) in before.iter().enumerate() {
            let moved = pattern.equals(L::splat((p as u32) << order::BITS));
            children.store(first_field + 2 * p, child, L::select(moved, next_covered, fields.0));
            children.store(first_field + 2 * p + 1, child, L::select(moved, next_tiles, fields.1));
        }
        next_covered.or(from.shl(L::splat(BLANK_SHIFT))).store(&mut scratch.placements, child);
        next_tiles.and(L::splat((1 << order::BITS) - 1)).or(pattern).store(&mut scratch.orders, child);
    }
}

/// Reads each child's table entry. All are asked for before any is used, so that the cache misses overlap.
#[inline(always)]
fn fetch<'h, const P: usize>(lookups: &[Lookup<'h>; P], scratch: &mut Scratch, bytes: &mut [&'h u8]) {
    let keys = scratch.placements.iter().zip(&scratch.orders);
    for ((byte, entry), (&placement, &tiles)) in bytes.iter_mut().zip(&mut scratch.entries).zip(keys) {
        let lookup = &lookups[(tiles >> order::BITS) as usize];
        (*byte, *entry) = lookup.locate(placement % (1 << BLANK_SHIFT), tiles, (placement >> BLANK_SHIFT) as usize);
        prefetch(*byte);
    }
    for (byte, entry) in bytes.iter().zip(&mut scratch.entries) {
        *entry = u32::from(**byte) >> *entry;
    }
}

/// Updates one view's distances, and moves the children that can still reach the goal in time to `destination`.
#[inline(always)]
fn prune<L: Lanes, const P: usize>(children: &mut Batch, first_field: usize, scratch: &Scratch, destination: usize) {
    let (zero, one, distance_shift) = (L::splat(0), L::splat(1), L::splat(order::BITS));
    let (one_more, one_less) = (one.shl(distance_shift), zero.sub(one.shl(distance_shift)));
    let mut kept = 0;
    for child in (0..children.len).step_by(L::COUNT) {
        let (pattern, entry) = (L::load(&scratch.orders, child).shr(distance_shift), L::load(&scratch.entries, child));
        let (mut estimate, mut updated) = (zero, [zero; P]);
        for (p, updated) in updated.iter_mut().enumerate() {
            let tiles: L = children.load(first_field + 2 * p + 1, child);
            let entry_if_farther = tiles.add(one_more).shr(L::splat(order::BITS + 1));
            let change = L::select(entry_if_farther.xor(entry).and(one).equals(zero), one_more, one_less);
            *updated = tiles.add(L::select(pattern.equals(L::splat(p as u32)), change, zero));
            estimate = estimate.add(updated.shr(distance_shift));
        }
        for (p, &updated) in updated.iter().enumerate() {
            children.store(first_field + 2 * p + 1, child, updated);
        }
        // A node that the automaton allows no move from is of use only if it is the goal.
        let followers = children.load::<L>(STEP, child).and(L::splat(step::FOLLOWERS_MASK << step::FOLLOWERS_SHIFT));
        let left = L::select(followers.equals(zero), zero, children.load::<L>(LINK, child).and(L::splat(LEFT_MASK)));
        let (selection, selected) = L::selection(estimate.less_than(left.add(one)), children.len - child);
        for field in 0..children.fields {
            let packed = children.load::<L>(field, child).compress(selection);
            packed.store(children.values, field * children.stride + destination + kept);
        }
        kept += selected;
    }
    (children.start, children.len) = (destination, kept);
}
