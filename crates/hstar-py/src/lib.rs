//! `hstar._native`. It is private: the package's own Python, in `python/hstar`, gives it its shape.

mod convert;
mod explain;
mod fast;
mod graph;
mod grid;
mod own;
mod proof;
mod settings;
mod tiles;
mod trace;
mod wait;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        explain::{Problems, list_methods, render_comparison},
        graph::Graph,
        grid::{Grid, list_cells},
        own::{Stepper, audit_own, solve_own, trace_own},
        proof::{Campaign, perform},
        settings::Settings,
        tiles::{Board, audit_tiles, build_tables, pose_boards, read_boards, scramble, size, solve_boards},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
