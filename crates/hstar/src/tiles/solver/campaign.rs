//! The coordinator of a distributed IDA*: it hands out tasks, and records which have been searched.

use std::collections::{BTreeMap, VecDeque};
use std::hash::{BuildHasher, RandomState};
use std::io;

use super::proof::Proof;
use super::{Checkpoint, Outcome, Solver, Task};
use crate::clock::Instant;
use crate::search::{Pause, Status};
use crate::tiles::plain::PlainSearch;
use crate::tiles::short::Shortener;
use crate::tiles::unit::Unit;
use crate::tiles::{Board, Error, Goal};

/// The least and the most expansions of a task: enough to be worth sending, and at most a few seconds' work.
const LEAST_QUOTA: u64 = if cfg!(test) { 20 } else { 2_000_000 };
const MOST_QUOTA: u64 = 100_000_000;
/// About the expansions that could be made while one task is scheduled.
const PRICE_OF_TASK: u64 = LEAST_QUOTA / 25;

/// Proves a shortest solution by handing out [`Task`]s. It searches nothing itself, and needs no tables.
///
/// The bound rises only when every unit of an iteration has come back searched. Which of several shortest solutions is
/// found depends on which comes back first.
///
/// ```
/// use hstar::search::{Limits, Pause};
/// use hstar::tiles::{Campaign, Goal, Solver, Task};
///
/// let mut campaign = Campaign::new(&"15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2".parse()?, &Goal::BlankLast)?;
/// let elsewhere = Solver::new();
/// while let Some(task) = campaign.next_task(1) {
///     let mut task: Task = task.to_string().parse()?;
///     elsewhere.perform(&mut task, &Limits::none());
///     campaign.accept(task);
/// }
/// assert_eq!(campaign.outcome(Pause::Cancelled).moves().map(<[_]>::len), Some(52));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Campaign {
    board: Board,
    goal: Board,
    /// `None` if the board cannot reach the goal.
    plain_estimate: Option<u32>,
    /// Its own list of units is empty: they are in `waiting` and `sent`.
    proof: Proof,
    waiting: VecDeque<Unit>,
    sent: BTreeMap<u64, Unit>,
    sent_beam: Option<u64>,
    next_id: u64,
    /// Tells its tasks from those of an earlier campaign for the same board, which have the same ids.
    mark: u64,
    views: Vec<usize>,
    patterns: Vec<usize>,
    checkpoint: Option<Checkpoint>,
    began: Instant,
}

impl Campaign {
    /// One that has proved nothing yet. Fails only if `goal` is a board of another size.
    pub fn new(board: &Board, goal: &Goal) -> Result<Self, Error> {
        Ok(Self::from_proof(board.clone(), goal.board(board.size())?, Proof::new(), None))
    }

    /// Carries on from `checkpoint`, which [`Campaign::save`] then brings up to date.
    pub fn resume(checkpoint: Checkpoint) -> Self {
        let Checkpoint { board, goal, proof, .. } = checkpoint.clone();
        Self::from_proof(board, goal, proof, Some(checkpoint))
    }

    fn from_proof(board: Board, goal: Board, mut proof: Proof, checkpoint: Option<Checkpoint>) -> Self {
        let plain_estimate = board.can_reach(&goal).then(|| PlainSearch::new(&board, &board.homes(&goal)).estimate);
        proof.raise(plain_estimate.unwrap_or(0));
        let waiting = std::mem::take(&mut proof.units).into();
        let began = Instant::now();
        let mut campaign = Self {
            board,
            goal,
            plain_estimate,
            proof,
            waiting,
            sent: Default::default(),
            sent_beam: None,
            next_id: 0,
            mark: RandomState::new().hash_one(()) >> 16,
            views: Default::default(),
            patterns: Default::default(),
            checkpoint,
            began,
        };
        campaign.end_iteration_if_searched();
        campaign
    }

    /// Whether a solution is proved shortest, or the board unsolvable.
    pub fn is_over(&self) -> bool {
        self.plain_estimate.is_none() || self.proof.is_complete()
    }

    /// A task for one of `threads` threads. `None` if it is over, or if some task must come back first.
    pub fn next_task(&mut self, threads: usize) -> Option<Task> {
        let gap = self.proof.bound - self.plain_estimate.filter(|_| !self.is_over())?;
        let id = self.next_id;
        let is_beam = self.sent_beam.is_none()
            && self.board.size().cells() > Solver::MAX_EASY_CELLS
            && self.proof.rounds < Shortener::rounds_for(self.proof.bound, gap);
        let unit = if is_beam { None } else { Some(self.waiting.pop_front()?) };
        match &unit {
            Some(unit) => drop(self.sent.insert(id, unit.clone())),
            None => self.sent_beam = Some(id),
        }
        self.next_id += 1;

        // Each thread should get many tasks, so that they all end at about the same time. But scheduling is serial,
        // and it should take no longer than the wait for the last task.
        let threads = threads.clamp(1, 1 << 16);
        let forecast = self.proof.growth.forecast();
        let quota = (forecast / (32 * threads as u64))
            .max(forecast.saturating_mul(PRICE_OF_TASK).isqrt())
            .clamp(LEAST_QUOTA, MOST_QUOTA);
        let (quota, parts) = match (forecast / quota) as usize {
            parts @ 2.. if unit == Some(Unit::default()) => (0, parts.min(16 * threads)),
            _ if self.waiting.len() < 2 * threads => (quota, 4),
            _ => (quota, 1),
        };
        let proof = Proof {
            units: Vec::from_iter(unit),
            best: self.proof.best.clone(),
            stats: Default::default(),
            elapsed: Default::default(),
            ..self.proof
        };
        let board = self.board.clone();
        let goal = self.goal.clone();
        let views = self.views.clone();
        Some(Task { id, mark: self.mark, board, goal, proof, is_beam, quota, parts, views, patterns: Vec::new() })
    }

    /// Whether the task with this id is out, and could still be of use.
    pub fn wants(&self, id: u64) -> bool {
        !self.is_over() && (self.sent.contains_key(&id) || self.sent_beam == Some(id))
    }

    /// Takes a task back, however far it has come. One that is no longer wanted can only add a solution.
    pub fn accept(&mut self, task: Task) {
        let Task { id, mark, board, goal, proof: theirs, views, patterns, .. } = task;
        if (&board, &goal) != (&self.board, &self.goal) {
            return;
        }
        self.proof.stats += theirs.stats;
        if theirs.length().is_some_and(|length| self.proof.length().is_none_or(|own| length < own)) {
            self.proof.best = theirs.best;
        }
        if mark != self.mark {
            return;
        }
        if self.sent_beam.take_if(|own| *own == id).is_some() {
            self.proof.rounds = self.proof.rounds.max(theirs.rounds);
        } else if self.sent.remove(&id).is_some() {
            let growth = &mut self.proof.growth;
            if !patterns.is_empty() && theirs.growth.strength >= growth.strength {
                growth.rescale(theirs.growth.strength);
                self.views = views;
                self.patterns = patterns;
            }
            growth.so_far += theirs.stats.expanded;
            if theirs.bound > self.proof.bound {
                // Its tables have a higher estimate for the board itself.
                self.begin_iteration(theirs.bound);
            } else {
                // What is left of a unit comes before those that have not been begun.
                theirs.units.into_iter().rev().for_each(|unit| self.waiting.push_front(unit));
                self.end_iteration_if_searched();
            }
        }
    }

    fn end_iteration_if_searched(&mut self) {
        if self.waiting.is_empty() && self.sent.is_empty() && !self.is_over() {
            self.proof.growth.end_iteration();
            self.proof.stats.iterations += 1;
            // Every solution's length has the parity of the Manhattan distance.
            self.begin_iteration(self.proof.bound + 2);
        }
    }

    fn begin_iteration(&mut self, bound: u32) {
        self.proof.raise(bound);
        self.waiting = std::mem::take(&mut self.proof.units).into();
        self.sent.clear();
    }

    /// The units that are out count as not searched.
    fn snapshot(&self) -> Proof {
        let mut units = Vec::from_iter(self.sent.values().chain(&self.waiting).cloned());
        units.sort_by(|a, b| a.first.cmp(&b.first));
        Proof { units, best: self.proof.best.clone(), elapsed: self.proof.elapsed + self.began.elapsed(), ..self.proof }
    }

    /// Writes the checkpoint, if there is one.
    pub fn save(&self) -> io::Result<()> {
        self.checkpoint.iter().try_for_each(|checkpoint| checkpoint.save(&self.snapshot()))
    }

    /// What is found and proved so far. Unless it is over, its status is `pause`. Its time is that on the clock.
    pub fn outcome(&self, pause: Pause) -> Outcome {
        let Proof { best, bound, stats, .. } = &self.proof;
        let elapsed = Some(self.proof.elapsed + self.began.elapsed());
        if self.plain_estimate.is_none() {
            return Outcome::unsolvable(elapsed);
        }
        let status = if self.is_over() { Status::Solved } else { Status::Paused(pause) };
        Outcome {
            metric: crate::tiles::Metric::Single,
            solutions: None,
            status,
            best: best.clone(),
            lower_bound: Some(*bound),
            stats: *stats,
            patterns: self.patterns.clone(),
            elapsed,
        }
    }
}

#[cfg(test)]
mod tests {
    use oorandom::Rand32;

    use super::*;
    use crate::search::Limits;
    use crate::tiles::{Scrambler, Strategy};

    /// Tasks come back late, out of order, twice, untouched, cut short or after a restart, from solvers with and without tables.
    #[test]
    fn no_mishap_changes_the_proved_length() {
        let solvers = [Solver::new().threads(1), Solver::new().memory_limit(0), Solver::new().memory_limit(3_000_000)];
        let folder = tempfile::tempdir().unwrap();
        for (seed, (size, moves)) in
            (0..24).zip([("3x3", 26), ("4x3", 30), ("4x4", 36), ("6x3", 0), ("6x6", 0), ("2x2", 0)].iter().cycle())
        {
            let size = size.parse().unwrap();
            let goal = &Goal::BlankLast;
            let mut random = Rand32::new(seed);
            let mut board =
                Scrambler::new(size, goal, seed).unwrap().at_distance(*moves, &solvers[0], &Limits::none()).unwrap();
            for _ in 0..if *moves == 0 { 150 } else { 0 } {
                let _ = board.apply(crate::tiles::Move::ALL[random.rand_range(0..4) as usize]);
            }
            let length = solvers[0].solve_with(&board, goal, Strategy::IdaStar, &Limits::none()).unwrap().lower_bound();
            let open = || Checkpoint::open(folder.path().join(seed.to_string()), &board, goal).unwrap();
            let mut campaign = Campaign::resume(open());
            let mut out = Vec::<Task>::new();
            while !campaign.is_over() {
                out.extend(std::iter::from_fn(|| campaign.next_task(3)).take(3));
                let at = random.rand_range(0..out.len() as u32) as usize;
                let mut task: Task = out[at].to_string().parse().unwrap();
                let solver = &solvers[random.rand_range(0..3) as usize];
                match random.rand_range(0..10) {
                    0 => {}
                    1 => solver.perform(&mut task, &Limits::none().expansions(7)),
                    _ => solver.perform(&mut task, &Limits::none()),
                }
                campaign.accept(task.to_string().parse().unwrap());
                if random.rand_range(0..8) > 0 {
                    out.swap_remove(at);
                }
                assert!(campaign.outcome(Pause::Time).lower_bound() <= length, "{board}");
                if random.rand_range(0..100) == 0 {
                    campaign.save().unwrap();
                    campaign = Campaign::resume(open());
                    if seed % 5 == 0 {
                        assert_eq!(solvers[0].resume(open(), Strategy::Optimal, &Limits::none()).lower_bound(), length);
                    }
                }
            }
            let outcome = campaign.outcome(Pause::Time);
            assert!(outcome.is_optimal() && outcome.lower_bound() == length, "{board}");
        }
    }
}
