//! A* over jump points that are found as it goes.

use super::open::OpenList;
use super::scanner::Swept;
use super::turns::FROM_NOWHERE;
use super::{Scanner, Spread, Trail};
use crate::grid::heuristic::GoalSet;
use crate::grid::{Corners, Grid, Movement, Point};
use crate::routing::{Meter, NO_NODE, NoPath};

/// A cell and the steps to take from it, as a source of [`Jumps`] writes them.
#[derive(Clone, Copy)]
pub struct Place(pub u64);

/// Where a search gets its successors.
pub trait Jumps {
    fn place(&mut self, grid: &Grid, cell: Point, steps: u8) -> Place;

    fn cell(&self, place: Place) -> Point;

    /// A small number that the places of one cell share.
    fn slot(&self, grid: &Grid, place: Place) -> u32;

    /// Passes each jump's slot, cell and length, and a way to get its place. The rule is the grid's.
    fn expand(
        &mut self,
        map: (&Grid, &Scanner, Movement),
        place: Place,
        reach: impl FnMut(u32, Point, u64, &dyn Fn() -> Place),
    ) -> Swept;
}

/// Scans for each jump anew. A place is x, y and a bit for each step.
pub struct Scanning;

impl Jumps for Scanning {
    #[inline(always)]
    fn place(&mut self, _: &Grid, cell: Point, steps: u8) -> Place {
        Place(u64::from(cell.x) << 36 | u64::from(cell.y) << 8 | u64::from(steps))
    }

    #[inline(always)]
    fn cell(&self, place: Place) -> Point {
        Point::new((place.0 >> 36) as u32, (place.0 >> 8) as u32 & ((1 << 28) - 1))
    }

    #[inline(always)]
    fn slot(&self, grid: &Grid, place: Place) -> u32 {
        grid.index(self.cell(place))
    }

    #[inline(always)]
    fn expand(
        &mut self,
        (grid, scanner, movement): (&Grid, &Scanner, Movement),
        place: Place,
        mut reach: impl FnMut(u32, Point, u64, &dyn Fn() -> Place),
    ) -> Swept {
        scanner.scan(
            grid,
            movement,
            self.cell(place),
            place.0 as u8,
            #[inline(always)]
            |cell, length, arrival| {
                reach(grid.index(cell), cell, length, &|| {
                    Self.place(grid, cell, scanner.steps(grid, cell, arrival as u8))
                });
            },
        )
    }
}

pub fn search(
    grid: &Grid,
    memory: (&mut OpenList<Place>, &mut impl Jumps),
    meter: &mut Meter<'_>,
    start: Point,
    goal_set: &GoalSet<'_>,
    goal_spread: Option<Spread<'_>>,
) -> Result<Trail, NoPath> {
    const USUAL: Movement = Movement::Eight(Corners::Never);
    if let Some(spread) = goal_spread {
        let movement = grid.movement();
        let estimate = |cell| goal_set.span(movement, cell).max(spread.distance_from(grid.slots.of(cell)));
        return run(grid, movement, memory, meter, start, &goal_set.goals, estimate);
    }
    // With the rule a constant, each of these compiles to a loop of its own.
    match (grid.movement(), &goal_set.goals[..]) {
        (Movement::Four, &[goal]) => {
            run(grid, Movement::Four, memory, meter, start, &[goal], |cell| Movement::Four.span(cell.gap(goal)))
        }
        (USUAL, &[goal]) => run(grid, USUAL, memory, meter, start, &[goal], |cell| USUAL.span(cell.gap(goal))),
        (movement, goals) => run(grid, movement, memory, meter, start, goals, |cell| goal_set.span(movement, cell)),
    }
}

#[inline(always)]
fn run(
    grid: &Grid,
    movement: Movement,
    (open, jumps): (&mut OpenList<Place>, &mut impl Jumps),
    meter: &mut Meter<'_>,
    start: Point,
    goals: &[Point],
    estimate: impl Fn(Point) -> u64,
) -> Result<Trail, NoPath> {
    let scanner = grid.scanner.get_or_init(|| Scanner::new(grid));
    if !open.goes_on {
        open.begin(grid, meter, grid.cells(), estimate(start))?;
        let place = jumps.place(grid, start, scanner.steps(grid, start, FROM_NOWHERE));
        open.improves(jumps.slot(grid, place), 0);
        open.push(place, NO_NODE, 0, 0);
    }
    if goals.contains(&start) {
        return Ok(Trail { last: 0, goal: None });
    }
    while let Some((id, node)) = open.pop(|place| jumps.slot(grid, place)) {
        let from = jumps.cell(node.place);
        if open.to_beat != u64::MAX && node.g + estimate(from) >= open.to_beat {
            continue;
        }
        open.expand(id, grid, meter)?;
        let swept = jumps.expand(
            (grid, scanner, movement),
            node.place,
            #[inline(always)]
            |slot, cell, length, place| {
                let g = node.g + length;
                meter.stats.generated += 1;
                if open.improves(slot, g) {
                    open.push(place(), id, g, estimate(cell));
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
