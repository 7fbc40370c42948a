//! The least cost between some places and all others.

use hstar::clock::Instant;
use hstar::search::{Limits, Status};
use serde::{Deserialize, Serialize};

use super::Driver;
use crate::request::{Fault, Method, names};
use crate::{ReportStatus, number};

/// Where a field spreads from. With both kinds of end, it is a corridor.
#[derive(Clone, Debug, Deserialize)]
pub struct FieldEnds<P> {
    /// The sources.
    pub from: Vec<P>,
    /// The goals.
    pub to: Vec<P>,
    /// By what share a corridor's paths may cost more than the least.
    pub slack: Option<f64>,
}

/// What is told of any field, or of a matrix.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct FieldReport {
    /// A corridor whose ends no path joins is unsolvable.
    #[serde(serialize_with = "names::serialize")]
    pub status: ReportStatus,
    /// Why, unless it is solved.
    pub reason: Option<String>,
    /// How many places, or pairs of them, have a cost.
    pub reached: usize,
    /// The greatest of those.
    #[serde(serialize_with = "number::serialize_option")]
    pub max_cost: Option<f64>,
    /// For a corridor: what the cheapest path costs.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "number::serialize_option")]
    pub least_cost: Option<f64>,
    /// The time of the search alone.
    pub seconds: f64,
}

impl FieldReport {
    pub(crate) fn new(status: Status, reached: usize, max_cost: f64) -> Self {
        let reason = if let Status::Paused(pause) = status { Some(pause.to_string()) } else { None };
        Self { status: status.into(), reason, reached, max_cost: (reached > 0).then_some(max_cost), ..Self::default() }
    }
}

/// A domain that has fields.
pub trait Spreading {
    /// What has a cost.
    type Place;
    /// The costs.
    type Field;

    /// `ends` have been checked: they have a place, and a slack just if they have both kinds.
    fn spread(&self, ends: &FieldEnds<Self::Place>, limits: &Limits) -> Result<(Self::Field, FieldReport), Fault>;
}

impl Driver {
    /// The slack of a corridor that is given none.
    pub const USUAL_SLACK: f64 = 0.05;

    /// The field of `ends`, within the request's limits.
    pub fn field<D: Spreading>(
        &self,
        domain: &D,
        mut ends: FieldEnds<D::Place>,
    ) -> Result<(D::Field, FieldReport), Fault> {
        match (ends.from.is_empty(), ends.to.is_empty(), ends.slack) {
            (true, true, _) => return Err("a field needs a source or a goal".into()),
            (false, false, Some(slack)) if slack.is_nan() || slack < 0.0 => {
                return Err(Fault::about("slack", "must be 0 or more"));
            }
            (false, false, slack) => ends.slack = slack.or(Some(Self::USUAL_SLACK)),
            (.., Some(_)) => {
                return Err(Fault::about("slack", "is for a corridor, which has both a source and a goal"));
            }
            _ => {}
        }
        self.timed("a field", |limits| domain.spread(&ends, limits))
    }

    /// Runs a job that has a method of its own, on all threads.
    pub(crate) fn timed<T>(
        &self,
        job: &str,
        work: impl FnOnce(&Limits) -> Result<(T, FieldReport), Fault>,
    ) -> Result<(T, FieldReport), Fault> {
        if self.request.method != Method::default() {
            return Err(Fault::new(format!("{job} takes limits, but no options of a search")));
        }
        let began = Instant::now();
        let (found, report) = work(&self.limits().threads(self.resources.threads))?;
        Ok((found, FieldReport { seconds: began.elapsed().as_secs_f64(), ..report }))
    }
}
