//! When to get stronger tables for the multi-tile metric: once the search has taken as long as getting them would.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::pdb_store::{EXPANSIONS_PER_SECOND, fits_in_time};
use super::{Event, Solver};
use crate::parallel::lock;
use crate::search::{Budget, Pause};
use crate::tiles::multi::{Design, Target, Views};

/// An expansion here takes as long as so many of those that prices are in.
const PRICE_OF_EXPANSION: f64 = 200e-9 * EXPANSIONS_PER_SECOND;

/// Ever larger patterns for one target.
pub struct MultiLadder {
    pub target: Target,
    designs: Vec<Design>,
    /// How many of the designs lie at or below the one in use, and its views.
    rung: Mutex<(usize, Arc<Views>)>,
    expanded: AtomicU64,
}

impl MultiLadder {
    pub fn new(target: Target) -> Self {
        let mut sizes = Vec::from([3, 5, 6, 7].map(|tiles: usize| tiles.min(target.most_in_pattern())));
        sizes.dedup();
        let designs = sizes.into_iter().filter(|&tiles| tiles > 0).map(|tiles| Design::new(&target, tiles)).collect();
        Self { target, designs, rung: Mutex::default(), expanded: 0.into() }
    }

    pub fn charge(&self, expanded: u64) {
        self.expanded.fetch_add(expanded, Relaxed);
    }

    /// The strongest views that the work so far has paid for, and the expansions after which to ask again.
    pub fn views(&self, solver: &Solver, budget: &Budget) -> Result<(Arc<Views>, u64), Pause> {
        let settings = &solver.settings;
        let mut rung = lock(&self.rung);
        let paid = self.expanded.load(Relaxed) as f64 * PRICE_OF_EXPANSION;
        let mut least_owed = f64::INFINITY;
        for (number, design) in self.designs.iter().enumerate().skip(rung.0).rev() {
            let mut store = lock(&solver.store);
            let price = store.price_of_multi(design, settings);
            if price > paid {
                least_owed = least_owed.min(price - paid);
            } else if fits_in_time(price, settings, budget) {
                match store.assemble_multi(design, settings, budget) {
                    Err(Pause::Memory) => settings.tell(&Event::NoRoom { size: self.target.size }),
                    views => {
                        *rung = (number + 1, Arc::new(views?));
                        break;
                    }
                }
            }
        }
        Ok((Arc::clone(&rung.1), (least_owed / PRICE_OF_EXPANSION).ceil() as u64))
    }

    pub fn build_all(&self, solver: &Solver, budget: &Budget) -> Result<(), Pause> {
        let mut rung = lock(&self.rung);
        for (design, number) in self.designs.iter().zip(1..) {
            *rung = (number, Arc::new(lock(&solver.store).assemble_multi(design, &solver.settings, budget)?));
        }
        Ok(())
    }
}
