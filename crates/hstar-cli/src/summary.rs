//! What every domain says of a search, and of a batch.

use std::time::Instant;

use console::style;
use hstar_lab::{Report, ReportStatus};

use crate::Exit;
use crate::output::Output;
use crate::words::{counted, duration, grouped};

pub struct Summary {
    start: Instant,
    statuses: Vec<ReportStatus>,
    pub cost: f64,
    expanded: u64,
}

impl Summary {
    pub fn new() -> Self {
        Self { start: Instant::now(), statuses: Vec::new(), cost: 0.0, expanded: 0 }
    }

    pub fn add<D>(&mut self, report: &Report<D>) {
        self.statuses.push(report.status);
        self.cost += report.cost.unwrap_or(0.0);
        self.expanded += report.expanded;
    }

    /// `all` counts the problems, and `cost` is the total in the domain's words.
    pub fn line(&self, all: &str, cost: &str) -> String {
        let count = |status: ReportStatus| self.statuses.iter().filter(|&&other| other == status).count();
        let mut parts = vec![format!("{} of {all} solved", grouped(count(ReportStatus::Solved)))];
        let others = [
            (ReportStatus::Unsolvable, "unsolvable"),
            (ReportStatus::GaveUp, "given up"),
            (ReportStatus::Limit, "stopped"),
            (ReportStatus::Invalid, "invalid"),
        ];
        let others = others.iter().filter(|other| count(other.0) > 0);
        parts.extend(others.map(|&(status, word)| format!("{} {word}", grouped(count(status)))));
        let expansions = counted(self.expanded, "expansion");
        let time = duration(self.start.elapsed().as_secs_f64());
        format!("{}: {cost}, {expansions}, {time}", style(parts.join(", ")).bold())
    }
}

impl From<ReportStatus> for Exit {
    fn from(status: ReportStatus) -> Self {
        match status {
            ReportStatus::Solved => Self::Success,
            ReportStatus::Invalid => Self::BadInput,
            _ => Self::Negative,
        }
    }
}

/// The line that says what ran, and how much work it did.
pub fn search_line<D>(report: &Report<D>) -> Option<String> {
    Some(format!("{}; {} in {}", report.method()?, counted(report.expanded, "expansion"), duration(report.seconds)))
}

pub fn print_search<D>(output: &Output, report: &Report<D>) {
    search_line(report).into_iter().for_each(|line| output.field("search", line));
}
