use hstar::tiles::{Ending, Error, Goal, Move, Notation, Scrambler, count_runs, verify};
use proptest::prelude::*;

use crate::{board, seeded, size};

#[test]
fn each_notation_writes_the_example() {
    let (start, moves) = (board("023156478"), [Move::Down, Move::Down, Move::Right, Move::Right]);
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
