//! Breadth-first IDA* over the named tiles.
//!
//! The other tiles are all alike, so the blank has many ways among them to one state, and a depth-first search would try
//! each. Zhou and Hansen (2006), "Breadth-first heuristic search".

use foldhash::HashSet;

use super::PartialGoal;
use super::packing::{Packing, State};
use super::tables::Table;
use crate::search::{Budget, Pause, Stats};
use crate::tiles::plain::take_one;
use crate::tiles::{Board, Move};

/// A node's link has two bits for its move.
const MOST_NODES: usize = 1 << 30;

pub struct NamedTileSearch {
    packing: Packing,
    start: State,
    /// The column and row of each cell.
    points: Vec<[u8; 2]>,
    exits: Vec<[Option<u16>; 4]>,
    homes: Vec<[u8; 2]>,
    blank_home: Option<[u8; 2]>,
}

impl NamedTileSearch {
    pub fn new(board: &Board, goal: &PartialGoal) -> Self {
        let size = board.size();
        let point = |cell: usize| <[usize; 2]>::from(size.position(cell)).map(|at| at as u8);
        let exits = |cell: usize| Move::ALL.map(|step| size.neighbour(cell, step).map(|next| next as u16));
        let place = |(tile, _)| board.tiles().iter().position(|&own| own == tile).expect("a board has every tile");
        let places = Vec::from_iter(goal.named_tiles().map(place));
        let packing = Packing::new(size, places.len());
        Self {
            packing,
            start: packing.pack(board.blank(), places.into_iter()),
            points: (0..size.cells()).map(point).collect(),
            exits: (0..size.cells()).map(exits).collect(),
            homes: goal.named_tiles().map(|(_, home)| point(home)).collect(),
            blank_home: goal.blank().map(point),
        }
    }

    pub fn estimate_at_start(&self, tables: &[Table]) -> u32 {
        self.estimate(self.start, tables)
    }

    /// It is consistent, and 0 only at the goal.
    #[inline]
    fn estimate(&self, state: State, tables: &[Table]) -> u32 {
        let away = |fields: State, home: [u8; 2]| {
            let [x, y] = self.points[self.packing.first(fields)];
            u32::from(x.abs_diff(home[0])) + u32::from(y.abs_diff(home[1]))
        };
        let mut fields = state;
        let mut manhattan = 0;
        for &home in &self.homes {
            fields >>= self.packing.bits;
            manhattan += away(fields, home);
        }
        let blank = self.blank_home.map_or(0, |home| away(state, home));
        tables.iter().map(|table| table.distance(self.packing, state)).fold(manhattan.max(blank), u32::max)
    }

    /// The first solution of `bound` moves, or else the next bound. The board must be solvable and not yet solved, and have
    /// no shorter solution.
    pub fn iterate(
        &self,
        bound: u32,
        tables: &[Table],
        (budget, room): (&Budget, u64),
        stats: &mut Stats,
    ) -> Result<Result<Vec<Move>, u32>, Pause> {
        // For each node, its parent's number and its move.
        let mut links = vec![0u32];
        let mut layer = vec![self.start];
        // The blank changes colour at each move, so a state can only repeat one of its own layer or of that two before.
        let [mut before, mut current, mut next] = [Vec::new(), layer.clone(), Vec::new()].map(HashSet::from_iter);
        let mut next_bound = u32::MAX;
        for depth in 1..=bound {
            let first = links.len() - layer.len();
            let parents = std::mem::take(&mut layer);
            stats.peak_frontier = stats.peak_frontier.max(parents.len() as u64);
            for (&state, parent) in parents.iter().zip(first as u32..) {
                take_one(budget, stats)?;
                // What grows may double, and is there twice meanwhile.
                let states =
                    before.capacity() + current.capacity() + parents.len() + 3 * (next.capacity() + layer.len());
                let bytes = (size_of::<State>() + 3) * states + 3 * size_of_val(&links[..]);
                if bytes as u64 > room || links.len() + 4 > MOST_NODES {
                    return Err(Pause::Memory);
                }
                for (step, cell) in (0..).zip(self.exits[self.packing.first(state)]) {
                    let Some(cell) = cell else { continue };
                    let child = self.packing.slide(state, cell.into());
                    let estimate = self.estimate(child, tables);
                    stats.generated += 1;
                    if depth + estimate > bound {
                        next_bound = next_bound.min(depth + estimate);
                    } else if estimate == 0 {
                        return Ok(Ok(path(&links, parent << 2 | step, depth)));
                    } else if !before.contains(&child) && next.insert(child) {
                        layer.push(child);
                        links.push(parent << 2 | step);
                    }
                }
            }
            std::mem::swap(&mut before, &mut current);
            std::mem::swap(&mut current, &mut next);
            next.clear();
        }
        Ok(Err(next_bound))
    }
}

fn path(links: &[u32], last: u32, length: u32) -> Vec<Move> {
    let back = std::iter::successors(Some(last), |link| Some(links[(link >> 2) as usize]));
    let mut moves = Vec::from_iter(back.take(length as usize).map(|link| Move::ALL[link as usize % 4]));
    moves.reverse();
    moves
}
