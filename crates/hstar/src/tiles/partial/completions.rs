//! The boards that meet a nearly whole goal, in the order of their lower bounds.
//!
//! The free cells are filled one at a time, best first, so an easy board leaves most completions unmade.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::PartialGoal;
use super::goal::MOST_CELLS_TO_FILL;
use crate::tiles::Board;

/// Some of the free cells, each with a spare tile.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Filling {
    /// No board with these tiles there is nearer. It begins as the Manhattan distance.
    pub bound: u32,
    filled: u8,
    /// The spare tiles by their places among those, with the ones that are used first.
    order: [u8; MOST_CELLS_TO_FILL],
}

pub struct Completions<'a> {
    goal: &'a PartialGoal,
    spare_tiles: Vec<u16>,
    /// For each spare tile and free cell, how much farther that is than the tile's nearest.
    detours: Vec<Vec<u32>>,
    waiting: BinaryHeap<Reverse<Filling>>,
}

impl<'a> Completions<'a> {
    pub fn new(board: &Board, goal: &'a PartialGoal) -> Self {
        let mut places = vec![0; board.size().cells()];
        board.tiles().iter().zip(0..).for_each(|(&tile, cell)| places[usize::from(tile)] = cell);
        let away =
            |tile: u16, cell| if tile == 0 { 0 } else { board.size().distance(places[usize::from(tile)], cell) as u32 };
        let mut bound = goal.named_tiles().map(|(tile, home)| away(tile, home)).sum();
        let spare_tiles = goal.spare_tiles();
        let detours = |&tile: &u16| {
            let distances = Vec::from_iter(goal.free_cells().map(|cell| away(tile, cell)));
            let nearest = distances.iter().copied().min().unwrap_or(0);
            bound += nearest;
            distances.into_iter().map(|distance| distance - nearest).collect()
        };
        let detours = spare_tiles.iter().map(detours).collect();
        let empty = Filling { bound, filled: 0, order: std::array::from_fn(|place| place as u8) };
        Self { goal, spare_tiles, detours, waiting: [Reverse(empty)].into() }
    }

    /// Takes the whole filling with the least bound.
    pub fn pop(&mut self) -> Option<Filling> {
        loop {
            let Reverse(filling) = self.waiting.pop()?;
            let cell = usize::from(filling.filled);
            if cell == self.spare_tiles.len() {
                return Some(filling);
            }
            for unused in cell..self.spare_tiles.len() {
                let mut order = filling.order;
                order.swap(cell, unused);
                let bound = filling.bound + self.detours[usize::from(order[cell])][cell];
                self.waiting.push(Reverse(Filling { bound, filled: filling.filled + 1, order }));
            }
        }
    }

    pub fn put_back(&mut self, filling: Filling, bound: u32) {
        self.waiting.push(Reverse(Filling { bound, ..filling }));
    }

    pub fn board(&self, filling: Filling) -> Board {
        self.goal.completed(filling.order.into_iter().map(|place| self.spare_tiles[usize::from(place)]))
    }
}
