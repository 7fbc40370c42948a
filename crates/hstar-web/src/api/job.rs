//! What one request may use.

use std::time::Duration;

use hstar::search::{CancelToken, Limits};
use hstar::tiles::{Solver, TableCache};
use hstar_lab::{Allowance, Request};
use serde::Deserialize;

use super::Fault;

const USUAL_SECONDS: f64 = 2.0;
pub const MOST_SECONDS: f64 = 60.0;

#[derive(Clone, Debug)]
pub struct Resources {
    pub threads: usize,
    pub memory: u64,
    pub cache: Option<TableCache>,
}

pub struct Job {
    pub resources: Resources,
    pub cancel: CancelToken,
}

/// The limits of each search. Time is in seconds, and is always limited.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LimitFields {
    time_limit: Option<f64>,
    node_limit: Option<u64>,
    cost_limit: Option<f64>,
}

impl Job {
    pub fn allowance(&self, limits: LimitFields) -> Result<Allowance, Fault> {
        let (mut allowance, seconds) = (Allowance::default(), limits.time_limit.unwrap_or(USUAL_SECONDS));
        if !(0.0..=MOST_SECONDS).contains(&seconds) {
            return Err(Fault::new("time_limit", format_args!("give from 0 to {MOST_SECONDS} seconds")));
        } else if limits.cost_limit.is_some_and(|cost| cost < 0.0) {
            return Err(Fault::new("cost_limit", "a cost cannot be negative"));
        }
        (allowance.time, allowance.cancel) = (Some(Duration::from_secs_f64(seconds)), self.cancel.clone());
        (allowance.expansions, allowance.cost) = (limits.node_limit, limits.cost_limit);
        Ok(allowance)
    }

    /// For work that is no search of the user's choosing.
    pub fn limits(&self) -> Limits {
        Limits::none().time(Duration::from_secs(10)).memory(self.resources.memory).cancelled_by(self.cancel.clone())
    }

    pub fn request(&self, allowance: &Allowance) -> Request {
        let mut request = Request::default();
        (request.threads, request.memory) = (self.resources.threads, Some(self.resources.memory));
        request.allowance = allowance.clone();
        request
    }

    /// Each request has its own, so that none waits while another builds tables. The cache shares those.
    pub fn solver(&self) -> Solver {
        let solver = Solver::new().timed().threads(self.resources.threads).memory_limit(self.resources.memory);
        self.resources.cache.iter().cloned().fold(solver, Solver::cache)
    }
}
