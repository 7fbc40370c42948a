//! From one word to another, a letter at a time: closures with the builder, to compare algorithms.

use hstar::search::{BestFirst, Claim, Error, Limits, Outcome, Search};

const WORDS: &str = "cold bold bolt boat coat cost cast cart card cord word ward warm worm wore core care cure \
                     gold golf wolf mold mild wild wind wand want wart hold held herd hard harm farm form fort";

fn differences(a: &str, b: &str) -> usize {
    a.chars().zip(b.chars()).filter(|(a, b)| a != b).count()
}

fn ladder(from: &'static str, to: &str, algorithm: BestFirst) -> Result<Outcome<&'static str, (), usize>, Error> {
    let rungs =
        |&word: &&'static str| WORDS.split(' ').filter(move |next| differences(word, next) == 1).map(|next| (next, 1));
    Search::from_fns(from, rungs, |&word| word == to)
        .heuristic_fn(|word| differences(word, to))
        // A rung mends at most one letter. Saying so lets the outcome say "optimal".
        .claim(Claim::Consistent)
        .solve(algorithm, &Limits::none().expansions(10_000))
}

fn main() -> Result<(), Error> {
    let algorithms = [
        ("depth-first", BestFirst::depth_first()),
        ("breadth-first", BestFirst::breadth_first()),
        ("A*", BestFirst::astar()),
    ];
    for (name, algorithm) in algorithms {
        let outcome = ladder("cold", "warm", algorithm)?;
        println!("{name}: {outcome}");
        outcome.solution().inspect(|path| println!("  {}", path.states().join(" > ")));
    }
    Ok(())
}

#[test]
fn cold_is_four_rungs_from_warm() {
    assert_eq!(ladder("cold", "warm", BestFirst::astar()).unwrap().cost(), Some(4));
}
