//! The hot loop: makes those children of a batch of nodes that the bound allows.
//!
//! Each stage is one pass over the whole batch, so nothing waits for memory while other work is left. A view is looked
//! up only for the children that the views before it let through, and only those that pass all get a whole node.

use std::array::from_fn;
use std::ops::Range;

use super::automaton::{Automaton, step};
use super::column::{Column, MAX_BATCH, MAX_CHILDREN, Window};
use super::heuristic::Heuristic;
use super::hot::HotCopy;
use super::nodes::{Batch, LEFT_MASK, LINK, Nodes, PATTERNS, RECORD_SHIFT, STEP};
use super::probes::{BLANK_SHIFT, Bytes, CELLS_MASK, Probes, Tables};
use super::trail::Trail;
use crate::hints::prefetch;
use crate::simd::{Lanes, MAX_LANES};
use crate::tiles::pdb::order;

/// The children of a batch, on their way through the stages.
#[derive(Default)]
pub struct Children {
    steps: Column,
    links: Column,
    /// The parent's position in the batch.
    parents: Column,
    /// For the first child of each window onto the parents, the first of the next.
    next_windows: Column,
    probes: Probes,
    /// For each view.
    moved: Vec<Moved>,
    /// The fields of the finished nodes, from [`PATTERNS`] on.
    patterns: Vec<[Column; 2]>,
}

/// The pattern that moved in one view, for the children that the view let through.
#[derive(Default)]
struct Moved {
    /// With the number of the pattern above.
    covered: Column,
    tiles: Column,
}

struct View<'a, const P: usize> {
    /// See [`Image::cells`](super::design::Image::cells).
    cells: [[u8; 32]; P],
    /// Whether all of those are the same.
    is_rigid: bool,
    tables: Tables<'a>,
}

/// Expands nodes under a heuristic whose views have `P` patterns each.
pub struct Expander<'a, const P: usize> {
    automaton: &'a Automaton,
    views: Vec<View<'a, P>>,
    children: &'a mut Children,
    len: usize,
    bytes: Bytes<'a>,
}

impl<'a, const P: usize> Expander<'a, P> {
    /// `views` are those of `heuristic` to use.
    pub fn new(heuristic: &'a Heuristic, views: &[usize], hot: &'a HotCopy, children: &'a mut Children) -> Self {
        children.moved.resize_with(views.len(), Default::default);
        children.patterns.resize_with(P * views.len(), Default::default);
        let views = views.iter().map(|&view| {
            let image = |p: usize| &heuristic.images[heuristic.views[view][p % P]];
            View {
                cells: from_fn(|p| image(p).cells),
                is_rigid: (1..P).all(|p| image(p).cells == image(0).cells),
                tables: Tables::new(from_fn(|p| hot.index(&image(p).table)), from_fn(|p| image(p).table.lookup())),
            }
        });
        Self { automaton: hot.automaton(heuristic), views: views.collect(), children, len: 0, bytes: [&0; _] }
    }

    /// Expands up to [`MAX_BATCH`] of `nodes`, and returns how many children they had before pruning.
    #[inline(always)]
    pub fn expand<L: Lanes>(&mut self, nodes: &Nodes, batch: Range<usize>, trail: &mut Trail) -> usize {
        debug_assert!(batch.len() <= MAX_BATCH);
        let children = &mut *self.children;
        let patterns_of = |view: usize| -> [_; P] {
            from_fn(|p| [0, 1].map(|half| nodes.batch(PATTERNS + 2 * (P * view + p) + half, batch.start)))
        };
        let generated = children.generate::<L>(self.automaton, nodes, batch.clone(), trail);
        let mut len = generated;
        for (number, view) in self.views.iter().enumerate() {
            match (view.is_rigid, number) {
                (true, 0) => children.slide::<L, P, true, true>(patterns_of(number), view.cells, len),
                (true, _) => children.slide::<L, P, true, false>(patterns_of(number), view.cells, len),
                (false, _) => children.slide::<L, P, false, false>(patterns_of(number), view.cells, len),
            }
            children.probes.request::<L>(&view.tables, len, &mut self.bytes);
            len = children.prune::<L>(number, &self.bytes, len);
        }
        children.steps.0[..len].iter().for_each(|&step| prefetch(self.automaton.after()(step)));
        for view in 0..self.views.len() {
            children.finish::<L, P>(patterns_of(view), view, len);
        }
        self.len = len;
        generated
    }

    /// Puts the children that are left on top of `nodes`.
    #[inline(always)]
    pub fn push_children(&self, nodes: &mut Nodes) {
        let Children { steps, links, patterns, .. } = &*self.children;
        let padded = self.len.next_multiple_of(MAX_LANES);
        nodes.reserve(nodes.len + padded);
        let mut push = |field: usize, column: &Column| {
            let room = nodes.values[field * nodes.stride + nodes.len..][..padded].as_chunks_mut::<MAX_LANES>().0;
            room.iter_mut().zip(column.0.as_chunks().0).for_each(|(room, values)| *room = *values);
        };
        push(STEP, steps);
        push(LINK, links);
        (PATTERNS..).zip(patterns.as_flattened()).for_each(|(field, column)| push(field, column));
        nodes.len += self.len;
    }
}

impl Children {
    /// Makes a child for each move that the automaton allows each parent, and returns how many they are.
    #[inline(always)]
    fn generate<L: Lanes>(
        &mut self,
        automaton: &Automaton,
        nodes: &Nodes,
        batch: Range<usize>,
        trail: &mut Trail,
    ) -> usize {
        let steps = &nodes.field(STEP)[batch.clone()];
        let links = nodes.batch(LINK, batch.start);
        let first_record = trail.records.len() as u32;
        trail.records.extend(steps.iter().zip(links).map(|(&step, &link)| Trail::record(step, link)));

        let after = automaton.after();
        let mut len = 0;
        for (parent, &step) in (0..).zip(steps) {
            self.steps.0[len % MAX_CHILDREN..][..4].copy_from_slice(after(step));
            self.parents.0[len % MAX_CHILDREN..][..4].fill(parent);
            len += step::followers(step);
        }

        for child in (0..len).step_by(L::COUNT) {
            // Every waiting node has a child, so this window is always full.
            let link = Window::<L>::at(&self.parents, child, len).of_batch(links);
            let record = self.parents.load::<L>(child).add(L::splat(first_record)).shl(L::splat(RECORD_SHIFT));
            self.links.store(child, link.and(L::splat(LEFT_MASK)).sub(L::splat(1)).or(record));
        }
        len
    }

    /// Finds the pattern that each child moves in one view, and the cells that it then covers.
    ///
    /// In a `RIGID` view all patterns see the board alike. `UNPRUNED` children have been through no view yet.
    #[inline(always)]
    fn slide<L: Lanes, const P: usize, const RIGID: bool, const UNPRUNED: bool>(
        &mut self,
        patterns: [[&Batch; 2]; P],
        cells: [[u8; 32]; P],
        len: usize,
    ) {
        let zero = L::splat(0);
        let one = L::splat(1);
        let cell_mask = L::splat(step::CELL_MASK);
        let mut child = 0;
        while child < len {
            let window = Window::<L>::at(&self.parents, child, len);
            let step = self.steps.load::<L>(child);
            // The tile goes the opposite way to the blank.
            let from_on_board = step.and(cell_mask);
            let to_on_board = step.shr(L::splat(step::PREVIOUS_SHIFT)).and(cell_mask);

            let [mut from, mut to, mut covered, mut tiles, mut pattern, mut estimate] = [zero; 6];
            for (p, &[its_cells, its_tiles]) in patterns.iter().enumerate() {
                let its_from = from_on_board.look_up(&cells[if RIGID { 0 } else { p }]).and(cell_mask);
                let its_to = to_on_board.look_up(&cells[if RIGID { 0 } else { p }]).and(cell_mask);
                let its_cells = window.of_batch(its_cells);
                let its_tiles = window.of_batch(its_tiles);
                let stayed = its_cells.and(one.shl(its_from)).equals(zero);
                from = if p == 0 || RIGID { its_from } else { L::select(stayed, from, its_from) };
                to = if p == 0 || RIGID { its_to } else { L::select(stayed, to, its_to) };
                covered = if p == 0 { its_cells } else { L::select(stayed, covered, its_cells) };
                tiles = if p == 0 { its_tiles } else { L::select(stayed, tiles, its_tiles) };
                pattern = L::select(stayed, pattern, L::splat(p as u32));
                estimate = estimate.add(its_tiles.shr(L::splat(order::BITS)));
            }
            let swapped = one.shl(from.and(cell_mask)).or(one.shl(to.and(cell_mask)));
            let placement = covered.xor(swapped).or(from.shl(L::splat(BLANK_SHIFT)));
            self.probes.placements.store(child, placement);
            self.probes.targets.store(child, to);
            self.probes.patterns.store(child, pattern);
            self.probes.tiles.store(child, tiles);
            self.probes.estimates.store(child, estimate);
            // Before any pruning the windows are full, so the next turn need not wait for the count.
            child += if UNPRUNED { L::COUNT } else { window.count };
        }
    }

    /// Updates one view's distances, keeps the children that can still reach the goal in time, and counts those.
    #[inline(always)]
    fn prune<L: Lanes>(&mut self, view: usize, bytes: &Bytes, len: usize) -> usize {
        let zero = L::splat(0);
        let one = L::splat(1);
        let distance_shift = L::splat(order::BITS);
        let probes = &self.probes;
        let (moved, earlier) = self.moved[..=view].split_last_mut().expect("that is at least one");
        let mut kept = 0;
        for child in (0..len).step_by(L::COUNT) {
            let tiles: L = probes.tiles.load(child);
            let byte = L::from_fn(|lane| u32::from(*bytes[child % MAX_CHILDREN + lane]));
            let entry = byte.shr(probes.numbers.load::<L>(child).and(L::splat(7)));
            let entry_if_farther = tiles.shr(distance_shift).add(one).shr(one);
            let change = one.sub(entry_if_farther.xor(entry).and(one).shl(one));
            // A node that the automaton allows no move from is of use only if it is the goal.
            let step: L = self.steps.load(child);
            let link: L = self.links.load(child);
            let is_dead_end = step.and(L::splat(step::FOLLOWERS_MASK << step::FOLLOWERS_SHIFT)).equals(zero);
            let left = L::select(is_dead_end, zero, link.and(L::splat(LEFT_MASK)));
            let is_in_time = probes.estimates.load::<L>(child).add(change).less_than(left.add(one));
            let (selection, selected) = L::selection(is_in_time, len - child);

            self.steps.store(kept, step.compress(selection));
            self.links.store(kept, link.compress(selection));
            self.parents.store(kept, self.parents.load::<L>(child).compress(selection));
            let pattern = probes.patterns.load::<L>(child).shl(L::splat(BLANK_SHIFT));
            let covered = probes.placements.load::<L>(child).and(L::splat(CELLS_MASK)).or(pattern);
            moved.covered.store(kept, covered.compress(selection));
            moved.tiles.store(kept, tiles.add(change.shl(distance_shift)).compress(selection));
            for Moved { covered, tiles } in &mut *earlier {
                covered.store(kept, covered.load::<L>(child).compress(selection));
                tiles.store(kept, tiles.load::<L>(child).compress(selection));
            }
            kept += selected;
        }
        kept
    }

    /// Gives each child its parent's patterns in one view, but for the one that moved.
    #[inline(always)]
    fn finish<L: Lanes, const P: usize>(&mut self, old: [[&Batch; 2]; P], view: usize, len: usize) {
        let moved = &self.moved[view];
        let new = &mut self.patterns.as_chunks_mut::<P>().0[view];
        let mut child = 0;
        while child < len {
            let window = Window::<L>::at(&self.parents, child, len);
            let pattern = moved.covered.load::<L>(child).shr(L::splat(BLANK_SHIFT));
            let covered = moved.covered.load::<L>(child).and(L::splat(CELLS_MASK));
            let tiles = moved.tiles.load(child);
            for (p, (&[old_cells, old_tiles], [its_cells, its_tiles])) in old.iter().zip(&mut *new).enumerate() {
                let has_moved = pattern.equals(L::splat(p as u32));
                its_cells.store(child, L::select(has_moved, covered, window.of_batch(old_cells)));
                its_tiles.store(child, L::select(has_moved, tiles, window.of_batch(old_tiles)));
            }
            // Every view has the same windows, and a count that is kept comes much sooner than one that is made.
            let next = &mut self.next_windows.0[child % MAX_CHILDREN];
            if view == 0 {
                *next = (child + window.count) as u32;
            }
            child = *next as usize;
        }
    }
}
