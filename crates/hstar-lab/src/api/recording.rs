//! A search to play back. It is in columns, since a large map gives hundreds of thousands of nodes.

use hstar::words::rounded;
use serde::Serialize;

use super::PAGE;
use crate::Report;
use crate::trace::{Branch, Figure, History, Shape, Style};

#[derive(Default, Serialize)]
pub struct Recording {
    method: Option<String>,
    /// `None` where no search was needed, and so there is no tree.
    style: Option<Style>,
    /// Whether f is g + h.
    sums: bool,
    nodes: Nodes,
    frames: Frames,
    /// For tiles, the board that each state stands for.
    boards: Vec<Vec<u16>>,
    /// For planning, its name.
    names: Vec<String>,
    /// The states of the solution, or else of the partial path.
    path: Vec<u32>,
    /// For a grid's own solver, which has no frames: the cells that it has expanded.
    looked: Vec<u32>,
    cut: bool,
    notes: Vec<String>,
    result: Report<()>,
}

/// -1 stands for no node, and for never.
#[derive(Default, Serialize)]
struct Nodes {
    state: Vec<u32>,
    parent: Vec<i32>,
    replaces: Vec<i32>,
    g: Vec<Option<f64>>,
    h: Vec<Option<f64>>,
    f: Vec<Option<f64>>,
    born: Vec<i32>,
    expanded: Vec<i32>,
    dropped: Vec<i32>,
    /// These two list nodes.
    backward: Vec<usize>,
    on_path: Vec<usize>,
}

#[derive(Default, Serialize)]
struct Frames {
    step: Vec<u64>,
    expanded: Vec<i32>,
    bound: Vec<Option<f64>>,
    open: Vec<Vec<usize>>,
    open_count: Vec<usize>,
    closed_count: Vec<usize>,
    /// The frames that reach a goal, each with its g.
    goals: Vec<(usize, f64)>,
}

fn index(position: Option<usize>) -> i32 {
    position.map_or(-1, |at| at as i32)
}

impl Nodes {
    fn push(&mut self, state: u32, links: [Option<usize>; 2], values: [Option<f64>; 3], moments: [Option<usize>; 3]) {
        self.state.push(state);
        let columns = [&mut self.parent, &mut self.replaces, &mut self.born, &mut self.expanded, &mut self.dropped];
        columns.into_iter().zip(links.into_iter().chain(moments)).for_each(|(column, at)| column.push(index(at)));
        [&mut self.g, &mut self.h, &mut self.f]
            .into_iter()
            .zip(values)
            .for_each(|(column, value)| column.push(value.map(|value| rounded(value, 8))));
    }
}

impl Frames {
    fn push(&mut self, step: u64, expanded: Option<usize>, bound: Option<f64>, open: &[usize], counts: [usize; 2]) {
        self.step.push(step);
        self.expanded.push(index(expanded));
        self.bound.push(bound);
        self.open.push(open.to_vec());
        self.open_count.push(counts[0]);
        self.closed_count.push(counts[1]);
    }
}

impl Recording {
    fn empty(result: Report<()>) -> Self {
        Self { method: result.method(), notes: result.notes.worded(PAGE), result, ..Self::default() }
    }

    /// Of a search that cannot be played back.
    pub fn sketch(result: Report<()>, path: Vec<u32>, looked: Vec<u32>) -> Self {
        Self { path, looked, ..Self::empty(result) }
    }

    pub fn new(history: &History, result: Report<()>, most_nodes: usize) -> Self {
        let mut all = Self { cut: history.is_cut, ..Self::empty(result) };
        if let Some(heading) = history.heading.as_ref().filter(|_| !history.frames.is_empty()) {
            all.style = Some(heading.style);
            all.sums = heading.shows_sums;
        }
        let mut state = |figure: &Figure| match figure.shape() {
            Shape::Board(_, tiles) => {
                all.boards.push(tiles.clone());
                all.boards.len() as u32 - 1
            }
            _ => figure.number.unwrap_or_else(|| {
                all.names.push(figure.name().to_owned());
                all.names.len() as u32 - 1
            }),
        };
        for (at, &Branch { ref node, parent, replaces, born, expanded, dropped, is_on_path, .. }) in
            history.branches.iter().enumerate()
        {
            all.nodes.push(
                state(&node.figure),
                [parent, replaces],
                [Some(node.g), node.h, node.f],
                [Some(born), expanded, dropped],
            );
            all.nodes.backward.extend(node.backward.then_some(at));
            all.nodes.on_path.extend(is_on_path.then_some(at));
        }
        all.path = history.path.iter().take(most_nodes).map(state).collect();
        for (at, frame) in history.frames.iter().enumerate() {
            all.frames.goals.extend(frame.goal.map(|g| (at, rounded(g, 8))));
            all.frames.push(
                frame.step,
                frame.expanded,
                frame.bound,
                &frame.open,
                [frame.open_count, frame.closed_count],
            );
        }
        all
    }
}
