use std::ops::ControlFlow;

use super::Cost;

/// Watches a search. `()` is the silent one, and costs nothing.
pub trait Observer<S, A, C> {
    /// Told of each event that it wants. `Break` pauses the search before its next expansion.
    fn observe(&mut self, event: &Event<'_, S, A, C>) -> ControlFlow<()>;

    /// Whether to be told of such events.
    fn wants(&self, _kind: EventKind) -> bool {
        true
    }
}

/// What happened to a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// It was kept. The start comes first, without a parent.
    Generated,
    /// Its successors are about to be generated.
    Expanded,
    /// It was kept as a better path to a state on the frontier.
    Improved,
    /// It was kept as a better path to a state that had been expanded.
    Reopened,
    /// It was dropped because its state is known by a path that is as good.
    Duplicate,
    /// It was dropped for a bound, a limit or the beam's width, or as a dead end.
    Pruned,
    /// Deepening begins again at the start. The node's [`f`](Node::f) is the new bound.
    Iteration,
    /// It ends a solution.
    Goal,
}

impl EventKind {
    pub(super) const ALL: [Self; 8] = [
        Self::Generated,
        Self::Expanded,
        Self::Improved,
        Self::Reopened,
        Self::Duplicate,
        Self::Pruned,
        Self::Iteration,
        Self::Goal,
    ];
}

/// One thing that a search did.
#[derive(Debug)]
pub struct Event<'a, S, A, C> {
    pub(super) kind: EventKind,
    pub(super) node: Node<'a, S, A, C>,
}

impl<'a, S, A, C> Event<'a, S, A, C> {
    /// What happened.
    pub fn kind(&self) -> EventKind {
        self.kind
    }

    /// To which node.
    pub fn node(&self) -> &Node<'a, S, A, C> {
        &self.node
    }
}

/// A path from the start, seen at its end. Two paths to one state are two nodes.
#[derive(Debug)]
pub struct Node<'a, S, A, C> {
    pub(super) id: Option<u64>,
    pub(super) parent: Option<u64>,
    pub(super) rival: Option<u64>,
    pub(super) state: &'a S,
    pub(super) action: Option<&'a A>,
    pub(super) depth: usize,
    pub(super) g: C,
    pub(super) h: Option<C>,
    pub(super) f: Option<f64>,
    pub(super) is_backward: bool,
}

impl<'a, S, A, C: Cost> Node<'a, S, A, C> {
    /// A node with no ids and no scores yet.
    pub(super) fn new(state: &'a S, action: Option<&'a A>, depth: usize, g: C) -> Self {
        Self { id: None, parent: None, rival: None, state, action, depth, g, h: None, f: None, is_backward: false }
    }

    /// The node with `h`, and with their sum as its score.
    pub(super) fn estimated(self, h: Option<C>) -> Self {
        Self { h, f: h.map(|h| self.g.approximate() + h.approximate()), ..self }
    }

    /// A number that no other node of the run has. `None` if the node was not kept.
    pub fn id(&self) -> Option<u64> {
        self.id
    }

    /// The id of the node that it was generated from.
    pub fn parent(&self) -> Option<u64> {
        self.parent
    }

    /// The id of the node with the same state that it replaces or loses to, where the search knows it.
    pub fn rival(&self) -> Option<u64> {
        self.rival
    }

    /// The state.
    pub fn state(&self) -> &'a S {
        self.state
    }

    /// The step from the parent.
    pub fn action(&self) -> Option<&'a A> {
        self.action
    }

    /// The number of steps from the start.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The cost from the start.
    pub fn g(&self) -> C {
        self.g
    }

    /// The estimate, if the search asked for one and it is no dead end.
    pub fn h(&self) -> Option<C> {
        self.h
    }

    /// The score that the search ranks or bounds it by, if it has one: g + h for A*, h for greedy search.
    pub fn f(&self) -> Option<f64> {
        self.f
    }

    /// Whether it belongs to the half of a bidirectional search that starts at the goals.
    pub fn is_backward(&self) -> bool {
        self.is_backward
    }
}

impl<S, A, C> Observer<S, A, C> for () {
    fn observe(&mut self, _: &Event<'_, S, A, C>) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn wants(&self, _: EventKind) -> bool {
        false
    }
}

/// A closure as an observer, made by [`Search::observer_fn`](super::Search::observer_fn).
#[derive(Clone, Debug)]
pub struct FnObserver<F>(pub(super) F);

impl<S, A, C, F: FnMut(&Event<'_, S, A, C>)> Observer<S, A, C> for FnObserver<F> {
    fn observe(&mut self, event: &Event<'_, S, A, C>) -> ControlFlow<()> {
        (self.0)(event);
        ControlFlow::Continue(())
    }
}

macro_rules! forward_to_target {
    ($($pointer:ty),*) => {$(
        impl<S, A, C, T: Observer<S, A, C> + ?Sized> Observer<S, A, C> for $pointer {
            fn observe(&mut self, event: &Event<'_, S, A, C>) -> ControlFlow<()> {
                T::observe(self, event)
            }

            #[inline]
            fn wants(&self, kind: EventKind) -> bool {
                T::wants(self, kind)
            }
        }
    )*};
}

forward_to_target!(&mut T, Box<T>);

/// An observer, and whether it has asked for a pause.
#[derive(Debug)]
pub(super) struct Watcher<O> {
    pub observer: O,
    pub wants_pause: bool,
}

impl<O> Watcher<O> {
    pub fn new(observer: O) -> Self {
        Self { observer, wants_pause: false }
    }

    pub fn is_watching<S, A, C>(&self) -> bool
    where
        O: Observer<S, A, C>,
    {
        EventKind::ALL.into_iter().any(|kind| self.observer.wants(kind))
    }

    #[inline(always)]
    pub fn tell<'a, S: 'a, A: 'a, C>(&mut self, kind: EventKind, node: impl FnOnce() -> Node<'a, S, A, C>)
    where
        O: Observer<S, A, C>,
    {
        if self.observer.wants(kind) {
            self.wants_pause |= self.observer.observe(&Event { kind, node: node() }).is_break();
        }
    }

    /// Fails, once, after the observer has asked for a pause.
    #[inline(always)]
    pub fn check(&mut self) -> Result<(), super::Pause> {
        if self.wants_pause {
            self.wants_pause = false;
            return Err(super::Pause::Observer);
        }
        Ok(())
    }
}
