//! A class's verdicts, with a row for each answer.

use hstar::words::printable;

use super::{Marking, NO_ANSWER, Verdict};
use crate::render::markup::spreadsheet;
use crate::render::table::Columns;

/// The cells that tell whose answer it is, and its verdict.
pub type Row<'a> = (Vec<String>, &'a Verdict);

const HEADER: [&str; 3] = ["verdict", "step", "reason"];

fn header(leading: &[&str]) -> Vec<String> {
    leading.iter().chain(&HEADER).map(|&heading| heading.to_owned()).collect()
}

fn cells((leading, verdict): &Row<'_>) -> Vec<String> {
    let step = verdict.step.map(|step| step.to_string()).unwrap_or_default();
    let own = match verdict.reason.as_str() {
        _ if verdict.correct => ["right", "", ""],
        NO_ANSWER => ["blank", "", ""],
        reason => ["wrong", &step, reason],
    };
    leading.iter().map(|cell| printable(cell).into_owned()).chain(own.map(str::to_owned)).collect()
}

/// Columns of plain text, with each explanation below its row.
pub fn table(leading: &[&str], rows: &[Row<'_>]) -> String {
    let texts = [header(leading)].into_iter().chain(rows.iter().map(cells));
    let texts = Vec::from_iter(texts.map(|cells| Vec::from_iter(cells.into_iter().map(|cell| vec![cell]))));
    let columns = Columns::fit(&Vec::from_iter(texts.iter().map(Vec::as_slice)), usize::MAX, 0..0);
    let below = |explanation: &String| {
        let mut row = vec![Vec::new(); texts[0].len() - 1];
        row.push(vec![format!("this would explain it: {explanation}")]);
        columns.row(&row)
    };
    let mut text = columns.row(&texts[0]);
    for (row, (_, verdict)) in texts[1..].iter().zip(rows) {
        text += &columns.row(row);
        text.extend(verdict.explanations.iter().map(below));
    }
    text
}

/// The same for a spreadsheet.
pub fn csv(leading: &[&str], rows: &[Row<'_>]) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let header = [header(leading), vec!["would explain it".to_owned()]].concat();
    let record = |row: &Row<'_>| {
        let cells = cells(row).into_iter().chain([row.1.explanations.join("; or ")]);
        Vec::from_iter(cells.map(|cell| spreadsheet(&cell)))
    };
    let written = [header].into_iter().chain(rows.iter().map(record)).try_for_each(|row| writer.write_record(row));
    let bytes = written.ok().and_then(|()| writer.into_inner().ok()).expect("memory takes any text");
    String::from_utf8_lossy(&bytes).into_owned()
}

impl Marking {
    fn rows(&self, names: &[String]) -> Vec<Row<'_>> {
        names.iter().map(|name| vec![name.clone()]).zip(&self.verdicts).collect()
    }

    /// As plain text. `names` go with the verdicts.
    pub fn table(&self, names: &[String]) -> String {
        table(&["name"], &self.rows(names))
    }

    /// The same for a spreadsheet.
    pub fn csv(&self, names: &[String]) -> String {
        csv(&["name"], &self.rows(names))
    }
}
