use serde_json::json;

use crate::Home;

const HOOK: &str = "S...#...G/....#..../....#..../........./.........";

#[test]
fn a_path_at_any_angle_has_its_turns() {
    let home = Home::new();
    home.run(&format!("grid solve {HOOK} --moves any --show"))
        .exits(0)
        .prints("proved optimal\n0.5,0.5 > 4,3 > 5,3 > 8.5,0.5\n")
        .prints("any angle, between the centres of cells")
        .prints("S...#...G\n.*..#..*.\n..**#**..\n....*o...");
    for method in ["auto", "auto --prepare", "astar", "ucs", "idastar", "anytime"] {
        home.run(&format!("grid solve {HOOK} --moves any --ends-at corners --algorithm {method} --json")).exits(0).has(
            json!({"cost": 10.242_640_687_1, "optimal": true, "path": [[0, 0], [4, 3], [5, 3], [8, 0]], "start": [0, 0], "goal": [8, 0]}),
        );
        home.run(&format!("grid solve S#/#G --moves any --algorithm {method}")).exits(1).prints("unsolvable");
    }
    home.run("grid solve S..#G --moves any --nearest --json")
        .exits(1)
        .has(json!({"partial": {"cost": 2, "end": [2.5, 0.5], "path": [[0.5, 0.5], [2.5, 0.5]]}}));
}

#[test]
fn theta_and_smooth_are_never_called_optimal() {
    let home = Home::new();
    for method in ["theta", "smooth"] {
        let solve = format!("grid solve S..../....G --moves any --algorithm {method}");
        home.run(&format!("{solve} --json"))
            .exits(0)
            .has(json!({"optimal": false, "path": [[0.5, 0.5], [4.5, 1.5]], "algorithm": method}));
        home.run(&solve).prints("not proved optimal");
        home.run(&format!("{solve} --cost-limit 2")).exits(1).prints("though there may be one");
    }
    home.run("grid solve S9G/... --moves any --json")
        .exits(0)
        .says("weighted")
        .has(json!({"algorithm": "smooth", "optimal": false}));
}

#[test]
fn radius_world_pictures_traces_and_comparisons_work_at_any_angle() {
    let home = Home::new();
    let rows = "1 1 1 1 1\n1 1 -9 1 1\n1 1 1 1 1\n1 1 1 1 1\n";
    home.write(
        "a.asc",
        format!("ncols 5\nnrows 4\nxllcorner 100\nyllcorner 200\ncellsize 10\nNODATA_value -9\n{rows}"),
    );
    home.run("grid solve a.asc --moves any --world --radius 10 --from 105,225 --to 145,225 --geojson a.json --json")
        .exits(0)
        .has(
            json!({"path": [[105.0, 225.0], [120.0, 210.0], [130.0, 210.0], [145.0, 225.0]], "cost": 52.426_406_871_2}),
        );
    assert!(home.read("a.json").contains("[120.0,210.0]"));
    home.run(&format!("grid solve {HOOK} --moves any --picture a.svg")).exits(0);
    assert!(
        home.read("a.svg").contains(r#"points="0,0 3.5,2.5 4.5,2.5 8,0""#)
            && home.read("a.svg").contains("M0,0 3.5,2.5")
    );
    home.run(&format!("grid solve {HOOK} --moves any --algorithm theta --picture a.png")).exits(0);
    home.run(&format!("grid figure {HOOK} --moves any --solved --output b.svg")).exits(0);
    home.run(&format!("grid trace {HOOK} --moves any")).exits(0).prints("(4,3)").prints("euclidean");
    home.run(&format!("grid compare {HOOK} --moves any")).exits(0).prints("theta").prints("smooth");
}

#[test]
fn what_is_about_steps_is_refused_at_any_angle() {
    let cases = [
        ("solve S.G --ends-at corners", "give --moves any too"),
        ("solve S.G --algorithm theta", "give --moves any too"),
        ("solve S.G --moves all", "write a number, or any"),
        ("solve S.G --moves any --corners one", "--corners is about steps"),
        ("solve S.G --moves any --step-cost mean", "--step-cost is about steps"),
        ("solve S.G --moves any --leave-wall", "--leave-wall is about steps"),
        ("solve S.G --moves any --hex axial", "hexagons"),
        ("solve S.G --moves any --algorithm jps", "jps goes from cell to cell"),
        ("solve S.G --moves any --algorithm theta --prepare", "--prepare would be ignored"),
        ("solve S2G --moves any --algorithm astar", "use theta or smooth"),
        ("trace S.G --moves any --algorithm theta", "no steps to trace"),
        ("field S.G --moves any", "a field goes from cell to cell"),
        ("audit S.G --moves any", "an audit goes from cell to cell"),
    ];
    for (words, cause) in cases {
        Home::new().run(&format!("grid {words}")).exits(2).says(cause);
    }
}
