//! One board, by one of the general algorithms.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use hstar::search::{self, Guarantee, InPlaceIdaStar, Pause, Recompute, Search, Solution, Status};
use hstar::tiles::{Board, Error, HeuristicKind, Layout, Manhattan, Move, Puzzle, Size, Solver, TileHeuristic};

use super::solve::{Answer, Report};
use super::{Partial, Plan};
use crate::run::{self, AnyRun, Watch, Watching};
use crate::{Algorithm, Allowance, ReportStatus};

type Guide<'a> = crate::guidance::Guide<'a, TileHeuristic>;

/// What the boards of a batch share.
pub struct General<'a> {
    pub plan: &'a Plan,
    pub solver: &'a Solver,
    pub allowance: Allowance,
    /// For each search.
    pub memory: u64,
    pub progress: &'a (dyn Fn(u64) + Sync),
    pub guides: Mutex<HashMap<Size, Arc<Guide<'a>>>>,
}

impl<'a> General<'a> {
    /// `blank` is the report to fill in. The board must be able to reach the goal.
    pub fn solve(&self, board: &Board, puzzle: Puzzle, watch: Watch<'_, Board, Move>, mut blank: Report) -> Answer {
        let (start, method) = (Instant::now(), &self.plan.method);
        blank.name_method(method, &self.plan.guidance);
        blank.lower_bound = Some(Manhattan::new(puzzle.goal()).distance(board).into());
        let guides = match self.guides(board, puzzle.goal()) {
            Ok(guides) => guides,
            Err(error) => {
                let pause = if let Error::TablesStopped(pause) = error { pause } else { Pause::Memory };
                let reason = Some(format!("{pause} while the heuristic's tables were built"));
                return (Report { status: ReportStatus::Limit, reason, ..blank }, None);
            }
        };
        let (puzzle, allowance) = (puzzle.with_cost(), self.allowance.less(start.elapsed(), 0));
        let answer = match puzzle.packed().filter(|_| watch.is_none()) {
            Some(packed) => self.search(&packed, &guides, &allowance, None, blank.clone()),
            None => self.search(&puzzle, &guides, &allowance, watch, blank.clone()),
        };
        answer.unwrap_or_else(|error| {
            blank.end(ReportStatus::Invalid, format!("line {}: {}", blank.line, run::explain(&error)));
            (blank, None)
        })
    }

    /// Toward the goal, and for a bidirectional search back toward the board.
    fn guides(&self, board: &Board, goal: &Board) -> Result<[Arc<Guide<'a>>; 2], Error> {
        let term = |term: usize, goal: &Board| {
            TileHeuristic::with_solver(HeuristicKind::ALL[term], goal, self.solver, &self.allowance.limits())
        };
        let make = |goal: &Board| self.plan.guidance.guide(|name| term(name, goal)).map(Arc::new);
        let mut guides = self.guides.lock().unwrap_or_else(PoisonError::into_inner);
        let forward = guides.get(&goal.size()).cloned().map_or_else(|| make(goal), Ok)?;
        guides.insert(goal.size(), Arc::clone(&forward));
        drop(guides);
        let backward =
            if self.plan.method.algorithm == Algorithm::Bidirectional { make(board)? } else { Arc::clone(&forward) };
        Ok([forward, backward])
    }

    fn start<'b, S: Layout>(
        &self,
        puzzle: &'b Puzzle<S, f64>,
        [forward, backward]: &'b [Arc<Guide<'b>>; 2],
        watch: Watch<'b, S, Move>,
    ) -> Result<AnyRun<'b, S, Move>, search::Error> {
        let method = &self.plan.method;
        if method.algorithm != Algorithm::IdaStar || method.duplicates.is_some() {
            let search = Search::new(puzzle).heuristic(&**forward).observer(Watching(watch));
            return run::start(method, search, &**backward, |state, g, h| forward.score(state, g, h));
        }
        let in_place = method.depth_limit.into_iter().fold(InPlaceIdaStar::new(), InPlaceIdaStar::depth_limit);
        Ok(match self.plan.kind() {
            Some(HeuristicKind::Manhattan) if watch.is_none() => {
                Box::new(Search::new(puzzle).heuristic(Manhattan::new(puzzle.goal())).start(in_place)?)
            }
            _ => Box::new(
                Search::new(puzzle).heuristic(Recompute::new(&**forward)).observer(Watching(watch)).start(in_place)?,
            ),
        })
    }

    fn search<S: Layout>(
        &self,
        puzzle: &Puzzle<S, f64>,
        guides: &[Arc<Guide<'a>>; 2],
        allowance: &Allowance,
        watch: Watch<'_, S, Move>,
        blank: Report,
    ) -> Result<Answer, search::Error> {
        let (start, mut run) = (Instant::now(), self.start(puzzle, guides, watch)?);
        let bytes: u64 = guides[0].terms.iter().flatten().map(|term| term.bytes() as u64).sum();
        let tables = bytes * if Arc::ptr_eq(&guides[0], &guides[1]) { 1 } else { 2 };
        let outcome = run::finish(&mut run, allowance, self.memory.saturating_sub(tables), self.progress, watch)?;
        let moves = outcome.solution().map(|path| path.actions().to_vec());

        // Every move costs 1, and every solution's length has the parity of the Manhattan distance.
        let manhattan = blank.lower_bound.unwrap_or(0.0) as u64;
        let proved = match (outcome.guarantee(), outcome.cost()) {
            (Guarantee::FewestSteps, Some(cost)) => cost,
            _ if self.plan.method.algorithm == Algorithm::Iddfs && allowance.cost.is_none() => {
                outcome.stats().iterations.saturating_sub(1) as f64
            }
            _ => outcome.lower_bound().unwrap_or(0.0),
        };
        let lower_bound = manhattan + ((proved - 1e-6).ceil() as u64).saturating_sub(manhattan).next_multiple_of(2);
        let partial =
            |path: &Solution<S, Move, f64>| Partial::new(path.actions(), puzzle.board(path.end()).to_string());
        let (status, reason) = match (outcome.status(), outcome.reason()) {
            _ if moves.is_some() => (ReportStatus::Solved, None),
            (Status::Paused(pause), _) => (ReportStatus::Limit, Some(pause.to_string())),
            (_, Some(reason)) => (ReportStatus::GaveUp, Some(reason.to_string())),
            // Parity has shown that there is a way.
            _ => (ReportStatus::GaveUp, Some("the heuristic is infinite on every way to the goal".to_owned())),
        };
        let mut report = Report {
            status,
            reason,
            lower_bound: Some(lower_bound as f64),
            seconds: start.elapsed().as_secs_f64(),
            ..blank
        };
        report.detail.partial = outcome.partial().map(partial);
        report.set_stats(outcome.stats());
        Ok((report, moves))
    }
}
