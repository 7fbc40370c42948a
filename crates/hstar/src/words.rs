//! Text and numbers for messages. It is shared with the other crates of hstar, and is no part of the API.

use std::borrow::Cow;

/// `text` with each character escaped that a terminal would obey and not show.
///
/// ```
/// assert_eq!(hstar::words::printable("Iași\x1b[2J\n"), r"Iași\u{1b}[2J\n");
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

/// "1,024".
pub fn grouped(count: impl TryInto<u64>) -> String {
    let digits = count.try_into().unwrap_or(u64::MAX).to_string();
    Vec::from_iter(digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy)).join(",")
}

/// "1 move", "1,024 moves".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// The first few of `names` in quotes, and how many more there are.
pub fn listed<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    const MOST_NAMES: usize = 12;
    let mut names = names.into_iter();
    let first = Vec::from_iter(names.by_ref().take(MOST_NAMES).map(|name| quoted(name.as_ref()))).join(", ");
    match names.count() {
        0 => first,
        more => format!("{first} and {} more", grouped(more)),
    }
}

/// The one of `names` that `word` is probably a misspelling or the beginning of.
#[cfg(any(feature = "graph", feature = "plan"))]
pub(crate) fn likeliest<'a>(word: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let fold = |text: &str| text.trim().chars().take(64).flat_map(char::to_lowercase).collect::<String>();
    let word = fold(word);
    let likeness = |name: &str| {
        let name = fold(name);
        let by_edits = 1.0
            - strsim::osa_distance(&word, &name) as f64 / word.chars().count().max(name.chars().count()).max(1) as f64;
        if word.len() >= 3 && name.contains(&word) { by_edits.max(0.6 + 0.1 * by_edits) } else { by_edits }
    };
    let likely = names.map(|name| (name, likeness(name))).filter(|name| name.1 >= 0.6);
    likely.reduce(|best, name| if name.1 > best.1 { name } else { best }).map(|best| best.0)
}
