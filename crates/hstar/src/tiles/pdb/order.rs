//! The reading order of a pattern's tiles, packed at three bits a place into the low 24 bits of a `u32`.
//!
//! Tiles are numbered by their order at the goal. A pattern of fewer than eight keeps the unused numbers in place at
//! the end.
//!
//! The *digit* of a place is how many earlier places hold a higher tile. The rank is the sum of each digit times the
//! factorial of its place, so it does not depend on that padding, and is 0 at the goal.

use crate::simd::Lanes;

pub const MAX_TILES: usize = 8;
pub const BITS: u32 = 24;
pub const GOAL: u32 = 0o7654_3210;

pub const fn factorial(n: usize) -> usize {
    if n < 2 { 1 } else { n * factorial(n - 1) }
}

/// What the first four places and the last four add to the rank. Each half determines its own digits.
static HALF_RANKS: [[u16; 4096]; 2] = [half_ranks(0), half_ranks(4)];

const fn half_ranks(first_place: usize) -> [u16; 4096] {
    let mut ranks = [0; 4096];
    let mut half = 0;
    while half < 4096 {
        // The tiles that come before the place at hand: in the second half, all that are not in it.
        let in_half = 1 << (half & 7) | 1 << (half >> 3 & 7) | 1 << (half >> 6 & 7) | 1 << (half >> 9);
        let mut earlier: u32 = if first_place == 0 { 0 } else { 255 ^ in_half };
        let mut place = 0;
        while place < 4 {
            let tile = half >> (3 * place) & 7;
            ranks[half] += ((earlier >> (tile + 1)).count_ones() as usize * factorial(first_place + place)) as u16;
            earlier |= 1 << tile;
            place += 1;
        }
        half += 1;
    }
    ranks
}

/// Ignores the bits above the order.
#[inline(always)]
pub fn rank(order: u32) -> usize {
    usize::from(HALF_RANKS[0][order as usize & 4095]) + usize::from(HALF_RANKS[1][order as usize >> 12 & 4095])
}

pub fn pack(tiles: impl Iterator<Item = u32>) -> u32 {
    tiles.enumerate().fold(GOAL, |order, (place, tile)| order & !(7 << (3 * place)) | tile << (3 * place))
}

pub fn tile_at(order: u32, place: usize) -> usize {
    order as usize >> (3 * place) & 7
}

/// The place in reading order of the tile on `cell`, among the tiles on `cells`.
#[inline(always)]
pub fn place<L: Lanes>(cells: L, cell: L) -> L {
    let one = L::splat(1);
    cells.and(one.shl(cell).sub(one)).count_ones()
}

/// The order after a tile slides between two cells, so that the tiles are on `cells`.
#[inline(always)]
pub fn after_slide<L: Lanes>(order: L, cells: L, from: L, to: L) -> L {
    let one = L::splat(1);
    moved(order, place(cells.xor(one.shl(to)), from), place(cells, to))
}

/// The order after the tile in place `from` moves to place `to`. Keeps the bits above the order.
#[inline(always)]
pub fn moved<L: Lanes>(order: L, from: L, to: L) -> L {
    let one = L::splat(1);
    let three = L::splat(3);
    let seven = L::splat(7);
    // The mask changes nothing, but spares the compiler a guard on each shift.
    let from = from.add(from).add(from).and(L::splat(31));
    let to = to.add(to).add(to).and(L::splat(31));
    let forward = from.less_than(to);
    // The places that the jumped tiles close up into: from the lower of the two places up to the higher.
    let span = one.shl(from).sub(one).xor(one.shl(to).sub(one));
    let closed_up = L::select(forward, span, span.shl(three));
    let shifted = L::select(forward, order.shr(three), order.shl(three));
    let jumped = order.xor(shifted).and(closed_up);
    let landed = order.shr(from).xor(order.shr(to)).and(seven).shl(to);
    order.xor(jumped).xor(landed)
}

/// The digits of two neighbouring places after their tiles swap.
pub fn swap_digits(earlier: usize, later: usize) -> (usize, usize) {
    if later > earlier { (later - 1, earlier) } else { (later, earlier + 1) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn permutations(count: u32) -> Vec<Vec<u32>> {
        (0..count).fold(vec![vec![]], |shorter, tile| {
            let insert = |tiles: &Vec<u32>, at: usize| [&tiles[..at], &[tile], &tiles[at..]].concat();
            shorter.iter().flat_map(|tiles| (0..=tiles.len()).map(move |at| insert(tiles, at))).collect()
        })
    }

    #[test]
    fn ranks_number_the_orders_from_zero_without_gaps() {
        for count in 1..=8 {
            let mut ranks: Vec<_> =
                permutations(count).into_iter().map(|tiles| rank(pack(tiles.into_iter()))).collect();
            ranks.sort_unstable();
            assert!(ranks.into_iter().eq(0..factorial(count as usize)));
        }
        assert_eq!(rank(GOAL), 0);
    }

    #[test]
    fn moving_a_tile_is_removing_and_inserting_it() {
        for tiles in permutations(8).into_iter().step_by(97) {
            for (from, to) in (0..64).map(|pair| (pair / 8, pair % 8)) {
                let mut expected = tiles.clone();
                let tile = expected.remove(from);
                expected.insert(to, tile);
                let order = 0xa5 << BITS | pack(tiles.iter().copied());
                assert_eq!(moved(order, from as u32, to as u32), 0xa5 << BITS | pack(expected.into_iter()));
            }
        }
    }
}
