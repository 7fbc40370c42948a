//! Tells a table's header from its titles and its rows.

use super::ReadError;
use super::rows::{Row, rows};

/// A table's header, if it has one, and its rows without titles, comments and empty ones.
///
/// The header is one of the first rows that `is_known` accepts. Failing that, it is the first row if that has words
/// where the second has numbers.
pub fn table(
    text: &str,
    is_known: impl Fn(&Row) -> bool,
) -> Result<(Option<Row>, impl Iterator<Item = Row>), ReadError> {
    const MOST_TITLE_ROWS: usize = 8;
    let filled = |row: &Row| row.fields().filter(|field| !field.is_empty()).count();
    let is_comment = move |row: &Row| {
        let first = row.field(0);
        ["#", "%", "//"].iter().any(|mark| {
            first.strip_prefix(mark).is_some_and(|rest| rest.is_empty() || rest.starts_with(' ') || filled(row) == 1)
        })
    };
    let mut all = rows(text)?.filter(move |row| filled(row) > 0 && !is_comment(row));
    let mut first = Vec::from_iter(all.by_ref().take(MOST_TITLE_ROWS));
    let is_title = |row: &Row| first.last().is_some_and(|last| filled(row) < filled(last));
    let titles = first.iter().take_while(|row| !is_known(row) && is_title(row)).count();
    let has_words_over_numbers = |header: &Row, row: &Row| {
        let is_word = |column: usize| {
            header.number(column).is_none() && !header.field(column).starts_with(|c: char| c.is_ascii_digit())
        };
        (0..header.len()).all(is_word) && !header.field(row.len() - 1).is_empty() && row.number(row.len() - 1).is_some()
    };
    let header = match &first[titles..] {
        [header, ..] if is_known(header) => Some(titles),
        [header, row, ..] if has_words_over_numbers(header, row) => Some(titles),
        _ => None,
    };
    let header = header.and_then(|at| first.drain(..=at).next_back());
    // Files that were joined repeat their header.
    let names = Vec::from_iter(header.iter().flat_map(Row::fields).map(str::to_owned));
    Ok((header, first.into_iter().chain(all).filter(move |row| !row.fields().eq(names.iter().map(String::as_str)))))
}
