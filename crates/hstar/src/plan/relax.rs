//! Relaxing a task by hand, as textbooks do to find a heuristic.

use super::Task;
use super::lifted::Condition;

/// Makes each atom of `predicate` just what is wanted of it, and returns how many there were.
fn grant(condition: &mut Condition, predicate: u32, is_wanted: bool) -> usize {
    match condition {
        Condition::Atom(atom) if atom.symbol == predicate => {
            *condition = if is_wanted { Condition::And(Vec::new()) } else { Condition::Or(Vec::new()) };
            1
        }
        Condition::Atom(_) | Condition::Equal(_) => 0,
        Condition::Not(inner) => grant(inner, predicate, !is_wanted),
        Condition::And(parts) | Condition::Or(parts) => {
            parts.iter_mut().map(|part| grant(part, predicate, is_wanted)).sum()
        }
        Condition::Imply(parts) => {
            grant(&mut parts[0], predicate, !is_wanted) + grant(&mut parts[1], predicate, is_wanted)
        }
        Condition::Exists(_, inner) | Condition::Forall(_, inner) => grant(inner, predicate, is_wanted),
    }
}

impl Task {
    /// The task in which no precondition asks anything of `predicate`. Each plan still works there, so the cost of a
    /// cheapest one is an admissible estimate. `None` if no precondition has it.
    pub fn without_preconditions(&self, predicate: &str) -> Option<Self> {
        let predicate = self.predicates.get_index_of(&predicate.to_lowercase())? as u32;
        let mut relaxed = self.clone();
        let granted: usize =
            relaxed.actions.values_mut().map(|action| grant(&mut action.precondition.condition, predicate, true)).sum();
        (granted > 0).then_some(relaxed)
    }
}
