//! Rows of fields, as spreadsheets, scripts and people write them.

use std::borrow::Cow;

use csv::{ReaderBuilder, StringRecord};

use super::number::Decimals;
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
    decimals: Decimals,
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

    pub fn number(&self, column: usize) -> Option<f64> {
        self.decimals.read(self.field(column))
    }

    /// Whether no field is a number, as in a header.
    pub fn is_all_words(&self) -> bool {
        (0..self.len()).all(|column| self.number(column).is_none())
    }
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
    let (tidy, decimals) = (tidied(text, delimiter), Decimals::of(text, delimiter));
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
        Some(Row { line, record, decimals })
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

/// A table's header, if it has one, and its rows without titles, comments and empty ones.
///
/// The header is one of the first rows that `is_known` accepts. Failing that, it is the first row if that has words
/// where the second has numbers.
pub fn table(text: &str, is_known: impl Fn(&Row) -> bool) -> (Option<Row>, impl Iterator<Item = Row>) {
    const MOST_TITLE_ROWS: usize = 8;
    let filled = |row: &Row| row.fields().filter(|field| !field.is_empty()).count();
    let is_comment = move |row: &Row| {
        let first = row.field(0);
        ["#", "%", "//"].iter().any(|mark| {
            first.strip_prefix(mark).is_some_and(|rest| rest.is_empty() || rest.starts_with(' ') || filled(row) == 1)
        })
    };
    let mut all = rows(text).filter(move |row| filled(row) > 0 && !is_comment(row));
    let mut first = Vec::from_iter(all.by_ref().take(MOST_TITLE_ROWS));
    let is_title = |row: &Row| first.last().is_some_and(|last| filled(row) < filled(last));
    let titles = first.iter().take_while(|row| !is_known(row) && is_title(row)).count();
    let has_words_over_numbers = |header: &Row, row: &Row| {
        let is_word = |column: usize| {
            header.number(column).is_none() && !header.field(column).starts_with(|c: char| c.is_ascii_digit())
        };
        (0..header.len()).all(is_word) && !header.field(row.len() - 1).is_empty() && row.number(row.len() - 1).is_some()
    };
    let header = match &first[titles..] {
        [header, ..] if is_known(header) => Some(titles),
        [header, row, ..] if has_words_over_numbers(header, row) => Some(titles),
        _ => None,
    };
    let header = header.and_then(|at| first.drain(..=at).next_back());
    // Files that were joined repeat their header.
    let names = Vec::from_iter(header.iter().flat_map(Row::fields).map(str::to_owned));
    (header, first.into_iter().chain(all).filter(move |row| !row.fields().eq(names.iter().map(String::as_str))))
}
