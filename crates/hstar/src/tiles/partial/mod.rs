//! Goals that name only some of the tiles, and the search over just those.

mod completions;
mod goal;
mod packing;
mod search;
mod tables;

pub(super) use completions::Completions;
pub use goal::PartialGoal;
pub(super) use search::NamedTileSearch;
pub(super) use tables::TableLadder;
