//! `hstar._native`. It is private: the package's own Python, in `python/hstar`, gives it its shape.

mod classroom;
mod command;
mod convert;
mod explain;
mod fast;
mod functions;
mod graph;
mod grid;
mod local;
mod own;
mod plan;
mod proof;
mod settings;
mod ties;
mod tiles;
mod trace;
mod wait;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        classroom::{Drawing, Exercise, SavedTrace, mark, read_class},
        command::run_command,
        convert::write_bytes,
        explain::{Problems, list_methods, render_comparison},
        graph::{Graph, GraphField},
        grid::{Field, Grid, GridSearch, Replanner, list_places, list_points},
        local::{queens_conflicts, search_locally, solve_queens},
        own::{Stepper, all_optimal_own, audit_own, check_own, read_steps, solve_own, trace_own},
        plan::{PlanningTask, example_tasks, pose_tasks},
        proof::{Campaign, perform},
        settings::{Settings, option_tables, whole_memory},
        ties::{TiedPaths, Ties},
        tiles::{
            Board, build_tables, is_tuned, pose_boards, pose_size, read_boards, scramble, size, solve_boards,
            verify_moves,
        },
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
