//! Which of a sheet's questions each column of a class's table answers.

use hstar::words::{listed, quoted};

use crate::check::{NAME_WORDS, headed, words_of};
use crate::request::{Algorithm, Fault, Named};

/// What headings call each method.
const METHOD_WORDS: [(Algorithm, &[&str]); 5] = [
    (Algorithm::Bfs, &["bfs", "breadth"]),
    (Algorithm::Dfs, &["dfs", "depth"]),
    (Algorithm::Ucs, &["ucs", "uniform", "dijkstra"]),
    (Algorithm::Greedy, &["greedy", "gbfs"]),
    (Algorithm::AStar, &["astar", "star"]),
];

/// What a sheet asks of each method.
#[derive(Clone, Copy, Debug, PartialEq)]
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

/// Beside a method's name, these leave a heading as plain as `Q1 BFS (2 points)`.
const PLAIN_WORDS: [&str; 15] = [
    "a", "answer", "best", "first", "mark", "marks", "point", "points", "pts", "q", "question", "response", "s",
    "search", "your",
];

/// The methods that a heading names, and what it asks of them. A plain one asks for the order.
fn read_heading(heading: &str) -> (Vec<Algorithm>, Option<Part>) {
    let text = words_of(heading).join(" ").replace("uniform cost", "ucs").replace("cost of", "price");
    let words = Vec::from_iter(text.split_whitespace());
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
    let named = Vec::from_iter(METHOD_WORDS.iter().filter(|(_, words)| has(words)).map(|method| method.0));
    let is_plain = |word: &&str| PLAIN_WORDS.contains(word) || METHOD_WORDS.iter().any(|(_, own)| own.contains(word));
    // Of `path cost` and `least-cost path`, the last word tells.
    let part = match words.iter().rfind(|word| ["path", "cost"].contains(word)) {
        _ if has(&["order", "expansion", "expanded", "expands"]) => Some(Part::Order),
        _ if has(&["price"]) => Some(Part::Cost),
        Some(&"path") => Some(Part::Path),
        Some(_) => Some(Part::Cost),
        None => {
            (words.iter().all(is_plain) && (!named.is_empty() || has(&["answer", "response"]))).then_some(Part::Order)
        }
    };
    (named, part)
}

impl Layout {
    /// `asked` are the methods of the sheets. With only one, a heading need not name it.
    pub fn of(header: &[String], asked: &[Algorithm]) -> Result<Self, Fault> {
        let mut questions = Vec::new();
        for (column, heading) in header.iter().enumerate() {
            let (named, Some(part)) = read_heading(heading) else { continue };
            let key = match named[..] {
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
            questions.push(Question { column, key, part });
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

#[test]
fn a_heading_tells_what_it_asks() {
    for (headings, part) in [
        (
            "Q1 BFS (2 points)|Uniform–cost order|Order in which A* expands nodes to find a path|Answer",
            Some(Part::Order),
        ),
        ("A* lowest-cost path|Dijkstra least-cost path|Uniform cost: path", Some(Part::Path)),
        ("A* path cost|Cost of the greedy path", Some(Part::Cost)),
        (
            "A* comments|Is the A* heuristic admissible? Explain your answer|Response ID|Points - A* order|A* path [Score]",
            None,
        ),
    ] {
        headings.split('|').for_each(|heading| assert_eq!(read_heading(heading).1, part, "{heading}"));
    }
}
