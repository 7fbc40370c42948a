use std::time::Duration;

use anyhow::Result;
use clap::Args;
use console::style;
use hstar::words::{printable, rounded, short};
use hstar_lab::audit::{Edge, Report, Rival, State, Stop};
use hstar_lab::driver::Domain;
use hstar_lab::request::{Job, LimitOptions, Request};

use super::{Input, Run};
use crate::flags::{formulas, worded};
use crate::options::{ResourceOptions, parse_time};
use crate::output::Output;
use crate::progress::{Activity, while_showing};
use crate::words::{amount, counted, grouped};
use crate::{Context, Exit};

#[derive(Args)]
pub struct Audit<I: Input> {
    #[command(flatten)]
    input: I,
    /// A heuristic's name, or a formula of names [default: the one that a search would use]
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    heuristic: Option<String>,
    /// Find out whether it dominates these others; a list has commas
    #[arg(long, value_name = "FORMULAS", allow_hyphen_values = true)]
    against: Vec<String>,
    /// Print the findings as a JSON object
    #[arg(long)]
    json: bool,
    /// Stop listing or sampling after this long: 10s, 2min
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time_limit: Option<Duration>,
    /// Check a sample, from the solutions of this many random problems; not for graphs or planning [default: 200, where the whole space does not fit]
    #[arg(long, value_name = "N")]
    sample: Option<usize>,
    /// The seed of the sample [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    resources: ResourceOptions,
}

impl<I: Input> Run for Audit<I> {
    fn run(&self, context: &Context) -> Result<Exit> {
        let output = &context.output;
        let request = Request {
            heuristic: self.heuristic.clone(),
            against: self.against.iter().flat_map(|list| formulas(list)).map(str::to_owned).collect(),
            sample: self.sample,
            seed: self.seed,
            limits: LimitOptions {
                time_limit: self.time_limit.map(|time| time.as_secs_f64()),
                ..LimitOptions::default()
            },
            ..Request::default()
        };
        let mut driver = self.resources.driver(request, context);
        let loaded = self.input.read(Job::Audit, &mut driver, context)?;
        let audit = |problem: usize| match while_showing(
            output,
            || Activity::of("working out true distances"),
            || driver.audit(&loaded.domain, problem),
        ) {
            Ok(report) => {
                if self.json {
                    output.json(&report)
                } else {
                    print(output, &report)
                }
                if report.has_fault() { Exit::Negative } else { Exit::Success }
            }
            Err(fault) => {
                output.error(worded(if loaded.source.is_some() {
                    fault.at(loaded.domain.line(problem))
                } else {
                    fault
                }));
                Exit::BadInput
            }
        };
        Ok((0..loaded.domain.count()).take_while(|_| !output.has_failed()).map(audit).max().unwrap_or_default())
    }
}

/// With more digits where the two would else look the same.
fn apart(a: f64, b: f64) -> impl Fn(f64) -> String {
    move |number| {
        if a != b && rounded(a, 7) == rounded(b, 7) { rounded(number, 13).to_string() } else { amount(number) }
    }
}

fn true_distance(state: &State) -> String {
    let written = apart(state.estimate, state.distance.unwrap_or(0.0));
    let truth = match state.distance {
        Some(f64::INFINITY) => "it cannot reach the goal".to_owned(),
        distance => format!("its true distance is {}", distance.map_or("not in the sample".to_owned(), &written)),
    };
    format!("h({}) = {}, and {truth}", printable(&state.state), written(state.estimate))
}

/// To six digits, and never upward, so that the factor printed can be used.
fn rounded_down(scale: f64) -> f64 {
    let near = rounded(scale, 6);
    if near <= scale * (1.0 + 1e-12) { near } else { rounded(near - 10f64.powi(scale.log10().floor() as i32 - 5), 6) }
}

fn print(output: &Output, report: &Report) {
    let field =
        |name: &str, value: String| output.line(format_args!("{} {value}", style(format_args!("{name:<14}")).dim()));
    let states = counted(report.states, "state");
    let edges = counted(report.edges, "step");
    let nearest = &report.witnesses;
    let scope = if report.exhaustive {
        format!("all {states} and {edges}")
    } else {
        format!("a sample of {states} and their {edges}")
    };
    output.line(format_args!(
        "{}, toward the goal {}{}: {scope}\n",
        style(printable(&report.heuristic)).bold(),
        printable(&report.goal),
        report.movement.as_ref().map(|rule| format!("; {rule}")).unwrap_or_default()
    ));
    if let Some(sample) = report.sample {
        let solved = format!("{} of {}", grouped(sample.solved), counted(sample.asked, "random problem"));
        field("sample", format!("{solved} solved; it leans toward the goal, and so do the figures below"));
    }
    let verdict = |name: &str, among: &str, fault: Option<(String, String)>| match fault {
        Some((count, witness)) => {
            field(name, format!("{}{count}", style("no").red().bold()));
            field("", witness);
        }
        None if report.exhaustive || among.is_empty() => field(name, style("yes").green().bold().to_string()),
        None => field(name, format!("no counterexample in {among}")),
    };
    let over = |state: &State| {
        (
            format!(": it overestimates on {}; the nearest to the goal:", counted(report.overestimates, "state")),
            true_distance(state),
        )
    };
    let fall = |Edge { from, to, cost, .. }: &Edge| {
        let [before, step, after] = [from.estimate, *cost, to.estimate].map(apart(from.estimate, cost + to.estimate));
        let sum = format!("{before} > {step} + {after}");
        let count =
            format!(": it falls by more than the cost on {}; the nearest:", counted(report.inconsistent_edges, "step"));
        (count, format!("h({}) > cost + h({}): {sum}", printable(&from.state), printable(&to.state)))
    };
    // A sample can refute these two, but it must never seem to grant them.
    let is_open = |verdict: Option<bool>| verdict.is_none();
    verdict(
        if is_open(report.admissible) { "admissibility" } else { "admissible" },
        &states,
        nearest.overestimate.as_ref().map(over),
    );
    verdict(
        if is_open(report.consistent) { "consistency" } else { "consistent" },
        &edges,
        nearest.inconsistent_edge.as_ref().map(fall),
    );
    verdict("zero at goal", "", nearest.nonzero_goal.as_ref().map(|goal| (String::new(), true_distance(goal))));

    field(
        "mean",
        format!(
            "{}, against a true {}; mean error {}; greatest {}",
            short(report.mean),
            short(report.mean_distance),
            short(report.mean_error),
            short(report.max)
        ),
    );
    field(
        "exact",
        format!("on {}; it takes {}", counted(report.exact, "state"), counted(report.distinct_values, "value")),
    );
    if report.largest_scale.is_finite() {
        let scale = report.largest_scale;
        let inverse = Some(rounded(1.0 / scale, 9))
            .filter(|inverse| *inverse > 1.0 && inverse.fract() == 0.0)
            .map(|inverse| format!(" = 1/{}", amount(inverse)));
        field(
            "largest scale",
            format!(
                "{}{}{}",
                if report.exhaustive { "" } else { "at most " },
                amount(rounded_down(scale)),
                inverse.unwrap_or_default()
            ),
        );
    }
    report.start.iter().for_each(|start| field("start", true_distance(start)));
    for (name, count, stop) in [
        ("local minima", report.local_minima, &nearest.local_minimum),
        ("plateaus", report.plateaus, &nearest.plateau),
        ("shoulders", report.shoulders, &nearest.shoulder),
    ] {
        field(
            name,
            stop.as_ref().map_or(if report.exhaustive { "none" } else { "none in the sample" }.to_owned(), |stop| {
                format!("{}; the nearest: {}", grouped(count), true_distance(&stop.at))
            }),
        );
        stop.iter().filter_map(way_out).for_each(|way| field("", way));
    }
    report.against.iter().for_each(|rival| field("against", dominance(rival)));
}

fn way_out(stop: &Stop) -> Option<String> {
    let steps = stop.way_out.iter().map(|state| format!("{} ({})", printable(&state.state), short(state.estimate)));
    steps.reduce(|all, step| format!("{all} > {step}")).map(|steps| format!("way out: {steps}"))
}

fn dominance(rival: &Rival) -> String {
    let counts = format!(
        "higher on {}, equal on {}, lower on {}",
        grouped(rival.higher),
        grouped(rival.equal),
        grouped(rival.lower)
    );
    let verdict = match (rival.dominates, rival.higher) {
        (None, _) => "it is never lower in the sample",
        (Some(true), 0) => "they are the same",
        (Some(true), _) => "it dominates",
        (Some(false), 0) => "it is never higher",
        (Some(false), _) => "neither dominates",
    };
    let witness =
        rival.lower_at.as_ref().zip(rival.its_estimate).map(|(own, other)| {
            format!(", as on {}: {} < {}", printable(&own.state), short(own.estimate), short(other))
        });
    format!("{}: {verdict}; {counts}{}", printable(&rival.heuristic), witness.unwrap_or_default())
}
