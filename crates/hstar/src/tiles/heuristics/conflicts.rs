//! Tiles that are in one another's way.

use super::Geometry;
use crate::tiles::{Layout, Size};

pub fn reversals(geometry: &Geometry, state: &impl Layout) -> u32 {
    let is_reversed = |&(tile, cell): &(usize, usize)| {
        let (home, other) = (geometry.homes[tile], usize::from(state.tile(geometry.homes[tile])));
        cell < home && other != 0 && geometry.homes[other] == cell && geometry.distance(tile, cell) == 1
    };
    geometry.tiles(state).filter(is_reversed).count() as u32
}

/// The sum of `count` over the rows and columns. It gets the places where a line's own tiles belong, in their order.
#[inline]
pub fn over_lines(geometry: &Geometry, state: &impl Layout, count: impl Fn(&mut [u8]) -> usize) -> u32 {
    let (width, height) = (geometry.size.width(), geometry.size.height());
    let (mut places, mut total) = ([0; Size::MAX_SIDE + 1], 0);
    // The axis that a line runs along, how many lines there are, and the steps between and within them.
    for (axis, lines, length, between, within) in [(0, height, width, width, 1), (1, width, height, 1, width)] {
        for line in 0..lines {
            let mut own = 0;
            for place in 0..length {
                let tile = usize::from(state.tile(line * between + place * within));
                let home = geometry.home_points[tile];
                places[own] = home[axis];
                own += usize::from((tile != 0) & (usize::from(home[1 - axis]) == line));
            }
            total += if own > 1 { count(&mut places[..own]) } else { 0 };
        }
    }
    total as u32
}

/// The fewest to take out so that the rest are in order: all but a longest increasing subsequence.
#[inline]
pub fn must_leave(places: &mut [u8]) -> usize {
    // The front of the list becomes the least last element of an increasing subsequence of each length.
    let mut longest = 0;
    for next in 0..places.len() {
        let place = places[next];
        let length = places[..longest].partition_point(|&last| last < place);
        places[length] = place;
        longest = longest.max(length + 1);
    }
    places.len() - longest
}

pub fn reversed_pairs(places: &mut [u8]) -> usize {
    (0..places.len()).map(|at| places[..at].iter().filter(|&&earlier| earlier > places[at]).count()).sum()
}
