use std::cell::Cell;

use crate::search::{Budget, Pause};

/// Holds work that is no search to the limits on time and memory.
pub struct Meter<'a> {
    budget: &'a Budget,
    steps: Cell<u64>,
    bytes: Cell<u64>,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, steps: Cell::new(0), bytes: Cell::new(0) }
    }

    /// For a small step.
    #[inline]
    pub fn tick(&self) -> Result<(), Pause> {
        if self.steps.replace(self.steps.get() + 1).is_multiple_of(4096) { self.budget.check() } else { Ok(()) }
    }

    /// For memory that is kept.
    pub fn charge(&self, bytes: usize) -> Result<(), Pause> {
        self.bytes.set(self.bytes.get() + bytes as u64);
        self.spare(0)
    }

    /// For memory that is needed for a while.
    pub fn spare(&self, bytes: usize) -> Result<(), Pause> {
        // Beyond this, the numbers of atoms and operators could outgrow 32 bits.
        const MOST_BYTES: u64 = 1 << 35;
        if self.bytes.get() + bytes as u64 > self.budget.bytes().min(MOST_BYTES) {
            Err(Pause::Memory)
        } else {
            self.tick()
        }
    }
}
