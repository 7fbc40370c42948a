//! How a field keeps its costs and its directions.

use std::sync::Arc;

use crate::grid::movement::Around;
use crate::grid::numbers::Numbers;
use crate::grid::slots::Slots;
use crate::grid::wave::{Tariff, Wave, cost_of, step_back};
use crate::grid::{Direction, Movement, Point};

#[derive(Clone)]
pub enum Labels {
    /// Row by row, with infinity for no cost.
    All(Vec<f64>, Steps),
    /// By slot and in order, each with its cost and its mark.
    Few(Vec<(u32, f64, u8)>),
}

#[derive(Clone)]
pub enum Steps {
    /// Those of a [`Wave`], row by row.
    Marked(Vec<u8>),
    /// Each is found from the labels around its cell, and the map's costs as they were. No step may be lost in rounding.
    Downhill(Arc<Numbers>, Movement, Tariff),
}

impl Labels {
    /// Those of `wave` that cost at most `most`.
    pub fn of(wave: &mut Wave, slots: Slots, most: f64) -> Self {
        if let Some(few) = wave.few_reached() {
            return Self::Few(few.filter(|label| label.1 <= most).collect());
        }
        let (mut labels, mut marks) = wave.take();
        let width = slots.width as usize;
        for y in 0..slots.height {
            let from = slots.of(Point::new(0, y)) as usize;
            labels.copy_within(from..from + width, y as usize * width);
            marks.copy_within(from..from + width, y as usize * width);
        }
        labels.truncate(width * slots.height as usize);
        // This reuses the memory of the labels.
        let costs = labels.into_iter().map(cost_of).map(|cost| if cost <= most { cost } else { f64::INFINITY });
        Self::All(costs.collect(), Steps::Marked(marks))
    }

    #[inline]
    pub fn cost(&self, slots: Slots, cell: Point) -> Option<f64> {
        match self {
            _ if !slots.contains(cell) => None,
            Self::All(costs, _) => Some(costs[slots.index(cell)]).filter(|&cost| cost < f64::INFINITY),
            Self::Few(labels) => find(labels, slots.of(cell)).map(|label| label.1),
        }
    }

    /// Toward the source, from a cell that has a cost.
    pub fn step(&self, slots: Slots, cell: Point) -> Option<Direction> {
        match self {
            Self::Few(labels) => step_back(find(labels, slots.of(cell))?.2),
            Self::All(_, Steps::Marked(marks)) => step_back(marks[slots.index(cell)]),
            Self::All(labels, _) if labels[slots.index(cell)] == 0.0 => None,
            Self::All(labels, Steps::Downhill(costs, movement, tariff)) => {
                let slot = slots.of(cell);
                let around = Direction::ALL.map(|step| costs.get(slots.moved(slot, step) as usize));
                let own = costs.get(slot as usize);
                let through = |step: Direction| {
                    (labels[slots.index(cell.moved(step, 1))] + tariff.price(step, around[step as usize], own), step)
                };
                let steps = movement.steps_from(cell, Around::of(around.map(f64::is_infinite))).map(through);
                steps.reduce(|best, other| if other.0 < best.0 { other } else { best }).map(|best| best.1)
            }
        }
    }

    /// How many there are, and the greatest cost.
    pub fn tally(&self) -> (usize, f64) {
        match self {
            Self::All(costs, _) => tally(costs),
            Self::Few(labels) => (labels.len(), labels.iter().map(|label| label.1).fold(0.0, f64::max)),
        }
    }

    pub fn scale(&mut self, factor: f64) {
        match self {
            Self::All(costs, steps) => {
                costs.iter_mut().for_each(|cost| *cost *= factor);
                if let Steps::Downhill(.., tariff) = steps {
                    *tariff = tariff.scaled(factor);
                }
            }
            Self::Few(labels) => labels.iter_mut().for_each(|label| label.1 *= factor),
        }
    }
}

fn find(labels: &[(u32, f64, u8)], slot: u32) -> Option<(u32, f64, u8)> {
    labels.binary_search_by_key(&slot, |label| label.0).ok().map(|at| labels[at])
}

/// In eight lanes, which the compiler turns into vectors.
fn tally(costs: &[f64]) -> (usize, f64) {
    let mut counts = [0; 8];
    let mut most = [0.0; 8];
    let (whole, rest) = costs.as_chunks::<8>();
    let last = std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(f64::INFINITY));
    whole.iter().chain([&last]).for_each(|costs| {
        for ((&cost, count), most) in costs.iter().zip(&mut counts).zip(&mut most) {
            let finite = if cost < f64::INFINITY { cost } else { 0.0 };
            *count += usize::from(cost < f64::INFINITY);
            *most = if finite > *most { finite } else { *most };
        }
    });
    (counts.into_iter().sum(), most.into_iter().fold(0.0, f64::max))
}
