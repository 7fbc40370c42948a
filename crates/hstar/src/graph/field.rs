//! The least cost between some nodes and every other.

use std::sync::{Arc, OnceLock};

use super::adjacency::Adjacency;
use super::wave::{Roads, Wave};
use super::{Error, Graph, Path};
use crate::routing::{Meter, NO_NODE};
use crate::search::{Limits, Status};

/// For each node, the least cost from the nearest source or to the nearest goal, and the way there.
///
/// Later edits to the graph leave it as it is.
///
/// ```
/// use hstar::search::Limits;
///
/// let romania = hstar::graph::examples::romania().graph;
/// let field = romania.field([romania.node("Arad")?], &Limits::none().cost(150.0))?;
/// assert_eq!((field.reached(), field.cost(romania.node("Oradea")?)), (5, Some(146.0)));
/// # Ok::<(), hstar::graph::Error>(())
/// ```
#[derive(Clone)]
pub struct Field {
    costs: Vec<f64>,
    sources: Vec<u32>,
    is_toward_goals: bool,
    status: Status,
    /// The arcs that it has spread along. Most fields are asked only for costs, so the ways are found when needed.
    arcs: Arc<Adjacency>,
    is_zone: Arc<[bool]>,
    parents: OnceLock<Vec<u32>>,
}

impl Graph {
    /// The least cost from the nearest of `sources` to each node, or to those within a cost limit.
    ///
    /// If another limit stops it, the field has the nodes whose costs were proved by then.
    pub fn field(&self, sources: impl IntoIterator<Item = u32>, limits: &Limits) -> Result<Field, Error> {
        self.field_of(sources.into_iter().collect(), false, limits)
    }

    /// The least cost from each node to the nearest of `goals`. See [`Graph::field`].
    pub fn field_to(&self, goals: impl IntoIterator<Item = u32>, limits: &Limits) -> Result<Field, Error> {
        self.field_of(goals.into_iter().collect(), true, limits)
    }

    fn field_of(&self, sources: Vec<u32>, is_toward_goals: bool, limits: &Limits) -> Result<Field, Error> {
        self.check_all(&sources)?;
        Error::unless_affordable(self.bytes_of_field(), limits)?;
        let (costs, status) = self.spread(&sources, is_toward_goals, &mut Meter::new(limits), limits);
        let arcs = Arc::clone(if is_toward_goals { self.backward() } else { &self.forward });
        let is_zone = Arc::clone(&self.is_zone);
        Ok(Field { costs, sources, is_toward_goals, status, arcs, is_zone, parents: OnceLock::new() })
    }

    pub(super) fn bytes_of_field(&self) -> u64 {
        self.node_count() as u64 * (Wave::BYTES_PER_NODE + 2 * size_of::<f64>()) as u64
    }

    /// The costs of a field. `meter` is that of `limits`.
    pub(super) fn spread(
        &self,
        sources: &[u32],
        is_backward: bool,
        meter: &mut Meter<'_>,
        limits: &Limits,
    ) -> (Vec<f64>, Status) {
        // A sweep cannot be stopped part of the way, and takes the same time for any range. So a wave tries that first.
        let may_sweep = limits.expansion_limit().is_none();
        let prepared = self.prepared.as_ref().filter(|_| may_sweep);
        self.scratch.lend(|scratch| {
            let roads = self.roads(is_backward);
            let wave = &mut scratch.waves[0];
            let mut rounds_left = if limits.cost_limit().is_some() { self.node_count() / 1024 } else { 0 };
            wave.begin(roads, sources);
            let mut flooded = wave.flood(roads, meter, |_| {
                rounds_left = rounds_left.wrapping_sub(1);
                prepared.is_some() && rounds_left == usize::MAX
            });
            let is_unfinished = flooded.is_ok() && wave.floor().is_finite() && meter.is_within_cost(wave.floor());
            if let Some(prepared) = prepared.filter(|_| is_unfinished) {
                match prepared.sweep(&mut scratch.sweep, sources, is_backward, meter) {
                    Ok(costs) => return (costs, Status::Solved),
                    Err(stop) => flooded = Err(stop),
                }
            }
            (wave.costs(meter.cost_limit()), flooded.map_or_else(|stop| stop.status(), |()| Status::Solved))
        })
    }
}

impl Field {
    /// The sources, or the goals of a field toward goals, as they were given.
    pub fn sources(&self) -> &[u32] {
        &self.sources
    }

    /// Whether its costs are to goals, and not from sources.
    pub fn is_toward_goals(&self) -> bool {
        self.is_toward_goals
    }

    /// [`Status::Solved`], unless a limit on time or expansions has stopped it, or it was cancelled.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The cost of every node by its number, with infinity where there is none.
    pub fn costs(&self) -> &[f64] {
        &self.costs
    }

    /// `None` for a node that is out of reach or past the cost limit.
    pub fn cost(&self, node: u32) -> Option<f64> {
        self.costs.get(node as usize).copied().filter(|cost| cost.is_finite())
    }

    /// How many nodes have a cost.
    pub fn reached(&self) -> usize {
        self.costs.iter().filter(|&&cost| cost < f64::INFINITY).count()
    }

    /// The greatest of their costs.
    pub fn max_cost(&self) -> f64 {
        // Several at a time, so that the comparisons need not wait for one another.
        let greater = |most: f64, cost: &f64| if *cost > most && *cost < f64::INFINITY { *cost } else { most };
        let (rows, rest) = self.costs.as_chunks::<8>();
        let most = rows.iter().fold([0.0; 8], |most, row| std::array::from_fn(|lane| greater(most[lane], &row[lane])));
        most.iter().chain(rest).fold(0.0, greater)
    }

    fn parents(&self) -> &[u32] {
        self.parents.get_or_init(|| {
            let roads = Roads { arcs: &self.arcs, is_zone: &self.is_zone };
            let limits = Limits::none().cost(self.max_cost());
            let mut wave = Wave::default();
            wave.begin(roads, &self.sources);
            let _never_stopped = wave.flood(roads, &mut Meter::new(&limits), |_| false);
            let parent = |node: u32| wave.parent(node).filter(|_| wave.cost(node).is_finite()).unwrap_or(NO_NODE);
            (0..self.costs.len() as u32).map(parent).collect()
        })
    }

    /// The next node from `node` toward its source or goal, along a cheapest route. It is `None` there, and without a cost.
    pub fn neighbour(&self, node: u32) -> Option<u32> {
        self.cost(node).and_then(|_| self.parent(node))
    }

    fn parent(&self, node: u32) -> Option<u32> {
        Some(self.parents()[node as usize]).filter(|&parent| parent != NO_NODE)
    }

    /// A cheapest route from a source to `node`, or from `node` to a goal.
    pub fn path(&self, node: u32) -> Option<Path> {
        let cost = self.cost(node)?;
        let mut nodes = Vec::from_iter(std::iter::successors(Some(node), |&node| self.parent(node)));
        if !self.is_toward_goals {
            nodes.reverse();
        }
        Some(Path { nodes, cost })
    }

    /// The place among [`Field::sources`] of the one that is cheapest for `node`.
    pub fn nearest_source(&self, node: u32) -> Option<usize> {
        self.cost(node)?;
        let end = std::iter::successors(Some(node), |&node| self.parent(node)).last()?;
        self.sources.iter().position(|&source| source == end)
    }

    /// For every node, the place among [`Field::sources`] of the one that is cheapest for it, or -1.
    pub fn nearest_sources(&self) -> Vec<i32> {
        let mut nearest = vec![-1; self.costs.len()];
        self.sources.iter().enumerate().rev().for_each(|(at, &source)| nearest[source as usize] = at as i32);
        let mut unknown = Vec::new();
        for mut node in (0..self.costs.len() as u32).filter(|&node| self.cost(node).is_some()) {
            while nearest[node as usize] < 0
                && let Some(parent) = self.parent(node)
            {
                unknown.push(std::mem::replace(&mut node, parent));
            }
            unknown.drain(..).for_each(|other| nearest[other as usize] = nearest[node as usize]);
        }
        nearest
    }
}

impl std::fmt::Debug for Field {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Field").field("sources", &self.sources).field("status", &self.status).finish_non_exhaustive()
    }
}
