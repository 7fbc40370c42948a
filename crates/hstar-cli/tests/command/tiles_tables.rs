use std::fs;
use std::path::PathBuf;

use crate::{Ended, Home, TYPICAL};

const BUILD: &str = "tiles tables build --size 4x3";

fn largest_file(home: &Home) -> PathBuf {
    let listing = home.run("tiles tables list --json").exits(0).objects();
    listing.iter().max_by_key(|file| file["bytes"].as_u64()).unwrap()["path"].as_str().unwrap().into()
}

#[test]
fn tables_are_built_listed_verified_and_cleared() {
    let home = Home::new();
    home.run("tiles tables list").exits(0).prints("0 tables");
    home.run(BUILD).exits(0).prints("are ready");
    home.write("cache/notes.txt", "mine");
    home.run("tiles tables verify").exits(0).prints("ok");
    let file = largest_file(&home);
    home.run("tiles tables clear").exits(0);
    assert!(!file.exists() && home.path("cache/notes.txt").exists());
}

#[test]
fn a_damaged_table_is_rebuilt_with_a_notice() {
    let home = Home::new();
    home.run(BUILD).exits(0);
    let file = largest_file(&home);
    let whole = fs::read(&file).unwrap();
    let mut altered = whole.clone();
    altered[whole.len() / 2] ^= 1;
    for damaged in [&altered[..], &whole[..whole.len() - 1], &[]] {
        fs::write(&file, damaged).unwrap();
        home.run("tiles tables verify").exits(1).prints("damaged");
        home.run(BUILD).exits(0).says("is damaged");
        assert!(fs::read(&file).unwrap() == whole);
    }
}

#[test]
fn processes_that_build_at_once_all_succeed() {
    let home = Home::new();
    for child in [(); 3].map(|()| home.start(BUILD)) {
        Ended::of(child).exits(0);
    }
    let listed = home.run("tiles tables verify --json").exits(0).objects().len();
    assert!(listed > 0 && listed == fs::read_dir(home.path("cache")).unwrap().count());
}

#[test]
fn an_unusable_cache_only_means_working_from_memory() {
    let home = Home::new();
    home.write("cache", "a file, where the folder should be");
    home.run(&format!("tiles solve '{TYPICAL}'")).exits(0).prints("52 moves").says("working from memory");
    home.run(BUILD).exits(1).says("not cached");
}

#[cfg(unix)]
#[test]
fn a_full_cache_is_left_without_half_written_files() {
    let home = Home::new();
    let script = ["-c", "ulimit -f 1; exec \"$0\" tiles solve \"$1\"", env!("CARGO_BIN_EXE_hstar"), TYPICAL];
    Ended::of(home.program("sh").args(script).spawn().unwrap()).exits(0).prints("52 moves").says("working from memory");
    assert_eq!(fs::read_dir(home.path("cache")).unwrap().count(), 0);
}

#[test]
fn an_easy_board_builds_no_table() {
    let home = Home::new();
    home.run("tiles solve '1 2 3 4/5 6 7 8/9 10 11 0/13 14 15 12'").exits(0).prints("1 move,");
    assert!(!home.path("cache").exists());
}
