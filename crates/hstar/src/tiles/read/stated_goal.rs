//! Takes out the goal that a text states: a JSON field, `goal = ...`, or rows under "Goal state".

use std::ops::Range;

use super::{BoardError, lines, quoted};
use crate::tiles::{Error, Goal, Size};

/// The text with spaces where its goals stood, and the goal. `None` if it states none.
pub fn take(text: &str, size: Option<Size>) -> Option<(String, Result<Goal, BoardError>)> {
    let lowered = text.to_ascii_lowercase();
    let mut rest = String::new();
    let mut stated = None::<(&str, Result<Goal, BoardError>)>;
    let mut labels =
        Vec::from_iter(["goal", "target", "final", "end"].into_iter().flat_map(|word| lowered.match_indices(word)));
    labels.sort_unstable();
    // Each miss may have read to the end of the text.
    let mut misses_left = 100;
    for (at, label) in labels {
        let is_open = at >= rest.len() && misses_left > 0;
        let Some(value) = is_open.then(|| value_after(&lowered, at, label)).flatten() else { continue };
        let written = text[value.clone()].trim_matches(['"', '\'']);
        let line = || 1 + text[..at].matches('\n').count();
        let fault = |cause: String| BoardError::new(line(), cause);
        if !stated.as_ref().is_some_and(|(first, goal)| goal.is_err() || *first == written) {
            let goal = match (Goal::parse_with(written, size, |text| super::only_board(text, size)), &stated) {
                (Err(error), _) if label != "goal" || is_prose(&error, &text[value.clone()]) => {
                    misses_left -= 1;
                    continue;
                }
                (Err(Error::Read(error)), _) => Err(fault(format!("in the goal, {}", error.cause()))),
                (Err(error), _) => Err(fault(error.to_string())),
                (Ok(goal), Some((_, Ok(first)))) if goal != *first => Err(second_goal(line(), written)),
                (Ok(goal), _) => Ok(goal),
            };
            stated = Some((written, goal));
        }
        let start = if text[rest.len()..at].ends_with(['"', '\'']) { at - 1 } else { at };
        rest += &text[rest.len()..start];
        rest.extend(
            text[start..value.end].bytes().map(|byte| if b"\r\n".contains(&byte) { byte as char } else { ' ' }),
        );
    }
    let (_, goal) = stated?;
    rest += &text[rest.len()..];
    Some((rest, goal))
}

pub fn second_goal(line: usize, written: &str) -> BoardError {
    BoardError::new(line, format!("a second goal, {}: keep one goal to a file", quoted(written)))
}

/// A title may tell the goal of the game in words, but one word or a quoted text is meant as a goal's name.
fn is_prose(error: &Error, value: &str) -> bool {
    matches!(error, Error::NotAGoal(_)) && !value.starts_with(['"', '\'']) && value.trim().contains([' ', ',', '('])
}

/// If the word at `at` is a label, the stretch that it labels.
fn value_after(text: &str, at: usize, word: &str) -> Option<Range<usize>> {
    // Looking no farther back keeps a huge one-line file from taking quadratic time.
    let before = text[..at].chars().rev().take(200).take_while(|&c| c != '\n' && c != '\r');
    if before.clone().any(|c| c == '#') || before.clone().next().is_some_and(|c| c.is_alphanumeric() || c == '_') {
        return None;
    }
    let after = &text[at + word.len()..];
    let noun = |noun: &str| after.trim_start_matches([' ', '_', '-']).strip_prefix(noun);
    let after = ["state", "board", "position"].into_iter().find_map(noun).unwrap_or(after);
    let after = after.trim_start_matches(['"', '\'', ' ', '\t']);
    let is_heading = before.clone().all(char::is_whitespace) && after.starts_with(['\r', '\n']);
    let after = after.strip_prefix([':', '=']).or(is_heading.then_some(after))?;
    let is_below = after.trim_start_matches([' ', '\t']).starts_with(['\r', '\n']);
    let value = after.trim_start();
    let line = || value.find(['\r', '\n']).unwrap_or(value.len());
    let length = match value.chars().next()? {
        _ if value.starts_with("null") || value.starts_with("none") => return None,
        quote @ ('"' | '\'') => value[1..].find(quote)? + 2,
        _ if value.trim_start_matches(|c: char| c.is_alphabetic() || c == '.').starts_with(['[', '(']) => list(value),
        _ if is_below => return Some(rows(text, text.len() - after.len())),
        _ => line(),
    };
    Some(text.len() - value.len()..text.len() - value.len() + length)
}

/// The length of the list that `text` starts with, or all of it if the list never ends.
fn list(text: &str) -> usize {
    let mut depth = 0;
    let closes = |byte: u8| {
        depth += i32::from(b"[(".contains(&byte)) - i32::from(b"])".contains(&byte));
        depth == 0 && b"])".contains(&byte)
    };
    text.bytes().position(closes).map_or(text.len(), |last| last + 1)
}

/// The lines from `start`, up to a gap or the next label.
fn rows(text: &str, start: usize) -> Range<usize> {
    let is_empty = |line: &&str| line.trim().is_empty();
    let first = start + text[start..].split_inclusive('\n').take_while(is_empty).map(str::len).sum::<usize>();
    let is_row = |line: &&str| !is_empty(line) && !lines::is_title(line) && !line.contains([':', '=']);
    first..first + text[first..].split_inclusive('\n').take_while(is_row).map(str::len).sum::<usize>()
}
