//! Estimates of the cost to the nearest goal.

use std::borrow::Cow;

use super::movement::as_length;
use super::{Grid, GridProblem, Movement, Point, StepCost};
use crate::routing::{Landmarks, Network, Target};
use crate::search::{Claim, Heuristic};

/// The heuristics for grids. Each distance is scaled by the least cost of any cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HeuristicKind {
    /// Always 0.
    Zero,
    /// Columns plus rows: exact on open ground with four directions, and too high with eight.
    Manhattan,
    /// The straight line.
    Euclidean,
    /// Diagonal steps, then straight ones: exact on open ground with eight directions.
    Octile,
    /// The greater of columns and rows.
    Chebyshev,
    /// ALT: from true distances to a few landmark cells, and never less than the distance on open ground. The first
    /// use on a grid runs Dijkstra's algorithm 17 times, and takes 64 bytes a cell.
    Landmarks,
    /// The fewest steps on open ground among hexagons. Among squares it is [`HeuristicKind::Chebyshev`].
    Hex,
}

impl HeuristicKind {
    /// Every kind.
    pub const ALL: &[Self] =
        &[Self::Zero, Self::Manhattan, Self::Euclidean, Self::Octile, Self::Chebyshev, Self::Landmarks, Self::Hex];

    /// Its name in formulas.
    pub fn name(self) -> &'static str {
        ["zero", "manhattan", "euclidean", "octile", "chebyshev", "landmarks", "hex"][self as usize]
    }

    /// The one that is exact on open ground.
    pub fn natural(movement: Movement) -> Self {
        match movement {
            Movement::Four => Self::Manhattan,
            Movement::Eight(_) => Self::Octile,
            Movement::Hex(_) => Self::Hex,
        }
    }

    /// What is proved of it under `movement`.
    pub fn claim(self, movement: Movement) -> Claim {
        match (self, movement) {
            (Self::Manhattan, Movement::Eight(_) | Movement::Hex(_)) | (Self::Octile, Movement::Hex(_)) => {
                Claim::Unknown
            }
            _ => Claim::Consistent,
        }
    }
}

/// A heuristic for one [`GridProblem`].
#[derive(Clone)]
pub struct GridHeuristic<'a> {
    kind: HeuristicKind,
    goal_set: GoalSet<'a>,
}

impl<'a> GridHeuristic<'a> {
    /// Toward the nearest of the problem's goals.
    pub fn new(kind: HeuristicKind, problem: &GridProblem<'a>) -> Self {
        let landmarks = (kind == HeuristicKind::Landmarks).then(|| problem.grid.landmarks());
        Self { kind, goal_set: GoalSet::new(problem.grid, problem.goals.clone().into(), landmarks) }
    }

    /// From the problem's start, for the backward half of a bidirectional search.
    pub fn backward(kind: HeuristicKind, problem: &GridProblem<'a>) -> Self {
        let grid = problem.grid;
        let start = problem.start;
        // Landmarks have no distances for a wall, and store only one direction where costs depend on it.
        let is_usable = kind == HeuristicKind::Landmarks && grid.is_free(start) && grid.is_symmetric();
        Self { kind, goal_set: GoalSet::new(grid, vec![start].into(), is_usable.then(|| grid.landmarks())) }
    }

    /// The estimate for `cell`. It is infinite if there is no goal, or if the landmarks prove that none can be reached.
    #[inline]
    pub fn value(&self, cell: Point) -> f64 {
        let goal_set = &self.goal_set;
        let grid = self.goal_set.grid;
        // The goals are in order of x, and no distance is less than the gap in x.
        let least = |distance: fn((u32, u32)) -> f64| {
            let (left, right) = goal_set.goals.split_at(goal_set.goals.partition_point(|goal| goal.x < cell.x));
            let nearer = |best: f64, &goal: &Point| {
                let gap = cell.gap(goal);
                if f64::from(gap.0) < best { Ok(best.min(distance(gap))) } else { Err(best) }
            };
            let (Ok(best) | Err(best)) = right.iter().try_fold(f64::INFINITY, nearer);
            let (Ok(best) | Err(best)) = left.iter().rev().try_fold(best, nearer);
            best * grid.least_cost()
        };
        if let (Movement::Hex(layout), HeuristicKind::Hex | HeuristicKind::Euclidean) = (grid.movement(), self.kind) {
            let distance = |&goal: &Point| match self.kind {
                HeuristicKind::Hex => layout.distance(cell, goal).into(),
                _ => (layout.square_distance(cell, goal) as f64).sqrt() / 2.0,
            };
            let least = goal_set.goals.iter().map(distance).reduce(f64::min);
            return least.map_or(f64::INFINITY, |least| least * grid.least_cost());
        }
        match self.kind {
            HeuristicKind::Zero => 0.0,
            HeuristicKind::Manhattan => least(|(dx, dy)| f64::from(dx) + f64::from(dy)),
            HeuristicKind::Euclidean => least(|(dx, dy)| (f64::from(dx).powi(2) + f64::from(dy).powi(2)).sqrt()),
            HeuristicKind::Octile => least(|gap| as_length(Movement::default().span(gap))),
            HeuristicKind::Chebyshev | HeuristicKind::Hex => least(|(dx, dy)| dx.max(dy).into()),
            HeuristicKind::Landmarks if grid.is_free(cell) => goal_set.estimate(cell),
            HeuristicKind::Landmarks => 0.0,
        }
    }
}

impl Heuristic<Point, f64> for GridHeuristic<'_> {
    #[inline]
    fn estimate(&self, cell: &Point) -> Option<f64> {
        Some(self.value(*cell))
    }

    fn claim(&self) -> Claim {
        self.kind.claim(self.goal_set.grid.movement())
    }
}

impl std::fmt::Debug for GridHeuristic<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("GridHeuristic").field(&self.kind).finish()
    }
}

/// Some goals, and the best estimate of the way to them that is quick to work out.
#[derive(Clone)]
pub(super) struct GoalSet<'a> {
    grid: &'a Grid,
    pub goals: Cow<'a, [Point]>,
    /// The corners of the box around the goals. It stands in for them unless they are few.
    bounds: [Point; 2],
    landmarks: Option<(&'a Landmarks, Target)>,
}

impl<'a> GoalSet<'a> {
    const FEW_GOALS: std::ops::RangeInclusive<usize> = 2..=16;

    #[inline]
    pub fn new(grid: &'a Grid, goals: Cow<'a, [Point]>, landmarks: Option<&'a Landmarks>) -> Self {
        let corner = |pick: fn(u32, u32) -> u32| {
            goals.iter().copied().reduce(|a, b| Point::new(pick(a.x, b.x), pick(a.y, b.y))).unwrap_or_default()
        };
        let nodes = goals.iter().map(|&goal| (grid.index(goal), 0.0));
        let landmarks = landmarks.map(|landmarks| (landmarks, landmarks.target(nodes)));
        Self { grid, bounds: [corner(u32::min), corner(u32::max)], landmarks, goals }
    }

    pub fn name(&self) -> &'static str {
        if self.landmarks.is_some() { HeuristicKind::Landmarks } else { HeuristicKind::natural(self.grid.movement()) }
            .name()
    }

    /// The length of the way across open ground, or less. `movement` is the grid's.
    #[inline(always)]
    pub fn span(&self, movement: Movement, cell: Point) -> u64 {
        let [least, most] = self.bounds;
        let gap = || cell.gap(Point::new(cell.x.max(least.x).min(most.x), cell.y.max(least.y).min(most.y)));
        let is_hex = matches!(movement, Movement::Hex(_));
        if Self::FEW_GOALS.contains(&self.goals.len()) || is_hex && self.goals.len() == 1 {
            self.goals.iter().map(|&goal| movement.between(cell, goal)).fold(u64::MAX, u64::min)
        } else if is_hex {
            movement.span((gap().0.max(gap().1), 0))
        } else {
            movement.span(gap())
        }
    }

    /// It is consistent. `cell` must be free.
    #[inline(always)]
    pub fn estimate(&self, cell: Point) -> f64 {
        let open = as_length(self.span(self.grid.movement(), cell)) * self.grid.least_cost();
        match &self.landmarks {
            Some((landmarks, target)) => open.max(landmarks.estimate(self.grid.index(cell), target)),
            None => open,
        }
    }
}

impl Network for Grid {
    fn node_count(&self) -> usize {
        self.cells()
    }

    fn is_symmetric(&self) -> bool {
        !self.is_weighted() || self.step_cost() == StepCost::Mean
    }

    #[inline(always)]
    fn arcs(&self, node: u32, is_backward: bool, mut visit: impl FnMut(u32, f64)) {
        let cell = self.point(node);
        if self.is_free(cell) {
            for step in self.steps(cell) {
                let next = cell.moved(step, 1);
                visit(
                    self.index(next),
                    if is_backward { self.price(next, step.opposite()) } else { self.price(cell, step) },
                );
            }
        }
    }
}
