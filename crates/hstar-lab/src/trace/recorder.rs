//! Gathers a search's events into steps.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io;
use std::ops::ControlFlow;

use hstar::search::EventKind;

use super::{Change, Ending, Entry, Figure, Heading, Sink, Step, Style, Tracer};
use crate::{Report, ReportStatus};

/// How much of a search to show.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The most expansions. The search itself goes on to its end.
    pub steps: Option<u64>,
    /// The most entries of OPEN and of CLOSED.
    pub entries: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { steps: None, entries: 6 }
    }
}

/// Passes the steps of one search to a [`Sink`]. It keeps one step, and a number for each node that the search keeps.
pub struct Recorder<'a>(pub(super) RefCell<Record<'a>>);

pub(super) struct Record<'a> {
    sink: Box<dyn Sink + 'a>,
    pub heading: Heading,
    pub options: Options,
    pub step: Step,
    /// Whether the step's OPEN is still to be filled in.
    pub needs_look: bool,
    /// Each kept node's g, and whether it is closed.
    known: HashMap<u64, (f64, bool)>,
    pub is_cut: bool,
    pub path: Vec<Figure>,
    written: io::Result<()>,
}

impl<'a> Recorder<'a> {
    /// One that has seen nothing yet.
    pub fn new(sink: Box<dyn Sink + 'a>, heading: Heading, options: Options) -> Self {
        let (step, needs_look, known, is_cut, path) = Default::default();
        Self(RefCell::new(Record { sink, heading, options, step, needs_look, known, is_cut, path, written: Ok(()) }))
    }

    /// An observer for a search whose states `figure` names.
    pub fn tracer<S, F: Fn(&S) -> Figure>(&self, figure: F) -> Tracer<'_, 'a, F> {
        Tracer { recorder: self, figure }
    }

    pub(crate) fn is_cut(&self) -> bool {
        self.0.borrow().is_cut
    }

    /// Names the method in full, once it is known.
    pub(crate) fn name_method(&self, method: &crate::Method, guidance: &crate::guidance::Guidance) {
        let mut report = Report::<()>::new(1);
        report.name_method(method, guidance);
        self.0.borrow_mut().heading.method = report.method().unwrap_or_default();
    }

    /// Writes the end of the trace. It fails if any write has. For a problem that was refused, nothing is written.
    pub fn finish(self, result: &Report<()>) -> io::Result<()> {
        let mut record = self.0.into_inner();
        if result.status == ReportStatus::Invalid && record.step.step == 0 {
            return Ok(());
        }
        record.flush();
        let Record { mut sink, heading, step, is_cut, path, written, .. } = record;
        written.and_then(|()| sink.end(&heading, &Ending { cut_after: is_cut.then_some(step.step), path, result }))
    }
}

impl Record<'_> {
    fn flush(&mut self) {
        if !self.is_cut && (self.step.expanded.is_some() || !self.step.events.is_empty()) {
            self.written = self.sink.step(&self.heading, &self.step);
            self.is_cut = self.written.is_err();
        }
        self.step.expanded = None;
        self.step.events.clear();
    }

    /// `Break` asks for a look at OPEN.
    pub fn note(&mut self, kind: EventKind, node: Entry, rival: Option<u64>) -> ControlFlow<()> {
        let has_lists = self.heading.style.has_lists();
        if matches!(kind, EventKind::Expanded | EventKind::Iteration) {
            self.flush();
            self.is_cut |= self.options.steps == Some(self.step.step);
        }
        if self.is_cut {
            return ControlFlow::Continue(());
        }
        let old_g = if has_lists { self.update_lists(kind, &node, rival) } else { None };
        let is_first = self.step.step == 0 && self.step.events.is_empty();
        match kind {
            EventKind::Iteration => self.step.bound = node.f,
            EventKind::Expanded => (self.step.step, self.step.expanded) = (self.step.step + 1, Some(node)),
            _ => self.step.events.push(Change { kind, node, rival, old_g }),
        }
        let wants_look = has_lists && (is_first || kind == EventKind::Expanded);
        self.needs_look |= wants_look;
        if wants_look { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Gives the g of the node that this one replaces.
    fn update_lists(&mut self, kind: EventKind, node: &Entry, rival: Option<u64>) -> Option<f64> {
        let (step, id) = (&mut self.step, node.id?);
        let replaced = rival
            .filter(|_| kind != EventKind::Duplicate && kind != EventKind::Pruned)
            .and_then(|rival| self.known.remove(&rival));
        let own = match kind {
            EventKind::Generated | EventKind::Improved | EventKind::Reopened => self.known.insert(id, (node.g, false)),
            EventKind::Expanded => self.known.insert(id, (node.g, true)),
            EventKind::Goal if self.heading.style == Style::BestFirst => self.known.remove(&id),
            EventKind::Pruned => self.known.remove(&id),
            _ => None,
        };
        if kind == EventKind::Expanded {
            step.closed.insert(0, node.clone());
            step.closed.truncate(self.options.entries);
            step.closed_count += 1;
        }
        step.closed_count -= replaced.iter().chain(&own).filter(|node| node.1).count();
        step.closed.retain(|closed| replaced.is_none() || closed.id != rival);
        if self.needs_look || kind == EventKind::Expanded || step.step == 0 {
            step.open_count = self.known.len() - step.closed_count;
        }
        replaced.map(|node| node.0)
    }
}

impl std::fmt::Debug for Recorder<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Recorder").finish_non_exhaustive()
    }
}
