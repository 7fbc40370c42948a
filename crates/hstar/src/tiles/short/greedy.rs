//! Presorting without a beam, for when there is time for little more than making the moves.

use super::presort::{GAIN, Presorter};
use super::walk::{OFFSETS, Walk};
use crate::search::{Budget, Pause};
use crate::tiles::Move;

/// About the moves that construction takes for each step of Manhattan distance.
const CARRYING: usize = 5;
/// The sum for a plan must not overflow.
const MOST_TOLL: f32 = (1 << 27) as f32;

impl Walk {
    /// Presorts for as long as that is cheaper than carrying, looking `lookahead` moves ahead. The area must be whole.
    pub fn presort(&mut self, lookahead: usize, budget: &Budget) -> Result<(), Pause> {
        let size = self.area.size();
        let mut presorter = Presorter::new(self);
        // The toll for a visit, and how many moves of a plan are made.
        let (toll, commit) = match lookahead {
            1 => (1.2 * GAIN, 1),
            2 => (0.7 * GAIN, 1),
            _ => (0.5 * GAIN, lookahead.div_ceil(2)),
        };
        // Where presorting has gained the most, counting [`CARRYING`] for each step that is left.
        let mut best = (usize::MAX, 0);
        let mut back = 0;
        let mut before = 0;
        loop {
            let distance = presorter.survey();
            let done = presorter.walk.moves.len();
            let total = done + CARRYING * distance;
            if total < best.0 {
                best = (total, done);
            } else if done > best.1 + 2 * size.cells() {
                break;
            }
            // Gains grow as the tiles come nearer home, and the old tolls must keep their weight beside them.
            let growth = std::mem::replace(&mut before, distance) as f32 / distance.max(size.cells()) as f32;
            for (at, _) in presorter.walk.tiles() {
                let toll = &mut presorter.tolls[usize::from(at)];
                *toll = (*toll as f32 * growth.max(1.0)).min(MOST_TOLL) as i32;
            }
            for plans in 0..size.cells().div_ceil(commit) {
                if plans & (4095 >> lookahead) == 0 {
                    presorter.walk.check(budget)?;
                }
                let (_, plan) = presorter.best_moves(presorter.walk.blank, back, lookahead);
                for step in (0..commit).map(|ahead| Move::ALL[plan as usize >> (2 * ahead) & 3]) {
                    presorter.walk.apply(step);
                    presorter.tolls[usize::from(presorter.walk.blank)] += toll as i32;
                    back = 1 << step.opposite() as u8;
                }
            }
        }
        for step in self.moves.split_off(best.1).into_iter().rev() {
            self.apply(step.opposite());
        }
        self.moves.truncate(best.1);
        Ok(())
    }
}

impl Presorter<'_> {
    /// The most that `depth` moves gain, none of `barred` first, and those moves with the first in the lowest two bits.
    #[inline(always)]
    fn best_moves(&mut self, blank: u16, barred: u8, depth: usize) -> (i32, u32) {
        if depth == 1 { self.last_move(blank, barred) } else { self.look_ahead(blank, barred, depth) }
    }

    fn look_ahead(&mut self, blank: u16, barred: u8, depth: usize) -> (i32, u32) {
        let mut best = i64::MIN;
        let legal = self.legal_moves[usize::from(blank)] & !barred;
        for step in (0..4).filter(|step| legal >> step & 1 == 1) {
            let gain = self.gain(blank, step);
            let from = blank.wrapping_add(OFFSETS[step]);
            let home = self.walk.homes[usize::from(from)];
            self.walk.homes[usize::from(blank)] = home;
            let (more, later) = self.best_moves(from, 1 << (step ^ 1), depth - 1);
            self.walk.homes[usize::from(from)] = home;
            best = best.max(i64::from(gain + more) << 32 | i64::from(later << 2 | step as u32));
        }
        ((best >> 32) as i32, best as u32)
    }

    /// The best single move, found without a branch, since this is the innermost loop.
    #[inline(always)]
    fn last_move(&self, blank: u16, barred: u8) -> (i32, u32) {
        let legal = self.legal_moves[usize::from(blank)] & !barred;
        let rate =
            |step: usize| if legal >> step & 1 == 1 { self.gain(blank, step) << 2 | step as i32 } else { i32::MIN };
        let best = rate(0).max(rate(1)).max(rate(2)).max(rate(3));
        (best >> 2, best as u32 & 3)
    }
}
