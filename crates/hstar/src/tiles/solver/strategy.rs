//! Carries out a [`Strategy`] on one board: when to look for shorter solutions, and when to prove that there are none.

use std::time::Duration;

use super::deepen::Deepening;
use super::instance::Instance;
use super::pdb_store::EXPANSIONS_PER_SECOND;
use super::proof::Proof;
use super::{Event, Outcome, Strategy};
use crate::search::{Budget, Pause, Status};
use crate::tiles::Metric;
use crate::tiles::pdb::{MAX_CELLS, MAX_SMALL_CELLS};
use crate::tiles::short::Shortener;
use crate::tiles::tuned::Searcher;

impl Instance<'_> {
    /// Carries on from `proof`, and leaves there how far it came.
    pub fn solve(&self, searcher: &mut Searcher, proof: &mut Proof) -> Outcome {
        let elapsed = |proof: &Proof| self.solver.settings.timed.then_some(proof.elapsed);
        if !self.timed(proof, |_| self.board.can_reach(self.goal)) {
            return Outcome::unsolvable(elapsed(proof));
        }
        let mut deepening = Deepening::new(self, searcher);
        proof.raise(deepening.plain.estimate);
        if !self.is_large() {
            // Tables that the work on earlier boards justifies are built outside this board's time limit.
            deepening.update_tables(proof, &Budget::until_cancelled(self.limits).or_cancelled_by(self.batch_abandoned));
        }
        let budget = &Budget::start(self.limits).or_cancelled_by(self.batch_abandoned);
        let ended = match (self.strategy, budget.time_left()) {
            (Strategy::Anytime, Some(time)) if self.is_large() => self.take_turns(time, &mut deepening, proof, budget),
            _ => self.prove(&mut deepening, proof, budget),
        };
        let is_answer = (proof.is_complete() || self.strategy == Strategy::Anytime)
            && proof.length().is_some_and(|length| budget.allows_cost(length.into()));
        let patterns = deepening.pattern_sizes();
        let wants_all = is_answer && self.strategy == Strategy::AllOptimal;
        let solutions = wants_all.then(|| self.all_optimal(searcher, proof, budget)).transpose();
        let status = match solutions {
            Err(pause) => Status::Paused(pause),
            Ok(_) if is_answer => Status::Solved,
            Ok(_) => ended.map_or_else(Status::Paused, |()| Status::GaveUp),
        };
        // Large tables take a while even to load, and then there is nothing to build.
        let affordable = proof.stats.expanded.max(if self.is_large() { EXPANSIONS_PER_SECOND as u64 / 2 } else { 0 });
        if status == Status::Paused(Pause::Time)
            && self.selector.has_candidate_above(affordable, &self.solver.settings, budget)
        {
            self.solver.settings.tell(&Event::NoTime { size: self.board.size() });
        }
        Outcome {
            status,
            metric: Metric::Single,
            best: proof.best.clone(),
            solutions: solutions.unwrap_or_default(),
            lower_bound: Some(proof.bound),
            stats: proof.stats,
            patterns,
            elapsed: elapsed(proof),
        }
    }

    /// As a step of the search that has `whole`: the first shortest solution if it has at most `length` moves, or else a
    /// bound above that.
    pub fn search_within(
        &self,
        length: u32,
        searcher: &mut Searcher,
        whole: &mut Proof,
        budget: &Budget,
    ) -> Result<Proof, Pause> {
        let instance = Instance { strategy: Strategy::IdaStar, autosave: None, tells_progress: false, ..*self };
        let mut deepening = Deepening::new(&instance, searcher);
        let mut proof = Proof::new();
        proof.raise(deepening.plain.estimate);
        let ended = instance.prove(&mut deepening, &mut proof, &budget.costing_at_most(length.into()));
        proof.stats.iterations = 0;
        whole.stats += proof.stats;
        whole.elapsed += proof.elapsed;
        ended.map(|()| proof)
    }

    fn is_large(&self) -> bool {
        self.board.size().cells() > MAX_SMALL_CELLS
    }

    fn is_open(proof: &Proof, budget: &Budget) -> bool {
        !proof.is_complete() && budget.allows_cost(proof.bound.into())
    }

    /// Raises the bound until it meets a solution. One that a beam finds saves the last iteration, which is the longest.
    ///
    /// The rounds of beam search follow from the bound alone, so the answer does not depend on tables, threads or pauses.
    fn prove(&self, deepening: &mut Deepening, proof: &mut Proof, budget: &Budget) -> Result<(), Pause> {
        let mut shortener =
            (self.is_large() && self.strategy != Strategy::IdaStar).then(|| self.shortener(Metric::Single));
        if let Some(shortener) = shortener.as_mut().filter(|_| self.strategy == Strategy::Anytime) {
            self.timed(proof, |proof| shortener.construct(&mut proof.best, budget))?;
        }
        while Self::is_open(proof, budget) {
            let bound = proof.bound;
            let rounds = Shortener::rounds_for(proof.bound, proof.bound - deepening.plain.estimate);
            if let Some(shortener) = shortener.as_mut().filter(|_| proof.rounds < rounds) {
                self.tell_of_shortening(proof);
                self.timed(proof, |Proof { rounds, best, stats, .. }| shortener.round(*rounds, best, budget, stats))?;
                proof.rounds += 1;
                self.save_if_due(|| proof.clone());
                continue;
            }
            deepening.update_tables(proof, budget);
            if proof.bound == bound {
                deepening.iterate(proof, budget)?;
            }
        }
        Ok(())
    }

    /// Gives proving and shortening ever longer turns, and the last of `time` to whichever can still use it.
    fn take_turns(
        &self,
        time: Duration,
        deepening: &mut Deepening,
        proof: &mut Proof,
        budget: &Budget,
    ) -> Result<(), Pause> {
        let mut shortener = self.shortener(Metric::Single);
        let has_tables = self.board.size().cells() <= MAX_CELLS;
        self.timed(proof, |proof| shortener.construct(&mut proof.best, budget))?;
        let (time, budget) = self.time_to_shorten(time, proof, budget);
        let budget = &budget;
        let turns: &[u32] = if has_tables { &[256, 64, 16, 6, 1] } else { &[256, 64, 16, 1] };
        for &part in turns {
            let turn = budget.for_at_most(time / part);
            while Self::is_open(proof, budget) {
                deepening.update_tables(proof, budget);
                let fits = |work: f64| {
                    deepening
                        .rate
                        .is_some_and(|rate| work <= (rate * budget.seconds_left()).min(budget.expansions_left() as f64))
                };
                // Short turns raise the bound. Long ones are given only if they may well end the proof.
                let is_of_use = part >= if has_tables { 16 } else { 64 }
                    || fits((proof.growth.rest(0.0) + proof.later_work().unwrap_or(0.0)) / 2.0);
                if !is_of_use || !Self::is_open(proof, budget) {
                    break;
                }
                match deepening.iterate(proof, &turn) {
                    Err(Pause::Time) => break,
                    ended => ended?,
                }
            }
            if Self::is_open(proof, budget) {
                self.tell_of_shortening(proof);
                self.timed(proof, |Proof { best, stats, bound, .. }| match part {
                    1 => shortener.finish(*bound, best, budget, stats),
                    _ => shortener.retry((time / part).as_secs_f64(), best, budget, stats),
                })?;
            }
        }
        if Self::is_open(proof, budget) { budget.check() } else { Ok(()) }
    }

    /// The `time` to share out among turns, and a budget that ends early enough to hand the solution over.
    pub(super) fn time_to_shorten(&self, time: Duration, proof: &Proof, budget: &Budget) -> (Duration, Budget) {
        // Millions of moves take a while to splice and to hand over.
        let handing_over = Duration::from_nanos(12 * u64::from(proof.length().unwrap_or(0)));
        let budget = budget.for_at_most(budget.time_left().unwrap_or(time).saturating_sub(handing_over));
        // A limit on expansions is shared out as the time that they would take.
        (time.min(Duration::from_nanos(budget.expansions_left().saturating_mul(100))), budget)
    }

    fn tell_of_shortening(&self, proof: &Proof) {
        self.tell(&Event::Shortening { board: self.position, lower_bound: proof.bound, best: proof.length() });
    }
}
