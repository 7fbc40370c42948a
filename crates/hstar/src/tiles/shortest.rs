//! Tells whether a solution is a shortest one, where a little search can.

use super::plain::PlainSearch;
use super::short::{Resources, Shortener};
use super::unit::Unit;
use super::{Board, Error, Goal, HeuristicKind, Metric, Move, Solver, Strategy, TileHeuristic};
use crate::parallel::SpareThreads;
use crate::search::{Budget, Limits, Stats};
use crate::simd::Isa;

/// Expansions on a small board. That settles every 3x3 board and most 4x4 ones, and takes a fraction of a second.
const WORK: u64 = 4_000_000;
/// Room for the tables that take some milliseconds to build.
const BYTES_OF_TABLES: u64 = 32 << 20;
/// So many moves are searched in a few thousand expansions.
const STRETCH: usize = 24;

/// What [`appraise`] found out about the length of a solution.
#[derive(Clone, Debug)]
pub struct Appraisal {
    length: usize,
    lower_bound: usize,
    shorter: Option<Vec<Move>>,
}

impl Appraisal {
    /// Whether no solution is shorter. `None` if neither that nor the opposite was proved.
    pub fn is_optimal(&self) -> Option<bool> {
        if self.shorter.is_some() { Some(false) } else { (self.lower_bound == self.length).then_some(true) }
    }

    /// No solution has fewer moves.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// A solution with fewer moves, if one was found. It is proved shortest if its length is the lower bound.
    pub fn shorter(&self) -> Option<&[Move]> {
        self.shorter.as_deref()
    }
}

/// Looks for a shorter way from `board` to where `moves` end, and for a proof that there is none. Fails if a move
/// leaves the board.
///
/// It does a small, fixed amount of work and caches nothing, so the answer is the same on every machine.
///
/// ```
/// use hstar::tiles::{Move, appraise};
///
/// let found = appraise(&"023156478".parse()?, &Move::from_letters("RLDDRR").unwrap())?;
/// assert_eq!((found.is_optimal(), found.lower_bound()), (Some(false), 4));
/// # Ok::<(), hstar::tiles::Error>(())
/// ```
pub fn appraise(board: &Board, moves: &[Move]) -> Result<Appraisal, Error> {
    let mut goal = board.clone();
    moves.iter().try_for_each(|&step| goal.apply(step).map(drop))?;

    let tightened = tighten(board, without_reversals(moves));
    let (searched_bound, shortest) = if board.size().cells() <= Solver::MAX_EASY_CELLS && !tightened.is_empty() {
        by_solver(
            board,
            &Goal::Board(goal.clone()),
            tightened.len(),
            Limits::none().expansions(WORK).memory(BYTES_OF_TABLES),
        )?
    } else {
        deepen(board, &goal, tightened.len(), &budget(board, WORK))
    };
    let estimate = TileHeuristic::new(HeuristicKind::LinearConflict, &goal)?.value(board) as usize;
    Ok(Appraisal {
        length: moves.len(),
        lower_bound: searched_bound.max(estimate),
        shorter: Some(shortest.unwrap_or(tightened)).filter(|best| best.len() < moves.len()),
    })
}

/// The same for `moves` that solve `board`, but a shorter solution may end at any board that meets `goal`.
fn appraise_toward(board: &Board, goal: &Goal, moves: &[Move]) -> Result<Appraisal, Error> {
    let to_same_end = appraise(board, moves)?;
    if !matches!(goal, Goal::Partial(_)) || moves.is_empty() {
        return Ok(to_same_end);
    }
    let limits = Limits::none().expansions(WORK / board.size().cells() as u64);
    let (lower_bound, shortest) = by_solver(board, goal, moves.len(), limits)?;
    Ok(Appraisal { length: moves.len(), lower_bound, shorter: shortest.or(to_same_end.shorter) })
}

/// Like [`deepen`], by the tuned solver.
fn by_solver(board: &Board, goal: &Goal, known: usize, limits: Limits) -> Result<(usize, Option<Vec<Move>>), Error> {
    let outcome = Solver::new().threads(1).solve(board, goal, &limits.cost(known as u32 - 1))?;
    Ok((known.min(outcome.lower_bound().unwrap_or(0) as usize), outcome.best_moves().map(<[_]>::to_vec)))
}

/// Like [`appraise`] for `moves` that solve `board`, with lengths and bounds in `metric`. A shorter solution may end at
/// any board that meets `goal`.
pub fn appraise_in(metric: Metric, board: &Board, goal: &Goal, moves: &[Move]) -> Result<Appraisal, Error> {
    if metric == Metric::Single || moves.is_empty() {
        return appraise_toward(board, goal, moves);
    }
    let length = metric.cost(moves);
    let size = board.size();
    let is_large = size.cells() > Solver::MAX_EASY_CELLS;
    // An expansion has a child for each cell of a line, and without tables it reads every cut for each.
    let expansion_cost = size.width().max(size.height()).pow(if is_large { 2 } else { 1 });
    let limits = Limits::none().expansions(WORK / expansion_cost as u64).cost(length as u32 - 1);
    let (lower_bound, shortest) =
        match Solver::new().threads(1).solve_in(metric, board, goal, Strategy::IdaStar, &limits) {
            Err(Error::MultiNeedsWholeGoal) => (0, None),
            outcome => {
                outcome.map(|found| (found.lower_bound().unwrap_or(0) as usize, found.moves().map(<[_]>::to_vec)))?
            }
        };
    let shorter = shortest.or_else(|| if lower_bound < length { by_beam(metric, board, moves) } else { None });
    let shorter = shorter.filter(|moves| metric.cost(moves) < length);
    Ok(Appraisal { length, lower_bound: lower_bound.min(length), shorter })
}

/// The best way that a few narrow beams find to where `moves` end, or else those without their reversals.
fn by_beam(metric: Metric, board: &Board, moves: &[Move]) -> Option<Vec<Move>> {
    const ROUNDS: u32 = 4;
    let mut end = board.clone();
    moves.iter().try_for_each(|&step| end.apply(step).map(drop)).ok()?;
    let resources = Resources { isa: Isa::chosen(), memory: u64::MAX, spare: &SpareThreads::new(1, 1) };
    let mut shortener = Shortener::new(board, &end, metric, resources);
    let budget = Budget::start(&Limits::none().expansions(WORK / 4));
    let mut best = Some(without_reversals(moves));
    let _the_work_may_run_out =
        (0..ROUNDS).try_for_each(|round| shortener.round(round, &mut best, &budget, &mut Stats::default()));
    best
}

fn budget(board: &Board, work: u64) -> Budget {
    let size = board.size();
    // Above 16 cells an expansion walks along rows and columns to count their conflicts.
    let expansion_cost = if size.cells() > 16 { size.width().max(size.height()) } else { 1 };
    Budget::start(&Limits::none().expansions(work / expansion_cost as u64))
}

/// IDA* for a solution of fewer than `known` moves. Gives the lower bound that it reached, and any such solution.
fn deepen(board: &Board, goal: &Board, known: usize, budget: &Budget) -> (usize, Option<Vec<Move>>) {
    let search = PlainSearch::new(board, &board.homes(goal));
    // All solutions have lengths of one parity, which the estimate shares.
    for bound in (search.estimate as usize..known).step_by(2) {
        match search.search(bound as u32, &mut Unit::default(), &|_, _| true, budget, &mut Stats::default()) {
            Ok(None) => {}
            Ok(shortest) => return (bound, shortest),
            Err(_) => return (bound, None),
        }
    }
    (known, None)
}

fn without_reversals(moves: &[Move]) -> Vec<Move> {
    let mut kept = Vec::with_capacity(moves.len());
    for &step in moves {
        if kept.pop_if(|last| *last == step.opposite()).is_none() {
            kept.push(step);
        }
    }
    kept
}

/// Puts a shortest way in place of each stretch. That shows up a detour even where the whole is too hard to search.
fn tighten(board: &Board, mut moves: Vec<Move>) -> Vec<Move> {
    let budget = budget(board, WORK / 4);
    // Setting up a search reads every cell.
    let most_stretches = WORK as usize / 4 / board.size().cells();
    // The second pass straddles the joints of the first.
    for skipped in [0, STRETCH / 2] {
        let (head, rest) = moves.split_at(skipped.min(moves.len()));
        let mut tightened = head.to_vec();
        let mut from = board.after(head);
        let mut stretches = rest.chunks(STRETCH);
        for stretch in stretches.by_ref().take(most_stretches) {
            let to = from.after(stretch);
            tightened.extend(deepen(&from, &to, stretch.len(), &budget).1.as_deref().unwrap_or(stretch));
            from = to;
        }
        tightened.extend(stretches.flatten());
        moves = without_reversals(&tightened);
    }
    moves
}
