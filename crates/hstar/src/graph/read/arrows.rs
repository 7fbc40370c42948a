//! Edges as people write them by hand: `S -> A 3`, or `S - A: 3` for one that runs both ways.

use super::draft::Draft;
use crate::text::ReadError;
use crate::text::lines::numbered_lines;
use crate::text::number::Decimals;
use crate::words::quoted;

/// Each with whether it is two-way. A dash needs its spaces, since names have dashes too.
const ARROWS: [(&str, bool); 8] = [
    ("<->", true),
    ("↔", true),
    ("-->", false),
    ("->", false),
    ("→", false),
    (" -- ", true),
    (" - ", true),
    (" – ", true),
];

fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    numbered_lines(text).filter(|(_, line)| !line.trim_start().starts_with('#'))
}

/// The start, the rest of the line, and whether the edge is two-way.
fn split(line: &str) -> Option<(&str, &str, bool)> {
    let (from, rest, is_two_way) = ARROWS
        .iter()
        .find_map(|&(arrow, is_two_way)| line.split_once(arrow).map(|(a, b)| (a.trim(), b.trim(), is_two_way)))?;
    // In a table, an arrow is a part of a name or of a remark.
    let is_table = from.contains([',', ';', '\t', '|', '"']) || rest.split([',', ';', '\t', '|']).skip(1).any(is_name);
    (!from.is_empty() && !rest.is_empty() && !is_table).then_some((from, rest, is_two_way))
}

fn is_name(field: &str) -> bool {
    field.contains(char::is_alphabetic)
}

pub fn is_arrows(text: &str) -> bool {
    let first = lines(text).take(20);
    2 * first.clone().filter(|(_, line)| split(line).is_some()).count() > first.count()
}

pub fn read(text: &str) -> Result<Draft, ReadError> {
    let mut draft = Draft::default();
    let column = draft.column("cost");
    for (line, row) in lines(text) {
        let Some((from, rest, is_two_way)) = split(row) else {
            if draft.edge_count() > 0 {
                return Err(ReadError::at(line, format_args!("{} is not an edge such as A -> B 3", quoted(row))));
            }
            draft.notes.push(format!("line {line} is taken as a title"));
            continue;
        };
        let is_gap = |c: char| c.is_whitespace() || ":=,;(".contains(c);
        let digits = rest.trim_end_matches(')').trim_end_matches(|c: char| c.is_ascii_digit() || ".,-".contains(c));
        let (to, cost) = match rest[digits.len()..].trim_end_matches(')') {
            cost if cost.starts_with(',') || digits.ends_with(is_gap) => (digits.trim_end_matches(is_gap), cost),
            _ => (rest, ""),
        };
        let (ends, cost) = ([draft.node(from, line)?, draft.node(to, line)?], cost.trim_start_matches(','));
        if to.is_empty() || split(to).is_some() {
            return Err(ReadError::at(line, format_args!("{} is not one edge between two names", quoted(row))));
        }
        let edge = draft.edge(ends, is_two_way, line);
        draft.set(edge, column, cost, Decimals::UNKNOWN.read(cost));
    }
    Ok(draft)
}
