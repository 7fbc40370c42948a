//! Finds the jump points that a cell leads to.

use super::turns::{Turns, ends_ray, turns};
use crate::grid::bits::Bits;
use crate::grid::edit::Area;
use crate::grid::movement::{DIAGONAL, Directions, Legs, STRAIGHT};
use crate::grid::{Direction, Grid, Movement, Point};

/// Bit maps for finding jump points. They are made from the walls in one pass, and updated in place after an edit.
#[derive(Clone)]
pub struct Scanner {
    /// The walls, and the cells where a ray ends.
    stops: Bits,
    /// For each cell, a bit for each ray that ends at a jump point and not at a wall, so that most are never scanned.
    /// The upper bits are the sweeps that may go on with no wall beside them.
    hints: Vec<u8>,
    turns: &'static Turns,
}

/// Each of the lowest eight bits in a byte of its own.
#[inline(always)]
fn spread(bits: u64) -> u64 {
    const ONES: u64 = 0x0101_0101_0101_0101;
    let in_place = ((bits & 0xff) * ONES) & 0x8040_2010_0804_0201;
    ((in_place + 0x7f * ONES) >> 7) & ONES
}

/// The rays that go out from a sweep, and the sweep's bit in the hints.
#[inline(always)]
fn parts(movement: Movement, sweep: Direction) -> ([Direction; 2], u8) {
    match movement {
        Movement::Four => ([Direction::Left, Direction::Right], sweep.bit() << 4),
        Movement::Eight(_) | Movement::Hex(_) => (sweep.parts(), sweep.bit()),
    }
}

/// With four directions, only the horizontal ones.
fn rays(movement: Movement) -> &'static [Direction] {
    &Direction::ALL[if movement == Movement::Four { 2 } else { 0 }..4]
}

impl Scanner {
    pub fn new(grid: &Grid) -> Self {
        let movement = grid.movement();
        let stops = grid.walls.marked(&grid.frame, |walls| ends_ray(movement, walls));
        let mut scanner = Self { stops, hints: vec![0; grid.cells() + 8], turns: turns(movement) };
        for y in 0..grid.height() {
            for cell in (0..grid.width()).step_by(8).map(|x| Point { x, y }) {
                let bytes = sweep_hints(grid, cell).to_le_bytes();
                scanner.hints[grid.index(cell) as usize..][..8].copy_from_slice(&bytes);
            }
        }
        rays(movement).iter().for_each(|&ray| scanner.hint_rays(grid, ray));
        scanner
    }

    /// Walks back from each jump point to the stop before it.
    fn hint_rays(&mut self, grid: &Grid, ray: Direction) {
        let last = Point::new(grid.width() - 1, grid.height() - 1);
        let back = grid.index_shift(ray.opposite());
        let (lines, length) = if ray.offset().0 == 0 { (last.x, last.y) } else { (last.y, last.x) };
        for line in 0..=lines {
            let along = if matches!(ray, Direction::Up | Direction::Left) { length } else { 0 };
            let first = if ray.offset().0 == 0 { Point::new(line, along) } else { Point::new(along, line) };
            let bit = grid.frame.bit(ray, first);
            for from in (0..=length as usize).step_by(Bits::WORD) {
                let within = (1 << Bits::WORD.min(length as usize + 1 - from)) - 1;
                let mut jump_points = self.stops.word(bit + from) & !grid.walls.word(bit + from) & within;
                while jump_points != 0 {
                    let at = from + jump_points.trailing_zeros() as usize;
                    let mut index = grid.index(first.moved(ray, at as u32)) as usize;
                    for _ in 0..self.stops.distance_to_previous(bit + at).min(at) {
                        index = index.wrapping_add_signed(back);
                        self.hints[index] |= ray.bit();
                    }
                    jump_points &= jump_points - 1;
                }
            }
        }
    }

    /// Updates the bit maps after walls have come or gone within `area` of `grid`.
    pub fn after_change(&mut self, grid: &Grid, area: Area) {
        let area = area.and_rim(grid);
        self.stops.mark_again(&grid.walls, &grid.frame, area, |walls| ends_ray(grid.movement(), walls));
        let (width, firsts) = area.lines(Direction::Right);
        for first in firsts {
            let row = &mut self.hints[grid.index(first) as usize..][..width as usize];
            for (hints, x) in row.chunks_mut(8).zip((first.x..).step_by(8)) {
                let sweeps = sweep_hints(grid, Point { x, ..first }).to_le_bytes();
                hints.iter_mut().zip(sweeps).for_each(|(hint, sweeps)| *hint = *hint & 0xf | sweeps);
            }
        }
        for &ray in rays(grid.movement()) {
            let (length, lasts) = area.lines(ray.opposite());
            lasts.for_each(|last| self.hint_ray_again(grid, ray, last, length));
        }
    }

    /// Walks back from `last` against `ray`, through `length` cells and then for as long as hints change.
    #[inline]
    fn hint_ray_again(&mut self, grid: &Grid, ray: Direction, last: Point, length: u32) {
        let on_map = match ray {
            Direction::Up => grid.height() - last.y,
            Direction::Down => last.y + 1,
            Direction::Left => grid.width() - last.x,
            _ => last.x + 1,
        } as usize;
        let bit = grid.frame.bit(ray, last);
        let back = grid.index_shift(ray.opposite());
        let mut index = grid.index(last) as usize;
        let mut done = 0;
        while done < on_map {
            let next_stop = bit - done + self.stops.distance_to_next(bit - done);
            let hint = if grid.walls.has(next_stop) { 0 } else { ray.bit() };
            // The cells back to the stop before share that one, but past the area they may have it already.
            let count = self.stops.distance_to_previous(bit - done + 1).min(on_map - done);
            for at in done..done + count {
                let old = self.hints[index];
                if at >= length as usize && old & ray.bit() == hint {
                    return;
                }
                self.hints[index] = old & !ray.bit() | hint;
                index = index.wrapping_add_signed(back);
            }
            done += count;
        }
    }

    /// A bit for each step to take from `cell` after `arrival`.
    #[inline(always)]
    pub fn steps(&self, grid: &Grid, cell: Point, arrival: u8) -> u8 {
        self.turns[usize::from(arrival)][grid.around(cell).0]
    }

    /// A bit for each direction by which a jump can end at `cell`.
    pub fn arrivals(&self, grid: &Grid, cell: Point) -> u8 {
        let movement = grid.movement();
        let around = grid.around(cell);
        let ends_here = |&arrival: &Direction| match movement {
            _ if arrival.is_diagonal() => arrival.opposite().parts().iter().any(|side| !around.is_free(side.offset())),
            Movement::Four if arrival.offset().0 == 0 => false,
            _ => self.stops.has(grid.frame.bit(arrival, cell)),
        };
        let arrivals = movement.steps(around).map(Direction::opposite).filter(ends_here);
        if around.0 != 0 && around.is_free((0, 0)) { arrivals.map(Direction::bit).sum() } else { 0 }
    }

    /// Passes each jump point that `steps` from a cell lead to, with the length and the last direction of the way there.
    /// `movement` is the grid's.
    #[inline(always)]
    pub fn scan(
        &self,
        grid: &Grid,
        movement: Movement,
        from: Point,
        steps: u8,
        mut found: impl FnMut(Point, u64, Direction),
    ) -> Swept {
        let origin = grid.index(from) as usize;
        let (sweeps, sweep_length) = if movement == Movement::Four { (0b11, STRAIGHT) } else { (0xf0, DIAGONAL) };
        let end_of = |cell: Point, ray: Direction| self.stops.distance_to_next(grid.frame.bit(ray, cell)) as u32;
        for ray in Directions(steps & !sweeps & self.hints[origin]) {
            let length = end_of(from, ray);
            found(from.moved(ray, length), u64::from(length) * STRAIGHT, ray);
        }
        let mut swept = [0; 4];
        for sweep in Directions(steps & sweeps) {
            let (rays, goes_on) = parts(movement, sweep);
            let shift = grid.index_shift(sweep);
            let mut index = origin;
            let mut hint = self.hints[origin];
            let mut made = 0;
            while hint & goes_on != 0 {
                // Which rays are fruitful is hard to predict, so up to 32 steps are noted without a branch on it.
                let before = made;
                let mut fruitful = 0u64;
                let mut weight = 1u64;
                while hint & goes_on != 0 && weight != 0 {
                    index = index.wrapping_add_signed(shift);
                    hint = self.hints[index];
                    fruitful += weight * u64::from(NOTES[sweep as usize][usize::from(hint & 0xf)]);
                    made += 1;
                    weight <<= 2;
                }
                while fruitful != 0 {
                    let note = fruitful.trailing_zeros();
                    let steps = before + 1 + note / 2;
                    let ray = rays[note as usize % 2];
                    let turn = from.moved(sweep, steps);
                    let length = end_of(turn, ray);
                    found(turn.moved(ray, length), u64::from(steps) * sweep_length + u64::from(length) * STRAIGHT, ray);
                    fruitful &= fruitful - 1;
                }
            }
            // Past a corner, the sweep itself may have to turn.
            if movement.cuts_corners() && grid.steps(from.moved(sweep, made)).0 & sweep.bit() != 0 {
                made += 1;
                found(from.moved(sweep, made), u64::from(made) * DIAGONAL, sweep);
            }
            swept[sweep as usize % 4] = made;
        }
        Swept(swept)
    }

    /// Whether a sweep with no wall beside it, and then a ray, lead from one cell to the other.
    #[inline(always)]
    pub fn is_clear(&self, grid: &Grid, movement: Movement, from: Point, to: Point) -> bool {
        let legs = movement.legs(from, to);
        let (sweep, steps) = legs.sweep;
        let goes_on = |step| self.hints[grid.index(from.moved(sweep, step)) as usize] & parts(movement, sweep).1 != 0;
        is_ray_clear(grid, from, &legs) && (0..steps).all(goes_on)
    }
}

/// How many steps each sweep of a scan made, by direction.
#[derive(Clone, Copy, Default)]
pub struct Swept([u32; 4]);

impl Swept {
    /// Whether the scan from one cell came to the other, or would have if no jump point had ended its ray.
    #[inline(always)]
    pub fn passes(&self, grid: &Grid, movement: Movement, from: Point, to: Point) -> bool {
        let legs = movement.legs(from, to);
        legs.sweep.1 <= self.0[legs.sweep.0 as usize % 4] && is_ray_clear(grid, from, &legs)
    }
}

#[inline(always)]
fn is_ray_clear(grid: &Grid, from: Point, &Legs { sweep: (sweep, steps), ray: (ray, rest) }: &Legs) -> bool {
    grid.walls.distance_to_next(grid.frame.bit(ray, from.moved(sweep, steps))) > rest as usize
}

/// For each sweep and the rays of a hint: a bit for each of that sweep's two rays.
static NOTES: [[u8; 16]; 8] = {
    let mut notes = [[0; 16]; 8];
    let mut at = 0;
    while at < 8 * 16 {
        let sweep = Direction::ALL[at / 16];
        let hint = at as u8 % 16;
        let rays = if sweep.is_diagonal() { sweep.parts() } else { [Direction::Left, Direction::Right] };
        notes[at / 16][at % 16] = (hint >> rays[0] as u8 & 1) | (hint >> rays[1] as u8 & 1) << 1;
        at += 1;
    }
    notes
};

/// The upper bits of the hints of eight cells of a row, a byte each.
#[inline(always)]
fn sweep_hints(grid: &Grid, first: Point) -> u64 {
    let bit = grid.frame.bit(Direction::Right, first);
    let is_free = |step| !grid.walls.word(bit.wrapping_add_signed(grid.frame.shift(Direction::Right, step)));
    match grid.movement() {
        Movement::Four => spread(is_free(Direction::Up)) << 4 | spread(is_free(Direction::Down)) << 5,
        Movement::Eight(_) | Movement::Hex(_) => {
            let goes_on = |&sweep: &Direction| {
                spread(is_free(sweep) & is_free(sweep.parts()[0]) & is_free(sweep.parts()[1])) << sweep as u8
            };
            Direction::ALL[4..].iter().map(goes_on).sum()
        }
    }
}
