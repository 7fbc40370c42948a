//! Decides when stronger tables have earned their price.
//!
//! The solver starts with none. It moves up once better tables would have paid for themselves over the work done on
//! the current rung and the work in sight. So it never spends many times what knowing the future would have cost.

use std::sync::{Arc, Mutex, OnceLock, TryLockError};

use super::stock::{Stock, fits_in_time};
use super::{Event, Settings};
use crate::parallel::lock;
use crate::search::{Budget, Pause};
use crate::tiles::Size;
use crate::tiles::tuned::{Design, Heuristic};

/// The heuristics for one size and one goal cell of the blank, and how far up the solver is.
pub struct Ladder {
    size: Size,
    goal_blank: usize,
    /// An easy board never needs them.
    rungs: OnceLock<Vec<Design>>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    rung: Option<usize>,
    heuristic: Option<Arc<Heuristic>>,
    /// The rungs above that may still be had. `None` until there is enough work to ask.
    offers: Option<Vec<Offer>>,
    /// Expansions made, and boards finished, on the current rung.
    spent: u64,
    finished: u64,
}

struct Offer {
    rung: usize,
    price: f64,
    /// The share of the current work that it would leave.
    work_left: f64,
}

/// The work in sight.
#[derive(Clone, Copy)]
pub struct Outlook {
    /// A guess at the expansions that the board at hand still needs.
    pub expansions: u64,
    /// Boards for this ladder that nobody has begun.
    pub boards: u64,
}

impl Ladder {
    pub fn new(size: Size, goal_blank: usize) -> Self {
        Self { size, goal_blank, rungs: OnceLock::new(), state: Mutex::default() }
    }

    pub fn rungs(&self) -> &[Design] {
        self.rungs.get_or_init(|| Design::all(self.size, self.goal_blank))
    }

    /// Of the current rung.
    pub fn strength(&self) -> f64 {
        lock(&self.state).heuristic.as_ref().map_or(1.0, |heuristic| heuristic.strength)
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
    pub fn has_offer_dearer_than(&self, expansions: u64) -> bool {
        lock(&self.state).offers.iter().flatten().any(|offer| offer.price > expansions as f64)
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
        loop {
            // Another process may have filled the cache since the prices were asked.
            self.update_offers(stock, settings);
            let Some(rung) = lock(&self.state).best_offer(outlook, settings, budget) else { return };
            match self.jump_to(rung, stock, settings, budget) {
                Ok(()) => return,
                Err(Pause::Memory) => {
                    settings.tell(&Event::NoRoom { size: self.size });
                    lock(&self.state).offers.get_or_insert_default().retain(|offer| offer.rung < rung);
                }
                // A file may have proved damaged, which raises its price.
                Err(_) => return self.update_offers(stock, settings),
            }
        }
    }

    /// Moves to `rung`, whatever it costs.
    pub fn jump_to(&self, rung: usize, stock: &mut Stock, settings: &Settings, budget: &Budget) -> Result<(), Pause> {
        let heuristic = Some(Arc::new(stock.assemble(&self.rungs()[rung], settings, budget)?));
        let mut state = lock(&self.state);
        let offers = self.offers(state.open_rungs(self).filter(|&other| other > rung), Some(rung), stock, settings);
        *state = State { heuristic, rung: Some(rung), offers: Some(offers), spent: 0, finished: 0 };
        Ok(())
    }

    fn update_offers(&self, stock: &Stock, settings: &Settings) {
        let mut state = lock(&self.state);
        state.offers = Some(self.offers(state.open_rungs(self), state.rung, stock, settings));
    }

    fn offers(
        &self,
        rungs: impl Iterator<Item = usize>,
        current: Option<usize>,
        stock: &Stock,
        settings: &Settings,
    ) -> Vec<Offer> {
        let strength = current.map_or(1.0, |rung| self.rungs()[rung].strength());
        let offer = |rung: usize| {
            let design = &self.rungs()[rung];
            Offer { rung, price: stock.price(design, settings), work_left: strength / design.strength() }
        };
        rungs.map(offer).collect()
    }
}

impl State {
    fn open_rungs(&self, ladder: &Ladder) -> impl Iterator<Item = usize> {
        let is_open =
            |rung: &usize| self.offers.as_ref().is_none_or(|offers| offers.iter().any(|offer| offer.rung == *rung));
        (0..ladder.rungs().len()).filter(is_open)
    }

    fn work(&self, outlook: Outlook) -> f64 {
        // One hard board says little about the thousand behind it, so the sample vouches for only so many.
        let like_those_seen = outlook.boards.min(16 * self.finished);
        self.spent as f64 * (1.0 + like_those_seen as f64 / (self.finished + 1) as f64) + outlook.expansions as f64
    }

    fn may_repay(&self, outlook: Outlook, settings: &Settings, budget: &Budget) -> bool {
        // Even asking the prices costs a look at the disk.
        const LEAST_PRICE: f64 = 5000.0;
        match self.offers {
            None => self.work(outlook) >= LEAST_PRICE,
            Some(_) => self.best_offer(outlook, settings, budget).is_some(),
        }
    }

    fn best_offer(&self, outlook: Outlook, settings: &Settings, budget: &Budget) -> Option<usize> {
        let work = self.work(outlook);
        let total = |offer: &Offer| offer.price + work * offer.work_left;
        let repaying = self.offers.iter().flatten().filter(|offer| total(offer) <= work);
        let in_time = repaying.filter(|offer| fits_in_time(offer.price, settings, budget));
        in_time.min_by(|a, b| total(a).total_cmp(&total(b))).map(|offer| offer.rung)
    }
}
