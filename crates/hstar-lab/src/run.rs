//! Starts the algorithm that a [`Method`] names, on any problem, and drives it to its end.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use hstar::search::{
    Beam, BestFirst, Bidirectional, Deepening, Error, ErrorKind, Event, EventKind, Heuristic, HillClimb, KnownGoals,
    Observer, Outcome, Pause, Reversible, Run, Search, Status, Store, Ties,
};

use crate::{Algorithm, Allowance, Method};

const DEFAULT_ANYTIME_WEIGHT: f64 = 3.0;
const DEFAULT_BEAM_WIDTH: usize = 1000;

/// A search under way, by any algorithm.
pub type AnyRun<'a, S, A> = Box<dyn Run<State = S, Action = A, Cost = f64> + 'a>;

/// Follows a search. Being one type for every use, it costs no further copy of the engines.
pub trait Spectator<S, A> {
    fn wants(&self, kind: EventKind) -> bool;

    /// `Break` asks for a look before the next expansion.
    fn observe(&self, event: &Event<'_, S, A, f64>) -> ControlFlow<()>;

    fn look(&self, _run: &dyn Run<State = S, Action = A, Cost = f64>) {}

    fn conclude(&self, _outcome: &Outcome<S, A, f64>) {}
}

pub type Watch<'a, S, A> = Option<&'a dyn Spectator<S, A>>;

/// A [`Watch`] as an observer.
pub struct Watching<'a, S, A>(pub Watch<'a, S, A>);

impl<S, A> Observer<S, A, f64> for Watching<'_, S, A> {
    fn observe(&mut self, event: &Event<'_, S, A, f64>) -> ControlFlow<()> {
        self.0.map_or(ControlFlow::Continue(()), |spectator| spectator.observe(event))
    }

    #[inline]
    fn wants(&self, kind: EventKind) -> bool {
        self.0.is_some_and(|spectator| spectator.wants(kind))
    }
}

/// `method` must be checked. `score` ranks the nodes if the method has one, and `backward` guides that side of a
/// bidirectional search.
pub fn start<'a, P, H, O, T>(
    method: &Method,
    search: Search<P, H, O, T>,
    backward: H,
    score: impl Fn(&P::State, f64, f64) -> f64 + 'a,
) -> Result<AnyRun<'a, P::State, P::Action>, Error>
where
    P: KnownGoals<Cost = f64> + Reversible + 'a,
    H: Heuristic<P::State, f64> + 'a,
    O: Observer<P::State, P::Action, f64> + 'a,
    T: Store<P> + 'a,
{
    let duplicates = method.duplicates.unwrap_or_default();
    let width = method.beam_width.unwrap_or(DEFAULT_BEAM_WIDTH);
    Ok(match (method.algorithm, method.score.is_some()) {
        (Algorithm::Iddfs | Algorithm::IdaStar, _) => {
            let deepening =
                if method.algorithm == Algorithm::Iddfs { Deepening::by_depth() } else { Deepening::idastar() };
            Box::new(
                search.start(
                    method.depth_limit.into_iter().fold(deepening.duplicates(duplicates), Deepening::depth_limit),
                )?,
            )
        }
        (Algorithm::Bidirectional, _) => {
            Box::new(search.start(Bidirectional::new().backward_heuristic(backward).ties(method.ties))?)
        }
        (Algorithm::HillClimb, _) => Box::new(
            search.start(method.lookahead.map_or_else(HillClimb::strict, HillClimb::lookahead).ties(method.ties))?,
        ),
        (Algorithm::Beam, true) => Box::new(search.start(beam(Beam::by_score(width, score), method))?),
        (Algorithm::Beam, false) => Box::new(search.start(beam(Beam::new(width), method))?),
        (_, true) => Box::new(search.start(best_first(BestFirst::by_score(score), method))?),
        (algorithm, false) => {
            let order = match algorithm {
                Algorithm::Bfs => BestFirst::breadth_first(),
                Algorithm::Dfs => BestFirst::depth_first(),
                Algorithm::Random => BestFirst::random(method.seed.unwrap_or(0)),
                Algorithm::Ucs => BestFirst::uniform_cost(),
                Algorithm::Greedy => BestFirst::greedy(),
                Algorithm::Anytime => BestFirst::anytime(method.weight.unwrap_or(DEFAULT_ANYTIME_WEIGHT)),
                _ => method.weight.filter(|&weight| weight != 1.0).map_or_else(BestFirst::astar, BestFirst::weighted),
            };
            Box::new(search.start(best_first(order, method))?)
        }
    })
}

fn beam<R>(beam: Beam<R>, method: &Method) -> Beam<R> {
    let beam = beam.ties(method.ties).duplicates(method.duplicates.unwrap_or_default());
    method.depth_limit.into_iter().fold(beam, Beam::depth_limit)
}

fn best_first<R>(order: BestFirst<R>, method: &Method) -> BestFirst<R> {
    // For these two, a tie rule that was accepted only repeats their order.
    let ties = if matches!(method.algorithm, Algorithm::Bfs | Algorithm::Dfs) { Ties::Auto } else { method.ties };
    let order = order
        .ties(ties)
        .duplicates(method.duplicates.unwrap_or_default())
        .goal_test(method.goal_test.unwrap_or_default());
    method
        .depth_limit
        .into_iter()
        .fold(if method.no_reopen { order.reopen(false) } else { order }, BestFirst::depth_limit)
}

/// Advances `run` in slices, and tells `progress` of the expansions after each.
pub fn finish<S, A>(
    run: &mut AnyRun<'_, S, A>,
    allowance: &Allowance,
    memory: u64,
    progress: &dyn Fn(u64),
    watch: Watch<'_, S, A>,
) -> Result<Outcome<S, A, f64>, Error> {
    const SLICE: Duration = Duration::from_millis(100);
    let start = Instant::now();
    loop {
        let left = allowance.less(start.elapsed(), run.stats().expanded);
        let slice = left.time.map_or(SLICE, |time| time.min(SLICE));
        let status = run.advance(&left.limits().time(slice).memory(memory))?;
        watch.into_iter().for_each(|spectator| spectator.look(&**run));
        if status != Status::Paused(Pause::Observer)
            && (status != Status::Paused(Pause::Time) || left.time == Some(slice))
        {
            let outcome = run.outcome();
            watch.into_iter().for_each(|spectator| spectator.conclude(&outcome));
            return Ok(outcome);
        }
        progress(run.stats().expanded);
    }
}

/// The error in words, with what mends it where that is known.
pub fn explain(error: &Error) -> String {
    let is_negative = error.kind() == ErrorKind::InvalidEstimate && error.to_string().contains(" is -");
    format!("{error}{}", if is_negative { "; write max(..., 0), or use --score" } else { "" })
}
