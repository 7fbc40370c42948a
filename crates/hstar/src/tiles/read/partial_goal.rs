//! Reads a goal that has `?` where any tile will do.

use super::row::{Value, has_dashes_between_cells, tokens, value_of};
use super::{lines, quoted, square_side};
use crate::tiles::{Error, PartialGoal, Size};
use crate::words::counted;

/// `None` unless `text` has nothing but titles and then cells, of which some are `?` and some are not.
pub fn read(text: &str, size: Option<Size>) -> Option<Result<PartialGoal, Error>> {
    let text = Some(text).filter(|text| text.contains('?'))?;
    let lines = text.split(['\n', '\r']).map(lines::without_comment);
    let mut text = Vec::from_iter(lines.skip_while(|line| lines::is_empty(line) || lines::is_title(line))).join("\n");
    if has_dashes_between_cells(&text) && !text.contains("??") {
        text = text.replace('-', " ");
    }
    let rows = rows(&text);
    let (open, named): (Vec<&str>, Vec<&str>) = rows.iter().flatten().partition(|&&cell| cell == "?");
    let are_tiles = !named.is_empty() && named.into_iter().all(|cell| value_of(cell) != Value::Unknown);
    (!open.is_empty() && are_tiles).then(|| goal(&rows, size))
}

/// The note for a file in which no goal was read, if a field that was left out looks like one.
pub fn unread(text: &str) -> Option<String> {
    let lines = text.split('\n').map(lines::without_comment).zip(1..).filter(|(line, _)| line.contains('?'));
    let mut fields = lines.flat_map(|(line, number)| tokens(line).map(move |field| (field, number)));
    let (field, number) = fields.find(|(field, _)| matches!(read(field, None), Some(Ok(_))))?;
    Some(format!(
        "line {number}: left out {}; if it is the goal, write it after \"goal:\" on a line of its own",
        quoted(field)
    ))
}

fn rows(text: &str) -> Vec<Vec<&str>> {
    let has_other_rows = text.trim().contains(['\n', '/', ']', ')']);
    let ends_row = |c: char| "\n/])".contains(c) || c == ';' && !has_other_rows;
    let words = |row| Vec::from_iter(str::split(row, ['[', '(']).flat_map(tokens));
    let mut rows = Vec::from_iter(text.split(ends_row).map(words).filter(|row| !row.is_empty()));
    if rows.iter().flatten().any(|word| word.len() > 1 && word.contains('?')) {
        // A character is a cell, and on a single line a word is a row.
        if let [only] = &rows[..] {
            rows = only.iter().map(|&word| vec![word]).collect();
        }
        let spelled = |row: Vec<_>| row.into_iter().flat_map(|word| str::split_inclusive(word, |_| true)).collect();
        rows = rows.into_iter().map(spelled).collect();
    }
    match &rows[..] {
        // No board is one cell wide, so that is a flat list.
        _ if rows.iter().all(|row| row.len() == 1) => vec![rows.concat()],
        [width, first, ..] if width[..] == [first.len().to_string()] => rows.split_off(1),
        _ => rows,
    }
}

fn goal(rows: &[Vec<&str>], size: Option<Size>) -> Result<PartialGoal, Error> {
    let width = rows[0].len();
    if let Some(row) = rows.iter().position(|row| row.len() != width) {
        let cells = counted(rows[row].len(), "cell");
        return Err(Error::NotAPartialGoal(format!("row {} has {cells}, but the first has {width}", row + 1)));
    }
    let size = match (rows.len(), size, square_side(width)) {
        (1, Some(size), _) => size,
        (1, None, Some(side)) => Size::new(side, side)?,
        (1, None, None) => {
            return Err(Error::NotAPartialGoal(format!("{width} cells make no square; part the rows with /")));
        }
        (height, ..) => Size::new(width, height)?,
    };
    // As on any board, the number of cells may stand for the blank.
    let tile = |cell: &&str| match value_of(cell) {
        Value::Number(tile) | Value::Letter(tile) => Some(if tile as usize == size.cells() { 0 } else { tile }),
        Value::Blank => Some(0),
        Value::Unknown => None,
    };
    PartialGoal::new(size, rows.iter().flatten().map(tile))
}
