use std::fmt;

use hstar::plan::HeuristicKind;
use hstar::search::{Claim, Heuristic, Limits, Problem};
use hstar::words::{amount, grouped, printable};
use serde::Serialize;

use super::solve::names;
use super::{Entry, heuristic};
use crate::number;
use crate::request::Fault;

/// What is behind the estimates of a state. Serialised, it is the output of `plan explain --json`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The atoms that are true, of those that can change and that bear on the goal.
    pub facts: Vec<String>,
    /// Each heuristic's.
    pub estimates: Vec<Estimate>,
    /// Why no plan leads on from here, if an estimate shows that. Where grounding does, each estimate is `None`.
    pub dead_end: Option<String>,
    /// The actions whose costs add up to `hff`, in an order that works if nothing is deleted.
    pub relaxed_plan: Vec<String>,
    /// Those of them that apply now.
    pub preferred: Vec<String>,
    /// Their shares add up to `lmcut`.
    pub landmarks: Vec<Landmark>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    pub heuristic: &'static str,
    /// `None` at a dead end.
    #[serde(serialize_with = "number::serialize_option")]
    pub value: Option<f64>,
    pub admissible: bool,
}

/// Some actions of which each plan has at least one.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Landmark {
    /// Their names.
    pub actions: Vec<String>,
    /// The part of each one's cost that is counted here, and for no other landmark.
    #[serde(serialize_with = "number::serialize")]
    pub share: f64,
}

impl fmt::Display for Explanation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_ALTERNATIVES_SHOWN: usize = 4;
        let estimates = self.estimates.iter().map(|Estimate { heuristic, value, admissible }| {
            let remark = if *admissible { "" } else { "  may be too high" };
            format!("{heuristic:<10} {:>5}{remark}", amount(value.unwrap_or(f64::INFINITY)))
        });
        let step = |action| format!("  {} {action}", if self.preferred.contains(action) { '*' } else { ' ' });
        let landmark = |Landmark { actions, share }: &Landmark| {
            let (shown, rest) = actions.split_at(actions.len().min(MOST_ALTERNATIVES_SHOWN));
            let more = if rest.is_empty() { String::new() } else { format!(" or {} more", grouped(rest.len())) };
            format!("  {} {}{more}", amount(*share), shown.join(" or "))
        };
        let sections: [(&str, Vec<String>); 5] = [
            ("", Vec::from_iter((!self.facts.is_empty()).then(|| self.facts.join(" ")))),
            ("", estimates.collect()),
            ("", self.dead_end.iter().map(|cause| format!("dead end: {cause}")).collect()),
            (
                "hff: a plan that works if nothing is deleted; * applies now\n",
                self.relaxed_plan.iter().map(step).collect(),
            ),
            (
                "lmcut: each plan has an action of each line, and pays this share of its cost there\n",
                self.landmarks.iter().map(landmark).collect(),
            ),
        ];
        let written = sections.iter().filter(|(_, lines)| !lines.is_empty()).map(|(heading, lines)| {
            format!("{heading}{}", Vec::from_iter(lines.iter().map(|line| printable(line).to_string())).join("\n"))
        });
        out.write_str(&Vec::from_iter(written).join("\n\n"))
    }
}

impl Entry {
    /// For the state that the `steps` lead to from the start.
    pub fn explain(&self, steps: &str, limits: &Limits) -> Result<Explanation, Fault> {
        let verdict = self.replay(steps, limits)?;
        if let Some(flaw) = verdict.flaw.as_ref().filter(|flaw| flaw.line.is_some()) {
            return Err(Fault::new(&flaw.reason).in_field("plan"));
        }
        let later = if verdict.applied == 0 { self.clone() } else { self.with_task(self.task.after(&verdict)) };
        let ground = later.ground(limits)?;
        let kinds = HeuristicKind::ALL.iter().enumerate().filter(|(_, kind)| **kind != HeuristicKind::Zero);
        let estimate = |kind: &HeuristicKind, value| Estimate {
            heuristic: kind.name(),
            value,
            admissible: kind.claim() >= Claim::Admissible,
        };
        if let Some(obstacle) = ground.obstacle() {
            // A count of goals is never infinite, and here there is no state to count them in.
            let kinds = kinds.filter(|(_, kind)| **kind != HeuristicKind::GoalCount);
            let estimates = kinds.map(|(_, kind)| estimate(kind, None)).collect();
            return Ok(Explanation { estimates, dead_end: Some(obstacle.to_owned()), ..Explanation::default() });
        }
        let state = ground.start();
        let estimates = kinds.map(|(term, kind)| Ok(estimate(kind, heuristic(term, ground, limits)?.estimate(&state))));
        let estimates = estimates.collect::<Result<Vec<_>, Fault>>()?;
        let dead_end = estimates.iter().find(|estimate| estimate.value.is_none());
        let dead_end =
            dead_end.map(|estimate| format!("{} proves that no plan leads on from here", estimate.heuristic));
        let known = Explanation { facts: ground.facts(&state), estimates, dead_end, ..Explanation::default() };
        let Some(found) = ground.explain(&state) else {
            let cause = "the goal cannot be reached even if nothing is deleted";
            return Ok(Explanation { dead_end: Some(cause.to_owned()), ..known });
        };
        let distinct_names = |actions: &[u32]| {
            let mut names = names(ground, actions);
            // An action with a disjunction in its precondition has several numbers, one after another.
            names.dedup();
            names
        };
        Ok(Explanation {
            relaxed_plan: names(ground, &found.relaxed_plan),
            preferred: distinct_names(&found.preferred),
            landmarks: found
                .landmarks
                .iter()
                .map(|own| Landmark { actions: distinct_names(&own.actions), share: own.share })
                .collect(),
            ..known
        })
    }
}
