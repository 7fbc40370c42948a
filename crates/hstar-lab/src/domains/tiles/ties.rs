//! More than one solution for a board: all that tie for shortest.

use hstar::tiles::{Board, Move, Notation, Solutions};
use hstar::words::grouped;

use super::Detail;
use crate::Count;
use crate::request::{Fault, Kind, Method, OptionInfo, options};

const MOST_LISTED: u64 = 100_000;

options! {
    /// What to find beside one shortest solution.
    pub struct SolutionOptions, "More than one solution" {
        /// Count the shortest solutions. Like a proof, this has no time limit unless one is given
        all_optimal: bool = OptionInfo::new("Count the shortest", Kind::Switch),
        /// Count them, and list up to K, in the order U, D, L, R
        list: Option<u64> = OptionInfo::new("List the shortest", Kind::Count).written("K"),
    }
}

impl SolutionOptions {
    /// The name of an option that asks for the count.
    pub(super) fn given(&self) -> Option<&'static str> {
        self.all_optimal.then_some("all_optimal").or(self.list.map(|_| "list"))
    }

    pub(super) fn check(&self, method: &Method) -> Result<(), Fault> {
        match (self.given(), self.list) {
            (Some(option), _) if *method != Method::default() => {
                Err(Fault::about(option, "has a method of its own, and takes no options of a search"))
            }
            (_, Some(count)) if !(1..=MOST_LISTED).contains(&count) => {
                Err(Fault::about("list", format_args!("must be from 1 to {}", grouped(MOST_LISTED))))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn fill(&self, detail: &mut Detail, solutions: &Solutions, board: &Board, notation: Notation) {
        let write = |moves: Vec<Move>| notation.write(board, &moves).expect("a solution stays on the board");
        detail.solutions = Some(Count(solutions.count().clone()));
        detail.listed = self.list.map(|most| solutions.iter().take(most as usize).map(write).collect());
    }
}
