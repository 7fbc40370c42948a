//! Changes of cost.

use std::sync::Arc;

use hstar::graph::Error;
use pyo3::prelude::*;

use super::Graph;
use crate::convert::{bad_value, warn};

/// Each is an edge's number and its new cost.
type Changes = Result<Vec<(u32, f64)>, Error>;

pub fn words(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.as_chunks().0.iter().map(|&word| u32::from_ne_bytes(word))
}

pub fn floats(bytes: &[u8]) -> impl Iterator<Item = f64> {
    bytes.as_chunks().0.iter().map(|&float| f64::from_ne_bytes(float))
}

pub fn between(graph: &hstar::graph::Graph, starts: &[u8], ends: &[u8], costs: &[u8]) -> Changes {
    graph.changes_between(words(starts).zip(words(ends)).map(<[u32; 2]>::from).zip(floats(costs)))
}

impl Graph {
    pub(super) fn edit(
        &self,
        py: Python<'_>,
        changes: impl FnOnce(&hstar::graph::Graph) -> Changes + Send,
    ) -> PyResult<()> {
        let edit = || {
            let mut network = self.lock();
            let changes = changes(&network.file.graph)?;
            Arc::make_mut(&mut network).set_costs(changes)
        };
        warn(py, &py.detach(edit).map_err(bad_value)?)
    }
}
