//! Replays a plan on the task as it is written. It shares nothing with grounding, and so checks that too.

use std::cell::Cell;

use foldhash::HashSet;

use super::Diagnostic;
use super::lifted::{Condition, GroundAtom, Object, Schema, Task, UNBOUND};
use super::read::{Step, read_steps};
use crate::search::{Budget, Limits, Pause};

/// What came of replaying a plan.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The plan's actions, such as `(stack a b)`.
    pub plan: Vec<String>,
    /// How many of them could be applied.
    pub applied: usize,
    /// What those cost.
    pub cost: f64,
    /// Why it is no solution.
    pub flaw: Option<Flaw>,
    /// The limit that stopped the replay, which then proves nothing.
    pub stopped_by: Option<Pause>,
    /// The atoms that are true after the steps that were applied, without the derived ones.
    state: Vec<GroundAtom>,
}

/// The first thing that is wrong with a plan.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flaw {
    /// The line of the step that cannot be applied. `None` if it is the goal that fails.
    pub line: Option<usize>,
    /// The smallest part of the precondition or the goal that is false, as PDDL. `None` for a wrong type or a cost that
    /// has no value.
    pub condition: Option<String>,
    /// All of it, in words.
    pub reason: String,
}

impl Verdict {
    /// Whether it is proved that the plan solves the task.
    pub fn is_valid(&self) -> bool {
        self.flaw.is_none() && self.stopped_by.is_none()
    }
}

impl Task {
    /// Replays `plan`, which has an action on each line. Fails if that cannot be read.
    pub fn verify(&self, plan: &str, limits: &Limits) -> Result<Verdict, Diagnostic> {
        let steps = read_steps(self, plan)?;
        let plan = steps.iter().map(|step| self.written(&self.actions, step.action as u32, &step.arguments)).collect();
        let mut verdict = Verdict { plan, applied: 0, cost: 0.0, flaw: None, stopped_by: None, state: Vec::new() };
        let facts = self.init.iter().cloned().collect();
        let mut replay = Replay { task: self, facts, budget: Budget::start(limits), bindings: Cell::new(0), cost: 0 };
        match replay.run(&steps, &mut verdict) {
            Ok(flaw) => verdict.flaw = flaw,
            Err(pause) => verdict.stopped_by = Some(pause),
        }
        verdict
            .state
            .extend(replay.facts.into_iter().filter(|atom| self.predicates[atom[0] as usize].stratum.is_none()));
        verdict.state.sort();
        Ok(Verdict { cost: self.real_cost(replay.cost), ..verdict })
    }

    /// The task that starts where the steps of `verdict` that could be applied end. That must be of this task.
    pub fn after(&self, verdict: &Verdict) -> Self {
        Self { init: verdict.state.clone(), ..self.clone() }
    }
}

struct Replay<'a> {
    task: &'a Task,
    facts: HashSet<GroundAtom>,
    budget: Budget,
    /// How many have been tried.
    bindings: Cell<u64>,
    cost: u64,
}

type Visit<'v> = &'v mut dyn FnMut(&mut [Object]) -> Result<bool, Pause>;

impl Replay<'_> {
    fn run(&mut self, steps: &[Step], verdict: &mut Verdict) -> Result<Option<Flaw>, Pause> {
        self.derive()?;
        for step in steps {
            if let Some((condition, cause)) = self.apply(step)? {
                let reason = format!("step {}, {}, {cause}", verdict.applied + 1, verdict.plan[verdict.applied]);
                return Ok(Some(Flaw { line: Some(step.place.line as usize), condition, reason }));
            }
            verdict.applied += 1;
            self.derive()?;
        }
        let goal = &self.task.goal;
        let flaw = |condition| {
            let reason = format!("the goal needs {condition}, which is false at the end");
            Flaw { line: None, condition: Some(condition), reason }
        };
        Ok(self.false_part(&goal.condition, goal, &mut goal.binding(&[]))?.map(flaw))
    }

    /// Whether `visit` is true of some binding of `variables`.
    fn any(
        &self,
        variables: &[usize],
        schema: &Schema,
        binding: &mut [Object],
        visit: Visit<'_>,
    ) -> Result<bool, Pause> {
        if self.bindings.replace(self.bindings.get() + 1).is_multiple_of(4096) {
            self.budget.check()?;
        }
        let Some((&first, rest)) = variables.split_first() else { return visit(binding) };
        let mut is_found = false;
        for &object in &self.task.types[schema.variables[first].kind] {
            binding[first] = object;
            is_found = self.any(rest, schema, binding, visit)?;
            if is_found {
                break;
            }
        }
        binding[first] = UNBOUND;
        Ok(is_found)
    }

    fn holds(&self, condition: &Condition, schema: &Schema, binding: &mut [Object]) -> Result<bool, Pause> {
        let mut has_part = |parts: &[Condition], value: bool| {
            parts.iter().map(|part| self.holds(part, schema, binding)).find(|own| *own != Ok(!value)).transpose()
        };
        Ok(match condition {
            Condition::And(parts) => has_part(parts, false)?.is_none(),
            Condition::Or(parts) => has_part(parts, true)?.is_some(),
            Condition::Atom(atom) => self.facts.contains(&GroundAtom::from_iter(atom.ground(binding))),
            Condition::Equal([left, right]) => left.value(binding) == right.value(binding),
            Condition::Not(inner) => !self.holds(inner, schema, binding)?,
            Condition::Imply(parts) => {
                !self.holds(&parts[0], schema, binding)? || self.holds(&parts[1], schema, binding)?
            }
            Condition::Exists(variables, body) => {
                self.any(variables, schema, binding, &mut |binding| self.holds(body, schema, binding))?
            }
            Condition::Forall(variables, body) => {
                !self.any(variables, schema, binding, &mut |binding| Ok(!self.holds(body, schema, binding)?))?
            }
        })
    }

    /// `None` if it holds.
    fn false_part(
        &self,
        condition: &Condition,
        schema: &Schema,
        binding: &mut [Object],
    ) -> Result<Option<String>, Pause> {
        match condition {
            Condition::And(parts) => {
                parts.iter().find_map(|part| self.false_part(part, schema, binding).transpose()).transpose()
            }
            Condition::Forall(variables, body) => {
                let mut found = None;
                self.any(variables, schema, binding, &mut |binding| {
                    found = self.false_part(body, schema, binding)?;
                    Ok(found.is_some())
                })?;
                Ok(found)
            }
            _ if self.holds(condition, schema, binding)? => Ok(None),
            _ => Ok(Some(self.task.written_condition(condition, schema, binding))),
        }
    }

    /// Or gives the condition that fails, and the cause in words.
    fn apply(&mut self, step: &Step) -> Result<Option<(Option<String>, String)>, Pause> {
        let task = self.task;
        let action = &task.actions[step.action];
        let schema = &action.precondition;
        let mut parameters = step.arguments.iter().zip(&schema.variables);
        if let Some((_, variable)) = parameters.find(|(object, variable)| !task.is_of_type(**object, variable.kind)) {
            let kind = &task.types.keys()[variable.kind];
            return Ok(Some((None, format!("needs an object of the type {kind} for {}", variable.name))));
        }
        let binding = &mut schema.binding(&step.arguments);
        if let Some(condition) = self.false_part(&schema.condition, schema, binding)? {
            return Ok(Some((Some(condition.clone()), format!("needs {condition}, which is false"))));
        }
        match task.cost(action, binding) {
            Ok(cost) => self.cost += u64::from(cost),
            Err(key) => {
                let function = task.written(&task.functions, key[0], &key[1..]);
                return Ok(Some((None, format!("costs {function}, which has no value"))));
            }
        }
        let mut adds = HashSet::default();
        let mut deletes = HashSet::default();
        for effect in &action.effects {
            self.any(&effect.variables, schema, binding, &mut |binding| {
                for condition in &effect.conditions {
                    if !self.holds(condition, schema, binding)? {
                        return Ok(false);
                    }
                }
                adds.extend(effect.adds.iter().map(|atom| GroundAtom::from_iter(atom.ground(binding))));
                deletes.extend(effect.deletes.iter().map(|atom| GroundAtom::from_iter(atom.ground(binding))));
                self.check_memory(adds.len() + deletes.len()).map(|()| false)
            })?;
        }
        deletes.iter().for_each(|atom| _ = self.facts.remove(atom));
        self.facts.extend(adds);
        Ok(None)
    }

    fn check_memory(&self, more_atoms: usize) -> Result<(), Pause> {
        const ATOM_BYTES: u64 = 128;
        if (self.facts.len() + more_atoms) as u64 > self.budget.bytes() / ATOM_BYTES {
            Err(Pause::Memory)
        } else {
            Ok(())
        }
    }

    /// Works out the derived atoms anew, a stratum at a time.
    fn derive(&mut self) -> Result<(), Pause> {
        let Task { rules, predicates, .. } = self.task;
        let stratum = |predicate: u32| predicates[predicate as usize].stratum;
        if !rules.is_empty() {
            self.facts.retain(|atom| stratum(atom[0]).is_none());
        }
        for rules in rules.chunk_by(|a, b| stratum(a.predicate) == stratum(b.predicate)) {
            let mut before = usize::MAX;
            while std::mem::replace(&mut before, self.facts.len()) != self.facts.len() {
                for rule in rules {
                    let body = &rule.body;
                    let mut new = Vec::new();
                    self.any(&Vec::from_iter(0..body.parameters), body, &mut body.binding(&[]), &mut |binding| {
                        let atom = GroundAtom::from([&[rule.predicate], &binding[..body.parameters]].concat());
                        if !self.facts.contains(&atom) && self.holds(&body.condition, body, binding)? {
                            new.push(atom);
                        }
                        self.check_memory(new.len()).map(|()| false)
                    })?;
                    self.facts.extend(new);
                }
            }
        }
        Ok(())
    }
}
