//! Costs are whole numbers of the task's finest digit, in 32 bits. These ceilings keep each sum within those.

/// Of one action. A task with a dearer one is refused.
pub const MOST_COST: u32 = 1_000_000_000;
/// An estimate stops here, which keeps a lower bound true. Two of them can be added.
pub const MOST_ESTIMATE: u32 = u32::MAX / 2;
/// The distance of a dead end, and the cost of an action that no plan has.
pub const INFINITE: u32 = u32::MAX;
