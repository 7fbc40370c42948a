use crate::tiles::Size;

/// The cells of the blank and of the named tiles, a field each, with the blank's lowest.
pub type State = u128;

/// How a [`State`] is laid out.
#[derive(Clone, Copy)]
pub struct Packing {
    /// Of one field.
    pub bits: usize,
    /// The lowest bit of each field.
    ones: State,
}

impl Packing {
    pub fn new(size: Size, tiles: usize) -> Self {
        let bits = size.cells().next_power_of_two().ilog2() as usize;
        Self { bits, ones: (0..=tiles).map(|field| 1 << (bits * field)).sum() }
    }

    pub fn most_tiles(size: Size) -> usize {
        State::BITS as usize / Self::new(size, 0).bits - 1
    }

    pub fn pack(self, blank: usize, cells: impl DoubleEndedIterator<Item = usize>) -> State {
        cells.rev().chain([blank]).fold(0, |state, cell| state << self.bits | cell as State)
    }

    /// The cell in the lowest field.
    #[inline]
    pub fn first(self, fields: State) -> usize {
        fields as usize & ((1 << self.bits) - 1)
    }

    /// Moves the blank to `cell`, and any named tile there to where the blank was.
    #[inline]
    pub fn slide(self, state: State, cell: usize) -> State {
        let change = (self.first(state) ^ cell) as State;
        let differences = state ^ (self.ones * cell as State);
        // The lowest bit that is set here is the top one of the first field that is 0.
        let zeros = differences.wrapping_sub(self.ones) & !differences & self.ones << (self.bits - 1);
        let tile = if zeros == 0 { 0 } else { change << (zeros.trailing_zeros() as usize + 1 - self.bits) };
        state ^ change ^ tile
    }
}
