use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use console::style;
use hstar::search::Limits;
use hstar::tiles::{Board, Census};
use serde_json::json;

use super::{MetricOption, PuzzleOptions, move_word};
use crate::options::{ResourceOptions, parse_time};
use crate::progress::{Activity, while_showing};
use crate::words::{counted, grouped};
use crate::{Context, Exit};

const MOST_BOARDS_SHOWN: usize = 20;
const LONGEST_BAR: u64 = 48;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    counting: MetricOption,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    /// Stop after this long: 10s, 2min
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    resources: ResourceOptions,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let (goal, size) = self.puzzle.read_or_square(3)?;
        let metric = self.counting.metric;
        let output = &context.output;
        let counted_so_far = AtomicU64::new(0);
        let limits =
            Limits::none().memory(self.resources.resources(context).memory).cancelled_by(context.interrupt.token());
        let limits = self.time_limit.into_iter().fold(limits, Limits::time);
        let all: f64 = (3..=size.cells()).map(|factor| factor as f64).product();
        let activity = || Activity {
            text: counted(counted_so_far.load(Relaxed), "board"),
            done: Some(counted_so_far.load(Relaxed) as f64 / all),
        };
        let work = || Census::take_in(metric, size, &goal, &limits, |count| counted_so_far.store(count, Relaxed));
        let Census { counts, farthest, stopped_by, .. } =
            while_showing(output, activity, || context.interrupt.gracefully(work))?;

        let states = counts.iter().sum::<u64>();
        let most = counts.len() - 1;
        let mean = counts.iter().zip(0..).map(|(count, distance)| count * distance).sum::<u64>() as f64 / states as f64;
        if self.json {
            let farthest = Vec::from_iter(farthest.iter().map(Board::to_string));
            output.json(&json!({
                "size": size.to_string(), "goal": goal.to_string(), "metric": metric.name(), "complete": stopped_by.is_none(),
                "states": states, "counts": counts, "max_distance": most, "mean_distance": mean, "farthest": farthest
            }));
        } else {
            output.line(style(format_args!("distance {:>11}", "boards")).dim());
            for (distance, &count) in counts.iter().enumerate() {
                let bar = "█".repeat((count * LONGEST_BAR / counts.iter().max().unwrap_or(&1)) as usize);
                output.line(format!("{distance:>8} {:>11} {bar}", grouped(count)).trim_end());
            }
            output.line(format_args!(
                "\n{size}, goal {goal}: {}, at a mean distance of {mean:.4}",
                counted(states, "board")
            ));
            if stopped_by.is_none() {
                output.line(format_args!(
                    "the farthest, at {}: {}",
                    counted(most, move_word(metric)),
                    counted(farthest.len(), "board")
                ));
            }
            farthest.iter().take(MOST_BOARDS_SHOWN).for_each(|board| output.line(format_args!("  {board}")));
            if farthest.len() > MOST_BOARDS_SHOWN {
                output.line(format_args!("  and {} more, which --json lists", farthest.len() - MOST_BOARDS_SHOWN));
            }
        }
        stopped_by
            .into_iter()
            .for_each(|pause| output.note(format_args!("{pause}, so only the distances up to {most} are counted")));
        Ok(if stopped_by.is_some() { Exit::Negative } else { Exit::Success })
    }
}
