//! Searches of a space that is written in JavaScript, which numbers its states as it meets them.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use hstar::clock::Instant;
use hstar::search::{
    CancelToken, Claim, Heuristic, KnownGoals, Problem, Reversible, Search, Space, Successors, Workspace,
};
use hstar_lab::domains::graph::RouteOptions;
use hstar_lab::driver::Driver;
use hstar_lab::driver::engines::{self, AnyRun};
use hstar_lab::request::{Abilities, Fault, Kind, Method, Named};
use hstar_lab::{Count, Report, ReportStatus};
use hstar_wasm::options::{Options, Refusal};
use hstar_wasm::replies::{self, Answer, reply, words};
use hstar_wasm::slices::{Slice, refuse_slice_limits};
use hstar_wasm::slots::Slots;
use serde::Deserialize;

hstar_wasm::module!(|json, _| replies::answer(json, answer));

// They ask the search that JavaScript is advancing. After a callback has thrown, none is called again.
#[expect(unsafe_code, reason = "they take and give only numbers, but for those that write through a pointer")]
#[link(wasm_import_module = "space")]
unsafe extern "C" {
    /// How many steps lead from the state, or into it; or -1 after a callback has thrown. If there is `room` for them, it
    /// also does what `copy_steps` does, since each call costs about as much as a step.
    fn list_steps(state: u32, is_backward: bool, to: *mut [f64; 2], room: usize) -> i32;
    /// Writes each of those as its state and its cost.
    fn copy_steps(to: *mut [f64; 2]);
    safe fn estimate(state: u32, is_backward: bool) -> f64;
    safe fn is_goal(state: u32) -> bool;
    safe fn score(state: u32, g: f64, h: f64) -> f64;
    /// The length of the state's name, which `copy_name` then writes.
    safe fn measure_name(state: u32) -> usize;
    fn copy_name(to: *mut u8);
}

thread_local! {
    static SEARCHES: Slots<OwnSearch> = Slots::default();
    static WORKSPACE: Workspace<u32, (), f64> = Workspace::new();
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Call {
    Solve(Parts, Options),
    AllOptimal(Parts, Options),
    Search(Parts, Options),
    Advance(usize, Options),
    FreeSearch(usize),
}

/// What the space has beside its successors. Its start is the state 0.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Parts {
    has_heuristic: bool,
    has_backward_heuristic: bool,
    /// If it also has predecessors.
    goals: Option<Vec<u32>>,
}

#[derive(Default)]
struct Callbacks {
    goals: Vec<u32>,
    steps: RefCell<Vec<[f64; 2]>>,
    token: CancelToken,
    /// Whether an infinite estimate has been believed with no claim to vouch for it.
    has_guessed_dead_end: Cell<bool>,
}

impl Callbacks {
    #[inline]
    #[expect(unsafe_code, reason = "the host writes through a pointer")]
    fn steps(&self, state: u32, is_backward: bool, out: &mut Successors<'_, u32, (), f64>) {
        let steps = &mut *self.steps.borrow_mut();
        // SAFETY: it writes no more steps than there is room for.
        let count = unsafe { list_steps(state, is_backward, steps.as_mut_ptr(), steps.len()) };
        let Ok(count) = usize::try_from(count) else { return self.token.cancel() };
        if count > steps.len() {
            steps.resize(count, [0.0; 2]);
            // SAFETY: it writes as many steps as it has just counted, and there is room for those.
            unsafe { copy_steps(steps.as_mut_ptr()) };
        }
        out.extend(steps[..count].iter().map(|&[next, cost]| ((), next as u32, cost)));
    }
}

impl Space for Callbacks {
    type State = u32;
    type Action = ();
    type Cost = f64;

    fn successors(&self, &state: &u32, out: &mut Successors<'_, u32, (), f64>) {
        self.steps(state, false, out);
    }

    fn describe(&self, &state: &u32) -> Option<String> {
        let mut name = vec![0; measure_name(state)];
        #[expect(unsafe_code, reason = "the host writes through a pointer")]
        // SAFETY: it writes as many bytes as it has just measured, and there is room for those.
        unsafe {
            copy_name(name.as_mut_ptr())
        };
        String::from_utf8(name).ok()
    }

    fn state_name(&self, state: &u32) -> Option<String> {
        self.describe(state).map(|json| json.trim_matches('"').to_owned())
    }
}

impl Problem for Callbacks {
    fn start(&self) -> u32 {
        0
    }

    fn is_goal(&self, &state: &u32) -> bool {
        is_goal(state)
    }
}

impl Reversible for Callbacks {
    fn predecessors(&self, &state: &u32, out: &mut Successors<'_, u32, (), f64>) {
        self.steps(state, true, out);
    }
}

impl KnownGoals for Callbacks {
    fn goals(&self) -> Vec<u32> {
        self.goals.clone()
    }
}

struct Estimator {
    space: Rc<Callbacks>,
    is_backward: bool,
    /// `None` if there is no function, and every estimate is 0.
    claim: Option<Claim>,
}

impl Heuristic<u32, f64> for Estimator {
    #[inline]
    fn estimate(&self, &state: &u32) -> Option<f64> {
        let value = self.claim.map_or(0.0, |_| estimate(state, self.is_backward));
        if value == f64::INFINITY && self.claim == Some(Claim::Unknown) {
            self.space.has_guessed_dead_end.set(true);
        }
        Some(value)
    }

    fn claim(&self) -> Claim {
        self.claim.unwrap_or(Claim::Consistent)
    }
}

fn claim(options: &mut Options) -> Result<Claim, Refusal> {
    Ok(match options.text("claim", Kind::Choice(|| vec!["admissible", "consistent"]))?.as_deref() {
        Some("consistent") => Claim::Consistent,
        Some(_) => Claim::Admissible,
        None => Claim::Unknown,
    })
}

/// It tells the count and the lengths of the paths that it lists. The bytes are their states.
fn all_optimal(parts: &Parts, mut options: Options) -> Answer {
    let began = Instant::now();
    let heuristic = options.text("heuristic", Kind::Text)?;
    let driver = options.limited_driver()?;
    let claim = Some(claim(&mut options)?).filter(|_| parts.has_heuristic);
    let wanted = RouteOptions { routes: options.count("paths")?, all_optimal: true }.wanted()?;
    options.finish()?;
    let space = Rc::new(Callbacks::default());
    let search =
        Search::new(Rc::clone(&space)).heuristic(Estimator { space: Rc::clone(&space), is_backward: false, claim });
    let all = search.all_optimal(&driver.limits().cancelled_by(space.token.clone()))?;
    let mut report = Report { seconds: began.elapsed().as_secs_f64(), heuristic, ..Report::from(&all) };
    report.doubt_dead_ends(space.has_guessed_dead_end.get());
    let paths = Vec::from_iter(all.paths().take(if report.status == ReportStatus::Solved { wanted } else { 0 }));
    let count = all.count().filter(|_| report.status != ReportStatus::GaveUp).cloned().map(Count);
    let lengths = Vec::from_iter(paths.iter().map(|path| path.states().len()));
    replies::result(&mut report, (count, lengths), words(paths.iter().flat_map(|path| path.states()).copied()))
}

struct OwnSearch {
    driver: Driver,
    method: Method,
    space: Rc<Callbacks>,
    run: AnyRun<'static, u32, ()>,
    seconds: f64,
}

impl OwnSearch {
    fn new(parts: Parts, mut options: Options) -> Result<Self, Refusal> {
        let mut driver = options.driver()?;
        let claim = claim(&mut options)?;
        options.finish()?;
        let abilities = Abilities { is_reversible: parts.goals.is_some(), ..Abilities::default() };
        let method = driver.request.method.checked(abilities)?;
        let space = Rc::new(Callbacks { goals: parts.goals.unwrap_or_default(), ..Callbacks::default() });
        driver.resources.cancel = space.token.clone();
        let estimator = |is_backward, is_given: bool| Estimator {
            space: Rc::clone(&space),
            is_backward,
            claim: is_given.then_some(claim),
        };
        let search = Search::new(Rc::clone(&space)).heuristic(estimator(false, parts.has_heuristic));
        let search = search.workspace(WORKSPACE.with(Workspace::clone));
        let backward = estimator(true, parts.has_backward_heuristic);
        let run = engines::start_reversible(&method, search, backward, |&state, g, h| score(state, g, h))?;
        Ok(Self { driver, method, space, run, seconds: 0.0 })
    }

    fn advance(&mut self) -> Result<(Report<()>, Vec<u8>), Fault> {
        let began = Instant::now();
        self.run.advance(&self.driver.limits())?;
        let outcome = self.run.outcome();
        self.seconds += began.elapsed().as_secs_f64();
        let mut report = Report::from(&outcome);
        report.seconds = self.seconds;
        report.algorithm = Some(self.method.algorithm.name().to_owned());
        report.heuristic.clone_from(&self.method.heuristic);
        report.doubt_dead_ends(self.space.has_guessed_dead_end.get());
        let states = outcome.solution().or(outcome.partial()).into_iter().flat_map(|path| path.states());
        Ok((report, words(states.copied())))
    }
}

fn answer(call: Call) -> Answer {
    let result = |(mut report, path): (Report<()>, Vec<u8>)| replies::result(&mut report, (), path);
    match call {
        Call::Solve(parts, options) => result(OwnSearch::new(parts, options)?.advance()?),
        Call::AllOptimal(parts, options) => all_optimal(&parts, options),
        Call::Search(parts, options) => {
            let search = OwnSearch::new(parts, options)?;
            refuse_slice_limits(&search.driver)?;
            reply(SEARCHES.with(|searches| searches.add(search)))
        }
        Call::Advance(slot, options) => {
            let slice = Slice::read(options)?;
            let advance = |search: &mut OwnSearch| {
                slice.limit(&mut search.driver);
                search.advance()
            };
            result(SEARCHES.with(|searches| searches.with(slot, advance))?)
        }
        Call::FreeSearch(slot) => SEARCHES.with(|own| own.remove(slot)),
    }
}
