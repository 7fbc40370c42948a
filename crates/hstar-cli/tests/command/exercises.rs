//! Each sheet is checked again by the commands in its key.

use std::collections::HashSet;

use serde_json::Value;

use crate::Home;

fn has_tie(trace: &Value) -> bool {
    let is_tied = |step: &Value| !step["open"][0]["f"].is_null() && step["open"][0]["f"] == step["open"][1]["f"];
    trace["steps"].as_array().unwrap().iter().any(is_tied)
}

#[test]
fn each_sheet_has_the_properties_asked_for_and_its_key_is_right() {
    let cases = [
        "graph exercise --greedy-fails --reopens --no-ties --methods-differ",
        "graph exercise --undirected --size 12 --ties fifo --order file",
        "grid exercise --reopens --methods-differ",
        "grid exercise --no-ties",
        "tiles exercise --greedy-fails",
        "tiles exercise --inconsistent",
    ];
    for line in cases {
        let home = Home::new();
        let line = format!("{line} --count 3 --seed 7");
        let keys = home.run(&format!("{line} --problems .")).exits(0).out;
        let mut commands =
            keys.lines().filter_map(|line| line.strip_prefix("hstar ")).map(|line| line.replace('"', "'"));
        for sheet in home.run(&format!("{line} --json")).column("sheets")[0].as_array().unwrap() {
            let mut traces = Vec::new();
            let mut last = String::new();
            for key in sheet["keys"].as_array().unwrap() {
                last = commands.next().unwrap();
                let answer = key["expanded"].to_string();
                home.run(&format!("{last} --check '{answer}'")).exits(0);
                traces.push(home.run(&format!("{last} --json")).objects().remove(0));
                assert_eq!(
                    [&key["path"], &key["cost"]],
                    ["path", "cost"].map(|field| &traces[traces.len() - 1][field])
                );
            }
            let [.., greedy, astar] = &traces[..] else { panic!("{line}") };
            let orders: HashSet<_> =
                sheet["keys"].as_array().unwrap().iter().map(|key| key["expanded"].to_string()).collect();
            assert!(!line.contains("--greedy-fails") || greedy["cost"].as_f64() > astar["cost"].as_f64());
            assert!(!line.contains("--reopens") || astar["reopened"] != 0);
            assert!(!line.contains("--no-ties") || !traces.iter().any(has_tie));
            assert!(!line.contains("--methods-differ") || orders.len() == traces.len());
            let (problem, rest) = last.split_once(" --algorithm astar").unwrap();
            let problem =
                if line.starts_with("tiles") { "tiles audit".to_owned() } else { problem.replace("trace", "audit") };
            let audit = home.run(&format!("{problem} {} --json", rest.split_once(" --ties").unwrap().0));
            let is_consistent = !line.contains("--reopens") && !line.contains("--inconsistent");
            audit.has(serde_json::json!({"admissible": true, "consistent": is_consistent}));
        }
    }
}

#[test]
fn sheets_differ_and_a_seed_repeats_them() {
    let home = Home::new();
    for domain in ["graph", "grid", "tiles"] {
        let line = format!("{domain} exercise --count 30 --seed 3 --json");
        let made = home.run(&line).exits(0);
        let sheets = made.column("sheets");
        let problems: HashSet<_> =
            sheets[0].as_array().unwrap().iter().map(|sheet| sheet["problem"].to_string()).collect();
        let first_orders = sheets[0].as_array().unwrap().iter().map(|sheet| sheet["keys"][0]["expanded"].to_string());
        assert!(first_orders.collect::<HashSet<_>>().len() > 20, "{domain}");
        assert_eq!((problems.len(), made.out), (30, home.run(&line).out));
    }
    let boards = home.run("tiles scramble --size 3x3 --moves 6 --count 30 --seed 1").out;
    assert_eq!(boards.lines().collect::<HashSet<_>>().len(), 30);
    assert_eq!(home.run("tiles scramble --size 2x2 --count 20").says("only 12 such boards").out.lines().count(), 20);
}

#[test]
fn keys_can_be_kept_apart_and_what_cannot_be_had_is_refused() {
    let home = Home::new();
    home.run("graph exercise --count 2 -o sheets.html --keys keys.tex").exits(0);
    assert!(home.read("sheets.html").contains("Sheet 2") && !home.read("sheets.html").contains("Expanded"));
    assert!(home.read("keys.tex").contains("\\section*{Key to sheet 2"));
    home.run("tiles exercise --reopens").exits(2).says("--reopens is for graphs and maps");
    home.run("tiles exercise --size 4 --count 100").exits(2).says("no new problem");
    home.run("graph exercise --size 3").exits(2).says("from 5 to 20");
    home.run("graph exercise --algorithms beam").exits(2).says("--algorithms must be");
}

/// Ada's answers to sheet 1 and Bo's to sheet 2, in the form that `write` gives each key's list.
fn class(home: &Home, write: impl Fn(Vec<&str>) -> String) -> String {
    let exercise: Value = serde_json::from_str(&home.read("exercise.json")).unwrap();
    let mut table =
        "Time;Name;Sheet number;Q1 Greedy;Q2 A* order;Points - Q2 A* order;Q2 A* path;Q2 A* cost\n".to_owned();
    for (name, sheet) in ["Ada", "Bo"].iter().zip(exercise["sheets"].as_array().unwrap()) {
        let [greedy, astar] = [&sheet["keys"][0], &sheet["keys"][1]];
        let [first, second, path] = [&greedy["expanded"], &astar["expanded"], &astar["path"]]
            .map(|list| write(list.as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect()));
        table += &format!("9:00;{name};Sheet {};{first};{second};1;{path};{}\n", sheet["number"], astar["cost"]);
    }
    table
}

#[test]
fn each_student_is_marked_by_their_own_sheet() {
    for domain in ["graph", "grid", "tiles"] {
        let home = Home::new();
        home.run(&format!("{domain} exercise --algorithms greedy,astar --count 2 --seed 5 --problems .")).exits(0);
        let mark = |table: String| {
            home.write("class.csv", table);
            home.run("mark exercise.json class.csv")
        };
        let right = class(&home, |names| names.join(" "));
        mark(right.clone()).exits(0).prints("8 of 8 are right").says(r#"not used: "Time""#);
        mark(right.replace("Sheet 2", "Sheet 1")).exits(1).prints("wrong");
        mark(class(&home, |names| names[1..].join(" "))).exits(1).prints("it leaves out the start");
        mark(class(&home, |names| format!("{} (Z, 7) {}", names[0], names[1..].join(" ")))).prints("2 of 8 are right");
        mark(format!("{right}9:00;Cy;;;;;;\n")).exits(0).says(r#""Cy" has no sheet and no answer"#);
        mark(class(&home, |_| String::new())).exits(1).prints("blank").prints("2 of 8 are right");
        home.run("mark exercise.json class.csv --output marks.csv").exits(1);
        assert!(home.read("marks.csv").starts_with("name,sheet,question,answer,verdict,step,reason,would explain it"));
        mark(right.replace("Sheet 2", "9")).exits(2).says(r#"line 3: there is no sheet "9""#);
        mark(right.replace("Sheet number", "Group")).exits(2).says(r#"a column "Sheet""#);
        mark(right.replace("Q1 Greedy", "Q1 BFS")).exits(2).says("must name one of the methods");
        home.run("mark class.csv class.csv").exits(2).says("not the JSON of an exercise");
    }
}

#[test]
fn answers_may_be_written_as_students_do() {
    type Form = fn(Vec<&str>) -> String;
    let forms: [(&str, Form); 13] = [
        ("graph", |names| names.join(" 7, ") + " 17"),
        ("graph", |names| names.join("(0+7) ")),
        ("graph", |names| names.join("(f=7) ") + " (reopened)"),
        ("graph", |names| names.join(":7, ")),
        ("graph", |names| format!("Order: {} (cost 17)", names.join(" then "))),
        ("graph", |names| format!("[{}]", names.join(", and "))),
        ("grid", |names| format!("S {}", names[1..].join(" "))),
        ("graph", |names| format!("({}, 9)", names.join(",7) ("))),
        ("graph", |names| names.join(" h = 9 (tie) > ") + ", at a cost of 27"),
        ("grid", |names| format!("S {}", names.join("[5]-"))),
        ("tiles", |names| names.join(" (7) ")),
        ("tiles", |names| names.join(" f=7, ")),
        ("tiles", |names| names.join(" ").replace('0', "_")),
    ];
    for (domain, form) in forms {
        let home = Home::new();
        home.run(&format!("{domain} exercise --algorithms greedy,astar --count 2 --seed 5 --problems .")).exits(0);
        home.write("class.csv", class(&home, form));
        home.run("mark exercise.json class.csv").exits(0);
    }
}
