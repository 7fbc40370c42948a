//! One board to solve, with its goal, its limits and the solver's resources.

use std::time::Duration;

use super::pdb_selector::PdbSelector;
use super::proof::Proof;
use super::{Event, Solver, Strategy};
use crate::clock::Instant;
use crate::parallel::SpareThreads;
use crate::search::{CancelToken, Limits};
use crate::tiles::short::{Resources, Shortener};
use crate::tiles::{Board, Metric};

/// Saves the progress of a search to a checkpoint.
pub trait Autosave: Sync {
    /// Saves it if enough time has passed.
    fn save_if_due(&self, proof: &dyn Fn() -> Proof);
}

/// One board of a batch, with all that solving it needs.
#[derive(Clone, Copy)]
pub struct Instance<'a> {
    pub solver: &'a Solver,
    pub position: usize,
    pub board: &'a Board,
    pub goal: &'a Board,
    pub selector: &'a PdbSelector,
    pub boards_to_come: u64,
    /// How many boards share the memory.
    pub boards_at_once: usize,
    pub strategy: Strategy,
    pub limits: &'a Limits,
    pub batch_abandoned: &'a CancelToken,
    pub spare: &'a SpareThreads,
    pub autosave: Option<&'a dyn Autosave>,
    /// Not in a search that is a step of another, whose bounds would pass for that one's.
    pub tells_progress: bool,
}

impl<'a> Instance<'a> {
    /// A board that is no part of a batch.
    #[cfg(feature = "files")]
    pub fn alone(
        solver: &'a Solver,
        (board, goal): (&'a Board, &'a Board),
        selector: &'a PdbSelector,
        limits: &'a Limits,
        (spare, batch_abandoned): (&'a SpareThreads, &'a CancelToken),
    ) -> Self {
        Self {
            solver,
            position: 0,
            board,
            goal,
            selector,
            boards_to_come: 0,
            boards_at_once: 1,
            strategy: Strategy::Optimal,
            limits,
            batch_abandoned,
            spare,
            autosave: None,
            tells_progress: true,
        }
    }

    pub fn shortener(&self, metric: Metric) -> Shortener<'_> {
        let memory = self.solver.bytes_beside_tables(self.board.size(), self.limits) / self.boards_at_once as u64;
        Shortener::new(
            self.board,
            self.goal,
            metric,
            Resources { isa: self.solver.settings.isa, memory, spare: self.spare },
        )
    }

    pub fn tell(&self, progress: &Event<'_>) {
        if self.tells_progress {
            self.solver.settings.tell(progress);
        }
    }

    /// For a search that has no forecast. `best` is the cost of the best solution.
    pub fn begin_iteration(&self, proof: &mut Proof, best: Option<u32>) {
        proof.stats.iterations += 1;
        self.tell(&Event::Searching {
            board: self.position,
            lower_bound: proof.bound,
            best,
            expanded: proof.stats.expanded,
            rate: None,
            seconds_left: None,
        });
    }

    pub fn save_if_due(&self, proof: impl Fn() -> Proof) {
        self.autosave.iter().for_each(|autosave| autosave.save_if_due(&proof));
    }

    pub fn reads_clock(&self) -> bool {
        self.solver.settings.timed || self.limits.time.is_some()
    }

    pub fn timed<T>(&self, proof: &mut Proof, work: impl FnOnce(&mut Proof) -> T) -> T {
        let start = self.reads_clock().then(Instant::now);
        let result = work(proof);
        proof.elapsed += start.map_or(Duration::ZERO, |start| start.elapsed());
        result
    }
}
