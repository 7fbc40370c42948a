use super::PartialGoal;
use crate::tiles::{Error, Size};
use crate::words::{counted, quoted};

/// A digit is a cell only where every tile has one digit.
const MOST_CELLS_UNSPACED: usize = 10;

/// `None` unless `text` has a `?` and no words. A flat list that is not square needs `size`.
pub fn read_partial_goal(text: &str, size: Option<Size>) -> Option<Result<PartialGoal, Error>> {
    let lines = text.split(['\n', '\r']).map(|line| line.split_once('#').map_or(line, |(before, _)| before));
    let text = Vec::from_iter(lines).join("\n");
    (text.contains('?') && !text.contains(char::is_alphabetic)).then(|| read(&text, size))
}

fn read(text: &str, size: Option<Size>) -> Result<PartialGoal, Error> {
    let rows = rows(text);
    let count: usize = rows.iter().map(Vec::len).sum();
    let fault = |cause: String| Err(Error::NotAPartialGoal(cause));
    let size = match (&rows[..], size) {
        ([_], Some(size)) => size,
        ([_], None) if count.isqrt().pow(2) == count => Size::new(count.isqrt(), count.isqrt())?,
        ([_], None) => return fault(format!("{} make no square; part the rows with /", counted(count, "cell"))),
        _ => match rows.iter().position(|row| row.len() != rows[0].len()) {
            Some(row) => {
                let cells = counted(rows[row].len(), "cell");
                return fault(format!("row {} has {cells}, but the first has {}", row + 1, rows[0].len()));
            }
            None => Size::new(rows[0].len(), rows.len())?,
        },
    };
    PartialGoal::new(size, rows.into_iter().flatten().map(cell).collect::<Result<Vec<_>, _>>()?)
}

fn rows(text: &str) -> Vec<Vec<&str>> {
    let parts_cells = |c: char| c.is_whitespace() || ",;|[(\"'\u{feff}".contains(c);
    let has_other_rows = text.trim().contains(['\n', '/', ']', ')']);
    let parts_rows = |c: char| "\n/])".contains(c) || c == ';' && !has_other_rows;
    let words = |row| Vec::from_iter(str::split(row, parts_cells).filter(|word| !word.is_empty()));
    let mut rows = Vec::from_iter(text.split(parts_rows).map(words).filter(|row| !row.is_empty()));
    let length: usize = rows.iter().flatten().map(|word| word.len()).sum();
    let is_column = |rows: &[Vec<&str>]| rows.iter().all(|row| row.len() == 1);
    if is_column(&rows) && length <= MOST_CELLS_UNSPACED {
        rows = rows.iter().map(|row| row[0].split_inclusive(|_| true).collect()).collect();
    }
    // No board is one cell wide, so that is a flat list.
    if is_column(&rows) { vec![rows.concat()] } else { rows }
}

fn cell(word: &str) -> Result<Option<u32>, Error> {
    match word {
        "?" => Ok(None),
        "_" | "-" => Ok(Some(0)),
        _ => word.parse().map(Some).map_err(|_| {
            Error::NotAPartialGoal(format!("{} is not a cell: write a tile, 0 or ?, with spaces between", quoted(word)))
        }),
    }
}
