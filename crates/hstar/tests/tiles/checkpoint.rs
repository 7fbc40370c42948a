use std::fs;
use std::path::Path;

use hstar::search::{Limits, Status};
use hstar::tiles::{Board, Checkpoint, Goal, Outcome, Solver, Strategy};
use oorandom::Rand32;
use tempfile::TempDir;

use crate::big::{any_goal, replay, walked};
use crate::{HARD_4X4, TYPICAL_4X4, board, size};

fn resumed(path: &Path, board: &Board, goal: &Goal, solver: &Solver, strategy: Strategy, expansions: u64) -> Outcome {
    solver.resume(Checkpoint::open(path, board, goal).unwrap(), strategy, &Limits::none().expansions(expansions))
}

#[test]
fn a_search_in_many_turns_on_changing_solvers_ends_as_an_unbroken_one() {
    let random = &mut Rand32::new(1);
    let folder = TempDir::new().unwrap();
    let mut all_turns = 0;
    let solvers = [Solver::new().threads(1), Solver::new().threads(3), Solver::new().threads(2).memory_limit(8 << 20)];
    for case in 0..16 {
        let end = if case % 4 == 3 { Goal::Spiral.board(size(4, 4)).unwrap() } else { any_goal(6, random) };
        let board = walked(&end, 46, random);
        let goal = Goal::Board(end);
        let path = folder.path().join(case.to_string());
        let strategy = [Strategy::Optimal, Strategy::IdaStar, Strategy::IdaStar][case % 3];
        let unbroken = solvers[0].solve_with(&board, &goal, strategy, &Limits::none()).unwrap();
        let mut bound = 0;
        let mut turns = (0..).map(|turn| {
            let expansions = unbroken.stats().expanded / 40 * (1 + turn as u64) + 100;
            let outcome = resumed(&path, &board, &goal, &solvers[turn % 3], strategy, expansions);
            assert!(std::mem::replace(&mut bound, outcome.lower_bound().unwrap()) <= bound);
            all_turns += 1;
            outcome
        });
        let last = turns.find(|outcome| outcome.status() == Status::Solved).unwrap();
        replay(&board, &goal, &last);
        assert_eq!(last.moves(), unbroken.moves(), "{board} to {goal}");
        assert_eq!(resumed(&path, &board, &goal, &solvers[0], strategy, 0).moves(), unbroken.moves());
    }
    assert!(all_turns > 60, "{all_turns}");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 16);
}

#[test]
fn turns_that_are_far_shorter_than_an_iteration_lose_little() {
    let folder = TempDir::new().unwrap();
    let board = board(TYPICAL_4X4);
    let solver = Solver::new().threads(1).memory_limit(0);
    let unbroken = solver.solve(&board, &Goal::BlankLast, &Limits::none()).unwrap().stats().expanded;
    let turn =
        || resumed(&folder.path().join("file"), &board, &Goal::BlankLast, &solver, Strategy::Optimal, unbroken / 20);
    let last = std::iter::repeat_with(turn).take(24).last().unwrap();
    assert!(last.is_optimal() && last.stats().expanded < unbroken / 10 * 11, "{last:?} against {unbroken}");
}

#[test]
fn a_new_solver_resumes_with_tables_as_strong_as_the_old_one_had() {
    let folder = TempDir::new().unwrap();
    let board = board(HARD_4X4);
    let turn = |expansions| {
        let solver = Solver::new().threads(1).memory_limit(50 << 20);
        resumed(&folder.path().join("file"), &board, &Goal::BlankFirst, &solver, Strategy::Optimal, expansions)
    };
    assert_eq!([turn(15_000_000).patterns(), turn(6_000_000).patterns()], [[6, 3, 6]; 2]);
}

/// Files of every released version must go on opening.
const VERSION_1: &str = include_str!("checkpoint-1.txt");
const ITS_BOARD: &str = "11 0 17 18 7/19 8 4 10 2/3 9 1 15 14/16 5 13 12 6";

#[test]
fn a_file_of_version_1_resumes_however_it_was_saved_again() {
    let folder = TempDir::new().unwrap();
    let board = board(ITS_BOARD);
    let solver = Solver::new();
    let expected = solver.solve(&board, &Goal::BlankLast, &Limits::none()).unwrap();
    let utf16 = Vec::from_iter(format!("\u{feff}{VERSION_1}").encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [VERSION_1.into(), format!("\u{feff}{}", VERSION_1.replace('\n', " \r\n\r\n")).into_bytes(), utf16] {
        let path = folder.path().join("file");
        fs::write(&path, bytes).unwrap();
        assert!(Checkpoint::open(&path, &board, &Goal::BlankLast).unwrap().lower_bound() > 0);
        let outcome = resumed(&path, &board, &Goal::BlankLast, &solver, Strategy::Optimal, u64::MAX);
        assert_eq!(replay(&board, &Goal::BlankLast, &outcome), expected.moves().unwrap().len());
    }
}

#[test]
fn a_foreign_or_damaged_file_is_refused_and_left_as_it_is() {
    let folder = TempDir::new().unwrap();
    let refusal = |bytes: &[u8], text: &str, goal: &Goal| {
        let path = folder.path().join("file");
        fs::write(&path, bytes).unwrap();
        let error = Checkpoint::open(&path, &board(text), goal).unwrap_err();
        assert_eq!(fs::read(&path).unwrap(), bytes);
        error.to_string()
    };
    let file = VERSION_1.trim_end().as_bytes();
    let of_its_board = |bytes: &[u8]| refusal(bytes, ITS_BOARD, &Goal::BlankLast);
    assert_eq!(refusal(file, TYPICAL_4X4, &Goal::BlankLast), format!("it belongs to another board, \"{ITS_BOARD}\""));
    assert!(refusal(file, ITS_BOARD, &Goal::Spiral).starts_with("it belongs to another goal, \"1 2 3 4 5/6"));
    assert_eq!(of_its_board(b"1 2 3\n"), "it is not a checkpoint");
    assert_eq!(of_its_board(b"hstar checkpoint 2\n"), "it has format version 2, and this hstar reads version 1");
    for at in 0..file.len() {
        of_its_board(&file[..at]);
        of_its_board(&[&file[..at], &[file[at] ^ 1], &file[at + 1..]].concat());
    }
    let error =
        Checkpoint::open(folder.path().join("no/such/folder"), &board(ITS_BOARD), &Goal::BlankLast).unwrap_err();
    assert!(error.to_string().starts_with("cannot write it"), "{error}");
}
