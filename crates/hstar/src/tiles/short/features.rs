//! What the beam sees in a board. Each feature has a learned weight, and a board's score is the sum of its weights.
//!
//! No feature depends on the board's size or on the tiles' numbers, so one set of weights serves every shape and goal.
//! A feature is named by its position among the weights.

/// The weight that stands for one move.
pub const UNIT: f32 = 32.0;

/// A *code* tells what is on a cell. Below 9 it has the signs of the way home of its tile, and from [`ONE_STEP`] on
/// which one step takes it there.
pub const BLANK: u8 = 9;
pub const WALL: u8 = 10;
pub const ONE_STEP: u8 = 11;

/// The class of a *cut*, which parts two neighbouring rows or columns, where there is only the board's edge.
pub const EDGE: u8 = 15;

pub const LINES: usize = 2 << 16;
pub const PAIRS: usize = LINES + 3 * 3 * 16 * 16;
pub const PLACED: usize = PAIRS + 2 * 4 * 64 * 64;
/// Two tiles in their home row or column, in the wrong order and not far apart.
pub const CONFLICT: usize = PLACED + super::placed::COUNT;
pub const COUNT: usize = CONFLICT + 1;

/// Each byte is a signed weight.
pub type Weights = [u8; COUNT];

/// As `train.rs` left them. `docs/big-boards.md` has the command.
pub static TRAINED: &Weights = include_bytes!("weights.bin");

#[inline(always)]
pub fn weight(weights: &Weights, feature: usize) -> i32 {
    weights[feature].cast_signed().into()
}

/// Which cells a window of two by two covers: the tiles that are on them now, or the tiles that belong there.
#[derive(Clone, Copy)]
pub enum Side {
    Now = 0,
    Goal = 1,
}

/// `codes` has four bits for each cell: from the lowest, top left, bottom left, top right and bottom right.
#[inline(always)]
pub fn window(side: Side, codes: u16) -> usize {
    (side as usize) << 16 | usize::from(codes)
}

/// 0 if `at` is before `line`, 1 if on it, and 2 if after it.
#[inline(always)]
pub fn side_of(at: usize, line: usize) -> usize {
    usize::from(at >= line) + usize::from(at > line)
}

/// The class of a cut that `crossings` tiles have yet to cross.
pub const fn cut_class(crossings: usize) -> u8 {
    (match crossings {
        0..=8 => crossings,
        9..=16 => 9 + (crossings - 9) / 4,
        17..=24 => 11,
        25..=36 => 12,
        37..=60 => 13,
        _ => 14,
    }) as u8
}

/// A row or a column: on which side of it the blank belongs and is (0, 1 or 2), and the classes of its two cuts.
#[inline(always)]
pub fn line(blank_home: usize, blank: usize, cuts: [u8; 2]) -> usize {
    ((blank_home * 3 + blank) * 16 + usize::from(cuts[0])) * 16 + usize::from(cuts[1])
}

/// A tile of the *reach* `own` that has one of the reach `other` beside it, in the direction of one of the four moves.
///
/// A reach tells how far a tile has to go along each axis, in seven classes. It is 0 for the blank and for a wall.
#[inline(always)]
pub fn pair(side: Side, direction: usize, own: u8, other: u8) -> usize {
    PAIRS + ((side as usize * 4 + direction) * 64 + usize::from(own % 64)) * 64 + usize::from(other % 64)
}

/// `classes` are from -3 to 3.
pub fn reach(classes: [isize; 2]) -> u8 {
    (25 + classes[0] + 7 * classes[1]) as u8
}
