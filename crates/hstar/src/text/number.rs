//! Numbers as spreadsheets write them in different countries.

use crate::words::quoted;

const SPACES: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

/// What a column means by `1.234` and by `1,234`: `true` for a fraction, `false` for thousands, `None` if it cannot be told.
#[derive(Clone, Copy)]
pub struct Decimals {
    point: Option<bool>,
    comma: Option<bool>,
}

/// The marks that some numbers can only have as their decimal one.
#[derive(Clone, Copy, Default)]
pub struct Evidence {
    point: bool,
    comma: bool,
}

impl Evidence {
    pub fn add(&mut self, field: &str) {
        let mark = field.matches(['.', ',']).next_back().filter(|mark| field.matches(mark).count() == 1);
        if let Some(mark) = mark.filter(|_| Decimals::UNKNOWN.read(field).is_some()) {
            *if mark == "." { &mut self.point } else { &mut self.comma } = true;
        }
    }

    /// Whether a point is decimal, if the numbers tell and agree.
    fn verdict(self) -> Option<bool> {
        (self.point != self.comma).then_some(self.point)
    }
}

impl Decimals {
    pub const UNKNOWN: Self = Self { point: None, comma: None };

    /// A column's own numbers tell. Failing that, the other columns and the delimiter do, unless they disagree: the
    /// former may hold names such as `1.1`, and the latter only hints at the country.
    pub fn of(column: Evidence, file: Evidence, delimiter: u8) -> Self {
        if column.point || column.comma {
            return Self { point: column.verdict(), comma: column.verdict().map(|point| !point) };
        }
        let (point, comma) = match delimiter {
            b',' => (Some(true), Some(false)),
            b';' => (None, Some(true)),
            _ => (Some(true), None),
        };
        let agreed = |hint: Option<bool>, others: Option<bool>| hint.or(others).filter(|&own| others != Some(!own));
        Self { point: agreed(point, file.verdict()), comma: agreed(comma, file.verdict().map(|point| !point)) }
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
pub fn doubtful_mark(text: &str) -> Option<char> {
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
