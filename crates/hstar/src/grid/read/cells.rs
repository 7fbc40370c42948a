//! Collects the cells of a drawing or a matrix, row by row.

use super::{MapFile, ReadOptions};
use crate::grid::{Grid, Point};
use crate::text::ReadError;

pub enum Cell {
    Wall,
    Floor,
    Start,
    Goal,
    Number(f64),
}

impl Cell {
    /// The symbols that drawings and matrices share.
    pub fn of_symbol(symbol: char) -> Option<Self> {
        match symbol {
            '#' => Some(Self::Wall),
            '.' => Some(Self::Floor),
            'S' | 's' => Some(Self::Start),
            'G' | 'g' => Some(Self::Goal),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct Cells {
    wall: Option<f64>,
    has_wall_number: bool,
    costs: Vec<f64>,
    /// The cell that comes next.
    next: Point,
    /// The length of the first row, and its line.
    first_row: Option<(u32, usize)>,
    start: Option<Point>,
    goals: Vec<Point>,
}

impl Cells {
    pub fn new(options: &ReadOptions) -> Self {
        Self { wall: options.wall, ..Self::default() }
    }

    pub fn push(&mut self, cell: Cell, line: usize) -> Result<(), ReadError> {
        let here = self.next;
        let fault = |cause: &str| Err(ReadError::at(line, format_args!("the cell {here} {cause}")));
        Grid::check_size(self.costs.len() as u64 + 1, 1)
            .or_else(|_| fault(&format!("is past the limit of {} cells", Grid::MAX_CELLS)))?;
        self.has_wall_number |= matches!(cell, Cell::Number(number) if Some(number) == self.wall);
        self.costs.push(match cell {
            Cell::Number(number) if Some(number) == self.wall || number < 0.0 || number == f64::INFINITY => {
                f64::INFINITY
            }
            Cell::Number(0.0) if self.wall.is_none() => {
                return fault("is 0, which some write for a wall and some for the floor; add --wall 0 or --wall 1, or whichever number is the wall");
            }
            Cell::Number(0.0) | Cell::Floor => 1.0,
            Cell::Number(cost) if Grid::COSTS.contains(&cost) => cost,
            Cell::Number(cost) => return fault(&format!("is {cost:?}, which cannot be a cost")),
            Cell::Wall => f64::INFINITY,
            Cell::Start => match self.start.replace(here) {
                Some(other) => return fault(&format!("is a second start, after {other}")),
                None => 1.0,
            },
            Cell::Goal => {
                self.goals.push(here);
                1.0
            }
        });
        self.next.x += 1;
        Ok(())
    }

    pub fn end_row(&mut self, line: usize) -> Result<(), ReadError> {
        let length = std::mem::take(&mut self.next.x);
        self.next.y += 1;
        match *self.first_row.get_or_insert((length, line)) {
            (width, first) if width != length => Err(ReadError::at(
                line,
                format_args!("this row has {length} cells, but the one on line {first} has {width}"),
            )),
            _ => Ok(()),
        }
    }

    pub fn finish(self) -> Result<MapFile, ReadError> {
        let width = self.first_row.map_or(0, |row| row.0);
        let grid = Grid::from_costs(width, self.next.y, |cell| self.costs[(cell.y * width + cell.x) as usize])
            .map_err(ReadError::whole)?;
        let notes = Vec::from_iter(
            self.wall
                .filter(|_| !self.has_wall_number)
                .map(|wall| format!("no cell is {wall}, so --wall makes no wall")),
        );
        Ok(MapFile { start: self.start, goals: self.goals, notes, ..grid.into() })
    }
}
