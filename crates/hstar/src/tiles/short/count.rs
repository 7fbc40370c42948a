//! The features of a board, counted from scratch. Tests hold the incremental evaluator to it.

use super::evaluator::CONFLICT_RANGE;
use super::features::{self, CONFLICT, EDGE, LINES, Side, WALL, side_of};
use super::placed::Placed;
use super::tying::with_codes;
use crate::tiles::Board;

/// Each tile of `board`, and the blank.
pub fn each_placed(board: &Board, goal: &Board) -> Vec<Placed> {
    let size = board.size();
    let placed = |(cell, home)| Placed::new(size, [cell, home, goal.blank()].map(|cell| size.position(cell)));
    board.homes(goal).into_iter().enumerate().map(placed).collect()
}

/// Tells of each feature of several tiles as often as `board` has it.
pub fn each_neighbourly(board: &Board, goal: &Board, mut found: impl FnMut(usize)) {
    let size = board.size();
    let homes = board.homes(goal);
    let (width, height) = (size.width(), size.height());
    let points = Vec::from_iter((0..size.cells()).map(|cell| <[usize; 2]>::from(size.position(cell))));
    let spot = |cell: usize| (points[cell][1] + 1) * (width + 2) + points[cell][0] + 1;
    let mut codes = [(); 2].map(|()| vec![WALL; (width + 2) * (height + 2)]);
    let mut reaches = [(); 2].map(|()| vec![0; (width + 2) * (height + 2)]);
    let placed = each_placed(board, goal);
    let mut crossings = [vec![0; width + 1], vec![0; height + 1]];
    for (cell, &home) in homes.iter().enumerate() {
        for (side, at) in [cell, home].into_iter().enumerate() {
            codes[side][spot(at)] = placed[cell].code();
            reaches[side][spot(at)] = placed[cell].reach();
        }
        for axis in (0..2).filter(|_| cell != board.blank()) {
            let (from, to) = (points[cell][axis], points[home][axis]);
            (from.min(to)..from.max(to)).for_each(|line| crossings[axis][line + 1] += 1);
            let between = [width, 1][axis];
            let place = points[cell][1 - axis];
            for other in (1..=place.min(CONFLICT_RANGE)).map(|back| cell - back * between).filter(|_| from == to) {
                if other != board.blank() && points[homes[other]][axis] == to && homes[other] > home {
                    found(CONFLICT);
                }
            }
        }
    }
    for (side, codes) in [Side::Now, Side::Goal].into_iter().zip(&codes) {
        for corner in (0..=height).flat_map(|y| (0..=width).map(move |x| y * (width + 2) + x)) {
            found(with_codes(
                features::window(side, 0),
                [0, width + 2, 1, width + 3].map(|offset| codes[corner + offset]),
            ));
        }
    }
    for (side, reaches) in [Side::Now, Side::Goal].into_iter().zip(&reaches) {
        for at in (0..size.cells()).map(spot) {
            for (direction, other) in [(1, at + width + 2), (3, at + 1)] {
                if reaches[at] > 0 && reaches[other] > 0 {
                    found(features::pair(side, direction, reaches[at], reaches[other]));
                }
            }
        }
    }
    for (axis, crossings) in crossings.iter().enumerate() {
        let class = |cut: usize| {
            if cut == 0 || cut + 1 == crossings.len() { EDGE } else { features::cut_class(crossings[cut]) }
        };
        for line in 0..crossings.len() - 1 {
            let side = |cell: usize| side_of(points[cell][axis], line);
            found(LINES + features::line(side(goal.blank()), side(board.blank()), [class(line), class(line + 1)]));
        }
    }
}
