//! Planning tasks in PDDL.

mod examples;
mod explain;
mod solve;
#[cfg(feature = "api")]
mod spec;
mod verify;

use std::sync::{Arc, OnceLock};

pub use examples::Example;
pub use explain::{Explanation, Landmark};
use hstar::audit::Atlas;
use hstar::message::Notes;
use hstar::plan::{Diagnostic, GroundTask, HeuristicKind, PlanHeuristic, State, Task};
use hstar::search::{Limits, Pause, Problem as _};
use hstar::words::quoted;
pub use solve::Detail;
#[cfg(feature = "api")]
pub use spec::Problem;
pub use verify::Verification;

use crate::Report;
use crate::driver::{Auditor, Domain, Plan, Searcher};
use crate::formula::Term;
use crate::request::{Abilities, Algorithm, Fault, Method, Numbered};

/// One task. Its clones share the work of grounding it.
#[derive(Clone, Debug)]
pub struct Entry {
    /// What a comparison calls it.
    pub name: String,
    task: Arc<Task>,
    ground: Arc<OnceLock<GroundTask>>,
    /// The predicates that its preconditions have lost.
    dropped: Vec<String>,
}

/// Some tasks, of any domains.
#[derive(Clone, Debug)]
pub struct Tasks(pub Vec<Entry>);

/// Its field is the text that it is about: `domain`, `problem` or `plan`.
pub fn fault(diagnostic: &Diagnostic) -> Fault {
    let (line, column) = (diagnostic.line(), diagnostic.column());
    Fault::new(format_args!("line {line}, column {column}: {}", diagnostic.cause())).in_field(diagnostic.file().name())
}

/// Both texts are held as trees while they are read.
fn check_room(domain: &str, problem: &str) -> Result<(), Fault> {
    const BYTES_OF_WORD: u64 = 80;
    let words = |text: &str| text.split_ascii_whitespace().count() as u64;
    let needed = BYTES_OF_WORD * (words(domain) + words(problem));
    if needed <= crate::machine::memory_for_reading() {
        return Ok(());
    }
    let cause = format!("reading it needs about {} MB, which is more memory than there is", needed / 1_000_000);
    Err(Fault::new(cause).in_field("problem"))
}

impl Entry {
    /// Each note has a field, as a [`fault`] does.
    pub fn read(domain: &str, problem: &str, notes: &mut Notes) -> Result<Self, Fault> {
        check_room(domain, problem)?;
        let task = Task::read(domain, problem).map_err(|error| fault(&error))?;
        notes.extend(task.notes().iter().map(fault));
        Ok(Self {
            name: task.problem_name().to_owned(),
            task: task.into(),
            ground: Arc::default(),
            dropped: Vec::new(),
        })
    }

    fn with_task(&self, task: Task) -> Self {
        Self { task: task.into(), ground: Arc::default(), ..self.clone() }
    }

    /// The relaxed task in which no action needs anything of `predicate`.
    pub fn without(&self, predicate: &str) -> Result<Self, Fault> {
        let refusal = || {
            Fault::about(
                "without",
                format_args!("needs a predicate that a precondition has, and not {}", quoted(predicate)),
            )
        };
        let mut relaxed = self.with_task(self.task.without_preconditions(predicate).ok_or_else(refusal)?);
        relaxed.dropped.push(predicate.to_lowercase());
        Ok(relaxed)
    }

    fn ground(&self, limits: &Limits) -> Result<&GroundTask, Fault> {
        if let Some(ground) = self.ground.get() {
            return Ok(ground);
        }
        let ground = self.task.ground(limits).map_err(|pause| stopped(pause, "while the task was grounded"))?;
        Ok(self.ground.get_or_init(|| ground))
    }

    /// What its costs are, and how it is relaxed.
    pub fn setting(&self) -> String {
        let costs = if self.task.has_action_costs() { "actions have their own costs" } else { "each action costs 1" };
        match &self.dropped[..] {
            [] => costs.to_owned(),
            dropped => format!("{costs}; relaxed, with no preconditions on {}", dropped.join(" or ")),
        }
    }
}

fn stopped(pause: Pause, when: &str) -> Fault {
    Fault::new(format_args!("{pause} {when}"))
}

fn heuristic<'a>(term: usize, ground: &'a GroundTask, limits: &Limits) -> Result<PlanHeuristic<'a>, Fault> {
    PlanHeuristic::new(HeuristicKind::ALL[term], ground, limits)
        .map_err(|pause| stopped(pause, "while the heuristic's tables were built"))
}

/// By how it differs from the start, since all its facts would not fit in a table.
fn state_name(ground: &GroundTask, state: &State) -> String {
    Some(ground.changes(state).join(" ")).filter(|name| !name.is_empty()).unwrap_or_else(|| "start".to_owned())
}

/// No heuristic of the user's own is taken, which is all that asks for these.
impl Numbered for State {
    fn numbers(&self, _: usize) -> Vec<u32> {
        Vec::new()
    }
}

impl Domain for Tasks {
    type Detail = Detail;

    fn count(&self) -> usize {
        self.0.len()
    }

    fn name(&self, problem: usize) -> String {
        self.0[problem].name.clone()
    }

    fn setting(&self) -> String {
        let mut settings = Vec::from_iter(self.0.iter().map(Entry::setting));
        settings.sort();
        settings.dedup();
        settings.join(", or ")
    }

    fn plan(&self, method: &Method, wants_preparation: bool) -> Result<Plan, Fault> {
        if method.function.is_some() {
            return Err(Fault::about("heuristic", "must be a name or a formula for a planning task"));
        }
        let method = method.checked(Abilities { has_tuned_solver: true, ..Abilities::default() })?;
        let terms = Vec::from_iter(HeuristicKind::ALL.iter().map(|kind| Term::new(kind.name(), kind.claim())));
        let proves_nothing = matches!(method.algorithm, Algorithm::Greedy | Algorithm::Beam | Algorithm::HillClimb);
        Plan::new(method, &terms, if proves_nothing { "hff" } else { "lmcut" })?.without_tables(wants_preparation)
    }

    fn usual_methods(&self) -> Vec<Method> {
        let guided = |algorithm| move |name| Method::of(algorithm).guided_by(name);
        let astar = ["hmax", "lmcut", "pdb"].map(guided(Algorithm::AStar));
        let greedy = ["goal_count", "hadd", "hff"].map(guided(Algorithm::Greedy));
        [&[Method::default(), Method::of(Algorithm::Ucs)], &astar[..], &greedy, &[Method::of(Algorithm::Greedy)]]
            .concat()
    }

    fn solve(&self, problem: usize, searcher: &Searcher<'_>, report: &mut Report<Detail>) -> Result<(), Fault> {
        self.0[problem].solve(searcher, report)
    }

    fn audit(&self, problem: usize, auditor: &Auditor) -> Result<crate::audit::Report, Fault> {
        auditor.refuse_sampling()?;
        let entry = &self.0[problem];
        let ground = entry.ground(&auditor.limits)?;
        if let Some(obstacle) = ground.obstacle() {
            return Err(Fault::new(format_args!("there is no plan, and so no true distance: {obstacle}")));
        }
        let heuristics = auditor.heuristics(Vec::new(), |term| heuristic(term, ground, &auditor.limits))?;
        let atlas = Atlas::new(ground, &auditor.limits)?;
        if atlas.distance(&ground.start()) == Some(f64::INFINITY) {
            return Err(Fault::new("there is no plan, and so no true distance"));
        }
        let name = |state: &State| state_name(ground, state);
        crate::audit::Report::of_formulas(&atlas, &heuristics, format!("of {}", entry.name), Some(ground.start()), name)
    }

    fn most_recorded_nodes(&self) -> usize {
        20_000
    }
}
