//! Graphviz's DOT language.

mod attributes;
mod tokens;

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use attributes::{Attributes, Mismatches, WrittenEdge, add_edge, describe_node, is_for_drawing};
use indexmap::IndexMap;
use tokens::{Token, Tokens};

use super::draft::Draft;
use crate::message::Message;
use crate::text::{MAX_DEPTH, ReadError};
use crate::words::{listed, quoted};

struct Parser<'a> {
    tokens: Tokens<'a>,
    token: Token,
    graph: Parsed,
    /// How many more edges and attributes the file may make. A few words can join two large subgraphs.
    allowance: usize,
}

#[derive(Default)]
struct Parsed {
    draft: Draft,
    is_directed: bool,
    is_strict: bool,
    edges: Vec<WrittenEdge>,
    /// The edges that a later statement can name again: those with a key, and all of a strict graph.
    known_edges: HashMap<([u32; 2], Option<Rc<str>>), usize>,
    node_attributes: Vec<Attributes>,
    /// The first is the graph itself.
    subgraphs: Vec<Subgraph>,
    /// Those that the parser is in, from the outermost.
    open: Vec<usize>,
}

/// It keeps all this for when it is opened again.
#[derive(Default)]
struct Subgraph {
    nodes: BTreeSet<u32>,
    node_defaults: IndexMap<Rc<str>, Rc<str>>,
    edge_defaults: IndexMap<Rc<str>, Rc<str>>,
    /// A name stands for the same subgraph only within the same parent.
    children: HashMap<String, usize>,
}

/// One side of an edge.
enum Side {
    Nodes(Vec<u32>),
    Subgraph(usize),
}

pub fn is_dot(text: &str) -> bool {
    let mut tokens = Tokens::new(text);
    let mut first = std::iter::from_fn(|| tokens.next().ok()).take(4).skip_while(|token| token.is_keyword("strict"));
    first.next().is_some_and(|token| token.is_keyword("graph") || token.is_keyword("digraph"))
        && first.take(2).find(|token| !matches!(token, Token::Name(..))) == Some(Token::Mark('{'))
}

/// The text must pass [`is_dot`]. `wanted` is the name of one of its graphs, or its number from 1.
pub fn read(text: &str, wanted: Option<&str>) -> Result<Draft, ReadError> {
    let allowance = text.len().saturating_mul(16).saturating_add(1 << 20);
    let mut parser = Parser { tokens: Tokens::new(text), token: Token::End, graph: Parsed::default(), allowance };
    parser.advance()?;
    let mut names = Vec::new();
    let mut chosen = None;
    while parser.token != Token::End {
        let number = (names.len() + 1).to_string();
        let name = parser.graph()?.unwrap_or_else(|| number.clone());
        if chosen.is_none() && wanted.is_none_or(|wanted| wanted == name || wanted == number) {
            chosen = Some(std::mem::take(&mut parser.graph));
        }
        names.push(name);
    }
    match (chosen, wanted) {
        (Some(graph), _) if wanted.is_some() || names.len() == 1 => Ok(graph.finish()),
        (_, Some(wanted)) => {
            Err(ReadError::whole(format_args!("there is no graph {}; it has {}", quoted(wanted), listed(names))))
        }
        (_, None) => Err(Message::new(format!("it has the graphs {}", listed(names)))
            .suggest("graph", "choose one with {}")
            .refusal()),
    }
}

impl Parsed {
    fn finish(mut self) -> Draft {
        let mut mismatches = Mismatches::default();
        for edge in self.edges {
            add_edge(&mut self.draft, &edge, self.is_directed, &mut mismatches);
        }
        for (node, attributes) in (0..).zip(&self.node_attributes) {
            describe_node(&mut self.draft, node, attributes);
        }
        self.draft.notes.extend(mismatches.notes());
        self.draft.weight_defaults_to_one = true;
        self.draft.is_drawing = true;
        self.draft
    }

    fn innermost(&mut self) -> &mut Subgraph {
        &mut self.subgraphs[self.open.last().copied().unwrap_or_default()]
    }

    fn defaults(&self, of: impl Fn(&Subgraph) -> &IndexMap<Rc<str>, Rc<str>>) -> Attributes {
        let all = self.open.iter().flat_map(|&subgraph| of(&self.subgraphs[subgraph]));
        all.map(|(name, value)| (Rc::clone(name), Rc::clone(value))).collect()
    }

    fn nodes(&self, side: &Side) -> Vec<u32> {
        match side {
            Side::Nodes(nodes) => nodes.clone(),
            Side::Subgraph(subgraph) => self.subgraphs[*subgraph].nodes.iter().copied().collect(),
        }
    }

    /// A repeat of an edge only adds the `given` attributes to it.
    fn edge(&mut self, ends: [u32; 2], key: Option<&Rc<str>>, line: usize, defaults: &Attributes, given: &Attributes) {
        let [from, to] = ends;
        let pair = if self.is_directed { ends } else { [from.min(to), from.max(to)] };
        let new = self.edges.len();
        let edge = match self.known_edges.get(&(pair, key.cloned())) {
            Some(&known) => known,
            // Graphviz drops a second edge of a strict graph that has a key of its own.
            None if self.is_strict && self.known_edges.contains_key(&(pair, None)) => return,
            None => new,
        };
        if edge == new {
            self.edges.push(WrittenEdge { ends, line, attributes: defaults.clone() });
            self.known_edges.extend(key.map(|key| ((pair, Some(Rc::clone(key))), new)));
            self.known_edges.extend(self.is_strict.then_some(((pair, None), new)));
        }
        let attributes = &mut self.edges[edge].attributes;
        // Few edges are ever named again.
        attributes.reserve_exact(if edge == new { given.len() } else { 0 });
        attributes.extend_from_slice(given);
    }
}

impl Parser<'_> {
    fn advance(&mut self) -> Result<Token, ReadError> {
        Ok(std::mem::replace(&mut self.token, self.tokens.next()?))
    }

    fn accept(&mut self, mark: char) -> Result<bool, ReadError> {
        Ok(self.token == Token::Mark(mark) && self.advance().map(|_| true)?)
    }

    fn accept_keyword(&mut self, keyword: &str) -> Result<bool, ReadError> {
        Ok(self.token.is_keyword(keyword) && self.advance().map(|_| true)?)
    }

    fn expected(&self, what: &str) -> ReadError {
        ReadError::at(self.tokens.line(), format_args!("here is {}, where DOT needs {what}", self.token.describe()))
    }

    fn name(&mut self, what: &str) -> Result<String, ReadError> {
        let Token::Name(name, _) = &mut self.token else { return Err(self.expected(what)) };
        let name = std::mem::take(name);
        self.advance().map(|_| name)
    }

    fn optional_name(&mut self) -> Result<Option<String>, ReadError> {
        matches!(self.token, Token::Name(..)).then(|| self.name("a name")).transpose()
    }

    fn spend(&mut self, amount: usize) -> Result<(), ReadError> {
        let cause = "its subgraphs and defaults make far more edges than a file of this size should";
        self.allowance = self.allowance.checked_sub(amount).ok_or_else(|| ReadError::at(self.tokens.line(), cause))?;
        Ok(())
    }

    /// Reads a whole graph, and gives its name.
    fn graph(&mut self) -> Result<Option<String>, ReadError> {
        let is_strict = self.accept_keyword("strict")?;
        let is_directed = self.accept_keyword("digraph")?;
        if !is_directed && !self.accept_keyword("graph")? {
            return Err(self.expected("the end of the file, after the graph's closing }"));
        }
        let subgraphs = vec![Subgraph::default()];
        self.graph = Parsed { draft: Draft::new(), is_directed, is_strict, subgraphs, ..Parsed::default() };
        let name = self.optional_name()?;
        self.body(0)?;
        while self.accept(';')? {}
        Ok(name)
    }

    /// Reads from the opening brace to the closing one.
    fn body(&mut self, subgraph: usize) -> Result<(), ReadError> {
        if self.graph.open.len() > MAX_DEPTH {
            return Err(ReadError::at(
                self.tokens.line(),
                format_args!("the subgraphs nest more than {MAX_DEPTH} deep"),
            ));
        } else if !self.accept('{')? {
            return Err(self.expected("{"));
        }
        self.graph.open.push(subgraph);
        while !self.accept('}')? {
            if self.accept_keyword("graph")? {
                self.attributes()?;
            } else if self.accept_keyword("node")? {
                let (defaults, _) = self.attributes()?;
                self.graph.innermost().node_defaults.extend(defaults);
            } else if self.accept_keyword("edge")? {
                let (defaults, _) = self.attributes()?;
                self.graph.innermost().edge_defaults.extend(defaults);
            } else if !self.accept(';')? {
                self.statement()?;
            }
        }
        self.graph.open.pop();
        Ok(())
    }

    /// Reads nodes, a chain of edges, or a setting of the graph.
    fn statement(&mut self) -> Result<(), ReadError> {
        let line = self.tokens.line();
        let mut chain = vec![self.side()?];
        while let Token::Edge(is_directed) = self.token {
            if is_directed != self.graph.is_directed {
                let needed = if is_directed { "--, since this is no digraph" } else { "->, since this is a digraph" };
                return Err(self.expected(needed));
            }
            self.advance()?;
            chain.push(self.side()?);
        }
        let (given, key) = self.attributes()?;
        if let [Side::Nodes(nodes)] = &chain[..] {
            self.spend(nodes.len().saturating_mul(given.len()))?;
            nodes.iter().for_each(|&node| self.graph.node_attributes[node as usize].extend_from_slice(&given));
        }
        for pair in chain.windows(2) {
            let defaults = self.graph.defaults(|subgraph| &subgraph.edge_defaults);
            let tails = self.graph.nodes(&pair[0]);
            let heads = self.graph.nodes(&pair[1]);
            self.spend(
                tails.len().max(1).saturating_mul(heads.len().max(1)).saturating_mul(1 + defaults.len() + given.len()),
            )?;
            for ends in tails.iter().flat_map(|&from| heads.iter().map(move |&to| [from, to])) {
                self.graph.edge(ends, key.as_ref(), line, &defaults, &given);
            }
        }
        Ok(())
    }

    /// A subgraph, or nodes with commas between them.
    fn side(&mut self) -> Result<Side, ReadError> {
        if self.token == Token::Mark('{') || self.accept_keyword("subgraph")? {
            let new = self.graph.subgraphs.len();
            let subgraph = match self.optional_name()? {
                Some(name) => *self.graph.innermost().children.entry(name).or_insert(new),
                None => new,
            };
            self.graph.subgraphs.extend((subgraph == new).then(Subgraph::default));
            return self.body(subgraph).map(|()| Side::Subgraph(subgraph));
        }
        let mut nodes = Vec::new();
        loop {
            let name = self.name(if self.token == Token::End { "a closing }" } else { "a node" })?;
            if self.accept('=')? {
                return self.name("a value").map(|_| Side::Nodes(nodes));
            }
            nodes.push(self.node(&name)?);
            while self.accept(':')? {
                self.name("a port")?;
            }
            if !self.accept(',')? {
                return Ok(Side::Nodes(nodes));
            }
        }
    }

    fn node(&mut self, name: &str) -> Result<u32, ReadError> {
        let node = self.graph.draft.node(name, self.tokens.line())?;
        if node as usize == self.graph.node_attributes.len() {
            let defaults = self.graph.defaults(|subgraph| &subgraph.node_defaults);
            self.spend(defaults.len())?;
            self.graph.node_attributes.push(defaults);
        }
        let Parsed { subgraphs, open, .. } = &mut self.graph;
        // A subgraph that has the node is within others that have it too.
        let joined = open[1..].iter().rev().take_while(|&&subgraph| subgraphs[subgraph].nodes.insert(node)).count();
        self.spend(joined).map(|()| node)
    }

    /// Those that may matter to a route, and an edge's key.
    fn attributes(&mut self) -> Result<(Attributes, Option<Rc<str>>), ReadError> {
        let mut attributes = Attributes::new();
        let mut key = None;
        while self.accept('[')? {
            while !self.accept(']')? {
                let name = self.name("an attribute or ]")?;
                let value = if self.accept('=')? { self.name("a value")? } else { "true".to_owned() };
                if name == "key" {
                    key = Some(value.into());
                } else if !is_for_drawing(&name) {
                    attributes.push((name.into(), value.into()));
                }
                while self.accept(',')? || self.accept(';')? {}
            }
        }
        Ok((attributes, key))
    }
}
