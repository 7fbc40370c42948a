//! A method's formulas, read with the names of one domain.

use hstar::search::{Claim, Heuristic};

use crate::formula::{Ceiling, Formula, Operator};
use crate::{Method, MethodError};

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

#[derive(Clone, Debug)]
pub struct Guidance {
    /// In a score, `g` and `h` are the two names after this many terms.
    terms: usize,
    pub heuristic: Formula,
    pub claim: Claim,
    score: Option<Formula>,
    /// The heuristic as it was written, unless the search ranks without it.
    pub name: Option<String>,
}

impl Guidance {
    /// `method` must be checked. `default` is the heuristic if it gives none.
    pub fn new(method: &Method, terms: &[Term], default: &str) -> Result<Self, MethodError> {
        let (g, text) = (terms.len(), method.heuristic.as_deref().unwrap_or(default));
        let names = Vec::from_iter(terms.iter().map(|term| term.name).chain(["g", "h"]));
        let parse = |option: &str, text: &str, names| {
            Formula::parse(text, names).map_err(|error| MethodError(format!("{option}, {error}")))
        };
        let score = method.score.as_ref().map(|text| parse("--score", text, &names)).transpose()?;
        let (heuristic, is_admissible) = (parse("--heuristic", text, &names[..g])?, |formula: &Formula| {
            formula.is_admissible(&|name| terms[name].ceiling)
        });
        let is_used = method.algorithm.uses_heuristic() && score.as_ref().is_none_or(|score| score.uses(g + 1));
        let heuristic = match &score {
            _ if is_used => heuristic,
            Some(_) if method.heuristic.is_some() => {
                return Err(MethodError("--heuristic would be ignored, since --score has no h in it".to_owned()));
            }
            _ => score
                .as_ref()
                .map(|score| heuristic_within(score, g))
                .filter(is_admissible)
                .unwrap_or(Formula::Number(0.0)),
        };
        let claim = match heuristic {
            Formula::Name(name) => terms[name].claim,
            _ if is_admissible(&heuristic) => Claim::Admissible,
            _ => Claim::Unknown,
        };
        Ok(Self { terms: g, heuristic, claim, score, name: is_used.then(|| text.trim().to_owned()) })
    }

    /// Whether either formula has the term at this position.
    pub fn uses(&self, term: usize) -> bool {
        self.score.iter().chain([&self.heuristic]).any(|formula| formula.uses(term))
    }

    /// Makes each term that is used.
    pub fn guide<H, E>(&self, mut make: impl FnMut(usize) -> Result<H, E>) -> Result<Guide<'_, H>, E> {
        let terms = (0..self.terms).map(|term| self.uses(term).then(|| make(term)).transpose());
        Ok(Guide { guidance: self, terms: terms.collect::<Result<_, _>>()? })
    }
}

/// A heuristic made of a score's own terms, which may let the search prove something: b/2 for 2g + b.
fn heuristic_within(score: &Formula, g: usize) -> Formula {
    let at = |cost: f64| score.value(&|name| if name == g { cost } else { 1.0 });
    let slope = Some(at(1.0) - at(0.0)).filter(|&slope| slope > 0.0).unwrap_or(1.0);
    let scaled = Formula::apply(Operator::Divide, score.with(g, 0.0), Formula::Number(slope));
    Formula::apply(Operator::Max, scaled, Formula::Number(0.0))
}

/// The formulas, with their terms made ready for one goal.
pub struct Guide<'a, H> {
    guidance: &'a Guidance,
    pub terms: Vec<Option<H>>,
}

impl<H> Guide<'_, H> {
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
        self.guidance.score.as_ref().map_or(g + h, |score| score.value(&named))
    }
}

impl<S, H: Heuristic<S, f64>> Heuristic<S, f64> for Guide<'_, H> {
    #[inline]
    fn estimate(&self, state: &S) -> Option<f64> {
        Some(self.guidance.heuristic.value(&|name| self.term(name, state)))
    }

    fn claim(&self) -> Claim {
        self.guidance.claim
    }
}
