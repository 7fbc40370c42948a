//! What the page asks of sliding tiles, beside the jobs.

use hstar::message::Notes;
use hstar::tiles::{Board, Error, Goal, Manhattan, Move, Scrambler, read_boards};
use serde::{Deserialize, Serialize};

use super::spec::{Reading, read_goal, read_size};
use super::{Problem, solver};
use crate::api::{Route, answer};
use crate::driver::Resources;
use crate::request::{Fault, blame};

pub const ACTIONS: &[Route] = &[
    ("tiles/exercise", |resources, body| answer(resources, body, crate::api::classroom::exercise::<super::Boards>)),
    ("page/tiles/read", |resources, body| answer(resources, body, read)),
    ("page/tiles/scramble", |resources, body| answer(resources, body, scramble)),
    ("page/tiles/distances", |resources, body| answer(resources, body, distances)),
];

/// A board and its goal, row by row.
#[derive(Serialize)]
struct Layout {
    width: usize,
    tiles: Vec<u16>,
    goal: String,
    /// `None` where any tile will do.
    goal_tiles: Vec<Option<u16>>,
    solvable: bool,
    notes: Vec<String>,
}

impl Layout {
    fn new(Reading { board, goal, notes }: Reading, resources: &Resources) -> Self {
        let goal_tiles = match &goal {
            Goal::Partial(goal) => goal.cells().to_vec(),
            _ => goal.board(board.size()).iter().flat_map(Board::tiles).copied().map(Some).collect(),
        };
        Self {
            width: board.size().width(),
            tiles: board.tiles().to_vec(),
            goal: goal.to_string(),
            goal_tiles,
            solvable: goal.is_reachable_from(&board) == Ok(true),
            notes: notes.worded(resources.wording),
        }
    }
}

/// For text that is pasted into the page, whose menus count only where the text leaves a thing open.
fn read(resources: &Resources, mut problem: Problem) -> Result<Layout, Fault> {
    let file = read_boards(&problem.board, None);
    let size = problem.size.as_deref().map(read_size).transpose()?;
    let fits = |size| matches!(file.only_board(), Err(Error::Read(error)) if error.possible_sizes().contains(&size));
    problem.size.take_if(|_| !size.is_some_and(fits));
    problem.goal.take_if(|_| file.goal().is_some());
    Ok(Layout::new(problem.read()?, resources))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Scramble {
    size: String,
    goal: Option<String>,
    /// The length of the shortest solution. Without it, any board but the goal is as likely as any other.
    moves: Option<usize>,
    #[serde(default)]
    seed: u64,
}

fn scramble(resources: &Resources, Scramble { size, goal, moves, seed }: Scramble) -> Result<Layout, Fault> {
    let size = read_size(&size)?;
    let goal = read_goal(goal.as_deref(), size)?.unwrap_or_default();
    let end = goal.example(size).map_err(blame("goal"))?;
    let mut scrambler = Scrambler::new(size, &Goal::Board(end.clone()), seed).map_err(blame("goal"))?;
    let board = match moves {
        Some(_) if matches!(goal, Goal::Partial(_)) => {
            return Err(Fault::new("a goal with ? takes any board, and none at a given distance").in_field("moves"));
        }
        Some(moves) => {
            scrambler.at_distance(moves, &solver(resources), &resources.internal_limits()).map_err(blame("moves"))?
        }
        // On the smallest boards, the goal itself would come up often.
        None => {
            std::iter::repeat_with(|| scrambler.random()).take(100).find(|board| !goal.is_met_by(board)).unwrap_or(end)
        }
    };
    Ok(Layout::new(Reading { board, goal, notes: Notes::default() }, resources))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Walk {
    problem: Problem,
    moves: String,
}

/// The Manhattan distance before the first move and after each.
#[derive(Serialize)]
struct Distances {
    distances: Vec<u32>,
}

fn distances(_: &Resources, Walk { problem, moves }: Walk) -> Result<Distances, Fault> {
    const MOST_MOVES: usize = 100_000;
    let Reading { mut board, goal, .. } = problem.read()?;
    let moves = Move::from_letters(&moves).filter(|moves| moves.len() <= MOST_MOVES);
    let moves = moves.ok_or_else(|| {
        Fault::new(format_args!("give at most {MOST_MOVES} of the letters U, D, L and R")).in_field("moves")
    })?;
    let manhattan = Manhattan::new(&goal.board(board.size()).map_err(blame("goal"))?);
    let mut distances = vec![manhattan.distance(&board)];
    for step in moves {
        board.apply(step).map_err(blame("moves"))?;
        distances.push(manhattan.distance(&board));
    }
    Ok(Distances { distances })
}
