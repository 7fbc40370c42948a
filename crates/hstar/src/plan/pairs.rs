//! The pairs of facts that may be true together in a state on some plan.

use super::model::{Fact, Model};

/// A set of facts by their numbers, with a bit for each.
#[derive(Clone, Debug, PartialEq)]
pub struct FactSet(pub Vec<u64>);

impl FactSet {
    pub fn is_subset(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(own, other)| own & !other == 0)
    }

    #[inline(always)]
    pub fn has(&self, fact: u32) -> bool {
        self.0[fact as usize / 64] >> (fact % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn put(&mut self, fact: u32, is_in: bool) {
        let word = &mut self.0[fact as usize / 64];
        *word = *word & !(1 << (fact % 64)) | u64::from(is_in) << (fact % 64);
    }

    #[inline(always)]
    pub fn intersect(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= other);
    }
}

/// Derived variables are left out. One more fact, the last, is always true.
#[derive(Clone, Debug)]
pub struct Pairs {
    /// As [`Model::first_facts`], of the stored variables.
    pub first_facts: Vec<u32>,
    /// For each fact, those that may be true with it. It is among them if it may be true at all.
    pub partners: Vec<FactSet>,
}

impl Pairs {
    /// All but those of two values of one variable.
    pub fn all(model: &Model) -> Self {
        let mut first_facts = model.first_facts();
        first_facts.truncate(model.stored + 1);
        let count = first_facts[model.stored] + 1;
        let mut every = FactSet(vec![0; count.div_ceil(64) as usize]);
        (0..count).for_each(|fact| every.put(fact, true));
        let mut partners = vec![every; count as usize];
        for values in first_facts.windows(2).map(|ends| ends[0]..ends[1]) {
            for fact in values.clone() {
                values.clone().for_each(|other| partners[fact as usize].put(other, other == fact));
            }
        }
        Self { first_facts, partners }
    }

    pub fn number(&self, fact: Fact) -> u32 {
        fact.number(&self.first_facts)
    }

    pub fn no_facts(&self) -> FactSet {
        FactSet(vec![0; self.partners.len().div_ceil(64)])
    }

    pub fn always(&self) -> u32 {
        self.partners.len() as u32 - 1
    }

    pub fn values(&self, variable: u32) -> std::ops::Range<u32> {
        self.first_facts[variable as usize]..self.first_facts[variable as usize + 1]
    }

    /// Whether each two of `facts` may be true together.
    pub fn allows(&self, facts: &[Fact]) -> bool {
        let goes_with = |(at, &fact)| {
            let partners = &self.partners[self.number(fact) as usize];
            facts[..=at].iter().all(|&other| partners.has(self.number(other)))
        };
        facts.iter().enumerate().all(goes_with)
    }
}
