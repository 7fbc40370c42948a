//! The tables for one goal on a large board, and the partitions that they make.
//!
//! A table also serves each turned or mirrored image of its pattern, if the blank's home lies in its region there too.
//! So a few dozen tables fit together in many more ways than they were made for.

use super::design::Image;
use crate::tiles::Size;
use crate::tiles::pdb::{Pattern, ones};

/// More would make the start of a search slow, and gain little.
const MOST_PARTITIONS: usize = 512;

pub struct Catalogue<'a> {
    size: Size,
    blank: usize,
    symmetries: &'a [[u8; 32]],
    /// Each with the cells that it covers at the goal.
    pub images: Vec<(u32, Image)>,
}

impl<'a> Catalogue<'a> {
    pub fn new(size: Size, blank: usize, symmetries: &'a [[u8; 32]]) -> Self {
        Self { size, blank, symmetries, images: Vec::new() }
    }

    /// Adds a table for `cells`, unless an image of another covers them.
    pub fn add(&mut self, cells: u32) {
        if self.has(cells) {
            return;
        }
        for (covered, image) in self.images_of(cells) {
            if !self.has(covered) {
                self.images.push((covered, image));
            }
        }
    }

    fn has(&self, cells: u32) -> bool {
        self.images.iter().any(|&(covered, _)| covered == cells)
    }

    fn images_of(&self, cells: u32) -> impl Iterator<Item = (u32, Image)> + use<'a> {
        let Self { size, blank, symmetries, .. } = *self;
        let pattern = Pattern::new(size, cells, blank);
        let usable = symmetries.iter().filter(move |symmetry| pattern.region >> symmetry[blank] & 1 == 1);
        usable.map(move |&cells| Image { cells, pattern }).map(move |image| (image.covered(size), image))
    }

    fn tiles(&self) -> u32 {
        (1 << self.size.cells()) - 1 - (1 << self.blank)
    }

    /// The ways to cover each tile once with so many `parts`, as numbers of images.
    pub fn partitions(&self, parts: usize) -> Vec<Vec<usize>> {
        let mut found = Vec::new();
        self.cover(self.tiles(), parts, &mut Vec::new(), &mut found);
        found
    }

    fn cover(&self, free: u32, parts: usize, chosen: &mut Vec<usize>, found: &mut Vec<Vec<usize>>) {
        let Some(first) = ones(free).next().filter(|_| chosen.len() < parts) else {
            return found.extend((free == 0 && chosen.len() == parts).then(|| chosen.clone()));
        };
        for (number, &(cells, _)) in self.images.iter().enumerate() {
            if cells >> first & 1 == 1 && cells & !free == 0 && found.len() < MOST_PARTITIONS {
                chosen.push(number);
                self.cover(free ^ cells, parts, chosen, found);
                chosen.pop();
            }
        }
    }
}
