//! Text as people save it.

#[cfg(feature = "files")]
mod decode;
#[cfg(all(feature = "files", any(feature = "grid", feature = "graph")))]
mod error;
#[cfg(all(feature = "files", any(feature = "grid", feature = "graph")))]
pub(crate) mod number;
#[cfg(all(feature = "files", any(feature = "grid", feature = "graph")))]
pub(crate) mod table;

use std::borrow::Cow;

#[cfg(feature = "files")]
pub use decode::decode;
#[cfg(all(feature = "files", any(feature = "grid", feature = "graph")))]
pub use error::ReadError;

/// `text` with each character escaped that a terminal would obey and not show.
///
/// ```
/// assert_eq!(hstar::text::printable("Iași\x1b[2J\n"), r"Iași\u{1b}[2J\n");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_hidden = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let shown = |c: char| if is_hidden(c) { c.escape_default().to_string() } else { c.to_string() };
    if text.contains(is_hidden) { text.chars().map(shown).collect() } else { text.into() }
}

/// `text` for a message: printable, in quotes, and cut if it is long.
pub fn quoted(text: &str) -> String {
    const MOST_CHARS: usize = 60;
    match text.char_indices().nth(MOST_CHARS) {
        Some((end, _)) => format!("\"{}...\"", printable(&text[..end])),
        None => format!("\"{}\"", printable(text)),
    }
}

/// `number` to this many digits, but with all of its whole part. That hides the noise of sums such as 0.1 + 0.2.
pub fn rounded(number: f64, digits: usize) -> f64 {
    match number.abs() {
        size if size.fract() == 0.0 || !size.is_finite() => number,
        size if size >= 10f64.powi(digits as i32) => number.round(),
        _ => format!("{number:.*e}", digits - 1).parse().unwrap_or(number),
    }
}

/// A cost, without digits that only tire the eye.
pub fn amount(number: f64) -> String {
    match rounded(number, 8) {
        number if number == 0.0 || (1e-6..1e18).contains(&number.abs()) => (number + 0.0).to_string(),
        number => format!("{number:e}"),
    }
}

/// An amount to six digits.
pub fn short(number: f64) -> String {
    amount(rounded(number, 6))
}
