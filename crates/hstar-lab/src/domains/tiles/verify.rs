use hstar::message::Wording;
use hstar::tiles::{Board, Ending, Error, Goal, Metric, Move, Notation, Replay, appraise_in, count_runs, verify_as};
use serde::Serialize;

use crate::request::Fault;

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
    /// What costs and bounds are counted in, unless that is single steps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metric: Option<&'static str>,
    /// The number of moves.
    pub cost: Option<usize>,
    /// The number of straight runs.
    pub straight_runs: Option<usize>,
    /// The letters U, D, L and R, for where the blank goes.
    pub moves: Option<String>,
    /// The board as it was read.
    pub board: String,
    /// The goal's name, or the goal itself.
    pub goal: String,
    /// Whether no solution is shorter. `None` if that is not known, or if the moves are no solution.
    pub optimal: Option<bool>,
    /// If they are a solution: none has fewer moves than this.
    pub lower_bound: Option<usize>,
    /// The length of a shorter solution, if one was found. It is proved the least if it equals `lower_bound`.
    pub shorter_cost: Option<usize>,
    /// That solution, written as `moves` is.
    pub shorter_moves: Option<String>,
}

/// Replays `moves` in `notation`, or else in any, and tells whether they are fewest where that is quick to prove.
pub fn verify(
    board: &Board,
    goal: &Goal,
    moves: &str,
    notation: Option<Notation>,
    metric: Metric,
    wording: &dyn Wording,
) -> Result<Verification, Error> {
    let any_reading = || hstar::tiles::verify(board, goal, moves);
    let verdict = notation.map_or_else(any_reading, |notation| verify_as(board, goal, moves, notation))?;
    let solution = verdict.solution();
    let appraisal = solution.map(|replay| appraise_in(metric, board, goal, replay.moves())).transpose()?;
    let shorter = appraisal.as_ref().and_then(|appraisal| appraisal.shorter());
    let why_not = || {
        let other_fit = notation.and_then(|_| Some(any_reading().ok()?.solution()?.notation()));
        let readings = Vec::from_iter(verdict.replays().iter().map(|replay| what_happens(replay).worded(wording)));
        let cause = Fault::new(readings.join("; "));
        cause
            .suggest_values("notation", other_fit.map(|other| other.name()), "they are a solution with {}")
            .worded(wording)
    };
    Ok(Verification {
        valid: solution.is_some(),
        reason: solution.is_none().then(why_not),
        notation: solution.map(|replay| replay.notation().name()),
        meaning: solution.map(|replay| replay.notation().meaning()),
        metric: (metric != Metric::Single).then(|| metric.name()),
        cost: solution.map(|replay| metric.cost(replay.moves())),
        straight_runs: solution.map(|replay| count_runs(replay.moves())),
        moves: solution.map(|replay| replay.moves().iter().map(|step| step.letter()).collect()),
        board: board.to_string(),
        goal: goal.to_string(),
        optimal: appraisal.as_ref().and_then(|appraisal| appraisal.is_optimal()),
        lower_bound: appraisal.as_ref().map(|appraisal| appraisal.lower_bound()),
        shorter_cost: shorter.map(|moves| metric.cost(moves)),
        shorter_moves: shorter.map(Move::spell),
    })
}

fn what_happens(replay: &Replay) -> Fault {
    const MOST_CELLS_TO_PRINT: usize = 100;
    let next = replay.moves().len() + 1;
    let end = replay.board();
    let other_goal = Goal::USUAL.iter().find(|goal| goal.board(end.size()).as_ref() == Ok(end));
    let ending = match (replay.ending(), other_goal) {
        (Ending::OffTheBoard, _) if end.size().cells() <= MOST_CELLS_TO_PRINT => {
            format!("move {next} leaves the board, which is then {end}")
        }
        (Ending::OffTheBoard, _) => format!("move {next} leaves the board"),
        (Ending::NotBesideBlank(tile), _) => format!("at move {next}, tile {tile} is not beside the blank"),
        (_, Some(_)) => "they end at another goal".to_owned(),
        _ if end.size().cells() <= MOST_CELLS_TO_PRINT => format!("they end at {end}"),
        _ => "they end away from the goal".to_owned(),
    };
    let other_goal = other_goal.filter(|_| !matches!(replay.ending(), Ending::OffTheBoard | Ending::NotBesideBlank(_)));
    Fault::new(format!("read as {}, {ending}", replay.notation().meaning())).suggest_values(
        "goal",
        other_goal,
        "that is {}",
    )
}
