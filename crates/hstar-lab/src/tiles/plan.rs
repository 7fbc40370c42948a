use std::time::Duration;

use hstar::search::{Claim, GoalTest};
use hstar::tiles::{Board, Checkpoint, Goal, HeuristicKind, Notation, Size, Solver, Strategy};

use crate::formula::{Ceiling, Formula};
use crate::guidance::{Guidance, Term};
use crate::{Algorithm, Allowance, Method, MethodError};

/// What to do with each board, apart from the method.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// The arrangement to reach.
    pub goal: Goal,
    /// For each board.
    pub allowance: Allowance,
    /// Whether a solution counts only if it is proved to be shortest.
    pub optimal: bool,
    /// The time limit, if there is no other and `optimal` is not set, where a search may never end: above 16 cells, and
    /// for anytime search.
    pub default_time: Option<Duration>,
    /// Where the tuned solver keeps its progress. There must be just one board, the one that it was opened for.
    pub checkpoint: Option<Checkpoint>,
    /// A notation for [`Detail::written`](super::Detail::written).
    pub notation: Option<Notation>,
    /// How many boards the general algorithms work on at once, and the bytes that they share.
    pub threads: usize,
    /// See `threads`.
    pub memory: Option<u64>,
}

impl Request {
    /// The `default_time` of the command line and of Python.
    pub const USUAL_TIME: Duration = Duration::from_secs(10);

    /// About the time and the memory that the notation adds to writing the solution of a random board. Both
    /// matter only for the millions of moves of the largest boards.
    pub fn writing(&self, size: Size) -> (Duration, u64) {
        let moves = size.cells() as u64 * (size.width() + size.height()) as u64 * 3 / 4;
        let (nanoseconds, bytes) = match self.notation {
            None => (0, 0),
            Some(Notation::BlankWords | Notation::TileWords | Notation::Numbers) => (60, 16),
            Some(_) => (25, 3),
        };
        (Duration::from_nanos(moves * nanoseconds), moves * bytes)
    }
}

/// A [`Method`] that has been checked and read for sliding tiles.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(super) method: Method,
    pub(super) guidance: Guidance,
}

impl Plan {
    /// Fails on an option that the algorithm does not take, or on a fault in a formula.
    pub fn new(method: &Method) -> Result<Self, MethodError> {
        let method = method.checked_without_jumps()?;
        let term = |&kind: &HeuristicKind| Term { name: kind.name(), claim: kind.claim(), ceiling: ceiling(kind) };
        let guidance = Guidance::new(&method, &Vec::from_iter(HeuristicKind::ALL.iter().map(term)), "manhattan")?;
        Ok(Self { method, guidance })
    }

    /// Whether, given time, it always ends with a solution that is proved to be shortest.
    pub fn can_prove_optimal(&self) -> bool {
        use Algorithm::*;
        let method = &self.method;
        let is_plain = method.score.is_none()
            && method.goal_test != Some(GoalTest::Generate)
            && (!method.no_reopen || self.guidance.claim == Claim::Consistent);
        match method.algorithm {
            Auto | Bfs | Iddfs | Ucs => true,
            AStar => {
                self.guidance.claim >= Claim::Admissible && is_plain && method.weight.is_none_or(|weight| weight <= 1.0)
            }
            IdaStar | Bidirectional | Anytime => self.guidance.claim >= Claim::Admissible,
            _ => false,
        }
    }

    /// The heuristic, if it is a bare name.
    pub(super) fn kind(&self) -> Option<HeuristicKind> {
        if let Formula::Name(name) = self.guidance.heuristic { Some(HeuristicKind::ALL[name]) } else { None }
    }

    /// Whether the tuned solver does what is asked. Only that one keeps checkpoints.
    pub fn is_tuned(&self, board: &Board) -> bool {
        let has_tables =
            self.kind() == Some(HeuristicKind::Pdb) && board.size().cells() <= Solver::MAX_CELLS_WITH_TABLES;
        let is_bare = self.method.duplicates.is_none() && self.method.depth_limit.is_none();
        match self.method.algorithm {
            Algorithm::Auto => true,
            Algorithm::IdaStar => is_bare && (self.method.heuristic.is_none() || has_tables),
            _ => false,
        }
    }

    pub(super) fn strategy(&self, request: &Request) -> Strategy {
        match self.method.algorithm {
            Algorithm::Auto if request.optimal => Strategy::Optimal,
            Algorithm::Auto => Strategy::Anytime,
            _ => Strategy::IdaStar,
        }
    }
}

/// Each reversal needs two moves beyond Manhattan distance, so those are the two parts.
fn ceiling(kind: HeuristicKind) -> Option<Ceiling> {
    match kind {
        HeuristicKind::Zero => Some(Ceiling::ZERO),
        HeuristicKind::Misplaced | HeuristicKind::Euclidean | HeuristicKind::Manhattan => {
            Some(Ceiling { parts: [1.0, 0.0], ..Ceiling::ZERO })
        }
        HeuristicKind::Reversals => Some(Ceiling { parts: [0.0, 0.5], ..Ceiling::ZERO }),
        HeuristicKind::DifferingCells => Some(Ceiling { whole: 0.0, parts: [1.0, 0.0], offset: 1.0 }),
        kind => (kind.claim() >= Claim::Admissible).then_some(Ceiling::ADMISSIBLE),
    }
}

#[cfg(test)]
mod tests {
    use hstar::search::{Limits, Search};
    use hstar::tiles::{Puzzle, TileHeuristic};

    use super::*;

    fn plan(formula: &str) -> Plan {
        Plan::new(&Method { heuristic: Some(formula.to_owned()), ..Method::default() }).unwrap()
    }

    #[test]
    fn usual_formulas_are_proved_admissible_and_others_are_not() {
        let proved = [
            "manhattan + 2*reversals",
            "max(walking_distance, linear_conflict, 2*reversals)",
            "max(differing_cells - 1, 0)",
            "(pdb + manhattan)/2",
            "min(nilsson, pdb, 9)",
            "manhattan - 1/euclidean",
            "0",
        ];
        let unproved = [
            "manhattan + 3*reversals",
            "linear_conflict + reversals",
            "1.01*misplaced",
            "manhattan + 1",
            "max(pairwise_conflict, zero)",
            "manhattan - (zero - pdb)",
            "manhattan^2",
            "-1 * (0 - pdb) * 2",
            "pdb/0",
        ];
        proved.into_iter().for_each(|formula| assert_eq!(plan(formula).guidance.claim, Claim::Admissible, "{formula}"));
        unproved.into_iter().for_each(|formula| assert_eq!(plan(formula).guidance.claim, Claim::Unknown, "{formula}"));
    }

    #[test]
    fn no_random_formula_is_wrongly_proved_admissible() {
        fn formula(random: &mut oorandom::Rand32, depth: u32) -> String {
            let (choice, leaf) = (random.rand_range(0..if depth == 0 { 2 } else { 9 }), random.rand_u32() as usize);
            let mut part = || formula(random, depth.saturating_sub(1));
            match choice {
                0 => ["0", "0.5", "1", "2", "-1"][leaf % 5].to_owned(),
                1 | 2 => HeuristicKind::ALL[leaf % HeuristicKind::ALL.len()].name().to_owned(),
                3 | 4 => format!("{}({}, {})", ["min", "max"][choice as usize - 3], part(), part()),
                _ => format!("({} {} {})", part(), ["+", "-", "*", "/"][choice as usize - 5], part()),
            }
        }
        let goal: Board = "1 2/3 4/5 6/7 0".parse().unwrap();
        let heuristics =
            Vec::from_iter(HeuristicKind::ALL.iter().map(|&kind| TileHeuristic::new(kind, &goal).unwrap()));
        let distances =
            Search::new(Puzzle::new(&goal, &Goal::BlankLast).unwrap()).distances_from(goal, &Limits::none()).unwrap();
        let values = |board: &Board| Vec::from_iter(heuristics.iter().map(|heuristic| heuristic.value(board)));
        let boards = Vec::from_iter(distances.iter().map(|(board, distance)| (values(board), f64::from(distance))));
        let mut random = oorandom::Rand32::new(1);
        let texts = std::iter::repeat_with(|| formula(&mut random, 3));
        for (text, plan) in texts
            .map(|text| (text.clone(), plan(&text)))
            .filter(|case| case.1.guidance.claim >= Claim::Admissible)
            .take(1500)
        {
            assert!(
                !boards
                    .iter()
                    .any(|(values, distance)| plan.guidance.heuristic.value(&|name| values[name]) > distance + 1e-9),
                "{text}"
            );
        }
    }
}
