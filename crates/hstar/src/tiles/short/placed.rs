//! The features of one tile, or of the blank, on one cell.

use super::features::{self, BLANK, ONE_STEP, PLACED, UNIT, Weights};
use crate::tiles::Size;

const OFFSETS: usize = PLACED;
const RIMS: usize = OFFSETS + 2 * 16 * 16;
const REMOTENESS: usize = RIMS + 2 * 25 * 9 * 9;
const BEARINGS: usize = REMOTENESS + 2 * 3 * 8 * 16;
const EDGES: usize = BEARINGS + 2 * 5 * 7 * 7;
const ASPECTS: usize = EDGES + 2 * 13 * 7 * 7 * 3;
/// The first, the second and so on of the steps that a tile has to go along one axis.
const AXIS_STEPS: usize = ASPECTS + 2 * 7 * 16 * 2;
/// Likewise along both together.
const STEPS: usize = AXIS_STEPS + MOST_STEPS;
pub const COUNT: usize = STEPS + MOST_STEPS - PLACED;

/// Steps beyond so many are like the last.
const MOST_STEPS: usize = 24;

pub struct Placed {
    size: [isize; 2],
    here: [isize; 2],
    home: [isize; 2],
    blank_home: [isize; 2],
}

fn between(a: [isize; 2], b: [isize; 2]) -> usize {
    a[0].abs_diff(b[0]) + a[1].abs_diff(b[1])
}

/// `value` among those from `-most` to `most`, counted from 0.
fn class(value: isize, most: isize) -> usize {
    (value.clamp(-most, most) + most) as usize
}

fn classes([x, y]: [isize; 2], most: isize) -> usize {
    class(x, most) + (2 * most as usize + 1) * class(y, most)
}

impl Placed {
    /// Of columns and rows: where it is, where it belongs, and where the blank belongs.
    pub fn new(size: Size, points: [(usize, usize); 3]) -> Self {
        let [here, home, blank_home] = points.map(|(x, y)| [x as isize, y as isize]);
        Self { size: [size.width() as isize, size.height() as isize], here, home, blank_home }
    }

    fn way(&self) -> [isize; 2] {
        [0, 1].map(|axis| self.home[axis] - self.here[axis])
    }

    fn is_blank(&self) -> bool {
        self.home == self.blank_home
    }

    pub fn code(&self) -> u8 {
        let signs = classes(self.way(), 1) as u8;
        match between(self.here, self.home) {
            _ if self.is_blank() => BLANK,
            1 => ONE_STEP + signs / 2,
            _ => signs,
        }
    }

    /// See [`features::pair`].
    pub fn reach(&self) -> u8 {
        let class = |way: isize| way.signum() * [0, 1, 2, 2, 3][way.unsigned_abs().min(4)];
        if self.is_blank() { 0 } else { features::reach(self.way().map(class)) }
    }

    pub fn score(&self, weights: &Weights) -> i32 {
        let distance = if self.is_blank() { 0.0 } else { between(self.here, self.home) as f32 };
        // Before any learning it is the power 1.25, by roots alone, which every machine rounds alike.
        let mut score = (UNIT * distance * distance.sqrt().sqrt()) as i32;
        self.each_feature(|feature| score += features::weight(weights, feature));
        score
    }

    pub fn each_feature(&self, mut found: impl FnMut(usize)) {
        self.surroundings().into_iter().flatten().for_each(&mut found);
        let [x, y] = self.way().map(|way| if self.is_blank() { 0 } else { way.unsigned_abs() });
        for (first, count) in [(AXIS_STEPS, x), (AXIS_STEPS, y), (STEPS, x + y)] {
            (0..count).for_each(|step| found(first + step.min(MOST_STEPS - 1)));
        }
    }

    /// The features that tell where on the board its way lies, none at home. The last six are for each axis in turn.
    pub fn surroundings(&self) -> Option<[usize; 11]> {
        let Self { size, here, home, blank_home } = *self;
        let way = self.way();
        let kind = usize::from(self.is_blank());
        let distance = between(here, home);
        let edge = |at: [isize; 2], axis: usize, most: isize| {
            let after = size[axis] - 1 - at[axis];
            class((most - at[axis].min(after)).max(0) * (at[axis] - after).signum(), most)
        };
        let rim = |at: [isize; 2]| edge(at, 0, 1) + 3 * edge(at, 1, 1);
        let remoteness =
            |which: usize, class: usize| REMOTENESS + ((kind * 3 + which) * 8 + distance.min(7)) * 16 + class.min(15);
        let bearing = |axis: usize| {
            let toward = |from: [isize; 2]| class(blank_home[axis] - from[axis], 3);
            BEARINGS + ((kind * 5 + class(way[axis], 2)) * 7 + toward(here)) * 7 + toward(home)
        };
        let edges = |axis: usize| {
            let along = ((kind * 13 + class(way[axis], 6)) * 7 + edge(here, axis, 3)) * 7 + edge(home, axis, 3);
            EDGES + along * 3 + way[1 - axis].unsigned_abs().min(2)
        };
        let aspect = |axis: usize| {
            let exceeds = |a: isize, b: isize| [3, 6, 11].iter().filter(|&&halves| 2 * a >= halves * b).count();
            let aspect = 3 + exceeds(size[axis], size[1 - axis]) - exceeds(size[1 - axis], size[axis]);
            ASPECTS
                + ((kind * 7 + aspect) * 16 + way[axis].unsigned_abs().min(15)) * 2
                + usize::from(way[1 - axis] == 0)
        };
        (distance > 0).then(|| {
            [
                OFFSETS + (kind * 16 + way[0].unsigned_abs().min(15)) * 16 + way[1].unsigned_abs().min(15),
                RIMS + ((kind * 25 + classes(way, 2)) * 9 + rim(here)) * 9 + rim(home),
                remoteness(0, between(here, blank_home)),
                remoteness(1, between(home, blank_home)),
                remoteness(2, between(home, blank_home) * 16 / (size[0] + size[1] - 1) as usize),
                bearing(0),
                bearing(1),
                edges(0),
                edges(1),
                aspect(0),
                aspect(1),
            ]
        })
    }
}
