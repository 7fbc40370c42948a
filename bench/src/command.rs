//! Runs the `hstar` command as a whole process.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;
use wait4::Wait4;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// A plain release build of the command, with a cache of its own that starts empty.
pub struct Hstar {
    program: PathBuf,
    cache: TempDir,
}

pub struct Finished {
    pub output: String,
    pub peak_bytes: u64,
}

impl Hstar {
    pub fn build() {
        let mut cargo = Command::new(env!("CARGO"));
        let cargo = cargo.args(["build", "--release", "--quiet", "--target-dir", "target"]).current_dir(ROOT);
        assert!(cargo.status().expect("cargo starts").success(), "the command does not build");
    }

    pub fn with_empty_cache() -> Self {
        Self::at(Path::new(ROOT).join("target/release/hstar"))
    }

    /// Another build of the command.
    pub fn at(program: PathBuf) -> Self {
        Self { program, cache: TempDir::new().expect("there is a folder for temporary files") }
    }

    pub fn run(&self, arguments: &str, input: &str) -> Finished {
        let (finished, is_success) = self.try_run(arguments, input);
        assert!(is_success, "hstar {arguments} failed");
        finished
    }

    pub fn try_run(&self, arguments: &str, input: &str) -> (Finished, bool) {
        let mut command = Command::new(&self.program);
        command.args(arguments.split(' ')).env("HSTAR_CACHE_DIR", self.cache.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().expect("the command starts");
        // The command reads all its input before it writes, so the pipes cannot jam.
        child.stdin.take().expect("it is piped").write_all(input.as_bytes()).expect("the command reads");
        let mut output = String::new();
        child.stdout.take().expect("it is piped").read_to_string(&mut output).expect("the command writes text");
        let ended = child.wait4().expect("the command ends");
        (Finished { output, peak_bytes: ended.rusage.maxrss }, ended.status.success())
    }
}
