//! Drops the operators that are on no plan, by h²: which pairs of facts the start leads to, and which lead to the goal.
//!
//! Each direction keeps to the pairs that the other has left, so they take turns until neither drops any more.
//!
//! Alcázar and Torralba (2015), "A reminder about the importance of computing and exploiting invariants in planning".

use crate::plan::model::{Fact, Model, Operator};
use crate::plan::pairs::{FactSet, Pairs};
use crate::search::{Budget, Pause};

/// About so many nanoseconds.
const MOST_WORK: u64 = 3_000_000_000;
const MOST_FACTS: u64 = 1 << 14;

/// The ends of a step. A direction is named by the end that it comes from.
const BEFORE: usize = 0;
const AFTER: usize = 1;

/// About what [`prune`] takes.
#[derive(Clone, Copy)]
pub struct Needs {
    /// In nanoseconds.
    pub work: u64,
    pub bytes: u64,
}

/// A task with the same plans.
pub struct Pruned {
    pub model: Model,
    /// The number that each operator had.
    pub origins: Vec<u32>,
    pub pairs: Pairs,
}

/// An operator as it looks in both directions.
struct Step {
    origin: u32,
    /// The facts that are known before it, and after it.
    ends: [Vec<u32>; 2],
    /// In ascending order, the variables that it may change.
    touched: Vec<u32>,
}

struct Pruner<'a> {
    model: &'a Model,
    pairs: Pairs,
    steps: Vec<Step>,
    work: u64,
    budget: &'a Budget,
}

/// `None` if it would take too long, or over half of `memory`.
pub fn needs(model: &Model, memory: u64) -> Option<Needs> {
    let facts = u64::from(model.first_facts()[model.stored]);
    let mentions = model.operators.iter().map(|own| (own.precondition.len() + own.effects.len()) as u64).sum::<u64>();
    let work = 20 * facts * facts + mentions * (400 + facts / 2);
    let bytes = facts * facts / 4 + 100 * mentions + 4 * (model.operators.len() * model.stored) as u64;
    (facts <= MOST_FACTS && work <= MOST_WORK && bytes <= memory / 2).then_some(Needs { work, bytes })
}

pub fn prune(model: &Model, budget: &Budget) -> Result<Pruned, Pause> {
    let pairs = Pairs::all(model);
    let steps = model.operators.iter().zip(0..).map(|(operator, origin)| Step::new(operator, origin, model, &pairs));
    let mut pruner = Pruner { model, steps: steps.collect(), pairs, work: 0, budget };
    // How many steps each direction left on its last turn.
    let mut left = [usize::MAX; 2];
    for from in [BEFORE, AFTER].into_iter().cycle() {
        if !pruner.explore(from)? {
            break;
        }
        pruner.disambiguate()?;
        if std::mem::replace(&mut left[from], pruner.steps.len()) == pruner.steps.len() {
            break;
        }
    }
    let Pruner { pairs, steps, .. } = pruner;
    let operators = steps.iter().map(|step| step.operator(model, &pairs)).collect();
    let Model { sizes, stored, init, goal, axioms, .. } = model;
    let (sizes, init, goal, axioms) = (sizes.clone(), init.clone(), goal.clone(), axioms.clone());
    let model = Model { sizes, stored: *stored, init, goal, operators, axioms };
    Ok(Pruned { model, origins: steps.iter().map(|step| step.origin).collect(), pairs })
}

impl Step {
    fn new(operator: &Operator, origin: u32, model: &Model, pairs: &Pairs) -> Self {
        let mut effects = Vec::from_iter(&operator.effects);
        // The sort is stable, so the last effect on a variable is the one that prevails.
        effects.sort_by_key(|effect| effect.fact.variable);
        let lasts = effects.chunk_by(|a, b| a.fact.variable == b.fact.variable).filter_map(<[_]>::last);
        let touched = Vec::from_iter(lasts.clone().map(|effect| effect.fact.variable));
        let before = operator.precondition.iter().copied().filter(|&fact| !model.is_derived(fact));
        let kept = before.clone().filter(|fact| touched.binary_search(&fact.variable).is_err());
        let after = kept.chain(lasts.filter(|effect| effect.condition.is_empty()).map(|effect| effect.fact));
        let number = |fact| pairs.number(fact);
        Self { origin, ends: [before.map(number).collect(), after.map(number).collect()], touched }
    }

    /// With the values that it is found to change from, which spares projections many transitions.
    fn operator(&self, model: &Model, pairs: &Pairs) -> Operator {
        let mut operator = model.operators[self.origin as usize].clone();
        operator.precondition.extend(self.touched.iter().filter_map(|&variable| {
            let values = pairs.values(variable);
            Some(Fact { variable, value: self.ends[BEFORE].iter().find(|fact| values.contains(fact))? - values.start })
        }));
        operator.precondition.sort_unstable();
        operator.precondition.dedup();
        operator
    }
}

/// Makes `set` the facts that have all of `facts` among their `partners`. Returns whether those themselves do.
#[inline]
fn go_together(partners: &[FactSet], facts: &[u32], set: &mut FactSet) -> bool {
    let always = partners.len() as u32 - 1;
    set.0.copy_from_slice(&partners[*facts.first().unwrap_or(&always) as usize].0);
    facts.iter().skip(1).for_each(|&fact| set.intersect(&partners[fact as usize]));
    set.has(always) && facts.iter().all(|&fact| set.has(fact))
}

impl Pruner<'_> {
    /// The facts of the start, or those that a goal state may have.
    fn first_facts(&self, from: usize) -> FactSet {
        let Self { model, pairs, .. } = self;
        let start = Vec::from_iter((0..).zip(&model.init).map(|(variable, &value)| Fact { variable, value }));
        let known = if from == BEFORE { &start } else { model.goal.as_deref().unwrap_or_default() };
        let known =
            Vec::from_iter(known.iter().filter(|&&fact| !model.is_derived(fact)).map(|&fact| pairs.number(fact)));
        let mut facts = pairs.no_facts();
        if !go_together(&pairs.partners, &known, &mut facts) {
            facts.0.fill(0);
        }
        facts
    }

    /// Turns `facts`, which may be true at one end of `step`, into those for the other. Lists the new ones in `given`.
    fn cross(&self, step: &Step, from: usize, facts: &mut FactSet, given: &mut Vec<u32>) {
        given.clear();
        if from == BEFORE {
            let effects = &self.model.operators[step.origin as usize].effects;
            given.extend(effects.iter().map(|effect| self.pairs.number(effect.fact)));
        } else {
            for values in step.touched.iter().map(|&variable| self.pairs.values(variable)) {
                given.extend(
                    step.ends[BEFORE].iter().find(|fact| values.contains(fact)).map_or(values, |&fact| fact..fact + 1),
                );
            }
        }
        given.iter().for_each(|&fact| facts.put(fact, true));
        // This also takes out the old values of what it changes.
        step.ends[if from == BEFORE { AFTER } else { BEFORE }]
            .iter()
            .for_each(|&fact| facts.intersect(&self.pairs.partners[fact as usize]));
        given.retain(|&fact| facts.has(fact));
    }

    /// Keeps the pairs and the steps that it reaches. Returns false, and changes nothing, if that is too much work.
    fn explore(&mut self, from: usize) -> Result<bool, Pause> {
        let allowed = &self.pairs.partners;
        let mut facts = self.first_facts(from);
        let words = facts.0.len();
        let mut reached = vec![self.pairs.no_facts(); allowed.len()];
        for fact in (0..allowed.len()).filter(|&fact| facts.has(fact as u32)) {
            reached[fact] = facts.clone();
            reached[fact].intersect(&allowed[fact]);
        }
        // A step is tried again only once one of its facts has a new partner.
        let mut clock = 1u64;
        let mut changed_at = vec![clock; allowed.len()];
        let mut tried_at = vec![0; self.steps.len()];
        let mut has_applied = vec![false; self.steps.len()];
        let mut given = Vec::new();
        let always = [self.pairs.always()];
        let mut swept_at = 0;
        while std::mem::replace(&mut swept_at, clock) < clock {
            for (at, step) in self.steps.iter().enumerate() {
                let needs = if step.ends[from].is_empty() { &always[..] } else { &step.ends[from] };
                self.work += 5;
                if needs.iter().all(|&fact| changed_at[fact as usize] <= tried_at[at]) {
                    continue;
                }
                tried_at[at] = clock;
                if !has_applied[at] && !needs.iter().all(|&fact| reached[needs[0] as usize].has(fact)) {
                    continue;
                }
                self.work += ((needs.len() + 2 * step.touched.len()) * (10 + words)) as u64;
                if !go_together(&reached, needs, &mut facts) {
                    continue;
                }
                has_applied[at] = true;
                self.cross(step, from, &mut facts, &mut given);
                for &fact in &given {
                    for word in 0..words {
                        let mut new = facts.0[word] & allowed[fact as usize].0[word] & !reached[fact as usize].0[word];
                        clock += u64::from(new != 0);
                        while new != 0 {
                            let other = 64 * word as u32 + new.trailing_zeros();
                            for (one, partner) in [(fact, other), (other, fact)] {
                                reached[one as usize].put(partner, true);
                                changed_at[one as usize] = clock;
                            }
                            new &= new - 1;
                        }
                    }
                }
                if at % 256 == 0 {
                    self.budget.check()?;
                }
            }
            self.budget.check()?;
            if self.work > MOST_WORK {
                return Ok(false);
            }
        }
        self.pairs.partners = reached;
        let mut has_applied = has_applied.into_iter();
        self.steps.retain(|_| has_applied.next() == Some(true));
        Ok(true)
    }

    /// Drops each step that leaves a variable no value, and notes the value where it leaves one.
    fn disambiguate(&mut self) -> Result<(), Pause> {
        let Self { model, pairs, .. } = self;
        let mut sets = [(); 2].map(|()| pairs.no_facts());
        let mut kept = Vec::new();
        'steps: for mut step in std::mem::take(&mut self.steps) {
            if ![BEFORE, AFTER].into_iter().all(|end| go_together(&pairs.partners, &step.ends[end], &mut sets[end])) {
                continue;
            }
            for variable in 0..model.stored as u32 {
                // A variable that the step leaves alone has the same value at both ends.
                let sides: &[&[usize]] = if step.touched.binary_search(&variable).is_ok() {
                    &[&[BEFORE], &[AFTER]]
                } else {
                    &[&[BEFORE, AFTER]]
                };
                for &ends in sides {
                    let mut left = pairs.values(variable).filter(|&fact| ends.iter().all(|&end| sets[end].has(fact)));
                    let Some(fact) = left.next() else { continue 'steps };
                    if left.next().is_some() {
                        continue;
                    }
                    for &end in ends {
                        // One that rules out nothing new would only be work.
                        let partners = &pairs.partners[fact as usize];
                        let is_news = !sets[end].is_subset(partners);
                        if is_news || ends.len() == 1 && !step.ends[end].contains(&fact) {
                            step.ends[end].push(fact);
                            sets[end].intersect(partners);
                        }
                    }
                }
            }
            self.work += 3 * pairs.partners.len() as u64;
            if kept.len() % 256 == 0 {
                self.budget.check()?;
            }
            kept.push(step);
        }
        self.steps = kept;
        Ok(())
    }
}
