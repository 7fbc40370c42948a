use std::fmt;

use super::packing::Packing;
use crate::tiles::{Board, Error, Size};

/// Up to here, every way to fill the free cells can be tried.
pub(super) const MOST_CELLS_TO_FILL: usize = 8;

/// A goal for some of the tiles, such as a first row. The others may end anywhere, and so may the blank unless it is named.
///
/// ```
/// use hstar::search::Limits;
/// use hstar::tiles::{Goal, Solver};
///
/// let first_row: Goal = "1 2 3/? ? ?/? ? ?".parse()?;
/// let outcome = Solver::new().solve(&"0 2 3/1 5 6/4 7 8".parse()?, &first_row, &Limits::none())?;
/// assert_eq!(outcome.moves().map(<[_]>::len), Some(1));
/// # Ok::<(), hstar::tiles::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PartialGoal {
    size: Size,
    cells: Vec<Option<u16>>,
}

impl PartialGoal {
    /// `cells` are row by row, with `None` where any tile will do, and 0 for the blank.
    ///
    /// With more than 8 such cells, it may name up to 24 tiles on 32 cells, 20 on 64, 17 on 128 and 7 on the largest boards.
    pub fn new(size: Size, cells: impl IntoIterator<Item = Option<u32>>) -> Result<Self, Error> {
        let cells = Vec::from_iter(cells);
        if cells.len() != size.cells() {
            return Err(Error::WrongCellCount { size, found: cells.len() });
        }
        let mut is_named = vec![false; size.cells()];
        for &tile in cells.iter().flatten() {
            let cause = match is_named.get_mut(tile as usize).map(|seen| std::mem::replace(seen, true)) {
                Some(false) => continue,
                Some(true) if tile == 0 => "the blank appears twice".to_owned(),
                Some(true) => format!("tile {tile} appears twice"),
                None => format!("tile {tile} is too high for a {size} board"),
            };
            return Err(Error::NotAPartialGoal(cause));
        }
        let goal = Self { size, cells: cells.into_iter().map(|tile| tile.map(|tile| tile as u16)).collect() };
        let named = goal.named_tiles().count();
        let most = Packing::most_tiles(size);
        if named > most && !goal.has_few_completions() {
            return Err(Error::NotAPartialGoal(format!(
                "{named} tiles are named; on {size}, name up to {most}, or all but {MOST_CELLS_TO_FILL} cells"
            )));
        }
        Ok(goal)
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Row by row, with `None` where any tile will do.
    pub fn cells(&self) -> &[Option<u16>] {
        &self.cells
    }

    /// Each but the blank, with its home, in reading order.
    pub(super) fn named_tiles(&self) -> impl Iterator<Item = (u16, usize)> {
        self.cells.iter().zip(0..).filter_map(|(tile, home)| Some((tile.filter(|&tile| tile != 0)?, home)))
    }

    pub(super) fn blank(&self) -> Option<usize> {
        self.cells.iter().position(|&tile| tile == Some(0))
    }

    pub(super) fn free_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&cell| self.cells[cell].is_none())
    }

    fn has_few_completions(&self) -> bool {
        self.free_cells().count() <= MOST_CELLS_TO_FILL
    }

    /// Whether to solve toward each completion in turn, and not to search over the named tiles.
    pub(crate) fn is_nearly_whole(&self) -> bool {
        // On the smallest boards, one table over a few tiles is quicker.
        self.has_few_completions() && self.named_tiles().count() > 5
    }

    /// Those that are not named, in order, and then the blank unless it is named.
    pub(crate) fn spare_tiles(&self) -> Vec<u16> {
        let mut is_spare = vec![true; self.cells.len()];
        self.cells.iter().flatten().for_each(|&tile| is_spare[usize::from(tile)] = false);
        (1..is_spare.len()).chain([0]).filter(|&tile| is_spare[tile]).map(|tile| tile as u16).collect()
    }

    /// With the free cells filled by the spare tiles in this order.
    pub(crate) fn completed(&self, spare_tiles: impl IntoIterator<Item = u16>) -> Board {
        let mut spare_tiles = spare_tiles.into_iter();
        Board::from_permutation(
            self.size,
            self.cells.iter().filter_map(|tile| tile.or_else(|| spare_tiles.next())).collect(),
        )
    }

    pub(crate) fn is_met_by(&self, board: &Board) -> bool {
        let fits = |(wanted, tile): (&Option<u16>, &u16)| wanted.is_none_or(|wanted| wanted == *tile);
        board.size() == self.size && self.cells.iter().zip(board.tiles()).all(fits)
    }

    pub(crate) fn is_reachable_from(&self, board: &Board) -> bool {
        // Three free cells hold two tiles, and swapping those changes the parity.
        let spare = self.spare_tiles();
        spare.len() > 2
            || board.can_reach(&self.completed(spare.iter().copied()))
            || board.can_reach(&self.completed(spare.into_iter().rev()))
    }
}

/// As a board is written, with `?` where any tile will do.
impl fmt::Display for PartialGoal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cell = |tile: &Option<u16>| tile.map_or_else(|| "?".to_owned(), |tile| tile.to_string());
        let rows = self.cells.chunks(self.size.width()).map(|row| Vec::from_iter(row.iter().map(cell)).join(" "));
        f.write_str(&Vec::from_iter(rows).join("/"))
    }
}
