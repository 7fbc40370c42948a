//! The names of nodes.

use std::borrow::Cow;
use std::collections::HashMap;

use indexmap::IndexSet;
use unicode_normalization::UnicodeNormalization;

use super::{Error, Graph};
use crate::words::{likeliest, quoted};

#[derive(Clone)]
pub enum Names {
    /// Numbers in a row, which take no memory.
    Counted {
        first: u64,
        count: u32,
    },
    Listed(IndexSet<Box<str>, foldhash::fast::RandomState>),
}

impl Default for Names {
    fn default() -> Self {
        Self::Listed(IndexSet::default())
    }
}

impl Names {
    pub fn len(&self) -> usize {
        match self {
            Self::Counted { count, .. } => *count as usize,
            Self::Listed(names) => names.len(),
        }
    }

    pub fn get(&self, node: u32) -> Cow<'_, str> {
        assert!((node as usize) < self.len(), "there is no node number {node}");
        match self {
            Self::Counted { first, .. } => (first + u64::from(node)).to_string().into(),
            Self::Listed(names) => Cow::Borrowed(&names[node as usize]),
        }
    }

    pub fn number(&self, name: &str) -> Option<u32> {
        match self {
            Self::Counted { first, count } => name
                .parse::<u64>()
                .ok()?
                .checked_sub(*first)
                .filter(|&node| node < u64::from(*count))
                .map(|node| node as u32),
            Self::Listed(names) => names.get_index_of(name).map(|node| node as u32),
        }
    }

    /// The number of `name`, which is added if it is new.
    pub fn add(&mut self, name: &str) -> Result<u32, Error> {
        if let Some(node) = self.number(name) {
            return Ok(node);
        } else if self.len() >= Graph::MAX_COUNT {
            return Err(Error::TooLarge);
        }
        match self {
            Self::Listed(names) => Ok(names.insert_full(name.into()).0 as u32),
            Self::Counted { count, .. } => {
                *self = Self::Listed((0..*count).map(|node| self.get(node).into()).collect());
                self.add(name)
            }
        }
    }

    /// Each node by its [`folded`] name, with `None` for a name that several share.
    pub fn by_folded(&self) -> HashMap<String, Option<u32>> {
        let mut all = HashMap::new();
        for (node, name) in (0..).zip(self.listed()) {
            all.entry(folded(name)).and_modify(|known| *known = None).or_insert(Some(node));
        }
        all
    }

    /// Two names that look like one, typed in two ways.
    #[cfg(feature = "files")]
    pub fn twins(&self) -> Option<[Cow<'_, str>; 2]> {
        let mut seen = HashMap::new();
        let is_plain = |name: &str| name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-'));
        self.listed().filter(|name| !is_plain(name)).find_map(|name| {
            let plain = folded(name).trim_end_matches('.').to_owned();
            let other = self.number(&plain).map(|node| self.get(node)).filter(|other| other != name);
            Some([other.or(seen.insert(plain, name).map(Cow::Borrowed))?, name.into()])
        })
    }

    pub fn listed(&self) -> impl Iterator<Item = &str> {
        let names = if let Self::Listed(names) = self { Some(names) } else { None };
        names.into_iter().flatten().map(AsRef::as_ref)
    }

    /// A suggestion is sought among the first `tried` of the `labels` and the names.
    #[cold]
    pub fn unknown<'a>(&'a self, name: &str, labels: impl Iterator<Item = &'a str>, tried: usize) -> Error {
        let advice = match self {
            _ if self.len() == 0 => "; the graph has none".to_owned(),
            Self::Counted { first, count } => {
                format!("; the nodes are numbered from {first} to {}", first + u64::from(*count) - 1)
            }
            Self::Listed(names) => match likeliest(name, labels.chain(self.listed()).take(tried)) {
                Some(likeliest) => format!("; did you mean {}?", quoted(likeliest)),
                None => format!(
                    "; the first are {}",
                    Vec::from_iter(names.iter().take(3).map(|name| quoted(name))).join(", ")
                ),
            },
        };
        Error::UnknownName { name: name.to_owned(), advice }
    }
}

/// Without the differences of letter case, of spacing and of how accents are encoded.
pub fn folded(name: &str) -> String {
    Vec::from_iter(name.nfkc().collect::<String>().to_lowercase().split_whitespace()).join(" ")
}
