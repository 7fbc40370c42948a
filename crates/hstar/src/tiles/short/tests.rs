use oorandom::Rand32;

use super::attempt::{Attempt, Presort};
use super::beam::{Beam, BeamResult, Guide};
use super::count::{each_neighbourly, each_placed};
use super::evaluator::Evaluator;
use super::features::{self, COUNT, Side, TRAINED, Weights};
use super::stretch::{Stretch, blank_before, splice};
use super::train::train_weights;
use super::walk::Walk;
use crate::search::{Budget, Limits, Stats};
use crate::simd::Isa;
use crate::tiles::{Board, Goal, Metric, Move, Scrambler, Size};

/// A random board and a random goal.
fn puzzle(width: usize, height: usize, seed: u64) -> (Board, Board) {
    let scrambled = |goal, seed| Scrambler::new(Size::new(width, height).unwrap(), &goal, seed).unwrap().random();
    let goal = scrambled(Goal::BlankLast, 2 * seed);
    (scrambled(Goal::Board(goal.clone()), 2 * seed + 1), goal)
}

fn any_puzzle(longest: usize, random: &mut Rand32) -> (Board, Board) {
    let [width, height] = [(); 2].map(|()| random.rand_range(2..longest as u32 + 1) as usize);
    puzzle(width, height, random.rand_u32().into())
}

fn replays(board: &Board, moves: &[Move], goal: &Board) -> bool {
    let mut board = board.clone();
    moves.iter().all(|&step| board.apply(step).is_ok()) && board == *goal
}

fn greedy(lookahead: usize) -> Presort {
    if lookahead == 0 { Presort::None } else { Presort::Greedy(lookahead) }
}

fn solved(board: &Board, goal: &Board, width: usize, presort: Presort, is_backward: bool, isa: Isa) -> Vec<Move> {
    let attempt = Attempt {
        metric: Metric::Single,
        width,
        presort,
        is_backward,
        hurries: false,
        beat: usize::MAX,
        memory: u64::MAX,
        isa,
    };
    let moves = attempt.solve(board, goal, &Budget::start(&Limits::none()), &mut Stats::default()).unwrap().unwrap();
    assert!(replays(board, &moves, goal), "{board} to {goal}, width {width}, {presort:?}");
    moves
}

#[test]
fn construction_solves_every_shape_and_goal() {
    let random = &mut Rand32::new(1);
    for (count, longest) in [(6000, 4), (3000, 9), (100, 40)] {
        for case in 0..count {
            let (board, goal) = any_puzzle(longest, random);
            solved(&board, &goal, 0, greedy([0, 0, 1, 2, 4][case % 5]), case % 2 == 1, Isa::chosen());
        }
    }
    for (width, height) in [(2, 256), (256, 2), (256, 3), (17, 256)] {
        let (board, goal) = puzzle(width, height, 1);
        solved(&board, &goal, 0, greedy(1), false, Isa::chosen());
    }
}

#[test]
fn presorting_saves_a_third_of_the_moves_on_a_large_board() {
    let (board, goal) = puzzle(100, 100, 1);
    let [plain, presorted] =
        [0, 1].map(|lookahead| solved(&board, &goal, 0, greedy(lookahead), false, Isa::chosen()).len());
    assert!(plain < 2_700_000 && presorted < plain * 2 / 3, "{plain} and {presorted}");
}

#[test]
fn beams_solve_every_shape_alike_with_every_instruction_set() {
    let random = &mut Rand32::new(2);
    for case in 0..150 {
        let (board, goal) = any_puzzle([5, 9, 24][case % 3], random);
        let presort = [greedy(0), greedy(1), Presort::Beam(1), Presort::Beam(30), Presort::Beam(9)][case / 3 % 5];
        let solutions = Isa::available()
            .into_iter()
            .map(|isa| solved(&board, &goal, [1, 7, 60, 20][case % 4], presort, case % 5 == 0, isa));
        assert!(Vec::from_iter(solutions).windows(2).all(|pair| pair[0] == pair[1]), "{board} to {goal}");
    }
}

#[test]
fn beams_come_near_the_manhattan_distance_on_large_and_on_narrow_boards() {
    for (width, height) in [(24, 24), (4, 60), (90, 5), (36, 36)] {
        let (board, goal) = puzzle(width, height, 1);
        let length = solved(&board, &goal, 40, Presort::Beam(80), false, Isa::chosen()).len();
        let manhattan = Walk::new(&board, &goal, 0).manhattan() as usize;
        assert!(length < manhattan * 18 / 10, "{width}x{height}: {length} moves for {manhattan} steps");
    }
}

#[test]
fn beams_solve_boards_too_long_for_the_evaluator() {
    for (width, height) in [(256, 2), (3, 255), (247, 3)] {
        let (board, goal) = puzzle(width, height, 1);
        solved(&board, &goal, 2, Presort::Beam(2), false, Isa::chosen());
    }
}

/// Any weights will do, if a pair has the same one from both ends and none with the blank or a wall.
fn random_weights(random: &mut Rand32) -> Box<Weights> {
    let mut weights: Box<Weights> = Box::from_iter((0..COUNT).map(|_| random.rand_u32() as u8)).try_into().unwrap();
    for (side, direction) in [Side::Now, Side::Goal].into_iter().flat_map(|side| [(side, 0), (side, 2)]) {
        for (own, other) in (0..64).flat_map(|own| (0..64).map(move |other| (own, other))) {
            let weight = if own == 0 || other == 0 { 0 } else { random.rand_u32() as u8 };
            weights[features::pair(side, direction, own, other)] = weight;
            weights[features::pair(side, direction + 1, other, own)] = weight;
        }
    }
    weights
}

#[test]
fn the_evaluator_agrees_with_counting_from_scratch() {
    let random = &mut Rand32::new(3);
    let weights = &*random_weights(random);
    for case in 0..60 {
        let (mut board, goal) = if case < 58 { any_puzzle(13, random) } else { puzzle(2, 40, case) };
        let plain = |board: &Board| {
            let mut score: i32 = each_placed(board, &goal).iter().map(|placed| placed.score(weights)).sum();
            each_neighbourly(board, &goal, |feature| score += features::weight(weights, feature));
            (score, Walk::new(board, &goal, 0).manhattan() as i32)
        };
        let mut evaluator = Evaluator::new(weights, &board, &goal);
        let mut before = plain(&board);
        // Along a solution, the board comes to have tiles at home and in their lines.
        for step in solved(&board.clone(), &goal, 4, Presort::None, false, Isa::chosen()) {
            let effects =
                [Evaluator::effect::<0>, Evaluator::effect::<1>, Evaluator::effect::<2>, Evaluator::effect::<3>];
            let effect = effects[step as usize](&mut evaluator);
            assert_eq!(evaluator.manhattan() as i32, before.1);
            board.apply(step).unwrap();
            evaluator.apply(step as usize);
            let after = plain(&board);
            assert_eq!((before.0 + effect.score, before.1 + effect.distance), after, "{board}");
            before = after;
        }
    }
}

#[test]
fn training_shortens_solutions_and_the_weights_at_hand_shorten_them_more() {
    let total = |weights: &[u8]| {
        let length = |seed| {
            let (board, goal) = puzzle(5, 5, seed);
            let means = (Isa::chosen(), &Budget::start(&Limits::none()));
            match Beam::new(Evaluator::new(weights.try_into().unwrap(), &board, &goal), 100, 0).run(
                300,
                means,
                &mut Stats::default(),
                |_| (),
            ) {
                Ok(BeamResult::Solved(moves)) => moves.len(),
                _ => 300,
            }
        };
        (0..40).map(length).sum::<usize>()
    };
    let totals = [total(&train_weights(0, |_| ())), total(&train_weights(320, |_| ())), total(TRAINED)];
    assert!(totals[0] > totals[1] && totals[1] > totals[2], "{totals:?}");
}

#[test]
fn better_stretches_leave_a_shorter_solution_however_they_overlap() {
    let random = &mut Rand32::new(4);
    let budget = &Budget::start(&Limits::none());
    for case in 0..40 {
        let (board, goal) = any_puzzle(24, random);
        let mut moves = solved(&board, &goal, 0, Presort::None, false, Isa::chosen());
        let mut replacements = Vec::new();
        for _ in (0..12).filter(|_| !moves.is_empty()) {
            let end = 1 + random.rand_range(0..moves.len() as u32) as usize;
            let stretch =
                Stretch::before(&moves, end.saturating_sub(90)..end, blank_before(&goal, &moves[end..]), goal.size());
            let (from, to) = stretch.puzzle(&moves);
            let beat = stretch.range.len() + 1;
            let attempt = Attempt {
                metric: Metric::Single,
                width: 30,
                presort: Presort::None,
                is_backward: case % 2 == 0,
                hurries: false,
                beat,
                memory: u64::MAX,
                isa: Isa::chosen(),
            };
            replacements.extend(
                attempt
                    .shorten(&from, &to, budget, &mut Stats::default())
                    .unwrap()
                    .map(|better| (stretch.range, better)),
            );
        }
        let most =
            moves.len() - replacements.iter().map(|(range, better)| range.len() - better.len()).max().unwrap_or(0);
        splice(&mut moves, replacements);
        assert!(replays(&board, &moves, &goal) && moves.len() <= most, "{board} to {goal}");
    }
}
