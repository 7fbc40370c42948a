//! Starts the algorithm that a [`Method`] names, on any problem. The method must be [checked](Method::checked).

use std::ops::ControlFlow;

use hstar::search::{
    Beam, BestFirst, Bidirectional, Convention, Deepening, Error, Event, EventKind, Heuristic, HillClimb, KnownGoals,
    Name, Observer, Problem, Reversible, Run, Search, Space, Store, Ties,
};

use crate::request::{Algorithm, Method, Moves, Order, Orderable};

const DEFAULT_ANYTIME_WEIGHT: f64 = 3.0;
const DEFAULT_BEAM_WIDTH: usize = 1000;

/// A search under way, by any algorithm.
pub type AnyRun<'a, S, A> = Box<dyn Run<State = S, Action = A, Cost = f64> + 'a>;
/// The same, which may go on in another thread.
pub type SendRun<'a, S, A> = Box<dyn Run<State = S, Action = A, Cost = f64> + Send + 'a>;

/// Any observer or none. Being one type for every use, it costs no further copy of the engines.
pub struct AnyObserver<'a, S, A>(Option<Box<dyn Observer<S, A, f64> + 'a>>);

impl<'a, S, A> AnyObserver<'a, S, A> {
    /// With `None`, events are not even made.
    pub fn of(observer: Option<impl Observer<S, A, f64> + 'a>) -> Self {
        Self(observer.map(|observer| Box::new(observer) as _))
    }
}

impl<S, A> Observer<S, A, f64> for AnyObserver<'_, S, A> {
    fn observe(&mut self, event: &Event<'_, S, A, f64>) -> ControlFlow<()> {
        self.0.as_mut().map_or(ControlFlow::Continue(()), |observer| observer.observe(event))
    }

    #[inline]
    fn wants(&self, kind: EventKind) -> bool {
        self.0.as_ref().is_some_and(|observer| observer.wants(kind))
    }
}

impl<S, A> std::fmt::Debug for AnyObserver<'_, S, A> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("AnyObserver").finish_non_exhaustive()
    }
}

/// The method's order of successors. Being one type with or without it, it too costs no further copy of the engines.
#[derive(Debug)]
pub struct AnyOrder(Option<Order>);

/// A problem as the engines get it.
pub type Ordered<P> = hstar::search::WithConvention<P, AnyOrder>;

impl<P: Space<Action: Orderable>> Convention<P> for AnyOrder {
    #[inline]
    fn sort(&self, space: &P, steps: &mut [(P::Action, P::State, P::Cost)]) {
        let Some(order) = &self.0 else { return };
        match order {
            Order::Name { .. } => {
                steps.sort_by_cached_key(|step| space.state_name(&step.1).map(|name| Name::new(&name)))
            }
            _ => steps.sort_by_key(|step| step.0.place_in(order)),
        }
        if order.is_reversed() {
            steps.reverse();
        }
    }
}

impl AnyOrder {
    fn of(method: &Method) -> Self {
        // It has been checked for its domain, and a direction that the domain lacks does no harm.
        let read = |text: &String| Order::read(text, Moves::Edges).or_else(|_| Order::read(text, Moves::Eight)).ok();
        Self(method.order.as_ref().and_then(read))
    }
}

/// The one match from algorithms to engines. It is a macro so that the compiler sees each engine's type where it is
/// boxed, and so can tell whether that is `Send`.
macro_rules! start_boxed {
    ($method:ident, $search:ident, $score:ident, $two_way:expr) => {{
        let $search = $search.with_convention(AnyOrder::of($method));
        let order = match $method.algorithm {
            Algorithm::Bfs => BestFirst::breadth_first(),
            Algorithm::Dfs if $method.order.is_some() => BestFirst::recursive_depth_first(),
            Algorithm::Dfs => BestFirst::depth_first(),
            Algorithm::Random => BestFirst::random($method.seed.unwrap_or(0)),
            Algorithm::Ucs => BestFirst::uniform_cost(),
            Algorithm::Greedy => BestFirst::greedy(),
            Algorithm::Anytime => BestFirst::anytime($method.weight.unwrap_or(DEFAULT_ANYTIME_WEIGHT)),
            Algorithm::AStar if $method.score.is_some() => {
                return Ok(Box::new($search.start(best_first(BestFirst::by_score($score), $method))?));
            }
            Algorithm::AStar | Algorithm::Jps => {
                $method.weight.filter(|&weight| weight != 1.0).map_or_else(BestFirst::astar, BestFirst::weighted)
            }
            Algorithm::DStarLite | Algorithm::Theta | Algorithm::Smooth => unreachable!("no engine is theirs"),
            Algorithm::Iddfs => return Ok(Box::new($search.start(deepening(Deepening::by_depth(), $method))?)),
            Algorithm::IdaStar => return Ok(Box::new($search.start(deepening(Deepening::idastar(), $method))?)),
            Algorithm::Beam if $method.score.is_some() => {
                return Ok(Box::new($search.start(beam(Beam::by_score(beam_width($method), $score), $method))?));
            }
            Algorithm::Beam => return Ok(Box::new($search.start(beam(Beam::new(beam_width($method)), $method))?)),
            Algorithm::HillClimb => return Ok(Box::new($search.start(hill_climb($method))?)),
            Algorithm::Bidirectional => $two_way,
            Algorithm::Auto => unreachable!("a checked method leaves this to a tuned solver"),
        };
        Ok(Box::new($search.start(best_first(order, $method))?))
    }};
}

/// `score` ranks a node by its state, g and h, if the method has a score.
pub fn start<'a, P, H, O, T>(
    method: &Method,
    search: Search<P, H, O, T>,
    score: impl Fn(&P::State, f64, f64) -> f64 + 'a,
) -> Result<AnyRun<'a, P::State, P::Action>, Error>
where
    P: Problem<Cost = f64, Action: Orderable> + 'a,
    H: Heuristic<P::State, f64> + 'a,
    O: Observer<P::State, P::Action, f64> + 'a,
    T: Store<Ordered<P>> + 'a,
{
    start_boxed!(method, search, score, unreachable!("a checked method is bidirectional only where that can be"))
}

/// The same where `backward` guides that side of a bidirectional search.
pub fn start_reversible<'a, P, H, O, T>(
    method: &Method,
    search: Search<P, H, O, T>,
    backward: H,
    score: impl Fn(&P::State, f64, f64) -> f64 + 'a,
) -> Result<AnyRun<'a, P::State, P::Action>, Error>
where
    P: KnownGoals<Cost = f64, Action: Orderable> + Reversible + 'a,
    H: Heuristic<P::State, f64> + 'a,
    O: Observer<P::State, P::Action, f64> + 'a,
    T: Store<Ordered<P>> + 'a,
{
    start_boxed!(method, search, score, return Ok(Box::new(search.start(two_way(backward, method))?)))
}

/// The same for a run that may go on in another thread.
pub fn start_sendable<'a, P, H, O>(
    method: &Method,
    search: Search<P, H, O>,
    backward: H,
    score: impl Fn(&P::State, f64, f64) -> f64 + Send + 'a,
) -> Result<SendRun<'a, P::State, P::Action>, Error>
where
    P: KnownGoals<Cost = f64, State: Eq + std::hash::Hash + Send, Action: Orderable + Send> + Reversible + Send + 'a,
    H: Heuristic<P::State, f64> + Send + 'a,
    O: Observer<P::State, P::Action, f64> + Send + 'a,
{
    start_boxed!(method, search, score, return Ok(Box::new(search.start(two_way(backward, method))?)))
}

fn best_first<R>(order: BestFirst<R>, method: &Method) -> BestFirst<R> {
    // For these two, a rule for ties that was accepted only repeats their order.
    let ties = if matches!(method.algorithm, Algorithm::Bfs | Algorithm::Dfs) { Ties::Auto } else { method.ties };
    let order = order.ties(ties).duplicates(method.duplicates.unwrap_or_default());
    let order = order.goal_test(method.goal_test.unwrap_or_default());
    let order = if method.no_reopen { order.reopen(false) } else { order };
    method.depth_limit.into_iter().fold(order, BestFirst::depth_limit)
}

fn deepening(deepening: Deepening, method: &Method) -> Deepening {
    let deepening = deepening.duplicates(method.duplicates.unwrap_or_default());
    method.depth_limit.into_iter().fold(deepening, Deepening::depth_limit)
}

fn beam_width(method: &Method) -> usize {
    method.beam_width.unwrap_or(DEFAULT_BEAM_WIDTH)
}

fn beam<R>(beam: Beam<R>, method: &Method) -> Beam<R> {
    let beam = beam.ties(method.ties).duplicates(method.duplicates.unwrap_or_default());
    method.depth_limit.into_iter().fold(beam, Beam::depth_limit)
}

fn hill_climb(method: &Method) -> HillClimb {
    method.lookahead.map_or_else(HillClimb::strict, HillClimb::lookahead).ties(method.ties)
}

fn two_way<H>(backward: H, method: &Method) -> Bidirectional<H> {
    Bidirectional::new().backward_heuristic(backward).ties(method.ties)
}
