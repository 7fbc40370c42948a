use super::Geometry;
use crate::tiles::Layout;

const UNIT: f64 = (1u64 << 36) as f64;

/// Lengths in fixed point, so that equal sums are equal whatever their terms and their order.
#[derive(Clone, Debug)]
pub struct Euclidean {
    /// By the cell whose column and row are the offset.
    lengths: Vec<u64>,
}

impl Euclidean {
    pub fn new(geometry: &Geometry) -> Self {
        let length = |point: &[u8; 2]| {
            let square: u64 = point.iter().map(|&side| u64::from(side).pow(2)).sum();
            // The root of 8 must be exactly twice the root of 2.
            let factor = (1..=square.isqrt()).rev().find(|factor| square.is_multiple_of(factor * factor)).unwrap_or(1);
            factor * (((square / (factor * factor)) as f64).sqrt() * UNIT) as u64
        };
        Self { lengths: geometry.points.iter().map(length).collect() }
    }

    pub fn distance(&self, geometry: &Geometry, state: &impl Layout) -> f64 {
        let length = |(tile, cell)| {
            let [x, y] = geometry.offset(tile, cell).map(usize::from);
            self.lengths[y * geometry.size.width() + x]
        };
        geometry.tiles(state).map(length).sum::<u64>() as f64 / UNIT
    }
}
