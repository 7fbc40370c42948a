//! Seeded tasks, with every feature of the language or with those of STRIPS alone.

use std::collections::BTreeMap;

use hstar::plan::Task;
use oorandom::Rand32;

use crate::plain::{ARITIES, Action, Atom, Effect, Formula, OBJECTS, PlainTask, STATIC, State};

pub struct Case {
    pub plain: PlainTask,
    pub task: Task,
    /// The least cost of each state that can be reached.
    pub costs: BTreeMap<State, u32>,
}

struct Maker {
    random: Rand32,
    is_strips: bool,
}

impl Maker {
    fn below(&mut self, count: usize) -> usize {
        self.random.rand_range(0..count as u32) as usize
    }

    /// Mostly a variable, if some are among the `terms`.
    fn term(&mut self, terms: usize) -> usize {
        if terms > OBJECTS && self.below(4) > 0 { OBJECTS + self.below(terms - OBJECTS) } else { self.below(OBJECTS) }
    }

    fn atom(&mut self, predicates: usize, terms: usize) -> Atom {
        let predicate = self.below(predicates);
        (predicate, (0..ARITIES[predicate]).map(|_| self.term(terms)).collect())
    }

    fn formula(&mut self, depth: usize, predicates: usize, terms: usize) -> Formula {
        let kind = if self.is_strips { 0 } else { self.below(if depth == 0 { 5 } else { 11 }) };
        let mut part = |terms| self.formula(depth.saturating_sub(1), predicates, terms);
        match kind {
            0..3 => Formula::Atom(self.atom(predicates, terms)),
            3 => Formula::Not(part(terms).into()),
            4 => Formula::Not(Formula::Equal(self.term(terms), self.term(terms)).into()),
            5 => Formula::All(vec![part(terms), part(terms)]),
            6 | 7 => Formula::Any(vec![part(terms), part(terms)]),
            8 => Formula::Imply([part(terms), part(terms)].into()),
            _ => Formula::Quantified(kind == 9, terms, part(terms + 1).into()),
        }
    }

    fn predicates(&self) -> usize {
        if self.is_strips { STATIC + 1 } else { ARITIES.len() }
    }

    /// Most trade one atom for another, which makes groups of which only one is ever true.
    fn changes(&mut self, terms: usize) -> (Vec<Formula>, Vec<(Atom, bool)>) {
        let [old, mut new] = [(); 2].map(|()| self.atom(STATIC, terms));
        if self.below(5) == 0 {
            return (Vec::new(), vec![(old, self.below(2) == 0)]);
        } else if let (true, Some((_, kept))) = (self.below(5) > 0, old.1.split_last()) {
            let predicate = if ARITIES[new.0] == old.1.len() { new.0 } else { old.0 };
            new = (predicate, [kept, &[self.term(terms)]].concat());
        }
        (vec![Formula::Atom(old.clone())], vec![(old, false), (new, true)])
    }

    fn action(&mut self) -> Action {
        let terms = OBJECTS + 2;
        let (mut needed, mut changes) = self.changes(terms);
        if self.below(3) == 0 {
            let more = self.changes(terms);
            needed.extend(more.0);
            changes.extend(more.1);
        }
        needed.extend((0..self.below(2)).map(|_| self.formula(2, self.predicates(), terms)));
        let mut effects = vec![Effect { is_for_all: false, condition: Formula::All(Vec::new()), changes }];
        while !self.is_strips && self.below(3) == 0 {
            let is_for_all = self.below(2) == 0;
            let terms = terms + usize::from(is_for_all);
            let (mut needed, changes) = self.changes(terms);
            needed.extend((0..self.below(2)).map(|_| self.formula(1, ARITIES.len(), terms)));
            effects.push(Effect { is_for_all, condition: Formula::All(needed), changes });
        }
        Action { precondition: Formula::All(needed), effects, quarters: [0, 1, 4, 4, 4, 8, 22][self.below(7)] }
    }

    /// It may use itself, but not under a negation.
    fn rule(&mut self, predicate: usize) -> Formula {
        let terms = OBJECTS + 1;
        let through =
            Formula::All(vec![Formula::Atom((predicate, vec![terms])), self.formula(1, predicate, terms + 1)]);
        let first = self.formula(1, predicate, terms);
        if self.below(2) == 0 {
            first
        } else {
            Formula::Any(vec![first, Formula::Quantified(false, terms, through.into())])
        }
    }

    fn case(&mut self) -> Option<Case> {
        let mut init = State::from_iter((0..self.below(8)).map(|_| self.atom(STATIC + 1, OBJECTS)));
        if self.below(2) == 0 {
            init = (0..OBJECTS).map(|object| (3, vec![object, self.below(OBJECTS)])).collect();
            init.insert((1, vec![self.below(OBJECTS)]));
        }
        init.extend((0..4).map(|_| (STATIC, vec![self.below(OBJECTS), self.below(OBJECTS)])));
        let mut plain = PlainTask {
            actions: (0..2 + self.below(4)).map(|_| self.action()).collect(),
            rules: (STATIC + 1..self.predicates()).map(|predicate| self.rule(predicate)).collect(),
            init,
            goal: Formula::All(Vec::new()),
        };
        let costs = plain.costs(300).filter(|costs| costs.len() > 5)?;
        // Each part can be reached, though not always with the others.
        let ends = [(); 2].map(|()| costs.keys().nth(self.below(costs.len())).unwrap());
        let gained = ends[0].difference(&plain.init).chain(ends[1].difference(&plain.init).take(1));
        let mut goal = Vec::from_iter(gained.cloned().map(Formula::Atom));
        goal.extend((0..self.below(2)).map(|_| self.formula(2, self.predicates(), OBJECTS)));
        plain.goal = Formula::All(goal);
        let [domain, problem] = plain.texts();
        Some(Case { task: Task::read(&domain, &problem).unwrap(), plain, costs })
    }
}

pub fn cases(seed: u64, is_strips: bool) -> impl Iterator<Item = Case> {
    let mut maker = Maker { random: Rand32::new(seed), is_strips };
    std::iter::repeat_with(move || maker.case()).flatten()
}
