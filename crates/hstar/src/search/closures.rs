//! Searches in one call, with their arguments in the order of the `pathfinding` crate.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::Hash;

use super::{
    Algorithm, BestFirst, Cost, Deepening, Error, GoalTest, Limits, Problem, Run, Search, Solution, Space, Status,
    Successors,
};

/// A problem made of closures, by [`Search::from_fns`].
#[derive(Clone, Debug)]
pub struct FnProblem<S, N, G> {
    start: S,
    successors: N,
    is_goal: G,
    heap_bytes: usize,
}

impl<S: Clone, C: Cost, I: IntoIterator<Item = (S, C)>, N: Fn(&S) -> I, G> Space for FnProblem<S, N, G> {
    type State = S;
    type Action = ();
    type Cost = C;

    #[inline(always)]
    fn successors(&self, state: &S, out: &mut Successors<'_, S, (), C>) {
        out.extend((self.successors)(state).into_iter().map(|(state, cost)| ((), state, cost)));
    }

    fn heap_bytes(&self) -> usize {
        self.heap_bytes
    }
}

impl<S: Clone, C: Cost, I: IntoIterator<Item = (S, C)>, N: Fn(&S) -> I, G: Fn(&S) -> bool> Problem
    for FnProblem<S, N, G>
{
    fn start(&self) -> S {
        self.start.clone()
    }

    #[inline(always)]
    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }
}

impl<S: Clone, C: Cost, I: IntoIterator<Item = (S, C)>, N: Fn(&S) -> I, G: Fn(&S) -> bool> Search<FnProblem<S, N, G>> {
    /// A search from `start`, where `successors` gives each next state with the cost of the step.
    ///
    /// Unlike those of [`astar`], these closures may not change their captures; put a counter in a `Cell`.
    pub fn from_fns(start: S, successors: N, is_goal: G) -> Self {
        Self::new(FnProblem { start, successors, is_goal, heap_bytes: 0 })
    }
}

impl<S, N, G, H, O, T> Search<FnProblem<S, N, G>, H, O, T>
where
    FnProblem<S, N, G>: Space,
{
    /// How many bytes a typical state keeps on the heap, so that a memory limit can count them.
    pub fn heap_bytes(mut self, bytes: usize) -> Self {
        self.problem.heap_bytes = bytes;
        self
    }
}

/// Lets a closure that changes its captures be called through a shared reference. Searches never call it from within
/// itself.
#[inline(always)]
fn shared<S, T>(closure: impl FnMut(&S) -> T) -> impl Fn(&S) -> T {
    let closure = RefCell::new(closure);
    #[inline(always)]
    move |state| (closure.borrow_mut())(state)
}

type Found<S, C> = Result<Option<Solution<S, (), C>>, Error>;

#[inline]
fn find<P, H, A>(search: Search<P, H>, algorithm: A) -> Found<P::State, P::Cost>
where
    P: Space<Action = ()>,
    A: Algorithm<Search<P, H>, Run: Run<State = P::State, Action = (), Cost = P::Cost>>,
{
    let mut run = search.start(algorithm)?;
    match run.advance(&Limits::none())? {
        Status::Solved => Ok(run.solution()),
        Status::Paused(_) => Err(Error::out_of_memory()),
        _ => Ok(None),
    }
}

/// A cheapest path to a goal, if `heuristic` never overestimates. `None` proves that there is no path.
///
/// ```
/// let found = hstar::astar(1u32, |&n| [(n + 1, 1), (n * 2, 1)], |_| 0, |&n| n == 100)?;
/// assert_eq!(found.unwrap().states(), [1, 2, 3, 6, 12, 24, 25, 50, 100]);
/// # Ok::<(), hstar::search::Error>(())
/// ```
///
/// For limits, options and the other algorithms, use [`Search::from_fns`].
pub fn astar<S: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (S, C)>>(
    start: S,
    successors: impl FnMut(&S) -> I,
    heuristic: impl FnMut(&S) -> C,
    is_goal: impl FnMut(&S) -> bool,
) -> Result<Option<Solution<S, (), C>>, Error> {
    let search = Search::from_fns(start, shared(successors), shared(is_goal));
    find(search.heuristic_fn(shared(heuristic)), BestFirst::astar())
}

/// Like [`astar`], in little memory. It suits spaces with few different costs.
pub fn idastar<S: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (S, C)>>(
    start: S,
    successors: impl FnMut(&S) -> I,
    heuristic: impl FnMut(&S) -> C,
    is_goal: impl FnMut(&S) -> bool,
) -> Result<Option<Solution<S, (), C>>, Error> {
    let search = Search::from_fns(start, shared(successors), shared(is_goal));
    find(search.heuristic_fn(shared(heuristic)), Deepening::idastar())
}

/// Some path to a goal, by always going on from the state of least `heuristic`.
pub fn greedy<S: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (S, C)>>(
    start: S,
    successors: impl FnMut(&S) -> I,
    heuristic: impl FnMut(&S) -> C,
    is_goal: impl FnMut(&S) -> bool,
) -> Result<Option<Solution<S, (), C>>, Error> {
    let search = Search::from_fns(start, shared(successors), shared(is_goal));
    find(search.heuristic_fn(shared(heuristic)), BestFirst::greedy())
}

/// A cheapest path to a goal, with no heuristic.
pub fn dijkstra<S: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (S, C)>>(
    start: S,
    successors: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> Result<Option<Solution<S, (), C>>, Error> {
    find(Search::from_fns(start, shared(successors), shared(is_goal)), BestFirst::uniform_cost())
}

/// A path of fewest steps to a goal. `successors` gives states alone, and each step costs 1.
pub fn bfs<S: Clone + Eq + Hash, I: IntoIterator<Item = S>>(
    start: S,
    mut successors: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> Result<Option<Solution<S, (), u32>>, Error> {
    let steps = shared(move |state| successors(state).into_iter().map(|next| (next, 1)));
    find(Search::from_fns(start, steps, shared(is_goal)), BestFirst::breadth_first().goal_test(GoalTest::Generate))
}

/// Some path to a goal, depth first. `successors` gives states alone, and each step costs 1.
pub fn dfs<S: Clone + Eq + Hash, I: IntoIterator<Item = S>>(
    start: S,
    mut successors: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> Result<Option<Solution<S, (), u32>>, Error> {
    let steps = shared(move |state| successors(state).into_iter().map(|next| (next, 1)));
    find(Search::from_fns(start, steps, shared(is_goal)), BestFirst::depth_first())
}

/// The least cost from `start` to every state that it reaches, itself included.
pub fn distances<S: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (S, C)>>(
    start: S,
    successors: impl FnMut(&S) -> I,
) -> Result<HashMap<S, C>, Error> {
    let search = Search::from_fns(start.clone(), shared(successors), |_| false);
    let distances = search.distances_from(start, &Limits::none())?;
    if !distances.is_complete() {
        return Err(Error::out_of_memory());
    }
    Ok(distances.iter().map(|(state, cost)| (state.clone(), cost)).collect())
}
