//! The options that mean the same in every domain.

use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hstar::search::CancelToken;
use hstar_lab::{Allowance, Named, Request, machine};

#[derive(Args)]
#[command(next_help_heading = "Limits for each problem")]
pub struct LimitOptions {
    /// Stop after this long: 10s, 500ms, 2min
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    pub time_limit: Option<Duration>,
    /// Stop after this many expansions: 5000, 1e9
    #[arg(long, value_name = "N", value_parser = parse_count)]
    pub node_limit: Option<u64>,
    /// Look for no solution that costs more
    #[arg(long, value_name = "COST", allow_negative_numbers = true, value_parser = parse_amount)]
    pub cost_limit: Option<f64>,
}

impl LimitOptions {
    pub fn allowance(&self, cancel: CancelToken) -> Allowance {
        let mut allowance = Allowance::default();
        (allowance.time, allowance.expansions) = (self.time_limit, self.node_limit);
        (allowance.cost, allowance.cancel) = (self.cost_limit, cancel);
        allowance
    }
}

#[derive(Args)]
#[command(next_help_heading = "Resources for the whole process")]
pub struct ResourceOptions {
    /// Use at most this much memory, tables included: 2GB [default: half of what the machine allows]
    #[arg(long, value_name = "BYTES", value_parser = parse_memory)]
    memory_limit: Option<u64>,
    /// Use at most this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ResourceOptions {
    pub fn threads(&self) -> usize {
        self.threads.map_or_else(machine::threads, usize::from)
    }

    /// For a grid or a graph.
    pub fn request(&self) -> Request {
        let mut request = Request::default();
        (request.threads, request.memory) = (self.threads(), Some(self.memory_limit()));
        request
    }

    pub fn memory_limit(&self) -> u64 {
        self.memory_limit.unwrap_or_else(machine::memory)
    }
}

/// Parses one of the names into the value beside it.
pub fn one_of<T: Clone + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices = Vec::from_iter(choices);
    PossibleValuesParser::new(choices.iter().map(|choice| choice.0)).try_map(move |name| {
        choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1.clone()).ok_or("there is no such choice")
    })
}

pub fn by_name<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    one_of(T::NAMES.iter().copied())
}

/// A bare number is seconds.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    let time = match text.trim().parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text.trim()).ok(),
    };
    time.ok_or_else(|| "write a time such as 10s, 500ms or 2min".to_owned())
}

pub fn parse_count(text: &str) -> Result<u64, String> {
    let text = text.trim().replace('_', "");
    let is_count = |number: &f64| number.fract() == 0.0 && (0.0..=u64::MAX as f64).contains(number);
    let count = text.parse().ok().or_else(|| text.parse().ok().filter(is_count).map(|number| number as u64));
    count.ok_or_else(|| "write a whole number that is not negative, such as 5000 or 1e9".to_owned())
}

pub fn parse_size(text: &str) -> Result<usize, String> {
    parse_count(text).map(|count| count.try_into().unwrap_or(usize::MAX))
}

pub fn parse_amount(text: &str) -> Result<f64, String> {
    text.trim().parse().ok().filter(|cost| *cost >= 0.0).ok_or_else(|| "write a number that is not negative".to_owned())
}

fn parse_memory(text: &str) -> Result<u64, String> {
    ::parse_size::parse_size(text.trim()).map_err(|_| "write an amount such as 500MB or 2GB".to_owned())
}
