//! Lines and slots, on boards of up to 16 cells. The rows are numbered first, and then the columns.

use crate::tiles::Size;

/// What becomes of each slot.
pub type SlotMap = [u8; 16];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Row,
    Column,
}

impl Axis {
    /// In the order that the search tries them.
    pub const BOTH: [Self; 2] = [Self::Column, Self::Row];

    pub fn of(size: Size, line: usize) -> Self {
        if line < size.height() { Self::Row } else { Self::Column }
    }

    pub fn other(self) -> Self {
        if self == Self::Row { Self::Column } else { Self::Row }
    }

    pub fn line_through(self, size: Size, cell: usize) -> usize {
        let (x, y) = size.position(cell);
        if self == Self::Row { y } else { size.height() + x }
    }

    pub fn slot(self, size: Size, cell: usize, blank: usize) -> usize {
        let [place, skipped] = [cell, blank].map(|cell| {
            let (x, y) = size.position(cell);
            if self == Self::Row { cell } else { x * size.height() + y }
        });
        place - usize::from(place > skipped)
    }

    /// From the slots along this axis to those that `new_slot` gives each cell.
    pub fn slot_map(self, size: Size, blank: usize, new_slot: impl Fn(usize) -> usize) -> SlotMap {
        let mut map = [0; _];
        for cell in (0..size.cells()).filter(|&cell| cell != blank) {
            map[self.slot(size, cell, blank)] = new_slot(cell) as u8;
        }
        map
    }
}

pub fn line_count(size: Size) -> usize {
    size.width() + size.height()
}

pub fn cells_of(size: Size, line: usize) -> impl Iterator<Item = usize> {
    (0..size.cells()).filter(move |&cell| Axis::of(size, line).line_through(size, cell) == line)
}

/// The way from a state to the next, with the blank where their lines cross.
pub struct Crossing {
    pub blank: usize,
    pub line: usize,
    pub slots: SlotMap,
}

pub fn crossings(size: Size, line: usize) -> impl Iterator<Item = Crossing> {
    let axis = Axis::of(size, line);
    cells_of(size, line).map(move |blank| Crossing {
        blank,
        line: axis.other().line_through(size, blank),
        slots: axis.slot_map(size, blank, |cell| axis.other().slot(size, cell, blank)),
    })
}
