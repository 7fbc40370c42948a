use super::{Grid, Point};

/// What is wrong with a grid or a query. Finding no path is not an error.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The grid would have no cells, or too many.
    #[error("a grid must have from 1 to {} cells, but this one is {width} wide and {height} high", Grid::MAX_CELLS)]
    #[non_exhaustive]
    Size {
        /// The width asked for.
        width: u64,
        /// The height asked for.
        height: u64,
    },
    /// A cell's cost is not above 0, or is too large to add up.
    #[error("the cell {cell} costs {cost:?}, but a cost must be from {:e} to {:e}, or infinite for a wall", Grid::COSTS.start(), Grid::COSTS.end())]
    #[non_exhaustive]
    Cost {
        /// Where.
        cell: Point,
        /// The cost given.
        cost: f64,
    },
    /// A point is not on the map.
    #[error("{role} {point} is off the map, where x runs from 0 to {} and y from 0 to {}{}", .width - 1, .height - 1, swap(*.point, *.width, *.height))]
    #[non_exhaustive]
    OffMap {
        /// What the point was given as.
        role: Role,
        /// The point given.
        point: Point,
        /// The map's width.
        width: u32,
        /// The map's height.
        height: u32,
    },
    /// The start is a wall.
    #[error("the start {0} is blocked: it is a wall")]
    BlockedStart(Point),
    /// Every goal is a wall. This is the first.
    #[error("the goal {0} is blocked: it is a wall")]
    BlockedGoal(Point),
    /// The query has no goal.
    #[error("there is no goal")]
    NoGoal,
    /// A field has no source.
    #[error("there is no source")]
    NoSource,
    /// A field would pass the memory limit.
    #[error("it needs {} MB, which is past the memory limit", .bytes.div_ceil(1_000_000))]
    #[non_exhaustive]
    Memory {
        /// What it needs.
        bytes: u64,
    },
    /// The numbers of an [`Inflation`](super::Inflation) do not fit together.
    #[error("a radius must be from 0 to the inflation radius, and the cost scaling 0 or more")]
    Inflation,
    /// Distances from walls were asked of a map of hexagons.
    #[error("distances from walls are for square cells, and these are hexagons")]
    NeedsSquares,
    /// A path at any angle was asked of a map whose rule does not fit the plane.
    #[error("a path at any angle needs square cells, and a rule that lets no step pass between two walls")]
    AnyAngleMovement,
    /// A shortest path at any angle was asked of a weighted map.
    #[error("an exact path at any angle needs cells that all cost the same, and this map is weighted")]
    AnyAngleCosts,
    /// A patch is no rectangle.
    #[error("a patch must have one or more whole rows, but this one is {width} wide and has {cells} costs")]
    #[non_exhaustive]
    PatchShape {
        /// The width given.
        width: u32,
        /// The number of costs given.
        cells: usize,
    },
    /// A patch reaches past the edge of the map.
    #[error("a patch of {}x{} cells at {top_left} reaches past the edge of the map, which has {}x{}", .size[0], .size[1], .map[0], .map[1])]
    #[non_exhaustive]
    PatchOffMap {
        /// Where it was to lie.
        top_left: Point,
        /// Its width and height.
        size: [u64; 2],
        /// Those of the map.
        map: [u32; 2],
    },
}

/// What a point was given as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// The start of a query.
    Start,
    /// One of its goals.
    Goal,
    /// A cell to change.
    Cell,
}

impl std::fmt::Display for Role {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Start => "the start",
            Self::Goal => "the goal",
            Self::Cell => "the cell",
        })
    }
}

fn swap(Point { x, y }: Point, width: u32, height: u32) -> String {
    if y < width && x < height {
        format!("; a point is x,y, column first: did you mean {y},{x}?")
    } else {
        String::new()
    }
}
