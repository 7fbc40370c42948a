//! Beam search on one board in memory, whatever the width.
//!
//! A node is its path. A layer stays in the order of a depth-first walk, so the board gets from each node to the next
//! by undoing and making a few moves.
//!
//! Lowerre (1976), "The HARPY speech recognition system".

use crate::hints::{prefer_huge_pages, prefetch};
use crate::search::{Budget, Pause, Stats};
use crate::simd::{Isa, Kernel, Lanes};
use crate::tiles::Move;

/// A board that scores its moves. A *step* is a position in [`Move::ALL`], and must be legal.
pub trait Guide {
    fn manhattan(&self) -> u32;
    /// A bit for each step.
    fn legal_moves(&self) -> u8;
    fn apply(&mut self, step: usize);
    fn effect<const STEP: usize>(&mut self) -> Effect;
}

/// What a move does.
#[derive(Clone, Copy)]
pub struct Effect {
    pub score: i32,
    /// The change in Manhattan distance.
    pub distance: i32,
    /// To be xored into the board's hash.
    hash: u64,
}

impl Effect {
    /// `tile` slides between two `cells`, however those are numbered.
    #[inline(always)]
    pub fn new(score: i32, distance: i32, tile: u16, cells: [u16; 2]) -> Self {
        let [from, to] = cells.map(|cell| {
            let spread = (u64::from(tile) << 16 | u64::from(cell)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (spread ^ spread >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93)
        });
        Self { score, distance, hash: from ^ to }
    }
}

/// Paths are kept in links of this many moves.
const LINK_MOVES: usize = 32;

/// Up to [`LINK_MOVES`] moves, the latest in the lowest two bits, after those of an earlier link.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
pub struct Link {
    moves: u64,
    earlier: u32,
}

#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
pub struct Node {
    pub path: Link,
    /// Less is better. It is relative to the best of the layer before.
    pub score: i32,
    pub manhattan: u32,
    hash: u64,
}

/// How a beam ended.
pub enum BeamResult {
    Solved(Vec<Move>),
    /// It ran out of nodes that can beat the length given.
    Beaten,
    /// It stopped getting nearer. These moves lead to the nearest board that it saw, at this Manhattan distance.
    Stalled(Vec<Move>, u32),
}

pub struct Beam<G> {
    pub guide: G,
    /// It may be lowered between layers.
    pub width: usize,
    /// It has arrived at this Manhattan distance.
    pub near_enough: u32,
    /// It stalls after so many layers that come no nearer.
    pub patience: usize,
    /// What a change of direction adds to the score.
    pub turn_toll: i32,
    pub depth: usize,
    pub layer: Vec<Node>,
    children: Vec<Node>,
    /// Link 0 stands for no moves.
    links: Vec<Link>,
    /// Where the guide's board is, at `depth`.
    at: Link,
    /// Parts of the hashes of recent nodes. A collision only drops a node.
    seen: Vec<u32>,
    sample: Vec<i32>,
}

/// The memory for each node of the width, in a search that goes `depth` deep.
pub fn bytes_for_node(depth: usize) -> u64 {
    (4 * size_of::<Node>() + size_of::<[u32; 8]>() + (depth / LINK_MOVES + 1) * size_of::<Link>()) as u64
}

impl<G: Guide> Beam<G> {
    /// `depth` is a guess at the deepest that it will go.
    pub fn new(guide: G, width: usize, depth: usize) -> Self {
        let root = Node { manhattan: guide.manhattan(), hash: 1, ..Node::default() };
        let mut seen = vec![0; (4 * width).next_power_of_two().max(1 << 10)];
        let mut layer = Vec::with_capacity(width + 1);
        let mut children = Vec::with_capacity(3 * width + 1);
        prefer_huge_pages(&mut seen);
        prefer_huge_pages(&mut layer);
        prefer_huge_pages(&mut children);
        let mut links = Vec::with_capacity(1 + depth / LINK_MOVES * width);
        layer.push(root);
        links.push(root.path);
        Self {
            guide,
            width,
            near_enough: 0,
            patience: 100,
            turn_toll: 0,
            depth: 0,
            layer,
            children,
            links,
            at: root.path,
            seen,
            sample: Vec::new(),
        }
    }

    /// Looks for a solution of fewer than `beat` moves. `watch` sees each layer.
    pub fn run(
        &mut self,
        beat: usize,
        (isa, budget): (Isa, &Budget),
        stats: &mut Stats,
        mut watch: impl FnMut(&mut Self),
    ) -> Result<BeamResult, Pause> {
        let mut nearest = self.layer[0];
        let mut nearest_depth = 0;
        while nearest.manhattan > self.near_enough {
            if self.depth > nearest_depth + self.patience {
                return Ok(BeamResult::Stalled(self.moves(nearest.path, nearest_depth), nearest.manhattan));
            }
            let most_distance = beat.saturating_sub(self.depth + 1).min(u32::MAX as usize) as u32;
            let best = isa.run(Step { beam: self, most_distance, budget, stats })?;
            let Some(best) = best else { return Ok(BeamResult::Beaten) };
            if best.manhattan < nearest.manhattan {
                nearest = best;
                nearest_depth = self.depth;
            }
            watch(self);
        }
        Ok(BeamResult::Solved(self.moves(nearest.path, nearest_depth)))
    }

    /// The moves of a node that was in the layer at `depth`.
    pub fn moves(&self, path: Link, depth: usize) -> Vec<Move> {
        let mut moves = Vec::with_capacity(depth);
        self.links_of(path, depth).for_each(|(_, latest_first)| moves.extend(latest_first));
        moves.reverse();
        moves
    }

    /// The moves that led to the guide's board, the latest first.
    pub fn latest_moves(&self) -> impl Iterator<Item = Move> {
        self.links_of(self.at, self.depth).flat_map(|(_, moves)| moves)
    }

    /// From the last link of such a node to its first: the number of the link before it, and its moves, the latest first.
    pub fn links_of(&self, path: Link, depth: usize) -> impl Iterator<Item = (u32, impl Iterator<Item = Move>)> {
        let counts = std::iter::once(moves_in_link(depth)).chain(std::iter::repeat(LINK_MOVES));
        let links = std::iter::successors(Some(path), |link| Some(self.links[link.earlier as usize]));
        links.zip(counts).take(depth.div_ceil(LINK_MOVES)).map(|(Link { moves, earlier }, count)| {
            (earlier, (0..count).map(move |back| Move::ALL[(moves >> (2 * back)) as usize % 4]))
        })
    }

    /// Takes the board from `from` to `to`, which have `count` moves each.
    #[inline(always)]
    fn travel(&mut self, from: Link, to: Link, count: usize) {
        let is_near = { from.earlier } == { to.earlier };
        let differing = if is_near { (65 - (from.moves ^ to.moves).leading_zeros() as usize) / 2 } else { count };
        for back in 0..differing {
            self.guide.apply(((from.moves >> (2 * back)) as usize % 4) ^ 1);
        }
        if !is_near {
            self.travel_far(from.earlier, to.earlier);
        }
        for back in (0..differing).rev() {
            self.guide.apply((to.moves >> (2 * back)) as usize % 4);
        }
    }

    #[inline(never)]
    fn travel_far(&mut self, from: u32, to: u32) {
        self.travel(self.links[from as usize], self.links[to as usize], LINK_MOVES);
    }

    #[inline(always)]
    fn expand(&mut self, node: Node, most_distance: u32) -> u64 {
        self.travel(self.at, node.path, moves_in_link(self.depth));
        self.at = node.path;
        let mut path = node.path;
        if self.depth > 0 && self.depth.is_multiple_of(LINK_MOVES) {
            self.links.push(path);
            path = Link { moves: 0, earlier: self.links.len() as u32 - 1 };
        }
        let back = if self.depth == 0 { 0 } else { 1 << ((node.path.moves % 4) ^ 1) };
        let legal = self.guide.legal_moves() & !back;
        let mut add = |step: u64, effect: Effect| {
            let manhattan = node.manhattan.wrapping_add_signed(effect.distance);
            if manhattan < most_distance {
                let path = Link { moves: path.moves << 2 | step, ..path };
                let hash = node.hash ^ effect.hash;
                let toll = if step == node.path.moves % 4 { 0 } else { self.turn_toll };
                self.children.push(Node { path, score: node.score + effect.score + toll, manhattan, hash });
            }
        };
        macro_rules! try_steps {
            ($($step:literal),*) => {$(
                if legal >> $step & 1 == 1 {
                    add($step, self.guide.effect::<$step>());
                }
            )*};
        }
        try_steps!(0, 1, 2, 3);
        legal.count_ones().into()
    }

    /// The least score among the children, and about the greatest that fits in the width.
    fn range_of_scores(&mut self) -> (i32, i32) {
        const SAMPLE: usize = 2048;
        let every = (self.children.len() / SAMPLE) | 1;
        self.sample.clear();
        self.sample.extend(self.children.iter().step_by(every).map(|child| child.score));
        let least = self.sample.iter().copied().min().unwrap_or_default();
        let rank = (self.width - 1) / every;
        (least, if rank + 1 < self.sample.len() { *self.sample.select_nth_unstable(rank).1 } else { i32::MAX })
    }

    /// Makes the best children that are new the next layer, and returns the one nearest to the goal.
    #[inline(always)]
    fn select(&mut self) -> Option<Node> {
        const AHEAD: usize = 12;
        let (least, most) = self.range_of_scores();
        let mut kept = 0;
        for child in 0..self.children.len() {
            let node = self.children[child];
            self.children[kept] = node;
            kept += usize::from((node.score <= most) | (node.manhattan == 0));
        }
        let shift = 64 - self.seen.len().ilog2();
        let slot = |node: &Node| (node.hash >> shift) as usize;
        self.layer.clear();
        for (number, node) in self.children[..kept].iter().enumerate() {
            prefetch(&self.seen[slot(&self.children[(number + AHEAD).min(kept - 1)])]);
            let mark = (node.hash >> 12) as u32 | 1;
            let is_new = std::mem::replace(&mut self.seen[slot(node)], mark) != mark;
            if is_new && self.layer.len() < self.width || node.manhattan == 0 {
                self.layer.push(Node { score: node.score - least, ..*node });
            }
        }
        self.layer.iter().min_by_key(|node| node.manhattan).copied()
    }
}

/// How many of the moves to `depth` are in the last link.
fn moves_in_link(depth: usize) -> usize {
    depth.checked_sub(1).map_or(0, |before| before % LINK_MOVES + 1)
}

/// Makes the next layer.
struct Step<'a, G> {
    beam: &'a mut Beam<G>,
    /// A child must be nearer than this.
    most_distance: u32,
    budget: &'a Budget,
    stats: &'a mut Stats,
}

impl<G: Guide> Kernel for Step<'_, G> {
    type Output = Result<Option<Node>, Pause>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Self::Output {
        const NODES_BETWEEN_CHECKS: usize = 4096;
        let Self { beam, most_distance, budget, stats } = self;
        beam.children.clear();
        let mut done = 0;
        while done < beam.layer.len() {
            budget.check()?;
            let count = budget.take_expansions(NODES_BETWEEN_CHECKS.min(beam.layer.len() - done))?;
            for node in done..done + count {
                stats.generated += beam.expand(beam.layer[node], most_distance);
            }
            done += count;
            stats.expanded += count as u64;
        }
        stats.peak_frontier = stats.peak_frontier.max(done as u64);
        // The board follows the last parent's first legal move, so that it is as deep as the new layer.
        let step = beam.guide.legal_moves().trailing_zeros() as usize;
        beam.guide.apply(step);
        if beam.depth > 0 && beam.depth.is_multiple_of(LINK_MOVES) {
            beam.at = Link { moves: 0, earlier: beam.links.len() as u32 - 1 };
        }
        beam.at.moves = beam.at.moves << 2 | step as u64;
        beam.depth += 1;
        Ok(beam.select())
    }
}
