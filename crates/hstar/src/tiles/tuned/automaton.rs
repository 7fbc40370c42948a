//! Finite-state machine pruning: an automaton that rejects redundant sequences of moves.
//!
//! A sequence is redundant when, from the same cell, a shorter one or an equally long one that comes earlier in the
//! order U, D, L, R has the same effect. The first shortest solution in that order contains no such sequence, so it is
//! never pruned. The automaton knows where the blank is, so it also lists the legal moves.
//!
//! Taylor and Korf (1993), "Pruning duplicate nodes in depth-first search".

use foldhash::{HashMap, HashSet};

use crate::search::{Budget, Pause};
use crate::tiles::Size;

/// The layout of a *step*: a `u32` that tells a move and the state after it.
pub mod step {
    /// The blank's cell after the move is in the lowest bits.
    pub const CELL_MASK: u32 = 31;
    /// Where the blank's cell before the move is.
    pub const PREVIOUS_SHIFT: u32 = 5;
    /// Where the number of moves that may follow is.
    pub const FOLLOWERS_SHIFT: u32 = 10;
    pub const FOLLOWERS_MASK: u32 = 7;
    pub const STATE_SHIFT: u32 = 13;

    #[inline(always)]
    pub fn followers(step: u32) -> usize {
        (step >> FOLLOWERS_SHIFT & FOLLOWERS_MASK) as usize
    }
}

const NONE: u32 = u32::MAX;

/// The blank's cell, and the state after a move to each neighbour in turn, or `NONE`.
type State = (u32, [u32; 4]);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Automaton {
    /// For each state, the steps that may follow, last move first, then `NONE`. State `c` starts on cell `c`.
    steps: Vec<[u32; 4]>,
}

impl Automaton {
    /// The automaton that refuses each redundant sequence of up to `depth` moves.
    pub fn generate(size: Size, depth: usize, budget: &Budget) -> Result<Self, Pause> {
        let states = minimise(Paths::explore(size, depth, budget)?.into_states(), budget)?;
        assert!(states.len() < 1 << (32 - step::STATE_SHIFT), "a step has room for the state");
        let steps_of = |&(cell, next): &State| {
            let mut steps = [NONE; 4];
            for (step, &state) in steps.iter_mut().zip(next.iter().rev().filter(|&&state| state != NONE)) {
                let (next_cell, followers) = &states[state as usize];
                *step = pack(state, followers, cell, *next_cell);
            }
            steps
        };
        Ok(Self { steps: states.iter().map(steps_of).collect() })
    }

    /// The step that stands for no move yet, with the blank on `cell`.
    pub fn start(&self, cell: usize) -> u32 {
        pack(cell as u32, &self.steps[cell], cell as u32, cell as u32)
    }

    /// Gives the steps that may follow one, last move first. [`step::followers`] of them are real.
    #[inline(always)]
    pub fn after<'a>(&'a self) -> impl Fn(u32) -> &'a [u32; 4] {
        // A loop that holds the slice need not load it again after each store.
        let steps = &self.steps[..];
        move |step| &steps[(step >> step::STATE_SHIFT) as usize]
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.steps.as_flattened().iter().flat_map(|step| step.to_le_bytes()).collect()
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let words = bytes.as_chunks::<4>().0;
        Self { steps: words.as_chunks::<4>().0.iter().map(|state| state.map(u32::from_le_bytes)).collect() }
    }
}

fn pack(state: u32, followers: &[u32; 4], previous: u32, cell: u32) -> u32 {
    let followers = followers.iter().filter(|&&follower| follower != NONE).count() as u32;
    state << step::STATE_SHIFT | followers << step::FOLLOWERS_SHIFT | previous << step::PREVIOUS_SHIFT | cell
}

/// A sequence of moves from some cell that is not redundant.
struct Path {
    cell: u32,
    parent: u32,
    /// The same sequence without its first move.
    tail: u32,
    next: [u32; 4],
    /// Whether it begins a redundant sequence that contains no shorter one.
    matters: bool,
}

/// All the paths below some length, shortest first. Path `c` is the empty one on cell `c`.
struct Paths(Vec<Path>);

impl Paths {
    fn explore(size: Size, depth: usize, budget: &Budget) -> Result<Self, Pause> {
        let cells = size.cells();
        let neighbours: Vec<Vec<usize>> = (0..cells).map(|cell| size.neighbours(cell).collect()).collect();
        let empty = |cell: usize| Path { cell: cell as u32, parent: NONE, tail: NONE, next: [NONE; 4], matters: true };
        let mut paths: Vec<Path> = (0..cells).map(empty).collect();
        // A path's effect is the board that it leaves, at five bits a cell. Each cell starts with its own number.
        let untouched = (0..cells).fold(0u128, |board, cell| board | (cell as u128) << (5 * cell));
        let mut levels: Vec<Vec<(usize, u128)>> = (0..cells).map(|start| vec![(start, untouched)]).collect();
        let mut earlier_levels = vec![Vec::new(); cells];
        let mut effects = HashSet::default();

        for length in 1..=depth {
            for (level, earlier) in levels.iter_mut().zip(&mut earlier_levels) {
                budget.check()?;
                // By parity, a new path can only repeat one as long as itself or two moves shorter.
                effects.clear();
                effects.extend(earlier.iter().map(|&(_, board)| board));
                *earlier = std::mem::take(level);
                for &(path, board) in earlier.iter() {
                    let cell = paths[path].cell as usize;
                    let tail = paths[path].tail;
                    for (direction, &next) in neighbours[cell].iter().enumerate() {
                        let tail = if length == 1 { next as u32 } else { paths[tail as usize].next[direction] };
                        if tail == NONE {
                            continue;
                        }
                        let differing = (board >> (5 * cell) ^ board >> (5 * next)) & 31;
                        let board = board ^ differing << (5 * cell) ^ differing << (5 * next);
                        if !effects.insert(board) {
                            paths[path].matters = true;
                        } else if length == depth {
                            paths[path].next[direction] = tail;
                        } else {
                            paths[path].next[direction] = paths.len() as u32;
                            level.push((paths.len(), board));
                            paths.push(Path { parent: path as u32, tail, matters: false, ..empty(next) });
                        }
                    }
                }
            }
        }
        Ok(Self(paths))
    }

    /// Keeps the paths that matter. Any other behaves as its longest tail that does.
    fn into_states(mut self) -> Vec<State> {
        for path in (0..self.0.len()).rev() {
            if let Path { matters: true, parent, .. } = self.0[path]
                && parent != NONE
            {
                self.0[parent as usize].matters = true;
            }
        }
        let mut state_of = Vec::with_capacity(self.0.len());
        let mut count = 0;
        for path in &self.0 {
            state_of.push(if path.matters { count } else { state_of[path.tail as usize] });
            count += u32::from(path.matters);
        }
        let kept = self.0.iter().filter(|path| path.matters);
        kept.map(|path| (path.cell, renumber(path.next, &state_of))).collect()
    }
}

fn renumber(states: [u32; 4], numbers: &[u32]) -> [u32; 4] {
    states.map(|state| if state == NONE { NONE } else { numbers[state as usize] })
}

/// Merges the states that allow the same futures (Moore's method), so that the automaton stays in the cache.
fn minimise(states: Vec<State>, budget: &Budget) -> Result<Vec<State>, Pause> {
    let mut class_of: Vec<u32> = states.iter().map(|&(cell, _)| cell).collect();
    let mut classes = HashMap::<State, u32>::default();
    let mut count = 0;
    loop {
        budget.check()?;
        let mut merged = Vec::new();
        let classify = |&(cell, next): &State| {
            *classes.entry((cell, renumber(next, &class_of))).or_insert_with_key(|&class| {
                merged.push(class);
                merged.len() as u32 - 1
            })
        };
        class_of = states.iter().map(classify).collect();
        // Classes are numbered by their first state, so once none splits the numbers stay as they were.
        if merged.len() == count {
            return Ok(merged);
        }
        count = merged.len();
        classes.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Limits;
    use crate::tiles::{Board, Goal};

    fn accepted(automaton: &Automaton, step: u32, board: &Board, moves: usize, found: &mut Vec<Board>) {
        if moves == 0 {
            return found.push(board.clone());
        }
        for &next in automaton.after()(step)[..step::followers(step)].iter().rev() {
            let mut board = board.clone();
            assert_eq!((next >> step::PREVIOUS_SHIFT & step::CELL_MASK) as usize, board.blank());
            board.slide((next & step::CELL_MASK) as usize);
            accepted(automaton, next, &board, moves - 1, found);
        }
    }

    #[test]
    fn it_accepts_one_path_to_each_board_within_its_depth_and_loses_no_board_beyond() {
        for (width, height) in [(2, 2), (2, 5), (3, 3), (5, 3), (4, 4), (5, 5)] {
            let size = Size::new(width, height).unwrap();
            let depth = 9;
            let automaton = Automaton::generate(size, depth, &Budget::start(&Limits::none())).unwrap();
            assert_eq!(Automaton::from_bytes(&automaton.to_bytes()), automaton);
            for goal in Goal::USUAL {
                let start = goal.board(size).unwrap();
                let mut seen = HashSet::from_iter([start.clone()]);
                let mut level = vec![start.clone()];
                for moves in 1..=depth + 3 {
                    let slid = |board: &Board, cell| {
                        let mut next = board.clone();
                        next.slide(cell);
                        next
                    };
                    let next = level.iter().flat_map(|b| size.neighbours(b.blank()).map(move |cell| slid(b, cell)));
                    level = next.filter(|board| seen.insert(board.clone())).collect();
                    let mut found = Vec::new();
                    accepted(&automaton, automaton.start(start.blank()), &start, moves, &mut found);
                    if moves <= depth {
                        assert_eq!(found, level, "{size} after {moves} moves");
                    }
                    let found = HashSet::from_iter(found);
                    assert!(level.iter().all(|board| found.contains(board)), "{size} after {moves} moves");
                }
            }
        }
    }
}
