//! Boards of more than 16 cells, through the whole command. These take minutes.

use std::time::Instant;

use hstar::tiles::{Board, Goal, Move, Scrambler};
use serde_json::Value;

use crate::command::Hstar;
use crate::data;
use crate::race::Race;

/// One board a line, for the goal blank-first.
fn random(size: &str, count: usize) -> String {
    let mut scrambler =
        Scrambler::new(size.parse().expect("it is a size"), &Goal::BlankFirst, 1).expect("the goal fits");
    (0..count).map(|_| format!("{}\n", scrambler.random())).collect()
}

struct Solved {
    lengths: Vec<usize>,
    bounds: Vec<u64>,
    seconds: f64,
    megabytes: u64,
}

/// Every solution is replayed.
fn solve(hstar: &Hstar, boards: &str, options: &str) -> Solved {
    let start = Instant::now();
    let finished = hstar.run(&format!("tiles solve - --goal blank-first --json {options}"), boards);
    let seconds = start.elapsed().as_secs_f64();
    let megabytes = finished.peak_bytes / 1_000_000;
    let checked = |(line, board): (&str, &str)| {
        let (report, mut board): (Value, Board) =
            (line.parse().expect("it is JSON"), board.parse().expect("it is a board"));
        let letters = report["moves"].as_str().expect("it is solved");
        for letter in letters.chars() {
            board.apply(Move::ALL["UDLR".find(letter).expect("it is a move")]).expect("the move is legal");
        }
        assert_eq!(Ok(&board), Goal::BlankFirst.board(board.size()).as_ref());
        (letters.len(), report["lower_bound"].as_u64().expect("there is a bound"))
    };
    let (lengths, bounds) = finished.output.lines().zip(boards.lines()).map(checked).unzip();
    Solved { lengths, bounds, seconds, megabytes }
}

fn with_5x5_tables() -> Hstar {
    Hstar::build();
    let hstar = Hstar::with_empty_cache();
    let start = Instant::now();
    let built = hstar.run("tiles tables build --size 5x5", "");
    let files = built.output.lines().last().and_then(|line| line.split(" in ").next()).unwrap_or_default();
    println!("5x5: {files}, built in {:.1} s with {} MB", start.elapsed().as_secs_f64(), built.peak_bytes / 1_000_000);
    hstar
}

pub fn optimal() {
    let hstar = with_5x5_tables();
    let published = data::text("tiles/korf-felner-easiest10.boards");
    let (size, boards) = published.map_or_else(|| ("5x4", random("5x4", 10)), |boards| ("5x5", boards));
    let options = format!("--optimal --size {size} --threads");
    let Solved { lengths, seconds, megabytes, .. } = solve(&hstar, &boards, &format!("{options} 1"));
    println!("{lengths:?} proved in {seconds:.1} s on one thread, with {megabytes} MB");
    let last = boards.lines().last().expect("there are boards");
    let length = |threads: usize| solve(&hstar, last, &format!("{options} {threads}")).lengths;
    Race::new("The last of them", 7).with("one thread", || length(1)).with("two threads", || length(2)).run();
}

/// Each board has one thread and the default time.
pub fn anytime() {
    let hstar = with_5x5_tables();
    for (size, column) in [("5x5", 1), ("6x6", 2), ("7x7", 2)] {
        let boards = data::text(&format!("tiles/deepcubea-{size}.boards")).unwrap_or_else(|| random(size, 10));
        let Solved { lengths, bounds, .. } = solve(&hstar, &boards, &format!("--size {size}"));
        let count = lengths.len();
        let total = lengths.iter().sum::<usize>() as f64;
        let proved = lengths.iter().zip(&bounds).filter(|&(&length, &bound)| length as u64 == bound).count();
        print!("{size}: mean {:.2} moves, {proved} of {count} proved", total / count as f64);
        if let Some(answers) = data::text(&format!("tiles/deepcubea-{size}.answers.tsv")) {
            let length = |row: &str| row.split('\t').nth(column)?.parse::<usize>().ok();
            let published = Vec::from_iter(answers.lines().filter_map(length));
            let [shorter, longer] =
                [usize::lt, usize::gt].map(|is| lengths.iter().zip(&published).filter(|(a, b)| is(a, b)).count());
            let excess = 100.0 * (total / published.iter().sum::<usize>() as f64 - 1.0);
            print!("; {excess:+.2}% against the published lengths, {shorter} shorter and {longer} longer");
        }
        println!();
    }
}

pub fn large() {
    Hstar::build();
    let hstar = Hstar::with_empty_cache();
    for size in ["10x10", "20x20", "4x60", "100x100", "256x256"] {
        let board = random(size, 1);
        let [first, best] = ["--node-limit 0", "--time-limit 10s"].map(|limit| solve(&hstar, &board, limit));
        println!(
            "{size:<8} at least {}; first {} in {:.2} s; best {} in {:.2} s, with {} MB",
            best.bounds[0], first.lengths[0], first.seconds, best.lengths[0], best.seconds, best.megabytes
        );
    }
}

/// As many of Korf and Felner's boards as one thread proves in two hours, the easiest for Clausecker's solver first.
pub fn series() {
    const SECONDS: f64 = 7200.0;
    let (Some(boards), Some(answers)) =
        (data::text("tiles/korf-felner50.boards"), data::text("tiles/korf-felner50.answers.tsv"))
    else {
        return println!("not run: it needs the published boards");
    };
    let numbers = |row: &str| Vec::from_iter(row.split('\t').map(|cell| cell.parse::<u64>().expect("it is a number")));
    let mut rows = Vec::from_iter(answers.lines().skip(1).map(numbers).zip(boards.lines()));
    rows.sort_by_key(|(row, _)| row[4]);
    let hstar = with_5x5_tables();
    let start = Instant::now();
    let mut sums = [0; 4];
    for (count, (row, board)) in (1..).zip(rows) {
        let left = SECONDS - start.elapsed().as_secs_f64();
        let options = format!("--goal blank-first --json --optimal --threads 1 --time-limit {:.0}s", left.max(1.0));
        let (finished, true) = hstar.try_run(&format!("tiles solve - {options}"), board) else { break };
        let report: Value = finished.output.parse().expect("it is JSON");
        assert_eq!((report["cost"].as_u64(), report["optimal"].as_bool()), (Some(row[1]), Some(true)));
        let [expanded, generated] =
            ["expanded", "generated"].map(|field| report[field].as_u64().expect("it is a count"));
        sums.iter_mut().zip([expanded, row[4], generated, row[2]]).for_each(|(sum, nodes)| *sum += nodes);
        println!(
            "{count} boards (the last is number {}) in {:.0} s: {} expanded (Clausecker {}), {} generated (Korf and Felner {})",
            row[0],
            start.elapsed().as_secs_f64(),
            sums[0],
            sums[1],
            sums[2],
            sums[3]
        );
    }
}
