//! Decides when stronger tables have earned their price.
//!
//! The solver starts with none. It moves up once the work done on the current rung, with the work in sight, costs as
//! much as the next tables. So it never spends much more than twice what knowing the future would have cost.

use std::sync::{Arc, Mutex, TryLockError};

use super::stock::{Stock, fits_in_time};
use super::{Event, Settings};
use crate::parallel::lock;
use crate::search::{Budget, Pause};
use crate::tiles::Size;
use crate::tiles::tuned::{Design, Heuristic};

/// The heuristics for one size and one goal cell of the blank, and how far up the solver is.
pub struct Ladder {
    rungs: Vec<Design>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    heuristic: Option<Arc<Heuristic>>,
    /// The rungs above that may still be had, with their prices. `None` until the first work is done.
    above: Option<Vec<(usize, f64)>>,
    /// Expansions made, and boards finished, on the current rung.
    spent: u64,
    finished: u64,
}

/// The work in sight.
#[derive(Clone, Copy)]
pub struct Outlook {
    /// A guess at the expansions of the coming iteration.
    pub iteration: u64,
    /// Boards for this ladder that nobody has begun.
    pub boards: u64,
}

impl Ladder {
    pub fn new(size: Size, goal_blank: usize) -> Self {
        Self { rungs: Design::all(size, goal_blank), state: Mutex::default() }
    }

    pub fn rungs(&self) -> &[Design] {
        &self.rungs
    }

    /// Counts an iteration that was run under `heuristic`.
    pub fn record(&self, heuristic: Option<&Arc<Heuristic>>, expanded: u64, board_is_finished: bool) {
        let mut state = lock(&self.state);
        if heuristic.map(Arc::as_ptr) == state.heuristic.as_ref().map(Arc::as_ptr) {
            state.spent += expanded;
            state.finished += u64::from(board_is_finished);
        }
    }

    /// The heuristic to use now, after moving up if that pays. `None` means Manhattan distance.
    pub fn heuristic(
        &self,
        outlook: Outlook,
        stock: &Mutex<Stock>,
        settings: &Settings,
        budget: &Budget,
    ) -> Option<Arc<Heuristic>> {
        let state = lock(&self.state);
        if !state.may_repay(outlook, settings, budget) {
            return state.heuristic.clone();
        }
        drop(state);
        // While another thread builds, it is better to wait and leave it the core, unless time is limited.
        match stock.try_lock() {
            Ok(mut stock) => self.climb(outlook, &mut stock, settings, budget),
            Err(TryLockError::WouldBlock) if budget.time_left().is_some() => {}
            Err(_) => self.climb(outlook, &mut lock(stock), settings, budget),
        }
        lock(&self.state).heuristic.clone()
    }

    fn climb(&self, outlook: Outlook, stock: &mut Stock, settings: &Settings, budget: &Budget) {
        let mut above: Vec<usize> = match &lock(&self.state).above {
            Some(above) => above.iter().map(|&(rung, _)| rung).collect(),
            None => (0..self.rungs.len()).collect(),
        };
        let mut stopped = false;
        loop {
            let priced = above.iter().map(|&rung| (rung, stock.price(&self.rungs[rung], settings))).collect();
            let mut state = lock(&self.state);
            state.above = Some(priced);
            let Some(rung) = state.best_repaying(outlook, settings, budget).filter(|_| !stopped) else { return };
            drop(state);
            match stock.assemble(&self.rungs[rung], settings, budget) {
                Ok(heuristic) => {
                    above.retain(|&other| other > rung);
                    let mut state = lock(&self.state);
                    (state.heuristic, state.spent, state.finished) = (Some(Arc::new(heuristic)), 0, 0);
                    stopped = true;
                }
                Err(Pause::Memory) => {
                    settings.tell(&Event::NoRoom { size: self.rungs[rung].size });
                    above.retain(|&other| other < rung);
                }
                Err(_) => stopped = true,
            }
        }
    }

    /// Moves to `rung`, whatever it costs.
    pub fn jump_to(&self, rung: usize, stock: &mut Stock, settings: &Settings, budget: &Budget) -> Result<(), Pause> {
        let heuristic = Some(Arc::new(stock.assemble(&self.rungs[rung], settings, budget)?));
        let above = (rung + 1..self.rungs.len()).map(|rung| (rung, stock.price(&self.rungs[rung], settings)));
        *lock(&self.state) = State { heuristic, above: Some(above.collect()), spent: 0, finished: 0 };
        Ok(())
    }
}

impl State {
    fn work_in_sight(&self, outlook: Outlook) -> f64 {
        // One hard board says little about the thousand behind it, so the sample vouches for only so many.
        let like_those_seen = outlook.boards.min(16 * self.finished);
        self.spent as f64 * (1.0 + like_those_seen as f64 / (self.finished + 1) as f64) + outlook.iteration as f64
    }

    fn may_repay(&self, outlook: Outlook, settings: &Settings, budget: &Budget) -> bool {
        // Even asking the prices costs a look at the disk.
        const LEAST_PRICE: f64 = 5000.0;
        match self.above {
            None => self.work_in_sight(outlook) >= LEAST_PRICE,
            Some(_) => self.best_repaying(outlook, settings, budget).is_some(),
        }
    }

    fn best_repaying(&self, outlook: Outlook, settings: &Settings, budget: &Budget) -> Option<usize> {
        let repays = |price: f64| price <= self.work_in_sight(outlook) && fits_in_time(price, settings, budget);
        self.above.iter().flatten().rev().find(|&&(_, price)| repays(price)).map(|&(rung, _)| rung)
    }
}
