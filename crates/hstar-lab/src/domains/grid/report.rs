//! The grid's own part of a report.

use std::fmt;

use hstar::grid::{Path, PlanePoint, Point, Polyline, World};
use serde::{Serialize, Serializer};

use crate::number::{self, rounded};

/// The fields of a [`Report`](crate::Report) that only grids have.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Detail {
    /// The solution. The outer `None` leaves the field out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<Option<Cells>>,
    /// Without a solution: the way to the nearest cell, or as far as the search came.
    pub partial: Option<Partial>,
    /// Where the path begins.
    pub start: Option<Place>,
    /// The goal. Of several, the one that was reached, or else the first.
    pub goal: Option<Place>,
    /// The cost that a scenario file gives.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "number::serialize_option")]
    pub expected: Option<f64>,
    /// The movement rule, in words.
    pub movement: String,
}

impl crate::Detail for Detail {
    fn solution(&self) -> Option<String> {
        self.path.as_ref()?.as_ref().map(Cells::turns)
    }

    fn problem(&self) -> String {
        Vec::from_iter(self.start.iter().chain(&self.goal).map(Place::to_string)).join(" to ")
    }

    fn partial(&self) -> Option<(f64, String, Option<String>)> {
        let Partial { cost, end, path } = self.partial.as_ref()?;
        Some((*cost, end.to_string(), path.as_ref().map(Cells::turns)))
    }
}

/// The best unfinished path.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Partial {
    /// What it costs.
    #[serde(serialize_with = "number::serialize")]
    pub cost: f64,
    /// Where it ends.
    pub end: Place,
    /// Unless paths are left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<Cells>,
}

/// How a front writes a place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    /// As `x,y`.
    #[default]
    ByXAndY,
    /// As `row, column`.
    ByRowAndColumn,
}

impl Notation {
    pub(super) fn pair(self, x: impl fmt::Display, y: impl fmt::Display) -> String {
        if self == Self::ByXAndY { format!("{x},{y}") } else { format!("{y}, {x}") }
    }

    pub(super) fn cell(self, cell: Point) -> String {
        self.pair(cell.x, cell.y)
    }
}

/// A cell, a point of the plane, or a position in metres. It is serialised as `[x, y]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Place {
    /// Counted from the top left.
    Cell(u32, u32),
    /// In cells, from the top left corner of the map.
    #[serde(serialize_with = "serialize_point")]
    Plane(f64, f64),
    /// In a ROS map's world.
    Metres(f64, f64),
}

impl Place {
    /// In the world, if there is one.
    pub fn new(cell: Point, world: Option<&World>) -> Self {
        world.map_or(Self::Cell(cell.x, cell.y), |_| Self::in_plane(cell.into(), world))
    }

    /// The same for a point of a path at any angle.
    pub fn in_plane(point: PlanePoint, world: Option<&World>) -> Self {
        // To a nanometre, and with no negative zero.
        match world.map(|world| world.position(point).map(|metres| rounded((metres * 1e9).round() / 1e9, 15) + 0.0)) {
            Some([x, y]) => Self::Metres(x, y),
            None => Self::Plane(point.xy()[0], point.xy()[1]),
        }
    }
}

/// A whole number has no decimals.
fn serialize_point<S: Serializer>(x: &f64, y: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if x.fract() == 0.0 { [*x as u32, *y as u32].serialize(serializer) } else { [x, y].serialize(serializer) }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(x, y) => write!(f, "{x},{y}"),
            Self::Plane(x, y) | Self::Metres(x, y) => write!(f, "{x},{y}"),
        }
    }
}

/// A way across a grid.
#[derive(Clone, Debug)]
pub enum Route {
    /// From cell to cell.
    Steps(Path),
    /// At any angle.
    Lines(Polyline),
}

impl Route {
    pub(super) fn cost(&self) -> f64 {
        match self {
            Self::Steps(path) => path.cost(),
            Self::Lines(path) => path.cost(),
        }
    }

    /// Of steps, or of lines.
    pub(super) fn length(&self) -> usize {
        match self {
            Self::Steps(path) => path.step_count(),
            Self::Lines(path) => path.points().len() - 1,
        }
    }

    /// Its ends and its turns. A cell stands at its centre.
    pub(super) fn points(&self) -> Vec<PlanePoint> {
        match self {
            Self::Steps(path) => path.waypoints().iter().map(|&cell| cell.into()).collect(),
            Self::Lines(path) => path.points().to_vec(),
        }
    }

    pub(super) fn end(&self) -> PlanePoint {
        match self {
            Self::Steps(path) => path.end().into(),
            Self::Lines(path) => path.points()[path.points().len() - 1],
        }
    }

    /// One of its points, as a report has it.
    pub(super) fn place(&self, point: PlanePoint, world: Option<&World>) -> Place {
        if let Self::Steps(_) = self { Place::new(point.cell(), world) } else { Place::in_plane(point, world) }
    }

    pub(super) fn turns(&self, world: Option<&World>) -> Vec<Place> {
        self.points().into_iter().map(|point| self.place(point, world)).collect()
    }
}

/// A path. It is serialised as a list of every cell, or at any angle of its ends and its turns.
#[derive(Clone, Debug)]
pub struct Cells {
    pub(super) route: Route,
    pub(super) world: Option<World>,
}

impl Cells {
    /// The path itself.
    pub fn route(&self) -> &Route {
        &self.route
    }

    /// Its ends and its turns, in words.
    pub fn turns(&self) -> String {
        Vec::from_iter(self.route.turns(self.world.as_ref()).iter().map(Place::to_string)).join(" > ")
    }
}

impl Serialize for Cells {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.route {
            Route::Steps(path) => {
                serializer.collect_seq(path.cells().map(|cell| Place::new(cell, self.world.as_ref())))
            }
            lines => lines.turns(self.world.as_ref()).serialize(serializer),
        }
    }
}
