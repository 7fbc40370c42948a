//! Learns the beam's weights from its own searches on random boards.
//!
//! In each layer, one node turns out to be the ancestor of the solution. Taking scores as negative
//! log-odds, a step of Adagrad makes that node likelier, and nodes drawn by their odds less likely.
//!
//! Adagrad: Duchi, Hazan and Singer (2011), "Adaptive subgradient methods for online learning and stochastic
//! optimization".

use std::cmp::Reverse;
use std::sync::Mutex;

use oorandom::Rand64;

use super::beam::{Beam, BeamResult, Guide, Link};
use super::evaluator::Evaluator;
use super::exercise::exercise;
use super::features::{CONFLICT, COUNT, UNIT, Weights};
use super::tying::{PARAMETERS, terms};
use crate::parallel::{self, lock};
use crate::search::{Budget, Limits, Stats};
use crate::simd::Isa;
use crate::tiles::{Board, Move};

/// Boards that are searched between two updates of the weights.
const BATCH: usize = 16;
/// The odds of a node fall by a factor of e for this many moves of score.
const TEMPERATURE: f32 = 0.5;
const LEARNING_RATE: f32 = 0.15;

/// The contents of `weights.bin` after learning from so many seeded `boards`. `progress` is told how many are done.
pub fn train_weights(boards: usize, progress: impl Fn(usize)) -> Vec<u8> {
    let terms = terms();
    let threads = parallel::thread_count(None);
    let mut parameters = vec![0f32; PARAMETERS];
    let mut squares = vec![30f32; PARAMETERS];
    parameters[CONFLICT] = 0.6;
    let weights = |parameters: &[f32]| -> Box<Weights> {
        let weight = |terms: &Vec<u32>| {
            (UNIT * terms.iter().map(|&term| parameters[term as usize]).sum::<f32>()).round() as i8 as u8
        };
        Box::from_iter(terms.iter().map(weight)).try_into().expect("each feature has terms")
    };
    for first in (0..boards).step_by(BATCH) {
        let weights = weights(&parameters);
        let done = first as f32 / boards as f32;
        // Narrow beams give examples quickly. The width then grows, to fit the weights to the wide beams of real use.
        let width = 80 + (220.0 * done * done) as usize;
        let exercises = Mutex::new(Vec::new());
        parallel::for_each(threads, first..first + BATCH, |seed| {
            let mut random = Rand64::new(seed as u128);
            let exercise = exercise(&mut random);
            lock(&exercises).push((exercise, random));
        });
        // The largest go first, so that the threads end together.
        let mut exercises = std::mem::take(&mut *lock(&exercises));
        exercises.sort_by_key(|((board, _), _)| Reverse(board.size().cells()));
        let slopes = Mutex::new(vec![0; PARAMETERS]);
        parallel::for_each(threads, exercises.into_iter(), |((board, goal), random)| {
            let lesson = lesson(&weights, width, (&board, &goal), random);
            let mut slopes = lock(&slopes);
            for (slope, terms) in lesson.into_iter().zip(&terms).filter(|&(slope, _)| slope != 0) {
                terms.iter().for_each(|&term| slopes[term as usize] += slope);
            }
        });
        // Adagrad's first steps are all of full size, and many features tell the same, so it starts gently.
        let rate = LEARNING_RATE * (1.02 - done) * ((first + BATCH) as f32 / 4000.0).sqrt().min(1.0);
        for (parameter, &slope) in lock(&slopes).iter().enumerate().filter(|&(_, &slope)| slope != 0) {
            let slope = slope as f32 / 2.0;
            squares[parameter] += slope * slope;
            parameters[parameter] += rate * slope / squares[parameter].sqrt();
        }
        progress(first + BATCH);
    }
    weights(&parameters).to_vec()
}

/// Searches one board, and returns twice the slope of the log-likelihood for each weight.
fn lesson(weights: &Weights, width: usize, (board, goal): (&Board, &Board), mut random: Rand64) -> Vec<i32> {
    let mut beam = Beam::new(Evaluator::new(weights, board, goal), width, 0);
    let odds_by_score = Vec::from_iter((0..512).map(|score| (-(score as f32) / UNIT / TEMPERATURE).exp()));
    // Of each layer: the nearest node, and two that were drawn.
    let mut layers = Vec::<[Link; 3]>::new();
    let watch = |beam: &mut Beam<Evaluator>| {
        let least = beam.layer.iter().map(|node| node.score).min().unwrap_or(0);
        let mut sum = 0.0;
        let odds = Vec::from_iter(beam.layer.iter().map(|node| {
            sum += odds_by_score.get((node.score - least) as usize).unwrap_or(&0.0);
            sum
        }));
        let mut draw = || {
            let drawn = random.rand_float() as f32 * sum;
            beam.layer[odds.partition_point(|&odds| odds < drawn).min(odds.len() - 1)].path
        };
        let nearest = beam.layer.iter().min_by_key(|node| node.manhattan).expect("a layer has nodes");
        layers.push([nearest.path, draw(), draw()]);
    };
    let means = (Isa::chosen(), &Budget::start(&Limits::none()));
    let (path, doubtful) = match beam.run(usize::MAX, means, &mut Stats::default(), watch) {
        Ok(BeamResult::Solved(moves)) if !moves.is_empty() => (moves, 1),
        Ok(BeamResult::Stalled(moves, _)) if !moves.is_empty() => (moves, 10),
        _ => return Vec::new(),
    };
    let mut links = Vec::from_iter(beam.links_of(layers[path.len() - 1][0], path.len()).map(|(earlier, _)| earlier));
    links.reverse();

    // A rival's features differ from the winner's only by their moves since they parted.
    let mut forks = vec![Vec::new(); path.len()];
    let mut rivals = vec![0; path.len()];
    for depth in 5..path.len().saturating_sub(doubtful) {
        for &rival in &layers[depth - 1][1..] {
            let mut branch = Vec::new();
            for (earlier, latest_first) in beam.links_of(rival, depth) {
                branch.extend(latest_first);
                if links.binary_search(&earlier).is_ok() {
                    break;
                }
            }
            while branch.last().is_some_and(|&step| step == path[depth - branch.len()]) {
                branch.pop();
            }
            branch.reverse();
            let fork = depth - branch.len();
            rivals[fork..depth].iter_mut().for_each(|count| *count += 1);
            forks[fork].push(branch);
        }
    }
    let mut evaluator = Evaluator::new(weights, board, goal);
    let mut slopes = vec![0; COUNT];
    for ((step, mut branches), rivals) in path.into_iter().zip(forks).zip(rivals) {
        branches.sort();
        add_branches(&mut evaluator, &branches, 0, &mut slopes);
        evaluator.each_change(step as usize, |feature, times| slopes[feature] -= rivals * times);
        evaluator.apply(step as usize);
    }
    slopes
}

/// Adds what the moves of `branches` change, after the first `shared`. They are sorted.
fn add_branches(evaluator: &mut Evaluator, branches: &[Vec<Move>], shared: usize, slopes: &mut [i32]) {
    for alike in branches.chunk_by(|a, b| a.get(shared) == b.get(shared)) {
        if let Some(&step) = alike[0].get(shared) {
            evaluator.each_change(step as usize, |feature, times| slopes[feature] += alike.len() as i32 * times);
            evaluator.apply(step as usize);
            add_branches(evaluator, alike, shared + 1, slopes);
            evaluator.apply(step.opposite() as usize);
        }
    }
}
