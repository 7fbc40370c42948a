use hstar::search::Limits;
use hstar::tiles::{
    Board, Ending, Error, Goal, Move, Notation, Scrambler, Solver, appraise, count_runs, verify, verify_as,
};
use proptest::prelude::*;

use crate::{TYPICAL_4X4, board, seeded, size};

#[test]
fn each_notation_writes_the_example() {
    let start = board("023156478");
    let moves = [Move::Down, Move::Down, Move::Right, Move::Right];
    let written = Vec::from_iter(Notation::ALL.iter().map(|notation| notation.write(&start, &moves).unwrap()));
    assert_eq!(written, ["DDRR", "D2R2", "DOWN DOWN RIGHT RIGHT", "UULL", "U2L2", "UP UP LEFT LEFT", "[1, 4, 7, 8]"]);
    assert_eq!(count_runs(&moves), 2);
    assert_eq!(Notation::Blank.write(&start, &[Move::Up]), Err(Error::OffTheBoard(Move::Up)));
}

#[test]
fn the_verifier_says_which_reading_fits() {
    let reading =
        |moves| verify(&board("023156478"), &Goal::BlankLast, moves).unwrap().solution().map(|it| it.notation());
    for moves in
        ["DDRR", "ddrr", "d2r2", "DOWN DOWN RIGHT RIGHT", "['Down', 'Down', 'Right', 'Right']", "D,D -> R R\r\n"]
    {
        assert_eq!(reading(moves), Some(Notation::Blank), "{moves}");
    }
    assert_eq!([reading("UULL"), reading("u2 l2")], [Some(Notation::Tile); 2]);
    assert_eq!([reading("[1, 4, 7, 8]"), reading("1 4 7 8")], [Some(Notation::Numbers); 2]);
    assert_eq!([reading("DDR"), reading("DDRRL"), reading("")], [None; 3]);
}

#[test]
fn a_failed_replay_tells_where_it_stopped() {
    let endings = |moves| {
        let verdict = verify(&board("023156478"), &Goal::BlankLast, moves).unwrap();
        Vec::from_iter(verdict.replays().iter().map(|replay| (replay.moves().len(), replay.ending().clone())))
    };
    assert_eq!(endings("D4000000000"), [(2, Ending::OffTheBoard), (0, Ending::OffTheBoard)]);
    assert_eq!(endings("1 8"), [(1, Ending::NotBesideBlank(8))]);
    assert_eq!(endings("1"), [(1, Ending::Elsewhere)]);
}

#[test]
fn bad_moves_are_named_by_position() {
    for (moves, start) in
        [("DDéR", "character 3"), ("1 D", "character 3"), ("D 2", "character 3"), ("D99999999999", "character 2")]
    {
        let error = verify(&board("023156478"), &Goal::BlankLast, moves).unwrap_err().to_string();
        assert!(error.starts_with(start), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn what_is_written_reads_back(width in 2..14usize, seed: u64, steps in prop::collection::vec(0..4usize, 0..60)) {
        let start = Scrambler::new(size(width, 3), &Goal::BlankLast, seed).unwrap().random();
        let mut end = start.clone();
        let moves = Vec::from_iter(steps.into_iter().map(|step| Move::ALL[step]).filter(|&step| end.apply(step).is_ok()));
        for notation in Notation::ALL {
            let verdict = verify(&start, &Goal::Board(end.clone()), &notation.write(&start, &moves).unwrap()).unwrap();
            prop_assert!(verdict.replays().iter().any(|replay| replay.moves() == moves && *replay.ending() == Ending::AtGoal));
        }
    }
}

#[test]
fn a_notation_allows_one_reading() {
    let start = board("023156478");
    let moves = Move::from_letters("DDRR").unwrap();
    for (&written_in, &read_as) in Notation::ALL.iter().flat_map(|a| Notation::ALL.iter().map(move |b| (a, b))) {
        let verdict = verify_as(&start, &Goal::BlankLast, &written_in.write(&start, &moves).unwrap(), read_as);
        let is_readable = (written_in == Notation::Numbers) == (read_as == Notation::Numbers);
        let expected = is_readable.then_some(written_in.meaning() == read_as.meaning());
        assert_eq!(verdict.ok().map(|verdict| verdict.solution().is_some()), expected, "{written_in:?} as {read_as:?}");
    }
    let none = verify_as(&board("123456780"), &Goal::BlankLast, "[]", Notation::Numbers).unwrap();
    assert_eq!(none.solution().map(|replay| replay.notation()), Some(Notation::Numbers));
}

fn shortest(start: &Board, end: &Board) -> Vec<Move> {
    Solver::new().solve(start, &Goal::Board(end.clone()), &Limits::none()).unwrap().moves().unwrap().to_vec()
}

fn after(start: &Board, moves: &[Move]) -> Board {
    let mut end = start.clone();
    moves.iter().for_each(|&step| _ = end.apply(step).unwrap());
    end
}

#[test]
fn the_farthest_3x3_boards_are_settled() {
    for start in ["867254301", "647850321"].map(board) {
        let found = appraise(&start, &shortest(&start, &board("123456780"))).unwrap();
        assert_eq!((found.is_optimal(), found.lower_bound()), (Some(true), 31));
    }
}

#[test]
fn a_typical_4x4_is_settled() {
    let start = board(TYPICAL_4X4);
    let best = "RRRULDDLUUULDRURDDDRULLULURRRDDLDLUURDDLULURRULDRDRD";
    let found = appraise(&start, &Move::from_letters(best).unwrap()).unwrap();
    assert_eq!((found.is_optimal(), found.lower_bound()), (Some(true), 52));

    // Three times round a square changes nothing, and no move of it undoes the last.
    let found = appraise(&start, &Move::from_letters(&("RULD".repeat(3) + best)).unwrap()).unwrap();
    assert_eq!((found.is_optimal(), found.shorter().map(<[_]>::len), found.lower_bound()), (Some(false), Some(52), 52));
    assert_eq!(appraise(&start, &[Move::Left]).unwrap_err(), Error::OffTheBoard(Move::Left));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn an_appraisal_agrees_with_the_solver(
        (width, height) in prop::sample::select(vec![(2, 2), (3, 2), (3, 3), (2, 4), (4, 4), (5, 4), (9, 7)]),
        seed: u64,
        steps in prop::collection::vec(0..4usize, 0..70),
    ) {
        let start = Scrambler::new(size(width, height), &Goal::BlankLast, seed).unwrap().random();
        let mut end = start.clone();
        let moves = Vec::from_iter(steps.into_iter().map(|step| Move::ALL[step]).filter(|&step| end.apply(step).is_ok()));
        let found = appraise(&start, &moves).unwrap();
        let best = found.shorter().unwrap_or(&moves);
        prop_assert_eq!(&after(&start, best), &end);
        prop_assert!(found.lower_bound() <= best.len());
        if width * height <= 9 {
            let fewest = shortest(&start, &end).len();
            prop_assert_eq!((found.lower_bound(), best.len()), (fewest, fewest));
            prop_assert_eq!(found.is_optimal(), Some(moves.len() == fewest));
        }
    }
}
