//! Rows of fields, as spreadsheets, scripts and people write them.

use std::borrow::Cow;

use csv::{ReaderBuilder, StringRecord};

use super::{ReadError, decode};

/// The text of a file, with `\n` at the end of each line.
pub fn plain_text(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    let mut text = decode(bytes);
    if text.contains('\0') {
        return Err(ReadError::whole(
            "it is not text; save it as plain text or CSV, and unpack it if it is compressed",
        ));
    } else if text.contains('\r') {
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into();
    }
    // Files that were joined have a byte-order mark in the middle, and DOS leaves one at the end.
    Ok(if text.contains('\u{feff}') || text.ends_with('\x1a') {
        text.replace(['\u{feff}', '\x1a'], "").into()
    } else {
        text
    })
}

/// The lines that are not blank, each with its number.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.split('\n')).filter(|(_, line)| !line.trim_start().is_empty())
}

/// One row. Its fields are trimmed.
pub struct Row {
    pub line: usize,
    record: StringRecord,
    delimiter: u8,
}

impl Row {
    pub fn len(&self) -> usize {
        self.record.len()
    }

    /// Empty past the end.
    pub fn field(&self, column: usize) -> &str {
        self.record.get(column).unwrap_or_default().trim()
    }

    pub fn fields(&self) -> impl Iterator<Item = &str> {
        self.record.iter().map(str::trim)
    }

    /// The field as a number. A comma in it groups thousands if commas also part the fields, and else it is decimal.
    pub fn number(&self, column: usize) -> Option<f64> {
        let field = self.field(column);
        field.parse().ok().or_else(|| written_number(field, self.delimiter == b','))
    }
}

fn written_number(text: &str, commas_group: bool) -> Option<f64> {
    let text = text.replace('−', "-").replace('∞', "inf");
    let is_grouped = |whole: &str, marks: &[char]| {
        let mut groups = whole.trim_start_matches(['-', '+']).split(marks);
        groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'))
            && groups.all(|group| group.len() == 3)
    };
    const SPACES: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];
    let (point, mark) = match (text.rfind('.'), text.rfind(',')) {
        (Some(dot), Some(comma)) if dot < comma => (',', '.'),
        (None, Some(comma)) if text.find(',') == Some(comma) && !(commas_group && is_grouped(&text, &[','])) => {
            (',', '.')
        }
        _ => ('.', ','),
    };
    let (whole, fraction) = text.rsplit_once(point).unwrap_or((&text, ""));
    let marks = [&SPACES[..], &[mark]].concat();
    let digits = (!whole.contains(&marks[..]) || is_grouped(whole, &marks)).then(|| whole.replace(&marks[..], ""))?;
    if fraction.is_empty() { digits.parse().ok() } else { format!("{digits}.{fraction}").parse().ok() }
}

/// What parts the fields: the mark that most of the first lines have equally often outside quotes, or else spaces.
pub fn delimiter(text: &str) -> u8 {
    let sample = || numbered_lines(text).map(|(_, line)| line).filter(|line| !line.starts_with("# ")).take(40);
    let agreement = |mark: u8| {
        let count = |line: &str| line.split('"').step_by(2).map(|bare| bare.matches(char::from(mark)).count()).sum();
        let mut counts: Vec<usize> = sample().map(count).filter(|&count| count > 0).collect();
        counts.sort_unstable();
        (counts.len(), counts.chunk_by(|a, b| a == b).map(<[_]>::len).max().unwrap_or(0))
    };
    // The last of equals wins: a comma may be decimal in a file that has another mark on every line.
    let best = b",|\t;".iter().copied().max_by_key(|&mark| agreement(mark));
    let is_in_first = |mark: u8| sample().next().is_some_and(|line| line.contains(char::from(mark)));
    best.filter(|&mark| 2 * agreement(mark).0 > sample().count() || is_in_first(mark)).unwrap_or(b' ')
}

/// Every row but blank lines. Excel's `sep=` line is obeyed.
pub fn rows(text: &str) -> impl Iterator<Item = Row> {
    let stated = text
        .split_once('\n')
        .and_then(|(first, rest)| Some((*first.trim_matches('"').strip_prefix("sep=")?.as_bytes().first()?, rest)));
    let (delimiter, text) = stated.filter(|stated| stated.0.is_ascii()).unwrap_or_else(|| (delimiter(text), text));
    let tidy = tidied(text, delimiter);
    let mut reader = ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(std::io::Cursor::new(tidy));
    let (mut line, mut counted) = (1 + usize::from(stated.is_some()), 0);
    let all = std::iter::from_fn(move || {
        let mut record = StringRecord::new();
        // Text that is cut only at ASCII marks stays valid, and rows may differ in length, so this cannot fail.
        reader.read_record(&mut record).ok().filter(|&is_read| is_read)?;
        let (bytes, from) = (reader.get_ref().get_ref(), record.position()?.byte() as usize);
        let start = from + bytes[from..].iter().take_while(|&&byte| byte == b'\n').count();
        line += bytes[std::mem::replace(&mut counted, start)..start].iter().filter(|&&byte| byte == b'\n').count();
        Some(Row { line, record, delimiter })
    });
    all.filter(|row| row.len() > 1 || !row.field(0).is_empty())
}

/// Drops the spaces before a field, which would hide its opening quote, and those that only align columns.
fn tidied(text: &str, delimiter: u8) -> Vec<u8> {
    let (mut tidy, mut is_quoted, mut has_closed) = (Vec::with_capacity(text.len()), false, false);
    for byte in text.bytes().map(|byte| if delimiter == b' ' && byte == b'\t' { b' ' } else { byte }) {
        let begins_field = !is_quoted && tidy.last().is_none_or(|&last| last == delimiter || last == b'\n');
        if byte == b'\n' && begins_field && tidy.last() == Some(&b' ') {
            tidy.pop();
        }
        let is_quote = byte == b'"' && (is_quoted || begins_field || has_closed);
        (is_quoted, has_closed) = (is_quoted != is_quote, is_quote && is_quoted);
        if !(byte == b' ' && begins_field) {
            tidy.push(byte);
        }
    }
    tidy
}
