//! The steps out of a batch of cells. Which of them lead to a better cost is hard to predict, so no branch asks.

use super::{MOST_IMPROVED, cost_of, label_of};
use crate::grid::Direction::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
use crate::grid::movement::Directions;
use crate::grid::numbers::Numbers;
use crate::grid::slots::Slots;
use crate::grid::{Corners, Direction, Grid, Movement, StepCost};

/// The slots whose costs have fallen, each with the step that has led to it.
pub struct Improved {
    /// Four are always written at once, so there is room past the end.
    pub slots: [u32; MOST_IMPROVED + 4],
    pub steps: [u8; MOST_IMPROVED + 4],
    pub step_sets: StepSets,
}

impl Default for Improved {
    fn default() -> Self {
        Self { slots: [0; _], steps: [0; _], step_sets: StepSets::default() }
    }
}

/// What a step costs, as a search in one direction sees it.
#[derive(Clone, Copy, Default)]
pub struct Tariff {
    /// The shares of the cell at hand and of its neighbour.
    pub here: f64,
    pub there: f64,
    pub diagonal: f64,
}

impl Tariff {
    /// A search that `is_backward` goes against the steps, and so finds costs to its sources.
    pub fn new(grid: &Grid, is_backward: bool, diagonal: f64) -> Self {
        let here = match grid.step_cost() {
            StepCost::Enter => f64::from(u8::from(is_backward)),
            StepCost::Mean => 0.5,
        };
        Self { here, there: 1.0 - here, diagonal }
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self { here: self.here * factor, there: self.there * factor, ..self }
    }

    /// Of a step between cells of these costs.
    #[inline(always)]
    pub fn price(self, step: Direction, here: f64, there: f64) -> f64 {
        (here * self.here + there * self.there) * self.length(step)
    }

    #[inline(always)]
    pub fn length(self, step: Direction) -> f64 {
        if step.is_diagonal() { self.diagonal } else { 1.0 }
    }
}

/// For each set of four steps, as bits: how many they are, and in order each one's number and what it adds to a slot.
#[derive(Default)]
pub struct StepSets([[StepSet; 16]; 2]);

#[derive(Clone, Copy, Default)]
struct StepSet {
    shifts: [u32; 4],
    steps: [u8; 4],
    count: u32,
}

impl StepSets {
    pub fn new(slots: Slots) -> Self {
        let set = |bits: usize| {
            let mut set = StepSet::default();
            for step in Directions(bits as u8) {
                set.shifts[set.count as usize] = slots.moved(0, step);
                set.steps[set.count as usize] = step as u8;
                set.count += 1;
            }
            set
        };
        Self([0, 4].map(|first| std::array::from_fn(|bits| set(bits << first))))
    }
}

/// Lowers the labels around each slot of `batch`, and gives how many of `improved` it has filled.
pub fn relax(grid: &Grid, tariff: Tariff, batch: &[u32], labels: &mut [i64], improved: &mut Improved) -> usize {
    match &**grid.slot_costs() {
        Numbers::Coded(codes, palette) => {
            let palette = &palette.numbers[..];
            relax_on(grid, tariff, batch, labels, improved, codes, |code| palette[usize::from(code)])
        }
        Numbers::Single(costs) => relax_on(grid, tariff, batch, labels, improved, costs, f64::from),
        Numbers::Double(costs) => relax_on(grid, tariff, batch, labels, improved, costs, |cost| cost),
    }
}

#[inline(never)]
fn relax_on<C: Copy>(
    grid: &Grid,
    tariff: Tariff,
    batch: &[u32],
    labels: &mut [i64],
    improved: &mut Improved,
    cells: &[C],
    cost: impl Fn(C) -> f64,
) -> usize {
    let cells = &cells[..labels.len()];
    let stride = grid.slots.stride as usize;
    let movement = grid.movement();
    let mut count = 0;
    for &slot in batch {
        // With the three rows around the cell in one slice, one check of the bounds serves all its steps.
        let rows = slot as usize - stride - 1..slot as usize + stride + 2;
        let cells = &cells[rows.clone()][..2 * stride + 3];
        let labels = &mut labels[rows][..2 * stride + 3];
        let here = cost_of(labels[stride + 1]);
        let own = tariff.here * cost(cells[stride + 1]);
        let place = |step: Direction| (step.offset().1 + 1) as usize * stride + (step.offset().0 + 1) as usize;
        // A wall gives infinity or NaN, and the label of neither is above 0.
        let mut try_step = |step: Direction, base: f64, share: f64| {
            let label = label_of((base + share * cost(cells[place(step)])).abs());
            let known = labels[place(step)];
            labels[place(step)] = label.max(known);
            usize::from(label > known) << (step as usize % 4)
        };
        let mut note = |half: usize, bits: usize| {
            let set = &improved.step_sets.0[half][bits];
            let at = count % MOST_IMPROVED;
            improved.slots[at..at + 4].copy_from_slice(&set.shifts.map(|shift| slot.wrapping_add(shift)));
            improved.steps[at..at + 4].copy_from_slice(&set.steps);
            count += set.count as usize;
        };
        let base = here + own;
        let share = tariff.there;
        note(
            0,
            try_step(Up, base, share)
                | try_step(Down, base, share)
                | try_step(Left, base, share)
                | try_step(Right, base, share),
        );
        if movement == Movement::Four {
            continue;
        }
        let base = here + own * tariff.diagonal;
        let share = share * tariff.diagonal;
        let side = |step: Direction| cost(cells[place(step)]);
        let is_open =
            matches!(movement, Movement::Eight(_)) && side(Up) + side(Down) + side(Left) + side(Right) < f64::INFINITY;
        if is_open || movement == Movement::Eight(Corners::Always) {
            let up = try_step(UpLeft, base, share) | try_step(UpRight, base, share);
            note(1, up | try_step(DownLeft, base, share) | try_step(DownRight, base, share));
        } else {
            let diagonals = Directions(grid.steps(grid.slots.cell(slot)).0 & Directions::DIAGONALS);
            note(1, diagonals.fold(0, |bits, step| bits | try_step(step, base, share)));
        }
    }
    count
}
