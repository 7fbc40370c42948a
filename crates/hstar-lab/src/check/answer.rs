//! An answer as people write it: `S B Z`, `s, b, z`, `S -> B -> Z`, `S-B-Z` or `SBZ`.
//!
//! Names and answers are both cut into words, so a name may have spaces, and a cell needs no brackets.

use std::collections::{HashMap, HashSet};

use crate::trace::History;

fn split(text: &str) -> Vec<String> {
    let text = text.replace("-->", " ").replace("->", " ").replace("=>", " ");
    let words = text.split(|c: char| c.is_whitespace() || ",;|/>→⇒–—()[]{}\"“”".contains(c));
    let bare = words.map(|word| word.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(word));
    bare.map(|word| word.trim_end_matches('.')).filter(|word| !["", "-"].contains(word)).map(str::to_owned).collect()
}

fn is_number(text: &str) -> bool {
    text.trim().parse::<f64>().is_ok_and(f64::is_finite)
}

/// `1(0), 2[75]` lists two nodes, and so does `(1) (2)`.
fn without_bracketed_values(answer: &str) -> String {
    let is_value = |(inside, _): &(&str, &str)| is_number(inside);
    let parts = answer.split(['(', '[']);
    let kept = Vec::from_iter(parts.map(|part| part.split_once([')', ']']).filter(is_value).map_or(part, |own| own.1)));
    let kept = kept.join(" ");
    if split(&kept).is_empty() { answer.to_owned() } else { kept }
}

/// As `7`, `0+7`, `1:` and `f=g+h=7` are.
fn is_value(word: &str) -> bool {
    let terms = || word.split(['+', '=', ':']).filter(|term| !term.is_empty());
    terms().all(|term| is_number(term) || word.contains('=') && ["f", "g", "h", "cost"].contains(&term))
}

/// However its words are cut further.
pub fn most_words(answer: &str) -> usize {
    match &split(answer)[..] {
        [word] => word.chars().count(),
        words => words.iter().map(|word| word.split('-').count()).sum(),
    }
}

/// The names that a search has met.
pub struct Vocabulary {
    /// By their words.
    names: HashMap<Vec<String>, String>,
    known_words: HashSet<String>,
    longest: usize,
    /// Only where two names differ in nothing else.
    heeds_case: bool,
    /// The start and the goal, which a map's drawing calls S and G.
    ends: [Option<String>; 2],
}

/// Words that people put between names.
const FILLERS: [&str; 12] =
    ["again", "and", "answer", "cost", "goal", "order", "path", "reopened", "start", "then", "tie", "total"];

impl Vocabulary {
    pub fn of(history: &History) -> Self {
        let names = history.branches.iter().map(|branch| branch.node.figure.name());
        Self::new(names, history.path.last().map(|goal| goal.name()))
    }

    /// The first of `names` is the start.
    pub fn new<'a>(names: impl Iterator<Item = &'a str> + Clone, goal: Option<&str>) -> Self {
        let ends = [names.clone().next(), goal].map(|end| end.map(str::to_owned));
        let names: HashSet<&str> = names.collect();
        let heeds_case = names.iter().map(|name| name.to_lowercase()).collect::<HashSet<_>>().len() < names.len();
        let mut all = Self { names: HashMap::new(), known_words: HashSet::new(), longest: 0, heeds_case, ends };
        all.names = names.into_iter().map(|name| (all.folded(&split(name)), name.to_owned())).collect();
        all.known_words = all.names.keys().flatten().cloned().collect();
        all.longest = all.names.keys().map(Vec::len).max().unwrap_or(0);
        all
    }

    fn folded(&self, words: &[String]) -> Vec<String> {
        words.iter().map(|word| if self.heeds_case { word.clone() } else { word.to_lowercase() }).collect()
    }

    fn knows(&self, word: &str) -> bool {
        self.known_words.contains(word) || self.known_words.contains(&word.to_lowercase())
    }

    /// Its words, without counts, values and remarks, as in `1. S(0+7), then A 10 (reopened)`. What could be a name stays.
    fn names_in(&self, answer: &str) -> Vec<String> {
        let has_numbers = self.known_words.iter().any(|word| is_number(word));
        let answer = without_bracketed_values(answer).replace("at a cost of", "").replace(" = ", "=");
        let has_dashes = self.known_words.iter().any(|word| word.contains('-'));
        let written = split(&if has_dashes { answer } else { answer.replace('-', " ") });
        let is_filler = |word: &str| FILLERS.contains(&word.trim_end_matches(':').to_lowercase().as_str());
        let ends = self.ends.each_ref().map(|end| end.as_deref().filter(|_| self.are_cells()).map(split));
        let mut words = Vec::new();
        for (at, word) in written.iter().enumerate() {
            let end = ["s", "g"].iter().position(|letter| word.eq_ignore_ascii_case(letter));
            match (word.split_once([':', '=']), end.and_then(|end| ends[end].as_ref())) {
                _ if self.knows(word) => words.push(word.clone()),
                _ if is_filler(word) || is_value(word) && (!has_numbers || word.contains('=')) => {}
                (Some((name, value)), _) if is_value(value) => words.push(name.to_owned()),
                // `S (0,2)` names the cell once.
                (_, Some(end)) if written[at + 1..].starts_with(end) => {}
                (_, Some(end)) => words.extend_from_slice(end),
                _ => words.push(word.clone()),
            }
        }
        words
    }

    pub fn are_cells(&self) -> bool {
        self.names.keys().all(|name| name.len() == 2 && name.iter().all(|word| is_number(word)))
    }

    pub fn words(&self, answer: &str) -> Vec<String> {
        let known = || self.known_words.iter();
        let mut words = self.names_in(answer);
        let is_digits = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        let length = known().next().map_or(0, String::len);
        let is_board = |name: &Vec<String>| matches!(&name[..], [word] if word.len() == length && (0..length).all(|tile| word.contains(&tile.to_string())));
        let cells = if self.names.keys().all(is_board) { length } else { 0 };
        if cells > 3 {
            words.iter_mut().for_each(|word| *word = word.replace('_', "0"));
        }
        match &words[..] {
            [word] if known().all(|word| word.chars().count() == 1) => word.chars().map(String::from).collect(),
            // A small board is named by its digits, and may be written in rows.
            _ if cells > 3 && words.iter().all(|word| word.len() < cells && is_digits(word)) => {
                Vec::from_iter(words.concat().chars()).chunks(cells).map(String::from_iter).collect()
            }
            _ => words,
        }
    }

    /// How many of `names` the words begin with, and the words after those.
    pub fn agreement<'w, 'n>(
        &self,
        mut words: &'w [String],
        names: impl Iterator<Item = &'n str>,
    ) -> (usize, &'w [String]) {
        let mut count = 0;
        for name in names.map(split) {
            match words.split_at_checked(name.len()) {
                Some((own, rest)) if self.folded(own) == self.folded(&name) => words = rest,
                _ => break,
            }
            count += 1;
        }
        (count, words)
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.contains_key(&self.folded(&split(name)))
    }

    /// What a name that the search has not met may be short for, or a slip of the pen.
    pub fn likely_meant(&self, name: &str) -> Option<&str> {
        let name = name.to_lowercase();
        let slips = |known: &str| match name.chars().filter(|c| c.is_alphabetic()).count() {
            1.. if known.starts_with(&name) => Some(0),
            4..100 => Some(strsim::osa_distance(&name, known)).filter(|&slips| slips <= 2),
            _ => None,
        };
        let near = self.names.values().filter_map(|known| Some((slips(&known.to_lowercase())?, known.as_str())));
        near.min().map(|(_, known)| known)
    }

    /// The name that the words begin with, or else what stands in the place of one.
    pub fn first_name(&self, words: &[String]) -> Option<String> {
        let most = self.longest.min(words.len());
        let known = (1..=most).rev().find_map(|count| self.names.get(&self.folded(&words[..count])));
        let are_tuples = self.longest > 1 && self.names.keys().all(|name| name.len() == self.longest);
        let unknown =
            || if are_tuples { Some(format!("({})", words[..most].join(","))) } else { words.first().cloned() };
        known.cloned().or_else(unknown).filter(|_| !words.is_empty())
    }
}

/// Whether `text` could be an answer, or its first cell, for a search from `start`.
#[cfg(feature = "routes")]
pub fn begins_with(text: &str, start: &str) -> bool {
    let [own, start] = [text, start].map(|text| split(&text.replace('-', " ")).into_iter().next().unwrap_or_default());
    let is_run_together = start.len() == 1 && own.starts_with(&start) && !own.contains(char::is_lowercase);
    own.to_lowercase() == start.to_lowercase() || is_run_together
}
