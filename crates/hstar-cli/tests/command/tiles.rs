use serde_json::json;

use crate::{EASY, HOPELESS_5X5, Home, TYPICAL};

#[test]
fn the_headline_board_is_solved_and_its_moves_verify() {
    let home = Home::new();
    let ended = home.run(&format!("tiles solve '{TYPICAL}'")).exits(0).prints("52 moves, proved optimal");
    let moves = ended.out.lines().nth(1).unwrap();
    home.run(&format!("tiles verify '{TYPICAL}' {moves}")).exits(0).prints("valid: 52 moves");
    assert!(ended.out.contains("blank-last") && !ended.out.contains('\x1b'));
}

#[test]
fn json_has_the_promised_fields() {
    let ended = Home::new().run("tiles solve 023156478 --json").exits(0).has(json!({
        "status": "solved", "reason": null, "cost": 4, "optimal": true, "lower_bound": 4, "moves": "DDRR",
        "expanded": 4, "algorithm": "idastar", "goal": "blank-last", "line": 1, "board": EASY,
    }));
    assert!(ended.objects()[0]["seconds"].is_f64() && ended.objects()[0]["generated"].as_u64() >= Some(4));
}

#[test]
fn the_shortest_solutions_are_counted_and_listed() {
    let home = Home::new();
    let counted = home.run("tiles solve 867254301 --all-optimal --json").exits(0);
    assert!(counted.has(json!({"solutions": 40, "cost": 31, "optimal": true})).objects()[0].get("listed").is_none());
    home.run("tiles solve 867254301 --all-optimal").exits(0).prints("proved optimal; one of 40 shortest solutions");
    home.run("tiles solve '0 3/2 1' --list 9 --json").has(json!({"solutions": 2, "listed": ["DRULDR", "RDLURD"]}));
    home.run("tiles solve '0 3/2 1' --list 1 --notation tile --json")
        .has(json!({"solutions": 2, "listed": ["ULDRUL"]}));
    home.feed("tiles solve --list 2", "0 3/2 1\n1 2/0 3").exits(0).prints("RDLURD").prints("the only shortest");
    assert!(home.run("tiles solve 867254301 --json").objects()[0].get("solutions").is_none());

    home.run("tiles solve 867254301 --all-optimal --algorithm bfs")
        .exits(2)
        .says("--all-optimal has a method of its own");
    home.run("tiles solve 867254301 --list 0").exits(2).says("--list must be from 1 to 100,000");
    home.run("tiles solve 867254301 --all-optimal --memory-limit 1")
        .prints("31 moves, proved optimal; ")
        .prints("while the shortest solutions were counted")
        .prints("31 moves that solve it, proved optimal");
}

#[test]
fn a_move_may_slide_several_tiles() {
    let home = Home::new();
    let run = |job: &str| home.run(&format!("tiles {job} --metric multi"));
    let solved = json!({"cost": 2, "moves": "DDRR", "optimal": true, "lower_bound": 2, "metric": "multi"});
    run("solve 023156478 --json").exits(0).has(solved);
    run("solve 023156478 --show").exits(0).prints("2 multi-tile moves, proved optimal").prints("2: R2");
    run("solve 023156478 --goal '1 2 3/4 ? ?/? ? ?' --json").exits(0).has(json!({"cost": 1, "moves": "DD"}));
    run("solve 023156478 --cost-limit 1").exits(1).prints("at least 2 multi-tile moves");
    run("verify 023156478 U2L2 --json").exits(0).has(json!({"cost": 2, "optimal": true}));
    run("verify 023156478 RRLLDDRR --json").exits(0).has(json!({"cost": 4, "optimal": false, "shorter_cost": 2}));
    run("census --json").exits(0).has(json!({"max_distance": 24, "states": 181_440}));
    home.feed("tiles play 023156478 --metric multi", "h w w a a")
        .prints("slide 1, 4 up; the shortest way from here is 2 multi-tile moves")
        .prints("the shortest solution has 2 multi-tile moves");
    run("tables build --size 5x5").exits(2).says("up to 16 cells");
    for option in ["--all-optimal", "--checkpoint saved"] {
        run(&format!("solve 023156478 {option}")).exits(2).says("is only for the single-tile metric");
    }
    run("solve 023156478 --algorithm bfs").exits(2).says("--metric multi has a method of its own");
}

#[test]
fn a_goal_may_name_only_some_tiles() {
    let home = Home::new();
    let run = |job: &str| home.run(&format!("tiles {job} --goal '1 2 3/? ? ?/? ? ?'"));
    run("solve 023156478 --json").exits(0).has(json!({"moves": "D", "optimal": true, "goal": "1 2 3/? ? ?/? ? ?"}));
    // This board has the wrong parity for blank-last.
    run("solve 023156487").exits(0).prints("1 move, proved optimal");
    run("verify 023156478 DDRR --json").exits(0).has(json!({"optimal": false, "shorter_moves": "D"}));
    run("verify 023156478 R").exits(1);
    home.run("tiles solve 123456870 --goal 12345678?").exits(1).prints("unsolvable");
    home.run("tiles solve '1 0 3 2 4 5' --goal '1 2 ?/? ? ?' --json").exits(0).has(json!({"board": "1 0 3/2 4 5"}));

    for job in ["solve 023156478 --algorithm bfs", "trace 023156478"] {
        run(job).exits(2).says("has a method of its own");
    }
    for job in [
        "solve 023156478 --checkpoint saved",
        "solve 023156478 --list 2",
        "scramble",
        "census",
        "audit",
        "figure 023156478",
    ] {
        run(job).exits(2).says("needs a whole goal");
    }
    home.run("tiles solve 023156478 --goal '1 1 3/? ? ?/? ? ?'").exits(2).says("tile 1 appears twice");
}

#[test]
fn a_board_may_be_typed_in_any_way() {
    let home = Home::new();
    home.write("b.txt", b"\xff\xfe0\x002\x003\x001\x005\x006\x004\x007\x008\x00\r\x00\n\x00");
    for board in ["0 2 3 1 5 6 4 7 8", "'- 2 3/1 5 6/4 7 8'", "-23156478", "b.txt"] {
        home.run(&format!("tiles solve {board} --json")).exits(0).has(json!({"moves": "DDRR"}));
    }
    home.feed("tiles solve", "  2 3\n1 5 6\n4 7 8").exits(0).prints("DDRR").says(&format!("read as {EASY}"));
}

#[test]
fn every_notation_is_written_and_read_back() {
    let home = Home::new();
    let notations = [
        ("blank", "DDRR"),
        ("blank-runs", "D2R2"),
        ("blank-words", "DOWN DOWN RIGHT RIGHT"),
        ("tile", "UULL"),
        ("tile-runs", "U2L2"),
        ("numbers", "[1, 4, 7, 8]"),
    ];
    for (notation, moves) in notations {
        home.run(&format!("tiles solve 023156478 --notation {notation}")).exits(0).prints(&format!("\n{moves}\n"));
        home.run(&format!("tiles verify 023156478 '{moves}' --json"))
            .exits(0)
            .has(json!({"cost": 4, "straight_runs": 2}));
    }
    home.run("tiles verify 023156478 DDR").exits(1).prints("not a solution");
    home.run("tiles verify 023156478 DDQ").exits(2).says("Q");
}

#[test]
fn verify_keeps_to_the_notation_given() {
    let home = Home::new();
    home.run("tiles verify 023156478 U2L2 --notation tile-runs").exits(0);
    home.run("tiles verify 023156478 UULL --notation blank").exits(1).prints("a solution with --notation tile");
    home.run("tiles verify 023156478 DDRR --notation numbers").exits(2).says("this is a direction");
}

#[test]
fn verify_tells_whether_the_moves_are_fewest() {
    let home = Home::new();
    let verify = |board: &str, moves: &str| home.run(&format!("tiles verify '{board}' {moves}"));
    verify(EASY, "DDRR").exits(0).prints("proved optimal");
    verify(EASY, "RLDDRR").exits(0).prints("the shortest solution has 4 moves");
    verify(EASY, "DDRR --json").has(json!({"optimal": true, "lower_bound": 4, "shorter_cost": null}));
    verify(EASY, "RLDDRR --json").has(json!({"cost": 6, "optimal": false, "shorter_cost": 4, "shorter_moves": "DDRR"}));
    verify(EASY, "DDR --json").exits(1).has(json!({"optimal": null, "lower_bound": null}));
    let best = "RRRULDDLUUULDRURDDDRULLULURRRDDLDLUURDDLULURRULDRDRD";
    verify(TYPICAL, best).exits(0).prints("proved optimal");
    verify(TYPICAL, &format!("UD{best}")).exits(0).prints("the shortest solution has 52 moves");
    let hard = home.run("tiles scramble --size 6x6 --seed 1").out;
    let found = home.feed("tiles solve - --node-limit 1e5 --json", &hard).objects();
    let moves = found[0]["moves"].as_str().unwrap();
    verify(hard.trim(), &format!("{moves}UD")).exits(0).prints("not the fewest: there is a solution of");
}

#[test]
fn show_draws_every_board() {
    Home::new().run("tiles solve 123456708 --show").prints("start\n1 2 3\n4 5 6\n7 _ 8\n\n1: R\n1 2 3\n4 5 6\n7 8 _\n");
}

#[test]
fn an_unsolvable_board_names_the_goals_that_would_work() {
    let home = Home::new();
    home.run("tiles solve 283164705").exits(1).prints("solvable with --goal spiral");
    home.run("tiles solve 283164705 --json").has(json!({"status": "unsolvable", "cost": null, "expanded": 0}));
    home.run("tiles solve 283164705 --goal spiral --json").exits(0).has(json!({"cost": 5}));
    home.run("tiles solve 283164705 --goal 123804765 --json").exits(0).has(json!({"cost": 5}));
}

#[test]
fn a_goal_that_the_input_states_is_used_unless_one_is_given() {
    let home = Home::new();
    let scramble = home.run("tiles scramble --size 3x3 --goal blank-first --moves 10 --count 2 --seed 1 --json").out;
    assert_eq!(home.feed("tiles solve - --json", &scramble).column("cost"), json!([10, 10]));
    home.feed("tiles solve - --goal spiral", &scramble).says("overrides").says("blank-first would suit 2 unsolvable");
    home.run("tiles solve '1 2 3 4 0 5' --goal '1 2 3/4 5 0' --json").has(json!({"cost": 1}));
    home.feed("tiles verify - UULDR", "start: 283164705\ngoal: 123804765").exits(0);
    home.run("tiles verify 12345678 U --json").exits(2).has(json!({"valid": false}));
}

#[test]
fn a_bad_line_is_reported_and_the_rest_are_solved() {
    let input = "023156478\n123456770\n213456780\n123456708\n";
    let ended = Home::new().feed("tiles solve - --json", input).exits(2).says("line 2: tile 7 appears twice");
    assert_eq!(ended.column("status"), json!(["solved", "invalid", "unsolvable", "solved"]));
    assert_eq!(ended.column("line"), json!([1, 2, 3, 4]));
    Home::new().feed("tiles solve -", input).prints("2 of 4 boards solved, 1 unsolvable, 1 invalid");
}

#[test]
fn bad_usage_names_its_cause() {
    let home = Home::new();
    home.write("empty.txt", "");
    home.write("picture.png", b"\x89PNG\r\n\x1a\n\0\0\0\r");
    let cases = [
        ("solve boards.txt", "cannot read the file boards.txt"),
        ("solve nope", "cannot read the file nope"),
        ("solve 023156478 123456708", "give one board"),
        ("solve '1 2 3/4 5 6 7/8 0'", "3, 4, 2 cells"),
        ("solve 023156478 --goal '1 2/3 0'", "the goal is 2x2"),
        ("solve empty.txt", "empty.txt: there is no board"),
        ("solve picture.png", "picture.png is not text"),
        ("solve '1 2 3 4 0 5'", "--size 3x2"),
        ("solve 023156478 --goal sprial", "--goal"),
        ("solve 023156478 --size 300x2", "256x256"),
        ("solve 023156478 --time-limit soon", "such as 10s"),
        ("solve 023156478 --threads 0", "--threads"),
        ("scramble --size 3x3 --moves 32", "31"),
        ("tables build --size 9x9", "9x9"),
    ];
    for (line, cause) in cases {
        home.run(&format!("tiles {line}")).exits(2).says(cause);
    }
}

#[test]
fn limits_report_the_bound_reached() {
    let home = Home::new();
    let solve = |board: &str, limit: &str| home.run(&format!("tiles solve '{board}' --json {limit}")).exits(1);
    solve(TYPICAL, "--node-limit 0")
        .has(json!({"status": "limit", "expanded": 0, "lower_bound": 36, "optimal": false}));
    solve(TYPICAL, "--cost-limit 51").has(json!({"status": "gave-up", "lower_bound": 52, "cost": null}));
    let ended =
        solve(HOPELESS_5X5, "--optimal --time-limit 100ms").has(json!({"reason": "the time limit was reached"}));
    assert!(ended.objects()[0]["lower_bound"].as_u64() >= Some(112));
}

#[test]
fn scrambles_repeat_and_are_as_far_as_asked() {
    let home = Home::new();
    let scramble = || home.run("tiles scramble --size 4x3 --goal spiral --moves 27 --count 5 --seed 3").exits(0).out;
    let boards = scramble();
    assert_eq!(boards, scramble());
    assert_eq!(home.feed("tiles solve - --goal spiral --json", &boards).column("cost"), json!([27, 27, 27, 27, 27]));
    let unseeded = home.run("tiles scramble").exits(0);
    let seed = unseeded.err.split_whitespace().last().unwrap();
    assert_eq!(home.run(&format!("tiles scramble --seed {seed}")).out, unseeded.out);
}

#[test]
fn moves_depend_on_neither_threads_nor_memory() {
    let boards = Home::new().run("tiles scramble --count 12 --seed 5 --moves 38").out;
    let moves =
        |options: &str| Home::new().feed(&format!("tiles solve - --json {options}"), &boards).exits(0).column("moves");
    assert_eq!(moves("--threads 1"), moves("--threads 3"));
    assert_eq!(moves("--threads 1"), moves("--memory-limit 1MB"));
}

#[test]
fn a_goal_beside_the_board_is_used() {
    let home = Home::new();
    home.write("both.txt", "Start    Goal\n1 0 2    0 1 2\n3 4 5    3 4 5\n6 7 8    6 7 8\n");
    home.run("tiles solve both.txt --json").exits(0).has(json!({"moves": "L", "line": 2}));
    home.run("tiles verify both.txt L").exits(0).prints("proved optimal");
    assert_eq!(home.run("tiles solve both.txt --goal blank-first").exits(0).err, "");
}

#[test]
fn a_second_board_that_may_be_the_goal_is_pointed_out() {
    let home = Home::new();
    home.write("two.txt", "1 0 2\n3 4 5\n6 7 8\n\n0 1 2\n3 4 5\n6 7 8\n");
    let advice = "the second board may be the goal of the other; if so, give --goal blank-first";
    home.run("tiles solve two.txt").exits(0).says(advice);
    home.run("tiles compare two.txt --algorithm astar").exits(0).says(advice);
    let settled = home.run("tiles solve two.txt --goal blank-first --json").exits(0);
    assert_eq!((settled.column("cost"), settled.err.as_str()), (json!([1, 0]), ""));
    home.run("tiles verify two.txt L").exits(2).says(advice);
    home.run("tiles verify two.txt L --goal spiral").exits(2).says(advice);
    home.run("tiles verify two.txt L --goal blank-first").exits(0).says("as the goal");
    home.feed("tiles solve", "123456708\n023156478").says("--goal \"0 2 3/1 5 6/4 7 8\"");
}

#[test]
fn verify_tells_what_was_assumed_of_the_board() {
    let home = Home::new();
    home.feed("tiles verify - DDRR", "Week 3\n  2 3\n1 5 6\n4 7 8").exits(0).says("as a title").says(EASY);
}
