//! The options that choose a search. They mean the same in every domain.

use clap::Args;
use hstar::search::{Duplicates, GoalTest, Ties};
use hstar_lab::{Algorithm, Method};

use crate::options::{by_name, parse_amount, parse_size};

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct MethodOptions {
    /// auto is the fastest method that proves its answer, or astar if other search options are given
    #[arg(long, default_value = "auto", value_parser = by_name::<Algorithm>())]
    algorithm: Algorithm,
    /// A heuristic's name, or a formula of names with + - * / ^, min and max
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    heuristic: Option<String>,
    /// Rank nodes by this formula, least first. It may use g, and h for the heuristic
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    score: Option<String>,
    /// Which of two equal nodes goes first: the older, the newer, or that of higher g. auto is high-g, but fifo for
    /// greedy, beam and hill-climb
    #[arg(long, default_value = "auto", value_parser = by_name::<Ties>())]
    ties: Ties,
    /// Multiply h by this, for astar; the first weight, for anytime [default: 1, or 3 for anytime]
    #[arg(long, value_name = "W", allow_negative_numbers = true, value_parser = parse_amount)]
    weight: Option<f64>,
    /// How many nodes each layer of the beam keeps [default: 1000]
    #[arg(long, value_name = "N", value_parser = parse_size)]
    beam_width: Option<usize>,
    /// Make hill-climb avoid visited states, go uphill if it must, and look this many more steps ahead
    #[arg(long, value_name = "N", value_parser = parse_size)]
    lookahead: Option<usize>,
    #[command(flatten)]
    rules: RuleOptions,
}

// Those that have one value even in a comparison.
#[derive(Args)]
pub struct RuleOptions {
    /// Drop a state that was seen anywhere, on its own path, or never [default: graph]
    #[arg(long, value_parser = by_name::<Duplicates>())]
    duplicates: Option<Duplicates>,
    /// When to test for the goal [default: expand]
    #[arg(long, value_name = "WHEN", value_parser = by_name::<GoalTest>())]
    goal_test: Option<GoalTest>,
    /// Look for no solution of more steps
    #[arg(long, value_name = "N", value_parser = parse_size)]
    depth_limit: Option<usize>,
    /// Never expand a state twice, even if a cheaper path to it is found
    #[arg(long)]
    no_reopen: bool,
    /// The seed of random search [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl RuleOptions {
    pub fn method(&self) -> Method {
        let mut method = Method::default();
        (method.duplicates, method.goal_test, method.depth_limit) = (self.duplicates, self.goal_test, self.depth_limit);
        (method.no_reopen, method.seed) = (self.no_reopen, self.seed);
        method
    }
}

impl MethodOptions {
    pub fn method(&self) -> Method {
        let mut method = self.rules.method();
        (method.algorithm, method.heuristic, method.score) =
            (self.algorithm, self.heuristic.clone(), self.score.clone());
        (method.ties, method.weight) = (self.ties, self.weight);
        (method.beam_width, method.lookahead) = (self.beam_width, self.lookahead);
        method
    }
}
