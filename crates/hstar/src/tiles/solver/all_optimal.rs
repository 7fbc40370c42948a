//! Every shortest solution of a board.
//!
//! The automaton prunes all but one of the paths that tie, so no iteration of IDA* can count them. Instead, the boards
//! on shortest solutions are gathered level by level, and a search from each neighbour tells whether it is one of them.
//! Together those searches cover about what one whole last iteration would.

use std::fmt;
use std::sync::Arc;

use foldhash::HashMap;

use super::Event;
use super::instance::Instance;
use super::proof::Proof;
use crate::search::{Budget, PathCount, Pause};
use crate::tiles::tuned::Searcher;
use crate::tiles::{Board, Move};

/// Where each of [`Move::ALL`] leads, if it leads nearer to the goal.
type Exits = [Option<u32>; 4];

/// Every shortest solution of one board. [`Strategy::AllOptimal`](super::Strategy::AllOptimal) finds them.
///
/// ```
/// use hstar::search::Limits;
/// use hstar::tiles::{Goal, Move, Solver, Strategy};
///
/// let board = "867254301".parse()?;
/// let outcome = Solver::new().solve_with(&board, &Goal::BlankLast, Strategy::AllOptimal, &Limits::none())?;
/// let solutions = outcome.solutions().expect("this board is solvable");
/// assert_eq!(solutions.count().to_u128(), Some(40));
/// solutions.iter().take(3).for_each(|moves| println!("{}", Move::spell(&moves)));
/// # Ok::<(), hstar::tiles::Error>(())
/// ```
#[derive(Clone)]
pub struct Solutions {
    /// For each board on one of them, from the start to the goal.
    exits: Vec<Exits>,
    count: PathCount,
}

impl Solutions {
    /// How many there are. The goal itself has one, of no moves.
    pub fn count(&self) -> &PathCount {
        &self.count
    }

    /// Each of them, in the order of [`Move::ALL`]. They are made as they are asked for.
    pub fn iter(&self) -> impl Iterator<Item = Vec<Move>> {
        // Each entry is a board that waits, the moves before the one that leads to it, and that move.
        let mut waiting = vec![(0, 0, None)];
        let mut moves = Vec::new();
        std::iter::from_fn(move || {
            loop {
                let (board, depth, step) = waiting.pop()?;
                moves.truncate(depth);
                moves.extend(step);
                if board == self.exits.len() - 1 {
                    return Some(moves.clone());
                }
                let exits = Move::ALL.into_iter().zip(self.exits[board]).rev();
                waiting.extend(exits.filter_map(|(step, next)| Some((next? as usize, moves.len(), Some(step)))));
            }
        })
    }
}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("count", &self.count).finish_non_exhaustive()
    }
}

/// A board on a shortest solution.
struct Node {
    board: Board,
    /// How many shortest ways lead to it from the start.
    ways: PathCount,
    /// A shortest solution of it is the end of this.
    witness: Arc<[Move]>,
    /// Whether that is its first in the order of [`Move::ALL`], so that no earlier move leads nearer.
    is_first: bool,
}

/// The boards at one distance from the goal.
#[derive(Default)]
struct Level {
    nodes: Vec<Node>,
    /// A board's place in `nodes`, or `None` if it was found to be farther.
    places: HashMap<Board, Option<usize>>,
}

impl Level {
    fn add(&mut self, board: Board, witness: Option<Arc<[Move]>>, is_first: bool) {
        self.places.insert(board.clone(), witness.is_some().then_some(self.nodes.len()));
        self.nodes.extend(witness.map(|witness| Node { board, ways: PathCount::default(), witness, is_first }));
    }

    /// Roughly, if a board has so many `cells`.
    fn bytes(&self, cells: usize) -> u64 {
        let counts = self.nodes.first().map_or(0, |node| node.ways.bytes());
        ((self.nodes.len() + self.places.len()) * (2 * cells + size_of::<Node>() + counts)) as u64
    }
}

impl Instance<'_> {
    /// `proof` must be complete. It gets the work that this takes.
    pub fn all_optimal(&self, searcher: &mut Searcher, proof: &mut Proof, budget: &Budget) -> Result<Solutions, Pause> {
        let witness = Arc::<[Move]>::from(proof.best.as_deref().unwrap_or_default());
        let length = witness.len();
        let room = self.solver.bytes_beside_tables_held(budget) / self.boards_at_once as u64;
        let cells = self.board.size().cells();
        let mut exits = Vec::<Exits>::new();
        let mut level = Level::default();
        // A beam or a cluster may have found it, and so it need not be the first.
        level.add(self.board.clone(), Some(witness), false);
        level.nodes[0].ways = PathCount::one();
        let mut farther = Level::default();
        for distance in (1..=length).rev() {
            self.tell(&Event::Counting { board: self.position, length: length as u32, left: distance as u32 });
            let known_move = |node: &Node| node.witness[node.witness.len() - distance];
            let mut nearer = Level::default();
            for node in &level.nodes {
                let next = node.board.after(&[known_move(node)]);
                if !nearer.places.contains_key(&next) {
                    nearer.add(next, Some(Arc::clone(&node.witness)), node.is_first);
                }
            }
            let first_nearer = exits.len() + level.nodes.len();
            for node in &level.nodes {
                budget.check()?;
                let bytes = [&farther, &level, &nearer].map(|level| level.bytes(cells)).iter().sum::<u64>();
                if bytes + size_of_val(&exits[..]) as u64 > room {
                    return Err(Pause::Memory);
                }
                let mut own = Exits::default();
                for step in Move::ALL.into_iter().filter(|&step| !node.is_first || step >= known_move(node)) {
                    let mut next = node.board.clone();
                    if next.apply(step).is_err() || matches!(farther.places.get(&next), Some(Some(_))) {
                        continue;
                    }
                    if !nearer.places.contains_key(&next) {
                        let from_next = Instance { board: &next, ..*self };
                        let found = from_next.search_within(distance as u32 - 1, searcher, proof, budget)?;
                        nearer.add(next.clone(), found.best.map(Arc::from), true);
                    }
                    if let Some(place) = nearer.places[&next] {
                        nearer.nodes[place].ways.add(&node.ways);
                        own[step as usize] = Some((first_nearer + place) as u32);
                    }
                }
                exits.push(own);
            }
            farther = std::mem::replace(&mut level, nearer);
        }
        exits.push(Exits::default());
        Ok(Solutions { exits, count: level.nodes.remove(0).ways })
    }
}
