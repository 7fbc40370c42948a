//! Solves a board toward a [`PartialGoal`]: over its named tiles, or toward each board that meets it.

use super::Outcome;
use super::instance::Instance;
use super::proof::Proof;
use crate::search::{Budget, Pause, Status};
use crate::tiles::partial::{Completions, NamedTileSearch, TableLadder};
use crate::tiles::plain::{PlainSearch, take_one};
use crate::tiles::tuned::Searcher;
use crate::tiles::unit::Unit;
use crate::tiles::{Metric, PartialGoal};

impl Instance<'_> {
    /// The instance's own goal is not used. The solution is the first shortest one, as with [`IdaStar`](super::Strategy::IdaStar).
    pub fn solve_toward(&self, ladder: &TableLadder, searcher: &mut Searcher) -> Outcome {
        let mut proof = Proof::new();
        let elapsed = |proof: &Proof| self.solver.settings.timed.then_some(proof.elapsed);
        if !ladder.goal.is_reachable_from(self.board) {
            return Outcome::unsolvable(elapsed(&proof));
        }
        let budget = &Budget::start(self.limits).or_cancelled_by(self.batch_abandoned);
        let mut patterns = Vec::new();
        let ended = if ladder.goal.is_met_by(self.board) {
            proof.best = Some(Vec::new());
            Ok(())
        } else if ladder.goal.is_nearly_whole() {
            self.try_completions(ladder.goal, searcher, &mut proof, &mut patterns, budget)
        } else {
            self.search_named_tiles(ladder, &mut proof, &mut patterns, budget)
        };
        let status = match ended {
            Err(pause) => Status::Paused(pause),
            Ok(()) if proof.best.is_some() => Status::Solved,
            Ok(()) => Status::GaveUp,
        };
        let elapsed = elapsed(&proof);
        let Proof { best, bound, stats, .. } = proof;
        Outcome {
            status,
            metric: Metric::Single,
            best,
            solutions: None,
            lower_bound: Some(bound),
            stats,
            patterns,
            elapsed,
        }
    }

    fn search_named_tiles(
        &self,
        ladder: &TableLadder,
        proof: &mut Proof,
        patterns: &mut Vec<usize>,
        budget: &Budget,
    ) -> Result<(), Pause> {
        let search = NamedTileSearch::new(self.board, ladder.goal);
        let room = self.solver.bytes_beside_tables_held(budget);
        proof.raise(search.estimate_at_start(&[]));
        while proof.best.is_none() {
            let tables = ladder.tables(room / 2, budget)?;
            *patterns = tables.iter().map(|table| table.tiles()).collect();
            proof.raise(search.estimate_at_start(&tables));
            if !budget.allows_cost(proof.bound.into()) {
                return Ok(());
            }
            self.begin_iteration(proof, None);
            let before = proof.stats.expanded;
            let share = (budget, room / 2 / self.boards_at_once as u64);
            match self.timed(proof, |proof| search.iterate(proof.bound, &tables, share, &mut proof.stats))? {
                Ok(moves) => proof.best = Some(moves),
                Err(bound) => proof.raise(bound),
            }
            ladder.charge(proof.stats.expanded - before);
        }
        Ok(())
    }

    /// Always works on the completion with the least lower bound, so most are hardly searched.
    fn try_completions(
        &self,
        goal: &PartialGoal,
        searcher: &mut Searcher,
        proof: &mut Proof,
        patterns: &mut Vec<usize>,
        budget: &Budget,
    ) -> Result<(), Pause> {
        let mut completions = self.timed(proof, |_| Completions::new(self.board, goal));
        while let Some(filling) = self.timed(proof, |_| completions.pop()) {
            let bound = filling.bound;
            if bound > proof.bound {
                if proof.best.is_some() {
                    break;
                }
                proof.raise(bound);
                self.begin_iteration(proof, None);
            }
            if !budget.allows_cost(bound.into()) {
                break;
            }
            // Making a completion reads every cell, so it counts as work.
            budget.check().and_then(|()| take_one(budget, &mut proof.stats))?;
            let end = &completions.board(filling);
            let prepare =
                |_: &mut Proof| self.board.can_reach(end).then(|| PlainSearch::new(self.board, &self.board.homes(end)));
            let Some(plain) = self.timed(proof, prepare) else { continue };
            let (found, next_bound) = if bound < plain.estimate {
                (None, plain.estimate)
            } else if bound == plain.estimate {
                // This first iteration is quicker than looking the start up in the tables.
                let search = |proof: &mut Proof| {
                    plain.search(bound, &mut Unit::default(), &|_, _| true, budget, &mut proof.stats)
                };
                (self.timed(proof, search)?, bound + 2)
            } else {
                let toward_end = Instance { goal: end, selector: &self.solver.selector(end), ..*self };
                let found = toward_end.search_within(bound, searcher, proof, budget)?;
                *patterns = toward_end.selector.pattern_sizes();
                (found.best, found.bound)
            };
            match found {
                Some(moves) => proof.best = proof.best.take().into_iter().chain([moves]).min(),
                None => completions.put_back(filling, next_bound),
            }
        }
        Ok(())
    }
}
