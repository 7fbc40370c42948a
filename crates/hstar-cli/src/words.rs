//! Numbers as people read them.

use std::time::Duration;

pub use hstar::words::amount;
use indicatif::{HumanCount, HumanDuration};

/// "1,024".
pub fn grouped(count: impl TryInto<u64>) -> HumanCount {
    HumanCount(count.try_into().unwrap_or(u64::MAX))
}

/// "1 move", "1,024 moves".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count.0 == 1 { "" } else { "s" })
}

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
