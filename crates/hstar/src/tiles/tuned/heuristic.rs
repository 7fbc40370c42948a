use std::sync::Arc;

use super::{Automaton, Design};
use crate::tiles::Size;
use crate::tiles::pdb::{Pattern, PatternDatabase, State, ones, order};

/// A [`Design`] with its tables and automaton at hand.
pub struct Heuristic {
    pub(super) size: Size,
    /// See [`Design::strength`].
    pub strength: f64,
    pub(super) automaton: Automaton,
    pub(super) images: Vec<Image>,
    pub(super) views: Vec<Vec<usize>>,
}

pub(super) struct Image {
    pub cells: [u8; 32],
    pub table: Arc<PatternDatabase>,
}

/// A board as the search holds it.
pub struct Root {
    pub(super) step: u32,
    /// For each image: the cells covered, then the order with the distance above it.
    pub(super) patterns: Vec<[u32; 2]>,
    /// For each view.
    pub(super) estimates: Vec<u32>,
}

impl Root {
    /// A lower bound on the moves that the board needs, of the same parity.
    pub fn estimate(&self) -> u32 {
        self.estimates.iter().copied().max().unwrap_or_default()
    }
}

impl Heuristic {
    #[cfg(feature = "files")]
    pub fn view_count(&self) -> usize {
        self.views.len()
    }

    pub fn new(design: &Design, automaton: Automaton, table: impl Fn(&Pattern) -> Arc<PatternDatabase>) -> Self {
        let images = design.images.iter().map(|image| Image { cells: image.cells, table: table(&image.pattern) });
        Self {
            size: design.size,
            strength: design.strength(),
            automaton,
            images: images.collect(),
            views: design.views.clone(),
        }
    }

    /// How many tiles each pattern of a view has.
    pub fn pattern_sizes(&self) -> Vec<usize> {
        self.views[0].iter().map(|&image| self.images[image].table.pattern().tiles()).collect()
    }

    /// `homes` gives the goal cell of the tile on each cell.
    pub fn root(&self, homes: &[usize], blank: usize) -> Root {
        let states = Vec::from_iter(self.images.iter().map(|image| image.state(homes, blank)));
        let distances = PatternDatabase::distances(self.images.iter().map(|image| &*image.table).zip(states.clone()));
        let fields = |(state, distance): (&State, &u32)| [state.covered, distance << order::BITS | state.order];
        Root {
            step: self.automaton.start(blank),
            patterns: states.iter().zip(&distances).map(fields).collect(),
            estimates: self.views.iter().map(|view| view.iter().map(|&image| distances[image]).sum()).collect(),
        }
    }
}

impl Image {
    fn state(&self, homes: &[usize], blank: usize) -> State {
        let goal = self.table.pattern().cells;
        let mut seen_homes = [0; 32];
        let mut covered = 0;
        for (&cell, &home) in self.cells.iter().zip(homes) {
            seen_homes[usize::from(cell)] = u32::from(self.cells[home]);
            covered |= (goal >> self.cells[home] & 1) << cell;
        }
        let order = order::pack(ones(covered).map(|cell| order::place(goal, seen_homes[cell])));
        State { covered, order, blank: self.cells[blank].into() }
    }
}
