//! Works on many problems at once, and delivers the answers in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread;

/// After `deliver` breaks, no more work is begun and nothing more is delivered.
pub fn in_order<T: Sync, U: Send>(
    threads: usize,
    items: &[T],
    work: impl Fn(&T) -> U + Sync,
    deliver: impl FnMut(U) -> ControlFlow<()> + Send,
) -> ControlFlow<()> {
    let (begun, outbox) = (AtomicUsize::new(0), Mutex::new((0, BTreeMap::new(), deliver, ControlFlow::Continue(()))));
    let worker = || {
        while let position = begun.fetch_add(1, Relaxed)
            && let Some(item) = items.get(position)
        {
            let answer = work(item);
            let (delivered, early, deliver, flow) = &mut *outbox.lock().unwrap_or_else(PoisonError::into_inner);
            early.insert(position, answer);
            while let Some(answer) = early.remove(delivered).filter(|_| flow.is_continue()) {
                (*flow, *delivered) = (deliver(answer), *delivered + 1);
            }
            if flow.is_break() {
                return;
            }
        }
    };
    thread::scope(|scope| {
        // Where the system refuses a thread, the others do its share.
        (1..threads.min(items.len())).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, worker)));
        worker();
    });
    outbox.into_inner().unwrap_or_else(PoisonError::into_inner).3
}
