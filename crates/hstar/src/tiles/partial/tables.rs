//! Pattern databases over a few of the named tiles and the blank.
//!
//! They count every move, since most moves toward a first row or a fringe slide tiles that are not named. So they do not
//! add up, and the greatest is the estimate. Culberson and Schaeffer (1998), "Pattern databases".

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::PartialGoal;
use super::packing::{Packing, State};
use crate::parallel::{in_order, lock};
use crate::search::{Budget, Pause};

/// A table has a byte for each value of its index.
const MOST_INDEX_BITS: usize = 28;
/// So many states of a table are built in the time of one expansion.
const STATES_FOR_EXPANSION: u64 = 4;

pub struct Table {
    /// Which of the named tiles it is for.
    tiles: Range<usize>,
    /// One more than each distance, and 0 for 255 or more.
    entries: Vec<u8>,
}

impl Table {
    fn build(goal: &PartialGoal, tiles: Range<usize>, budget: &Budget) -> Result<Self, Pause> {
        let size = goal.size();
        let packing = Packing::new(size, tiles.len());
        let homes = Vec::from_iter(goal.named_tiles().map(|(_, home)| home).skip(tiles.start).take(tiles.len()));
        let neighbours = Vec::from_iter((0..size.cells()).map(|cell| Vec::from_iter(size.neighbours(cell))));
        let may_end_on = |&cell: &usize| goal.blank().map_or(goal.cells()[cell].is_none(), |blank| cell == blank);
        let ends = (0..size.cells()).filter(may_end_on).map(|blank| packing.pack(blank, homes.iter().copied()) as u32);
        let mut level = Vec::from_iter(ends);
        let mut entries = vec![0; 1 << (packing.bits * (tiles.len() + 1))];
        level.iter().for_each(|&state| entries[state as usize] = 1);
        for entry in 2..=u8::MAX {
            for states in std::mem::take(&mut level).chunks(1 << 14) {
                budget.check()?;
                for state in states.iter().map(|&state| State::from(state)) {
                    for &cell in &neighbours[packing.first(state)] {
                        let next = packing.slide(state, cell) as usize;
                        if entries[next] == 0 {
                            entries[next] = entry;
                            level.push(next as u32);
                        }
                    }
                }
            }
        }
        Ok(Self { tiles, entries })
    }

    #[inline]
    pub fn distance(&self, packing: Packing, state: State) -> u32 {
        let tiles = (state >> (packing.bits * (self.tiles.start + 1))) as usize;
        let index = (tiles << packing.bits | packing.first(state)) & (self.entries.len() - 1);
        self.entries[index].wrapping_sub(1).into()
    }

    pub fn tiles(&self) -> usize {
        self.tiles.len()
    }

    pub fn bytes(&self) -> u64 {
        self.entries.len() as u64
    }
}

/// The tables for one goal, which the boards of a batch share. They get a tile more once the work done equals its price.
pub struct TableLadder<'a> {
    pub goal: &'a PartialGoal,
    threads: usize,
    tables: Mutex<Arc<[Table]>>,
    /// All expansions so far.
    spent: AtomicU64,
    building: Mutex<()>,
}

impl<'a> TableLadder<'a> {
    pub fn new(goal: &'a PartialGoal, threads: usize) -> Self {
        Self { goal, threads, tables: Mutex::default(), spent: 0.into(), building: Mutex::default() }
    }

    pub fn charge(&self, expanded: u64) {
        self.spent.fetch_add(expanded, Relaxed);
    }

    /// The tables to use now. Building them takes at most `room` bytes.
    pub fn tables(&self, room: u64, budget: &Budget) -> Result<Arc<[Table]>, Pause> {
        let at_hand = || Arc::clone(&lock(&self.tables));
        // While another thread builds, it is better to wait and leave it the core, unless time is limited.
        let _building = match self.building.try_lock() {
            Ok(turn) => turn,
            Err(_) if budget.time_left().is_some() => return Ok(at_hand()),
            Err(_) => lock(&self.building),
        };
        let tables = at_hand();
        let spent = self.spent.load(Relaxed);
        let size = self.goal.size();
        let bits = Packing::new(size, 0).bits;
        let held: u64 = tables.iter().map(Table::bytes).sum();
        let pays = |&tiles: &usize| {
            let count = self.patterns(tiles).len() as u64;
            let states: u64 = (0..=tiles).map(|taken| (size.cells() - taken) as u64).product();
            // Two levels of the search that builds a table take less than the table.
            count * states <= spent * STATES_FOR_EXPANSION && held + 2 * (count << (bits * (tiles + 1))) <= room
        };
        let most = self.goal.named_tiles().count().min((MOST_INDEX_BITS / bits).saturating_sub(1));
        if let Some(tiles) = (tables.first().map_or(0, Table::tiles) + 1..=most).rfind(pays) {
            let mut built = Vec::new();
            let build = |pattern: &Range<usize>| Table::build(self.goal, pattern.clone(), budget);
            let _all = in_order(self.threads, &self.patterns(tiles), build, |table| {
                built.push(table);
                ControlFlow::Continue(())
            });
            *lock(&self.tables) = built.into_iter().collect::<Result<_, _>>()?;
        }
        Ok(at_hand())
    }

    /// Runs of so many named tiles, which overlap and cover them all.
    fn patterns(&self, tiles: usize) -> Vec<Range<usize>> {
        let named = self.goal.named_tiles().count();
        let last_start = named - tiles;
        let steps = named.div_ceil(tiles).min(last_start);
        (0..=steps).map(|step| step * last_start / steps.max(1)).map(|start| start..start + tiles).collect()
    }
}
