//! A table that outlasts edits: the first query after them mends it, once for all of them.

use std::sync::{Arc, Mutex, OnceLock};

use super::{Area, Version};
use crate::grid::Grid;
use crate::parallel::lock;

pub struct Kept<T> {
    current: OnceLock<Arc<T>>,
    /// With the version of the map that it is for.
    outdated: Mutex<Option<(Arc<T>, Version)>>,
}

impl<T: Clone> Kept<T> {
    /// Call it before the map at `version` changes.
    #[inline]
    pub fn outdate(&mut self, version: Version) {
        if let Some(table) = self.current.take() {
            self.outdated = Mutex::new(Some((table, version)));
        }
    }

    /// `mend` is given the old table, and the areas that have changed since.
    #[inline]
    pub fn get(&self, grid: &Grid, make: impl FnOnce() -> T, mend: impl FnOnce(T, &[Area]) -> T) -> &T {
        self.current.get_or_init(|| {
            let outdated = lock(&self.outdated).take();
            let edited = outdated.and_then(|(table, version)| Some((table, grid.edits_since(version, 16)?)));
            Arc::new(edited.map_or_else(make, |(table, areas)| mend(Arc::unwrap_or_clone(table), &areas)))
        })
    }
}

impl<T> Default for Kept<T> {
    fn default() -> Self {
        Self { current: OnceLock::new(), outdated: Mutex::new(None) }
    }
}

impl<T> Clone for Kept<T> {
    fn clone(&self) -> Self {
        let outdated = lock(&self.outdated).clone();
        Self { current: self.current.clone(), outdated: outdated.into() }
    }
}
