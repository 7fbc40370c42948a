use serde_json::json;

use crate::Home;

#[test]
fn the_census_counts_and_lists() {
    let home = Home::new();
    home.run("tiles census --size 2x2 --json")
        .exits(0)
        .has(json!({"counts": [1, 2, 2, 2, 2, 2, 1], "states": 12, "farthest": ["0 3/2 1"]}));
    home.run("tiles census")
        .exits(0)
        .prints("181,440 boards, at a mean distance of 21.9724")
        .prints("at 31 moves: 2 boards");
    home.run("tiles census --size 4x4").exits(2).says("12 cells");
    home.run("tictactoe census --json")
        .exits(0)
        .has(json!({"positions": 5478, "distinct_positions": 765, "tree_nodes": 549_946}));
}

#[test]
fn tic_tac_toe_is_scored_and_audited() {
    let home = Home::new();
    home.run("tictactoe best XX./OO./... --json").exits(0).has(json!({"best": 2, "outcome": "win", "to_move": "X"}));
    home.run("tictactoe best 4 0 2 6 --player static --json").has(json!({"best": 8, "outcome": "loss"}));
    home.run("tictactoe best 4 0 2 6 --player static-guarded --json").has(json!({"best": 3, "outcome": "draw"}));
    home.run("tictactoe best XXX/OO./...").exits(0).prints("X wins");
    home.run("tictactoe best XXX/.../...").exits(2).says("take turns");
    assert_eq!(home.run("tictactoe audit --player live --json").exits(1).column("lost"), json!([39, 175]));
    home.run("tictactoe audit --player perfect").exits(0);
}

#[test]
fn both_games_can_be_played_to_the_end() {
    let home = Home::new();
    home.feed("tictactoe play --player static --second", "4 1 u 0 6 3")
        .exits(0)
        .prints("square 4 already has an X")
        .prints("O wins");
    home.feed("tictactoe play", "h 0 1 6 5 7 8").exits(0).prints("perfect play takes").prints("it is a draw");
    let ended = home
        .feed("tiles play 123456078", "u d s u h \x1b[D a")
        .exits(0)
        .prints("nothing to undo")
        .prints("no tile can slide right");
    ended
        .prints("slide 7 left; the shortest way from here is 2 moves")
        .prints("solved, with 1 hint: you tied with the bot");
    assert_eq!(home.feed("tiles play --seed 7", "q").exits(0).out, home.feed("tiles play --seed 7", "").out);
    home.run("tiles play 213456780").exits(2).says("parity");
}
