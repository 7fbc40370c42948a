//! Reads the PDDL of the competitions' classical tracks, and refuses the rest by name.

mod costs;
mod declarations;
mod document;
mod formula;
mod steps;
mod syntax;

use std::fmt::Display;

use document::Document;
use formula::Scope;
pub(super) use steps::{Step, read_steps};
use syntax::Node;

use super::diagnostic::{Diagnostic, Place, Source};
use super::lifted::{Action, Condition, Effect, GroundAtom, Rule, Schema, Task};
use crate::words::{counted, likeliest, quoted};

const TOTAL_COST: &str = "total-cost";
const MAX_NOTES: usize = 10;

/// The words of other parts of PDDL, with what they are.
const REFUSED: [(&str, &str); 9] = [
    (":durative-action", "durative actions"),
    (":process :event", "processes and events"),
    (":constraints always sometime within at-most-once", "constraints on the whole plan"),
    ("preference is-violated", "preferences"),
    ("< <= > >= + - * / assign decrease scale-up scale-down", "numeric fluents, other than the costs of actions,"),
    ("oneof probabilistic unknown :observe", "uncertain effects and facts"),
    (":task :method :htn", "hierarchical tasks"),
    (":axiom", "the axioms of PDDL 1.2, which :derived has replaced,"),
    (":vars :timeless :safety :extends :expansion :length", "the extras of PDDL 1.2"),
];

fn refusal(word: &str, place: Place) -> Option<Diagnostic> {
    let (_, feature) = REFUSED.iter().find(|(words, _)| words.split(' ').any(|own| own == word))?;
    Some(place.says(format_args!("{word} cannot be used: {feature} are not supported")))
}

/// The error that `name` is none of the `known` ones of its `kind`.
fn unknown<T: AsRef<str>>(kind: &str, name: &str, known: impl IntoIterator<Item = T>, place: Place) -> Diagnostic {
    let known = Vec::from_iter(known);
    let advice = match (likeliest(name, known.iter().map(T::as_ref)), kind) {
        (Some(near), _) => format!("did you mean {}?", quoted(near)),
        (_, "variable") => "declare it in :parameters, or by forall or exists".to_owned(),
        (_, "type" | "object" | "constant" | "predicate" | "function") if place.source != Source::Plan => {
            format!("declare it in :{kind}s")
        }
        _ => format!("there are {}", crate::words::listed(&known)),
    };
    place.says(format_args!("the {kind} {} is unknown; {advice}", quoted(name)))
}

struct Reader {
    task: Task,
    /// Of each type.
    parents: Vec<Vec<usize>>,
    /// How many of the objects the domain declares.
    constants: usize,
    first_cost: Option<Place>,
    /// The most digits that a number has after its point.
    decimals: i32,
}

impl Task {
    /// Reads a domain and a problem in PDDL.
    pub fn read(domain: &str, problem: &str) -> Result<Self, Diagnostic> {
        let domain = syntax::lowercase(domain, Source::Domain)?;
        let domain = syntax::parse(&domain, Source::Domain)?;
        let domain = Document::find(&domain, Source::Domain)?;
        let problem = syntax::lowercase(problem, Source::Problem)?;
        let problem = syntax::parse(&problem, Source::Problem)?;
        let problem = Document::find(&problem, Source::Problem)?;
        let task = Self {
            names: [domain.name, problem.name].map(str::to_owned),
            types: Default::default(),
            objects: Default::default(),
            predicates: Default::default(),
            functions: [(TOTAL_COST.to_owned(), Vec::new())].into_iter().collect(),
            actions: Default::default(),
            rules: Vec::new(),
            init: Vec::new(),
            values: Default::default(),
            goal: schema(Scope::default(), 0, Condition::And(Vec::new()), problem.place),
            cost_scale: None,
            notes: Vec::new(),
        };
        let mut reader = Reader { task, parents: Vec::new(), constants: 0, first_cost: None, decimals: 0 };
        reader.read(&domain, &problem)?;
        Ok(reader.task)
    }
}

fn schema(scope: Scope, parameters: usize, condition: Condition, place: Place) -> Schema {
    Schema { variables: scope.variables, parameters, condition, place }
}

impl Reader {
    fn note(&mut self, place: Place, text: impl Display) {
        let notes = &mut self.task.notes;
        if notes.len() < MAX_NOTES {
            let note = place.says(text);
            notes.extend(notes.iter().all(|own| own.cause() != note.cause()).then_some(note));
        }
    }

    fn read(&mut self, domain: &Document<'_, '_>, problem: &Document<'_, '_>) -> Result<(), Diagnostic> {
        if let [name] = problem.items(":domain")
            && name.word("the domain's name")? != domain.name
        {
            self.note(name.place, format_args!("the problem is for another domain than {}", quoted(domain.name)));
        }
        self.read_types(domain.items(":types"), domain.place)?;
        self.read_objects(domain.items(":constants"))?;
        self.constants = self.task.objects.len();
        self.read_objects(problem.items(":objects"))?;
        self.read_predicates(domain.items(":predicates"))?;
        self.read_functions(domain.items(":functions"))?;
        domain.all(":derived").try_for_each(|rule| self.read_rule(rule))?;
        self.stratify()?;
        domain.all(":action").try_for_each(|action| self.read_action(action))?;
        problem.required(":init")?;
        self.read_init(problem.items(":init"))?;
        let goal = problem.required(":goal")?;
        let mut scope = Scope::default();
        let condition = self.condition(&goal.operands::<1>("(:goal CONDITION)")?[0], &mut scope)?;
        self.task.goal = schema(scope, 0, condition, goal.place);
        self.read_metric(problem.all(":metric").next())
    }

    fn read_action(&mut self, node: &Node<'_>) -> Result<(), Diagnostic> {
        const KEYS: [&str; 3] = [":parameters", ":precondition", ":effect"];
        let (name, fields) = match node.form("an action")?.1 {
            [name, fields @ ..] if name.as_word().is_some_and(|name| !name.starts_with(':')) => {
                (name.word("a name")?, fields)
            }
            _ => return Err(node.place.says("the action's name is missing")),
        };
        let mut values = [None; 3];
        for field in fields.chunks(2) {
            let place = field[0].place;
            let key = field[0].word(":parameters, :precondition or :effect; join several parts with (and ...)")?;
            let unknown = || refusal(key, place).unwrap_or_else(|| unknown("keyword", key, KEYS, place));
            let value = &mut values[KEYS.iter().position(|&own| own == key).ok_or_else(unknown)?];
            let given = field.get(1).ok_or_else(|| place.says(format_args!("nothing follows {key}")))?;
            if value.replace(given).is_some() {
                return Err(place.says(format_args!("the action has a second {key}; join the two with (and ...)")));
            }
        }
        let mut scope = Scope::default();
        if let Some(parameters) = values[0] {
            scope.declare(self.read_variables(parameters.list("parameters in brackets")?)?, parameters.place)?;
        }
        let parameters = scope.variables.len();
        let condition = values[1].map_or(Ok(Condition::And(Vec::new())), |node| self.condition(node, &mut scope))?;
        let precondition = schema(Scope::default(), parameters, condition, node.place);
        let mut action = Action { precondition, effects: vec![Effect::default()], costs: Vec::new() };
        values[2].into_iter().try_for_each(|node| self.effect(node, &mut action, 0, &mut scope))?;
        action.effects.retain(|effect| !effect.adds.is_empty() || !effect.deletes.is_empty());
        action.precondition.variables = scope.variables;
        match self.task.actions.insert(name.to_owned(), action) {
            Some(_) => Err(node.place.says(format_args!("there is already an action {}; rename one", quoted(name)))),
            None => Ok(()),
        }
    }

    fn read_rule(&mut self, node: &Node<'_>) -> Result<(), Diagnostic> {
        let [head, body] = node.operands("(:derived (PREDICATE VARIABLES) CONDITION)")?;
        let (name, declared) = head.form("a predicate with its variables")?;
        let variables = self.read_variables(declared)?;
        let predicates = &mut self.task.predicates;
        let number =
            predicates.get_index_of(name).ok_or_else(|| unknown("predicate", name, predicates.keys(), head.place))?;
        let predicate = &mut predicates[number];
        if predicate.kinds.len() != variables.len() {
            let declared = counted(predicate.kinds.len(), "argument");
            return Err(head.place.says(format_args!("{} is declared with {declared}", quoted(name))));
        }
        predicate.stratum = Some(0);
        let mut scope = Scope::default();
        let parameters = scope.declare(variables, head.place)?.len();
        let condition = self.condition(body, &mut scope)?;
        self.task.rules.push(Rule { predicate: number as u32, body: schema(scope, parameters, condition, node.place) });
        Ok(())
    }

    /// Raises each derived predicate to the strata of those that it uses, and above those that it negates.
    fn stratify(&mut self) -> Result<(), Diagnostic> {
        const MAX_STRATA: usize = 128;
        let Task { rules, predicates, .. } = &mut self.task;
        let mut users = vec![Vec::new(); predicates.len()];
        for rule in rules.iter() {
            rule.body
                .condition
                .each_atom(true, &mut |atom, is_wanted| users[atom.symbol as usize].push((rule, is_wanted)));
        }
        let mut raised = Vec::from_iter(rules.iter().map(|rule| rule.predicate as usize));
        while let Some(used) = raised.pop() {
            for &(rule, is_wanted) in &users[used] {
                let least = predicates[used].stratum.map(|stratum| stratum + usize::from(!is_wanted));
                if least >= Some(MAX_STRATA) {
                    let cause = format!("derived predicates negate one another in a circle, or over {MAX_STRATA} deep");
                    return Err(rule.body.place.says(cause));
                } else if least > predicates[rule.predicate as usize].stratum {
                    predicates[rule.predicate as usize].stratum = least;
                    raised.push(rule.predicate as usize);
                }
            }
        }
        rules.sort_by_key(|rule| predicates[rule.predicate as usize].stratum);
        Ok(())
    }

    fn read_init(&mut self, items: &[Node<'_>]) -> Result<(), Diagnostic> {
        let scope = Scope::default();
        let mut denied = Vec::new();
        for node in items {
            match node.as_form() {
                Some(("=", _)) => self.read_value(node)?,
                Some(("and", items)) => self.read_init(items)?,
                Some(("not", _)) => {
                    denied.push((self.changed_atom(&node.operands::<1>("(not ATOM)")?[0], &scope)?, node.place))
                }
                Some(("at", [_, timed])) if timed.as_list().is_some() => {
                    return Err(node.place.says("timed initial literals are not supported"));
                }
                _ => {
                    let atom = self.changed_atom(node, &scope)?;
                    self.task.init.push(atom.ground(&[]).collect());
                }
            }
        }
        if denied.is_empty() {
            return Ok(());
        }
        self.task.init.sort();
        let is_true = |atom: GroundAtom| self.task.init.binary_search(&atom).is_ok();
        let clash = denied.iter().find(|(atom, _)| is_true(atom.ground(&[]).collect()));
        clash.map_or(Ok(()), |(_, place)| Err(place.says("this atom is also given as true")))
    }
}
