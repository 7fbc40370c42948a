use hstar::graph::{Graph, GraphFile, Surface};
use serde_json::{Value, json};

use super::Detail;
use crate::Report;
use crate::number::rounded;
use crate::render::geojson::{collection, feature};
use crate::request::Fault;

/// Routes as a GeoJSON feature collection (RFC 7946).
#[derive(Debug)]
pub struct GeoJson<'a> {
    file: &'a GraphFile,
    features: Vec<Value>,
}

impl<'a> GeoJson<'a> {
    /// Fails unless the graph's coordinates are on the globe.
    pub fn new(file: &'a GraphFile) -> Result<Self, Fault> {
        check_globe(&file.graph).map(|()| Self { file, features: Vec::new() })
    }

    /// Adds the report's route, or each of its routes.
    pub fn add(&mut self, report: &Report<Detail>) {
        let Detail { start, goal, nodes, routes, .. } = &report.detail;
        let properties = |cost: Option<f64>, optimal: bool| {
            let cost = cost.map(|cost| rounded(cost, 12));
            json!({"start": start, "goal": goal, "cost": cost, "optimal": optimal, "line": report.line})
        };
        let Some(routes) = routes else {
            return self.add_line(self.file.polyline(nodes), properties(report.cost, report.optimal));
        };
        for (route, rank) in routes.iter().zip(1..) {
            let mut own = properties(Some(route.cost), rounded(route.cost, 12) == rounded(routes[0].cost, 12));
            own["route"] = json!(rank);
            self.add_line(self.file.polyline(&route.nodes), own);
        }
    }

    /// Adds a route's polyline, if it has one.
    pub fn add_line(&mut self, line: Option<Vec<[f64; 2]>>, properties: Value) {
        let Some(line) = line else { return };
        let geometry = match &cut_at_antimeridian(&line)[..] {
            [only] if only.len() == 1 => point(only[0]),
            [only] => json!({"type": "LineString", "coordinates": only}),
            parts => json!({"type": "MultiLineString", "coordinates": parts}),
        };
        self.features.push(feature(geometry, properties));
    }

    /// The text of the file.
    pub fn text(self) -> String {
        collection(self.features)
    }
}

pub fn check_globe(graph: &Graph) -> Result<(), Fault> {
    if graph.surface() == Some(Surface::Globe) {
        return Ok(());
    }
    let fault = Fault::new("GeoJSON needs longitudes and latitudes, and this graph has none");
    Err(fault.suggest("coordinates", "give {} with columns lon and lat"))
}

pub fn point([longitude, latitude]: [f64; 2]) -> Value {
    json!({"type": "Point", "coordinates": [in_range(longitude), latitude]})
}

fn in_range(longitude: f64) -> f64 {
    if longitude.abs() > 180.0 { rounded(longitude - 360f64.copysign(longitude), 12) } else { longitude }
}

/// RFC 7946 keeps longitudes from -180 to 180, and draws a line straight in those numbers. So a step that crosses the
/// antimeridian ends one part and begins the next.
fn cut_at_antimeridian(line: &[[f64; 2]]) -> Vec<Vec<[f64; 2]>> {
    let mut parts = Vec::new();
    let mut part: Vec<[f64; 2]> = Vec::new();
    for point @ [longitude, latitude] in line.iter().map(|&[longitude, latitude]| [in_range(longitude), latitude]) {
        if let Some(&last @ [last_longitude, last_latitude]) = part.last()
            && (longitude - last_longitude).abs() > 180.0
        {
            let edge = 180f64.copysign(last_longitude);
            let span = longitude + 2.0 * edge - last_longitude;
            let share = if span == 0.0 { 0.0 } else { (edge - last_longitude) / span };
            let crossing = last_latitude + share * (latitude - last_latitude);
            part.extend(Some([edge, crossing]).filter(|&end| end != last));
            parts.push(std::mem::take(&mut part));
            part.extend(Some([-edge, crossing]).filter(|&start| start != point));
        }
        part.push(point);
    }
    parts.push(part);
    // A part of one point lies on the antimeridian, where its neighbour has that point too.
    if parts.iter().any(|part| part.len() > 1) {
        parts.retain(|part| part.len() > 1);
    } else {
        parts.truncate(1);
    }
    parts
}

#[test]
fn a_line_is_cut_where_it_crosses_the_antimeridian() {
    let eastward = [[[170.0, 10.0], [180.0, 15.0]], [[-180.0, 15.0], [-170.0, 20.0]]];
    assert_eq!(cut_at_antimeridian(&[[170.0, 10.0], [-170.0, 20.0]]), eastward);
    assert_eq!(cut_at_antimeridian(&[[170.0, 10.0], [190.0, 20.0]]), eastward);
    assert_eq!(cut_at_antimeridian(&[[350.0, 1.0], [10.0, 2.0]]), [[[-10.0, 1.0], [10.0, 2.0]]]);
    assert_eq!(cut_at_antimeridian(&[[-170.0, 1.0], [180.0, 2.0]]), [[[-170.0, 1.0], [-180.0, 2.0]]]);
    assert_eq!(cut_at_antimeridian(&[[180.0, 1.0], [-180.0, 1.0]]), [[[180.0, 1.0]]]);
}
