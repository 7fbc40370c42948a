use hstar::tiles::{Board, BoardEntry, Error, Goal, Manhattan, Move, Scrambler, Size, Solver, read_boards};
use hstar_lab::tiles::{Boards, Plan, Request};
use hstar_lab::{Allowance, Domain, Method, MethodError, audit};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Subject, keep};
use crate::api::{Fault, Job};

/// The tiles of a wider board would be too small to read.
const MOST_SIDE: usize = 16;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Problem {
    /// In any form that a file may have.
    board: String,
    /// By default the one that the text states, or else blank-last.
    goal: Option<String>,
    size: Option<String>,
}

struct Reading {
    board: Board,
    goal: Goal,
    end: Board,
    notes: Vec<String>,
}

fn read_size(text: &str) -> Result<Size, Fault> {
    text.parse().map_err(Fault::at("size")).and_then(|size| checked(size, "size"))
}

fn checked(size: Size, field: &str) -> Result<Size, Fault> {
    if size.width().max(size.height()) > MOST_SIDE {
        let reason = format!(
            "the playground takes boards up to {MOST_SIDE}x{MOST_SIDE}, and this is {size}; `hstar tiles solve` takes larger ones"
        );
        return Err(Fault::new(field, reason));
    }
    Ok(size)
}

fn read_goal(text: Option<&str>, size: Size) -> Result<Option<Goal>, Fault> {
    text.map(|text| Goal::parse(text, Some(size))).transpose().map_err(Fault::at("goal"))
}

impl Problem {
    fn read(&self) -> Result<Reading, Fault> {
        let file = read_boards(&self.board, self.size.as_deref().map(read_size).transpose()?);
        let board = file.only_board().map_err(Fault::at("board"))?;
        let size = checked(board.size(), "board")?;
        let stated = || file.goal().transpose().map(|goal| goal.cloned().unwrap_or_default());
        let goal = read_goal(self.goal.as_deref(), size)?.map_or_else(stated, Ok).map_err(Fault::at("board"))?;
        let placed = file.entries()[0].blank_was_placed().then(|| format!("no blank is written; read as {board}"));
        let notes = file.notes().iter().cloned().chain(placed).collect();
        Ok(Reading { end: goal.board(size).map_err(Fault::at("goal"))?, board, goal, notes })
    }

    pub fn load(self, job: &Job, allowance: &Allowance) -> Result<Puzzle, Fault> {
        let (Reading { board, goal, notes, .. }, mut request) = (self.read()?, Request::default());
        (request.goal, request.allowance) = (goal, allowance.clone());
        (request.threads, request.memory) = (job.resources.threads, Some(job.resources.memory));
        Ok(Puzzle {
            size: board.size(),
            entries: vec![BoardEntry::new(1, board)],
            request,
            solver: job.solver(),
            notes,
        })
    }
}

pub struct Puzzle {
    size: Size,
    entries: Vec<BoardEntry>,
    request: Request,
    solver: Solver,
    notes: Vec<String>,
}

impl Subject for Puzzle {
    fn domain(&self) -> Box<dyn Domain + '_> {
        Box::new(Boards::new(&self.entries, &self.request, &self.solver))
    }

    fn solve(&mut self, method: &Method) -> Result<Value, Fault> {
        let (mut answer, plan) = (Value::Null, Plan::new(method)?);
        hstar_lab::tiles::solve(
            &self.entries,
            &plan,
            &self.request,
            &self.solver,
            |_| (),
            |_, report| keep(&mut answer, report, &self.notes),
        );
        Ok(answer)
    }

    fn audit(&self, request: &audit::Request) -> Result<audit::Report, MethodError> {
        hstar_lab::tiles::audit(self.size, &self.request.goal, request, &self.solver)
    }

    fn randomise(&mut self) {
        if let Ok(boards) = Boards::scrambles(self.size, &self.request.goal, 2, &self.solver) {
            self.entries = boards;
        }
    }

    fn most_nodes(&self) -> usize {
        (1_000_000 / self.size.cells()).min(60_000)
    }
}

/// A board and its goal, row by row.
#[derive(Serialize)]
pub struct Layout {
    width: usize,
    tiles: Vec<u16>,
    goal: String,
    goal_tiles: Vec<u16>,
    solvable: bool,
    notes: Vec<String>,
}

impl From<Reading> for Layout {
    fn from(Reading { board, goal, end, notes }: Reading) -> Self {
        let (tiles, goal_tiles) = (board.tiles().to_vec(), end.tiles().to_vec());
        Self {
            width: board.size().width(),
            tiles,
            goal: goal.to_string(),
            goal_tiles,
            solvable: board.can_reach(&end),
            notes,
        }
    }
}

/// For text that is pasted into the page, whose menus count only where the text leaves a thing open.
pub fn read(_: &Job, mut problem: Problem) -> Result<Layout, Fault> {
    let (file, size) = (read_boards(&problem.board, None), problem.size.as_deref().map(read_size).transpose()?);
    let fits = |size| matches!(file.only_board(), Err(Error::Read(error)) if error.possible_sizes().contains(&size));
    problem.size.take_if(|_| !size.is_some_and(fits));
    problem.goal.take_if(|_| file.goal().is_some());
    problem.read().map(Layout::from)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scramble {
    size: String,
    goal: Option<String>,
    /// The length of the shortest solution. Without it, any board is as likely as any other.
    moves: Option<usize>,
    #[serde(default)]
    seed: u64,
}

pub fn scramble(job: &Job, Scramble { size, goal, moves, seed }: Scramble) -> Result<Layout, Fault> {
    let size = read_size(&size)?;
    let goal = read_goal(goal.as_deref(), size)?.unwrap_or_default();
    let (end, mut scrambler) =
        (goal.board(size).map_err(Fault::at("goal"))?, Scrambler::new(size, &goal, seed).map_err(Fault::at("goal"))?);
    let board = match moves {
        Some(moves) => scrambler.at_distance(moves, &job.solver(), &job.limits()).map_err(Fault::at("moves"))?,
        None => scrambler.random(),
    };
    Ok(Reading { board, goal, end, notes: Vec::new() }.into())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Walk {
    problem: Problem,
    moves: String,
}

/// The Manhattan distance before the first move and after each.
#[derive(Serialize)]
pub struct Distances {
    distances: Vec<u32>,
}

pub fn distances(_: &Job, Walk { problem, moves }: Walk) -> Result<Distances, Fault> {
    const MOST_MOVES: usize = 100_000;
    let Reading { mut board, end, .. } = problem.read()?;
    let moves = Move::from_letters(&moves).filter(|moves| moves.len() <= MOST_MOVES);
    let moves = moves
        .ok_or_else(|| Fault::new("moves", format_args!("give at most {MOST_MOVES} of the letters U, D, L and R")))?;
    let manhattan = Manhattan::new(&end);
    let mut distances = vec![manhattan.distance(&board)];
    for step in moves {
        board.apply(step).map_err(Fault::at("moves"))?;
        distances.push(manhattan.distance(&board));
    }
    Ok(Distances { distances })
}
