//! The ALT heuristic: lower bounds from the triangle inequality and the distances to a few landmark nodes.
//!
//! Costs are rounded down to whole quanta, so that every distance is an integer that an `f32` holds exactly. The
//! bounds are then consistent, with no allowance for rounding.
//!
//! Goldberg and Harrelson (2005), "Computing the shortest path: A* search meets graph theory".

use super::{AStar, Network};

const LANES: usize = 16;
/// Distances are capped at this, so that the sum or the difference of two is exact as well.
const MOST_QUANTA: f64 = (1u32 << (f32::MANTISSA_DIGITS - 1)) as f64;

/// For each landmark, the distance from it. Without symmetry, half of the lanes have the negated distance to it.
/// Either way, a lane rises along an arc by at most the arc's cost.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([f32; LANES]);

#[derive(Clone)]
pub struct Landmarks {
    rows: Vec<Row>,
    quantum: f64,
    is_symmetric: bool,
}

/// The least and the greatest value of each lane over a set of goals.
#[derive(Clone, Copy)]
pub struct Target {
    least: [f32; LANES],
    most: [f32; LANES],
}

impl Landmarks {
    pub const BYTES_PER_NODE: usize = size_of::<Row>();

    /// Each landmark is the node that is farthest from those before it, within the largest part that is found.
    pub fn new(network: &impl Network) -> Self {
        let nodes = network.node_count();
        let is_symmetric = network.is_symmetric();
        let astar = &mut AStar::default();
        let is_backward = |lane: usize| !is_symmetric && lane % 2 == 1;
        let unreached = Row(std::array::from_fn(|lane| if is_backward(lane) { -f32::INFINITY } else { f32::INFINITY }));
        let mut rows = vec![unreached; nodes];
        let Some((mut landmark, radius)) = rim_of_largest_part(network, astar) else {
            return Self { rows, quantum: 1.0, is_symmetric };
        };
        let quantum = (2.0 * radius / MOST_QUANTA).max(f64::MIN_POSITIVE).log2().ceil().exp2();
        let per_quantum = 1.0 / quantum;
        let mut to_nearest = vec![f32::INFINITY; nodes];
        for lane in 0..LANES {
            let mut farthest = (landmark, 0.0);
            let price = |cost: f64| f64::from((cost * per_quantum).min(MOST_QUANTA) as i32);
            astar.dijkstra(network, (landmark, is_backward(lane)), price, |node, distance| {
                let quanta = distance.min(MOST_QUANTA) as f32;
                let nearest = &mut to_nearest[node as usize];
                rows[node as usize].0[lane] = if is_backward(lane) { -quanta } else { quanta };
                // The next landmark must be one that this one reaches and is reached from.
                let is_candidate = is_symmetric || is_backward(lane) && rows[node as usize].0[lane - 1].is_finite();
                if is_candidate {
                    *nearest = nearest.min(quanta);
                    farthest = if *nearest > farthest.1 { (node, *nearest) } else { farthest };
                }
            });
            landmark = farthest.0;
        }
        Self { rows, quantum, is_symmetric }
    }

    #[cfg(feature = "grid")]
    pub fn is_symmetric(&self) -> bool {
        self.is_symmetric
    }

    /// Makes the bounds hold again, after arcs have come or become cheaper. Both ends of each must be among `changed`.
    /// A symmetric network may have more nodes.
    #[cfg(feature = "grid")]
    pub fn mend(&mut self, network: &impl Network, changed: impl IntoIterator<Item = u32>) {
        use std::cmp::Reverse;
        self.rows.resize(network.node_count(), Row([f32::INFINITY; LANES]));
        let changed = Vec::from_iter(changed);
        let per_quantum = 1.0 / self.quantum;
        let mut is_waiting = foldhash::HashSet::default();
        for is_backward in [false, true].into_iter().take(2 - usize::from(self.is_symmetric)) {
            let sign = if is_backward { -1.0 } else { 1.0 };
            let is_own = |lane: usize| self.is_symmetric || (lane % 2 == 1) == is_backward;
            // All lanes spread together, outward from the change.
            let mut queue = std::collections::BinaryHeap::new();
            queue.extend(changed.iter().filter(|&&node| is_waiting.insert(node)).map(|&node| Reverse((0u64, node))));
            while let Some(Reverse((distance, node))) = queue.pop() {
                is_waiting.remove(&node);
                let Row(from) = self.rows[node as usize];
                network.arcs(node, is_backward, |next, cost| {
                    let price = (cost * per_quantum).min(MOST_QUANTA) as i32;
                    let mut has_fallen = false;
                    for (lane, own) in self.rows[next as usize].0.iter_mut().enumerate() {
                        let offer = lesser(sign * from[lane] + price as f32, MOST_QUANTA as f32);
                        let falls = is_own(lane) & from[lane].is_finite() & (offer < sign * *own);
                        *own = if falls { sign * offer } else { *own };
                        has_fallen |= falls;
                    }
                    if has_fallen && is_waiting.insert(next) {
                        queue.push(Reverse((distance + price as u64, next)));
                    }
                });
            }
        }
    }

    /// The rows, the quantum, and whether the network is symmetric.
    #[cfg(all(feature = "graph", feature = "files"))]
    pub fn parts(&self) -> (impl ExactSizeIterator<Item = [f32; LANES]>, f64, bool) {
        (self.rows.iter().map(|row| row.0), self.quantum, self.is_symmetric)
    }

    #[cfg(all(feature = "graph", feature = "files"))]
    pub fn from_parts(rows: impl Iterator<Item = [f32; LANES]>, quantum: f64, is_symmetric: bool) -> Self {
        Self { rows: rows.map(Row).collect(), quantum, is_symmetric }
    }

    /// `goals` are nodes, each with what it costs to end there.
    pub fn target(&self, goals: impl IntoIterator<Item = (u32, f64)>) -> Target {
        let mut target = Target { least: [f32::INFINITY; LANES], most: [-f32::INFINITY; LANES] };
        let per_quantum = 1.0 / self.quantum;
        for (node, extra) in goals {
            let row = &self.rows[node as usize].0;
            let extra = (extra * per_quantum).min(MOST_QUANTA) as i32 as f32;
            for (lane, own) in row.iter().enumerate() {
                target.least[lane] = lesser(target.least[lane], own + extra);
                target.most[lane] = greater(target.most[lane], own - extra);
            }
        }
        if self.is_symmetric { target } else { Target { most: [f32::INFINITY; LANES], ..target } }
    }

    /// With this as its target, [`Landmarks::estimate`] bounds the paths that come from `node`.
    #[cfg(feature = "grid")]
    pub fn source(&self, node: u32) -> Target {
        let own = self.rows[node as usize].0;
        Target { least: if self.is_symmetric { own } else { [-f32::INFINITY; LANES] }, most: own }
    }

    /// No path from `node` to the target costs less. It is infinite if the landmarks prove that there is none.
    #[inline(always)]
    pub fn estimate(&self, node: u32, target: &Target) -> f64 {
        let row = &self.rows[node as usize].0;
        let mut best = [0.0; 4];
        for lane in 0..LANES {
            best[lane % 4] = greater(target.least[lane] - row[lane], best[lane % 4]);
            best[lane % 4] = greater(row[lane] - target.most[lane], best[lane % 4]);
        }
        f64::from(greater(greater(best[0], best[2]), greater(best[1], best[3]))) * self.quantum
    }
}

/// One instruction, unlike `f32::max`. If `a` is NaN, as infinity less infinity is, it gives `b`.
#[inline(always)]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// Searches from a few random nodes. For the largest component found, gives a far node of it and the radius.
fn rim_of_largest_part(network: &impl Network, astar: &mut AStar) -> Option<(u32, f64)> {
    const MOST_FLOODS: usize = 64;
    let nodes = network.node_count();
    let mut is_flooded = vec![false; nodes];
    let mut random = oorandom::Rand32::new(0);
    let has_arcs = |&node: &u32| {
        let mut has_any = false;
        network.arcs(node, false, |_, _| has_any = true);
        has_any
    };
    let mut sources = Vec::from_iter((0..nodes as u32).filter(has_arcs));
    let mut largest = 0;
    let mut best = None;
    let mut work = 0;
    for _ in 0..MOST_FLOODS.min(sources.len()) {
        let source = sources.swap_remove(random.rand_range(0..sources.len() as u32) as usize);
        if is_flooded[source as usize] && network.is_symmetric() || work > nodes {
            continue;
        }
        let mut reached = Vec::new();
        let mut rim = (source, 0.0);
        astar.dijkstra(
            network,
            (source, false),
            |cost| cost,
            |node, distance| {
                reached.push(node);
                is_flooded[node as usize] = true;
                rim = (node, distance);
            },
        );
        let mut size = reached.len();
        work += size;
        if !network.is_symmetric() {
            reached.sort_unstable();
            size = 0;
            astar.dijkstra(
                network,
                (source, true),
                |cost| cost,
                |node, distance| {
                    rim.1 = distance.max(rim.1);
                    if reached.binary_search(&node).is_ok() {
                        size += 1;
                        rim.0 = node;
                    }
                    work += 1;
                },
            );
        }
        if size > largest {
            largest = size;
            best = Some(rim);
        }
    }
    best
}
