//! A* that can be paused, and whose heuristic may grow stronger meanwhile.
//!
//! Tables are looked up for each new state. LM-cut is worked out only for a state that is expanded: each of its landmarks
//! that an operator is not in still holds after that operator, which gives the successors their estimates for nothing.

use std::collections::BTreeMap;

use oorandom::Rand32;

use super::Setting;
use super::registry::{NO_PARENT, Node, Registry, hash};
use super::stubborn::StubbornSets;
use crate::plan::heuristics::{LandmarkCut, Position, Tables};
use crate::plan::units::INFINITE;
use crate::search::{Pause, Stats};

pub enum Progress {
    Solved(Vec<u32>),
    /// No state is left within the cost limit.
    Exhausted,
    Unfinished,
}

/// By least f, then least h, and then the newest.
#[derive(Default)]
struct Open {
    buckets: BTreeMap<(u32, u32), Vec<u32>>,
    count: u64,
}

impl Open {
    #[inline]
    fn push(&mut self, key: (u32, u32), state: u32) {
        self.buckets.entry(key).or_default().push(state);
        self.count += 1;
    }

    /// With the state that is likely next.
    #[inline]
    fn pop(&mut self) -> Option<((u32, u32), u32, u32)> {
        let mut first = self.buckets.first_entry()?;
        let key = *first.key();
        let state = first.get_mut().pop()?;
        let next = first.get().last().copied();
        if next.is_none() {
            first.remove();
        }
        self.count -= 1;
        Some((key, state, next.unwrap_or(state)))
    }

    fn bytes(&self) -> u64 {
        8 * self.count + 100 * self.buckets.len() as u64
    }
}

pub struct AStar<'a> {
    setting: &'a Setting<'a>,
    cuts: Option<LandmarkCut>,
    stubborn: Option<StubbornSets<'a>>,
    registry: Registry,
    open: Open,
    /// No plan costs less.
    pub bound: u32,
    /// Each bound, with the work that it took to reach.
    pub milestones: Vec<(u32, u64)>,
    /// The least f that was beyond the cost limit.
    pub least_dropped: Option<u64>,
    /// About the nanoseconds that it has taken.
    pub work: u64,
    pub stats: Stats,
    values: Vec<u32>,
    position: Position,
    operators: Vec<u32>,
    successors: Vec<u64>,
    hashes: Vec<u32>,
}

impl<'a> AStar<'a> {
    pub fn new(setting: &'a Setting<'a>, cuts: Option<LandmarkCut>) -> Self {
        let start = setting.machine.start();
        let mut search = Self {
            setting,
            cuts,
            stubborn: setting.tries_stubborn_sets.then(|| StubbornSets::new(&setting.machine.model)).flatten(),
            registry: Registry::new(start.len()),
            open: Open::default(),
            bound: 0,
            milestones: vec![(0, 0)],
            least_dropped: None,
            work: 0,
            stats: Stats::default(),
            values: Vec::new(),
            position: Position::default(),
            operators: Vec::new(),
            successors: Vec::new(),
            hashes: Vec::new(),
        };
        let (number, _) = search.registry.insert(&start, hash(&start));
        search.offer(number, Node { g: 0, h: 0, parent: NO_PARENT, operator: 0 });
        search
    }

    pub fn bytes(&self) -> u64 {
        self.registry.bytes() + self.open.bytes()
    }

    /// The start, and up to `count` of the states that it has met.
    pub fn samples(&self, count: usize, random: &mut Rand32) -> Vec<Vec<u32>> {
        let states = self.registry.len();
        let drawn = (0..count.min(states - 1)).map(|_| random.rand_range(0..states as u32));
        let alive = drawn.filter(|&state| self.registry.node(state).h != INFINITE);
        [0].into_iter().chain(alive).map(|state| self.setting.machine.values(self.registry.state(state))).collect()
    }

    #[inline(always)]
    fn offer(&mut self, state: u32, node: Node) {
        self.registry.set_node(state, node);
        let f = u64::from(node.g) + u64::from(node.h);
        if node.h == INFINITE {
        } else if f <= self.setting.most_cost.into() {
            self.open.push((f as u32, node.h), state);
        } else {
            self.drop_path(f);
        }
    }

    fn drop_path(&mut self, f: u64) {
        self.least_dropped = Some(self.least_dropped.map_or(f, |least| least.min(f)));
    }

    /// Goes on until its work is at `until`, within `most_bytes`.
    pub fn advance(&mut self, tables: Option<&Tables>, until: u64, most_bytes: u64) -> Result<Progress, Pause> {
        const WORK_BETWEEN_CHECKS: u64 = 50_000;
        let Setting { machine, budget, .. } = self.setting;
        let mut next_check = 0;
        while self.work < until {
            if self.work >= next_check {
                budget.check()?;
                next_check = self.work + WORK_BETWEEN_CHECKS;
            }
            self.stats.peak_frontier = self.stats.peak_frontier.max(self.open.count);
            let Some(((f, h), state, next)) = self.open.pop() else { return Ok(Progress::Exhausted) };
            self.registry.prefetch_record(next);
            let node = self.registry.node(state);
            if (node.g, node.h) != (f - h, h) {
                continue;
            } else if f > self.bound {
                self.bound = f;
                self.milestones.push((f, self.work));
            }
            machine.unpack(self.registry.state(state), &mut self.values);
            self.work +=
                (100 + 3 * self.values.len() + 4 * machine.model.axioms.len() + 10 * tables.map_or(0, Tables::count))
                    as u64;
            if machine.model.is_goal(&self.values) {
                return Ok(Progress::Solved(self.registry.path(state)));
            }
            let looked_up =
                tables.map_or(0, |tables| tables.sums(&self.values, &mut self.position).estimate().unwrap_or(INFINITE));
            if looked_up > h {
                self.offer(state, Node { h: looked_up, ..node });
                continue;
            }
            let cut = self.cuts.as_mut().map_or(Some(0), |cuts| {
                let estimate = cuts.estimate(&self.values, |_, _| ());
                self.work += std::mem::take(&mut cuts.work);
                estimate
            });
            let node = Node { h: cut.map_or(INFINITE, |cut| cut.max(h)), ..node };
            self.registry.set_node(state, node);
            if let Some(cut) = cut {
                budget.take_expansions(1)?;
                self.expand((state, node), cut, tables, most_bytes)?;
            }
        }
        Ok(Progress::Unfinished)
    }

    /// `cut` is its estimate by LM-cut.
    fn expand(
        &mut self,
        (parent, node): (u32, Node),
        cut: u32,
        tables: Option<&Tables>,
        most_bytes: u64,
    ) -> Result<(), Pause> {
        let Setting { machine, changes, .. } = self.setting;
        let words = machine.words;
        machine.generator.applicable(&self.values, &mut self.operators);
        if let Some(stubborn) = &mut self.stubborn {
            self.work += stubborn.prune(&self.values, &mut self.operators);
            self.stubborn.take_if(|stubborn| !stubborn.is_worthwhile());
        }
        self.registry.reserve(self.operators.len(), most_bytes.saturating_sub(self.open.bytes()))?;
        self.successors.clear();
        self.hashes.clear();
        for &operator in &self.operators {
            let first = self.successors.len();
            self.successors.extend(self.registry.state(parent).iter().copied());
            let successor = &mut self.successors[first..];
            machine.apply(operator, &self.values, successor);
            self.hashes.push(hash(successor));
            self.registry.prefetch_slot(self.hashes[self.hashes.len() - 1]);
        }
        self.hashes.iter().for_each(|&hash| self.registry.prefetch_match(hash));
        self.stats.expanded += 1;
        self.stats.generated += self.operators.len() as u64;
        self.work += (self.operators.len() * (50 + 4 * words)) as u64;
        for at in 0..self.operators.len() {
            let operator = self.operators[at];
            let cost = machine.costs[operator as usize];
            let Some(g) = node.g.checked_add(cost) else {
                self.drop_path(u64::from(node.g) + u64::from(cost));
                continue;
            };
            let successor = &self.successors[at * words..][..words];
            let (state, is_new) = self.registry.insert(successor, self.hashes[at]);
            let known = if !is_new {
                let old = self.registry.node(state);
                if old.g <= g {
                    continue;
                }
                old.h
            } else if let Some(tables) = tables {
                let changed = &changes[operator];
                tables
                    .estimate_after((machine, successor), changed, &self.values, &mut self.position, &mut self.work)
                    .unwrap_or(INFINITE)
            } else {
                0
            };
            let by_landmarks = self.cuts.as_ref().map_or(0, |cuts| cut.saturating_sub(cuts.taken_from(operator)));
            let h = known.max(by_landmarks).max(node.h.saturating_sub(cost));
            self.offer(state, Node { g, h, parent, operator });
        }
        Ok(())
    }
}
