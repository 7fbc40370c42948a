//! Plans as planners write them: `(move a b)`, `0: (move a b) [1]`, `1. (move a b)`, `step 0: move a b` or `move(a, b)`.

use super::syntax::{lowercase, tokens};
use super::unknown;
use crate::plan::diagnostic::{Diagnostic, Place, Source};
use crate::plan::lifted::{Object, Task};
use crate::words::{counted, quoted};

pub struct Step {
    pub action: usize,
    pub arguments: Vec<Object>,
    pub place: Place,
}

type Token<'a> = (&'a str, Place);

pub fn read_steps(task: &Task, text: &str) -> Result<Vec<Step>, Diagnostic> {
    let text = lowercase(text, Source::Plan)?.replace(',', " ");
    let tokens = Vec::from_iter(tokens(&text, Source::Plan));
    let mut steps = Vec::new();
    let mut time = f64::NEG_INFINITY;
    for line in tokens.chunk_by(|a, b| a.1.line == b.1.line) {
        let label = |at: usize| Some((line.get(at)?.0.strip_suffix([':', '.'])?.parse::<f64>().ok()?, at));
        let label = label(0).or(label(1).filter(|_| line[0].0 == "step"));
        if label.is_some_and(|(now, _)| now < std::mem::replace(&mut time, now)) {
            return Err(line[0].1.says("this step's number is below the one before; put the steps in order"));
        }
        let line = &line[label.map_or(0, |(_, at)| at + 1)..];
        let line = line.split_last().filter(|(last, _)| last.0.starts_with('[')).map_or(line, |(_, rest)| rest);
        for written in line.split_inclusive(|token| token.0 == ")") {
            let words = Vec::from_iter(written.iter().filter(|token| !matches!(token.0, "(" | ")")).copied());
            let opened = written.iter().filter(|token| token.0 == "(").count();
            let closed = written.len() - words.len() - opened;
            match words.split_first() {
                Some((&name, arguments)) if opened == closed => steps.push(step(task, name, arguments)?),
                _ => return Err(written[0].1.says("expected a step on one line, such as (move a b)")),
            }
        }
    }
    Ok(steps)
}

fn step(task: &Task, (name, place): Token<'_>, arguments: &[Token<'_>]) -> Result<Step, Diagnostic> {
    let action = task.actions.get_index_of(name).ok_or_else(|| match name {
        _ if name.starts_with(['#', '/']) => place.says("a comment in a plan begins with ;"),
        _ => unknown("action", name, task.actions.keys(), place),
    })?;
    let parameters = task.actions[action].precondition.parameters;
    if arguments.len() != parameters {
        let wanted = counted(parameters, "argument");
        return Err(place.says(format_args!("{} takes {wanted}, but has {} here", quoted(name), arguments.len())));
    }
    let object = |&(name, place): &Token<'_>| {
        let object =
            task.objects.get_index_of(name).ok_or_else(|| unknown("object", name, task.objects.keys(), place))?;
        Ok(object as Object)
    };
    Ok(Step { action, arguments: arguments.iter().map(object).collect::<Result<_, _>>()?, place })
}
