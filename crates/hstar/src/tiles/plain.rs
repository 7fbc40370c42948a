//! IDA* without tables. It needs no preparation, so easy boards of any size are solved at once.
//!
//! Korf (1985), "Depth-first iterative-deepening: an optimal admissible tree search".

use std::ops::ControlFlow;

use super::linear_conflict::must_leave;
use super::pdb::MAX_SMALL_CELLS;
use super::unit::{Found, Unit};
use super::{Board, Move, Size};
use crate::search::{Budget, Pause, Stats};

/// A column and a row.
type Point = [u8; 2];

fn distance(a: Point, b: Point) -> u32 {
    u32::from(a[0].abs_diff(b[0])) + u32::from(a[1].abs_diff(b[1]))
}

/// A node on the path from the start.
struct Frame {
    blank: Point,
    estimate: u32,
    /// A bit for each of [`Move::ALL`] that is still to try.
    untried: u8,
    /// Whether the path so far is the beginning of the unit's first path, and of its last.
    on_edges: [bool; 2],
}

/// What to do with a node that is within the bound.
enum Visit {
    Expand,
    Skip,
}

pub(super) struct PlainSearch {
    size: Size,
    blank: Point,
    /// The goal position of the tile on each cell. The blank's entry means nothing.
    homes: Vec<Point>,
    /// Manhattan distance, with linear conflicts above 16 cells. Smaller boards get tables before those would pay.
    pub estimate: u32,
}

impl PlainSearch {
    /// `homes` is from [`Board::homes`].
    pub fn new(board: &Board, homes: &[usize]) -> Self {
        let size = board.size();
        let point = |cell: usize| <[usize; 2]>::from(size.position(cell)).map(|at| at as u8);
        let tiles = (0..size.cells()).filter(|&cell| cell != board.blank());
        let estimate = tiles.map(|cell| size.distance(cell, homes[cell]) as u32).sum();
        let mut search = Self {
            size,
            blank: point(board.blank()),
            homes: homes.iter().map(|&home| point(home)).collect(),
            estimate,
        };
        if search.counts_conflicts() {
            let lines = [size.width(), size.height()].into_iter().enumerate();
            let lines = lines.flat_map(|(axis, count)| (0..count).map(move |line| (axis, line as u8)));
            search.estimate += lines.map(|line| search.conflicts(&search.homes, search.blank, line)).sum::<u32>();
        }
        search
    }

    pub fn counts_conflicts(&self) -> bool {
        self.size.cells() > MAX_SMALL_CELLS
    }

    fn cell(&self, [x, y]: Point) -> usize {
        usize::from(y) * self.size.width() + usize::from(x)
    }

    /// The extra moves that the tiles need whose coordinate on `axis` is `line`, both now and at the goal.
    /// It stays out of line, so that `slide` is small enough to inline.
    #[inline(never)]
    fn conflicts(&self, homes: &[Point], blank: Point, (axis, line): (usize, u8)) -> u32 {
        let mut places = [0; Size::MAX_SIDE + 1];
        let mut own = 0;
        for along in 0..[self.size.height(), self.size.width()][axis] {
            let point = [[line, along as u8], [along as u8, line]][axis];
            let home = homes[self.cell(point)];
            places[own] = home[1 - axis];
            own += usize::from((home[axis] == line) & (point != blank));
        }
        2 * must_leave(&mut places[..own]) as u32
    }

    /// The first solution of `bound` moves in `unit`; there must be no shorter one.
    ///
    /// Now and then `carry_on` gets what is left of the unit. If it says no, or a limit is reached, that stays in `unit`.
    pub fn search(
        &self,
        bound: u32,
        unit: &mut Unit,
        carry_on: &dyn Fn(&Unit, &Stats) -> bool,
        budget: &Budget,
        stats: &mut Stats,
    ) -> Result<Found, Pause> {
        const EXPANSIONS_BETWEEN_REPORTS: u64 = 1 << 14;
        self.walk(bound, &unit.clone(), stats, |path, stats| {
            let mut allowed = take_one(budget, stats);
            if allowed.is_err() || stats.expanded.is_multiple_of(EXPANSIONS_BETWEEN_REPORTS) {
                unit.advance(path.to_vec());
                allowed = allowed.and_then(|()| carry_on(unit, stats).then_some(()).ok_or(Pause::Cancelled));
            }
            allowed.map(|()| Visit::Expand)
        })
    }

    /// Cuts `unit` into about `parts`.
    pub fn split(
        &self,
        bound: u32,
        unit: &Unit,
        parts: usize,
        budget: &Budget,
        stats: &mut Stats,
    ) -> Result<Vec<Unit>, Pause> {
        const MOST_LEVELS: usize = 64;
        let least = unit.first.len().max(unit.last.len());
        let mut frontier = Vec::new();
        for depth in (least + 2..least + MOST_LEVELS).step_by(2) {
            frontier.clear();
            let solution = self.walk(bound, unit, stats, |path, stats| {
                if path.len() < depth {
                    return take_one(budget, stats).map(|()| Visit::Expand);
                }
                frontier.push(path.to_vec());
                Ok(Visit::Skip)
            })?;
            frontier.extend(solution);
            if !(1..parts).contains(&frontier.len()) {
                break;
            }
        }
        Ok(Unit::along(frontier.len(), parts, |node| frontier[node].clone()))
    }

    fn walk(
        &self,
        bound: u32,
        unit: &Unit,
        stats: &mut Stats,
        mut visit: impl FnMut(&[Move], &mut Stats) -> Result<Visit, Pause>,
    ) -> Result<Found, Pause> {
        let mut homes = self.homes.clone();
        let mut frames = Vec::new();
        let mut path = Vec::new();
        let mut node = Frame { blank: self.blank, estimate: self.estimate, untried: 0, on_edges: [true; 2] };
        while node.estimate > 0 {
            if let Visit::Expand = visit(&path, stats)? {
                node.untried = self.moves_from(&node, &path, unit);
            }
            loop {
                while node.untried == 0 {
                    let Some(parent): Option<Frame> = frames.pop() else { return Ok(None) };
                    homes[self.cell(node.blank)] = homes[self.cell(parent.blank)];
                    node = parent;
                    path.pop();
                }
                let direction = Move::ALL[node.untried.trailing_zeros() as usize % 4];
                node.untried &= node.untried - 1;
                stats.generated += 1;
                if let ControlFlow::Continue((blank, estimate)) =
                    self.slide(&mut homes, &node, direction, bound - path.len() as u32)
                {
                    let is_on =
                        |edge: usize, moves: &[Move]| node.on_edges[edge] && moves.get(path.len()) == Some(&direction);
                    let on_edges = [is_on(0, &unit.first), is_on(1, &unit.last)];
                    frames.push(std::mem::replace(&mut node, Frame { blank, estimate, untried: 0, on_edges }));
                    path.push(direction);
                    break;
                }
            }
        }
        Ok(Some(path))
    }

    /// The moves that stay on the board and in the unit, and do not undo the last.
    #[inline]
    fn moves_from(&self, node: &Frame, path: &[Move], unit: &Unit) -> u8 {
        let [x, y] = node.blank.map(usize::from);
        let right = x + 1 < self.size.width();
        let down = y + 1 < self.size.height();
        let legal = u8::from(y > 0) | u8::from(down) << 1 | u8::from(x > 0) << 2 | u8::from(right) << 3;
        let edge =
            |edge: usize, moves: &[Move]| moves.get(path.len()).filter(|_| node.on_edges[edge]).map(|&step| step as u8);
        let within = 15 << edge(0, &unit.first).unwrap_or(0) & 15 >> (3 - edge(1, &unit.last).unwrap_or(3));
        legal & within & !path.last().map_or(0, |last| 1 << last.opposite() as u8)
    }

    /// Makes the move if the estimate after it is below `left`, and gives the blank's place and that estimate.
    /// As a call, it takes a first board on an empty cache 7% longer.
    #[inline(always)]
    fn slide(&self, homes: &mut [Point], node: &Frame, direction: Move, left: u32) -> ControlFlow<(), (Point, u32)> {
        let [dx, dy] = [[0, -1], [0, 1], [-1, 0], [1, 0]][direction as usize];
        let blank = [node.blank[0].wrapping_add_signed(dx), node.blank[1].wrapping_add_signed(dy)];
        let home = homes[self.cell(blank)];
        let axis = usize::from(dx == 0);
        let mut estimate = node.estimate + distance(home, node.blank) - distance(home, blank);
        // Either cell may now count as the blank's.
        homes[self.cell(node.blank)] = home;
        if self.counts_conflicts() && (home[axis] == blank[axis] || home[axis] == node.blank[axis]) {
            let conflicts = |blank: Point| self.conflicts(homes, blank, (axis, home[axis]));
            estimate = estimate + conflicts(blank) - conflicts(node.blank);
        }
        if estimate < left { ControlFlow::Continue((blank, estimate)) } else { ControlFlow::Break(()) }
    }
}

#[inline]
pub(super) fn take_one(budget: &Budget, stats: &mut Stats) -> Result<(), Pause> {
    const EXPANSIONS_BETWEEN_CHECKS: u64 = 1024;
    if stats.expanded.is_multiple_of(EXPANSIONS_BETWEEN_CHECKS) {
        budget.check()?;
    }
    stats.expanded += budget.take_expansions(1)? as u64;
    Ok(())
}
