//! Connected components, kept up to date under edits, so that a goal out of reach needs no search.

use std::collections::VecDeque;

use super::{Corners, Direction, Grid, Movement, Point};
use crate::routing::UnionFind;

/// Two free cells are connected exactly if their labels are in one set.
#[derive(Clone)]
pub struct Regions {
    labels: Vec<u32>,
    sets: UnionFind,
    /// The cells that edits have changed or flooded.
    work: usize,
}

/// A flood from one side of a new wall. It has a label of its own.
struct Flood {
    label: u32,
    front: VecDeque<Point>,
}

/// Among squares, a diagonal step connects more than straight ones only if it may pass between two walls.
fn links(grid: &Grid) -> &'static [Direction] {
    &Direction::ALL[..if grid.movement() == Movement::Eight(Corners::Always) { 8 } else { 4 }]
}

fn is_hex(grid: &Grid) -> bool {
    matches!(grid.movement(), Movement::Hex(_))
}

fn neighbours(grid: &Grid, cell: Point) -> impl Iterator<Item = Point> {
    let links = if is_hex(grid) { 8 } else { links(grid).len() };
    grid.steps(cell).take_while(move |&step| (step as usize) < links).map(move |step| cell.moved(step, 1))
}

impl Regions {
    /// Labels each run of free cells, and joins it to those that it touches in the row above.
    pub fn new(grid: &Grid) -> Self {
        let width = grid.width() as usize;
        let slack = usize::from(links(grid).len() == 8);
        let mut labels = vec![0; grid.cells()];
        let mut sets = UnionFind::default();
        let mut above = Vec::<(usize, usize, u32)>::new();
        let mut runs = Vec::new();
        for (row, y) in labels.chunks_mut(width).zip(0..) {
            let first_bit = grid.frame.bit(Direction::Right, Point::new(0, y));
            let mut start = 0;
            let mut passed = 0;
            while start < width {
                let walls = grid.walls.word(first_bit + start).trailing_ones() as usize;
                if walls > 0 {
                    start += walls;
                    continue;
                }
                let end = start + grid.walls.distance_to_next(first_bit + start);
                passed += above[passed..].iter().take_while(|run| run.1 + slack <= start).count();
                let mut touching = above[passed..].iter().take_while(|run| run.0 < end + slack);
                let label = touching.next().map_or_else(|| sets.add(), |run| run.2);
                touching.for_each(|run| sets.join(label, run.2));
                let label = sets.find(label);
                row[start..end].fill(label);
                runs.push((start, end, label));
                start = end;
            }
            std::mem::swap(&mut above, &mut runs);
            runs.clear();
        }
        for cell in grid.slots.cells().take_while(|_| is_hex(grid)).filter(|&cell| grid.is_free(cell)) {
            let label = |cell: Point| labels[grid.index(cell) as usize];
            neighbours(grid, cell).filter(|next| next.y < cell.y).for_each(|next| sets.join(label(cell), label(next)));
        }
        Self { labels, sets, work: 0 }
    }

    /// The region of a free cell.
    #[inline]
    pub fn of(&self, grid: &Grid, cell: Point) -> u32 {
        self.sets.find(self.labels[grid.index(cell) as usize])
    }

    /// The regions of `grid`, in which `cell` has just become a wall or ceased to be one.
    ///
    /// With more edits to come, it is `None` once mending has taken about as long as labelling the whole map would.
    pub fn after_change(mut self, grid: &Grid, cell: Point, is_one_of_many: bool) -> Option<Self> {
        let most_work = if is_one_of_many { grid.cells() / 512 } else { usize::MAX };
        self.work = self.work.saturating_add(1);
        if self.sets.len() > grid.cells() + 64 || self.work > most_work {
            return None;
        }
        if grid.is_free(cell) {
            let label =
                neighbours(grid, cell).next().map(|first| self.of(grid, first)).unwrap_or_else(|| self.sets.add());
            neighbours(grid, cell).for_each(|next| self.sets.join(label, self.labels[grid.index(next) as usize]));
            self.labels[grid.index(cell) as usize] = label;
        } else if is_hex(grid) || may_divide(grid, cell) {
            self.divide(grid, cell, most_work)?;
        }
        Some(self)
    }

    /// Floods from every side of `wall` in turns, until all floods but one have met or run dry.
    fn divide(&mut self, grid: &Grid, wall: Point, most_work: usize) -> Option<()> {
        let old = self.of(grid, wall);
        let first_new = self.sets.len() as u32;
        let mut floods = Vec::from_iter(neighbours(grid, wall).map(|side| {
            let label = self.sets.add();
            self.labels[grid.index(side) as usize] = label;
            Flood { label, front: VecDeque::from([side]) }
        }));
        while floods.iter().any(|flood| self.sets.find(flood.label) != self.sets.find(floods[0].label)) {
            self.work = self.work.saturating_add(floods.len());
            (self.work <= most_work).then_some(())?;
            floods.retain_mut(|Flood { label, front }| {
                for next in front.pop_front().into_iter().flat_map(|cell| neighbours(grid, cell)) {
                    match &mut self.labels[grid.index(next) as usize] {
                        known if *known >= first_new => self.sets.join(*known, *label),
                        known => {
                            *known = *label;
                            front.push_back(next);
                        }
                    }
                }
                !front.is_empty()
            });
        }
        // The cells that no flood came to belong with those that still run.
        floods.first().into_iter().for_each(|flood| self.sets.join(flood.label, old));
        Some(())
    }
}

/// Whether the cells next to `wall` fail to connect within the ring around it.
fn may_divide(grid: &Grid, wall: Point) -> bool {
    const RING: [(i32, i32); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    let is_free = |at: usize| grid.around(wall).is_free(RING[at % 8]);
    let begins_side = |&at: &usize| match at % 2 {
        0 => is_free(at) && !(is_free(at + 7) && is_free(at + 6)),
        _ => links(grid).len() == 8 && is_free(at) && !is_free(at + 7) && !is_free(at + 1),
    };
    (0..8).filter(begins_side).count() > 1
}
