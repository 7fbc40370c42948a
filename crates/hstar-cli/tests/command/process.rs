//! Signals, pipes, and the limits that a system sets.

use std::io::{BufRead, BufReader};

use serde_json::json;

use crate::{EASY, Ended, HOPELESS_5X5, Home};

fn interrupted(home: &Home, line: &str) -> Ended {
    let mut child = home.start(line);
    // The first note of progress shows that the work has begun.
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(notes.next().unwrap().unwrap().starts_with("note: "));
    assert!(home.program("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    Ended::of(child).exits(130)
}

#[test]
fn ctrl_c_reports_the_bound_reached() {
    let ended = interrupted(&Home::new(), &format!("tiles solve '{HOPELESS_5X5}' --optimal --json"));
    assert!(
        ended.has(json!({"status": "limit", "reason": "interrupted"})).objects()[0]["lower_bound"].as_u64()
            >= Some(112)
    );
}

#[test]
fn ctrl_c_keeps_what_a_comparison_has_done() {
    let home = Home::new();
    home.write("boards.txt", format!("{EASY}\n{HOPELESS_5X5}\n"));
    let ended = interrupted(
        &home,
        "tiles compare boards.txt --algorithm idastar,greedy --heuristic misplaced --time-limit 1h --threads 2",
    );
    ended.prints("1/2").prints("1 stopped").prints("2 not run");
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let home = Home::new();
    let mut child = home.start("tiles scramble --count 1e15 --seed 1");
    assert!(BufReader::new(child.stdout.take().unwrap()).lines().next().is_some());
    assert_eq!(Ended::of(child).exits(0).err, "");
}

#[test]
fn ctrl_c_gives_the_best_solution_so_far() {
    let line = format!("tiles solve '{HOPELESS_5X5}' --time-limit 1h --json");
    interrupted(&Home::new(), &line).has(json!({"status": "solved", "optimal": false}));
}

#[test]
fn a_checkpoint_is_saved_while_the_search_runs_and_survives_a_kill() {
    let home = Home::new();
    let line = format!("tiles solve '{HOPELESS_5X5}' --json --checkpoint progress --threads 1");
    let mut child = home.start(&line);
    while !std::fs::read_to_string(home.path("progress")).is_ok_and(|text| text.contains("\nbest ")) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let ended = home.run(&format!("{line} --node-limit 0")).exits(1).says("resuming from progress");
    assert!(ended.objects()[0]["expanded"].as_u64() > Some(0) && ended.objects()[0]["partial"].is_object());
}

/// Runs the command after `ulimit`.
fn limited(home: &Home, limit: &str, line: &str) -> Ended {
    let script = format!("ulimit {limit}; exec \"$0\" {line}");
    Ended::of(home.program("sh").args(["-c", &script, env!("CARGO_BIN_EXE_hstar")]).spawn().unwrap())
}

#[test]
fn a_file_that_cannot_be_finished_leaves_the_old_one_as_it_was() {
    let home = Home::new();
    home.write("map.txt", format!("{}\n", ".".repeat(60)).repeat(60));
    for (line, name) in [
        ("graph trace romania --algorithm ucs --output", "old.json"),
        ("graph prepare romania --output", "old.hstar"),
        ("graph matrix romania --from Arad --from Iasi --from Sibiu --from Lugoj --from Neamt --output", "old.json"),
        ("graph exercise --output", "old.html"),
        ("graph figure romania --output", "old.svg"),
        ("grid field map.txt --from 0,0 --output", "old.csv"),
        ("grid solve map.txt --from 0,0 --to 59,20 --picture", "old.svg"),
        ("tiles compare 867254301 --algorithm astar --output", "old.html"),
    ] {
        home.write(name, "old");
        limited(&home, "-f 1", &format!("{line} {name}")).exits(2).says("too large");
        assert_eq!(home.read(name), "old", "{line}");
        home.run(&format!("{line} {name}")).exits(0);
        assert!(home.path(name).metadata().unwrap().len() > 512, "{line}");
    }
    let names = std::fs::read_dir(home.path(".")).unwrap().map(|entry| entry.unwrap().file_name());
    assert!(!names.into_iter().any(|name| name.to_string_lossy().contains("unfinished")));
    home.run("graph trace romania --format order --output /dev/stdout").exits(0).prints("Arad");
}

#[cfg(target_os = "linux")]
#[test]
fn a_map_that_would_not_fit_in_memory_is_refused() {
    let home = Home::new();
    home.write("wide.pbm", [b"P4 16384 16384\n".to_vec(), vec![0; 1 << 25]].concat());
    limited(&home, "-v 1000000", "grid solve wide.pbm --from 0,0 --to 5,5")
        .exits(2)
        .says("wide.pbm: it has at least 268,435,456 cells, which do not fit");
}

#[cfg(target_os = "linux")]
#[test]
fn so_is_such_a_graph_or_task() {
    let home = Home::new();
    for (head, edge, tail) in [("from,to\n", "1,2\n", ""), ("digraph {", "1->2\n", "}"), ("[", "[1,2],", "]")] {
        home.write("large", format!("{head}{}{tail}", edge.repeat(4_000_000)));
        limited(&home, "-v 400000", "graph solve large --from 1 --to 2").exits(2).says("do not fit");
    }
    home.write("large", format!("(define {})", "a ".repeat(4_000_000)));
    limited(&home, "-v 400000", "plan solve large").exits(2).says("more memory than there is");
}
