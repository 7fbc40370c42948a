//! Tells whether a state has a fact, or a pair of facts, that no state with its estimate has had.
//!
//! Lipovetzky and Geffner (2017), "Best-first width search: exploration and exploitation in classical planning".

/// With more variables, pairs take longer than the heuristics do.
const MOST_VARIABLES_FOR_PAIRS: usize = 128;

/// A bit for each that has been seen, by its hash. A collision only makes a state look less new.
pub struct Novelty {
    bits: Vec<u64>,
    hashes: Vec<u64>,
}

impl Novelty {
    pub fn new(facts: usize, memory: u64) -> Self {
        let words = (facts as u64 * facts as u64).min(memory / 128).clamp(1 << 8, 1 << 22);
        Self { bits: vec![0; 1 << words.ilog2()], hashes: Vec::new() }
    }

    pub fn bytes(&self) -> u64 {
        8 * self.bits.len() as u64
    }

    /// 0 for a new fact, 1 for a new pair, and else 2. `parent` has its values if it had the same `estimate`.
    pub fn rank(&mut self, estimate: u32, values: &[u32], parent: Option<&[u32]>) -> u32 {
        let spread = |(variable, &value): (u64, &u32)| {
            let hash = (variable << 42 ^ u64::from(value) << 21 ^ u64::from(estimate))
                .wrapping_add(1)
                .wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (hash ^ hash >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93)
        };
        self.hashes.clear();
        self.hashes.extend((0..).zip(values).map(spread));
        let shift = 64 - (64 * self.bits.len()).ilog2();
        let mut is_new = |hash: u64| {
            let bit = (hash >> shift) as usize;
            let word = &mut self.bits[bit / 64];
            std::mem::replace(word, *word | 1 << (bit % 64)) >> (bit % 64) & 1 == 0
        };
        let mut rank = 2;
        for at in (0..values.len()).filter(|&at| parent.is_none_or(|parent| parent[at] != values[at])) {
            let own = self.hashes[at];
            if values.len() <= MOST_VARIABLES_FOR_PAIRS
                && self.hashes.iter().filter(|&&other| is_new(own.wrapping_add(other))).count() > 0
            {
                rank = rank.min(1);
            }
            rank = if is_new(own) { 0 } else { rank };
        }
        rank
    }
}
