//! Jump point search, for maps whose free cells all cost the same.
//!
//! Of all the equal ways across open ground it takes one: a sweep, then a ray. A sweep is diagonal, or vertical with four
//! directions, and sends out two rays from each of its cells. A ray is one scan of bits, and gives a node only if it
//! ends where a wall forces a turn. Harabor and Grastien describe the method.

mod beacons;
mod open;
mod scanner;
mod search;
mod table;
mod turns;

use open::Open;
pub use scanner::Scanner;
use search::Place;
use table::Jump;
pub use table::JumpTable;

use super::heuristic::Aim;
use super::solve::Show;
use super::{Grid, Outcome, Path, Point};
use crate::routing::{Ending, Meter};

/// The working memory of a query.
#[derive(Default)]
pub struct Jumper {
    scanning: Open<Place>,
    prepared: (Open<Jump>, Vec<Jump>),
}

/// A path as a search knows it: its last node, and the goal that a sweep and a ray lead to from there.
#[derive(Clone, Copy)]
pub struct Trail {
    last: u32,
    goal: Option<Point>,
}

impl Jumper {
    /// The start must be free, and every goal within reach.
    pub fn answer(
        &mut self,
        grid: &Grid,
        meter: &mut Meter<'_>,
        start: Point,
        aim: &Aim<'_>,
        show: Show<'_>,
    ) -> Outcome<Path> {
        match grid.jump_table.as_deref() {
            Some(table) => {
                let found = table.search(grid, &mut self.prepared, meter, start, aim);
                conclude(
                    grid,
                    meter,
                    ("landmarks", aim),
                    found,
                    (&self.prepared.0, |jump| table.cell(jump, start)),
                    show,
                )
            }
            None => {
                let found = search::search(grid, &mut self.scanning, meter, start, aim);
                conclude(grid, meter, (aim.name(), aim), found, (&self.scanning, Place::cell), show)
            }
        }
    }
}

fn conclude<P: Copy>(
    grid: &Grid,
    meter: &Meter<'_>,
    (heuristic, aim): (&'static str, &Aim<'_>),
    found: Result<Trail, Ending>,
    (open, cell): (&Open<P>, impl Fn(P) -> Point),
    show: Show<'_>,
) -> Outcome<Path> {
    if let Some(show) = show {
        open.reached().for_each(|(place, is_expanded)| show(cell(place), is_expanded));
    }
    let path = |Trail { last, goal }| Path::back_along_jumps(grid, goal.into_iter().chain(open.trail(last).map(&cell)));
    let partial = || {
        let (last, _) = (0..).zip(&open.nodes).min_by_key(|(_, node)| aim.span(grid.movement(), cell(node.place)))?;
        (last > 0).then(|| path(Trail { last, goal: None }))
    };
    meter.answer(("jps", heuristic), found.map(path).map(Path::priced), partial)
}
