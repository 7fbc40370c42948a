//! String pulling: a path of steps, with each stretch that a straight line can replace left out.
//!
//! Botea, Müller and Schaeffer (2004), "Near optimal hierarchical path-finding".

use super::{EndsAt, PlanePoint, Polyline};
use crate::grid::{Grid, Path};
use crate::tolerance;

pub fn smoothed(grid: &Grid, path: &Path, ends_at: EndsAt) -> Polyline {
    let [start, end] = [path.start(), path.end()].map(|cell| ends_at.point(cell));
    let points = Vec::from_iter([start].into_iter().chain(path.cells().map(PlanePoint::centre)).chain([end]));
    let mut costs = vec![0.0];
    points.windows(2).for_each(|step| costs.push(costs[costs.len() - 1] + grid.price_of_line(step[0], step[1])));
    let mut kept = vec![start];
    let mut from = 0;
    while from + 1 < points.len() {
        let is_short_cut = |to: usize| {
            let is_no_dearer = || {
                grid.price_of_line(points[from], points[to]) <= (costs[to] - costs[from]) * (1.0 + tolerance::F64_COST)
            };
            to < points.len()
                && grid.has_line_of_sight(points[from], points[to])
                && (!grid.is_weighted() || is_no_dearer())
        };
        // Doubling and then halving keeps a long line from being tested once for each of its cells.
        let mut to = from + 1;
        let mut stride = 1;
        while is_short_cut(to + stride) {
            to += stride;
            stride *= 2;
        }
        while stride > 1 {
            stride /= 2;
            to += if is_short_cut(to + stride) { stride } else { 0 };
        }
        kept.push(points[to]);
        from = to;
    }
    Polyline::new(kept, |from, to| grid.price_of_line(from, to))
}
