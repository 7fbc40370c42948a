//! Lower bounds on the way from a cell to the goals, and from the start to it.

use super::landmarks::Bearings;
use crate::grid::heuristic::GoalSet;
use crate::grid::jump::Spread;
use crate::grid::movement::as_length;
use crate::grid::{Grid, Movement, Point};
use crate::routing::{Landmarks, Target};

/// It is asked about a batch at a time, so that the loads of one cell need not wait for those of another.
pub trait Guide {
    /// For each slot: no path to a goal costs less, and none from the start.
    fn bounds(&self, slots: &[u32], bounds: &mut [[f64; 2]]);

    /// By how much half the difference of those may fall along a path, beyond the path's cost.
    fn slack(&self) -> f64;

    /// As a share of a usual step's cost. A sharper guide leaves smaller differences between keys.
    fn bucket_width(&self) -> f64;

    fn bounds_of(&self, slot: u32) -> [f64; 2] {
        let mut bounds = [[0.0; 2]];
        self.bounds(&[slot], &mut bounds);
        bounds[0]
    }
}

/// Distances across open ground, at the least cost.
pub struct OpenGround<'a> {
    pub grid: &'a Grid,
    pub start: Point,
    pub goal_set: &'a GoalSet<'a>,
}

impl OpenGround<'_> {
    #[inline(always)]
    fn each(&self, slots: &[u32], bounds: &mut [[f64; 2]], movement: Movement, to_goal: impl Fn(Point) -> u64) {
        let layout = self.grid.slots;
        let start = self.start;
        let unit = as_length(1) * self.grid.least_cost();
        for (&slot, bounds) in slots.iter().zip(bounds) {
            let cell = layout.cell(slot);
            bounds[0] = to_goal(cell) as i64 as f64 * unit;
            bounds[1] = movement.between(start, cell) as i64 as f64 * unit;
        }
    }
}

impl Guide for OpenGround<'_> {
    fn bounds(&self, slots: &[u32], bounds: &mut [[f64; 2]]) {
        let eight = Movement::default();
        // With the rule a constant, each of these compiles to a loop of its own.
        match (self.grid.movement(), &self.goal_set.goals[..]) {
            (Movement::Four, &[goal]) => {
                self.each(slots, bounds, Movement::Four, |cell| Movement::Four.between(cell, goal))
            }
            (Movement::Eight(_), &[goal]) => self.each(slots, bounds, eight, |cell| eight.between(cell, goal)),
            (movement, _) => self.each(slots, bounds, movement, |cell| self.goal_set.span(movement, cell)),
        }
    }

    fn slack(&self) -> f64 {
        0.0
    }

    fn bucket_width(&self) -> f64 {
        1.0 / 4.0
    }
}

/// The landmarks that the grid has for the query, unless open ground bounds its path as well.
pub fn of_landmarks<'a>(open_ground: &'a OpenGround<'a>) -> Option<Box<dyn Guide + 'a>> {
    let OpenGround { grid, start, goal_set } = *open_ground;
    let goals = &goal_set.goals;
    let guide: Box<dyn Guide> = if let Some(landmarks) = grid.rim_landmarks() {
        Box::new(Bearings::new(landmarks, grid, start, goals)?)
    } else if let Some(landmarks) = grid.spare_landmarks() {
        let goals = landmarks.target(goals.iter().map(|&goal| (grid.index(goal), 0.0)));
        Box::new(PlainLandmarks { grid, landmarks, targets: [goals, landmarks.source(grid.index(start))] })
    } else {
        let landmarks = grid.cell_landmarks()?;
        Box::new(AmongWalls { open_ground, spreads: [goals, &[start][..]].map(|ends| landmarks.spread_of(grid, ends)) })
    };
    let bound = |guide: &dyn Guide| guide.bounds_of(grid.slots.of(start))[0];
    (bound(&*guide) > bound(open_ground)).then_some(guide)
}

/// Distances round the walls, at the least cost: for a map that was prepared before it had costs.
struct AmongWalls<'a> {
    open_ground: &'a OpenGround<'a>,
    /// Of the goals, and of the start.
    spreads: [Spread<'a>; 2],
}

impl Guide for AmongWalls<'_> {
    fn bounds(&self, slots: &[u32], bounds: &mut [[f64; 2]]) {
        let unit = as_length(1) * self.open_ground.grid.least_cost();
        self.open_ground.bounds(slots, bounds);
        for (&slot, bounds) in slots.iter().zip(bounds) {
            for (bound, spread) in bounds.iter_mut().zip(&self.spreads) {
                *bound = bound.max(spread.distance_from(slot) as i64 as f64 * unit);
            }
        }
    }

    fn slack(&self) -> f64 {
        0.0
    }

    fn bucket_width(&self) -> f64 {
        self.open_ground.bucket_width()
    }
}

/// The landmarks of the general algorithms. They are fewer than those on the rim, but suit any costs.
struct PlainLandmarks<'a> {
    grid: &'a Grid,
    landmarks: &'a Landmarks,
    /// The goals, and the start.
    targets: [Target; 2],
}

impl Guide for PlainLandmarks<'_> {
    fn bounds(&self, slots: &[u32], bounds: &mut [[f64; 2]]) {
        for (&slot, bounds) in slots.iter().zip(bounds) {
            let node = self.grid.index(self.grid.slots.cell(slot));
            *bounds = self.targets.each_ref().map(|target| self.landmarks.estimate(node, target));
        }
    }

    fn slack(&self) -> f64 {
        0.0
    }

    fn bucket_width(&self) -> f64 {
        1.0 / 16.0
    }
}
