//! Proves a plan cheapest. Two searches race: one on pattern databases alone, and one with LM-cut too, which is slower
//! for each state but on some tasks needs far fewer.
//!
//! Each round is longer than the last. The databases get a share of it to grow, and the search that has raised its lower
//! bound with less work gets most of the rest. Work is counted and not timed, so the plan is the same on every machine.

use std::sync::Arc;

use oorandom::Rand32;

use super::astar::{AStar, Progress};
use super::{Findings, Setting, Stop};
use crate::plan::heuristics::{LandmarkCut, Partitioner, Relaxation};
use crate::search::Pause;

/// Enough for a textbook task, which then needs no tables.
const FIRST_WORK: u64 = 500_000;

impl Findings {
    fn take_from(&mut self, search: &mut AStar<'_>, progress: Result<Progress, Pause>) -> Result<Stop, Pause> {
        self.stats += std::mem::take(&mut search.stats);
        self.bound = self.bound.max(search.bound.into());
        match progress? {
            Progress::Solved(plan) => self.plan = Some(plan),
            Progress::Exhausted => {
                self.is_unsolvable = search.least_dropped.is_none();
                self.bound = self.bound.max(search.least_dropped.unwrap_or(0));
            }
            Progress::Unfinished => return Ok(Stop::OutOfWork),
        }
        Ok(Stop::Ended)
    }
}

pub fn blind(setting: &Setting<'_>, findings: &mut Findings) -> Result<Stop, Pause> {
    let mut search = AStar::new(setting, None);
    let progress = search.advance(None, u64::MAX, setting.memory);
    findings.take_from(&mut search, progress)
}

/// The work that a search took to reach a bound that it has.
fn work_for(search: &AStar<'_>, bound: u32) -> u64 {
    search.milestones[search.milestones.partition_point(|milestone| milestone.0 < bound)].1
}

pub fn race(setting: &Setting<'_>, findings: &mut Findings) -> Result<Stop, Pause> {
    let &Setting { machine, memory, .. } = setting;
    let cuts = LandmarkCut::new(Arc::new(Relaxation::new(&machine.model)), &machine.costs);
    let mut with_cuts = AStar::new(setting, Some(cuts));
    findings.heuristic = "lmcut";
    let progress = with_cuts.advance(None, FIRST_WORK, memory);
    if findings.take_from(&mut with_cuts, progress)? == Stop::Ended {
        return Ok(Stop::Ended);
    }
    let mut partitioner = Partitioner::new(machine, setting.pairs);
    let mut random = Rand32::new(0);
    let mut searches = vec![(AStar::new(setting, None), "pdb"), (with_cuts, "max(pdb, lmcut)")];
    let mut work = FIRST_WORK;
    // A round takes 2/3 + 1 + 1/6 of `work`, and the rounds before it twice as much as it.
    while work <= setting.most_work / 5 {
        work = work.saturating_add(work / 2);
        let sampled =
            searches.iter().map(|(search, _)| search).find(|search| search.work > 0).unwrap_or(&searches[0].0);
        let samples = sampled.samples((work / 20_000).min(1000) as usize, &mut random);
        partitioner.improve(work / 3 * 2, &samples, setting.budget)?;
        let mut at = 0;
        while at < searches.len() {
            let held = partitioner.bytes() + searches.iter().map(|(search, _)| search.bytes()).sum::<u64>();
            let is_last = searches.len() == 1;
            let (search, name) = &mut searches[at];
            let until = search.work.saturating_add(if at == 0 { work } else { work / 6 });
            let progress =
                search.advance(Some(&partitioner.tables), until, memory.saturating_sub(held - search.bytes()));
            findings.heuristic = name;
            match findings.take_from(search, progress) {
                Ok(Stop::Ended) => return Ok(Stop::Ended),
                Ok(Stop::OutOfWork) => at += 1,
                // It makes room for the other.
                Err(Pause::Memory) if !is_last => drop(searches.remove(at)),
                Err(pause) => return Err(pause),
            }
        }
        let shared = searches.iter().map(|(search, _)| search.bound).min().unwrap_or(0);
        searches.sort_by_key(|(search, _)| work_for(search, shared));
    }
    Ok(Stop::OutOfWork)
}
