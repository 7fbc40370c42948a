//! A whole field by vector sweeps over blocks of cells, which take their turns as cells do in Dijkstra's algorithm.
//!
//! Chacon and Vladimirsky (2012), "Fast two-scale methods for Eikonal equations".

mod block;
mod visit;

use block::{Block, HEIGHT, WIDTH};
use visit::{Visit, Visitor};

use super::wave::{BucketQueue, Tariff};
use super::{Grid, Movement, Point};
use crate::hints::prefer_huge_pages;
use crate::parallel;
use crate::routing::Meter;
use crate::search::Status;
use crate::simd::Isa;

/// What a thread takes at a time. A smaller batch is not worth starting one.
const BLOCKS_PER_SHARE: usize = 32;

/// Gives the costs row by row, with infinity for those that a limit has left unproved.
///
/// It is `None` where a [`Wave`](super::wave::Wave) is quicker: in a narrow maze, for costs far apart, or without vectors.
pub fn field(
    grid: &Grid,
    sources: &[Point],
    tariff: Tariff,
    meter: &mut Meter<'_>,
    threads: usize,
) -> Option<(Vec<f64>, Status)> {
    const LEAST_CELLS_FOR_THREADS: usize = 1 << 22;
    let isa = Isa::chosen();
    let threads = if grid.cells() < LEAST_CELLS_FOR_THREADS { 1 } else { threads };
    let is_quick = isa.has_float_vectors() || grid.movement() == Movement::Four && !cfg!(target_family = "wasm");
    (is_quick && grid.usual_cost() < 1e4 * grid.least_cost())
        .then(|| Sweeper::new(grid, sources, threads).run(isa, tariff, meter))?
}

/// When a block is next swept, and how.
#[derive(Clone, Copy)]
struct Turn {
    key: f64,
    is_first_down: bool,
    was_visited: bool,
}

struct Sweeper<'a> {
    grid: &'a Grid,
    threads: usize,
    labels: Vec<f64>,
    /// Of blocks.
    columns: usize,
    turns: Vec<Turn>,
    queue: BucketQueue,
}

impl<'a> Sweeper<'a> {
    fn new(grid: &'a Grid, sources: &[Point], threads: usize) -> Self {
        let mut labels = Vec::with_capacity(grid.cells());
        prefer_huge_pages(&mut labels);
        labels.resize(grid.cells(), f64::INFINITY);
        let columns = (grid.width() as usize).div_ceil(WIDTH);
        let idle = Turn { key: f64::INFINITY, is_first_down: true, was_visited: false };
        let turns = vec![idle; columns * (grid.height() as usize).div_ceil(HEIGHT)];
        let mut sweeper = Self { grid, threads, labels, columns, turns, queue: BucketQueue::default() };
        // Wider buckets cost some more sweeps, but give each thread enough to do.
        sweeper.queue.begin(0.0, grid.usual_cost() * if threads > 1 { 4.0 } else { 1.0 });
        for &source in sources {
            sweeper.labels[grid.index(source) as usize] = 0.0;
            for cell in grid.steps(source).map(|step| source.moved(step, 1)) {
                sweeper.wake(cell.x as usize / WIDTH, cell.y as usize / HEIGHT, 0.0, true);
            }
        }
        sweeper
    }

    fn run(mut self, isa: Isa, tariff: Tariff, meter: &mut Meter<'_>) -> Option<(Vec<f64>, Status)> {
        /// At about this many, a wave takes as long.
        const SWEEPS_PER_BLOCK: i64 = 32;
        let grid = self.grid;
        let block = &mut Block::new(grid.movement(), tariff);
        let mut room = Vec::new();
        let mut sweeps_left = 64 * SWEEPS_PER_BLOCK;
        while sweeps_left > 0 {
            self.queue.settle();
            let floor = self.queue.floor();
            if floor == f64::INFINITY {
                return Some((self.labels, Status::Solved));
            } else if let Err(no_path) = meter.check_time() {
                self.labels.iter_mut().filter(|label| **label > floor).for_each(|label| *label = f64::INFINITY);
                return Some((self.labels, no_path.status()));
            }
            let visits = self.take_batch(&mut room);
            let labels = &self.labels[..];
            if visits.len() > 1 {
                parallel::for_each(self.threads, visits.chunks_mut(BLOCKS_PER_SHARE), |visits| {
                    isa.run(Visitor { grid, labels, block: &mut Block::new(grid.movement(), tariff), visits });
                });
            } else {
                isa.run(Visitor { grid, labels, block, visits });
            }
            for visit in visits {
                let turn = &mut self.turns[visit.row * self.columns + visit.column];
                // A visit costs two sweeps more, for loading the block.
                sweeps_left -= i64::from(visit.sweeps) + 2;
                sweeps_left += SWEEPS_PER_BLOCK * i64::from(!std::mem::replace(&mut turn.was_visited, true));
                if visit.sweeps > 1 {
                    self.store(visit);
                }
            }
        }
        None
    }

    /// Alone, a thread takes one block at a time, since each may gain from the last.
    fn take_batch<'r>(&mut self, room: &'r mut Vec<Visit>) -> &'r mut [Visit] {
        let bucket = self.queue.first();
        let is_shared = self.threads > 1 && bucket.len() >= 3 * BLOCKS_PER_SHARE;
        let entries = if is_shared { bucket.len().min(16 * BLOCKS_PER_SHARE * self.threads) } else { 1 };
        if room.len() < entries {
            room.resize_with(entries, || Visit::BLANK);
        }
        let mut count = 0;
        for number in bucket.drain(bucket.len() - entries..).map(|number| number as usize) {
            let turn = &mut self.turns[number];
            if std::mem::replace(&mut turn.key, f64::INFINITY) < f64::INFINITY {
                room[count].column = number % self.columns;
                room[count].row = number / self.columns;
                room[count].is_first_down = turn.is_first_down;
                count += 1;
            }
        }
        &mut room[..count]
    }

    fn wake(&mut self, column: usize, row: usize, key: f64, is_first_down: bool) {
        let number = row * self.columns + column;
        if key < self.turns[number].key {
            self.turns[number] = Turn { key, is_first_down, ..self.turns[number] };
            self.queue.push(key, number as u32);
        }
    }

    /// Puts a block back, and gives a turn to those around it that may gain.
    fn store(&mut self, &Visit { column, row, ref labels, offers, .. }: &Visit) {
        let width = self.grid.width() as usize;
        let left = column * WIDTH;
        for (y, labels) in (row * HEIGHT..self.grid.height() as usize).zip(&labels[1..=HEIGHT]) {
            let rest = &mut self.labels[y * width + left..(y + 1) * width];
            match rest.first_chunk_mut::<WIDTH>() {
                Some(whole) => whole.copy_from_slice(&labels[1..=WIDTH]),
                None => rest.copy_from_slice(&labels[1..=width - left]),
            }
        }
        let is_top_first = labels[1][WIDTH / 2] <= labels[HEIGHT][WIDTH / 2];
        for (dy, keys) in offers.into_iter().enumerate() {
            for (dx, key) in keys.into_iter().enumerate().filter(|(_, key)| *key < f64::INFINITY) {
                self.wake(column + dx - 1, row + dy - 1, key, if dy == 1 { is_top_first } else { dy == 2 });
            }
        }
    }
}

#[test]
fn every_instruction_set_and_any_number_of_threads_give_the_same_costs() {
    use super::{Corners, HexLayout};
    let mut random = oorandom::Rand32::new(3);
    let mut cost = |cell: Point| match random.rand_range(0..9) {
        0 if !cell.x.is_multiple_of(25) => f64::INFINITY,
        _ => 1.0 + f64::from(random.rand_float()),
    };
    // They are so many that the first batch is shared.
    let sources = Vec::from_iter((0..150).map(|at| Point::new(at % 10 * 25, at / 10 * 25)));
    let limits = crate::search::Limits::none();
    for movement in
        [Movement::Four, Movement::default(), Movement::Eight(Corners::One), Movement::Hex(HexLayout::OddRows)]
    {
        let grid = Grid::from_costs(253, 379, &mut cost).unwrap().with_movement(movement);
        let tariff = Tariff::new(&grid, true, movement.diagonal());
        let field = |isa, threads| Sweeper::new(&grid, &sources, threads).run(isa, tariff, &mut Meter::new(&limits));
        let plain = field(Isa::available()[0], 1).unwrap();
        assert!(plain.0.iter().filter(|cost| cost.is_finite()).count() > 80_000);
        assert!(Isa::available().into_iter().all(|isa| field(isa, 3).as_ref() == Some(&plain)));
    }
}
