//! Queries between which the map changes.

use std::ops::{ControlFlow, Range};
use std::sync::{Arc, Mutex, PoisonError};

use hstar::clock::Instant;
use hstar::grid::{Grid, Round};

use super::{Detail, Queries};
use crate::Report;
use crate::driver::Batch;

#[derive(Debug)]
pub struct Changes {
    rounds: Vec<Round>,
    /// The first problem of each round.
    firsts: Vec<usize>,
    /// How to prepare the map, if that is wanted.
    pub prepare: Option<fn(&mut Grid)>,
    /// The map after so many rounds.
    latest: Mutex<Option<(usize, Arc<Grid>)>>,
}

impl Queries {
    /// Puts the patches of `rounds` between its entries, which must be those of their queries.
    pub fn change_by(&mut self, rounds: Vec<Round>) {
        let firsts = rounds.iter().scan(0, |next, round| Some(std::mem::replace(next, *next + round.queries.len())));
        self.changes = Some(Changes { firsts: firsts.collect(), rounds, prepare: None, latest: Mutex::default() });
    }

    /// If the map changes: the queries of the round that has `problem`, on the map as it then is, and the first of them.
    pub(super) fn round_of(&self, problem: usize) -> Option<(Self, usize)> {
        let Changes { rounds, firsts, prepare, latest } = self.changes.as_ref()?;
        let count = firsts.partition_point(|&first| first <= problem);
        let mut latest = latest.lock().unwrap_or_else(PoisonError::into_inner);
        let (applied, mut grid) = latest.take().filter(|own| own.0 <= count).unwrap_or((0, Arc::clone(&self.grid)));
        for round in &rounds[applied..count] {
            round.apply(Arc::make_mut(&mut grid)).expect("the reader has checked each patch");
        }
        // The map starts empty, and tables that are only mended would never learn of its walls.
        if let Some(prepare) = prepare.filter(|_| applied < count && count.is_power_of_two()) {
            prepare(Arc::make_mut(&mut grid));
        }
        *latest = Some((count, Arc::clone(&grid)));
        let first = firsts[count - 1];
        let entries = self.entries[first..][..rounds[count - 1].queries.len()].to_vec();
        // One query to a round may be an agent on its way.
        Some((Self { grid, replans: entries.len() == 1, ..self.sharing_memory(entries) }, first))
    }

    /// The time of each round's patches counts toward its first query.
    pub(super) fn solve_in_rounds(
        &self,
        mut problems: Range<usize>,
        batch: &Batch<'_>,
        deliver: &mut (dyn FnMut(Report<Detail>) -> ControlFlow<()> + Send),
    ) -> ControlFlow<()> {
        while !problems.is_empty() {
            let began = Instant::now();
            let round = self.round_of(problems.start);
            let mut patching = if round.is_some() { began.elapsed().as_secs_f64() } else { 0.0 };
            let (queries, first) = round.as_ref().map_or((self, 0), |(queries, first)| (queries, *first));
            let end = problems.end.min(first + queries.entries.len());
            batch.each(
                problems.start - first..end - first,
                |searcher, problem| searcher.answer(queries, problem),
                |report| deliver(Report { seconds: report.seconds + std::mem::take(&mut patching), ..report }),
            )?;
            problems.start = end;
        }
        ControlFlow::Continue(())
    }
}
