//! What the names of columns and attributes mean.

use crate::text::table::{Row, rows};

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
    let bare = name.split(['(', '[']).next().unwrap_or_default();
    let word = String::from_iter(bare.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase));
    let exactly =
        |word: &str| NAMES.iter().find(|(_, names)| names.split(' ').any(|name| name == word)).map(|entry| entry.0);
    let has_cost_word = bare.to_lowercase().split(['_', ' ', '-']).any(|part| exactly(part) == Some(Role::Cost));
    match exactly(&word) {
        _ if name.is_empty() => Role::Identifier,
        None if has_cost_word => Role::Cost,
        role => role.unwrap_or(Role::Other),
    }
}

pub fn column_of(header: &Row, wanted: Role) -> Option<usize> {
    header.fields().position(|name| role(name) == wanted)
}

/// A table's header, if it has one, and its rows without titles, comments and empty ones.
///
/// The header is one of the first rows that `is_known` accepts. Failing that, it is the first row if that has words
/// where the second has numbers.
pub fn table(text: &str, is_known: impl Fn(&Row) -> bool) -> (Option<Row>, impl Iterator<Item = Row>) {
    const MOST_TITLE_ROWS: usize = 8;
    let filled = |row: &Row| row.fields().filter(|field| !field.is_empty()).count();
    let is_comment = move |row: &Row| {
        let first = row.field(0);
        ["#", "%", "//"].iter().any(|mark| {
            first.strip_prefix(mark).is_some_and(|rest| rest.is_empty() || rest.starts_with(' ') || filled(row) == 1)
        })
    };
    let mut all = rows(text).filter(move |row| filled(row) > 0 && !is_comment(row));
    let mut first = Vec::from_iter(all.by_ref().take(MOST_TITLE_ROWS));
    let is_title = |row: &Row| first.last().is_some_and(|last| filled(row) < filled(last));
    let titles = first.iter().take_while(|row| !is_known(row) && is_title(row)).count();
    let has_words_over_numbers = |header: &Row, row: &Row| {
        let is_word = |column: usize| {
            header.number(column).is_none() && !header.field(column).starts_with(|c: char| c.is_ascii_digit())
        };
        (0..header.len()).all(is_word) && !header.field(row.len() - 1).is_empty() && row.number(row.len() - 1).is_some()
    };
    let header = match &first[titles..] {
        [header, ..] if is_known(header) => Some(titles),
        [header, row, ..] if has_words_over_numbers(header, row) => Some(titles),
        _ => None,
    };
    let header = header.and_then(|at| first.drain(..=at).next_back());
    // Files that were joined repeat their header.
    let names = Vec::from_iter(header.iter().flat_map(Row::fields).map(str::to_owned));
    (header, first.into_iter().chain(all).filter(move |row| !row.fields().eq(names.iter().map(String::as_str))))
}
