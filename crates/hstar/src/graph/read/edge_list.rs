//! A row for each edge, with or without a header.

use super::columns::{Role, column_of, role};
use super::draft::Draft;
use crate::text::table::{Row, table};
use crate::text::{ReadError, quoted};

/// The columns of an edge's two ends, if the row is a header that names them.
pub fn named_ends(row: &Row) -> Option<[usize; 2]> {
    // In a row such as `start,goal,5` or `u,v,1`, these are nodes.
    Some([column_of(row, Role::From)?, column_of(row, Role::To)?]).filter(|_| row.is_all_words())
}

/// Whether the row is the header of a table of nodes, such as Gephi saves beside its edges.
fn lists_nodes(row: &Row) -> bool {
    let is_about_node = |name: &str| {
        name.eq_ignore_ascii_case("label")
            || [Role::Estimate, Role::X, Role::Longitude, Role::Latitude].contains(&role(name))
    };
    ["id", "node"].contains(&row.field(0).to_lowercase().as_str()) && is_about_node(row.field(1))
}

/// The names of the two nodes of a row.
pub fn ends_of(row: &Row, columns: [usize; 2]) -> Result<[&str; 2], ReadError> {
    match columns.map(|column| row.field(column)) {
        ends if ends.contains(&"") => {
            let text = quoted(&Vec::from_iter(row.fields()).join(","));
            Err(ReadError::at(
                row.line,
                format_args!("{text} does not name two nodes; is the file cut short, or a quote left open?"),
            ))
        }
        ends => Ok(ends),
    }
}

pub fn read(text: &str) -> Result<Draft, ReadError> {
    let (mut draft, (header, rows)) =
        (Draft::default(), table(text, |row| named_ends(row).is_some() || lists_nodes(row)));
    let mut rows = rows.peekable();
    let names = match &header {
        Some(header) => Vec::from_iter(header.fields().map(str::to_owned)),
        None => (1..=rows.peek().map_or(0, Row::len).max(3)).map(|column| format!("column {column}")).collect(),
    };
    let ends =
        header.as_ref().and_then(named_ends).unwrap_or_else(|| if names[0].is_empty() { [1, 2] } else { [0, 1] });
    if let Some(header) = header.as_ref().filter(|header| named_ends(header).is_none()) {
        let [from, to] = ends_of(header, ends)?.map(quoted);
        if lists_nodes(header) {
            return Err(ReadError::at(
                header.line,
                "this is no list of edges: it needs columns such as from, to and cost",
            ));
        }
        draft.notes.push(format!("line {} is taken as the header, with edges from {from} to {to}", header.line));
    }
    let kind = header.as_ref().and_then(|header| column_of(header, Role::Type));
    let mut columns = Vec::new();
    for (at, name) in names.iter().enumerate().filter(|(at, _)| !ends.contains(at)) {
        let is_repeat = !name.is_empty() && names[..at.min(256)].contains(name);
        columns.push((at, draft.column(&if is_repeat { format!("{name} {}", at + 1) } else { name.clone() })));
    }
    for row in rows {
        if let Some(extra) = row.fields().skip(names.len()).find(|field| !field.is_empty()) {
            let cause = format!(
                "{} is past the {} columns of the first row; put a field that has a comma in quotes",
                quoted(extra),
                names.len()
            );
            return Err(ReadError::at(row.line, cause));
        }
        let [from, to] = ends_of(&row, ends)?;
        let nodes = [draft.node(from, row.line)?, draft.node(to, row.line)?];
        let edge =
            draft.edge(nodes, kind.is_some_and(|kind| row.field(kind).eq_ignore_ascii_case("undirected")), row.line);
        for &(at, column) in columns.iter().take_while(|column| column.0 < row.len()) {
            draft.set(edge, column, row.field(at), row.number(at));
        }
    }
    Ok(draft)
}
