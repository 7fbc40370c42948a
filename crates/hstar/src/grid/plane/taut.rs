//! A* from corner to corner, along taut paths only. Edges come from the prepared graph, or are found as it goes.

use foldhash::HashMap;

use super::graph::CornerGraph;
use super::tangents::{Bend, Scan};
use super::{Ends, PlanePoint, Polyline, ShowLine};
use crate::grid::{Grid, Outcome};
use crate::routing::{AStar, Meter, NO_NODE, NoPath};

/// The working memory of a query. Lengths are in cells.
#[derive(Default)]
pub struct TautSearch {
    pub astar: AStar,
    scan: Scan,
    /// For each node that sees a goal: the length to the nearest such, and that goal.
    last_lines: HashMap<u32, (f64, PlanePoint)>,
}

/// The numbers of the corners, and after them that of the start.
#[derive(Clone, Copy)]
pub struct Numbering<'a> {
    graph: Option<&'a CornerGraph>,
    stride: u32,
    pub start: (u32, PlanePoint),
}

impl<'a> Numbering<'a> {
    /// Without a graph, each corner of each cell has a number.
    pub fn new(grid: &Grid, graph: Option<&'a CornerGraph>, start: PlanePoint) -> Self {
        let stride = grid.width() + 1;
        let count = graph.map_or(stride * (grid.height() + 1), |graph| graph.corners.count() as u32);
        Self { graph, stride, start: (count, start) }
    }

    #[inline(always)]
    pub fn number(self, corner: PlanePoint) -> u32 {
        self.graph.map_or(corner.cell().y * self.stride + corner.cell().x, |graph| graph.corners.number(corner))
    }

    #[inline(always)]
    pub fn point(self, number: u32) -> PlanePoint {
        match self.graph {
            _ if number == self.start.0 => self.start.1,
            Some(graph) => graph.corners.point(number),
            None => PlanePoint::corner((number % self.stride, number / self.stride)),
        }
    }

    /// Through these nodes, and perhaps on to a goal.
    pub fn polyline(self, grid: &Grid, nodes: Vec<u32>, goal: Option<PlanePoint>) -> Polyline {
        let points = nodes.into_iter().map(|node| self.point(node)).chain(goal);
        Polyline::new(points.collect(), |from, to| grid.price_of_line(from, to))
    }
}

impl TautSearch {
    /// The free cells must all cost the same.
    pub fn answer(&mut self, grid: &Grid, ends: &Ends, meter: &mut Meter<'_>, show: ShowLine<'_>) -> Outcome<Polyline> {
        let graph = grid.corner_graph();
        let numbering = Numbering::new(grid, graph, ends.start);
        let found = self.search(grid, numbering, ends, meter, show);
        let path = |last: u32| numbering.polyline(grid, self.astar.path_to(last), Some(self.last_lines[&last].1));
        let partial = || Some(numbering.polyline(grid, self.astar.partial()?, None));
        let heuristic = if graph.is_some() { "landmarks" } else { "euclidean" };
        meter.answer(("visibility", heuristic), found.map(path).map(Polyline::priced), partial)
    }

    /// Gives the last node of a shortest path.
    fn search(
        &mut self,
        grid: &Grid,
        numbering: Numbering<'_>,
        ends: &Ends,
        meter: &mut Meter<'_>,
        mut show: ShowLine<'_>,
    ) -> Result<u32, NoPath> {
        let Self { astar, scan, last_lines } = self;
        let Numbering { graph, start: (first, start), .. } = numbering;
        astar.begin_within(meter, first as usize + 1)?;
        last_lines.clear();
        let mut note = |node: u32, point: PlanePoint, goal: PlanePoint| {
            let line = (point.distance(goal), goal);
            last_lines
                .entry(node)
                .and_modify(|known| *known = if line < *known { line } else { *known })
                .or_insert(line);
        };
        let least = ends.distance_to_goal(start);
        for &goal in &ends.goals {
            if grid.has_line_of_sight(start, goal) {
                note(first, start, goal);
                if start.distance(goal) <= least {
                    break;
                }
            }
            if ends.goals.len() > 1 {
                meter.check_time()?;
            }
            scan.around(grid, goal, &mut |corner| note(numbering.number(corner), corner, goal));
        }
        let last_corners = last_lines.iter().filter(|line| *line.0 != first).map(|(&node, line)| (node, line.0));
        let guide = graph.map(|graph| (&graph.landmarks, graph.landmarks.target(last_corners)));
        // The search adds up costs, so that its limit and its bound are costs too.
        let rate = grid.least_cost();
        let estimate = |node: u32, point: PlanePoint| {
            let bound = guide.as_ref().map_or(0.0, |(landmarks, target)| landmarks.estimate(node, target));
            rate * bound.max(ends.distance_to_goal(point))
        };
        astar.enqueue(first, NO_NODE, 0.0, rate * least);
        let to_finish = |node| last_lines.get(&node).map_or(f64::INFINITY, |line| rate * line.0);
        let found = astar.search(meter, f64::INFINITY, to_finish, |astar, node, g| {
            let here = numbering.point(node);
            let before = astar.trail(node).nth(1).map(|parent| numbering.point(parent));
            show.iter_mut().for_each(|show| show(before.unwrap_or(here), here, true));
            let mut count = 0;
            let mut reach = |next: u32, length: f64| {
                count += 1;
                astar.reach(next, node, g + rate * length, || {
                    show.iter_mut().for_each(|show| show(here, numbering.point(next), false));
                    estimate(next, numbering.point(next))
                });
            };
            let bend = before.map(|before| Bend::new(grid, before, here));
            if let Some((graph, bend)) = graph.zip(bend) {
                graph.corners.onward(node, bend).for_each(|(next, length)| reach(next, length));
            } else {
                let finder = &mut |corner| reach(numbering.number(corner), here.distance(corner));
                match bend {
                    Some(bend) => scan.onward(grid, here, bend, finder),
                    None => scan.around(grid, here, finder),
                }
            }
            count
        });
        found.map(|(last, _)| last)
    }
}
