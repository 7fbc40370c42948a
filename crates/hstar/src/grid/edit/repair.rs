//! Makes the least costs from some sources true again after edits, by looking only at the cells that they bear on.
//!
//! A cell is consistent if its label is the least that a neighbour offers. One that is offered less takes it; one that
//! has lost its offer gives its label up, and waits for a new one. Offers are worked out when needed, and not stored.
//!
//! Ramalingam and Reps (1996), "An incremental algorithm for a generalization of the shortest-path problem"; Koenig,
//! Likhachev and Furcy (2004), "Lifelong Planning A*".

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Area;
use crate::grid::wave::Tariff;
use crate::grid::{Direction, Grid, Point};
use crate::tolerance;

/// Each cell that is not consistent has an entry whose key is at most its own. Keys are floats, by their bits.
pub type Agenda = BinaryHeap<Reverse<(u64, Point)>>;

pub struct Repair<'a, H> {
    pub grid: &'a Grid,
    pub tariff: Tariff,
    /// Row by row. Only a source has 0.
    pub labels: &'a mut [f64],
    pub agenda: &'a mut Agenda,
    /// What a cell's key has beyond its label. It must be consistent.
    pub estimate: H,
}

/// A repair of more than one in so many cells takes longer than a new field.
pub const REPAIR_SLOWNESS: u64 = 32;

/// Whether a label is small enough that no step is lost in rounding. If not, labels could prop one another up.
pub fn resolves_steps(label: f64, least_step: f64) -> bool {
    label * tolerance::REPAIRED_STEP < least_step
}

#[inline(always)]
fn is_less(a: f64, b: f64) -> bool {
    a * (1.0 + tolerance::REPAIRED_LABEL) < b
}

impl<H: Fn(Point) -> f64> Repair<'_, H> {
    #[inline(always)]
    pub fn label(&self, cell: Point) -> f64 {
        self.labels[self.grid.index(cell) as usize]
    }

    /// The least that a neighbour offers to a free cell, and the step to that one.
    #[inline(always)]
    pub fn best_offer(&self, cell: Point) -> (f64, Direction) {
        let own = self.grid.cost_at(cell);
        let mut best = (f64::INFINITY, Direction::Up);
        for step in self.grid.steps(cell) {
            let next = cell.moved(step, 1);
            let offer = self.label(next) + self.tariff.price(step, self.grid.cost_at(next), own);
            best = std::hint::select_unpredictable(offer < best.0, (offer, step), best);
        }
        best
    }

    #[inline(always)]
    fn enqueue(&mut self, cell: Point, cost: f64) {
        self.agenda.push(Reverse(((cost + (self.estimate)(cell)).to_bits(), cell)));
    }

    /// Its label and its best offer, unless it is consistent.
    #[inline(always)]
    fn discord(&self, cell: Point) -> Option<(f64, f64)> {
        let label = self.label(cell);
        let offer = (label > 0.0 && self.grid.is_free(cell)).then(|| self.best_offer(cell).0)?;
        (is_less(offer, label) || is_less(label, offer)).then_some((label, offer))
    }

    /// Takes note of edits, none of which may have made a source a wall. `changes` is told of each label that changes,
    /// with what it was and what it is.
    pub fn notice(&mut self, areas: &[Area], mut changes: impl FnMut(Point, f64, f64)) {
        let grid = self.grid;
        for cell in areas.iter().flat_map(|area| area.cells()).filter(|&cell| !grid.is_free(cell)) {
            changes(cell, std::mem::replace(&mut self.labels[grid.index(cell) as usize], f64::INFINITY), f64::INFINITY);
        }
        areas.iter().flat_map(|area| area.and_rim(grid).cells()).for_each(|cell| self.review(cell));
    }

    /// Leaves one entry for each cell that is not consistent.
    pub fn tidy(&mut self) {
        let mut cells = Vec::from_iter(self.agenda.drain().map(|entry| entry.0.1));
        cells.sort_unstable();
        cells.dedup();
        cells.into_iter().for_each(|cell| self.review(cell));
    }

    #[inline]
    fn review(&mut self, cell: Point) {
        if let Some((label, offer)) = self.discord(cell) {
            self.enqueue(cell, label.min(offer));
        }
    }

    /// No cell that is not consistent has a lower key.
    #[inline(always)]
    pub fn floor(&self) -> Option<f64> {
        self.agenda.peek().map(|first| f64::from_bits(first.0.0))
    }

    /// Deals with the first entry. If that changes a label, it gives the cell, what its label was and what it is.
    #[inline]
    pub fn advance(&mut self) -> Option<(Point, f64, f64)> {
        let Reverse((key, cell)) = self.agenda.pop()?;
        let (old, offer) = self.discord(cell)?;
        if old.min(offer) + (self.estimate)(cell) > f64::from_bits(key) {
            self.enqueue(cell, old.min(offer));
            return None;
        }
        let has_fallen = offer < old;
        let new = if has_fallen { offer } else { f64::INFINITY };
        self.labels[self.grid.index(cell) as usize] = new;
        if !has_fallen && offer < f64::INFINITY {
            self.enqueue(cell, offer);
        }
        let own = self.grid.cost_at(cell);
        for step in self.grid.steps(cell) {
            let next = cell.moved(step, 1);
            let label = self.label(next);
            let through = old.min(offer) + self.tariff.price(step, own, self.grid.cost_at(next));
            if has_fallen && is_less(through, label) {
                self.enqueue(next, through);
            } else if !has_fallen && label < f64::INFINITY && !is_less(label, through) {
                self.enqueue(next, label);
            }
        }
        Some((cell, old, new))
    }
}
