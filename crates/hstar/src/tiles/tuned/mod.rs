//! One iteration of IDA* on pattern databases, a batch of nodes at a time.
//!
//! The nodes that wait form a stack in the order that a plain depth-first search would visit them. A step replaces the
//! topmost few by their children, in order. So the table look-ups of a step overlap, and the first solution found is
//! still the first in the order U, D, L, R, whatever the tables, the batch size and the threads.
//!
//! Korf (1985), "Depth-first iterative-deepening: an optimal admissible tree search".

mod automaton;
mod catalogue;
mod choice;
mod column;
mod design;
mod expand;
mod heuristic;
mod hot;
mod nodes;
mod partitions;
mod probes;
mod searcher;
mod trail;
mod units;

pub(super) use automaton::Automaton;
pub(super) use design::Design;
pub(super) use heuristic::{Heuristic, Root};
pub(super) use searcher::{Iteration, Searcher};
