use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::{CancelToken, Limits, Pause};
use crate::clock::Instant;

/// What is left of some [`Limits`]. The threads that work on one problem share it, and so do its clones.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    expansions: Option<Arc<AtomicU64>>,
    deadline: Option<Instant>,
    cost: Option<f64>,
    memory: Option<u64>,
    cancel: Vec<CancelToken>,
}

impl Budget {
    /// Starts the clock, if there is a time limit.
    pub fn start(limits: &Limits) -> Self {
        Self {
            expansions: limits.expansions.map(|most| Arc::new(most.into())),
            deadline: limits.time.and_then(|time| Instant::now().checked_add(time)),
            cost: limits.cost,
            memory: limits.memory,
            cancel: limits.cancel.iter().cloned().collect(),
        }
    }

    /// A budget that only the token of `limits` ends. It has their memory.
    pub fn until_cancelled(limits: &Limits) -> Self {
        Self::start(&Limits { cancel: limits.cancel.clone(), memory: limits.memory, ..Limits::none() })
    }

    /// Limits for a part of the work: the time that is left, and the same memory and token.
    pub fn limits_for_part(&self) -> Limits {
        Limits { time: self.time_left(), memory: self.memory, cancel: self.cancel.first().cloned(), ..Limits::none() }
    }

    /// The same budget, for a turn that ends after `time` at the latest.
    pub fn for_at_most(&self, time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time).into_iter().chain(self.deadline).min(), ..self.clone() }
    }

    /// The same budget, for a search that wants no path dearer than `cost`.
    pub fn costing_at_most(&self, cost: f64) -> Self {
        Self { cost: Some(cost), ..self.clone() }
    }

    pub fn or_cancelled_by(mut self, token: &CancelToken) -> Self {
        self.cancel.push(token.clone());
        self
    }

    /// Fails once the search is cancelled or out of time.
    pub fn check(&self) -> Result<(), Pause> {
        if self.cancel.iter().any(CancelToken::is_cancelled) {
            Err(Pause::Cancelled)
        } else if self.time_left() == Some(Duration::ZERO) {
            Err(Pause::Time)
        } else {
            Ok(())
        }
    }

    /// Takes up to `wanted` expansions, and at least one.
    #[inline]
    pub fn take_expansions(&self, wanted: usize) -> Result<usize, Pause> {
        let Some(left) = &self.expansions else { return Ok(wanted) };
        left.fetch_update(Relaxed, Relaxed, |left| (left > 0).then(|| left.saturating_sub(wanted as u64)))
            .map(|before| before.min(wanted as u64) as usize)
            .map_err(|_| Pause::Expansions)
    }

    pub fn expansions_left(&self) -> u64 {
        self.expansions.as_ref().map_or(u64::MAX, |left| left.load(Relaxed))
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub fn seconds_left(&self) -> f64 {
        self.time_left().map_or(f64::INFINITY, |time| time.as_secs_f64())
    }

    pub fn bytes(&self) -> u64 {
        self.memory.unwrap_or(u64::MAX)
    }

    pub fn allows_cost(&self, cost: f64) -> bool {
        self.cost.is_none_or(|most| cost <= most)
    }
}
