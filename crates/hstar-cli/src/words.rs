//! Numbers as people read them.

use std::time::Duration;

pub use hstar::words::{amount, counted, grouped};
use indicatif::HumanDuration;

pub fn duration(seconds: f64) -> String {
    match seconds {
        ..0.0001 => format!("{:.0} µs", (seconds * 1e6).ceil()),
        ..0.01 => format!("{:.2} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

/// A guess at a time: "about 3 minutes".
pub fn roughly(seconds: f64) -> String {
    const CENTURY: f64 = 100.0 * 365.0 * 86_400.0;
    match Duration::try_from_secs_f64(seconds.max(1.0)) {
        Ok(time) if seconds < CENTURY => format!("about {}", HumanDuration(time)),
        _ => "over a century".to_owned(),
    }
}
