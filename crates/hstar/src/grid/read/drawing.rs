//! A character for each cell.

use super::cells::{Cell, Cells};
use super::{MapFile, ReadOptions};
use crate::text::ReadError;
use crate::words::quoted;

pub fn read(text: &str, options: &ReadOptions) -> Result<MapFile, ReadError> {
    // On one line, slashes part the rows.
    let (text, separator) = if text.trim().contains('\n') { (text, '\n') } else { (text.trim(), '/') };
    let mut rows = Vec::from_iter(
        (1..).zip(text.split(separator)).map(|(line, row)| (if separator == '/' { 1 } else { line }, row)),
    );
    let width = |row: &str| row.trim_end().chars().count();
    let indent = rows
        .iter()
        .filter(|row| width(row.1) > 0)
        .map(|row| row.1.chars().take_while(|c| c.is_whitespace()).count())
        .min()
        .unwrap_or(0);
    let widest = rows.iter().map(|row| width(row.1)).max().unwrap_or(0);
    let (first, last) = (rows.iter().position(|row| width(row.1) > 0), rows.iter().rposition(|row| width(row.1) > 0));
    let is_outside = |at: usize| first.is_some_and(|first| at < first) || last.is_some_and(|last| at > last);
    let dropped =
        rows.iter().enumerate().find(|(at, row)| is_outside(*at) && row.1.len() == widest).map(|(_, row)| row.0);
    rows = rows[first.unwrap_or(0)..=last.unwrap_or(0)].to_vec();
    // A row of spaces within the drawing is floor, and an empty line is nothing.
    rows.retain(|row| width(row.1) > 0 || row.1.chars().count() >= widest);
    let is_spaced = rows.iter().all(|row| row.1.chars().skip(indent + 1).step_by(2).all(char::is_whitespace));

    let has_gaps = |row: &str| row.chars().take(widest).skip(indent).step_by(2).any(char::is_whitespace);
    let is_doubtful = is_spaced && rows.iter().any(|row| has_gaps(row.1));

    let mut cells = Cells::new(options);
    for (line, row) in rows {
        for (symbol, column) in row.chars().zip(1..).take(widest).skip(indent).step_by(1 + usize::from(is_spaced)) {
            let number = symbol.to_digit(10).map(|digit| Cell::Number(digit.into()));
            let cell = Cell::of_symbol(symbol).or(number).or(symbol.is_whitespace().then_some(Cell::Floor)).ok_or_else(|| {
                let symbol = quoted(&symbol.to_string());
                ReadError::at(line, format_args!("character {column} is {symbol}; a drawing has # for a wall, . for the floor, 1 to 9, S and G"))
            })?;
            cells.push(cell, line)?;
        }
        cells.end_row(line).map_err(|error| {
            match row.trim().contains(' ') && !is_spaced || row.starts_with(' ') && indent == 0 {
                true => ReadError::at(
                    line,
                    format_args!(
                        "{}; editors drop spaces at the end of a line, so write . for the floor",
                        error.cause()
                    ),
                ),
                false => error,
            }
        })?;
    }
    let mut map = cells.finish()?;
    map.notes
        .extend(dropped.map(|line| format!("line {line} has only spaces, so it is left out; write . for the floor")));
    map.notes.extend(is_doubtful.then(|| "every other column is empty, so it is taken to part the cells".to_owned()));
    Ok(map)
}
