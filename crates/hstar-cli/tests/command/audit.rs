use serde_json::json;

use crate::Home;

#[test]
fn the_8_puzzle_is_audited_whole() {
    let home = Home::new();
    let ended =
        home.run("tiles audit --size 3x3 --heuristic pairwise_conflict --against linear_conflict --json").exits(1);
    let fields = json!({"states": 181_440, "exhaustive": true, "admissible": false, "consistent": false, "overestimates": 7, "inconsistent_edges": 1800});
    let report = ended.has(fields).objects().remove(0);
    assert_eq!(report["witnesses"]["overestimate"], json!({"state": "381654027", "estimate": 28, "distance": 26}));
    assert_eq!(report["against"][0]["dominates"], true);
    home.run("tiles audit --heuristic 'manhattan + 1' --size 3x2 --json")
        .exits(1)
        .has(json!({"consistent": true, "zero_at_goal": false, "largest_scale": 0}));
    home.run("tiles audit --heuristic 'zero/zero' --size 2x2").exits(2).says("NaN");
}

#[test]
fn a_sample_never_says_admissible() {
    let home = Home::new();
    for size in ["3x3", "5x5"] {
        let line = format!("tiles audit --size {size} --sample 10");
        home.run(&format!("{line} --json"))
            .exits(0)
            .has(json!({"exhaustive": false, "admissible": null, "consistent": null}));
        assert!(!home.run(&line).prints("no counterexample in").out.contains("admissible"));
        home.run(&format!("{line} --heuristic differing_cells --json")).exits(1).has(json!({"admissible": false}));
    }
    home.run("grid audit S..../.#9../....G --sample 20 --heuristic manhattan --json")
        .exits(1)
        .has(json!({"exhaustive": false, "admissible": false}));
}

#[test]
fn tables_of_estimates_get_their_witnesses() {
    let home = Home::new();
    let audit = |edges: &str, estimates: &str| {
        home.write("g.txt", edges.replace(',', "\n"));
        home.write("h.txt", estimates.replace(',', "\n"));
        home.run("graph audit g.txt --estimates h.txt --to G")
    };
    audit("S A 2,S B 6,A B 2,B G 7", "A 8")
        .exits(1)
        .prints("admissible     yes")
        .prints("h(A) > cost + h(B): 8 > 2 + 0");
    audit("S A 1,A G 2,S G 4", "S 3,A 4").exits(1).prints("h(A) = 4, and its true distance is 2");
    audit("S G 0.5,S A 0.1,A G 0.1", "S 10000,A 8000").exits(1).prints("= 1/80000");
    audit("S A 0.1,A G 0.7,S X 1", "S 0.8,A 0.7,X inf").exits(0);
    audit("S G 4000000000", "S 4000000001").exits(1);
}

#[test]
fn the_inconsistent_grid_score_has_its_known_count() {
    let home = Home::new();
    home.write("open.txt", "........\n".repeat(8));
    let ended = home
        .run("grid audit open.txt --to 7,7 --moves 4 --heuristic 'max(manhattan - 0.001/euclidean, 0)' --json")
        .exits(1);
    ended.has(json!({"admissible": true, "edges": 224, "inconsistent_edges": 110}));
}
