//! The whole distance of a state, which a table of one bit an entry gives only by walking down to the goal.

use super::{Lookup, PatternDatabase, ones, order};
use crate::hints::prefetch;

/// A state of a pattern.
#[derive(Clone, Copy)]
pub struct State {
    pub covered: u32,
    pub order: u32,
    pub blank: usize,
}

/// A state, and where its entry is.
#[derive(Clone, Copy)]
struct Entry<'a> {
    state: State,
    placement: usize,
    byte: &'a u8,
}

impl Entry<'_> {
    fn bit(&self) -> u32 {
        u32::from(self.byte >> (self.placement % 8) & 1)
    }
}

struct Walk<'a> {
    table: &'a PatternDatabase,
    lookup: Lookup<'a>,
    at: Entry<'a>,
    steps: u32,
    distance_mod_4: u32,
    /// The neighbour whose entry has been asked for. `None` at the goal.
    next: Option<Entry<'a>>,
    /// For each direction toward a tile's home, then for each away from it: the tiles whose slides are yet to be tried.
    untried: [u32; 8],
}

impl PatternDatabase {
    /// The distance of each state in its table. The walks take turns, so that their cache misses overlap.
    pub fn distances<'a>(states: impl IntoIterator<Item = (&'a Self, State)>) -> Vec<u32> {
        let mut walks = Vec::from_iter(states.into_iter().map(|(table, state)| Walk::new(table, state)));
        for walks in walks.chunks_mut(8) {
            while walks.iter().any(|walk| walk.next.is_some()) {
                walks.iter_mut().for_each(Walk::step);
            }
        }
        walks.iter().map(|walk| walk.steps).collect()
    }
}

impl<'a> Walk<'a> {
    fn new(table: &'a PatternDatabase, state: State) -> Self {
        let lookup = table.lookup();
        let at = Self::entry(table, lookup, state);
        let way_home = |(place, cell)| table.way_home(cell, order::tile_at(state.order, place));
        let manhattan: usize = ones(state.covered).enumerate().map(way_home).sum();
        let distance_mod_4 = 2 * at.bit() + manhattan as u32 % 2;
        let mut walk = Self { table, lookup, at, steps: 0, distance_mod_4, next: None, untried: [0; 8] };
        walk.arrive();
        walk
    }

    fn entry(table: &PatternDatabase, lookup: Lookup<'a>, state: State) -> Entry<'a> {
        let placement = table.placements().index().number(state.covered, state.blank);
        let byte = lookup.byte(placement, state.order);
        prefetch(byte);
        prefetch(&table.placements().list()[placement]);
        Entry { state, placement, byte }
    }

    fn step(&mut self) {
        let lower = (self.distance_mod_4 + 3) % 4;
        match self.next.take() {
            Some(next) if next.bit() == lower / 2 => {
                self.at = next;
                self.steps += 1;
                self.distance_mod_4 = lower;
                assert!(self.steps < 256, "no pattern is so far from its goal");
                self.arrive();
            }
            Some(_) => self.try_next(),
            None => {}
        }
    }

    fn arrive(&mut self) {
        let State { covered, order, .. } = self.at.state;
        let goal = self.table.pattern();
        let region = self.table.placements().list()[self.at.placement].1;
        if (covered, order, region) == (goal.cells, order::GOAL, goal.region) {
            return;
        }
        // A move toward a tile's home is the likeliest to lead down.
        let mut homeward = 0u128;
        for (place, cell) in ones(covered).enumerate() {
            homeward |= self.table.toward(cell, order::tile_at(order, place)) << cell;
        }
        for (direction, beside) in self.table.placements().grid.shifts(region).into_iter().enumerate() {
            let homeward = (homeward >> (32 * direction)) as u32;
            self.untried[direction] = covered & beside & homeward;
            self.untried[4 + direction] = covered & beside & !homeward;
        }
        self.try_next();
    }

    fn try_next(&mut self) {
        let State { covered, order, .. } = self.at.state;
        let kinds = (0..8).fold(0u32, |kinds, kind| kinds | u32::from(self.untried[kind] != 0) << kind);
        let kind = ones(kinds).next().expect("a state has a way down");
        let from = self.untried[kind].trailing_zeros();
        self.untried[kind] ^= 1 << from;
        let width = self.table.pattern().size.width() as i32;
        let to = from.wrapping_add_signed([-width, width, -1, 1][kind % 4]);
        let covered = covered ^ (1 << from | 1 << to);
        let state = State { covered, order: order::after_slide(order, covered, from, to), blank: from as usize };
        self.next = Some(Self::entry(self.table, self.lookup, state));
    }
}
