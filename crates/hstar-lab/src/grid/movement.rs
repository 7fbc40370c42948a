use hstar::grid::{Corners, Movement};

use crate::MethodError;

/// The rule that the options `moves` and `corners` name.
pub fn movement(moves: i64, corners: Corners) -> Result<Movement, MethodError> {
    match (moves, corners) {
        (8, corners) => Ok(Movement::Eight(corners)),
        (4, Corners::Never) => Ok(Movement::Four),
        (4, _) => Err(MethodError("--corners is about diagonal steps, and --moves 4 has none".to_owned())),
        _ => Err(MethodError(format!("--moves must be 8 or 4, and not {moves}"))),
    }
}
