//! Signals and pipes.

use std::io::{BufRead, BufReader};

use serde_json::json;

use crate::{Ended, HOPELESS_5X5, Home};

#[test]
fn ctrl_c_reports_the_bound_reached() {
    let home = Home::new();
    let mut child = home.start(&format!("tiles solve '{HOPELESS_5X5}' --optimal --json"));
    // The first note of progress shows that the work has begun.
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(notes.next().unwrap().unwrap().starts_with("note: "));
    assert!(home.program("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    let ended = Ended::of(child).exits(130).has(json!({"status": "limit", "reason": "interrupted"}));
    assert!(ended.objects()[0]["lower_bound"].as_u64() >= Some(112));
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let home = Home::new();
    let mut child = home.start("tiles scramble --count 1e15 --seed 1");
    assert!(BufReader::new(child.stdout.take().unwrap()).lines().next().is_some());
    assert_eq!(Ended::of(child).exits(0).err, "");
}
