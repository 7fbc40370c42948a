use std::collections::{HashMap, VecDeque};
use std::ops::ControlFlow;

use hstar::search::{Limits, Pause, Status};
use hstar::tiles::{
    Board, Error, Goal, Metric, Move, Outcome, PartialGoal, Scrambler, Size, Solver, Strategy, appraise_in,
    read_boards, verify,
};
use oorandom::Rand32;

use crate::{TYPICAL_4X4, board, plain, size};

const FIRST_ROW: &str = "1 2 3 4/? ? ? ?/? ? ? ?/? ? ? ?";
const ANY: u16 = u16::MAX;

fn goal(text: &str) -> Goal {
    text.parse().unwrap()
}

/// With `ANY` for each tile that is not named.
pub fn blurred(tiles: &[u16], goal: &PartialGoal) -> Vec<u16> {
    tiles.iter().map(|&tile| if tile == 0 || goal.cells().contains(&Some(tile)) { tile } else { ANY }).collect()
}

/// Breadth-first search back from every blurred board that meets `goal`.
pub fn distances(goal: &PartialGoal, metric: Metric) -> HashMap<Vec<u16>, usize> {
    let named = Vec::from_iter(goal.cells().iter().map(|tile| tile.unwrap_or(ANY)));
    let with_blank = |cell: usize| [&named[..cell], &[0], &named[cell + 1..]].concat();
    let wanted = if named.contains(&0) { 0 } else { ANY };
    let mut queue = VecDeque::from_iter((0..named.len()).filter(|&cell| named[cell] == wanted).map(with_blank));
    let mut distances = HashMap::from_iter(queue.iter().map(|tiles| (tiles.clone(), 0)));
    while let Some(tiles) = queue.pop_front() {
        let distance = distances[&tiles] + 1;
        for next in plain::neighbours(&tiles, goal.size().width(), metric) {
            distances.entry(next.clone()).or_insert_with(|| {
                queue.push_back(next);
                distance
            });
        }
    }
    distances
}

pub fn shuffled(size: Size, random: &mut Rand32) -> Vec<u32> {
    let mut tiles = Vec::from_iter(0..size.cells() as u32);
    tiles.sort_by_cached_key(|_| random.rand_u32());
    tiles
}

/// Holds random boards of either parity against breadth-first search, and gives how many were unsolvable.
fn check(size: Size, named: usize, random: &mut Rand32) -> usize {
    let cells = shuffled(size, random).into_iter().zip(shuffled(size, random));
    let partial = PartialGoal::new(size, cells.map(|(tile, rank)| (rank < named as u32).then_some(tile))).unwrap();
    let distances = distances(&partial, Metric::Single);
    let boards = Vec::from_iter((0..25).map(|_| Board::new(size, shuffled(size, random)).unwrap()));
    let goal = Goal::Partial(partial.clone());
    let mut unsolvable = 0;
    let compare = |at: usize, outcome: Result<Outcome, Error>| {
        let outcome = outcome.unwrap();
        let mut tiles = blurred(boards[at].tiles(), &partial);
        let case = format!("{} to {goal}", boards[at]);
        assert_eq!(goal.is_reachable_from(&boards[at]), Ok(distances.contains_key(&tiles)), "{case}");
        assert_eq!(outcome.status() == Status::Unsolvable, !distances.contains_key(&tiles), "{case}");
        assert_eq!(outcome.lower_bound(), distances.get(&tiles).map(|&moves| moves as u32), "{case}");
        assert_eq!(outcome.moves().map(<[_]>::len), distances.get(&tiles).copied(), "{case}");
        for &made in outcome.moves().unwrap_or_default() {
            let nearer = plain::successors(&tiles, size.width()).find(|(_, next)| distances[next] < distances[&tiles]);
            let (first, next) = nearer.unwrap();
            assert_eq!(made, first, "{case}");
            tiles = next;
        }
        unsolvable += usize::from(outcome.moves().is_none());
        ControlFlow::Continue(())
    };
    Solver::new().solve_all(&boards, &goal, Strategy::Optimal, &Limits::none(), compare);
    unsolvable
}

#[test]
fn any_part_of_any_goal_on_every_small_shape() {
    let mut random = Rand32::new(23);
    for (width, height) in [(2, 2), (3, 2), (2, 3), (4, 2), (2, 4), (3, 3)] {
        let cells = width * height;
        let unsolvable = Vec::from_iter((0..=cells).map(|named| check(size(width, height), named, &mut random)));
        assert!(unsolvable[cells] > 0 && unsolvable[..cells - 2].iter().all(|&count| count == 0));
    }
}

#[test]
fn a_few_tiles_on_larger_shapes() {
    let mut random = Rand32::new(23);
    for (width, height, named) in [(5, 2, 6), (4, 4, 3), (5, 5, 2), (2, 33, 2), (17, 16, 1)] {
        assert_eq!(check(size(width, height), named, &mut random), 0);
    }
}

#[test]
fn neither_threads_nor_memory_change_the_solution() {
    for text in [FIRST_ROW, "1 2 3 4/5 6 7 8/9 10 ? ?/13 14 ? ?"] {
        let solve = |solver: Solver| solver.solve(&board(TYPICAL_4X4), &goal(text), &Limits::none()).unwrap();
        let [roomy, tight] = [Solver::new().threads(3), Solver::new().threads(1).memory_limit(4 << 20)].map(solve);
        assert!(roomy.is_optimal() && roomy.moves() == tight.moves());
        let verdict = verify(&board(TYPICAL_4X4), &goal(text), &Move::spell(roomy.moves().unwrap())).unwrap();
        assert!(verdict.solution().is_some());
    }
}

#[test]
fn limits_leave_a_sound_bound() {
    for text in [FIRST_ROW, "1 2 3 4/5 6 7 8/9 10 ? ?/13 14 ? ?"] {
        let solve = |limits| Solver::new().threads(1).solve(&board(TYPICAL_4X4), &goal(text), &limits).unwrap();
        let length = solve(Limits::none()).lower_bound().unwrap();
        let stopped = solve(Limits::none().expansions(50));
        assert_eq!((stopped.status(), stopped.stats().expanded), (Status::Paused(Pause::Expansions), 50));
        assert!((1..=length).contains(&stopped.lower_bound().unwrap()));
        let too_dear = solve(Limits::none().cost(length - 1));
        assert_eq!((too_dear.status(), too_dear.lower_bound()), (Status::GaveUp, Some(length)));
    }
    let cramped = Solver::new().solve(&board(TYPICAL_4X4), &goal(FIRST_ROW), &Limits::none().memory(1000)).unwrap();
    assert_eq!(cramped.status(), Status::Paused(Pause::Memory));
}

#[test]
fn an_easy_board_leaves_most_completions_untried() {
    let two_rows = goal("1 2 3 4/5 6 7 8/? ? ? ?/? ? ? ?");
    let outcome =
        Solver::new().solve(&board("1 2 3 4/5 6 7 0/15 14 13 8/9 10 11 12"), &two_rows, &Limits::none().expansions(50));
    assert_eq!(outcome.unwrap().moves(), Some(&[Move::Down][..]));
}

#[test]
fn moves_are_the_fewest_only_if_no_board_that_meets_the_goal_is_nearer() {
    let appraised = |letters| {
        let moves = Move::from_letters(letters).unwrap();
        let found = appraise_in(Metric::Single, &board("023156478"), &goal("123??????"), &moves).unwrap();
        (found.is_optimal(), found.lower_bound(), found.shorter().map(Move::spell))
    };
    assert_eq!(appraised("DDRR"), (Some(false), 1, Some("D".to_owned())));
    assert_eq!(appraised("D"), (Some(true), 1, None));
}

#[test]
fn it_is_read_as_people_write_it() {
    let wanted = goal("1 2 3/? ? ?/? ? 0");
    assert_eq!(wanted.to_string(), "1 2 3/? ? ?/? ? 0");
    let forms = [
        "123?????0",
        "123/???/??_",
        "123 ??? ??x",
        "sep=;\nFirst row;;\n1;2;3\n?;?;?\n?;?;0",
        "1 2 3/???/??.",
        "1-2-3-?-?-?-?-?-9",
        "3\n1 2 3\n? ? ?\n? ? 0",
        "goal: 1 2 3/? ? ?/? ? 0",
        "867254301\nGoal state\n1 2 3\n? ? ?\n? ? 0",
        "1,2,3,?,?,?,?,?,0",
        "1;2;3;?;?;?;?;?;0",
        "1 2 3; ? ? ?; ? ? -",
        "1;2;3\r\n?;?;?\r\n?;?;0\r\n",
        "\u{feff}# the first row, why not?\n 1\t2\t3\n\n ?\t?\t?\n ?\t?\t0 # home\n",
        "[[1, 2, 3], [\"?\", \"?\", \"?\"], ['?', '?', 0]]",
        "| 1 | 2 | 3 |\n| ? | ? | ? |\n| ? | ? | 0 |",
    ];
    forms.into_iter().for_each(|text| assert_eq!(goal(text), wanted, "{text}"));
    assert_eq!(Goal::parse("1 ? ? ? ? ?", Some(size(2, 3))), Ok(goal("1 ?/? ?/? ?")));
    assert_eq!(read_boards("goal: 1 2 3/? ? ?/? ? 0\n023156478", None).goal(), Some(Ok(&wanted)));
    assert_eq!(goal("123456789abc????"), goal("1 2 3 4/5 6 7 8/9 10 11 12/? ? ? ?"));
    assert_eq!(goal("867254301\ngoal: spiral"), Goal::Spiral);
    assert_eq!(read_boards("final: ????\n1 2/0 3", None).goal(), None);
    assert!(read_boards("867254301 -> 123??????", None).notes().concat().contains("if it is the goal"));
    assert_eq!(goal("123456780 # or not?"), Goal::Board(board("123456780")));
}

#[test]
fn faults_are_named() {
    let many = format!("{}{}", String::from_iter((1..=21).map(|tile| format!("{tile} "))), "? ".repeat(15));
    let faults = [
        ("1 2 3/? ?/? ? ?", "row 2 has 2 cells, but the first has 3"),
        ("1 1/? ?", "tile 1 appears twice"),
        ("1 5/? ?", "tile 5 is too high"),
        ("1 2 3 ? ? ?", "6 cells make no square"),
        ("1 ??/? ?", "row 2 has 2 cells, but the first has 3"),
        (&many, "21 tiles are named; on 6x6, name up to 20"),
    ];
    for (text, cause) in faults {
        let error = text.parse::<Goal>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let first_row = goal(FIRST_ROW);
    let solve = |text, strategy| Solver::new().solve_with(&board(text), &first_row, strategy, &Limits::none()).err();
    assert!(matches!(solve("023156478", Strategy::Optimal), Some(Error::GoalOfAnotherSize { .. })));
    assert_eq!(solve(TYPICAL_4X4, Strategy::AllOptimal), Some(Error::WholeGoalNeeded));
    assert_eq!(Scrambler::new(size(4, 4), &first_row, 0).err(), Some(Error::WholeGoalNeeded));
}
