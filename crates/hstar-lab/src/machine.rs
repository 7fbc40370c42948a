//! What searches may use unless the user says otherwise.

use std::sync::LazyLock;

use sysinfo::{MemoryRefreshKind, System};

/// One for each core.
pub fn threads() -> usize {
    static COUNT: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *COUNT
}

/// Half of the bytes that the machine or the container allows.
pub fn memory() -> u64 {
    static BYTES: LazyLock<u64> = LazyLock::new(|| {
        let mut system = System::new();
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        match system.total_memory() {
            // The system does not say.
            0 => u64::MAX,
            total => system.cgroup_limits().map_or(total, |container| container.total_memory.min(total)) / 2,
        }
    });
    *BYTES
}
