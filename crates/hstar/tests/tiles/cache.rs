use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};

use hstar::search::Limits;
use hstar::tiles::{Event, Goal, Solver, TableCache};

use crate::{board, size};

/// Gets the 4x3 tables through `folder`, uses them, and returns what happened on the way.
fn use_cache(folder: &Path, goal: &Goal) -> Vec<String> {
    let events = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&events);
    let solver = Solver::new().cache(TableCache::at(folder)).on_event(move |event| {
        log.lock().unwrap().extend(match event {
            Event::TableDamaged { cause, .. } => Some(cause.to_string()),
            Event::TableNotSaved { .. } => Some("not saved".to_owned()),
            _ => None,
        });
    });
    solver.build_tables(size(4, 3), goal, &Limits::none()).unwrap();
    let farthest = solver.solve(&board("0 3 2 1/8 7 6 5/4 11 10 9"), &Goal::BlankLast, &Limits::none()).unwrap();
    let uncached = Solver::new().solve(&board("0 3 2 1/8 7 6 5/4 11 10 9"), &Goal::BlankLast, &Limits::none()).unwrap();
    assert!(farthest.moves().is_some() && farthest.moves() == uncached.moves());
    events.lock().unwrap().clone()
}

#[test]
fn any_damage_is_noticed_and_mended() {
    let folder = tempfile::tempdir().unwrap();
    assert!(use_cache(folder.path(), &Goal::BlankLast).is_empty());
    let files = TableCache::at(folder.path()).files().unwrap();
    let file = files.iter().max_by_key(|file| file.bytes()).unwrap();
    let good = fs::read(file.path()).unwrap();
    let flipped = |at: usize| [&good[..at], &[good[at] ^ 1], &good[at + 1..]].concat();
    let damages = [
        (Vec::new(), "it is cut short"),
        (good[..good.len() - 1].to_vec(), "its length is not what its header says"),
        ([&good[..], &[0]].concat(), "its length is not what its header says"),
        (flipped(0), "it is not a table"),
        (flipped(8), "it has another format version"),
        (flipped(30), "it holds another table than its name says"),
        (flipped(64), "its checksum does not match"),
        (flipped(good.len() - 1), "its checksum does not match"),
    ];
    for (bytes, cause) in damages {
        fs::write(file.path(), bytes).unwrap();
        assert_eq!(file.verify().unwrap_err().to_string(), cause);
        assert_eq!(use_cache(folder.path(), &Goal::BlankLast), [cause]);
        assert!(fs::read(file.path()).unwrap() == good);
    }
}

#[test]
fn mirrored_goals_share_their_files_and_leave_them_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let stamps = |goal| {
        use_cache(folder.path(), goal);
        let files = TableCache::at(folder.path()).files().unwrap();
        Vec::from_iter(
            files.iter().map(|file| (file.name().to_owned(), file.path().metadata().unwrap().modified().unwrap())),
        )
    };
    let first = stamps(&Goal::BlankLast);
    assert!(!first.is_empty());
    assert_eq!(stamps(&Goal::BlankFirst), first);
}

#[test]
fn a_cache_that_cannot_be_written_is_mentioned_once() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert_eq!(use_cache(&file.path().join("cache"), &Goal::BlankLast), ["not saved"]);
}

#[test]
fn clearing_removes_only_our_own_files() {
    let folder = tempfile::tempdir().unwrap();
    use_cache(folder.path(), &Goal::BlankLast);
    fs::write(folder.path().join("thesis.txt"), "mine").unwrap();
    fs::write(folder.path().join("left.hstar-unfinished"), "half").unwrap();
    assert!(TableCache::at(folder.path()).clear().unwrap().len() >= 2);
    let left = Vec::from_iter(fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().file_name()));
    assert_eq!(left, ["thesis.txt"]);
}
