//! Paths on grids.

mod any_angle;
mod audit;
mod changing;
mod exercise;
mod faults;
mod field;
pub(crate) mod figure;
mod geojson;
mod mosaic;
mod options;
#[cfg(feature = "api")]
mod page;
mod picture;
mod report;
mod rules;
mod slices;
mod solve;
mod spec;
#[cfg(feature = "api")]
mod walk;

use std::ops::{ControlFlow, Range};
use std::sync::{Arc, Mutex, PoisonError};

pub use faults::{cost_fault, refuse_guided_jps};
pub use field::{FieldFormat, GridField, Reading, Values};
pub use geojson::GeoJson;
use hstar::grid::{Direction, EndsAt, Grid, HeuristicKind, Movement, Point, Query, Replanner, World};
use hstar::search::{Claim, Problem as _, Workspace};
use oorandom::Rand32;
pub use options::MapOptions;
pub use picture::Picture;
pub use report::{Cells, Detail, Notation, Partial, Place, Route};
pub use rules::{Directions, RuleOptions};
pub use slices::TunedSearch;
pub use spec::Problem;

use crate::Report;
use crate::driver::{Auditor, Batch, Domain, Plan, Searcher};
use crate::formula::{Formulas, Term};
use crate::render::drawing::Drawing;
use crate::request::{Abilities, Algorithm, Fault, Method, Moves, Named};

/// A query, or why its line has none.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Its line in the input, counted from 1.
    pub line: usize,
    /// The fault does not name the line.
    pub query: Result<Query, Fault>,
    /// The cost that the input gives for it.
    pub expected: Option<f64>,
}

impl Entry {
    /// One with no expected cost.
    pub fn new(line: usize, query: Result<Query, Fault>) -> Self {
        Self { line, query, expected: None }
    }
}

/// What one agent remembers from query to query.
pub type SharedReplanner = Arc<Mutex<Replanner>>;

/// Queries on one map.
#[derive(Debug)]
pub struct Queries {
    /// It is copied only if it is shared when it is prepared.
    pub grid: Arc<Grid>,
    /// The problems.
    pub entries: Vec<Entry>,
    /// With it, the places and the costs of reports are in the world's units.
    pub world: Option<World>,
    /// Where the map lies in its world, whether or not reports use that.
    pub placement: Option<World>,
    /// Whether its walls have grown by a unit's radius.
    pub is_inflated: bool,
    /// How a cell is written in names, traces and audits.
    pub notation: Notation,
    /// If paths run at any angle: where in their cells they begin and end.
    pub ends_at: Option<EndsAt>,
    /// Whether the starts are the user's own. An audit needs none.
    pub has_starts: bool,
    /// Whether to prepare for a map that will change.
    pub is_live: bool,
    /// Whether to draw what is searched and found.
    pub draws: bool,
    picture: Mutex<Option<Picture>>,
    workspace: Workspace<Point, Direction, f64>,
    /// The memory of D* Lite, and whether `auto` may use it too.
    replanner: SharedReplanner,
    replans: bool,
    changes: Option<changing::Changes>,
}

impl Queries {
    /// With cells written as x,y.
    pub fn new(grid: impl Into<Arc<Grid>>, entries: Vec<Entry>) -> Self {
        Self {
            grid: grid.into(),
            entries,
            world: None,
            placement: None,
            is_inflated: false,
            notation: Notation::default(),
            ends_at: None,
            has_starts: true,
            is_live: false,
            draws: false,
            picture: Mutex::default(),
            workspace: Workspace::new(),
            replanner: Arc::default(),
            replans: false,
            changes: None,
        }
    }

    /// With no query yet, on a map that `rules` have been applied to.
    pub fn under(grid: Grid, rules: &RuleOptions) -> Self {
        Self { is_inflated: rules.inflates(), ends_at: rules.ends_in_plane(), ..Self::new(grid, Vec::new()) }
    }

    /// Other queries on the same map. Each search of either takes up the memory that an earlier one has given back.
    pub fn sharing_memory(&self, entries: Vec<Entry>) -> Self {
        let Self { world, placement, is_inflated, notation, ends_at, replans, .. } = *self;
        let workspace = self.workspace.clone();
        let replanner = Arc::clone(&self.replanner);
        let rest = Self::new(Arc::clone(&self.grid), entries);
        Self { world, placement, is_inflated, notation, ends_at, workspace, replanner, replans, ..rest }
    }

    /// The same as those of one agent, whose searches may start from its last.
    pub fn replanning(self, replanner: &SharedReplanner) -> Result<Self, Fault> {
        self.check_steps("replanning")?;
        Ok(Self { replanner: Arc::clone(replanner), replans: true, ..self })
    }

    /// Changes a cell. An infinite cost makes a wall.
    pub fn set_cost(&mut self, cell: Point, cost: f64) -> Result<(), Fault> {
        self.patch(cell, 1, &[cost])
    }

    /// Changes a rectangle of cells, whose costs are in rows of `width`.
    pub fn patch(&mut self, top_left: Point, width: u32, costs: &[f64]) -> Result<(), Fault> {
        if self.is_inflated {
            let cause =
                "has made this map from another, and an edit would ignore it; edit that one, and make this again";
            return Err(Fault::about("radius", cause));
        }
        Arc::make_mut(&mut self.grid).patch(top_left, width, costs).map_err(|error| self.explain(&error))
    }

    /// Fails at any angle.
    fn check_steps(&self, subject: &str) -> Result<(), Fault> {
        self.ends_at.map_or(Ok(()), |_| Err(any_angle::needs_steps(subject)))
    }

    /// The side of a cell, in the units of reports.
    fn scale(&self) -> f64 {
        self.world.map_or(1.0, |world| world.resolution())
    }

    fn terms(&self) -> Vec<Term> {
        HeuristicKind::ALL.iter().map(|kind| Term::new(kind.name(), kind.claim(self.grid.movement()))).collect()
    }

    /// The map, with all that has been drawn on it.
    pub fn into_picture(self) -> Picture {
        self.picture.into_inner().unwrap_or_else(PoisonError::into_inner).unwrap_or_else(|| Picture::new(self.grid))
    }

    fn write_goals(&self, query: &Query) -> String {
        match query.goals() {
            [goal] => self.notation.cell(*goal),
            goals => format!("any of {} goals", goals.len()),
        }
    }

    fn number(&self, cell: Point) -> u32 {
        cell.y * self.grid.width() + cell.x
    }

    /// About `count` of them, unless nearly all cells are walls.
    fn free_cells(&self, seed: u64, count: usize) -> impl Iterator<Item = Point> {
        let mut random = Rand32::new(seed);
        let any = move || Point::new(random.rand_range(0..self.grid.width()), random.rand_range(0..self.grid.height()));
        std::iter::repeat_with(any).take(count.saturating_mul(200)).filter(|&cell| self.grid.is_free(cell)).take(count)
    }
}

impl Domain for Queries {
    type Detail = Detail;

    fn count(&self) -> usize {
        self.entries.len()
    }

    fn line(&self, problem: usize) -> usize {
        self.entries[problem].line
    }

    fn name(&self, problem: usize) -> String {
        match &self.entries[problem].query {
            Ok(query) => format!("{} to {}", self.notation.cell(query.start()), self.write_goals(query)),
            Err(_) => format!("line {}", self.line(problem)),
        }
    }

    fn setting(&self) -> String {
        self.rule()
    }

    fn moves(&self) -> Moves {
        match self.grid.movement() {
            _ if self.ends_at.is_some() => Moves::Listed,
            Movement::Four => Moves::Four,
            _ => Moves::Eight,
        }
    }

    fn plan(&self, method: &Method, mut wants_preparation: bool) -> Result<Plan, Fault> {
        const LANDMARKS: HeuristicKind = HeuristicKind::Landmarks;
        if self.ends_at.is_some() {
            return self.plan_in_plane(method, wants_preparation);
        } else if matches!(method.algorithm, Algorithm::Theta | Algorithm::Smooth) {
            let fault = Fault::about("algorithm", format!("{} finds paths at any angle", method.algorithm.name()));
            return Err(fault.suggest_values("moves", ["any"], "give {} too"));
        } else if method.algorithm == Algorithm::DStarLite && wants_preparation {
            return Err(Fault::about("prepare", "would be ignored: dstar-lite uses no tables"));
        }
        let movement = self.grid.movement();
        let mut method = method.clone();
        let is_jps = method.algorithm == Algorithm::Jps;
        wants_preparation |= is_jps && method.heuristic.as_deref() == Some(LANDMARKS.name());
        let usual = if wants_preparation { LANDMARKS } else { HeuristicKind::natural(movement) }.name();
        // It may be told what it does anyway.
        method.heuristic.take_if(|name| is_jps && name == usual);
        let method = method.checked(Abilities {
            has_tuned_solver: true,
            is_reversible: true,
            is_grid: true,
            moves: self.moves(),
        })?;
        if is_jps && self.grid.is_weighted() {
            let cause = "jps needs cells that all cost the same, and this map is weighted; use auto or astar";
            return Err(Fault::about("algorithm", cause));
        }
        if is_jps && !self.grid.has_jump_points() {
            return Err(Fault::about("algorithm", "jps needs square cells, and these are hexagons; use auto or astar"));
        }
        let mut plan = Plan::new(method, &self.terms(), usual)?;
        let overestimates =
            |kind: &&HeuristicKind| kind.claim(movement) == Claim::Unknown && plan.uses(**kind as usize);
        if let Some(kind) = HeuristicKind::ALL.iter().find(overestimates) {
            let is_hex = matches!(movement, Movement::Hex(_));
            let place = if is_hex { "among hexagons" } else { "where moves may be diagonal" };
            let natural = HeuristicKind::natural(movement).name();
            let note = format!(
                "{} overestimates {place}, so the path may not be the cheapest, as it would be by {natural}",
                kind.name()
            );
            plan.notes.push(Fault::new(note).suggest_values("moves", (!is_hex).then_some(4), "manhattan is for {}"));
        }
        plan.with_tables(wants_preparation, LANDMARKS as usize, self.grid.bytes_to_prepare())
    }

    fn prepare(&mut self, plan: &Plan) {
        let prepare = match plan.method.algorithm {
            _ if plan.formulas.is_some() => return self.grid.prepare_landmarks(),
            Algorithm::Auto if self.ends_at.is_some() => Grid::prepare_any_angle,
            _ if self.is_live || self.changes.is_some() => Grid::prepare_live,
            _ => Grid::prepare,
        };
        match &mut self.changes {
            Some(changes) => changes.prepare = Some(prepare),
            None => prepare(Arc::make_mut(&mut self.grid)),
        }
    }

    fn usual_methods(&self) -> Vec<Method> {
        if self.ends_at.is_some() {
            return self.usual_methods_in_plane();
        }
        let natural = HeuristicKind::natural(self.grid.movement()).name();
        let astar = |heuristic: &str| Method::of(Algorithm::AStar).guided_by(heuristic);
        vec![
            Method::of(Algorithm::Ucs),
            astar("euclidean"),
            astar(natural),
            astar("landmarks"),
            Method::of(Algorithm::Bidirectional).guided_by(natural),
            astar(natural).weighted(2.0),
            Method::of(Algorithm::Greedy).guided_by(natural),
            Method::default(),
        ]
    }

    fn solve(&self, problem: usize, searcher: &Searcher<'_>, report: &mut Report<Detail>) -> Result<(), Fault> {
        match self.round_of(problem) {
            Some((round, first)) => round.solve(problem - first, searcher, report),
            None => self.answer(&self.entries[problem], searcher, report),
        }
    }

    fn solve_batch(
        &self,
        problems: Range<usize>,
        batch: &Batch<'_>,
        deliver: &mut (dyn FnMut(Report<Detail>) -> ControlFlow<()> + Send),
    ) {
        let _nothing_follows = self.solve_in_rounds(problems, batch, deliver);
    }

    fn audit(&self, problem: usize, auditor: &Auditor) -> Result<crate::audit::Report, Fault> {
        self.check_steps("an audit")?;
        if let Some((round, first)) = self.round_of(problem) {
            return round.audit(problem - first, auditor);
        }
        self.audit_goals(self.entries[problem].query.as_ref().map_err(Fault::clone)?, auditor)
    }

    /// With no query, it is the map alone.
    fn draw(&self, problem: usize, solved: Option<&Detail>) -> Result<Drawing, Fault> {
        if let Some((round, first)) = self.round_of(problem) {
            return round.draw(problem - first, solved);
        }
        let query = self.entries.get(problem).map(|entry| entry.query.as_ref().map_err(Fault::clone)).transpose()?;
        figure::draw(&self.grid, query, solved.and_then(|detail| detail.path.as_ref()?.as_ref()).map(Cells::route))
    }

    /// Between free cells that a path joins.
    fn randomise(&mut self, count: usize) -> bool {
        let cells = Vec::from_iter(self.free_cells(0, 40 * count));
        let queries = cells.as_chunks().0.iter().map(|&[start, goal]| Query::new(start, goal));
        let is_joined = |query: &Query| self.grid.problem(query).is_ok_and(|problem| !problem.is_unsolvable());
        let entries = queries.filter(is_joined).take(count).zip(1..).map(|(query, line)| Entry::new(line, Ok(query)));
        let entries = Vec::from_iter(entries);
        let has_any = !entries.is_empty();
        if has_any {
            self.entries = entries;
        }
        has_any
    }

    fn traced(&self, plan: Plan) -> Result<Plan, Fault> {
        if plan.formulas.is_some() {
            return Ok(plan);
        } else if plan.method.algorithm != Algorithm::Jps {
            let fault = Fault::about("algorithm", format!("{} has no steps to trace", plan.method.algorithm.name()));
            return Err(fault.suggest("picture", "solve {} draws what it looks at"));
        } else if plan.wants_preparation {
            return Err(Fault::about("prepare", "would be ignored: a trace of jps finds its jumps cell by cell"));
        }
        let natural = HeuristicKind::natural(self.grid.movement()).name();
        Ok(Plan { formulas: Some(Formulas::new(&Method::of(Algorithm::AStar), &self.terms(), natural)?), ..plan })
    }
}
