//! A row for each edge, with or without a header.

use super::columns::{Role, column_of, role};
use super::draft::Draft;
use crate::text::ReadError;
use crate::text::lines::numbered_lines;
use crate::text::rows::Row;
use crate::text::table::table;
use crate::words::quoted;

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

/// pandas leaves the name of its index empty.
fn has_index(row: &Row) -> bool {
    row.field(0).is_empty()
        && row.len() > 2
        && (row.field(1) == "0" || row.is_all_words() && row.fields().skip(1).all(|name| !name.is_empty()))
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

/// NetworkX writes `A B {'weight': 3}`.
fn read_dictionaries(text: &str) -> Result<Draft, ReadError> {
    let mut draft = Draft::default();
    draft.weight_defaults_to_one = true;
    for (line, row) in numbered_lines(text).filter(|(_, row)| !row.starts_with('#')) {
        let parts = row.trim_end().strip_suffix('}').and_then(|row| row.split_once('{'));
        let fields =
            parts.map(|(ends, _)| Vec::from_iter(ends.split([' ', '\t', ',']).filter(|name| !name.is_empty())));
        let (Some(&[from, to]), Some((_, entries))) = (fields.as_deref(), parts) else {
            return Err(ReadError::at(
                line,
                format_args!("{} is not two names without spaces, and a dictionary", quoted(row)),
            ));
        };
        let ends = [draft.node(from, line)?, draft.node(to, line)?];
        let edge = draft.edge(ends, false, line);
        for (name, value) in entries.split(", '").filter_map(|entry| entry.split_once("': ")) {
            // NumPy's numbers are written as `np.float64(3.0)`.
            let value = value.strip_prefix("np.").and_then(|call| call.split(['(', ')']).nth(1)).unwrap_or(value);
            let column = draft.column(name.trim_start_matches('\''));
            draft.set(edge, column, value, value.parse().ok());
        }
    }
    Ok(draft)
}

/// Signs that rows without a header are not all edges.
struct Doubts {
    rows: usize,
    /// The first row's length, and its first two numbers.
    first: (usize, [Option<f64>; 2]),
    has_zero_diagonal: bool,
}

impl Doubts {
    fn new() -> Self {
        Self { rows: 0, first: (0, [None; 2]), has_zero_diagonal: true }
    }

    fn hear(&mut self, row: &Row) {
        if self.rows == 0 {
            self.first = (row.len(), [0, 1].map(|column| row.number(column)));
        }
        self.has_zero_diagonal = self.has_zero_diagonal && row.number(self.rows) == Some(0.0);
        self.rows += 1;
    }

    fn is_matrix(&self) -> bool {
        self.has_zero_diagonal && self.rows > 2 && self.rows == self.first.0
    }

    fn begins_with_counts(&self, nodes: usize) -> bool {
        let [Some(stated_nodes), Some(edges)] = self.first.1 else { return false };
        // The two counts may have been read as nodes of their own.
        self.first.0 == 2 && edges + 1.0 == self.rows as f64 && (0.0..=2.0).contains(&(nodes as f64 - stated_nodes))
    }
}

pub fn read(text: &str) -> Result<Draft, ReadError> {
    match numbered_lines(text).find(|(_, row)| !row.starts_with('#')).map(|(line, row)| (line, row.trim())) {
        Some((_, row)) if row.ends_with("{}") || row.contains("{'") && row.ends_with('}') => {
            return read_dictionaries(text);
        }
        Some((line, row)) if row.to_lowercase().starts_with("*vertices") => {
            return Err(ReadError::at(line, "it is a Pajek file; save it as GraphML"));
        }
        Some((line, row)) if row.to_lowercase().starts_with("%%matrixmarket") => {
            return Err(ReadError::at(line, "it is a Matrix Market file; save it as a list of edges"));
        }
        _ => {}
    }
    let (mut draft, (header, rows)) =
        (Draft::default(), table(text, |row| named_ends(row).is_some() || lists_nodes(row) || has_index(row))?);
    let mut rows = rows.peekable();
    let is_title = |row: &Row| row.fields().skip(1).all(str::is_empty) && row.field(0).contains(' ');
    if let Some(title) = rows.next_if(|row| header.is_none() && is_title(row)) {
        draft.notes.push(format!("line {} is taken as a title", title.line));
    }
    let names = match &header {
        Some(header) => Vec::from_iter(header.fields().map(str::to_owned)),
        None => (1..=rows.peek().map_or(0, Row::len).max(3)).map(|column| format!("column {column}")).collect(),
    };
    let ends =
        header.as_ref().and_then(named_ends).unwrap_or_else(|| if names[0].is_empty() { [1, 2] } else { [0, 1] });
    if let Some(header) = header.as_ref().filter(|header| named_ends(header).is_none()) {
        if names[0].is_empty()
            && rows.peek().is_some_and(|first| first.field(0) == header.field(1) && first.number(0).is_none())
        {
            return Err(ReadError::at(
                header.line,
                "this is an adjacency matrix; save it as a list of edges: from, to and cost",
            ));
        }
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
    let (mut doubts, first_line) = (Doubts::new(), rows.peek().map_or(0, |row| row.line));
    for row in rows {
        if header.is_none() {
            doubts.hear(&row);
        }
        if let Some(extra) = row.fields().skip(names.len()).find(|field| !field.is_empty()) {
            let cause = format!(
                "{} is past the {} columns of the first row; put a field that has a comma in quotes",
                quoted(extra),
                names.len()
            );
            return Err(ReadError::at(row.line, cause));
        }
        if header.is_none()
            && row.len() > 2
            && row.is_all_words()
            && row.field(2).starts_with(char::is_alphabetic)
            && draft.edge_count() == 0
        {
            return Err(ReadError::at(
                row.line,
                "a row needs a start, an end and perhaps a cost; for more columns, add a header with from and to",
            ));
        }
        let [from, to] = ends_of(&row, ends)?;
        let nodes = [draft.node(from, row.line)?, draft.node(to, row.line)?];
        let edge = draft.edge(
            nodes,
            kind.is_some_and(|kind| ["undirected", "mutual"].contains(&row.field(kind).to_lowercase().as_str())),
            row.line,
        );
        for &(at, column) in columns.iter().take_while(|column| column.0 < row.len()) {
            draft.set(edge, column, row.field(at), row.number(at));
        }
    }
    if doubts.is_matrix() {
        let cause =
            "this could be an adjacency matrix, which is not read; if the rows are edges, add the header from,to,cost";
        return Err(ReadError::at(first_line, cause));
    } else if doubts.begins_with_counts(draft.node_count()) {
        draft.notes.push(format!("line {first_line} is read as an edge; if it counts the nodes and edges, delete it"));
    }
    if let Some(header) = header.filter(|header| ends.iter().any(|&end| draft.has_node(header.field(end)))) {
        draft.notes.push(format!("line {} is taken as the header; if it is an edge, add one above it", header.line));
    }
    Ok(draft)
}
