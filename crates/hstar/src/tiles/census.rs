//! Breadth-first search of a whole puzzle.
//!
//! A state is the order of the tiles, read row by row without the blank, and the blank's cell. A sideways move keeps the
//! order, so one word has a bit for each cell of the blank, and such moves are shifts. Parity settles the last two tiles,
//! which halves the words.

use super::{Board, Error, Goal, Metric, Size};
use crate::hints::{prefer_huge_pages, prefetch};
use crate::search::{Budget, Limits, Pause};

/// Writes to the next level wait this long for their memory to arrive.
const DELAYED: usize = 32;

/// How many boards of a puzzle lie at each distance from its goal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Census {
    /// By distance, from 0.
    pub counts: Vec<u64>,
    /// The boards at the greatest distance, in order. Empty if a limit stopped the count.
    pub farthest: Vec<Board>,
    /// The limit that stopped it. Every count that is given is whole.
    pub stopped_by: Option<Pause>,
}

/// The tiles in order, four bits each.
type Order = u64;

/// A puzzle that is at least as wide as it is high, whose goal has the tiles in ascending order.
struct Shape {
    metric: Metric,
    width: usize,
    cells: usize,
    /// The cells of the blank at which the order is odd.
    odd_cells: u16,
    /// The number of bits that each number has.
    ones: Vec<u8>,
}

impl Census {
    /// The most cells that a puzzle may have for a census. Twelve take 120 MB and about 15 seconds.
    pub const MAX_CELLS: usize = 12;

    /// Counts every board that can reach `goal`. `progress` is told how many have been counted, after each distance.
    pub fn take(size: Size, goal: &Goal, limits: &Limits, progress: impl FnMut(u64)) -> Result<Self, Error> {
        Self::take_in(Metric::Single, size, goal, limits, progress)
    }

    /// Like [`Census::take`], with distances in `metric`.
    pub fn take_in(
        metric: Metric,
        size: Size,
        goal: &Goal,
        limits: &Limits,
        mut progress: impl FnMut(u64),
    ) -> Result<Self, Error> {
        let goal = goal.board(size)?;
        let cells = size.cells();
        if cells > Self::MAX_CELLS {
            return Err(Error::TooLargeForCensus(size));
        }
        // A tall puzzle is counted on its side, where more of the moves are sideways.
        let width = size.width().max(size.height());
        let place = |cell: usize| if width == size.width() { cell } else { cell % width * size.width() + cell / width };
        let blank = (0..cells).position(|cell| place(cell) == goal.blank()).unwrap_or_default();
        let is_odd = |&cell: &usize| (width - 1) * (cell / width).abs_diff(blank / width) % 2 == 1;
        let ones = (0..1u32 << cells).map(|bits| bits.count_ones() as u8).collect();
        let shape =
            Shape { metric, width, cells, odd_cells: (0..cells).filter(is_odd).map(|cell| 1 << cell).sum(), ones };

        let words = (3..cells).product::<usize>();
        let budget = Budget::start(limits);
        let mut census = Self { counts: vec![1], farthest: Vec::new(), stopped_by: None };
        if limits.memory.is_some_and(|most| most < 3 * 2 * words as u64) {
            return Ok(Self { stopped_by: Some(Pause::Memory), ..census });
        }
        let [mut seen, mut level, mut next] = [(); 3].map(|()| vec![0u16; words]);
        prefer_huge_pages(&mut level);
        prefer_huge_pages(&mut next);
        seen[0] = 1 << blank;
        level[0] = 1 << blank;
        loop {
            if let Err(pause) = shape.expand(&level, &mut next, &budget) {
                return Ok(Self { stopped_by: Some(pause), ..census });
            }
            next.iter_mut().zip(&mut seen).for_each(|(next, seen)| (*next, *seen) = (*next & !*seen, *next | *seen));
            match next.iter().map(|word| u64::from(word.count_ones())).sum() {
                0 => break,
                count => census.counts.push(count),
            }
            progress(census.counts.iter().sum());
            std::mem::swap(&mut level, &mut next);
            next.fill(0);
        }
        let names = Vec::from_iter((0..cells).map(|cell| goal.tiles()[place(cell)]).filter(|&tile| tile != 0));
        for (word, blanks) in level.into_iter().enumerate().filter(|word| word.1 != 0) {
            for blank in (0..cells).filter(|blank| blanks >> blank & 1 == 1) {
                let order = shape.orders(word)[usize::from(shape.odd_cells >> blank & 1)];
                let mut tiles = vec![0; cells];
                (0..cells - 1).for_each(|at| {
                    tiles[place(at + usize::from(at >= blank))] = names[(order >> (4 * at) & 15) as usize]
                });
                census.farthest.push(Board::from_permutation(size, tiles));
            }
        }
        census.farthest.sort_by(|a, b| a.tiles().cmp(b.tiles()));
        Ok(census)
    }
}

impl Shape {
    fn expand(&self, level: &[u16], next: &mut [u16], budget: &Budget) -> Result<(), Pause> {
        let width = self.width;
        let all = (1u16 << self.cells) - 1;
        let left_edge: u16 = (0..self.cells).step_by(width).map(|cell| 1 << cell).sum();
        let is_multi = self.metric == Metric::Multi;
        let mut delayed = [(0, 0); DELAYED];
        let mut made = 0;
        for (word, &blanks) in level.iter().enumerate() {
            if word % (1 << 16) == 0 {
                budget.check()?;
            }
            if blanks == 0 {
                continue;
            }
            let mut slid = blanks;
            for _ in 0..if is_multi { width - 1 } else { 1 } {
                slid |= (slid & !left_edge) >> 1 | slid << 1 & !left_edge & all;
            }
            next[word] |= slid;
            let orders = self.orders(word);
            let mut step = |from: usize, to: usize, order: Order| {
                // The tile passes those between the two cells, one way or the other.
                let first = 4 * from.min(to);
                let bits = 4 * (width - 1);
                let part = order >> first & ((16 << bits) - 1);
                let turned = if to < from {
                    part >> 4 | (part & 15) << bits
                } else {
                    (part << 4 | part >> bits) & ((16 << bits) - 1)
                };
                let order = order ^ (part ^ turned) << first;
                let word = self.word(order);
                prefetch(&next[word]);
                let (word, bit) = std::mem::replace(&mut delayed[made % DELAYED], (word, 1 << to));
                next[word] |= bit;
                made += 1;
                order
            };
            for (mut blanks, is_upward) in [(blanks >> width << width, true), (blanks & all >> width, false)] {
                while blanks != 0 {
                    let mut from = blanks.trailing_zeros() as usize;
                    let mut order = orders[usize::from(self.odd_cells >> from & 1)];
                    while let to = if is_upward { from.wrapping_sub(width) } else { from + width }
                        && to < self.cells
                    {
                        order = step(from, to, order);
                        from = to;
                        if !is_multi {
                            break;
                        }
                    }
                    blanks &= blanks - 1;
                }
            }
        }
        delayed.into_iter().for_each(|(word, bit)| next[word] |= bit);
        Ok(())
    }

    /// The order's place in the dictionary, halved.
    #[inline(always)]
    fn word(&self, order: Order) -> usize {
        let tiles = self.cells - 1;
        let mut used = 0usize;
        let mut word = 0;
        for at in 0..tiles - 2 {
            let tile = (order >> (4 * at) & 15) as usize;
            word = word * (tiles - at) + tile - usize::from(self.ones[used & ((1 << tile) - 1)]);
            used |= 1 << tile;
        }
        word
    }

    /// The even order of a word, and the odd one.
    #[inline(always)]
    fn orders(&self, word: usize) -> [Order; 2] {
        let tiles = self.cells - 1;
        let mut word = word as u32;
        let mut digits = 0u64;
        let mut parity = 0;
        for base in 3..=tiles as u32 {
            digits = digits << 4 | u64::from(word % base);
            parity ^= word % base;
            word /= base;
        }
        let mut unused: Order = 0xfedc_ba98_7654_3210;
        let mut order: Order = 0;
        for at in 0..tiles - 2 {
            let bit = 4 * (digits >> (4 * at) & 15);
            order |= (unused >> bit & 15) << (4 * at);
            unused = unused & ((1 << bit) - 1) | unused >> (bit + 4) << bit;
        }
        let endings = [unused & 0xff, (unused & 15) << 4 | unused >> 4 & 15];
        [0, 1].map(|wanted| order | endings[((parity ^ wanted) & 1) as usize] << (4 * (tiles - 2)))
    }
}
