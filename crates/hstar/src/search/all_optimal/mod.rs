//! All cheapest paths: A* goes on until no path can tie, and keeps every step that does.

mod count;
mod list;
mod number;

use std::collections::BinaryHeap;
use std::fmt;
use std::hash::Hash;

pub use list::Paths;
pub use number::PathCount;

use super::memory::Exact;
use super::pacer::Pacer;
use super::{Claim, Cost, Error, Heuristic, Limits, Pause, Problem, Search, Stats, Status, Successors};

/// The cheapest paths of a problem, from [`Search::all_optimal`].
///
/// A path has no state twice, so cycles of free steps add none, and it ends at its first goal. Paths differ in their
/// states: steps between the same two count as one. Float costs tie if they differ only by rounding.
#[derive(Clone)]
pub struct OptimalPaths<S, A, C> {
    nodes: Vec<Node<S, A, C>>,
    goals: Vec<usize>,
    count: Option<PathCount>,
    status: Status,
    is_optimal: bool,
    stats: Stats,
}

/// The first is the start.
#[derive(Clone)]
struct Node<S, A, C> {
    state: S,
    g: C,
    /// `None` for a dead end.
    h: Option<C>,
    depth: usize,
    is_open: bool,
    /// The steps into it at that cost, each with the node that it is from.
    parents: Vec<(usize, A)>,
}

/// Whether `a` is less than `b` by more than rounding. Sums of whole numbers have none.
fn is_less<C: Cost>(a: C, b: C) -> bool {
    let is_whole = |cost: C| cost.approximate().fract() == 0.0 && cost.approximate() <= (1u64 << 53) as f64;
    a.improves_on(b) || a.compare(b).is_lt() && is_whole(a) && is_whole(b)
}

type PathsOf<P> = OptimalPaths<<P as super::Space>::State, <P as super::Space>::Action, <P as super::Space>::Cost>;

impl<P: Problem<State: Eq + Hash>, H: Heuristic<P::State, P::Cost>> Search<P, H> {
    /// Counts the cheapest paths without listing them, and keeps what it takes to list them.
    ///
    /// Where free steps form cycles, the ways through those are tried one by one, so the count may be unknown.
    ///
    /// ```
    /// use hstar::search::{Limits, Search};
    ///
    /// let streets = Search::from_fns((0, 0), |&(x, y)| [((x + 1, y), 1), ((x, y + 1), 1)], |&at| at == (20, 20));
    /// let all = streets.all_optimal(&Limits::none())?;
    /// assert_eq!(all.count().and_then(|count| count.to_u128()), Some(137_846_528_820));
    /// assert!(all.paths().take(5).all(|path| path.cost() == 40));
    /// # Ok::<(), hstar::search::Error>(())
    /// ```
    pub fn all_optimal(self, limits: &Limits) -> Result<PathsOf<P>, Error> {
        let is_optimal = self.heuristic.claim() >= Claim::Admissible;
        let mut all = OptimalPaths {
            nodes: Vec::new(),
            goals: Vec::new(),
            count: None,
            status: Status::Unsolvable,
            is_optimal,
            stats: Stats::default(),
        };
        let pacer = &mut Pacer::new(limits);
        if !self.problem.is_unsolvable() {
            all.status = self.find_ties(&mut all, pacer, limits.cost)?;
        }
        match all.status {
            Status::Paused(_) => all.goals.clear(),
            _ => {
                for node in &mut all.nodes {
                    node.parents.sort_by_key(|parent| parent.0);
                    node.parents.dedup_by_key(|parent| parent.0);
                }
                let parents = |node: usize, place: usize| all.nodes[node].parents.get(place).map(|parent| parent.0);
                match count::paths(all.nodes.len(), &parents, &all.goals, pacer) {
                    Ok(count) => all.count = count,
                    Err(pause) => all.status = Status::Paused(pause),
                }
            }
        }
        Ok(all)
    }

    fn find_ties(&self, all: &mut PathsOf<P>, pacer: &mut Pacer<'_>, most: Option<f64>) -> Result<Status, Error> {
        let OptimalPaths { nodes, goals, stats, .. } = all;
        let most = most.map_or(f64::INFINITY, |most| most + most * P::Cost::TOLERANCE);
        let node_bytes = 2 * size_of::<Node<P::State, P::Action, P::Cost>>() + 2 * self.problem.heap_bytes() + 96;
        let start = self.problem.start();
        let h = self.estimate(&start, || 0)?;
        let mut numbers = foldhash::HashMap::from_iter([(start.clone(), 0)]);
        let mut open = BinaryHeap::from_iter(h.map(|h| Exact(Some(h), 0)));
        nodes.push(Node { state: start, g: P::Cost::ZERO, h, depth: 0, is_open: true, parents: Vec::new() });
        let mut steps = Vec::new();
        let mut ties = 0;
        let mut least: Option<P::Cost> = None;
        let mut ending = Status::Unsolvable;
        let mut has_overflowed = false;
        while let Some(Exact(Some(f), at)) = open.pop()
            && least.is_none_or(|least| !is_less(least, f))
        {
            let at = at as usize;
            let Node { g, depth, .. } = nodes[at];
            if f.approximate() > most {
                ending = Status::GaveUp;
                break;
            } else if !std::mem::take(&mut nodes[at].is_open) {
                continue;
            } else if self.problem.is_goal(&nodes[at].state) {
                least = super::cost::least(least, Some(g));
                goals.push(at);
                continue;
            }
            let bytes = nodes.len() * node_bytes + ties * size_of::<(usize, P::Action)>();
            if let Err::<_, Pause>(pause) = pacer.spare_bytes(bytes).and_then(|_| pacer.tick()) {
                return Ok(Status::Paused(pause));
            }
            stats.expanded += 1;
            Successors::gather(&mut steps, None, |out| self.problem.successors(&nodes[at].state, out));
            for (action, state, cost) in steps.drain(..) {
                stats.generated += 1;
                if !cost.is_valid() {
                    return Err(Error::cost(&self.problem, &nodes[at].state, &state, depth, cost));
                }
                let Some(g) = g.checked_add(cost) else {
                    has_overflowed = true;
                    continue;
                };
                let known = numbers.get(&state).copied();
                let next = known.unwrap_or(nodes.len());
                if known.is_none() {
                    let h = self.estimate(&state, || depth + 1)?;
                    numbers.insert(state.clone(), next);
                    nodes.push(Node { state, g, h, depth: depth + 1, is_open: true, parents: Vec::new() });
                }
                let node = &mut nodes[next];
                if known.is_none() || is_less(g, node.g) {
                    stats.reopened += u64::from(!std::mem::replace(&mut node.is_open, true));
                    node.g = g;
                    node.depth = depth + 1;
                    node.parents.clear();
                    open.extend(node.h.and_then(|h| g.checked_add(h)).map(|f| Exact(Some(f), next as u64)));
                }
                if !is_less(node.g, g) && next != 0 && next != at {
                    node.parents.push((at, action));
                    ties += 1;
                }
            }
            stats.peak_frontier = stats.peak_frontier.max(open.len() as u64);
        }
        goals.retain(|&goal| least.is_some_and(|least| !is_less(least, nodes[goal].g)));
        goals.sort_unstable();
        goals.dedup();
        match least {
            Some(_) => Ok(Status::Solved),
            None if has_overflowed => Err(Error::overflow::<P::Cost>()),
            None => Ok(ending),
        }
    }
}

impl<S, A, C: Cost> OptimalPaths<S, A, C> {
    /// How the search ended. It gives up only at a cost limit.
    pub fn status(&self) -> Status {
        self.status
    }

    /// What each of the paths costs.
    pub fn cost(&self) -> Option<C> {
        self.goals.first().map(|&goal| self.nodes[goal].g)
    }

    /// How many there are. It is `None` if a limit has stopped the search or the counting, or if cycles of free steps
    /// have too many ways through them to try in about a second.
    pub fn count(&self) -> Option<&PathCount> {
        self.count.as_ref()
    }

    /// Whether the heuristic claims to be admissible. If it is not, cheaper paths and equal ones may be missed.
    pub fn is_optimal(&self) -> bool {
        self.is_optimal
    }

    /// The work done.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// Makes the paths one by one, as they are asked for.
    pub fn paths(&self) -> Paths<&Self> {
        Paths::new(self)
    }
}

impl<S, A, C: Cost> fmt::Debug for OptimalPaths<S, A, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OptimalPaths").field("cost", &self.cost()).field("count", &self.count).finish_non_exhaustive()
    }
}
