use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use hstar::search::{CancelToken, Limits, Pause, Status};
use hstar::tiles::{Error, Event, Goal, HeuristicKind, Scrambler, Solver, Strategy, TileHeuristic};

use crate::{HARD_4X4, TYPICAL_4X4, board, size};

#[test]
fn the_node_limit_is_exact_and_the_bound_is_sound() {
    let solver = Solver::new().threads(3);
    let mut last_bound = 0;
    for limit in [0, 1, 1000, 300_000, 3_000_000] {
        let outcome = solver.solve(&board(HARD_4X4), &Goal::BlankFirst, &Limits::none().expansions(limit)).unwrap();
        assert_eq!((outcome.status(), outcome.stats().expanded), (Status::Paused(Pause::Expansions), limit));
        let bound = outcome.lower_bound().unwrap();
        assert!((last_bound.max(58)..=80).contains(&bound) && outcome.moves().is_none(), "{outcome:?}");
        last_bound = bound;
    }
    assert!(last_bound >= 70);
}

#[test]
fn a_cost_limit_gives_up_below_the_optimum_and_zero_is_a_limit() {
    let solve = |text, cost| Solver::new().solve(&board(text), &Goal::BlankLast, &Limits::none().cost(cost)).unwrap();
    let summary = |text, cost| (solve(text, cost).status(), solve(text, cost).lower_bound());
    assert_eq!(summary(TYPICAL_4X4, 51.0), (Status::GaveUp, Some(52)));
    assert_eq!(summary(TYPICAL_4X4, 52.0), (Status::Solved, Some(52)));
    assert_eq!(summary("123456708", 0.0), (Status::GaveUp, Some(1)));
    assert_eq!(summary("123456780", 0.0), (Status::Solved, Some(0)));
}

#[test]
fn a_time_limit_ends_a_hopeless_search() {
    for side in [5, 256] {
        let board = Scrambler::new(size(side, side), &Goal::BlankLast, 3).unwrap().random();
        let outcome =
            Solver::new().solve(&board, &Goal::BlankLast, &Limits::none().time(Duration::from_millis(20))).unwrap();
        assert_eq!(outcome.status(), Status::Paused(Pause::Time));
        assert!(outcome.lower_bound() > Some(50));
    }
}

#[test]
fn cancelling_stops_a_build_and_the_solver_stays_usable() {
    let token = CancelToken::new();
    let canceller = token.clone();
    let solver = Solver::new().on_event(move |event| {
        if matches!(event, Event::Building { .. }) {
            canceller.cancel();
        }
    });
    let start = board(TYPICAL_4X4);
    let limits = Limits::none().cancelled_by(token);
    assert_eq!(solver.solve(&start, &Goal::BlankLast, &limits).unwrap().status(), Status::Paused(Pause::Cancelled));
    assert_eq!(solver.build_tables(size(4, 4), &Goal::BlankLast, &limits), Err(Error::TablesStopped(Pause::Cancelled)));
    assert_eq!(solver.solve(&start, &Goal::BlankLast, &Limits::none()).unwrap().lower_bound(), Some(52));
}

#[test]
fn tables_that_do_not_fit_are_done_without() {
    let was_told = Arc::new(AtomicBool::new(false));
    let tell = Arc::clone(&was_told);
    let solver = Solver::new().memory_limit(100_000);
    let solver = solver.on_event(move |event| _ = tell.fetch_or(matches!(event, Event::NoRoom { .. }), Relaxed));
    let outcome = solver.solve(&board(TYPICAL_4X4), &Goal::BlankLast, &Limits::none()).unwrap();
    assert_eq!((outcome.lower_bound(), outcome.patterns(), was_told.load(Relaxed)), (Some(52), &[][..], true));
    let refused = Solver::new().memory_limit(100 << 20).build_tables(size(4, 4), &Goal::BlankLast, &Limits::none());
    assert_eq!(refused, Err(Error::TablesStopped(Pause::Memory)));
}

#[test]
fn the_memory_of_a_call_holds_for_that_call_alone() {
    let solver = Solver::new();
    let solve = |limits: Limits| solver.solve(&board(TYPICAL_4X4), &Goal::BlankLast, &limits).unwrap();
    let tight = solve(Limits::none().memory(100_000));
    assert_eq!((tight.lower_bound(), tight.patterns()), (Some(52), &[][..]));
    assert!(!solve(Limits::none()).patterns().is_empty());

    let limits = Limits::none().memory(100 << 20);
    assert_eq!(solver.build_tables(size(4, 4), &Goal::BlankLast, &limits), Err(Error::TablesStopped(Pause::Memory)));
    let goal = Goal::BlankFirst.board(size(4, 4)).unwrap();
    let tables = TileHeuristic::with_solver(HeuristicKind::Pdb, &goal, &Solver::new(), &Limits::none().memory(1000));
    assert_eq!(tables.err(), Some(Error::TablesStopped(Pause::Memory)));
}

#[test]
fn a_large_board_fares_alike_under_either_limit_on_memory() {
    let board = Scrambler::new(size(12, 12), &Goal::BlankLast, 3).unwrap().random();
    let limits = Limits::none().expansions(300_000);
    let end = |solver: Solver, limits: &Limits| {
        let outcome = solver.threads(1).solve_with(&board, &Goal::BlankLast, Strategy::Anytime, limits).unwrap();
        (outcome.status(), outcome.best_moves().map(<[_]>::len))
    };
    for bytes in [0, 1 << 20] {
        assert_eq!(end(Solver::new(), &limits.clone().memory(bytes)), end(Solver::new().memory_limit(bytes), &limits));
    }
    assert_ne!(end(Solver::new(), &limits.clone().memory(0)), end(Solver::new(), &limits));
}
