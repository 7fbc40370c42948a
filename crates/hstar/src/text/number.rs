//! Numbers as spreadsheets write them in different countries.

use super::quoted;

const SPACES: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

/// What a file means by `1.234` and by `1,234`: `true` for a fraction, `false` for thousands, `None` if it cannot be told.
#[derive(Clone, Copy)]
pub struct Decimals {
    point: Option<bool>,
    comma: Option<bool>,
}

impl Decimals {
    /// The first number that can be read only one way tells. Without one, the delimiter hints at the country.
    pub fn of(text: &str, delimiter: u8) -> Self {
        let is_edge = |c: char| c == '\n' || c == char::from(delimiter);
        let parts = text.split('"').zip([false, true].into_iter().cycle());
        let mut fields =
            parts.flat_map(|(part, is_quoted)| part.split(move |c| !is_quoted && is_edge(c))).map(str::trim);
        let unknown = Self { point: None, comma: None };
        let mark = fields.find_map(|field| {
            field
                .matches(['.', ','])
                .next_back()
                .filter(|mark| field.matches(mark).count() == 1 && unknown.read(field).is_some())
        });
        match (mark, delimiter) {
            (Some(","), _) => Self { point: Some(false), comma: Some(true) },
            (Some(_), _) | (None, b',') => Self { point: Some(true), comma: Some(false) },
            (None, b';') => Self { comma: Some(true), ..unknown },
            (None, _) => Self { point: Some(true), ..unknown },
        }
    }

    pub fn read(self, text: &str) -> Option<f64> {
        if let Some(mark) = doubtful_mark(text) {
            let is_fraction = if mark == '.' { self.point } else { self.comma }?;
            return text.replace(mark, if is_fraction { "." } else { "" }).parse().ok();
        } else if let Ok(number) = text.parse() {
            return Some(number);
        } else if !text.contains(|c: char| c.is_ascii_digit() || c == '∞') {
            return None;
        }
        let text = text.replace('−', "-").replace('∞', "inf");
        let last = text.matches(['.', ',']).next_back().filter(|mark| text.matches(mark).count() == 1);
        let (whole, fraction) = last.and_then(|mark| text.split_once(mark)).unwrap_or((&text, ""));
        let is_mark = |c: char| SPACES.contains(&c) || ".,".contains(c);
        let digits = (!whole.contains(is_mark) || is_grouped(whole, is_mark)).then(|| whole.replace(is_mark, ""))?;
        if fraction.is_empty() { digits.parse().ok() } else { format!("{digits}.{fraction}").parse().ok() }
    }
}

fn is_grouped(whole: &str, is_mark: impl Fn(char) -> bool) -> bool {
    let mut groups = whole.trim_start_matches(['-', '+']).split(is_mark);
    let has_digits = |group: &str, least: usize| {
        (least..=3).contains(&group.len()) && group.bytes().all(|byte| byte.is_ascii_digit())
    };
    groups.next().is_some_and(|first| has_digits(first, 1) && !first.starts_with('0'))
        && groups.all(|group| has_digits(group, 3))
}

/// The mark of a number such as `1.234`.
fn doubtful_mark(text: &str) -> Option<char> {
    let mark = char::from(*text.as_bytes().get(text.len().checked_sub(4)?)?);
    (".,".contains(mark) && text.matches(mark).count() == 1 && is_grouped(text, |c| c == mark)).then_some(mark)
}

/// A field that was not read as a number, and why, to end a sentence.
pub fn refusal(text: &str) -> String {
    match doubtful_mark(text) {
        Some(mark) => format!(
            "{}, which could be a fraction or thousands; write {} or {text}0",
            quoted(text),
            text.replace(mark, "")
        ),
        None => format!("{}, which is not a number", quoted(text)),
    }
}
