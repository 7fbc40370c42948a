//! A search asked for by name: the table of its options, and which algorithms take them.

use std::fmt;

use hstar::search::{Duplicates, GoalTest, Ties};
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::Algorithm::{self, *};
use super::names::{self, Named};
use super::{Fault, Function, Kind, Moves, OptionInfo, Order, Table, options};

const GUIDED: &[Algorithm] = &[Greedy, AStar, IdaStar, Bidirectional, Beam, HillClimb, Anytime];
const RANKING: &[Algorithm] = &[Ucs, Greedy, AStar, Bidirectional, Beam, HillClimb, Anytime];
const GENERAL: &[Algorithm] =
    &[Bfs, Dfs, Iddfs, Random, Ucs, Greedy, AStar, IdaStar, Bidirectional, Beam, HillClimb, Anytime];
const GROWING_ONE_TREE: &[Algorithm] = &[Bfs, Dfs, Iddfs, Random, Ucs, Greedy, AStar, IdaStar, Beam, Anytime];

options! {
    /// An algorithm with its options. `docs/command.md` says more of each.
    pub struct Method, "Search" {
        /// auto is the fastest method that proves its answer, or astar if other search options are given [default: auto]
        #[serde(with = "names")]
        algorithm: Algorithm = OptionInfo::new("Algorithm", Kind::Choice(Algorithm::names)).listed(),
        /// A heuristic's name, or a formula of names with + - * / ^, min and max
        heuristic: Option<String> = OptionInfo::new("Heuristic", Kind::Formula).listed().taken_by(GUIDED),
        /// Rank nodes by this formula, least first. It may use g, and h for the heuristic
        score: Option<String> =
            OptionInfo::new("Rank by the formula", Kind::Formula).usually("g + h").listed().taken_by(&[AStar, Beam]),
        /// Which of two equal nodes goes first: the older, the newer, that of higher g, or the first by its name or by the
        /// names along its path. auto is high-g, but fifo for greedy, beam and hill-climb
        #[serde(with = "names")]
        ties: Ties = OptionInfo::new("Ties", Kind::Choice(Ties::names)).listed().taken_by(RANKING),
        /// The order in which successors are tried: name, file, reverse-name or reverse-file on a graph, and else letters
        /// such as ULDR or NESW. With it, dfs is the textbook's recursive search
        order: Option<String> =
            OptionInfo::new("Order of successors", Kind::Text).written("ORDER").usually("usual").taken_by(GENERAL),
        /// Drop a state that was seen anywhere, on its own path, or never [default: graph]
        #[serde(with = "names::optional")]
        duplicates: Option<Duplicates> =
            OptionInfo::new("Duplicates", Kind::Choice(Duplicates::names)).taken_by(GROWING_ONE_TREE),
        /// When to test for the goal [default: expand]
        #[serde(with = "names::optional")]
        goal_test: Option<GoalTest> = OptionInfo::new("Goal test", Kind::Choice(GoalTest::names))
            .written("WHEN")
            .taken_by(&[Bfs, Dfs, Random, Ucs, Greedy, AStar]),
        /// Multiply h by this, for astar; the first weight, for anytime [default: 1, or 3 for anytime]
        weight: Option<f64> =
            OptionInfo::new("Weight of h", Kind::Amount).written("W").usually("usual").listed().taken_by(&[AStar, Anytime]),
        /// How many nodes each layer of the beam keeps [default: 1000]
        beam_width: Option<usize> = OptionInfo::new("Beam width", Kind::Count).usually("1000").listed().taken_by(&[Beam]),
        /// Look for no solution of more steps
        depth_limit: Option<usize> = OptionInfo::new("Depth limit", Kind::Count).usually("none").taken_by(GROWING_ONE_TREE),
        /// Never expand a state twice, even if a cheaper path to it is found
        no_reopen: bool = OptionInfo::new("Reopen nodes", Kind::Switch).taken_by(&[Ucs, Greedy, AStar]),
        /// The seed of random search [default: 0]
        seed: Option<u64> = OptionInfo::new("Seed", Kind::Count).usually("0").taken_by(&[Random]),
        /// Make hill-climb avoid visited states, go uphill if it must, and look this many more steps ahead
        lookahead: Option<usize> = OptionInfo::new("Lookahead", Kind::Count).usually("strict").listed().taken_by(&[HillClimb]),
    }
    /// The user's code that the heuristic names, if it names any.
    and function: Option<Function>;
}

/// An algorithm may be told what it does anyway.
const RESTATEMENTS: [(Algorithm, &str, &str); 4] = [
    (Bfs, "ties", "fifo"),
    (Dfs, "ties", "lifo"),
    (Bidirectional, "duplicates", "graph"),
    (Anytime, "goal_test", "expand"),
];

/// What a domain has beyond a start, successors and a test for the goal.
#[derive(Clone, Copy, Debug, Default)]
pub struct Abilities {
    /// A solver of its own, for `auto`.
    pub has_tuned_solver: bool,
    /// Predecessors, and a list of its goals.
    pub is_reversible: bool,
    /// The algorithms that are [for grids](Algorithm::is_for_grids).
    pub is_grid: bool,
    /// What its steps are.
    pub moves: Moves,
}

impl Algorithm {
    /// The options that make a difference to it.
    pub fn options(self) -> impl Iterator<Item = &'static str> {
        Method::OPTIONS.iter().filter(move |option| option.takers.contains(&self)).map(|option| option.name)
    }

    /// Whether a heuristic guides it.
    pub fn uses_heuristic(self) -> bool {
        GUIDED.contains(&self)
    }
}

/// Some options of a [`Method`]: an object in JSON, and else a list such as `ties fifo, weight 2`.
#[derive(Clone, Debug)]
pub struct GivenOptions(Vec<(&'static str, Value)>);

impl Serialize for GivenOptions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl fmt::Display for GivenOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = self.0.iter().map(|(name, value)| match (name.replace('_', "-"), value) {
            (name, Value::Bool(_)) => name,
            (name, Value::String(word)) => format!("{name} {word}"),
            (name, number) => format!("{name} {}", number.to_string().trim_end_matches(".0")),
        });
        f.write_str(&Vec::from_iter(written).join(", "))
    }
}

impl Method {
    /// An algorithm with no options.
    pub fn of(algorithm: Algorithm) -> Self {
        Self { algorithm, ..Self::default() }
    }

    /// The same with a heuristic.
    #[must_use]
    pub fn guided_by(self, heuristic: &str) -> Self {
        Self { heuristic: Some(heuristic.to_owned()), ..self }
    }

    /// The same with a weight.
    #[must_use]
    pub fn weighted(self, weight: f64) -> Self {
        Self { weight: Some(weight), ..self }
    }

    /// The tuned solvers have no steps to show, so A* stands in for `auto`.
    #[must_use]
    pub fn traceable(&self) -> Self {
        Self { algorithm: if self.algorithm == Auto { AStar } else { self.algorithm }, ..self.clone() }
    }

    /// Its name in a comparison.
    pub fn label(&self) -> String {
        let mut parts = vec![self.algorithm.name().to_owned()];
        parts.extend(self.heuristic.clone());
        parts.extend(self.score.as_ref().map(|score| format!("score {score}")));
        parts.extend(self.options().map(|options| options.to_string()));
        parts.join(", ")
    }

    /// The options that are given, but for the algorithm.
    fn given(&self) -> Vec<(&'static OptionInfo, Value)> {
        if *self == Self::of(self.algorithm) {
            return Vec::new();
        }
        let mut own = json!(self);
        let usual = json!(Self::of(self.algorithm));
        let values = Self::OPTIONS.iter().map(|option| (option, own[option.name].take()));
        values.filter(|(option, value)| *value != usual[option.name]).collect()
    }

    /// The algorithm and the options that are given, as JSON.
    pub(crate) fn given_fields(&self) -> Value {
        let given = self.given().into_iter().map(|(option, value)| (option.name, value));
        [("algorithm", self.algorithm.name().into())].into_iter().chain(given).collect()
    }

    /// Whether no other options are given. A fast path asks this, so that it never ignores an option that is added later.
    pub(crate) fn gives_only(&self, options: &[&str]) -> bool {
        self.given().iter().all(|(option, _)| options.contains(&option.name))
    }

    /// Those without the formulas, if there are any.
    pub(crate) fn options(&self) -> Option<GivenOptions> {
        let given = self.given().into_iter().filter(|(option, _)| !matches!(option.kind, Kind::Formula));
        let given = Vec::from_iter(given.map(|(option, value)| (option.name, value)));
        (!given.is_empty()).then_some(GivenOptions(given))
    }

    /// The options that are given, and that `algorithm` would have to ignore.
    pub(super) fn refused_by(&self, algorithm: Algorithm) -> impl Iterator<Item = &'static OptionInfo> + use<> {
        let is_refused = move |(option, value): &(&OptionInfo, Value)| {
            let is_restated =
                value.as_str().is_some_and(|value| RESTATEMENTS.contains(&(algorithm, option.name, value)));
            !option.takers.contains(&algorithm) && !is_restated
        };
        self.given().into_iter().filter(is_refused).map(|(option, _)| option)
    }

    /// The method without the options that its algorithm does not take.
    pub(crate) fn trimmed(&self) -> Self {
        let mut fields: Map<String, Value> = serde_json::from_value(json!(self)).expect("a method is an object");
        self.refused_by(self.algorithm).for_each(|option| drop(fields.remove(option.name)));
        serde_json::from_value(fields.into()).expect("each field has a default")
    }

    /// The method with `auto` left only where it stands for the tuned solver, or the reason why it cannot run.
    pub fn checked(&self, abilities: Abilities) -> Result<Self, Fault> {
        let algorithm = match self.algorithm {
            Auto if *self != Self::default() || !abilities.has_tuned_solver => AStar,
            algorithm => algorithm,
        };
        if algorithm.is_for_grids() && !abilities.is_grid {
            return Err(Fault::about("algorithm", format!("{} is for grids only", algorithm.name())));
        } else if algorithm == Bidirectional && !abilities.is_reversible {
            return Err(Fault::about(
                "algorithm",
                "bidirectional must step back from a list of goals, and these problems cannot",
            ));
        } else if algorithm == Bidirectional && self.function.is_some() {
            return Err(Fault::about(
                "heuristic",
                "must be a name for bidirectional, which also searches toward the start",
            ));
        } else if let Some(option) = self.refused_by(algorithm).next() {
            let takers = Vec::from_iter(option.takers.iter().map(|taker| taker.name())).join(", ");
            let name = self.algorithm.name();
            let cause = match RESTATEMENTS.iter().find(|known| (known.0, known.1) == (algorithm, option.name)) {
                Some((.., value)) => format!("must be {value} for {name}; these take the others: {takers}"),
                None => format!("is not for {name}; these take it: {takers}"),
            };
            let wants_names = option.name == "ties" && self.ties.goes_by_names() && abilities.moves == Moves::Edges;
            let fault = Fault::about(option.name, cause);
            return Err(fault.suggest_values("order", wants_names.then_some("name"), "{} takes successors by name"));
        }
        self.order.iter().try_for_each(|text| Order::read(text, abilities.moves).map(drop))?;
        self.check_values(algorithm).map(|()| Self { algorithm, ..self.clone() })
    }

    fn check_values(&self, algorithm: Algorithm) -> Result<(), Fault> {
        // JSON has no infinity, so the fronts write it as a number from here up.
        const ENDLESS: f64 = 1e300;
        let least_weight = if algorithm == Anytime { 1.0 } else { 0.0 };
        if self.weight.is_some() && self.score.is_some() {
            Err(Fault::about("weight", "cannot go with a score: write the weight in the formula"))
        } else if self.weight.is_some_and(|weight| !(least_weight..ENDLESS).contains(&weight)) {
            Err(Fault::about("weight", format!("must be finite and at least {least_weight}")))
        } else if self.beam_width == Some(0) {
            Err(Fault::about("beam_width", "must be at least 1"))
        } else if self.no_reopen && self.duplicates.is_some_and(|rule| rule != Duplicates::Graph) {
            let fault = Fault::about("no_reopen", "needs a list of expanded states, and tree search keeps none");
            Err(fault.suggest_values("duplicates", ["graph"], "use {}"))
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ALL: Abilities =
        Abilities { has_tuned_solver: true, is_reversible: true, is_grid: true, moves: Moves::Edges };

    fn method(fields: Value) -> Method {
        serde_json::from_value(fields).unwrap()
    }

    #[test]
    fn each_option_is_refused_by_just_the_algorithms_that_do_not_take_it() {
        for option in &Method::OPTIONS[1..] {
            let value = match option.kind {
                Kind::Switch => json!(true),
                Kind::Choice(names) => json!(names().last()),
                Kind::Formula => json!("zero"),
                Kind::Text => json!("name"),
                _ => json!(2),
            };
            assert!(!option.takers.is_empty() && !option.help.is_empty(), "{}", option.name);
            for &(name, algorithm) in &Algorithm::NAMES[1..] {
                let field =
                    method(json!({"algorithm": name, option.name: value})).checked(ALL).err().map(|fault| fault.field);
                assert_eq!(field, (!option.takers.contains(&algorithm)).then_some(Some(option.name)), "{name}");
            }
        }
    }

    #[test]
    fn an_algorithm_may_be_told_what_it_does_anyway() {
        for (algorithm, option, value) in RESTATEMENTS {
            assert!(method(json!({"algorithm": algorithm.name(), option: value})).checked(ALL).is_ok());
        }
    }

    #[test]
    fn what_a_domain_lacks_is_refused_and_auto_falls_back() {
        let checked = |algorithm| Method::of(algorithm).checked(Abilities::default()).map(|method| method.algorithm);
        assert_eq!(checked(Auto), Ok(AStar));
        assert_eq!([Jps, Bidirectional].map(|algorithm| checked(algorithm).unwrap_err().field), [Some("algorithm"); 2]);
        assert_eq!(Method::default().checked(ALL), Ok(Method::default()));
    }

    #[test]
    fn a_label_names_no_flag() {
        let fields =
            json!({"algorithm": "astar", "heuristic": "pdb", "weight": 2.0, "no_reopen": true, "ties": "fifo"});
        assert_eq!(method(fields).label(), "astar, pdb, ties fifo, weight 2, no-reopen");
    }
}
