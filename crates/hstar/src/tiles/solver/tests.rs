//! Holds each rung, instruction set and thread count against IDA* on Manhattan distance.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::search::Stats;
use crate::tiles::manhattan::ManhattanSearch;
use crate::tiles::{Move, Scrambler};

fn plain_solution(board: &Board, goal: &Board) -> Vec<Move> {
    let (search, budget) = (ManhattanSearch::new(board, &board.homes(goal)), Budget::start(&Limits::none()));
    let found = |bound| search.iterate(bound, &budget, &mut Stats::default()).unwrap();
    board.size().moves_along(&(search.estimate..).step_by(2).find_map(found).unwrap())
}

/// A solver that has `rung`, and no memory for any other.
fn solver_on_rung(goal: &Board, rung: usize, threads: usize) -> Solver {
    let solver = Solver::new().threads(threads);
    let budget = Budget::start(&Limits::none());
    solver.ladder(goal).jump_to(rung, &mut lock(&solver.stock), &solver.settings, &budget).unwrap();
    solver.memory_limit(0)
}

fn walked(goal: &Board, steps: &[usize]) -> Board {
    let (mut board, mut previous) = (goal.clone(), goal.blank());
    for step in steps {
        let choices = Vec::from_iter(board.size().neighbours(board.blank()).filter(|&cell| cell != previous));
        previous = board.blank();
        board.slide(choices[step % choices.len()]);
    }
    board
}

fn check_rung(goal: &Board, rung: usize, walks: &[Vec<usize>]) {
    let boards = Vec::from_iter(walks.iter().map(|steps| walked(goal, steps)));
    let expected = Vec::from_iter(boards.iter().map(|board| plain_solution(board, goal)));
    let mut solver = solver_on_rung(goal, rung, 1);
    let mut work_by_isa = Vec::new();
    for (threads, isa) in
        [1, 3].into_iter().flat_map(|threads| Isa::available().into_iter().map(move |isa| (threads, isa)))
    {
        solver = solver.threads(threads);
        solver.settings.isa = isa;
        let mut work = Stats::default();
        for (board, expected) in boards.iter().zip(&expected) {
            let outcome = solver.solve(board, &Goal::Board(goal.clone()), &Limits::none()).unwrap();
            assert_eq!(
                outcome.moves(),
                Some(&expected[..]),
                "{board} to {goal}, rung {rung}, {threads} threads, {isa:?}"
            );
            assert_eq!(outcome.patterns().iter().sum::<usize>(), goal.size().cells() - 1);
            work += *outcome.stats();
        }
        work_by_isa.extend((threads == 1).then_some(work));
    }
    assert!(work_by_isa.iter().all(|work| *work == work_by_isa[0]), "{work_by_isa:?}");
}

fn sizes() -> Vec<Size> {
    let all = (2..=8).flat_map(|width| (2..=8).map(move |height| Size::new(width, height).unwrap()));
    all.filter(|size| size.cells() <= 16).collect()
}

fn walks() -> impl Strategy<Value = Vec<Vec<usize>>> {
    prop::collection::vec(prop::collection::vec(0..6usize, 0..48), 12)
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(15),
        max_shrink_iters: 16,
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn small_tables_find_the_first_shortest_solution(size in prop::sample::select(sizes()), seed: u64, walks in walks()) {
        let goal = Scrambler::new(size, &Goal::BlankLast, seed).unwrap().random();
        for (rung, design) in Ladder::new(size, goal.blank()).rungs().iter().enumerate() {
            if size.cells() <= 12 || design.patterns().iter().all(|pattern| pattern.tiles() <= 6) {
                check_rung(&goal, rung, &walks);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(1))]

    #[test]
    fn large_tables_find_the_first_shortest_solution(walks in walks()) {
        let edge_goal = "1 0 2 3/4 5 6 7/8 9 10 11/12 13 14 15".parse().unwrap();
        let usual = |goal: Goal, width, height| goal.board(Size::new(width, height).unwrap()).unwrap();
        for goal in [edge_goal, usual(Goal::Spiral, 5, 3), usual(Goal::BlankLast, 7, 2), usual(Goal::Spiral, 2, 8)] {
            check_rung(&goal, Ladder::new(goal.size(), goal.blank()).rungs().len() - 1, &walks);
        }
    }
}

#[test]
fn every_goal_has_designs_whose_views_cover_each_tile_once() {
    for (size, blank) in sizes().into_iter().flat_map(|size| (0..size.cells()).map(move |blank| (size, blank))) {
        let ladder = Ladder::new(size, blank);
        assert!(!ladder.rungs().is_empty());
        for view in ladder.rungs().iter().flat_map(|design| &design.views) {
            let covered: u32 = view.patterns.iter().map(|pattern| pattern.cells).sum();
            assert_eq!(covered + (1 << view.cells[blank]), (1 << size.cells()) - 1, "{size}, blank on {blank}");
        }
        if size == Size::new(4, 4).unwrap() {
            assert!(ladder.rungs().iter().all(|design| design.views.len() == 2), "blank on {blank}");
        }
    }
}

#[test]
fn a_solution_survives_the_compaction_of_the_trail() {
    let (board, goal): (Board, _) = ("15 2 12 11/14 13 9 5/1 3 8 7/0 10 6 4".parse().unwrap(), Goal::BlankFirst);
    let solve = |rung, threads| {
        solver_on_rung(&goal.board(board.size()).unwrap(), rung, threads).solve(&board, &goal, &Limits::none()).unwrap()
    };
    let (alone, shared) = (solve(0, 1), solve(1, 4));
    assert!(alone.stats().expanded > 200_000, "{:?}", alone.stats());
    assert_eq!(alone.moves().map(<[_]>::len), Some(65));
    assert_eq!(alone.moves(), shared.moves());
}
