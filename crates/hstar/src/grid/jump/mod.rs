//! Jump point search (JPS), for maps whose free cells all cost the same.
//!
//! Of all the equal ways across open ground it takes one: a sweep, then a ray. A sweep is diagonal, or vertical with four
//! directions, and sends out two rays from each of its cells. A ray is one scan of bits, and gives a node only if it
//! ends where a wall forces a turn.
//!
//! Harabor and Grastien (2011), "Online graph pruning for pathfinding on grid maps". Scanning by blocks of bits:
//! Harabor and Grastien (2014), "Improving jump point search".

mod cell_landmarks;
mod landmarks;
mod memo;
mod open;
mod plain;
mod scanner;
mod search;
mod table;
mod turns;

pub use cell_landmarks::{CellLandmarks, Spread};
use memo::Memo;
use open::OpenList;
pub use plain::JumpProblem;
pub use scanner::Scanner;
use search::{Jumps, Place, Scanning};
use table::Jump;
pub use table::JumpTable;

use super::heuristic::GoalSet;
use super::{Grid, Outcome, Path, Point, Show};
use crate::routing::{Meter, NoPath};

/// The working memory of a query.
#[derive(Default)]
pub struct JumpPointSearch {
    scanning: OpenList<Place>,
    memo: Memo,
    uses_memo: bool,
    prepared: (OpenList<Jump>, Vec<Jump>),
}

/// A path as a search knows it: its last node, and the goal that a sweep and a ray lead to from there.
#[derive(Clone, Copy)]
pub struct Trail {
    last: u32,
    goal: Option<Point>,
}

impl JumpPointSearch {
    /// The start must be free, and every goal within reach. If it `goes_on`, the query must be that of the last call.
    pub fn answer(
        &mut self,
        grid: &Grid,
        meter: &mut Meter<'_>,
        (start, goal_set): (Point, &GoalSet<'_>),
        goes_on: bool,
        show: Show<'_>,
    ) -> Outcome<Path> {
        self.prepared.0.goes_on = goes_on;
        self.scanning.goes_on = goes_on;
        match grid.preparation.jump_table.as_deref() {
            Some(table) => {
                let found = table.search(grid, &mut self.prepared, meter, start, goal_set);
                conclude(
                    grid,
                    meter,
                    ("landmarks", goal_set),
                    found,
                    (&self.prepared.0, |jump| table.cell(jump, start)),
                    show,
                )
            }
            None => {
                let spread = grid.cell_landmarks().map(|landmarks| landmarks.spread_of(grid, &goal_set.goals));
                let heuristic = if spread.is_some() { "landmarks" } else { goal_set.name() };
                if !goes_on {
                    self.uses_memo = self.memo.admits(grid, meter, self.scanning.nodes.len());
                }
                let Self { scanning: open, memo, uses_memo, .. } = self;
                let found = if *uses_memo {
                    search::search(grid, (open, memo), meter, start, goal_set, spread)
                } else {
                    search::search(grid, (open, &mut Scanning), meter, start, goal_set, spread)
                };
                let cell = |place| if *uses_memo { memo.cell(place) } else { Scanning.cell(place) };
                conclude(grid, meter, (heuristic, goal_set), found, (open, cell), show)
            }
        }
    }
}

fn conclude<P: Copy>(
    grid: &Grid,
    meter: &Meter<'_>,
    (heuristic, goal_set): (&'static str, &GoalSet<'_>),
    found: Result<Trail, NoPath>,
    (open, cell): (&OpenList<P>, impl Fn(P) -> Point),
    show: Show<'_>,
) -> Outcome<Path> {
    if let Some(show) = show {
        open.reached().for_each(|(place, is_expanded)| show(cell(place), is_expanded));
    }
    let path = |Trail { last, goal }| Path::back_along_jumps(grid, goal.into_iter().chain(open.trail(last).map(&cell)));
    let partial = || {
        let (last, _) =
            (0..).zip(&open.nodes).min_by_key(|(_, node)| goal_set.span(grid.movement(), cell(node.place)))?;
        (last > 0).then(|| path(Trail { last, goal: None }))
    };
    meter.answer(("jps", heuristic), found.map(path).map(Path::priced), partial)
}
