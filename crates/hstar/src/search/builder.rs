use std::fmt;
use std::marker::PhantomData;

use super::error::checked_estimate;
use super::memory::Lease;
use super::observer::Watcher;
use super::{
    Claim, Dense, Error, Event, FnHeuristic, FnObserver, Hashed, Heuristic, Indexed, Limits, Observer, Outcome, Run,
    Space, Workspace, Zero,
};

/// Sets up a search: a problem `P`, with a heuristic `H`, an observer `O` and a store `T` for the states seen.
///
/// It takes each part by value or by reference. See the [module's example](super).
#[must_use]
pub struct Search<P: Space, H = Zero, O = (), T = Hashed> {
    pub(super) problem: P,
    pub(super) heuristic: H,
    pub(super) watcher: Watcher<O>,
    pub(super) workspace: Option<Workspace<P::State, P::Action, P::Cost>>,
    store: PhantomData<T>,
}

/// A method that can run the [`Search`] `Setup`. Each says which traits it needs of the problem.
pub trait Algorithm<Setup>: Sealed<Setup> {
    /// The search under way.
    type Run: Run;

    #[doc(hidden)]
    fn begin(self, setup: Setup) -> Result<Self::Run, Error>;
}

pub trait Sealed<Setup> {}

type OutcomeOf<P> = Outcome<<P as Space>::State, <P as Space>::Action, <P as Space>::Cost>;

impl<P: Space> Search<P> {
    /// A search of `problem`, with no heuristic yet.
    pub fn new(problem: P) -> Self {
        Self { problem, heuristic: Zero, watcher: Watcher::new(()), workspace: None, store: PhantomData }
    }
}

impl<P: Space, H, O, T> Search<P, H, O, T> {
    /// Guides the search with `heuristic`.
    pub fn heuristic<G: Heuristic<P::State, P::Cost>>(self, heuristic: G) -> Search<P, G, O, T> {
        let Self { problem, watcher, workspace, store, .. } = self;
        Search { problem, heuristic, watcher, workspace, store }
    }

    /// Guides the search with a closure. Nothing is proved by it unless you add a [`claim`](Search::claim).
    pub fn heuristic_fn<F: Fn(&P::State) -> P::Cost>(self, estimate: F) -> Search<P, FnHeuristic<F>, O, T> {
        self.heuristic(FnHeuristic::new(Claim::Unknown, estimate))
    }

    /// Tells `observer` what the search does.
    pub fn observer<W: Observer<P::State, P::Action, P::Cost>>(self, observer: W) -> Search<P, H, W, T> {
        let Self { problem, heuristic, workspace, store, .. } = self;
        Search { problem, heuristic, watcher: Watcher::new(observer), workspace, store }
    }

    /// Calls `observe` with every event. To pause the search or to pick events, implement [`Observer`].
    pub fn observer_fn<F>(self, observe: F) -> Search<P, H, FnObserver<F>, T>
    where
        F: FnMut(&Event<'_, P::State, P::Action, P::Cost>),
    {
        self.observer(FnObserver(observe))
    }

    /// Finds known states by their index and not by their hash. That is faster, and takes 4 bytes for each index.
    pub fn dense(self) -> Search<P, H, O, Dense>
    where
        P: Indexed,
    {
        let Self { problem, heuristic, watcher, workspace, .. } = self;
        Search { problem, heuristic, watcher, workspace, store: PhantomData }
    }

    /// Takes memory from `workspace`, and gives it back when the search is dropped.
    pub fn workspace(self, workspace: impl Into<Workspace<P::State, P::Action, P::Cost>>) -> Self {
        Self { workspace: Some(workspace.into()), ..self }
    }

    /// The problem alone, as for an audit of one that was made from closures.
    pub fn into_problem(self) -> P {
        self.problem
    }

    /// Readies `algorithm`, to be stepped or advanced.
    pub fn start<A: Algorithm<Self>>(self, algorithm: A) -> Result<A::Run, Error> {
        algorithm.begin(self)
    }

    /// Runs `algorithm` to its end or to a limit.
    pub fn solve<A>(self, algorithm: A, limits: &Limits) -> Result<OutcomeOf<P>, Error>
    where
        A: Algorithm<Self, Run: Run<State = P::State, Action = P::Action, Cost = P::Cost>>,
    {
        let mut run = self.start(algorithm)?;
        run.advance(limits)?;
        Ok(run.outcome())
    }

    pub(super) fn map_problem<Q>(self, map: impl FnOnce(P) -> Q) -> Search<Q, H, O, T>
    where
        Q: Space<State = P::State, Action = P::Action, Cost = P::Cost>,
    {
        let Self { problem, heuristic, watcher, workspace, store } = self;
        Search { problem: map(problem), heuristic, watcher, workspace, store }
    }

    pub(super) fn lease(&self) -> Lease<P::State, P::Action, P::Cost> {
        Lease::new(self.workspace.as_ref())
    }

    #[inline(always)]
    pub(super) fn estimate(&self, state: &P::State, depth: impl FnOnce() -> usize) -> Result<Option<P::Cost>, Error>
    where
        H: Heuristic<P::State, P::Cost>,
    {
        checked_estimate(&self.problem, state, depth, self.heuristic.estimate(state))
    }
}

impl<P: Space, F: Fn(&P::State) -> P::Cost, O, T> Search<P, FnHeuristic<F>, O, T> {
    /// Vouches for the closure given as the heuristic, so that the outcome can say "optimal".
    pub fn claim(mut self, claim: Claim) -> Self {
        self.heuristic.claim = claim;
        self
    }
}

impl<P: Space, H, O, T> fmt::Debug for Search<P, H, O, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").finish_non_exhaustive()
    }
}
