//! A* from cell to cell, which suits any costs.

use super::heuristic::Aim;
use super::movement::Directions;
use super::solve::Show;
use super::{Direction, Grid, Outcome, Path, Point};
use crate::routing::{Ending, Explorer, Meter, NO_NODE, Network};

impl Network for Grid {
    fn node_count(&self) -> usize {
        self.cells()
    }

    fn is_symmetric(&self) -> bool {
        !self.is_weighted()
    }

    #[inline(always)]
    fn arcs(&self, node: u32, is_backward: bool, mut visit: impl FnMut(u32, f64)) {
        let cell = self.point(node);
        if self.is_free(cell) {
            for step in self.steps(cell) {
                let next = self.index(cell.moved(step, 1));
                visit(next, step.length() * self.cost_at(if is_backward { node } else { next }));
            }
        }
    }
}

pub fn answer(
    grid: &Grid,
    explorer: &mut Explorer,
    meter: &mut Meter<'_>,
    start: Point,
    aim: &Aim<'_>,
    show: Show<'_>,
) -> Outcome<Path> {
    let goal = search(grid, explorer, meter, start, aim);
    if let Some(show) = show {
        explorer.reached().for_each(|(node, is_expanded)| show(grid.point(node), is_expanded));
    }
    let path = |nodes: Vec<u32>| Path::through(grid, nodes.into_iter().map(|node| grid.point(node)).collect());
    meter.answer(("astar", aim.name()), goal.map(|goal| path(explorer.path_to(goal)).priced()), || {
        explorer.partial().map(path)
    })
}

/// Gives the goal that is cheapest to reach.
fn search(
    grid: &Grid,
    explorer: &mut Explorer,
    meter: &mut Meter<'_>,
    start: Point,
    aim: &Aim<'_>,
) -> Result<u32, Ending> {
    explorer.begin_within(meter, grid.cells())?;
    let mut goals = Vec::from_iter(aim.goals.iter().map(|&goal| grid.index(goal)));
    goals.sort_unstable();
    let estimate = |cell: Point| aim.estimate(cell);
    explorer.enqueue(grid.index(start), NO_NODE, 0.0, if grid.is_free(start) { estimate(start) } else { 0.0 });
    let to_finish = |node: u32| if goals.binary_search(&node).is_ok() { 0.0 } else { f64::INFINITY };
    let (goal, _) = explorer.search(meter, f64::INFINITY, to_finish, |explorer, node, g| {
        let cell = grid.point(node);
        let (steps, mut better) = (grid.steps(cell), 0);
        let through = |step: Direction| {
            let next = grid.index(cell.moved(step, 1));
            (next, g + step.length() * grid.cost_at(next))
        };
        // Which steps are better is hard to predict, so they are picked out without a branch.
        for step in steps {
            let (next, g) = through(step);
            better |= u8::from(explorer.is_better(next, g)) << step as u8;
        }
        for step in Directions(better) {
            let (next, g) = through(step);
            explorer.enqueue(next, node, g, estimate(cell.moved(step, 1)));
        }
        steps.0.count_ones() as usize
    })?;
    Ok(goal)
}
