//! Lower bounds from the triangle inequality and the distances to a few far-flung nodes.
//!
//! Costs are rounded down to whole quanta, so that every distance is an integer that an `f32` holds exactly. The
//! bounds are then consistent, with no allowance for rounding.

use super::{Explorer, Network};

const LANES: usize = 16;
/// Distances are capped at this, so that the sum or the difference of two is exact as well.
const MOST_QUANTA: f64 = (1u32 << (f32::MANTISSA_DIGITS - 1)) as f64;

/// For each landmark, the distance from it. Without symmetry, half of the lanes have the negated distance to it.
/// Either way, a lane rises along an arc by at most the arc's cost.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([f32; LANES]);

pub struct Landmarks {
    rows: Vec<Row>,
    quantum: f64,
    is_symmetric: bool,
}

/// Some goals, as the landmarks see them: the least and the greatest value of each lane.
#[derive(Clone, Copy)]
pub struct Target {
    least: [f32; LANES],
    most: [f32; LANES],
}

impl Landmarks {
    pub const BYTES_PER_NODE: usize = size_of::<Row>();

    /// Each landmark is the node that is farthest from those before it, within the largest part that is found.
    pub fn new(network: &impl Network) -> Self {
        let (nodes, is_symmetric, explorer) = (network.node_count(), network.is_symmetric(), &mut Explorer::default());
        let is_backward = |lane: usize| !is_symmetric && lane % 2 == 1;
        let unreached = Row(std::array::from_fn(|lane| if is_backward(lane) { -f32::INFINITY } else { f32::INFINITY }));
        let mut rows = vec![unreached; nodes];
        let Some((mut landmark, radius)) = rim_of_largest_part(network, explorer) else {
            return Self { rows, quantum: 1.0, is_symmetric };
        };
        let quantum = (2.0 * radius / MOST_QUANTA).max(f64::MIN_POSITIVE).log2().ceil().exp2();
        let (per_quantum, mut to_nearest) = (1.0 / quantum, vec![f32::INFINITY; nodes]);
        for lane in 0..LANES {
            let mut farthest = (landmark, 0.0);
            let price = |cost: f64| f64::from((cost * per_quantum).min(MOST_QUANTA) as i32);
            explorer.flood(network, (landmark, is_backward(lane)), price, |node, distance| {
                let (quanta, nearest) = (distance.min(MOST_QUANTA) as f32, &mut to_nearest[node as usize]);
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

    /// `goals` are nodes, each with what it costs to end there.
    pub fn target(&self, goals: impl IntoIterator<Item = (u32, f64)>) -> Target {
        let mut target = Target { least: [f32::INFINITY; LANES], most: [-f32::INFINITY; LANES] };
        let per_quantum = 1.0 / self.quantum;
        for (node, extra) in goals {
            let (row, extra) = (&self.rows[node as usize].0, (extra * per_quantum).min(MOST_QUANTA) as i32 as f32);
            for (lane, own) in row.iter().enumerate() {
                target.least[lane] = lesser(target.least[lane], own + extra);
                target.most[lane] = greater(target.most[lane], own - extra);
            }
        }
        if self.is_symmetric { target } else { Target { most: [f32::INFINITY; LANES], ..target } }
    }

    /// No path from `node` to the target costs less. It is infinite if the landmarks prove that there is none.
    #[inline(always)]
    pub fn estimate(&self, node: u32, target: &Target) -> f64 {
        let (row, mut best) = (&self.rows[node as usize].0, [0.0; 4]);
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

/// Of the floods from a few nodes, takes the largest, and gives a far node that leads back to its source, and its reach.
fn rim_of_largest_part(network: &impl Network, explorer: &mut Explorer) -> Option<(u32, f64)> {
    const MOST_FLOODS: usize = 64;
    let nodes = network.node_count();
    let (mut is_flooded, mut random) = (vec![false; nodes], oorandom::Rand32::new(0));
    let has_arcs = |&node: &u32| {
        let mut has_any = false;
        network.arcs(node, false, |_, _| has_any = true);
        has_any
    };
    let mut sources = Vec::from_iter((0..nodes as u32).filter(has_arcs));
    let (mut largest, mut best, mut work) = (0, None, 0);
    for _ in 0..MOST_FLOODS.min(sources.len()) {
        let source = sources.swap_remove(random.rand_range(0..sources.len() as u32) as usize);
        if is_flooded[source as usize] && network.is_symmetric() || work > nodes {
            continue;
        }
        let (mut reached, mut rim) = (Vec::new(), (source, 0.0));
        explorer.flood(
            network,
            (source, false),
            |cost| cost,
            |node, distance| {
                reached.push(node);
                (is_flooded[node as usize], rim) = (true, (node, distance));
            },
        );
        let mut size = reached.len();
        work += size;
        if !network.is_symmetric() {
            reached.sort_unstable();
            size = 0;
            explorer.flood(
                network,
                (source, true),
                |cost| cost,
                |node, distance| {
                    rim.1 = distance.max(rim.1);
                    if reached.binary_search(&node).is_ok() {
                        (size, rim.0) = (size + 1, node);
                    }
                    work += 1;
                },
            );
        }
        if size > largest {
            (largest, best) = (size, Some(rim));
        }
    }
    best
}
