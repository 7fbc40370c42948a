//! Picks the tuned method for a query.

use std::sync::Arc;

use super::heuristic::Aim;
use super::jump::{JumpTable, Jumper};
use super::{Error, Grid, Outcome, Path, Point, Query, cells};
use crate::routing::{Explorer, Landmarks, Meter};
use crate::search::{EventKind, Limits, Status};

/// The working memory of one query. Each method's part is empty until that method runs.
#[derive(Default)]
pub struct Scratch {
    jumper: Jumper,
    explorer: Explorer,
}

pub type Show<'a> = Option<&'a mut dyn FnMut(Point, bool)>;

impl Grid {
    /// A cheapest path, or `None` if it is proved that there is none.
    pub fn path(&self, start: impl Into<Point>, goal: impl Into<Point>) -> Result<Option<Path>, Error> {
        Ok(self.solve(&Query::new(start, goal), &Limits::none())?.into_solution())
    }

    /// Finds a cheapest path by the fastest method that fits.
    ///
    /// That is `jps`, jump point search, unless the map is weighted or the start is a wall, and then it is `astar`. A goal
    /// out of reach is answered by `regions`, with no search.
    pub fn solve(&self, query: &Query, limits: &Limits) -> Result<Outcome<Path>, Error> {
        self.answer(query, limits, None)
    }

    /// Like [`Grid::solve`], and then passes each cell that the search kept to `show`, as
    /// [`EventKind::Expanded`] or else as [`EventKind::Generated`].
    pub fn solve_showing(
        &self,
        query: &Query,
        limits: &Limits,
        mut show: impl FnMut(Point, EventKind),
    ) -> Result<Outcome<Path>, Error> {
        let kind = |is_expanded| if is_expanded { EventKind::Expanded } else { EventKind::Generated };
        self.answer(query, limits, Some(&mut |cell, is_expanded| show(cell, kind(is_expanded))))
    }

    /// Makes later queries several times as fast, until a cell changes. A 512x512 map takes under a second.
    pub fn prepare(&mut self) {
        if self.is_weighted() {
            self.landmarks();
        } else if self.jump_table.is_none() {
            self.jump_table = Some(Arc::new(JumpTable::new(self)));
        }
    }

    /// The most memory that [`Grid::prepare`] or the landmarks heuristic adds.
    pub fn bytes_to_prepare(&self) -> u64 {
        self.cells() as u64 * (Landmarks::BYTES_PER_NODE + Explorer::BYTES_PER_NODE + 12) as u64
    }

    fn answer(&self, query: &Query, limits: &Limits, show: Show<'_>) -> Result<Outcome<Path>, Error> {
        let (start, mut goals) = (query.start(), query.ends(self)?);
        let can_reach = self.reach_from(start);
        if !goals.iter().all(|&goal| can_reach(goal)) {
            goals.to_mut().retain(|&goal| can_reach(goal));
        }
        if !goals.is_empty() {
            return Ok(self.search(start, &goals, limits, show));
        }
        let nearest = if query.wants_nearest() { self.nearest_reachable(query) } else { Vec::new() };
        let answer = if nearest.is_empty() {
            Outcome::unsolvable("regions")
        } else {
            self.search(start, &nearest, limits, show)
        };
        let path = answer.path.filter(|_| answer.status == Status::Solved);
        Ok(Outcome { status: Status::Unsolvable, lower_bound: None, path, ..answer })
    }

    /// Every goal must be within reach.
    fn search(&self, start: Point, goals: &[Point], limits: &Limits, show: Show<'_>) -> Outcome<Path> {
        let (meter, is_even) = (&mut Meter::new(limits), !self.is_weighted() && self.is_free(start));
        let aim = Aim::new(self, goals.into(), self.landmarks.get().filter(|_| !is_even).map(Arc::as_ref));
        self.scratch.lend(|Scratch { jumper, explorer }| {
            if is_even {
                jumper.answer(self, meter, start, &aim, show)
            } else {
                cells::answer(self, explorer, meter, start, &aim, show)
            }
        })
    }
}
