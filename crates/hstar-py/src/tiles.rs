use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use hstar::text::decode;
use hstar::tiles::{self, BoardEntry, Checkpoint, CheckpointError, Error, Goal, Move, Scrambler, Size};
use hstar_lab::Report;
use hstar_lab::tiles::{Detail, Plan, Request, explain};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::convert::{bad_value, check, fields, reword, warn};
use crate::explain::{Posed, Problems};
use crate::settings::{Plain, Settings};
use crate::wait::interruptibly;

#[pyclass(frozen, module = "hstar._native")]
pub struct Board(pub tiles::Board);

fn bad_tiles(error: Error) -> PyErr {
    bad_value(explain(&error))
}

fn read_size(text: &str) -> PyResult<Size> {
    text.parse().map_err(|error| bad_value(format_args!("size: {error}")))
}

pub fn read_goal(text: &str, size: Size) -> PyResult<Goal> {
    let goal = Goal::parse(text, Some(size)).and_then(|goal| goal.board(size).map(|_| goal));
    goal.map_err(|error| bad_value(format_args!("goal: {error}")))
}

pub fn request(plain: &Plain, goal: &Goal) -> Request {
    let mut request = Request::default();
    (request.goal, request.allowance) = (goal.clone(), plain.allowance.clone());
    (request.threads, request.memory, request.default_time) =
        (plain.threads, Some(plain.memory), Some(Request::USUAL_TIME));
    request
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
    let Detail { moves, straight_runs, partial, goal, .. } = &report.detail;
    let partial = partial.as_ref().map(|partial| &partial.moves);
    fields(
        py,
        report,
        [
            moves.into_bound_py_any(py)?,
            straight_runs.into_bound_py_any(py)?,
            partial.into_bound_py_any(py)?,
            goal.into_bound_py_any(py)?,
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

    fn goal(&self, goal: &str) -> PyResult<Self> {
        read_goal(goal, self.0.size())?.board(self.0.size()).map(Self).map_err(bad_tiles)
    }

    fn can_reach(&self, goal: &Self) -> bool {
        self.0.can_reach(&goal.0)
    }
}

/// Its line, and the board or else what is wrong.
type Entry = (usize, Option<Board>, String);

/// A size as hstar writes it.
#[pyfunction]
pub fn size(text: &str) -> PyResult<String> {
    Ok(read_size(text)?.to_string())
}

/// Every board of a file's content, and the goal that it states.
#[pyfunction]
pub fn read_boards(py: Python<'_>, bytes: &[u8], size: Option<&str>) -> PyResult<(Vec<Entry>, Option<String>)> {
    let size = size.map(read_size).transpose()?;
    let file = py.detach(|| tiles::read_boards(&decode(bytes), size));
    let entry = |entry: &BoardEntry| match entry.board() {
        Ok(board) => (entry.line(), Some(Board(board.clone())), String::new()),
        Err(error) => (entry.line(), None, reword(&explain(&error.clone().into()))),
    };
    let (boards, goal) = (file.entries().iter().map(entry).collect(), file.goal().transpose().map_err(bad_value)?);
    warn(py, file.notes())?;
    Ok((boards, goal.map(Goal::to_string)))
}

fn pose(boards: &[PyRef<'_, Board>], goal: &str) -> PyResult<(Vec<BoardEntry>, Goal)> {
    let goal = boards.first().map_or(Ok(Goal::default()), |board| read_goal(goal, board.0.size()))?;
    Ok((boards.iter().zip(1..).map(|(board, line)| BoardEntry::new(line, board.0.clone())).collect(), goal))
}

#[pyfunction]
pub fn pose_boards(boards: Vec<PyRef<'_, Board>>, goal: &str) -> PyResult<Problems> {
    pose(&boards, goal).map(|(entries, goal)| Problems(Posed::Tiles(entries, goal)))
}

#[pyfunction]
pub fn solve_boards<'py>(
    py: Python<'py>,
    settings: &Settings,
    boards: Vec<PyRef<'_, Board>>,
    goal: &str,
    optimal: bool,
    checkpoint: Option<PathBuf>,
) -> PyResult<Vec<Bound<'py, PyTuple>>> {
    let ((entries, goal), plan) = (pose(&boards, goal)?, Plan::new(&settings.plain.method).map_err(bad_value)?);
    if optimal && !plan.can_prove_optimal() {
        return Err(bad_value("optimal=True needs a method that is sure to prove its answer"));
    }
    let checkpoint = match (checkpoint, &boards[..]) {
        (Some(path), [board]) if plan.is_tuned(&board.0) => Some(open_checkpoint(&path, &board.0, &goal)?),
        (Some(_), _) => {
            return Err(bad_value(
                "checkpoint needs the tuned solver: algorithm auto or idastar, with no other search option",
            ));
        }
        (None, _) => None,
    };
    let reports = interruptibly(py, settings, move |plain| {
        let (mut request, mut reports) = (request(&plain, &goal), Vec::new());
        (request.optimal, request.checkpoint) = (optimal || checkpoint.is_some(), checkpoint);
        hstar_lab::tiles::solve(
            &entries,
            &plan,
            &request,
            &plain.solver(),
            |_| (),
            |_, report| {
                reports.push(report);
                ControlFlow::Continue(())
            },
        );
        Ok(reports)
    })?;
    check(py, &reports)?;
    reports.iter().map(|report| convert(py, report)).collect()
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
    interruptibly(py, settings, move |plain| {
        match scrambler.at_distance(moves, &plain.solver(), &plain.allowance.limits()) {
            Err(error @ Error::ScrambleStopped { .. }) => Err(PyTimeoutError::new_err(error.to_string())),
            board => board.map(Board).map_err(bad_tiles),
        }
    })
}

#[pyfunction]
pub fn audit_tiles(
    py: Python<'_>,
    settings: &Settings,
    size: &str,
    goal: &str,
    against: Vec<String>,
    sample: Option<usize>,
) -> PyResult<String> {
    let (size, goal) = size_and_goal(size, goal)?;
    interruptibly(py, settings, move |plain| {
        let report =
            hstar_lab::tiles::audit(size, &goal, &plain.audit(against, sample), &plain.solver()).map_err(bad_value)?;
        Ok(serde_json::json!(report).to_string())
    })
}

#[pyfunction]
pub fn build_tables(py: Python<'_>, settings: &Settings, size: &str, goal: &str) -> PyResult<()> {
    let (size, goal) = size_and_goal(size, goal)?;
    interruptibly(py, settings, move |plain| {
        plain.solver().build_tables(size, &goal, &plain.allowance.limits()).map_err(bad_tiles)
    })
}
