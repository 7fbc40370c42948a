//! hstar beside its peers. `docs/benchmarks.md` gives the method and the figures.

mod big;
mod command;
mod data;
mod earlier;
mod race;
mod routes;
mod search;
mod tiles;

use std::process::ExitCode;

const BENCHMARKS: &[(&str, fn())] = &[
    ("big-optimal", big::optimal),
    ("big-anytime", big::anytime),
    ("big-large", big::large),
    ("big-series", big::series),
    ("grid-scenarios", routes::scenarios),
    ("grid-rules", routes::rules),
    ("grid-edits", routes::edits),
    ("grid-any-angle", routes::competition::any_angle),
    ("grid-subgoals", routes::competition::subgoals),
    ("grid-changing", routes::changing::scenarios),
    ("grid-walks", routes::changing::walks),
    ("graph-roads", routes::roads),
    ("search-memory", search::peak_memory),
    ("search-puzzles", search::puzzles),
    ("search-idastar", search::idastar),
    ("search-grids", search::grids),
    ("search-roads", search::roads),
    ("search-tiny", search::tiny_queries),
    ("tiles-command", tiles::whole_command),
    ("tiles-earlier", earlier::proofs),
    ("tiles-goals", tiles::counts_and_partial_goals),
    ("tiles-multi", tiles::multi_tile_metric),
    ("tiles-peers", tiles::against_peers),
];

fn main() -> ExitCode {
    if search::serve_as_child() {
        return ExitCode::SUCCESS;
    }
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    if let Some(unknown) = wanted.iter().find(|word| !BENCHMARKS.iter().any(|(name, _)| name.starts_with(*word))) {
        let names = Vec::from_iter(BENCHMARKS.iter().map(|(name, _)| *name));
        eprintln!("no benchmark's name starts with {unknown:?}; there are {}", names.join(", "));
        return ExitCode::from(2);
    }
    for (name, run) in BENCHMARKS {
        if wanted.is_empty() || wanted.iter().any(|word| name.starts_with(word)) {
            println!("\n# {name}");
            run();
        }
    }
    ExitCode::SUCCESS
}
