//! A task as JSON, and the routes that only planning has.

use hstar::message::Notes;
use hstar::plan::HeuristicKind;
use serde::Deserialize;

use super::{Entry, Example, Explanation, Tasks, Verification};
use crate::api::jobs::limited_driver;
use crate::api::{Route, answer};
use crate::domains::Spec;
use crate::driver::Resources;
use crate::request::{Fault, LimitOptions};

/// One task, as the texts of its files.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Problem {
    domain: String,
    problem: String,
    #[serde(default)]
    without: Vec<String>,
}

impl Problem {
    fn read(&self, notes: &mut Notes) -> Result<Entry, Fault> {
        let mut own = Notes::default();
        let entry = Entry::read(&self.domain, &self.problem, &mut own)?;
        notes.extend(own.into_iter().map(|note| format!("in the {}, {}", note.field.unwrap_or_default(), note.text)));
        self.without.iter().try_fold(entry, |entry, predicate| entry.without(predicate))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WithPlan {
    task: Problem,
    #[serde(default)]
    plan: String,
    #[serde(default)]
    limits: LimitOptions,
}

fn verify(resources: &Resources, WithPlan { task, plan, limits }: WithPlan) -> Result<Verification, Fault> {
    task.read(&mut Notes::default())?.verify(&plan, &limited_driver(resources, limits)?.limits())
}

fn explain(resources: &Resources, WithPlan { task, plan, limits }: WithPlan) -> Result<Explanation, Fault> {
    task.read(&mut Notes::default())?.explain(&plan, &limited_driver(resources, limits)?.limits())
}

impl Spec for Problem {
    type Domain = Tasks;
    const ACTIONS: &'static [Route] = &[
        ("plan/verify", |resources, body| answer(resources, body, verify)),
        ("plan/explain", |resources, body| answer(resources, body, explain)),
        ("page/plan/examples", |resources, body| answer(resources, body, |_, (): ()| Ok::<_, Fault>(Example::ALL))),
    ];

    fn heuristics() -> Vec<&'static str> {
        HeuristicKind::ALL.iter().map(|kind| kind.name()).collect()
    }

    fn load(self, _: &Resources, notes: &mut Notes) -> Result<Tasks, Fault> {
        Ok(Tasks(vec![self.read(notes)?]))
    }
}
