//! Lists of queries.

use crate::grid::{Grid, Point};
use crate::text::ReadError;
use crate::text::lines::{numbered_lines, plain_text};
use crate::text::rows::Row;
use crate::text::table::{Table, table};
use crate::words::quoted;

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
    /// The least cost as the file has it: as a rule, with eight directions and no corner cutting.
    pub expected: Option<f64>,
}

/// Reads a Moving AI `.scen` file for `grid`, or a table with the start's x and y and the goal's in each row. A bad line
/// is an error of its own.
pub fn read_scenarios(bytes: &[u8], grid: &Grid) -> Result<Vec<Result<Scenario, ReadError>>, ReadError> {
    let text = plain_text(bytes)?;
    if super::changing::is_version_2(&text) {
        return Err(ReadError::whole("it is a scenario of version 2, which brings its own map; give no other"));
    }
    let is_version = |line: &str| line.trim_start().to_lowercase().starts_with("version");
    let lines = numbered_lines(&text).filter(|(_, line)| !is_version(line) && !line.trim_start().starts_with('#'));
    if is_version(text.trim_start().lines().next().unwrap_or_default())
        || lines.clone().take(1).any(|(_, line)| line.split_whitespace().count() >= 9)
    {
        return Ok(lines.map(|(number, line)| scenario(number, line, grid)).collect());
    }
    let Table { header, rows, .. } = table(&text, |row| {
        row.len() >= 4 && row.is_all_words() && row.fields().skip(1).take(3).all(|field| !field.is_empty())
    })?;
    let columns = header.as_ref().map_or(Ok([0, 1, 2, 3]), point_columns)?;
    let short = |row: Row| {
        let whole = |column: usize| {
            row.number(column).filter(|&number| f64::from(number as u32) == number).map(|number| number as u32)
        };
        match columns.map(whole) {
            [Some(x), Some(y), Some(goal_x), Some(goal_y)] if header.is_some() || row.field(4).is_empty() => {
                Ok(Scenario { line: row.line, start: Point { x, y }, goal: Point::new(goal_x, goal_y), expected: None })
            }
            _ => {
                let text = quoted(&Vec::from_iter(row.fields()).join(","));
                Err(ReadError::at(
                    row.line,
                    format_args!("{text} is not four whole numbers: the start's x and y, and the goal's"),
                ))
            }
        }
    };
    Ok(rows.map(short).collect())
}

/// The columns of the start's x and y and the goal's, as far as names such as `start_x`, `gy` or `row2` tell.
fn point_columns(header: &Row) -> Result<[usize; 4], ReadError> {
    let names = Vec::from_iter(header.fields().map(str::to_lowercase));
    let pair = |axes: &[&str]| {
        let affix = |name: &str| {
            let name = name.replace([' ', '_', '-', '.'], "");
            let bare = name.trim_end_matches(|c: char| c.is_ascii_digit());
            let rest = axes.iter().find_map(|axis| bare.strip_suffix(axis).or(bare.strip_prefix(axis)))?;
            let ends = [
                "",
                "s",
                "start",
                "from",
                "source",
                "src",
                "origin",
                "g",
                "goal",
                "t",
                "to",
                "target",
                "e",
                "end",
                "dst",
                "dest",
                "destination",
            ];
            Some((ends.iter().position(|&end| end == rest)?, name))
        };
        let mut found = Vec::from_iter(names.iter().zip(0..).filter_map(|(name, column)| Some((affix(name)?, column))));
        found.sort();
        <[_; 2]>::try_from(found).ok().map(|found| found.map(|(_, column)| column))
    };
    let first = usize::from(header.field(0).is_empty());
    match (pair(&["x", "column", "col", "c"]), pair(&["y", "row", "r"])) {
        (Some(x), Some(y)) => Ok([x[0], y[0], x[1], y[1]]),
        _ if names.iter().filter(|name| !name.is_empty()).count() == 4 => Ok([0, 1, 2, 3].map(|column| first + column)),
        _ => Err(ReadError::at(header.line, "name the columns of the points start_x, start_y, goal_x and goal_y")),
    }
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
