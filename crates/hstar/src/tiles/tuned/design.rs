//! Which pattern databases to use for a size and a goal.

use super::catalogue::Catalogue;
use super::partitions::partitions;
use crate::tiles::Size;
use crate::tiles::pdb::{MAX_CELLS, MAX_SMALL_CELLS, Pattern, order};

/// A pattern on the board turned or mirrored.
#[derive(Clone, Copy, Debug)]
pub struct Image {
    /// Where each cell of the board is, as the pattern sees it.
    pub cells: [u8; 32],
    pub pattern: Pattern,
}

impl Image {
    /// The cells of the board itself that its tiles cover at the goal.
    pub fn covered(&self, size: Size) -> u32 {
        (0..size.cells()).map(|cell| (self.pattern.cells >> self.cells[cell] & 1) << cell).sum()
    }
}

/// The description of a heuristic, without its tables: the maximum, over its views, of the sum of a view's tables.
#[derive(Clone, Debug)]
pub struct Design {
    pub size: Size,
    pub images: Vec<Image>,
    /// Each divides the tiles among some of `images`, by their numbers.
    pub views: Vec<Vec<usize>>,
    pub automaton_depth: usize,
}

impl Design {
    /// The designs for goals with the blank on `blank`, from the cheapest to the strongest. None above 25 cells.
    pub fn all(size: Size, blank: usize) -> Vec<Self> {
        if size.cells() > MAX_CELLS {
            return Vec::new();
        }
        let upright = if size.width() <= size.height() { size } else { size.transposed() };
        let mut turns = symmetries(size, upright);
        // Goals that are images of one another then share their tables.
        turns.sort_by_key(|cells| cells[blank]);
        let same_blank = turns.iter().take_while(|cells| cells[blank] == turns[0][blank]).count();
        if size.cells() > MAX_SMALL_CELLS {
            return Self::all_large(size, upright, blank, &turns[..same_blank]);
        }
        let mut mirrors = turns[1..same_blank].to_vec();
        if upright.width() == upright.height() {
            // This keeps the blank in the same half, so it needs at most the smaller tables again.
            mirrors.insert(0, turns[0].map(|cell| transposed_cell(upright, cell.into()) as u8));
        }
        let design = |plan: Plan| {
            let view = |&cells: &[u8; 32]| {
                let patterns = plan.patterns(upright, cells[blank].into());
                Vec::from_iter(patterns.into_iter().map(|pattern| Image { cells, pattern }))
            };
            let mut images = view(&turns[0]);
            let is_new = |other: &Image| images.iter().all(|image| image.covered(size) != other.covered(size));
            let second = mirrors.iter().map(view).find(|other| other.iter().any(is_new));
            images.extend(second.into_iter().flatten());
            let views = Vec::from_iter(0..images.len()).chunks(plan.lengths.len()).map(<[_]>::to_vec).collect();
            Self { size, images, views, automaton_depth: plan.automaton_depth }
        };
        Plan::all(upright).into_iter().map(design).collect()
    }

    /// Ever larger patterns, and then ever more partitions into the largest. `turns` agree on where the blank goes.
    fn all_large(size: Size, upright: Size, blank: usize, turns: &[[u8; 32]]) -> Vec<Self> {
        let tiles = size.cells() - 1;
        let blank = usize::from(turns[0][blank]);
        let symmetries = symmetries(upright, upright);
        let mirrors = Vec::from_iter(symmetries.iter().copied().filter(|cells| cells[blank] == blank as u8));
        let design = |largest: usize, most_tables: usize, depth: usize| {
            let lengths = evenly(tiles, tiles.div_ceil(largest));
            let mut catalogue = Catalogue::new(upright, blank, &symmetries);
            for cells in partitions(upright, blank, &lengths, &mirrors, most_tables).concat() {
                catalogue.add(cells);
            }
            let mut views = catalogue.partitions(lengths.len());
            views.iter_mut().for_each(|view| view.sort_by_key(|&image| catalogue.images[image].1.pattern.tiles()));
            let on_board = |image: Image| Image { cells: turns[0].map(|cell| image.cells[usize::from(cell)]), ..image };
            let images = catalogue.images.into_iter().map(|(_, image)| on_board(image)).collect();
            // Narrow boards have fewer paths of each length, so a deeper automaton costs the same.
            let depths = [[14, 18, 22], [10, 12, 15], [10, 12, 14]][upright.width().min(4) - 2];
            Self { size, images, views, automaton_depth: depths[depth] }
        };
        // Each image of a partition is a view for no more tables, so a goal with many needs fewer partitions.
        let (largest, most) = if tiles <= 21 { (7, 12) } else { (6, 48 / turns.len().div_ceil(4)) };
        let mut designs = vec![design(largest - 2, 12, 0), design(largest - 1, 12, 1)];
        designs.extend([(4, 1), (most / 3, 1), (most, 2)].map(|(tables, depth)| design(largest, tables.max(4), depth)));
        designs.dedup_by_key(|design| (design.patterns(), design.automaton_depth));
        designs
    }

    /// Roughly how many times less time it leaves than Manhattan distance does. Fitted on the 15- and the 24-puzzle.
    pub fn strength(&self) -> f64 {
        let pairs: usize = self.views[0]
            .iter()
            .map(|&image| self.images[image].pattern.tiles())
            .map(|tiles| tiles * (tiles - 1))
            .sum();
        (0.09 * pairs as f64).exp() * (self.views.len() as f64 / 2.0).max(1.0).powf(0.25)
    }

    /// Each pattern once.
    pub fn patterns(&self) -> Vec<Pattern> {
        let mut distinct = Vec::new();
        for Image { pattern, .. } in &self.images {
            if !distinct.contains(pattern) {
                distinct.push(*pattern);
            }
        }
        distinct
    }
}

fn evenly(tiles: usize, parts: usize) -> Vec<usize> {
    (0..parts).map(|part| (tiles + part) / parts).collect()
}

fn transposed_cell(size: Size, cell: usize) -> usize {
    let (x, y) = size.position(cell);
    x * size.height() + y
}

/// Every way to lay a board of `size` onto one of `upright`.
fn symmetries(size: Size, upright: Size) -> Vec<[u8; 32]> {
    let transposes = [(false, size), (true, size.transposed())].into_iter().filter(|&(_, image)| image == upright);
    let symmetry = |transpose: bool, flips: u8| {
        std::array::from_fn(|cell| {
            let cell = cell % size.cells();
            let (x, y) = upright.position(if transpose { transposed_cell(size, cell) } else { cell });
            let x = if flips & 1 == 0 { x } else { upright.width() - 1 - x };
            let y = if flips & 2 == 0 { y } else { upright.height() - 1 - y };
            (y * upright.width() + x) as u8
        })
    };
    transposes.flat_map(|(transpose, _)| (0..4).map(move |flips| symmetry(transpose, flips))).collect()
}

/// Cuts a tour of the cells, the blank's left out, into patterns.
struct Plan {
    tour: Vec<usize>,
    lengths: Vec<usize>,
    automaton_depth: usize,
}

impl Plan {
    fn all(upright: Size) -> Vec<Self> {
        let tiles = upright.cells() - 1;
        let rows = Vec::from_iter(0..upright.cells());
        let plan = |tour: &[usize], lengths: &[usize], automaton_depth| Self {
            tour: tour.to_vec(),
            lengths: lengths.to_vec(),
            automaton_depth,
        };
        if tiles <= order::MAX_TILES {
            // One exact table leaves nothing to prune.
            vec![plan(&rows, &[tiles], 2)]
        } else if upright.width() == 4 {
            // Of some thirty partitions tried on random boards, these left the fewest nodes.
            let fives = [0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 15, 8, 9, 12, 13, 14];
            let sixes = [0, 1, 2, 3, 4, 5, 6, 7, 11, 15, 8, 9, 10, 12, 13, 14];
            vec![plan(&fives, &[5, 5, 5], 8), plan(&sixes, &[6, 3, 6], 10), plan(&rows, &[7, 8], 14)]
        } else {
            // Narrow boards have fewer paths of each length, so a deeper automaton costs the same.
            let depths = if upright.width() == 2 { [12, 18] } else { [8, 12] };
            let small = (tiles > 10).then(|| plan(&rows, &evenly(tiles, 3), depths[0]));
            let large = plan(&rows, &evenly(tiles, 2), depths[usize::from(tiles > 12)]);
            small.into_iter().chain([large]).collect()
        }
    }

    fn patterns(&self, upright: Size, blank: usize) -> Vec<Pattern> {
        let mut tour = self.tour.iter().filter(|&&cell| cell != blank);
        let cells = self.lengths.iter().map(|&length| tour.by_ref().take(length).map(|cell| 1 << cell).sum());
        cells.map(|cells| Pattern::new(upright, cells, blank)).collect()
    }
}
