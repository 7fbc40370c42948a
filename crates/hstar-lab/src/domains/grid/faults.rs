//! Why a query has no answer, in the user's terms.

use hstar::grid::{Error, Point, Query};

use super::{Notation, Place, Queries};
use crate::request::{Algorithm, Fault, Method};

impl Queries {
    pub(super) fn why_unsolvable(&self, query: &Query, has_partial: bool) -> Fault {
        let cut_off = self.cut_off("start");
        match (query.goals().iter().any(|&goal| self.grid.is_free(goal)), has_partial) {
            (true, true) => cut_off.into(),
            (_, false) if query.wants_nearest() && self.grid.is_free(query.start()) => {
                "no goal can be reached, and a limit stopped the search for the nearest cell".into()
            }
            (true, false) => Fault::new(cut_off).suggest_switch("nearest", "{} goes as near as it can"),
            (false, true) if self.is_inflated => "the goal is a wall, or within the radius of one".into(),
            (false, true) => "the goal is a wall".into(),
            (false, false) => "the goal is a wall, and no path leads up to it".into(),
        }
    }

    pub(super) fn cut_off(&self, role: &str) -> String {
        format!(
            "walls cut the {role} off from the goal{}",
            if self.is_inflated { ", for a unit of this radius" } else { "" }
        )
    }

    pub(super) fn lacks_memory(&self, work: &str, bytes: u64) -> Fault {
        let megabytes = (bytes + self.grid.bytes()).div_ceil(1_000_000);
        Fault::new(format!("the memory limit is too small: {work} needs about {megabytes} MB, with the map"))
    }

    pub(super) fn blocked(&self, role: &str, cell: Point) -> Fault {
        let place =
            self.world.map_or_else(|| self.notation.cell(cell), |world| Place::new(cell, Some(&world)).to_string());
        let place = if place.contains(' ') { format!("({place})") } else { place };
        let or_near = if self.is_inflated { ", or within the radius of one" } else { "" };
        Fault::new(format!("the {role} {place} is blocked: it is a wall{or_near}"))
    }

    /// The error in the user's terms, with the option that mends it where there is one.
    pub fn explain(&self, error: &Error) -> Fault {
        let blocked = |role: &'static str, cell: Point| self.blocked(role, cell).in_field(role);
        match *error {
            Error::BlockedStart(cell) if self.is_inflated || self.ends_at.is_some() => blocked("start", cell),
            Error::BlockedGoal(cell) if self.is_inflated => {
                blocked("goal", cell).suggest_switch("nearest", "{} goes as near as it can")
            }
            Error::BlockedStart(cell) => blocked("start", cell).suggest_switch("leave_wall", "{} steps out of it"),
            Error::BlockedGoal(cell) => blocked("goal", cell)
                .suggest_switch("adjacent", "{} ends next to it")
                .suggest_switch("nearest", "{} goes as near as it can"),
            _ => cost_fault(error, self.notation),
        }
    }
}

/// The error, with its cell as a front writes it.
pub fn cost_fault(error: &Error, notation: Notation) -> Fault {
    match error {
        Error::Cost { cell, cost, .. } => {
            Fault::new(format!("the cell ({}) has {cost:?}, which cannot be a cost", notation.cell(*cell)))
        }
        Error::PatchOffMap { top_left, size: [width, height], map, .. } if notation == Notation::ByRowAndColumn => {
            let [top_left, patch, map] =
                [notation.cell(*top_left), notation.pair(width, height), notation.pair(map[0], map[1])];
            Fault::new(format!(
                "a patch of shape ({patch}) at ({top_left}) reaches past the edge of the grid, whose shape is ({map})"
            ))
        }
        _ => Fault::new(error),
    }
}

/// For a front that keeps its grid between calls. Landmarks would otherwise be made for a copy of it at each.
pub fn refuse_guided_jps(method: &Method) -> Result<(), Fault> {
    if method.algorithm == Algorithm::Jps && method.heuristic.is_some() {
        return Err(Fault::new("jps takes no heuristic; after prepare() it uses landmarks").in_field("heuristic"));
    }
    Ok(())
}
