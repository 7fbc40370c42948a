//! Makes one board from its rows, or says what is wrong with them.

use std::collections::BTreeMap;

use super::group::Block;
use super::row::{Cell, Row, Spacing, Value};
use super::{BoardEntry, BoardError, fills_board, quoted, square_side};
use crate::tiles::{Board, Error, Size};

/// A board, and whether its blank was placed by the columns.
type Read = Result<(Board, bool), BoardError>;

pub fn entry(line: usize, read: Read) -> BoardEntry {
    BoardEntry { line, blank_was_placed: matches!(read, Ok((_, true))), board: read.map(|(board, _)| board) }
}

pub fn block(block: &Block, size: Option<Size>) -> BoardEntry {
    let Some(header) = &block.header else { return entry(block.rows[0].line, rows(&block.rows, size)) };
    let read = below_header(header, &block.rows, size).or_else(|fault| {
        // What looked like a header may be a top row that is one short for want of the blank.
        let all: Vec<Row> = [header].into_iter().chain(&block.rows).cloned().collect();
        rows(&all, size).map_err(|_| fault)
    });
    entry(header.line, read)
}

fn below_header(header: &Row, below: &[Row], size: Option<Size>) -> Read {
    let fault = |cause: String| BoardError::new(header.line, cause);
    let side = |cell: &Cell| match cell.value {
        Value::Number(side) if !below.is_empty() => Ok(side as usize),
        Value::Number(_) => Err(fault(format!("no board follows the number {}", cell.text))),
        _ if below.is_empty() => Err(unknown_symbol(header.line, cell)),
        _ => Err(fault(format!("{} stands where the width belongs, but is not a number", quoted(cell.text)))),
    };
    let (first, second) = (side(&header.cells[0])?, side(&header.cells[header.len() - 1])?);
    let stated = Size::new(first, second).map_err(|error| fault(error.to_string()))?;
    // Two numbers may come in either order: the rows tell which is the width.
    let stated = if below[0].len() == stated.height() { stated.transposed() } else { stated };
    agree(header.line, stated, size)?;
    rows(below, Some(stated))
}

/// Cells whose line ends mean nothing, after a `width` or not.
pub fn stream<'a>(
    line: usize,
    rows: impl Iterator<Item = &'a Row<'a>>,
    width: Option<usize>,
    size: Option<Size>,
) -> BoardEntry {
    let cells: Vec<_> = rows.flat_map(|row| row.cells.iter().map(|cell| (row.line, cell))).collect();
    let read = || {
        let stated = width.map(|width| Size::new(width, width).map_err(|error| BoardError::new(line, error)));
        let size = stated.transpose()?.map(|stated| agree(line, stated, size)).transpose()?.or(size);
        let tiles = tiles(cells.iter().copied())?;
        board(flat_size(line, &tiles, size)?, tiles)
    };
    entry(line, read().map(|board| (board, false)))
}

/// One row is a flat list; more are the rows of the board.
pub fn rows(rows: &[Row], size: Option<Size>) -> Read {
    let mut tiles = tiles(rows.iter().flat_map(|row| row.cells.iter().map(|cell| (row.line, cell))))?;
    let has_blank = tiles.iter().any(|&(_, tile)| tile == 0);
    let (size, unwritten_blank) = match rows {
        [flat] => {
            let blank = empty_field(flat).filter(|_| !has_blank && fills_board(tiles.len() + 1, size));
            blank.inspect(|&cell| tiles.insert(cell, (flat.line, 0)));
            (flat_size(flat.line, &tiles, size)?, blank)
        }
        _ => {
            let (found, blank) = grid_size(rows, has_blank, size)?;
            blank.inspect(|&cell| tiles.insert(cell, (rows[cell / found.width()].line, 0)));
            (agree(rows[0].line, found, size)?, blank)
        }
    };
    Ok((board(size, tiles)?, unwritten_blank.is_some()))
}

fn agree(line: usize, found: Size, given: Option<Size>) -> Result<Size, BoardError> {
    match given {
        Some(given) if given != found => {
            Err(BoardError::new(line, format!("the board is {found} (width by height), but should be {given}")))
        }
        _ => Ok(found),
    }
}

fn unknown_symbol(line: usize, cell: &Cell) -> BoardError {
    let advice = if cell.text == "?" {
        "; only a goal may have one, written apart from the board and from any words"
    } else {
        ""
    };
    BoardError::new(line, format!("{} is not a tile or a blank{advice}", quoted(cell.text)))
}

/// Each cell's line and tile. Letters are hex digits only on a board that needs them and has no other way to say 10.
fn tiles<'a>(cells: impl Iterator<Item = (usize, &'a Cell<'a>)> + Clone) -> Result<Vec<(usize, u32)>, BoardError> {
    let values = || cells.clone().map(|(_, cell)| cell.value);
    let is_hex = values().any(|value| matches!(value, Value::Letter(letter) if letter != 11))
        && values().count() >= 10
        && !values().any(|value| matches!(value, Value::Number(10..)));
    let tile = |(line, cell): (usize, &Cell)| match cell.value {
        Value::Number(tile) => Ok((line, tile)),
        Value::Letter(tile) if is_hex => Ok((line, tile)),
        Value::Blank | Value::Letter(11) => Ok((line, 0)),
        Value::Letter(_) | Value::Unknown => Err(unknown_symbol(line, cell)),
    };
    cells.clone().map(tile).collect()
}

fn board(size: Size, tiles: Vec<(usize, u32)>) -> Result<Board, BoardError> {
    let written_blank = if tiles.iter().any(|&(_, tile)| tile == 0) { 0 } else { size.cells() as u32 };
    Board::new(size, tiles.iter().map(|&(_, tile)| if tile == written_blank { 0 } else { tile })).map_err(|error| {
        let cell = match error {
            Error::RepeatedTile { cell, .. } | Error::TileTooHigh { cell, .. } => cell,
            _ => 0,
        };
        BoardError::new(tiles[cell].0, error)
    })
}

/// The sizes with this many cells, widest first.
pub fn rectangles(cells: usize) -> impl Iterator<Item = Size> {
    let widths = (2..=cells.min(Size::MAX_SIDE)).rev().filter(move |&width| cells.is_multiple_of(width));
    widths.filter_map(move |width| Size::new(width, cells / width).ok())
}

fn flat_size(line: usize, tiles: &[(usize, u32)], given: Option<Size>) -> Result<Size, BoardError> {
    let count = tiles.len();
    if fills_board(count, given) {
        return given.map_or_else(|| Size::new(count.isqrt(), count.isqrt()), Ok).map_err(|e| BoardError::new(line, e));
    }
    let mut present = vec![false; count + 2];
    tiles.iter().for_each(|&(_, tile)| present[(tile as usize).min(count + 1)] = true);
    let missing: Vec<usize> = (0..=count).filter(|&tile| !present[tile]).collect();
    let cells = if count == 1 { "there is 1 cell".to_owned() } else { format!("there are {count} cells") };
    let mut error = BoardError::new(line, "");
    if given.is_none() && (missing == [count] || missing == [0]) {
        error.possible_sizes = rectangles(count).collect();
    }
    let one_more = given.or(square_side(count + 1).and_then(|side| Size::new(side, side).ok()));
    let lack = match (one_more.filter(|size| size.cells() == count + 1), &missing[..]) {
        (Some(size), [0]) => Some(format!("a {size} board would lack its blank (a lost leading 0?)")),
        (Some(size), [tile]) => Some(format!("a {size} board would lack tile {tile}")),
        _ => None,
    };
    error.cause = match (lack, given, error.possible_sizes.is_empty()) {
        (Some(lack), _, true) => format!("{cells}: {lack}"),
        (Some(lack), _, false) => format!("{cells}: {lack}, and any other shape needs its size given"),
        (None, Some(size), _) => format!("{cells}, but a {size} board has {}", size.cells()),
        (None, None, false) => format!("{cells}, which is not a square, so the size must be given"),
        (None, None, true) => format!("{cells}, which do not make a board"),
    };
    Err(error)
}

/// Where a flat list's one empty field is. Empty fields at its ends count only if there is none between.
fn empty_field(row: &Row) -> Option<usize> {
    let Spacing::Fields { empty } = &row.spacing else { return None };
    let position = |&field: &u32| row.cells.partition_point(|cell| cell.span.0 < field);
    let (inner, outer): (Vec<usize>, Vec<usize>) = empty.iter().map(position).partition(|&at| 0 < at && at < row.len());
    match (&inner[..], &outer[..]) {
        ([only], _) => Some(*only),
        ([], [first, rest @ ..]) if rest.iter().all(|other| other == first) => Some(*first),
        _ => None,
    }
}

/// The size that the rows make, and the cell of the blank if one row is short of it.
fn grid_size(rows: &[Row], has_blank: bool, given: Option<Size>) -> Result<(Size, Option<usize>), BoardError> {
    let mut counts = BTreeMap::<usize, usize>::new();
    rows.iter().for_each(|row| *counts.entry(row.len()).or_default() += 1);
    let is_given = |width: usize| given.is_some_and(|size| size.width() == width);
    let likeliest = counts.into_iter().max_by_key(|&(width, count)| (is_given(width), count, width));
    let (width, votes) = likeliest.unwrap_or_default();
    if votes == 1 && rows.len() > 2 && !is_given(width) {
        let lengths: Vec<String> = rows.iter().map(|row| row.len().to_string()).collect();
        return Err(BoardError::new(rows[0].line, format!("the rows differ in length: {} cells", lengths.join(", "))));
    }
    let size = || Size::new(width, rows.len()).map_err(|error| BoardError::new(rows[0].line, error));

    let mut odd_rows = rows.iter().enumerate().filter(|(_, row)| row.len() != width);
    let Some((y, odd)) = odd_rows.next() else { return Ok((size()?, None)) };
    let cells = if odd.len() == 1 { "cell" } else { "cells" };
    let mut cause = format!("row {} has {} {cells}, but the board is {width} wide", y + 1, odd.len());
    if !has_blank && odd.len() + 1 == width && odd_rows.next().is_none() {
        if let Some(x) = unused_column(odd, rows.iter().filter(|row| row.len() == width), width) {
            return Ok((size()?, Some(y * width + x)));
        }
        cause += ", and the columns do not show where the blank is: write it as 0";
    }
    Err(BoardError::new(odd.line, cause))
}

/// The column that `short` has no cell in, if each of its cells lies under exactly one column of the `full` rows.
fn unused_column<'a>(short: &Row, full: impl Iterator<Item = &'a Row<'a>>, width: usize) -> Option<usize> {
    let mut columns = vec![(u32::MAX, 0); width];
    for row in full {
        match (&short.spacing, &row.spacing) {
            (Spacing::Printed, Spacing::Printed) => {}
            (Spacing::Fields { empty }, Spacing::Fields { .. }) if !empty.is_empty() => {}
            _ => return None,
        }
        for (column, cell) in columns.iter_mut().zip(&row.cells) {
            *column = (column.0.min(cell.span.0), column.1.max(cell.span.1));
        }
    }
    if columns.windows(2).any(|pair| pair[0].1 >= pair[1].0) {
        return None;
    }
    let mut used = vec![false; width];
    for cell in &short.cells {
        let first = columns.partition_point(|column| column.1 < cell.span.0);
        let overlapped = columns[first..].iter().take_while(|column| column.0 <= cell.span.1).count();
        if overlapped != 1 || std::mem::replace(&mut used[first], true) {
            return None;
        }
    }
    used.iter().position(|&used| !used)
}
