use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Memory;

/// Memory that searches pass on to one another, so that many small queries allocate nothing but their answers.
///
/// Clones share it. Searches that run at once, on any threads, each get a part of their own. No search can tell what
/// an earlier one did, even on another problem.
pub struct Workspace<S, A, C>(Arc<Mutex<Vec<Memory<S, A, C>>>>);

impl<S, A, C> Workspace<S, A, C> {
    /// An empty workspace. It keeps what the largest search took until it is dropped.
    pub fn new() -> Self {
        Self(Arc::default())
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Memory<S, A, C>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<S, A, C> Default for Workspace<S, A, C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S, A, C> Clone for Workspace<S, A, C> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<S, A, C> From<&Self> for Workspace<S, A, C> {
    fn from(workspace: &Self) -> Self {
        workspace.clone()
    }
}

impl<S, A, C> fmt::Debug for Workspace<S, A, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workspace").finish_non_exhaustive()
    }
}

/// A search's memory, which goes back to its workspace at the end.
pub(in crate::search) struct Lease<S, A, C> {
    pub memory: Memory<S, A, C>,
    owner: Option<Workspace<S, A, C>>,
}

impl<S, A, C> Lease<S, A, C> {
    #[inline]
    pub fn new(owner: Option<&Workspace<S, A, C>>) -> Self {
        Self { memory: owner.and_then(|owner| owner.idle().pop()).unwrap_or_default(), owner: owner.cloned() }
    }
}

impl<S, A, C> Drop for Lease<S, A, C> {
    fn drop(&mut self) {
        if let Some(owner) = &self.owner {
            self.memory.clear();
            owner.idle().push(std::mem::take(&mut self.memory));
        }
    }
}
