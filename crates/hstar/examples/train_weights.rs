//! Learns the weights that guide the beam on large boards, and writes them to the file that is named.

use std::error::Error;

const BOARDS: usize = 72_000;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name the file to write")?;
    let progress = |done: usize| {
        if done.is_multiple_of(BOARDS / 50) {
            eprintln!("{done} of {BOARDS} boards");
        }
    };
    Ok(std::fs::write(path, hstar::tiles::train_weights(BOARDS, progress))?)
}
