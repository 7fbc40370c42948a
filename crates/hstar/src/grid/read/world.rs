use crate::grid::{PlanePoint, Point};

/// Turns the cells of a ROS map into metres and back, or those of a raster into its own units. In those, y grows upward.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct World {
    pub(super) resolution: f64,
    /// The position of the map's bottom left corner, and the angle by which the map is turned about it.
    pub(super) origin: [f64; 3],
    pub(super) size: [u32; 2],
    pub(super) is_in_metres: bool,
    pub(super) is_raster: bool,
}

impl World {
    /// For a map of `size` columns and rows, whose bottom left corner is at `origin` and which is turned about it by `yaw`
    /// radians. `None` unless the numbers are finite and the resolution is above 0.
    pub fn new(resolution: f64, [x, y]: [f64; 2], yaw: f64, size: [u32; 2]) -> Option<Self> {
        let is_sound = resolution > 0.0 && [resolution, x, y, yaw].iter().all(|number| number.is_finite());
        is_sound.then_some(Self { resolution, origin: [x, y, yaw], size, is_in_metres: false, is_raster: false })
    }

    /// The position of the map's bottom left corner.
    pub fn origin(&self) -> [f64; 2] {
        [self.origin[0], self.origin[1]]
    }

    /// The angle by which the map is turned about that corner, counterclockwise in radians.
    pub fn yaw(&self) -> f64 {
        self.origin[2]
    }

    /// Whether the file says that its units are metres. A raster does not name its own.
    pub fn is_in_metres(&self) -> bool {
        self.is_in_metres
    }

    /// The side of a cell.
    pub fn resolution(&self) -> f64 {
        self.resolution
    }

    /// The centre of `cell`.
    pub fn metres(&self, cell: Point) -> [f64; 2] {
        self.position(PlanePoint::centre(cell))
    }

    /// Where a point of a path at any angle lies.
    pub fn position(&self, point: PlanePoint) -> [f64; 2] {
        let [x, y] = point.xy();
        let [right, up] = [x, f64::from(self.size[1]) - y].map(|cells| cells * self.resolution);
        let (sin, cos) = self.origin[2].sin_cos();
        [self.origin[0] + right * cos - up * sin, self.origin[1] + right * sin + up * cos]
    }

    /// Whether the line between two rows belongs to the lower, as in a GIS. In ROS it belongs to the upper.
    #[doc(hidden)]
    pub fn is_raster(&self) -> bool {
        self.is_raster
    }

    /// The cell that holds a position, if it is on the map.
    pub fn cell(&self, [x, y]: [f64; 2]) -> Option<Point> {
        let (sin, cos) = self.origin[2].sin_cos();
        let x = x - self.origin[0];
        let y = y - self.origin[1];
        // A position on the edge between two cells must not fall short by rounding.
        const SLACK: f64 = 1e-9;
        let right = ((x * cos + y * sin) / self.resolution + SLACK).floor();
        let up = (y * cos - x * sin) / self.resolution;
        let up = if self.is_raster && up > 0.5 { up - SLACK } else { up + SLACK }.floor();
        let is_within = |cells: f64, size: u32| (0.0..f64::from(size)).contains(&cells);
        (is_within(right, self.size[0]) && is_within(up, self.size[1]))
            .then(|| Point::new(right as u32, self.size[1] - 1 - up as u32))
    }
}
