//! A method's formulas, read with the names of one domain.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use hstar::search::{Claim, Heuristic};

use super::{Ceiling, Formula, Operator};
use crate::request::{Fault, Function, Method, Numbered};

/// A heuristic that formulas may name.
#[derive(Clone, Copy)]
pub struct Term {
    pub name: &'static str,
    pub claim: Claim,
    pub ceiling: Option<Ceiling>,
}

impl Term {
    /// One of which nothing is known but its claim.
    pub fn new(name: &'static str, claim: Claim) -> Self {
        let ceiling = if name == "zero" { Ceiling::ZERO } else { Ceiling::ADMISSIBLE };
        Self { name, claim, ceiling: (claim >= Claim::Admissible).then_some(ceiling) }
    }
}

/// A method's heuristic and score.
#[derive(Clone, Debug)]
pub struct Formulas {
    /// In a score, `g` and `h` are the two names after this many terms.
    terms: usize,
    pub heuristic: Formula,
    pub claim: Claim,
    /// It stands in the place of the heuristic's formula.
    function: Option<Function>,
    score: Option<Formula>,
    /// The heuristic as it was written, unless the search ranks without it.
    pub name: Option<String>,
}

impl Formulas {
    /// `method` must be checked. `default` is the heuristic if it gives none.
    pub fn new(method: &Method, terms: &[Term], default: &str) -> Result<Arc<Self>, Fault> {
        let g = terms.len();
        let text = method.heuristic.as_deref().unwrap_or(default);
        let names = Vec::from_iter(terms.iter().map(|term| term.name).chain(["g", "h"]));
        let parse = |option: &'static str, text: &str, names| {
            Formula::parse(text, names).map_err(|error| Fault::about(option, format!("has a fault at {error}")))
        };
        let score = method.score.as_ref().map(|text| parse("score", text, &names)).transpose()?;
        let function = method.function.clone();
        let heuristic = parse("heuristic", if function.is_some() { "0" } else { text }, &names[..g])?;
        let is_admissible = |formula: &Formula| formula.is_admissible(&|name| terms[name].ceiling);
        let is_used = method.algorithm.uses_heuristic() && score.as_ref().is_none_or(|score| score.uses(g + 1));
        let heuristic = match &score {
            _ if is_used => heuristic,
            Some(_) if method.heuristic.is_some() => {
                return Err(Fault::about("heuristic", "would be ignored, since the score has no h in it"));
            }
            _ => score
                .as_ref()
                .map(|score| heuristic_within(score, g))
                .filter(is_admissible)
                .unwrap_or(Formula::Number(0.0)),
        };
        let claim = match heuristic {
            _ if function.is_some() => Claim::Unknown,
            Formula::Name(name) => terms[name].claim,
            _ if is_admissible(&heuristic) => Claim::Admissible,
            _ => Claim::Unknown,
        };
        Ok(Arc::new(Self {
            terms: g,
            heuristic,
            claim,
            function,
            score,
            name: is_used.then(|| text.trim().to_owned()),
        }))
    }

    /// Whether either formula has the term at this position.
    pub fn uses(&self, term: usize) -> bool {
        self.score.iter().chain([&self.heuristic]).any(|formula| formula.uses(term))
    }

    /// Makes each term that is used. Only a function needs the goals.
    pub fn heuristic<H, E>(
        self: &Arc<Self>,
        goals: impl FnOnce() -> Vec<Vec<u32>>,
        mut make: impl FnMut(usize) -> Result<H, E>,
    ) -> Result<FormulaHeuristic<H>, E> {
        let terms = (0..self.terms).map(|term| self.uses(term).then(|| make(term)).transpose());
        let goals = if self.function.is_some() { goals() } else { Vec::new() };
        Ok(FormulaHeuristic {
            formulas: Arc::clone(self),
            goals,
            terms: terms.collect::<Result<_, _>>()?,
            has_guessed_dead_end: false.into(),
        })
    }
}

/// A problem's goals, for [`Formulas::heuristic`].
#[cfg(feature = "routes")]
pub fn goals_of(problem: &impl hstar::search::KnownGoals<State: Numbered>) -> impl FnOnce() -> Vec<Vec<u32>> {
    || problem.goals().iter().map(|goal| goal.numbers(0)).collect()
}

/// A heuristic made of a score's own terms, which may let the search prove something: b/2 for 2g + b.
fn heuristic_within(score: &Formula, g: usize) -> Formula {
    let at = |cost: f64| score.value(&|name| if name == g { cost } else { 1.0 });
    let slope = Some(at(1.0) - at(0.0)).filter(|&slope| slope > 0.0).unwrap_or(1.0);
    let scaled = Formula::apply(Operator::Divide, score.with(g, 0.0), Formula::Number(slope));
    Formula::apply(Operator::Max, scaled, Formula::Number(0.0))
}

/// The formulas, with their terms made ready for one goal.
pub struct FormulaHeuristic<H> {
    pub formulas: Arc<Formulas>,
    pub terms: Vec<Option<H>>,
    goals: Vec<Vec<u32>>,
    has_guessed_dead_end: AtomicBool,
}

impl<H> FormulaHeuristic<H> {
    /// Whether it has been infinite on a state that no term proves a dead end.
    pub fn has_guessed_dead_end(&self) -> bool {
        self.has_guessed_dead_end.load(Relaxed)
    }

    #[cold]
    fn note_dead_end<S>(&self, state: &S)
    where
        H: Heuristic<S, f64>,
    {
        let proves =
            |term: &H| term.estimate(state).is_none_or(|h| h.is_infinite() && term.claim() >= Claim::Admissible);
        if !self.terms.iter().flatten().any(proves) {
            self.has_guessed_dead_end.store(true, Relaxed);
        }
    }

    #[inline]
    fn term<S>(&self, name: usize, state: &S) -> f64
    where
        H: Heuristic<S, f64>,
    {
        self.terms[name].as_ref().map_or(0.0, |term| term.estimate(state).unwrap_or(f64::INFINITY))
    }

    pub fn score<S>(&self, state: &S, g: f64, h: f64) -> f64
    where
        H: Heuristic<S, f64>,
    {
        let named =
            |name: usize| name.checked_sub(self.terms.len()).map_or_else(|| self.term(name, state), |own| [g, h][own]);
        self.formulas.score.as_ref().map_or(g + h, |score| score.value(&named))
    }
}

impl<S: Numbered, H: Heuristic<S, f64>> Heuristic<S, f64> for FormulaHeuristic<H> {
    #[inline]
    fn estimate(&self, state: &S) -> Option<f64> {
        let estimate = match &self.formulas.function {
            None => self.formulas.heuristic.value(&|name| self.term(name, state)),
            Some(function) => (function.estimate)(&state.numbers(self.goals.first().map_or(0, Vec::len)), &self.goals),
        };
        if estimate == f64::INFINITY && self.formulas.claim < Claim::Admissible {
            self.note_dead_end(state);
        }
        Some(estimate)
    }

    fn claim(&self) -> Claim {
        self.formulas.claim
    }
}
