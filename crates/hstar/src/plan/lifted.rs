//! A task as its files have it, with variables in its actions.

use std::sync::Arc;

use foldhash::HashMap;
use indexmap::IndexMap;

use super::Diagnostic;
use super::diagnostic::Place;

pub type Names<T> = IndexMap<String, T, foldhash::fast::FixedState>;
pub type Object = u32;
/// A predicate or a function, and then its arguments.
pub type GroundAtom = Box<[u32]>;

/// In a binding, a variable that has no object yet.
pub const UNBOUND: Object = Object::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    Object(Object),
    /// Its place among the variables of its [`Schema`].
    Variable(usize),
}

impl Term {
    #[inline]
    pub fn value(self, binding: &[Object]) -> Object {
        match self {
            Self::Object(object) => object,
            Self::Variable(variable) => binding[variable],
        }
    }
}

#[derive(Clone, Debug)]
pub struct Atom {
    pub symbol: u32,
    pub terms: Vec<Term>,
}

impl Atom {
    #[inline]
    pub fn ground<'a>(&'a self, binding: &'a [Object]) -> impl Iterator<Item = u32> + 'a {
        std::iter::once(self.symbol).chain(self.terms.iter().map(|term| term.value(binding)))
    }
}

#[derive(Clone, Debug)]
pub enum Condition {
    Atom(Atom),
    Equal([Term; 2]),
    Not(Box<Condition>),
    And(Vec<Condition>),
    Or(Vec<Condition>),
    Imply(Box<[Condition; 2]>),
    Exists(Vec<usize>, Box<Condition>),
    Forall(Vec<usize>, Box<Condition>),
}

impl Condition {
    /// Tells of each atom, and whether it is wanted true where the whole is wanted as `is_wanted`.
    pub fn each_atom(&self, is_wanted: bool, found: &mut impl FnMut(&Atom, bool)) {
        match self {
            Self::Atom(atom) => found(atom, is_wanted),
            Self::Equal(_) => {}
            Self::Not(inner) => inner.each_atom(!is_wanted, found),
            Self::And(parts) | Self::Or(parts) => parts.iter().for_each(|part| part.each_atom(is_wanted, found)),
            Self::Imply(parts) => {
                parts[0].each_atom(!is_wanted, found);
                parts[1].each_atom(is_wanted, found);
            }
            Self::Exists(_, inner) | Self::Forall(_, inner) => inner.each_atom(is_wanted, found),
        }
    }
}

/// What an action does for each binding of `variables` under which the `conditions` hold.
#[derive(Clone, Debug, Default)]
pub struct Effect {
    pub variables: Vec<usize>,
    pub conditions: Vec<Arc<Condition>>,
    pub adds: Vec<Atom>,
    pub deletes: Vec<Atom>,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    /// Its place among the task's types.
    pub kind: usize,
}

/// A condition with its variables: first the parameters, and then each that is quantified.
#[derive(Clone, Debug)]
pub struct Schema {
    pub variables: Vec<Variable>,
    pub parameters: usize,
    pub condition: Condition,
    pub place: Place,
}

impl Schema {
    pub fn binding(&self, arguments: &[Object]) -> Vec<Object> {
        let mut binding = arguments.to_vec();
        binding.resize(self.variables.len(), UNBOUND);
        binding
    }
}

#[derive(Clone, Debug)]
pub enum Amount {
    Number(f64),
    Function(Atom),
}

#[derive(Clone, Debug)]
pub struct Action {
    pub precondition: Schema,
    pub effects: Vec<Effect>,
    /// They add up to its cost.
    pub costs: Vec<Amount>,
}

/// It makes a derived predicate true for the parameters of its body.
#[derive(Clone, Debug)]
pub struct Rule {
    pub predicate: u32,
    pub body: Schema,
}

#[derive(Clone, Debug, Default)]
pub struct Predicate {
    /// The type of each argument.
    pub kinds: Vec<usize>,
    /// If it is derived: its rules may negate only derived predicates of a lower one.
    pub stratum: Option<usize>,
    pub is_added: bool,
    pub is_deleted: bool,
}

impl Predicate {
    pub fn is_static(&self) -> bool {
        self.stratum.is_none() && !self.is_added && !self.is_deleted
    }
}

/// A planning task: a PDDL domain with one of its problems.
#[derive(Clone, Debug)]
pub struct Task {
    pub(super) names: [String; 2],
    /// The objects of each type, in ascending order.
    pub(super) types: Names<Vec<Object>>,
    pub(super) objects: Names<()>,
    pub(super) predicates: Names<Predicate>,
    /// The types of the arguments of each.
    pub(super) functions: Names<Vec<usize>>,
    pub(super) actions: Names<Action>,
    /// By stratum.
    pub(super) rules: Vec<Rule>,
    pub(super) init: Vec<GroundAtom>,
    pub(super) values: HashMap<GroundAtom, f64>,
    pub(super) goal: Schema,
    /// Times this, each cost is a whole number. `None` if there is no metric, and so each action costs 1.
    pub(super) cost_scale: Option<f64>,
    pub(super) notes: Vec<Diagnostic>,
}

fn name_at<T>(names: &Names<T>, number: u32) -> &str {
    names.get_index(number as usize).map_or("", |(name, _)| name)
}

impl Task {
    /// The name of the domain.
    pub fn domain_name(&self) -> &str {
        &self.names[0]
    }

    /// The name of the problem.
    pub fn problem_name(&self) -> &str {
        &self.names[1]
    }

    /// What looks like a slip, but has a meaning.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.notes
    }

    /// Whether the problem has a metric. Without one, each action costs 1.
    pub fn has_action_costs(&self) -> bool {
        self.cost_scale.is_some()
    }

    pub(super) fn is_of_type(&self, object: Object, kind: usize) -> bool {
        let objects = &self.types[kind];
        objects.len() == self.objects.len() || objects.binary_search(&object).is_ok()
    }

    /// In units of the scale. The error is the function that has no value.
    pub(super) fn cost(&self, action: &Action, binding: &[Object]) -> Result<u32, GroundAtom> {
        let Some(scale) = self.cost_scale else { return Ok(1) };
        let value = |amount: &Amount| match amount {
            Amount::Number(number) => Ok(*number),
            Amount::Function(function) => {
                let key = GroundAtom::from_iter(function.ground(binding));
                self.values.get(&key).copied().ok_or(key)
            }
        };
        action.costs.iter().map(|amount| Ok((value(amount)? * scale).round() as u32)).sum()
    }

    pub(super) fn real_cost(&self, units: u64) -> f64 {
        units as f64 / self.cost_scale.unwrap_or(1.0)
    }

    /// Such as `(on a b)`, for one of `symbols` and its arguments.
    pub(super) fn written<T>(&self, symbols: &Names<T>, symbol: u32, arguments: &[Object]) -> String {
        let words = arguments.iter().flat_map(|&object| [" ", name_at(&self.objects, object)]);
        format!("({}{})", name_at(symbols, symbol), String::from_iter(words))
    }

    /// As PDDL, with the objects of `binding` in the place of their variables.
    pub(super) fn written_condition(&self, condition: &Condition, schema: &Schema, binding: &[Object]) -> String {
        let term = |term: &Term| match (*term, term.value(binding)) {
            (Term::Variable(variable), UNBOUND) => schema.variables[variable].name.clone(),
            (_, object) => name_at(&self.objects, object).to_owned(),
        };
        let part = |part: &Condition| self.written_condition(part, schema, binding);
        let declared = |variables: &[usize]| {
            let typed = |Variable { name, kind }: &Variable| format!("{name} - {}", name_at(&self.types, *kind as u32));
            format!("({})", Vec::from_iter(variables.iter().map(|&at| typed(&schema.variables[at]))).join(" "))
        };
        let (head, parts): (_, Vec<String>) = match condition {
            Condition::Atom(atom) => (name_at(&self.predicates, atom.symbol), atom.terms.iter().map(term).collect()),
            Condition::Equal(terms) => ("=", terms.iter().map(term).collect()),
            Condition::Not(inner) => ("not", vec![part(inner)]),
            Condition::And(parts) => ("and", parts.iter().map(part).collect()),
            Condition::Or(parts) => ("or", parts.iter().map(part).collect()),
            Condition::Imply(parts) => ("imply", parts.iter().map(part).collect()),
            Condition::Exists(variables, inner) => ("exists", vec![declared(variables), part(inner)]),
            Condition::Forall(variables, inner) => ("forall", vec![declared(variables), part(inner)]),
        };
        format!("({head}{})", String::from_iter(parts.iter().flat_map(|part| [" ", part])))
    }
}
