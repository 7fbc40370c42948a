//! Presorting: brings all the tiles of a large board near their homes at once.
//!
//! Carrying one tile costs three to five moves a step, and those moves do nothing for the other tiles. While tiles are far
//! from home, the blank can instead wander and make nearly every move count: it slides whichever tile wants to go that way
//! more than the others in its line do. A toll on the cells that it has visited most keeps it covering the whole board.

use super::beam::{Beam, Effect, Guide};
use super::walk::{OFFSETS, Walk, distance, line_of};
use crate::tiles::Size;

/// A tile that wants to go as far as the mean gains about this much.
pub const GAIN: f32 = 1024.0;

pub struct Presorter<'a> {
    pub walk: &'a mut Walk,
    /// A bit for each of [`Move::ALL`](crate::tiles::Move::ALL), by point.
    pub legal_moves: Box<[u8; 1 << 16]>,
    pub tolls: Box<[i32; 1 << 16]>,
    /// For each axis: what a step of a tile's wish counts.
    scales: [i32; 2],
    /// For each axis and the cut after each line: the mean home of the tiles on both sides, at that scale.
    means: [[i32; 256]; 2],
    /// For each axis: how many sixteenths of a tile's wish along the other axis count along this one.
    shears: [i32; 2],
    /// The part of each cell's toll that is not for visits.
    dullness: Vec<i32>,
    /// The Manhattan distance at the last survey.
    surveyed: usize,
}

/// For each cell, the mean of `values` within `radius` along both axes.
fn blurred(mut values: Vec<f32>, size: Size, radius: usize) -> Vec<f32> {
    let [width, height] = [size.width(), size.height()];
    let mut sums = Vec::new();
    for (lines, between, length, step) in [(height, width, width, 1), (width, 1, height, width)] {
        for first in (0..lines).map(|line| line * between) {
            sums.clear();
            sums.push(0.0);
            (0..length).for_each(|at| sums.push(sums[at] + values[first + at * step]));
            for at in 0..length {
                let [low, high] = [at.saturating_sub(radius), length.min(at + radius + 1)];
                values[first + at * step] = (sums[high] - sums[low]) / (high - low) as f32;
            }
        }
    }
    values
}

impl<'a> Presorter<'a> {
    /// The area must be whole.
    pub fn new(walk: &'a mut Walk) -> Self {
        let mut legal_moves: Box<[u8; _]> = bytemuck::zeroed_box();
        for (cell, (at, _)) in walk.tiles().enumerate() {
            legal_moves[usize::from(at)] = walk.area.size().legal_moves(cell);
        }
        // On a narrow board, tiles that go opposite ways get past one another best in lanes.
        let shears = [0, 1].map(|axis| {
            let [across, along] = [axis, 1 - axis].map(|axis| walk.area.length(axis) as i32);
            if along >= 4 * across { 64 / (across - 1) } else { 0 }
        });
        let dullness = vec![0; walk.area.size().cells()];
        let tolls = bytemuck::zeroed_box();
        let mut presorter =
            Self { walk, legal_moves, tolls, scales: [0; 2], means: [[0; _]; 2], shears, dullness, surveyed: 0 };
        presorter.survey();
        presorter
    }

    /// To be called after each layer.
    pub fn steer(beam: &mut Beam<Self>) {
        // A beam has yet to choose among its latest moves, so the toll is for an earlier one.
        const DELAY: usize = 12;
        let undone = |at: u16, step| at.wrapping_sub(OFFSETS[step as usize]);
        let visited = beam.latest_moves().take(DELAY).fold(beam.guide.walk.blank, undone);
        let presorter = &mut beam.guide;
        let cells = presorter.walk.area.size().cells();
        // A wide beam finds its own way out of a sorted patch, unless the board is large.
        let toll = (1.3 / (beam.width as f32).sqrt()).max((cells as f32).sqrt() / 300.0);
        presorter.tolls[usize::from(visited)] += (GAIN * toll) as i32;
        if beam.depth % cells == 1 {
            presorter.survey();
            presorter.exaggerate_means();
            presorter.renew_tolls();
        }
    }

    /// Sets each mean a quarter farther from its cut, which draws the blank to where most tiles have to pass.
    fn exaggerate_means(&mut self) {
        for (means, scale) in self.means.iter_mut().zip(self.scales) {
            (0..).zip(means).for_each(|(cut, mean)| *mean += (*mean - scale * (2 * cut + 1) / 2) / 4);
        }
    }

    /// Blurs and lowers the tolls for visits, so that they steer the blank without barring its best moves, and adds
    /// one for the parts of the board that are more sorted than the rest.
    fn renew_tolls(&mut self) {
        let size = self.walk.area.size();
        let points = || self.walk.tiles().map(|(at, _)| usize::from(at));
        let visits =
            blurred(points().zip(&self.dullness).map(|(at, dull)| (self.tolls[at] - dull) as f32).collect(), size, 1);
        let distances = self.walk.tiles().map(|(at, home)| distance(at, home) as f32).collect();
        let radius = size.width().max(size.height()) / 10;
        let distances = blurred(blurred(distances, size, radius), size, radius);
        let mean = self.surveyed as f32 / size.cells() as f32;
        self.dullness = distances.into_iter().map(|distance| (8.0 * GAIN * mean / (mean + distance)) as i32).collect();
        for ((at, visits), dull) in points().zip(visits).zip(&self.dullness) {
            self.tolls[at] = (0.97 * visits) as i32 + dull;
        }
    }

    /// Brings the scales and the means up to date, and returns the Manhattan distance.
    pub fn survey(&mut self) -> usize {
        let mut sums = [[0; 257]; 2];
        let mut distances = [0; 2];
        for (at, home) in self.walk.tiles() {
            for axis in 0..2 {
                sums[axis][usize::from(line_of(at, axis))] += i64::from(line_of(home, axis));
                distances[axis] += usize::from(line_of(at, axis).abs_diff(line_of(home, axis)));
            }
        }
        self.surveyed = distances[0] + distances[1];
        let mean = |distance: usize| (distance as f32 / self.walk.area.size().cells() as f32).max(0.5);
        for (axis, (means, sums)) in self.means.iter_mut().zip(sums).enumerate() {
            let scale = (GAIN / (mean(distances[axis]) * mean(self.surveyed / 2)).sqrt()).round() as i64;
            self.scales[axis] = scale as i32;
            let tiles = 2 * self.walk.area.length(1 - axis) as i64;
            for (mean, sums) in means.iter_mut().zip(sums.windows(2)) {
                *mean = (scale * (sums[0] + sums[1]) / tiles) as i32;
            }
        }
        self.surveyed
    }

    /// What `step` gains, if the blank is on `blank`.
    #[inline(always)]
    pub fn gain(&self, blank: u16, step: usize) -> i32 {
        let from = blank.wrapping_add(OFFSETS[step % 4]);
        let axis = 1 - step / 2 % 2;
        let home = self.walk.homes[usize::from(from)];
        let wish = |axis: usize, cut: u8| {
            self.scales[axis] * i32::from(line_of(home, axis)) - self.means[axis][usize::from(cut)]
        };
        let mut forward = wish(axis, line_of(blank.min(from), axis));
        if self.shears[axis] > 0 {
            forward += (self.shears[axis] * wish(1 - axis, line_of(from, 1 - axis).saturating_sub(1))) >> 4;
        }
        (if step.is_multiple_of(2) { forward } else { -forward }) - self.tolls[usize::from(from)]
    }
}

/// It changes only the homes and the blank of its walk.
impl Guide for Presorter<'_> {
    fn manhattan(&self) -> u32 {
        self.walk.manhattan()
    }

    #[inline(always)]
    fn legal_moves(&self) -> u8 {
        self.legal_moves[usize::from(self.walk.blank)]
    }

    #[inline(always)]
    fn apply(&mut self, step: usize) {
        let from = self.walk.blank.wrapping_add(OFFSETS[step % 4]);
        self.walk.homes[usize::from(self.walk.blank)] = self.walk.homes[usize::from(from)];
        self.walk.blank = from;
    }

    #[inline(always)]
    fn effect<const STEP: usize>(&mut self) -> Effect {
        let to = self.walk.blank;
        let from = to.wrapping_add(OFFSETS[STEP]);
        let home = self.walk.homes[usize::from(from)];
        let [here, there] = [from, home].map(|point| line_of(point, 1 - STEP / 2));
        let is_homeward = if STEP.is_multiple_of(2) { there > here } else { there < here };
        Effect::new(-self.gain(to, STEP), 1 - 2 * i32::from(is_homeward), home, [from, to])
    }
}
