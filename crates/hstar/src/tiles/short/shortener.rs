//! Decides what to try on one board with the time and the threads at hand.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use oorandom::Rand64;

use super::attempt::{Attempt, LEAST_WIDTH, Presort, detours, layers, near};
use super::stretch::{self, Stretch};
use crate::clock::Instant;
use crate::parallel::{SpareThreads, lock};
use crate::search::{Budget, Pause, Stats};
use crate::simd::Isa;
use crate::tiles::{Board, Manhattan, Metric, Move, Size};

type Best = Option<Vec<Move>>;

const MOST_WIDTH: usize = 1 << 22;
/// So many nodes of presorting take as long as one with the learned weights.
const PRESORTED_IN_NODE: f64 = 4.0;
/// Each lookahead of greedy presorting, with the least nodes for each move that give time for it.
const LOOKAHEADS: [(usize, f64); 2] = [(2, 0.4), (4, 0.9)];
/// A narrower beam presorts no better than looking ahead does.
const LEAST_PRESORTING_WIDTH: f64 = 24.0;

#[derive(Clone, Copy)]
pub struct Resources<'a> {
    pub isa: Isa,
    pub memory: u64,
    pub spare: &'a SpareThreads,
}

pub struct Shortener<'a> {
    board: &'a Board,
    goal: &'a Board,
    metric: Metric,
    resources: Resources<'a>,
    random: Rand64,
    /// The time that a thread has been taking for a node of a beam.
    node_seconds: f64,
    manhattan: u32,
    /// How many moves from the end of a long solution the next stretches end.
    tail: usize,
}

impl<'a> Shortener<'a> {
    pub fn new(board: &'a Board, goal: &'a Board, metric: Metric, resources: Resources<'a>) -> Self {
        let manhattan = Manhattan::new(goal).distance(board);
        Self { board, goal, metric, resources, random: Rand64::new(0), node_seconds: 3e-7, manhattan, tail: 0 }
    }

    /// An attempt whose memory is shared among `at_once` of them.
    fn attempt(&self, (presort, width): (Presort, usize), beat: usize, at_once: usize) -> Attempt {
        let memory = self.resources.memory / at_once as u64;
        // More steps may be fewer moves.
        let beat = if self.metric == Metric::Multi { usize::MAX } else { beat };
        Attempt {
            metric: self.metric,
            presort,
            width,
            is_backward: false,
            hurries: true,
            beat,
            memory,
            isa: self.resources.isa,
        }
    }

    /// Whether the tiles are so far from home that presorting pays.
    fn is_far(&self) -> bool {
        let cells = self.board.size().cells();
        self.manhattan > (near(cells) + 1) * cells as u32
    }

    /// How to presort and how wide to search, if there is time for so many `nodes`. `None` if they are far too few.
    fn effort(&self, nodes: f64, best: &Best) -> Option<(Presort, usize)> {
        let layers = layers(self.manhattan, self.board.size().cells()).iter().sum::<f64>();
        let width = nodes / if self.is_far() { layers * detours(self.metric) } else { length(best) as f64 };
        let presort = match PRESORTED_IN_NODE * width {
            _ if !self.is_far() => Some(Presort::None).filter(|_| width >= 1.0 || length(best) < 10_000)?,
            wide if wide >= LEAST_PRESORTING_WIDTH => Presort::Beam((wide as usize).min(MOST_WIDTH)),
            // Looking ahead takes no heed of turns.
            wide if wide >= 2.0 && self.metric == Metric::Multi => Presort::Beam(wide as usize),
            _ => Presort::Greedy(LOOKAHEADS.iter().rfind(|&&(_, least)| least <= width)?.0),
        };
        Some((presort, (width as usize).clamp(LEAST_WIDTH, MOST_WIDTH)))
    }

    /// About the memory that the first solution of a random board needs.
    pub fn bytes_to_construct(size: Size) -> u64 {
        5 * size.cells() as u64 * (size.width() + size.height()) as u64
    }

    /// Makes sure that there is a solution, in time proportional to its length.
    pub fn construct(&mut self, best: &mut Best, budget: &Budget) -> Result<(), Pause> {
        if budget.check() == Err(Pause::Cancelled) {
            return Err(Pause::Cancelled);
        }
        if best.is_none() {
            // Writing the solution out takes one more copy of it than finding it does.
            let attempt = Attempt {
                memory: self.resources.memory / 5 * 4,
                ..self.attempt((Presort::Greedy(1), 0), usize::MAX, 1)
            };
            *best = attempt.solve(self.board, self.goal, budget, &mut Stats::default())?;
        }
        Ok(())
    }

    /// How many rounds are worth running before an iteration of IDA* with `bound`, which is `gap` above the plain estimate.
    pub fn rounds_for(bound: u32, gap: u32) -> u32 {
        const MOST_ROUNDS: u32 = 8;
        // On Korf and Felner's boards this foretells the iteration's size to a factor of four, and a round is four times
        // as wide as the one before.
        let rounds = (3 * (gap + bound / 2)).saturating_sub(138) / 10;
        rounds.clamp(1 + gap / 8, 3 + gap).min(MOST_ROUNDS)
    }

    /// Tries the whole board in both directions, each round with a wider beam. The result depends on no clock or thread.
    pub fn round(&mut self, round: u32, best: &mut Best, budget: &Budget, stats: &mut Stats) -> Result<(), Pause> {
        // A round is lost if it is interrupted, so none may take long.
        const MOST_NODES: usize = 30_000_000;
        let most_width = MOST_NODES / best.as_ref().map_or(self.manhattan as usize, Vec::len).max(1);
        let width = (16 << (2 * round)).min(most_width).max(LEAST_WIDTH);
        let presort = match self.is_far() {
            false => Presort::None,
            true if most_width < LEAST_WIDTH => Presort::Greedy(1),
            true => Presort::Beam(2 * width),
        };
        let attempt = Attempt { hurries: false, ..self.attempt((presort, width), length(best), 2) };
        let (found, ended) = self.both_ways(attempt, 2, budget, stats);
        // Half a round would leave another solution than the whole, when it is run again.
        ended.map(|()| self.keep_shorter(found, best))
    }

    /// Solves the whole board again, as well as about `seconds` allow.
    pub fn retry(&mut self, seconds: f64, best: &mut Best, budget: &Budget, stats: &mut Stats) -> Result<(), Pause> {
        let threads = self.resources.spare.available().min(2);
        // The two directions err in different places, which is worth more than a beam of twice the width.
        let ways = if self.is_far() { threads } else { 2 };
        let nodes = seconds * threads as f64 / ways as f64 / self.node_seconds;
        let Some(effort) = self.effort(nodes, best) else { return Ok(()) };
        let start = Instant::now();
        let before = stats.expanded;
        let (found, ended) = self.both_ways(self.attempt(effort, length(best), threads), ways, budget, stats);
        self.keep_shorter(found, best);
        if !self.is_far() {
            self.learn_pace(start, threads, stats.expanded - before);
        }
        ended
    }

    /// Uses all the time that `budget` has left, unless the solution comes down to `bound`.
    pub fn finish(&mut self, bound: u32, best: &mut Best, budget: &Budget, stats: &mut Stats) -> Result<(), Pause> {
        let threads = self.resources.spare.available() as f64;
        let seconds = budget.seconds_left().min(budget.expansions_left() as f64 * self.node_seconds / threads);
        // Stretches mend the end of a solution, which is little of a very long one.
        self.retry(if length(best) > 50_000 { 1.0 } else { 0.8 } * seconds, best, budget, stats)?;
        while let Some(moves) = best.as_mut().filter(|moves| moves.len() > bound as usize) {
            budget.check()?;
            // Several passes with other cuts gain more than one with a wider beam.
            self.try_stretches((0.12 * seconds).min(budget.seconds_left()), moves, budget, stats)?;
        }
        Ok(())
    }

    fn keep_shorter(&self, found: Best, best: &mut Best) {
        *best = found.into_iter().chain(best.take()).min_by_key(|moves| self.metric.cost(moves));
    }

    fn width_for(&self, seconds: f64, depth: usize) -> usize {
        ((seconds / self.node_seconds / depth as f64) as usize).clamp(LEAST_WIDTH, MOST_WIDTH)
    }

    fn learn_pace(&mut self, start: Instant, threads: usize, expanded: u64) {
        if expanded > 10_000 {
            self.node_seconds = start.elapsed().as_secs_f64() * threads as f64 / expanded as f64;
        }
    }

    /// The shortest that `attempt` finds forward and, if `ways` is 2, backward.
    fn both_ways(
        &self,
        attempt: Attempt,
        ways: usize,
        budget: &Budget,
        stats: &mut Stats,
    ) -> (Best, Result<(), Pause>) {
        let solve = |way: usize, stats: &mut Stats| {
            Attempt { is_backward: way == 1, ..attempt }.solve(self.board, self.goal, budget, stats)
        };
        let (found, ended) = run_all(self.resources.spare, ways, stats, solve);
        // An attempt that runs out of memory is longer than the best solution, so it is dropped without an error.
        let ended = if ended == Err(Pause::Memory) { Ok(()) } else { ended };
        (found.into_iter().min_by_key(|moves| self.metric.cost(moves)), ended)
    }

    /// Replaces the stretches of `moves` for which a beam finds a shorter way, in about `seconds`.
    fn try_stretches(
        &mut self,
        seconds: f64,
        moves: &mut Vec<Move>,
        budget: &Budget,
        stats: &mut Stats,
    ) -> Result<(), Pause> {
        let start = Instant::now();
        let before = stats.expanded;
        let threads = self.resources.spare.available();
        let size = self.board.size();
        let (stretches, width) = if size.width().max(size.height()) <= stretch::MAX_SIDE {
            let length = moves.len() * self.below(35..75) / 100 + 1;
            (
                Vec::from_iter((0..threads).map(|_| self.stretch_anywhere(moves, length))),
                self.width_for(seconds, length),
            )
        } else {
            let width = self.width_for(seconds * threads as f64, moves.len());
            let in_time = (seconds * threads as f64 / self.node_seconds) as usize / width;
            (self.stretches_in_a_row(moves, in_time, 14 * width.ilog2() as usize + 20), width)
        };
        let attempt = self.attempt((Presort::None, width), 0, threads);
        let turn = self.below(0..2);
        let (found, ended) = run_all(self.resources.spare, stretches.len(), stats, |number, stats| {
            let range = stretches[number].range.clone();
            let (board, goal) = stretches[number].puzzle(moves);
            let attempt = Attempt { beat: range.len() + 1, is_backward: (number + turn) % 2 == 1, ..attempt };
            Ok(attempt.shorten(&board, &goal, budget, stats)?.map(|better| (range, better)))
        });
        stretch::splice(moves, found);
        self.learn_pace(start, threads, stats.expanded - before);
        ended
    }

    fn below(&mut self, range: std::ops::Range<usize>) -> usize {
        self.random.rand_range(range.start as u64..range.end as u64) as usize
    }

    /// The ends of a solution are where a beam errs most, so they are likelier.
    fn stretch_anywhere(&mut self, moves: &[Move], length: usize) -> Stretch {
        let end = self.below(length * 2 / 3..moves.len() + length / 3 + 1).clamp(length, moves.len());
        Stretch::before(moves, end - length..end, stretch::blank_before(self.goal, &moves[end..]), self.goal.size())
    }

    /// Stretches of about `usual` moves that cover about `wanted`, going back from where the last ones began.
    fn stretches_in_a_row(&mut self, moves: &[Move], wanted: usize, usual: usize) -> Vec<Stretch> {
        let last = moves.len().checked_sub(self.tail).filter(|&last| last > 0).unwrap_or(moves.len());
        let mut end = last;
        let mut blank = stretch::blank_before(self.goal, &moves[last..]);
        let mut stretches = Vec::new();
        while end > 0 && last - end <= wanted {
            let length = self.below(if end == last { 1 } else { usual * 3 / 4 }..usual * 5 / 4);
            let stretch = Stretch::before(moves, end.saturating_sub(length)..end, blank, self.goal.size());
            end = stretch.range.start;
            blank = stretch.first_blank;
            stretches.push(stretch);
        }
        self.tail = if end == 0 { 0 } else { moves.len() - end };
        stretches
    }
}

fn length(best: &Best) -> usize {
    best.as_ref().map_or(usize::MAX, Vec::len)
}

/// Runs `tasks` here and on the spare threads. Returns what they found, in order, and the limit that ended any.
fn run_all<T: Send>(
    spare: &SpareThreads,
    tasks: usize,
    stats: &mut Stats,
    task: impl Fn(usize, &mut Stats) -> Result<Option<T>, Pause> + Sync,
) -> (Vec<T>, Result<(), Pause>) {
    let next = AtomicUsize::new(0);
    let results = Mutex::new((Vec::new(), Ok(()), stats));
    let run_next = |(): &mut ()| {
        let number = next.fetch_add(1, Relaxed);
        let mut stats = Stats::default();
        if number >= tasks {
            return false;
        }
        let result = task(number, &mut stats);
        let (found, ended, all_stats) = &mut *lock(&results);
        **all_stats += stats;
        match result {
            Ok(solution) => found.extend(solution.map(|solution| (number, solution))),
            Err(pause) => *ended = Err(pause),
        }
        ended.is_ok()
    };
    spare.share(&mut (), || (), run_next);
    let (found, ended, _) = &mut *lock(&results);
    found.sort_by_key(|&(number, _)| number);
    (found.drain(..).map(|(_, solution)| solution).collect(), *ended)
}
