//! Checks the limits of a grid's or a graph's own search, counts its work, and builds its outcome.

use super::Outcome;
use crate::search::pacer::Pacer;
use crate::search::{Limits, Pause, Stats, Status};
use crate::tolerance;

pub struct Meter<'a> {
    pacer: Pacer<'a>,
    cost_limit: f64,
    pub stats: Stats,
}

/// Why a search ended without a path.
#[derive(Clone, Copy, Debug)]
pub struct NoPath {
    status: Status,
    lower_bound: f64,
}

impl NoPath {
    pub const EXHAUSTED: Self = Self { status: Status::Unsolvable, lower_bound: f64::INFINITY };

    #[cfg(any(feature = "grid", feature = "graph"))]
    pub fn status(self) -> Status {
        self.status
    }

    pub fn is_exhausted(self) -> bool {
        self.status == Status::Unsolvable
    }
}

impl<'a> Meter<'a> {
    #[inline]
    pub fn new(limits: &'a Limits) -> Self {
        let cost_limit = limits.cost.map_or(f64::INFINITY, |most| most + most * tolerance::ROUTE_COST_LIMIT);
        Self { pacer: Pacer::new(limits), cost_limit, stats: Stats::default() }
    }

    /// Fails if the search may not take this much memory.
    #[inline]
    pub fn afford(&self, bytes: usize) -> Result<(), NoPath> {
        self.pacer.spare_bytes(bytes).map(drop).map_err(|pause| Self::paused(pause, 0.0))
    }

    /// Counts an expansion, when it is proved that no path costs less than `lower_bound`.
    #[inline(always)]
    pub fn expand(&mut self, lower_bound: f64) -> Result<(), NoPath> {
        self.allow(lower_bound)?;
        self.pacer.tick().map_err(|pause| Self::paused(pause, lower_bound))?;
        self.stats.expanded += 1;
        Ok(())
    }

    /// How many expansions may be made at once. Report them to [`Meter::count`].
    #[cfg(any(feature = "grid", feature = "graph"))]
    #[inline]
    pub fn room(&mut self, lower_bound: f64) -> Result<usize, NoPath> {
        self.allow(lower_bound)?;
        self.pacer
            .room()
            .map(|room| room.try_into().unwrap_or(usize::MAX))
            .map_err(|pause| Self::paused(pause, lower_bound))
    }

    /// Fails if not even one may be made. Report it to [`Meter::count`].
    #[cfg(feature = "grid")]
    #[inline]
    pub fn may_expand(&mut self, lower_bound: f64) -> Result<(), NoPath> {
        if self.room(lower_bound)? == 0 { self.expand(lower_bound) } else { Ok(()) }
    }

    /// Fails if the time is up, after work that is no expansion.
    #[cfg(feature = "grid")]
    pub fn check_time(&mut self) -> Result<(), NoPath> {
        self.pacer.distrust_fuel();
        self.room(0.0).map(drop)
    }

    #[cfg(any(feature = "grid", feature = "graph"))]
    #[inline]
    pub fn count(&mut self, expanded: u64, generated: u64) {
        self.pacer.spend(expanded);
        self.stats.expanded += expanded;
        self.stats.generated += generated;
    }

    /// With its allowance for rounding, or infinity.
    pub fn cost_limit(&self) -> f64 {
        self.cost_limit
    }

    #[inline(always)]
    pub fn is_within_cost(&self, cost: f64) -> bool {
        cost <= self.cost_limit
    }

    /// `cost`, or infinity if that is past the limit.
    #[inline(always)]
    pub fn within_cost(&self, cost: f64) -> f64 {
        std::hint::select_unpredictable(self.is_within_cost(cost), cost, f64::INFINITY)
    }

    #[inline(always)]
    fn allow(&self, lower_bound: f64) -> Result<(), NoPath> {
        if lower_bound > self.cost_limit { Err(NoPath { status: Status::GaveUp, lower_bound }) } else { Ok(()) }
    }

    fn paused(pause: Pause, lower_bound: f64) -> NoPath {
        NoPath { status: Status::Paused(pause), lower_bound }
    }

    /// `found` is a cheapest path with its cost.
    #[inline]
    pub fn answer<P>(
        &self,
        method: (&'static str, &'static str),
        found: Result<(P, f64), NoPath>,
        partial: impl FnOnce() -> Option<P>,
    ) -> Outcome<P> {
        let (status, lower_bound, path) = match found.and_then(|found| self.allow(found.1).map(|()| found)) {
            Ok((path, cost)) => (Status::Solved, Some(cost), Some(path)),
            Err(no_path) if no_path.is_exhausted() => (Status::Unsolvable, None, None),
            Err(no_path) => (no_path.status, Some(no_path.lower_bound), partial()),
        };
        Outcome { status, path, lower_bound, stats: self.stats, method }
    }
}
