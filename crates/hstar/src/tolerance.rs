//! How much of a number may be rounding. Each is a share of the number, unless it says otherwise.

/// For `f32` costs: a path must be cheaper by this much to reopen a state, and may pass a cost limit by this much.
pub const F32_COST: f64 = 1e-6;
/// The same for `f64` costs.
pub const F64_COST: f64 = 1e-12;
/// An audit takes estimates and distances that are this close as equal.
pub const AUDIT: f64 = 1e-11;
/// The tuned solvers of grids and graphs let a path pass its cost limit by this much. It covers a grid's diagonal,
/// which is rounded up to eleven digits.
pub const ROUTE_COST_LIMIT: f64 = 1e-10;
/// Distances between a graph's coordinates are lowered by this much, so that rounding cannot make them overestimate.
pub const GEOMETRY: f64 = 1e-13;
/// An arc that costs this little of a route may be lost in the sum, so the route is checked for loops.
pub const NEGLIGIBLE_ARC: f64 = 1e-9;
/// A label of a grid that is repaired after edits stands, if it is within this much of what its neighbours offer.
pub const REPAIRED_LABEL: f64 = 2e-15;
/// Labels are repaired only while the cheapest step is more than this much of them.
pub const REPAIRED_STEP: f64 = 1e-11;
/// A suboptimality factor is printed rounded up, unless it is only this many thousandths above a whole thousandth.
pub const PRINTED_FACTOR: f64 = 1e-9;
