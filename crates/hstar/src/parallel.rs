//! Scoped threads. With one thread, or without the `threads` feature, work runs on the caller's.

use std::convert::Infallible;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

/// How many threads to use for a wish; `None` asks for one on each core.
pub(crate) fn thread_count(wish: Option<usize>) -> usize {
    if cfg!(feature = "threads") {
        wish.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from)).max(1)
    } else {
        1
    }
}

/// Runs `work` on up to `threads` threads at once, the caller's among them.
pub(crate) fn on_threads(threads: usize, work: impl Fn() + Sync) {
    if threads <= 1 {
        return work();
    }
    thread::scope(|scope| {
        // Where the system refuses a thread, the others do its share.
        (1..threads).take_while(|_| thread::Builder::new().spawn_scoped(scope, &work).is_ok()).for_each(drop);
        work();
    });
}

/// Hands out `items` in order to up to `threads` threads, and stops at the first error.
pub(crate) fn try_for_each<T, E: Send>(
    threads: usize,
    items: impl ExactSizeIterator<Item = T> + Send,
    work: impl Fn(T) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let threads = threads.min(items.len());
    let queue = Mutex::new(Ok(items));
    on_threads(threads, || {
        let next = || lock(&queue).as_mut().ok().and_then(Iterator::next);
        while let Some(item) = next() {
            if let Err(error) = work(item) {
                *lock(&queue) = Err(error);
            }
        }
    });
    queue.into_inner().unwrap_or_else(PoisonError::into_inner).map(drop)
}

/// Hands out `items` in order to up to `threads` threads.
pub(crate) fn for_each<T>(threads: usize, items: impl ExactSizeIterator<Item = T> + Send, work: impl Fn(T) + Sync) {
    let Ok(()) = try_for_each(threads, items, |item| {
        work(item);
        Ok::<(), Infallible>(())
    });
}

/// Counts the threads that have no problem of their own, so that the hard problems of a batch can borrow them.
pub(crate) struct SpareThreads {
    total: usize,
    spare: AtomicUsize,
}

impl SpareThreads {
    pub fn new(total: usize, busy: usize) -> Self {
        Self { total, spare: total.saturating_sub(busy).into() }
    }

    pub fn total(&self) -> usize {
        self.total
    }

    pub fn working(&self) -> usize {
        self.total - self.spare.load(Relaxed)
    }

    /// The caller's thread and the spare ones.
    pub fn available(&self) -> usize {
        1 + self.spare.load(Relaxed)
    }

    pub fn give_one(&self) {
        self.spare.fetch_add(1, Relaxed);
    }

    /// Calls `step` until it returns false: here with `own`, and with a new `state` on every thread that is spare or
    /// becomes so meanwhile.
    pub fn share<T>(&self, own: &mut T, state: impl Fn() -> T + Sync, step: impl Fn(&mut T) -> bool + Sync) {
        let help = || {
            let mut state = state();
            while step(&mut state) {}
            self.give_one();
        };
        thread::scope(|scope| {
            loop {
                while self.spare.fetch_update(Relaxed, Relaxed, |spare| spare.checked_sub(1)).is_ok() {
                    // A thread that the system refuses is not asked for again.
                    let _ = thread::Builder::new().spawn_scoped(scope, help);
                }
                if !step(own) {
                    break;
                }
            }
        });
    }
}

/// Locks without a second panic: the scope that joins a panicked thread passes the first one on.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
