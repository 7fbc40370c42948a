use hstar::tiles::{Board, Goal, Scrambler, Size, read_boards};
use proptest::prelude::*;

use crate::{seeded, size};

const EXAMPLE: &str = "0 2 3/1 5 6/4 7 8";
const OTHER: &str = "1 2 3/4 5 6/7 0 8";
const FOUR: &str = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15";

fn read_sized(text: &str, size: Option<Size>) -> Vec<String> {
    let file = read_boards(text, size);
    file.entries().iter().map(|entry| entry.board().map_or_else(ToString::to_string, ToString::to_string)).collect()
}

/// Checks every case before failing, so that one run shows all that is wrong.
fn check(cases: &[(&str, &[&str])]) {
    let wrong = cases.iter().filter(|(text, expected)| read_sized(text, None) != *expected);
    let wrong = Vec::from_iter(wrong.map(|(text, _)| format!("{text:?} gave {:?}", read_sized(text, None))));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn check_all(texts: &[&str], expected: &[&str]) {
    check(&Vec::from_iter(texts.iter().map(|&text| (text, expected))));
}

#[test]
fn a_stated_goal_is_no_board() {
    let goal = |text| read_boards(text, None).goal().map(|goal| goal.map_or_else(ToString::to_string, Goal::to_string));
    let forms = [
        r#"{"board":"0 2 3/1 5 6/4 7 8","goal":"1 2 3/4 5 6/7 0 8","seed":1}"#,
        "{\n \"goal\": [\n[1,2,3],\n[4,5,6],\n[7,0,8]],\n \"start\": [0,2,3,1,5,6,4,7,8]\n}",
        "start = [[0,2,3],[1,5,6],[4,7,8]]\ngoal_state = np.array([[1,2,3],[4,5,6],[7,0,8]])",
        "start: 023156478\ngoal: 123456708",
        "Start state\r\n0 2 3\r\n1 5 6\r\n4 7 8\r\nGoal state\r\n1 2 3\r\n4 5 6\r\n7 0 8\r\n",
        "Goal:\n1 2 3\n4 5 6\n7   8\nStart:\n0 2 3\n1 5 6\n4 7 8",
    ];
    check_all(&forms, &[EXAMPLE]);
    forms.into_iter().for_each(|text| assert_eq!(goal(text).as_deref(), Some(OTHER), "{text}"));
    for text in ["Goal: solve these\n023156478", "023156478 # goal: spiral", "Goal\n023156478", "id,goal\n1,023156478"]
    {
        assert_eq!((goal(text), read_sized(text, None)), (None, vec![EXAMPLE.to_owned()]), "{text}");
    }
    assert!(goal("goal: spiral\n023156478\ngoal: blank-first").unwrap().starts_with("line 3: a second goal"));
    assert!(goal("023156478\ngoal: 123456788").unwrap().starts_with("line 2: in the goal, tile 8 appears twice"));
}

#[test]
fn one_board_in_every_form() {
    let forms = [
        EXAMPLE,
        "0,2,3;1,5,6;4,7,8",
        "0;2;3\n1;5;6\n4;7;8",
        "0\t2\t3\r\n1\t5\t6\r\n4\t7\t8\r\n",
        "0 2 3\r1 5 6\r4 7 8",
        "0 2 3\n\n1 5 6\n\n4 7 8\n\n",
        "0 2 3 / 1 5 6 / 4 7 8 /",
        "0 2 3 1 5 6 4 7 8",
        "0\t2 3 1 5 6 4 7 8",
        "0\n2\n3\n1\n5\n6\n4\n7\n8",
        "023156478",
        "\"023156478\"",
        "b23 156 478",
        "023/156/478",
        "023\n156\n478",
        "-23156478",
        "[[0,2,3],[1,5,6],[4,7,8]]",
        "[0, 2, 3, 1, 5, 6, 4, 7, 8]",
        "((None, 2, 3), (1, 5, 6), (4, 7, 8))",
        "[['_', '2', '3'], ['1', '5', '6'], ['4', '7', '8']]",
        "[0, 2, 3]\n[1, 5, 6]\n[4, 7, 8]",
        "[[0 2 3]\n [1 5 6]\n [4 7 8]]",
        "array([[0., 2., 3.],\n       [1., 5., 6.],\n       [4., 7., 8.]], dtype=float32)",
        "{\n \"board\": [\n  [\n   0,\n   2,\n   3\n  ],\n  [1, 5, 6],\n  [4, 7, 8]\n ]\n}",
        "[0 2 3; 1 5 6; 4 7 8]",
        "id,board,moves\n1,\"[[0, 2, 3], [1, 5, 6], [4, 7, 8]]\",4",
        "7,\"0,2,3,1,5,6,4,7,8\",4",
        "7,023156478,4",
        "easy one\t0 2 3/1 5 6/4 7 8\t4",
        "start: 0 2 3/1 5 6/4 7 8",
        "0-2-3-1-5-6-4-7-8",
        "0 - 2 - 3 - 1 - 5 - 6 - 4 - 7 - 8",
        "3\n 0  2  3\n 1  5  6\n 4  7  8\n",
        "3\n0\n2\n3\n1\n5\n6\n4\n7\n8",
        "3\n0 2 3 1\n5 6\n4 7 8",
        "3 0 2 3 1 5 6 4 7 8",
        "```csv\n0,2,3\n1,5,6\n4,7,8\n```",
        "// exported today\n[[0,2,3],[1,5,6],[4,7,8]]",
        "0E+00,2E+00,3E+00\n1.0e+00,5.0e+00,6.0e+00\n4,7,8",
        "3 3\n0 2 3\n1 5 6\n4 7 8",
        "# a comment\n3 # the width\n0 2 3 # more\n# between\n1 5 6\n4 7 8",
        "00 02 03/01 05 06/04 07 08",
        "9 2 3/1 5 6/4 7 8",
        "  2 3\n1 5 6\n4 7 8",
        "3\n  2 3\n1 5 6\n4 7 8",
        ",2,3\n1,5,6\n4,7,8",
        ",2,3,1,5,6,4,7,8",
        ",,,\n,0,2,3,\n,1,5,6,\n,4,7,8,\n,,,",
        "+---+---+---+\n|   | 2 | 3 |\n+---+---+---+\n| 1 | 5 | 6 |\n+---+---+---+\n| 4 | 7 | 8 |\n+---+---+---+",
        "My puzzle (hard)\n\n0 2 3\n1 5 6\n4 7 8",
        "\u{feff}0\u{a0}2 3/1 5 6/4 7 8",
    ];
    check_all(&forms, &[EXAMPLE]);
    for blank in ["_", "x", "X", "-", "--", ".", "*", "b"] {
        let rows = format!("{blank} 2 3\n1 5 6\n4 7 8");
        check_all(&[&rows, &rows.replace('\n', "/"), &rows.replace('\n', " ")], &[EXAMPLE]);
    }
}

#[test]
fn the_15_puzzle_in_hex_and_printed() {
    let forms = [
        "123456789abcde0f",
        "0x123456789ABCDE0F",
        "1234 5678 9abc de0f",
        "1234\n5678\n9abc\nde_f",
        "1 2 3 4/5 6 7 8/9 a b c/d e 0 f",
        "1 2 3 4/5 6 7 8/9 10 11 12/13 14 b 15",
        "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 16 15",
        " 1  2  3  4\n 5  6  7  8\n 9 10 11 12\n13 14    15",
        "1  2  3  4\n5  6  7  8\n9  10 11 12\n13 14    15",
        "4 1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15",
        "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15 41",
    ];
    check_all(&forms, &[FOUR]);
}

#[test]
fn files_of_many_boards() {
    let files = [
        "023156478\n123456708",
        "023156478\n[[1,2,3],[4,5,6],[7,0,8]]",
        "2\n0 2 3 1 5 6 4 7 8\n1 2 3 4 5 6 7 0 8",
        "2\n0 2 3\n1 5 6\n4 7 8\n1 2 3\n4 5 6\n7 0 8",
        "3\n0 2 3\n1 5 6\n4 7 8\n3\n1 2 3\n4 5 6\n7 0 8",
        "2\n3\n0 2 3\n1 5 6\n4 7 8\n\n3\n1 2 3\n4 5 6\n7 0 8",
        "Board 1\n0 2 3\n1 5 6\n4 7 8\n\nBoard 2\n1 2 3\n4 5 6\n7 0 8",
        "1 0 2 3 1 5 6 4 7 8\n2 1 2 3 4 5 6 7 0 8",
        "0 2 3 1 5 6 4 7 8 4\n1 2 3 4 5 6 7 0 8 1",
        "1. 0 2 3/1 5 6/4 7 8\n2. 1 2 3/4 5 6/7 0 8",
        "[[0,2,3,1,5,6,4,7,8],\n [1,2,3,4,5,6,7,0,8]]",
        "[[[0,2,3],[1,5,6],[4,7,8]], [[1,2,3],[4,5,6],[7,0,8]]]",
        "[\"023156478\", \"123456708\"]",
        "[\n  \"0 2 3/1 5 6/4 7 8\",\n  \"123456708\"\n]",
        "{\"id\": 1, \"board\": \"0 2 3/1 5 6/4 7 8\"}\n{\"id\": 2, \"board\": [1,2,3,4,5,6,7,0,8]}",
        "0 2 3 1 5 6 4 7 8\n\n1 2 3\n4 5 6\n7 0 8",
    ];
    check_all(&files, &[EXAMPLE, OTHER]);
    check(&[("0 2 3\n1 5 6\n4 7 8\n\n1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 0 15", &[EXAMPLE, FOUR])]);
    for count in [3, 9, 100] {
        assert_eq!(
            read_sized(&format!("{count}\n{}", "0 2 3 1 5 6 4 7 8\n".repeat(count)), None),
            vec![EXAMPLE; count]
        );
    }
}

#[test]
fn rectangles() {
    check_all(&["1 2 3/4 0 5", "123/405", "123 405", "1 2 3\n4   5", "2 3\n1 2 3\n4 0 5"], &["1 2 3/4 0 5"]);
    check_all(&["  1\n2 3\n4 5", "01\n23\n45"], &["0 1/2 3/4 5"]);
    check(&[("  2\n1 3\n4 5", &["0 2/1 3/4 5"]), ("1\n0 1\n2 3", &["0 1/2 3"])]);
    assert_eq!(read_sized("1 2 3 4 0 5\n123405", Some(size(2, 3))), ["1 2/3 4/0 5"; 2]);
    let file = read_boards("1 2 3 4 0 5", None);
    assert_eq!(file.entries()[0].board().unwrap_err().possible_sizes(), [size(3, 2), size(2, 3)]);
    assert_eq!(
        read_sized("1 2 3/4 0 5", Some(size(2, 3))),
        ["line 1: the board is 3x2 (width by height), but should be 2x3"]
    );
}

#[test]
fn faults_are_named_with_their_line() {
    let short_row = "row 2 has 2 cells, but the board is 3 wide";
    let unplaced = format!("{short_row}, and the columns do not show where the blank is: write it as 0");
    check(&[
        ("1 2 3\n4 5 6\n7 7 0", &["line 3: tile 7 appears twice, and tile 8 is missing"]),
        ("1 2 3/4 5 6/7 0 0", &["line 1: the blank appears twice, and tile 8 is missing"]),
        ("1 2 3/4 5 6/7 9 0", &["line 1: tile 9 is too high for a 3x3 board, and tile 8 is missing"]),
        (
            "1 2 3\n4 ? 6\n7 8 0",
            &[
                "line 2: \"?\" is not a tile or a blank; only a goal may have one, written apart from the board and from any words",
            ],
        ),
        ("#N/A,2,3\n1,5,6\n4,7,8", &["line 1: \"#N/A\" is not a tile or a blank"]),
        ("1234q6780", &["line 1: \"q\" is not a tile or a blank"]),
        ("1 2 3/4 5 6/7 -8 0", &["line 1: \"-8\" is not a tile or a blank"]),
        ("1 2 3/4 5 6/7 8 \x1b[0m", &["line 1: a bracket is opened and never closed"]),
        ("1 2 3/4 5 6/7 8 \x07", &["line 1: \"\\u{7}\" is not a tile or a blank"]),
        ("1 2 3\n4 5\n7 8 0", &[&format!("line 2: {short_row}")]),
        ("1 2 3/4 5/6 7 8", &[&format!("line 1: {unplaced}")]),
        ("1 2 3\n 4 5\n6 7 8", &[&format!("line 2: {unplaced}")]),
        ("1,2,3\n4,5\n6,7,8", &[&format!("line 2: {unplaced}")]),
        ("9 1 2 3/4 5 6/7 8 0", &["line 1: row 1 has 4 cells, but the board is 3 wide"]),
        ("1 2 3 4\n5 6 7 8\n9 9 11 12\n13 14 15 0", &["line 3: tile 9 appears twice, and tile 10 is missing"]),
        (
            "1 2 3 4 5 6 7 0",
            &["line 1: there are 8 cells: a 3x3 board would lack tile 8, and any other shape needs its size given"],
        ),
        ("3\n1 2 3\n4 5 0", &["line 2: the board is 3x2 (width by height), but should be 3x3"]),
        ("3\n1\n2\n3\n4\n5\n6\n0", &["line 1: there are 7 cells, but a 3x3 board has 9"]),
        ("300\n1 2\n3 0", &["line 1: a board of 300x300 is outside the limits of 2x2 to 256x256"]),
        (
            "4 1 2 3 5 6 7 8 0 4",
            &["line 1: either the first or the last number could be the one that is not a tile: remove it"],
        ),
        ("5\n023156478\n123456708", &["line 1: this line counts 5 boards, but 2 follow", EXAMPLE, OTHER]),
        ("", &[]),
    ]);
}

#[test]
fn a_bad_line_does_not_harm_its_neighbours() {
    let bad_lines =
        ["hello", "1 2 3", "7", "1 2 3 4 5 6 7 8 0 4", "1 1 2 3 4 5 6 7 0", "[[1,2,3],[4,5,6],[7,8,0]", "1 2/3", "[]"];
    for (bad, good) in
        bad_lines.into_iter().flat_map(|bad| [EXAMPLE, "023156478", "0 2 3 1 5 6 4 7 8"].map(|good| (bad, good)))
    {
        let read = read_sized(&format!("{good}\n{bad}\n{good}"), None);
        assert!(read.len() == 3 && read[1].starts_with("line 2: "), "{bad} between {good}: {read:?}");
        assert_eq!([&read[0], &read[2]], [EXAMPLE; 2]);
    }
}

#[test]
fn what_was_assumed_is_said() {
    let file = read_boards("Boards for week 3\n1 0 2 3 1 5 6 4 7 8\n2 1 2 3 4 5 6 7 0 8", None);
    assert_eq!(
        file.notes(),
        ["line 1: skipped \"Boards for week 3\" as a title", "took the first number of each line as an index"]
    );
    assert_eq!(Vec::from_iter(file.entries().iter().map(|entry| entry.line())), [2, 3]);
    assert!(read_boards("1 2\n3", None).entries()[0].blank_was_placed());
}

fn forms(board: &Board) -> Vec<String> {
    let line = board.to_string();
    let grid = format!("{board:#}");
    let width = board.size().width();
    let nested = format!("{:?}", Vec::from_iter(board.tiles().chunks(width)));
    let mut forms = vec![
        line.replace('/', "\r\n").replace(' ', ","),
        grid.clone(),
        nested.replace("], ", "],\n"),
        nested,
        line.clone(),
    ];
    if width == board.size().height() {
        let flat = line.replace('/', " ");
        forms.extend([format!("{width}\n{grid}"), flat.replace(' ', "-"), format!("{:?}", board.tiles()), flat]);
    }
    forms
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_boards_read_back(width in 2..12usize, height in 2..12usize, square: bool, count in 1..6usize, seed: u64) {
        let mut scrambler = Scrambler::new(size(width, if square { width } else { height }), &Goal::BlankLast, seed).unwrap();
        let boards = Vec::from_iter((0..count).map(|_| scrambler.random()));
        for (form, between) in (0..forms(&boards[0]).len()).flat_map(|form| [(form, "\n"), (form, "\n\n")]) {
            let text = Vec::from_iter(boards.iter().map(|board| forms(board).swap_remove(form))).join(between);
            prop_assert_eq!(read_sized(&text, None), Vec::from_iter(boards.iter().map(Board::to_string)), "{}", text);
        }
    }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn no_text_makes_the_reader_panic(text in "([0-9] |[0-9]|1[0-6] |[-_xb.a,;/\t\n\n\\[\\]()#\"|:é ]){0,40}", side in 1..5usize) {
        for entry in read_boards(&text, Size::new(side, side).ok()).entries() {
            prop_assert!((1..=text.lines().count()).contains(&entry.line()));
        }
    }
}

#[test]
fn the_largest_boards_read_in_each_layout() {
    for (width, height) in [(256, 256), (3, 256), (256, 2), (32, 32)] {
        let board = Scrambler::new(size(width, height), &Goal::BlankLast, 1).unwrap().random();
        let column = (width == height).then(|| format!("{width}\n{}", board.to_string().replace([' ', '/'], "\n")));
        for (form, text) in forms(&board).into_iter().chain(column).enumerate() {
            assert!(text.parse::<Board>().as_ref() == Ok(&board), "{width}x{height}, form {form}");
        }
    }
}

#[test]
fn a_stated_goal_is_never_lost_in_silence() {
    let goal = |text: &str| {
        let file = hstar::tiles::read_boards(text, None);
        assert_eq!(file.only_board().unwrap().to_string(), "1 2/0 3", "{text}");
        file.goal().map(|goal| goal.map(ToString::to_string).map_err(|error| error.line()))
    };
    assert_eq!(goal("1 2/0 3\rgoal: snail"), Some(Err(2)));
    assert_eq!(goal(r#"{"board": [1, 2, 0, 3], "target": [0, 1, 3, 2]}"#), Some(Ok("0 1/3 2".to_owned())));
    assert_eq!(goal(r#"{"goal": null, "board": [1, 2, 0, 3]}"#), None);
    assert_eq!(goal("Initial state: 1 2 0 3\nFinal state: 0 1 3 2"), Some(Ok("0 1/3 2".to_owned())));
    assert_eq!(goal("Start\n1 2\n0 3\nEnd\n0 1\n3 2"), Some(Ok("0 1/3 2".to_owned())));
    assert_eq!(goal("Goal: put the tiles in order\n1 2/0 3"), None);
}

#[test]
fn an_endless_line_is_refused() {
    let file = hstar::tiles::read_boards(&"1 ".repeat(300_000), None);
    assert!(file.only_board().unwrap_err().to_string().contains("more cells than the largest board"));
}
