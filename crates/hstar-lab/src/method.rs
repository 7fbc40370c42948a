//! A search asked for by name, and the options that each algorithm takes.

use std::fmt;

use hstar::search::{Duplicates, GoalTest, Ties};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use crate::Algorithm;
use crate::names::{self, Named};

impl Algorithm {
    /// The fields of a [`Method`] that make a difference to it.
    pub fn options(self) -> Vec<String> {
        let (text, count) = (Some(String::new()), Some(1));
        let every = Method {
            algorithm: self,
            heuristic: text.clone(),
            score: text,
            ties: Ties::HighG,
            duplicates: Some(Duplicates::None),
            goal_test: Some(GoalTest::Generate),
            weight: Some(1.0),
            beam_width: count,
            depth_limit: count,
            no_reopen: true,
            seed: Some(1),
            lookahead: count,
        };
        let taken = every.uses_by(self).into_iter().filter(|&(_, _, is_taken)| is_taken);
        taken.map(|(flag, ..)| flag[2..].replace('-', "_")).collect()
    }

    /// Whether a heuristic guides it.
    pub fn uses_heuristic(self) -> bool {
        !matches!(self, Self::Bfs | Self::Dfs | Self::Iddfs | Self::Random | Self::Ucs | Self::Jps)
    }
}

/// An algorithm with its options. `docs/command.md` says what each means.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each field is the option of that name")]
pub struct Method {
    #[serde(with = "names")]
    pub algorithm: Algorithm,
    pub heuristic: Option<String>,
    pub score: Option<String>,
    #[serde(with = "names")]
    pub ties: Ties,
    #[serde(with = "names::optional")]
    pub duplicates: Option<Duplicates>,
    #[serde(with = "names::optional")]
    pub goal_test: Option<GoalTest>,
    pub weight: Option<f64>,
    pub beam_width: Option<usize>,
    pub depth_limit: Option<usize>,
    pub no_reopen: bool,
    pub seed: Option<u64>,
    pub lookahead: Option<usize>,
}

/// Some fields of a [`Method`]: an object in JSON, and flags in words.
#[derive(Clone, Debug)]
pub struct Options(Vec<(&'static str, Value)>);

impl Serialize for Options {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flags = self.0.iter().map(|(name, value)| match (name.replace('_', "-"), value) {
            (name, Value::Bool(_)) => format!("--{name}"),
            (name, Value::String(word)) => format!("--{name} {word}"),
            (name, number) => format!("--{name} {}", number.to_string().trim_end_matches(".0")),
        });
        f.write_str(&Vec::from_iter(flags).join(" "))
    }
}

/// Why a [`Method`] cannot run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MethodError(pub(crate) String);

impl fmt::Display for MethodError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for MethodError {}

impl From<String> for MethodError {
    fn from(cause: String) -> Self {
        Self(cause)
    }
}

impl Method {
    /// The options given that `algorithm` would have to ignore. One that says what it does anyway is not ignored.
    pub(crate) fn refused_by(&self, algorithm: Algorithm) -> impl Iterator<Item = &'static str> + use<> {
        self.uses_by(algorithm)
            .into_iter()
            .filter(|&(_, is_given, is_taken)| is_given && !is_taken)
            .map(|option| option.0)
    }

    /// Each option, whether it is given, and whether `algorithm` takes it.
    fn uses_by(&self, algorithm: Algorithm) -> [(&'static str, bool, bool); 11] {
        use Algorithm::*;
        let is = |some: &[Algorithm]| some.contains(&algorithm);
        let takes_ties = is(&[Ucs, Greedy, AStar, Anytime, Bidirectional, Beam, HillClimb])
            || matches!((algorithm, self.ties), (_, Ties::Auto) | (Bfs, Ties::Fifo) | (Dfs, Ties::Lifo));
        let takes_duplicates = !is(&[Bidirectional, HillClimb, Jps])
            || (algorithm, self.duplicates) == (Bidirectional, Some(Duplicates::Graph));
        let takes_goal_test = is(&[Bfs, Dfs, Random, Ucs, Greedy, AStar])
            || (algorithm, self.goal_test) == (Anytime, Some(GoalTest::Expand));
        [
            ("--heuristic", self.heuristic.is_some(), algorithm.uses_heuristic()),
            ("--score", self.score.is_some(), is(&[AStar, Beam])),
            ("--ties", true, takes_ties),
            ("--duplicates", self.duplicates.is_some(), takes_duplicates),
            ("--goal-test", self.goal_test.is_some(), takes_goal_test),
            ("--weight", self.weight.is_some(), is(&[AStar, Anytime])),
            ("--beam-width", self.beam_width.is_some(), is(&[Beam])),
            ("--depth-limit", self.depth_limit.is_some(), !is(&[Bidirectional, HillClimb, Jps])),
            ("--no-reopen", self.no_reopen, is(&[Ucs, Greedy, AStar])),
            ("--seed", self.seed.is_some(), is(&[Random])),
            ("--lookahead", self.lookahead.is_some(), is(&[HillClimb])),
        ]
    }

    /// The method that a trace follows. The tuned solvers have no steps to show, so `auto` is A*.
    pub(crate) fn traceable(&self) -> Result<Self, MethodError> {
        match self.algorithm {
            Algorithm::Jps => {
                Err(MethodError("jps cannot be traced; solve --picture draws its jump points".to_owned()))
            }
            Algorithm::Auto => Ok(Self { algorithm: Algorithm::AStar, ..self.clone() }),
            _ => Ok(self.clone()),
        }
    }

    /// The method without the options that its algorithm does not take. `auto` takes none.
    pub(crate) fn trimmed(mut self) -> Self {
        if self.algorithm == Algorithm::Auto {
            return Self::default();
        }
        for option in self.refused_by(self.algorithm) {
            match option {
                "--heuristic" => self.heuristic = None,
                "--score" => self.score = None,
                "--ties" => self.ties = Ties::Auto,
                "--duplicates" => self.duplicates = None,
                "--goal-test" => self.goal_test = None,
                "--weight" => self.weight = None,
                "--beam-width" => self.beam_width = None,
                "--depth-limit" => self.depth_limit = None,
                "--no-reopen" => self.no_reopen = false,
                "--seed" => self.seed = None,
                _ => self.lookahead = None,
            }
        }
        self
    }

    /// The options given, but for the algorithm and the formulas.
    pub(crate) fn options(&self) -> Option<Options> {
        let options = [
            ("ties", Some(self.ties).filter(|&ties| ties != Ties::Auto).map(Named::name).into()),
            ("duplicates", self.duplicates.map(Named::name).into()),
            ("goal_test", self.goal_test.map(Named::name).into()),
            ("weight", self.weight.into()),
            ("beam_width", self.beam_width.into()),
            ("depth_limit", self.depth_limit.into()),
            ("no_reopen", self.no_reopen.then_some(true).into()),
            ("seed", self.seed.into()),
            ("lookahead", self.lookahead.into()),
        ];
        let given = Vec::from_iter(options.into_iter().filter(|option: &(_, Value)| !option.1.is_null()));
        (!given.is_empty()).then_some(Options(given))
    }

    /// [`Method::checked`], for a domain that is no grid.
    pub(crate) fn checked_without_jumps(&self) -> Result<Self, MethodError> {
        if self.algorithm == Algorithm::Jps {
            Err(MethodError("--algorithm jps is for grids only".to_owned()))
        } else {
            self.checked()
        }
    }

    /// The method with `auto` left only where it has no options, or the reason why it makes no sense.
    pub(crate) fn checked(&self) -> Result<Self, MethodError> {
        let is_astar = self.algorithm == Algorithm::Auto && *self != Self::default();
        let algorithm = if is_astar { Algorithm::AStar } else { self.algorithm };
        if let Some(option) = self.refused_by(algorithm).next() {
            let takes_it = |&&(name, other): &&(&str, Algorithm)| {
                other != Algorithm::Auto
                    && other.name() == name
                    && self.refused_by(other).all(|refused| refused != option)
                    && (option != "--ties" || !matches!(other, Algorithm::Bfs | Algorithm::Dfs))
            };
            let takers = Vec::from_iter(Algorithm::NAMES.iter().filter(takes_it).map(|entry| entry.0)).join(", ");
            return Err(MethodError(format!(
                "--algorithm {} does not take this {option}; these do: {takers}",
                self.algorithm.name()
            )));
        }
        let least_weight = if algorithm == Algorithm::Anytime { 1.0 } else { 0.0 };
        let fault = match self.weight {
            Some(_) if self.score.is_some() => {
                "--weight cannot go with --score: write the weight in the formula".to_owned()
            }
            Some(weight) if !(least_weight..f64::INFINITY).contains(&weight) => {
                format!("--weight must be finite and at least {least_weight}")
            }
            _ if self.beam_width == Some(0) => "--beam-width must be at least 1".to_owned(),
            _ if self.no_reopen && self.duplicates.is_some_and(|rule| rule != Duplicates::Graph) => {
                "--no-reopen needs --duplicates graph: tree search keeps no list of expanded states".to_owned()
            }
            _ => return Ok(Self { algorithm, ..self.clone() }),
        };
        Err(MethodError(fault))
    }
}
