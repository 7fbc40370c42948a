//! A report as a plan in the competitions' format. All else is a comment, so the output can be saved and verified.

use std::fmt::Display;

use console::style;
use hstar::words::printable;
use hstar_lab::Report;
use hstar_lab::domains::plan::Detail;

use crate::jobs::verdict;
use crate::output::Output;
use crate::summary::search_line;
use crate::words::{amount, counted};

pub fn print(output: &Output, report: &Report<Detail>) {
    let Detail { plan, partial, problem, setting, facts, actions, .. } = &report.detail;
    let comment = |name: &str, value: &dyn Display| {
        output.line(format_args!("{} {value}", style(format_args!("; {name:<7}")).dim()))
    };
    plan.iter().flatten().for_each(|action| output.line(printable(action)));
    output.line(format_args!("; {}", verdict(report, "plan")));
    if let Some(partial) = partial {
        let steps = if partial.plan.is_empty() { String::new() } else { format!(": {}", partial.plan.join(" ")) };
        comment("partial", &format_args!("cost {}{}", amount(partial.cost), printable(&steps)));
    }
    let size = facts
        .zip(*actions)
        .map(|(facts, actions)| format!("{} and {}; ", counted(facts, "fact"), counted(actions, "action")));
    comment("task", &format_args!("{}: {}{setting}", printable(problem), size.unwrap_or_default()));
    search_line(report).iter().for_each(|line| comment("search", line));
}
