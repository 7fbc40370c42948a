/// How a method ranks nodes: by its own rule, which is `()`, or by a closure that `by_score` took.
pub trait Score<S>: Scoring<S> {}

pub trait Scoring<S> {
    const IS_CLOSURE: bool;

    /// `None` leaves it to the method.
    fn score(&self, state: &S, g: f64, h: f64) -> Option<f64>;
}

impl<S> Score<S> for () {}

impl<S> Scoring<S> for () {
    const IS_CLOSURE: bool = false;

    #[inline(always)]
    fn score(&self, _: &S, _: f64, _: f64) -> Option<f64> {
        None
    }
}

/// A closure as a [`Score`].
#[derive(Clone, Debug)]
pub struct FnScore<F>(pub(super) F);

impl<S, F: Fn(&S, f64, f64) -> f64> Score<S> for FnScore<F> {}

impl<S, F: Fn(&S, f64, f64) -> f64> Scoring<S> for FnScore<F> {
    const IS_CLOSURE: bool = true;

    #[inline(always)]
    fn score(&self, state: &S, g: f64, h: f64) -> Option<f64> {
        Some((self.0)(state, g, h))
    }
}
