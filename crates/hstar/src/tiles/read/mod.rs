//! Reads boards as people write them. `docs/formats.md` lists the forms.
//!
//! `lines` cuts the text into rows of cells, `layout` decides from the whole file which rows make up each board, and
//! `assemble` checks each board.

mod assemble;
mod columns;
mod digits;
mod group;
mod layout;
mod lines;
mod lists;
mod row;
mod stated_goal;

use std::fmt;
use std::str::FromStr;

use super::{Board, Error, Goal, Size};
use crate::words::quoted;

/// The boards of a file, good and bad, in order.
#[derive(Clone, Debug, Default)]
pub struct BoardFile {
    entries: Vec<BoardEntry>,
    goal: Option<Result<Goal, BoardError>>,
    notes: Vec<String>,
}

/// One board of a file, or what is wrong with it.
#[derive(Clone, Debug)]
pub struct BoardEntry {
    line: usize,
    board: Result<Board, BoardError>,
    blank_was_placed: bool,
}

/// Why some text is not a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardError {
    line: usize,
    cause: String,
    possible_sizes: Vec<Size>,
}

/// Reads every board in `text`. A bad one does not keep the others from being read. For the bytes of a file, call
/// `hstar::text::decode` first.
///
/// `size` is needed for flat lists that are not square. Where it is given, a board of another size is an error.
///
/// ```
/// let file = hstar::tiles::read_boards("023156478\n[[1, 2], [3, 0]]\n1 2 3/4 5 6/7 7 0", None);
/// let [digits, list, bad] = file.entries() else { panic!() };
/// assert_eq!(digits.board().unwrap().to_string(), "0 2 3/1 5 6/4 7 8");
/// assert_eq!(list.board().unwrap().to_string(), "1 2/3 0");
/// assert_eq!(bad.board().unwrap_err().to_string(), "line 3: tile 7 appears twice, and tile 8 is missing");
/// ```
pub fn read_boards(text: &str, size: Option<Size>) -> BoardFile {
    let text = &*text.replace("\r\n", "\n").replace('\r', "\n");
    let with_goal = |(rest, goal): (String, _)| BoardFile { goal: Some(goal), ..boards_alone(&rest, size) };
    // A goal with no other board beside it is the board: that is how a goal's own file looks.
    let file = stated_goal::take(text, size).map(with_goal).filter(|file| !file.entries.is_empty());
    file.unwrap_or_else(|| boards_alone(text, size))
}

fn boards_alone(text: &str, size: Option<Size>) -> BoardFile {
    let mut notes = Vec::new();
    let items = lines::items(text, size, &mut notes);
    BoardFile { entries: layout::entries(items, size, &mut notes), goal: None, notes }
}

fn only_board(text: &str, size: Option<Size>) -> Result<Board, Error> {
    boards_alone(text, size).only_board()
}

impl BoardFile {
    /// The boards.
    pub fn entries(&self) -> &[BoardEntry] {
        &self.entries
    }

    /// The one board, where exactly one is expected.
    pub fn only_board(&self) -> Result<Board, Error> {
        let board = self.entries.first().ok_or_else(|| BoardError::new(1, "there is no board"))?.board.clone()?;
        match self.entries.get(1) {
            Some(second) => Err(second
                .board
                .clone()
                .err()
                .unwrap_or(BoardError::new(second.line, "there is a second board"))
                .into()),
            None => Ok(board),
        }
    }

    /// The goal that the text states, as in `"goal": "spiral"` or under the heading "Goal state", if it states one.
    pub fn goal(&self) -> Option<Result<&Goal, &BoardError>> {
        self.goal.as_ref().map(Result::as_ref)
    }

    /// What was assumed about the file, in sentences for the user: a title skipped, or a column left out.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

impl BoardEntry {
    #[doc(hidden)]
    pub fn new(line: usize, board: Board) -> Self {
        Self { line, board: Ok(board), blank_was_placed: false }
    }

    /// The line where the board begins, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The board.
    pub fn board(&self) -> Result<&Board, &BoardError> {
        self.board.as_ref()
    }

    /// Whether no blank was written, and its place was worked out from the columns. If so, show the user the board.
    pub fn blank_was_placed(&self) -> bool {
        self.blank_was_placed
    }
}

impl From<BoardError> for BoardEntry {
    fn from(error: BoardError) -> Self {
        Self { line: error.line, board: Err(error), blank_was_placed: false }
    }
}

impl BoardError {
    fn new(line: usize, cause: impl ToString) -> Self {
        Self { line, cause: cause.to_string(), possible_sizes: Vec::new() }
    }

    /// The line of the fault, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The fault, without its line.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// If the fault is that a flat list does not tell its size: the sizes that it could have.
    pub fn possible_sizes(&self) -> &[Size] {
        &self.possible_sizes
    }
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

impl std::error::Error for BoardError {}

impl Board {
    /// Reads exactly one board, as [`read_boards`] does.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, Error> {
        read_boards(text, size).only_board()
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, None)
    }
}

fn square_side(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|side| side * side == cells && *side >= 2)
}

/// Whether this many cells make a board without more being said.
fn fills_board(cells: usize, size: Option<Size>) -> bool {
    size.map_or(square_side(cells).is_some(), |size| size.cells() == cells)
}

/// Whether more than half of `items` pass `test`.
fn mostly<T>(items: impl IntoIterator<Item = T>, mut test: impl FnMut(T) -> bool) -> bool {
    items.into_iter().map(|item| if test(item) { 1 } else { -1 }).sum::<i64>() > 0
}
