use std::path::{Path, PathBuf};
use std::sync::Arc;

use hstar::message::Message;
use hstar::text::decode;
use hstar::tiles::{
    self, BoardEntry, Checkpoint, CheckpointError, Error, Goal, Metric, Move, Notation, Scrambler, Size, Solver,
    TableCache,
};
use hstar::words::quoted;
use hstar_lab::Report;
use hstar_lab::domains::tiles::{self as domain, Boards, Detail, SolutionOptions, explain, goal_advice};
use hstar_lab::driver::{Domain, Driver, Resources};
use hstar_lab::request::Named;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyTuple};

use crate::convert::{Keywords, bad_value, check_unless, fields, refusal, warn};
use crate::explain::Problems;
use crate::settings::Settings;
use crate::wait::interruptibly;

#[pyclass(frozen, module = "hstar._native")]
pub struct Board(pub tiles::Board);

fn bad_tiles(error: Error) -> PyErr {
    refusal(explain(&error))
}

fn read_size(text: &str) -> PyResult<Size> {
    text.parse().map_err(|error| bad_value(format_args!("size: {error}")))
}

pub fn read_goal(text: &str, size: Size) -> PyResult<Goal> {
    let goal = Goal::parse(text, Some(size)).and_then(|goal| goal.example(size).map(|_| goal));
    goal.map_err(|error| bad_value(format_args!("goal: {error}")))
}

/// The cache is looked up each time, since a program may change the environment.
pub fn solver(driver: &Driver) -> Arc<Solver> {
    domain::solver(&Resources { cache: TableCache::standard(), keeps_tables: true, ..driver.resources.clone() })
}

fn load(entries: Vec<BoardEntry>, goal: Goal, driver: &Driver) -> Boards {
    Boards { default_time: Some(Boards::USUAL_TIME), ..Boards::new(entries, goal, solver(driver)) }
}

pub fn open_checkpoint(path: &Path, board: &tiles::Board, goal: &Goal) -> PyResult<Checkpoint> {
    Checkpoint::open(path, board, goal).map_err(|error| {
        let message = format!("checkpoint {}: {error}", path.display());
        match error {
            CheckpointError::Read(cause) | CheckpointError::Write(cause) => {
                std::io::Error::new(cause.kind(), message).into()
            }
            _ => bad_value(message),
        }
    })
}

pub fn convert<'py>(py: Python<'py>, report: &Report<Detail>) -> PyResult<Bound<'py, PyTuple>> {
    let Detail { moves, straight_runs, partial, goal, solutions, listed, .. } = &report.detail;
    let int = py.get_type::<PyInt>();
    let partial = partial.as_ref().map(|partial| &partial.moves);
    fields(
        py,
        report,
        [
            moves.into_bound_py_any(py)?,
            straight_runs.into_bound_py_any(py)?,
            partial.into_bound_py_any(py)?,
            goal.into_bound_py_any(py)?,
            solutions.as_ref().map(|count| int.call1((count.0.to_string(),))).transpose()?.into_bound_py_any(py)?,
            listed.into_bound_py_any(py)?,
        ],
    )
}

#[pymethods]
impl Board {
    #[new]
    fn new(width: usize, height: usize, tiles: Vec<u32>) -> PyResult<Self> {
        Size::new(width, height).and_then(|size| tiles::Board::new(size, tiles)).map(Self).map_err(bad_tiles)
    }

    fn width(&self) -> usize {
        self.0.size().width()
    }

    fn tiles(&self) -> &[u16] {
        self.0.tiles()
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn apply(&self, letters: &str) -> PyResult<Self> {
        let moves = Move::from_letters(letters).ok_or_else(|| bad_value("moves are the letters U, D, L and R"))?;
        let mut board = self.0.clone();
        for (step, number) in moves.into_iter().zip(1..) {
            board.apply(step).map_err(|error| bad_value(format_args!("move {number}: {error}")))?;
        }
        Ok(Self(board))
    }

    /// Each move that the blank has, with the board after it.
    fn neighbours(&self) -> Vec<(String, Self)> {
        let after = |step: Move| {
            let mut board = self.0.clone();
            board.apply(step).ok().map(|_| (Move::spell(&[step]), Self(board)))
        };
        Move::ALL.into_iter().filter_map(after).collect()
    }

    fn goal(&self, goal: &str) -> PyResult<Self> {
        read_goal(goal, self.0.size())?.board(self.0.size()).map(Self).map_err(bad_tiles)
    }

    fn can_reach(&self, goal: &str) -> PyResult<bool> {
        read_goal(goal, self.0.size())?.is_reachable_from(&self.0).map_err(bad_tiles)
    }
}

/// Its line, and the board or else what is wrong.
type Entry = (usize, Option<Board>, String);

/// A size as hstar writes it.
#[pyfunction]
pub fn size(text: &str) -> PyResult<String> {
    Ok(read_size(text)?.to_string())
}

/// The places of the boards that may be goals, and what to tell the user of them.
type Doubt = (Vec<usize>, String);

/// Every board of a file's content, the goal that it states, and any doubt whether some boards are goals.
#[pyfunction]
pub fn read_boards(
    py: Python<'_>,
    bytes: &[u8],
    size: Option<&str>,
) -> PyResult<(Vec<Entry>, Option<String>, Option<Doubt>)> {
    let size = size.map(read_size).transpose()?;
    let file = py.detach(|| tiles::read_boards(&decode(bytes), size));
    let entry = |entry: &BoardEntry| match entry.board() {
        Ok(board) => (entry.line(), Some(Board(board.clone())), String::new()),
        Err(error) => (entry.line(), None, explain(&error.clone().into()).worded(&Keywords)),
    };
    let boards = file.entries().iter().map(entry).collect();
    let goal = file.goal().transpose().map_err(bad_value)?;
    warn(py, &Vec::from_iter(file.notes().iter().map(Message::new)))?;
    let doubt = goal_advice(&file).map(|advice| (file.possible_goals().to_vec(), advice.worded(&Keywords)));
    Ok((boards, goal.map(Goal::to_string), doubt))
}

fn pose(boards: &[PyRef<'_, Board>], goal: &str) -> PyResult<(Vec<BoardEntry>, Goal)> {
    let goal = boards.first().map_or(Ok(Goal::default()), |board| read_goal(goal, board.0.size()))?;
    Ok((boards.iter().zip(1..).map(|(board, line)| BoardEntry::new(line, board.0.clone())).collect(), goal))
}

#[pyfunction]
pub fn pose_boards(boards: Vec<PyRef<'_, Board>>, goal: &str) -> PyResult<Problems> {
    let (entries, goal) = pose(&boards, goal)?;
    Ok(Problems::new(move |driver| load(entries.clone(), goal.clone(), driver)))
}

/// Whether the solver takes the board, and not a general algorithm.
#[pyfunction]
pub fn is_tuned(settings: &Settings, board: PyRef<'_, Board>) -> bool {
    let boards = Boards::new(Vec::new(), Goal::default(), Solver::new().into());
    boards.plan(&settings.driver.request.method, false).is_ok_and(|plan| domain::is_tuned(&plan, &board.0))
}

#[pyfunction]
pub fn solve_boards<'py>(
    py: Python<'py>,
    settings: &Settings,
    boards: Vec<PyRef<'_, Board>>,
    goal: &str,
    wanted: (bool, String, bool, Option<u64>),
    checkpoint: Option<PathBuf>,
    goes_on: bool,
) -> PyResult<Vec<Bound<'py, PyTuple>>> {
    let (entries, goal) = pose(&boards, goal)?;
    let (optimal, metric, all_optimal, list) = wanted;
    let metric = read_metric(&metric)?;
    let first = boards.first().map(|board| board.0.clone());
    let reports = interruptibly(py, settings, move |mut driver| {
        let solution_options = SolutionOptions { metric, all_optimal, list };
        let mut boards = Boards { optimal, solution_options, ..load(entries, goal, &driver) };
        if let Some((path, board)) = checkpoint.zip(first) {
            driver.plan(&mut boards).and_then(|plan| boards.check_for_checkpoint(&plan)).map_err(refusal)?;
            boards.checkpoint = Some(open_checkpoint(&path, &board, &boards.goal)?);
            boards.optimal = true;
        }
        driver.solve_all(&mut boards).map_err(refusal)
    })?;
    check_unless(py, &reports, goes_on)?;
    reports.iter().map(|report| convert(py, report)).collect()
}

/// The command's JSON.
#[pyfunction]
pub fn verify_moves(
    py: Python<'_>,
    board: &Board,
    goal: &str,
    moves: &str,
    notation: Option<&str>,
    metric: &str,
) -> PyResult<String> {
    let goal = read_goal(goal, board.0.size())?;
    let notation = notation.map(read_notation).transpose()?;
    let metric = read_metric(metric)?;
    let found = py.detach(|| domain::verify(&board.0, &goal, moves, notation, metric, &Keywords)).map_err(bad_tiles)?;
    Ok(serde_json::json!(found).to_string())
}

fn read_metric(name: &str) -> PyResult<Metric> {
    Metric::named(name).map_err(|error| bad_value(format_args!("metric: {error}")))
}

fn read_notation(name: &str) -> PyResult<Notation> {
    Notation::ALL.iter().copied().find(|notation| notation.name() == name.replace('_', "-")).ok_or_else(|| {
        let names = Vec::from_iter(Notation::ALL.iter().map(|notation| notation.name())).join(", ");
        bad_value(format_args!("notation is one of {names}, and not {}", quoted(name)))
    })
}

fn size_and_goal(size: &str, goal: &str) -> PyResult<(Size, Goal)> {
    let size = read_size(size)?;
    Ok((size, read_goal(goal, size)?))
}

#[pyfunction]
pub fn scramble(
    py: Python<'_>,
    settings: &Settings,
    size: &str,
    goal: &str,
    moves: Option<usize>,
    seed: u64,
) -> PyResult<Board> {
    let (size, goal) = size_and_goal(size, goal)?;
    let mut scrambler = Scrambler::new(size, &goal, seed).map_err(bad_tiles)?;
    let Some(moves) = moves else { return Ok(Board(scrambler.random())) };
    interruptibly(py, settings, move |driver| {
        match scrambler.at_distance(
            moves,
            &solver(&driver),
            &driver.request.limits.limits().cancelled_by(driver.resources.cancel.clone()),
        ) {
            Err(error @ Error::ScrambleStopped { .. }) => Err(PyTimeoutError::new_err(error.to_string())),
            board => board.map(Board).map_err(bad_tiles),
        }
    })
}

/// The goal alone, for an audit.
#[pyfunction]
pub fn pose_size(size: &str, goal: &str) -> PyResult<Problems> {
    let (size, goal) = size_and_goal(size, goal)?;
    let entry = BoardEntry::new(1, goal.board(size).map_err(bad_tiles)?);
    Ok(Problems::new(move |driver| load(vec![entry.clone()], goal.clone(), driver)))
}

#[pyfunction]
pub fn build_tables(py: Python<'_>, settings: &Settings, size: &str, goal: &str, metric: &str) -> PyResult<()> {
    let metric = read_metric(metric)?;
    let (size, goal) = size_and_goal(size, goal)?;
    interruptibly(py, settings, move |driver| {
        solver(&driver)
            .build_tables_in(
                metric,
                size,
                &goal,
                &driver.request.limits.limits().cancelled_by(driver.resources.cancel.clone()),
            )
            .map_err(bad_tiles)
    })
}
