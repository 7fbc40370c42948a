use hstar::grid::World;
use serde_json::{Value, json};

use super::Cells;
use crate::render::geojson::{collection, feature};

/// Paths as a GeoJSON feature collection, in the map's own coordinates. Those are cells if it has no others.
#[derive(Debug)]
pub struct GeoJson {
    placement: Option<World>,
    features: Vec<Value>,
}

impl GeoJson {
    /// With no paths.
    pub fn new(placement: Option<World>) -> Self {
        Self { placement, features: Vec::new() }
    }

    /// Adds a line through the path's turns.
    pub fn add(&mut self, cells: &Cells, properties: Value) {
        let mut places = cells.route.turns(self.placement.as_ref());
        // A line has at least two positions.
        places.resize(places.len().max(2), places[0]);
        let geometry = json!({"type": "LineString", "coordinates": places});
        self.features.push(feature(geometry, properties));
    }

    /// The content of the file.
    pub fn text(self) -> String {
        collection(self.features)
    }
}
