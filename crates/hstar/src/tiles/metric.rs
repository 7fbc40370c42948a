use super::{Move, count_runs};

/// How the length of a solution is counted.
///
/// ```
/// use hstar::tiles::{Metric, Move};
///
/// let moves = Move::from_letters("DDRR").unwrap();
/// assert_eq!((Metric::Single.cost(&moves), Metric::Multi.cost(&moves)), (4, 2));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// Each tile that slides is a move.
    #[default]
    Single,
    /// Sliding any number of tiles of one row or column is one move, as speed solvers count.
    Multi,
}

impl Metric {
    /// Every metric.
    pub const ALL: &[Self] = &[Self::Single, Self::Multi];

    /// `single` or `multi`.
    pub fn name(self) -> &'static str {
        ["single", "multi"][self as usize]
    }

    /// How many moves some single steps come to.
    pub fn cost(self, steps: &[Move]) -> usize {
        match self {
            Self::Single => steps.len(),
            Self::Multi => count_runs(steps),
        }
    }

    /// The steps of each move.
    pub fn split(self, steps: &[Move]) -> impl Iterator<Item = &[Move]> {
        steps.chunk_by(move |a, b| self == Self::Multi && a == b)
    }
}
