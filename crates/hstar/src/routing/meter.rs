//! Holds a tuned search to its limits, and turns its end into an answer.

use super::Outcome;
use crate::search::pacer::Pacer;
use crate::search::{Limits, Pause, Stats, Status};

/// Room for the rounding of a cost that equals its limit.
const COST_TOLERANCE: f64 = 1e-10;

pub struct Meter<'a> {
    pacer: Pacer<'a>,
    cost_limit: f64,
    pub stats: Stats,
}

/// Why a search ended without a path.
#[derive(Clone, Copy, Debug)]
pub struct Ending {
    status: Status,
    lower_bound: f64,
}

impl Ending {
    pub const EXHAUSTED: Self = Self { status: Status::Unsolvable, lower_bound: f64::INFINITY };

    pub fn is_exhausted(self) -> bool {
        self.status == Status::Unsolvable
    }
}

impl<'a> Meter<'a> {
    #[inline]
    pub fn new(limits: &'a Limits) -> Self {
        let cost_limit = limits.cost.map_or(f64::INFINITY, |most| most + most * COST_TOLERANCE);
        Self { pacer: Pacer::new(limits), cost_limit, stats: Stats::default() }
    }

    /// Fails if the search may not take this much memory.
    #[inline]
    pub fn afford(&self, bytes: usize) -> Result<(), Ending> {
        self.pacer.spare_bytes(bytes).map(drop).map_err(|pause| Self::paused(pause, 0.0))
    }

    /// Counts an expansion, when it is proved that no path costs less than `lower_bound`.
    #[inline(always)]
    pub fn expand(&mut self, lower_bound: f64) -> Result<(), Ending> {
        self.allow(lower_bound)?;
        self.pacer.tick().map_err(|pause| Self::paused(pause, lower_bound))?;
        self.stats.expanded += 1;
        Ok(())
    }

    #[inline(always)]
    fn allow(&self, lower_bound: f64) -> Result<(), Ending> {
        if lower_bound > self.cost_limit { Err(Ending { status: Status::GaveUp, lower_bound }) } else { Ok(()) }
    }

    fn paused(pause: Pause, lower_bound: f64) -> Ending {
        Ending { status: Status::Paused(pause), lower_bound }
    }

    /// `found` is a cheapest path with its cost.
    #[inline]
    pub fn answer<P>(
        &self,
        method: (&'static str, &'static str),
        found: Result<(P, f64), Ending>,
        partial: impl FnOnce() -> Option<P>,
    ) -> Outcome<P> {
        let (status, lower_bound, path) = match found.and_then(|found| self.allow(found.1).map(|()| found)) {
            Ok((path, cost)) => (Status::Solved, Some(cost), Some(path)),
            Err(ending) if ending.is_exhausted() => (Status::Unsolvable, None, None),
            Err(ending) => (ending.status, Some(ending.lower_bound), partial()),
        };
        Outcome { status, path, lower_bound, stats: self.stats, method }
    }
}
