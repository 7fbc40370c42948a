use std::path::Path;

use anyhow::Result;
use clap::Args;

use super::input::{Allowance, Input, read_text};
use crate::flags::refusal;
use crate::{Context, Exit};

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
            context.output.line(&found);
        }
        Ok(Exit::Success)
    }
}
