//! The boards of a file, each by the solver that the plan calls for.

use std::ops::ControlFlow;

use hstar::search::Limits;
use hstar::tiles::{Board, BoardEntry, Goal, Metric, Move, Outcome, Solver, Strategy, count_runs};

use super::general::Heuristics;
use super::{Boards, Detail, Partial, cost_of_writing, explain, is_tuned, tuned};
use crate::ReportStatus;
use crate::driver::{Batch, Searcher};
use crate::request::{Algorithm, Fault};

pub(super) type Report = crate::Report<Detail>;

/// A report that lacks what follows from the solution, and the solution.
pub(super) type Answer = (Report, Option<Vec<Move>>);

impl Boards {
    /// By a general algorithm.
    pub(super) fn solve_alone(&self, entry: &BoardEntry, searcher: &Searcher<'_>) -> Report {
        let search = |board| self.search(board, entry.line(), &Heuristics::default(), searcher);
        self.completed(self.searchable(entry).map_or_else(|report| (*report, None), search), entry)
    }

    pub(super) fn solve_together(
        &self,
        entries: &[BoardEntry],
        batch: &Batch<'_>,
        deliver: &mut (dyn FnMut(Report) -> ControlFlow<()> + Send),
    ) -> ControlFlow<()> {
        let checked = Vec::from_iter(entries.iter().map(|entry| (entry, self.searchable(entry))));
        let boards =
            Vec::from_iter(checked.iter().filter_map(|(entry, board)| Some((entry.line(), *board.as_ref().ok()?))));
        let mut waiting = checked.into_iter();
        // Delivers the entries that need no search up to the next that does, and then that one with `answer`.
        let mut deliver_through = |answer: Option<Answer>| {
            for (entry, board) in &mut waiting {
                let Err(report) = board else {
                    return deliver(self.completed(answer.expect("every board has had its answer"), entry));
                };
                deliver(self.completed((*report, None), entry))?;
            }
            ControlFlow::Continue(())
        };
        let algorithm = batch.plan.method.algorithm;
        let may_never_end =
            |board: &Board| board.size().cells() > Solver::MAX_EASY_CELLS || algorithm == Algorithm::Anytime;
        let kind = |board: &Board| (may_never_end(board), is_tuned(batch.plan, board));
        for boards in boards.chunk_by(|a, b| kind(a.1) == kind(b.1)) {
            let (may_never_end, is_tuned) = kind(boards[0].1);
            let limits = self.limits_for(boards, may_never_end, &batch.limits);
            if is_tuned {
                self.solve_tuned(boards, self.strategy(algorithm), &limits, &mut |answer| {
                    deliver_through(Some(answer))
                })?;
            } else {
                let heuristics = Heuristics::default();
                let search = |searcher: &Searcher<'_>, at: usize| {
                    let (line, board) = boards[at];
                    self.only_if_proved(self.search(board, line, &heuristics, searcher), board)
                };
                batch.within(limits).each(0..boards.len(), search, |answer| deliver_through(Some(answer)))?;
            }
        }
        deliver_through(None)
    }

    fn wants_proof(&self) -> bool {
        self.optimal || self.checkpoint.is_some() || self.solution_options.given().is_some()
    }

    fn strategy(&self, algorithm: Algorithm) -> Strategy {
        match (algorithm == Algorithm::Auto, self.wants_proof()) {
            _ if self.solution_options.given().is_some() => Strategy::AllOptimal,
            _ if self.has_partial_goal() => Strategy::IdaStar,
            (true, true) => Strategy::Optimal,
            (true, false) => Strategy::Anytime,
            (false, _) => Strategy::IdaStar,
        }
    }

    /// With the default time where it applies, and with time left to write the solution.
    fn limits_for(&self, boards: &[(usize, &Board)], may_never_end: bool, limits: &Limits) -> Limits {
        let time = limits.time_limit().or(self.default_time.filter(|_| may_never_end && !self.wants_proof()));
        let writing =
            boards.iter().map(|(_, board)| cost_of_writing(self.notation, board.size()).0).max().unwrap_or_default();
        time.into_iter().fold(limits.clone(), |limits, time| limits.time(time - writing.min(time / 3)))
    }

    fn solve_tuned(
        &self,
        boards: &[(usize, &Board)],
        strategy: Strategy,
        limits: &Limits,
        deliver: &mut (dyn FnMut(Answer) -> ControlFlow<()> + Send),
    ) -> ControlFlow<()> {
        let answer = |at: usize, outcome: &Outcome| {
            let (line, board) = boards[at];
            let (mut report, moves) = tuned::answer(outcome, board, strategy, self.metric(), line);
            report.heuristic.take_if(|_| self.has_partial_goal() && outcome.patterns().is_empty());
            if let Some(solutions) = outcome.solutions() {
                self.solution_options.fill(&mut report.detail, solutions, board, self.notation.unwrap_or_default());
            }
            (report, moves)
        };
        if let Some(checkpoint) = self.checkpoint.clone() {
            return deliver(answer(0, &self.solver.resume(checkpoint, strategy, limits)));
        }
        let copies = Vec::from_iter(boards.iter().map(|(_, board)| Board::clone(board)));
        let mut flow = ControlFlow::Continue(());
        self.solver.solve_all_in(self.metric(), &copies, &self.goal, strategy, limits, |at, outcome| {
            flow = deliver(answer(at, &outcome.expect("the goal fits")));
            flow
        });
        flow
    }

    /// Anytime search may be stopped with a solution in hand.
    fn only_if_proved(&self, (mut report, moves): Answer, board: &Board) -> Answer {
        let is_unproved = |moves: &&Vec<Move>| self.optimal && report.lower_bound != Some(moves.len() as f64);
        let Some(unproved) = moves.as_ref().filter(is_unproved) else { return (report, moves) };
        report.end(ReportStatus::Limit, "a limit was reached before the proof");
        report.detail.partial = self.goal.board(board.size()).ok().map(|goal| Partial::new(unproved, goal.to_string()));
        (report, None)
    }

    /// The report for the outcome of a [`Campaign`](hstar::tiles::Campaign) on the first board.
    pub fn report_of(&self, outcome: &Outcome) -> Report {
        let entry = &self.entries[0];
        let answer = |board| tuned::answer(outcome, board, Strategy::Optimal, self.metric(), entry.line());
        self.completed(self.searchable(entry).map_or_else(|report| (*report, None), answer), entry)
    }

    /// The entry's board, or the report that says why it needs no search.
    fn searchable<'a>(&self, entry: &'a BoardEntry) -> Result<&'a Board, Box<Report>> {
        let ended = |status: ReportStatus, cause: Fault| {
            let mut report = Report::new(entry.line());
            report.algorithm = (status == ReportStatus::Unsolvable).then(|| "parity".to_owned());
            report.end(status, cause);
            Box::new(report)
        };
        let board = entry.board().map_err(|error| ended(ReportStatus::Invalid, explain(&error.clone().into())))?;
        let misfit = |error| ended(ReportStatus::Invalid, Fault::new(error).at(entry.line()));
        if self.goal.is_reachable_from(board).map_err(misfit)? {
            Ok(board)
        } else {
            Err(ended(ReportStatus::Unsolvable, why_unsolvable(board, &self.goal)))
        }
    }

    fn completed(&self, (mut report, moves): Answer, entry: &BoardEntry) -> Report {
        let board = entry.board().ok();
        let moves = moves.as_deref();
        let written = |moves: &[Move]| self.notation?.write(board?, moves).ok();
        if let Some(partial) = report.detail.partial.as_mut().filter(|_| self.notation.is_some()) {
            partial.written = Move::from_letters(&partial.moves).and_then(|moves| written(&moves));
        }
        let was_searched = report.status != ReportStatus::Invalid || report.algorithm.is_some();
        report.detail = Detail {
            moves: moves.map(Move::spell),
            straight_runs: moves.map(count_runs),
            metric: (self.metric() != Metric::Single).then(|| self.metric().name()),
            written: moves.and_then(written),
            board: board.filter(|_| was_searched).map(Board::to_string),
            goal: self.goal.to_string(),
            ..report.detail
        };
        report.steps = moves.map(<[_]>::len);
        report.cost = moves.map(|moves| self.metric().cost(moves) as f64);
        report.optimal = report.cost.is_some() && report.cost == report.lower_bound;
        report
    }
}

fn why_unsolvable(board: &Board, goal: &Goal) -> Fault {
    let is_reachable = |goal: &&Goal| goal.board(board.size()).is_ok_and(|goal| board.can_reach(&goal));
    let others = Vec::from_iter(Goal::USUAL.iter().filter(is_reachable));
    let more = if others.is_empty() { "; nor can it reach any other usual goal" } else { "" };
    let cause =
        format!("by parity, the board cannot reach the goal {goal}, as happens when two tiles are swapped{more}");
    Fault::new(cause).suggest_values("goal", others, "it is solvable with {}")
}
