use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;

use hstar::search::{Limits, Pause, Search, Status};
use hstar::tiles::{Board, Goal, Manhattan, Move, Outcome, Puzzle, Scrambler, Solver, Strategy};

use crate::{TYPICAL_4X4, board, plain, size};

fn all_optimal(solver: &Solver, board: &Board, goal: &Goal, limits: &Limits) -> Outcome {
    solver.solve_with(board, goal, Strategy::AllOptimal, limits).unwrap()
}

/// In the order U, D, L, R.
fn descents(tiles: &[u16], width: usize, distances: &HashMap<Vec<u16>, usize>) -> Vec<Vec<Move>> {
    if distances[tiles] == 0 {
        return vec![Vec::new()];
    }
    let nearer = plain::successors(tiles, width).filter(|(_, next)| distances[next] < distances[tiles]);
    let after = |(step, next): (Move, Vec<u16>)| {
        descents(&next, width, distances).into_iter().map(move |rest| [vec![step], rest].concat())
    };
    nearer.flat_map(after).collect()
}

#[test]
fn they_are_those_of_breadth_first_search_on_every_small_shape() {
    let shapes =
        [("12/30", 1), ("123/450", 1), ("10/23/45", 1), ("0123/4567", 7), ("12/34/05/67", 7), ("123804765", 61)];
    for (goal, step) in shapes {
        let goal = board(goal);
        let distances = plain::distances(&goal);
        let mut states = Vec::from_iter(distances.keys());
        states.sort();
        let as_board = |tiles: &&Vec<u16>| Board::new(goal.size(), tiles.iter().map(|&tile| tile.into())).unwrap();
        let boards = Vec::from_iter(states.iter().step_by(step).map(as_board));
        let mut most = 0;
        let check = |at: usize, outcome: Result<Outcome, _>| {
            let outcome = outcome.unwrap();
            let wanted = descents(boards[at].tiles(), goal.size().width(), &distances);
            let solutions = outcome.solutions().unwrap();
            assert_eq!(Vec::from_iter(solutions.iter()), wanted, "{}", boards[at]);
            assert_eq!(solutions.count().to_u128(), Some(wanted.len() as u128));
            assert_eq!(outcome.moves(), Some(&wanted[0][..]));
            most = most.max(wanted.len());
            ControlFlow::Continue(())
        };
        Solver::new().solve_all(&boards, &Goal::Board(goal.clone()), Strategy::AllOptimal, &Limits::none(), check);
        assert!(most > 1, "{goal}");
    }
}

#[test]
fn larger_boards_have_as_many_as_the_general_search_finds() {
    let solver = Solver::new();
    for (width, height, moves) in [(4, 4, 34), (3, 5, 32), (8, 2, 30), (5, 5, 30), (7, 6, 26)] {
        let goal = Goal::Spiral.board(size(width, height)).unwrap();
        let mut random = oorandom::Rand32::new(width as u64);
        for _ in 0..5 {
            // A walk, which unlike a scramble may leave the Manhattan distance far short.
            let mut start = goal.clone();
            let mut seen = HashSet::from([start.clone()]);
            while seen.len() <= moves {
                let _off_the_board = start.apply(Move::ALL[random.rand_range(0..4) as usize]);
                seen.insert(start.clone());
            }
            let puzzle = Puzzle::new(&start, &Goal::Spiral).unwrap();
            let wanted = Search::new(puzzle).heuristic(Manhattan::new(&goal)).all_optimal(&Limits::none()).unwrap();
            let outcome = all_optimal(&solver, &start, &Goal::Spiral, &Limits::none());
            assert_eq!(outcome.solutions().map(|all| all.count()), wanted.count(), "{start}");
        }
    }
}

#[test]
fn threads_and_tables_do_not_change_them() {
    let start = board(TYPICAL_4X4);
    let list = |solver: Solver| {
        Vec::from_iter(all_optimal(&solver, &start, &Goal::BlankLast, &Limits::none()).solutions().unwrap().iter())
    };
    let solutions = list(Solver::new().threads(3));
    assert_eq!(solutions, list(Solver::new().threads(1).memory_limit(100_000)));
    assert!(solutions.is_sorted_by(|a, b| a < b) && solutions.iter().all(|moves| moves.len() == 52));
}

#[test]
fn a_limit_that_stops_the_count_leaves_one_solution_and_no_count() {
    let start = board("867254301");
    let whole = all_optimal(&Solver::new().threads(1), &start, &Goal::BlankLast, &Limits::none());
    let nodes = whole.stats().expanded - 1;
    let limits = [(Limits::none().expansions(nodes), Pause::Expansions), (Limits::none().memory(100), Pause::Memory)];
    for (limits, pause) in limits {
        let outcome = all_optimal(&Solver::new().threads(1), &start, &Goal::BlankLast, &limits);
        assert_eq!((outcome.status(), outcome.best_moves()), (Status::Paused(pause), whole.moves()));
        assert!(outcome.solutions().is_none() && outcome.lower_bound() == Some(31));
    }
    let too_dear = all_optimal(&Solver::new(), &start, &Goal::BlankLast, &Limits::none().cost(30));
    assert!(too_dear.status() == Status::GaveUp && too_dear.solutions().is_none());
    let other_half = Scrambler::new(size(4, 4), &Goal::BlankFirst, 1).unwrap().random();
    assert_eq!(
        all_optimal(&Solver::new(), &other_half, &Goal::BlankLast, &Limits::none()).status(),
        Status::Unsolvable
    );
}
