//! Maps as people and programs save them. `docs/formats.md` describes each form.

mod cells;
mod drawing;
#[cfg(feature = "images")]
mod image;
mod matrix;
mod moving_ai;
#[cfg(feature = "images")]
mod ros;
mod scenario;
mod world;

use std::path::{Path, PathBuf};

pub use scenario::{Scenario, read_scenarios};
pub use world::World;

use super::{Grid, Point};
use crate::text::ReadError;
use crate::text::lines::{numbered_lines, plain_text};

/// What a file cannot say for itself.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    wall: Option<f64>,
}

impl ReadOptions {
    /// Take the file as it is.
    pub fn new() -> Self {
        Self::default()
    }

    /// In a matrix or a drawing, this number is a wall. Unless it is 0, a 0 is then a free cell of cost 1.
    pub fn wall(self, number: f64) -> Self {
        Self { wall: Some(number) }
    }

    /// Fails if an option would be ignored.
    fn check_unused(&self, format: &str) -> Result<(), ReadError> {
        self.wall.map_or(Ok(()), |_| {
            Err(ReadError::whole(format_args!("--wall is for matrices and drawings, but this is {format}")))
        })
    }
}

/// A map, and what else its file says.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapFile {
    /// The map, with eight directions and no corner cutting.
    pub grid: Grid,
    /// The cell marked `S`.
    pub start: Option<Point>,
    /// The cells marked `G`.
    pub goals: Vec<Point>,
    /// Where a ROS map lies in its world.
    pub world: Option<World>,
    /// The image that a ROS map names.
    pub image: Option<PathBuf>,
    /// What was assumed in reading it.
    pub notes: Vec<String>,
}

impl From<Grid> for MapFile {
    fn from(grid: Grid) -> Self {
        Self { grid, start: None, goals: Vec::new(), world: None, image: None, notes: Vec::new() }
    }
}

/// Reads a Moving AI map, a drawing, a matrix of costs, or a PNG or PGM image. The content tells which.
///
/// ```
/// use hstar::grid::{ReadOptions, read_map};
///
/// let map = read_map(b"S#.\n.9G", &ReadOptions::new())?;
/// let path = map.grid.path(map.start.unwrap(), map.goals[0])?;
/// assert_eq!(path.map(|path| path.cost()), Some(11.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_map(bytes: &[u8], options: &ReadOptions) -> Result<MapFile, ReadError> {
    read(bytes, None, options)
}

/// [`read_map`] on a file. This may also be the YAML of a ROS map, which names its image.
pub fn load_map(path: impl AsRef<Path>, options: &ReadOptions) -> Result<MapFile, ReadError> {
    let bytes = std::fs::read(&path).map_err(ReadError::unreadable)?;
    read(&bytes, Some(path.as_ref()), options)
}

fn read(bytes: &[u8], path: Option<&Path>, options: &ReadOptions) -> Result<MapFile, ReadError> {
    #[cfg(feature = "images")]
    if image::is_image(bytes) {
        options.check_unused("an image")?;
        return image::read(bytes, |lightness| lightness < 0.5);
    }
    let text = plain_text(bytes)?;
    let first_word = text.split_whitespace().next().unwrap_or_default().to_lowercase();
    let is_table = path
        .and_then(Path::extension)
        .is_some_and(|end| ["csv", "tsv"].iter().any(|table| end.eq_ignore_ascii_case(table)));
    match first_word.as_str() {
        "" => Err(ReadError::whole("there is no map in it: it is empty")),
        "version" => {
            Err(ReadError::whole("it is a scenario file, and not a map; give the map, and this with --scenario"))
        }
        "type" | "height" | "width" => {
            options.check_unused("a Moving AI map").and_then(|()| moving_ai::read_map(&text).map(MapFile::from))
        }
        _ if numbered_lines(&text)
            .take(100)
            .any(|(_, line)| line.contains("image:") || line.contains("resolution:")) =>
        {
            options.check_unused("a ROS map")?;
            #[cfg(feature = "images")]
            if let Some(path) = path {
                return ros::read(&text, path);
            }
            Err(ReadError::whole(if cfg!(feature = "images") {
                "a ROS map can be read only from its file, which lies beside its image"
            } else {
                "a ROS map needs the feature images"
            }))
        }
        _ if is_table || matrix::is_matrix(&text) => matrix::read(&text, options),
        _ => drawing::read(&text, options),
    }
}
