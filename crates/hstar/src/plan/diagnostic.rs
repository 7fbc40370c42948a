use std::fmt;

/// Which of the texts something is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Source {
    Domain,
    Problem,
    Plan,
}

impl Source {
    /// `domain`, `problem` or `plan`.
    pub fn name(self) -> &'static str {
        ["domain", "problem", "plan"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub source: Source,
    pub line: u32,
    pub column: u32,
}

impl Place {
    pub fn says(self, text: impl fmt::Display) -> Diagnostic {
        Diagnostic { place: self, text: text.to_string() }
    }
}

/// An error in some PDDL, or a warning about it, with its place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {}, column {} of the {}: {text}", place.line, place.column, place.source.name())]
pub struct Diagnostic {
    place: Place,
    text: String,
}

impl Diagnostic {
    /// The text that it is about.
    pub fn file(&self) -> Source {
        self.place.source
    }

    /// Counted from 1.
    pub fn line(&self) -> usize {
        self.place.line as usize
    }

    /// In characters, counted from 1.
    pub fn column(&self) -> usize {
        self.place.column as usize
    }

    /// What it says, without its place.
    pub fn cause(&self) -> &str {
        &self.text
    }
}
