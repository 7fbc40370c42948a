//! What a trace is made of.

use hstar::search::EventKind;
use serde::{Deserialize, Serialize};

use super::conventions::conventions;
use crate::request::{Algorithm, Method, Moves, Named, names};
use crate::{Report, number};

/// What a step of the algorithm is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Style {
    /// OPEN and CLOSED.
    BestFirst,
    /// The same, from both ends.
    TwoWay,
    /// A bound, and the successors that it cuts off.
    Deepening,
    /// The neighbours' scores.
    Climbing,
}

impl Style {
    pub(super) fn of(method: &Method) -> Self {
        match method.algorithm {
            Algorithm::Iddfs | Algorithm::IdaStar => Self::Deepening,
            Algorithm::HillClimb => Self::Climbing,
            Algorithm::Bidirectional => Self::TwoWay,
            Algorithm::Auto
            | Algorithm::Bfs
            | Algorithm::Dfs
            | Algorithm::Random
            | Algorithm::Ucs
            | Algorithm::Greedy
            | Algorithm::AStar
            | Algorithm::Beam
            | Algorithm::Anytime
            | Algorithm::Jps
            | Algorithm::DStarLite
            | Algorithm::Theta
            | Algorithm::Smooth => Self::BestFirst,
        }
    }

    pub(super) fn has_lists(self) -> bool {
        matches!(self, Self::BestFirst | Self::TwoWay)
    }
}

/// What is traced.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub struct Heading {
    pub problem: String,
    pub method: String,
    pub style: Style,
    /// In words. It is empty where they are not known.
    pub conventions: String,
    /// Whether nodes are ranked or bounded by g + h, so that the sum is worth showing. It starts as true.
    #[serde(rename = "sums")]
    pub shows_sums: bool,
}

impl Heading {
    /// The first two are in words.
    pub fn new(problem: impl Into<String>, method: impl Into<String>, style: Style) -> Self {
        Self { problem: problem.into(), method: method.into(), style, conventions: String::new(), shows_sums: true }
    }

    /// One for a method that is asked for by name.
    pub fn of(problem: impl Into<String>, method: &Method, moves: Moves) -> Self {
        let adds = matches!(method.algorithm, Algorithm::AStar | Algorithm::IdaStar | Algorithm::Beam);
        let shows_sums = adds && method.score.is_none() && method.weight.is_none_or(|weight| weight == 1.0);
        Self {
            shows_sums,
            conventions: conventions(method, moves).join("; "),
            ..Self::new(problem, method.label(), Style::of(method))
        }
    }
}

/// A state, as it is written and drawn.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Figure {
    #[serde(rename = "state")]
    pub(super) name: String,
    #[serde(skip)]
    pub(super) shape: Shape,
    /// By which the page knows the state, unless it goes by its board or its name.
    #[serde(skip)]
    pub number: Option<u32>,
}

/// How to draw a state.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// By its name.
    #[default]
    Name,
    /// As rows of this width, with 0 for the blank.
    Board(usize, Vec<u16>),
    /// As a cell of a grid.
    Cell(u32, u32),
    /// As a point, with y downward.
    Point(f64, f64),
}

impl Figure {
    /// One that is only a name.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), shape: Shape::Name, number: None }
    }

    /// The same with a shape.
    #[must_use]
    pub fn shaped(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// The same with a number.
    #[must_use]
    pub fn numbered(self, number: u32) -> Self {
        Self { number: Some(number), ..self }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its shape.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }
}

/// A node of the search. The fields are those of [`Node`](hstar::search::Node).
#[derive(Clone, Debug, Deserialize, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "see above")]
pub struct Entry {
    pub id: Option<u64>,
    pub parent: Option<u64>,
    #[serde(flatten)]
    pub figure: Figure,
    pub depth: usize,
    #[serde(serialize_with = "number::serialize")]
    pub g: f64,
    #[serde(serialize_with = "number::serialize_option")]
    pub h: Option<f64>,
    #[serde(serialize_with = "number::serialize_option")]
    pub f: Option<f64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub backward: bool,
    /// The names from the start to it, if those are asked for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<String>,
}

/// Something that happened to a node.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// What.
    #[serde(with = "names")]
    pub kind: EventKind,
    /// To which node.
    #[serde(flatten)]
    pub node: Entry,
    /// The id of the node with the same state that it replaces or loses to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rival: Option<u64>,
    /// The g of the node that it replaces.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "number::serialize_option")]
    pub old_g: Option<f64>,
}

/// The names are part of the format, so they do not follow from those in Rust.
impl Named for EventKind {
    const NAMES: &[(&str, Self)] = &[
        ("generated", Self::Generated),
        ("improved", Self::Improved),
        ("reopened", Self::Reopened),
        ("duplicate", Self::Duplicate),
        ("pruned", Self::Pruned),
        ("goal", Self::Goal),
    ];
}

/// One expansion and what came of it, or the beginning of an iteration.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The expansions so far, this one included.
    pub step: u64,
    /// The bound of the iteration at hand.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "number::serialize_option")]
    pub bound: Option<f64>,
    /// The node expanded.
    pub expanded: Option<Entry>,
    /// All that happened before the next expansion.
    pub events: Vec<Change>,
    /// The first of OPEN afterwards, in order.
    pub open: Vec<Entry>,
    /// The length of all of OPEN.
    pub open_count: usize,
    /// The newest of CLOSED afterwards, newest first.
    pub closed: Vec<Entry>,
    /// The length of all of CLOSED.
    pub closed_count: usize,
}

/// How a trace ends.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Footer<'a> {
    /// The number of expansions shown, if there were more.
    pub cut_after: Option<u64>,
    /// The solution by its parent links, from the start; or else the partial path.
    pub path: Vec<Figure>,
    /// What the whole search came to.
    pub result: &'a Report<()>,
}
