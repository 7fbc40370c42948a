//! A board of any size on its way to the goal, with the moves so far.

use crate::search::{Budget, Pause};
use crate::tiles::{Board, Move, Size};

/// A rectangle of cells: the first and one past the last, for the columns and for the rows.
#[derive(Clone, Copy, Debug)]
pub struct Area(pub [[usize; 2]; 2]);

impl Area {
    pub fn length(self, axis: usize) -> usize {
        self.0[axis][1] - self.0[axis][0]
    }

    pub fn size(self) -> Size {
        Size::new(self.length(0), self.length(1)).expect("an area has two lines each way")
    }

    pub fn longest_side(self) -> usize {
        self.length(0).max(self.length(1))
    }
}

/// A *point* has the row in its high byte and the column in its low one.
pub fn point(x: usize, y: usize) -> u16 {
    (y << 8 | x) as u16
}

/// The column for axis 0, and the row for axis 1.
#[inline(always)]
pub fn line_of(point: u16, axis: usize) -> u8 {
    (point >> (8 * axis)) as u8
}

pub fn distance(a: u16, b: u16) -> u32 {
    a.to_le_bytes().into_iter().zip(b.to_le_bytes()).map(|(a, b)| u32::from(a.abs_diff(b))).sum()
}

/// What each of [`Move::ALL`] adds to a point.
pub const OFFSETS: [u16; 4] = [0xff00, 0x100, 0xffff, 1];

#[derive(Clone)]
pub struct Walk {
    /// The home of the tile on each point.
    pub homes: Box<[u16; 1 << 16]>,
    /// Where the tile for each home is. The blank's entries mean nothing, here and above.
    pub places: Box<[u16; 1 << 16]>,
    pub blank: u16,
    pub blank_home: u16,
    /// All tiles outside it are at home.
    pub area: Area,
    pub moves: Vec<Move>,
    most_moves: usize,
}

impl Walk {
    pub const BYTES: u64 = 4 << 16;

    /// It fails for lack of memory soon after `most_moves`.
    pub fn new(board: &Board, goal: &Board, most_moves: usize) -> Self {
        let size = board.size();
        let at = |cell: usize| point(cell % size.width(), cell / size.width());
        let mut walk = Self {
            homes: bytemuck::zeroed_box(),
            places: bytemuck::zeroed_box(),
            blank: at(board.blank()),
            blank_home: at(goal.blank()),
            area: Area([[0, size.width()], [0, size.height()]]),
            moves: Vec::new(),
            most_moves,
        };
        for (cell, home) in board.homes(goal).into_iter().enumerate() {
            walk.homes[usize::from(at(cell))] = at(home);
            walk.places[usize::from(at(home))] = at(cell);
        }
        walk
    }

    /// `step` must be legal.
    #[inline(always)]
    pub fn apply(&mut self, step: Move) {
        let from = self.blank.wrapping_add(OFFSETS[step as usize]);
        let home = self.homes[usize::from(from)];
        self.homes[usize::from(self.blank)] = home;
        self.places[usize::from(home)] = self.blank;
        self.blank = from;
        self.moves.push(step);
    }

    pub fn apply_all(&mut self, moves: Vec<Move>) {
        moves.into_iter().for_each(|step| self.apply(step));
    }

    /// To be called every few thousand moves. The first few thousand are free, so that small boards always get a solution.
    pub fn check(&self, budget: &Budget) -> Result<(), Pause> {
        const FREE_MOVES: usize = 1 << 14;
        match self.moves.len() {
            ..FREE_MOVES => Ok(()),
            moves if moves > self.most_moves => Err(Pause::Memory),
            _ => budget.check(),
        }
    }

    /// The points of the area in reading order, each with the home of its tile.
    pub fn tiles(&self) -> impl Iterator<Item = (u16, u16)> {
        let [[left, right], [top, bottom]] = self.area.0;
        let points = (top..bottom).flat_map(move |y| (left..right).map(move |x| point(x, y)));
        points.map(|at| (at, if at == self.blank { self.blank_home } else { self.homes[usize::from(at)] }))
    }

    pub fn manhattan(&self) -> u32 {
        self.tiles().filter(|&(at, _)| at != self.blank).map(|(at, home)| distance(at, home)).sum()
    }

    pub fn is_solved(&self) -> bool {
        self.tiles().all(|(at, home)| at == home)
    }

    /// The area as a board and a goal of its own.
    pub fn rest(&self) -> (Board, Board) {
        let [[left, _], [top, _]] = self.area.0;
        let size = self.area.size();
        let number = |home: u16| {
            let [x, y] = home.to_le_bytes().map(usize::from);
            ((y - top) * size.width() + x - left) as u16
        };
        // The blank swaps numbers with the first cell.
        let tile = |home: u16| {
            if home == self.blank_home {
                0
            } else if number(home) == 0 {
                number(self.blank_home)
            } else {
                number(home)
            }
        };
        let (goal, board) = self.tiles().map(|(at, home)| (tile(at), tile(home))).unzip();
        (Board::from_permutation(size, board), Board::from_permutation(size, goal))
    }
}
