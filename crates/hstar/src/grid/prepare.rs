//! Tables that make queries faster, and which of them a query gets.

use std::sync::Arc;

use super::Grid;
use super::edit::{Area, Kept, Version};
use super::jump::{CellLandmarks, JumpTable};
use super::plane::CornerGraph;
use super::wave::{RimLandmarks, Wave};
use crate::routing::{AStar, Landmarks, Network};

/// The search that the tables for steps were made for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Solver {
    Jumps,
    Wavefront,
}

#[derive(Clone, Default)]
pub struct Preparation {
    /// With the version of the map that was prepared.
    steps: Option<(Solver, Version)>,
    plane: Option<Version>,
    /// At the first edit, the landmarks of each cell take its place.
    pub jump_table: Option<Arc<JumpTable>>,
    cell_landmarks: Kept<CellLandmarks>,
    rim_landmarks: Kept<Option<RimLandmarks>>,
    /// The general algorithms make these unasked.
    landmarks: Kept<Landmarks>,
    corner_graph: Kept<Option<CornerGraph>>,
}

impl Preparation {
    /// Call it before the map at `version` changes.
    pub fn outdate(&mut self, version: Version) {
        self.jump_table = None;
        self.cell_landmarks.outdate(version);
        self.rim_landmarks.outdate(version);
        self.landmarks.outdate(version);
        self.corner_graph.outdate(version);
    }
}

impl Grid {
    /// Makes later queries several times as fast. A 512x512 map takes under a second.
    ///
    /// After edits, the next query mends the tables. They lose some of their edge as walls go up, and another call
    /// makes them anew.
    pub fn prepare(&mut self) {
        if !self.has_jump_points() {
            return self.prepare_live();
        }
        self.begin_preparing(Solver::Jumps);
        if self.preparation.jump_table.is_none() {
            self.preparation.jump_table = Some(Arc::new(JumpTable::new(self)));
        }
    }

    /// Like [`Grid::prepare`], for a map that will change: it makes only what lasts through edits.
    ///
    /// Where all free cells cost the same, that is many times as quick, and queries gain less.
    pub fn prepare_live(&mut self) {
        if self.has_jump_points() {
            self.begin_preparing(Solver::Jumps);
            self.cell_landmarks();
        } else {
            self.begin_preparing(Solver::Wavefront);
            if self.rim_landmarks().is_none() {
                self.landmarks();
            }
        }
    }

    /// Like [`Grid::prepare`], for exact paths at any angle: it makes the visibility graph, and landmarks in it.
    ///
    /// It keeps nothing if that would pass 134 MB and 64 bytes a cell, as among sparse walls on a large map.
    /// [`Grid::has_outgrown_preparation`] tells.
    pub fn prepare_any_angle(&mut self) {
        if self.preparation.plane.replace(self.journal.version) != Some(self.journal.version) {
            self.preparation.corner_graph = Kept::default();
        }
        self.corner_graph();
    }

    /// Whether it was prepared for paths at any angle, and the visibility graph has had no room, then or after edits.
    pub fn has_outgrown_preparation(&self) -> bool {
        self.preparation.plane.is_some() && self.corner_graph().is_none()
    }

    /// Makes the landmarks now, and not at the first use of their heuristic.
    pub fn prepare_landmarks(&self) {
        self.landmarks();
    }

    /// The most memory that [`Grid::prepare`] or the landmarks heuristic adds.
    pub fn bytes_to_prepare(&self) -> u64 {
        let for_rim = self.slots.count() as u64 * (RimLandmarks::BYTES_PER_SLOT + Wave::BYTES_PER_SLOT) as u64;
        for_rim.max(self.cells() as u64 * (Landmarks::BYTES_PER_NODE + AStar::BYTES_PER_NODE + 12) as u64)
    }

    /// The most memory that [`Grid::prepare_any_angle`] adds.
    #[doc(hidden)]
    pub fn bytes_to_prepare_any_angle(&self) -> u64 {
        CornerGraph::most_bytes(self)
    }

    /// Drops the tables for steps, unless they are for the map as it is.
    fn begin_preparing(&mut self, solver: Solver) {
        let version = self.journal.version;
        if self.preparation.steps.replace((solver, version)).is_some_and(|before| before.1 != version) {
            let Preparation { steps, plane, corner_graph, .. } = std::mem::take(&mut self.preparation);
            self.preparation = Preparation { steps, plane, corner_graph, ..Preparation::default() };
        }
    }

    /// `None` unless it was prepared for `solver`.
    fn prepared_for(&self, solver: Solver) -> Option<&Preparation> {
        self.preparation.steps.filter(|steps| steps.0 == solver).map(|_| &self.preparation)
    }

    /// They suit jump point search whatever the costs were, and a wavefront if edits have made it take over.
    pub(super) fn cell_landmarks(&self) -> Option<&CellLandmarks> {
        let solver = self.preparation.steps?.0;
        let mend = |own: CellLandmarks, areas: &[Area]| own.mended(self, areas);
        let is_wanted = solver == Solver::Jumps || self.has_jump_points();
        is_wanted.then(|| self.preparation.cell_landmarks.get(self, || CellLandmarks::new(self), mend))
    }

    pub(super) fn rim_landmarks(&self) -> Option<&RimLandmarks> {
        let mend = |own: Option<RimLandmarks>, areas: &[Area]| Some(own?.mended(self, areas));
        self.prepared_for(Solver::Wavefront)?.rim_landmarks.get(self, || RimLandmarks::new(self), mend).as_ref()
    }

    /// Those that stand in where the costs are too far apart for the ones on the rim.
    pub(super) fn spare_landmarks(&self) -> Option<&Landmarks> {
        self.prepared_for(Solver::Wavefront).filter(|_| self.rim_landmarks().is_none()).map(|_| self.landmarks())
    }

    pub(super) fn landmarks(&self) -> &Landmarks {
        let mend = |mut own: Landmarks, areas: &[Area]| {
            if own.is_symmetric() != self.is_symmetric() {
                return Landmarks::new(self);
            }
            own.mend(self, areas.iter().flat_map(|area| area.and_rim(self).cells()).map(|cell| self.index(cell)));
            own
        };
        self.preparation.landmarks.get(self, || Landmarks::new(self), mend)
    }

    pub(super) fn corner_graph(&self) -> Option<&CornerGraph> {
        let mend = |own: Option<CornerGraph>, areas: &[Area]| own?.mended(self, areas);
        self.preparation.plane?;
        self.preparation.corner_graph.get(self, || CornerGraph::new(self), mend).as_ref()
    }
}
