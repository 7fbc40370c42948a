//! What courses differ on, in words.

use hstar::search::{Duplicates, GoalTest, Ties};

use crate::request::{Algorithm, Method, Moves, Order};

/// Who wins a tie, for a method that ranks its nodes.
pub fn tie_rule(method: &Method) -> Option<&'static str> {
    use Algorithm::*;
    method.algorithm.options().find(|&option| option == "ties")?;
    Some(match method.ties {
        Ties::Auto if !matches!(method.algorithm, Greedy | Beam | HillClimb) => "the higher g, then the newer node",
        Ties::Lifo => "the newer node",
        Ties::HighG => "the higher g, then the older node",
        Ties::Name => "the first by name",
        Ties::Path => "the first by the names along its path",
        _ => "the older node",
    })
}

/// Which node goes first, for a method that ranks none.
pub fn queue_rule(method: &Method) -> Option<&'static str> {
    Some(match method.algorithm {
        Algorithm::Bfs => "OPEN is a queue, so the oldest node goes first",
        Algorithm::Dfs if method.order.is_none() => "OPEN is a stack, so the last successor goes first",
        Algorithm::Dfs | Algorithm::Iddfs | Algorithm::IdaStar => "the search goes into the first successor first",
        _ => return None,
    })
}

fn duplicates(method: &Method) -> Option<&'static str> {
    use Algorithm::*;
    Some(match (method.duplicates.unwrap_or_default(), method.algorithm) {
        (_, HillClimb | Auto | DStarLite | Theta | Smooth) => return None,
        (_, Jps) => "A* whose successors are jump points: goals, cells with a forced neighbour, and turns toward those",
        (Duplicates::Path, _) => "tree search that drops a state on its own path",
        (Duplicates::None, _) => "tree search that drops no duplicate",
        (_, Dfs) if method.order.is_some() => "graph search that marks a state when it is entered",
        (_, Bfs | Dfs | Random | Beam) => "graph search that marks a state when it is generated",
        (_, Iddfs | IdaStar) => "graph search that drops a state if it was reached as well before",
        (_, algorithm) if algorithm == Greedy || method.no_reopen => "graph search without reopening",
        (_, Ucs | Greedy | AStar | Bidirectional | Anytime) => "graph search with reopening",
    })
}

/// All that one needs to know to work the same search by hand.
pub fn conventions(method: &Method, moves: Moves) -> Vec<String> {
    let has_choice_of_test = method.algorithm.options().any(|option| option == "goal_test");
    let goal_test = has_choice_of_test.then_some(match method.goal_test.unwrap_or_default() {
        GoalTest::Generate => "the goal is tested when it is generated",
        _ => "the goal is tested when it leaves OPEN",
    });
    let order = method.order.as_ref().and_then(|text| Order::read(text, moves).ok());
    let clauses = [
        duplicates(method).map(str::to_owned),
        goal_test.map(str::to_owned),
        (method.algorithm == Algorithm::HillClimb).then(|| "a goal among the neighbours is taken at once".to_owned()),
        Some(order.unwrap_or_else(|| Order::usual(moves)).describe(moves)),
        queue_rule(method).map(str::to_owned),
        tie_rule(method).map(|winner| format!("ties go to {winner}")),
    ];
    clauses.into_iter().flatten().collect()
}
