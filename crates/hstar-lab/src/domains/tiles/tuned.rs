//! The tuned solver's outcomes as reports.

use hstar::search::Status;
use hstar::tiles::{Board, Metric, Outcome, Solver, Strategy};

use super::Partial;
use super::solve::{Answer, Report};

pub fn answer(outcome: &Outcome, board: &Board, strategy: Strategy, metric: Metric, line: usize) -> Answer {
    let is_large = board.size().cells() > Solver::MAX_EASY_CELLS;
    let sizes: Vec<String> = outcome.patterns().iter().map(usize::to_string).collect();
    let heuristic = match sizes[..] {
        [] if metric == Metric::Multi => if is_large { "cuts" } else { "zero" }.to_owned(),
        [] if is_large => "linear_conflict".to_owned(),
        [] => "manhattan".to_owned(),
        _ => format!("pdb {}", sizes.join("-")),
    };
    let mut report = Report {
        status: outcome.status().into(),
        lower_bound: outcome.lower_bound().map(f64::from),
        seconds: outcome.elapsed().unwrap_or_default().as_secs_f64(),
        algorithm: Some(
            if is_large && strategy != Strategy::IdaStar { "beam + idastar" } else { "idastar" }.to_owned(),
        ),
        heuristic: Some(heuristic),
        ..Report::new(line)
    };
    let has_proof = outcome.best_moves().map(|moves| moves.len() as u32) == outcome.lower_bound();
    match outcome.status() {
        Status::Solved => {}
        Status::Paused(pause) if strategy == Strategy::AllOptimal && has_proof => {
            report.end(report.status, format!("{pause} while the shortest solutions were counted"));
        }
        Status::Paused(pause) => report.end(report.status, pause.to_string()),
        _ => report.end(report.status, "no solution lies within the cost limit"),
    }
    report.set_stats(outcome.stats());
    report.detail.partial = outcome.best_moves().filter(|_| outcome.moves().is_none()).map(|moves| {
        let mut end = board.clone();
        moves.iter().for_each(|&step| drop(end.apply(step)));
        Partial { cost: metric.cost(moves) as u64, ..Partial::new(moves, end.to_string()) }
    });
    (report, outcome.moves().map(<[_]>::to_vec))
}
