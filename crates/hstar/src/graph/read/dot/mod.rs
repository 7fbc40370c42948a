//! Graphviz's DOT language.

mod tokens;

use std::collections::HashMap;

use indexmap::IndexMap;
use tokens::{Token, Tokens};

use super::MAX_DEPTH;
use super::draft::Draft;
use crate::text::ReadError;

/// Each attribute's value, by its column.
type Attributes = IndexMap<usize, String>;

struct Parser<'a> {
    tokens: Tokens<'a>,
    token: Token,
    draft: Draft,
    is_directed: bool,
    /// In a strict graph, the edge between each pair of nodes. A repeat only adds attributes to it.
    known_edges: Option<HashMap<[u32; 2], u32>>,
    /// How many more edges and attributes the file may make. A few words can join two large subgraphs.
    allowance: usize,
}

pub fn is_dot(text: &str) -> bool {
    let mut tokens = Tokens::new(text);
    let mut first = std::iter::from_fn(|| tokens.next().ok()).take(4).skip_while(|token| token.is_keyword("strict"));
    first.next().is_some_and(|token| token.is_keyword("graph") || token.is_keyword("digraph"))
        && first.take(2).any(|token| token == Token::Mark('{'))
}

/// The text must pass [`is_dot`].
pub fn read(text: &str) -> Result<Draft, ReadError> {
    let (tokens, allowance) = (Tokens::new(text), text.len().saturating_mul(16).saturating_add(1 << 20));
    let mut parser =
        Parser { tokens, token: Token::End, draft: Draft::default(), is_directed: false, known_edges: None, allowance };
    parser.advance()?;
    if parser.token.is_keyword("strict") {
        parser.known_edges = Some(HashMap::new());
        parser.advance()?;
    }
    parser.is_directed = parser.token.is_keyword("digraph");
    parser.subgraph(&Attributes::new(), 0)?;
    while parser.accept(';')? {}
    if parser.token != Token::End {
        return Err(parser.expected("the end of the file, after the graph's closing }"));
    }
    parser.draft.weight_defaults_to_one = true;
    Ok(parser.draft)
}

impl Parser<'_> {
    fn advance(&mut self) -> Result<Token, ReadError> {
        Ok(std::mem::replace(&mut self.token, self.tokens.next()?))
    }

    fn accept(&mut self, mark: char) -> Result<bool, ReadError> {
        Ok(self.token == Token::Mark(mark) && self.advance().map(|_| true)?)
    }

    fn expected(&self, what: &str) -> ReadError {
        ReadError::at(self.tokens.line, format_args!("here is {}, where DOT needs {what}", self.token.describe()))
    }

    fn name(&mut self, what: &str) -> Result<String, ReadError> {
        let Token::Name(name, _) = &mut self.token else { return Err(self.expected(what)) };
        let name = std::mem::take(name);
        self.advance().map(|_| name)
    }

    fn spend(&mut self, amount: usize) -> Result<(), ReadError> {
        let too_many = || {
            ReadError::at(
                self.tokens.line,
                "its subgraphs and defaults make far more edges than a file of this size should",
            )
        };
        self.allowance = self.allowance.checked_sub(amount).ok_or_else(too_many)?;
        Ok(())
    }

    /// Reads from the keyword, if there is one, to the closing brace. Gives the nodes within.
    fn subgraph(&mut self, defaults: &Attributes, depth: usize) -> Result<Vec<u32>, ReadError> {
        if depth > MAX_DEPTH {
            return Err(ReadError::at(self.tokens.line, format_args!("the subgraphs nest more than {MAX_DEPTH} deep")));
        }
        for _keyword_and_name in 0..2 {
            if matches!(self.token, Token::Name(..)) {
                self.advance()?;
            }
        }
        if !self.accept('{')? {
            return Err(self.expected("{"));
        }
        self.spend(defaults.len())?;
        let (mut defaults, mut nodes) = (defaults.clone(), Vec::new());
        while !self.accept('}')? {
            if ["graph", "node", "edge"].iter().any(|keyword| self.token.is_keyword(keyword)) {
                let is_for_edges = self.advance()?.is_keyword("edge");
                let given = self.attributes()?;
                defaults.extend(given.into_iter().filter(|_| is_for_edges));
            } else if !self.accept(';')? {
                nodes.extend(self.statement(&defaults, depth)?);
            }
        }
        nodes.sort_unstable();
        nodes.dedup();
        Ok(nodes)
    }

    /// Reads nodes, a chain of edges, or a setting of the graph. Gives the nodes within.
    fn statement(&mut self, defaults: &Attributes, depth: usize) -> Result<Vec<u32>, ReadError> {
        let (line, mut chain) = (self.tokens.line, vec![self.ends(defaults, depth)?]);
        while let Token::Edge(is_directed) = self.token {
            if is_directed != self.is_directed {
                return Err(self.expected(if is_directed {
                    "--, since this is no digraph"
                } else {
                    "->, since this is a digraph"
                }));
            }
            self.advance()?;
            chain.push(self.ends(defaults, depth)?);
        }
        let given = self.attributes()?;
        for pair in chain.windows(2) {
            self.spend(pair[0].len().saturating_mul(pair[1].len()).saturating_mul(1 + defaults.len() + given.len()))?;
            for ends in pair[0].iter().flat_map(|&from| pair[1].iter().map(move |&to| [from, to])) {
                self.edge(ends, line, defaults, &given);
            }
        }
        Ok(chain.concat())
    }

    fn edge(&mut self, [from, to]: [u32; 2], line: usize, defaults: &Attributes, given: &Attributes) {
        let (new, key) =
            (self.draft.edge_count() as u32, if self.is_directed { [from, to] } else { [from.min(to), from.max(to)] });
        let edge = self.known_edges.as_mut().map_or(new, |known| *known.entry(key).or_insert(new));
        if edge == new {
            self.draft.edge([from, to], !self.is_directed, line);
        }
        for (column, value) in
            defaults.iter().filter(|(column, _)| edge == new && !given.contains_key(*column)).chain(given)
        {
            if *column != self.draft.column("dir") {
                self.draft.set(edge, *column, value.trim(), value.trim().parse().ok());
            } else if ["both", "none"].contains(&value.as_str()) {
                self.draft.make_two_way(edge);
            } else if value == "back" && self.is_directed && self.draft.notes.is_empty() {
                self.draft.notes.push(format!("line {line}: dir=back only turns the arrowhead; edges run as written"));
            }
        }
    }

    /// One side of an edge: a subgraph, or nodes with commas between them.
    fn ends(&mut self, defaults: &Attributes, depth: usize) -> Result<Vec<u32>, ReadError> {
        if self.token == Token::Mark('{') || self.token.is_keyword("subgraph") {
            return self.subgraph(defaults, depth + 1);
        }
        let mut nodes = Vec::new();
        loop {
            let name = self.name(if self.token == Token::End { "a closing }" } else { "a node" })?;
            if self.accept('=')? {
                return self.name("a value").map(|_| nodes);
            }
            nodes.push(self.draft.node(&name, self.tokens.line)?);
            while self.accept(':')? {
                self.name("a port")?;
            }
            if !self.accept(',')? {
                return Ok(nodes);
            }
        }
    }

    fn attributes(&mut self) -> Result<Attributes, ReadError> {
        let mut attributes = Attributes::new();
        while self.accept('[')? {
            while !self.accept(']')? {
                let name = self.name("an attribute or ]")?;
                let value = if self.accept('=')? { self.name("a value")? } else { "true".to_owned() };
                attributes.insert(self.draft.column(&name), value);
                while self.accept(',')? || self.accept(';')? {}
            }
        }
        Ok(attributes)
    }
}
