//! A search to play back. It is in columns, since a large map gives hundreds of thousands of nodes.

use hstar::search::EventKind;
use hstar::words::rounded;
use hstar_lab::Report;
use hstar_lab::trace::{Branch, History, Shape, Style};
use serde::Serialize;

use super::fault::without_flags;
use super::problem::Subject;

#[derive(Serialize)]
pub struct Recording {
    method: Option<String>,
    /// `None` if there is no tree: for jump points, and where no search was needed.
    style: Option<Style>,
    /// Whether f is g + h.
    sums: bool,
    nodes: Nodes,
    frames: Frames,
    /// For tiles, the board that each state stands for.
    boards: Vec<Vec<u16>>,
    /// The states of the solution, or else of the partial path.
    path: Vec<u32>,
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
    fn empty(mut result: Report<()>) -> Self {
        result.reason = result.reason.as_deref().map(without_flags);
        let notes = result.notes.iter().map(|note| without_flags(note)).collect();
        let (style, sums, nodes, frames, boards, path, cut) = Default::default();
        Self { method: result.method(), style, sums, nodes, frames, boards, path, cut, notes, result }
    }

    pub fn new(history: &History, result: Report<()>, subject: &dyn Subject) -> Self {
        let mut all = Self { cut: history.is_cut, ..Self::empty(result) };
        if let Some(heading) = history.heading.as_ref().filter(|_| !history.frames.is_empty()) {
            (all.style, all.sums) = (Some(heading.style), heading.shows_sums);
        }
        let mut state = |figure: &hstar_lab::trace::Figure| match figure.shape() {
            Shape::Board(_, tiles) => {
                all.boards.push(tiles.clone());
                all.boards.len() as u32 - 1
            }
            _ => subject.number(figure),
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
        all.path = history.path.iter().take(subject.most_nodes()).map(state).collect();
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

    /// The tuned solver tells only which cells it has reached in the end, so there is one frame.
    pub fn of_cells(reached: &[(u32, EventKind)], path: Vec<u32>, result: Report<()>) -> Self {
        let (mut all, mut closed) = (Self { path, ..Self::empty(result) }, 0);
        for &(cell, kind) in reached {
            let is_closed = kind == EventKind::Expanded && all.path.last() != Some(&cell);
            all.nodes.push(cell, [None; 2], [None; 3], [Some(0), is_closed.then_some(0), None]);
            closed += usize::from(is_closed);
        }
        all.frames.push(0, None, None, &[], [reached.len() - closed, closed]);
        all
    }
}
