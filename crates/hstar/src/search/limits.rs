use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::Pause;

/// Stops searches from another thread or from a signal handler. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// A token that is not yet cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks every search that holds this token to stop.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether the token has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

impl From<Arc<AtomicBool>> for CancelToken {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

/// When to stop searching for one problem. A limit of zero is a limit like any other.
///
/// ```
/// use std::time::Duration;
/// let limits = hstar::search::Limits::none().time(Duration::from_secs(10)).expansions(1_000_000);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Limits {
    expansions: Option<u64>,
    time: Option<Duration>,
    cost: Option<f64>,
    cancel: Option<CancelToken>,
}

impl Limits {
    /// No limit at all.
    pub fn none() -> Self {
        Self::default()
    }

    /// Expands at most this many states.
    #[must_use]
    pub fn expansions(self, most: u64) -> Self {
        Self { expansions: Some(most), ..self }
    }

    /// Stops after this much time.
    #[must_use]
    pub fn time(self, most: Duration) -> Self {
        Self { time: Some(most), ..self }
    }

    /// Looks for no path that costs more than this.
    #[must_use]
    pub fn cost(self, most: f64) -> Self {
        Self { cost: Some(most), ..self }
    }

    /// Stops when `token` is cancelled.
    #[must_use]
    pub fn cancelled_by(self, token: CancelToken) -> Self {
        Self { cancel: Some(token), ..self }
    }
}

/// What is left of some [`Limits`]. The threads that work on one problem share it.
#[derive(Debug)]
pub(crate) struct Budget {
    expansions: Option<AtomicU64>,
    deadline: Option<Instant>,
    cost: Option<f64>,
    cancel: Vec<CancelToken>,
}

#[cfg_attr(not(feature = "tiles"), expect(dead_code))]
impl Budget {
    /// Starts the clock, if there is a time limit.
    pub fn start(limits: &Limits) -> Self {
        Self {
            expansions: limits.expansions.map(AtomicU64::new),
            deadline: limits.time.and_then(|time| Instant::now().checked_add(time)),
            cost: limits.cost,
            cancel: limits.cancel.iter().cloned().collect(),
        }
    }

    /// A budget that only the token of `limits` ends.
    pub fn until_cancelled(limits: &Limits) -> Self {
        Self::start(&Limits { cancel: limits.cancel.clone(), ..Limits::none() })
    }

    /// Limits for a part of the work: the time that is left, and the same token.
    pub fn time_and_cancel(&self) -> Limits {
        Limits { time: self.time_left(), cancel: self.cancel.first().cloned(), ..Limits::none() }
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

    pub fn allows_cost(&self, cost: f64) -> bool {
        self.cost.is_none_or(|most| cost <= most)
    }
}
