//! A ROS occupancy map: some YAML that names an image and says what its greys mean.

use std::collections::HashMap;
use std::path::Path;

use yaml_rust2::parser::{Event, Parser};

use super::{MapFile, World, image};
use crate::text::ReadError;
use crate::words::quoted;

/// For each key of the top level, its line and its scalars.
struct Settings(HashMap<String, (usize, Vec<String>)>);

impl Settings {
    fn read(text: &str) -> Result<Self, ReadError> {
        let (mut parser, mut settings, mut depth, mut key) = (Parser::new_from_str(text), HashMap::new(), 0, None);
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

pub fn read(text: &str, path: &Path) -> Result<MapFile, ReadError> {
    let settings = Settings::read(text)?;
    let one = |values: &[String]| values.first().filter(|value| values.len() == 1 && !value.is_empty()).cloned();
    let name = settings.get("image", "the name of an image", None, one)?;
    let resolution = settings.get("resolution", "the metres of a cell, above 0", None, |values| {
        numbers(values).map(|[size]| size).filter(|&size| size > 0.0)
    })?;
    let origin = settings.get("origin", "[x, y, yaw]", None, numbers)?;
    let share = |values: &[String]| numbers(values).map(|[share]| share).filter(|share| (0.0..=1.0).contains(share));
    let [free, occupied] =
        ["free_thresh", "occupied_thresh"].map(|key| settings.get(key, "a number from 0 to 1", None, share));
    let (free, occupied) = (free?, occupied?);
    let choice = |names: &'static [&str]| {
        move |values: &[String]| {
            names.iter().position(|name| Some(*name) == one(values).map(|value| value.to_lowercase()).as_deref())
        }
    };
    let is_negated = settings.get("negate", "0 or 1", Some(0), choice(&["0", "1", "false", "true"]))? % 2 == 1;
    let is_raw = settings.get("mode", "trinary, scale or raw", Some(0), choice(&["trinary", "scale", "raw"]))? == 2;

    let in_image =
        |cause: &dyn std::fmt::Display| ReadError::whole(format_args!("its image {}: {cause}", quoted(&name)));
    // A map that was moved often names its image by the old folder.
    let [named, beside] =
        [&name, name.rsplit(['/', '\\']).next().unwrap_or_default()].map(|name| path.with_file_name(name));
    let file = if !named.exists() && beside.exists() { beside } else { named };
    let bytes = std::fs::read(&file).map_err(|error| in_image(&error))?;
    let map = image::read(&bytes, |lightness| {
        let occupancy = if is_raw {
            lightness * 2.55
        } else if is_negated {
            lightness
        } else {
            1.0 - lightness
        };
        occupancy > occupied || occupancy >= free
    });
    let map = map.map_err(|error| in_image(&error))?;
    Ok(MapFile {
        world: Some(World { resolution, origin, size: [map.grid.width(), map.grid.height()] }),
        image: Some(file),
        ..map
    })
}
