//! The jumps that earlier searches have scanned for, kept until the map changes. Scanning takes most of a search's time.

use super::Scanner;
use super::scanner::Swept;
use super::search::{Jumps, Place};
use crate::grid::edit::Version;
use crate::grid::{Grid, Movement, Point};
use crate::routing::{Meter, NO_NODE};

#[derive(Default)]
pub struct Memo {
    version: Option<Version>,
    /// How many searches that version has had. `None` once it has proved to have too many jumps.
    searches: Option<u32>,
    /// For each cell, its first way. It counts only if that way is at the cell, so it needs no clearing.
    first_ways: Vec<u32>,
    ways: Vec<Way>,
    slots: u32,
    /// The jumps of each way, one list after another.
    lists: Vec<(Place, Point)>,
}

/// A cell, with the steps to take from it.
#[derive(Clone, Copy)]
struct Way {
    cell: Point,
    steps: u8,
    /// The number of its cell among those that have ways.
    slot: u32,
    /// Another at the same cell.
    sibling: u32,
    /// Where its list begins and ends, once it has one.
    list: [u32; 2],
    swept: Swept,
}

impl Memo {
    /// The search that passes this is the last to use it.
    const MOST_BYTES_PER_CELL: usize = 6;

    /// Counts a search, and tells whether it should use the memo. Filling it would slow down a search that stays alone.
    ///
    /// `last_nodes` is the size of the search before.
    pub fn admits(&mut self, grid: &Grid, meter: &Meter<'_>, last_nodes: usize) -> bool {
        if self.version.replace(grid.journal.version) != Some(grid.journal.version) {
            self.searches = Some(0);
            self.slots = 0;
            self.ways.clear();
            self.lists.clear();
        }
        let most = Self::MOST_BYTES_PER_CELL * grid.cells().max(1 << 16);
        // Searches that are large for their map would soon fill it.
        if size_of_val(&self.ways[..]) + size_of_val(&self.lists[..]) > most || last_nodes * 8 * size_of::<Way>() > most
        {
            *self = Self { version: self.version, ..Self::default() };
        }
        self.searches = self.searches.map(|count| count.saturating_add(1));
        let is_admitted = self.searches > Some(2) && meter.afford(most.saturating_mul(6)).is_ok();
        if is_admitted && self.first_ways.is_empty() {
            self.first_ways = vec![0; grid.cells()];
        }
        is_admitted
    }

    #[inline(never)]
    fn list(&mut self, grid: &Grid, scanner: &Scanner, way: usize) {
        let Way { cell, steps, .. } = self.ways[way];
        let first = self.lists.len() as u32;
        let swept = scanner.scan(grid, grid.movement(), cell, steps, |cell, _, arrival| {
            let place = self.place(grid, cell, scanner.steps(grid, cell, arrival as u8));
            self.lists.push((place, cell));
        });
        self.ways[way] = Way { list: [first, self.lists.len() as u32], swept, ..self.ways[way] };
    }
}

/// A place is the slot of its cell, and its way.
impl Jumps for Memo {
    #[inline(always)]
    fn place(&mut self, grid: &Grid, cell: Point, steps: u8) -> Place {
        let new = self.ways.len() as u32;
        let first = &mut self.first_ways[grid.index(cell) as usize];
        let known = self.ways.get(*first as usize).filter(|way| way.cell == cell).map(|way| way.slot);
        let slot = known.unwrap_or_else(|| {
            *first = new;
            self.slots += 1;
            self.slots - 1
        });
        let mut own = *first;
        while let Some(way) = self.ways.get_mut(own as usize).filter(|way| way.steps != steps) {
            way.sibling = way.sibling.min(new);
            own = way.sibling;
        }
        if own == new {
            self.ways.push(Way { cell, steps, slot, sibling: NO_NODE, list: [NO_NODE; 2], swept: Swept::default() });
        }
        Place(u64::from(slot) << 32 | u64::from(own))
    }

    #[inline(always)]
    fn cell(&self, place: Place) -> Point {
        self.ways[place.0 as u32 as usize].cell
    }

    #[inline(always)]
    fn slot(&self, _: &Grid, place: Place) -> u32 {
        (place.0 >> 32) as u32
    }

    #[inline(always)]
    fn expand(
        &mut self,
        (grid, scanner, movement): (&Grid, &Scanner, Movement),
        place: Place,
        mut reach: impl FnMut(u32, Point, u64, &dyn Fn() -> Place),
    ) -> Swept {
        let way = place.0 as u32 as usize;
        if self.ways[way].list[0] == NO_NODE {
            self.list(grid, scanner, way);
        }
        let Way { cell: from, list: [first, end], swept, .. } = self.ways[way];
        for &(place, cell) in &self.lists[first as usize..end as usize] {
            reach(self.slot(grid, place), cell, movement.span(from.gap(cell)), &|| place);
        }
        swept
    }
}
