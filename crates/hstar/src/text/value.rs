//! Values as Python prints them and as JSON writes them.
//!
//! No JSON library reads the former. `serde_json` would also reach into the programs of hstar's users: with its
//! comparisons in a build, `assert_eq!(numbers, [])` no longer compiles.

use std::borrow::Cow;

use super::cursor::Cursor;
use super::{MAX_DEPTH, ReadError};
use crate::words::quoted;

pub struct Value<'a> {
    pub line: usize,
    pub kind: Kind<'a>,
}

pub enum Kind<'a> {
    /// A string without its quotes, a number, or a word such as `True`.
    Text(Cow<'a, str>),
    /// Also a tuple or a set.
    List(Vec<Value<'a>>),
    Dictionary(Vec<(Cow<'a, str>, Value<'a>)>),
}

impl<'a> Value<'a> {
    /// The one value that `text` holds. `line` is where the text begins.
    pub fn read(text: &'a str, line: usize) -> Result<Self, ReadError> {
        let mut parser = Parser { text: Cursor { rest: text, line } };
        let value = parser.value(0)?;
        parser.accept(';');
        if parser.text.rest.is_empty() { Ok(value) } else { Err(parser.expected("the end")) }
    }

    pub fn text(&self) -> Option<&str> {
        if let Kind::Text(text) = &self.kind { Some(text) } else { None }
    }

    /// The items of the list under `key`, or none.
    pub fn items(&self, key: &str) -> &[Self] {
        if let Some(Self { kind: Kind::List(items), .. }) = self.get(key) { items } else { &[] }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        let Kind::Dictionary(entries) = &self.kind else { return None };
        entries.iter().find(|(own, _)| own.eq_ignore_ascii_case(key)).map(|(_, value)| value)
    }
}

struct Parser<'a> {
    text: Cursor<'a>,
}

impl<'a> Parser<'a> {
    fn accept(&mut self, mark: char) -> bool {
        self.text.skip_space();
        let is_there = self.text.rest.starts_with(mark);
        self.text.take(usize::from(is_there));
        self.text.skip_space();
        is_there
    }

    fn expected(&self, what: &str) -> ReadError {
        let found = self.text.rest.lines().next().map_or("the end of the file".to_owned(), quoted);
        ReadError::at(self.text.line, format_args!("here is {found}, where a list or a dictionary needs {what}"))
    }

    fn value(&mut self, depth: usize) -> Result<Value<'a>, ReadError> {
        self.text.skip_space();
        let line = self.text.line;
        let kind = match self.text.rest.chars().next() {
            _ if depth > MAX_DEPTH => {
                return Err(ReadError::at(line, format_args!("the brackets nest more than {MAX_DEPTH} deep")));
            }
            Some('[') => self.items(']', depth)?,
            Some('(') => self.items(')', depth)?,
            Some('{') => self.items('}', depth)?,
            Some(quote @ ('"' | '\'')) => Kind::Text(self.string(quote)?),
            _ => {
                let word = self.text.take_until(|c| c.is_whitespace() || ",:()[]{}".contains(c));
                match word {
                    "" => return Err(self.expected("a value")),
                    // `np.float64(3.0)`, `float('inf')` and `set()` stand for what they hold.
                    _ if self.text.rest.starts_with('(') => match self.items(')', depth)? {
                        Kind::List(mut arguments) if arguments.len() == 1 => arguments.remove(0).kind,
                        arguments => arguments,
                    },
                    _ => Kind::Text(word.into()),
                }
            }
        };
        Ok(Value { line, kind })
    }

    /// Reads from an opening bracket to its `closing` one.
    fn items(&mut self, closing: char, depth: usize) -> Result<Kind<'a>, ReadError> {
        self.text.take(1);
        let mut items = Vec::new();
        let mut entries = Vec::new();
        while !self.accept(closing) {
            let item = self.value(depth + 1)?;
            if closing == '}' && items.is_empty() && self.accept(':') {
                let Kind::Text(key) = item.kind else {
                    return Err(ReadError::at(item.line, "this key is not a name; put it in quotes"));
                };
                entries.push((key, self.value(depth + 1)?));
            } else if entries.is_empty() {
                items.push(item);
            } else {
                return Err(self.expected("a colon"));
            }
            if !self.accept(',') && !self.text.rest.starts_with(closing) {
                return Err(self.expected(&format!("a comma or {closing}")));
            }
        }
        // Most have two items, and room for four.
        items.shrink_to_fit();
        entries.shrink_to_fit();
        Ok(if closing == '}' && items.is_empty() { Kind::Dictionary(entries) } else { Kind::List(items) })
    }

    fn string(&mut self, quote: char) -> Result<Cow<'a, str>, ReadError> {
        let mut is_escaped = false;
        let closes = |c: char| {
            let closes = c == quote && !is_escaped;
            is_escaped = c == '\\' && !is_escaped;
            closes
        };
        let length = self.text.rest[1..]
            .find(closes)
            .ok_or_else(|| ReadError::at(self.text.line, "this string is never closed"))?;
        let inside = &self.text.take(length + 2)[1..=length];
        Ok(if inside.contains('\\') { unescaped(inside).into() } else { inside.into() })
    }
}

fn unescaped(text: &str) -> String {
    // JSON writes a character past U+FFFF as two escapes.
    let mut units = Vec::new();
    let mut rest = text;
    while let Some((before, escape)) = rest.split_once('\\') {
        units.extend(before.encode_utf16());
        let code = escape.strip_prefix('u').and_then(|digits| u16::from_str_radix(digits.get(..4)?, 16).ok());
        let (unit, length) = match (code, escape.bytes().next()) {
            (Some(code), _) => (code, 5),
            (_, Some(b'n')) => (b'\n'.into(), 1),
            (_, Some(b't')) => (b'\t'.into(), 1),
            (_, Some(mark @ (b'\\' | b'/' | b'"' | b'\''))) => (mark.into(), 1),
            _ => (b'\\'.into(), 0),
        };
        units.push(unit);
        rest = &escape[length..];
    }
    units.extend(rest.encode_utf16());
    String::from_utf16_lossy(&units)
}
