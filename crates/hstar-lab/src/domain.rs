use std::ops::Range;

use crate::trace::Recorder;
use crate::{Allowance, Method, MethodError, Report};

/// Some problems of one domain, for [traces](crate::trace) and [comparisons](crate::compare).
pub trait Domain: Sync {
    /// A short name for each problem.
    fn problems(&self) -> Vec<String>;

    /// What was assumed, in words: the goal, the movement rule or the costs.
    fn setting(&self) -> String;

    /// Methods that are worth comparing on these problems.
    fn usual_methods(&self) -> Vec<Method>;

    /// Gives a report for each of `problems`, in order. With none, it only checks the method.
    fn solve(
        &self,
        method: &Method,
        problems: Range<usize>,
        allowance: &Allowance,
    ) -> Result<Vec<Report<()>>, MethodError>;

    /// Solves one problem by a general algorithm, and tells `recorder` of each step.
    fn trace(
        &self,
        method: &Method,
        problem: usize,
        allowance: &Allowance,
        recorder: &Recorder<'_>,
    ) -> Result<Report<()>, MethodError>;
}
