use std::rc::Rc;
use std::sync::Arc;

use super::Cost;

/// Guesses the cost from a state to the nearest goal.
pub trait Heuristic<S, C> {
    /// The guess, or `None` if no goal can be reached from `state`. Infinity means the same. That is believed
    /// whatever the claim.
    fn estimate(&self, state: &S) -> Option<C>;

    /// What is known about the guesses. An outcome's [`Guarantee`](super::Guarantee) is only as true as this.
    fn claim(&self) -> Claim {
        Claim::Unknown
    }
}

/// What a heuristic says of itself. Each claim includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Claim {
    /// Nothing.
    #[default]
    Unknown,
    /// It never exceeds the true cost.
    Admissible,
    /// It is 0 at goals, and no step lowers it by more than the step costs.
    Consistent,
}

/// A heuristic that is cheap to update after a step made [in place](super::InPlace). `U` is that step's undo record.
pub trait Incremental<S, C, U>: Heuristic<S, C> {
    /// What is carried from step to step: the estimate itself, or its parts.
    type Memo;

    /// The memo of a state, from scratch.
    fn memo(&self, state: &S) -> Self::Memo;

    /// The memo of the state `after` the step `moved`.
    fn update(&self, before: &Self::Memo, after: &S, moved: &U) -> Self::Memo;

    /// The estimate that a memo stands for.
    fn value(&self, memo: &Self::Memo) -> Option<C>;
}

/// The heuristic that always guesses 0. A search has it until it is given another.
#[derive(Clone, Copy, Debug, Default)]
pub struct Zero;

impl<S, C: Cost> Heuristic<S, C> for Zero {
    #[inline]
    fn estimate(&self, _: &S) -> Option<C> {
        Some(C::ZERO)
    }

    fn claim(&self) -> Claim {
        Claim::Consistent
    }
}

impl<S, C: Cost, U> Incremental<S, C, U> for Zero {
    type Memo = ();

    fn memo(&self, _: &S) {}

    fn update(&self, (): &(), _: &S, _: &U) {}

    fn value(&self, (): &()) -> Option<C> {
        Some(C::ZERO)
    }
}

/// A closure as a heuristic.
#[derive(Clone, Debug)]
pub struct FnHeuristic<F> {
    estimate: F,
    pub(super) claim: Claim,
}

impl<F> FnHeuristic<F> {
    /// A heuristic that calls `estimate`, and of which you vouch for `claim`.
    pub fn new<S, C>(claim: Claim, estimate: F) -> Self
    where
        F: Fn(&S) -> C,
    {
        Self { estimate, claim }
    }
}

impl<S, C, F: Fn(&S) -> C> Heuristic<S, C> for FnHeuristic<F> {
    #[inline]
    fn estimate(&self, state: &S) -> Option<C> {
        Some((self.estimate)(state))
    }

    fn claim(&self) -> Claim {
        self.claim
    }
}

/// Makes any heuristic [`Incremental`], by computing it afresh after each step.
#[derive(Clone, Debug)]
pub struct Recompute<H>(H);

impl<H> Recompute<H> {
    /// Wraps `heuristic`.
    pub fn new(heuristic: H) -> Self {
        Self(heuristic)
    }
}

impl<S, C, H: Heuristic<S, C>> Heuristic<S, C> for Recompute<H> {
    #[inline]
    fn estimate(&self, state: &S) -> Option<C> {
        self.0.estimate(state)
    }

    fn claim(&self) -> Claim {
        self.0.claim()
    }
}

impl<S, C: Copy, U, H: Heuristic<S, C>> Incremental<S, C, U> for Recompute<H> {
    type Memo = Option<C>;

    fn memo(&self, state: &S) -> Option<C> {
        self.0.estimate(state)
    }

    #[inline]
    fn update(&self, _: &Option<C>, after: &S, _: &U) -> Option<C> {
        self.0.estimate(after)
    }

    #[inline]
    fn value(&self, memo: &Option<C>) -> Option<C> {
        *memo
    }
}

macro_rules! forward_to_target {
    ($($pointer:ty),*) => {$(
        impl<S, C, T: Heuristic<S, C> + ?Sized> Heuristic<S, C> for $pointer {
            #[inline]
            fn estimate(&self, state: &S) -> Option<C> {
                T::estimate(self, state)
            }

            fn claim(&self) -> Claim {
                T::claim(self)
            }
        }

        impl<S, C, U, T: Incremental<S, C, U> + ?Sized> Incremental<S, C, U> for $pointer {
            type Memo = T::Memo;

            fn memo(&self, state: &S) -> T::Memo {
                T::memo(self, state)
            }

            #[inline]
            fn update(&self, before: &T::Memo, after: &S, moved: &U) -> T::Memo {
                T::update(self, before, after, moved)
            }

            #[inline]
            fn value(&self, memo: &T::Memo) -> Option<C> {
                T::value(self, memo)
            }
        }
    )*};
}

forward_to_target!(&T, Box<T>, Rc<T>, Arc<T>);
