//! A* over jump points that are found as it goes.

use super::open::OpenList;
use super::turns::FROM_NOWHERE;
use super::{Scanner, Spread, Trail};
use crate::grid::heuristic::GoalSet;
use crate::grid::{Corners, Grid, Movement, Point};
use crate::routing::{Meter, NO_NODE, NoPath};

/// A cell, with a bit for each step to take from it. The two share eight bytes.
#[derive(Clone, Copy)]
pub struct Place(u64);

impl Place {
    #[inline(always)]
    fn new(cell: Point, steps: u8) -> Self {
        Self(u64::from(cell.x) << 36 | u64::from(cell.y) << 8 | u64::from(steps))
    }

    #[inline(always)]
    pub fn cell(self) -> Point {
        Point::new((self.0 >> 36) as u32, (self.0 >> 8) as u32 & ((1 << 28) - 1))
    }
}

pub fn search(
    grid: &Grid,
    open: &mut OpenList<Place>,
    meter: &mut Meter<'_>,
    start: Point,
    goal_set: &GoalSet<'_>,
    goal_spread: Option<Spread<'_>>,
) -> Result<Trail, NoPath> {
    const USUAL: Movement = Movement::Eight(Corners::Never);
    if let Some(spread) = goal_spread {
        let movement = grid.movement();
        let estimate = |cell| goal_set.span(movement, cell).max(spread.distance_from(grid.slots.of(cell)));
        return run(grid, movement, open, meter, start, &goal_set.goals, estimate);
    }
    // With the rule a constant, each of these compiles to a loop of its own.
    match (grid.movement(), &goal_set.goals[..]) {
        (Movement::Four, &[goal]) => {
            run(grid, Movement::Four, open, meter, start, &[goal], |cell| Movement::Four.span(cell.gap(goal)))
        }
        (USUAL, &[goal]) => run(grid, USUAL, open, meter, start, &[goal], |cell| USUAL.span(cell.gap(goal))),
        (movement, goals) => run(grid, movement, open, meter, start, goals, |cell| goal_set.span(movement, cell)),
    }
}

#[inline(always)]
fn run(
    grid: &Grid,
    movement: Movement,
    open: &mut OpenList<Place>,
    meter: &mut Meter<'_>,
    start: Point,
    goals: &[Point],
    estimate: impl Fn(Point) -> u64,
) -> Result<Trail, NoPath> {
    let scanner = grid.scanner.get_or_init(|| Scanner::new(grid));
    if !open.goes_on {
        open.begin(grid, meter, grid.cells(), estimate(start))?;
        open.improves(grid.index(start), 0);
        open.push(Place::new(start, scanner.steps(grid, start, FROM_NOWHERE)), NO_NODE, 0, 0);
    }
    if goals.contains(&start) {
        return Ok(Trail { last: 0, goal: None });
    }
    while let Some((id, node)) = open.pop(|place| grid.index(place.cell())) {
        let from = node.place.cell();
        if open.to_beat != u64::MAX && node.g + estimate(from) >= open.to_beat {
            continue;
        }
        open.expand(id, grid, meter)?;
        let swept = scanner.scan(
            grid,
            movement,
            from,
            node.place.0 as u8,
            #[inline(always)]
            |cell, length, arrival| {
                let g = node.g + length;
                meter.stats.generated += 1;
                if open.improves(grid.index(cell), g) {
                    open.push(Place::new(cell, scanner.steps(grid, cell, arrival as u8)), id, g, estimate(cell));
                }
            },
        );
        for &goal in goals {
            if swept.passes(grid, movement, from, goal)
                && let cost = node.g + movement.span(from.gap(goal))
                && cost < open.to_beat
            {
                open.best = Ok(Trail { last: id, goal: Some(goal) });
                open.to_beat = cost;
            }
        }
    }
    open.best
}
