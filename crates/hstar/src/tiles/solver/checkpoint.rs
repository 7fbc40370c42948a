//! A proof in progress, on disk.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use super::instance::{Autosave, Instance};
use super::proof::Proof;
use super::record::{self, CheckpointError, Fields};
use super::{Event, Outcome, Settings, Solver, Strategy};
use crate::clock::Instant;
use crate::parallel::{SpareThreads, lock};
use crate::search::{CancelToken, Limits, Stats};
use crate::text::decode;
use crate::tiles::tuned::Searcher;
use crate::tiles::{Board, Goal};
use crate::whole_file::WholeFile;

const TITLE: &str = "hstar checkpoint";
const MOST_BYTES: u64 = 256 << 20;
const BETWEEN_SAVES: Duration = Duration::from_secs(10);

/// A file that keeps the progress of [`Solver::resume`] on one board.
///
/// It is replaced whole about every ten seconds and when the search ends, so it is never half written. Any machine can carry on
/// from it, with any threads and tables.
///
/// ```
/// use hstar::search::Limits;
/// use hstar::tiles::{Checkpoint, Goal, Solver, Strategy};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("progress");
/// let board = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2".parse()?;
/// let resume = |limits| Checkpoint::open(&path, &board, &Goal::BlankLast).map(|file| Solver::new().resume(file, Strategy::Optimal, &limits));
/// assert_eq!(resume(Limits::none().expansions(5000))?.moves(), None);
/// assert_eq!(resume(Limits::none())?.moves().map(<[_]>::len), Some(52));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Checkpoint {
    path: PathBuf,
    pub(super) board: Board,
    pub(super) goal: Board,
    pub(super) proof: Proof,
}

impl Checkpoint {
    /// Reads the file at `path`, or starts one if there is none.
    pub fn open(path: impl Into<PathBuf>, board: &Board, goal: &Goal) -> Result<Self, CheckpointError> {
        let path = path.into();
        let goal = goal.board(board.size())?;
        let mut bytes = Vec::new();
        // Opening a pipe would wait for ever.
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Err(CheckpointError::Read(io::Error::other("it is not a plain file")));
        }
        let proof = match File::open(&path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes)) {
            Ok(_) => parse(&decode(&bytes), board, &goal)?,
            Err(error) if error.kind() == ErrorKind::NotFound => Proof::new(),
            Err(error) => return Err(CheckpointError::Read(error)),
        };
        let checkpoint = Self { path, board: board.clone(), goal, proof };
        // A folder that refuses it should be found out now, and not after hours.
        checkpoint.save(&checkpoint.proof).map_err(CheckpointError::Write)?;
        Ok(checkpoint)
    }

    /// It is proved that no solution has fewer moves. 0 for a new file.
    pub fn lower_bound(&self) -> u32 {
        self.proof.bound
    }

    /// The work done so far.
    pub fn stats(&self) -> &Stats {
        &self.proof.stats
    }

    pub(super) fn save(&self, proof: &Proof) -> io::Result<()> {
        let text = record::write(TITLE, (&self.board, &self.goal), proof, Vec::new());
        WholeFile::write_durably(&self.path, text.as_bytes())
    }
}

impl Solver {
    /// Solves the board of `checkpoint`, from where it stood. The limits count from now, and the counters from the start.
    ///
    /// With [`Strategy::Optimal`] or [`Strategy::IdaStar`] the solution is that of a search that was never stopped. A
    /// failure to save is told by [`Event::CheckpointNotSaved`].
    pub fn resume(&self, checkpoint: Checkpoint, strategy: Strategy, limits: &Limits) -> Outcome {
        let Checkpoint { board, goal, .. } = &checkpoint;
        let autosave = &Saver { checkpoint: &checkpoint, settings: &self.settings, last: Instant::now().into() };
        let selector = &*self.selector(goal);
        let spare = &SpareThreads::new(self.settings.threads(), 1);
        let mut proof = checkpoint.proof.clone();
        let batch_abandoned = &CancelToken::new();
        let instance = Instance {
            strategy,
            autosave: Some(autosave),
            ..Instance::alone(self, (board, goal), selector, limits, (spare, batch_abandoned))
        };
        let outcome = instance.solve(&mut Searcher::default(), &mut proof);
        autosave.save(&proof);
        outcome
    }
}

struct Saver<'a> {
    checkpoint: &'a Checkpoint,
    settings: &'a Settings,
    last: Mutex<Instant>,
}

impl Saver<'_> {
    fn save(&self, proof: &Proof) {
        if let Err(cause) = &self.checkpoint.save(proof) {
            self.settings.tell(&Event::CheckpointNotSaved { path: &self.checkpoint.path, cause });
        }
    }
}

impl Autosave for Saver<'_> {
    fn save_if_due(&self, proof: &dyn Fn() -> Proof) {
        let mut last = lock(&self.last);
        if last.elapsed() >= BETWEEN_SAVES {
            self.save(&proof());
            *last = Instant::now();
        }
    }
}

fn parse(text: &str, board: &Board, goal: &Board) -> Result<Proof, CheckpointError> {
    let fields = Fields::read(TITLE, text)?;
    match (fields.one::<Board>("board")?, fields.one::<Board>("goal")?) {
        (other, _) if other != *board => Err(CheckpointError::AnotherBoard(other)),
        (_, other) if other != *goal => Err(CheckpointError::AnotherGoal(other)),
        _ => fields.proof(board, goal),
    }
}
