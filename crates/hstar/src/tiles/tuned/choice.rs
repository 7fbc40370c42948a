//! Picks the views that suit one board, and the order to consult them in.
//!
//! On one board a partition may leave a hundred times fewer nodes than another, while each view that is consulted makes
//! every node dearer. So views are tried on a much smaller iteration of the same board, and only those that pay are kept.

use std::cmp::Reverse;

use super::searcher::{Iteration, Searcher};
use crate::search::{Pause, Stats};
use crate::tiles::unit::Unit;

/// A trial of fewer expansions is too noisy to rank views by.
const LEAST_TRIAL: u64 = if cfg!(test) { 1 } else { 500 };
const MOST_TRIAL: u64 = 1 << 20;
const TRIALS_IN_ITERATION: u64 = 2000;
const MOST_CANDIDATES: usize = 32;
/// So many go on from a trial of the iteration before, which is several times smaller.
const SHORTLIST: usize = 5;
const MOST_VIEWS: usize = 8;

/// The time of an expansion, where the look-up in one view counts 2.
fn price(views: &[usize]) -> u64 {
    2 * views.len() as u64 + 1
}

impl Searcher {
    /// Improves on `iteration.views`, which may be empty.
    pub fn choose_views(&mut self, iteration: &Iteration, stats: &mut Stats) -> Result<Vec<usize>, Pause> {
        let mut all = Vec::from_iter(0..iteration.heuristic.views.len());
        all.sort_by_key(|&view| Reverse(iteration.root.estimates[view]));
        if all.len() <= 2 {
            return Ok(all);
        }
        all.truncate(MOST_CANDIDATES);
        let mut views = if iteration.views.is_empty() { &all[..2] } else { iteration.views }.to_vec();
        let wanted = (iteration.forecast / TRIALS_IN_ITERATION).min(MOST_TRIAL);
        if wanted < LEAST_TRIAL {
            return Ok(views);
        }
        let mut trial =
            Trial { searcher: self, iteration: Iteration { bound: iteration.root.estimate(), ..*iteration }, stats };
        let mut time = trial.time(&views, u64::MAX)?;
        while time < wanted * price(&views) && trial.iteration.bound + 4 < iteration.bound {
            trial.iteration.bound += 2;
            time = trial.time(&views, u64::MAX)?;
        }
        loop {
            // A view that does not pay as an addition may yet replace another.
            let more = all.iter().filter(|view| !views.contains(view)).map(|&view| [&views[..], &[view]].concat());
            let more = trial.shortlist(more)?;
            let Some(larger) = trial.best(more.into_iter())? else { break };
            let smaller =
                trial.best((0..views.len()).map(|view| [&larger.1[..view], &larger.1[view + 1..]].concat()))?;
            let options = [Some(larger), smaller].into_iter().flatten();
            match options.filter(|(_, views)| (2..=MOST_VIEWS).contains(&views.len())).min() {
                Some(better) if better.0 < time - time / 32 => (time, views) = better,
                _ => break,
            }
        }
        Ok(views)
    }
}

struct Trial<'a> {
    searcher: &'a mut Searcher,
    iteration: Iteration<'a>,
    stats: &'a mut Stats,
}

impl Trial<'_> {
    /// What the trial takes with `views`, or something above `most` if it is more.
    fn time(&mut self, views: &[usize], most: u64) -> Result<u64, Pause> {
        let iteration = Iteration { views, ..self.iteration };
        let mut stats = Stats::default();
        let time = |stats: &Stats| stats.expanded * price(views);
        let ended = self.searcher.search(&iteration, &mut Unit::default(), &|_, stats| time(stats) <= most, &mut stats);
        *self.stats += stats;
        if time(&stats) <= most {
            ended?;
        }
        Ok(time(&stats))
    }

    fn shortlist(&mut self, choices: impl Iterator<Item = Vec<usize>>) -> Result<Vec<Vec<usize>>, Pause> {
        let iteration = Iteration {
            bound: self.iteration.root.estimate().max(self.iteration.bound.saturating_sub(2)),
            ..self.iteration
        };
        let mut smaller = Trial { searcher: self.searcher, iteration, stats: self.stats };
        let mut best = Vec::<(u64, _)>::new();
        for views in choices {
            best.push((smaller.time(&views, best.get(SHORTLIST - 1).map_or(u64::MAX, |last| last.0))?, views));
            best.sort();
            best.truncate(SHORTLIST);
        }
        Ok(best.into_iter().map(|(_, views)| views).collect())
    }

    fn best(&mut self, mut choices: impl Iterator<Item = Vec<usize>>) -> Result<Option<(u64, Vec<usize>)>, Pause> {
        choices.try_fold(None, |best: Option<(u64, _)>, views| {
            let time = self.time(&views, best.as_ref().map_or(u64::MAX, |best| best.0))?;
            Ok(best.filter(|best| best.0 <= time).or(Some((time, views))))
        })
    }
}
