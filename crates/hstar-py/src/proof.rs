//! A proof whose tasks go to a cluster. They travel as text.

use std::path::PathBuf;

use hstar::search::Pause;
use hstar::tiles::{self, Goal, Task};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::convert::bad_value;
use crate::settings::Settings;
use crate::tiles::{Board, convert, open_checkpoint, read_goal};
use crate::wait::interruptibly;

#[pyclass(module = "hstar._native")]
pub struct Campaign {
    books: tiles::Campaign,
    board: tiles::Board,
    goal: Goal,
}

#[pymethods]
impl Campaign {
    #[new]
    fn new(board: &Board, goal: &str, checkpoint: Option<PathBuf>) -> PyResult<Self> {
        let (board, goal) = (board.0.clone(), read_goal(goal, board.0.size())?);
        let books = match checkpoint {
            Some(path) => tiles::Campaign::resume(open_checkpoint(&path, &board, &goal)?),
            None => tiles::Campaign::new(&board, &goal).map_err(bad_value)?,
        };
        Ok(Self { books, board, goal })
    }

    fn is_over(&self) -> bool {
        self.books.is_over()
    }

    fn next_task(&mut self, hands: usize) -> Option<(u64, String)> {
        self.books.next_task(hands).map(|task| (task.id(), task.to_string()))
    }

    fn wants(&self, id: u64) -> bool {
        self.books.wants(id)
    }

    fn accept(&mut self, task: &str) -> PyResult<()> {
        task.parse().map(|task| self.books.accept(task)).map_err(bad_value)
    }

    fn save(&self, py: Python<'_>) -> PyResult<()> {
        Ok(py.detach(|| self.books.save())?)
    }

    /// Unless it is over, the time limit is given as the reason.
    fn report<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        convert(py, &hstar_lab::tiles::report(&self.books.outcome(Pause::Time), &self.board, &self.goal))
    }
}

#[pyfunction]
pub fn perform(py: Python<'_>, settings: &Settings, task: &str) -> PyResult<String> {
    let mut task: Task = task.parse().map_err(bad_value)?;
    interruptibly(py, settings, move |plain| {
        plain.solver().perform(&mut task, &plain.allowance.limits());
        Ok(task.to_string())
    })
}
