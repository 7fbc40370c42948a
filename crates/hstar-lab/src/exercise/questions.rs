//! Which of a sheet's questions each column of a class's table answers.

use hstar::words::{listed, quoted};

use crate::check::{ANSWER_WORDS, NAME_WORDS, headed};
use crate::request::{Algorithm, Fault, Named};

/// What headings call each method.
const METHOD_WORDS: [(Algorithm, &[&str]); 5] = [
    (Algorithm::Bfs, &["bfs", "breadth"]),
    (Algorithm::Dfs, &["dfs", "depth"]),
    (Algorithm::Ucs, &["ucs", "uniform", "dijkstra"]),
    (Algorithm::Greedy, &["greedy", "gbfs"]),
    (Algorithm::AStar, &["a*", "astar", "star"]),
];

/// What a sheet asks of each method.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Order,
    Path,
    Cost,
}

pub struct Question {
    pub column: usize,
    /// Its place among a sheet's keys.
    pub key: usize,
    pub part: Part,
}

pub struct Layout {
    pub names: Vec<usize>,
    pub sheet: Option<usize>,
    pub questions: Vec<Question>,
}

impl Layout {
    /// `asked` are the methods of the sheets. With only one, a heading need not name it.
    pub fn of(header: &[String], asked: &[Algorithm]) -> Result<Self, Fault> {
        let mut questions = Vec::new();
        for (column, heading) in header.iter().enumerate() {
            let text = [heading.to_lowercase().replace(['-', '_'], " ").replace("uniform cost", "ucs")];
            let has = |words: &[&str]| !headed(&text, words).is_empty();
            let part = if has(&["cost"]) {
                Some(Part::Cost)
            } else if has(&["path"]) {
                Some(Part::Path)
            } else {
                has(&ANSWER_WORDS).then_some(Part::Order)
            };
            let named = Vec::from_iter(METHOD_WORDS.iter().filter(|(_, words)| has(words)).map(|method| method.0));
            let key = match named[..] {
                [] if part.is_none() => continue,
                [] => (asked.len() == 1).then_some(0),
                [only] => asked.iter().position(|&own| own == only),
                _ => None,
            };
            let Some(key) = key else {
                let methods = listed(asked.iter().map(|own| own.name()));
                return Err(Fault::new(format!(
                    "the heading {} must name one of the methods {methods}",
                    quoted(heading)
                )));
            };
            questions.push(Question { column, key, part: part.unwrap_or(Part::Order) });
        }
        if questions.is_empty() {
            return Err(
                "it needs a header that names each question, such as Name,Sheet,BFS order,A* path,A* cost".into()
            );
        }
        let others = |words: &[&str]| {
            let mut columns = headed(header, words);
            columns.retain(|&column| questions.iter().all(|question| question.column != column));
            columns
        };
        let sheet = others(&["sheet"]).first().copied();
        let names = others(&NAME_WORDS).into_iter().filter(|&column| Some(column) != sheet).collect();
        Ok(Self { names, sheet, questions })
    }

    pub fn uses(&self, column: usize) -> bool {
        self.names.contains(&column)
            || self.sheet == Some(column)
            || self.questions.iter().any(|own| own.column == column)
    }
}
