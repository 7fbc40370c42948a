//! The boards of a file, each by the solver that the plan calls for.

use std::ops::ControlFlow;

use hstar::tiles::{Board, BoardEntry, Goal, Move, Outcome, Puzzle, Solver, Strategy, count_runs};

use super::general::General;
use super::{Detail, Partial, Plan, Request, explain_read, tuned};
use crate::{Algorithm, Allowance, ReportStatus, batch};

pub(super) type Report = crate::Report<Detail>;

/// A report that lacks what follows from the solution, and the solution.
pub(super) type Answer = (Report, Option<Vec<Move>>);

/// Solves the boards of a file, and passes each entry to `deliver` with its report, in order, the bad ones included.
///
/// `progress` is told now and then how many expansions a general algorithm has made for the board at hand.
pub fn solve(
    entries: &[BoardEntry],
    plan: &Plan,
    request: &Request,
    solver: &Solver,
    progress: impl Fn(u64) + Sync,
    mut deliver: impl FnMut(&BoardEntry, Report) -> ControlFlow<()> + Send,
) {
    let goal = request.goal.to_string();
    let blank =
        |line: usize| Report { detail: Detail { goal: goal.clone(), ..Detail::default() }, ..Report::new(line) };
    let refusals = Vec::from_iter(entries.iter().map(|entry| Refusal::of(entry, &request.goal)));
    let searched = entries.iter().zip(&refusals).filter(|(_, refusal)| refusal.is_none());
    let boards = Vec::from_iter(searched.filter_map(|(entry, _)| Some((entry.line(), entry.board().ok()?))));

    let mut entries = entries.iter().zip(&refusals);
    // Delivers the entries that need no search up to the next that does, and then that one with `answer`.
    let mut deliver_through = |answer: Option<Answer>| {
        for (entry, refusal) in &mut entries {
            let Some(refusal) = refusal else {
                let answer = answer.expect("every board has had its answer");
                return deliver(entry, completed(answer, entry, request));
            };
            deliver(entry, refusal.report(entry, &request.goal, blank(entry.line())))?;
        }
        ControlFlow::Continue(())
    };
    let may_never_end =
        |board: &Board| board.size().cells() > Solver::MAX_EASY_CELLS || plan.method.algorithm == Algorithm::Anytime;
    for boards in
        boards.chunk_by(|a, b| (may_never_end(a.1), plan.is_tuned(a.1)) == (may_never_end(b.1), plan.is_tuned(b.1)))
    {
        let time =
            request.allowance.time.or(request.default_time.filter(|_| !request.optimal && may_never_end(boards[0].1)));
        let writing = boards.iter().map(|board| request.writing(board.1.size()).0).max().unwrap_or_default();
        let time = time.map(|time| time - writing.min(time / 3));
        let allowance = Allowance { time, ..request.allowance.clone() };
        let (is_tuned, strategy) = (plan.is_tuned(boards[0].1), plan.strategy(request));
        let answer = |position: usize, outcome: &Outcome| {
            let (line, board) = boards[position];
            Some(tuned::answer(outcome, board, strategy, blank(line)))
        };
        let flow = if let Some(checkpoint) = request.checkpoint.clone().filter(|_| is_tuned) {
            deliver_through(answer(0, &solver.resume(checkpoint, strategy, &allowance.limits())))
        } else if is_tuned {
            let (copies, mut flow) =
                (Vec::from_iter(boards.iter().map(|board| board.1.clone())), ControlFlow::Continue(()));
            solver.solve_all(&copies, &request.goal, strategy, &allowance.limits(), |position, outcome| {
                flow = deliver_through(answer(position, &outcome.expect("the goal fits")));
                flow
            });
            flow
        } else {
            let threads = request.threads.clamp(1, boards.len());
            let memory = request.memory.unwrap_or(u64::MAX) / threads as u64;
            let general = General { plan, solver, allowance, memory, progress: &progress, guides: Default::default() };
            let work = |&(line, board): &(usize, &Board)| {
                let puzzle = Puzzle::new(board, &request.goal).expect("the goal fits");
                let end = puzzle.goal().to_string();
                let answer = general.solve(board, puzzle, None, blank(line));
                if request.optimal { only_if_proved(answer, end) } else { answer }
            };
            batch::in_order(threads, boards, work, |answer| deliver_through(Some(answer)))
        };
        if flow.is_break() {
            return;
        }
    }
    let _nothing_follows = deliver_through(None);
}

/// Anytime search may be stopped with a solution in hand.
fn only_if_proved((mut report, moves): Answer, board: String) -> Answer {
    let Some(unproved) = moves.as_ref().filter(|moves| report.lower_bound != Some(moves.len() as f64)) else {
        return (report, moves);
    };
    report.end(ReportStatus::Limit, "a limit was reached before the proof");
    report.detail.partial = Some(Partial::new(unproved, board));
    (report, None)
}

/// The report for the outcome of a [`Campaign`](hstar::tiles::Campaign) on `board`.
pub fn report(outcome: &Outcome, board: &Board, goal: &Goal) -> Report {
    let (entry, request) = (BoardEntry::new(1, board.clone()), Request { goal: goal.clone(), ..Request::default() });
    let blank = Report { detail: Detail { goal: goal.to_string(), ..Detail::default() }, ..Report::new(1) };
    match Refusal::of(&entry, goal) {
        Some(refusal) => refusal.report(&entry, goal, blank),
        None => completed(tuned::answer(outcome, board, Strategy::Optimal, blank), &entry, &request),
    }
}

/// Why an entry needs no search.
enum Refusal {
    Invalid(String),
    Unsolvable,
}

impl Refusal {
    fn of(entry: &BoardEntry, goal: &Goal) -> Option<Self> {
        match entry.board().map(|board| goal.board(board.size()).map(|goal| board.can_reach(&goal))) {
            Err(error) => Some(Self::Invalid(explain_read(error))),
            Ok(Err(error)) => Some(Self::Invalid(format!("line {}: {error}", entry.line()))),
            Ok(Ok(can_reach)) => (!can_reach).then_some(Self::Unsolvable),
        }
    }

    fn report(&self, entry: &BoardEntry, goal: &Goal, blank: Report) -> Report {
        match self {
            Self::Invalid(reason) => Report { status: ReportStatus::Invalid, reason: Some(reason.clone()), ..blank },
            Self::Unsolvable => Report {
                status: ReportStatus::Unsolvable,
                reason: entry.board().ok().map(|board| why_unsolvable(board, goal)),
                algorithm: Some("parity".to_owned()),
                detail: Detail { board: entry.board().ok().map(Board::to_string), ..blank.detail },
                ..blank
            },
        }
    }
}

pub(super) fn completed((mut report, moves): Answer, entry: &BoardEntry, request: &Request) -> Report {
    let (board, moves) = (entry.board().ok(), moves.as_deref());
    let cost = moves.map(|moves| moves.len() as f64);
    if let Some((partial, notation)) = report.detail.partial.as_mut().zip(request.notation) {
        partial.written = Move::from_letters(&partial.moves).and_then(|moves| notation.write(board?, &moves).ok());
    }
    let detail = Detail {
        moves: moves.map(Move::spell),
        straight_runs: moves.map(count_runs),
        written: request.notation.and_then(|notation| notation.write(board?, moves?).ok()),
        board: board.map(Board::to_string),
        ..report.detail
    };
    Report {
        cost,
        optimal: cost.is_some() && cost == report.lower_bound,
        steps: moves.map(<[_]>::len),
        detail,
        ..report
    }
}

fn why_unsolvable(board: &Board, goal: &Goal) -> String {
    let is_reachable = |goal: &&Goal| goal.board(board.size()).is_ok_and(|goal| board.can_reach(&goal));
    let others: Vec<String> = Goal::USUAL.iter().filter(is_reachable).map(|goal| format!("--goal {goal}")).collect();
    let advice = match others[..] {
        [] => "nor can it reach any other usual goal".to_owned(),
        _ => format!("it is solvable with {}", others.join(" or ")),
    };
    format!("by parity, the board cannot reach the goal {goal}, as happens when two tiles are swapped; {advice}")
}
