//! The choices that there are, so that the page need not know them.

use hstar::search::{Duplicates, GoalTest, Ties};
use hstar_lab::{Algorithm, Named};
use serde_json::{Value, json};

fn names<T: Named>() -> Vec<&'static str> {
    T::NAMES.iter().map(|entry| entry.0).collect()
}

pub fn catalogue() -> Value {
    let options = Algorithm::NAMES.iter().filter(|entry| entry.1 != Algorithm::Auto && entry.0 == entry.1.name());
    let graph = hstar::graph::HeuristicKind::ALL.iter().map(|kind| kind.name());
    json!({
        "algorithms": Value::from_iter(options.map(|&(name, algorithm)| (name, algorithm.options()))),
        "heuristics": {
            "tiles": Value::from_iter(hstar::tiles::HeuristicKind::ALL.iter().map(|kind| kind.name())),
            "grid": Value::from_iter(hstar::grid::HeuristicKind::ALL.iter().map(|kind| kind.name())),
            "graph": Value::from_iter(["estimates"].into_iter().chain(graph)),
        },
        "choices": {"ties": names::<Ties>(), "duplicates": names::<Duplicates>(), "goal_test": names::<GoalTest>()},
    })
}
