//! Landmarks (ALT) for a map that changes: a row of lanes for each cell, all of which spread together in vector sweeps.
//!
//! A lane need not hold true distances. It gives bounds as long as no step changes it by more than the step's length.
//! So a new wall needs no work, and an opening only as much as the short cut that it makes.
//!
//! Delling and Wagner (2007), "Landmark-based routing in dynamic graphs".

use crate::grid::edit::Area;
use crate::grid::movement::{DIAGONAL, STRAIGHT};
use crate::grid::rim::rim;
use crate::grid::{Corners, Direction, Grid, Movement, Point};
use crate::hints::prefer_huge_pages;
use crate::simd::{Isa, Kernel, Lanes};

const LANES: usize = 16;
/// Rows of cells are swept in blocks of this many.
const BLOCK: u32 = 16;
/// Whole lengths for a straight and a diagonal step. Each pair is nearer to 1 and √2 than the next, and reaches less far.
const STEP_LENGTHS: [[u16; 2]; 6] = [[70, 99], [29, 41], [12, 17], [5, 7], [2, 3], [1, 1]];

/// The nearness to each landmark: the most that a lane holds, less the distance. A wall has none.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(32))]
struct Row([u16; LANES]);

impl Row {
    #[inline(always)]
    fn each(self, other: Self, combine: impl Fn(u16, u16) -> u16) -> Self {
        let mut lanes = self.0;
        lanes.iter_mut().zip(other.0).for_each(|(own, other)| *own = combine(*own, other));
        Self(lanes)
    }

    /// With what a step of this length from `other` offers.
    #[inline(always)]
    fn or_from(self, other: Self, length: u16) -> Self {
        self.each(other, |own, other| own.max(other.saturating_sub(length)))
    }
}

#[derive(Clone)]
pub struct CellLandmarks {
    /// By slot.
    rows: Vec<Row>,
    step_lengths: [u16; 2],
    /// For each block: a bit if the row above it has changed, and one if the row below has.
    waiting: Vec<u8>,
    isa: Isa,
}

/// The least and the greatest of each lane over some cells.
pub struct Spread<'a> {
    rows: &'a [Row],
    least: Row,
    most: Row,
    unit: u64,
}

impl CellLandmarks {
    pub fn new(grid: &Grid) -> Self {
        let mut rows = Vec::with_capacity(grid.slots.count());
        prefer_huge_pages(&mut rows);
        let waiting = vec![0; grid.width().div_ceil(BLOCK) as usize * grid.height() as usize];
        let mut own = Self { rows, step_lengths: [1; 2], waiting, isa: Isa::chosen() };
        let landmarks = rim(grid, LANES, (grid.cells().isqrt() / 48) | 1);
        let usual_reach = grid.width() + grid.height();
        let fits = |&[straight, _]: &[u16; 2]| straight == 1 || usual_reach < u32::from(u16::MAX / straight);
        let choices = STEP_LENGTHS.into_iter().filter(fits);
        for lengths in choices.filter(|lengths| grid.movement() != Movement::Four || lengths[0] == 1) {
            own.step_lengths = lengths;
            own.rows.clear();
            own.rows.resize(grid.slots.count(), Row::default());
            for (lane, &cell) in landmarks.iter().enumerate() {
                own.rows[grid.slots.of(cell) as usize].0[lane] = u16::MAX;
            }
            let areas = Vec::from_iter(landmarks.iter().map(|&cell| Area::of(cell)));
            own.isa.run(Spreading { landmarks: &mut own, grid, areas: &areas });
            let runs_out = |row: &Row| row.0.iter().any(|&nearness| (1..u16::MAX / 64).contains(&nearness));
            if !own.rows.iter().step_by(61).any(runs_out) {
                break;
            }
        }
        own
    }

    /// For `grid`, which differs from the old one only within `areas`.
    pub fn mended(mut self, grid: &Grid, areas: &[Area]) -> Self {
        for cell in areas.iter().flat_map(|area| area.cells()).filter(|&cell| !grid.is_free(cell)) {
            self.rows[grid.slots.of(cell) as usize] = Row::default();
        }
        self.isa.run(Spreading { landmarks: &mut self, grid, areas });
        self
    }

    /// The cells must be free.
    #[inline]
    pub fn spread_of(&self, grid: &Grid, cells: &[Point]) -> Spread<'_> {
        let [straight, diagonal] = self.step_lengths.map(u64::from);
        let rows = || cells.iter().map(|&cell| self.rows[grid.slots.of(cell) as usize]);
        Spread {
            rows: &self.rows,
            least: rows().fold(Row([u16::MAX; LANES]), |all, row| all.each(row, u16::min)),
            most: rows().fold(Row::default(), |all, row| all.each(row, u16::max)),
            unit: (STRAIGHT / straight).min(DIAGONAL / diagonal),
        }
    }
}

impl Spread<'_> {
    /// No path between the free cell at `slot` and one of its cells is shorter.
    #[inline(always)]
    pub fn distance_from(&self, slot: u32) -> u64 {
        let row = self.rows[slot as usize];
        let gaps =
            self.least.each(row, u16::saturating_sub).each(row.each(self.most, u16::saturating_sub), |a, b| a | b);
        // Plain x86-64 has only a signed maximum of such lanes.
        let greatest = gaps.0.into_iter().fold(i16::MIN, |most, gap| most.max((gap ^ 0x8000) as i16));
        u64::from(greatest as u16 ^ 0x8000) * self.unit
    }
}

/// Sweeps down and up in turns from `areas`, until no step offers a cell more than it has.
struct Spreading<'a> {
    landmarks: &'a mut CellLandmarks,
    grid: &'a Grid,
    areas: &'a [Area],
}

impl Kernel for Spreading<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self { landmarks: CellLandmarks { rows, step_lengths, waiting, .. }, grid, areas } = self;
        let blocks = grid.width().div_ceil(BLOCK);
        let mut sweep = Sweep { rows, step_lengths: *step_lengths, waiting, grid, blocks, spans: [NONE; 2] };
        for Area { first, last } in areas.iter().map(|area| area.and_rim(grid)) {
            for y in first.y..=last.y {
                (first.x / BLOCK..=last.x / BLOCK).for_each(|block| (0..2).for_each(|way| sweep.wake(way, y, block)));
            }
        }
        let mut visits = Vec::new();
        for way in [0, 1].into_iter().cycle() {
            if sweep.spans == [NONE; 2] {
                break;
            }
            // The span grows ahead of the sweep.
            let mut y = sweep.spans[way][way];
            while (sweep.spans[way][0]..=sweep.spans[way][1]).contains(&y) {
                sweep.row(way, y, &mut visits);
                y = if way == 0 { y + 1 } else { y.wrapping_sub(1) };
            }
            sweep.spans[way] = NONE;
        }
    }
}

const NONE: [u32; 2] = [u32::MAX, 0];

/// Its way is 0 downward, and 1 upward.
struct Sweep<'a> {
    rows: &'a mut [Row],
    step_lengths: [u16; 2],
    waiting: &'a mut [u8],
    grid: &'a Grid,
    blocks: u32,
    /// For each way, the first and the last row that may have a block that waits.
    spans: [[u32; 2]; 2],
}

impl Sweep<'_> {
    /// One that is off the map is passed over.
    #[inline(always)]
    fn wake(&mut self, way: usize, y: u32, block: u32) {
        if y < self.grid.height() && block < self.blocks {
            self.waiting[(y * self.blocks + block) as usize] |= 1 << way;
            self.spans[way] = [self.spans[way][0].min(y), self.spans[way][1].max(y)];
        }
    }

    /// Takes steps from the row before and from the left, and then from the right.
    #[inline(always)]
    fn row(&mut self, way: usize, y: u32, visits: &mut Vec<(u32, u32)>) {
        let first = (y * self.blocks) as usize;
        let mut spills = false;
        for block in 0..self.blocks {
            let waiting = &mut self.waiting[first + block as usize];
            if *waiting >> way & 1 == 1 || spills {
                *waiting &= !(1 << way);
                let changed = self.pull(way, Point::new(block * BLOCK, y));
                spills = changed >> (BLOCK - 1) == 1;
                visits.push((block, changed));
            }
        }
        while let Some((block, changed)) = visits.pop() {
            let changed = changed | self.push_left(Point::new(block * BLOCK, y));
            if changed & 1 == 1 && block > 0 && visits.last().is_none_or(|visit| visit.0 != block - 1) {
                visits.push((block - 1, 0));
            }
            let woken = [
                (changed != 0, block),
                (changed & 1 == 1, block.wrapping_sub(1)),
                (changed >> (BLOCK - 1) == 1, block + 1),
            ];
            for (is_woken, block) in woken {
                if is_woken {
                    self.wake(0, y + 1, block);
                    self.wake(1, y.wrapping_sub(1), block);
                }
            }
        }
    }

    /// A bit for each cell of the block at `first`, moved by `dx` and `dy`, that is free.
    #[inline(always)]
    fn free(&self, first: Point, dx: isize, dy: isize) -> u32 {
        let Grid { frame, walls, .. } = self.grid;
        let shift = dx + dy * frame.shift(Direction::Right, Direction::Down);
        !walls.word(frame.bit(Direction::Right, first).wrapping_add_signed(shift)) as u32
    }

    /// Gives a bit for each cell that has changed.
    #[inline(always)]
    fn pull(&mut self, way: usize, first: Point) -> u32 {
        let count = BLOCK.min(self.grid.width() - first.x) as usize;
        let dy = 2 * way as isize - 1;
        let free = self.free(first, 0, 0);
        let ahead = self.free(first, 0, dy);
        let [from_left, from_right] = [-1, 1].map(|dx| match self.grid.movement() {
            Movement::Eight(Corners::Never) => ahead & self.free(first, dx, 0),
            Movement::Eight(Corners::One) => ahead | self.free(first, dx, 0),
            Movement::Eight(Corners::Always) => u32::MAX,
            _ => 0,
        });
        let [straight, diagonal] = self.step_lengths;
        let slot = self.grid.slots.of(first) as usize;
        let other = slot.wrapping_add_signed(dy * self.grid.slots.stride as isize);
        let mut left = self.rows[slot - 1];
        let mut changed = 0;
        for at in 0..count {
            let mut own = self.rows[slot + at];
            if free >> at & 1 == 1 {
                let old = own;
                own = own.or_from(self.rows[other + at], straight);
                if from_left >> at & 1 == 1 {
                    own = own.or_from(self.rows[other + at - 1], diagonal);
                }
                if from_right >> at & 1 == 1 {
                    own = own.or_from(self.rows[other + at + 1], diagonal);
                }
                own = own.or_from(left, straight);
                changed |= u32::from(own != old) << at;
                self.rows[slot + at] = own;
            }
            left = own;
        }
        changed
    }

    #[inline(always)]
    fn push_left(&mut self, first: Point) -> u32 {
        let count = BLOCK.min(self.grid.width() - first.x) as usize;
        let free = self.free(first, 0, 0);
        let slot = self.grid.slots.of(first) as usize;
        let mut right = self.rows[slot + count];
        let mut changed = 0;
        for (at, own) in self.rows[slot..slot + count].iter_mut().enumerate().rev() {
            if free >> at & 1 == 1 {
                let new = own.or_from(right, self.step_lengths[0]);
                changed |= u32::from(new != *own) << at;
                *own = new;
            }
            right = *own;
        }
        changed
    }
}
