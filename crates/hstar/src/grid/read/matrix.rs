//! A field for each cell, with the cost to enter it.

use super::cells::{Cell, Cells};
use super::{MapFile, ReadOptions};
use crate::text::ReadError;
use crate::text::number::refusal;
use crate::text::rows::{Row, delimiter, rows};

/// Whether the text has marks between its fields, or spaces between numbers that a drawing would not have.
pub fn is_matrix(text: &str) -> bool {
    let is_number = |word: &str| word.parse::<f64>().is_ok();
    let mut rows = text.lines().map(str::trim).filter(|row| !row.is_empty());
    text.starts_with("sep=")
        || text.trim_start().starts_with('[')
        || delimiter(text) != b' ' && rows.clone().any(|row| row.contains([',', ';', '|', '\t']))
        || rows.all(|row| row.contains(' ') && row.split_whitespace().all(|word| word == "#" || is_number(word)))
            && text.contains(|c: char| c.is_ascii_digit())
}

/// Lists as Python, NumPy and JSON print them have a row in each inner pair of brackets, however the lines are wrapped.
/// Each row stays on the line where it begins, unless an earlier one is there.
fn unbracketed(text: &str) -> String {
    if text.matches('[').nth(1).is_none() {
        return text.replace(['[', ']'], "");
    }
    let (mut rows, mut line, mut written) = (String::new(), 0, 0);
    for part in text.split(['[', ']']) {
        let row = part.trim_matches(|c: char| c == ',' || c.is_whitespace());
        if !row.is_empty() {
            rows.extend(std::iter::repeat_n('\n', usize::saturating_sub(line, written)));
            rows.extend([&part.trim().trim_end_matches(',').replace('\n', " "), "\n"]);
            written = written.max(line) + 1;
        }
        line += part.matches('\n').count();
    }
    rows
}

pub fn read(text: &str, options: &ReadOptions) -> Result<MapFile, ReadError> {
    let unbracketed = text.trim_start().starts_with('[').then(|| unbracketed(text));
    let mut rows = rows(unbracketed.as_deref().unwrap_or(text))?.peekable();
    let is_title = |row: &Row| {
        let mut filled = row.fields().enumerate().filter(|field| !field.1.is_empty());
        let has_words = row
            .fields()
            .enumerate()
            .any(|(column, field)| field.matches(char::is_alphabetic).count() > 3 && row.number(column).is_none());
        has_words && (row.field(0).starts_with('#') || filled.nth(1).is_none())
    };
    let is_empty = |row: &Row| row.fields().all(str::is_empty);
    // A spreadsheet writes the gap below a title as empty fields, which would else be walls.
    let mut title_end = None;
    while let Some(row) = rows.next_if(|row| is_title(row) || title_end.is_some() && is_empty(row)) {
        title_end = Some(row.line);
    }
    let counts_from_zero = |row: &Row, first: usize| {
        row.len() > first && row.fields().skip(first).zip(0..).all(|(field, number)| field == number.to_string())
    };
    // pandas numbers the columns, and the rows too unless it is told not to.
    let has_index = rows.next_if(|row| row.field(0).is_empty() && row.len() > 2 && counts_from_zero(row, 1)).is_some();
    let header = if has_index { None } else { rows.next_if(|row| row.len() > 2 && counts_from_zero(row, 0)) };
    let (mut cells, mut first_empty) = (Cells::new(options), None);
    for row in rows {
        first_empty = first_empty.or(is_empty(&row).then_some(row.line));
        for (column, field) in row.fields().enumerate().skip(has_index.into()) {
            let symbol = field.parse().ok().and_then(Cell::of_symbol).or(field.is_empty().then_some(Cell::Wall));
            let cell = symbol.or_else(|| row.number(column).map(Cell::Number)).ok_or_else(|| {
                let advice = "a matrix has only costs, S and G, and for a wall #, inf, a negative number or nothing";
                ReadError::at(row.line, format_args!("field {} is {}; {advice}", column + 1, refusal(field)))
            })?;
            cells.push(cell, row.line)?;
        }
        cells.end_row(row.line)?;
    }
    let mut map = cells.finish()?;
    map.notes.extend(
        has_index.then(|| "the first row and the first column only number the others, so they are left out".to_owned()),
    );
    map.notes.extend(header.map(|_| "the first row only numbers the columns, so it is left out".to_owned()));
    map.notes
        .extend(title_end.map(|line| format!("the map begins after line {line}; what is above is taken as a title")));
    map.notes.extend(first_empty.map(|line| format!("line {line} has only empty fields, so it is a row of walls")));
    Ok(map)
}
