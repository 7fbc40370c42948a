//! Stretches of a solution as small puzzles of their own, and putting their better solutions in.

use std::ops::Range;

use crate::tiles::{Board, Goal, Move, Size};

/// Setting up a beam takes time in proportion to the cells, so a stretch keeps to a small rectangle.
pub const MAX_SIDE: usize = 14;

/// Some consecutive moves of a solution, and the rectangle that the blank stays in.
pub struct Stretch {
    pub range: Range<usize>,
    size: Size,
    /// The blank's cell there, after the moves.
    end: usize,
    /// The blank's column and row on the whole board, before the moves.
    pub first_blank: [usize; 2],
}

impl Stretch {
    /// As much of the end of `range` as fits a beam. `last_blank` is the blank's column and row after it.
    pub fn before(moves: &[Move], range: Range<usize>, last_blank: [usize; 2], board: Size) -> Self {
        let mut blank = last_blank;
        let mut bounds = last_blank.map(|at| [at, at]);
        let mut start = range.end;
        for &step in moves[range.clone()].iter().rev() {
            let next = undone(blank, step);
            let grown = [0, 1].map(|axis| [bounds[axis][0].min(next[axis]), bounds[axis][1].max(next[axis])]);
            if grown.iter().any(|[low, high]| high - low >= MAX_SIDE) {
                break;
            }
            blank = next;
            bounds = grown;
            start -= 1;
        }
        // A better way may need room beside the old one.
        for ([low, high], length) in bounds.iter_mut().zip([board.width(), board.height()]) {
            *low -= usize::from(*low > 0 && *high - *low + 1 < MAX_SIDE);
            *high += usize::from(*high + 1 < length && *high - *low + 1 < MAX_SIDE);
        }
        let [width, height] = bounds.map(|[low, high]| high - low + 1);
        let size = Size::new(width, height).expect("there is room for two lines each way");
        let end = (last_blank[1] - bounds[1][0]) * width + last_blank[0] - bounds[0][0];
        Self { range: start..range.end, size, end, first_blank: blank }
    }

    /// A board that the stretch solves, and its goal.
    pub fn puzzle(&self, moves: &[Move]) -> (Board, Board) {
        let mut tiles = Goal::BlankFirst.board(self.size).expect("it fits any size").tiles().to_vec();
        tiles.swap(0, self.end);
        let goal = Board::from_permutation(self.size, tiles);
        (goal.after(&reverse(moves[self.range.clone()].to_vec())), goal)
    }
}

/// The blank's column and row before a move.
fn undone([x, y]: [usize; 2], step: Move) -> [usize; 2] {
    let [right, down] = [[0, 1], [0, -1], [1, 0], [-1, 0]][step as usize];
    [x.wrapping_add_signed(right), y.wrapping_add_signed(down)]
}

/// The blank's column and row before `moves` that end at `goal`.
pub fn blank_before(goal: &Board, moves: &[Move]) -> [usize; 2] {
    moves.iter().copied().fold(goal.size().position(goal.blank()).into(), undone)
}

/// The moves that undo `moves`.
pub fn reverse(mut moves: Vec<Move>) -> Vec<Move> {
    moves.reverse();
    moves.iter_mut().for_each(|step| *step = step.opposite());
    moves
}

/// Drops each move that the next one undoes, with that one.
pub fn drop_undone(moves: &mut Vec<Move>) {
    let mut kept: usize = 0;
    for at in 0..moves.len() {
        let is_undoing = kept > 0 && moves[kept - 1] == moves[at].opposite();
        moves[kept] = moves[at];
        kept = if is_undoing { kept - 1 } else { kept + 1 };
    }
    moves.truncate(kept);
}

/// Makes the replacements that save the most and do not overlap. None may be longer than what it replaces.
pub fn splice(moves: &mut Vec<Move>, mut replacements: Vec<(Range<usize>, Vec<Move>)>) {
    replacements.sort_by_key(|(range, _)| (range.end, range.start));
    // For the first so many: the most that they save, and how many may come before the last if it is made.
    let mut best = vec![(0, None)];
    for (range, better) in &replacements {
        let before = replacements.partition_point(|(other, _)| other.end <= range.start);
        // Even one that is as long counts for a little: it gives later stretches other ends.
        let saved = best[before].0 + 1024 * (range.len() - better.len()) as u64 + 1;
        let without = best[best.len() - 1].0;
        best.push(if saved > without { (saved, Some(before)) } else { (without, None) });
    }
    let mut chosen = Vec::new();
    let mut count = replacements.len();
    while count > 0 {
        chosen.extend(best[count].1.map(|_| &replacements[count - 1]));
        count = best[count].1.unwrap_or(count - 1);
    }
    let mut read = 0;
    let mut written = 0;
    for (range, better) in chosen.into_iter().rev().chain([&(moves.len()..moves.len(), Vec::new())]) {
        moves.copy_within(read..range.start, written);
        written += range.start - read;
        moves[written..][..better.len()].copy_from_slice(better);
        read = range.end;
        written += better.len();
    }
    moves.truncate(written);
    drop_undone(moves);
}
