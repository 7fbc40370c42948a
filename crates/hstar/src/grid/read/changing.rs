//! Scenarios of version 2, from the Grid-based Path Planning Competition: queries between patches, on a map that starts free.

use std::sync::Arc;

use super::{ReadOptions, Scenario, moving_ai};
use crate::grid::{Error, Grid, Point};
use crate::text::ReadError;
use crate::text::lines::{numbered_lines, plain_text};
use crate::words::{counted, quoted};

/// A map that changes, and the queries on it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ChangingScenario {
    /// The map before the first round: open ground.
    pub grid: Grid,
    /// In order.
    pub rounds: Vec<Round>,
}

/// Some patches, and then some queries.
#[derive(Clone, Debug, Default)]
pub struct Round {
    /// Each with its top left cell.
    patches: Vec<(Point, Arc<Patch>)>,
    /// A bad line is an error of its own. An expected cost of -1 says that there is no path.
    pub queries: Vec<Result<Scenario, ReadError>>,
}

#[derive(Debug)]
struct Patch {
    width: u32,
    height: u32,
    is_wall: Vec<bool>,
}

impl Round {
    /// Lays its patches on the scenario's map.
    pub fn apply(&self, grid: &mut Grid) -> Result<(), Error> {
        let mut costs = Vec::new();
        self.patches.iter().try_for_each(|(top_left, patch)| {
            costs.clear();
            costs.extend(patch.is_wall.iter().map(|&is_wall| if is_wall { f64::INFINITY } else { 1.0 }));
            grid.patch(*top_left, patch.width, &costs)
        })
    }
}

/// Those that are neither blank nor comments, with their numbers.
fn lines_of(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    numbered_lines(text).map(|(number, line)| (number, line.trim())).filter(|(_, line)| !line.starts_with('#'))
}

/// The first word in lower case, and the rest.
fn parted(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_lowercase(), rest.trim())
}

pub(super) fn is_version_2(text: &str) -> bool {
    let mut lines = lines_of(text).map(|(_, line)| parted(line));
    lines.next().is_some_and(|(word, rest)| word == "version" && rest.parse() == Ok(2.0))
        && lines.next().is_none_or(|(word, _)| word.parse::<u64>().is_err())
}

/// Reads a `.scen` file of version 2. `open` is asked for the content of the file of patches that it names.
pub fn read_changing_scenario<E: std::fmt::Display>(
    bytes: &[u8],
    open: impl FnOnce(&str) -> Result<Vec<u8>, E>,
) -> Result<ChangingScenario, ReadError> {
    let text = plain_text(bytes)?;
    if !is_version_2(&text) {
        return Err(ReadError::whole("it does not begin with \"version 2\", so its queries need a map"));
    }
    let mut lines = lines_of(&text).skip(1);
    let Header { grid, costs, patch_file: (patch_line, name) } = header(&mut lines)?;
    let in_patches = |cause: &dyn std::fmt::Display| ReadError::at(patch_line, format_args!("{name}: {cause}"));
    let patches = patches(&open(name).map_err(|error| in_patches(&error))?).map_err(|error| in_patches(&error))?;
    let mut rounds = vec![Round::default()];
    for (number, line) in lines {
        let (word, rest) = parted(line);
        let fields = Vec::from_iter(rest.split_whitespace());
        if word == "p" && rounds.last().is_some_and(|round| !round.queries.is_empty()) {
            rounds.push(Round::default());
        }
        let round = rounds.last_mut().expect("there is a first");
        let is_not = |form: String| ReadError::at(number, format_args!("{} is not {form}", quoted(line)));
        match word.as_str() {
            "p" => {
                let [_, id, x, y] =
                    wholes(&fields).ok_or_else(|| is_not("P, a bucket, a patch, and its x and y".into()))?;
                let top_left = Point { x, y };
                let patch = placed(&patches, id, top_left, &grid).map_err(|cause| ReadError::at(number, cause))?;
                round.patches.push((top_left, patch));
            }
            "q" => round.queries.push(query(number, &fields, &costs).ok_or_else(|| {
                let lengths = counted(costs.len() as u64, "length");
                is_not(format!("Q, a bucket, the start's x and y, the goal's, and {lengths}"))
            })),
            _ => return Err(is_not("a command: those begin with P or Q".into())),
        }
    }
    rounds.pop_if(|round| round.queries.is_empty());
    Ok(ChangingScenario { grid, rounds })
}

struct Header<'a> {
    grid: Grid,
    /// The names of the lengths that a query has.
    costs: Vec<String>,
    /// With its line.
    patch_file: (usize, &'a str),
}

fn header<'a>(lines: &mut impl Iterator<Item = (usize, &'a str)>) -> Result<Header<'a>, ReadError> {
    let mut width = None;
    let mut height = None;
    let mut costs = None;
    let mut patch_file = None;
    for (number, line) in lines {
        let (word, rest) = parted(line);
        let (count, names) = parted(rest);
        let names = Vec::from_iter(names.split_whitespace().map(str::to_lowercase));
        match (word.as_str(), count.parse::<u64>()) {
            ("width", Ok(size)) if names.is_empty() => width = Some(size),
            ("height", Ok(size)) if names.is_empty() => height = Some(size),
            ("cost", Ok(count)) if count == names.len() as u64 => costs = Some(names),
            ("patch", _) if !rest.is_empty() => patch_file = Some((number, rest)),
            ("commands", _) if rest.is_empty() => {
                let lacks = |what: &str| ReadError::at(number, format_args!("the header must give {what} before this"));
                let (width, height) = width.zip(height).ok_or_else(|| lacks("the height and the width"))?;
                Grid::check_size(width, height).map_err(|error| ReadError::at(number, error))?;
                return Ok(Header {
                    costs: costs.ok_or_else(|| lacks("\"cost 1 octile\""))?,
                    patch_file: patch_file.ok_or_else(|| lacks("\"patch FILE\""))?,
                    grid: Grid::new(width as u32, height as u32).map_err(ReadError::whole)?,
                });
            }
            _ => {
                let forms = r#""height H", "width W", "cost 1 octile", "patch FILE" and "commands""#;
                return Err(ReadError::at(number, format_args!("{} is none of {forms}", quoted(line))));
            }
        }
    }
    Err(ReadError::whole("the header has no line \"commands\"; is the file cut short?"))
}

fn wholes<const N: usize>(fields: &[&str]) -> Option<[u32; N]> {
    fields.iter().map(|field| field.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn placed(patches: &[Arc<Patch>], id: u32, top_left: Point, grid: &Grid) -> Result<Arc<Patch>, String> {
    let patch = patches.get(id as usize);
    let patch = patch.ok_or_else(|| format!("there is no patch {id}: the file has {}, from 0", patches.len()))?;
    let cells = patch.width as usize * patch.height as usize;
    grid.area_of_patch(top_left, patch.width, cells).map_err(|error| error.to_string())?;
    Ok(Arc::clone(patch))
}

fn query(line: usize, fields: &[&str], costs: &[String]) -> Option<Scenario> {
    let (places, lengths) = fields.split_at_checked(5).filter(|(_, lengths)| lengths.len() == costs.len())?;
    let [_, x, y, goal_x, goal_y] = wholes(places)?;
    let number = |text: &&str| text.replace(',', ".").parse().ok().filter(|length: &f64| length.is_finite());
    let lengths = lengths.iter().map(number).collect::<Option<Vec<f64>>>()?;
    let expected = costs.iter().position(|name| name == "octile").map(|at| lengths[at]);
    Some(Scenario { line, start: Point { x, y }, goal: Point::new(goal_x, goal_y), expected })
}

/// After two lines of header, each is "patch N" and then a map of Moving AI.
fn patches(bytes: &[u8]) -> Result<Vec<Arc<Patch>>, ReadError> {
    let text = plain_text(bytes)?;
    let mut lines = lines_of(&text).peekable();
    let mut value_of = |key: &str, form: &str| match lines.next().map(|(number, line)| (number, parted(line))) {
        Some((number, (word, rest))) if word == key => Ok((number, rest)),
        Some((number, _)) => Err(ReadError::at(number, format_args!("this should be \"{form}\""))),
        None => Err(ReadError::whole(format_args!("it ends before \"{form}\"; is the file cut short?"))),
    };
    value_of("type", "type patch")?;
    let (count_line, count) = value_of("patches", "patches COUNT")?;
    let begins_patch =
        |line: &str| line.as_bytes().first_chunk::<5>().is_some_and(|word| word.eq_ignore_ascii_case(b"patch"));
    let mut patches = Vec::new();
    while let Some((number, line)) = lines.next() {
        let id = patches.len();
        if !begins_patch(line) || parted(line).1.parse() != Ok(id) {
            return Err(ReadError::at(number, format_args!("this should be \"patch {id}\"")));
        }
        let own = std::iter::from_fn(|| lines.next_if(|(_, line)| !begins_patch(line)));
        let in_patch = |error: ReadError| ReadError::at(error.line().unwrap_or(number), error.cause());
        let grid = moving_ai::read_lines(own, &ReadOptions::new()).map_err(in_patch)?.grid;
        let is_wall = grid.slots.cells().map(|cell| !grid.is_free(cell)).collect();
        patches.push(Arc::new(Patch { width: grid.width(), height: grid.height(), is_wall }));
    }
    if count.parse() != Ok(patches.len()) {
        let cause = format!("it says that there are {} patches, but there are {}", quoted(count), patches.len());
        return Err(ReadError::at(count_line, cause));
    }
    Ok(patches)
}
