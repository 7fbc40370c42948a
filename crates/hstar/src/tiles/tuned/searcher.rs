use std::sync::Arc;

use super::column::MAX_BATCH;
use super::expand::{Children, Expander};
use super::heuristic::{Heuristic, Root};
use super::hot::HotCopy;
use super::nodes::{LEFT_MASK, LINK, Nodes, STEP};
use super::trail::Trail;
use crate::search::{Budget, Pause, Stats};
use crate::simd::{Isa, Kernel, Lanes};
use crate::tiles::Move;

/// What all the threads of one iteration share.
#[derive(Clone, Copy)]
pub struct Iteration<'a> {
    pub heuristic: &'a Arc<Heuristic>,
    pub root: &'a Root,
    /// The views to consult, in order.
    pub views: &'a [usize],
    /// No solution is shorter than this, and the iteration looks for one this long.
    pub bound: u32,
    /// A guess at the expansions that it will take.
    pub forecast: u64,
    pub budget: &'a Budget,
    pub isa: Isa,
}

/// How far to run. Every course ends early at the goal, or when nothing waits.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Course {
    /// Depth-first, for about a millisecond.
    Deep,
    /// Every waiting node is expanded once.
    Level,
    /// The first waiting node is expanded.
    Top,
}

/// One thread's search, with memory that is reused from iteration to iteration.
#[derive(Default)]
pub struct Searcher {
    nodes: Nodes,
    next_level: Nodes,
    trail: Trail,
    children: Box<Children>,
    pub hot: HotCopy,
    /// The fewest moves left at any dead end so far. A node that gets farther is likely on the way to the goal.
    nearest_miss: u32,
}

impl Searcher {
    pub(super) fn start_at_root(&mut self, iteration: &Iteration) {
        let Iteration { root, bound, views, heuristic, .. } = *iteration;
        assert!(bound <= LEFT_MASK, "no board with tables needs {bound} moves");
        let patterns = views.iter().flat_map(|&view| &heuristic.views[view]).flat_map(|&image| &root.patterns[image]);
        self.nodes.set_one(&Vec::from_iter([&root.step, &bound].into_iter().chain(patterns).copied()));
        self.trail.restart();
        // Beside a long iteration, a few steps past the solution cost nothing.
        self.nearest_miss = if iteration.forecast < 100_000 { bound / 2 } else { 0 };
    }

    /// How many nodes wait. The last is the first in the search's order.
    pub(super) fn waiting(&self) -> usize {
        self.nodes.len
    }

    /// Drops waiting nodes at both ends.
    pub(super) fn trim(&mut self, bottom: usize, top: usize) {
        self.nodes.len -= top;
        self.nodes.drop_bottom(bottom);
    }

    pub(super) fn path_to(&self, iteration: &Iteration, node: usize) -> Vec<Move> {
        iteration
            .heuristic
            .size
            .moves_along(&self.trail.path(self.nodes.field(STEP)[node], self.nodes.field(LINK)[node]))
    }

    pub(super) fn is_at_goal(&self) -> bool {
        self.nodes.moves_left() == Some(0)
    }

    pub(super) fn run(&mut self, iteration: &Iteration, course: Course, stats: &mut Stats) -> Result<(), Pause> {
        let searcher = self;
        match iteration.heuristic.views[0].len() {
            1 => iteration.isa.run(Run::<1> { searcher, iteration, course, stats }),
            2 => iteration.isa.run(Run::<2> { searcher, iteration, course, stats }),
            3 => iteration.isa.run(Run::<3> { searcher, iteration, course, stats }),
            4 => iteration.isa.run(Run::<4> { searcher, iteration, course, stats }),
            5 => iteration.isa.run(Run::<5> { searcher, iteration, course, stats }),
            6 => iteration.isa.run(Run::<6> { searcher, iteration, course, stats }),
            patterns => unreachable!("no design has {patterns} patterns"),
        }
    }
}

struct Run<'a, const P: usize> {
    searcher: &'a mut Searcher,
    iteration: &'a Iteration<'a>,
    course: Course,
    stats: &'a mut Stats,
}

impl<const P: usize> Kernel for Run<'_, P> {
    type Output = Result<(), Pause>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Self::Output {
        const DEEP_STEPS: usize = 128;
        let Searcher { nodes, next_level, trail, children, hot, nearest_miss } = self.searcher;
        let iteration = self.iteration;
        iteration.budget.check()?;
        hot.keep_only(iteration.heuristic);
        let mut expander = Expander::<P>::new(iteration.heuristic, iteration.views, hot, children);
        let (steps, batch) = match self.course {
            // Wide batches hide more of the wait for memory, but run farther past the solution.
            Course::Deep => (DEEP_STEPS, (iteration.forecast.isqrt() as usize / 3).clamp(48, MAX_BATCH)),
            Course::Level => (usize::MAX, MAX_BATCH),
            Course::Top => (1, 1),
        };
        // In a level, this has the children of the first `done` nodes.
        next_level.clear(nodes.fields);
        let mut done = 0;
        for _ in 0..steps {
            let Some(left) = nodes.moves_left().filter(|&left| left > 0) else { break };
            let is_promising = |link: u32| (link & LEFT_MASK) + 1 < *nearest_miss;
            let batch = if self.course == Course::Deep && is_promising(left) {
                nodes.field(LINK).iter().rev().take(batch).take_while(|&&link| is_promising(link)).count()
            } else {
                batch
            };
            let count = iteration.budget.take_expansions(batch.min(nodes.len - done))?;
            let first = if self.course == Course::Level { done } else { nodes.len - count };
            self.stats.generated += expander.expand::<L>(nodes, first..first + count, trail) as u64;
            self.stats.expanded += count as u64;
            if self.course == Course::Level {
                expander.push_children(next_level);
                done += count;
                if done == nodes.len {
                    std::mem::swap(nodes, next_level);
                    break;
                }
            } else {
                nodes.len = first;
                expander.push_children(nodes);
                if nodes.moves_left() >= Some(left) {
                    *nearest_miss = left.min(*nearest_miss);
                }
            }
        }
        trail.compact_if_long(nodes.field_mut(LINK));
        Ok(())
    }
}
