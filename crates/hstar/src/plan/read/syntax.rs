//! PDDL's words and brackets.

use crate::plan::diagnostic::{Diagnostic, Place, Source};
use crate::words::quoted;

pub const MAX_BYTES: usize = 64 << 20;
pub const MAX_DEPTH: usize = 128;

/// Lists that begin so belong right inside `define`, which shows where a bracket is missing.
const SECTIONS: [&str; 7] = [":action", ":derived", ":predicates", ":init", ":goal", ":metric", ":objects"];
/// These belong right inside an action.
const ACTION_KEYS: [&str; 2] = [":precondition", ":effect"];

#[derive(Debug)]
pub struct Node<'a> {
    pub place: Place,
    content: Content<'a>,
}

#[derive(Debug)]
enum Content<'a> {
    Word(&'a str),
    /// With the line where it is closed.
    List(Vec<Node<'a>>, u32),
}

impl<'a> Node<'a> {
    pub fn as_word(&self) -> Option<&'a str> {
        if let Content::Word(word) = self.content { Some(word) } else { None }
    }

    pub fn as_list(&self) -> Option<&[Self]> {
        if let Content::List(items, _) = &self.content { Some(items) } else { None }
    }

    /// The first word of a list, and the items after it.
    pub fn as_form(&self) -> Option<(&'a str, &[Self])> {
        let (head, rest) = self.as_list()?.split_first()?;
        Some((head.as_word()?, rest))
    }

    pub fn last_line(&self) -> u32 {
        if let Content::List(_, line) = self.content { line } else { self.place.line }
    }

    /// The error that this is not `wanted`.
    pub fn is_not(&self, wanted: &str) -> Diagnostic {
        let found = match (self.as_word(), self.as_form(), self.as_list()) {
            (Some(word), ..) => quoted(word),
            (_, Some((head, _)), _) => quoted(&format!("({head} ...)")),
            (.., Some([])) => "()".to_owned(),
            _ => "a bracket inside a bracket".to_owned(),
        };
        self.place.says(format_args!("expected {wanted}, but found {found}"))
    }

    pub fn word(&self, wanted: &str) -> Result<&'a str, Diagnostic> {
        self.as_word().ok_or_else(|| self.is_not(wanted))
    }

    pub fn list(&self, wanted: &str) -> Result<&[Self], Diagnostic> {
        self.as_list().ok_or_else(|| self.is_not(wanted))
    }

    pub fn form(&self, wanted: &str) -> Result<(&'a str, &[Self]), Diagnostic> {
        self.as_form().ok_or_else(|| self.is_not(wanted))
    }

    /// The `N` items after the first of a list that should look like `shape`.
    pub fn operands<const N: usize>(&self, shape: &str) -> Result<&[Self; N], Diagnostic> {
        let (head, rest) = self.form(shape)?;
        let advice = match rest {
            _ if rest.len() <= N => "",
            [first, ..] if head == "not" && first.as_word().is_some() => "; an atom needs brackets of its own",
            _ => "; join several with (and ...), or close a bracket earlier",
        };
        let parts = crate::words::counted(rest.len(), "part");
        rest.try_into()
            .map_err(|_| self.place.says(format_args!("{head} has {parts}, but its form is {shape}{advice}")))
    }
}

/// PDDL ignores the case of letters.
pub fn lowercase(text: &str, source: Source) -> Result<String, Diagnostic> {
    if text.len() > MAX_BYTES {
        return Err(Place { source, line: 1, column: 1 }.says(format_args!("it is over {} MiB long", MAX_BYTES >> 20)));
    }
    Ok(text.trim_start_matches('\u{feff}').to_lowercase().replace("\r\n", "\n").replace('\r', "\n"))
}

/// Each bracket and word, without the comments.
pub fn tokens(text: &str, source: Source) -> impl Iterator<Item = (&str, Place)> {
    text.split('\n').zip(1..).flat_map(move |(mut rest, line)| {
        let mut column = 1;
        let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{1a}' | '\u{200b}');
        std::iter::from_fn(move || {
            let start = rest.trim_start_matches(is_blank);
            let first = start.chars().next().filter(|&first| first != ';')?;
            let ends_word = |&(_, c): &(usize, char)| is_blank(c) || "();?".contains(c) || "()".contains(first);
            let length = start.char_indices().skip(1).find(ends_word).map_or(start.len(), |(at, _)| at);
            column += rest[..rest.len() - start.len()].chars().count() as u32;
            let place = Place { source, line, column };
            column += start[..length].chars().count() as u32;
            rest = &start[length..];
            Some((&start[..length], place))
        })
    })
}

/// The outermost words and lists.
pub fn parse(text: &str, source: Source) -> Result<Vec<Node<'_>>, Diagnostic> {
    // The lists that are open, each with the items of the one around it.
    let mut open: Vec<(Place, Vec<Node<'_>>)> = Vec::new();
    let mut items = Vec::new();
    for (token, place) in tokens(text, source) {
        match token {
            "(" if open.len() == MAX_DEPTH => {
                return Err(place.says(format_args!("brackets nest over {MAX_DEPTH} deep")));
            }
            "(" => open.push((place, std::mem::take(&mut items))),
            ")" => {
                let (start, outer) = open.pop().ok_or_else(|| place.says("this ) closes nothing; remove it"))?;
                items.shrink_to_fit();
                let content = Content::List(std::mem::replace(&mut items, outer), place.line);
                items.push(Node { place: start, content });
            }
            word => {
                if word.starts_with(':') {
                    check_depth(word, place, &open, &items)?;
                }
                items.push(Node { place, content: Content::Word(word) });
            }
        }
    }
    open.last().map_or(Ok(items), |(place, _)| Err(place.says("this ( is never closed; a ) is missing")))
}

/// A keyword at the wrong depth points at the fault far better than the end of the file does.
fn check_depth(
    word: &str,
    place: Place,
    open: &[(Place, Vec<Node<'_>>)],
    items: &[Node<'_>],
) -> Result<(), Diagnostic> {
    let is_section = SECTIONS.contains(&word) && items.is_empty();
    if !is_section && !ACTION_KEYS.contains(&word) {
        return Ok(());
    }
    let line = place.line;
    let earlier = if is_section { open.last().map_or(&[][..], |(_, outer)| outer) } else { items };
    match (open.len(), earlier.last().filter(|node| node.as_list().is_some())) {
        (3.., _) => {
            let (unclosed, _) = open[open.len() - 1 - usize::from(is_section)];
            Err(unclosed.says(format_args!("this ( is still open at the {word} on line {line}; a ) is missing before that")))
        }
        (0 | 1, Some(closed)) => Err(place.says(format_args!(
            "{word} is outside the bracket that it belongs in, which opens on line {} and closes on line {}; there is one ) too many",
            closed.place.line,
            closed.last_line()
        ))),
        _ => Ok(()),
    }
}
