//! What the names of columns and attributes mean.

use crate::text::rows::Row;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    From,
    To,
    Cost,
    /// Whether an edge is directed, as Gephi writes it.
    Type,
    Node,
    Estimate,
    X,
    Y,
    Longitude,
    Latitude,
    /// A number that measures nothing.
    Identifier,
    Other,
}

const NAMES: [(Role, &str); 11] = [
    (
        Role::From,
        "from source src start origin tail u node1 fromnode fromid fromnodeid sourceid sourcenode startnode city1",
    ),
    (
        Role::To,
        "to target dst dest destination end goal head v node2 tonode toid tonodeid targetid targetnode endnode city2",
    ),
    (
        Role::Cost,
        "cost weight length len distance dist time traveltime duration km miles metres meters minutes hours seconds",
    ),
    (Role::Type, "type"),
    (Role::Node, "node name city state vertex nodeid"),
    (Role::Estimate, "h heuristic estimate estimates"),
    (Role::X, "x"),
    (Role::Y, "y"),
    (Role::Longitude, "lon lng long longitude"),
    (Role::Latitude, "lat latitude"),
    (
        Role::Identifier,
        "id key osmid index edgeid fid unnamed0 timeset penwidth fontsize arrowsize minlen labeldistance labelangle",
    ),
];

/// Case, spaces, punctuation and a unit in brackets make no difference.
pub fn role(name: &str) -> Role {
    ranked_role(name).0
}

/// With the name's place among its synonyms, of which the first are the surest.
fn ranked_role(name: &str) -> (Role, usize) {
    let bare = name.split(['(', '[']).next().unwrap_or_default();
    let word = String::from_iter(bare.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase));
    let exactly = |word: &str| {
        NAMES.iter().find_map(|(role, names)| Some((*role, names.split(' ').position(|name| name == word)?)))
    };
    let has_cost_word =
        bare.to_lowercase().split(['_', ' ', '-']).any(|part| matches!(exactly(part), Some((Role::Cost, _))));
    match exactly(&word) {
        _ if name.is_empty() => (Role::Identifier, 0),
        found => found.unwrap_or((if has_cost_word { Role::Cost } else { Role::Other }, usize::MAX)),
    }
}

pub fn column_of(header: &Row, wanted: Role) -> Option<usize> {
    let columns = header.fields().map(ranked_role).enumerate().filter(|(_, (role, _))| *role == wanted);
    columns.min_by_key(|(_, (_, rank))| *rank).map(|(column, _)| column)
}
