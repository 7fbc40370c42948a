//! A map, the cells that a search looked at, and the path that it found.

mod png;
mod svg;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;

use hstar::grid::{Direction, EndsAt, Grid, Movement, PlanePoint, Point, Query};
use hstar::search::{Event, EventKind, Observer};

use super::Route;
use super::mosaic::{self, Mosaic};
use crate::render::drawing::{self, Drawing, Pen};

type Colour = [u8; 3];

const fn parts(colour: drawing::Colour) -> Colour {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue]
}

const WALL: Colour = parts(mosaic::WALL);
const FLOOR: Colour = [0xff, 0xff, 0xff];
const DEAREST: Colour = [0xe0, 0xb8, 0x78];
const WAITING: Colour = [0xb0, 0xec, 0xb0];
const EXPANDED: Colour = [0xa8, 0xd0, 0xf8];
/// The same two for lines, which are thin.
const WAITING_LINE: Colour = [0x6c, 0xc4, 0x6c];
const EXPANDED_LINE: Colour = [0x3c, 0x82, 0xd2];
const PATH: Colour = parts(drawing::PATH);
const START: Colour = parts(mosaic::START);
const GOAL: Colour = parts(mosaic::GOAL);
/// A small map is enlarged to about this many pixels.
const SIDE: u32 = 1100;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    Unseen,
    Waiting,
    Expanded,
}

impl From<EventKind> for Mark {
    fn from(kind: EventKind) -> Self {
        if kind == EventKind::Expanded { Self::Expanded } else { Self::Waiting }
    }
}

/// It starts as the bare map, and `solve` draws on it.
pub struct Picture {
    grid: Arc<Grid>,
    marks: Vec<Mark>,
    /// The least cost above 0, and the greatest.
    cost_range: [f64; 2],
    /// At any angle: for each corner that the search has reached, the point before it.
    tree: BTreeMap<PlanePoint, (Mark, PlanePoint)>,
    path: Option<Route>,
    start: Option<PlanePoint>,
    goals: Vec<PlanePoint>,
}

impl Picture {
    /// What the colours mean.
    pub const LEGEND: &'static str = "blue: expanded; green: still waiting; round: start; square: goal";

    /// The bare map.
    pub fn new(grid: Arc<Grid>) -> Self {
        let marks = vec![Mark::Unseen; grid.width() as usize * grid.height() as usize];
        let costs = cells(&grid).filter_map(|cell| grid.cost(cell)).filter(|&cost| cost > 0.0);
        let cost_range =
            costs.fold([f64::INFINITY, 0.0], |[least, greatest], cost| [cost.min(least), cost.max(greatest)]);
        Self { grid, marks, cost_range, tree: BTreeMap::new(), path: None, start: None, goals: Vec::new() }
    }

    pub(super) fn mark(&mut self, cell: Point, kind: EventKind) {
        let at = self.index(cell);
        self.marks[at] = self.marks[at].max(kind.into());
    }

    pub(super) fn mark_point(&mut self, point: PlanePoint, kind: EventKind) {
        self.mark(self.cell_at(point.xy()), kind);
    }

    pub(super) fn mark_line(&mut self, [from, to]: [PlanePoint; 2], kind: EventKind) {
        let known = self.tree.entry(to).or_insert((Mark::Unseen, from));
        if known.0 <= kind.into() {
            *known = (kind.into(), from);
        }
    }

    pub(super) fn finish(&mut self, query: &Query, ends_at: EndsAt, path: Option<&Route>) {
        self.start = Some(ends_at.point(query.start()));
        self.goals = query.goals().iter().map(|&goal| ends_at.point(goal)).collect();
        self.path = path.cloned();
    }

    /// By their numbers, row by row.
    #[cfg(feature = "api")]
    pub(super) fn expanded_cells(&self) -> Vec<u32> {
        (0..).zip(&self.marks).filter(|own| *own.1 == Mark::Expanded).map(|own| own.0).collect()
    }

    /// A free cell that has the point in it or on its edge.
    fn cell_at(&self, point: [f64; 2]) -> Point {
        let [x, y] = point.map(|part| [part as u32, (part.ceil() - 1.0) as u32]);
        let mut cells = y.into_iter().flat_map(|y| x.map(|x| Point { x, y }));
        cells.find(|&cell| self.grid.is_free(cell)).unwrap_or(Point::new(x[1], y[1]))
    }

    /// Those that the path crosses. A line has one in each column or in each row.
    fn cells_of_path(&self) -> Vec<Point> {
        let along = |line: &[PlanePoint]| {
            let [from, to] = [line[0].xy(), line[1].xy()];
            let parts = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()).ceil();
            let at = move |part: u32| {
                [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * (f64::from(part) + 0.5) / parts)
            };
            (0..parts as u32).map(move |part| self.cell_at(at(part)))
        };
        match &self.path {
            Some(Route::Steps(path)) => path.cells().collect(),
            Some(Route::Lines(path)) => path.points().windows(2).flat_map(along).collect(),
            None => Vec::new(),
        }
    }

    /// The lines of the tree, with the colour of each kind.
    fn branches(&self) -> [(Colour, impl Iterator<Item = [[f64; 2]; 2]>); 2] {
        [(Mark::Waiting, WAITING_LINE), (Mark::Expanded, EXPANDED_LINE)].map(|(mark, colour)| {
            let own = self.tree.iter().filter(move |branch| branch.1.0 == mark);
            (colour, own.map(|(to, (_, from))| [from.xy(), to.xy()]))
        })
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
        let mut symbols = Vec::from_iter(cells(&self.grid).map(symbol));
        let corners = self
            .tree
            .iter()
            .map(|(corner, (mark, _))| (self.cell_at(corner.xy()), if *mark == Mark::Expanded { b'x' } else { b'o' }));
        let path = self.cells_of_path().into_iter().map(|cell| (cell, b'*'));
        let goals = self.goals.iter().map(|goal| (goal.cell(), b'G'));
        for (cell, symbol) in corners.chain(path).chain(goals).chain(self.start.map(|start| (start.cell(), b'S'))) {
            symbols.get_mut(self.index(cell)).into_iter().for_each(|known| *known = symbol);
        }
        let line = |(row, y): (&[u8], u32)| match self.grid.movement() {
            Movement::Hex(layout) if !layout.has_flat_tops() => {
                let spaced = String::from_iter(row.iter().flat_map(|&symbol| [char::from(symbol), ' ']));
                " ".repeat((2.0 * layout.centre(Point::new(0, y))[0]) as usize) + spaced.trim_end()
            }
            _ => String::from_utf8_lossy(row).into_owned(),
        };
        symbols.chunks(self.grid.width() as usize).zip(0..).map(line).collect()
    }

    /// `None` for squares, which have writers that are quicker on large maps.
    fn of_hexagons(&self) -> Option<Drawing> {
        let Movement::Hex(_) = self.grid.movement() else { return None };
        let mosaic = Mosaic::new(&self.grid);
        let mut drawing = Drawing::new(format!("A search on a grid. {}", Self::LEGEND), mosaic.size);
        mosaic.fill(&mut drawing, |cell| self.colour(cell).into_iter().fold(0, |all, part| all << 8 | u32::from(part)));
        let pen = Pen::new(drawing::PATH, (0.14 * mosaic.zoom).max(2.5));
        for step in self.cells_of_path().windows(2) {
            drawing.line(mosaic.centre(step[0]), mosaic.centre(step[1]), pen);
        }
        let goals = Vec::from_iter(self.goals.iter().map(|goal| goal.cell()));
        mosaic.mark_ends(&mut drawing, self.start.map(PlanePoint::cell).as_slice(), &goals);
        Some(drawing)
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
        let [least, greatest] = self.cost_range;
        // Where some cells cost nothing, those are the plain floor.
        let least = if self.grid.least_cost() == 0.0 { least / 2.0 } else { least };
        let dearness = if cost > least { (cost / least).ln() / (greatest / least).ln() } else { 0.0 };
        let ground = blend(FLOOR, DEAREST, (dearness * SHADES).ceil() / SHADES);
        let tint = [FLOOR, WAITING, EXPANDED][self.marks[self.index(cell)] as usize];
        std::array::from_fn(|part| (u16::from(ground[part]) * u16::from(tint[part]) / 255) as u8)
    }
}

impl Observer<Point, Direction, f64> for Picture {
    fn wants(&self, kind: EventKind) -> bool {
        matches!(kind, EventKind::Generated | EventKind::Expanded)
    }

    fn observe(&mut self, event: &Event<'_, Point, Direction, f64>) -> ControlFlow<()> {
        self.mark(*event.node().state(), event.kind());
        ControlFlow::Continue(())
    }
}

fn cells(grid: &Grid) -> impl Iterator<Item = Point> {
    (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| Point { x, y }))
}

fn blend(under: Colour, over: Colour, share: f64) -> Colour {
    std::array::from_fn(|part| (f64::from(under[part]) * (1.0 - share) + f64::from(over[part]) * share).round() as u8)
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Picture").field("grid", &self.grid).field("path", &self.path).finish_non_exhaustive()
    }
}
