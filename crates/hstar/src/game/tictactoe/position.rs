use std::fmt;
use std::str::FromStr;

use crate::words::quoted;

/// The eight lines, a bit for each square.
pub(super) const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// A player, and what they write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// Moves first.
    X,
    /// Moves second.
    O,
}

impl Mark {
    /// The opponent.
    pub fn other(self) -> Self {
        if self == Self::X { Self::O } else { Self::X }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::X { "X" } else { "O" })
    }
}

/// A position that can arise in play. The default is the empty board.
///
/// It is written as rows, `XO./.X./...`, and can also be read from the squares played, `0 1 4`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position([u16; 2]);

/// Why some text is no position, or a move is not allowed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PositionError(String);

impl Position {
    /// The mark on a square.
    pub fn at(self, square: u8) -> Option<Mark> {
        [Mark::X, Mark::O].into_iter().find(|&mark| square < 9 && self.of(mark) >> square & 1 == 1)
    }

    /// How many squares are marked.
    pub fn marks(self) -> usize {
        (self.0[0] | self.0[1]).count_ones() as usize
    }

    /// Whose turn it is, or would be.
    pub fn to_move(self) -> Mark {
        if self.marks().is_multiple_of(2) { Mark::X } else { Mark::O }
    }

    /// Who has a line.
    pub fn winner(self) -> Option<Mark> {
        [Mark::X, Mark::O].into_iter().find(|&mark| self.has_line(mark))
    }

    /// Whether someone has won or the board is full.
    pub fn is_over(self) -> bool {
        self.moves().next().is_none()
    }

    /// The squares that may be played, in ascending order.
    pub fn moves(self) -> impl Iterator<Item = u8> + Clone {
        (0..if self.winner().is_some() { 0 } else { 9 }).filter(move |&square| self.at(square).is_none())
    }

    /// The moves in groups that are the same up to rotation and reflection.
    pub fn distinct_moves(self) -> Vec<Vec<u8>> {
        let after = |square: u8| self.with(square, self.to_move()).canonical();
        let group = |first: u8| Vec::from_iter(self.moves().filter(|&square| after(square) == after(first)));
        self.moves().filter_map(|first| Some(group(first)).filter(|group| group[0] == first)).collect()
    }

    /// The position after the player to move has marked `square`.
    pub fn play(self, square: u8) -> Result<Self, PositionError> {
        Err(PositionError(match self.at(square) {
            _ if square > 8 => format!("there is no square {square}: they run from 0 to 8, row by row"),
            _ if self.is_over() => format!("square {square} comes after the end of the game"),
            Some(mark) => format!("square {square} already has an {mark}"),
            None => return Ok(self.with(square, self.to_move())),
        }))
    }

    /// One that stands for all its rotations and reflections.
    pub fn canonical(self) -> Self {
        let mapped = |position: Self, source: fn(u16) -> u16| {
            Self(position.0.map(|marks| (0..9).map(|square| (marks >> source(square) & 1) << square).sum()))
        };
        let turns = std::iter::successors(Some(self), |&position| {
            Some(mapped(position, |square| 6 - square % 3 * 3 + square / 3))
        });
        turns
            .take(4)
            .flat_map(|turned| [turned, mapped(turned, |square| square % 3 * 3 + square / 3)])
            .min()
            .unwrap_or(self)
    }

    pub(super) fn of(self, mark: Mark) -> u16 {
        self.0[mark as usize]
    }

    pub(super) fn with(mut self, square: u8, mark: Mark) -> Self {
        self.0[mark as usize] |= 1 << square;
        self
    }

    pub(super) fn has_line(self, mark: Mark) -> bool {
        LINES.iter().any(|&line| line & !self.of(mark) == 0)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cell = |square: u8| self.at(square).map_or(".".to_owned(), |mark| mark.to_string());
        f.write_str(&[0, 3, 6].map(|first| String::from_iter((first..first + 3).map(cell))).join("/"))
    }
}

impl FromStr for Position {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        let symbols = Vec::from_iter(text.chars().filter(|&c| !c.is_whitespace() && !"/|,;".contains(c)));
        if symbols.iter().all(char::is_ascii_digit) {
            return symbols.iter().try_fold(Self::default(), |position, &digit| position.play(digit as u8 - b'0'));
        } else if symbols.len() != 9 || !symbols.iter().all(|&c| "XxOo._-".contains(c)) {
            return Err(PositionError(format!(
                "{} is no position: write nine of X, O and . as in XO./.X./..., or the squares played, as in 0 1 4",
                quoted(text)
            )));
        }
        let position = Self(['X', 'O'].map(|mark| {
            (0..9).filter(|&square| symbols[square].eq_ignore_ascii_case(&mark)).map(|square| 1 << square).sum()
        }));
        let [crosses, noughts] = position.0.map(u16::count_ones);
        Err(PositionError(match position.to_move() {
            _ if !(noughts..=noughts + 1).contains(&crosses) => {
                format!("X has {crosses} marks and O has {noughts}, but they take turns and X begins")
            }
            mark if position.has_line(mark) => {
                format!("{mark} has a line, so {} cannot have moved since", mark.other())
            }
            _ => return Ok(position),
        }))
    }
}
