//! What a method comes to on sliding tiles.

use hstar::search::{Claim, GoalTest};
use hstar::tiles::{Board, HeuristicKind, Solver};

use crate::driver::Plan;
use crate::formula::{Ceiling, Formula, Term};
use crate::request::{Abilities, Algorithm, Fault, Method, Moves};

pub fn plan(method: &Method) -> Result<Plan, Fault> {
    let method = method.checked(Abilities {
        has_tuned_solver: true,
        is_reversible: true,
        is_grid: false,
        moves: Moves::Blank,
    })?;
    let term = |&kind: &HeuristicKind| Term { name: kind.name(), claim: kind.claim(), ceiling: ceiling(kind) };
    Plan::new(method, &Vec::from_iter(HeuristicKind::ALL.iter().map(term)), "manhattan")
}

/// Whether, given time, it always ends with a solution that is proved to be shortest.
pub fn can_prove_optimal(plan: &Plan) -> bool {
    use Algorithm::*;
    let method = &plan.method;
    let claim = plan.formulas.as_ref().map_or(Claim::Consistent, |formulas| formulas.claim);
    let is_plain = method.score.is_none()
        && method.goal_test != Some(GoalTest::Generate)
        && (!method.no_reopen || claim == Claim::Consistent);
    match method.algorithm {
        Auto | Bfs | Iddfs | Ucs => true,
        AStar => claim >= Claim::Admissible && is_plain && method.weight.is_none_or(|weight| weight <= 1.0),
        IdaStar | Bidirectional | Anytime => claim >= Claim::Admissible,
        Dfs | Random | Greedy | Beam | HillClimb | Jps | DStarLite | Theta | Smooth => false,
    }
}

/// The heuristic, if it is a bare name.
pub fn bare_heuristic(plan: &Plan) -> Option<HeuristicKind> {
    if let Formula::Name(name) = plan.formulas.as_ref()?.heuristic { Some(HeuristicKind::ALL[name]) } else { None }
}

/// Whether the tuned solver does what is asked. Only that one keeps checkpoints.
pub fn is_tuned(plan: &Plan, board: &Board) -> bool {
    let method = &plan.method;
    let has_tables =
        bare_heuristic(plan) == Some(HeuristicKind::Pdb) && board.size().cells() <= Solver::MAX_CELLS_WITH_TABLES;
    let is_bare = method.gives_only(&["heuristic"]);
    method.algorithm == Algorithm::Auto
        || method.algorithm == Algorithm::IdaStar && is_bare && (method.heuristic.is_none() || has_tables)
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
    use hstar::tiles::{Goal, Puzzle, TileHeuristic};

    use super::*;

    fn read(formula: &str) -> std::sync::Arc<crate::formula::Formulas> {
        plan(&Method::default().guided_by(formula)).unwrap().formulas.unwrap()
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
        proved.into_iter().for_each(|formula| assert_eq!(read(formula).claim, Claim::Admissible, "{formula}"));
        unproved.into_iter().for_each(|formula| assert_eq!(read(formula).claim, Claim::Unknown, "{formula}"));
    }

    #[test]
    fn no_random_formula_is_wrongly_proved_admissible() {
        fn formula(random: &mut oorandom::Rand32, depth: u32) -> String {
            let choice = random.rand_range(0..if depth == 0 { 2 } else { 9 });
            let leaf = random.rand_u32() as usize;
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
        for (text, formulas) in
            texts.map(|text| (text.clone(), read(&text))).filter(|case| case.1.claim >= Claim::Admissible).take(1500)
        {
            assert!(
                !boards
                    .iter()
                    .any(|(values, distance)| formulas.heuristic.value(&|name| values[name]) > distance + 1e-9),
                "{text}"
            );
        }
    }
}
