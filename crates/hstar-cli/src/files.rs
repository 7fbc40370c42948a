//! Reading and writing the files that arguments name.

use std::path::Path;

use anyhow::{Result, anyhow, bail};
use hstar::whole_file::WholeFile;
use hstar::words::printable;

use crate::input::read_stdin;

/// `message`, after the file's name.
pub fn located(file: &Path, message: impl std::fmt::Display) -> anyhow::Error {
    anyhow!(
        "{}: {message}",
        printable(&if file.as_os_str() == "-" { "standard input".into() } else { file.to_string_lossy() })
    )
}

/// The bytes of a file, or of standard input for `-`.
pub fn read_bytes(file: &Path) -> Result<Vec<u8>> {
    if file.as_os_str() == "-" {
        return read_stdin();
    }
    hstar::hints::read_file(file).map_err(|error| located(file, format_args!("cannot read the file: {error}")))
}

/// Fails, before any work is done, if `file` cannot be written or is one of the `inputs`.
pub fn check_output<'a>(file: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<()> {
    let own = file.canonicalize().ok();
    if own.is_some() && inputs.into_iter().any(|input| input.canonicalize().ok() == own) {
        bail!(located(file, "it is an input, and writing to it would lose it"));
    } else if file.is_dir() || file.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        bail!(located(file, "it must name a file in a folder that exists"));
    }
    Ok(())
}

pub fn write_bytes(file: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    WholeFile::write(file, bytes.as_ref())
        .map_err(|error| located(file, format_args!("cannot write the file: {error}")))
}
