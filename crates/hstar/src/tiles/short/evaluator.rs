//! The beam's learned evaluation function, computed incrementally: it scores a move by the change in the board's features.
//!
//! A *spot* is a cell of the board with a wall around it, with the row in the high byte and the column in the low.

use bytemuck::Zeroable;

use super::beam::{Effect, Guide};
use super::features::{self, BLANK, CONFLICT, EDGE, LINES, Side, WALL, Weights};
use super::placed::Placed;
use super::walk::{OFFSETS, line_of, point};
use crate::tiles::{Board, Size};

/// The longest side of a board that can be evaluated. A conflict's range then never runs on into the next line.
pub const MAX_SIDE: usize = 255 - CONFLICT_RANGE;
/// Tiles of one line that are farther apart than this are in no conflict.
pub const CONFLICT_RANGE: usize = 8;

/// So many tiles on spots are remembered. A beam is busy with few at a time, however large the board.
const REMEMBERED: usize = 1 << 13;
/// Room for every spot, and to read past the last.
const SPOTS: usize = (1 << 16) + 1024;

/// What a [`Placed`] comes to.
#[derive(Clone, Copy, Zeroable)]
struct Remembered {
    /// The home, then the spot.
    key: u32,
    /// Only differences count, so it may wrap.
    score: i16,
    code: u8,
    reach: u8,
}

/// What is known of each spot.
#[derive(Zeroable)]
struct Planes {
    homes: [u16; SPOTS],
    /// For each side.
    codes: [[u8; SPOTS]; 2],
    reaches: [[u8; SPOTS]; 2],
    /// For each axis: if the tile is in its home column or row, where along that its home is. See [`along`].
    places: [[u8; SPOTS]; 2],
    /// For each axis, how many tiles have yet to cross the cut before each line.
    crossings: [[u16; 256]; 2],
    remembered: [Remembered; REMEMBERED],
}

pub struct Evaluator<'a> {
    weights: &'a Weights,
    size: Size,
    blank_home: u16,
    blank: u16,
    planes: Box<Planes>,
    /// For each spot of the board's rows: the score of a blank that is there, and its legal moves.
    blanks: Vec<(i16, u8)>,
}

/// What the board's edge has for its count of crossings.
const NO_CUT: u16 = u16::MAX;

/// By one more than the count.
const CUT_CLASSES: [u8; 64] = {
    let mut classes = [EDGE; 64];
    let mut crossings = 0;
    while crossings < 63 {
        classes[crossings + 1] = features::cut_class(crossings);
        crossings += 1;
    }
    classes
};

fn spot(size: Size, cell: usize) -> u16 {
    let (x, y) = size.position(cell);
    point(x + 1, y + 1)
}

/// A spot's position in [`Planes::places`], where columns lie as rows.
#[inline(always)]
fn along(spot: u16, axis: usize) -> usize {
    CONFLICT_RANGE + usize::from(if axis == 0 { spot.swap_bytes() } else { spot })
}

impl<'a> Evaluator<'a> {
    pub fn bytes(size: Size) -> u64 {
        (size_of::<Planes>() + size_of::<[(i16, u8); 256]>() * (size.height() + 1)) as u64
    }

    pub fn new(weights: &'a Weights, board: &Board, goal: &Board) -> Self {
        let size = goal.size();
        assert!(size.width().max(size.height()) <= MAX_SIDE);
        let blank = spot(size, board.blank());
        let blank_home = spot(size, goal.blank());
        let blanks = vec![(0, 0); (size.height() + 1) << 8];
        let mut evaluator = Self { weights, size, blank_home, blank, planes: bytemuck::zeroed_box(), blanks };
        for codes in &mut evaluator.planes.codes {
            (0..size.height() + 2).for_each(|row| codes[row << 8..][..size.width() + 2].fill(WALL));
        }
        for (cell, home) in board.homes(goal).into_iter().enumerate() {
            let at = spot(size, cell);
            let home = spot(size, home);
            let score = evaluator.placed(blank_home, at).score(weights) as i16;
            evaluator.blanks[usize::from(at)] = (score, size.legal_moves(cell));
            evaluator.put(home, at);
            for (axis, crossings) in evaluator.planes.crossings.iter_mut().enumerate().filter(|_| at != blank) {
                let [a, b] = [at, home].map(|spot| usize::from(line_of(spot, axis)));
                crossings[a.min(b) + 1..a.max(b) + 1].iter_mut().for_each(|count| *count += 1);
            }
        }
        evaluator.vacate(blank);
        for (crossings, lines) in evaluator.planes.crossings.iter_mut().zip([size.width(), size.height()]) {
            crossings[1] = NO_CUT;
            crossings[lines + 1] = NO_CUT;
        }
        evaluator
    }

    fn placed(&self, home: u16, spot: u16) -> Placed {
        let position = |spot: u16| (usize::from(line_of(spot, 0) - 1), usize::from(line_of(spot, 1) - 1));
        Placed::new(self.size, [spot, home, self.blank_home].map(position))
    }

    #[inline(always)]
    fn recall(&mut self, home: u16, spot: u16) -> Remembered {
        let key = u32::from(home) << 16 | u32::from(spot);
        let slot = (key.wrapping_mul(0x9e37_79b1) >> (32 - REMEMBERED.ilog2())) as usize;
        if self.planes.remembered[slot].key != key {
            self.remember(slot, key);
        }
        self.planes.remembered[slot]
    }

    #[cold]
    fn remember(&mut self, slot: usize, key: u32) {
        let placed = self.placed((key >> 16) as u16, key as u16);
        let score = placed.score(self.weights) as i16;
        self.planes.remembered[slot] = Remembered { key, score, code: placed.code(), reach: placed.reach() };
    }

    #[inline(always)]
    fn put(&mut self, home: u16, spot: u16) {
        let Remembered { code, reach, .. } = self.recall(home, spot);
        let planes = &mut *self.planes;
        planes.homes[usize::from(spot)] = home;
        for (side, at) in [(Side::Now, spot), (Side::Goal, home)] {
            planes.codes[side as usize][usize::from(at)] = code;
            planes.reaches[side as usize][usize::from(at)] = reach;
        }
        for axis in 0..2 {
            let is_in_line = line_of(home, axis) == line_of(spot, axis);
            planes.places[axis][along(spot, axis)] = u8::from(is_in_line) * line_of(home, 1 - axis);
        }
    }

    #[inline(always)]
    fn vacate(&mut self, spot: u16) {
        self.blank = spot;
        self.planes.codes[Side::Now as usize][usize::from(spot)] = BLANK;
        self.planes.reaches[Side::Now as usize][usize::from(spot)] = 0;
        (0..2).for_each(|axis| self.planes.places[axis][along(spot, axis)] = 0);
    }

    #[inline(always)]
    fn slide(&self, step: usize) -> Slide {
        let axis = 1 - step / 2 % 2;
        let is_forward = step % 2 == 1;
        let from = self.blank.wrapping_add(OFFSETS[step % 4]);
        let home = self.planes.homes[usize::from(from)];
        let cut = line_of(self.blank, axis).wrapping_add(u8::from(is_forward));
        let distance = 2 * i16::from((line_of(home, axis) >= cut) == is_forward) - 1;
        Slide { axis, from, home, cut: cut.into(), distance }
    }

    /// Tells `changed` of each feature that `step` would add or take away, and how many times.
    #[cfg(any(test, feature = "training"))]
    pub fn each_change(&mut self, step: usize, mut changed: impl FnMut(usize, i32)) {
        let slide @ Slide { from, home, .. } = self.slide(step);
        for (home, before, after) in [(home, from, self.blank), (self.blank_home, self.blank, from)] {
            self.placed(home, before).each_feature(|feature| changed(feature, -1));
            self.placed(home, after).each_feature(|feature| changed(feature, 1));
        }
        let tile = [from, self.blank].map(|spot| self.recall(home, spot));
        let each = [Self::neighbourly::<0>, Self::neighbourly::<1>, Self::neighbourly::<2>, Self::neighbourly::<3>];
        each[step](self, slide, tile, &mut changed);
    }

    /// Likewise, for the features of several tiles. `tile` is the one that slides, before and after.
    #[inline(always)]
    fn neighbourly<const STEP: usize>(
        &self,
        slide: Slide,
        tile: [Remembered; 2],
        changed: &mut impl FnMut(usize, i32),
    ) {
        let Slide { axis, from, home, .. } = slide;
        let changes = tile.map(|tile| u32::from(tile.code ^ BLANK));
        let (corner, [first, second]) =
            if STEP.is_multiple_of(2) { (from, changes) } else { (self.blank, [changes[1], changes[0]]) };
        if axis == 0 {
            self.windows::<4, 3>(Side::Now, corner, [0, first << 8 | second << 16, 0], changed);
        } else {
            self.windows::<3, 4>(Side::Now, corner, [0, first << 8, second << 8, 0], changed);
        }
        self.windows::<3, 3>(Side::Goal, home, [0, (first ^ second) << 8, 0], changed);
        self.pairs::<STEP>(slide, tile.map(|tile| tile.reach), changed);
        self.lines::<STEP>(slide, changed);
        changed(CONFLICT, self.conflicts_by_crossing(slide) + self.conflicts_by_range(slide));
    }

    /// The windows in `W` by `H` codes, when the rows are xored with `changes`. `spot` is second in the second.
    #[inline(always)]
    fn windows<const W: usize, const H: usize>(
        &self,
        side: Side,
        spot: u16,
        changes: [u32; H],
        changed: &mut impl FnMut(usize, i32),
    ) {
        let codes = &self.planes.codes[side as usize][usize::from(spot.wrapping_sub(0x101))..];
        let row = |y: usize| u32::from_le_bytes(*codes[y << 8..].first_chunk().expect("there is room"));
        for y in 1..H {
            let before = row(y - 1) | row(y) << 4;
            let after = before ^ (changes[y - 1] | changes[y] << 4);
            for x in 0..W - 1 {
                changed(features::window(side, (before >> (8 * x)) as u16), -1);
                changed(features::window(side, (after >> (8 * x)) as u16), 1);
            }
        }
    }

    #[inline(always)]
    fn pairs<const STEP: usize>(&self, slide: Slide, [before, after]: [u8; 2], changed: &mut impl FnMut(usize, i32)) {
        for (direction, offset) in OFFSETS.into_iter().enumerate() {
            let mut pair = |side: Side, spot: u16, own: u8, times: i32| {
                let other = self.planes.reaches[side as usize][usize::from(spot.wrapping_add(offset))];
                changed(features::pair(side, direction, own, other), times);
            };
            if direction != STEP ^ 1 {
                pair(Side::Now, slide.from, before, -1);
            }
            if direction != STEP {
                pair(Side::Now, self.blank, after, 1);
            }
            pair(Side::Goal, slide.home, before, -1);
            pair(Side::Goal, slide.home, after, 1);
        }
    }

    /// The lines on both sides of the cut that the blank crosses.
    #[inline(always)]
    fn lines<const STEP: usize>(&self, Slide { axis, cut, distance, .. }: Slide, changed: &mut impl FnMut(usize, i32)) {
        let count = |cut: usize| self.planes.crossings[axis][cut % 256];
        let class = |count: u16| CUT_CLASSES[usize::from(count.wrapping_add(1).min(63))] % 16;
        let low = class(count(cut.wrapping_sub(1)));
        let high = class(count(cut + 1));
        let end = usize::from(line_of(self.blank_home, axis));
        let mut both = |is_high: usize, middle: u8, times: i32| {
            let feature = |line: usize, blank, cuts| LINES + features::line(features::side_of(end, line), blank, cuts);
            changed(feature(cut.wrapping_sub(1), 1 + is_high, [low, middle]), times);
            changed(feature(cut, is_high, [middle, high]), times);
        };
        both(1 - STEP % 2, class(count(cut)), -1);
        both(STEP % 2, class(count(cut).wrapping_add_signed(distance)), 1);
    }

    /// The conflicts that the tile gains by entering its home line, or loses by leaving it.
    #[inline(always)]
    fn conflicts_by_crossing(&self, Slide { axis, from, home, cut, distance }: Slide) -> i32 {
        const ONES: u64 = u64::MAX / 255;
        const HIGH: u64 = ONES << 7;
        let line = line_of(home, axis);
        if cut.wrapping_sub(line.into()) > 1 {
            return 0;
        }
        let first = usize::from(line) << 8 | usize::from(line_of(from, 1 - axis));
        let [earlier, later] = [first, first + CONFLICT_RANGE + 1]
            .map(|first| u64::from_le_bytes(*self.planes.places[axis][first..].first_chunk().expect("there is room")));
        // Byte by byte.
        let less = |a: u64, b: u64| (!a & b | !(a ^ b) & !((a | HIGH) - (b & !HIGH))) & HIGH;
        let own = ONES * u64::from(line_of(home, 1 - axis));
        let count = (less(own, earlier) | (less(later, own) & less(0, later)) >> 1).count_ones() as i32;
        count * -i32::from(distance)
    }

    /// Those that come into range or go out of it as the tile slides along its home line.
    #[inline(always)]
    fn conflicts_by_range(&self, Slide { axis, from, home, .. }: Slide) -> i32 {
        let is_short = [self.size.width(), self.size.height()][axis] <= CONFLICT_RANGE + 1;
        if is_short || line_of(home, 1 - axis) != line_of(from, 1 - axis) {
            return 0;
        }
        let places = &self.planes.places[1 - axis];
        let own = line_of(home, axis);
        let low = along(from.min(self.blank), 1 - axis);
        let before = places[low - CONFLICT_RANGE] > own;
        let after = (1..own).contains(&places[low + 1 + CONFLICT_RANGE]);
        (i32::from(after) - i32::from(before)) * if from < self.blank { 1 } else { -1 }
    }
}

impl Guide for Evaluator<'_> {
    fn manhattan(&self) -> u32 {
        let cuts = self.planes.crossings.as_flattened().iter().filter(|&&count| count != NO_CUT);
        cuts.map(|&count| u32::from(count)).sum()
    }

    #[inline(always)]
    fn legal_moves(&self) -> u8 {
        self.blanks[usize::from(self.blank)].1
    }

    #[inline(always)]
    fn apply(&mut self, step: usize) {
        let Slide { axis, from, home, cut, distance } = self.slide(step);
        let crossings = &mut self.planes.crossings[axis][cut];
        *crossings = crossings.wrapping_add_signed(distance);
        self.put(home, self.blank);
        self.vacate(from);
    }

    #[inline(always)]
    fn effect<const STEP: usize>(&mut self) -> Effect {
        let slide @ Slide { from, home, distance, .. } = self.slide(STEP);
        let before = self.recall(home, from);
        let after = self.recall(home, self.blank);
        let blank = |spot: u16| i32::from(self.blanks[usize::from(spot)].0);
        let mut score = i32::from(after.score.wrapping_sub(before.score)) + blank(from) - blank(self.blank);
        let mut add = |feature: usize, times: i32| score += times * features::weight(self.weights, feature);
        self.neighbourly::<STEP>(slide, [before, after], &mut add);
        Effect::new(score, distance.into(), home, [from, self.blank])
    }
}

/// A move of the blank along `axis`, which slides a tile across the cut before the line `cut`.
#[derive(Clone, Copy)]
struct Slide {
    axis: usize,
    from: u16,
    home: u16,
    cut: usize,
    /// The change in the tile's distance from home.
    distance: i16,
}
