//! Which methods to compare.

use hstar::search::Ties;

use crate::{Algorithm, Method, MethodError, Named};

/// Lists of values. Each algorithm runs with every combination of those that it takes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each field is the option of that name")]
pub struct Choices {
    pub algorithms: Vec<Algorithm>,
    pub heuristics: Vec<String>,
    pub scores: Vec<String>,
    pub ties: Vec<Ties>,
    pub weights: Vec<f64>,
    pub beam_widths: Vec<usize>,
    pub lookaheads: Vec<usize>,
    /// The options that have one value.
    pub rest: Method,
}

impl Choices {
    /// The combinations, or none if nothing is chosen. It fails on an option that none of the algorithms takes.
    pub fn methods(&self) -> Result<Vec<Method>, MethodError> {
        fn cross<T: Clone>(methods: Vec<Method>, values: &[T], set: impl Fn(&mut Method, T)) -> Vec<Method> {
            let with = |mut method: Method, value: &T| {
                set(&mut method, value.clone());
                method
            };
            if values.is_empty() {
                methods
            } else {
                methods.iter().flat_map(|method| values.iter().map(|value| with(method.clone(), value))).collect()
            }
        }
        let mut all = cross(vec![self.rest.clone()], &self.algorithms, |method, value| method.algorithm = value);
        all = cross(all, &self.heuristics, |method, value| method.heuristic = Some(value));
        all = cross(all, &self.scores, |method, value| method.score = Some(value));
        all = cross(all, &self.ties, |method, value| method.ties = value);
        all = cross(all, &self.weights, |method, value| method.weight = Some(value));
        all = cross(all, &self.beam_widths, |method, value| method.beam_width = Some(value));
        all = cross(all, &self.lookaheads, |method, value| method.lookahead = Some(value));
        if self.algorithms.is_empty() {
            all.retain(|method| *method != Method::default());
            let implied = if self.lookaheads.is_empty() {
                if self.beam_widths.is_empty() { Algorithm::AStar } else { Algorithm::Beam }
            } else {
                Algorithm::HillClimb
            };
            all.iter_mut().for_each(|method| method.algorithm = implied);
        }
        let refused = |method: &Method| {
            Vec::from_iter(method.refused_by(if method.algorithm == Algorithm::Auto {
                Algorithm::Jps
            } else {
                method.algorithm
            }))
        };
        if let Some(idle) = all
            .first()
            .into_iter()
            .flat_map(refused)
            .find(|option| all.iter().all(|method| refused(method).contains(option)))
        {
            return Err(MethodError(format!("none of the algorithms that are compared takes {idle}")));
        }
        let mut distinct = Vec::new();
        all.into_iter()
            .map(Method::trimmed)
            .for_each(|method| distinct.extend(Some(method.clone()).filter(|method| !distinct.contains(method))));
        Ok(distinct)
    }
}

/// A domain's usual methods: each an algorithm, a heuristic or none, and a weight or a lookahead.
pub fn usual(methods: &[(Algorithm, &str, Option<u8>)]) -> Vec<Method> {
    let method = |&(algorithm, heuristic, number): &(Algorithm, &str, Option<u8>)| {
        let heuristic = Some(heuristic.to_owned()).filter(|name| !name.is_empty());
        Method {
            algorithm,
            heuristic,
            weight: number.map(f64::from),
            lookahead: number.map(usize::from),
            ..Method::default()
        }
        .trimmed()
    };
    methods.iter().map(method).collect()
}

impl Method {
    /// Its name in a comparison.
    pub fn label(&self) -> String {
        let options = self.options().map(|options| options.to_string().replace(" --", ", ").replace("--", ""));
        let parts = self
            .heuristic
            .clone()
            .into_iter()
            .chain(self.score.as_ref().map(|score| format!("score {score}")))
            .chain(options);
        [self.algorithm.name().to_owned()].into_iter().chain(parts).collect::<Vec<_>>().join(", ")
    }
}
