/// Sets of numbers that can be joined. Joining by size keeps the trees shallow, so a lookup need change nothing.
#[derive(Clone, Default)]
pub struct UnionFind {
    parents: Vec<u32>,
    sizes: Vec<u32>,
}

impl UnionFind {
    pub fn len(&self) -> usize {
        self.parents.len()
    }

    /// A new number, in a set of its own.
    pub fn add(&mut self) -> u32 {
        let new = self.parents.len() as u32;
        self.parents.push(new);
        self.sizes.push(1);
        new
    }

    /// The number that stands for the set of `member`.
    #[inline]
    pub fn find(&self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            member = self.parents[member as usize];
        }
        member
    }

    pub fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.find(a) as usize, self.find(b) as usize);
        if a != b {
            let (small, large) = if self.sizes[a] < self.sizes[b] { (a, b) } else { (b, a) };
            self.parents[small] = large as u32;
            self.sizes[large] += self.sizes[small];
        }
    }
}
