//! A knight's fewest moves on an endless chessboard: A* in one call.

use hstar::search::Error;

type Square = (i32, i32);

const JUMPS: [Square; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

fn route(from: Square, to: Square) -> Result<Vec<Square>, Error> {
    let jumps = |&(x, y): &Square| JUMPS.map(|(dx, dy)| ((x + dx, y + dy), 1));
    // A jump covers three squares, so this never overestimates.
    let estimate = |&(x, y): &Square| (x.abs_diff(to.0) + y.abs_diff(to.1)).div_ceil(3);
    let found = hstar::astar(from, jumps, estimate, |&square| square == to)?;
    Ok(found.expect("a knight reaches every square").states().to_vec())
}

fn main() -> Result<(), Error> {
    let squares = route((0, 0), (7, 7))?;
    println!("{} moves: {squares:?}", squares.len() - 1);
    Ok(())
}

#[test]
fn corner_to_corner_takes_six_moves() {
    assert_eq!(route((0, 0), (7, 7)).unwrap().len(), 7);
}
