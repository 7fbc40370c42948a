//! IDA* without tables, on a board of any size. It proves little unless the board is near its goal.
//!
//! A *cut* parts two neighbouring columns or rows. A move takes at most one tile across it, so the moves along an axis are
//! at least as many as the tiles that must cross any one of its cuts.

use crate::search::{Budget, Pause, Stats};
use crate::tiles::{Board, Move, Size};

pub struct CutSearch {
    size: Size,
    /// The column and row of the home of the tile on each cell.
    homes: Vec<[u8; 2]>,
    blank: usize,
    /// For the cuts between columns and those between rows: the tiles that must cross the one after each line.
    to_cross: [Vec<u32>; 2],
}

/// 0 for sideways, as in a column and a row. [`Move::ALL`] has the two vertical moves first, and then the others.
fn axis(step: Move) -> usize {
    1 - step as usize / 2
}

impl CutSearch {
    pub fn new(board: &Board, goal: &Board) -> Self {
        let size = board.size();
        let point = |cell| <[usize; 2]>::from(size.position(cell)).map(|line| line as u8);
        let homes = Vec::from_iter(board.homes(goal).into_iter().map(point));
        let mut to_cross = [size.width(), size.height()].map(|lines| vec![0; lines - 1]);
        for (cell, home) in homes.iter().enumerate().filter(|&(cell, _)| cell != board.blank()) {
            for (axis, to_cross) in to_cross.iter_mut().enumerate() {
                let [a, b] = [point(cell)[axis], home[axis]].map(usize::from);
                to_cross[a.min(b)..a.max(b)].iter_mut().for_each(|count| *count += 1);
            }
        }
        Self { size, homes, blank: board.blank(), to_cross }
    }

    pub fn estimate(&self) -> u32 {
        self.estimate_from(0).min(self.estimate_from(1))
    }

    /// If the next move is along `axis`, and the axes take turns.
    fn estimate_from(&self, axis: usize) -> u32 {
        let [own, other] = [axis, 1 - axis].map(|axis| self.to_cross[axis].iter().copied().max().unwrap_or(0));
        (2 * own).saturating_sub(1).max(2 * other)
    }

    /// Moves the blank one cell, unless it is at the edge.
    fn slide(&mut self, step: Move) -> bool {
        let Some(from) = self.size.neighbour(self.blank, step) else { return false };
        let axis = axis(step);
        let cut = <[usize; 2]>::from(self.size.position(from.min(self.blank)))[axis];
        let is_homeward = (usize::from(self.homes[from][axis]) > cut) == (self.blank > from);
        self.to_cross[axis][cut] = self.to_cross[axis][cut] + 1 - 2 * u32::from(is_homeward);
        self.homes.swap(from, self.blank);
        self.blank = from;
        true
    }

    /// Looks for a solution of at most `length` moves.
    pub fn iterate(mut self, length: u32, budget: &Budget, stats: &mut Stats) -> Result<Option<Vec<Move>>, Pause> {
        // Each move so far, with its steps. The last is made a step longer, until it meets the edge and is turned.
        let mut path = vec![(Move::Up, 0)];
        while let Some(&(way, steps)) = path.last() {
            let depth = path.len() - 1;
            if self.slide(way) {
                path[depth].1 += 1;
                stats.generated += 1;
                let left = self.estimate_from(1 - axis(way));
                if left == 0 {
                    return Ok(Some(
                        path.into_iter().flat_map(|(way, steps)| std::iter::repeat_n(way, steps)).collect(),
                    ));
                } else if path.len() as u32 + left <= length {
                    crate::tiles::plain::take_one(budget, stats)?;
                    path.push(([Move::Up, Move::Left][axis(way)], 0));
                }
                continue;
            }
            (0..steps).for_each(|_| _ = self.slide(way.opposite()));
            path.pop();
            let next = Move::ALL.get(way as usize + 1).filter(|&&next| depth == 0 || axis(next) == axis(way));
            path.extend(next.map(|&next| (next, 0)));
        }
        Ok(None)
    }
}
