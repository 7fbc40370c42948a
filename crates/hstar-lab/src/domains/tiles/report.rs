use hstar::tiles::Move;
use serde::Serialize;

use crate::Count;

/// The fields of a [`Report`](crate::Report) that only sliding tiles have.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Detail {
    /// The letters U, D, L and R, for where the blank goes.
    pub moves: Option<String>,
    /// The solution's length when each straight run counts as one.
    pub straight_runs: Option<usize>,
    /// What costs and bounds are counted in, unless that is single steps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metric: Option<&'static str>,
    /// The moves in the notation that was asked for, if one was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub written: Option<String>,
    /// How many shortest solutions there are, if that was asked and the board is solved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<Count>,
    /// As many of those as were asked for, in the notation of `written` or else of `moves`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub listed: Option<Vec<String>>,
    /// Unless solved: the path to the least estimate, the way that hill climbing went, or a solution that is too long
    /// or was not proved shortest.
    pub partial: Option<Partial>,
    /// The board as it was read.
    pub board: Option<String>,
    /// The goal's name, or the goal itself.
    pub goal: String,
}

impl crate::Detail for Detail {
    fn solution(&self) -> Option<String> {
        self.written.clone().or(self.moves.clone())
    }
}

impl Partial {
    /// `board` is where the moves end.
    pub(super) fn new(moves: &[Move], board: String) -> Self {
        Self { cost: moves.len() as u64, moves: Move::spell(moves), written: None, board }
    }
}

/// The best unfinished path.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Partial {
    /// What it costs.
    pub cost: u64,
    /// The letters U, D, L and R, for where the blank goes.
    pub moves: String,
    /// Those in the notation that was asked for, if one was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub written: Option<String>,
    /// Where it ends.
    pub board: String,
}
