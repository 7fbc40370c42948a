use hstar::tiles::{Board, Ending, Error, Goal, Replay, count_runs};
use serde::Serialize;

/// Whether some written moves solve a board. Serialised, it is the output of `tiles verify --json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// Whether they do.
    pub valid: bool,
    /// If not, what happens under each reading.
    pub reason: Option<String>,
    /// The name of the reading that fits: `blank`, `tile` or `numbers`.
    pub notation: Option<&'static str>,
    /// What the symbols stand for under that reading.
    #[serde(skip)]
    pub meaning: Option<&'static str>,
    /// The number of single moves.
    pub cost: Option<usize>,
    /// The number of straight runs.
    pub straight_runs: Option<usize>,
    /// The letters U, D, L and R, for where the blank goes.
    pub moves: Option<String>,
    /// The board as it was read.
    pub board: String,
    /// The goal's name, or the goal itself.
    pub goal: String,
}

/// Replays `moves`, in any notation.
pub fn verify(board: &Board, goal: &Goal, moves: &str) -> Result<Verification, Error> {
    let verdict = hstar::tiles::verify(board, goal, moves)?;
    let solution = verdict.solution();
    Ok(Verification {
        valid: solution.is_some(),
        reason: solution.is_none().then(|| Vec::from_iter(verdict.replays().iter().map(what_happens)).join("; ")),
        notation: solution.map(|replay| replay.notation().name()),
        meaning: solution.map(|replay| replay.notation().meaning()),
        cost: solution.map(|replay| replay.moves().len()),
        straight_runs: solution.map(|replay| count_runs(replay.moves())),
        moves: solution.map(|replay| replay.moves().iter().map(|step| step.letter()).collect()),
        board: board.to_string(),
        goal: goal.to_string(),
    })
}

fn what_happens(replay: &Replay) -> String {
    const MOST_CELLS_TO_PRINT: usize = 100;
    let (next, end) = (replay.moves().len() + 1, replay.board());
    let other_goal = Goal::USUAL.iter().find(|goal| goal.board(end.size()).as_ref() == Ok(end));
    let ending = match (replay.ending(), other_goal) {
        (Ending::OffTheBoard, _) => format!("move {next} leaves the board"),
        (Ending::NotBesideBlank(tile), _) => format!("at move {next}, tile {tile} is not beside the blank"),
        (_, Some(goal)) => format!("they end at another goal (--goal {goal})"),
        _ if end.size().cells() <= MOST_CELLS_TO_PRINT => format!("they end at {end}"),
        _ => "they end away from the goal".to_owned(),
    };
    format!("read as {}, {ending}", replay.notation().meaning())
}
