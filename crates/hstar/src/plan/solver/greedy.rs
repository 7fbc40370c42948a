//! Finds some plan quickly: greedy best-first search that counts steps, and estimates a state only when it comes to it.
//!
//! It takes turns among several queues: by hFF, by the landmarks left, each of those for preferred operators alone, and by
//! novelty. Progress gives the preferred ones many turns.
//!
//! Richter and Westphal (2010), "The LAMA planner: guiding cost-based anytime planning with landmarks".

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::novelty::Novelty;
use super::registry::{NO_PARENT, Node, Registry, hash};
use super::{Findings, Setting, Stop};
use crate::plan::heuristics::{Explorer, Landmarks, Relaxation};
use crate::search::Pause;

const TURNS_FOR_PROGRESS: i64 = 1000;

/// A state, and an operator that applies in it.
type Edge = [u32; 2];

/// By least key, and then the oldest.
#[derive(Default)]
struct Queue {
    buckets: BTreeMap<[u32; 2], VecDeque<Edge>>,
    /// The one that has had the fewest goes next.
    turns: i64,
}

#[derive(Default)]
struct Open {
    /// Those for preferred operators come first.
    queues: [Queue; 5],
    edges: u64,
}

const PREFERRED_QUEUES: usize = 2;

impl Open {
    fn push(&mut self, queue: usize, key: [u32; 2], state: u32, operators: &[u32]) {
        if !operators.is_empty() {
            self.queues[queue]
                .buckets
                .entry(key)
                .or_default()
                .extend(operators.iter().map(|&operator| [state, operator]));
            self.edges += operators.len() as u64;
        }
    }

    fn pop(&mut self) -> Option<Edge> {
        let queue = self.queues.iter_mut().filter(|queue| !queue.buckets.is_empty()).min_by_key(|queue| queue.turns)?;
        queue.turns += 1;
        self.edges -= 1;
        let mut first = queue.buckets.first_entry()?;
        let edge = first.get_mut().pop_front();
        if first.get().is_empty() {
            first.remove();
        }
        edge
    }
}

/// With a cost limit, a path that is dropped may hide a cheaper way to its states, so nothing is then proved.
pub fn greedy(setting: &Setting<'_>, findings: &mut Findings) -> Result<Stop, Pause> {
    let &Setting { machine, most_cost, memory, budget, .. } = setting;
    findings.heuristic = "hff and landmarks";
    let relaxation = Arc::new(Relaxation::new(&machine.model));
    let mut state = machine.start();
    let mut values = machine.values(&state);
    let landmarks = Landmarks::new(&machine.model, &relaxation, &values, budget)?;
    let mut novelty = Novelty::new(relaxation.fact_count(), memory);
    let most_states = setting.most_work / relaxation.work();
    let mut explorer = Explorer::new(relaxation, &vec![1; machine.costs.len()]);
    let mut registry = Registry::new(machine.words);
    let mut open = Open::default();
    // For each state, the landmarks that its path has passed.
    let mut passed = Vec::new();
    let words = landmarks.words();
    let mut parent_values = Vec::new();
    let mut operators = Vec::new();
    let mut preferred = Vec::new();
    let mut is_preferred = vec![false; machine.costs.len()];
    let mut best = [u32::MAX; 2];
    let mut has_dropped = false;
    let mut edge = Some([NO_PARENT, 0]);
    while let Some([parent, operator]) = edge.take().or_else(|| open.pop()) {
        let mut node = Node { g: 0, h: 0, parent, operator };
        if parent != NO_PARENT {
            node.g = registry.node(parent).g.saturating_add(machine.costs[operator as usize]);
            if node.g > most_cost {
                has_dropped = true;
                continue;
            }
            state.copy_from_slice(registry.state(parent));
            machine.unpack(&state, &mut parent_values);
            machine.apply(operator, &parent_values, &mut state);
        }
        let beside = 16 * (open.edges + passed.len() as u64) + novelty.bytes();
        if beside + registry.bytes() > memory {
            return Err(Pause::Memory);
        }
        registry.reserve(1, memory - beside)?;
        let (number, true) = registry.insert(&state, hash(&state)) else { continue };
        match parent {
            NO_PARENT => passed.resize(words, 0),
            _ => passed.extend_from_within(parent as usize * words..(parent as usize + 1) * words),
        }
        machine.unpack(&state, &mut values);
        node.h = landmarks.count(&values, &mut passed[number as usize * words..]);
        registry.set_node(number, node);
        if machine.model.is_goal(&values) {
            findings.plan = Some(registry.path(number));
            return Ok(Stop::Ended);
        } else if u64::from(number) > most_states {
            return Ok(Stop::OutOfWork);
        }
        budget.check()?;
        let Some(relaxed) = explorer.relaxed_plan(&values) else { continue };
        budget.take_expansions(1)?;
        if relaxed < best[0] || node.h < best[1] {
            best = [best[0].min(relaxed), best[1].min(node.h)];
            open.queues[..PREFERRED_QUEUES].iter_mut().for_each(|queue| queue.turns -= TURNS_FOR_PROGRESS);
        }
        machine.generator.applicable(&values, &mut operators);
        explorer.planned_operators().for_each(|(operator, is_ready)| is_preferred[operator as usize] |= is_ready);
        preferred.clear();
        preferred.extend(operators.iter().filter(|&&operator| is_preferred[operator as usize]));
        explorer.planned_operators().for_each(|(operator, _)| is_preferred[operator as usize] = false);
        let is_alike = parent != NO_PARENT && registry.node(parent).h == node.h;
        let rank = novelty.rank(node.h, &values, is_alike.then_some(&parent_values));
        open.push(0, [relaxed, 0], number, &preferred);
        open.push(1, [node.h, 0], number, &preferred);
        open.push(2, [relaxed, 0], number, &operators);
        open.push(3, [node.h, 0], number, &operators);
        open.push(4, [rank, node.h], number, if rank < 2 { &operators } else { &[] });
        findings.stats.expanded += 1;
        findings.stats.generated += operators.len() as u64;
        findings.stats.peak_frontier = findings.stats.peak_frontier.max(open.edges);
    }
    findings.is_unsolvable = !has_dropped;
    Ok(Stop::Ended)
}
