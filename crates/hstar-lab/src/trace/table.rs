use std::io::{self, Write};

use hstar::words::printable;
use unicode_width::UnicodeWidthStr;

use super::rows::{Row, closing, columns, row};
use super::{Ending, Heading, Sink, Step};

/// The columns get their widths from this many rows.
const MEASURED_ROWS: usize = 200;
const GAP: usize = 2;

pub struct Table<'a> {
    out: Box<dyn Write + 'a>,
    most_width: usize,
    held: Vec<Row>,
    /// Empty until the header is written.
    widths: Vec<usize>,
}

impl<'a> Table<'a> {
    pub fn new(out: Box<dyn Write + 'a>, most_width: usize) -> Self {
        Self { out, most_width, held: Vec::new(), widths: Vec::new() }
    }

    fn release(&mut self, heading: &Heading) -> io::Result<()> {
        if self.widths.is_empty() {
            writeln!(self.out, "{}: {}\n", printable(&heading.method), printable(&heading.problem))?;
            let header = columns(heading).iter().map(|&name| vec![name.to_owned()]).collect();
            self.held.splice(..0, (!self.held.is_empty()).then_some(Row { cells: header, remarks: Vec::new() }));
            let widest = |width: fn(&[String]) -> usize, column: usize| {
                self.held.iter().map(|row| width(&row.cells[column])).max().unwrap_or(0)
            };
            let all = 0..columns(heading).len();
            let least =
                Vec::from_iter(all.clone().map(|column| {
                    widest(|items| items.iter().map(|item| item.width() + 1).max().unwrap_or(0), column)
                }));
            self.widths = all.clone().map(|column| widest(|items| items.join(", ").width(), column)).collect();
            while self.widths.iter().map(|width| width + GAP).sum::<usize>() - GAP > self.most_width
                && let Some(column) = all
                    .clone()
                    .filter(|&column| self.widths[column] > least[column])
                    .max_by_key(|&column| self.widths[column])
            {
                self.widths[column] -= 1;
            }
        }
        std::mem::take(&mut self.held).iter().try_for_each(|row| self.write(row))
    }

    fn write(&mut self, row: &Row) -> io::Result<()> {
        let is_wrapped = self.most_width != usize::MAX;
        let cells = Vec::from_iter(
            row.cells
                .iter()
                .zip(&self.widths)
                .map(|(items, &width)| wrapped(items, if is_wrapped { width } else { usize::MAX })),
        );
        for line in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
            let padded = cells.iter().zip(&self.widths).map(|(lines, width)| {
                let text = lines.get(line).map_or("", String::as_str);
                format!("{text}{}", " ".repeat(width.saturating_sub(text.width()) + GAP))
            });
            writeln!(self.out, "{}", String::from_iter(padded).trim_end())?;
        }
        row.remarks
            .iter()
            .try_for_each(|remark| writeln!(self.out, "{}  {}", " ".repeat(self.widths[0] + GAP), printable(remark)))
    }
}

/// The items with commas between them, broken only after a comma.
fn wrapped(items: &[String], width: usize) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for (item, at) in items.iter().zip(1..) {
        let item = format!("{item}{}", if at < items.len() { "," } else { "" });
        match lines.last_mut().filter(|line| line.width() + 1 + item.width() <= width) {
            Some(line) => *line += &format!(" {item}"),
            None => lines.push(item),
        }
    }
    lines
}

impl Sink for Table<'_> {
    fn step(&mut self, heading: &Heading, step: &Step) -> io::Result<()> {
        let mut row = row(heading, step);
        row.cells.iter_mut().flatten().for_each(|item| *item = printable(item).into_owned());
        self.held.push(row);
        if self.widths.is_empty() && self.held.len() < MEASURED_ROWS { Ok(()) } else { self.release(heading) }
    }

    fn end(&mut self, heading: &Heading, ending: &Ending<'_>) -> io::Result<()> {
        let has_rows = !self.held.is_empty() || !self.widths.is_empty();
        self.release(heading)?;
        writeln!(
            self.out,
            "{}{}",
            if has_rows { "\n" } else { "" },
            Vec::from_iter(closing(ending).iter().map(|line| printable(line))).join("\n")
        )?;
        self.out.flush()
    }
}
