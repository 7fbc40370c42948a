//! Orders of expansion that people have worked out, held against the search's own.

mod answer;
#[cfg(feature = "routes")]
mod class;
mod reason;
mod variations;
pub(crate) mod write;

use std::cell::OnceCell;

pub(crate) use answer::Vocabulary;
#[cfg(feature = "api")]
pub(crate) use class::{NAME_WORDS, headed, words_of};
#[cfg(feature = "routes")]
pub use class::{Student, read_class};
use hstar::message::Wording;
use serde::Serialize;
use variations::Variation;

use crate::request::{Fault, Method, Moves};
use crate::trace::{Figure, History, Options, Saved, Style, order};
use crate::{Report, ReportStatus};

/// The words of an answer. A longer one is no work by hand.
const MOST_WORDS: usize = 10_000;
/// How far the key goes on after the longest answer.
const STEPS_BEYOND: u64 = 200;
const MOST_EXPLANATIONS: usize = 4;
pub(crate) const NO_ANSWER: &str = "there is no answer";

/// What holds of one answer.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether it is the order of expansion. It may end with the goal.
    pub correct: bool,
    /// The first step that differs, counted from 1.
    pub step: Option<usize>,
    /// What the search expands there, unless it has ended.
    pub expected: Option<String>,
    /// What the answer has there, unless it has ended.
    pub given: Option<String>,
    /// Why, in words.
    pub reason: String,
    /// The first of OPEN before that step, each with its rank.
    pub open: Vec<String>,
    /// The other conventions and the slips that would give this very answer.
    pub explanations: Vec<String>,
}

/// The verdicts on some answers to one search.
#[derive(Clone, Debug, Serialize)]
pub struct Marking {
    /// The method, in words.
    pub method: String,
    /// Those that it was run with.
    pub conventions: String,
    /// The order of expansion, on one line.
    pub key: String,
    /// One for each answer.
    pub verdicts: Vec<Verdict>,
}

/// A search as it was recorded.
pub(crate) struct Worked {
    pub history: History,
    /// The frames that expand a node.
    frames: Vec<usize>,
    goal: Option<String>,
    has_ended: bool,
    /// Whether it would rank by h, but has none.
    is_blind: bool,
}

/// Records the first expansions of a method into a history, and stops there.
pub type Rerun<'a> = dyn FnMut(&Method, u64, &mut History) -> Result<Report<()>, Fault> + 'a;

/// How a [`Rerun`] should record.
pub const RECORDING: Options = Options { steps: None, entries: 8, paths: false };

impl Worked {
    /// A search that its user has limited to so many expansions has ended there.
    pub(crate) fn new(history: History, result: &Report<()>, node_limit: Option<u64>) -> Self {
        let frames = Vec::from_iter((0..history.frames.len()).filter(|&at| history.frames[at].expanded.is_some()));
        let goal = history.path.last().filter(|_| result.cost.is_some()).map(|goal| goal.name().to_owned());
        let is_whole = result.pause.is_none() && result.status != ReportStatus::Limit;
        let has_ended = (is_whole || node_limit == Some(result.expanded)) && !history.is_cut;
        Self { history, frames, goal, has_ended, is_blind: result.heuristic.as_deref() == Some("zero") }
    }

    fn name(&self, branch: usize) -> &str {
        self.history.branches[branch].node.figure.name()
    }

    pub(crate) fn order(&self) -> impl Iterator<Item = &str> + Clone {
        self.history.frames.iter().filter_map(|frame| frame.expanded).map(|branch| self.name(branch))
    }

    pub(crate) fn key(&self) -> String {
        let more = (!self.has_ended).then(|| "...".to_owned());
        Vec::from_iter(self.order().map(order::listed).chain(more)).join(" ")
    }

    fn generated(&self) -> impl Iterator<Item = &Figure> {
        let kept = self.history.branches.iter().filter(|branch| branch.dropped != Some(branch.born));
        kept.map(|branch| &branch.node.figure)
    }

    /// Whether `words` are its whole order, perhaps with the goal; or their beginning, if that is enough.
    fn gives(&self, words: &[String], vocabulary: &Vocabulary, is_unfinished: bool) -> bool {
        let goal = self.goal.as_deref().filter(|_| self.has_ended);
        let (count, rest) = vocabulary.agreement(words, self.order().chain(goal));
        let is_order = rest.is_empty() && (is_unfinished || self.has_ended && count >= self.frames.len());
        is_order || !is_unfinished && self.gives_visits(words, vocabulary)
    }

    /// For iterative deepening most courses list each node that is visited, those at the depth limit too.
    fn gives_visits(&self, words: &[String], vocabulary: &Vocabulary) -> bool {
        let is_deepening = self.history.heading.as_ref().is_some_and(|heading| heading.style == Style::Deepening);
        if !(is_deepening && self.has_ended) {
            return false;
        }
        let (count, rest) = vocabulary.agreement(words, self.generated().map(Figure::name));
        rest.is_empty() && count + usize::from(self.goal.is_some()) >= self.generated().count()
    }

    /// What else of this search `words` may be a list of.
    fn other_lists(&self, words: &[String], vocabulary: &Vocabulary) -> Vec<String> {
        let lists = [
            ("it is the path that is found, and not the order of expansion", Vec::from_iter(&self.history.path)),
            ("it lists the nodes as they are generated", self.generated().collect()),
        ];
        let is_given = |list: &[&Figure]| {
            !list.is_empty()
                && vocabulary.agreement(words, list.iter().map(|figure| figure.name())) == (list.len(), &[])
        };
        let after_start = [&vocabulary.words(self.order().next().unwrap_or_default()), words].concat();
        let swapped = Vec::from_iter(words.chunks(2).flat_map(|cell| cell.iter().rev().cloned()));
        let slips = [
            ("it leaves out the start", !words.is_empty() && self.gives(&after_start, vocabulary, false)),
            (
                "each cell has its two numbers swapped",
                vocabulary.are_cells() && self.gives(&swapped, vocabulary, false),
            ),
        ];
        let lists = lists.into_iter().map(|(text, list)| (text, self.has_ended && is_given(&list)));
        lists.chain(slips).filter(|(_, fits)| *fits).map(|(text, _)| text.to_owned()).collect()
    }

    fn marking(&self, verdicts: Vec<Verdict>) -> Marking {
        let heading = self.history.heading.iter().cloned();
        let (method, conventions) = heading.map(|heading| (heading.method, heading.conventions)).collect();
        Marking { method, conventions, key: self.key(), verdicts }
    }

    fn verdict(&self, words: &[String], vocabulary: &Vocabulary, task: &Task<'_>) -> Result<Verdict, Fault> {
        if self.gives(words, vocabulary, task.is_unfinished) {
            let reason = if task.is_unfinished { "right so far" } else { "right" }.to_owned();
            return Ok(Verdict { correct: true, reason, ..Verdict::default() });
        }
        let (agreed, rest) = vocabulary.agreement(words, self.order());
        if agreed == self.frames.len() && !self.has_ended {
            return Err(Fault::new(format!(
                "the answer is right for {agreed} steps, but no more of the search is known"
            )));
        }
        let mut verdict = reason::first_difference(self, agreed, rest, vocabulary, task.method);
        verdict.explanations = self.other_lists(words, vocabulary);
        Ok(verdict)
    }
}

/// Answers to check.
pub struct Task<'a> {
    /// The search that was asked for, if that is known.
    pub method: Option<&'a Method>,
    /// What the domain's steps are.
    pub moves: Moves,
    /// The user's own.
    pub node_limit: Option<u64>,
    /// As people write them.
    pub answers: &'a [String],
    /// Whether each is only the beginning of one.
    pub is_unfinished: bool,
    /// For the options in explanations.
    pub wording: &'a dyn Wording,
}

impl Task<'_> {
    /// At least as many as any answer has steps.
    fn longest(&self) -> Result<u64, Fault> {
        let longest = self.answers.iter().map(|answer| answer::most_words(answer)).max().unwrap_or(0);
        if longest > MOST_WORDS {
            return Err(Fault::new(format!("an answer may have up to {MOST_WORDS} words")).in_field("answers"));
        }
        Ok(longest as u64)
    }

    /// By a saved trace, which cannot tell what other conventions would give.
    pub fn mark_by(&self, saved: &Saved) -> Result<Marking, Fault> {
        let mut history = History::new(usize::MAX);
        saved.replay(&mut history, Some(self.longest()? + STEPS_BEYOND)).map_err(Fault::new)?;
        let worked = Worked::new(history, saved.result(), Some(saved.result().expanded));
        let vocabulary = Vocabulary::of(&worked.history);
        let verdicts = self.answers.iter().map(|answer| worked.verdict(&vocabulary.words(answer), &vocabulary, self));
        Ok(worked.marking(verdicts.collect::<Result<_, _>>()?))
    }

    /// Runs the method, and then its variations for as long as a wrong answer is not explained.
    pub fn mark(&self, rerun: &mut Rerun<'_>) -> Result<Marking, Fault> {
        let traceable = self.method.cloned().unwrap_or_default().traceable();
        let method = &traceable;
        let longest = self.longest()?;
        let mut work = |method: &Method, steps: u64| {
            let mut history = History::new(usize::MAX);
            let result = rerun(method, steps.min(self.node_limit.unwrap_or(u64::MAX)), &mut history)?;
            match result.cause.clone().filter(|_| result.status == ReportStatus::Invalid) {
                Some(fault) => Err(fault),
                None => Ok(Worked::new(history, &result, self.node_limit)),
            }
        };
        let worked = work(method, longest + STEPS_BEYOND)?;
        let vocabulary = Vocabulary::of(&worked.history);
        let rounds = variations::rounds(method, self.moves)
            .map(|round| Vec::from_iter(round.into_iter().map(|variation| (variation, OnceCell::new()))));
        let mut verdicts = Vec::new();
        for answer in self.answers {
            let words = vocabulary.words(answer);
            let mut verdict = worked.verdict(&words, &vocabulary, &Task { method: Some(method), ..*self })?;
            for round in rounds.iter().filter(|_| !verdict.correct && !words.is_empty()) {
                let mut fitting: Vec<&Variation> = Vec::new();
                for (variation, other) in round {
                    // One that the domain refuses explains nothing, and nor does a heuristic that is not there.
                    let is_of_use = |own: &Worked| !own.is_blind || variation.method.algorithm == method.algorithm;
                    let other = other.get_or_init(|| work(&variation.method, longest + 1).ok().filter(is_of_use));
                    let fits = other.as_ref().is_some_and(|other| other.gives(&words, &vocabulary, self.is_unfinished));
                    if fits && !fitting.iter().any(|known| known.kinds == variation.kinds) {
                        fitting.push(variation);
                    }
                }
                let explanations = fitting.iter().take(MOST_EXPLANATIONS).map(|own| own.worded(self.wording));
                verdict.explanations.extend(explanations);
                if !verdict.explanations.is_empty() {
                    break;
                }
            }
            verdicts.push(verdict);
        }
        Ok(worked.marking(verdicts))
    }
}

impl std::fmt::Debug for Task<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Task").field("answers", &self.answers).finish_non_exhaustive()
    }
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.step.iter().try_for_each(|step| write!(f, "wrong at step {step}: "))?;
        f.write_str(&self.reason)?;
        if !self.open.is_empty() {
            write!(f, "\nOPEN then: {}", self.open.join(", "))?;
        }
        self.explanations.iter().try_for_each(|text| write!(f, "\nthis would explain it: {text}"))
    }
}
