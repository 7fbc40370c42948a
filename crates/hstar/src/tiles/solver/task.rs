//! A piece of a proof that any process can work on.

use std::fmt;
use std::str::FromStr;

use super::deepen::Deepening;
use super::instance::Instance;
use super::proof::Proof;
use super::record::{self, Fields};
use super::{CheckpointError, Solver};
use crate::parallel::SpareThreads;
use crate::search::{Budget, CancelToken, Limits, Stats};
use crate::tiles::Board;
use crate::tiles::tuned::Searcher;

const TITLE: &str = "hstar task";

/// Work from a [`Campaign`](super::Campaign). [`Solver::perform`] does it, and leaves in the task what is still to do.
///
/// So a task that comes back untouched has proved nothing, and one that is lost can be sent again. It travels as text,
/// with a version and a checksum.
#[derive(Clone, Debug)]
pub struct Task {
    pub(super) id: u64,
    pub(super) mark: u64,
    pub(super) board: Board,
    pub(super) goal: Board,
    /// Its counters are those of this task alone.
    pub(super) proof: Proof,
    /// Whether it is a round of beam search, and not a unit of IDA*.
    pub(super) is_beam: bool,
    /// It searches for this many expansions, and cuts what is left into this many units.
    pub(super) quota: u64,
    pub(super) parts: usize,
    /// The views that suit the board, under tables of the proof's strength. Choosing them takes a while.
    pub(super) views: Vec<usize>,
    pub(super) patterns: Vec<usize>,
}

/// Why some text is not a [`Task`].
#[derive(Debug, thiserror::Error)]
#[error("this is not a task that this version of hstar can take: {0}")]
pub struct TaskError(#[from] CheckpointError);

impl Task {
    /// A number that no other task of its campaign has. They rise in the order in which tasks are given out.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// The work that has been done on it.
    pub fn stats(&self) -> &Stats {
        &self.proof.stats
    }
}

impl Solver {
    /// Works on `task` on one thread, for a few seconds at most once the tables are there. `limits` may end it sooner.
    pub fn perform(&self, task: &mut Task, limits: &Limits) {
        let Task { board, goal, proof, views, .. } = task;
        let selector = self.selector(goal);
        let spare = SpareThreads::new(1, 1);
        let never = CancelToken::new();
        let instance = Instance::alone(self, (board, goal), &selector, limits, (&spare, &never));
        let budget = Budget::start(limits);
        if task.is_beam {
            let Proof { rounds, best, stats, .. } = proof;
            *rounds += u32::from(
                instance.shortener(crate::tiles::Metric::Single).round(*rounds, best, &budget, stats).is_ok(),
            );
            return;
        }
        let mut searcher = Searcher::default();
        let bound = proof.bound;
        let strength = proof.growth.strength;
        let mut deepening = Deepening::new(&instance, &mut searcher);
        deepening.update_tables(proof, &budget);
        if proof.growth.strength.round() != strength.round() {
            views.clear();
        }
        task.patterns = deepening.pattern_sizes();
        if proof.bound == bound {
            let _what_is_left_stays_in_the_proof = deepening.work(proof, views, (task.quota, task.parts), &budget);
        }
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let each =
            |name: &str, numbers: &[usize]| Vec::from_iter(numbers.iter().map(|number| format!("{name} {number}")));
        let own = format!("task {} {} {} {} {}", self.id, self.mark, u8::from(self.is_beam), self.quota, self.parts);
        let more = [vec![own], each("view", &self.views), each("pattern", &self.patterns)].concat();
        f.write_str(&record::write(TITLE, (&self.board, &self.goal), &self.proof, more))
    }
}

impl FromStr for Task {
    type Err = TaskError;

    fn from_str(text: &str) -> Result<Self, TaskError> {
        let fields = Fields::read(TITLE, text)?;
        let (board, goal) = (fields.one::<Board>("board")?, fields.one::<Board>("goal")?);
        if board.size() != goal.size() || !board.can_reach(&goal) {
            return Err(record::bad("goal").into());
        }
        let [id, mark, is_beam, quota, parts] = fields.numbers("task")?.map(|number| number as u64);
        let proof = fields.proof(&board, &goal)?;
        let views = fields.many("view")?;
        let patterns = fields.many("pattern")?;
        Ok(Self { id, mark, board, goal, proof, is_beam: is_beam == 1, quota, parts: parts as usize, views, patterns })
    }
}
