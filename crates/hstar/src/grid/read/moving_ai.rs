//! The maps and scenarios of the Moving AI benchmarks.

use crate::grid::{Grid, Point};
use crate::text::table::{numbered_lines, plain_text, rows};
use crate::text::{ReadError, quoted};

const FREE: &[u8] = b".GS";
const WALLS: &[u8] = b"@OTW";

pub fn read_map(text: &str) -> Result<Grid, ReadError> {
    let (mut lines, mut width, mut height) =
        (numbered_lines(text).map(|(number, line)| (number, line.trim())), None, None);
    let map_line = loop {
        let (number, line) =
            lines.next().ok_or_else(|| ReadError::whole("the header has no line \"map\"; is the file cut short?"))?;
        match (
            Vec::from_iter(line.to_lowercase().split_whitespace()).as_slice(),
            line.split_whitespace().nth(1).and_then(|size| size.parse::<u64>().ok()),
        ) {
            (["map"], _) => break number,
            (["type", _], _) => {}
            (["width", _], Some(size)) => width = Some(size),
            (["height", _], Some(size)) => height = Some(size),
            _ => {
                return Err(ReadError::at(
                    number,
                    format_args!("{} is none of \"type octile\", \"height H\", \"width W\" and \"map\"", quoted(line)),
                ));
            }
        }
    };
    let (width, height) = width
        .zip(height)
        .ok_or_else(|| ReadError::at(map_line, "the header must give the height and the width before this"))?;
    Grid::check_size(width, height).map_err(ReadError::whole)?;
    let mut rows = Vec::new();
    for (number, row) in lines {
        let cause = match row.bytes().position(|cell| !FREE.contains(&cell) && !WALLS.contains(&cell)) {
            _ if rows.len() as u64 == height => {
                format!("the header says that the height is {height}, but here is another row")
            }
            Some(at) => format!(
                "character {} is {}; this format has . G S for free cells and @ O T W for walls",
                at + 1,
                quoted(&String::from_iter(row[at..].chars().take(1)))
            ),
            None if row.len() as u64 != width => {
                format!("the header says that the width is {width}, but this row has {} cells", row.len())
            }
            None => {
                rows.push(row.as_bytes());
                continue;
            }
        };
        return Err(ReadError::at(number, cause));
    }
    if (rows.len() as u64) < height {
        return Err(ReadError::whole(format_args!(
            "the header says that the height is {height}, but there are {} rows; is the file cut short?",
            rows.len()
        )));
    }
    Grid::from_walls(width as u32, height as u32, |cell| !FREE.contains(&rows[cell.y as usize][cell.x as usize]))
        .map_err(ReadError::whole)
}

/// A query of a scenario file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scenario {
    /// Its line, counted from 1.
    pub line: usize,
    /// Where the path begins.
    pub start: Point,
    /// Where it ends.
    pub goal: Point,
    /// The least cost with eight directions and no corner cutting, as the file has it.
    pub expected: Option<f64>,
}

/// Reads a Moving AI `.scen` file for `grid`, or a table with the start's x and y and the goal's in each row. A bad line
/// is an error of its own.
pub fn read_scenarios(bytes: &[u8], grid: &Grid) -> Result<Vec<Result<Scenario, ReadError>>, ReadError> {
    let text = plain_text(bytes)?;
    let is_version = |line: &str| line.trim_start().to_lowercase().starts_with("version");
    let lines = numbered_lines(&text).filter(|(_, line)| !is_version(line) && !line.trim_start().starts_with('#'));
    if is_version(text.trim_start().lines().next().unwrap_or_default())
        || lines.clone().take(1).any(|(_, line)| line.split_whitespace().count() >= 9)
    {
        return Ok(lines.map(|(number, line)| scenario(number, line, grid)).collect());
    }
    let mut rows = rows(&text)
        .filter(|row| row.fields().any(|field| !field.is_empty()) && !row.field(0).starts_with('#'))
        .peekable();
    rows.next_if(|header| header.len() >= 4 && (0..header.len()).all(|column| header.number(column).is_none()));
    let short = |line: usize, fields: &[&str]| match fields
        .iter()
        .map(|field| field.parse().ok())
        .collect::<Option<Vec<u32>>>()
        .as_deref()
    {
        Some(&[x, y, goal_x, goal_y]) => {
            Ok(Scenario { line, start: Point { x, y }, goal: Point::new(goal_x, goal_y), expected: None })
        }
        _ => Err(ReadError::at(
            line,
            format_args!(
                "{} is not four whole numbers: the start's x and y, and the goal's",
                quoted(&fields.join(","))
            ),
        )),
    };
    Ok(rows.map(|row| short(row.line, &Vec::from_iter(row.fields().filter(|field| !field.is_empty())))).collect())
}

fn scenario(line: usize, text: &str, grid: &Grid) -> Result<Scenario, ReadError> {
    // The map's path may have spaces in it, so the fields are counted from the end.
    let fields = Vec::from_iter(text.split_whitespace());
    let read = || {
        let (_, [whole @ .., expected]) = fields.split_last_chunk::<7>().filter(|(before, _)| before.len() >= 2)?;
        let whole: [u32; 6] =
            whole.iter().map(|field| field.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()?;
        Some((whole, expected.replace(',', ".").parse().ok()?))
    };
    let form = "a bucket, a map, its width and height, the start's x and y, the goal's, and a length";
    let ([width, height, x, y, goal_x, goal_y], expected) =
        read().ok_or_else(|| ReadError::at(line, format_args!("{} is not {form}", quoted(text))))?;
    if (width, height) != (grid.width(), grid.height()) {
        let cause = format!(
            "this query is for a map of {width}x{height} cells, but the map has {}x{}",
            grid.width(),
            grid.height()
        );
        return Err(ReadError::at(line, cause));
    }
    Ok(Scenario { line, start: Point { x, y }, goal: Point::new(goal_x, goal_y), expected: Some(expected) })
}
