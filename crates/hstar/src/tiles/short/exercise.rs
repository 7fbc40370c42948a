//! The boards that training learns from: of all the kinds that beams meet.

use oorandom::Rand64;

use super::attempt::{Attempt, Presort, near};
use super::walk::Walk;
use crate::search::{Budget, Limits, Stats};
use crate::simd::Isa;
use crate::tiles::{Board, Goal, Metric, Move, Scrambler, Size};

/// A board and its goal, of a random shape.
pub fn exercise(random: &mut Rand64) -> (Board, Board) {
    let mut below = |count: usize| random.rand_range(0..count as u64) as usize;
    let mut sides = match below(128) {
        0..8 => [2 + below(3), 6 + below(7)],
        8..11 => [2 + below(5), 16 + below(48)],
        11..27 => [4 + below(7), 4 + below(7)],
        27..51 => [8 + below(3); 2],
        51..56 => [11 + below(4), 11 + below(4)],
        56..58 => [15 + below(10), 15 + below(10)],
        _ => [5 + below(3); 2],
    };
    sides.swap(0, below(2));
    let size = Size::new(sides[0], sides[1]).expect("it is a size");
    let scrambled = |goal: &Goal, seed: usize| Scrambler::new(size, goal, seed as u64).expect("the goal fits").random();
    let goal = match below(8) {
        0..2 => scrambled(&Goal::BlankFirst, below(1 << 30)),
        2..5 => Goal::BlankFirst.board(size).expect("it fits"),
        _ => Goal::BlankLast.board(size).expect("it fits"),
    };
    let mut board = goal.clone();
    if below(3) == 0 && size.cells() < 200 {
        (0..size.cells() * (20 + below(200))).for_each(|_| drop(board.apply(Move::ALL[below(4)])));
    } else {
        board = scrambled(&Goal::Board(goal.clone()), below(1 << 30));
    }
    // Beams with the learned weights also go from the goal, and start on a large board once it is presorted.
    let [board, goal] = if below(4) == 0 { [goal, board] } else { [board, goal] };
    if size.width() + size.height() < 26 {
        return (board, goal);
    }
    let mut walk = Walk::new(&board, &goal, usize::MAX);
    let attempt = Attempt {
        metric: Metric::Single,
        width: 100,
        presort: Presort::None,
        is_backward: false,
        hurries: false,
        beat: usize::MAX,
        memory: u64::MAX,
        isa: Isa::chosen(),
    };
    let near = near(size.cells()) - 1 + below(3) as u32;
    attempt
        .presort(&mut walk, near, &Budget::start(&Limits::none()), &mut Stats::default())
        .expect("there is no limit");
    walk.rest()
}
