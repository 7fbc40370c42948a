//! Types, objects, predicates and functions.

use foldhash::fast::FixedState;
use indexmap::IndexSet;

use super::syntax::Node;
use super::{Reader, unknown};
use crate::plan::diagnostic::{Diagnostic, Place};
use crate::plan::lifted::{Predicate, Variable};
use crate::words::{counted, quoted};

const MAX_TYPES: usize = 1000;
/// In one action, rule or goal.
pub const MAX_VARIABLES: usize = 128;

/// The type after a dash: one name, or those of an `either`.
type TypeNames<'a> = Vec<(&'a str, Place)>;

/// The runs of `a b - type`. The last may have no type.
fn typed_list<'n, 'a>(mut items: &'n [Node<'a>]) -> Result<Vec<(&'n [Node<'a>], TypeNames<'a>)>, Diagnostic> {
    // Word processors and slides turn a hyphen into these.
    let is_long_dash = |word: &str| word.starts_with(['\u{2010}', '\u{2011}', '\u{2012}', '–', '—', '−']);
    if let Some(dash) = items.iter().find(|item| item.as_word().is_some_and(is_long_dash)) {
        return Err(dash.place.says("this dash is not the - of a keyboard; type it again"));
    }
    let mut runs = Vec::new();
    while let Some(dash) = items.iter().position(|item| item.as_word().is_some_and(|word| word.starts_with('-'))) {
        let place = items[dash].place;
        let name = |node: &Node<'a>| Ok((node.word("a type")?, node.place));
        let (names, length) = match (items[dash].word("a dash")?, items.get(dash + 1)) {
            ("-", None) => return Err(place.says("a type is missing after this -")),
            ("-", Some(node)) => match node.as_form() {
                Some(("either", names @ [_, ..])) => (names.iter().map(name).collect::<Result<_, _>>()?, 2),
                _ => (vec![name(node)?], 2),
            },
            (joined, _) => (vec![(&joined[1..], place)], 1),
        };
        runs.push((&items[..dash], names));
        items = &items[dash + length..];
    }
    runs.push((items, Vec::new()));
    Ok(runs)
}

fn name<'a>(node: &Node<'a>, wanted: &str) -> Result<&'a str, Diagnostic> {
    match node.word(wanted)? {
        word if word.contains(',') => Err(node.place.says("PDDL parts names by spaces, with no commas")),
        word if word.starts_with(['?', ':']) || word.contains(char::is_control) => Err(node.is_not(wanted)),
        word => Ok(word),
    }
}

impl Reader {
    fn type_number(&self, (name, place): (&str, Place)) -> Result<usize, Diagnostic> {
        self.task.types.get_index_of(name).ok_or_else(|| unknown("type", name, self.task.types.keys(), place))
    }

    fn declare_type(&mut self, name: String, place: Place) -> Result<usize, Diagnostic> {
        let entry = self.task.types.entry(name);
        let number = entry.index();
        entry.or_default();
        self.parents.resize(self.task.types.len(), vec![0]);
        if number < MAX_TYPES { Ok(number) } else { Err(place.says(format_args!("there are over {MAX_TYPES} types"))) }
    }

    pub(super) fn read_types(&mut self, items: &[Node<'_>], place: Place) -> Result<(), Diagnostic> {
        self.declare_type("object".to_owned(), place)?;
        let mut links = Vec::new();
        for (children, parents) in typed_list(items)? {
            if let [_, (_, place), ..] = parents[..] {
                return Err(place.says("a type cannot be part of an either; give it one parent at a time"));
            }
            let parent = parents.first().map(|&(name, place)| self.declare_type(name.to_owned(), place)).transpose()?;
            for node in children {
                let child = self.declare_type(name(node, "a type")?.to_owned(), node.place)?;
                let Some(parent) = parent.filter(|parent| !self.parents[child].contains(parent)) else { continue };
                self.parents[child].push(parent);
                links.push((child, parent, node.place));
            }
        }
        let kinds = Vec::from_iter((0..self.task.types.len()).map(|kind| self.with_ancestors(kind)));
        let is_in_cycle =
            |&(child, parent, _): &(usize, usize, Place)| child != parent && kinds[parent].contains(&child);
        if let Some((child, parent, place)) = links.into_iter().rfind(is_in_cycle) {
            let [child, parent] = [child, parent].map(|kind| quoted(&self.task.types.keys()[kind]));
            self.note(place, format_args!("{child} and {parent} are each a kind of the other, and so are one type"));
        }
        Ok(())
    }

    /// The type itself comes first.
    fn with_ancestors(&self, kind: usize) -> IndexSet<usize, FixedState> {
        let mut kinds = IndexSet::from_iter([kind]);
        let mut done = 0;
        while let Some(&kind) = kinds.get_index(done) {
            kinds.extend(&self.parents[kind]);
            done += 1;
        }
        kinds
    }

    pub(super) fn read_objects(&mut self, items: &[Node<'_>]) -> Result<(), Diagnostic> {
        for (objects, types) in typed_list(items)? {
            if let [_, (_, place), ..] = types[..] {
                return Err(place.says("an object cannot be of an either; give it one type"));
            }
            let kinds = self.with_ancestors(types.first().map_or(Ok(0), |&name| self.type_number(name))?);
            for (at, node) in objects.iter().enumerate() {
                let name = name(node, "an object")?;
                let is_type = |next: &Node<'_>| next.as_word().is_some_and(|word| self.task.types.contains_key(word));
                if name.ends_with('-') && objects.get(at + 1).is_some_and(is_type) {
                    return Err(node.place.says("write a space before the - of a type"));
                }
                let (object, earlier) = self.task.objects.insert_full(name.to_owned(), ());
                let object = object as u32;
                if earlier.is_some() && self.task.types[kinds[0]].binary_search(&object).is_err() {
                    self.note(node.place, format_args!("{} is declared twice, and so has both types", quoted(name)));
                }
                for &kind in &kinds {
                    if let Err(place) = self.task.types[kind].binary_search(&object) {
                        self.task.types[kind].insert(place, object);
                    }
                }
            }
        }
        Ok(())
    }

    /// All objects must be known.
    fn either(&mut self, names: TypeNames<'_>) -> Result<usize, Diagnostic> {
        let kinds = names.iter().map(|&name| self.type_number(name)).collect::<Result<Vec<_>, _>>()?;
        let [_, (_, place), ..] = names[..] else { return Ok(kinds.first().copied().unwrap_or(0)) };
        let name = format!("(either {})", Vec::from_iter(names.iter().map(|name| name.0)).join(" "));
        if let Some(known) = self.task.types.get_index_of(&name) {
            return Ok(known);
        }
        let is_in = |&object: &u32| kinds.iter().any(|&kind| self.task.is_of_type(object, kind));
        let objects = Vec::from_iter((0..self.task.objects.len() as u32).filter(is_in));
        let kind = self.declare_type(name, place)?;
        self.task.types[kind] = objects;
        Ok(kind)
    }

    pub(super) fn read_variables(&mut self, items: &[Node<'_>]) -> Result<Vec<Variable>, Diagnostic> {
        let mut variables = Vec::new();
        for (nodes, types) in typed_list(items)? {
            let kind = self.either(types)?;
            for node in nodes {
                match node.word("a variable such as ?x")? {
                    _ if variables.len() == MAX_VARIABLES => return Err(too_many_variables(node.place)),
                    word if word.ends_with(',') => {
                        return Err(node.place.says("PDDL parts names by spaces, with no commas"));
                    }
                    word if word.len() > 1 && word.starts_with('?') && !word.contains(char::is_control) => {
                        variables.push(Variable { name: word.to_owned(), kind });
                    }
                    word if self.task.types.contains_key(word) => {
                        return Err(node
                            .place
                            .says(format_args!("write a type after a dash with spaces, as in ?x - {word}")));
                    }
                    _ => return Err(node.is_not("a variable, which begins with ?")),
                }
            }
        }
        Ok(variables)
    }

    fn signature<'a>(&mut self, node: &Node<'a>, wanted: &str) -> Result<(&'a str, Vec<usize>), Diagnostic> {
        let (_, arguments) = node.form(wanted)?;
        let name = name(&node.list(wanted)?[0], wanted)?;
        Ok((name, self.read_variables(arguments)?.iter().map(|variable| variable.kind).collect()))
    }

    pub(super) fn read_predicates(&mut self, items: &[Node<'_>]) -> Result<(), Diagnostic> {
        for node in items {
            let (name, kinds) = self.signature(node, "a predicate such as (on ?x ?y)")?;
            let earlier = self
                .task
                .predicates
                .insert(name.to_owned(), Predicate { kinds: kinds.clone(), ..Predicate::default() });
            if let Some(earlier) = earlier.filter(|earlier| earlier.kinds != kinds) {
                let before = counted(earlier.kinds.len(), "argument");
                return Err(node
                    .place
                    .says(format_args!("{} is already declared, with {before}; rename one", quoted(name))));
            }
        }
        Ok(())
    }

    pub(super) fn read_functions(&mut self, items: &[Node<'_>]) -> Result<(), Diagnostic> {
        for (nodes, types) in typed_list(items)? {
            if let Some((_, place)) = types.iter().find(|(name, _)| *name != "number") {
                return Err(place.says("functions whose values are objects (:object-fluents) are not supported"));
            }
            for node in nodes {
                let (name, kinds) = self.signature(node, "a function such as (total-cost)")?;
                self.task.functions.insert(name.to_owned(), kinds);
            }
        }
        Ok(())
    }
}

pub fn too_many_variables(place: Place) -> Diagnostic {
    place.says(format_args!("an action, a rule or a goal may have up to {MAX_VARIABLES} variables"))
}
