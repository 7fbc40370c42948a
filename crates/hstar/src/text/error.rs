use std::{fmt, io};

/// Why a map, a graph or a list of queries cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    line: Option<usize>,
    cause: String,
    io_kind: Option<io::ErrorKind>,
}

impl ReadError {
    /// The line at fault, counted from 1, unless it is the file as a whole.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What is wrong, without the line.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// What the system said, if the file could not be opened or read at all.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.io_kind
    }

    pub(crate) fn unreadable(error: io::Error) -> Self {
        Self { io_kind: Some(error.kind()), ..Self::whole(format_args!("cannot read the file: {error}")) }
    }

    #[cold]
    pub(crate) fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self { line: Some(line), cause: cause.to_string(), io_kind: None }
    }

    #[cold]
    pub(crate) fn whole(cause: impl fmt::Display) -> Self {
        Self { line: None, cause: cause.to_string(), io_kind: None }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.into_iter().try_for_each(|line| write!(f, "line {line}: "))?;
        f.write_str(&self.cause)
    }
}

impl std::error::Error for ReadError {}
