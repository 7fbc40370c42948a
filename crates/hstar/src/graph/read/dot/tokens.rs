//! The words and marks of DOT.

use crate::text::ReadError;
use crate::words::quoted;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// With whether it was written bare, as a keyword must be.
    Name(String, bool),
    /// `->` if it is directed, or else `--`.
    Edge(bool),
    Mark(char),
    End,
}

impl Token {
    pub fn is_keyword(&self, keyword: &str) -> bool {
        matches!(self, Self::Name(name, true) if name.eq_ignore_ascii_case(keyword))
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Name(name, _) => quoted(name),
            Self::Edge(is_directed) => quoted(if *is_directed { "->" } else { "--" }),
            Self::Mark(mark) => quoted(&mark.to_string()),
            Self::End => "the end of the file".to_owned(),
        }
    }
}

pub struct Tokens<'a> {
    rest: &'a str,
    pub line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        self.line += taken.matches('\n').count();
        taken
    }

    fn unclosed(&self, what: &str) -> ReadError {
        ReadError::at(self.line, format_args!("this {what} is never closed"))
    }

    fn skip_space(&mut self) -> Result<(), ReadError> {
        loop {
            self.take(self.rest.len() - self.rest.trim_start().len());
            if self.rest.starts_with("//") || self.rest.starts_with('#') {
                self.take(self.rest.find('\n').unwrap_or(self.rest.len()));
            } else if let Some(comment) = self.rest.strip_prefix("/*") {
                self.take(comment.find("*/").ok_or_else(|| self.unclosed("comment"))? + 4);
            } else {
                return Ok(());
            }
        }
    }

    pub fn next(&mut self) -> Result<Token, ReadError> {
        self.skip_space()?;
        let is_in_word = |c: char| c.is_ascii_alphanumeric() || "_.".contains(c) || !c.is_ascii() && !c.is_whitespace();
        let Some(first) = self.rest.chars().next() else { return Ok(Token::End) };
        Ok(match first {
            '-' if self.rest[1..].starts_with(['>', '-']) => Token::Edge(self.take(2) == "->"),
            '"' => Token::Name(self.strings()?, false),
            '<' => Token::Name(self.html()?, false),
            _ if first == '-' || is_in_word(first) => {
                let rest = self.rest[first.len_utf8()..].trim_start_matches(is_in_word);
                Token::Name(self.take(self.rest.len() - rest.len()).to_owned(), true)
            }
            _ => {
                self.take(first.len_utf8());
                Token::Mark(first)
            }
        })
    }

    /// One string, or several with `+` between them. A backslash hides a quote or a line's end, and else it stays.
    fn strings(&mut self) -> Result<String, ReadError> {
        let mut text = String::new();
        while self.rest.starts_with('"') {
            let mut characters = self.rest.char_indices().skip(1);
            let end = loop {
                match characters.next().ok_or_else(|| self.unclosed("string"))? {
                    (end, '"') => break end,
                    (_, '\\') => match characters.next() {
                        Some((_, '"')) => text.push('"'),
                        Some((_, '\n')) | None => {}
                        Some((_, other)) => text.extend(['\\', other]),
                    },
                    (_, other) => text.push(other),
                }
            };
            self.take(end + 1);
            self.skip_space()?;
            if !self.rest.starts_with('+') {
                break;
            }
            self.take(1);
            self.skip_space()?;
        }
        Ok(text)
    }

    fn html(&mut self) -> Result<String, ReadError> {
        let mut depth = 0;
        let closes = |byte: u8| {
            depth += i64::from(byte == b'<') - i64::from(byte == b'>');
            depth == 0
        };
        let end = self.rest.bytes().position(closes).ok_or_else(|| self.unclosed("<"))?;
        Ok(self.take(end + 1)[1..end].to_owned())
    }
}
