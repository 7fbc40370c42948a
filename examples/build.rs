//! Makes a function of each block of Rust in the manual, for the test in `manual.rs`.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=../docs");
    let mut functions = String::new();
    for entry in fs::read_dir("../docs")? {
        let page = entry?.path();
        if page.extension().is_some_and(|ending| ending == "md") {
            for block in fs::read_to_string(&page)?.split("```").filter_map(|block| block.strip_prefix("rust")) {
                functions += &format!("({page:?}, || {{ {block} Ok(()) }}),\n");
            }
        }
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("Cargo sets it")).join("blocks.rs"), format!("&[{functions}]"))
}
