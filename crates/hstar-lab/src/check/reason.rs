//! Why a step is wrong, from what the search had at that moment.

use hstar::words::{printable, rounded, short};

use super::{NO_ANSWER, Verdict, Vocabulary, Worked};
use crate::render::markup::shortened;
use crate::request::Method;
use crate::trace::conventions::{queue_rule, tie_rule};
use crate::trace::{Branch, Style};

fn shown(name: &str) -> String {
    printable(&shortened(name, 60)).into_owned()
}

/// The search just before one of its frames.
struct Moment<'a> {
    worked: &'a Worked,
    frame: usize,
    method: Option<&'a Method>,
}

impl Moment<'_> {
    /// The nodes of this name so far, the latest first. In deepening, they are those of the iteration at hand.
    fn named(&self, name: &str) -> impl Iterator<Item = &Branch> {
        let all = &self.worked.history.branches;
        let so_far = &all[..all.partition_point(|branch| branch.born < self.frame)];
        let first = so_far.iter().rposition(|branch| branch.parent.is_none() && !branch.node.backward);
        let first = first.filter(|_| self.style() == Style::Deepening).unwrap_or(0);
        so_far[first..].iter().rev().filter(move |branch| branch.node.figure.name() == name)
    }

    fn style(&self) -> Style {
        self.worked.history.heading.as_ref().map_or(Style::BestFirst, |heading| heading.style)
    }

    fn has_passed(&self, frame: Option<usize>) -> Option<usize> {
        frame.filter(|&frame| frame < self.frame)
    }

    /// The one that would go first. A climber has only its last neighbours to choose from.
    fn waiting(&self, name: &str) -> Option<&Branch> {
        let is_in_reach = |branch: &Branch| self.style() != Style::Climbing || branch.born + 1 == self.frame;
        let waits = |own: &&Branch| self.has_passed(own.expanded).or(self.has_passed(own.dropped)).is_none();
        let rank = |branch: &Branch| branch.node.f.unwrap_or(0.0);
        self.named(name).filter(waits).filter(|own| is_in_reach(own)).min_by(|a, b| rank(a).total_cmp(&rank(b)))
    }

    fn rank(&self, Branch { node, .. }: &Branch) -> String {
        let shows_sums = self.worked.history.heading.as_ref().is_some_and(|heading| heading.shows_sums);
        let f = short(node.f.unwrap_or(node.g));
        match node.h {
            Some(h) if shows_sums => format!("f = {} + {} = {f}", short(node.g), short(h)),
            None => format!("g = {f}"),
            h if h == node.f => format!("h = {f}"),
            _ => format!("f = {f}"),
        }
    }

    /// Why `given` waits, while `next` goes.
    fn why_later(&self, given: &Branch, next: Option<&Branch>) -> String {
        let name = |branch: &Branch| shown(branch.node.figure.name());
        let own = name(given);
        let rule = self.method.and_then(queue_rule);
        let ranks = next.and_then(|next| Some((next, rounded(given.node.f?, 14) == rounded(next.node.f?, 14))));
        match (self.style(), ranks, rule) {
            (Style::Deepening, ..) => format!("{own} lies at the bound, so it is reached but not expanded"),
            (_, Some((next, true)), _) => {
                let winner = self.method.and_then(tie_rule).map(|winner| format!(", and ties go to {winner}"));
                format!(
                    "{own} ties with {} at {}{}",
                    name(next),
                    short(next.node.f.unwrap_or(0.0)),
                    winner.unwrap_or_default()
                )
            }
            (_, Some((next, false)), _) => {
                format!("{own} has {}, and {} has {}", self.rank(given), name(next), self.rank(next))
            }
            (_, None, Some(rule)) => format!("{own} has to wait: {rule}"),
            (_, None, None) => format!("{own} has to wait"),
        }
    }

    fn why_not(&self, given: &str, next: Option<&Branch>) -> String {
        let own = shown(given);
        let expanded = self.named(given).find_map(|branch| self.has_passed(branch.expanded));
        let step_of = |frame: usize| self.worked.history.frames[frame].step;
        match (self.waiting(given), expanded, self.named(given).next(), self.style()) {
            (Some(waiting), ..) => self.why_later(waiting, next),
            (None, Some(frame), _, Style::BestFirst | Style::TwoWay) => {
                format!("{own} was expanded at step {}, and has not come back to OPEN", step_of(frame))
            }
            (None, Some(frame), ..) => format!("{own} was expanded at step {}", step_of(frame)),
            (None, None, _, Style::Climbing) => format!("{own} is no neighbour of the node that the search stands on"),
            (None, None, Some(dropped), _) => format!("{own} was cut off, with {}", self.rank(dropped)),
            (None, None, None, Style::Deepening) => {
                format!("{own} has not been reached in this iteration, which goes into the first successor first")
            }
            (None, None, None, _) => format!("{own} is not on OPEN: no node that has been expanded leads to it"),
        }
    }

    fn open(&self) -> Vec<String> {
        let history = &self.worked.history;
        let Some(before) = self.frame.checked_sub(1).map(|before| &history.frames[before]) else { return Vec::new() };
        let entry = |&at: &usize| {
            let node = &history.branches[at].node;
            let rank = node.f.map(|f| format!(" {}", short(f))).unwrap_or_default();
            format!("{}{rank}", printable(node.figure.name()))
        };
        let more = before.open_count.saturating_sub(before.open.len());
        before.open.iter().map(entry).chain((more > 0).then(|| format!("+{more} more"))).collect()
    }
}

/// The answer is right for `agreed` steps, and then has the words `rest`.
pub fn first_difference(
    worked: &Worked,
    agreed: usize,
    rest: &[String],
    vocabulary: &Vocabulary,
    method: Option<&Method>,
) -> Verdict {
    let history = &worked.history;
    let moment = Moment { worked, frame: worked.frames.get(agreed).copied().unwrap_or(history.frames.len()), method };
    let next = history.frames.get(moment.frame).and_then(|frame| frame.expanded).map(|at| &history.branches[at]);
    let expected = next.map(|next| next.node.figure.name().to_owned());
    let (past_goal, rest) = vocabulary.agreement(rest, worked.goal.as_deref().filter(|_| next.is_none()).into_iter());
    let given = vocabulary.first_name(rest);
    let reason = match (expected.as_deref().map(shown), &given, worked.goal.as_deref()) {
        (Some(expected), Some(given), _) => {
            let cause = if vocabulary.has(given) {
                moment.why_not(given, next)
            } else {
                let meant = vocabulary.likely_meant(given).map(|meant| format!("; is {} meant?", shown(meant)));
                format!("the search has met no node of that name{}", meant.unwrap_or_default())
            };
            format!("{expected} is next, and not {}; {cause}", shown(given))
        }
        (Some(_), None, _) if agreed == 0 => NO_ANSWER.to_owned(),
        (Some(expected), None, _) => format!("the answer ends, but the search goes on with {expected}"),
        (None, Some(given), Some(goal)) => {
            let ending = format!("the search ends at the goal {}", shown(goal));
            match moment.waiting(given).filter(|_| past_goal == 0 && moment.style() == Style::BestFirst) {
                Some(waiting) => format!("{ending}; {}", moment.why_later(waiting, moment.waiting(goal))),
                None => format!("{ending}, but the answer goes on with {}", shown(given)),
            }
        }
        (None, given, _) => {
            format!("the search has ended, but the answer goes on with {}", shown(given.as_deref().unwrap_or("")))
        }
    };
    Verdict { step: Some(agreed + past_goal + 1), expected, given, reason, open: moment.open(), ..Verdict::default() }
}
