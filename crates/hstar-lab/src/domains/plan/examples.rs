//! Small tasks to start from.

use serde::Serialize;

/// A task, as the texts of its two files.
#[derive(Clone, Copy, Debug, Serialize)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Example {
    pub name: &'static str,
    pub domain: &'static str,
    pub problem: &'static str,
}

macro_rules! examples {
    ($($name:literal),*) => {
        &[$(Example {
            name: $name,
            domain: include_str!(concat!("examples/", $name, ".domain.pddl")),
            problem: include_str!(concat!("examples/", $name, ".problem.pddl")),
        }),*]
    };
}

impl Example {
    /// Every one.
    pub const ALL: &[Self] = examples!("blocks", "8-puzzle", "sokoban", "river");

    /// The one of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|example| example.name == name)
    }
}
