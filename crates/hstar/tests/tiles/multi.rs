use std::collections::HashMap;
use std::time::Duration;

use hstar::search::{Limits, Pause, Status};
use hstar::tiles::Metric::Multi;
use hstar::tiles::{
    Board, Census, Error, Goal, Move, Outcome, PartialGoal, Scrambler, Size, Solver, Strategy, TableCache, appraise_in,
    count_runs,
};
use oorandom::Rand32;

use crate::partial::{blurred, distances, shuffled};
use crate::{HARD_4X4, TYPICAL_4X4, board, plain, size};

fn solve(solver: &Solver, board: &Board, goal: &Goal, limits: &Limits) -> Outcome {
    solver.solve_in(Multi, board, goal, Strategy::Optimal, limits).unwrap()
}

/// Replays a solution, and returns its cost.
fn replay(board: &Board, goal: &Goal, outcome: &Outcome) -> usize {
    let moves = outcome.moves().unwrap();
    let mut end = board.clone();
    moves.iter().for_each(|&step| _ = end.apply(step).unwrap());
    assert!(goal.is_met_by(&end), "{board}");
    assert_eq!(outcome.cost(), Some(count_runs(moves) as u32));
    count_runs(moves)
}

fn from_tiles(size: Size, tiles: &[u16]) -> Board {
    Board::new(size, tiles.iter().map(|&tile| tile.into())).unwrap()
}

/// The boards at each distance, until there are `most` in all.
fn levels(goal: &Board, most: usize) -> Vec<Vec<Vec<u16>>> {
    let mut seen = std::collections::HashSet::from([goal.tiles().to_vec()]);
    let mut levels = vec![vec![goal.tiles().to_vec()]];
    while seen.len() < most {
        let next =
            levels[levels.len() - 1].iter().flat_map(|tiles| plain::neighbours(tiles, goal.size().width(), Multi));
        let new = Vec::from_iter(next.filter(|tiles| seen.insert(tiles.clone())));
        if new.is_empty() {
            break;
        }
        levels.push(new);
    }
    levels
}

#[test]
fn solutions_and_the_census_agree_with_breadth_first_search() {
    let mut random = Rand32::new(1);
    let shapes = (2..=8).flat_map(|width| (2..=16 / width).map(move |height| size(width, height)));
    for size in shapes.chain([size(5, 5), size(2, 9)]) {
        let solver = Solver::new().threads(1);
        for _ in 0..if size.cells() < 9 { 4 } else { 2 } {
            let end = Board::new(size, shuffled(size, &mut random)).unwrap();
            let levels = levels(&end, if size.cells() <= 9 { usize::MAX } else { 10_000 });
            let goal = Goal::Board(end);
            for (distance, boards) in levels.iter().enumerate() {
                for tiles in boards.iter().step_by(boards.len().div_ceil(8)) {
                    let board = from_tiles(size, tiles);
                    let outcome = solve(&solver, &board, &goal, &Limits::none());
                    assert_eq!((replay(&board, &goal, &outcome), outcome.is_optimal()), (distance, true), "{board}");
                }
            }
            if size.cells() <= 9 {
                let census = Census::take_in(Multi, size, &goal, &Limits::none(), drop).unwrap();
                assert!(census.counts.iter().copied().eq(levels.iter().map(|boards| boards.len() as u64)));
                assert!(census.farthest.iter().all(|board| levels[levels.len() - 1].contains(&board.tiles().to_vec())));
            }
        }
    }
}

#[test]
fn part_of_a_goal_agrees_with_breadth_first_search() {
    let mut random = Rand32::new(2);
    let shapes = [(2, 2, 3), (3, 2, 5), (2, 3, 5), (2, 4, 7), (3, 3, 6), (4, 3, 4), (2, 7, 3), (4, 4, 3)];
    for (size, named) in shapes.into_iter().flat_map(|(w, h, most)| (1..=most).map(move |named| (size(w, h), named))) {
        let cells = shuffled(size, &mut random).into_iter().zip(shuffled(size, &mut random));
        let partial = PartialGoal::new(size, cells.map(|(tile, rank)| (rank < named).then_some(tile))).unwrap();
        let distances: HashMap<_, _> = distances(&partial, Multi);
        let goal = Goal::Partial(partial.clone());
        for _ in 0..6 {
            let board = Board::new(size, shuffled(size, &mut random)).unwrap();
            let outcome = solve(&Solver::new().threads(1), &board, &goal, &Limits::none());
            let cost = outcome.moves().map(|_| replay(&board, &goal, &outcome));
            assert_eq!(cost, distances.get(&blurred(board.tiles(), &partial)).copied(), "{board} to {goal}");
        }
    }
}

#[test]
fn the_solution_does_not_depend_on_the_tables_and_is_as_long_backward() {
    let folder = tempfile::tempdir().unwrap();
    let cached = || Solver::new().cache(TableCache::at(folder.path()));
    let size = size(4, 3);
    cached().build_tables_in(Multi, size, &Goal::Spiral, &Limits::none()).unwrap();
    let strong = cached();
    strong.build_tables_in(Multi, size, &Goal::Spiral, &Limits::none()).unwrap();
    let weak = Solver::new().memory_limit(1 << 20);
    let mut scrambler = Scrambler::new(size, &Goal::Spiral, 3).unwrap();
    for board in (0..12).map(|_| scrambler.random()) {
        let [best, same] = [&strong, &weak].map(|solver| solve(solver, &board, &Goal::Spiral, &Limits::none()));
        assert_eq!(best.moves(), same.moves());
        assert!(best.patterns()[0] == 7 && same.patterns()[0] < 6);
        let back = solve(&weak, &Goal::Spiral.board(size).unwrap(), &Goal::Board(board.clone()), &Limits::none());
        assert_eq!(back.cost(), Some(replay(&board, &Goal::Spiral, &best) as u32));
    }
}

#[test]
fn limits_hold_and_leave_a_true_bound() {
    let solver = Solver::new().threads(1);
    let start = board(TYPICAL_4X4);
    let stopped = solve(&solver, &start, &Goal::BlankLast, &Limits::none().expansions(50_000));
    assert_eq!((stopped.status(), stopped.stats().expanded), (Status::Paused(Pause::Expansions), 50_000));
    let least = solve(&solver, &start, &Goal::BlankLast, &Limits::none()).cost().unwrap();
    assert!((10..=least).contains(&stopped.lower_bound().unwrap()));
    let short = solve(&solver, &start, &Goal::BlankLast, &Limits::none().cost(least - 1));
    assert_eq!((short.status(), short.lower_bound()), (Status::GaveUp, Some(least)));
    assert_eq!(solve(&solver, &start, &Goal::BlankFirst, &Limits::none()).status(), Status::Unsolvable);
    let all = solver.solve_in(Multi, &board(HARD_4X4), &Goal::BlankLast, Strategy::AllOptimal, &Limits::none());
    assert!(matches!(all, Err(Error::MultiCannotCount)));
}

#[test]
fn large_boards_get_fewer_runs_than_the_single_metric_leaves() {
    for size in [size(5, 5), size(9, 7), size(3, 20)] {
        let board = Scrambler::new(size, &Goal::BlankLast, 4).unwrap().random();
        let limits = Limits::none().time(Duration::from_secs(600)).expansions(400_000);
        let solver = Solver::new().threads(1);
        let multi = solver.solve_in(Multi, &board, &Goal::BlankLast, Strategy::Anytime, &limits).unwrap();
        let single = solver.solve_with(&board, &Goal::BlankLast, Strategy::Anytime, &limits).unwrap();
        assert!(replay(&board, &Goal::BlankLast, &multi) < count_runs(single.moves().unwrap()), "{size}");
        assert!(!multi.is_optimal() && multi.lower_bound() < multi.cost());
    }
}

#[test]
fn moves_are_appraised_by_their_runs() {
    let appraise = |text, letters| {
        let found = appraise_in(Multi, &board(text), &Goal::BlankLast, &Move::from_letters(letters).unwrap()).unwrap();
        (found.is_optimal(), found.lower_bound(), found.shorter().map(Move::spell))
    };
    assert_eq!(appraise("023156478", "DDRR"), (Some(true), 2, None));
    assert_eq!(appraise("023156478", "RRLLDDRR"), (Some(false), 2, Some("DDRR".to_owned())));
    assert_eq!(appraise("123456780", "LR"), (Some(false), 0, Some(String::new())));

    // A construction is far longer than what a beam finds, also where a proof is out of reach.
    let start = Scrambler::new(size(6, 6), &Goal::BlankLast, 1).unwrap().random();
    let hasty =
        Solver::new().solve_with(&start, &Goal::BlankLast, Strategy::Anytime, &Limits::none().expansions(0)).unwrap();
    let first_tile = Goal::Partial(PartialGoal::new(size(6, 6), (0..36).map(|cell| (cell == 0).then_some(1))).unwrap());
    for goal in [Goal::BlankLast, first_tile] {
        assert_eq!(appraise_in(Multi, &start, &goal, hasty.moves().unwrap()).unwrap().is_optimal(), Some(false));
    }
}
