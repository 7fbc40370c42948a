//! Text as people save it.

mod decode;
#[cfg(any(feature = "grid", feature = "graph"))]
mod error;
#[cfg(any(feature = "grid", feature = "graph"))]
pub(crate) mod lines;
#[cfg(any(feature = "grid", feature = "graph"))]
pub(crate) mod number;
#[cfg(any(feature = "grid", feature = "graph"))]
pub(crate) mod rows;
#[cfg(any(feature = "grid", feature = "graph"))]
pub(crate) mod table;

pub use decode::decode;
#[cfg(any(feature = "grid", feature = "graph"))]
pub use error::ReadError;
