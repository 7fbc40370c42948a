//! Slow, obvious searches that share no code with the library's.

use std::collections::{HashMap, VecDeque};

use hstar::tiles::{Board, Goal, Metric, Move, Outcome};

/// The moves from `tiles`, in the order U, D, L, R, with where each leads.
pub fn successors(tiles: &[u16], width: usize) -> impl Iterator<Item = (Move, Vec<u16>)> {
    let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
    let steps = [
        (Move::Up, blank.checked_sub(width)),
        (Move::Down, (blank + width < tiles.len()).then_some(blank + width)),
        (Move::Left, (blank % width > 0).then(|| blank - 1)),
        (Move::Right, (blank % width < width - 1).then_some(blank + 1)),
    ];
    steps.into_iter().filter_map(move |(step, cell)| {
        let mut next = tiles.to_vec();
        next.swap(blank, cell?);
        Some((step, next))
    })
}

/// Where each move of `metric` leads.
pub fn neighbours(tiles: &[u16], width: usize, metric: Metric) -> impl Iterator<Item = Vec<u16>> {
    let line = move |(way, first): (Move, Vec<u16>)| {
        let farther = move |tiles: &Vec<u16>| Some(successors(tiles, width).find(|(step, _)| *step == way)?.1);
        std::iter::successors(Some(first), farther).take(if metric == Metric::Multi { usize::MAX } else { 1 })
    };
    successors(tiles, width).flat_map(line)
}

pub fn distances(goal: &Board) -> HashMap<Vec<u16>, usize> {
    let mut distances = HashMap::from([(goal.tiles().to_vec(), 0)]);
    let mut queue = VecDeque::from([goal.tiles().to_vec()]);
    while let Some(tiles) = queue.pop_front() {
        let distance = distances[&tiles] + 1;
        for (_, next) in successors(&tiles, goal.size().width()) {
            distances.entry(next.clone()).or_insert_with(|| {
                queue.push_back(next);
                distance
            });
        }
    }
    distances
}

pub fn ida_star(board: &Board, goal: &Board) -> Vec<Move> {
    fn search(tiles: &[u16], goal: &Board, left: usize, path: &mut Vec<Move>) -> bool {
        let width = goal.size().width();
        let away = |(cell, tile): (usize, &u16)| {
            let home = goal.tiles().iter().position(|other| other == tile).unwrap();
            (cell % width).abs_diff(home % width) + (cell / width).abs_diff(home / width)
        };
        let estimate: usize = tiles.iter().enumerate().filter(|(_, tile)| **tile != 0).map(away).sum();
        if estimate == 0 || estimate > left {
            return estimate == 0;
        }
        let back = path.last().map(|step| step.opposite());
        successors(tiles, width).filter(|(step, _)| Some(*step) != back).any(|(step, next)| {
            path.push(step);
            search(&next, goal, left - 1, path) || path.pop().is_none()
        })
    }
    let mut path = Vec::new();
    (0..).find(|&bound| search(board.tiles(), goal, bound, &mut path));
    path
}

/// Replays a solution, and returns its length.
pub fn replay(board: &Board, goal: &Goal, outcome: &Outcome) -> usize {
    let mut tiles = board.tiles().to_vec();
    let moves = outcome.moves().unwrap();
    for wanted in moves {
        let next = successors(&tiles, board.size().width()).find(|(step, _)| step == wanted).unwrap().1;
        tiles = next;
    }
    assert_eq!(tiles, goal.board(board.size()).unwrap().tiles(), "{board}");
    assert_eq!(outcome.lower_bound(), Some(moves.len() as u32));
    moves.len()
}
