use std::ops::Range;
use std::sync::Arc;

use super::expand::{Children, Expander, MAX_BATCH};
use super::heuristic::{Heuristic, Root};
use super::hot::HotCopy;
use super::nodes::{LEFT_MASK, LINK, Nodes, STEP};
use super::trail::Trail;
use crate::search::{Budget, Pause, Stats};
use crate::simd::{Isa, Kernel, Lanes};

/// What all the threads of one iteration share.
#[derive(Clone, Copy)]
pub struct Iteration<'a> {
    pub heuristic: &'a Arc<Heuristic>,
    pub root: &'a Root,
    /// No solution is shorter than this, and the iteration looks for one this long.
    pub bound: u32,
    /// A guess at the expansions that it will take.
    pub forecast: u64,
    pub budget: &'a Budget,
    pub isa: Isa,
}

/// How far to run.
#[derive(Clone, Copy)]
pub(super) enum Course<'a> {
    /// Depth-first, until nothing waits or the closure says that the work is no longer wanted.
    Deep(&'a dyn Fn() -> bool),
    /// Breadth-first, until this many nodes wait.
    Wide(usize),
}

/// One thread's search, with memory that is reused from iteration to iteration.
#[derive(Default)]
pub struct Searcher {
    nodes: Nodes,
    trail: Trail,
    children: Box<Children>,
    pub(super) hot: HotCopy,
}

impl Searcher {
    pub(super) fn start_at_root(&mut self, iteration: &Iteration) {
        assert!(iteration.bound <= LEFT_MASK, "no board with tables needs {} moves", iteration.bound);
        self.nodes.set_one(&[&[iteration.root.step, iteration.bound], &iteration.root.patterns[..]].concat());
        self.trail.restart(self.nodes.field_mut(LINK));
    }

    pub(super) fn start_from(&mut self, other: &Self, nodes: Range<usize>) {
        self.nodes.set_from(&other.nodes, nodes);
        self.trail.restart(self.nodes.field_mut(LINK));
    }

    /// How many nodes wait. The last is the first in the search's order.
    pub(super) fn waiting(&self) -> usize {
        self.nodes.len
    }

    /// The starting node that a waiting node descends from, and the blank's cells from there.
    pub(super) fn path_to(&self, node: usize) -> (usize, Vec<usize>) {
        self.trail.path(self.nodes.field(STEP)[node], self.nodes.field(LINK)[node])
    }

    /// Returns whether the last waiting node is the goal.
    pub(super) fn run(&mut self, iteration: &Iteration, course: Course, stats: &mut Stats) -> Result<bool, Pause> {
        let searcher = self;
        match iteration.heuristic.views[0].tables.len() {
            1 => iteration.isa.run(Run::<1> { searcher, iteration, course, stats }),
            2 => iteration.isa.run(Run::<2> { searcher, iteration, course, stats }),
            3 => iteration.isa.run(Run::<3> { searcher, iteration, course, stats }),
            patterns => unreachable!("no design has {patterns} patterns"),
        }
    }
}

struct Run<'a, const P: usize> {
    searcher: &'a mut Searcher,
    iteration: &'a Iteration<'a>,
    course: Course<'a>,
    stats: &'a mut Stats,
}

impl<const P: usize> Kernel for Run<'_, P> {
    type Output = Result<bool, Pause>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Self::Output {
        const STEPS_BETWEEN_CHECKS: u32 = 16;
        const RECORDS_BETWEEN_COMPACTIONS: usize = 1 << 16;
        let (Searcher { nodes, trail, children, hot }, budget) = (self.searcher, self.iteration.budget);
        hot.keep_only(self.iteration.heuristic);
        let mut expander = Expander::<P>::new(self.iteration.heuristic, hot, children);
        // Wide batches hide more of the wait for memory, but run farther past the solution.
        let batch = (self.iteration.forecast.isqrt() as usize / 4).clamp(24, MAX_BATCH);
        let mut compact_at = trail.records.len() + RECORDS_BETWEEN_COMPACTIONS;
        // Going wide: the children of the first `done` nodes.
        let (mut next_level, mut done) = (Nodes::default(), 0);
        next_level.clear(nodes.fields);
        let mut steps = 0u32;
        loop {
            // The deepest nodes are on top, and one with no moves left survived only by being the goal.
            match nodes.field(LINK).last() {
                Some(link) if link & LEFT_MASK != 0 => {}
                top => return Ok(top.is_some()),
            }
            let check_is_due = steps.is_multiple_of(STEPS_BETWEEN_CHECKS);
            if check_is_due {
                budget.check()?;
            }
            steps = steps.wrapping_add(1);
            let parents = match self.course {
                Course::Deep(is_moot) if check_is_due && is_moot() => return Ok(false),
                Course::Wide(enough) if nodes.len >= enough => return Ok(false),
                Course::Deep(_) => nodes.len - budget.take_expansions(nodes.len.min(batch))?..nodes.len,
                Course::Wide(_) => done..done + budget.take_expansions(MAX_BATCH.min(nodes.len - done))?,
            };
            self.stats.generated += expander.expand::<L>(nodes, parents.clone(), trail) as u64;
            self.stats.expanded += parents.len() as u64;
            if let Course::Wide(_) = self.course {
                expander.push_children(&mut next_level);
                done = parents.end % nodes.len;
                if done == 0 {
                    std::mem::swap(nodes, &mut next_level);
                    next_level.len = 0;
                }
            } else {
                nodes.len = parents.start;
                expander.push_children(nodes);
                if trail.records.len() >= compact_at {
                    trail.compact(nodes.field_mut(LINK));
                    compact_at = trail.records.len() + RECORDS_BETWEEN_COMPACTIONS;
                }
            }
        }
    }
}
