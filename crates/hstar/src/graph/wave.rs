//! Dijkstra's algorithm by buckets: the nodes of one are expanded together and in no order, so that their cache misses
//! overlap. A node that gets cheaper afterward is expanded again, and where that is common the buckets get narrower.
//!
//! Meyer and Sanders (2003), "Δ-stepping: a parallelizable shortest path algorithm".

use std::hint::select_unpredictable;

use super::adjacency::{Adjacency, Edge};
use crate::hints::{prefetch, table_of};
use crate::routing::{BucketQueue, Meter, NO_NODE, NoPath};

/// The bits of a node's cost, its parent and its stamp. Integers are picked without a branch, and those of costs are
/// in their order. A tuple of zeros takes no memory until it is touched.
type Label = (u64, u32, u32);

const MOST_WORDS: usize = 4096;

/// The arcs of one direction, and the nodes that routes may not pass through.
#[derive(Clone, Copy)]
pub struct Roads<'a> {
    pub arcs: &'a Adjacency,
    /// For each node, or empty.
    pub is_zone: &'a [bool],
}

#[derive(Clone, Copy, Default)]
struct Way {
    node: u32,
    parent: u32,
    cost: f64,
}

#[derive(Default)]
pub struct Wave {
    labels: Vec<Label>,
    /// The stamp of nodes that wait. Those that are expanded have the next, and a lower one is from an earlier search.
    open: u32,
    queue: BucketQueue,
    /// How many entries that has.
    frontier: usize,
    /// The nodes that are being expanded.
    batch: Vec<Way>,
    /// Where their arcs lead.
    offers: Vec<Way>,
    /// Those of the offers that were improvements.
    improved: Vec<u32>,
    improved_costs: Vec<f64>,
    /// In a search from both ends, a bit for each node that it has reached. It stays in the cache, as labels do not,
    /// since many nodes may share a bit.
    reached: Vec<u64>,
    /// Expansions since the buckets were last made narrower, and how many nodes had to wait again.
    expanded: usize,
    reopened: usize,
}

impl Roads<'_> {
    /// About as wide as lets a wave take a step or two in a bucket, where nodes have few arcs.
    fn bucket_width(self) -> f64 {
        const SAMPLES: usize = 15;
        let arcs = self.arcs.arcs();
        let mut costs: [f64; SAMPLES] =
            std::array::from_fn(|at| arcs.get(arcs.len() / SAMPLES * at + at).map_or(0.0, |edge| edge.cost));
        costs.sort_unstable_by(f64::total_cmp);
        let usable = &costs[costs.partition_point(|&cost| cost == 0.0)..costs.partition_point(|cost| cost.is_finite())];
        let degree = arcs.len() as f64 / self.arcs.node_count() as f64;
        usable.get(usable.len() / 2).unwrap_or(&1.0) * 3.0 / (degree - 1.0).max(1.0)
    }
}

impl Wave {
    pub const BYTES_PER_NODE: usize = size_of::<Label>();

    /// Forgets the last search.
    pub fn begin(&mut self, roads: Roads<'_>, sources: &[u32]) {
        let nodes = roads.arcs.node_count();
        if self.labels.len() != nodes || self.open >= u32::MAX - 3 {
            let unset = (0, 0, 0);
            self.labels =
                if nodes <= 1 << 22 { table_of(std::iter::repeat_n(unset, nodes)) } else { vec![unset; nodes] };
            self.open = 0;
        }
        self.open += 2;
        self.expanded = 0;
        self.reopened = 0;
        self.queue.begin(0.0, roads.bucket_width());
        self.frontier = sources.len();
        for &source in sources {
            self.labels[source as usize] = (0, NO_NODE, self.open);
            self.queue.push(0.0, source);
        }
    }

    /// Each cost up to this is final, and each node of a lower one is expanded. It is infinite at the end.
    pub fn floor(&self) -> f64 {
        self.queue.floor()
    }

    /// The least cost that is known so far, or infinity.
    #[inline(always)]
    pub fn cost(&self, node: u32) -> f64 {
        known(self.labels[node as usize], self.open)
    }

    /// Of each node. It is infinite unless it is final and at most `most`.
    pub fn costs(&self, most: f64) -> Vec<f64> {
        let most = most.min(self.floor());
        let within = |cost: f64| select_unpredictable(cost <= most, cost, f64::INFINITY);
        self.labels.iter().map(|&label| within(known(label, self.open))).collect()
    }

    /// Of a node that has a cost.
    pub fn parent(&self, node: u32) -> Option<u32> {
        Some(self.labels[node as usize].1).filter(|&parent| parent != NO_NODE)
    }

    #[inline(always)]
    fn bit_of(node: u32) -> (usize, u64) {
        (node as usize / 64 % MOST_WORDS, 1 << (node % 64))
    }

    fn trail(&self, last: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(last), |&node| self.parent(node))
    }

    /// Goes on until `is_done`, or until all costs are final that the meter's cost limit allows.
    pub fn flood(
        &mut self,
        roads: Roads<'_>,
        meter: &mut Meter<'_>,
        mut is_done: impl FnMut(&Self) -> bool,
    ) -> Result<(), NoPath> {
        while self.floor() < f64::INFINITY && meter.is_within_cost(self.floor()) && !is_done(self) {
            self.take_batch(roads, NO_NODE, meter, self.floor())?;
            self.expand_batch(roads, meter);
        }
        Ok(())
    }

    /// Of the zones, it takes only the sources and `far_end`.
    #[inline(always)]
    fn take_batch(
        &mut self,
        roads: Roads<'_>,
        far_end: u32,
        meter: &mut Meter<'_>,
        lower_bound: f64,
    ) -> Result<(), NoPath> {
        /// What is fetched ahead for these stays in the nearest cache.
        const MOST: usize = 64;
        let room = meter.room(lower_bound)?.min(MOST);
        if room == 0 {
            meter.expand(lower_bound)?;
        }
        let bucket = self.queue.first();
        let taken = bucket.drain(bucket.len().saturating_sub(room)..);
        self.frontier -= taken.len();
        self.batch.resize(taken.len(), Way::default());
        let mut count = 0;
        for node in taken {
            roads.arcs.anticipate(node);
            let (cost, parent, stamp) = &mut self.labels[node as usize];
            let is_barred = roads.is_zone.get(node as usize) == Some(&true) && *parent != NO_NODE && node != far_end;
            self.batch[count] = Way { node, parent: *parent, cost: f64::from_bits(*cost) };
            count += usize::from((*stamp == self.open) & !is_barred);
            *stamp = self.open + 1;
        }
        self.batch.truncate(count);
        Ok(())
    }

    /// Lists where the batch's arcs lead, but for those back to a parent, and tells how many that is.
    #[inline(always)]
    fn make_offers(&mut self, roads: Roads<'_>, meter: &mut Meter<'_>) -> usize {
        /// Most nodes of roads have no more arcs, and these take no branch.
        const USUAL: usize = 2;
        let Self { labels, batch, offers, .. } = self;
        let mut count = 0;
        let mut generated = 0;
        for way in &*batch {
            let arcs = roads.arcs.of(way.node);
            let Some(last) = arcs.len().checked_sub(1) else { continue };
            generated += arcs.len();
            if offers.len() < generated + USUAL {
                offers.resize(generated + USUAL, Way::default());
            }
            let mut offer = |edge: &Edge, is_new: bool| {
                labels.get(edge.other as usize).into_iter().for_each(prefetch);
                offers[count] = Way { node: edge.other, parent: way.node, cost: way.cost + edge.cost };
                count += usize::from(is_new & (edge.other != way.parent));
            };
            (0..USUAL).for_each(|at| offer(&arcs[at.min(last)], at <= last));
            arcs.iter().skip(USUAL).for_each(|edge| offer(edge, true));
        }
        meter.count(batch.len() as u64, generated as u64);
        count
    }

    /// Tells how many of `improved` are its own.
    #[inline(always)]
    fn expand_batch(&mut self, roads: Roads<'_>, meter: &mut Meter<'_>) -> usize {
        let offered = self.make_offers(roads, meter);
        let Self { labels, offers, improved, improved_costs, .. } = self;
        let labels = &mut labels[..];
        let open = self.open;
        if improved.len() < offered {
            improved.resize(offered, 0);
            improved_costs.resize(offered, 0.0);
        }
        let mut count = 0;
        let mut reopened = 0;
        for &Way { node, parent, cost } in &offers[..offered] {
            let label = &mut labels[node as usize];
            let is_better = (label.2 < open) | (cost.to_bits() < label.0);
            reopened += usize::from(is_better & (label.2 > open));
            let least = select_unpredictable(is_better, cost.to_bits(), label.0);
            let parent = select_unpredictable(is_better, parent, label.1);
            *label = (least, parent, select_unpredictable(is_better, open, label.2));
            roads.arcs.anticipate_span(node);
            improved[count] = node;
            improved_costs[count] = cost;
            count += usize::from(is_better);
        }
        self.frontier += count;
        self.queue.extend(&improved[..count], &improved_costs[..count]);
        self.queue.settle();
        self.expanded += self.batch.len();
        self.reopened += reopened;
        if self.reopened > 256 + self.expanded / 4 {
            self.expanded = 0;
            self.reopened = 0;
            self.queue.narrow(&|node| f64::from_bits(self.labels[node as usize].0));
        }
        count
    }
}

#[inline(always)]
fn known((cost, _, stamp): Label, open: u32) -> f64 {
    f64::from_bits(select_unpredictable(stamp >= open, cost, f64::INFINITY.to_bits()))
}

/// The nodes and the cost of a cheapest route, by a wave from each end. The one with the smaller frontier goes on:
/// the cardinality criterion of Pohl (1971), "Bi-directional search".
pub fn two_way(
    waves: &mut [Wave; 2],
    roads: [Roads<'_>; 2],
    meter: &mut Meter<'_>,
    ends: [u32; 2],
) -> Result<(Vec<u32>, f64), NoPath> {
    meter.afford(2 * Wave::BYTES_PER_NODE * roads[0].arcs.node_count())?;
    for (side, wave) in waves.iter_mut().enumerate() {
        wave.begin(roads[side], &[ends[side]]);
        wave.reached.clear();
        wave.reached.resize(wave.labels.len().div_ceil(64).min(MOST_WORDS), 0);
        let (word, bit) = Wave::bit_of(ends[side]);
        wave.reached[word] = bit;
    }
    let mut best = (if ends[0] == ends[1] { 0.0 } else { f64::INFINITY }, ends[0]);
    while let lower_bound = waves[0].floor() + waves[1].floor()
        && lower_bound < best.0
    {
        let side = usize::from(waves[1].frontier < waves[0].frontier);
        let [forward, backward] = &mut *waves;
        let (own, other) = if side == 0 { (forward, backward) } else { (backward, forward) };
        own.take_batch(roads[side], ends[1 - side], meter, lower_bound)?;
        for &Way { node, cost: g, .. } in &own.batch {
            let (word, bit) = Wave::bit_of(node);
            if other.reached[word] & bit != 0 && g + other.cost(node) < best.0 {
                best = (g + other.cost(node), node);
            }
        }
        let count = own.expand_batch(roads[side], meter);
        own.improved[..count].iter().map(|&node| Wave::bit_of(node)).for_each(|(word, bit)| own.reached[word] |= bit);
    }
    let (cost, meeting) = best;
    if cost == f64::INFINITY {
        return Err(NoPath::EXHAUSTED);
    }
    let mut nodes = Vec::from_iter(waves[0].trail(meeting));
    nodes.reverse();
    nodes.extend(waves[1].trail(meeting).skip(1));
    // The two trails share a node only if the way from it to the meeting is free.
    let last_step = waves[0].parent(meeting).map_or(f64::INFINITY, |last| waves[0].cost(meeting) - waves[0].cost(last));
    Ok((super::solve::without_loops(nodes, last_step, cost), cost))
}
