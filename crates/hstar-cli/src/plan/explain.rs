use std::path::Path;

use anyhow::Result;
use clap::Args;
use console::style;
use hstar::words::printable;
use hstar_lab::domains::plan::Explanation;

use super::input::{Allowance, Input, read_text};
use crate::flags::refusal;
use crate::output::Output;
use crate::words::{amount, grouped};
use crate::{Context, Exit};

const MOST_ALTERNATIVES_SHOWN: usize = 4;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Explain the state after these actions, or after those in this file [default: the start]
    #[arg(long, value_name = "ACTIONS|FILE")]
    after: Option<String>,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Allowance,
}

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let task = self.input.one_task(&context.output)?;
        let steps = match &self.after {
            Some(file) if Path::new(file).exists() || !file.contains(['(', ' ']) => read_text(file.as_ref())?,
            steps => steps.clone().unwrap_or_default(),
        };
        let limits = self.limits.limits(context);
        let found = task.explain(&steps, &limits).map_err(refusal)?;
        if self.json {
            context.output.json(&found);
        } else {
            print(&context.output, &found);
        }
        Ok(Exit::Success)
    }
}

fn print(output: &Output, found: &Explanation) {
    let heading = |text: &str| output.line(format_args!("\n{}", style(text).bold()));
    if !found.estimates.is_empty() {
        output.line(format_args!("{}\n", printable(&found.facts.join(" "))));
    }
    for estimate in &found.estimates {
        let remark = if estimate.admissible { "" } else { "  may be too high" };
        output.line(format_args!(
            "{:<10} {:>5}{}",
            estimate.heuristic,
            amount(estimate.value.unwrap_or(f64::INFINITY)),
            style(remark).dim()
        ));
    }
    if let Some(cause) = &found.dead_end {
        let gap = if found.estimates.is_empty() { "" } else { "\n" };
        return output.line(format_args!("{gap}{}: {}", style("dead end").red().bold(), printable(cause)));
    }
    if !found.relaxed_plan.is_empty() {
        heading("hff: a plan that works if nothing is deleted; * applies now");
    }
    for action in &found.relaxed_plan {
        output.line(format_args!(
            "  {} {}",
            if found.preferred.contains(action) { '*' } else { ' ' },
            printable(action)
        ));
    }
    if !found.landmarks.is_empty() {
        heading("lmcut: each plan has an action of each line, and pays this share of its cost there");
    }
    for landmark in &found.landmarks {
        let (shown, rest) = landmark.actions.split_at(landmark.actions.len().min(MOST_ALTERNATIVES_SHOWN));
        let more = if rest.is_empty() { String::new() } else { format!(" or {} more", grouped(rest.len())) };
        output.line(format_args!("  {} {}{more}", amount(landmark.share), printable(&shown.join(" or "))));
    }
}
