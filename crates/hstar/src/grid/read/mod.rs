//! Maps as people and programs save them. `docs/formats.md` describes each form.

mod alphabet;
mod cells;
mod changing;
mod drawing;
mod esri;
#[cfg(feature = "images")]
mod image;
mod legend;
mod matrix;
mod moving_ai;
#[cfg(feature = "images")]
mod npy;
#[cfg(feature = "images")]
mod ros;
mod scenario;
mod size_line;
#[cfg(feature = "images")]
mod tiled;
mod world;

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub use changing::{ChangingScenario, Round, read_changing_scenario};
pub use legend::Legend;
pub use scenario::{Scenario, read_scenarios};
pub use world::World;

use super::{Grid, Point};
use crate::message::{Library, Message, Notes};
use crate::text::ReadError;
use crate::text::fence::unfenced;
use crate::text::lines::{numbered_lines, plain_text};
use crate::words::grouped;

/// What a file cannot say for itself.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    wall: Option<f64>,
    legend: Legend,
    layer: Option<String>,
    memory: Option<u64>,
}

impl ReadOptions {
    /// Take the file as it is.
    pub fn new() -> Self {
        Self::default()
    }

    /// In a matrix or a drawing, this number is a wall. Unless it is 0, a 0 is then a free cell of cost 1.
    pub fn wall(self, number: f64) -> Self {
        Self { wall: Some(number), ..self }
    }

    /// Says what characters and numbers stand for. It goes before any other rule.
    pub fn legend(self, legend: Legend) -> Self {
        Self { legend, ..self }
    }

    /// Reads this tile layer of a Tiled map, given by its name or its number from 1.
    pub fn layer(self, name: impl Into<String>) -> Self {
        Self { layer: Some(name.into()), ..self }
    }

    /// Refuses a map that would take about this many bytes or more to read and search.
    pub fn memory_limit(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Fails unless there is room for so many `cells`, beside the `bytes` that reading them holds.
    fn check_room(&self, cells: u64, bytes: u64) -> Result<(), ReadError> {
        // For the grid and its regions.
        const BYTES_OF_CELL: u64 = 3;
        let Some(limit) = self.memory.filter(|&limit| BYTES_OF_CELL * cells + bytes > limit) else { return Ok(()) };
        let (cells, limit) = (grouped(cells), grouped(limit / 1_000_000));
        Err(ReadError::whole(format_args!(
            "it has at least {cells} cells, which do not fit in the {limit} MB of memory that there is for it; crop it, or make its cells larger"
        )))
    }

    /// Fails if an option would be ignored.
    fn check_for(&self, format: Format) -> Result<(), ReadError> {
        let (name, takes_wall) = match format {
            Format::Image => ("an image", false),
            Format::MovingAi => ("a Moving AI map", false),
            Format::Ros => ("a ROS map", false),
            Format::Array => ("an array", true),
            Format::Raster => ("a raster", true),
            Format::Tiled => ("a Tiled map", true),
            Format::Rows => ("a matrix or a drawing", true),
        };
        let (option, formats) = if self.wall.is_some() && !takes_wall {
            ("wall", "matrices and drawings")
        } else if self.layer.is_some() && format != Format::Tiled {
            ("layer", "Tiled maps")
        } else if !self.legend.is_empty() && format == Format::Image {
            ("legend", "characters and numbers")
        } else {
            return Ok(());
        };
        Err(Message::about(option, format!("is for {formats}, but this is {name}")).refusal())
    }
}

/// A map, and what else its file says.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapFile {
    /// The map, with eight directions and no corner cutting, unless the file says that its cells are hexagons.
    pub grid: Grid,
    /// The cell marked as the start, such as by `S`.
    pub start: Option<Point>,
    /// The cells marked as goals, such as by `G`.
    pub goals: Vec<Point>,
    /// Where a ROS map or a raster lies in its world.
    pub world: Option<World>,
    /// The image that a ROS map names.
    pub image: Option<PathBuf>,
    /// What was assumed in reading it.
    pub notes: Vec<String>,
    /// The notes as data.
    #[doc(hidden)]
    pub remarks: Notes,
    /// Whether its format is meant for the rule that `grid` has.
    #[doc(hidden)]
    pub has_own_rule: bool,
}

impl MapFile {
    fn with_worded_notes(self) -> Self {
        Self { notes: self.remarks.worded(&Library), ..self }
    }
}

impl From<Grid> for MapFile {
    fn from(grid: Grid) -> Self {
        Self {
            grid,
            start: None,
            goals: Vec::new(),
            world: None,
            image: None,
            notes: Vec::new(),
            remarks: Notes::default(),
            has_own_rule: false,
        }
    }
}

/// Reads a drawing, a matrix of costs, a Moving AI or Tiled map, an ESRI ASCII raster, a NumPy array or an image. The
/// content tells which.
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
    read(bytes, None, options).map(MapFile::with_worded_notes)
}

/// [`read_map`] on a file. This may also be the YAML of a ROS map, which names its image.
pub fn load_map(path: impl AsRef<Path>, options: &ReadOptions) -> Result<MapFile, ReadError> {
    let bytes = std::fs::read(&path).map_err(ReadError::unreadable)?;
    read(&bytes, Some(path.as_ref()), options).map(MapFile::with_worded_notes)
}

/// Reads a ROS map from its YAML and its image, where those are not files.
#[cfg(feature = "images")]
pub fn read_ros_map(yaml: &[u8], image: &[u8], options: &ReadOptions) -> Result<MapFile, ReadError> {
    options.check_for(Format::Ros)?;
    ros::Description::read(&plain_text(yaml)?)?.map(image, options).map(MapFile::with_worded_notes)
}

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(feature = "images"), expect(dead_code))]
enum Format {
    Image,
    Array,
    MovingAi,
    Ros,
    Raster,
    Tiled,
    /// A drawing or a matrix.
    Rows,
}

impl Format {
    fn of_text(text: &str) -> Result<Self, ReadError> {
        let start = text.trim_start();
        let is_of_ros = |line: &str| line.contains("image:") || line.contains("resolution:");
        Ok(match start.split_whitespace().next().unwrap_or_default().to_lowercase().as_str() {
            "" => return Err(ReadError::whole("there is no map in it: it is empty")),
            "version" if changing::is_version_2(text) => {
                let refusal = Message::new("it is a scenario file that brings its own map, and not a map");
                return Err(refusal.suggest("scenario", "give it with {} alone").refusal());
            }
            "version" => {
                let refusal = Message::new("it is a scenario file, and not a map");
                return Err(refusal.suggest("scenario", "give the map, and this with {}").refusal());
            }
            "north:" => return Err(ReadError::whole("it is a GRASS raster; save it as ESRI ASCII, with r.out.gdal")),
            "type" | "height" | "width" => Self::MovingAi,
            word if esri::KEYS.contains(&word) => Self::Raster,
            word if word.starts_with("<?xml") || word.starts_with("<map") => Self::Tiled,
            _ if start.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"')) => Self::Tiled,
            _ if numbered_lines(text).take(100).any(|(_, line)| is_of_ros(line)) => Self::Ros,
            _ => Self::Rows,
        })
    }
}

fn read(bytes: &[u8], path: Option<&Path>, options: &ReadOptions) -> Result<MapFile, ReadError> {
    let options =
        &ReadOptions { memory: options.memory.map(|all| all.saturating_sub(bytes.len() as u64)), ..options.clone() };
    #[cfg(feature = "images")]
    if image::is_image(bytes) {
        return options.check_for(Format::Image).and_then(|()| image::read(bytes, options));
    } else if npy::is_npy(bytes) {
        return options.check_for(Format::Array).and_then(|()| npy::read(bytes, options));
    }
    let text = plain_text(bytes)?;
    let mut notes = Notes::default();
    let text = unfenced(&text, &mut notes);
    let format = Format::of_text(&text)?;
    options.check_for(format)?;
    let mut map = match format {
        Format::MovingAi => moving_ai::read(&text, options),
        Format::Raster => esri::read(&text, options),
        Format::Rows => {
            size_line::read_within(&without_comments(&text, &mut notes), |rows| read_rows(rows, path, options))
        }
        #[cfg(feature = "images")]
        Format::Tiled => tiled::read(&text, options),
        #[cfg(feature = "images")]
        Format::Ros => {
            let alone = || ReadError::whole("a ROS map names an image, and can be read only together with it");
            ros::Description::load(&text, path.ok_or_else(alone)?, options)
        }
        _ => Err(ReadError::whole("this format needs the feature images")),
    }?;
    map.remarks = notes.into_iter().chain(map.remarks).collect();
    Ok(map)
}

/// A `#` is also a wall, so only a line at the top that has a word after it is a comment.
fn without_comments<'a>(text: &'a str, notes: &mut Notes) -> Cow<'a, str> {
    let is_word = |word: &str| word.chars().all(char::is_alphabetic) && word.chars().collect::<HashSet<_>>().len() > 2;
    let is_comment =
        |line: &str| line.starts_with("# ") && !line.trim_end().ends_with('#') && line.split_whitespace().any(is_word);
    let Some((last, _)) = numbered_lines(text).take_while(|(_, line)| is_comment(line)).last() else {
        return text.into();
    };
    notes.push(format!("the map begins after line {last}; what is above is taken as a comment"));
    ("\n".repeat(last) + text.splitn(last + 1, '\n').nth(last).unwrap_or_default()).into()
}

fn read_rows(text: &str, path: Option<&Path>, options: &ReadOptions) -> Result<MapFile, ReadError> {
    if let Some(rows) = matrix::listed_drawing(text) {
        return drawing::read(&rows, options);
    }
    let extension = path.and_then(Path::extension).unwrap_or_default();
    let is_table = ["csv", "tsv"].iter().any(|table| extension.eq_ignore_ascii_case(table));
    // Some drawings are saved under such a name too.
    let is_drawn = !text.contains(|c: char| c.is_ascii_digit() || ",;\t".contains(c));
    if is_table && !is_drawn || matrix::is_matrix(text, options) {
        matrix::read(text, options)
    } else {
        drawing::read(text, options)
    }
}

/// A map of numbers that are at hand, with the meanings that they would have in a file. Its notes are in `remarks`.
#[doc(hidden)]
pub fn read_numbers(
    width: u32,
    height: u32,
    options: &ReadOptions,
    mut number: impl FnMut(Point) -> f64,
) -> Result<MapFile, ReadError> {
    Grid::check_size(width.into(), height.into()).map_err(ReadError::whole)?;
    let mut cells = cells::Cells::new(options);
    for y in 0..height {
        (0..width).try_for_each(|x| cells.push(legend::Symbol::Number(number(Point { x, y })), 0))?;
        cells.end_row(0)?;
    }
    cells.finish()
}
