//! Published inputs, where they are to be had.

use std::path::PathBuf;

/// A file in the folder that `HSTAR_DATA` names, or `None` if that is not set.
pub fn path(name: &str) -> Option<PathBuf> {
    std::path::absolute(PathBuf::from(std::env::var_os("HSTAR_DATA")?).join(name)).ok()
}

/// The text of that file.
pub fn text(name: &str) -> Option<String> {
    let path = path(name)?;
    Some(std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display())))
}
