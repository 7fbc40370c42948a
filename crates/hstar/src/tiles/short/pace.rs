//! Keeps a beam within a time limit.

use super::beam::Beam;
use crate::clock::Instant;

const NODES_BETWEEN_LOOKS: usize = 1 << 16;

/// Narrows a beam that would otherwise end late.
pub struct Pace {
    start: Instant,
    seconds: f64,
    /// A guess at the layers for each step of Manhattan distance.
    layers_for_step: f64,
    /// It ends before this depth.
    deepest: usize,
    widest: usize,
    nodes: usize,
}

impl Pace {
    pub fn new<G>(beam: &Beam<G>, seconds: f64, layers_for_step: f64, deepest: usize) -> Self {
        Self { start: Instant::now(), seconds, layers_for_step, deepest, widest: beam.width, nodes: 0 }
    }

    /// To be called after each layer.
    pub fn keep<G>(&mut self, beam: &mut Beam<G>) {
        self.nodes += beam.layer.len();
        if self.nodes % NODES_BETWEEN_LOOKS < beam.layer.len() {
            let distance = beam.layer[0].manhattan.saturating_sub(beam.near_enough);
            let layers = (self.layers_for_step * f64::from(distance)) as usize + 10;
            let in_time = (self.seconds / self.start.elapsed().as_secs_f64() - 1.0) * self.nodes as f64;
            let layers = layers.min(self.deepest.saturating_sub(beam.depth).max(1));
            beam.width = (in_time as usize / layers).clamp(1, self.widest);
        }
    }
}
