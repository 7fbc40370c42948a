use std::fmt;
use std::str::FromStr;

use super::{Error, Move};

/// The width and height of a board, each from 2 to 256. Written `WxH`, width first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size {
    width: u16,
    height: u16,
}

impl Size {
    /// The longest side that a board may have.
    pub const MAX_SIDE: usize = 256;

    /// A size of `width` columns and `height` rows.
    pub fn new(width: usize, height: usize) -> Result<Self, Error> {
        if [width, height].iter().all(|side| (2..=Self::MAX_SIDE).contains(side)) {
            Ok(Self { width: width as u16, height: height as u16 })
        } else {
            Err(Error::SizeOutOfRange { width, height })
        }
    }

    /// The number of columns.
    #[inline]
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    #[inline]
    pub fn height(self) -> usize {
        self.height.into()
    }

    /// The number of cells, the blank's among them.
    #[inline]
    pub fn cells(self) -> usize {
        self.width() * self.height()
    }

    pub(crate) fn transposed(self) -> Self {
        Self { width: self.height, height: self.width }
    }

    /// The column and row of a cell. Cells are numbered from 0 in reading order.
    pub(crate) fn position(self, cell: usize) -> (usize, usize) {
        (cell % self.width(), cell / self.width())
    }

    pub(crate) fn distance(self, a: usize, b: usize) -> usize {
        let (ax, ay) = self.position(a);
        let (bx, by) = self.position(b);
        ax.abs_diff(bx) + ay.abs_diff(by)
    }

    pub(crate) fn neighbour(self, cell: usize, direction: Move) -> Option<usize> {
        let (x, y) = self.position(cell);
        match direction {
            Move::Up => (y > 0).then(|| cell - self.width()),
            Move::Down => (y + 1 < self.height()).then(|| cell + self.width()),
            Move::Left => (x > 0).then(|| cell - 1),
            Move::Right => (x + 1 < self.width()).then(|| cell + 1),
        }
    }

    /// A bit for each of [`Move::ALL`] that the blank can make from `cell`.
    pub(crate) fn legal_moves(self, cell: usize) -> u8 {
        Move::ALL.into_iter().filter(|&step| self.neighbour(cell, step).is_some()).map(|step| 1 << step as u8).sum()
    }

    /// What a move adds to the blank's cell.
    #[inline]
    pub(crate) fn offset(self, direction: Move) -> isize {
        [-(self.width as isize), self.width as isize, -1, 1][direction as usize]
    }

    /// The cells next to `cell`, in the order of [`Move::ALL`].
    pub(crate) fn neighbours(self, cell: usize) -> impl Iterator<Item = usize> {
        Move::ALL.into_iter().filter_map(move |direction| self.neighbour(cell, direction))
    }

    /// The steps of a blank that goes straight from each of `cells` to the next.
    pub(crate) fn moves_along(self, cells: &[usize]) -> Vec<Move> {
        let run = |ends: &[usize]| {
            let is_sideways = self.position(ends[0]).1 == self.position(ends[1]).1;
            let direction = Move::ALL[2 * usize::from(is_sideways) + usize::from(ends[1] > ends[0])];
            std::iter::repeat_n(direction, self.distance(ends[0], ends[1]))
        };
        cells.windows(2).flat_map(run).collect()
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = Error;

    /// Reads `4x3`, or `4` for a square.
    fn from_str(text: &str) -> Result<Self, Error> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let side = |side: &str| side.trim().parse().map_err(|_| Error::NotASize(text.to_owned()));
        Self::new(side(width)?, side(height)?)
    }
}
