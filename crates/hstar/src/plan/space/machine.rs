//! States as a few words, and the steps between them.

use super::generator::Generator;
use crate::plan::lists::Lists;
use crate::plan::model::{Axiom, FALSE, Fact, Model, TRUE, all_hold};

/// Where a variable is in a state.
#[derive(Clone, Copy, Debug)]
struct Slot {
    word: u32,
    shift: u32,
    mask: u32,
}

/// What an operator without conditional effects does to one word.
#[derive(Clone, Copy, Debug, Default)]
struct Write {
    word: u32,
    kept: u64,
    set: u64,
}

#[derive(Clone, Debug)]
pub struct Machine {
    pub model: Model,
    pub words: usize,
    pub generator: Generator,
    /// For each operator.
    pub costs: Vec<u32>,
    slots: Vec<Slot>,
    /// None for an operator with conditional effects.
    writes: Lists<Write>,
    /// For each variable, the axioms of its own stratum that need it.
    dependants: Lists,
}

impl Machine {
    pub fn new(mut model: Model) -> Self {
        let mut used = 0;
        let slot = |&size: &u32| {
            let bits = (size - 1).ilog2() + 1;
            let first = if used % 64 + bits > 64 { u32::next_multiple_of(used, 64) } else { used };
            used = first + bits;
            Slot { word: first / 64, shift: first % 64, mask: u32::MAX >> (32 - bits) }
        };
        let slots = Vec::from_iter(model.sizes[..model.stored].iter().map(slot));
        let mut writes = Lists::default();
        for operator in &model.operators {
            let mut own = Vec::<Write>::new();
            for Fact { variable, value } in operator.effects.iter().map(|effect| effect.fact) {
                let Slot { word, shift, mask } = slots[variable as usize];
                own.push(Write { word, kept: !(u64::from(mask) << shift), set: u64::from(value) << shift });
            }
            own.sort_by_key(|write| write.word);
            let joined = |a: Write, b: Write| Write { kept: a.kept & b.kept, set: a.set & b.kept | b.set, ..a };
            let by_word = own.chunk_by(|a, b| a.word == b.word).filter_map(|own| own.iter().copied().reduce(joined));
            writes.push(by_word.take(if operator.is_conditional() { 0 } else { usize::MAX }));
        }
        model.axioms.sort_by_key(|axiom| axiom.stratum);
        let mut strata = vec![None; model.sizes.len()];
        model.axioms.iter().for_each(|axiom| strata[axiom.head as usize] = Some(axiom.stratum));
        let needs = model
            .axioms
            .iter()
            .zip(0..)
            .flat_map(|(axiom, number)| axiom.body.iter().map(move |fact| (fact, axiom, number)));
        let needs = needs.filter(|(fact, axiom, _)| strata[fact.variable as usize] == Some(axiom.stratum));
        Self {
            words: (used as usize).div_ceil(64).max(1),
            generator: Generator::new(&model),
            costs: model.operators.iter().map(|operator| operator.cost).collect(),
            dependants: Lists::grouped(model.sizes.len(), needs.map(|(fact, _, number)| (fact.variable, number))),
            slots,
            writes,
            model,
        }
    }

    #[inline(always)]
    pub fn value(&self, state: &[u64], variable: u32) -> u32 {
        let Slot { word, shift, mask } = self.slots[variable as usize];
        (state[word as usize] >> shift) as u32 & mask
    }

    fn set(&self, state: &mut [u64], Fact { variable, value }: Fact) {
        let Slot { word, shift, mask } = self.slots[variable as usize];
        state[word as usize] = state[word as usize] & !(u64::from(mask) << shift) | u64::from(value) << shift;
    }

    pub fn start(&self) -> Vec<u64> {
        let mut state = vec![0; self.words];
        (0..)
            .zip(&self.model.init[..self.model.stored])
            .for_each(|(variable, &value)| self.set(&mut state, Fact { variable, value }));
        state
    }

    /// Gives `values` the value of each variable, the derived ones too.
    #[inline]
    pub fn unpack(&self, state: &[u64], values: &mut Vec<u32>) {
        values.clear();
        values.extend(self.slots.iter().map(|slot| (state[slot.word as usize] >> slot.shift) as u32 & slot.mask));
        if values.len() < self.model.sizes.len() {
            values.resize(self.model.sizes.len(), FALSE);
            self.derive(values);
        }
    }

    pub fn values(&self, state: &[u64]) -> Vec<u32> {
        let mut values = Vec::new();
        self.unpack(state, &mut values);
        values
    }

    fn derive(&self, values: &mut [u32]) {
        let mut again = Vec::new();
        for axiom in &self.model.axioms {
            let mut next = Some(axiom);
            while let Some(Axiom { head, body, .. }) = next {
                if values[*head as usize] == FALSE && all_hold(body, values) {
                    values[*head as usize] = TRUE;
                    again.extend(&self.dependants[*head]);
                }
                next = again.pop().map(|axiom: u32| &self.model.axioms[axiom as usize]);
            }
        }
    }

    /// Changes `state`, which has `values`, by an operator that applies.
    #[inline(always)]
    pub fn apply(&self, operator: u32, values: &[u32], state: &mut [u64]) {
        let writes = &self.writes[operator];
        for write in writes {
            state[write.word as usize] = state[write.word as usize] & write.kept | write.set;
        }
        if writes.is_empty() {
            let effects = self.model.operators[operator as usize].effects.iter();
            effects
                .filter(|effect| all_hold(&effect.condition, values))
                .for_each(|effect| self.set(state, effect.fact));
        }
    }
}
