//! Shares one iteration among threads.
//!
//! A breadth-first start gives a frontier, which is cut into units that threads take in the search's order. A solution
//! counts only once every unit before its own has been searched to the end.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::searcher::{Course, Iteration, Searcher};
use crate::parallel::{SpareThreads, lock};
use crate::search::{Pause, Stats};

/// The blank's cells along the first solution within the bound, if there is one.
pub type Found = Result<Option<Vec<usize>>, Pause>;

/// Below this, starting a thread costs more than it saves.
const LEAST_SHARED_EXPANSIONS: u64 = if cfg!(test) { 64 } else { 20_000 };
const LEAST_EXPANSIONS_FOR_COPY: u64 = 2000;

impl Searcher {
    pub fn iterate(&mut self, iteration: &Iteration, spare: &SpareThreads, stats: &mut Stats) -> Found {
        self.start_at_root(iteration);
        let shared = spare.total() > 1 && iteration.forecast >= LEAST_SHARED_EXPANSIONS;
        if spare.working() > 1 && iteration.forecast >= LEAST_EXPANSIONS_FOR_COPY {
            self.hot.make(iteration.heuristic);
        }
        // Subtrees differ wildly in size, so there are many for each thread.
        let width = (iteration.forecast / 128).clamp(16, 1024 * spare.total().min(64) as u64) as usize;
        let course = if shared { Course::Wide(width) } else { Course::Deep(&|| false) };
        if self.run(iteration, course, stats)? {
            Ok(Some(self.path_to(self.waiting() - 1).1))
        } else if self.waiting() == 0 {
            Ok(None)
        } else {
            Units::new(iteration, self, spare.total()).search(spare, stats)
        }
    }
}

struct Units<'a> {
    iteration: &'a Iteration<'a>,
    frontier: &'a Searcher,
    nodes_in_unit: usize,
    next: AtomicUsize,
    /// The first unit known to have found a solution or been stopped. Later ones are moot.
    decisive: AtomicUsize,
    result: Mutex<(Found, Stats)>,
}

impl<'a> Units<'a> {
    fn new(iteration: &'a Iteration<'a>, frontier: &'a Searcher, threads: usize) -> Self {
        // A unit ends with narrow, slow steps, so it should not be small either.
        let units = (iteration.forecast / LEAST_SHARED_EXPANSIONS).max(4 * threads as u64);
        let nodes_in_unit = (frontier.waiting() as u64).div_ceil(units) as usize;
        let result = Mutex::new((Ok(None), Stats::default()));
        Self { iteration, frontier, nodes_in_unit, next: 0.into(), decisive: usize::MAX.into(), result }
    }

    fn search(&self, spare: &SpareThreads, stats: &mut Stats) -> Found {
        spare.share(Searcher::default, |searcher| self.search_next(searcher));
        let (found, work) = lock(&self.result).clone();
        *stats += work;
        found
    }

    /// Returns whether there was a unit to search.
    fn search_next(&self, searcher: &mut Searcher) -> bool {
        let unit = self.next.fetch_add(1, Relaxed);
        let is_moot = || self.decisive.load(Relaxed) < unit;
        let end = self.frontier.waiting().saturating_sub(unit * self.nodes_in_unit);
        if end == 0 || is_moot() {
            return false;
        }
        let (start, mut stats) = (end.saturating_sub(self.nodes_in_unit), Stats::default());
        searcher.hot.make(self.iteration.heuristic);
        searcher.start_from(self.frontier, start..end);
        let found = searcher.run(self.iteration, Course::Deep(&is_moot), &mut stats).map(|found| {
            found.then(|| {
                let (origin, rest) = searcher.path_to(searcher.waiting() - 1);
                [&self.frontier.path_to(start + origin).1, &rest[1..]].concat()
            })
        });
        let mut result = lock(&self.result);
        result.1 += stats;
        if found != Ok(None) && self.decisive.fetch_min(unit, Relaxed) > unit {
            result.0 = found;
        }
        true
    }
}
