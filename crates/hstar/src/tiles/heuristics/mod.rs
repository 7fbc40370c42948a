//! Heuristics for any size and goal, for the general algorithms.

mod conflicts;
mod euclidean;
mod geometry;
mod kind;
mod manhattan;
mod nilsson;
mod small_pdbs;
mod walking;

use std::fmt;

use euclidean::Euclidean;
use geometry::Geometry;
pub use kind::HeuristicKind;
pub use manhattan::Manhattan;
use nilsson::Sequence;
use small_pdbs::SmallPdbs;
use walking::WalkingDistance;

use super::linear_conflict::must_leave;
use super::{Board, Error, Layout, Solver, tuned};
use crate::search::{Budget, Claim, Heuristic, Limits, Pause};

/// One [`HeuristicKind`], made ready for one goal. With `u32` costs its value is rounded up.
///
/// ```
/// use hstar::tiles::{Board, HeuristicKind, TileHeuristic};
///
/// let (board, goal): (Board, Board) = ("381654027".parse()?, "123456780".parse()?);
/// assert_eq!(TileHeuristic::new(HeuristicKind::LinearConflict, &goal)?.value(&board), 24.0);
/// # Ok::<(), hstar::tiles::Error>(())
/// ```
pub struct TileHeuristic {
    kind: HeuristicKind,
    manhattan: Manhattan,
    tables: Tables,
}

enum Tables {
    None,
    Euclidean(Euclidean),
    Sequence(Sequence),
    WalkingDistance([WalkingDistance; 2]),
    Patterns(tuned::Heuristic),
    SmallPdbs(SmallPdbs),
}

impl TileHeuristic {
    /// Builds any tables that it needs in memory, which takes up to a second. Fails only if there is no memory for them.
    pub fn new(kind: HeuristicKind, goal: &Board) -> Result<Self, Error> {
        Self::with_solver(kind, goal, &Solver::new(), &Limits::none())
    }

    /// Likewise, with the cache, the threads and the memory limit of `solver`, and within `limits`.
    pub fn with_solver(kind: HeuristicKind, goal: &Board, solver: &Solver, limits: &Limits) -> Result<Self, Error> {
        let manhattan = Manhattan::new(goal);
        let tables = Tables::new(kind, goal, &manhattan.geometry, solver, &Budget::start(limits));
        Ok(Self { kind, tables: tables.map_err(Error::TablesStopped)?, manhattan })
    }

    /// Which one it is.
    pub fn kind(&self) -> HeuristicKind {
        self.kind
    }

    /// About how much memory its tables take.
    pub fn bytes(&self) -> usize {
        match &self.tables {
            Tables::WalkingDistance(axes) => axes.iter().map(WalkingDistance::bytes).sum(),
            Tables::Patterns(_) | Tables::SmallPdbs(_) => small_pdbs::MOST_ENTRIES,
            _ => 0,
        }
    }

    /// Its value for `state`, which must have the goal's size.
    pub fn value(&self, state: &impl Layout) -> f64 {
        let geometry = &self.manhattan.geometry;
        let manhattan = || self.manhattan.distance(state);
        let misplaced = || geometry.tiles(state).filter(|&(tile, cell)| geometry.homes[tile] != cell).count() as u32;
        f64::from(match (&self.tables, self.kind) {
            (Tables::Euclidean(lengths), _) => return lengths.distance(geometry, state),
            (Tables::Sequence(sequence), _) => manhattan() + 3 * sequence.score(state),
            (Tables::WalkingDistance(axes), _) => axes.iter().map(|axis| axis.distance(geometry, state)).sum(),
            (Tables::SmallPdbs(patterns), _) => patterns.distance(geometry, state),
            (Tables::Patterns(patterns), _) => {
                let home =
                    |cell| if cell < geometry.cells() { geometry.homes[usize::from(state.tile(cell))] } else { 0 };
                let homes: [usize; super::pdb::MAX_SMALL_CELLS] = std::array::from_fn(home);
                patterns.root(&homes[..geometry.cells()], state.blank()).estimate()
            }
            (_, HeuristicKind::Zero) => 0,
            (_, HeuristicKind::Misplaced) => misplaced(),
            (_, HeuristicKind::DifferingCells) => misplaced() + u32::from(state.blank() != geometry.homes[0]),
            (_, HeuristicKind::BlankDistance) => geometry.distance(0, state.blank()),
            (_, HeuristicKind::Reversals) => conflicts::reversals(geometry, state),
            (_, HeuristicKind::LinearConflict) => manhattan() + 2 * conflicts::over_lines(geometry, state, must_leave),
            (_, HeuristicKind::PairwiseConflict) => {
                manhattan() + 2 * conflicts::over_lines(geometry, state, conflicts::reversed_pairs)
            }
            // Patterns of one tile each, on the very largest boards, add up to this too.
            _ => manhattan(),
        })
    }
}

impl Tables {
    fn new(
        kind: HeuristicKind,
        goal: &Board,
        geometry: &Geometry,
        solver: &Solver,
        budget: &Budget,
    ) -> Result<Self, Pause> {
        Ok(match kind {
            HeuristicKind::Euclidean => Self::Euclidean(Euclidean::new(geometry)),
            HeuristicKind::Nilsson => Self::Sequence(Sequence::new(goal)),
            HeuristicKind::WalkingDistance => {
                let axis = |axis| WalkingDistance::new(geometry, goal, axis, budget, solver.bytes_allowed(budget) / 2);
                Self::WalkingDistance([axis(0)?, axis(1)?])
            }
            HeuristicKind::Pdb => match solver.modest_tables(goal, budget)? {
                Some(tables) => Self::Patterns(tables),
                None => SmallPdbs::new(goal, geometry, budget)?.map_or(Self::None, Self::SmallPdbs),
            },
            _ => Self::None,
        })
    }
}

impl<S: Layout> Heuristic<S, f64> for TileHeuristic {
    #[inline]
    fn estimate(&self, state: &S) -> Option<f64> {
        Some(self.value(state))
    }

    fn claim(&self) -> Claim {
        self.kind.claim()
    }
}

impl<S: Layout> Heuristic<S, u32> for TileHeuristic {
    #[inline]
    fn estimate(&self, state: &S) -> Option<u32> {
        let value = self.value(state);
        Some(value as u32 + u32::from(f64::from(value as u32) < value))
    }

    fn claim(&self) -> Claim {
        self.kind.claim()
    }
}

impl fmt::Debug for TileHeuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TileHeuristic").field("kind", &self.kind).finish_non_exhaustive()
    }
}
