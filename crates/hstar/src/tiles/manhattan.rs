//! IDA* on Manhattan distance. It needs no preparation, so easy boards of any size are solved at once.

use super::{Board, Move, Size};
use crate::search::{Budget, Pause, Stats};

#[derive(Clone, Copy, PartialEq)]
struct Point {
    x: u8,
    y: u8,
}

impl Point {
    fn distance(self, other: Self) -> u32 {
        u32::from(self.x.abs_diff(other.x)) + u32::from(self.y.abs_diff(other.y))
    }
}

/// A node on the path from the start.
struct Frame {
    blank: Point,
    estimate: u32,
    /// A bit for each of [`Move::ALL`] that is still to try.
    untried: u8,
}

pub(super) struct ManhattanSearch {
    size: Size,
    blank: Point,
    /// The goal position of the tile on each cell. The blank's entry means nothing.
    homes: Vec<Point>,
    pub estimate: u32,
}

impl ManhattanSearch {
    /// `homes` is from [`Board::homes`].
    pub fn new(board: &Board, homes: &[usize]) -> Self {
        let size = board.size();
        let point = |cell: usize| {
            let (x, y) = size.position(cell);
            Point { x: x as u8, y: y as u8 }
        };
        let tiles = (0..size.cells()).filter(|&cell| cell != board.blank());
        let estimate = tiles.map(|cell| size.distance(cell, homes[cell]) as u32).sum();
        Self { size, blank: point(board.blank()), homes: homes.iter().map(|&home| point(home)).collect(), estimate }
    }

    fn cell(&self, point: Point) -> usize {
        usize::from(point.y) * self.size.width() + usize::from(point.x)
    }

    fn legal_moves(&self, Point { x, y }: Point) -> u8 {
        let (right, down) = (usize::from(x) + 1 < self.size.width(), usize::from(y) + 1 < self.size.height());
        u8::from(y > 0) | u8::from(down) << 1 | u8::from(x > 0) << 2 | u8::from(right) << 3
    }

    /// The blank's cells along the first solution of `bound` moves. There must be no shorter one.
    pub fn iterate(&self, bound: u32, budget: &Budget, stats: &mut Stats) -> Result<Option<Vec<usize>>, Pause> {
        const STEPS: [(i8, i8); Move::ALL.len()] = [(0, -1), (0, 1), (-1, 0), (1, 0)];
        const EXPANSIONS_BETWEEN_CHECKS: u64 = 1024;
        let mut homes = self.homes.clone();
        let mut path = Vec::new();
        let mut node = Frame { blank: self.blank, estimate: self.estimate, untried: self.legal_moves(self.blank) };
        while node.estimate > 0 {
            if stats.expanded.is_multiple_of(EXPANSIONS_BETWEEN_CHECKS) {
                budget.check()?;
            }
            stats.expanded += budget.take_expansions(1)? as u64;
            loop {
                while node.untried == 0 {
                    let Some(parent): Option<Frame> = path.pop() else { return Ok(None) };
                    homes[self.cell(node.blank)] = homes[self.cell(parent.blank)];
                    node = parent;
                }
                let direction = node.untried.trailing_zeros() as usize;
                node.untried &= node.untried - 1;
                stats.generated += 1;
                let (dx, dy) = STEPS[direction];
                let blank = Point { x: node.blank.x.wrapping_add_signed(dx), y: node.blank.y.wrapping_add_signed(dy) };
                let home = homes[self.cell(blank)];
                let estimate = node.estimate + home.distance(node.blank) - home.distance(blank);
                if path.len() as u32 + 1 + estimate <= bound {
                    homes[self.cell(node.blank)] = home;
                    let untried = self.legal_moves(blank) & !(1 << (direction ^ 1));
                    path.push(std::mem::replace(&mut node, Frame { blank, estimate, untried }));
                    break;
                }
            }
        }
        Ok(Some(path.iter().chain([&node]).map(|frame| self.cell(frame.blank)).collect()))
    }
}
