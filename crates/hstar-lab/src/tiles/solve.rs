use std::ops::ControlFlow;
use std::time::Duration;

use hstar::search::{Limits, Status};
use hstar::tiles::{Board, BoardEntry, Error, Goal, Notation, Outcome, Solver, count_runs};

use super::explain_read;
use crate::report::{Report, pause_reason};

/// What to do with each board.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// The arrangement to reach.
    pub goal: Goal,
    /// For each board.
    pub limits: Limits,
    /// Replaces the time limit for boards of more than 16 cells, whose search may otherwise never end.
    pub time_for_big_boards: Option<Duration>,
    /// A notation for [`Report::written`].
    pub notation: Option<Notation>,
}

/// Solves the boards of a file, and passes each entry to `deliver` with its report, in order, the bad ones included.
pub fn solve(
    entries: &[BoardEntry],
    request: &Request,
    solver: &Solver,
    mut deliver: impl FnMut(&BoardEntry, Report) -> ControlFlow<()> + Send,
) {
    let boards: Vec<Board> = entries.iter().filter_map(|entry| entry.board().ok().cloned()).collect();
    let (mut entries, goal) = (entries.iter(), request.goal.to_string());
    // Delivers the bad entries up to the next board, and then that board with `outcome`.
    let mut deliver_through = |outcome: Option<Result<Outcome, Error>>| {
        for entry in &mut entries {
            let invalid = |reason: String| Report::invalid(entry.line(), goal.clone(), reason);
            match (entry.board(), &outcome) {
                (Err(error), _) => deliver(entry, invalid(explain_read(error)))?,
                (Ok(_), Some(Err(error))) => return deliver(entry, invalid(format!("line {}: {error}", entry.line()))),
                (Ok(board), Some(Ok(outcome))) => {
                    let blank = Report::new(outcome.status().into(), entry.line(), goal.clone());
                    return deliver(entry, filled(blank, board, outcome, request));
                }
                (Ok(_), None) => unreachable!("every board has had its outcome"),
            }
        }
        ControlFlow::Continue(())
    };
    let is_big = |board: &Board| board.size().cells() > Solver::MAX_CELLS_WITH_TABLES;
    for boards in boards.chunk_by(|a, b| is_big(a) == is_big(b)) {
        let own_time = request.time_for_big_boards.filter(|_| is_big(&boards[0]));
        let limits = own_time.into_iter().fold(request.limits.clone(), Limits::time);
        let mut flow = ControlFlow::Continue(());
        solver.solve_all(boards, &request.goal, &limits, |_, outcome| {
            flow = deliver_through(Some(outcome));
            flow
        });
        if flow.is_break() {
            return;
        }
    }
    let _nothing_follows = deliver_through(None);
}

fn filled(blank: Report, board: &Board, outcome: &Outcome, request: &Request) -> Report {
    let written = |notation: Notation| notation.write(board, outcome.moves()?).ok();
    let sizes: Vec<String> = outcome.patterns().iter().map(usize::to_string).collect();
    let has_searched = outcome.status() != Status::Unsolvable;
    Report {
        reason: match outcome.status() {
            Status::Solved => None,
            Status::Unsolvable => Some(why_unsolvable(board, &request.goal)),
            Status::Paused(pause) => Some(pause_reason(pause).to_owned()),
            _ => Some("no solution lies within the cost limit".to_owned()),
        },
        cost: outcome.moves().map(|moves| moves.len() as u64),
        optimal: outcome.moves().is_some(),
        lower_bound: outcome.lower_bound().map(u64::from),
        moves: outcome.moves().map(|moves| moves.iter().map(|step| step.letter()).collect()),
        runs: outcome.moves().map(count_runs),
        written: request.notation.and_then(written),
        expanded: outcome.stats().expanded,
        generated: outcome.stats().generated,
        seconds: outcome.elapsed().unwrap_or_default().as_secs_f64(),
        algorithm: Some(if has_searched { "idastar" } else { "parity" }.to_owned()),
        heuristic: has_searched
            .then(|| if sizes.is_empty() { "manhattan".to_owned() } else { format!("pdb {}", sizes.join("-")) }),
        board: Some(board.to_string()),
        ..blank
    }
}

fn why_unsolvable(board: &Board, goal: &Goal) -> String {
    let is_reachable = |goal: &&Goal| goal.board(board.size()).is_ok_and(|goal| board.can_reach(&goal));
    let others: Vec<String> = Goal::USUAL.iter().filter(is_reachable).map(|goal| format!("--goal {goal}")).collect();
    let advice = match others[..] {
        [] => "nor can it reach any other usual goal".to_owned(),
        _ => format!("it is solvable with {}", others.join(" or ")),
    };
    format!("by parity, the board cannot reach the goal {goal}; {advice}")
}
