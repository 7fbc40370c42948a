//! Two graphs from textbooks.

use super::{Error, Estimates, Graph, GraphBuilder, Surface};

/// A graph with its usual query, and the textbook's estimates for that goal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Example {
    /// The graph.
    pub graph: Graph,
    /// They hold only for [`Example::goal`].
    pub estimates: Estimates,
    /// The usual start.
    pub start: u32,
    /// The usual goal.
    pub goal: u32,
}

/// Each city, its straight-line distance to Bucharest, and where it is drawn, with y to the north.
const CITIES: [(&str, u16, [u16; 2]); 20] = [
    ("Arad", 366, [91, 492]),
    ("Bucharest", 0, [400, 327]),
    ("Craiova", 160, [253, 288]),
    ("Drobeta", 242, [165, 299]),
    ("Eforie", 161, [562, 293]),
    ("Fagaras", 176, [305, 449]),
    ("Giurgiu", 77, [375, 270]),
    ("Hirsova", 151, [534, 350]),
    ("Iasi", 226, [473, 506]),
    ("Lugoj", 244, [165, 379]),
    ("Mehadia", 241, [168, 339]),
    ("Neamt", 234, [406, 537]),
    ("Oradea", 380, [131, 571]),
    ("Pitesti", 100, [320, 368]),
    ("Rimnicu Vilcea", 193, [233, 410]),
    ("Sibiu", 253, [207, 457]),
    ("Timisoara", 329, [94, 410]),
    ("Urziceni", 80, [456, 350]),
    ("Vaslui", 199, [509, 444]),
    ("Zerind", 374, [108, 531]),
];

const ROADS: [(&str, &str, u16); 23] = [
    ("Arad", "Sibiu", 140),
    ("Arad", "Timisoara", 118),
    ("Arad", "Zerind", 75),
    ("Bucharest", "Fagaras", 211),
    ("Bucharest", "Giurgiu", 90),
    ("Bucharest", "Pitesti", 101),
    ("Bucharest", "Urziceni", 85),
    ("Craiova", "Drobeta", 120),
    ("Craiova", "Pitesti", 138),
    ("Craiova", "Rimnicu Vilcea", 146),
    ("Drobeta", "Mehadia", 75),
    ("Eforie", "Hirsova", 86),
    ("Fagaras", "Sibiu", 99),
    ("Hirsova", "Urziceni", 98),
    ("Iasi", "Neamt", 87),
    ("Iasi", "Vaslui", 92),
    ("Lugoj", "Mehadia", 70),
    ("Lugoj", "Timisoara", 111),
    ("Oradea", "Sibiu", 151),
    ("Oradea", "Zerind", 71),
    ("Pitesti", "Rimnicu Vilcea", 97),
    ("Rimnicu Vilcea", "Sibiu", 80),
    ("Urziceni", "Vaslui", 142),
];

/// Each node that has children, with them from left to right.
const CHILDREN: [&str; 13] =
    ["A B C D", "B E F", "C G H", "D I J", "E K L", "F L M", "G N", "H O P", "I P Q", "J R", "K S", "L T", "P GOAL"];

/// The textbook's estimates. It gives none for the nodes that its search never generates, which get 9.
const GUESSES: [(&str, u16); 11] =
    [("A", 5), ("B", 4), ("C", 4), ("D", 6), ("E", 5), ("F", 5), ("G", 4), ("H", 3), ("O", 2), ("P", 3), ("GOAL", 0)];

/// The example of this name: `romania` or `luger`.
pub fn named(name: &str) -> Option<Example> {
    match name {
        "romania" => Some(romania()),
        "luger" => Some(luger()),
        _ => None,
    }
}

/// The road map of Russell and Norvig's *Artificial Intelligence: A Modern Approach*, from Arad to Bucharest.
pub fn romania() -> Example {
    let build = || {
        let mut roads = GraphBuilder::new();
        CITIES.iter().try_for_each(|city| roads.node(city.0).map(drop))?;
        ROADS.iter().try_for_each(|&(a, b, length)| roads.two_way(a, b, length.into()).map(drop))?;
        let mut graph = roads.build();
        graph.set_coordinates(Surface::Plane, |city| CITIES[city as usize].2.map(f64::from))?;
        example(graph, ["Arad", "Bucharest"], |name| CITIES.iter().find(|city| city.0 == name).map_or(0, |city| city.1))
    };
    build().expect("the map is valid")
}

/// The best-first example of Luger's *Artificial Intelligence*, from A to GOAL. Each edge costs 1, and the estimates
/// are not admissible. The textbook's goal is P, and GOAL is its child.
pub fn luger() -> Example {
    let build = || {
        let mut edges = GraphBuilder::new();
        for (parent, children) in CHILDREN.iter().filter_map(|family| family.split_once(' ')) {
            children.split(' ').try_for_each(|child| edges.one_way(parent, child, 1.0).map(drop))?;
        }
        example(edges.build(), ["A", "GOAL"], |name| {
            GUESSES.iter().find(|guess| guess.0 == name).map_or(9, |guess| guess.1)
        })
    };
    build().expect("the graph is valid")
}

fn example(graph: Graph, [start, goal]: [&str; 2], estimate: impl Fn(&str) -> u16) -> Result<Example, Error> {
    let mut estimates = Estimates::new(&graph);
    (0..graph.node_count() as u32)
        .try_for_each(|node| estimates.set(&graph, node, estimate(&graph.name(node)).into()))?;
    Ok(Example { start: graph.node(start)?, goal: graph.node(goal)?, estimates, graph })
}
