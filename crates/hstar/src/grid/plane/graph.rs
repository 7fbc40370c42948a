//! The visibility graph of the convex corners, with only the edges that graze both their ends, and its landmarks.
//!
//! Lozano-Pérez and Wesley (1979), "An algorithm for planning collision-free paths among polyhedral obstacles". Taut
//! paths: Oh and Leong (2017), "Edge N-level sparse visibility graphs: fast optimal any-angle pathfinding using
//! hierarchical taut paths".

use super::PlanePoint;
use super::point::length;
use super::quadrant::{Meeting, Quadrant};
use super::tangents::{Bend, Finder, Scan, Slope};
use crate::grid::edit::Area;
use crate::grid::{Direction, Grid, Point};
use crate::routing::{Landmarks, Network};

#[derive(Clone)]
pub struct CornerGraph {
    pub corners: Corners,
    pub landmarks: Landmarks,
}

/// A corner that an edit takes away keeps its number, and has no edges.
#[derive(Clone)]
pub struct Corners {
    /// For each corner of a cell, row by row: its number plus 1, or 0.
    numbers: Vec<u32>,
    stride: usize,
    nodes: Vec<Node>,
    /// For each, the cells that its edges depend on.
    horizons: Vec<Area>,
    edge_count: usize,
}

#[derive(Clone)]
struct Node {
    point: PlanePoint,
    /// Those of one side and then of the other, each in order from the wall outward.
    edges: Box<[Edge]>,
    on_first_side: u32,
}

#[derive(Clone, Copy, PartialEq)]
struct Edge {
    to: u32,
    along: u32,
    across: u32,
}

impl Node {
    /// Where those edges begin, and they.
    #[inline(always)]
    fn side(&self, side: usize) -> (usize, &[Edge]) {
        let (first, second) = self.edges.split_at(self.on_first_side as usize);
        if side == 0 { (0, first) } else { (first.len(), second) }
    }
}

impl Edge {
    #[inline(always)]
    fn slope(self) -> Slope {
        Slope { along: self.along.into(), across: self.across.into() }
    }

    #[inline(always)]
    fn length(self) -> f64 {
        length(self.along.into(), self.across.into())
    }
}

impl CornerGraph {
    /// Sparse walls on a large map see one another in numbers that grow with the square. Past this, nothing is kept.
    pub fn most_bytes(grid: &Grid) -> u64 {
        let cells = grid.slots.count() as u64;
        64 * cells + (1024 * cells).min(128 << 20)
    }

    pub fn new(grid: &Grid) -> Option<Self> {
        let stride = grid.width() as usize + 1;
        let numbers = vec![0; stride * (grid.height() as usize + 1)];
        let mut corners = Corners { numbers, stride, nodes: Vec::new(), horizons: Vec::new(), edge_count: 0 };
        corners.survey(grid, &[Area::whole(grid)])?;
        Some(Self { landmarks: Landmarks::new(&corners), corners })
    }

    /// The graph of `grid`, which differs from the old one only within `areas`.
    pub fn mended(mut self, grid: &Grid, areas: &[Area]) -> Option<Self> {
        const MOST_AREAS: usize = 256;
        let areas = areas
            .chunks(areas.len().div_ceil(MOST_AREAS).max(1))
            .flat_map(|some| some.iter().copied().reduce(Area::joined));
        let changed = self.corners.survey(grid, &Vec::from_iter(areas))?;
        self.landmarks.mend(&self.corners, changed);
        Some(self)
    }
}

impl Corners {
    pub fn count(&self) -> usize {
        self.nodes.len()
    }

    #[inline(always)]
    fn place(&self, corner: PlanePoint) -> usize {
        corner.cell().y as usize * self.stride + corner.cell().x as usize
    }

    #[inline(always)]
    pub fn number(&self, corner: PlanePoint) -> u32 {
        self.numbers[self.place(corner)] - 1
    }

    #[inline(always)]
    pub fn point(&self, number: u32) -> PlanePoint {
        self.nodes[number as usize].point
    }

    /// The far end and the length of each edge that keeps a path taut.
    #[inline(always)]
    pub fn onward(&self, number: u32, bend: Bend) -> impl Iterator<Item = (u32, f64)> {
        let (_, edges) = self.nodes[number as usize].side(bend.side);
        edges.iter().take_while(move |edge| !edge.slope().is_below(bend.heading)).map(|edge| (edge.to, edge.length()))
    }

    /// Numbers the new corners within `areas`, and lets all that see into one look again. Gives those whose edges have
    /// changed, unless it runs out of room.
    fn survey(&mut self, grid: &Grid, areas: &[Area]) -> Option<Vec<u32>> {
        const BYTES_PER_CORNER: usize = 256;
        const SAMPLE_STRIDE: usize = 251;
        let most = CornerGraph::most_bytes(grid) - size_of_val(&self.numbers[..]) as u64;
        let fits = |own: &Self| (own.count() * BYTES_PER_CORNER + own.edge_count * size_of::<Edge>()) as u64 <= most;
        for area in areas {
            let past = Point::new(area.last.x + 1, area.last.y + 1);
            for point in area.with(past).cells().map(PlanePoint::corner) {
                let place = self.place(point);
                if Meeting::at(grid, point).is_convex() && self.numbers[place] == 0 {
                    self.nodes.push(Node { point, edges: Box::default(), on_first_side: 0 });
                    let cell = point.cell();
                    self.horizons.push(Area::of(cell).with(Point::new(cell.x - 1, cell.y - 1)));
                    self.numbers[place] = self.nodes.len() as u32;
                    fits(self).then_some(())?;
                }
            }
        }
        let all = areas.iter().copied().reduce(Area::joined)?;
        let scan = &mut Scan::default();
        let found = &mut Vec::new();
        let mut changed = Vec::new();
        if self.edge_count == 0 && self.count() > 64 * SAMPLE_STRIDE {
            // A sample tells at once if there will be far too many.
            changed.extend((0..self.count() as u32).step_by(SAMPLE_STRIDE));
            changed
                .iter()
                .for_each(|&number| _ = self.look_again(grid, number as usize, Area::whole(grid), scan, found));
            (((self.edge_count * size_of::<Edge>()) as u64 * SAMPLE_STRIDE as u64) < most + most / 4).then_some(())?;
        }
        for number in 0..self.count() {
            let horizon = self.horizons[number];
            let seen = areas.iter().take_while(|_| horizon.meets(all)).filter(|&&area| horizon.meets(area));
            if let Some(seen) = seen.copied().reduce(Area::joined)
                && self.look_again(grid, number, seen, scan, found)
            {
                changed.push(number as u32);
                fits(self).then_some(())?;
            }
        }
        Some(changed)
    }

    /// Finds the edges of a corner anew in the directions of `area`. Tells whether they have changed.
    fn look_again(&mut self, grid: &Grid, number: usize, area: Area, scan: &mut Scan, found: &mut Vec<Edge>) -> bool {
        let point = self.nodes[number].point;
        let meeting = Meeting::at(grid, point);
        let mut has_changed = false;
        for side in 0..2 {
            let (start, old) = self.nodes[number].side(side);
            let mut stale = 0..old.len();
            found.clear();
            if meeting.is_convex() {
                let Some([low, high]) = directions_of(area, point, meeting.axes(side)) else { continue };
                stale.start = old.partition_point(|edge| high.across > 0 && !edge.slope().is_below(high));
                stale.end = old.partition_point(|edge| low.along == 0 || low.is_below(edge.slope()));
                let mut survey = Survey { corners: self, point, side, found, horizon: self.horizons[number] };
                scan.within(grid, point, side, [low, high], &mut survey);
                self.horizons[number] = survey.horizon;
                let cross = |a: &Edge, b: &Edge| u64::from(a.along) * u64::from(b.across);
                found.sort_unstable_by(|a, b| cross(b, a).cmp(&cross(a, b)));
            }
            let node = &mut self.nodes[number];
            let stale = start + stale.start..start + stale.end;
            if node.edges[stale.clone()] != found[..] {
                node.edges = [&node.edges[..stale.start], found, &node.edges[stale.end..]].concat().into();
                if side == 0 {
                    node.on_first_side = node.on_first_side + found.len() as u32 - stale.len() as u32;
                }
                self.edge_count = self.edge_count + found.len() - stale.len();
                has_changed = true;
            }
        }
        has_changed
    }
}

/// Two directions from `corner` that have all of `area` well between them, unless it lies outside their quadrant.
fn directions_of(area: Area, corner: PlanePoint, axes: [Direction; 2]) -> Option<[Slope; 2]> {
    let [along, across] = axes.map(|axis| {
        let (dx, dy) = axis.offset();
        let reach = |cell: Point, margin: i64| {
            let (x, y) = corner.offset_to(PlanePoint::corner(cell));
            i64::from(dx) * (x + margin) + i64::from(dy) * (y + margin)
        };
        let [a, b] = [reach(area.first, -2), reach(area.last, 4)];
        [a.min(b).max(0), a.max(b)]
    });
    let slope = |along, across| Slope { along, across };
    (along[1] > 0 && across[1] > 0).then(|| [slope(along[0], across[1]), slope(along[1], across[0])])
}

/// What one corner sees, and the box around all that it has looked at.
struct Survey<'a> {
    corners: &'a Corners,
    point: PlanePoint,
    side: usize,
    found: &'a mut Vec<Edge>,
    horizon: Area,
}

impl Finder for Survey<'_> {
    fn corner(&mut self, corner: PlanePoint) {
        let Slope { along, across } = Bend::on_side(self.side, self.point.offset_to(corner)).heading;
        self.found.push(Edge { to: self.corners.number(corner), along: along as u32, across: across as u32 });
    }

    fn ends_at(&mut self, view: &Quadrant<'_>, column: i64, line: i64) {
        let [x, y] = view.place(view.start_of(column), view.start_of(line));
        let cell = |margin: i64| Point::new((x / 2 + margin).max(0) as u32, (y / 2 + margin).max(0) as u32);
        self.horizon = self.horizon.joined(Area { first: cell(-2), last: cell(1) });
    }
}

impl Network for Corners {
    fn node_count(&self) -> usize {
        self.count()
    }

    fn is_symmetric(&self) -> bool {
        true
    }

    #[inline(always)]
    fn arcs(&self, node: u32, _: bool, mut visit: impl FnMut(u32, f64)) {
        self.nodes[node as usize].edges.iter().for_each(|edge| visit(edge.to, edge.length()));
    }
}
