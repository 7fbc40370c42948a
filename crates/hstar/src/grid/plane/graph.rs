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
use crate::grid::{Grid, Point};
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

#[derive(Clone, Copy)]
struct Edge {
    to: u32,
    along: u32,
    across: u32,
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
        let changed = self.corners.survey(grid, areas)?;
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
        let node = &self.nodes[number as usize];
        let (first, second) = node.edges.split_at(node.on_first_side as usize);
        let edges = if bend.side == 0 { first } else { second };
        edges.iter().take_while(move |edge| !edge.slope().is_below(bend.heading)).map(|edge| (edge.to, edge.length()))
    }

    /// Numbers the new corners within `areas`, and finds the edges of all that see into one. Gives those corners, unless
    /// it runs out of room.
    fn survey(&mut self, grid: &Grid, areas: &[Area]) -> Option<Vec<u32>> {
        const BYTES_PER_CORNER: usize = 256;
        let most = CornerGraph::most_bytes(grid) - size_of_val(&self.numbers[..]) as u64;
        let fits = |own: &Self| (own.count() * BYTES_PER_CORNER + own.edge_count * size_of::<Edge>()) as u64 <= most;
        for area in areas {
            let past = Point::new(area.last.x + 1, area.last.y + 1);
            for point in area.with(past).cells().map(PlanePoint::corner) {
                let place = self.place(point);
                if Meeting::at(grid, point).is_convex() && self.numbers[place] == 0 {
                    self.nodes.push(Node { point, edges: Box::default(), on_first_side: 0 });
                    self.horizons.push(*area);
                    self.numbers[place] = self.nodes.len() as u32;
                    fits(self).then_some(())?;
                }
            }
        }
        let all = areas.iter().copied().reduce(Area::joined)?;
        let is_changed = |horizon: &Area| horizon.meets(all) && areas.iter().any(|&area| horizon.meets(area));
        let changed = Vec::from_iter((0..).zip(&self.horizons).filter(|own| is_changed(own.1)).map(|own| own.0));
        let scan = &mut Scan::default();
        let edges = &mut Vec::new();
        for &number in &changed {
            self.find_edges(grid, number as usize, scan, edges);
            fits(self).then_some(())?;
        }
        Some(changed)
    }

    fn find_edges(&mut self, grid: &Grid, number: usize, scan: &mut Scan, edges: &mut Vec<Edge>) {
        let point = self.nodes[number].point;
        let own = [point.x, point.y].map(i64::from);
        let mut survey = Survey { corners: self, point, side: 0, edges, least: own, most: own };
        let mut on_first_side = 0;
        survey.edges.clear();
        for bend in Bend::WIDEST.into_iter().filter(|_| Meeting::at(grid, point).is_convex()) {
            on_first_side = survey.edges.len();
            survey.side = bend.side;
            scan.onward(grid, point, bend, &mut survey);
            let cross = |a: &Edge, b: &Edge| u64::from(a.along) * u64::from(b.across);
            survey.edges[on_first_side..].sort_unstable_by(|a, b| cross(b, a).cmp(&cross(a, b)));
        }
        let cell =
            |[x, y]: [i64; 2], margin: i64| Point::new((x / 2 + margin).max(0) as u32, (y / 2 + margin).max(0) as u32);
        self.horizons[number] = Area { first: cell(survey.least, -2), last: cell(survey.most, 1) };
        self.edge_count = self.edge_count + edges.len() - self.nodes[number].edges.len();
        self.nodes[number] = Node { point, edges: edges[..].into(), on_first_side: on_first_side as u32 };
    }
}

/// What one corner sees, and the box around all that it has looked at.
struct Survey<'a> {
    corners: &'a Corners,
    point: PlanePoint,
    side: usize,
    edges: &'a mut Vec<Edge>,
    least: [i64; 2],
    most: [i64; 2],
}

impl Finder for Survey<'_> {
    fn corner(&mut self, corner: PlanePoint) {
        let Slope { along, across } = Bend::on_side(self.side, self.point.offset_to(corner)).heading;
        self.edges.push(Edge { to: self.corners.number(corner), along: along as u32, across: across as u32 });
    }

    fn ends_at(&mut self, view: &Quadrant<'_>, column: i64, line: i64) {
        for (axis, part) in view.place(view.start_of(column), view.start_of(line)).into_iter().enumerate() {
            self.least[axis] = self.least[axis].min(part);
            self.most[axis] = self.most[axis].max(part);
        }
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
