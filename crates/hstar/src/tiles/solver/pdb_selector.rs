//! Decides when to change to stronger pattern databases.
//!
//! The designs for a goal form levels, from the cheapest to the strongest, and the solver starts with none. As in the
//! ski rental problem, it moves up once a higher level would have saved its own price over the work done at the current
//! level and the work expected. So it spends at most a small multiple of what the best choice in hindsight would have.

use std::sync::{Arc, Mutex, OnceLock, TryLockError};

use super::pdb_store::{PdbStore, fits_in_time};
use super::{Event, Settings};
use crate::parallel::lock;
use crate::search::{Budget, Pause};
use crate::tiles::Size;
use crate::tiles::tuned::{Design, Heuristic};

/// The levels for one size and one goal cell of the blank, and the level in use.
pub struct PdbSelector {
    size: Size,
    goal_blank: usize,
    /// Made on first use, since an easy board never needs them.
    levels: OnceLock<Vec<Design>>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    level: Option<usize>,
    heuristic: Option<Arc<Heuristic>>,
    /// The higher levels. `None` until there is enough work to consider any.
    candidates: Option<Vec<Candidate>>,
    refusals: Vec<Refusal>,
    /// Expansions made, and boards finished, on the current level.
    spent: u64,
    finished: u64,
}

struct Candidate {
    level: usize,
    price: f64,
    /// The share of the current work that it would leave.
    work_left: f64,
}

/// Neither `level` nor a higher one fits in `bytes`. A later call may allow more.
struct Refusal {
    level: usize,
    bytes: u64,
}

/// The work that stronger tables would speed up.
#[derive(Clone, Copy)]
pub struct ExpectedWork {
    /// A guess at the expansions that the board at hand still needs.
    pub expansions: u64,
    /// The boards of the batch for this selector that no thread has begun.
    pub boards: u64,
}

impl PdbSelector {
    pub fn new(size: Size, goal_blank: usize) -> Self {
        Self { size, goal_blank, levels: OnceLock::new(), state: Mutex::default() }
    }

    pub fn levels(&self) -> &[Design] {
        self.levels.get_or_init(|| Design::all(self.size, self.goal_blank))
    }

    /// The [`Design::strength`] of the current level, or 1 without tables.
    pub fn strength(&self) -> f64 {
        lock(&self.state).heuristic.as_ref().map_or(1.0, |heuristic| heuristic.strength)
    }

    /// How many tiles each pattern of the current level has.
    pub fn pattern_sizes(&self) -> Vec<usize> {
        lock(&self.state).heuristic.as_ref().map(|heuristic| heuristic.pattern_sizes()).unwrap_or_default()
    }

    /// Counts an iteration that was run under `heuristic`.
    pub fn record(&self, heuristic: Option<&Arc<Heuristic>>, expanded: u64, board_is_finished: bool) {
        let mut state = lock(&self.state);
        if heuristic.map(Arc::as_ptr) == state.heuristic.as_ref().map(Arc::as_ptr) {
            state.spent += expanded;
            state.finished += u64::from(board_is_finished);
        }
    }

    /// Whether some tables that fit in memory cost more than the `expansions` that a time limit allowed.
    pub fn has_candidate_above(&self, expansions: u64, settings: &Settings, budget: &Budget) -> bool {
        lock(&self.state).fitting_candidates(settings, budget).any(|candidate| candidate.price > expansions as f64)
    }

    /// The heuristic to use now, after moving up if that pays. `None` means Manhattan distance.
    pub fn heuristic(
        &self,
        expected_work: ExpectedWork,
        store: &Mutex<PdbStore>,
        settings: &Settings,
        budget: &Budget,
    ) -> Option<Arc<Heuristic>> {
        let state = lock(&self.state);
        if !state.may_repay(expected_work, settings, budget) {
            return state.heuristic.clone();
        }
        drop(state);
        // While another thread builds, it is better to wait and leave it the core, unless time is limited.
        match store.try_lock() {
            Ok(mut store) => self.upgrade(expected_work, &mut store, settings, budget),
            Err(TryLockError::WouldBlock) if budget.time_left().is_some() => {}
            Err(_) => self.upgrade(expected_work, &mut lock(store), settings, budget),
        }
        lock(&self.state).heuristic.clone()
    }

    fn upgrade(&self, expected_work: ExpectedWork, store: &mut PdbStore, settings: &Settings, budget: &Budget) {
        loop {
            // Another process may have filled the cache since the prices were worked out.
            self.update_candidates(store, settings);
            let Some(level) = lock(&self.state).best_candidate(expected_work, settings, budget) else { return };
            match self.set_level(level, store, settings, budget) {
                Ok(()) => return,
                Err(Pause::Memory) => {
                    settings.tell(&Event::NoRoom { size: self.size });
                    lock(&self.state).refusals.push(Refusal { level, bytes: settings.bytes_allowed(budget) });
                }
                // A file may have proved damaged, which raises its price.
                Err(_) => return self.update_candidates(store, settings),
            }
        }
    }

    /// Moves to `level`, whatever it costs.
    pub fn set_level(
        &self,
        level: usize,
        store: &mut PdbStore,
        settings: &Settings,
        budget: &Budget,
    ) -> Result<(), Pause> {
        let heuristic = Some(Arc::new(store.assemble(&self.levels()[level], settings, budget)?));
        let candidates = Some(self.candidates_above(Some(level), store, settings));
        let mut state = lock(&self.state);
        let refusals = std::mem::take(&mut state.refusals);
        *state = State { heuristic, level: Some(level), candidates, refusals, spent: 0, finished: 0 };
        Ok(())
    }

    fn update_candidates(&self, store: &PdbStore, settings: &Settings) {
        let mut state = lock(&self.state);
        state.candidates = Some(self.candidates_above(state.level, store, settings));
    }

    fn candidates_above(&self, current: Option<usize>, store: &PdbStore, settings: &Settings) -> Vec<Candidate> {
        let strength = current.map_or(1.0, |level| self.levels()[level].strength());
        let candidate = |level: usize| {
            let design = &self.levels()[level];
            Candidate { level, price: store.price(design, settings), work_left: strength / design.strength() }
        };
        (current.map_or(0, |level| level + 1)..self.levels().len()).map(candidate).collect()
    }
}

impl State {
    fn fitting_candidates(&self, settings: &Settings, budget: &Budget) -> impl Iterator<Item = &Candidate> {
        let bytes = settings.bytes_allowed(budget);
        let too_high = self.refusals.iter().filter(|refusal| bytes <= refusal.bytes).map(|refusal| refusal.level).min();
        self.candidates.iter().flatten().filter(move |candidate| too_high.is_none_or(|level| candidate.level < level))
    }

    fn work(&self, expected_work: ExpectedWork) -> f64 {
        // A few hard boards say little about the rest, so each finished board stands for at most 16 more.
        let like_those_seen = expected_work.boards.min(16 * self.finished);
        self.spent as f64 * (1.0 + like_those_seen as f64 / (self.finished + 1) as f64)
            + expected_work.expansions as f64
    }

    fn may_repay(&self, expected_work: ExpectedWork, settings: &Settings, budget: &Budget) -> bool {
        // Working out the prices reads the disk, which an easy board should not wait for.
        const LEAST_PRICE: f64 = 5000.0;
        match self.candidates {
            None => self.work(expected_work) >= LEAST_PRICE,
            Some(_) => self.best_candidate(expected_work, settings, budget).is_some(),
        }
    }

    fn best_candidate(&self, expected_work: ExpectedWork, settings: &Settings, budget: &Budget) -> Option<usize> {
        let work = self.work(expected_work);
        let total = |candidate: &Candidate| candidate.price + work * candidate.work_left;
        let repaying = self.fitting_candidates(settings, budget).filter(|candidate| total(candidate) <= work);
        let in_time = repaying.filter(|candidate| fits_in_time(candidate.price, settings, budget));
        in_time.min_by(|a, b| total(a).total_cmp(&total(b))).map(|candidate| candidate.level)
    }
}
