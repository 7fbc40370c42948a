//! Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use hstar::search::CancelToken;
use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::Exit;

/// Ctrl-C ends the process at once, except during [`Interrupt::gracefully`].
pub struct Interrupt {
    exits_at_once: Arc<AtomicBool>,
    signalled: Arc<AtomicBool>,
    token: CancelToken,
}

impl Interrupt {
    pub fn install() -> Self {
        let [exits_at_once, signalled, cancelled] = [true, false, false].map(|set| Arc::new(AtomicBool::new(set)));
        // Where a handler is refused, Ctrl-C keeps its default meaning, which will do.
        let _ = flag::register_conditional_shutdown(SIGINT, Exit::Interrupted as i32, Arc::clone(&exits_at_once));
        for flag in [&signalled, &cancelled] {
            let _ = flag::register(SIGINT, Arc::clone(flag));
        }
        // A limit on file sizes should fail the write to the cache, not kill the process.
        #[cfg(unix)]
        let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        Self { exits_at_once, signalled, token: cancelled.into() }
    }

    pub fn token(&self) -> CancelToken {
        self.token.clone()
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
