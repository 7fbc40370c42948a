//! What is wanted of a board's solutions: the metric of their length, and all that tie for shortest.

use hstar::tiles::{Board, Metric, Move, Notation, Solutions};
use hstar::words::grouped;

use super::Detail;
use crate::Count;
use crate::request::{Fault, Kind, Method, Named, OptionInfo, options};

const MOST_LISTED: u64 = 100_000;

impl Named for Metric {
    const NAMES: &[(&str, Self)] = &[("single", Self::Single), ("multi", Self::Multi)];
}

options! {
    /// How solutions are measured, and what to find beside one shortest.
    pub struct SolutionOptions, "Solutions" {
        /// What one move is. With multi, it slides any number of tiles of one row or column [default: single]
        #[serde(with = "crate::request::names")]
        metric: Metric = OptionInfo::new("Metric", Kind::Choice(Metric::names)).written("METRIC"),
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
        let is_multi = self.metric == Metric::Multi;
        match (self.given(), self.list) {
            (Some(option), _) if is_multi => Err(Fault::about(option, "is only for the single-tile metric")),
            _ if is_multi && *method != Method::default() => {
                Err(Fault::about("metric", "multi has a method of its own: no other can be chosen, traced or audited"))
            }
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
