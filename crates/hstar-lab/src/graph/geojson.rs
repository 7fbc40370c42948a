use hstar::graph::{GraphFile, Surface};
use serde_json::{Value, json};

use super::Detail;
use crate::number::rounded;
use crate::{MethodError, Report};

/// Routes as a GeoJSON feature collection (RFC 7946).
#[derive(Debug)]
pub struct GeoJson<'a> {
    file: &'a GraphFile,
    features: Vec<Value>,
}

impl<'a> GeoJson<'a> {
    /// Fails unless the graph's coordinates are on the globe.
    pub fn new(file: &'a GraphFile) -> Result<Self, MethodError> {
        let fault = "GeoJSON needs longitudes and latitudes, and this graph has none: give --coordinates with columns lon and lat";
        (file.graph.surface() == Some(Surface::Globe))
            .then_some(Self { file, features: Vec::new() })
            .ok_or_else(|| MethodError(fault.to_owned()))
    }

    /// Adds the report's route, if it has one.
    pub fn add(&mut self, report: &Report<Detail>) {
        let Some(line) = self.file.polyline(&report.detail.nodes) else { return };
        let geometry = match line[..] {
            [only] => json!({"type": "Point", "coordinates": only}),
            _ => json!({"type": "LineString", "coordinates": line}),
        };
        let (Detail { start, goal, .. }, cost) = (&report.detail, report.cost.map(|cost| rounded(cost, 12)));
        let properties =
            json!({"start": start, "goal": goal, "cost": cost, "optimal": report.optimal, "line": report.line});
        self.features.push(json!({"type": "Feature", "geometry": geometry, "properties": properties}));
    }

    /// The text of the file.
    pub fn text(self) -> String {
        json!({"type": "FeatureCollection", "features": self.features}).to_string() + "\n"
    }
}
