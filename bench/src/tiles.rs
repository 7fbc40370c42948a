//! Optimal 15-puzzles.

use std::ops::ControlFlow;
use std::time::Instant;

use hstar::search::Limits;
use hstar::tiles::{Board, Goal, Metric, Scrambler, Size, Solver, Strategy};
use slidy::puzzle::puzzle::Puzzle;
use slidy::solver::solver::Solver as _;

use crate::command::Hstar;
use crate::data;
use crate::race::{Race, median};

fn size() -> Size {
    Size::new(4, 4).expect("4x4 is a size")
}

pub fn random(count: usize) -> Vec<Board> {
    let mut scrambler = Scrambler::new(size(), &Goal::BlankLast, 1).expect("the goal fits");
    (0..count).map(|_| scrambler.random()).collect()
}

pub fn at_distance(count: usize, moves: usize) -> Vec<Board> {
    let mut scrambler = Scrambler::new(size(), &Goal::BlankLast, 1).expect("the goal fits");
    let solver = Solver::new();
    (0..count).map(|_| scrambler.at_distance(moves, &solver, &Limits::none()).expect("there is no limit")).collect()
}

/// Published boards aim at blank-first, which slidy lacks. Turned and renumbered, they are as far from blank-last.
fn published(name: &str) -> Option<Vec<Board>> {
    let turned = |line: &str| {
        let board: Board = line.parse().expect("the file holds boards");
        Board::new(size(), board.tiles().iter().rev().map(|&tile| (16 - u32::from(tile)) % 16)).expect("it is a board")
    };
    Some(data::text(&format!("tiles/{name}.boards"))?.lines().map(turned).collect())
}

fn lengths(solver: &Solver, boards: &[Board]) -> Vec<usize> {
    lengths_by(solver, boards, &Goal::BlankLast, Strategy::Optimal)
}

fn lengths_by(solver: &Solver, boards: &[Board], goal: &Goal, strategy: Strategy) -> Vec<usize> {
    let mut lengths = Vec::new();
    solver.solve_all(boards, goal, strategy, &Limits::none(), |_, outcome| {
        lengths.push(outcome.expect("the goal fits").moves().expect("the board is solvable").len());
        ControlFlow::Continue(())
    });
    lengths
}

/// A board as a careful user of `pathfinding` would hold it: with its Manhattan distance, updated by difference.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    tiles: [u8; 16],
    blank: u8,
    pub manhattan: u8,
}

impl Position {
    pub fn new(board: &Board) -> Self {
        let tiles: [u8; 16] = std::array::from_fn(|cell| board.tiles()[cell] as u8);
        let manhattan = (0..16).filter(|&cell| tiles[cell] != 0).map(|cell| distance(tiles[cell], cell as u8)).sum();
        Self { tiles, blank: board.blank() as u8, manhattan }
    }

    pub fn successors(&self) -> impl Iterator<Item = (Self, u32)> + use<> {
        let start = *self;
        let blank = self.blank;
        let steps = [(blank >= 4, 252), (blank < 12, 4), (!blank.is_multiple_of(4), 255), (blank % 4 < 3, 1)];
        steps.into_iter().filter(|step| step.0).map(move |(_, step)| {
            let mut tiles = start.tiles;
            let cell = blank.wrapping_add(step);
            let tile = tiles[usize::from(cell)];
            tiles.swap(cell.into(), blank.into());
            (Self { tiles, blank: cell, manhattan: start.manhattan + distance(tile, blank) - distance(tile, cell) }, 1)
        })
    }
}

fn distance(tile: u8, cell: u8) -> u8 {
    ((tile - 1) % 4).abs_diff(cell % 4) + ((tile - 1) / 4).abs_diff(cell / 4)
}

pub fn pathfinding_idastar(board: &Board) -> usize {
    let estimate = |position: &Position| u32::from(position.manhattan);
    let found = pathfinding::prelude::idastar(&Position::new(board), Position::successors, estimate, |position| {
        position.manhattan == 0
    });
    found.expect("the board is solvable").1 as usize
}

/// The search alone, on one thread, with each side's tables at hand.
pub fn against_peers() {
    let solver = Solver::new().threads(1);
    solver.build_tables(size(), &Goal::BlankLast, &Limits::none()).expect("there is memory for the tables");
    let slidy = slidy::solver::size4x4::stm::solver::Solver::new();
    let with_slidy = |board: &Board| {
        let puzzle: Puzzle = board.to_string().parse().expect("slidy reads this form");
        slidy.solve(&puzzle).expect("the board is solvable").len_stm::<u64>() as usize
    };

    let (title, boards) =
        published("korf100").map_or_else(|| ("100 random boards", random(100)), |b| ("Korf's 100", b));
    Race::new(title, 3)
        .with("slidy", || boards.iter().map(with_slidy).collect())
        .with("hstar", || lengths(&solver, &boards))
        .run();

    let boards = at_distance(20, 44);
    Race::new("20 boards of 44 moves", 3)
        .with("pathfinding IDA*, Manhattan", || boards.iter().map(pathfinding_idastar).collect())
        .with("slidy", || boards.iter().map(with_slidy).collect())
        .with("hstar, making its tables in the time", || lengths(&Solver::new().threads(1), &boards))
        .with("hstar", || lengths(&solver, &boards))
        .run();
}

/// The same in the multi-tile metric. slidy takes minutes to build its table.
pub fn multi_tile_metric() {
    let solver = Solver::new().threads(1);
    let start = Instant::now();
    solver.build_tables_in(Metric::Multi, size(), &Goal::BlankLast, &Limits::none()).expect("there is memory");
    let built = start.elapsed();
    let slidy = slidy::solver::size4x4::mtm::solver::Solver::new();
    println!("Building the tables: hstar {built:.1?}, slidy {:.1?}", start.elapsed() - built);
    let with_slidy = |board: &Board| {
        let puzzle: Puzzle = board.to_string().parse().expect("slidy reads this form");
        slidy.solve(&puzzle).expect("the board is solvable").len_mtm::<u32>()
    };
    let with_hstar = |board: &Board| {
        let outcome = solver.solve_in(Metric::Multi, board, &Goal::BlankLast, Strategy::Optimal, &Limits::none());
        outcome.expect("the goal fits").cost().expect("the board is solvable")
    };
    let boards = random(101);
    Race::new("20 random boards", 1)
        .with("slidy", || Vec::from_iter(boards[..20].iter().map(with_slidy)))
        .with("hstar", || Vec::from_iter(boards[..20].iter().map(with_hstar)))
        .run();

    Hstar::build();
    let warm = Hstar::with_empty_cache();
    warm.run("tiles tables build --metric multi", "");
    for (cache, is_warm, boards) in [("empty", false, &boards[..21]), ("warm", true, &boards[..])] {
        let seconds = |board: &Board| {
            let cold = Hstar::with_empty_cache();
            let start = Instant::now();
            if is_warm { &warm } else { &cold }.run("tiles solve - --metric multi --threads 1", &board.to_string());
            start.elapsed().as_secs_f64()
        };
        let times = Vec::from_iter(boards.iter().map(seconds));
        let slowest = times.iter().copied().fold(0.0, f64::max);
        println!("One board of {}, {cache} cache: median {:.3} s, slowest {slowest:.3} s", times.len(), median(times));
    }
}

pub fn as_file(boards: &[Board]) -> String {
    boards.iter().map(|board| format!("{board}\n")).collect()
}

/// The whole process, from start to exit.
pub fn whole_command() {
    Hstar::build();
    let build =
        |threads: usize| drop(Hstar::with_empty_cache().run(&format!("tiles tables build --threads {threads}"), ""));
    Race::new("Building the 4x4 tables", 3).with("one thread", || build(1)).with("two threads", || build(2)).run();

    // A child's peak counts what its parent held, so this comes while the parent is small.
    let warm = Hstar::with_empty_cache();
    let building = warm.run("tiles tables build", "").peak_bytes;
    let batch = as_file(&random(3000));
    let solving = warm.run("tiles solve -", &batch).peak_bytes;
    println!("\nPeak memory: {} MB solving, {} MB building", solving / 1_000_000, building / 1_000_000);

    let (title, hard) = published("antipodes")
        .map_or_else(|| ("17 boards of 72 moves", at_distance(17, 72)), |b| ("The 17 antipodes", b));
    let hard_file = as_file(&hard);
    let one_by_one = Vec::from_iter(hard.chunks(1).map(as_file));
    let jobs = [("3,000 random boards", vec![batch]), (title, vec![hard_file]), ("Those, a process each", one_by_one)];
    for (title, inputs) in jobs {
        let moves = |threads: usize| {
            let outputs =
                inputs.iter().map(|input| warm.run(&format!("tiles solve - --json --threads {threads}"), input));
            let up_to_counters = |line: &str| line.split("\"expanded\"").next().map(str::to_owned);
            Vec::from_iter(outputs.flat_map(|finished| Vec::from_iter(finished.output.lines().map(up_to_counters))))
        };
        Race::new(title, 9).with("one thread", || moves(1)).with("two threads", || moves(2)).run();
    }

    println!("\nOne random board, over 101 boards");
    for (name, cache) in [("empty cache", None), ("warm cache", Some(&warm))] {
        let time = |board: &[Board]| {
            let cold = Hstar::with_empty_cache();
            let start = Instant::now();
            cache.unwrap_or(&cold).run("tiles solve -", &as_file(board));
            1e3 * start.elapsed().as_secs_f64()
        };
        let times = Vec::from_iter(random(101).chunks(1).map(time));
        println!(
            "  {name:<12} median {:.1} ms, slowest {:.1} ms",
            median(times.clone()),
            times.into_iter().fold(0.0, f64::max)
        );
    }
}

/// The tables of a partial goal serve one call, so building them is in its time.
pub fn counts_and_partial_goals() {
    let boards = random(20);
    let parts = [
        ("the first row", "1 2 3 4/? ? ? ?/? ? ? ?/? ? ? ?"),
        ("the fringe", "1 2 3 4/5 ? ? ?/9 ? ? ?/13 ? ? ?"),
        ("two rows", "1 2 3 4/5 6 7 8/? ? ? ?/? ? ? ?"),
    ];
    for (title, goal) in parts {
        let goal: Goal = goal.parse().expect("it is a goal");
        let solve = || lengths_by(&Solver::new().threads(1), &boards, &goal, Strategy::Optimal);
        Race::new(format!("20 random boards: {title}"), 3).with("hstar", solve).run();
    }
    let solver = Solver::new().threads(1);
    solver.build_tables(size(), &Goal::BlankLast, &Limits::none()).expect("there is memory for the tables");
    Race::new("20 random boards, with the tables at hand", 9)
        .with("one shortest solution", || lengths(&solver, &boards))
        .with("counting them all", || lengths_by(&solver, &boards, &Goal::BlankLast, Strategy::AllOptimal))
        .run();
}
