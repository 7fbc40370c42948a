use std::ops::ControlFlow;
use std::time::Instant;

use hstar::search::{Cost, Error, Event, EventKind, Limits, Node, Observer, Outcome, Pause, Run, Status};

use super::{Entry, Figure, Recorder};
use crate::run::Spectator;

/// Feeds a [`Recorder`]. Give a reference to it to the search as its observer, and the run to [`Tracer::follow`].
#[derive(Debug)]
pub struct Tracer<'r, 'a, F> {
    pub(super) recorder: &'r Recorder<'a>,
    pub(super) figure: F,
}

impl<F> Tracer<'_, '_, F> {
    /// Advances `run` to its end, or until `limits` are spent in all.
    pub fn follow<S, A, C: Cost>(
        &self,
        run: &mut (impl Run<State = S, Action = A, Cost = C> + ?Sized),
        limits: &Limits,
    ) -> Result<Outcome<S, A, C>, Error>
    where
        F: Fn(&S) -> Figure,
    {
        let start = Instant::now();
        while run.advance(&limits.less(start.elapsed(), run.stats().expanded))? == Status::Paused(Pause::Observer) {
            self.read_open(run);
        }
        self.read_open(run);
        let outcome = run.outcome();
        self.read_path(&outcome);
        Ok(outcome)
    }

    fn entry<S, A, C: Cost>(&self, node: &Node<'_, S, A, C>) -> Entry
    where
        F: Fn(&S) -> Figure,
    {
        let (g, h, figure) = (node.g().approximate(), node.h().map(Cost::approximate), (self.figure)(node.state()));
        Entry {
            id: node.id(),
            parent: node.parent(),
            figure,
            depth: node.depth(),
            g,
            h,
            f: node.f(),
            backward: node.is_backward(),
        }
    }

    pub(crate) fn note<S, A, C: Cost>(&self, event: &Event<'_, S, A, C>) -> ControlFlow<()>
    where
        F: Fn(&S) -> Figure,
    {
        self.recorder.0.borrow_mut().note(event.kind(), self.entry(event.node()), event.node().rival())
    }

    fn read_open<R: Run<Cost: Cost> + ?Sized>(&self, run: &R)
    where
        F: Fn(&R::State) -> Figure,
    {
        let record = &mut *self.recorder.0.borrow_mut();
        if std::mem::take(&mut record.needs_look) {
            record.step.open = run.frontier(record.options.entries).iter().map(|node| self.entry(node)).collect();
        }
    }

    fn read_path<S, A, C: Cost>(&self, outcome: &Outcome<S, A, C>)
    where
        F: Fn(&S) -> Figure,
    {
        let states = outcome.solution().or(outcome.partial()).into_iter().flat_map(|path| path.states());
        self.recorder.0.borrow_mut().path = states.map(&self.figure).collect();
    }
}

impl<S, A, C: Cost, F: Fn(&S) -> Figure> Observer<S, A, C> for &Tracer<'_, '_, F> {
    fn observe(&mut self, event: &Event<'_, S, A, C>) -> ControlFlow<()> {
        self.note(event)
    }

    fn wants(&self, _: EventKind) -> bool {
        !self.recorder.is_cut()
    }
}

impl<S, A, F: Fn(&S) -> Figure> Spectator<S, A> for Tracer<'_, '_, F> {
    fn wants(&self, _: EventKind) -> bool {
        !self.recorder.is_cut()
    }

    fn observe(&self, event: &Event<'_, S, A, f64>) -> ControlFlow<()> {
        self.note(event)
    }

    fn look(&self, run: &dyn Run<State = S, Action = A, Cost = f64>) {
        self.read_open(run);
    }

    fn conclude(&self, outcome: &Outcome<S, A, f64>) {
        self.read_path(outcome);
    }
}
