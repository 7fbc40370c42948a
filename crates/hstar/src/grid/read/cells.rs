//! Gives each symbol of a map its meaning, row by row: by the legend, by the usual rules, or by what the others leave.
//!
//! Every format but images comes through here. So a symbol is used, or named in a note, or refused.

use super::alphabet::{self, Known, Unknown};
use super::legend::{Meaning, Symbol};
use super::{MapFile, ReadOptions};
use crate::grid::numbers::Numbers;
use crate::grid::{Grid, Point};
use crate::message::{Message, Notes};
use crate::text::ReadError;
use crate::words::{counted, printable, quoted};

/// With more symbols than this that mean nothing, a file is hardly a map.
const MOST_UNKNOWNS: usize = 40;

pub struct Cells<'a> {
    options: &'a ReadOptions,
    has_legend: bool,
    /// Whether numbers name kinds of tile, and so are no costs.
    has_ids: bool,
    /// For a symbol that has no meaning yet, it is minus one minus its place among the `unknowns`.
    costs: Numbers,
    /// The cell that comes next.
    next: Point,
    /// The length of the first row, and its line.
    first_row: Option<(u32, usize)>,
    start: Option<Point>,
    goals: Vec<Point>,
    unknowns: Vec<Unknown>,
    known: Known,
    counts: Counts,
}

/// Of the cells whose meaning a user may not expect.
#[derive(Default)]
struct Counts {
    wall_numbers: usize,
    zeros: usize,
    negatives: usize,
    empties: usize,
    dots: usize,
}

impl<'a> Cells<'a> {
    pub fn new(options: &'a ReadOptions) -> Self {
        Self {
            options,
            has_legend: !options.legend.is_empty(),
            has_ids: false,
            costs: Numbers::with_capacity(0),
            next: Point::default(),
            first_row: None,
            start: None,
            goals: Vec::new(),
            unknowns: Vec::new(),
            known: Known::default(),
            counts: Counts::default(),
        }
    }

    #[cfg(feature = "images")]
    pub fn of_ids(options: &'a ReadOptions) -> Self {
        Self { has_ids: true, ..Self::new(options) }
    }

    /// `line` is 0 in a file that has no lines.
    #[inline]
    pub fn push(&mut self, symbol: Symbol, line: usize) -> Result<(), ReadError> {
        let symbol = if matches!(symbol, Symbol::Number(number) if number.is_nan()) { Symbol::NoData } else { symbol };
        let stated = if self.has_legend { self.options.legend.meaning(symbol) } else { None };
        match stated.or_else(|| self.usual_meaning(symbol)) {
            Some(meaning) => self.push_meaning(meaning, line),
            None => self.push_unknown(symbol, line),
        }
    }

    #[inline]
    fn usual_meaning(&mut self, symbol: Symbol) -> Option<Meaning> {
        let ReadOptions { wall, legend, .. } = self.options;
        let counted = |count: &mut usize, meaning: Meaning| {
            *count += 1;
            Some(meaning)
        };
        match symbol {
            Symbol::Character('#') => Some(Meaning::WALL),
            Symbol::Character('.') => counted(&mut self.counts.dots, Meaning::FLOOR),
            Symbol::Character(' ') => Some(Meaning::FLOOR),
            Symbol::Character('S' | 's') if !legend.has(Meaning::Start) => Some(Meaning::Start),
            Symbol::Character('G' | 'g') if !legend.has(Meaning::Goal) => Some(Meaning::Goal),
            Symbol::Character(_) => legend.other(),
            Symbol::NoData => Some(Meaning::WALL),
            Symbol::Empty => counted(&mut self.counts.empties, Meaning::WALL),
            Symbol::Number(number) if Some(number) == *wall => counted(&mut self.counts.wall_numbers, Meaning::WALL),
            Symbol::Number(_) if legend.other().is_some() => legend.other(),
            Symbol::Number(0.0) if wall.is_some() || legend.has_wall_number() => {
                counted(&mut self.counts.zeros, Meaning::FLOOR)
            }
            Symbol::Number(0.0) => None,
            Symbol::Number(_) if self.has_ids => wall.map(|_| Meaning::FLOOR),
            Symbol::Number(number) if number < 0.0 => counted(&mut self.counts.negatives, Meaning::WALL),
            Symbol::Number(cost) => {
                self.known.has_cost |= cost.is_finite();
                Some(Meaning::Cost(cost))
            }
        }
    }

    #[inline]
    pub fn push_meaning(&mut self, meaning: Meaning, line: usize) -> Result<(), ReadError> {
        let cost = self.place(meaning, self.next, line)?;
        self.known.has_wall |= meaning == Meaning::WALL;
        self.known.has_floor |= meaning == Meaning::FLOOR;
        self.push_cost(cost, line)
    }

    /// Marks the cell if it is an end, and gives its cost.
    #[inline]
    fn place(&mut self, meaning: Meaning, cell: Point, line: usize) -> Result<f64, ReadError> {
        match meaning {
            Meaning::Cost(cost) if Grid::COSTS.contains(&cost) || cost == 0.0 || cost == f64::INFINITY => {
                return Ok(cost);
            }
            Meaning::Cost(cost) => {
                return Err(fault(line, format_args!("the cell {cell} is {cost:?}, which cannot be a cost")));
            }
            Meaning::Start => {
                if let Some(other) = self.start.replace(cell) {
                    let refusal = placed(line, format_args!("the cell {cell} is a second start, after {other}"));
                    return Err(refusal
                        .suggest_values("legend", ["S=floor"], "if that symbol is ground, say so, as in {}")
                        .refusal());
                }
            }
            Meaning::Goal => self.goals.push(cell),
        }
        Ok(1.0)
    }

    fn push_unknown(&mut self, symbol: Symbol, line: usize) -> Result<(), ReadError> {
        let place = self.unknowns.iter().position(|unknown| unknown.symbol == symbol).unwrap_or(self.unknowns.len());
        match self.unknowns.get_mut(place) {
            Some(unknown) => unknown.count += 1,
            None if place == MOST_UNKNOWNS => return Err(self.refusal(None).refusal()),
            None => self.unknowns.push(Unknown { symbol, count: 1, first: self.next, line }),
        }
        self.push_cost(-1.0 - place as f64, line)
    }

    #[inline]
    fn push_cost(&mut self, cost: f64, line: usize) -> Result<(), ReadError> {
        if self.costs.len().is_multiple_of(1 << 20) {
            self.check_growth(line)?;
        }
        self.costs.push(cost);
        self.next.x += 1;
        Ok(())
    }

    #[cold]
    fn check_growth(&self, line: usize) -> Result<(), ReadError> {
        if self.costs.len() == Grid::MAX_CELLS {
            return Err(fault(
                line,
                format_args!("the cell {} is past the limit of {} cells", self.next, Grid::MAX_CELLS),
            ));
        }
        // The grid gets a copy of the costs.
        self.options.check_room(self.costs.len() as u64, 2 * self.costs.bytes() as u64)
    }

    pub fn end_row(&mut self, line: usize) -> Result<(), ReadError> {
        let length = std::mem::take(&mut self.next.x);
        self.next.y += 1;
        match *self.first_row.get_or_insert((length, line)) {
            (width, first) if width != length => {
                Err(fault(line, format_args!("this row has {length} cells, but the one on line {first} has {width}")))
            }
            _ => Ok(()),
        }
    }

    pub fn finish(mut self) -> Result<MapFile, ReadError> {
        let mut notes = self.notes();
        notes.extend(self.settle_unknowns()?);
        let width = self.first_row.map_or(0, |row| row.0);
        let cost = |cell: Point| self.costs.get((cell.y * width + cell.x) as usize);
        let grid = Grid::from_costs_with_zeros(width, self.next.y, cost).map_err(ReadError::whole)?;
        Ok(MapFile { start: self.start, goals: self.goals, remarks: notes, ..grid.into() })
    }

    /// Gives the note that says how they are read, if there are any.
    fn settle_unknowns(&mut self) -> Result<Option<Message>, ReadError> {
        if self.unknowns.is_empty() {
            return Ok(None);
        }
        self.known.has_start = self.start.is_some();
        self.known.has_goal = !self.goals.is_empty();
        let guess = alphabet::guess(&self.unknowns, &self.known);
        let mut legend = alphabet::written(&self.unknowns, &guess.meanings);
        if !guess.is_sure || self.has_ids {
            // Pacman's mazes have their goal as one dot among spaces.
            let lacks_goal = !self.known.has_goal && !guess.meanings.contains(&Meaning::Goal);
            legend.extend((lacks_goal && self.counts.dots == 1).then_some(",.=goal"));
            return Err(self.refusal(Some(legend)).refusal());
        }
        let mut costs = Vec::new();
        for (at, meaning) in guess.meanings.into_iter().enumerate() {
            costs.push(self.place(meaning, self.unknowns[at].first, self.unknowns[at].line)?);
        }
        for at in 0..self.costs.len() {
            if let unknown @ ..0.0 = self.costs.get(at) {
                self.costs.set(at, costs[(-1.0 - unknown) as usize]);
            }
        }
        Ok(Some(
            Message::new(format!("it is read with \"{}\"", printable(&legend)))
                .suggest("legend", "{} gives other meanings"),
        ))
    }

    /// `proposed` is a legend for the unknown symbols.
    fn refusal(&self, proposed: Option<String>) -> Message {
        if self.has_ids {
            let ids = Vec::from_iter(self.unknowns.iter().map(Unknown::key)).join(", ");
            let commonest = self.unknowns.iter().max_by_key(|id| id.count);
            let legend = commonest.map(|id| format!("{}=floor,other=wall", id.key()));
            let refusal = Message::new(format!("its tiles {ids} have no meaning yet"));
            return refusal.suggest_values("legend", legend, "give them one, as in {}");
        }
        let is_doubtful_zero = |unknown: &&Unknown| {
            unknown.symbol == Symbol::Number(0.0) && (self.known.has_cost || self.unknowns.len() == 1)
        };
        if let Some(Unknown { first, line, .. }) = self.unknowns.iter().find(is_doubtful_zero) {
            return placed(
                *line,
                format_args!("the cell {first} is 0, which some write for a wall and some for the floor"),
            )
            .suggest_values("wall", [0, 1], "use {}, or whichever number is the wall")
            .suggest_values("legend", ["0=0"], "or {} if it costs nothing");
        }
        let unknown = &self.unknowns[0];
        let found = format!("the cell {} is {}", unknown.first, quoted(&unknown.key()));
        if proposed.is_none() {
            let refusal = format!("{found}, one of over {MOST_UNKNOWNS} symbols that have no meaning");
            return placed(unknown.line, refusal).suggest("legend", "if this is a map, use {}");
        }
        let clause = match self.has_legend {
            true => "add to the legend, as in {}, with wall, floor, start, goal or a cost",
            false => "say what it means, as in {}, with wall, floor, start, goal or a cost",
        };
        placed(unknown.line, format!("{found}, which has no meaning yet")).suggest_values("legend", proposed, clause)
    }

    fn notes(&self) -> Notes {
        let Counts { wall_numbers, zeros, negatives, empties, .. } = self.counts;
        let mut notes = Notes::default();
        if let Some(wall) = self.options.wall.filter(|_| wall_numbers == 0) {
            notes.push(Message::about("wall", format!("makes no wall, since no cell is {wall}")));
        }
        if zeros > 0 && self.known.has_cost {
            let note = Message::new("a 0 costs 1 here, and other numbers are costs");
            notes.push(note.suggest_values("legend", ["0=0"], "{} makes it cost nothing"));
        }
        if negatives > 0 {
            let note = Message::new(format!("negative numbers are walls, and it has {negatives}"));
            notes.push(note.suggest_values(
                "legend",
                ["-1=floor"],
                "if -1 is an empty cell, as in Tiled's CSV, use {}",
            ));
        }
        if empties > 0 {
            let note = Message::new(format!("it has {}, and each is a wall", counted(empties, "empty field")));
            notes.push(note.suggest_values("legend", ["empty=floor"], "{} says otherwise"));
        }
        notes
    }
}

fn placed(line: usize, cause: impl std::fmt::Display) -> Message {
    if line == 0 { Message::new(cause) } else { Message::new(cause).at(line) }
}

#[cold]
fn fault(line: usize, cause: impl std::fmt::Display) -> ReadError {
    placed(line, cause).refusal()
}
