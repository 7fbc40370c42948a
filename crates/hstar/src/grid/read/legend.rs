//! What the user says that a map's characters and numbers stand for.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::grid::Grid;
use crate::text::ReadError;
use crate::words::quoted;

/// What a file has for one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Symbol {
    Character(char),
    Number(f64),
    /// NaN, a raster's value for no data, or unknown space.
    NoData,
    /// A field with nothing in it.
    Empty,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    /// It is infinite for a wall.
    Cost(f64),
    Start,
    Goal,
}

impl Meaning {
    pub const WALL: Self = Self::Cost(f64::INFINITY);
    pub const FLOOR: Self = Self::Cost(1.0);
}

/// What the characters and numbers of a map stand for.
///
/// It is written as `KEY=MEANING`, with commas between. A key is one or more characters, a number, a range such as
/// `10..19` or `50..`, or one of `space`, `empty`, `nodata` and `other`. A meaning is `wall`, `floor`, `start`, `goal` or a
/// cost, which may be 0.
///
/// ```
/// use hstar::grid::{ReadOptions, read_map};
///
/// let map = read_map(b"P%.\n ~ ", &ReadOptions::new().legend("%=wall,P=start,.=goal,~=5".parse()?))?;
/// assert_eq!(map.grid.path(map.start.unwrap(), map.goals[0])?.map(|path| path.cost()), Some(8.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Legend {
    characters: HashMap<char, Meaning>,
    /// A key of several characters is also a word, for a matrix that has words in its fields.
    words: HashMap<String, Meaning>,
    /// By their bits.
    numbers: HashMap<u64, Meaning>,
    ranges: Vec<(RangeInclusive<f64>, Meaning)>,
    no_data: Option<Meaning>,
    empty: Option<Meaning>,
    other: Option<Meaning>,
}

impl Legend {
    /// Whether it gives this character a meaning.
    pub fn names(&self, character: char) -> bool {
        self.characters.contains_key(&character)
    }

    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn meaning(&self, symbol: Symbol) -> Option<Meaning> {
        match symbol {
            Symbol::Character(character) => self.characters.get(&character).copied(),
            Symbol::Number(number) => {
                let in_range = || self.ranges.iter().find(|(range, _)| range.contains(&number)).map(|found| found.1);
                let stated = self.numbers.get(&bits(number)).copied();
                // No open range and no `other` is meant to tear down a wall.
                if number == f64::INFINITY { stated.or(Some(Meaning::WALL)) } else { stated.or_else(in_range) }
            }
            Symbol::NoData => self.no_data,
            Symbol::Empty => self.empty,
        }
    }

    pub(super) fn word(&self, word: &str) -> Option<Meaning> {
        self.words.get(word).copied().or(self.other)
    }

    /// The meaning of every number that it does not name, and of every character that has none of its own.
    pub(super) fn other(&self) -> Option<Meaning> {
        self.other
    }

    fn of_numbers(&self) -> impl Iterator<Item = &Meaning> {
        self.numbers.values().chain(self.ranges.iter().map(|(_, meaning)| meaning))
    }

    pub(super) fn has_wall_number(&self) -> bool {
        self.of_numbers().any(|&meaning| meaning == Meaning::WALL)
    }

    pub(super) fn has(&self, wanted: Meaning) -> bool {
        self.characters.values().chain(self.of_numbers()).any(|&meaning| meaning == wanted)
    }

    /// Tells whether the key had another meaning.
    fn insert(&mut self, key: &str, meaning: Meaning) -> bool {
        let earlier = match key {
            "" | "space" => self.characters.insert(' ', meaning),
            "nodata" | "nan" | "NaN" | "unknown" => self.no_data.replace(meaning),
            "empty" => self.empty.replace(meaning),
            "other" => self.other.replace(meaning),
            _ => match (key.parse::<f64>(), range(key)) {
                (Ok(number), _) => self.numbers.insert(bits(number), meaning),
                (_, Some(range)) => {
                    self.ranges.push((range, meaning));
                    None
                }
                _ if key.chars().count() == 1 => key.chars().find_map(|only| self.characters.insert(only, meaning)),
                _ => {
                    key.chars().for_each(|character| _ = self.characters.entry(character).or_insert(meaning));
                    self.words.insert(key.to_owned(), meaning)
                }
            },
        };
        earlier.is_some_and(|earlier| earlier != meaning)
    }
}

/// 0 and -0 are one number.
fn bits(number: f64) -> u64 {
    (number + 0.0).to_bits()
}

fn range(key: &str) -> Option<RangeInclusive<f64>> {
    let (first, last) = key.split_once("..").filter(|_| key != "..")?;
    let bound = |text: &str, open: f64| if text.is_empty() { Some(open) } else { text.parse().ok() };
    Some(bound(first, f64::NEG_INFINITY)?..=bound(last, f64::INFINITY)?)
}

fn meaning(text: &str) -> Option<Meaning> {
    match text.to_lowercase().as_str() {
        "wall" | "inf" => Some(Meaning::WALL),
        "floor" | "free" => Some(Meaning::FLOOR),
        "start" => Some(Meaning::Start),
        "goal" | "end" => Some(Meaning::Goal),
        cost => {
            cost.parse().ok().filter(|cost| *cost == 0.0 || Grid::COSTS.contains(cost)).map(f64::abs).map(Meaning::Cost)
        }
    }
}

impl FromStr for Legend {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        const MOST_RANGES: usize = 256;
        let mut legend = Self::default();
        let mut rest = text;
        while !rest.trim().is_empty() {
            // A key may itself be a comma or an equals sign.
            let equals =
                rest.match_indices('=').map(|(at, _)| at).find(|&at| at > 0 && !rest[at + 1..].starts_with('='));
            let Some(equals) = equals.filter(|&at| !rest[..at].trim().trim_matches(',').contains(',')) else {
                let entry = quoted(rest.split(',').next().unwrap_or(rest));
                return Err(ReadError::whole(format_args!("{entry} is not of the form KEY=MEANING, as in %=wall,~=5")));
            };
            let key = rest[..equals].trim();
            let (value, after) = rest[equals + 1..].split_once(',').unwrap_or((&rest[equals + 1..], ""));
            let Some(meaning) = meaning(value.trim()) else {
                let cause =
                    format!("{} is none of wall, floor, start, goal and a cost of 0 or more", quoted(value.trim()));
                return Err(ReadError::whole(cause));
            };
            if legend.insert(key, meaning) {
                return Err(ReadError::whole(format_args!("{} has two meanings", quoted(key))));
            } else if legend.ranges.len() > MOST_RANGES {
                return Err(ReadError::whole(format_args!("a legend may have at most {MOST_RANGES} ranges")));
            }
            rest = after;
        }
        Ok(legend)
    }
}
