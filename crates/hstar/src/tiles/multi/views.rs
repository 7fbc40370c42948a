//! Which patterns a goal gets, and how a state is looked up in their tables.

use std::sync::Arc;

use super::lines::{Axis, SlotMap, cells_of, line_count};
use super::table::{MAX_TILES, Pattern, Table};
use crate::tiles::pdb::ones;
use crate::tiles::{Board, Goal, Size};

/// Each is looked up as it is and in a mirror.
const PATTERNS: usize = 3;

/// The slot of each tile of a [`Target`] in four bits, in the order of their homes, below the line in the top four.
pub type State = u64;

#[inline(always)]
pub fn line_of(state: State) -> usize {
    (state >> 60) as usize
}

/// A goal without its tiles' numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    pub size: Size,
    /// The cells for which it names a tile.
    pub homes: u32,
    /// Where the blank may end.
    pub blanks: u32,
}

impl Target {
    /// `example` meets `goal`.
    pub fn new(goal: &Goal, example: &Board) -> Self {
        let size = example.size();
        let all = (1 << size.cells()) - 1;
        let open = match goal {
            Goal::Partial(goal) => (0..).zip(goal.cells()).map(|(cell, tile)| u32::from(tile.is_none()) << cell).sum(),
            _ => 0,
        };
        let blank = 1 << example.blank();
        Self { size, homes: all & !open & !blank, blanks: if open & blank == 0 { blank } else { open } }
    }

    pub fn tiles(&self) -> usize {
        self.homes.count_ones() as usize
    }

    /// With the tiles on `cells`.
    pub fn state(&self, axis: Axis, cells: impl Iterator<Item = usize>, blank: usize) -> State {
        let slots = cells.zip(0..).map(|(cell, tile)| (axis.slot(self.size, cell, blank) as u64) << (4 * tile));
        slots.sum::<u64>() | (axis.line_through(self.size, blank) as u64) << 60
    }

    /// The most tiles that a pattern can use. Parity places the last two of a board.
    pub fn most_in_pattern(&self) -> usize {
        self.tiles().min(self.size.cells() - 3).min(MAX_TILES)
    }
}

/// A way to turn and mirror the board, after which the last move is along a row.
#[derive(Clone, Copy)]
struct Frame {
    board: Size,
    last: Axis,
    flips: [bool; 2],
}

impl Frame {
    fn size(self) -> Size {
        if self.last == Axis::Row { self.board } else { self.board.transposed() }
    }

    fn cell(self, cell: usize) -> usize {
        let size = self.size();
        let (x, y) = self.board.position(cell);
        let (x, y) = if self.last == Axis::Row { (x, y) } else { (y, x) };
        let flip = |at: usize, length: usize, flips: bool| if flips { length - 1 - at } else { at };
        flip(y, size.height(), self.flips[1]) * size.width() + flip(x, size.width(), self.flips[0])
    }

    /// Each tile's home, and where the blank may end. It makes no difference where in its row a named blank ends, so it
    /// goes to the right end, and more goals share their tables.
    fn goal(self, target: &Target) -> (Vec<usize>, u32) {
        let homes = ones(target.homes).map(|cell| self.cell(cell));
        let blanks: u32 = ones(target.blanks).map(|cell| 1 << self.cell(cell)).sum();
        if !blanks.is_power_of_two() {
            return (homes.collect(), blanks);
        }
        let blank = blanks.ilog2() as usize;
        let end = (blank + 1).next_multiple_of(self.size().width()) - 1;
        (homes.map(|home| home - usize::from((blank..=end).contains(&home))).collect(), 1 << end)
    }

    /// What becomes of a line, and of the slots of its states.
    fn line(self, line: usize) -> (u8, SlotMap) {
        let axis = Axis::of(self.board, line);
        let new_axis = if self.last == Axis::Row { axis } else { axis.other() };
        let blank = cells_of(self.board, line).next().expect("a line has cells");
        let new_slot = |cell| new_axis.slot(self.size(), self.cell(cell), self.cell(blank));
        (new_axis.line_through(self.size(), self.cell(blank)) as u8, axis.slot_map(self.board, blank, new_slot))
    }
}

/// A view that lacks its table.
struct Choice {
    frame: Frame,
    /// In the pattern's order.
    tiles: Vec<usize>,
    pattern: Pattern,
}

/// The patterns of one size for a target, for each axis of the last move.
pub struct Design([Vec<Choice>; 2]);

impl Design {
    pub fn new(target: &Target, tiles: usize) -> Self {
        Self([Axis::Row, Axis::Column].map(|last| choose(target, tiles, last)))
    }

    /// Each is given once.
    pub fn patterns(&self) -> Vec<Pattern> {
        let mut patterns = Vec::new();
        for Choice { pattern, .. } in self.0.iter().flatten() {
            if !patterns.contains(pattern) {
                patterns.push(*pattern);
            }
        }
        patterns
    }

    pub fn views(&self, table: impl Fn(&Pattern) -> Arc<Table>) -> Views {
        let view = |Choice { frame, tiles, pattern }: &Choice| {
            let mut lines = [(0, [0; _]); _];
            (0..line_count(frame.board)).for_each(|line| lines[line] = frame.line(line));
            View { table: table(pattern), shifts: tiles.iter().map(|&tile| 4 * tile as u8).collect(), lines }
        };
        Views(self.0.each_ref().map(|choices| choices.iter().map(view).collect()))
    }
}

/// The first pattern hugs the left edge and the corner away from the blank. Its mirror image has other tiles, so few
/// states pass both. The later ones take the tiles that the earlier ones left out.
fn choose(target: &Target, size_of_pattern: usize, last: Axis) -> Vec<Choice> {
    let upright = Frame { board: target.size, last, flips: [false; 2] };
    let size = upright.size();
    let is_blank_high = ones(target.blanks).all(|blank| size.position(upright.cell(blank)).1 < size.height() / 2);
    let mut choices: Vec<Choice> = Vec::new();
    let mut masks = Vec::new();
    for round in 0..PATTERNS {
        let uses =
            Vec::from_iter((0..target.tiles()).map(|tile| masks.iter().map(|mask| mask >> tile & 1).sum::<usize>()));
        for is_mirrored in [false, true] {
            let frame = Frame { flips: [is_mirrored, is_blank_high], ..upright };
            let (homes, blanks) = frame.goal(target);
            let mut tiles = Vec::from_iter(0..homes.len());
            tiles.sort_by_key(|&tile| {
                let (x, y) = size.position(homes[tile]);
                // Along the left edge first; then the least used, from the bottom left and from the top.
                let key = match round {
                    0 => [(x + 1) * (x + 1) * (y + 1), 0],
                    1 => [uses[tile], 2 * x + size.height() - y],
                    _ => [uses[tile], y],
                };
                (key, homes[tile])
            });
            tiles.truncate(size_of_pattern);
            tiles.sort_by_key(|&tile| homes[tile]);
            let mask: usize = tiles.iter().map(|tile| 1 << tile).sum();
            if !masks.contains(&mask) {
                masks.push(mask);
                let pattern = Pattern { size, cells: tiles.iter().map(|&tile| 1 << homes[tile]).sum(), blanks };
                choices.push(Choice { frame, tiles, pattern });
            }
        }
    }
    // Parity places the last two tiles, so one such pattern gives the true distance.
    let is_exact = size_of_pattern + 3 == size.cells() && target.tiles() + 1 == size.cells();
    choices.truncate(if is_exact { 1 } else { choices.len() });
    choices
}

/// A table, and the tiles that it is looked up for.
pub struct View {
    pub table: Arc<Table>,
    shifts: Vec<u8>,
    lines: [(u8, SlotMap); 16],
}

impl View {
    pub fn tiles(&self) -> usize {
        self.shifts.len()
    }

    /// `TILES` is [`View::tiles`], or 0 where speed does not matter.
    #[inline(always)]
    pub fn entry<const TILES: usize>(&self, state: State) -> usize {
        let (line, slots) = &self.lines[line_of(state)];
        let shifts = if TILES == 0 { &self.shifts } else { &self.shifts[..TILES] };
        self.table.index.entry((*line).into(), shifts.iter().map(|shift| slots[(state >> shift) as usize % 16]))
    }
}

#[derive(Default)]
pub struct Views([Vec<View>; 2]);

impl Views {
    pub fn ending_along(&self, last: Axis) -> &[View] {
        &self.0[last as usize]
    }

    /// The tiles of each pattern. They all have as many.
    pub fn pattern_sizes(&self) -> Vec<usize> {
        self.0[0].iter().take(PATTERNS).map(View::tiles).collect()
    }
}
