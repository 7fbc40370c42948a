//! A map, the cells that a search looked at, and the path that it found.

mod png;
mod svg;

use std::cell::RefCell;
use std::ops::ControlFlow;

use hstar::grid::{Direction, Grid, Path, Point, Query};
use hstar::search::{Event, EventKind};

use crate::run::Spectator;

type Colour = [u8; 3];

const WALL: Colour = [0x2f, 0x36, 0x40];
const FLOOR: Colour = [0xff, 0xff, 0xff];
const DEAREST: Colour = [0xe0, 0xb8, 0x78];
const WAITING: Colour = [0xb0, 0xec, 0xb0];
const EXPANDED: Colour = [0xa8, 0xd0, 0xf8];
const PATH: Colour = [0xe8, 0x4a, 0x1c];
const START: Colour = [0x0b, 0x7a, 0x3e];
const GOAL: Colour = [0x8a, 0x1c, 0xa8];
/// A small map is enlarged to about this many pixels.
const SIDE: u32 = 1100;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    Unseen,
    Waiting,
    Expanded,
}

/// It starts as the bare map, and `solve` draws on it.
pub struct Picture<'a> {
    grid: &'a Grid,
    marks: Vec<Mark>,
    greatest_cost: f64,
    path: Option<Path>,
    start: Option<Point>,
    goals: Vec<Point>,
}

impl<'a> Picture<'a> {
    /// What the colours mean.
    pub const LEGEND: &'static str = "blue: expanded; green: still waiting; round: start; square: goal";

    /// The bare map.
    pub fn new(grid: &'a Grid) -> Self {
        let marks = vec![Mark::Unseen; grid.width() as usize * grid.height() as usize];
        let greatest_cost = cells(grid).filter_map(|cell| grid.cost(cell)).fold(0.0, f64::max);
        Self { grid, marks, greatest_cost, path: None, start: None, goals: Vec::new() }
    }

    pub(super) fn mark(&mut self, cell: Point, kind: EventKind) {
        let at = self.index(cell);
        self.marks[at] = self.marks[at].max(if kind == EventKind::Expanded { Mark::Expanded } else { Mark::Waiting });
    }

    pub(super) fn finish(&mut self, query: &Query, path: Option<&Path>) {
        (self.start, self.goals, self.path) = (Some(query.start()), query.goals().to_vec(), path.cloned());
    }

    /// A character for each cell: `#` a wall, `*` the path, `x` expanded, `o` waiting, and else `.` or the cost.
    pub fn text(&self) -> Vec<String> {
        let symbol = |cell: Point| match (self.grid.cost(cell), self.marks[self.index(cell)]) {
            (None, _) => b'#',
            (_, Mark::Expanded) => b'x',
            (_, Mark::Waiting) => b'o',
            (Some(cost), _) if cost == self.grid.least_cost() && cost <= 1.0 => b'.',
            (Some(cost), _) => b'0' + cost.round().clamp(1.0, 9.0) as u8,
        };
        let mut symbols = Vec::from_iter(cells(self.grid).map(symbol));
        let path = self.path.iter().flat_map(Path::cells).map(|cell| (cell, b'*'));
        for (cell, symbol) in
            path.chain(self.goals.iter().map(|&goal| (goal, b'G'))).chain(self.start.map(|start| (start, b'S')))
        {
            symbols.get_mut(self.index(cell)).into_iter().for_each(|known| *known = symbol);
        }
        symbols.chunks(self.grid.width() as usize).map(|row| String::from_utf8_lossy(row).into_owned()).collect()
    }

    fn index(&self, cell: Point) -> usize {
        cell.y as usize * self.grid.width() as usize + cell.x as usize
    }

    /// Pixels for each side of a cell.
    fn zoom(&self) -> u32 {
        (SIDE / self.grid.width().max(self.grid.height())).clamp(1, 64)
    }

    /// The width of the path and the radius of the ends' marks, in cells.
    fn pen(&self) -> (f64, f64) {
        let pixel = f64::from(self.grid.width().max(self.grid.height())) / f64::from(SIDE);
        ((2.5 * pixel).max(0.16), (8.0 * pixel).max(0.32))
    }

    fn colour(&self, cell: Point) -> Colour {
        const SHADES: f64 = 16.0;
        let Some(cost) = self.grid.cost(cell) else { return WALL };
        let least = self.grid.least_cost();
        let dearness = if cost > least { (cost / least).ln() / (self.greatest_cost / least).ln() } else { 0.0 };
        let ground = blend(FLOOR, DEAREST, (dearness * SHADES).ceil() / SHADES);
        let tint = [FLOOR, WAITING, EXPANDED][self.marks[self.index(cell)] as usize];
        std::array::from_fn(|part| (u16::from(ground[part]) * u16::from(tint[part]) / 255) as u8)
    }
}

impl Spectator<Point, Direction> for RefCell<&mut Picture<'_>> {
    fn wants(&self, kind: EventKind) -> bool {
        matches!(kind, EventKind::Generated | EventKind::Expanded)
    }

    fn observe(&self, event: &Event<'_, Point, Direction, f64>) -> ControlFlow<()> {
        self.borrow_mut().mark(*event.node().state(), event.kind());
        ControlFlow::Continue(())
    }
}

fn cells(grid: &Grid) -> impl Iterator<Item = Point> {
    (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| Point { x, y }))
}

fn blend(under: Colour, over: Colour, share: f64) -> Colour {
    std::array::from_fn(|part| (f64::from(under[part]) * (1.0 - share) + f64::from(over[part]) * share).round() as u8)
}

impl std::fmt::Debug for Picture<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Picture").field("grid", self.grid).field("path", &self.path).finish_non_exhaustive()
    }
}
