//! Goals that name only some of the tiles, and the search over just those.

mod goal;
mod packing;
mod read;
mod search;
mod tables;

pub use goal::PartialGoal;
pub(super) use read::read_partial_goal;
pub(super) use search::NamedTileSearch;
pub(super) use tables::TableLadder;
