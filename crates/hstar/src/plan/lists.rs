use std::ops::Index;

/// Numbered lists in one block of memory.
#[derive(Clone, Debug)]
pub struct Lists<T = u32> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }
}

impl<T: Copy + Default> Lists<T> {
    /// `count` lists, from items that each say which they are in.
    pub fn grouped(count: usize, pairs: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        let mut starts = vec![0; count + 2];
        pairs.clone().for_each(|(list, _)| starts[list as usize + 2] += 1);
        (1..starts.len()).for_each(|list| starts[list] += starts[list - 1]);
        let mut items = vec![T::default(); starts.pop().unwrap_or(0) as usize];
        for (list, item) in pairs {
            items[starts[list as usize + 1] as usize] = item;
            starts[list as usize + 1] += 1;
        }
        Self { starts, items }
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// Of all lists together.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// Each item with the number of its list.
    pub fn pairs(&self) -> impl Iterator<Item = (u32, T)> + Clone {
        (0..self.len() as u32).flat_map(move |list| self[list].iter().map(move |&item| (list, item)))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.items[..])
    }
}

impl Lists {
    /// For each of `count` numbers, the lists that have it.
    pub fn inverted(&self, count: usize) -> Self {
        Self::grouped(count, self.pairs().map(|(list, item)| (item, list)))
    }
}

impl<T> Index<u32> for Lists<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, list: u32) -> &[T] {
        let ends = &self.starts[list as usize..][..2];
        &self.items[ends[0] as usize..ends[1] as usize]
    }
}
