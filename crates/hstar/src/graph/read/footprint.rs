//! Refuses a graph that would not fit in memory, before that is taken.

use super::Format;
use crate::text::ReadError;
use crate::words::grouped;

/// No format makes more of one byte.
const MOST_BYTES_OF_BYTE: u64 = 64;

/// The peak of reading and searching, as measured on lattices of streets. Other graphs take up to a third more or less.
pub fn of_text(text: &str, format: Format, limit: u64) -> Result<(), ReadError> {
    let length = text.len() as u64;
    if length.saturating_mul(MOST_BYTES_OF_BYTE) <= limit {
        return Ok(());
    }
    let count = |mark: &str| text.matches(mark).count() as u64;
    let beside_text = match format {
        Format::Dimacs => 64 * count("\n"),
        Format::Dot => 240 * (count("->") + count("--")),
        Format::Gml => 300 * count("source"),
        Format::GraphMl => 140 * count("<edge"),
        // JSON is copied, and each of its values is held at once.
        Format::Lines if text.trim_start().starts_with(['{', '[']) => length + 130 * count(","),
        Format::Lines | Format::Tntp => 140 * count("\n"),
    };
    check(length + beside_text, limit)
}

/// The same for a saved graph.
pub fn of_saved(bytes: &[u8], limit: u64) -> Result<(), ReadError> {
    check(bytes.len() as u64 * 7 / 2, limit)
}

fn check(needed: u64, limit: u64) -> Result<(), ReadError> {
    if needed <= limit {
        return Ok(());
    }
    let [needed, limit] = [needed, limit].map(|bytes| grouped(bytes / 1_000_000));
    Err(ReadError::whole(format_args!(
        "it needs about {needed} MB, which do not fit in the {limit} MB of memory that there is for it; \
         cut out the part that matters, or save it as DIMACS, which takes the least"
    )))
}
