//! Finds the number of a placement from the cells covered and the blank's cell.

use foldhash::HashMap;

use super::ones;
use crate::hints::prefetch;
use crate::simd::Lanes;

/// The most cells of a board with tables.
pub const MAX_CELLS: usize = 25;
/// Up to here, there is room for an entry for every set of cells.
pub const MAX_SMALL_CELLS: usize = 16;

const LOW_CELLS: usize = 13;

pub trait Numbering {
    /// Whether a key is the set of cells covered, or else its rank.
    const KEY_IS_SET: bool;

    /// The key of the set of cells `covered`. Bits above the cells are ignored.
    fn key(&self, covered: u32) -> u32;

    /// Where the region of a blank on `cell` is, among those of a set.
    fn spot<L: Lanes>(cell: L) -> L;

    /// The number of the placement of the set `key` that has the blank's region at `spot`.
    fn number(&self, key: u32, spot: u32) -> usize;

    #[inline(always)]
    fn find(&self, covered: u32, blank: usize) -> usize {
        self.number(self.key(covered), Self::spot(blank as u32))
    }
}

#[derive(Clone)]
pub enum Index {
    Direct(Direct),
    Ranked(Ranked),
}

/// For each set of cells: the number of its first placement in the low 16 bits, then 3 bits of region for each cell.
/// Cell 0 is left out of the key, since the number of tiles implies it.
#[derive(Clone)]
pub struct Direct(Box<[u64; 1 << (MAX_SMALL_CELLS - 1)]>);

/// Has entries only for the sets of the right size, in ascending order.
#[derive(Clone)]
pub struct Ranked {
    /// What the low cells and the high cells of a set add to its rank.
    low: Box<[u16; 1 << LOW_CELLS]>,
    high: Box<[u32; 1 << (MAX_CELLS - LOW_CELLS)]>,
    /// The number of the set's first placement, and the first byte of the set's `regions`.
    entries: Vec<[u32; 2]>,
    /// The number of each cell's region. Sets that differ only within their largest region share these.
    regions: Vec<[u8; 32]>,
}

/// What the search needs of a [`Direct`], without indirection.
pub struct DirectRef<'a>(&'a [u64; 1 << (MAX_SMALL_CELLS - 1)]);

/// Likewise of a [`Ranked`].
pub struct RankedRef<'a> {
    low: &'a [u16; 1 << LOW_CELLS],
    high: &'a [u32; 1 << (MAX_CELLS - LOW_CELLS)],
    entries: &'a [[u32; 2]],
    regions: &'a [u8],
}

impl Index {
    /// `list` has the covered cells and the blank's region of each placement. Those of one set follow one another.
    pub fn new(cells: usize, list: &[(u32, u32)]) -> Self {
        let mut first = 0;
        let sets = list.chunk_by(|a, b| a.0 == b.0).map(|placements| {
            first += placements.len();
            Set { first: first - placements.len(), placements }
        });
        if cells <= MAX_SMALL_CELLS {
            Self::Direct(Direct::new(sets))
        } else {
            Self::Ranked(Ranked::new(sets.collect()))
        }
    }

    /// The number of the placement that covers `covered` and has the blank on `blank`.
    #[inline]
    pub fn number(&self, covered: u32, blank: usize) -> usize {
        match self {
            Self::Direct(index) => index.borrowed().find(covered, blank),
            Self::Ranked(index) => index.borrowed().find(covered, blank),
        }
    }

    pub fn direct(&self) -> Option<DirectRef<'_>> {
        if let Self::Direct(index) = self { Some(index.borrowed()) } else { None }
    }

    pub fn ranked(&self) -> Option<RankedRef<'_>> {
        if let Self::Ranked(index) = self { Some(index.borrowed()) } else { None }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Direct(index) => size_of_val(&*index.0),
            Self::Ranked(index) => {
                size_of_val(&*index.low)
                    + size_of_val(&*index.high)
                    + size_of_val(&index.entries[..])
                    + size_of_val(&index.regions[..])
            }
        }
    }
}

struct Set<'a> {
    first: usize,
    placements: &'a [(u32, u32)],
}

impl Set<'_> {
    fn covered(&self) -> usize {
        self.placements[0].0 as usize
    }

    /// The free cells outside the first region, each with the number of its region.
    fn regions(&self) -> impl Iterator<Item = (usize, u8)> {
        let numbered = self.placements.iter().zip(0..).skip(1);
        numbered.flat_map(|(&(_, region), number)| ones(region).map(move |cell| (cell, number)))
    }
}

impl Direct {
    fn new<'a>(sets: impl Iterator<Item = Set<'a>>) -> Self {
        let mut entries: Box<[u64; _]> = bytemuck::zeroed_box();
        for set in sets {
            let first = u16::try_from(set.first).expect("16 cells have under 65,536 placements");
            let regions: u64 = set.regions().map(|(cell, number)| u64::from(number) << (16 + 3 * cell)).sum();
            entries[set.covered() / 2] = regions | u64::from(first);
        }
        Self(entries)
    }

    fn borrowed(&self) -> DirectRef<'_> {
        DirectRef(&self.0)
    }
}

impl Ranked {
    fn new(sets: Vec<Set<'_>>) -> Self {
        let low = bytemuck::zeroed_box();
        let high = bytemuck::zeroed_box();
        let entries = vec![[0; 2]; sets.len()];
        let mut index = Self { low, high, entries, regions: Vec::new() };
        let mut known = HashMap::default();
        let mut with_as_many = [0; LOW_CELLS + 1];
        for (low, rank) in index.low.iter_mut().enumerate() {
            *rank = with_as_many[low.count_ones() as usize];
            with_as_many[low.count_ones() as usize] += 1;
        }
        sets.iter().for_each(|set| index.high[set.covered() >> LOW_CELLS] += 1);
        index.high.iter_mut().fold(0, |before, count| before + std::mem::replace(count, before));
        for set in sets {
            let regions = (0..).zip(set.placements).map(|(number, &(_, region))| (region.count_ones(), number, region));
            let largest = regions.clone().max().unwrap_or_default();
            let mut numbers = [largest.1; 32];
            for (_, number, region) in regions.filter(|&region| region != largest) {
                ones(region).for_each(|cell| numbers[cell] = number);
            }
            let which = *known.entry(numbers).or_insert_with(|| {
                index.regions.push(numbers);
                index.regions.len() - 1
            });
            let rank = index.borrowed().rank(set.covered() as u32) as usize;
            index.entries[rank] = [set.first as u32, 32 * which as u32];
        }
        index
    }

    fn borrowed(&self) -> RankedRef<'_> {
        RankedRef { low: &self.low, high: &self.high, entries: &self.entries, regions: self.regions.as_flattened() }
    }
}

impl RankedRef<'_> {
    #[inline(always)]
    fn rank(&self, covered: u32) -> u32 {
        let (low, high) = (covered as usize % self.low.len(), (covered as usize >> LOW_CELLS) % self.high.len());
        u32::from(self.low[low]) + self.high[high]
    }
}

impl Numbering for DirectRef<'_> {
    const KEY_IS_SET: bool = true;

    #[inline(always)]
    fn key(&self, covered: u32) -> u32 {
        covered
    }

    #[inline(always)]
    fn spot<L: Lanes>(cell: L) -> L {
        cell.add(cell).add(cell).add(L::splat(16))
    }

    #[inline(always)]
    fn number(&self, covered: u32, spot: u32) -> usize {
        let entry = self.0[covered as usize / 2 % self.0.len()];
        (entry & 0xffff) as usize + entry.wrapping_shr(spot) as usize % 8
    }
}

impl Numbering for RankedRef<'_> {
    const KEY_IS_SET: bool = false;

    #[inline(always)]
    fn key(&self, covered: u32) -> u32 {
        let rank = self.rank(covered);
        self.entries.get(rank as usize).into_iter().for_each(prefetch);
        rank
    }

    #[inline(always)]
    fn spot<L: Lanes>(cell: L) -> L {
        cell
    }

    #[inline(always)]
    fn number(&self, rank: u32, spot: u32) -> usize {
        let [first, regions] = self.entries[rank as usize];
        first as usize + usize::from(self.regions[(regions + spot) as usize])
    }
}
