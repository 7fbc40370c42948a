//! Sliding tiles, through the public interface.

mod all_optimal;
mod beside;
mod big;
mod cache;
mod checkpoint;
mod expected;
mod heuristics;
mod limits;
mod moves;
mod multi;
mod partial;
mod plain;
mod published;
mod reading;
mod scramble;
mod solving;

use std::ops::ControlFlow;

use hstar::search::Limits;
use hstar::tiles::{Board, Goal, Outcome, Size, Solver, Strategy};
use proptest::test_runner::{Config, RngSeed};

const HARD_4X4: &str = "15 10 8 12/11 14 9 13/2 6 5 1/3 7 4 0";
const TYPICAL_4X4: &str = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2";

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn size(width: usize, height: usize) -> Size {
    Size::new(width, height).unwrap()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..Config::default() }
}

fn solve_all(solver: &Solver, boards: &[Board], goal: &Goal) -> Vec<Outcome> {
    let mut outcomes = Vec::new();
    solver.solve_all(boards, goal, Strategy::Optimal, &Limits::none(), |position, outcome| {
        assert_eq!(position, outcomes.len());
        outcomes.push(outcome.unwrap());
        ControlFlow::Continue(())
    });
    assert_eq!(outcomes.len(), boards.len());
    outcomes
}
