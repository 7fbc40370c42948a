//! The maps of the Moving AI benchmarks.

use super::cells::Cells;
use super::legend::Meaning;
use super::{MapFile, ReadOptions, drawing};
use crate::grid::{Grid, Point};
use crate::message::Message;
use crate::text::ReadError;
use crate::text::lines::numbered_lines;
use crate::words::quoted;

const FREE: &[u8] = b".GS";
const WALLS: &[u8] = b"@OTW";

pub fn read(text: &str, options: &ReadOptions) -> Result<MapFile, ReadError> {
    read_lines(numbered_lines(text).map(|(number, line)| (number, line.trim())), options)
}

/// The lines are numbered and trimmed.
pub fn read_lines<'a>(
    mut lines: impl Iterator<Item = (usize, &'a str)>,
    options: &ReadOptions,
) -> Result<MapFile, ReadError> {
    let mut width = None;
    let mut height = None;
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
    let stated = |cell: u8| options.legend.meaning(drawing::symbol(cell.into())).filter(|_| cell.is_ascii());
    let is_known = |cell: u8| FREE.contains(&cell) || WALLS.contains(&cell) || stated(cell).is_some();
    for (number, row) in lines {
        let cause = match row.bytes().position(|cell| !is_known(cell)) {
            _ if rows.len() as u64 == height => {
                format!("the header says that the height is {height}, but here is another row")
            }
            Some(at) => {
                let found =
                    format!("character {} is {}", at + 1, quoted(&String::from_iter(row[at..].chars().take(1))));
                let refusal =
                    Message::new(format!("{found}; this format has . G S for free cells and @ O T W for walls"));
                return Err(refusal.at(number).suggest("legend", "{} gives others a meaning").refusal());
            }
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
    if options.legend.is_empty() {
        let is_wall = |cell: Point| !FREE.contains(&rows[cell.y as usize][cell.x as usize]);
        return Grid::from_walls(width as u32, height as u32, is_wall)
            .map(MapFile::from)
            .map(with_own_rule)
            .map_err(ReadError::whole);
    }
    let mut cells = Cells::new(options);
    for row in rows {
        let usual = |cell: &u8| if FREE.contains(cell) { Meaning::FLOOR } else { Meaning::WALL };
        row.iter().try_for_each(|cell| cells.push_meaning(stated(*cell).unwrap_or(usual(cell)), 0))?;
        cells.end_row(0)?;
    }
    cells.finish().map(with_own_rule)
}

fn with_own_rule(map: MapFile) -> MapFile {
    MapFile { has_own_rule: true, ..map }
}
