//! A small task that can be written as PDDL, and run in the slow and obvious way. It shares no code with the library.

use std::collections::{BTreeMap, BTreeSet};

pub const OBJECTS: usize = 3;
/// The arity of each. The last two are derived, and the one before them is static.
pub const ARITIES: [usize; 8] = [0, 1, 1, 2, 2, 2, 1, 1];
pub const STATIC: usize = 5;

/// A predicate and its arguments. In a formula, an argument from [`OBJECTS`] on is a variable.
pub type Atom = (usize, Vec<usize>);
pub type State = BTreeSet<Atom>;

#[derive(Clone)]
pub enum Formula {
    Atom(Atom),
    Equal(usize, usize),
    Not(Box<Formula>),
    All(Vec<Formula>),
    Any(Vec<Formula>),
    Imply(Box<[Formula; 2]>),
    /// Whether it is `forall`, the next variable, and the body.
    Quantified(bool, usize, Box<Formula>),
}

/// It has a variable of its own, after the action's two, if `is_for_all`.
pub struct Effect {
    pub is_for_all: bool,
    pub condition: Formula,
    pub changes: Vec<(Atom, bool)>,
}

/// Its second parameter is of the type `small`, which lacks the last object.
pub struct Action {
    pub precondition: Formula,
    pub effects: Vec<Effect>,
    pub quarters: u32,
}

pub struct PlainTask {
    pub actions: Vec<Action>,
    /// The bodies of the derived predicates.
    pub rules: Vec<Formula>,
    pub init: State,
    pub goal: Formula,
}

fn term(term: usize) -> String {
    if term < OBJECTS { format!("o{term}") } else { format!("?v{term}") }
}

pub fn atom_text((predicate, terms): &Atom) -> String {
    format!("(p{predicate}{})", String::from_iter(terms.iter().map(|&own| format!(" {}", term(own)))))
}

/// A binding starts with each object, for itself.
pub fn binding(arguments: &[usize]) -> Vec<usize> {
    (0..OBJECTS).chain(arguments.iter().copied()).collect()
}

pub fn bound((predicate, terms): &Atom, binding: &[usize]) -> Atom {
    (*predicate, terms.iter().map(|&term| binding[term]).collect())
}

impl Formula {
    fn text(&self) -> String {
        let list =
            |head, parts: &[Self]| format!("({head} {})", Vec::from_iter(parts.iter().map(Self::text)).join(" "));
        match self {
            Self::Atom(atom) => atom_text(atom),
            Self::Equal(a, b) => format!("(= {} {})", term(*a), term(*b)),
            Self::Not(inner) => format!("(not {})", inner.text()),
            Self::All(parts) => list("and", parts),
            Self::Any(parts) => list("or", parts),
            Self::Imply(parts) => list("imply", &parts[..]),
            Self::Quantified(is_all, variable, body) => {
                format!("({} ({}) {})", if *is_all { "forall" } else { "exists" }, term(*variable), body.text())
            }
        }
    }

    pub fn holds(&self, state: &State, binding: &[usize]) -> bool {
        match self {
            Self::Atom(atom) => state.contains(&bound(atom, binding)),
            Self::Equal(a, b) => binding[*a] == binding[*b],
            Self::Not(inner) => !inner.holds(state, binding),
            Self::All(parts) => parts.iter().all(|part| part.holds(state, binding)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(state, binding)),
            Self::Imply(parts) => !parts[0].holds(state, binding) || parts[1].holds(state, binding),
            Self::Quantified(is_all, _, body) => {
                let count = (0..OBJECTS).filter(|&object| body.holds(state, &[binding, &[object]].concat())).count();
                if *is_all { count == OBJECTS } else { count > 0 }
            }
        }
    }
}

impl PlainTask {
    pub fn texts(&self) -> [String; 2] {
        let declared = |(predicate, &arity)| atom_text(&(predicate, (OBJECTS..OBJECTS + arity).collect()));
        let mut domain = format!(
            "(define (domain d) (:types small) (:constants o0 o1 - small o2) (:predicates {})",
            String::from_iter(ARITIES.iter().enumerate().map(declared))
        );
        for (body, predicate) in self.rules.iter().zip(STATIC + 1..) {
            domain += &format!("\n(:derived (p{predicate} ?v3) {})", body.text());
        }
        for (number, Action { precondition, effects, quarters }) in self.actions.iter().enumerate() {
            let effect = |Effect { is_for_all, condition, changes }: &Effect| {
                let change = |(atom, is_add): &(Atom, bool)| {
                    if *is_add { atom_text(atom) } else { format!("(not {})", atom_text(atom)) }
                };
                let when =
                    format!("(when {} (and {}))", condition.text(), String::from_iter(changes.iter().map(change)));
                if *is_for_all { format!("(forall (?v5) {when})") } else { when }
            };
            domain += &format!(
                "\n(:action a{number} :parameters (?v3 - object ?v4 - small) :precondition {}\n :effect (and {} (increase (total-cost) {})))",
                precondition.text(),
                String::from_iter(effects.iter().map(effect)),
                f64::from(*quarters) / 4.0
            );
        }
        let init = String::from_iter(self.init.iter().map(atom_text));
        let problem =
            format!("(define (problem p) (:init {init}) (:goal {}) (:metric minimize (total-cost)))", self.goal.text());
        [domain + ")", problem]
    }

    pub fn with_derived(&self, state: &State) -> State {
        let mut state = state.clone();
        for (body, predicate) in self.rules.iter().zip(STATIC + 1..) {
            for object in (0..OBJECTS * OBJECTS).map(|turn| turn % OBJECTS) {
                if body.holds(&state, &binding(&[object])) {
                    state.insert((predicate, vec![object]));
                }
            }
        }
        state
    }

    pub fn is_goal(&self, state: &State) -> bool {
        self.goal.holds(&self.with_derived(state), &binding(&[]))
    }

    /// Each with its name and its binding.
    pub fn instances(&self) -> impl Iterator<Item = (String, &Action, Vec<usize>)> {
        self.actions.iter().enumerate().flat_map(|(number, action)| {
            (0..2 * OBJECTS).map(move |both| {
                (format!("(a{number} o{} o{})", both / 2, both % 2), action, binding(&[both / 2, both % 2]))
            })
        })
    }

    /// Each with its action's name and cost.
    pub fn successors(&self, state: &State) -> Vec<(String, u32, State)> {
        let known = self.with_derived(state);
        let apply = |(name, action, binding): (String, &Action, Vec<usize>)| {
            let mut changes = Vec::new();
            for (effect, object) in
                action.effects.iter().flat_map(|effect| (0..OBJECTS).map(move |object| (effect, object)))
            {
                let binding = [&binding[..], &[object][..usize::from(effect.is_for_all)]].concat();
                if effect.condition.holds(&known, &binding) {
                    changes.extend(effect.changes.iter().map(|(atom, is_add)| (*is_add, bound(atom, &binding))));
                }
            }
            changes.sort();
            let mut next = state.clone();
            changes
                .into_iter()
                .for_each(|(is_add, atom)| _ = if is_add { next.insert(atom) } else { next.remove(&atom) });
            (name, action.quarters, next)
        };
        self.instances().filter(|(_, action, binding)| action.precondition.holds(&known, binding)).map(apply).collect()
    }

    /// The least cost of each state, by Dijkstra's algorithm. `None` if there are over `most`.
    pub fn costs(&self, most: usize) -> Option<BTreeMap<State, u32>> {
        let mut costs = BTreeMap::new();
        let mut open = BTreeSet::from([(0, self.init.clone())]);
        while let Some((cost, state)) = open.pop_first().filter(|_| costs.len() <= most) {
            if !costs.contains_key(&state) {
                let successors = self.successors(&state).into_iter().filter(|(.., next)| !costs.contains_key(next));
                open.extend(successors.map(|(_, step, next)| (cost + step, next)));
                costs.insert(state, cost);
            }
        }
        (costs.len() <= most).then_some(costs)
    }
}
