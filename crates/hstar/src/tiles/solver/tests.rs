//! Holds each level, instruction set and thread count against IDA* without tables.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::engine::Engine;
use super::pdb_selector::ExpectedWork;
use super::{Board, Budget, Goal, Isa, Limits, PdbSelector, Size, Solver, lock};
use crate::search::Stats;
use crate::tiles::plain::PlainSearch;
use crate::tiles::tuned::{Iteration, Searcher};
use crate::tiles::unit::Unit;
use crate::tiles::{Move, Scrambler};

fn plain_solution(board: &Board, goal: &Board) -> Vec<Move> {
    let search = PlainSearch::new(board, &board.homes(goal));
    let budget = Budget::start(&Limits::none());
    let found =
        |bound| search.search(bound, &mut Unit::default(), &|_, _| true, &budget, &mut Stats::default()).unwrap();
    (search.estimate..).step_by(2).find_map(found).unwrap()
}

/// A solver that has `level`, and no memory for any other.
fn solver_at_level(goal: &Board, level: usize, threads: usize) -> Solver {
    let solver = Solver::new().threads(threads);
    let budget = Budget::start(&Limits::none());
    solver.selector(goal).set_level(level, &mut lock(&solver.store), &solver.settings, &budget).unwrap();
    solver.memory_limit(0)
}

fn walked(goal: &Board, steps: &[usize]) -> Board {
    let mut board = goal.clone();
    let mut previous = goal.blank();
    for step in steps {
        let choices = Vec::from_iter(board.size().neighbours(board.blank()).filter(|&cell| cell != previous));
        previous = board.blank();
        board.slide(choices[step % choices.len()]);
    }
    board
}

fn check_level(goal: &Board, level: usize, walks: &[Vec<usize>]) {
    let boards = Vec::from_iter(walks.iter().map(|steps| walked(goal, steps)));
    let expected = Vec::from_iter(boards.iter().map(|board| plain_solution(board, goal)));
    let mut solver = solver_at_level(goal, level, 1);
    let mut work_by_isa = Vec::new();
    for (threads, isa) in
        [1, 3].into_iter().flat_map(|threads| Isa::available().into_iter().map(move |isa| (threads, isa)))
    {
        solver = solver.threads(threads);
        solver.settings.isa = isa;
        let mut work = Stats::default();
        for (board, expected) in boards.iter().zip(&expected) {
            let outcome = solver
                .solve_with(board, &Goal::Board(goal.clone()), super::Strategy::IdaStar, &Limits::none())
                .unwrap();
            assert_eq!(
                outcome.moves(),
                Some(&expected[..]),
                "{board} to {goal}, level {level}, {threads} threads, {isa:?}"
            );
            assert_eq!(outcome.patterns().iter().sum::<usize>(), goal.size().cells() - 1);
            work += *outcome.stats();
        }
        work_by_isa.extend((threads == 1).then_some(work));
    }
    assert!(work_by_isa.iter().all(|work| *work == work_by_isa[0]), "{work_by_isa:?}");
}

fn sizes(cells: std::ops::RangeInclusive<usize>) -> Vec<Size> {
    let all = (2..=12).flat_map(|width| (2..=12).map(move |height| Size::new(width, height).unwrap()));
    all.filter(|size| cells.contains(&size.cells())).collect()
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
    fn small_tables_find_the_first_shortest_solution(size in prop::sample::select(sizes(4..=16)), seed: u64, walks in walks()) {
        let goal = Scrambler::new(size, &Goal::BlankLast, seed).unwrap().random();
        for (level, design) in PdbSelector::new(size, goal.blank()).levels().iter().enumerate() {
            if size.cells() <= 12 || design.patterns().iter().all(|pattern| pattern.tiles() <= 6) {
                check_level(&goal, level, &walks);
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
            check_level(&goal, PdbSelector::new(goal.size(), goal.blank()).levels().len() - 1, &walks);
        }
    }
}

#[test]
fn every_goal_has_designs_whose_views_cover_each_tile_once() {
    for (size, blank) in sizes(4..=25).into_iter().flat_map(|size| (0..size.cells()).map(move |blank| (size, blank))) {
        let selector = PdbSelector::new(size, blank);
        assert!(!selector.levels().is_empty());
        for (design, view) in
            selector.levels().iter().flat_map(|design| design.views.iter().map(move |view| (design, view)))
        {
            let images = || view.iter().map(|&image| design.images[image]);
            assert_eq!(view.len(), design.views[0].len());
            assert!(
                images().all(|image| image.pattern.tiles() >= 3 && image.pattern.region >> image.cells[blank] & 1 == 1)
            );
            let covered: u32 = images().map(|image| image.covered(size)).sum();
            assert_eq!(covered + (1 << blank), (1 << size.cells()) - 1, "{size}, blank on {blank}");
        }
        if size.cells() > 16 {
            assert!(selector.levels().last().unwrap().views.len() > 2, "{size}, blank on {blank}");
        }
        if size == Size::new(4, 4).unwrap() {
            assert!(selector.levels().iter().all(|design| design.views.len() == 2), "blank on {blank}");
        }
    }
}

#[test]
fn a_solution_survives_the_compaction_of_the_trail() {
    let board: Board = "15 2 12 11/14 13 9 5/1 3 8 7/0 10 6 4".parse().unwrap();
    let goal = Goal::BlankFirst;
    let solve = |level, threads| {
        solver_at_level(&goal.board(board.size()).unwrap(), level, threads)
            .solve(&board, &goal, &Limits::none())
            .unwrap()
    };
    let alone = solve(0, 1);
    let shared = solve(1, 4);
    assert!(alone.stats().expanded > 200_000, "{:?}", alone.stats());
    assert_eq!(alone.moves().map(<[_]>::len), Some(65));
    assert_eq!(alone.moves(), shared.moves());
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn tables_above_16_cells_find_the_first_shortest_solution(size in prop::sample::select(sizes(17..=25)), seed: u64, walks in walks()) {
        let goal = Scrambler::new(size, &Goal::BlankLast, seed).unwrap().random();
        check_level(&goal, 0, &walks);
    }

    /// Each unit is searched alone, in short turns, by whichever engine comes up, and passes through text in between.
    #[test]
    fn units_are_independent_of_what_cut_them_and_of_what_searches_them(
        size in prop::sample::select(sizes(12..=25)),
        walk in prop::collection::vec(0..6usize, 24..44),
        seed: u64,
    ) {
        let goal = Goal::Spiral.board(size).unwrap();
        let board = walked(&goal, &walk);
        let solver = solver_at_level(&goal, 0, 1);
        let mut random = oorandom::Rand32::new(seed);
        let expected = plain_solution(&board, &goal);
        let homes = board.homes(&goal);
        let free = &Budget::start(&Limits::none());
        let expected_work = ExpectedWork { expansions: 0, boards: 0 };
        let heuristic = &solver.selector(&goal).heuristic(expected_work, &solver.store, &solver.settings, free).unwrap();
        let search = &PlainSearch::new(&board, &homes);
        let root = &heuristic.root(&homes, board.blank());
        let bound = expected.len() as u32;
        let mut units = vec![Unit::default()];
        let mut solutions = Vec::new();
        let searcher = &mut Searcher::default();
        while let Some(unit) = units.pop() {
            let mut unit: Unit = unit.to_string().parse().unwrap();
            let splits = units.len() < 2 && solutions.is_empty() && random.rand_range(0..2) == 0;
            let turn = Budget::start(&Limits::none().expansions(random.rand_range(1..3000).into()));
            let budget = if splits { free } else { &turn };
            let engine = match random.rand_range(0..2) {
                0 => Engine::Plain { search, bound, budget },
                _ => Engine::Tuned(Iteration { heuristic, root, views: &[0], bound, forecast: 0, budget, isa: Isa::chosen() }),
            };
            if splits {
                units.extend(engine.split(searcher, &unit, 5, &mut Stats::default()).unwrap());
                continue;
            }
            let before = unit.clone();
            match engine.search(searcher, &mut unit, &|_, _| true, &mut Stats::default()) {
                Ok(found) => solutions.extend(found.inspect(|moves| assert!(!before.follows(moves) && !before.precedes(moves)))),
                Err(_) => units.insert(0, unit),
            }
        }
        prop_assert!(solutions.iter().all(|moves| board.after(moves) == goal));
        prop_assert_eq!(solutions.iter().min(), Some(&expected));
    }
}

#[test]
fn the_largest_patterns_and_the_choice_of_views_find_the_first_shortest_solution() {
    let mut random = oorandom::Rand32::new(5);
    let walks = Vec::from_iter((0..6).map(|_| Vec::from_iter((0..56).map(|_| random.rand_range(0..6) as usize))));
    check_level(&Goal::Spiral.board(Size::new(5, 5).unwrap()).unwrap(), 2, &walks);
    check_level(&Goal::BlankLast.board(Size::new(6, 3).unwrap()).unwrap(), 3, &walks[..3]);
}
