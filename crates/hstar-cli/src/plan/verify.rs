use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use console::style;
use hstar::words::printable;
use hstar_lab::domains::plan::Verification;

use super::input::{Allowance, read_tasks, read_text};
use crate::files::located;
use crate::flags::worded;
use crate::words::{amount, counted};
use crate::{Context, Exit};

#[derive(Args)]
pub struct Arguments {
    /// The domain's file, a file that has a problem too, or an example
    domain: PathBuf,
    /// The problem's file, unless the first has that; and the plan's, or - for standard input
    #[arg(value_name = "[PROBLEM] PLAN", required = true, num_args = 1..=2)]
    files: Vec<PathBuf>,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Allowance,
}

impl Arguments {
    fn verify(&self, context: &Context) -> Result<Verification> {
        let Some((plan, problem)) = self.files.split_last() else { bail!("give the plan's file") };
        let steps = read_text(plan)?;
        if problem.is_empty() && steps.lines().any(|line| line.trim_start().to_lowercase().starts_with("(define")) {
            bail!("give the plan's file after the problem's");
        }
        let task = read_tasks(&self.domain, problem, &context.output)?.remove(0);
        let limits = self.limits.limits(context);
        task.verify(&steps, &limits).map_err(|fault| located(plan, worded(fault)))
    }

    pub fn run(&self, context: &Context) -> Result<Exit> {
        let output = &context.output;
        let found = self.verify(context).inspect_err(|error| {
            if self.json {
                output.json(&serde_json::json!({"status": "invalid", "valid": false, "reason": error.to_string()}));
            }
        })?;
        match &found.reason {
            _ if self.json => output.json(&found),
            Some(reason) => {
                output.line(format_args!("{}: {}", style("not a solution").red().bold(), printable(reason)))
            }
            None => {
                let steps = counted(found.applied, "step");
                output.line(format_args!(
                    "{}: {steps} to the goal, cost {}",
                    style("valid").green().bold(),
                    amount(found.cost)
                ));
            }
        }
        Ok(if found.valid { Exit::Success } else { Exit::Negative })
    }
}
