//! Proofs for tiles beside an earlier build of the command, which `HSTAR_EARLIER` names.

use std::path::PathBuf;

use serde_json::Value;

use crate::command::Hstar;
use crate::data;
use crate::race::Race;
use crate::tiles::{as_file, random};

/// What the two builds must agree on. Above 16 cells they may give different solutions.
fn answers(hstar: &Hstar, options: &str, boards: &str, field: &str) -> Vec<Value> {
    let output = hstar.run(&format!("tiles solve - --json --optimal --threads 1 {options}"), boards).output;
    output.lines().map(|line| line.parse::<Value>().expect("it is JSON")[field].take()).collect()
}

pub fn proofs() {
    let Some(program) = std::env::var_os("HSTAR_EARLIER").map(PathBuf::from) else {
        return println!("not run: HSTAR_EARLIER names no program");
    };
    Hstar::build();
    let singles = Vec::from_iter(random(101).chunks(1).map(as_file));
    let each_cold = |fresh: &dyn Fn() -> Hstar| {
        Vec::from_iter(singles.iter().map(|board| answers(&fresh(), "--size 4x4", board, "moves")))
    };
    Race::new("101 random boards, each with an empty cache", 3)
        .with("earlier", || each_cold(&|| Hstar::at(program.clone())))
        .with("this", || each_cold(&Hstar::with_empty_cache))
        .run();

    let earlier = Hstar::at(program);
    let this = Hstar::with_empty_cache();
    let published = |name: &str| data::text(&format!("tiles/{name}.boards"));
    let jobs = [
        ("3,000 random boards", Some(as_file(&random(3000))), "--size 4x4", "moves", 9),
        ("The 17 antipodes", published("antipodes"), "--size 4x4 --goal blank-first", "moves", 9),
        ("Ten 5x5 boards", published("korf-felner-easiest10"), "--size 5x5 --goal blank-first", "cost", 1),
    ];
    for (title, boards, options, field, rounds) in jobs {
        let Some(boards) = boards else { continue };
        [&earlier, &this].iter().for_each(|hstar| drop(hstar.run(&format!("tiles tables build {options}"), "")));
        Race::new(title, rounds)
            .with("earlier", || answers(&earlier, options, &boards, field))
            .with("this", || answers(&this, options, &boards, field))
            .run();
    }
}
