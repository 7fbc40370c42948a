//! One try at a puzzle, with a given effort: presorting if the tiles are far from home, then beam search with the
//! learned weights, and construction wherever that stalls.

use super::beam::{self, Beam, BeamResult, Guide};
use super::evaluator::{Evaluator, MAX_SIDE};
use super::features::{TRAINED, UNIT};
use super::pace::Pace;
use super::presort::{GAIN, Presorter};
use super::stretch::{drop_undone, reverse};
use super::walk::Walk;
use crate::search::{Budget, Pause, Stats};
use crate::simd::Isa;
use crate::tiles::{Board, Metric, Move};

/// About the moves for each step of Manhattan distance: while presorting, and afterwards on a large board.
const MOVES_FOR_STEP: [f64; 2] = [1.5, 2.5];

pub const LEAST_WIDTH: usize = 8;

#[derive(Clone, Copy, Debug)]
pub enum Presort {
    None,
    /// Looking so many moves ahead.
    Greedy(usize),
    /// Of this width.
    Beam(usize),
}

#[derive(Clone, Copy)]
pub struct Attempt {
    /// What the beams try to keep low. All other lengths here are in single steps.
    pub metric: Metric,
    pub presort: Presort,
    /// Of the beam, or 0 for construction alone.
    pub width: usize,
    /// Whether to go from the goal to the board, which gives another solution.
    pub is_backward: bool,
    /// Whether the beam narrows when it would otherwise end after the time limit.
    pub hurries: bool,
    /// Only a solution with fewer moves is wanted.
    pub beat: usize,
    /// The bytes that it may use.
    pub memory: u64,
    pub isa: Isa,
}

type Found = Result<Option<Vec<Move>>, Pause>;

impl Attempt {
    /// Finds a solution for any solvable board, unless it is too long.
    pub fn solve(self, board: &Board, goal: &Board, budget: &Budget, stats: &mut Stats) -> Found {
        self.directed(board, goal, |board, goal| {
            // A growing vector may be in memory twice, beside the best solution so far.
            let mut walk = Walk::new(board, goal, usize::try_from(self.memory / 4).unwrap_or(usize::MAX));
            match self.presort {
                Presort::None => {}
                Presort::Greedy(lookahead) => walk.presort(lookahead, budget)?,
                Presort::Beam(width) => {
                    Self { width, ..self }.presort(&mut walk, near(board.size().cells()), budget, stats)?
                }
            }
            if self.width > 0 && !self.search_and_construct(&mut walk, budget, stats)? {
                return Ok(None);
            }
            walk.finish(budget)?;
            drop_undone(&mut walk.moves);
            Ok(Some(walk.moves).filter(|moves| moves.len() < self.beat))
        })
    }

    /// Lets them take turns until at most two lines are left each way. Returns false if it cannot beat its length.
    fn search_and_construct(self, walk: &mut Walk, budget: &Budget, stats: &mut Stats) -> Result<bool, Pause> {
        let mut nearest = u32::MAX;
        let mut width = self.width;
        while walk.area.longest_side() > 2 && !walk.is_solved() {
            if walk.area.longest_side() <= MAX_SIDE {
                let (board, goal) = walk.rest();
                let done = walk.moves.len();
                let memory = self.memory.saturating_sub(Walk::BYTES + 4 * done as u64);
                let rest = Self { width, beat: self.beat.saturating_sub(done), memory, ..self };
                let narrower = (width / 2).max(self.width.min(LEAST_WIDTH));
                match rest.search(&board, &goal, budget, stats)? {
                    BeamResult::Solved(moves) => walk.apply_all(moves),
                    BeamResult::Stalled(moves, distance) if distance < nearest => {
                        walk.apply_all(moves);
                        nearest = distance;
                        width = self.width;
                    }
                    // It only took the blank back from where construction has work for it.
                    BeamResult::Stalled(..) => width = narrower,
                    BeamResult::Beaten if done == 0 && self.beat < usize::MAX => return Ok(false),
                    // A narrow beam may also run out of boards that it has not seen.
                    BeamResult::Beaten => width = narrower,
                }
            }
            if walk.moves.len() >= self.beat {
                return Ok(false);
            }
            // On the same board, the beam would only stall again.
            let stalled_at = walk.moves.len();
            while walk.moves.len() == stalled_at && walk.area.longest_side() > 2 {
                walk.solve_line(budget)?;
            }
        }
        Ok(true)
    }

    /// By beam search alone, on a board that fits it.
    pub fn shorten(self, board: &Board, goal: &Board, budget: &Budget, stats: &mut Stats) -> Found {
        self.directed(board, goal, |board, goal| match self.search(board, goal, budget, stats)? {
            BeamResult::Solved(moves) => Ok(Some(moves)),
            BeamResult::Beaten | BeamResult::Stalled(..) => Ok(None),
        })
    }

    fn directed(self, board: &Board, goal: &Board, solve: impl FnOnce(&Board, &Board) -> Found) -> Found {
        if self.is_backward { Ok(solve(goal, board)?.map(reverse)) } else { solve(board, goal) }
    }

    /// By beam, until the tiles are at a mean distance of `near`.
    pub fn presort(self, walk: &mut Walk, near: u32, budget: &Budget, stats: &mut Stats) -> Result<(), Pause> {
        let cells = walk.area.size().cells();
        let distance = walk.manhattan();
        let mut copy = walk.clone();
        let mut beam = self.beam(Presorter::new(&mut copy), 3 * Walk::BYTES + 4 * u64::from(distance), 2);
        beam.near_enough = distance.min(near * cells as u32);
        beam.patience = 4 * cells;
        beam.turn_toll = self.turn_toll(1.5 * GAIN);
        let [before, after] = layers(distance, cells);
        let mut pace = self.pace(&beam, 0.9 * before / (before + after), MOVES_FOR_STEP[0], budget);
        let watch = |beam: &mut Beam<Presorter>| {
            Presorter::steer(beam);
            pace.iter_mut().for_each(|pace| pace.keep(beam));
        };
        match beam.run(usize::MAX, (self.isa, budget), stats, watch)? {
            BeamResult::Solved(moves) => walk.apply_all(moves),
            BeamResult::Stalled(moves, _) => {
                walk.apply_all(moves);
                walk.presort(4, budget)?;
            }
            BeamResult::Beaten => walk.presort(4, budget)?,
        }
        Ok(())
    }

    fn search(self, board: &Board, goal: &Board, budget: &Budget, stats: &mut Stats) -> Result<BeamResult, Pause> {
        let mut beam = self.beam(Evaluator::new(TRAINED, board, goal), Evaluator::bytes(board.size()), 4);
        beam.turn_toll = self.turn_toll(1.2 * UNIT);
        let mut pace = self.pace(&beam, 0.9, MOVES_FOR_STEP[1], budget);
        beam.run(self.beat, (self.isa, budget), stats, |beam| pace.iter_mut().for_each(|pace| pace.keep(beam)))
    }

    /// A higher toll makes a beam run straight on with no gain.
    fn turn_toll(self, toll: f32) -> i32 {
        if self.metric == Metric::Multi { toll as i32 } else { 0 }
    }

    /// The widest that fits beside `bytes`, if it takes up to so many moves for each step of Manhattan distance.
    fn beam<G: Guide>(self, guide: G, bytes: u64, moves_for_step: usize) -> Beam<G> {
        let deepest = self.beat.min(moves_for_step * guide.manhattan() as usize + 200);
        let width = (self.memory.saturating_sub(bytes) / beam::bytes_for_node(deepest)).clamp(1, self.width as u64);
        Beam::new(guide, width as usize, deepest)
    }

    /// For a beam that has a `share` of the time left.
    fn pace<G>(self, beam: &Beam<G>, share: f64, moves_for_step: f64, budget: &Budget) -> Option<Pace> {
        let left = budget.time_left().filter(|_| self.hurries)?;
        Some(Pace::new(beam, share * left.as_secs_f64(), moves_for_step * detours(self.metric), self.beat))
    }
}

/// About the steps that a beam takes in `metric`, for each one in the single metric.
pub fn detours(metric: Metric) -> f64 {
    if metric == Metric::Multi { 1.7 } else { 1.0 }
}

/// About the layers that presorting takes, and those after it.
pub fn layers(manhattan: u32, cells: usize) -> [f64; 2] {
    let near = manhattan.min(near(cells) * cells as u32);
    [MOVES_FOR_STEP[0] * f64::from(manhattan - near), MOVES_FOR_STEP[1] * f64::from(near)]
}

/// Presorting by beam ends at this mean distance of a tile from home, where the learned weights do better.
///
/// They see too little of a very large board to lead the blank from one sorted patch to the next.
pub fn near(cells: usize) -> u32 {
    if cells <= 1000 { 7 } else { 3 }
}
