//! `/api/grid/field`.

use hstar::grid::Point;
use hstar::message::Notes;
use serde::{Deserialize, Serialize};

use super::Reading;
use super::raster::flow_code;
use crate::api::jobs::limited_driver;
use crate::domains::grid::Problem;
use crate::driver::{FieldEnds, FieldReport, Resources};
use crate::number::rounded;
use crate::request::{Fault, LimitOptions};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    map: Problem,
    #[serde(default)]
    from: Vec<(u32, u32)>,
    #[serde(default)]
    to: Vec<(u32, u32)>,
    slack: Option<f64>,
    /// The cell whose path is read.
    at: Option<(u32, u32)>,
    #[serde(default)]
    limits: LimitOptions,
}

/// The lists are row by row.
#[derive(Serialize)]
pub struct Answer {
    #[serde(flatten)]
    report: FieldReport,
    costs: Vec<Option<f64>>,
    directions: Vec<u8>,
    nearest_sources: Vec<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reading: Option<Reading>,
    notes: Vec<String>,
}

pub fn answer(resources: &Resources, question: Question) -> Result<Answer, Fault> {
    let Question { map, from, to, slack, at, limits } = question;
    let driver = limited_driver(resources, limits)?;
    if map.has_ends() {
        return Err(Fault::about("map", "takes no start or goal here; give from or to"));
    }
    let mut notes = Notes::default();
    let queries = map.map(&mut notes)?;
    let points = |cells: Vec<(u32, u32)>| cells.into_iter().map(Point::from).collect();
    let (found, report) = driver.field(&queries, FieldEnds { from: points(from), to: points(to), slack })?;
    let field = &found.field;
    let cells = || (0..field.height()).flat_map(|y| (0..field.width()).map(move |x| Point { x, y }));
    Ok(Answer {
        report,
        costs: cells().map(|cell| field.cost(cell).map(|cost| rounded(cost, 12))).collect(),
        directions: cells().map(|cell| field.direction(cell).map_or(0, flow_code)).collect(),
        nearest_sources: field.nearest_sources(),
        reading: at.map(|cell| found.read(cell.into())),
        notes: notes.worded(resources.wording),
    })
}
