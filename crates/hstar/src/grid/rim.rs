//! Where landmarks serve best: far out, on all sides.

use std::f64::consts::TAU;

use super::{Grid, Point};

/// In the largest region, the farthest cell from its middle in each of `sectors` that has one. It looks at every cell
/// of each `stride` rows and columns.
pub fn rim(grid: &Grid, sectors: usize, stride: usize) -> Vec<Point> {
    let places = |size: u32| (0..size - 1).step_by(stride).chain([size - 1]);
    let lattice = || places(grid.height()).flat_map(|y| places(grid.width()).map(move |x| Point { x, y }));
    let free = || lattice().filter(|&cell| grid.is_free(cell));
    let sample = free().step_by((grid.cells() / stride.pow(2) / 4096) | 1);
    let mut regions = Vec::from_iter(sample.map(|cell| grid.region(cell)));
    regions.sort_unstable();
    let Some(&[largest, ..]) = regions.chunk_by(|a, b| a == b).max_by_key(|same| same.len()) else { return Vec::new() };
    let cells = || free().filter(|&cell| grid.region(cell) == largest);
    let [count, x, y] =
        cells().fold([0.0; 3], |[n, x, y], cell| [n + 1.0, x + f64::from(cell.x), y + f64::from(cell.y)]);
    let mut farthest = vec![None::<(f64, Point)>; sectors];
    let may_be_farthest = |cell: &Point| stride > 1 || grid.around(*cell).0 != 0;
    for cell in cells().filter(may_be_farthest) {
        let dx = (f64::from(cell.x) - x / count) / f64::from(grid.width());
        let dy = (f64::from(cell.y) - y / count) / f64::from(grid.height());
        let sector = &mut farthest[((dy.atan2(dx) / TAU + 1.0) * sectors as f64 + 0.5) as usize % sectors];
        if sector.is_none_or(|(reach, _)| dx.hypot(dy) > reach) {
            *sector = Some((dx.hypot(dy), cell));
        }
    }
    farthest.into_iter().flatten().map(|(_, cell)| cell).collect()
}
