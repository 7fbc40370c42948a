use std::fmt;
use std::str::FromStr;

use super::read::{goal_stated_in, read_partial_goal};
use super::{Board, Error, Move, PartialGoal, Size};

/// The arrangement to reach.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// `1 2 3/4 5 6/7 8 0`.
    #[default]
    BlankLast,
    /// `0 1 2/3 4 5/6 7 8`.
    BlankFirst,
    /// `1 2 3/8 0 4/7 6 5`: clockwise from the top left, with the blank at the spiral's end.
    Spiral,
    /// Any given board.
    Board(Board),
    /// Some of the tiles, as in `1 2 3/? ? ?/? ? ?`.
    Partial(PartialGoal),
}

impl Goal {
    /// The goals that have names.
    pub const USUAL: &[Goal] = &[Self::BlankLast, Self::BlankFirst, Self::Spiral];

    /// This goal as a board of `size`. Fails for a goal of another size, and for a partial one.
    pub fn board(&self, size: Size) -> Result<Board, Error> {
        let board = self.example(size)?;
        if matches!(self, Self::Partial(_)) { Err(Error::WholeGoalNeeded) } else { Ok(board) }
    }

    /// A board of `size` that meets this goal: the only one, unless the goal is partial. Fails for another size.
    pub fn example(&self, size: Size) -> Result<Board, Error> {
        if let Some(goal) = self.size().filter(|&own| own != size) {
            return Err(Error::GoalOfAnotherSize { board: size, goal });
        }
        let cells = size.cells();
        let tiles = match self {
            Self::BlankLast => (1..=cells).map(|tile| (tile % cells) as u16).collect(),
            Self::BlankFirst => (0..cells).map(|tile| tile as u16).collect(),
            Self::Spiral => spiral(size),
            Self::Board(board) => return Ok(board.clone()),
            Self::Partial(goal) => return Ok(goal.completed(goal.spare_tiles())),
        };
        Ok(Board::from_permutation(size, tiles))
    }

    /// `None` for the goals with names, which suit any size.
    pub fn size(&self) -> Option<Size> {
        match self {
            Self::Board(board) => Some(board.size()),
            Self::Partial(goal) => Some(goal.size()),
            _ => None,
        }
    }

    /// Whether `board` is solved.
    pub fn is_met_by(&self, board: &Board) -> bool {
        match self {
            Self::Partial(goal) => goal.is_met_by(board),
            _ => self.board(board.size()).is_ok_and(|goal| goal == *board),
        }
    }

    /// Whether any moves solve `board`. Parity tells at once. Fails for a goal of another size.
    pub fn is_reachable_from(&self, board: &Board) -> Result<bool, Error> {
        let example = self.example(board.size())?;
        Ok(if let Self::Partial(goal) = self { goal.is_reachable_from(board) } else { board.can_reach(&example) })
    }

    /// Reads a goal's name, a board, or a board with `?` where any tile will do. A flat list that is not square needs `size`.
    /// Of a text that [states a goal](super::BoardFile::goal), it takes that one.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, Error> {
        goal_stated_in(text, size).map_or_else(|| Self::parse_with(text, size, |text| Board::parse(text, size)), Ok)
    }

    pub(crate) fn parse_with(
        text: &str,
        size: Option<Size>,
        board: impl FnOnce(&str) -> Result<Board, Error>,
    ) -> Result<Self, Error> {
        if let Some(goal) = read_partial_goal(text, size) {
            return goal.map(Self::Partial);
        }
        let name = text.trim().to_lowercase().replace(['_', ' '], "-");
        match Self::USUAL.iter().find(|goal| goal.to_string() == name) {
            Some(goal) => Ok(goal.clone()),
            None if text.contains(|c: char| c.is_ascii_digit()) => board(text).map(Self::Board),
            None => Err(Error::NotAGoal(text.to_owned())),
        }
    }
}

fn spiral(size: Size) -> Vec<u16> {
    const CLOCKWISE: [Move; 4] = [Move::Right, Move::Down, Move::Left, Move::Up];
    let mut tiles = vec![0; size.cells()];
    let mut cell = 0;
    let mut turns = 0;
    for tile in 1..size.cells() {
        tiles[cell] = tile as u16;
        let ahead = |turns: usize| size.neighbour(cell, CLOCKWISE[turns % 4]).filter(|&next| tiles[next] == 0);
        turns += usize::from(ahead(turns).is_none());
        cell = ahead(turns).expect("one turn leads on while a cell is free");
    }
    tiles
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BlankLast => f.write_str("blank-last"),
            Self::BlankFirst => f.write_str("blank-first"),
            Self::Spiral => f.write_str("spiral"),
            Self::Board(board) => write!(f, "{board}"),
            Self::Partial(goal) => write!(f, "{goal}"),
        }
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, None)
    }
}
