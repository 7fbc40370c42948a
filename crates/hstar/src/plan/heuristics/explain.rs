use std::sync::Arc;

use foldhash::HashSet;

use super::{Explorer, LandmarkCut, Relaxation};
use crate::plan::space::{GroundTask, State};

/// What is behind the estimates of a state from which the relaxed task can be solved.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The actions whose costs add up to `hff`, in an order that works if nothing is deleted. One that comes again, for
    /// another of its conditional effects, is counted once.
    pub relaxed_plan: Vec<u32>,
    /// Those of them that apply in the state itself. Greedy search tries these first.
    pub preferred: Vec<u32>,
    /// Their shares add up to `lmcut`.
    pub landmarks: Vec<Landmark>,
}

/// Some actions of which each plan has at least one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Landmark {
    /// In ascending order.
    pub actions: Vec<u32>,
    /// The part of each one's cost that is counted here, and for no other landmark.
    pub share: f64,
}

impl GroundTask {
    /// `None` if not even the relaxed task can be solved from `state`, which proves it a dead end.
    pub fn explain(&self, state: &State) -> Option<Explanation> {
        let machine = &self.machine;
        let values = machine.values(&state.0);
        let relaxation = Arc::new(Relaxation::new(&machine.model));
        let mut explorer = Explorer::new(Arc::clone(&relaxation), &machine.costs);
        explorer.relaxed_plan(&values)?;
        let mut applicable = Vec::new();
        machine.generator.applicable(&values, &mut applicable);
        let mut applicable = HashSet::from_iter(applicable);
        let ready = explorer.planned_operators().filter_map(|(operator, is_ready)| is_ready.then_some(operator));
        let preferred = Vec::from_iter(ready.filter(|operator| applicable.remove(operator)));
        let mut landmarks = Vec::new();
        LandmarkCut::new(relaxation, &machine.costs).estimate(&values, |actions, share| {
            landmarks.push(Landmark { actions: actions.to_vec(), share: self.task.real_cost(share.into()) });
        })?;
        // They are found from the goal back.
        landmarks.reverse();
        Some(Explanation { relaxed_plan: explorer.steps(&values), preferred, landmarks })
    }
}
