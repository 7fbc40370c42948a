use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

use crate::search::{Indexed, Space};

/// How a search recognises a state that it has seen: [`Hashed`] or [`Dense`].
pub trait Store<P: Space>: Identity<P> {}

/// States are found by their hash. This is the default, and needs `Eq + Hash`.
#[derive(Debug)]
pub struct Hashed(());

/// States are found by their [`Indexed`] number.
#[derive(Debug)]
pub struct Dense(());

pub trait Identity<P: Space> {
    /// Whether keys are indices, so that equal keys mean equal states.
    const IS_DENSE: bool;

    fn index_bound(space: &P) -> Option<usize>;
    fn key(space: &P, state: &P::State) -> u64;
    /// Whether two states whose keys may be equal are the same.
    fn same(a: &P::State, b: &P::State) -> bool;
}

impl<P: Space<State: Eq + Hash>> Store<P> for Hashed {}

impl<P: Space<State: Eq + Hash>> Identity<P> for Hashed {
    const IS_DENSE: bool = false;

    fn index_bound(_: &P) -> Option<usize> {
        None
    }

    #[inline(always)]
    fn key(_: &P, state: &P::State) -> u64 {
        FixedState::default().hash_one(state)
    }

    #[inline(always)]
    fn same(a: &P::State, b: &P::State) -> bool {
        a == b
    }
}

impl<P: Indexed> Store<P> for Dense {}

impl<P: Indexed> Identity<P> for Dense {
    const IS_DENSE: bool = true;

    fn index_bound(space: &P) -> Option<usize> {
        Some(space.index_bound())
    }

    #[inline(always)]
    fn key(space: &P, state: &P::State) -> u64 {
        space.index_of(state) as u64
    }

    #[inline(always)]
    fn same(_: &P::State, _: &P::State) -> bool {
        true
    }
}
