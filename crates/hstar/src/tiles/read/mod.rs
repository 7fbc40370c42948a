//! Reads boards as people write them. `docs/formats.md` lists the forms.
//!
//! `items` cuts the text into rows of cells, `layout` decides from the whole file which rows make up each board, and
//! `assemble` checks each board. `beside` has a second try where boards may stand side by side.

mod assemble;
mod beside;
mod columns;
mod digits;
mod group;
mod items;
mod layout;
mod lines;
mod lists;
mod pairs;
mod partial_goal;
mod row;
mod stated_goal;

use std::str::FromStr;

pub(super) use partial_goal::read as read_partial_goal;

use super::{Board, BoardError, Error, Goal, Size};
use crate::words::quoted;

/// The boards of a file, good and bad, in order.
#[derive(Clone, Debug, Default)]
pub struct BoardFile {
    entries: Vec<BoardEntry>,
    goal: Option<Result<Goal, BoardError>>,
    notes: Vec<String>,
    possible_goals: Vec<usize>,
}

/// One board of a file, or what is wrong with it.
#[derive(Clone, Debug)]
pub struct BoardEntry {
    line: usize,
    board: Result<Board, BoardError>,
    blank_was_placed: bool,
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
    let plain = one_under_another(text, size);
    let is_sound = plain.entries.iter().all(|entry| entry.board.is_ok()) && !matches!(plain.goal, Some(Err(_)));
    // Lists that share a line read well one by one, and so may the rows of two 2x2 boards. Only a goal tells otherwise.
    let may_hide_goal = plain.goal.is_none()
        && (plain.entries.len() == 2 || plain.entries.windows(2).any(|pair| pair[0].line == pair[1].line));
    let beside = (!is_sound || may_hide_goal).then(|| beside::read(text, size)).flatten();
    let mut file = beside.filter(|file| !is_sound || file.goal.is_some()).unwrap_or(plain);
    if file.goal.is_none() {
        file.notes.extend(beside::unread_goal(text).or_else(|| partial_goal::unread(text)));
        file.possible_goals = pairs::possible_goals(text, &file.entries);
    }
    file
}

/// For a text that is given as a goal: the one that it states, with or without boards.
pub(super) fn goal_stated_in(text: &str, size: Option<Size>) -> Option<Goal> {
    let alone = || Some(stated_goal::take(text, size)?.1);
    read_boards(text, size).goal.or_else(alone)?.ok()
}

fn one_under_another(text: &str, size: Option<Size>) -> BoardFile {
    let with_goal = |(rest, goal): (String, _)| BoardFile { goal: Some(goal), ..boards_alone(&rest, size) };
    // A goal with no other board beside it is the board: that is how a goal's own file looks.
    let file = stated_goal::take(text, size).map(with_goal).filter(|file| !file.entries.is_empty());
    file.unwrap_or_else(|| boards_alone(text, size))
}

fn boards_alone(text: &str, size: Option<Size>) -> BoardFile {
    let mut notes = Vec::new();
    let items = items::items(text, size, &mut notes);
    BoardFile { entries: layout::entries(items, size, &mut notes), notes, ..BoardFile::default() }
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

    /// Where no goal is stated: the places in [`entries`](Self::entries) of boards that may be meant as goals, such as
    /// the second of two. They are read as boards all the same, so tell the user.
    pub fn possible_goals(&self) -> &[usize] {
        &self.possible_goals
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
