use crate::plan::lists::Lists;
use crate::plan::pairs::Pairs;
use crate::plan::space::Machine;
use crate::search::Budget;

/// What the searches of one task share.
pub struct Setting<'a> {
    pub machine: &'a Machine,
    /// For each operator, the variables that it may change.
    pub changes: Lists,
    /// What pruning has found.
    pub pairs: Option<&'a Pairs>,
    pub tries_stubborn_sets: bool,
    /// No plan that costs more is wanted.
    pub most_cost: u32,
    /// In bytes.
    pub memory: u64,
    /// About so many nanoseconds.
    pub most_work: u64,
    pub budget: &'a Budget,
}

impl<'a> Setting<'a> {
    pub fn new(machine: &'a Machine, most_cost: u32, memory: u64, budget: &'a Budget) -> Self {
        let mut changes = Lists::default();
        for operator in &machine.model.operators {
            let mut variables = Vec::from_iter(operator.effects.iter().map(|effect| effect.fact.variable));
            variables.sort_unstable();
            variables.dedup();
            changes.push(variables);
        }
        Self {
            machine,
            changes,
            pairs: None,
            tries_stubborn_sets: false,
            most_cost,
            memory,
            most_work: u64::MAX,
            budget,
        }
    }
}
