//! What searches may use unless the user says otherwise.

use std::sync::LazyLock;

use sysinfo::{MemoryRefreshKind, System};

/// One for each core.
pub fn threads() -> usize {
    static COUNT: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *COUNT
}

/// Half of the bytes that the machine, the container or `ulimit -v` allows.
pub fn memory() -> u64 {
    static BYTES: LazyLock<u64> = LazyLock::new(|| {
        let mut system = System::new();
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        match system.total_memory() {
            // The system does not say.
            0 => u64::MAX,
            total => {
                system.cgroup_limits().map_or(total, |container| container.total_memory.min(total)).min(address_space())
                    / 2
            }
        }
    });
    *BYTES
}

fn address_space() -> u64 {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    if let Some(bytes) = rustix::process::getrlimit(rustix::process::Resource::As).current {
        return bytes;
    }
    u64::MAX
}
