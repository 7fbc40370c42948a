//! Measuring water with two unmarked jugs: a problem on the traits, with named actions and a proof of "impossible".

use hstar::search::{BestFirst, Error, Limits, Outcome, Problem, Search, Space, Successors};

/// The litres in each jug.
type Levels = [u32; 2];

#[derive(Clone, Copy, Debug)]
enum Action {
    Fill(usize),
    Empty(usize),
    PourFrom(usize),
}

struct Jugs {
    sizes: Levels,
    wanted: u32,
}

impl Space for Jugs {
    type State = Levels;
    type Action = Action;
    type Cost = u32;

    fn successors(&self, &levels: &Levels, out: &mut Successors<'_, Levels, Action, u32>) {
        for (jug, other) in [(0, 1), (1, 0)] {
            let with = |here: u32, there: u32| if jug == 0 { [here, there] } else { [there, here] };
            let poured = levels[jug].min(self.sizes[other] - levels[other]);
            out.push(Action::Fill(jug), with(self.sizes[jug], levels[other]), 1);
            out.push(Action::Empty(jug), with(0, levels[other]), 1);
            out.push(Action::PourFrom(jug), with(levels[jug] - poured, levels[other] + poured), 1);
        }
    }
}

impl Problem for Jugs {
    fn start(&self) -> Levels {
        [0, 0]
    }

    fn is_goal(&self, levels: &Levels) -> bool {
        levels.contains(&self.wanted)
    }
}

fn measure(sizes: Levels, wanted: u32) -> Result<Outcome<Levels, Action, u32>, Error> {
    Search::new(Jugs { sizes, wanted }).solve(BestFirst::breadth_first(), &Limits::none())
}

fn main() -> Result<(), Error> {
    for (sizes, wanted) in [([3, 5], 4), ([4, 6], 3)] {
        let outcome = measure(sizes, wanted)?;
        println!("{wanted} litres from jugs of {sizes:?}: {outcome}");
        let Some(path) = outcome.solution() else { continue };
        for (action, levels) in path.actions().iter().zip(&path.states()[1..]) {
            let (verb, jug) = match *action {
                Action::Fill(jug) => ("fill", jug),
                Action::Empty(jug) => ("empty", jug),
                Action::PourFrom(jug) => ("pour from", jug),
            };
            println!("  {verb} the {}-litre jug: {levels:?}", sizes[jug]);
        }
    }
    Ok(())
}

#[test]
fn even_jugs_measure_no_odd_amount() {
    assert_eq!(measure([3, 5], 4).unwrap().cost(), Some(6));
    assert_eq!(measure([4, 6], 3).unwrap().status(), hstar::search::Status::Unsolvable);
}
