//! Lower bounds from the costs to and from cells on the rim of the map (ALT), in one cache line for each cell.
//!
//! Goldberg and Harrelson (2005), "Computing the shortest path: A* search meets graph theory".

use std::sync::Arc;

use super::guide::Guide;
use super::{Course, Tariff, Wave};
use crate::grid::edit::Area;
use crate::grid::numbers::Numbers;
use crate::grid::rim::rim;
use crate::grid::slots::Slots;
use crate::grid::{Direction, Grid, Movement, Point, StepCost};
use crate::hints::{prefer_huge_pages, prefetch};
use crate::routing::Meter;
use crate::search::Limits;
use crate::simd::{Isa, Kernel, Lanes};

const LANES: usize = 32;
const MOST_QUANTA: f64 = u16::MAX as f64;

/// In whole quanta, rounded down: the cost from each landmark, or the most less the cost to it. Either way, a lane rises
/// along a path by less than the path's cost and a quantum.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([u16; LANES]);

#[derive(Clone)]
pub struct RimLandmarks {
    /// By slot.
    rows: Vec<Row>,
    quantum: f64,
    /// A quantum, or 0 if no cost was rounded.
    rounding: f64,
    /// If a path costs what its reverse does, but for this share of the difference between its two ends. Every lane is
    /// then from a landmark, and bounds both directions.
    asymmetry: Option<f64>,
    isa: Isa,
    /// The lanes hold for any map on which no cell costs less than in these.
    costs: Arc<Numbers>,
}

impl RimLandmarks {
    pub const BYTES_PER_SLOT: usize = size_of::<Row>();

    /// `None` if a quantum would be more than the cheapest step. Rounding would then upset the order of a search.
    pub fn new(grid: &Grid) -> Option<Self> {
        let slots = grid.slots;
        let mut rows = Vec::with_capacity(slots.count());
        prefer_huge_pages(&mut rows);
        rows.resize(slots.count(), Row([0; LANES]));
        let wave = &mut Wave::default();
        let mut quantum = None;
        let mut is_rounded = false;
        let asymmetry = match (grid.step_cost(), grid.movement()) {
            (StepCost::Mean, _) => Some(0.0),
            (StepCost::Enter, Movement::Eight(_)) => None,
            (StepCost::Enter, _) => Some(1.0),
        };
        for (lane, landmark) in landmarks_of_lanes(grid).into_iter().enumerate() {
            let is_backward = asymmetry.is_none() && lane % 2 == 1;
            let tariff = Tariff::new(grid, is_backward, grid.movement().diagonal());
            wave.begin(grid, Course { tariff, floor: 0.0, bucket_width: grid.flood_bucket_width() });
            wave.add_source(slots.of(landmark), 0.0, 0.0);
            wave.flood(grid, &mut Meter::new(&Limits::none()), f64::INFINITY).expect("nothing limits it");
            let per_quantum = 1.0 / *quantum.get_or_insert_with(|| quantum_for(wave, slots));
            if per_quantum * grid.least_cost() < 1.0 {
                return None;
            }
            for (row, slot) in rows.iter_mut().zip(0..) {
                let quanta = (wave.cost(slot) * per_quantum).min(MOST_QUANTA);
                let whole = quanta as u16;
                is_rounded |= f64::from(whole) != quanta;
                row.0[lane] = if is_backward { !whole } else { whole };
            }
        }
        let quantum = quantum.unwrap_or(1.0);
        let rounding = if is_rounded { quantum } else { 0.0 };
        Some(Self { rows, quantum, rounding, asymmetry, isa: Isa::chosen(), costs: Arc::clone(grid.slot_costs()) })
    }

    /// For `grid`, which differs from the old one only within `areas`. Only a cell that has become cheaper needs work.
    pub fn mended(mut self, grid: &Grid, areas: &[Area]) -> Self {
        let old = |cell: Point| self.costs.get(grid.slots.of(cell) as usize);
        let cells = areas.iter().flat_map(|area| area.cells());
        let cheaper = Vec::from_iter(cells.filter(|&cell| grid.cost(cell).is_some_and(|cost| cost < old(cell))));
        let mut steps = Vec::new();
        for &cell in &cheaper {
            let near = Area::of(cell).and_rim(grid);
            for from in near.cells().filter(|&from| grid.is_free(from)) {
                // A wall that has gone may also free the diagonals beside it.
                let is_cheaper =
                    |to: Point| [from, to].contains(&cell) || old(cell).is_infinite() && near.meets(Area::of(to));
                steps.extend(grid.steps(from).filter(|&step| is_cheaper(from.moved(step, 1))).map(|step| (from, step)));
            }
        }
        if !cheaper.is_empty() {
            let mut is_rounded = false;
            grid.scratch.lend(|scratch| {
                let wave = scratch.field.get_or_insert_default();
                (0..LANES).for_each(|lane| is_rounded |= self.lower(grid, wave, lane, &steps));
            });
            self.rounding = if is_rounded { self.quantum } else { self.rounding };
            self.costs = Arc::clone(grid.slot_costs());
        }
        self
    }

    /// Spreads what `steps` offer to one lane, for as far as that may be less than it has. Tells whether it has rounded.
    fn lower(&mut self, grid: &Grid, wave: &mut Wave, lane: usize, steps: &[(Point, Direction)]) -> bool {
        let is_backward = self.asymmetry.is_none() && lane % 2 == 1;
        let flip = if is_backward { u16::MAX } else { 0 };
        let tariff = Tariff::new(grid, is_backward, grid.movement().diagonal());
        let Self { quantum, rounding, .. } = *self;
        let known = |slot: u32| f64::from(self.rows[slot as usize].0[lane] ^ flip) * quantum;
        let may_be_less = |slot: u32, cost: f64| cost < (known(slot) + rounding).min(MOST_QUANTA * quantum);
        let offers = steps.iter().map(|&(from, step)| {
            let to = from.moved(step, 1);
            (grid.slots.of(to), known(grid.slots.of(from)) + tariff.price(step, grid.cost_at(from), grid.cost_at(to)))
        });
        let offers = Vec::from_iter(offers.filter(|&(slot, cost)| may_be_less(slot, cost)));
        let Some(floor) = offers.iter().map(|offer| offer.1).reduce(f64::min) else { return false };
        wave.begin(grid, Course { tariff, floor, bucket_width: grid.flood_bucket_width() });
        for (slot, cost) in offers {
            if cost < wave.cost(slot) {
                wave.add_source(slot, cost, cost);
            }
        }
        wave.flood_while(grid, &mut Meter::new(&Limits::none()), may_be_less).expect("nothing limits it");
        let mut is_rounded = false;
        wave.each_reached(|slot, cost| {
            let own = &mut self.rows[slot as usize].0[lane];
            if cost / quantum < f64::from(*own ^ flip) {
                *own = (cost / quantum) as u16 ^ flip;
                is_rounded |= (cost / quantum).fract() != 0.0;
            }
        });
        is_rounded
    }
}

/// A power of two, at which few costs pass the most that a lane holds. A few cells may be far dearer than the rest.
fn quantum_for(wave: &Wave, slots: Slots) -> f64 {
    let sample = (0..slots.count() as u32).step_by((slots.count() / 4096) | 1).map(|slot| wave.cost(slot));
    let mut costs = Vec::from_iter(sample.filter(|cost| cost.is_finite()));
    costs.sort_unstable_by(f64::total_cmp);
    let radius = costs.get(costs.len() * 9 / 10).copied().unwrap_or(0.0);
    (2.0 * radius / MOST_QUANTA).max(1e-200).log2().ceil().exp2()
}

/// The landmark of each lane. On a map that leaves sectors empty, the lanes to spare give the other direction.
fn landmarks_of_lanes(grid: &Grid) -> Vec<Point> {
    let found = rim(grid, LANES, 1);
    let lanes = LANES.min(2 * found.len());
    (0..lanes).map(|lane| found[lane * found.len() / lanes]).collect()
}

/// The landmarks as one query sees them.
pub struct Bearings<'a> {
    landmarks: &'a RimLandmarks,
    costs: &'a Numbers,
    stride: u32,
    start: (Row, f64),
    /// Over the goals: the least and the greatest of each lane, and the least cost.
    goals: (Row, Row, f64),
}

impl<'a> Bearings<'a> {
    /// `None` unless they bound the path by much more than they round.
    pub fn new(landmarks: &'a RimLandmarks, grid: &'a Grid, start: Point, goals: &[Point]) -> Option<Self> {
        let row = |cell: Point| landmarks.rows[grid.slots.of(cell) as usize];
        let each =
            |a: Row, b: Row, pick: fn(u16, u16) -> u16| Row(std::array::from_fn(|lane| pick(a.0[lane], b.0[lane])));
        let goals = goals.iter().map(|&goal| (row(goal), row(goal), grid.cost_at(goal)));
        let goals = goals.reduce(|a, b| (each(a.0, b.0, u16::min), each(a.1, b.1, u16::max), a.2.min(b.2)))?;
        let bearings = Self {
            landmarks,
            costs: grid.slot_costs(),
            stride: grid.slots.stride,
            start: (row(start), grid.cost_at(start)),
            goals,
        };
        let bound = bearings.bounds_of(grid.slots.of(start))[0];
        (bound > 16.0 * landmarks.quantum).then_some(bearings)
    }
}

impl RimLandmarks {
    /// No path between cells with these rows costs less.
    #[inline(always)]
    fn bound(&self, from: &Row, to: &Row) -> f64 {
        let mut rise = 0;
        for lane in 0..LANES {
            rise = to.0[lane].saturating_sub(from.0[lane]).max(rise);
        }
        f64::from(rise) * self.quantum - self.rounding
    }
}

/// The bounds of a batch. The compiler makes vectors of the lanes.
struct Bounding<'a>(&'a Bearings<'a>, &'a [u32], &'a mut [[f64; 2]]);

impl Kernel for Bounding<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self(Bearings { landmarks, costs, start, goals, stride }, slots, bounds) = self;
        let greater = |a: f64, b: f64| if a > b { a } else { b };
        for (&slot, bounds) in slots.iter().zip(bounds) {
            let row = &landmarks.rows[slot as usize];
            // These are next, if the cell is expanded.
            for next in [slot - 1, slot + 1, slot - stride, slot + stride] {
                prefetch(&landmarks.rows[next as usize]);
            }
            let mut to_goal = landmarks.bound(row, &goals.0);
            let mut from_start = landmarks.bound(&start.0, row);
            if let Some(share) = landmarks.asymmetry {
                let own = costs.get(slot as usize);
                to_goal = greater(to_goal, landmarks.bound(&goals.1, row) + share * (goals.2 - own));
                from_start = greater(from_start, landmarks.bound(row, &start.0) + share * (own - start.1));
            }
            *bounds = [greater(to_goal, 0.0), greater(from_start, 0.0)];
        }
    }
}

impl Guide for Bearings<'_> {
    fn bounds(&self, slots: &[u32], bounds: &mut [[f64; 2]]) {
        self.landmarks.isa.run(Bounding(self, slots, bounds));
    }

    fn slack(&self) -> f64 {
        self.landmarks.rounding
    }

    fn bucket_width(&self) -> f64 {
        1.0 / 16.0
    }
}
