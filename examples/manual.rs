//! Runs each block of Rust in the manual.

type Block = fn() -> Result<(), Box<dyn std::error::Error>>;

#[allow(unused_variables, reason = "an example names what it gets")]
const BLOCKS: &[(&str, Block)] = include!(concat!(env!("OUT_DIR"), "/blocks.rs"));

#[test]
fn each_block_of_rust_in_the_manual_runs() {
    let folder = tempfile::tempdir().unwrap();
    std::env::set_current_dir(&folder).unwrap();
    assert!(BLOCKS.len() > 8);
    for (page, block) in BLOCKS {
        block().unwrap_or_else(|error| panic!("{page}: {error}"));
    }
}
