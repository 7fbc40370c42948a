//! One problem's questions, and its key.

use std::collections::BTreeMap;
use std::io;

use hstar::words::short;
use serde::Serialize;
use serde_json::Value;

use super::Statement;
use crate::driver::{Domain, Driver};
use crate::render::document::{Block, Page};
use crate::request::{Algorithm, Fault, Method, Named, Order};
use crate::trace::conventions::conventions;
use crate::trace::{Footer, Heading, Options, Sink, Step, rows};
use crate::{audit, number};

/// What one method does.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Key {
    /// As a request has it.
    method: Value,
    /// The order of expansion, without the goal.
    pub expanded: Vec<String>,
    /// From the start to the goal.
    pub path: Vec<String>,
    /// Of that path.
    #[serde(serialize_with = "number::serialize")]
    pub cost: f64,
    /// The trace, after its header.
    #[serde(skip)]
    table: Vec<Vec<String>>,
}

impl Key {
    /// The method's name, such as `astar`.
    pub fn algorithm(&self) -> &str {
        self.method["algorithm"].as_str().unwrap_or_default()
    }
}

impl Sink for &mut Key {
    fn step(&mut self, heading: &Heading, step: &Step) -> io::Result<()> {
        // CLOSED is the column of expanded nodes over again.
        const COLUMNS: usize = 4;
        if self.table.is_empty() {
            self.table
                .push(rows::columns(heading).into_iter().take(COLUMNS).chain(["remarks"]).map(str::to_owned).collect());
        }
        let row = rows::row(heading, step);
        self.table.push(
            row.cells.iter().take(COLUMNS).map(|items| items.join(", ")).chain([row.remarks.join("; ")]).collect(),
        );
        self.expanded.extend(step.expanded.iter().map(|node| node.figure.name().to_owned()));
        Ok(())
    }

    fn end(&mut self, _: &Heading, footer: &Footer<'_>) -> io::Result<()> {
        self.path = footer.path.iter().map(|figure| figure.name().to_owned()).collect();
        self.cost = footer.result.cost.unwrap_or(f64::INFINITY);
        Ok(())
    }
}

/// One student's problem.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Sheet {
    /// Counted from 1.
    pub number: usize,
    /// As a request has it.
    problem: Value,
    /// The same as files that the command reads, by their names.
    pub files: BTreeMap<String, String>,
    /// One for each method.
    pub keys: Vec<Key>,
    #[serde(skip)]
    pub(super) page: Page,
    #[serde(skip)]
    pub(super) key_page: Page,
}

fn title(method: &Method) -> &'static str {
    let titles = [
        (Algorithm::Bfs, "Breadth-first search"),
        (Algorithm::Dfs, "Depth-first search"),
        (Algorithm::Ucs, "Uniform-cost search"),
        (Algorithm::Greedy, "Greedy best-first search"),
    ];
    titles.into_iter().find(|own| own.0 == method.algorithm).map_or("A*", |own| own.1)
}

/// The key has a command, so these are flags in every front.
fn flags(method: &Method) -> String {
    let heuristic = method.heuristic.as_ref().map(|formula| format!(" --heuristic \"{formula}\"")).unwrap_or_default();
    let ties = if method.algorithm.options().any(|option| option == "ties") {
        format!(" --ties {}", method.ties.name())
    } else {
        String::new()
    };
    let order = method.order.as_deref().unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(",");
    format!("--algorithm {}{heuristic}{ties} --order {order}", method.algorithm.name())
}

fn judgement(audit: &audit::Report) -> String {
    let Some(audit::Edge { from, to, cost }) = &audit.witnesses.inconsistent_edge else {
        return "It is admissible and consistent. Along no step does h fall by more than the step costs, and it is 0 at the goal, so it never overestimates.".to_owned();
    };
    format!(
        "It is admissible, but not consistent: the step from {} to {} costs {}, and h falls from {} to {}.",
        from.state,
        to.state,
        short(*cost),
        short(from.estimate),
        short(to.estimate)
    )
}

impl Sheet {
    pub(super) fn new(
        number: usize,
        seed: u64,
        driver: &Driver,
        domain: &mut impl Domain,
        statement: Statement,
        methods: &[Method],
        audit: &audit::Report,
    ) -> Result<Self, Fault> {
        let stem = format!("sheet-{number}");
        let moves = domain.moves();
        let order = |method: &Method| Order::read(method.order.as_ref()?, moves).ok();
        // A picture does not show the order of the edges.
        let (stand_in, lists) = match methods.iter().find_map(order) {
            Some(Order::File { .. }) => (Vec::new(), statement.text),
            _ => (statement.text, Vec::new()),
        };
        let figure = Block::Figure(domain.draw(0, None)?, stand_in);
        let clauses = |method: &Method| conventions(method, moves);
        let mut shared = clauses(&methods[0]);
        shared.retain(|clause| methods.iter().all(|method| clauses(method).contains(clause)));
        let mut questions = Vec::new();
        let mut answers = Vec::new();
        let mut keys = Vec::new();
        for method in methods {
            let mut key = Key { method: method.given_fields(), ..Key::default() };
            driver.trace_method(
                domain,
                method,
                driver.limits(),
                Options { entries: 12, ..Options::default() },
                Box::new(&mut key),
            )?;
            let own = clauses(method).into_iter().filter(|clause| !shared.contains(clause));
            questions.push([title(method).to_owned()].into_iter().chain(own).collect::<Vec<_>>().join("; ") + ".");
            answers.extend([
                Block::Heading(format!("{}. {}", questions.len(), title(method))),
                Block::Paragraph(format!("Expanded: {}", key.expanded.join(" "))),
                Block::Paragraph(format!("Path: {}, at a cost of {}", key.path.join(" > "), short(key.cost))),
                Block::Table(key.table.clone()),
                Block::Code(format!("{} {}", statement.command.replace("{}", &stem), flags(method))),
            ]);
            keys.push(key);
        }
        if methods.iter().any(|method| method.algorithm.uses_heuristic()) {
            questions.push("Is the heuristic admissible? Is it consistent? Say why.".to_owned());
            answers.extend([
                Block::Heading(format!("{}. The heuristic", questions.len())),
                Block::Paragraph(judgement(audit)),
            ]);
        }
        let task = format!(
            "For each method, give the order in which it expands the states, the path that it finds, and that path's cost. \
             Conventions: {}.",
            shared.join("; ")
        );
        let mut blocks = vec![Block::Paragraph(statement.task), figure];
        blocks.extend(lists.into_iter().chain([Block::Paragraph(task), Block::Questions(questions)]));
        Ok(Self {
            number,
            problem: statement.problem,
            files: statement.files.into_iter().map(|(ending, content)| (format!("{stem}{ending}"), content)).collect(),
            keys,
            page: Page { title: format!("Sheet {number}"), blocks },
            key_page: Page { title: format!("Key to sheet {number} (seed {seed})"), blocks: answers },
        })
    }
}
