use hstar::message::Notes;
use hstar::tiles::{Board, BoardEntry, Goal, HeuristicKind, Metric, Size, read_boards};
use serde::Deserialize;

use super::{Boards, SolutionOptions, one_board, solver};
use crate::domains::Spec;
use crate::driver::Resources;
use crate::request::{Fault, blame};

/// The tiles of a wider board would be too small to read.
const MOST_SIDE: usize = 16;

/// One board, as text.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Problem {
    /// In any form that a file may have.
    pub(super) board: String,
    /// By default the one that the text states, or else blank-last.
    pub(super) goal: Option<String>,
    pub(super) size: Option<String>,
    #[serde(default, with = "crate::request::names")]
    metric: Metric,
    #[serde(default)]
    all_optimal: bool,
    list: Option<u64>,
}

pub struct Reading {
    pub(super) board: Board,
    pub(super) goal: Goal,
    pub notes: Notes,
}

pub fn read_size(text: &str) -> Result<Size, Fault> {
    text.parse().map_err(blame("size")).and_then(|size| checked(size, "size"))
}

fn checked(size: Size, field: &'static str) -> Result<Size, Fault> {
    if size.width().max(size.height()) > MOST_SIDE {
        let reason = format!(
            "the playground takes boards up to {MOST_SIDE}x{MOST_SIDE}, and this is {size}; `hstar tiles solve` takes larger ones"
        );
        return Err(Fault::new(reason).in_field(field));
    }
    Ok(size)
}

pub fn read_goal(text: Option<&str>, size: Size) -> Result<Option<Goal>, Fault> {
    text.map(|text| Goal::parse(text, Some(size))).transpose().map_err(blame("goal"))
}

impl Problem {
    pub(super) fn read(&self) -> Result<Reading, Fault> {
        let file = read_boards(&self.board, self.size.as_deref().map(read_size).transpose()?);
        let first = file.entries().first().and_then(|entry| entry.board().ok());
        let given = first.map(|board| read_goal(self.goal.as_deref(), board.size())).transpose()?.flatten();
        let (board, notes) = one_board(&file, given.as_ref()).map_err(|fault| fault.in_field("board"))?;
        let size = checked(board.size(), "board")?;
        let stated = || file.goal().transpose().map(|goal| goal.cloned().unwrap_or_default());
        let goal = given.map_or_else(stated, Ok).map_err(blame("board"))?;
        goal.example(size).map_err(blame("goal"))?;
        Ok(Reading { board, goal, notes })
    }
}

impl Spec for Problem {
    type Domain = Boards;
    #[cfg(feature = "api")]
    const ACTIONS: &'static [crate::api::Route] = super::page::ACTIONS;

    fn heuristics() -> Vec<&'static str> {
        HeuristicKind::ALL.iter().map(|kind| kind.name()).collect()
    }

    fn load(self, resources: &Resources, notes: &mut Notes) -> Result<Boards, Fault> {
        let reading = self.read()?;
        notes.extend(reading.notes);
        Ok(Boards {
            solution_options: SolutionOptions { metric: self.metric, all_optimal: self.all_optimal, list: self.list },
            ..Boards::new(vec![BoardEntry::new(1, reading.board)], reading.goal, solver(resources))
        })
    }
}
