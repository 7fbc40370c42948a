use std::fmt;

use super::{Error, Move, Size};

/// An arrangement of the tiles 1, 2, 3 and so on, with 0 for the blank.
///
/// It parses from any form that [`read_boards`](super::read_boards) reads. `{}` prints it on one line, and `{:#}` as a
/// grid.
///
/// ```
/// use hstar::tiles::{Board, Move};
///
/// let mut board: Board = "1 2 3/4 5 6/7 0 8".parse()?;
/// assert_eq!(board.apply(Move::Right)?, 8);
/// assert_eq!(format!("{board:#}"), "1 2 3\n4 5 6\n7 8 _");
/// # Ok::<(), hstar::tiles::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    blank: usize,
    tiles: Vec<u16>,
}

impl Board {
    /// A board from its tiles in reading order.
    pub fn new(size: Size, tiles: impl IntoIterator<Item = u32>) -> Result<Self, Error> {
        let tiles: Vec<u32> = tiles.into_iter().collect();
        if tiles.len() != size.cells() {
            return Err(Error::WrongCellCount { size, found: tiles.len() });
        }
        let mut seen = vec![false; tiles.len()];
        let mut first_fault = None;
        for (cell, &tile) in tiles.iter().enumerate() {
            match seen.get_mut(tile as usize) {
                Some(seen @ false) => *seen = true,
                _ => first_fault = first_fault.or(Some((cell, tile))),
            }
        }
        let Some((cell, tile)) = first_fault else {
            return Ok(Self::from_permutation(size, tiles.iter().map(|&tile| tile as u16).collect()));
        };
        let missing = seen.iter().take_while(|&&seen| seen).count() as u32;
        Err(if tile as usize >= tiles.len() {
            Error::TileTooHigh { size, cell, tile, missing }
        } else {
            Error::RepeatedTile { cell, tile, missing }
        })
    }

    /// `tiles` must hold each number below `size.cells()` once.
    pub(crate) fn from_permutation(size: Size, tiles: Vec<u16>) -> Self {
        Self { size, blank: tiles.iter().take_while(|&&tile| tile != 0).count(), tiles }
    }

    /// The width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles in reading order.
    #[inline]
    pub fn tiles(&self) -> &[u16] {
        &self.tiles
    }

    /// Where the blank is in [`Board::tiles`].
    #[inline]
    pub fn blank(&self) -> usize {
        self.blank
    }

    /// Moves the blank, and returns the tile that slid.
    pub fn apply(&mut self, direction: Move) -> Result<u16, Error> {
        let cell = self.size.neighbour(self.blank, direction).ok_or(Error::OffTheBoard(direction))?;
        Ok(self.slide(cell))
    }

    /// Slides the tile on `cell`, which must be next to the blank, and returns it.
    #[inline]
    pub(crate) fn slide(&mut self, cell: usize) -> u16 {
        let tile = std::mem::take(&mut self.tiles[cell]);
        self.tiles[std::mem::replace(&mut self.blank, cell)] = tile;
        tile
    }

    /// The board after `moves`, which must be legal.
    pub(crate) fn after(&self, moves: &[Move]) -> Self {
        let mut board = self.clone();
        for &step in moves {
            board.slide(board.blank.wrapping_add_signed(self.size.offset(step)));
        }
        board
    }

    /// Whether some moves turn this board into `goal`. The answer is a proof, and takes time linear in the cells.
    pub fn can_reach(&self, goal: &Board) -> bool {
        if self.size != goal.size {
            return false;
        }
        // A move is one swap and one step of the blank, so the two counts keep the same parity.
        let mut homes = self.homes(goal);
        let mut swaps = 0;
        for cell in 0..homes.len() {
            while homes[cell] != cell {
                let home = homes[cell];
                homes.swap(cell, home);
                swaps += 1;
            }
        }
        swaps % 2 == self.size.distance(self.blank, goal.blank) % 2
    }

    /// For each cell, the cell of `goal` where its tile belongs.
    pub(crate) fn homes(&self, goal: &Board) -> Vec<usize> {
        let mut home_of = vec![0; goal.tiles.len()];
        for (cell, &tile) in goal.tiles.iter().enumerate() {
            home_of[usize::from(tile)] = cell;
        }
        self.tiles.iter().map(|&tile| home_of[usize::from(tile)]).collect()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let as_grid = f.alternate();
        let digits = if as_grid { (self.tiles.len() - 1).ilog10() as usize + 1 } else { 0 };
        for (cell, tile) in self.tiles.iter().enumerate() {
            match self.size.position(cell) {
                (0, 0) => {}
                (0, _) => f.write_str(if as_grid { "\n" } else { "/" })?,
                _ => f.write_str(" ")?,
            }
            if as_grid && *tile == 0 { write!(f, "{:>digits$}", "_")? } else { write!(f, "{tile:>digits$}")? }
        }
        Ok(())
    }
}
