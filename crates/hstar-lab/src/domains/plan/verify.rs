use hstar::plan::Verdict;
use hstar::search::Limits;
use serde::Serialize;

use super::{Entry, fault, stopped};
use crate::number;
use crate::request::Fault;

/// Whether a plan solves a task. Serialised, it is the output of `plan verify --json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// Whether it does.
    pub valid: bool,
    /// If not, the first thing that is wrong.
    pub reason: Option<String>,
    /// The smallest part of a precondition or of the goal that is false there.
    pub condition: Option<String>,
    /// The line of the step that cannot be applied.
    pub line: Option<usize>,
    /// How many steps could be applied.
    pub applied: usize,
    /// What those cost.
    #[serde(serialize_with = "number::serialize")]
    pub cost: f64,
    /// The actions as they were read.
    pub plan: Vec<String>,
}

impl Entry {
    pub(super) fn replay(&self, plan: &str, limits: &Limits) -> Result<Verdict, Fault> {
        let verdict = self.task.verify(plan, limits).map_err(|error| fault(&error))?;
        verdict.stopped_by.map_or(Ok(verdict), |pause| Err(stopped(pause, "while the plan was replayed")))
    }

    /// Replays `plan` on the task as it is written.
    pub fn verify(&self, plan: &str, limits: &Limits) -> Result<Verification, Fault> {
        let Verdict { plan, applied, cost, flaw, .. } = self.replay(plan, limits)?;
        Ok(Verification {
            valid: flaw.is_none(),
            line: flaw.as_ref().and_then(|flaw| flaw.line),
            condition: flaw.as_ref().and_then(|flaw| flaw.condition.clone()),
            reason: flaw.map(|flaw| flaw.reason),
            applied,
            cost,
            plan,
        })
    }
}
