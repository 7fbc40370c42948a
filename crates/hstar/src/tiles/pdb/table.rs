use std::sync::Arc;

use super::order;
use super::placements::Placements;
use super::{BuildOptions, Pattern, build, ones};
use crate::search::Pause;

/// Bytes in memory or in a mapped file.
pub type Bytes = Box<dyn AsRef<[u8]> + Send + Sync>;

pub struct PatternDatabase {
    pattern: Pattern,
    placements: Arc<Placements>,
    /// The goal cell of each tile.
    homes: Vec<usize>,
    /// See [`PatternDatabase::toward`].
    toward: Vec<[u128; order::MAX_TILES]>,
    bytes: Bytes,
}

impl PatternDatabase {
    pub fn build_bytes(pattern: &Pattern, placements: &Placements, options: BuildOptions<'_>) -> Result<Bytes, Pause> {
        Ok(Box::new(build::build(pattern, placements, options)?))
    }

    /// `bytes` are what [`PatternDatabase::build_bytes`] gave.
    pub fn new(pattern: Pattern, placements: Arc<Placements>, bytes: Bytes) -> Self {
        let size = pattern.size;
        let homes = Vec::from_iter(ones(pattern.cells));
        let toward = |cell: usize, home: usize| {
            let (x, y) = size.position(cell);
            let (home_x, home_y) = size.position(home);
            [home_y < y, home_y > y, home_x < x, home_x > x]
                .into_iter()
                .rfold(0, |bits, is| bits << 32 | u128::from(is))
        };
        let of_cell = |cell| std::array::from_fn(|tile| homes.get(tile).map_or(0, |&home| toward(cell, home)));
        let toward = (0..size.cells()).map(of_cell).collect();
        Self { pattern, placements, homes, toward, bytes }
    }

    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    pub fn bytes(&self) -> u64 {
        self.placements.table_bytes()
    }

    pub fn placements(&self) -> &Arc<Placements> {
        &self.placements
    }

    #[inline]
    pub fn lookup(&self) -> Lookup<'_> {
        let line_bytes = 8 * self.placements.list().len().div_ceil(64);
        Lookup { line_bytes, bytes: (*self.bytes).as_ref() }
    }

    /// In 32 bits each: whether going up, down, left and right takes `tile` from `cell` toward its home.
    pub(super) fn toward(&self, cell: usize, tile: usize) -> u128 {
        self.toward[cell][tile]
    }

    /// The distance of a tile on `cell` from its home.
    pub(super) fn way_home(&self, cell: usize, tile: usize) -> usize {
        self.pattern.size.distance(cell, self.homes[tile])
    }
}

/// What the search needs of a table, without indirection.
#[derive(Clone, Copy)]
pub struct Lookup<'a> {
    line_bytes: usize,
    bytes: &'a [u8],
}

impl<'a> Lookup<'a> {
    /// The byte that holds a state's entry, as its bit `placement % 8`.
    #[inline(always)]
    pub fn byte(&self, placement: usize, order: u32) -> &'a u8 {
        &self.bytes[order::rank(order) * self.line_bytes + placement / 8]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, VecDeque};

    use super::*;
    use crate::search::{Budget, Limits};
    use crate::simd::Isa;
    use crate::tiles::Size;
    use crate::tiles::pdb::State;

    /// The distance of each state, as the cells of its tiles and of the blank, by a plain search with free moves.
    fn plain_distances(size: Size, cells: u32, blank: usize) -> HashMap<(Vec<usize>, usize), u32> {
        let mut distances = HashMap::new();
        let mut queue = VecDeque::from([((Vec::from_iter(ones(cells)), blank), 0)]);
        while let Some((state, distance)) = queue.pop_front() {
            if distances.contains_key(&state) {
                continue;
            }
            for next in size.neighbours(state.1) {
                let tiles = Vec::from_iter(state.0.iter().map(|&cell| if cell == next { state.1 } else { cell }));
                if tiles == state.0 {
                    queue.push_front(((tiles, next), distance));
                } else {
                    queue.push_back(((tiles, next), distance + 1));
                }
            }
            distances.insert(state, distance);
        }
        distances
    }

    #[test]
    fn tables_hold_the_true_distances_whatever_builds_them() {
        let cases = [
            (2, 2, 0xe, 0),
            (4, 4, 0x32, 0),
            (3, 4, 0xf00, 4),
            (3, 4, 0x3e, 0),
            (2, 5, 0x3f0, 1),
            (3, 3, 0x1ee, 0),
            (3, 3, 0x1ef, 4),
            (5, 5, 0x100_0022, 0),
            (2, 9, 0x3_000c, 0),
        ];
        for (width, height, cells, blank) in cases {
            let pattern = Pattern::new(Size::new(width, height).unwrap(), cells, blank);
            let placements = Arc::new(Placements::new(pattern.size, pattern.tiles()));
            let budget = &Budget::start(&Limits::none());
            let build = |isa, threads| {
                PatternDatabase::build_bytes(
                    &pattern,
                    &placements,
                    BuildOptions { isa, threads, budget, progress: &|_| () },
                )
                .unwrap()
            };
            let table = PatternDatabase::new(pattern, Arc::clone(&placements), build(Isa::available()[0], 1));
            for isa in Isa::available() {
                assert!((*build(isa, 3)).as_ref() == table.lookup().bytes, "{pattern:?} with {isa:?}");
            }
            for ((tiles, blank), distance) in plain_distances(pattern.size, cells, blank) {
                let covered = tiles.iter().map(|cell| 1 << cell).sum();
                let order =
                    order::pack(ones(covered).map(|cell| tiles.iter().position(|&at| at == cell).unwrap() as u32));
                assert_eq!(
                    PatternDatabase::distances([(&table, State { covered, order, blank })]),
                    [distance],
                    "{pattern:?}: {tiles:?}, blank on {blank}"
                );
            }
        }
    }
}
