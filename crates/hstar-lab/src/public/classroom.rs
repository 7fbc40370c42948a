use hstar::graph::{Estimates, Graph, GraphFile};
use hstar::grid::{Grid, Path, Query};
use hstar::search::Ties;
use hstar::tiles::{Board, Move};

use super::Refusal;
use crate::domains::{graph, grid, tiles};
use crate::driver::Resources;
use crate::exercise::{self, ExerciseOptions, Pages, Sheet};
use crate::render::document::DocumentFormat;
use crate::render::drawing::Drawing;

impl Drawing {
    /// A graph of up to 200 nodes, with its costs. `route` stands out, and its ends are drawn as the start and the goal.
    ///
    /// ```
    /// use hstar_lab::{Drawing, ImageFormat};
    ///
    /// let romania = hstar::graph::examples::romania();
    /// let svg = Drawing::of_graph(&romania.graph, Some(&romania.estimates), &[])?.write(ImageFormat::Svg);
    /// assert!(String::from_utf8(svg)?.contains("h = 366"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn of_graph(graph: &Graph, estimates: Option<&Estimates>, route: &[u32]) -> Result<Self, Refusal> {
        let network = graph::Network { estimates: estimates.cloned(), ..GraphFile::from(graph.clone()).into() };
        let marks =
            graph::figure::Marks { start: route.first().copied(), goals: Vec::from_iter(route.last().copied()), route };
        Ok(graph::figure::draw(&network, graph::Naming::Labels, &marks)?)
    }

    /// A map of up to 64x64 cells.
    pub fn of_grid(grid: &Grid, query: Option<&Query>, path: Option<&Path>) -> Result<Self, Refusal> {
        Ok(grid::figure::draw(grid, query, path.cloned().map(grid::Route::Steps).as_ref())?)
    }

    /// Each board that the moves lead through, up to 20,000 tiles in all.
    pub fn of_moves(start: &Board, moves: &[Move]) -> Result<Self, Refusal> {
        Ok(tiles::figure::solution(start, moves)?)
    }
}

/// What each problem of an [`Exercise`] can be made to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Property {
    /// Greedy search finds a path that is not the cheapest.
    GreedyFails,
    /// The estimates are admissible, but not consistent.
    Inconsistent,
    /// A* must reopen a node.
    Reopens,
    /// No method that ranks its nodes has a tie to break.
    NoTies,
    /// No two methods have the same order of expansion.
    MethodsDiffer,
    /// Every edge of a graph is two-way.
    Undirected,
}

/// Sets up an [`Exercise`], with the options and the defaults of `hstar graph exercise`, but for a seed of 0.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ExerciseBuilder(ExerciseOptions);

impl ExerciseBuilder {
    /// Asks for one more property.
    pub fn with(mut self, property: Property) -> Self {
        *match property {
            Property::GreedyFails => &mut self.0.greedy_fails,
            Property::Inconsistent => &mut self.0.inconsistent,
            Property::Reopens => &mut self.0.reopens,
            Property::NoTies => &mut self.0.no_ties,
            Property::MethodsDiffer => &mut self.0.methods_differ,
            Property::Undirected => &mut self.0.undirected,
        } = true;
        self
    }

    /// How many sheets to make.
    pub fn count(self, sheets: usize) -> Self {
        Self(ExerciseOptions { count: Some(sheets), ..self.0 })
    }

    /// The same seed gives the same sheets.
    pub fn seed(self, seed: u64) -> Self {
        Self(ExerciseOptions { seed: Some(seed), ..self.0 })
    }

    /// A graph's nodes, a map's side, or the most moves that a board needs.
    pub fn size(self, size: usize) -> Self {
        Self(ExerciseOptions { size: Some(size), ..self.0 })
    }

    /// The methods to ask for, of `bfs`, `dfs`, `ucs`, `greedy` and `astar`.
    pub fn algorithms(self, names: &[&str]) -> Self {
        Self(ExerciseOptions { algorithms: Some(names.join(",")), ..self.0 })
    }

    /// Which of two equal nodes goes first.
    pub fn ties(self, ties: Ties) -> Self {
        Self(ExerciseOptions { ties: Some(ties), ..self.0 })
    }

    /// The order of successors: `name` or `file` on a graph, and else letters such as `NESW`.
    pub fn order(self, order: &str) -> Self {
        Self(ExerciseOptions { order: Some(order.to_owned()), ..self.0 })
    }

    /// Makes it of graphs.
    pub fn graphs(&self) -> Result<Exercise, Refusal> {
        Ok(Exercise(exercise::Exercise::set::<graph::Queries>(&self.0, &Resources::default())?))
    }

    /// Makes it of maps.
    pub fn grids(&self) -> Result<Exercise, Refusal> {
        Ok(Exercise(exercise::Exercise::set::<grid::Queries>(&self.0, &Resources::default())?))
    }

    /// Makes it of 8-puzzles.
    pub fn tiles(&self) -> Result<Exercise, Refusal> {
        Ok(Exercise(exercise::Exercise::set::<tiles::Boards>(&self.0, &Resources::default())?))
    }
}

/// Sheets with keys. Each has a problem of its own, whose properties were verified by running its searches.
///
/// ```
/// use hstar_lab::{DocumentFormat, Exercise, Pages, Property};
///
/// let exercise = Exercise::builder().with(Property::GreedyFails).algorithms(&["greedy", "astar"]).count(3).graphs()?;
/// assert!(exercise.sheets().iter().all(|sheet| sheet.keys[0].cost > sheet.keys[1].cost));
/// assert!(exercise.write(Pages::Keys, DocumentFormat::Markdown).contains("Key to sheet 3"));
/// # Ok::<(), hstar_lab::Refusal>(())
/// ```
#[derive(Clone, Debug)]
pub struct Exercise(exercise::Exercise);

impl Exercise {
    /// With nothing asked for yet.
    pub fn builder() -> ExerciseBuilder {
        ExerciseBuilder::default()
    }

    /// Each problem as data, with its keys.
    pub fn sheets(&self) -> &[Sheet] {
        &self.0.sheets
    }

    /// The problems and the keys, to keep until the answers are in.
    pub fn to_json(&self) -> String {
        self.0.to_json()
    }

    /// A document in which each sheet and each key begins a page.
    pub fn write(&self, pages: Pages, format: DocumentFormat) -> String {
        self.0.write(pages, format)
    }
}

/// Holds a class's answers against the keys of an [`Exercise::to_json`]. `class` is a table with a row for each student.
///
/// ```
/// let exercise = hstar_lab::Exercise::builder().algorithms(&["astar"]).count(2).graphs()?;
/// let class = format!("Name,Sheet,A* cost\nAda,2,{}", exercise.sheets()[1].keys[0].cost);
/// assert!(hstar_lab::mark(exercise.to_json().as_bytes(), class.as_bytes())?[0].verdict.correct);
/// # Ok::<(), hstar_lab::Refusal>(())
/// ```
#[cfg(feature = "api")]
pub fn mark(exercise: &[u8], class: &[u8]) -> Result<Vec<exercise::Mark>, Refusal> {
    Ok(exercise::SavedExercise::from_json(exercise)?.mark(class, &Resources::default())?.marks)
}
