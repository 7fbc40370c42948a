//! IDA*'s outer loop for one board. Between iterations it may change to stronger tables.

use std::sync::Arc;
use std::time::Duration;

use super::engine::Engine;
use super::instance::Instance;
use super::pdb_selector::ExpectedWork;
use super::proof::Proof;
use super::work_queue::WorkQueue;
use super::{Event, Strategy};
use crate::clock::Instant;
use crate::search::{Budget, Pause};
use crate::tiles::plain::PlainSearch;
use crate::tiles::tuned::{Heuristic, Iteration, Root, Searcher};

/// The pattern databases in use, and the start board in their encoding.
struct Tables {
    heuristic: Arc<Heuristic>,
    root: Root,
    /// The views to consult, and the size of iteration that they were chosen for.
    views: (Vec<usize>, u64),
}

pub struct Deepening<'a> {
    instance: &'a Instance<'a>,
    searcher: &'a mut Searcher,
    homes: Vec<usize>,
    pub plain: PlainSearch,
    tables: Option<Tables>,
    /// Expansions a second in the latest iteration, if time is measured.
    pub rate: Option<f64>,
}

impl<'a> Deepening<'a> {
    pub fn new(instance: &'a Instance<'a>, searcher: &'a mut Searcher) -> Self {
        let homes = instance.board.homes(instance.goal);
        Self { instance, searcher, plain: PlainSearch::new(instance.board, &homes), homes, tables: None, rate: None }
    }

    fn heuristic(&self) -> Option<&Arc<Heuristic>> {
        self.tables.as_ref().map(|tables| &tables.heuristic)
    }

    /// How many tiles each pattern of the tables in use has.
    pub fn pattern_sizes(&self) -> Vec<usize> {
        self.heuristic().map(|heuristic| heuristic.pattern_sizes()).unwrap_or_default()
    }

    /// Changes to stronger tables if they would save time. Their estimate may raise the bound.
    pub fn update_tables(&mut self, proof: &mut Proof, budget: &Budget) {
        let Instance { solver, selector, boards_to_come, board, .. } = *self.instance;
        // The next iteration is often not the last. An anytime search gives up on a proof that looks too long, so it
        // looks farther ahead.
        let next = proof.growth.forecast() as f64;
        let later = proof.later_work().filter(|_| self.instance.strategy == Strategy::Anytime).unwrap_or(0.0);
        // After a resumption, the forecast is for other tables than the selector's.
        let expansions = later.clamp(3.0 * next, 100.0 * next) * (proof.growth.strength / selector.strength()).max(1.0);
        let expected_work =
            ExpectedWork { expansions: (expansions as u64).min(budget.expansions_left()), boards: boards_to_come };
        let heuristic = selector.heuristic(expected_work, &solver.store, &solver.settings, budget);
        proof.growth.rescale(heuristic.as_ref().map_or(1.0, |heuristic| heuristic.strength));
        if let Some(heuristic) = heuristic.filter(|new| self.heuristic().is_none_or(|old| !Arc::ptr_eq(old, new))) {
            let root = self.instance.timed(proof, |_| heuristic.root(&self.homes, board.blank()));
            proof.raise(root.estimate());
            self.tables = Some(Tables { heuristic, root, views: Default::default() });
        }
    }

    /// Chooses the views anew if the iteration has outgrown those in use.
    fn engine<'b>(
        (instance, plain, tables): (&Instance, &'b PlainSearch, &'b mut Option<Tables>),
        searcher: &mut Searcher,
        proof: &mut Proof,
        budget: &'b Budget,
    ) -> Result<Engine<'b>, Pause> {
        let forecast = proof.growth.forecast();
        let bound = proof.bound;
        let isa = instance.solver.settings.isa;
        let Some(Tables { heuristic, root, views: (views, chosen_for) }) = tables else {
            return Ok(Engine::Plain { search: plain, bound, budget });
        };
        let iteration = Iteration { heuristic, root, views, bound, forecast, budget, isa };
        if views.is_empty() || forecast / 4 > *chosen_for {
            *views = searcher.choose_views(&iteration, &mut proof.stats)?;
            *chosen_for = forecast;
        }
        Ok(Engine::Tuned(Iteration { heuristic, root, views, bound, forecast, budget, isa }))
    }

    /// Searches the proof's last unit for `quota` expansions, and cuts what is left of it into `parts`.
    ///
    /// The first task of an iteration improves on `views`, and the others take them as they are.
    #[cfg(feature = "files")]
    pub fn work(
        &mut self,
        proof: &mut Proof,
        views: &mut Vec<usize>,
        (quota, parts): (u64, usize),
        budget: &Budget,
    ) -> Result<(), Pause> {
        /// Nodes of a shallow frontier differ so much in size that it is cut finely, and the pieces joined.
        const PIECES_IN_PART: usize = 32;
        if let Some(tables) = &mut self.tables {
            views.retain(|&view| view < tables.heuristic.view_count());
            tables.views = (views.clone(), if proof.units == [Default::default()] { 0 } else { u64::MAX });
        }
        let engine = Self::engine((self.instance, &self.plain, &mut self.tables), self.searcher, proof, budget)?;
        if let Engine::Tuned(iteration) = engine {
            *views = iteration.views.to_vec();
        }
        let Proof { units, best, stats, .. } = proof;
        let Some(unit) = units.last_mut() else { return Ok(()) };
        if quota > 0 {
            engine.make_own_copies(self.searcher);
            let most = stats.expanded + quota;
            match engine.search(self.searcher, unit, &|_, stats| stats.expanded < most, stats) {
                Ok(found) => {
                    units.truncate(units.len() - usize::from(found.is_none()));
                    *best = found.or(best.take());
                    return Ok(());
                }
                Err(Pause::Cancelled) if stats.expanded >= most => {}
                Err(pause) => return Err(pause),
            }
        }
        if parts > 1 {
            let pieces = engine.split(self.searcher, unit, (parts * PIECES_IN_PART).min(parts.max(1 << 14)), stats)?;
            units.pop();
            units.extend(
                pieces.chunks(pieces.len().div_ceil(parts).max(1)).filter_map(crate::tiles::unit::Unit::spanning),
            );
        }
        Ok(())
    }

    /// Searches what is left of the iteration at hand. It ends with a higher bound or a shortest solution.
    pub fn iterate(&mut self, proof: &mut Proof, budget: &Budget) -> Result<(), Pause> {
        let instance = self.instance;
        let forecast = proof.growth.forecast();
        let bound = proof.bound;
        let start = instance.reads_clock().then(Instant::now);
        let engine = Self::engine((instance, &self.plain, &mut self.tables), self.searcher, proof, budget)?;
        let with = |proof: &Proof, queue: &WorkQueue| {
            let mut now = Proof { units: Vec::new(), best: None, ..*proof };
            now.stats += queue.stats;
            now.growth.so_far += queue.stats.expanded;
            now.elapsed += start.map_or(Duration::ZERO, |start| start.elapsed());
            now
        };
        let rate = |queue: &WorkQueue| {
            let seconds = start?.elapsed().as_secs_f64();
            (queue.stats.expanded > 0 && seconds > 0.0).then(|| queue.stats.expanded as f64 / seconds)
        };
        let report = |queue: &WorkQueue| {
            let now = with(proof, queue);
            let rate = rate(queue).or(self.rate);
            let rest = now.growth.rest(queue.share_closed());
            let later = proof.later_work();
            instance.tell(&Event::Searching {
                board: instance.position,
                lower_bound: bound,
                best: proof.length(),
                expanded: now.stats.expanded,
                rate,
                seconds_left: rate.map(|rate| (rest + later.unwrap_or(0.0)) / rate),
            });
            instance.save_if_due(|| Proof { units: queue.open_units(), best: proof.best.clone(), ..now });
        };
        let mut queue = WorkQueue::new(proof.units.clone());
        report(&queue);
        let found = queue.search(engine, forecast, (self.searcher, instance.spare), &report);

        self.rate = rate(&queue).or(self.rate);
        *proof = Proof { units: queue.open_units(), best: proof.best.take(), ..with(proof, &queue) };
        instance.selector.record(self.heuristic(), queue.stats.expanded, found != Ok(None));
        match found? {
            Some(moves) => proof.best = Some(moves),
            None => {
                proof.growth.end_iteration();
                // Every solution's length has the parity of the Manhattan distance.
                proof.raise(bound + 2);
            }
        }
        proof.stats.iterations += 1;
        Ok(())
    }
}
