//! Drops what can never happen, what never changes, and what does not bear on the goal.

use super::conditions::{Conjunction, Literal};
use super::propositional::Propositional;
use crate::plan::lists::Lists;

/// Something that waits for all the literals of a conjunction.
#[derive(Clone, Copy)]
enum Waiter {
    Action(u32),
    Effect(u32, u32),
    Axiom(u32),
}

impl Propositional {
    /// For each literal, whether it can hold if nothing is ever undone.
    pub fn reachable_literals(&self) -> Vec<bool> {
        let mut is_reached = Vec::from_iter(self.init.iter().flat_map(|&is_true| [is_true, !is_true]));
        // Each waiter watches the first of its literals that is not yet reached.
        let mut watchers = vec![Vec::new(); is_reached.len()];
        let axioms = (0..self.axioms.len() as u32).map(Waiter::Axiom);
        let mut ready =
            Vec::from_iter((0..self.actions.len() as u32).map(Waiter::Action).chain(axioms).map(|waiter| (waiter, 0)));
        while let Some((waiter, from)) = ready.pop() {
            let (wanted, result) = match waiter {
                Waiter::Action(action) => (&self.actions[action as usize].precondition, None),
                Waiter::Effect(action, effect) => {
                    let effect = &self.actions[action as usize].effects[effect as usize];
                    (&effect.condition, Some(effect.literal))
                }
                Waiter::Axiom(axiom) => {
                    let axiom = &self.axioms[axiom as usize];
                    (&axiom.body, Some(Literal::new(axiom.head, true)))
                }
            };
            if let Some(at) = (from..wanted.len()).find(|&at| !is_reached[wanted[at].number()]) {
                watchers[wanted[at].number()].push((waiter, at));
            } else if let Some(literal) = result {
                is_reached[literal.number()] = true;
                ready.append(&mut watchers[literal.number()]);
            } else if let Waiter::Action(action) = waiter {
                let effects = 0..self.actions[action as usize].effects.len() as u32;
                ready.extend(effects.map(|effect| (Waiter::Effect(action, effect), 0)));
            }
        }
        is_reached
    }

    pub fn keep_reachable(&mut self, is_reached: &[bool]) {
        let is_constant = |literal: &Literal| !is_reached[literal.opposite().number()];
        let can_hold = |conjunction: &mut Conjunction| {
            let can_hold = conjunction.iter().all(|literal| is_reached[literal.number()]);
            conjunction.retain(|literal| !is_constant(literal));
            can_hold
        };
        self.actions.retain_mut(|action| {
            action.effects.retain_mut(|effect| !is_constant(&effect.literal) && can_hold(&mut effect.condition));
            can_hold(&mut action.precondition)
        });
        self.actions.iter_mut().for_each(|action| action.tidy_effects());
        self.axioms.retain_mut(|axiom| can_hold(&mut axiom.body));
        self.goal.take_if(|goal| !can_hold(goal));
    }

    /// Returns for each atom whether it is kept.
    pub fn keep_relevant(&mut self) -> Vec<bool> {
        let atoms = self.init.len();
        let effects = self.actions.iter().zip(0..).flat_map(|(action, number)| {
            action.effects.iter().zip(0..).map(move |(effect, at)| (effect.literal.atom() as u32, [number, at]))
        });
        let changers: Lists<[u32; 2]> = Lists::grouped(atoms, effects);
        let rules: Lists =
            Lists::grouped(atoms, self.axioms.iter().zip(0..).map(|(axiom, at)| (axiom.head as u32, at)));
        let mut is_wanted = vec![false; 2 * atoms];
        let mut is_useful = vec![false; self.actions.len()];
        let mut open = self.goal.clone().unwrap_or_default();
        while let Some(wanted) = open.pop() {
            if std::mem::replace(&mut is_wanted[wanted.number()], true) {
                continue;
            }
            // What brings the opposite about is wanted false.
            let toward =
                |result: Literal| move |&literal: &Literal| if result == wanted { literal } else { literal.opposite() };
            for &[number, at] in &changers[wanted.atom() as u32] {
                let action = &self.actions[number as usize];
                let effect = &action.effects[at as usize];
                open.extend(effect.condition.iter().map(toward(effect.literal)));
                if effect.literal == wanted && !std::mem::replace(&mut is_useful[number as usize], true) {
                    open.extend(&action.precondition);
                }
            }
            for axiom in rules[wanted.atom() as u32].iter().map(|&axiom| &self.axioms[axiom as usize]) {
                open.extend(axiom.body.iter().map(toward(Literal::new(axiom.head, true))));
            }
        }
        let is_kept = Vec::from_iter(is_wanted.chunks(2).map(|both| both[0] || both[1]));
        let mut is_useful = is_useful.into_iter();
        self.actions.retain(|_| is_useful.next() == Some(true));
        self.actions.iter_mut().for_each(|action| action.effects.retain(|effect| is_kept[effect.literal.atom()]));
        self.axioms.retain(|axiom| is_kept[axiom.head]);
        is_kept
    }
}
