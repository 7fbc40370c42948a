//! The tuned solver's outcomes as reports.

use hstar::search::Status;
use hstar::tiles::Outcome;

use super::solve::{Answer, Report};

/// `blank` is the report to fill in.
pub fn answer(outcome: &Outcome, blank: Report) -> Answer {
    let sizes: Vec<String> = outcome.patterns().iter().map(usize::to_string).collect();
    let mut report = Report {
        status: outcome.status().into(),
        reason: match outcome.status() {
            Status::Solved => None,
            Status::Paused(pause) => Some(pause.to_string()),
            _ => Some("no solution lies within the cost limit".to_owned()),
        },
        lower_bound: outcome.lower_bound().map(f64::from),
        seconds: outcome.elapsed().unwrap_or_default().as_secs_f64(),
        algorithm: Some("idastar".to_owned()),
        heuristic: Some(if sizes.is_empty() { "manhattan".to_owned() } else { format!("pdb {}", sizes.join("-")) }),
        ..blank
    };
    report.set_stats(outcome.stats());
    (report, outcome.moves().map(<[_]>::to_vec))
}
