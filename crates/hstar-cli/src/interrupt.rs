//! Ctrl-C.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use hstar::search::CancelToken;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::Exit;

/// Ctrl-C ends the process at once, except during [`Interrupt::gracefully`].
pub struct Interrupt {
    exits_at_once: Arc<AtomicBool>,
    signalled: Arc<AtomicBool>,
    cancelled: Arc<AtomicBool>,
}

impl Interrupt {
    pub fn install() -> Self {
        let [exits_at_once, signalled, cancelled] = [true, false, false].map(|set| Arc::new(AtomicBool::new(set)));
        // A limit on file sizes should fail the write to the cache, not kill the process.
        #[cfg(unix)]
        let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        let interrupt = Self { exits_at_once, signalled, cancelled };
        interrupt.listen_for(SIGINT);
        interrupt
    }

    /// Takes a request to end as Ctrl-C too, for work that has something to save.
    pub fn include_termination(&self) {
        self.listen_for(SIGTERM);
    }

    /// Where a handler is refused, the signal keeps its default meaning, which will do.
    fn listen_for(&self, signal: c_int) {
        let _ = flag::register_conditional_shutdown(signal, Exit::Interrupted as i32, Arc::clone(&self.exits_at_once));
        for flag in [&self.signalled, &self.cancelled] {
            let _ = flag::register(signal, Arc::clone(flag));
        }
    }

    pub fn token(&self) -> CancelToken {
        Arc::clone(&self.cancelled).into()
    }

    pub fn was_signalled(&self) -> bool {
        self.signalled.load(SeqCst)
    }

    /// While `work` runs, Ctrl-C only cancels the token, so that `work` can report how far it came.
    pub fn gracefully<T>(&self, work: impl FnOnce() -> T) -> T {
        self.exits_at_once.store(false, SeqCst);
        let result = work();
        self.exits_at_once.store(true, SeqCst);
        result
    }
}
