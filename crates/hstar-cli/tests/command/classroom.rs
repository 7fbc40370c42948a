//! Conventions, checks of answers, figures and queens.

use serde_json::json;

use crate::Home;

const TIED: &str = "graph trace tied.csv --from S --to G --algorithm ucs --ties name";

fn home() -> Home {
    let home = Home::new();
    home.write("tied.csv", "S,B,1\nS,Z,1\nB,Y,2\nZ,A,2\nA,G,1\nY,G,1\n");
    home.write("deep.csv", "S,B\nS,A\nA,C\nA,B\nB,G\nC,G\n");
    home.write("guided.csv", "S,B,1\nS,C,2\nB,A,2\nB,D,2\nA,E,2\nC,E,4\nD,G,4\nE,G,3\n");
    home.write("h.csv", "S,6\nA,3\nB,5\nC,4\nD,3\nE,3\nG,0\n");
    home.write("again.csv", "S,A,1\nS,B,3\nA,B,1\nB,G,5\n");
    home.write("steep.csv", "S,0\nA,5\nB,0\nG,0\n");
    home
}

#[test]
fn conventions_give_the_courses_orders() {
    let home = home();
    let orders = [
        (TIED, "S B Z A Y"),
        ("graph trace deep.csv --from S --to G --algorithm dfs --order name", "S A B"),
        ("graph trace deep.csv --from S --to G --algorithm dfs --order file", "S B"),
        ("graph trace deep.csv --from S --to G --algorithm dfs --order reverse-file", "S A B"),
        ("graph trace deep.csv --from S --to G --algorithm bfs --order reverse-name", "S B A"),
        ("graph trace guided.csv --estimates h.csv --from S --to G --ties name", "S B A C D"),
        ("graph trace romania --to Fagaras --to Lugoj --algorithm bfs --order name", "Arad Sibiu Timisoara Zerind"),
        ("grid trace .../.S./G.. --moves 4 --algorithm dfs --order NESW", "(1,1) (1,0) (2,0) (2,1) (2,2) (1,2)"),
        ("grid trace .../.S./G.. --moves 4 --algorithm dfs --order WSEN", "(1,1) (0,1)"),
        ("tiles trace 123456708 --algorithm bfs --order LURD", "123456708 123456078 123406758"),
    ];
    for (line, order) in orders {
        assert_eq!(home.run(&format!("{line} --format order")).exits(0).out, format!("{order}\n"), "{line}");
        home.run(&format!("{line} --check '{order}'")).exits(0);
    }
    home.run(&format!("{TIED} --paths")).prints("S>Z>A 3, S>B>Y 3").prints("ties go to the first by name");
    home.run("graph trace romania --algorithm bfs --ties name").exits(2).says("--order name takes successors by name");
    home.run("tiles trace 123456708 --order UUDL").exits(2).says("as in ULDR");
}

#[test]
fn any_of_several_goals_will_do() {
    let home = home();
    for algorithm in crate::EXACT {
        let line = format!(
            "graph solve romania --from Zerind --to Bucharest --to Lugoj --to Pitesti --algorithm {algorithm} --json"
        );
        home.run(&line).exits(0).has(json!({"cost": 304, "goal": "Lugoj", "optimal": true}));
    }
    home.run("graph solve romania --from Zerind --to Bucharest --to Lugoj --prepare --json").has(json!({"cost": 304}));
    // These estimates are admissible for G, but not for the nearer goal.
    home.run("graph solve guided.csv --estimates h.csv --from S --to G --to E --json").has(json!({"optimal": false}));
    home.run("graph solve tied.csv --from A --to S --to B").exits(1).prints("to \"S\" or \"B\"");
}

#[test]
fn a_search_that_is_caught_names_its_cycle() {
    let line = "graph solve romania --algorithm dfs --order name --duplicates none --json";
    let home = Home::new();
    home.run(line).exits(1).prints("the cycle Arad > Sibiu > Arad").has(json!({"status": "limit", "expanded": 10}));
    home.run(&format!("{line} --node-limit 99")).prints("the cycle").has(json!({"expanded": 99}));
    home.run(&format!("{line} --depth-limit 3")).exits(0);
}

#[test]
fn an_answer_may_be_written_in_any_usual_way() {
    let home = home();
    for answer in [
        "s, b, z, a, y",
        "S -> B -> Z -> A -> Y -> G",
        "S-B-Z-A-Y",
        "SBZAY",
        "[S; B; Z; A; Y].",
        "S(0) B (1) Z[1.0] A Y",
        "1. S 2. B 3. Z 4. A 5. Y",
    ] {
        home.run(&format!("{TIED} --check '{answer}'")).exits(0);
    }
    home.run("graph trace romania --check 'arad sibiu rimnicu vilcea fagaras pitesti bucharest'").exits(0);
    home.run("tiles trace 123456078 --check '1 2 3/4 5 6/0 7 8, 123 456 708'").exits(0);
    home.run(&format!("{TIED} --check 'S B' --node-limit 2")).exits(0);
    home.write("numbered.csv", "1,2,5\n2,3,2\n");
    home.run("graph trace numbered.csv --from 1 --to 3 --algorithm ucs --check '1(0) 2(5)'").exits(0);
    let deepening = "graph trace deep.csv --from S --to G --algorithm iddfs --order name --duplicates path";
    for (visits, status) in [("S; S A B; S A B C B G", 0), ("S; S A B; S A B C B", 0), ("S; S A B; S A B C", 1)] {
        home.run(&format!("{deepening} --check '{visits}'")).exits(status);
    }
}

#[test]
fn a_wrong_answer_gets_its_step_its_cause_and_what_would_explain_it() {
    let home = home();
    let reopening = "graph trace again.csv --estimates steep.csv --from S --to G";
    let cases = [
        (TIED, "S B Z Y A", 4, "ties go to the first by name", "--ties fifo"),
        (TIED, "S B Z A", 5, "the answer ends", "--goal-test generate"),
        (TIED, "S B Y", 3, "Y has g = 3, and Z has g = 1", "--algorithm dfs"),
        (TIED, "S B B", 3, "B was expanded at step 2", ""),
        (TIED, "S G", 2, "G is not on OPEN", ""),
        (TIED, "S B Z A Y G S", 7, "ends at the goal G", ""),
        (TIED, "S Z A G", 2, "Z ties with B at 1", "it is the path"),
        (TIED, "", 1, "there is no answer", ""),
        (reopening, "S B A", 4, "goes on with B", "--no-reopen"),
        ("graph trace romania", "Arad Sibiu Fagaras", 3, "f = 239 + 176 = 415", "by h alone"),
        ("graph trace romania", "Arad Sibiu Rimnicu", 3, "is Rimnicu Vilcea meant?", ""),
        ("graph trace romania", "Arad Sibui", 2, "is Sibiu meant?", ""),
        (
            "tiles trace 123456708 --algorithm bfs",
            "123456708",
            2,
            "the answer ends",
            "the blank moves in the order D, R",
        ),
    ];
    for (line, answer, step, reason, explanation) in cases {
        let ended = home
            .run(&format!("{line} --json --check '{answer}'"))
            .exits(1)
            .has(json!({"correct": false, "step": step}));
        assert!(ended.column("reason").to_string().contains(reason), "{answer}: {}", ended.out);
        let explanations = ended.column("explanations").to_string();
        assert!(
            explanations.contains(explanation) && (explanations == "[[]]") == explanation.is_empty(),
            "{answer}: {explanations}"
        );
    }
}

#[test]
fn a_class_is_marked_from_a_table() {
    let home = home();
    home.write("class.csv", "Name;Answer\r\nAda;S, B, Z, A, Y\r\n=Bo;S B Z Y A\r\nCy;\r\n");
    let line = format!("{TIED} --check class.csv");
    let marked = home.run(&format!("{line} --json")).exits(1);
    assert_eq!([marked.column("name"), marked.column("step")], [json!(["Ada", "=Bo", "Cy"]), json!([null, 4, 1])]);
    home.run(&line).prints("1 of 3 are right");
    home.run(&format!("{line} -o marks.csv")).exits(1);
    assert!(home.read("marks.csv").contains("\n'=Bo,wrong,4,"));
    home.run(&format!("{line} -o class.csv")).exits(2).says("it is an input");
    home.run(&format!("{TIED} --check missing.csv")).exits(2).says("cannot read");
}

#[test]
fn a_saved_trace_is_drawn_as_the_search_itself_was() {
    let home = home();
    let lines = [
        "graph trace romania --weight 2 --paths",
        "graph trace romania --algorithm idastar",
        "graph trace romania --algorithm bidirectional",
        "grid trace S.#/..G --algorithm hill-climb",
        "tiles trace 283164705 --goal spiral --algorithm bfs",
        "tiles trace '1 2/0 4/3 5'",
    ];
    for line in lines {
        home.run(&format!("{line} -o saved.json")).exits(0);
        for format in ["table", "order", "dot", "svg", "tikz"] {
            let direct = home.run(&format!("{line} --format {format}")).out;
            assert_eq!(home.run(&format!("redraw saved.json --format {format}")).exits(0).out, direct, "{line}");
        }
    }
    home.write("old.json", include_str!("../../../../compat/v0_1/files/trace.json"));
    home.run("redraw old.json").exits(0).prints("2 + 3 = 5");
    home.run("redraw old.json --check 'a c'").exits(1).prints("wrong at step 2");
    home.write("new.json", home.read("old.json").replace("\"version\":1", "\"version\":2"));
    home.run("redraw new.json").exits(2).says("version 2");
    home.run("redraw h.csv").exits(2).says("not a whole trace");
}

#[test]
fn figures_keep_names_as_text() {
    let home = home();
    home.write("odd.csv", "from,to,cost\n<b>&,\\input{x}%_,2.5\n");
    home.run("graph figure odd.csv").exits(0).prints("&lt;b&gt;&amp;").prints(">2.5<");
    home.run("graph figure odd.csv --format tikz").prints("\\textbackslash{}input\\{x\\}\\%\\_");
    home.run("graph figure guided.csv --estimates h.csv --from S --to G --solved").prints("h = 6").prints("#e84a1c");
    home.run("tiles figure 123456078 --solved").prints(">2: R<");
    home.run("grid figure S3/#G --solved -o map.png").exits(0);
    assert!(std::fs::read(home.path("map.png")).unwrap().starts_with(b"\x89PNG"));
    home.run("graph figure romania --algorithm greedy").exits(2).says("--solved");
    home.run("tiles figure 213456780 --solved").exits(2).says("no solution to draw");
}

#[test]
fn queens_are_placed_or_the_search_says_why_not() {
    let home = Home::new();
    home.run("queens solve 20000 --json").exits(0).has(json!({"status": "solved", "value": 0, "optimal": true}));
    home.run("queens solve 3 --json").exits(1).has(json!({"status": "unsolvable", "optimal": false}));
    let textbook = "queens solve 8 --algorithm steepest --start 4,5,6,3,4,5,6,5";
    home.run(&format!("{textbook} --steps 1")).exits(1).prints("17 > 12");
    home.run("queens solve 8 --algorithm steepest --trials 50").prints("of 50 trials solved");
    home.run("queens solve 8 --algorithm tabu --sideways 3").exits(2).says("--sideways is not for tabu");
    home.run("queens solve 4 --start 1,2").exits(2).says("has 2");
    home.run("queens solve 1e7 --memory-limit 10MB").exits(2).says("--memory-limit is too low");
}
