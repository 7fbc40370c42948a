//! A ROS occupancy map: some YAML that names an image and says what its greys mean.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use ::image::GenericImageView;
use yaml_rust2::parser::{Event, Parser};

use super::legend::{Meaning, Symbol};
use super::{MapFile, ReadOptions, World, image};
use crate::grid::{Grid, Point};
use crate::message::{Message, Notes};
use crate::text::ReadError;
use crate::words::quoted;

/// For each key of the top level, its line and its scalars.
struct Settings(HashMap<String, (usize, Vec<String>)>);

impl Settings {
    fn read(text: &str) -> Result<Self, ReadError> {
        let mut parser = Parser::new_from_str(text);
        let mut settings = HashMap::new();
        let mut depth = 0;
        let mut key = None;
        loop {
            let (event, place) = parser.next_token().map_err(|error| {
                ReadError::at(error.marker().line(), format_args!("the YAML is broken: {}", error.info()))
            })?;
            match (event, &key) {
                (Event::StreamEnd, _) => return Ok(Self(settings)),
                (Event::MappingStart(..) | Event::SequenceStart(..), _) => depth += 1,
                (Event::MappingEnd | Event::SequenceEnd, _) => depth -= 1,
                (Event::Scalar(name, ..), None) => {
                    settings.insert(name.clone(), (place.line(), Vec::new()));
                    key = Some(name);
                    continue;
                }
                (Event::Scalar(value, ..), Some(key)) => {
                    settings.get_mut(key).into_iter().for_each(|setting| setting.1.push(value.clone()))
                }
                _ => {}
            }
            key = key.filter(|_| depth > 1);
        }
    }

    /// `form` says what the key needs, and `read` gives `None` for anything else.
    fn get<T>(
        &self,
        key: &str,
        form: &str,
        default: Option<T>,
        read: impl Fn(&[String]) -> Option<T>,
    ) -> Result<T, ReadError> {
        match self.0.get(key) {
            Some((line, values)) => read(values).ok_or_else(|| {
                ReadError::at(*line, format_args!("{key} must be {form}, but it is {}", quoted(&values.join(", "))))
            }),
            None => default.ok_or_else(|| ReadError::whole(format_args!("a ROS map needs the key {key}, with {form}"))),
        }
    }
}

fn numbers<const N: usize>(values: &[String]) -> Option<[f64; N]> {
    values
        .iter()
        .map(|value| value.parse().ok().filter(|number: &f64| number.is_finite()))
        .collect::<Option<Vec<_>>>()?
        .try_into()
        .ok()
}

/// What the YAML says.
pub struct Description {
    image: String,
    resolution: f64,
    origin: [f64; 3],
    free: f64,
    occupied: f64,
    is_negated: bool,
    mode: Mode,
    notes: Notes,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

/// From 0 for free to 100 for occupied, or this.
const UNKNOWN: usize = 101;

impl Description {
    pub fn read(text: &str) -> Result<Self, ReadError> {
        let settings = Settings::read(text)?;
        let one = |values: &[String]| values.first().filter(|value| values.len() == 1 && !value.is_empty()).cloned();
        let choice = |names: &'static [&str]| {
            move |values: &[String]| {
                names.iter().position(|name| one(values).is_some_and(|own| own.eq_ignore_ascii_case(name)))
            }
        };
        let share =
            |values: &[String]| numbers(values).map(|[share]| share).filter(|share| (0.0..=1.0).contains(share));
        let side = |values: &[String]| numbers(values).map(|[side]| side).filter(|&side| side > 0.0);
        // Map savers have written a yaw that is no number.
        let is_nan = |value: &String| value.trim_start_matches(['-', '.']).eq_ignore_ascii_case("nan");
        let pose = |values: &[String]| match values {
            [position @ .., yaw] if is_nan(yaw) => numbers(position).map(|[x, y]| ([x, y, 0.0], true)),
            _ => numbers(values).map(|origin| (origin, false)),
        };
        let image = settings.get("image", "the name of an image", None, one)?;
        let resolution = settings.get("resolution", "the metres of a cell, above 0", None, side)?;
        let (origin, lacks_yaw) = settings.get("origin", "[x, y, yaw]", None, pose)?;
        let mode = settings.get("mode", "trinary, scale or raw", Some(0), choice(&["trinary", "scale", "raw"]))?;
        Ok(Self {
            image,
            resolution,
            origin,
            free: settings.get("free_thresh", "a number from 0 to 1", None, share)?,
            occupied: settings.get("occupied_thresh", "a number from 0 to 1", None, share)?,
            is_negated: settings.get("negate", "0 or 1", Some(0), choice(&["0", "1", "false", "true"]))? % 2 == 1,
            mode: [Mode::Trinary, Mode::Scale, Mode::Raw][mode],
            notes: Notes::from_iter(lacks_yaw.then(|| "the origin's yaw is nan, and is taken as 0".to_owned())),
        })
    }

    /// Reads the image that lies beside the YAML at `path`.
    pub fn load(yaml: &str, path: &Path, options: &ReadOptions) -> Result<MapFile, ReadError> {
        let description = Self::read(yaml)?;
        let file = description.image_file(path);
        let bytes = std::fs::read(&file).map_err(|error| description.in_image(&error))?;
        Ok(MapFile { image: Some(file), ..description.map(&bytes, options)? })
    }

    /// A map that was moved often names its image by the old folder.
    fn image_file(&self, path: &Path) -> PathBuf {
        let named = path.with_file_name(&self.image);
        let beside = path.with_file_name(self.image.rsplit(['/', '\\']).next().unwrap_or_default());
        if !named.exists() && beside.exists() { beside } else { named }
    }

    fn in_image(&self, cause: &dyn std::fmt::Display) -> ReadError {
        ReadError::whole(format_args!("its image {}: {cause}", quoted(&self.image)))
    }

    /// As Nav2's map server has it.
    fn occupancy(&self, pixel: [u8; 4]) -> usize {
        let lightness = image::lightness(pixel);
        let share = if self.is_negated { lightness } else { 1.0 - lightness };
        match self.mode {
            Mode::Raw => ((255.0 * lightness).round() as usize).min(UNKNOWN),
            _ if pixel[3] < u8::MAX => UNKNOWN,
            _ if share <= self.free => 0,
            _ if share >= self.occupied => 100,
            Mode::Trinary => UNKNOWN,
            Mode::Scale => (100.0 * (share - self.free) / (self.occupied - self.free)).round() as usize,
        }
    }

    pub fn map(mut self, image: &[u8], options: &ReadOptions) -> Result<MapFile, ReadError> {
        let legend = &options.legend;
        let image = image::decode(image, options).map_err(|error| self.in_image(&error))?;
        let stated = |occupancy: usize| match occupancy {
            UNKNOWN => legend.meaning(Symbol::NoData),
            _ => legend.meaning(Symbol::Number(occupancy as f64)).or(legend.other()),
        };
        let cost = |occupancy: usize| match stated(occupancy) {
            Some(Meaning::Cost(cost)) => Ok(cost),
            Some(Meaning::Start | Meaning::Goal) => {
                Err(Message::about("legend", "gives a ROS map only walls and costs").refusal())
            }
            None => Ok(if occupancy < 100 { 1.0 } else { f64::INFINITY }),
        };
        let costs: Vec<f64> = (0..=UNKNOWN).map(cost).collect::<Result<_, _>>()?;
        let mut has_free_unknown = false;
        let mut is_seen = [false; UNKNOWN + 1];
        let mut cost_of = |cell: Point| {
            let pixel = image.get_pixel(cell.x, cell.y).0;
            let occupancy = self.occupancy(pixel);
            has_free_unknown |= pixel == image::UNKNOWN && occupancy == 0;
            is_seen[occupancy] = true;
            costs[occupancy]
        };
        let (width, height) = image.dimensions();
        // Walls alone take an eighth of the memory.
        let grid = if costs.iter().all(|&cost| cost == 1.0 || cost.is_infinite()) {
            Grid::from_walls(width, height, |cell| cost_of(cell).is_infinite())
        } else {
            Grid::from_costs_with_zeros(width, height, cost_of)
        };
        self.notes.extend(has_free_unknown.then(|| image::UNKNOWN_IS_FREE.to_owned()));
        if (1..100).any(|occupancy| is_seen[occupancy] && stated(occupancy).is_none()) {
            let note = Message::new("cells that are from 1 to 99 percent occupied are free, and cost 1");
            self.notes.push(note.suggest_values(
                "legend",
                ["1..64=3,65..99=wall"],
                "for other meanings, use the likes of {}",
            ));
        }
        let world = World {
            resolution: self.resolution,
            origin: self.origin,
            size: [width, height],
            is_in_metres: true,
            is_raster: false,
        };
        Ok(MapFile { world: Some(world), remarks: self.notes, ..grid.map_err(ReadError::whole)?.into() })
    }
}
