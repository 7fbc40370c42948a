//! Conditions and effects.

use std::sync::Arc;

use super::declarations::{MAX_VARIABLES, too_many_variables};
use super::syntax::Node;
use super::{Reader, TOTAL_COST, refusal, unknown};
use crate::plan::diagnostic::{Diagnostic, Place, Source};
use crate::plan::lifted::{Action, Amount, Atom, Condition, Effect, Term, Variable};
use crate::words::{counted, quoted};

/// The variables of an action, a rule or a goal.
#[derive(Default)]
pub struct Scope {
    pub variables: Vec<Variable>,
    /// Those that can be named here, the innermost last.
    visible: Vec<usize>,
}

impl Scope {
    pub fn declare(&mut self, variables: Vec<Variable>, place: Place) -> Result<Vec<usize>, Diagnostic> {
        let numbers = Vec::from_iter((self.variables.len()..).take(variables.len()));
        let is_repeated = |&at: &usize| variables[..at].iter().any(|other| other.name == variables[at].name);
        if let Some(at) = (0..variables.len()).find(is_repeated) {
            return Err(place.says(format_args!("{} is declared twice here", quoted(&variables[at].name))));
        }
        self.variables.extend(variables);
        self.visible.extend(&numbers);
        if self.variables.len() > MAX_VARIABLES { Err(too_many_variables(place)) } else { Ok(numbers) }
    }

    fn leave(&mut self, variables: &[usize]) {
        self.visible.truncate(self.visible.len() - variables.len());
    }
}

impl Reader {
    fn term(&mut self, node: &Node<'_>, scope: &Scope) -> Result<Term, Diagnostic> {
        if node.as_form().is_some_and(|(head, _)| self.task.functions.contains_key(head)) {
            return Err(node.place.says("conditions on numbers (:numeric-fluents) are not supported"));
        }
        let word = node.word("an object or a variable")?;
        let visible = || scope.visible.iter().rev().map(|&at| (at, &scope.variables[at].name));
        let is_with_type = |name: &&String| {
            let kind = name.strip_prefix(word).and_then(|rest| rest.strip_prefix('-'));
            kind.is_some_and(|kind| self.task.types.contains_key(kind))
        };
        let slip = || {
            let variables = || visible().map(|(_, name)| name);
            let advice = match variables().chain(self.task.objects.keys()).find(is_with_type) {
                Some(joined) => format!("{} is one name, so put spaces round the - of its type", quoted(joined)),
                None => format!("did you mean {}?", quoted(variables().find(|name| name[1..] == *word)?)),
            };
            Some(node.place.says(format_args!("{} is unknown; {advice}", quoted(word))))
        };
        if word.starts_with('?') {
            let variable = visible().find(|(_, name)| *name == word).map(|(at, _)| Term::Variable(at));
            let unknown = || unknown("variable", word, visible().map(|(_, name)| name), node.place);
            return variable.ok_or_else(|| slip().unwrap_or_else(unknown));
        }
        match self.task.objects.get_index_of(word) {
            None if word == "-" => Err(node.place.says("types belong only where a name is declared; remove this one")),
            None if word.ends_with(',') => Err(node.place.says("PDDL parts names by spaces, with no commas")),
            None => {
                let names = self.task.objects.keys().chain(visible().map(|(_, name)| name));
                let kind = if node.place.source == Source::Domain { "constant" } else { "object" };
                Err(slip().unwrap_or_else(|| unknown(kind, word, names, node.place)))
            }
            Some(object) => {
                if node.place.source == Source::Domain && object >= self.constants {
                    self.note(
                        node.place,
                        format_args!(
                            "{} is an object of the problem; the domain should have it in :constants",
                            quoted(word)
                        ),
                    );
                }
                Ok(Term::Object(object as u32))
            }
        }
    }

    /// `kinds` are the types that the symbol of `node` is declared with.
    fn applied(
        &mut self,
        node: &Node<'_>,
        (symbol, kinds): (usize, Vec<usize>),
        scope: &Scope,
    ) -> Result<Atom, Diagnostic> {
        let (name, arguments) = node.form("an atom")?;
        let terms = arguments.iter().map(|argument| self.term(argument, scope)).collect::<Result<Vec<_>, _>>()?;
        if terms.len() != kinds.len() {
            let declared = counted(kinds.len(), "argument");
            return Err(node.place.says(format_args!(
                "{} is declared with {declared}, but has {} here",
                quoted(name),
                terms.len()
            )));
        }
        for ((&term, kind), argument) in terms.iter().zip(kinds).zip(arguments) {
            let fits = match term {
                Term::Object(object) => self.task.is_of_type(object, kind),
                Term::Variable(at) => {
                    let objects = &self.task.types[scope.variables[at].kind];
                    objects.is_empty() || objects.iter().any(|&object| self.task.is_of_type(object, kind))
                }
            };
            if let (false, Some((kind, _)), Some(word)) = (fits, self.task.types.get_index(kind), argument.as_word()) {
                let text =
                    format!("{} is not of the type {kind} that {} is declared with here", quoted(word), quoted(name));
                self.note(argument.place, text);
            }
        }
        Ok(Atom { symbol: symbol as u32, terms })
    }

    pub(super) fn atom(&mut self, node: &Node<'_>, scope: &Scope) -> Result<Atom, Diagnostic> {
        let (name, _) = node.form("an atom such as (on a b)")?;
        let Some((symbol, _, predicate)) = self.task.predicates.get_full(name) else {
            let names = self
                .task
                .predicates
                .keys()
                .map(String::as_str)
                .chain(["and", "not", "forall", "exists", "imply", "when"]);
            return Err(match name {
                "when" => node.place.says("when is not allowed here; it is for effects, and conditions have imply"),
                "imply" => node.place.says("imply is not allowed here; it is for conditions, and effects have when"),
                "!=" | "<>" | "/=" => node.place.says(format_args!("PDDL has no {name}; write (not (= ?a ?b))")),
                "and" | "or" | "not" | "exists" | "forall" | "=" | "increase" => {
                    node.place.says(format_args!("{name} is not allowed here"))
                }
                _ if self.task.functions.contains_key(name) => node.place.says(format_args!(
                    "{} is a function, and not a predicate; :init gives its value as (= ({name} ...) NUMBER)",
                    quoted(name)
                )),
                _ => refusal(name, node.place).unwrap_or_else(|| unknown("predicate", name, names, node.place)),
            });
        };
        self.applied(node, (symbol, predicate.kinds.clone()), scope)
    }

    pub(super) fn function(&mut self, node: &Node<'_>, scope: &Scope) -> Result<Atom, Diagnostic> {
        let (name, _) = node.form("a function such as (total-cost)")?;
        let Some((symbol, _, kinds)) = self.task.functions.get_full(name) else {
            let unknown = || unknown("function", name, self.task.functions.keys(), node.place);
            return Err(refusal(name, node.place).unwrap_or_else(unknown));
        };
        self.applied(node, (symbol, kinds.clone()), scope)
    }

    fn quantified(&mut self, node: &Node<'_>, scope: &mut Scope) -> Result<Vec<usize>, Diagnostic> {
        scope.declare(self.read_variables(node.list("variables in brackets, such as (?x - block)")?)?, node.place)
    }

    pub(super) fn condition(&mut self, node: &Node<'_>, scope: &mut Scope) -> Result<Condition, Diagnostic> {
        if let Some([]) = node.as_list() {
            return Ok(Condition::And(Vec::new()));
        }
        let (head, parts) = node.form("a condition such as (on a b) or (and ...)")?;
        let mut all = || parts.iter().map(|part| self.condition(part, scope)).collect::<Result<Vec<_>, _>>();
        Ok(match head {
            "and" => Condition::And(all()?),
            "or" => Condition::Or(all()?),
            "not" => Condition::Not(self.condition(&node.operands::<1>("(not CONDITION)")?[0], scope)?.into()),
            "imply" => {
                let [premise, conclusion] = node.operands("(imply CONDITION CONDITION)")?;
                Condition::Imply([self.condition(premise, scope)?, self.condition(conclusion, scope)?].into())
            }
            "=" => {
                let [left, right] = node.operands("(= TERM TERM)")?;
                Condition::Equal([self.term(left, scope)?, self.term(right, scope)?])
            }
            "exists" | "forall" => {
                let [declared, body] = node.operands(&format!("({head} (VARIABLES) CONDITION)"))?;
                let variables = self.quantified(declared, scope)?;
                let body = self.condition(body, scope)?.into();
                scope.leave(&variables);
                if head == "exists" { Condition::Exists(variables, body) } else { Condition::Forall(variables, body) }
            }
            _ => Condition::Atom(self.atom(node, scope)?),
        })
    }

    /// Adds to the effect of `action` that is at `within`.
    pub(super) fn effect(
        &mut self,
        node: &Node<'_>,
        action: &mut Action,
        within: usize,
        scope: &mut Scope,
    ) -> Result<(), Diagnostic> {
        if let Some([]) = node.as_list() {
            return Ok(());
        }
        let (head, parts) = node.form("an effect such as (on a b) or (and ...)")?;
        let inner = |action: &Action| {
            let Effect { variables, conditions, .. } = &action.effects[within];
            Effect { variables: variables.clone(), conditions: conditions.clone(), ..Effect::default() }
        };
        match head {
            "and" => parts.iter().try_for_each(|part| self.effect(part, action, within, scope))?,
            "forall" => {
                let [declared, body] = node.operands("(forall (VARIABLES) EFFECT)")?;
                let variables = self.quantified(declared, scope)?;
                let mut effect = inner(action);
                effect.variables.extend(&variables);
                action.effects.push(effect);
                self.effect(body, action, action.effects.len() - 1, scope)?;
                scope.leave(&variables);
            }
            "when" => {
                let [condition, body] = node.operands("(when CONDITION EFFECT)")?;
                let mut effect = inner(action);
                effect.conditions.push(Arc::new(self.condition(condition, scope)?));
                action.effects.push(effect);
                self.effect(body, action, action.effects.len() - 1, scope)?;
            }
            "increase" if !self.task.predicates.contains_key(head) => {
                action.costs.push(self.increase(node, within, scope)?)
            }
            "not" => {
                let atom = self.changed_atom(&node.operands::<1>("(not ATOM)")?[0], scope)?;
                self.task.predicates[atom.symbol as usize].is_deleted = true;
                action.effects[within].deletes.push(atom);
            }
            _ => {
                let atom = self.changed_atom(node, scope)?;
                self.task.predicates[atom.symbol as usize].is_added = true;
                action.effects[within].adds.push(atom);
            }
        }
        Ok(())
    }

    /// One that an effect or the initial state sets.
    pub(super) fn changed_atom(&mut self, node: &Node<'_>, scope: &Scope) -> Result<Atom, Diagnostic> {
        let atom = self.atom(node, scope)?;
        if self.task.predicates[atom.symbol as usize].stratum.is_some() {
            return Err(node.place.says("this predicate is derived, so only its rules make it true"));
        }
        Ok(atom)
    }

    fn increase(&mut self, node: &Node<'_>, within: usize, scope: &Scope) -> Result<Amount, Diagnostic> {
        let [function, amount] = node.operands("(increase (total-cost) AMOUNT)")?;
        if function.word("").is_ok_and(|word| word == TOTAL_COST) {
            return Err(function.place.says("a function needs brackets of its own: write (total-cost)"));
        } else if !matches!(function.as_form(), Some((TOTAL_COST, []))) {
            return Err(function.place.says("only (total-cost) can be increased: :numeric-fluents are not supported"));
        } else if within != 0 {
            return Err(node.place.says("a cost inside when or forall is not supported; split the action"));
        }
        self.first_cost.get_or_insert(node.place);
        match amount.as_form() {
            None => self.number(amount).map(Amount::Number),
            Some((TOTAL_COST, _)) => Err(amount.place.says("a cost cannot depend on (total-cost)")),
            Some(_) => self.function(amount, scope).map(Amount::Function),
        }
    }
}
