use std::ffi::OsString;

use pyo3::prelude::*;

/// The whole `hstar` command, for a process that does nothing else.
#[pyfunction]
pub fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| hstar_cli::run([vec!["hstar".into()], arguments].concat()))
}
