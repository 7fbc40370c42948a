//! Sliding-tile puzzles.

mod audit;
#[cfg(feature = "routes")]
mod exercise;
pub(crate) mod figure;
mod general;
mod options;
#[cfg(feature = "api")]
mod page;
mod pairs;
mod plan;
mod report;
mod solve;
mod spec;
mod tuned;
mod verify;

use std::ops::{ControlFlow, Range};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use hstar::search::Limits;
use hstar::tiles::{Board, BoardEntry, Checkpoint, Error, Goal, Metric, Move, Notation, Scrambler, Size, Solver};
pub use options::SolutionOptions;
pub use pairs::{goal_advice, one_board};
pub use plan::is_tuned;
pub use report::{Detail, Partial};
pub use spec::Problem;
pub use verify::{Verification, verify};

use crate::Report;
use crate::driver::{Auditor, Batch, Domain, Plan, Resources, Searcher};
use crate::render::drawing::Drawing;
use crate::request::{Algorithm, Fault, Method, Moves};

/// The boards of a file, and what to do with each.
#[derive(Debug)]
pub struct Boards {
    /// The problems.
    pub entries: Vec<BoardEntry>,
    /// The arrangement to reach.
    pub goal: Goal,
    /// The tuned solver, which also keeps the pattern databases.
    pub solver: Arc<Solver>,
    /// Whether a solution counts only if it is proved to be shortest.
    pub optimal: bool,
    /// Where the tuned solver keeps its progress. It is opened for the one board, and implies `optimal`.
    pub checkpoint: Option<Checkpoint>,
    /// The metric; and whether to count and list the shortest solutions, which implies `optimal`.
    pub solution_options: SolutionOptions,
    /// A notation for [`Detail::written`].
    pub notation: Option<Notation>,
    /// The time limit, if there is no other and `optimal` is not set, where a search may never end: above 16 cells, and
    /// for anytime search.
    pub default_time: Option<Duration>,
}

impl Boards {
    /// The `default_time` of the command line and of Python.
    pub const USUAL_TIME: Duration = Duration::from_secs(10);

    /// With no other option set.
    pub fn new(entries: Vec<BoardEntry>, goal: Goal, solver: Arc<Solver>) -> Self {
        Self {
            entries,
            goal,
            solver,
            optimal: false,
            checkpoint: None,
            solution_options: SolutionOptions::default(),
            notation: None,
            default_time: None,
        }
    }

    /// The goal alone, for a job that needs only a size.
    pub fn of_size(size: Size, goal: Goal, solver: Arc<Solver>) -> Result<Self, Fault> {
        Ok(Self::new(vec![BoardEntry::new(1, goal.board(size).map_err(Fault::new)?)], goal, solver))
    }

    /// Fails unless the progress of `plan` can be kept in a checkpoint.
    pub fn check_for_checkpoint(&self, plan: &Plan) -> Result<(), Fault> {
        if self.count() != 1 {
            Err(Fault::about("checkpoint", format!("is for one board, but there are {}", self.count())))
        } else if self.has_partial_goal() {
            Err(Fault::about("checkpoint", "needs a whole goal, with no ?"))
        } else if self.metric() == Metric::Multi {
            Err(Fault::about("checkpoint", "is only for the single-tile metric"))
        } else if !self.boards().all(|board| is_tuned(plan, board)) {
            Err(Fault::about("checkpoint", "needs the tuned solver: auto or idastar, with no other search option"))
        } else {
            Ok(())
        }
    }

    /// What costs are counted in.
    pub fn metric(&self) -> Metric {
        self.solution_options.metric
    }

    fn has_partial_goal(&self) -> bool {
        matches!(self.goal, Goal::Partial(_))
    }

    fn boards(&self) -> impl Iterator<Item = &Board> {
        self.entries.iter().filter_map(|entry| entry.board().ok())
    }
}

/// One that may use all of `resources`.
pub fn new_solver(resources: &Resources) -> Solver {
    let solver = Solver::new().timed().threads(resources.threads).memory_limit(resources.memory);
    resources.cache.iter().cloned().fold(solver, Solver::cache)
}

/// The same, or the one of the last request if tables are kept.
pub fn solver(resources: &Resources) -> Arc<Solver> {
    type Key = (usize, u64, Option<PathBuf>);
    static LAST: Mutex<Option<(Key, Arc<Solver>)>> = Mutex::new(None);
    let new = || Arc::new(new_solver(resources));
    if !resources.keeps_tables {
        return new();
    }
    let key = (resources.threads, resources.memory, resources.cache.as_ref().map(|cache| cache.folder().to_owned()));
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    last.take_if(|(own, _)| *own != key);
    Arc::clone(&last.get_or_insert_with(|| (key, new())).1)
}

/// About the time and the memory that a notation adds to writing the solution of a random board. Both matter only for
/// the millions of moves of the largest boards.
pub fn cost_of_writing(notation: Option<Notation>, size: Size) -> (Duration, u64) {
    let moves = size.cells() as u64 * (size.width() + size.height()) as u64 * 3 / 4;
    let (nanoseconds, bytes) = match notation {
        None => (0, 0),
        Some(Notation::BlankWords | Notation::TileWords | Notation::Numbers) => (60, 16),
        Some(_) => (25, 3),
    };
    (Duration::from_nanos(moves * nanoseconds), moves * bytes)
}

/// The error, with the option that mends it where there is one.
pub fn explain(error: &Error) -> Fault {
    let sizes = if let Error::Read(error) = error { error.possible_sizes() } else { &[] };
    Fault::new(error).suggest_values("size", sizes.iter().take(4), "use {}")
}

/// A digit for each cell where that is enough.
fn short_name(board: &Board) -> String {
    if board.size().cells() <= 10 { board.tiles().iter().map(u16::to_string).collect() } else { board.to_string() }
}

impl Domain for Boards {
    type Detail = Detail;

    fn count(&self) -> usize {
        self.entries.len()
    }

    fn line(&self, problem: usize) -> usize {
        self.entries[problem].line()
    }

    fn name(&self, problem: usize) -> String {
        let board = self.entries[problem].board().ok().filter(|board| board.size().cells() <= 36);
        board.map_or_else(|| format!("line {}", self.line(problem)), short_name)
    }

    fn setting(&self) -> String {
        format!("goal {}", self.goal)
    }

    fn moves(&self) -> Moves {
        Moves::Blank
    }

    fn plan(&self, method: &Method, wants_preparation: bool) -> Result<Plan, Fault> {
        self.solution_options.check(method)?;
        match self.solution_options.given() {
            Some(option) if self.has_partial_goal() => {
                return Err(Fault::about(option, "needs a whole goal, with no ?"));
            }
            None if self.has_partial_goal() && *method != Method::default() => {
                return Err(Fault::new(
                    "a goal with ? has a method of its own: no other can be chosen, traced or compared",
                ));
            }
            _ => {}
        }
        let is_large = self.goal.size().is_some_and(|size| size.cells() > Solver::MAX_EASY_CELLS);
        if self.metric() == Metric::Multi && self.has_partial_goal() && is_large {
            return Err(Fault::new(Error::MultiNeedsWholeGoal).in_field("metric"));
        }
        let plan = plan::plan(method)?.without_tables(wants_preparation)?;
        if self.optimal && !plan::can_prove_optimal(&plan) {
            let need = "needs a method that is sure to prove its answer: an optimal algorithm and an admissible heuristic, \
                        with no score, no weight above 1, and the goal tested on expansion";
            return Err(Fault::about("optimal", need));
        }
        Ok(plan)
    }

    fn usual_methods(&self) -> Vec<Method> {
        let by_manhattan = |algorithm| Method::of(algorithm).guided_by("manhattan");
        let mut methods = if self.boards().all(|board| board.size().cells() <= 9) {
            let astar =
                ["misplaced", "manhattan", "linear_conflict"].map(|name| Method::of(Algorithm::AStar).guided_by(name));
            [&[Method::of(Algorithm::Bfs)], &astar[..], &[by_manhattan(Algorithm::IdaStar)]].concat()
        } else {
            let weighted = by_manhattan(Algorithm::AStar).weighted(2.0);
            vec![Method::default(), by_manhattan(Algorithm::IdaStar), weighted, by_manhattan(Algorithm::Beam)]
        };
        methods.push(by_manhattan(Algorithm::Greedy));
        methods.extend([0, 3, 6].map(|depth| Method { lookahead: Some(depth), ..by_manhattan(Algorithm::HillClimb) }));
        methods
    }

    fn solve(&self, problem: usize, searcher: &Searcher<'_>, report: &mut Report<Detail>) -> Result<(), Fault> {
        *report = self.solve_alone(&self.entries[problem], searcher);
        Ok(())
    }

    fn solve_batch(
        &self,
        problems: Range<usize>,
        batch: &Batch<'_>,
        deliver: &mut (dyn FnMut(Report<Detail>) -> ControlFlow<()> + Send),
    ) {
        let _nothing_follows = self.solve_together(&self.entries[problems], batch, deliver);
    }

    fn audit(&self, problem: usize, auditor: &Auditor) -> Result<crate::audit::Report, Fault> {
        self.audit_size(self.entries[problem].board().map_err(Fault::new)?.size(), auditor)
    }

    fn draw(&self, problem: usize, solved: Option<&Detail>) -> Result<Drawing, Fault> {
        let entry = self.entries.get(problem).ok_or("there is no board")?;
        let board = entry.board().map_err(|error| explain(&error.clone().into()))?;
        match solved.and_then(|detail| Move::from_letters(detail.moves.as_ref()?)) {
            Some(moves) => figure::solution(board, &moves),
            None => figure::start_and_goal(board, self.goal.board(board.size()).map_err(Fault::new)?),
        }
    }

    /// Their shortest solutions rise from 2 to 24 moves.
    fn randomise(&mut self, count: usize) -> bool {
        const LENGTHS: usize = 12;
        let size = self.boards().next().map(Board::size);
        let Some(Ok(mut scrambler)) = size.map(|size| Scrambler::new(size, &self.goal, 0)) else { return false };
        let each = (count / LENGTHS).max(1);
        let limits = Limits::none().time(Duration::from_secs(1));
        let lengths = (0..LENGTHS * each).map(|at| (at / each + 1) * 2);
        let boards = lengths.map_while(|length| scrambler.at_distance(length, &self.solver, &limits).ok());
        self.entries = boards.zip(1..).map(|(board, line)| BoardEntry::new(line, board)).collect();
        true
    }

    fn most_recorded_nodes(&self) -> usize {
        (1_000_000 / self.boards().next().map_or(1, |board| board.size().cells())).min(60_000)
    }
}
