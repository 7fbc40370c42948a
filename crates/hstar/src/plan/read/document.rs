//! The sections of a domain or a problem.

use super::syntax::Node;
use super::{refusal, unknown};
use crate::plan::diagnostic::{Diagnostic, Place, Source};

const DOMAIN_SECTIONS: &[&str] =
    &[":requirements", ":types", ":constants", ":predicates", ":functions", ":action", ":derived"];
const PROBLEM_SECTIONS: &[&str] = &[":domain", ":requirements", ":objects", ":init", ":goal", ":metric"];
const REPEATED: &[&str] = &[":action", ":derived"];

/// What they allow beyond hstar's language is refused where it is used.
const REQUIREMENTS: &str = ":strips :typing :negative-preconditions :disjunctive-preconditions :equality \
    :existential-preconditions :universal-preconditions :quantified-preconditions :conditional-effects :adl :action-costs \
    :derived-predicates :fluents :numeric-fluents :object-fluents :durative-actions :duration-inequalities \
    :continuous-effects :timed-initial-literals :preferences :constraints :domain-axioms :non-deterministic \
    :probabilistic-effects :hierarchy :time";

pub struct Document<'n, 'a> {
    pub name: &'a str,
    pub place: Place,
    sections: &'n [Node<'a>],
}

impl<'n, 'a> Document<'n, 'a> {
    /// A file may hold both a domain and a problem.
    pub fn find(nodes: &'n [Node<'a>], source: Source) -> Result<Self, Diagnostic> {
        let wanted = source.name();
        let shape = format!("(define ({wanted} NAME) ...)");
        let mut found = None;
        let mut other = None;
        for node in nodes.iter().filter(|node| !matches!(node.as_form(), Some(("in-package", _)))) {
            let Some(("define", [title, sections @ ..])) = node.as_form() else {
                return Err(node.is_not(&if found.is_some() { "the end of the file".to_owned() } else { shape }));
            };
            match title.as_form() {
                Some((kind, [_])) if kind == wanted && found.is_some() => {
                    return Err(title.place.says(format_args!("this is a second {wanted}; give one at a time")));
                }
                Some((kind, [name])) if kind == wanted => {
                    found = Some(Self { name: name.word("a name")?, place: node.place, sections });
                }
                Some((kind @ ("domain" | "problem"), [_])) => other = Some((kind, title.place)),
                _ => return Err(title.is_not(&format!("({wanted} NAME)"))),
            }
        }
        let document = found.ok_or_else(|| match other {
            Some(("domain", place)) => place.says("expected a problem, but this is a domain; give a problem after it"),
            Some((kind, place)) => place.says(format_args!(
                "expected a {wanted}, but this is a {kind}; give the domain first, and then the problem"
            )),
            None => Place { source, line: 1, column: 1 }.says(format_args!("expected {shape}, but there is nothing")),
        })?;
        document.check(if source == Source::Domain { DOMAIN_SECTIONS } else { PROBLEM_SECTIONS })?;
        Ok(document)
    }

    fn check(&self, known: &[&str]) -> Result<(), Diagnostic> {
        let mut seen = Vec::new();
        for section in self.sections {
            let (key, _) = section.form(&format!("a section such as ({} ...)", known[3]))?;
            if !known.contains(&key) {
                return Err(
                    refusal(key, section.place).unwrap_or_else(|| unknown("section", key, known, section.place))
                );
            } else if seen.contains(&key) {
                return Err(section.place.says(format_args!("there is a second {key}; join the two")));
            }
            seen.extend(Some(key).filter(|key| !REPEATED.contains(key)));
        }
        for requirement in self.items(":requirements") {
            let word = requirement.word("a requirement such as :strips")?;
            if !REQUIREMENTS.split(' ').any(|known| known == word) {
                return Err(unknown("requirement", word, REQUIREMENTS.split(' '), requirement.place));
            }
        }
        Ok(())
    }

    pub fn all(&self, key: &str) -> impl Iterator<Item = &'n Node<'a>> {
        self.sections.iter().filter(move |section| section.as_form().is_some_and(|(own, _)| own == key))
    }

    /// What follows `key`, or nothing if there is no such section.
    pub fn items(&self, key: &str) -> &'n [Node<'a>] {
        self.all(key).next().and_then(Node::as_form).map_or(&[], |(_, items)| items)
    }

    pub fn required(&self, key: &str) -> Result<&'n Node<'a>, Diagnostic> {
        self.all(key).next().ok_or_else(|| self.place.says(format_args!("the section ({key} ...) is missing")))
    }
}
