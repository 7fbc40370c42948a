//! What searches may use unless the user says otherwise.

mod cgroup;

use std::path::Path;
use std::sync::LazyLock;

/// One for each core.
pub fn threads() -> usize {
    static COUNT: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *COUNT
}

/// Half of [`whole_memory`].
pub fn memory() -> u64 {
    whole_memory() / 2
}

/// What a file may take while it is read. No search runs by then.
pub fn memory_for_reading() -> u64 {
    const BYTES_OF_PROGRAM: u64 = 64 << 20;
    let tenth = whole_memory() / 10;
    (9 * tenth).saturating_sub(BYTES_OF_PROGRAM).max(tenth)
}

/// The least bytes that the machine, the process's control groups and `ulimit -v` allow.
pub fn whole_memory() -> u64 {
    static BYTES: LazyLock<u64> = LazyLock::new(|| {
        let of_groups = if cfg!(target_os = "linux") { cgroup::memory_limit(Path::new("/")) } else { None };
        [installed(), of_groups].into_iter().flatten().fold(address_space(), u64::min)
    });
    *BYTES
}

#[cfg(not(target_family = "wasm"))]
fn installed() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    // It is 0 where the system does not say.
    Some(system.total_memory()).filter(|&bytes| bytes > 0)
}

#[cfg(target_family = "wasm")]
fn installed() -> Option<u64> {
    None
}

fn address_space() -> u64 {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    if let Some(bytes) = rustix::process::getrlimit(rustix::process::Resource::As).current {
        return bytes;
    }
    usize::MAX as u64
}
