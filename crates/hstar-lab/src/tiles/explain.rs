//! Traces, comparisons and audits of sliding tiles.

use std::collections::HashSet;
use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};

use hstar::audit::Atlas;
use hstar::search::Limits;
use hstar::tiles::{
    Board, BoardEntry, Error, Goal, HeuristicKind, Move, Puzzle, Scrambler, Size, Solver, TileHeuristic,
};

use super::general::General;
use super::solve::completed;
use super::{Plan, Request, solve};
use crate::compare::usual;
use crate::trace::{Figure, Recorder, Shape};
use crate::{Algorithm, Allowance, Domain, Method, MethodError, Report, audit};

/// The largest space that is audited whole has 1,814,400 boards.
const MOST_CELLS_TO_LIST: usize = 10;

/// The boards of a file.
#[derive(Clone, Copy, Debug)]
pub struct Boards<'a> {
    entries: &'a [BoardEntry],
    request: &'a Request,
    solver: &'a Solver,
}

/// A digit for each cell where that is enough.
fn name(board: &Board) -> String {
    if board.size().cells() <= 10 { board.tiles().iter().map(u16::to_string).collect() } else { board.to_string() }
}

impl<'a> Boards<'a> {
    /// The request's allowance is not used: each call brings its own.
    pub fn new(entries: &'a [BoardEntry], request: &'a Request, solver: &'a Solver) -> Self {
        Self { entries, request, solver }
    }

    /// Seeded boards whose shortest solutions rise from 2 to 24 moves, with `each` of every even length that is found.
    pub fn scrambles(size: Size, goal: &Goal, each: usize, solver: &Solver) -> Result<Vec<BoardEntry>, Error> {
        let (mut scrambler, limits) = (Scrambler::new(size, goal, 0)?, Limits::none().time(Duration::from_secs(1)));
        let boards = (each..13 * each).map_while(|at| scrambler.at_distance(at / each * 2, solver, &limits).ok());
        Ok(boards.zip(1..).map(|(board, line)| BoardEntry::new(line, board)).collect())
    }
}

impl Domain for Boards<'_> {
    fn problems(&self) -> Vec<String> {
        let short = |entry: &BoardEntry| entry.board().ok().filter(|board| board.size().cells() <= 36).map(name);
        self.entries.iter().map(|entry| short(entry).unwrap_or_else(|| format!("line {}", entry.line()))).collect()
    }

    fn setting(&self) -> String {
        format!("goal {}", self.request.goal)
    }

    fn usual_methods(&self) -> Vec<Method> {
        use Algorithm::*;
        let is_small =
            self.entries.iter().filter_map(|entry| entry.board().ok()).all(|board| board.size().cells() <= 9);
        let small = [
            (Bfs, "", None),
            (AStar, "misplaced", None),
            (AStar, "manhattan", None),
            (AStar, "linear_conflict", None),
            (IdaStar, "manhattan", None),
        ];
        let large =
            [(Auto, "", None), (IdaStar, "manhattan", None), (AStar, "manhattan", Some(2)), (Beam, "manhattan", None)];
        let quick = [
            (Greedy, "manhattan", None),
            (HillClimb, "manhattan", Some(0)),
            (HillClimb, "manhattan", Some(3)),
            (HillClimb, "manhattan", Some(6)),
        ];
        usual(&[if is_small { &small[..] } else { &large }, &quick].concat())
    }

    fn solve(
        &self,
        method: &Method,
        problems: Range<usize>,
        allowance: &Allowance,
    ) -> Result<Vec<Report<()>>, MethodError> {
        let (request, mut reports) = (Request { allowance: allowance.clone(), ..self.request.clone() }, Vec::new());
        solve(
            &self.entries[problems],
            &Plan::new(method)?,
            &request,
            self.solver,
            |_| (),
            |_, report| {
                reports.push(report.common());
                ControlFlow::Continue(())
            },
        );
        Ok(reports)
    }

    fn trace(
        &self,
        method: &Method,
        problem: usize,
        allowance: &Allowance,
        recorder: &Recorder<'_>,
    ) -> Result<Report<()>, MethodError> {
        let (plan, entry) = (&Plan::new(method)?, &self.entries[problem]);
        recorder.name_method(&plan.method, &plan.guidance);
        let puzzle = entry.board().ok().and_then(|board| Some((board, Puzzle::new(board, &self.request.goal).ok()?)));
        let Some((board, puzzle)) = puzzle.filter(|(board, puzzle)| board.can_reach(puzzle.goal())) else {
            return Ok(self.solve(method, problem..problem + 1, allowance)?.remove(0));
        };
        let tracer = recorder.tracer(|board: &Board| {
            Figure::named(name(board)).shaped(Shape::Board(board.size().width(), board.tiles().to_vec()))
        });
        let (allowance, memory) = (allowance.clone(), self.request.memory.unwrap_or(u64::MAX));
        let general =
            General { plan, solver: self.solver, allowance, memory, progress: &|_| (), guides: Default::default() };
        Ok(completed(general.solve(board, puzzle, Some(&tracer), Report::new(entry.line())), entry, self.request)
            .common())
    }
}

/// Audits a heuristic on every board of up to ten cells. For larger ones, the sample is the boards nearest to the goal
/// and those on the shortest solutions of random ones.
pub fn audit(size: Size, goal: &Goal, request: &audit::Request, solver: &Solver) -> Result<audit::Report, MethodError> {
    let fault = |error: Error| MethodError(error.to_string());
    let (formulas, limits) =
        (request.formulas(|method| Plan::new(method).map(|plan| plan.guidance))?, request.limits());
    let (end, title) = (goal.board(size).map_err(fault)?, goal.to_string());
    let term = |term: usize| TileHeuristic::with_solver(HeuristicKind::ALL[term], &end, solver, &limits);
    let guides = formulas.iter().map(|formula| formula.guide(term)).collect::<Result<Vec<_>, _>>().map_err(fault)?;
    let puzzle = Puzzle::new(&end, goal).map_err(fault)?.with_cost::<f64>();
    if let Some(packed) = puzzle.packed().filter(|_| size.cells() <= MOST_CELLS_TO_LIST && request.sample.is_none())
        && let Some(atlas) = Atlas::whole(&packed, [hstar::search::Problem::start(&packed)], &limits)?
    {
        return audit::Report::new(&atlas, (&audit::titles(&formulas), &guides), (title, None), |state| {
            name(&packed.board(state))
        });
    }
    let (mut known, mut sample) =
        (nearest_boards(&end), audit::Sample { asked: request.sample.unwrap_or(audit::USUAL_SAMPLE), solved: 0 });
    let mut scrambler = Scrambler::new(size, goal, request.seed).map_err(fault)?;
    let (start, most_moves) = (Instant::now(), (4 * size.cells()).min(40_000 / size.cells()).min(60));
    for at in 0..sample.asked {
        let left = request.allowance.limits().less(start.elapsed(), 0);
        if request.allowance.time.is_some_and(|time| start.elapsed() >= time) {
            break;
        }
        // Above 16 cells, only boards that were walked away from the goal can be solved quickly.
        let board = if size.cells() <= Solver::MAX_EASY_CELLS {
            Ok(scrambler.random())
        } else {
            scrambler.at_distance(1 + at % most_moves.max(1), solver, &left)
        };
        let limits = if size.cells() <= Solver::MAX_EASY_CELLS { left } else { Limits::expansions(left, 1_000_000) };
        let Ok(mut board) = board else { continue };
        let outcome = solver.solve(&board, goal, &limits).map_err(fault)?;
        sample.solved += usize::from(outcome.moves().is_some());
        for (&step, moves_left) in
            outcome.moves().into_iter().flat_map(|moves| moves.iter().zip((1..=moves.len()).rev()))
        {
            known.push((board.clone(), moves_left as f64));
            board.apply(step).map_err(fault)?;
        }
    }
    let report = audit::Report::new(
        &Atlas::from_distances(&puzzle, known)?,
        (&audit::titles(&formulas), &guides),
        (title, None),
        name,
    )?;
    Ok(audit::Report { sample: Some(sample), ..report })
}

/// Whole levels of breadth-first search from the goal.
fn nearest_boards(goal: &Board) -> Vec<(Board, f64)> {
    let (mut known, mut seen, mut level) = (vec![(goal.clone(), 0.0)], HashSet::from([goal.clone()]), 0..1);
    while !level.is_empty() && known.len() * (64 + 2 * goal.size().cells()) < 4 << 20 {
        for (at, step) in level.clone().flat_map(|at| Move::ALL.map(|step| (at, step))) {
            let (mut board, distance) = known[at].clone();
            if board.apply(step).is_ok() && seen.insert(board.clone()) {
                known.push((board, distance + 1.0));
            }
        }
        level = level.end..known.len();
    }
    known
}
