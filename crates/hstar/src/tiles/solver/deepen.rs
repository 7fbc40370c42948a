//! IDA*'s outer loop for one board. Between iterations it may change to stronger tables.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::agenda::Agenda;
use super::engine::Engine;
use super::job::Job;
use super::ladder::Outlook;
use super::proof::Proof;
use super::{Event, Strategy};
use crate::search::{Budget, Pause};
use crate::tiles::plain::PlainSearch;
use crate::tiles::tuned::{Heuristic, Iteration, Root, Searcher};

/// The tables in use, and the board as they see it.
struct Tables {
    heuristic: Arc<Heuristic>,
    root: Root,
    /// The views to consult, and the size of iteration that they were chosen for.
    views: (Vec<usize>, u64),
}

pub struct Deepening<'a> {
    job: &'a Job<'a>,
    searcher: &'a mut Searcher,
    homes: Vec<usize>,
    pub plain: PlainSearch,
    tables: Option<Tables>,
    /// Expansions a second in the latest iteration, if time is measured.
    pub rate: Option<f64>,
}

impl<'a> Deepening<'a> {
    pub fn new(job: &'a Job<'a>, searcher: &'a mut Searcher) -> Self {
        let homes = job.board.homes(job.goal);
        Self { job, searcher, plain: PlainSearch::new(job.board, &homes), homes, tables: None, rate: None }
    }

    fn heuristic(&self) -> Option<&Arc<Heuristic>> {
        self.tables.as_ref().map(|tables| &tables.heuristic)
    }

    /// How many tiles each pattern of the tables in use has.
    pub fn pattern_sizes(&self) -> Vec<usize> {
        self.heuristic().map(|heuristic| heuristic.pattern_sizes()).unwrap_or_default()
    }

    /// Changes to the tables that the work repays, which may raise the bound.
    pub fn update_tables(&mut self, proof: &mut Proof, budget: &Budget) {
        let Job { solver, ladder, boards_to_come, board, .. } = *self.job;
        // The next iteration is often not the last. An anytime search gives up on a proof that looks too long, so it
        // looks farther ahead.
        let next = proof.growth.forecast() as f64;
        let later = proof.later_work().filter(|_| self.job.strategy == Strategy::Anytime).unwrap_or(0.0);
        // After a resumption, the forecast is for other tables than the ladder's.
        let expansions = later.clamp(3.0 * next, 100.0 * next) * (proof.growth.strength / ladder.strength()).max(1.0);
        let outlook = Outlook { expansions: (expansions as u64).min(budget.expansions_left()), boards: boards_to_come };
        let heuristic = ladder.heuristic(outlook, &solver.stock, &solver.settings, budget);
        proof.growth.rescale(heuristic.as_ref().map_or(1.0, |heuristic| heuristic.strength));
        if let Some(heuristic) = heuristic.filter(|new| self.heuristic().is_none_or(|old| !Arc::ptr_eq(old, new))) {
            let root = self.job.timed(proof, |_| heuristic.root(&self.homes, board.blank()));
            proof.raise(root.estimate());
            self.tables = Some(Tables { heuristic, root, views: Default::default() });
        }
    }

    /// Chooses the views anew if the iteration has outgrown those in use.
    fn engine<'b>(
        (job, plain, tables): (&Job, &'b PlainSearch, &'b mut Option<Tables>),
        searcher: &mut Searcher,
        proof: &mut Proof,
        budget: &'b Budget,
    ) -> Result<Engine<'b>, Pause> {
        let (forecast, bound, isa) = (proof.growth.forecast(), proof.bound, job.solver.settings.isa);
        let Some(Tables { heuristic, root, views: (views, chosen_for) }) = tables else {
            return Ok(Engine::Plain { search: plain, bound, budget });
        };
        let iteration = Iteration { heuristic, root, views, bound, forecast, budget, isa };
        if views.is_empty() || forecast / 4 > *chosen_for {
            (*views, *chosen_for) = (searcher.choose_views(&iteration, &mut proof.stats)?, forecast);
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
        let engine = Self::engine((self.job, &self.plain, &mut self.tables), self.searcher, proof, budget)?;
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
        let (job, forecast, bound) = (self.job, proof.growth.forecast(), proof.bound);
        let start = job.reads_clock().then(Instant::now);
        let engine = Self::engine((job, &self.plain, &mut self.tables), self.searcher, proof, budget)?;
        let with = |proof: &Proof, agenda: &Agenda| {
            let mut now = Proof { units: Vec::new(), best: None, ..*proof };
            now.stats += agenda.stats;
            now.growth.so_far += agenda.stats.expanded;
            now.elapsed += start.map_or(Duration::ZERO, |start| start.elapsed());
            now
        };
        let rate = |agenda: &Agenda| {
            let seconds = start?.elapsed().as_secs_f64();
            (agenda.stats.expanded > 0 && seconds > 0.0).then(|| agenda.stats.expanded as f64 / seconds)
        };
        let report = |agenda: &Agenda| {
            let (now, rate) = (with(proof, agenda), rate(agenda).or(self.rate));
            let (rest, later) = (now.growth.rest(agenda.share_closed()), proof.later_work());
            job.solver.settings.tell(&Event::Searching {
                board: job.position,
                lower_bound: bound,
                best: proof.length(),
                expanded: now.stats.expanded,
                rate,
                seconds_left: rate.map(|rate| (rest + later.unwrap_or(0.0)) / rate),
            });
            job.save_if_due(|| Proof { units: agenda.open_units(), best: proof.best.clone(), ..now });
        };
        let mut agenda = Agenda::new(proof.units.clone());
        report(&agenda);
        let found = agenda.search(engine, forecast, (self.searcher, job.spare), &report);

        self.rate = rate(&agenda).or(self.rate);
        *proof = Proof { units: agenda.open_units(), best: proof.best.take(), ..with(proof, &agenda) };
        job.ladder.record(self.heuristic(), agenda.stats.expanded, found != Ok(None));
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
