//! Theta*: A* over the corners of the cells, where a node may take its parent's parent if that is in sight.
//!
//! Daniel, Nash, Koenig and Felner (2010), "Theta*: any-angle path planning on grids".

use foldhash::HashMap;

use super::quadrant::Meeting;
use super::taut::Numbering;
use super::{Ends, PlanePoint, Polyline, ShowLine};
use crate::grid::{Direction, Grid, Outcome, Point};
use crate::routing::{AStar, Meter, NO_NODE, NoPath};

pub fn answer(
    grid: &Grid,
    astar: &mut AStar,
    ends: &Ends,
    meter: &mut Meter<'_>,
    show: ShowLine<'_>,
) -> Outcome<Polyline> {
    let numbering = Numbering::new(grid, None, ends.start);
    let found = search(grid, astar, numbering, ends, meter, show);
    let path = |(last, goal)| numbering.polyline(grid, astar.path_to(last), Some(goal));
    let partial = || Some(numbering.polyline(grid, astar.partial()?, None));
    meter.answer(("theta", "euclidean"), found.map(path).map(Polyline::priced), partial)
}

/// Those that a path may pass. Two free neighbours always share two of them.
fn corners_of(grid: &Grid, cell: Point) -> impl Iterator<Item = PlanePoint> {
    let corners = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| PlanePoint::corner((cell.x + dx, cell.y + dy)));
    corners.into_iter().filter(|&corner| !Meeting::at(grid, corner).is_pinched())
}

/// Gives the last node before the goal, and that goal.
fn search(
    grid: &Grid,
    astar: &mut AStar,
    numbering: Numbering<'_>,
    ends: &Ends,
    meter: &mut Meter<'_>,
    mut show: ShowLine<'_>,
) -> Result<(u32, PlanePoint), NoPath> {
    let (first, start) = numbering.start;
    // One node stands for all goals, and the corners of their cells lead to it.
    let finish = first + 1;
    astar.begin_within(meter, finish as usize + 1)?;
    let mut goals_at = HashMap::<u32, Vec<PlanePoint>>::default();
    for &goal in &ends.goals {
        let nodes = corners_of(grid, goal.cell()).map(|corner| numbering.number(corner));
        nodes.chain((goal == start).then_some(first)).for_each(|node| goals_at.entry(node).or_default().push(goal));
    }
    let mut reached_goal = start;
    let rate = grid.least_cost();
    astar.enqueue(first, NO_NODE, 0.0, rate * ends.distance_to_goal(start));
    let to_finish = |node| if node == finish { 0.0 } else { f64::INFINITY };
    astar.search(meter, f64::INFINITY, to_finish, |astar, node, g| {
        let here = numbering.point(node);
        let parent = astar.trail(node).nth(1).unwrap_or(node);
        let before = numbering.point(parent);
        let g_before = astar.cost(parent);
        show.iter_mut().for_each(|show| show(before, here, true));
        let mut count = 0;
        let mut reach = |next: u32, there: PlanePoint| {
            count += 1;
            if !astar.is_better(next, g_before + rate * before.distance(there)) {
                return;
            }
            let by_step = (node, g + grid.price_of_line(here, there));
            let by_line = grid.has_line_of_sight(before, there).then(|| g_before + grid.price_of_line(before, there));
            // Among equal costs the line is never longer, whatever rounding says.
            let by_line = by_line.filter(|&cost| !grid.is_weighted() || cost <= by_step.1);
            let (from, cost) = by_line.map_or(by_step, |cost| (parent, cost));
            astar.reach(next, from, cost, || {
                show.iter_mut().for_each(|show| show(numbering.point(from), there, false));
                reached_goal = if next == finish { there } else { reached_goal };
                rate * ends.distance_to_goal(there)
            });
        };
        goals_at.get(&node).into_iter().flatten().for_each(|&goal| reach(finish, goal));
        if node == first && (start.is_centre() || Meeting::at(grid, start).is_pinched()) {
            corners_of(grid, start.cell()).for_each(|corner| reach(numbering.number(corner), corner));
        } else {
            let steps = Direction::ALL.into_iter().map(|step| PlanePoint::corner(here.cell().moved(step, 1)));
            let is_open =
                |&next: &PlanePoint| grid.has_line_of_sight(here, next) && !Meeting::at(grid, next).is_pinched();
            let own = (node == first).then_some(here);
            own.into_iter().chain(steps.filter(is_open)).for_each(|next| reach(numbering.number(next), next));
        }
        count
    })?;
    Ok((astar.trail(finish).nth(1).unwrap_or(first), reached_goal))
}
