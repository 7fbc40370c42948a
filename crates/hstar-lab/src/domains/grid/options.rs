//! How a map is read.

use hstar::grid::{Legend, ReadOptions};

use crate::request::{Fault, Kind, OptionInfo, options};

options! {
    /// What a map's file cannot say for itself.
    pub struct MapOptions, "Reading the map" {
        /// The number that stands for a wall in a matrix or a drawing that has zeros: 0, 1, or 100 in an occupancy grid
        wall: Option<f64> = OptionInfo::new("Wall number", Kind::Number),
        /// What characters and numbers stand for, as in "%=wall,P=start,.=goal,~=5" or "0=floor,10..19=3,other=wall"
        legend: Option<String> = OptionInfo::new("Legend", Kind::Text).written("KEY=MEANING,.."),
        /// Which tile layer of a Tiled map to read, by name or by number from 1 [default: the one named for walls]
        layer: Option<String> = OptionInfo::new("Tiled layer", Kind::Text).written("NAME"),
    }
}

impl MapOptions {
    /// An empty one if none is given.
    pub fn legend(&self) -> Result<Legend, Fault> {
        let legend = self.legend.as_deref().unwrap_or_default().parse();
        legend.map_err(|error| Fault::about("legend", format!("cannot be read: {error}")))
    }

    /// The same for the library.
    pub fn read_options(&self) -> Result<ReadOptions, Fault> {
        // A map is refused only where the process would otherwise be ended.
        let options = ReadOptions::new().legend(self.legend()?).memory_limit(crate::machine::memory_for_reading());
        let options = self.wall.into_iter().fold(options, ReadOptions::wall);
        Ok(self.layer.iter().fold(options, ReadOptions::layer))
    }
}
