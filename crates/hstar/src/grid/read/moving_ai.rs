//! The maps of the Moving AI benchmarks.

use crate::grid::Grid;
use crate::text::ReadError;
use crate::text::lines::numbered_lines;
use crate::words::quoted;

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
