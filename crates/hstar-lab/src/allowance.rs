use std::time::Duration;

use hstar::search::{CancelToken, Limits};

/// The limits for each problem.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Allowance {
    /// The most time.
    pub time: Option<Duration>,
    /// The most expansions.
    pub expansions: Option<u64>,
    /// The dearest solution wanted.
    pub cost: Option<f64>,
    /// Stops every search.
    pub cancel: CancelToken,
}

impl Allowance {
    /// The same for the library, with the time counted from when they are used.
    pub fn limits(&self) -> Limits {
        let limits = Limits::none().cancelled_by(self.cancel.clone());
        let limits = self.time.into_iter().fold(limits, Limits::time);
        let limits = self.expansions.into_iter().fold(limits, Limits::expansions);
        self.cost.into_iter().fold(limits, Limits::cost)
    }

    /// The limits in words.
    pub(crate) fn describe(&self) -> String {
        let (time, cost) = (self.time.map(|time| format!("{time:?}")), self.cost.map(|cost| format!("cost {cost}")));
        let limits = time.into_iter().chain(self.expansions.map(|most| format!("{most} expansions"))).chain(cost);
        limits
            .reduce(|all, limit| format!("{all} or {limit}"))
            .map_or("no limit".to_owned(), |limits| format!("each run is limited to {limits}"))
    }

    /// What is left after some work.
    #[must_use]
    pub fn less(&self, time: Duration, expansions: u64) -> Self {
        let time = self.time.map(|most| most.saturating_sub(time));
        Self { time, expansions: self.expansions.map(|most| most.saturating_sub(expansions)), ..self.clone() }
    }
}
