//! Seeded random boards.

use oorandom::Rand64;

use super::pdb::MAX_SMALL_CELLS;
use super::{Board, Error, Goal, Size, Solver};
use crate::search::{Budget, Limits, Pause, Status};

/// Makes solvable boards. One seed always gives the same ones, on every machine.
///
/// ```
/// use hstar::search::Limits;
/// use hstar::tiles::{Goal, Scrambler, Size, Solver};
///
/// let solver = Solver::new();
/// let mut scrambler = Scrambler::new(Size::new(4, 3)?, &Goal::Spiral, 7)?;
/// let board = scrambler.at_distance(20, &solver, &Limits::none())?;
/// assert_eq!(solver.solve(&board, &Goal::Spiral, &Limits::none())?.lower_bound(), Some(20));
/// # Ok::<(), hstar::tiles::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scrambler {
    goal: Board,
    random: Rand64,
}

impl Scrambler {
    /// A source of boards that can reach `goal`.
    pub fn new(size: Size, goal: &Goal, seed: u64) -> Result<Self, Error> {
        Ok(Self { goal: goal.board(size)?, random: Rand64::new(seed.into()) })
    }

    /// A board drawn uniformly from all that can reach the goal.
    pub fn random(&mut self) -> Board {
        let mut tiles = self.goal.tiles().to_vec();
        for last in (1..tiles.len()).rev() {
            tiles.swap(last, self.below(last + 1));
        }
        self.made_solvable(tiles)
    }

    /// A board whose shortest solution is proved to have exactly `moves` moves. It is random, but not uniformly so.
    ///
    /// The very farthest boards are too rare to find, so set a time limit; it covers the whole call. Other limits do
    /// not apply.
    pub fn at_distance(&mut self, moves: usize, solver: &Solver, limits: &Limits) -> Result<Board, Error> {
        let size = self.goal.size();
        if let Some(most) = self.most_moves().filter(|&most| moves > most) {
            return Err(Error::BeyondFarthest { size, wanted: moves, most });
        }
        // Turning the board half round takes every tile as far as can be.
        let most = (0..size.cells()).map(|cell| size.distance(cell, size.cells() - 1 - cell)).sum();
        if size.cells() > MAX_SMALL_CELLS && moves > most {
            return Err(Error::BeyondManhattan { size, most });
        }
        let budget = Budget::start(limits);
        let mut reached = 0;
        let board = if size.cells() <= MAX_SMALL_CELLS {
            self.climb(moves, solver, &budget, &mut reached)
        } else {
            self.walk_outward(moves, &budget, &mut reached)
        };
        board.map_err(|pause| Error::ScrambleStopped { wanted: moves, reached, pause })
    }

    fn below(&mut self, count: usize) -> usize {
        self.random.rand_range(0..count as u64) as usize
    }

    /// Swapping the first two tiles pairs each unsolvable board with one solvable board, so uniform stays uniform.
    fn made_solvable(&self, mut tiles: Vec<u16>) -> Board {
        let board = Board::from_permutation(self.goal.size(), tiles.clone());
        if board.can_reach(&self.goal) {
            return board;
        }
        tiles.swap(usize::from(board.blank() == 0), 1 + usize::from(board.blank() <= 1));
        Board::from_permutation(self.goal.size(), tiles)
    }

    /// No board needs more moves than this.
    fn most_moves(&self) -> Option<usize> {
        let size = self.goal.size();
        // From a goal with the blank in a corner, as the complete breadth-first searches of Reinefeld, Pfoertner, and
        // Korf and Schultze found.
        let from_corner = match (size.width().min(size.height()), size.width().max(size.height())) {
            (2, long @ ..=8) => [6, 21, 36, 55, 80, 108, 140][long - 2],
            (3, 3) => return Some(if self.goal.blank() == 4 { 30 } else { 31 }),
            (3, long @ ..=5) => [53, 84][long - 4],
            (4, 4) => 80,
            _ => return None,
        };
        let (x, y) = size.position(self.goal.blank());
        Some(from_corner + x.min(size.width() - 1 - x) + y.min(size.height() - 1 - y))
    }

    fn walk(&mut self, mut board: Board, steps: usize) -> Board {
        let mut previous = board.blank();
        for _ in 0..steps {
            let choices: Vec<usize> = board.size().neighbours(board.blank()).filter(|&cell| cell != previous).collect();
            previous = board.blank();
            board.slide(choices[self.below(choices.len())]);
        }
        board
    }

    /// Looks for a board at least `moves` away, and follows its shortest solution until exactly that many are left.
    fn climb(&mut self, moves: usize, solver: &Solver, budget: &Budget, reached: &mut usize) -> Result<Board, Pause> {
        const TRIES_BEFORE_LEAP: u64 = 24;
        let goal = Goal::Board(self.goal.clone());
        let mut best = self.goal.clone();
        let mut distance = 0;
        for tries in 1.. {
            let mut board = if tries == TRIES_BEFORE_LEAP {
                // The goal turned half round is among the farthest boards, which walks alone would never reach.
                let turned = self.made_solvable(self.goal.tiles().iter().rev().copied().collect());
                self.walk(turned, 12)
            } else {
                let steps = moves - distance + self.below(12);
                self.walk(best.clone(), steps)
            };
            budget.check()?;
            let outcome = solver.solve(&board, &goal, &budget.limits_for_part()).expect("the sizes agree");
            if let Status::Paused(pause) = outcome.status() {
                return Err(pause);
            }
            let solution = outcome.moves().expect("a walk from a solvable board is solvable");
            if let Some(excess) = solution.len().checked_sub(moves) {
                solution[..excess].iter().for_each(|&step| drop(board.apply(step)));
                return Ok(board);
            }
            *reached = solution.len().max(*reached);
            // An occasional step down gets out of local maxima.
            if solution.len() >= distance || self.below(8 << (distance - solution.len()).min(16)) == 0 {
                best = board;
                distance = solution.len();
            }
        }
        unreachable!("the tries never run out")
    }

    /// A walk in which every move takes a tile farther from its home, so that Manhattan distance proves its length.
    fn walk_outward(&mut self, moves: usize, budget: &Budget, reached: &mut usize) -> Result<Board, Pause> {
        let size = self.goal.size();
        let mut board = self.goal.clone();
        let mut homes = Vec::from_iter(0..size.cells());
        let mut path = Vec::new();
        let mut dead_ends = 0usize;
        while path.len() < moves {
            let blank = board.blank();
            let outward = |&cell: &usize| size.distance(blank, homes[cell]) > size.distance(cell, homes[cell]);
            let choices: Vec<usize> = size.neighbours(blank).filter(outward).collect();
            if choices.is_empty() {
                budget.check()?;
                // Back up a little, and now and then a lot: the trap may have closed long ago.
                dead_ends += 1;
                let back = 1 + self.below(4 << dead_ends.trailing_zeros().min(20));
                for cell in path.drain(path.len().saturating_sub(back)..).rev() {
                    homes.swap(board.blank(), cell);
                    board.slide(cell);
                }
            } else {
                let cell = choices[self.below(choices.len())];
                homes.swap(blank, cell);
                board.slide(cell);
                path.push(blank);
                *reached = path.len().max(*reached);
            }
        }
        Ok(board)
    }
}
