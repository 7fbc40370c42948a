//! The `hstar` command, run as a user runs it.

mod any_angle;
mod audit;
mod changing;
mod classroom;
mod compare;
mod exercises;
mod fields;
mod games;
mod graph;
mod grid;
mod help;
mod manual;
mod plan;
#[cfg(unix)]
mod process;
mod roads;
mod tiles;
mod tiles_big;
mod tiles_search;
mod tiles_tables;
mod trace;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// Those that always find a cheapest path, and the rest.
const EXACT: [&str; 6] = ["auto", "ucs", "astar", "idastar", "bidirectional", "anytime"];
const INEXACT: [&str; 6] = ["bfs", "dfs", "iddfs", "random", "greedy", "beam"];
const EASY: &str = "0 2 3/1 5 6/4 7 8";
const TYPICAL: &str = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2";
const HOPELESS_5X5: &str = "24 23 22 21 20/19 18 17 16 15/14 13 12 11 10/9 8 7 6 5/4 3 2 1 0";

/// A working folder with a cache of its own.
struct Home(TempDir);

struct Ended {
    code: Option<i32>,
    out: String,
    err: String,
}

impl Home {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("HSTAR_CACHE_DIR", self.path("cache")).env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// `line` is split as a shell would: at spaces, but not within single quotes.
    fn start(&self, line: &str) -> Child {
        let parts = line.split('\'').enumerate();
        let words = parts.flat_map(|(n, part)| if n % 2 == 1 { vec![part] } else { part.split_whitespace().collect() });
        self.program(env!("CARGO_BIN_EXE_hstar")).args(words).spawn().unwrap()
    }

    fn run(&self, line: &str) -> Ended {
        self.feed(line, "")
    }

    fn feed(&self, line: &str, input: &str) -> Ended {
        let mut child = self.start(line);
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        Ended::of(child)
    }
}

impl Ended {
    fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    #[track_caller]
    fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    fn prints(self, text: &str) -> Self {
        assert!(self.out.contains(text), "{text:?} is not in:\n{}", self.out);
        self
    }

    #[track_caller]
    fn says(self, text: &str) -> Self {
        assert!(self.err.contains(text), "{text:?} is not in:\n{}", self.err);
        self
    }

    fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One field of every object.
    fn column(&self, field: &str) -> Value {
        self.objects().iter().map(|object| object[field].clone()).collect()
    }

    /// Checks that there is one object, and that it has at least these fields.
    #[track_caller]
    fn has(self, fields: Value) -> Self {
        let [object] = &self.objects()[..] else { panic!("not one object:\n{}", self.out) };
        for (name, value) in fields.as_object().unwrap() {
            assert_eq!(object.get(name), Some(value), "{name} in {object}");
        }
        self
    }
}
