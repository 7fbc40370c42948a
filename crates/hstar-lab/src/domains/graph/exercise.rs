//! Small graphs in columns from S to G, whose edges never cross.

use hstar::graph::{Estimates, Graph, GraphBuilder, GraphFile, NamedQuery, Surface};
use hstar::search::Ties;
use oorandom::Rand32;
use serde_json::json;

use super::{Network, Problem, Queries};
use crate::exercise::{ExerciseOptions, Setter, Statement};
use crate::render::document::Block;
use crate::request::Fault;

/// G and S are the ends, and I and O could pass for digits.
const LETTERS: &str = "ABCDEFHJKLMNPQRTUVWXYZ";

/// From and to.
type Arc = (usize, usize);

/// The numbers of each column's nodes, from the top. The ends stand alone.
fn columns(size: usize, random: &mut Rand32) -> Vec<Vec<usize>> {
    let mut columns = vec![vec![0]];
    let mut next = 1;
    while next < size - 1 {
        let count = (random.rand_range(2..if size > 12 { 5 } else { 4 }) as usize).min(size - 1 - next);
        columns.push((next..next + count).collect());
        next += count;
    }
    columns.push(vec![size - 1]);
    columns
}

/// Each node gets an arc from the column before it, and one to the column after it.
fn arcs(columns: &[Vec<usize>], random: &mut Rand32) -> Vec<Arc> {
    let mut arcs = Vec::new();
    for pair in columns.windows(2) {
        let [mut left, mut right] = [&pair[0][..], &pair[1][..]];
        loop {
            arcs.push((left[0], right[0]));
            // Going down the two columns in step keeps the arcs from crossing.
            let (down_left, down_right) = match (left.len() > 1, right.len() > 1, random.rand_range(0..5)) {
                (false, false, _) => break,
                (true, true, draw) => (draw < 3, draw > 1),
                (can_left, can_right, _) => (can_left, can_right),
            };
            left = &left[usize::from(down_left)..];
            right = &right[usize::from(down_right)..];
        }
    }
    for pair in columns.iter().flat_map(|column| column.windows(2)) {
        arcs.extend([(pair[0], pair[1]), (pair[1], pair[0])].get(random.rand_range(0..3) as usize));
    }
    arcs
}

/// Lowers each value to no more than a successor's and the step to it.
fn relax(graph: &Graph, values: &mut [f64]) {
    for node in (0..values.len()).flat_map(|_| (0..graph.node_count()).rev()) {
        let edges = graph.edges_from(node as u32).iter();
        values[node] = edges.map(|edge| edge.cost + values[edge.other as usize]).fold(values[node], f64::min);
    }
}

fn estimates(graph: &Graph, is_consistent: bool, random: &mut Rand32) -> Option<Estimates> {
    let mut values = vec![f64::INFINITY; graph.node_count() - 1];
    values.push(0.0);
    relax(graph, &mut values);
    for value in values.iter_mut().filter(|distance| **distance > 0.0) {
        let least = if is_consistent { (*value / 3.0).ceil() as u32 } else { 1 };
        *value = random.rand_range(least..*value as u32 + 1).into();
    }
    if is_consistent {
        relax(graph, &mut values);
    }
    let mut estimates = Estimates::new(graph);
    (0..).zip(values).try_for_each(|(node, value)| estimates.set(graph, node, value)).ok()?;
    Some(estimates)
}

impl Setter for Queries {
    const SIZES: [usize; 3] = [5, 8, 20];
    const ALGORITHMS: &str = "bfs,dfs,ucs,greedy,astar";
    const TIES: Ties = Ties::Name;
    const ORDER: &str = "name";

    fn check(_: &ExerciseOptions) -> Result<(), Fault> {
        Ok(())
    }

    fn most_steps(size: usize) -> usize {
        size + 4
    }

    fn propose(size: usize, options: &ExerciseOptions, random: &mut Rand32) -> Option<(Self, String)> {
        let columns = columns(size, random);
        let mut builder = GraphBuilder::new();
        // In their order, breadth-first search would spell the alphabet on every sheet.
        let mut letters = Vec::from_iter(LETTERS.chars().take(size - 2));
        letters.sort_by_cached_key(|_| random.rand_u32());
        let names = ['S'].into_iter().chain(letters).chain(['G']);
        names.map(String::from).try_for_each(|name| builder.node(&name).map(drop)).ok()?;
        let mut arcs = arcs(&columns, random);
        arcs.sort_unstable();
        let link = if options.undirected { GraphBuilder::two_way_between } else { GraphBuilder::one_way_between };
        for (from, to) in arcs {
            link(&mut builder, from as u32, to as u32, random.rand_range(1..10).into()).ok()?;
        }
        let mut graph = builder.build();
        let places = columns.iter().zip(0..).flat_map(|(column, x)| {
            (0..column.len()).map(move |row| [1.4 * f64::from(x), (column.len() - 1) as f64 / 2.0 - row as f64])
        });
        let places = Vec::from_iter(places);
        graph.set_coordinates(Surface::Plane, |node| places[node as usize]).ok()?;
        let estimates = Some(estimates(&graph, !options.wants_inconsistency(), random)?);
        let network = Network { estimates, ..GraphFile::from(graph).into() };
        Some((Self::new(network, vec![Ok(NamedQuery::new("S", "G"))]), "estimates".to_owned()))
    }

    fn state(&self, _: &str) -> Statement {
        let graph = self.graph();
        let last = graph.node_count() as u32 - 1;
        let table = |header: &[&str], rows: Vec<Vec<String>>| {
            [vec![header.iter().map(|&name| name.to_owned()).collect()], rows].concat()
        };
        let edges = graph
            .links()
            .map(|link| vec![graph.name(link.from).into(), graph.name(link.to).into(), link.cost.to_string()]);
        let edges = table(&["from", "to", "cost"], edges.collect());
        let estimate = |node: u32| self.network.estimates.as_ref().map_or(0.0, |estimates| estimates.get(node));
        let estimates = table(
            &["node", "h"],
            (0..=last).map(|node| vec![graph.name(node).into(), estimate(node).to_string()]).collect(),
        );
        let csv = |rows: &[Vec<String>]| rows.iter().map(|row| row.join(",") + "\n").collect();
        let (ways, flag) =
            if graph.one_way_count() == 0 { ("either way", " --undirected") } else { ("one way only", "") };
        Statement {
            task: format!(
                "Find a way from S to G. Each edge has its cost, and can be taken {ways}. The heuristic h estimates the cost from each node to G."
            ),
            files: vec![(".csv", csv(&edges)), ("-h.csv", csv(&estimates))],
            text: vec![Block::Table(edges), Block::Table(estimates)],
            command: format!("hstar graph trace {{}}.csv{flag} --estimates {{}}-h.csv --from S --to G"),
            problem: json!({"graph": Problem::of(&self.network, [0, last])}),
        }
    }
}
