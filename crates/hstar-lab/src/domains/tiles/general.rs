//! One board, by one of the general algorithms.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use hstar::clock::Instant;
use hstar::search::{self, Guarantee, InPlaceIdaStar, Pause, Recompute, Search, Solution};
use hstar::tiles::{Board, Error, HeuristicKind, Layout, Manhattan, Move, Packed, Puzzle, Size, TileHeuristic};

use super::plan::bare_heuristic;
use super::solve::{Answer, Report};
use super::{Boards, Partial, short_name};
use crate::ReportStatus;
use crate::driver::Searcher;
use crate::driver::engines::{self, AnyObserver, AnyRun};
use crate::request::{Algorithm, Fault, Numbered, Order, Orderable};
use crate::trace::{Figure, Shape};

type Heuristic = Arc<crate::formula::FormulaHeuristic<TileHeuristic>>;

fn tiles(state: &impl Layout, cells: usize) -> Vec<u32> {
    (0..cells).map(|cell| state.tile(cell).into()).collect()
}

impl Numbered for Board {
    fn numbers(&self, count: usize) -> Vec<u32> {
        tiles(self, count)
    }
}

impl Numbered for Packed {
    fn numbers(&self, count: usize) -> Vec<u32> {
        tiles(self, count)
    }
}

impl Orderable for Move {
    fn place_in(&self, order: &Order) -> usize {
        match self {
            Self::Up => (0, -1),
            Self::Down => (0, 1),
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
        }
        .place_in(order)
    }
}

/// The heuristic toward the goal of each size, which the boards of a batch share.
#[derive(Default)]
pub struct Heuristics(Mutex<HashMap<Size, Heuristic>>);

impl Boards {
    /// The board must be able to reach the goal.
    pub(super) fn search(&self, board: &Board, line: usize, shared: &Heuristics, searcher: &Searcher<'_>) -> Answer {
        let began = Instant::now();
        let puzzle = match Puzzle::new(board, &self.goal) {
            Ok(puzzle) => puzzle.with_cost(),
            Err(error) => {
                let mut report = Report::new(line);
                report.end(ReportStatus::Invalid, Fault::new(error));
                return (report, None);
            }
        };
        let manhattan = Manhattan::new(puzzle.goal()).distance(board);
        let mut report = Report { lower_bound: Some(manhattan.into()), ..Report::new(line) };
        searcher.name_method(searcher.formulas(), &mut report);
        let heuristics = match self.heuristics(board, puzzle.goal(), shared, searcher) {
            Ok(heuristics) => heuristics,
            Err(error) => {
                let pause = if let Error::TablesStopped(pause) = error { pause } else { Pause::Memory };
                report.end(ReportStatus::Limit, format!("{pause} while the heuristic's tables were built"));
                return (report, None);
            }
        };
        let sides = if Arc::ptr_eq(&heuristics[0], &heuristics[1]) { 1 } else { 2 };
        let tables = sides * heuristics[0].terms.iter().flatten().map(|term| term.bytes() as u64).sum::<u64>();
        let memory = searcher.limits.memory_limit().unwrap_or(u64::MAX).saturating_sub(tables);
        let searcher = searcher.within(searcher.limits.less(began.elapsed(), 0).memory(memory));
        let moves = match puzzle.packed() {
            Some(packed) => run(&packed, &heuristics, manhattan, &searcher, &mut report),
            None => run(&puzzle, &heuristics, manhattan, &searcher, &mut report),
        };
        let moves = moves.unwrap_or_else(|fault| {
            report.end(ReportStatus::Invalid, fault.at(line));
            None
        });
        (report, moves)
    }

    /// Toward the goal, and for a bidirectional search back toward the board.
    fn heuristics(
        &self,
        board: &Board,
        goal: &Board,
        shared: &Heuristics,
        searcher: &Searcher<'_>,
    ) -> Result<[Heuristic; 2], Error> {
        // All threads share the tables, so the solver's limit holds for them, and not one thread's part of it.
        let limits = searcher.limits.clone().memory(u64::MAX);
        let toward = |end: &Board| {
            let term = |term: usize| TileHeuristic::with_solver(HeuristicKind::ALL[term], end, &self.solver, &limits);
            searcher.formulas().heuristic(|| vec![end.numbers(end.size().cells())], term).map(Arc::new)
        };
        let mut by_size = shared.0.lock().unwrap_or_else(PoisonError::into_inner);
        let forward = by_size.get(&goal.size()).cloned().map_or_else(|| toward(goal), Ok)?;
        by_size.insert(goal.size(), Arc::clone(&forward));
        drop(by_size);
        let is_two_way = searcher.plan.method.algorithm == Algorithm::Bidirectional;
        Ok([Arc::clone(&forward), if is_two_way { toward(board)? } else { forward }])
    }
}

fn start<'a, S: Layout + Numbered>(
    puzzle: &'a Puzzle<S, f64>,
    [forward, backward]: &'a [Heuristic; 2],
    observer: AnyObserver<'a, S, Move>,
    searcher: &Searcher<'_>,
) -> Result<AnyRun<'a, S, Move>, search::Error> {
    let method = &searcher.plan.method;
    let search = Search::new(puzzle);
    if method.algorithm != Algorithm::IdaStar || !method.gives_only(&["heuristic", "depth_limit"]) {
        let search = search.heuristic(&**forward).observer(observer);
        return engines::start_reversible(method, search, &**backward, |state, g, h| forward.score(state, g, h));
    }
    let in_place = method.depth_limit.into_iter().fold(InPlaceIdaStar::new(), InPlaceIdaStar::depth_limit);
    Ok(if bare_heuristic(searcher.plan) == Some(HeuristicKind::Manhattan) && !searcher.is_traced() {
        Box::new(search.heuristic(Manhattan::new(puzzle.goal())).start(in_place)?)
    } else {
        Box::new(search.heuristic(Recompute::new(&**forward)).observer(observer).start(in_place)?)
    })
}

/// Gives the solution, and fills in the rest of `report`.
fn run<S: Layout + Numbered>(
    puzzle: &Puzzle<S, f64>,
    heuristics: &[Heuristic; 2],
    manhattan: u32,
    searcher: &Searcher<'_>,
    report: &mut Report,
) -> Result<Option<Vec<Move>>, Fault> {
    let tracer = searcher.tracer(|state: &S| {
        let board = puzzle.board(state);
        Figure::named(short_name(&board)).shaped(Shape::Board(board.size().width(), board.tiles().to_vec()))
    });
    let began = Instant::now();
    let run = start(puzzle, heuristics, AnyObserver::of(tracer.as_ref()), searcher);
    let outcome = searcher.finish(run, began, tracer.as_ref(), searcher.formulas(), report)?;
    // Parity has shown that there is a way.
    report.doubt_dead_ends(true);
    let proved = match (outcome.guarantee(), outcome.cost()) {
        (Guarantee::FewestSteps, Some(cost)) => cost,
        _ if searcher.plan.method.algorithm == Algorithm::Iddfs && searcher.limits.cost_limit().is_none() => {
            outcome.stats().iterations.saturating_sub(1) as f64
        }
        _ => outcome.lower_bound().unwrap_or(0.0),
    };
    // Every move costs 1, and every solution's length has the parity of the Manhattan distance.
    let beyond_manhattan = ((proved - 1e-6).ceil() as u64).saturating_sub(manhattan.into()).next_multiple_of(2);
    report.lower_bound = Some(f64::from(manhattan) + beyond_manhattan as f64);
    let partial = |path: &Solution<S, Move, f64>| Partial::new(path.actions(), puzzle.board(path.end()).to_string());
    report.detail.partial = outcome.partial().map(partial);
    Ok(outcome.solution().map(|path| path.actions().to_vec()))
}
